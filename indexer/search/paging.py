"""Paging through results, by page number or by cursor."""

import base64

import msgspec

from indexer.engine.connection import Json
from indexer.errors import RequestError
from indexer.schema.sorts import SORT_CLAUSES
from indexer.search.reader import IndexReader
from indexer.search.request import SearchRequest

# The engine's default `max_result_window`.
WINDOW = 10_000
# A page number costs one request for each window before it; a cursor costs none.
MAX_NUMBERED_HITS = 100_000

Position = list[int | float | str]


def effective_sort(request: SearchRequest) -> str:
    if request.sort in (None, "relevance"):
        return "relevance" if request.q or request.like else "newest"
    return request.sort or "newest"


def page_window(request: SearchRequest, search: Json, reader: IndexReader) -> Json:
    """Return the `from`, `size` or `search_after` that makes `search` give the request's page."""
    if request.cursor:
        # One hit more than is shown tells whether there is a next page.
        position = cursor_position(request.cursor, effective_sort(request))
        return {"search_after": position, "size": request.size + 1}
    skipped = (request.page - 1) * request.size
    if skipped + request.size <= WINDOW:
        return {"from": skipped, "size": request.size}
    if skipped > MAX_NUMBERED_HITS:
        raise RequestError.coded(
            "page_too_deep",
            "page reaches the first %(limit)s hits. "
            "Follow the link to the next page, which carries a cursor, or use export.",
            limit=format(MAX_NUMBERED_HITS, ","),
        )
    # The page's own query, so that the same copies of the shards score it.
    hop = search | {"stored_fields": "_none_"}
    while skipped:
        step = min(skipped, WINDOW)
        # `from` cannot be used beside `search_after`, so later hops read every sort key.
        window = {"size": step} if "search_after" in hop else {"from": step - 1, "size": 1}
        passed = reader.search_papers(hop | window)["hits"]["hits"]
        if len(passed) < window["size"]:
            return {"size": 0}
        skipped -= step
        hop["search_after"] = passed[-1]["sort"]
    return {"search_after": hop["search_after"], "size": request.size}


def next_page(request: SearchRequest, sort: str, last: Position) -> SearchRequest:
    page = request.page + 1
    if request.cursor is None and page * request.size <= WINDOW:
        return request.on_page(page)
    cursor = base64.urlsafe_b64encode(msgspec.json.encode([sort, *last]))
    return request.on_page(page, cursor.decode().rstrip("="))


def cursor_position(cursor: str, sort: str) -> Position:
    problem = RequestError.coded(
        "bad_cursor", "cursor does not belong to this search. Start from the first page."
    )
    try:
        made_for, *position = msgspec.json.decode(
            base64.urlsafe_b64decode(cursor + "=="), type=Position
        )
    except (ValueError, msgspec.DecodeError):
        raise problem from None
    order = SORT_CLAUSES[sort]
    if made_for != sort or len(position) != len(order) or not all(map(_fits, order, position)):
        raise problem
    return position


def _fits(key: Json | str, value: int | float | str) -> bool:
    if key == "_score":
        return not isinstance(value, str) and -1e30 < value < 1e30
    if "id" in key:
        return isinstance(value, str) and len(value) <= 512
    return isinstance(value, int) and -(2**63) <= value < 2**63
