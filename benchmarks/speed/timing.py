"""Asks a server on loopback, one request at a time or from many clients, and times it."""

import http.client
import socket
import statistics
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar

HOST = "127.0.0.1"
CLIENTS = 16
# The requests of a turn, from one client and from many.
_TURN_OF_ONE, _TURN_OF_MANY = 50, 125

T = TypeVar("T")


@dataclass(frozen=True)
class Request:
    path: str
    body: bytes | None = None
    media_type: str = "application/json"
    method: str | None = None


class Client:
    """Keeps its connection, as a browser does. It is plain, so that it costs the server little."""

    def __init__(self, port: int) -> None:
        self._connection = http.client.HTTPConnection(HOST, port, timeout=120)
        self._headers = {"Accept-Encoding": "identity"}

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *failure: object) -> None:
        self._connection.close()

    def ask(self, request: Request) -> bytes:
        """The whole answer. Raises OSError unless it is a success."""
        method = request.method or ("POST" if request.body else "GET")
        headers = self._headers | ({"Content-Type": request.media_type} if request.body else {})
        try:
            self._connection.request(method, request.path, request.body, headers)
            response = self._connection.getresponse()
            content = response.read()
        except (OSError, http.client.HTTPException) as error:
            self._connection.close()
            raise OSError(f"{request.path}: {error!r}") from error
        if response.status >= 300:
            raise OSError(f"{request.path} gave {response.status}: {content[:300]!r}")
        return content


@dataclass(frozen=True)
class Load:
    """The requests for one server, and the context in which each of its turns is taken."""

    port: int
    requests: Sequence[Request]
    turn: Callable[[], AbstractContextManager[object]] = nullcontext


def latency(port: int, requests: Sequence[Request]) -> dict[str, float]:
    return latencies(Load(port, requests))[0]


def throughput(port: int, requests: Sequence[Request]) -> dict[str, float]:
    return throughputs(Load(port, requests))[0]


def latencies(*loads: Load) -> list[dict[str, float]]:
    """For each load, the milliseconds until the last byte, for one client."""
    times = (sorted(chain(*turns)) for turns in _in_turns(loads, _one_by_one, _TURN_OF_ONE))
    return [{"median": statistics.median(it), "p95": it[len(it) * 95 // 100]} for it in times]


def throughputs(*loads: Load) -> list[dict[str, float]]:
    """For each load, the answers a second and the errors, with many clients."""
    figures = []
    for load, turns in zip(loads, _in_turns(loads, _all_at_once, _TURN_OF_MANY), strict=True):
        seconds, errors = map(sum, zip(*turns, strict=True))
        figures.append({"rate": (len(load.requests) - errors) / seconds, "errors": errors})
    return figures


def _in_turns(
    loads: Sequence[Load], ask: Callable[[int, Sequence[Request]], T], size: int
) -> list[list[T]]:
    """Alternate between the loads, so that a change in the machine's speed meets them all."""
    results: list[list[T]] = [[] for _ in loads]
    for start in range(0, len(loads[0].requests), size):
        for load, turns in zip(loads, results, strict=True):
            with load.turn():
                turns.append(ask(load.port, load.requests[start : start + size]))
    return results


def _one_by_one(port: int, requests: Sequence[Request]) -> list[float]:
    times = []
    with Client(port) as client:
        for request in requests:
            began = time.perf_counter()
            client.ask(request)
            times.append((time.perf_counter() - began) * 1000)
    return times


def _all_at_once(port: int, requests: Sequence[Request]) -> tuple[float, int]:
    """The seconds and the errors. Each request is made once, by whichever client is free."""
    pending, lock = iter(requests), threading.Lock()

    def work(_: int) -> int:
        errors = 0
        with Client(port) as client:
            while True:
                with lock:
                    request = next(pending, None)
                if request is None:
                    return errors
                try:
                    client.ask(request)
                except OSError:
                    errors += 1

    began = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        errors = sum(pool.map(work, range(CLIENTS)))
    return time.perf_counter() - began, errors


def free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]


def await_answer(port: int, path: str, seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while True:
        try:
            with Client(port) as client:
                client.ask(Request(path))
            return
        except OSError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)
