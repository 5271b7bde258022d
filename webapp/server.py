"""The production server."""

import gc
import ipaddress
import os
import socket
from collections.abc import Callable
from typing import Any

from flask import Flask

from indexer.cpu_count import cores
from indexer.errors import PaperfacetError

_MAX_WORKERS = 8


def listen(host: str, port: int) -> socket.socket:
    """Take the port now, so that a clash shows before a long import rather than after it."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, UnicodeError, TypeError) as error:
        cause = os.strerror(error.errno) if type(error) is OSError and error.errno else error
        raise PaperfacetError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another with --host or --port."
        ) from error


def site_address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def is_loopback(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def run_site(
    app: Flask, listener: socket.socket, workers: int | None, ready: Callable[[], None]
) -> None:
    """Serve until a signal says to stop. Each process leaves by SystemExit, workers included."""
    try:
        from gunicorn.app.base import BaseApplication
    except ImportError:
        raise PaperfacetError("The site's server needs Linux or macOS. Use Compose.") from None

    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": workers or min(cores(), _MAX_WORKERS),
        "worker_class": "webapp.worker.ConnectionThreadWorker",
        "preload_app": True,
        "graceful_timeout": 3,
        # A pasted abstract or a hundred filters make a long address.
        "limit_request_line": 0,
        "loglevel": "warning",
        "control_socket_disable": True,
        "when_ready": lambda _: ready(),
    }

    class Site(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in options.items():
                if name in self.cfg.settings:
                    self.cfg.set(name, value)

        def load(self) -> Flask:
            return app

    # What the workers inherit stays shared, since their collectors leave it alone.
    gc.freeze()
    # A request makes thousands of objects and hardly any cycles, so most collections find nothing.
    gc.set_threshold(50_000)
    site: Any = Site()
    site.run()
