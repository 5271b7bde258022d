"""Paperfacet as a user runs it: its own commands, in a new home with a newly started engine."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import httpx
import orjson
import psutil

from benchmarks.speed import timing
from benchmarks.speed.timing import Client, Request

_PROGRAM = str(Path(sys.executable).with_name("paperfacet"))


@dataclass(frozen=True)
class Finished:
    seconds: float
    # Of the command and its child processes together.
    peak_megabytes: float


def page(path: str, **parameters: str | list[str]) -> Request:
    return Request(f"{path}?{urlencode(parameters, doseq=True)}" if parameters else path)


def answer(port: int, path: str) -> dict:
    with Client(port) as client:
        return orjson.loads(client.ask(Request(path)))


class Paperfacet:
    def __init__(self, home: Path, cluster: Mapping[str, str]) -> None:
        self.home = home
        home.mkdir(parents=True)
        kept = {k: v for k, v in os.environ.items() if not k.startswith("ELASTICSEARCH_")}
        # An installed package has its bytecode.
        kept.pop("PYTHONDONTWRITEBYTECODE", None)
        own = {"PAPERFACET_HOME": str(home), "PAPERFACET_COLLECTION": "papers"}
        self._environment = {**kept, **own, **cluster}

    def run(self, *arguments: object) -> Finished:
        began, peak = time.perf_counter(), 0
        with self._started(arguments, {}) as command:
            process = psutil.Process(command.pid)
            while command.poll() is None:
                with suppress(psutil.Error):
                    family = [process, *process.children(recursive=True)]
                    peak = max(peak, sum(each.memory_info().rss for each in family))
                with suppress(subprocess.TimeoutExpired):
                    command.wait(0.5)
        if command.returncode:
            raise OSError(f"paperfacet {arguments[0]} failed: {self._log.read_text()[-1000:]}")
        return Finished(time.perf_counter() - began, peak / 1e6)

    @contextmanager
    def serving(self, **settings: str) -> Iterator[int]:
        """Gives the port of a new server, with nothing cached in it or in the engine."""
        self.clear_caches()
        port = timing.free_port()
        with self._started(("serve", "--port", port), settings) as server:
            try:
                timing.await_answer(port, "/healthz")
                yield port
            finally:
                server.terminate()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stops the engine meanwhile, so that it cannot compile its code in another's time."""
        self._engine.suspend()
        try:
            yield
        finally:
            self._engine.resume()

    def clear_caches(self) -> None:
        password = self._environment.get("ELASTICSEARCH_PASSWORD")
        httpx.post(
            f"{self._engine_url}/_cache/clear?request=true&query=true",
            auth=("elastic", password) if password else None,
            trust_env=False,
        ).raise_for_status()

    def stored_megabytes(self) -> float:
        files = (self.home / "engine" / "node" / "data").rglob("index/*")
        return sum(file.stat().st_size for file in files) / 1e6

    @cached_property
    def _engine_url(self) -> str:
        if url := self._environment.get("ELASTICSEARCH_URL"):
            return url
        self.run("engine", "start")
        return self._log.read_text().split()[-1]

    @cached_property
    def _engine(self) -> psutil.Process:
        port = urlsplit(self._engine_url).port
        listening = (it for it in psutil.net_connections() if it.status == psutil.CONN_LISTEN)
        return psutil.Process(next(it.pid for it in listening if it.laddr.port == port))

    @property
    def _log(self) -> Path:
        return self.home / "command.log"

    def _started(
        self, arguments: tuple[object, ...], settings: dict[str, str]
    ) -> subprocess.Popen[bytes]:
        with self._log.open("wb") as log:
            # In the home, so that no `.env` is read.
            command = [_PROGRAM, *map(str, arguments)]
            return subprocess.Popen(
                command, cwd=self.home, env=self._environment | settings, stdout=log, stderr=log
            )


@contextmanager
def running(home: Path) -> Iterator[Paperfacet]:
    paperfacet = Paperfacet(home, {})
    try:
        paperfacet.run("engine", "start")
        yield paperfacet
    finally:
        paperfacet.run("engine", "stop")
