"""A reading list, which the server knows only as the ids in an address."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from flask import Blueprint, Response, render_template, request
from flask_babel import gettext
from werkzeug.datastructures import MultiDict

from indexer.errors import RequestError
from indexer.paper import Paper
from indexer.search.request import distinct_ids
from indexer.search.results import Hit
from webapp.http.responses import json_response
from webapp.presenters.recommended import Recommendations, list_request
from webapp.templating import current_site
from webapp.views.answers import hits_json
from webapp.views.lookups import catalogue

# So many ids of the usual length fit the 8 KB that proxies allow an address.
MAX_LIST_LENGTH = 500
# As many as a browser remembers.
MAX_DISMISSED = 5000
RECOMMENDED = 10
_MAX_FORM_BYTES = 1 << 18

blueprint = Blueprint("reading_list", __name__)
blueprint.add_app_template_global(MAX_LIST_LENGTH, "longest_list")  # type: ignore[arg-type]


@dataclass(frozen=True)
class ReadingList:
    # In the order asked for, each once.
    papers: tuple[Paper, ...]
    missing: tuple[str, ...]
    # The ids of merged papers, and the ids that those have now.
    moved: Mapping[str, str | None]


def listed_ids(values: Sequence[str]) -> list[str]:
    """Return the distinct ids in the values of `ids`, each a comma-separated list."""
    if len(ids := distinct_ids(values)) > MAX_LIST_LENGTH:
        raise RequestError(
            gettext("A reading list holds up to %(limit)s papers.", limit=MAX_LIST_LENGTH)
        )
    return ids


def resolve_ids(ids: Sequence[str], found: Mapping[str, Paper]) -> ReadingList:
    known = {id: found[id] for id in ids if id in found}
    return ReadingList(
        papers=tuple({paper.id: paper for paper in known.values()}.values()),
        missing=tuple(id for id in ids if id not in known),
        moved={id: paper.id for id, paper in known.items() if paper.id != id},
    )


@blueprint.get("/list")
def page() -> str:
    listed = requested_list()
    found = {"listed": listed, "hits": [Hit(paper) for paper in listed.papers]}
    if request.args.get("fragment") == "1":
        return render_template("parts/listed.html", **found)
    if listed.papers or listed.missing:
        recommended = _recommendations(listed, request.args)
        return render_template("list.html", shared=True, recommended=recommended, **found)
    return render_template("list.html", shared=False, summary=catalogue().summary(), **found)


@blueprint.post("/list/recommended")
def recommended_fragment() -> str:
    """Render the recommendations alone. A full list and its dismissals outgrow an address."""
    request.max_content_length = _MAX_FORM_BYTES
    found = _recommendations(_looked_up(listed_ids(request.form.getlist("ids"))), request.form)
    return render_template("parts/recommended.html", recommended=found, in_address=False)


@blueprint.get("/api/list")
def answer() -> Response:
    listed = requested_list()
    hits = hits_json(map(Hit, listed.papers))
    found = {"hits": hits, "missing": listed.missing}
    if request.args.get("recommended", "").strip() == "1":
        found["recommended"] = hits_json(_recommendations(listed, request.args).hits)
    return json_response(found)


def requested_list() -> ReadingList:
    return _looked_up(listed_ids(request.args.getlist("ids")))


def _looked_up(ids: list[str]) -> ReadingList:
    return resolve_ids(ids, catalogue().papers_by_id(ids) if ids else {})


def _recommendations(listed: ReadingList, given: "MultiDict[str, str]") -> Recommendations:
    if len(dismissed := distinct_ids(given.getlist("not_like"))) > MAX_DISMISSED:
        raise RequestError(gettext("Give at most %(limit)s values.", limit=MAX_DISMISSED))
    ids, site = [paper.id or "" for paper in listed.papers], current_site()
    state = list_request(ids, dismissed, site.inferred)
    hits = catalogue().recommended(state, RECOMMENDED) if ids else ()
    return Recommendations(hits, site, ids, dismissed)
