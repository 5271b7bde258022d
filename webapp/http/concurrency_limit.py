"""Limit how many costly requests a worker serves at once, to leave room for searches."""

import threading
import weakref

from flask import Blueprint, Response, current_app, g, request
from flask.blueprints import BlueprintSetupState
from flask_babel import gettext
from werkzeug.exceptions import TooManyRequests

from indexer.search.paging import WINDOW
from indexer.search.request import DEFAULT_SIZE

blueprint = Blueprint("concurrency_limit", __name__)

# Fewer than a worker runs at once. One more is refused, since waiting would count as running.
MAX_COSTLY_REQUESTS = 2
_RETRY_SECONDS = 10
_SENT_AT_ONCE_BYTES = 1 << 20
# Past these, a search is costly.
_MAX_PARAMETERS = 30
_MAX_CHARACTERS = 2000
_MAX_PREFIXES = 3


class _Slot:
    """A held slot, released once the response is sent, or else when it is garbage collected."""

    def __init__(self, slots: threading.Semaphore) -> None:
        self._release = weakref.finalize(self, slots.release)

    def end(self) -> None:
        self._release()


def acquire_slot() -> None:
    """Count the current request as costly, or refuse it if too many are under way."""
    if "slot" in g:
        return
    slots = current_app.extensions["costly_slots"]
    if not slots.acquire(blocking=False):
        message = gettext("Other large requests are under way. Try again.")
        raise TooManyRequests(message, retry_after=_RETRY_SECONDS)
    g.slot = _Slot(slots)


@blueprint.record_once
def _install(state: BlueprintSetupState) -> None:
    state.app.extensions["costly_slots"] = threading.BoundedSemaphore(MAX_COSTLY_REQUESTS)


@blueprint.before_app_request
def limit_costly_requests() -> None:
    if request.endpoint == "sitemaps.part" or _is_costly_search():
        acquire_slot()


@blueprint.after_app_request
def release_after_sending(response: Response) -> Response:
    if slot := g.pop("slot", None):
        if response.is_streamed or (response.content_length or 0) > _SENT_AT_ONCE_BYTES:
            response.call_on_close(slot.end)
        else:
            slot.end()
    return response


def _is_costly_search() -> bool:
    given = request.args
    text = given.get("q", "")
    last_hit = given.get("page", 1, int) * given.get("size", DEFAULT_SIZE, int)
    # Any reader with many stars sends these, and should wait rather than be refused.
    parameters = sum(len(own) for name, own in given.lists() if name not in ("like", "not_like"))
    return (
        parameters > _MAX_PARAMETERS
        or len(text) > _MAX_CHARACTERS
        or text.count("*") > _MAX_PREFIXES
        or (last_hit > WINDOW and not given.get("cursor", "").strip())
    )
