"""A line of JSON for each request, with its timings.

It holds no header, cookie, body or visitor's address, and only those parameters that describe a
search, so no secret can reach it.
"""

import time
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import TextIO

import msgspec
from flask import Flask, Response, g, request

from indexer.engine import timing
from indexer.schema.host_facets import facet_table
from indexer.search.request import filter_parameters
from webapp.forms.search import SEARCH_PARAMETERS
from webapp.http.origins import is_admin_path
from webapp.identity.source import configuration_source

# The examples and the dismissed papers are a reader's own, and would tell readers apart.
_LOGGED_PARAMETERS = (SEARCH_PARAMETERS | {"date", "format"}) - {"like", "not_like"}
# Lines stay short enough for several workers to write them to one pipe without mixing.
_MAX_TEXT_LENGTH = 250


def install(app: Flask, stream: TextIO) -> None:
    """Add the logging hooks. Call this first, so that every other hook's time is counted."""

    @app.before_request
    def start() -> None:
        g.timings = time.perf_counter(), timing.start()

    @app.after_request
    def log_when_sent(response: Response) -> Response:
        line = {
            "time": datetime.now(UTC).isoformat(timespec="milliseconds"),
            "method": request.method[:10],
            "path": request.path[:_MAX_TEXT_LENGTH],
            "query": _query(),
            "status": response.status_code,
            "bytes": response.content_length,
        }
        if "timings" in g:
            response.call_on_close(partial(_write, stream, line, *g.timings))
        return response


def _query() -> str:
    logged = _LOGGED_PARAMETERS
    # Not on admin pages, where a facet named "token" would let the sign-in link through.
    if not (logged.issuperset(request.args) or is_admin_path()):
        logged = logged.union(filter_parameters(facet_table(configuration_source().configuration)))
    given = request.args.items(multi=True)
    return "&".join(f"{name}={value}" for name, value in given if name in logged)[:_MAX_TEXT_LENGTH]


def _write(stream: TextIO, line: dict[str, object], began: float, spent: timing.EngineTime) -> None:
    timings = {
        "ms": round((time.perf_counter() - began) * 1000, 1),
        "engine_ms": round(spent.seconds * 1000, 1),
        "engine_requests": spent.requests,
    }
    # A full disk or a closed pipe costs the log, and not the site.
    with suppress(OSError, ValueError):
        stream.write(msgspec.json.encode(line | timings).decode() + "\n")
        stream.flush()
