"""Asks a server on loopback, one request at a time or from many clients, and times it."""

import http.client
import socket
import statistics
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

HOST = "127.0.0.1"
CLIENTS = 16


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


def latency(port: int, requests: Sequence[Request]) -> dict[str, float]:
    """Milliseconds until the last byte, for one client."""
    times = []
    with Client(port) as client:
        for request in requests:
            began = time.perf_counter()
            client.ask(request)
            times.append((time.perf_counter() - began) * 1000)
    return {"median": statistics.median(times), "p95": sorted(times)[len(times) * 95 // 100]}


def throughput(port: int, requests: Sequence[Request]) -> dict[str, float]:
    """Each request is made once, by whichever client is free."""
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
    return {"rate": (len(requests) - errors) / (time.perf_counter() - began), "errors": errors}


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
