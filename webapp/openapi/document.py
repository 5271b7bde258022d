"""The OpenAPI document: every API route, with its parameters and responses."""

from collections.abc import Mapping
from importlib.metadata import version

from indexer.formats.writers.exports import EXPORTS
from indexer.formats.writers.formatted import STYLES
from indexer.schema.facets import FACETS, Facet
from indexer.search.query import MAX_LENGTH
from webapp.forms.search import HIT_FIELDS, MAX_LOOKUP_LENGTH, PAPER_FIELDS
from webapp.openapi.parameters import fields, query, search_parameters, segment, size, text
from webapp.openapi.schemas import (
    COUNT,
    TEXT,
    Schema,
    components,
    list_of,
    named,
    one_of,
    or_null,
    record,
    whole_or_partial,
)
from webapp.views.api import SIMILAR
from webapp.views.reading_list import MAX_LIST_LENGTH

_FAILURES = {
    "400": "An invalid parameter, which the message names, or a query past a limit.",
    "429": "Too many costly requests at once; see `Retry-After`.",
    "404": "There is no such thing, or nothing has been imported yet.",
    "503": "The engine does not answer.",
}
_MOVED = {"302": {"description": "The id is a former one. `Location` has the current address."}}
_IDS = query("ids", TEXT, f"A reading list: up to {MAX_LIST_LENGTH} papers' ids, between commas.")
_RECOMMENDING = [
    query("recommended", TEXT, "`1` adds `recommended`: other papers like those of the list."),
    query("not_like", list_of(TEXT), "Papers that are not to be recommended."),
]
_DATE = query("date", TEXT, "A day, an ISO week or a month: 2025-09-30, 2025-W40 or 2025-09.")
_EVENTS = [
    query("day", TEXT, "Only the events of a day such as 2026-07-07; `none` for those without."),
    query("no_session", TEXT, "`1` for the events that belong to no session."),
]


def document(title: str, root: str, facets: Mapping[str, Facet] = FACETS) -> Schema:
    """Build the document. `root` is the site's path prefix, if it has one."""
    return {
        "openapi": "3.1.0",
        "info": {
            "title": f"{title} API",
            "version": version("paperfacet"),
            "description": "No key is needed. Empty values and unknown parameters are ignored.",
        },
        "servers": [{"url": root or "/"}],
        "paths": {path: {"get": operation} for path, operation in _operations(facets).items()},
        "components": {"schemas": components(facets)},
    }


def _json(description: str, schema: Schema) -> Schema:
    return {"description": description, "content": {"application/json": {"schema": schema}}}


def _get(
    name: str, summary: str, parameters: list[Schema], answer: Schema, more: Schema | None = None
) -> Schema:
    failures = {status: _json(cause, named("Error")) for status, cause in _FAILURES.items()}
    return {
        "operationId": name,
        "summary": summary,
        "parameters": parameters,
        "responses": {"200": _json(summary, answer), **failures, **(more or {})},
    }


def _operations(facets: Mapping[str, Facet]) -> dict[str, Schema]:
    search, hit_fields = search_parameters(facets), fields(HIT_FIELDS)
    listing = [*search, hit_fields]
    paper, hits = segment("paper_id", "A paper's `id`."), list_of(whole_or_partial("Hit"))
    return {
        "/api/search": _get("search", "Matching papers and facets", listing, named("SearchAnswer")),
        "/api/suggest": _get(
            "suggest",
            "Papers, people, keywords and categories for an unfinished query",
            [query("q", text(MAX_LENGTH), "What has been typed so far.")],
            named("Suggestions"),
        ),
        "/api/papers/{paper_id}": _get(
            "paper", "One paper", [paper, fields(PAPER_FIELDS)], whole_or_partial("Paper"), _MOVED
        ),
        "/api/papers/{paper_id}/similar": _get(
            "similar",
            "The most similar papers",
            [paper, size(SIMILAR), hit_fields],
            record(hits=hits),
            _MOVED,
        ),
        "/api/papers/{paper_id}/records": _get(
            "records",
            "The source records that the paper is made from, without fields that were corrected",
            [paper],
            record(records=list_of(named("PublicRecord"))),
            _MOVED,
        ),
        "/api/papers/{paper_id}/citation": _get(
            "citation",
            "The paper's citation, as escaped HTML",
            [paper, query("style", {**one_of(*STYLES), "default": "apa"}, "The citation style.")],
            record(style=one_of(*STYLES), html=TEXT),
            _MOVED,
        ),
        "/api/authors": _get(
            "authors",
            "People by name, the best fit first",
            [query("q", text(MAX_LOOKUP_LENGTH), "A name, or the start of one."), size()],
            record(authors=list_of(named("Person")), namesakes=or_null(named("Namesakes"))),
        ),
        "/api/authors/{person_id}": _get(
            "author",
            "A person, and a search of their papers",
            [segment("person_id", "A person's id, as in `authors[].person`."), *listing],
            named("PersonAnswer"),
            _MOVED,
        ),
        "/api/institutions": _get(
            "institutions",
            "Institutions by name, the best fit first",
            [query("q", text(MAX_LOOKUP_LENGTH), "A name, or the start of one."), size()],
            record(institutions=list_of(named("Institution"))),
        ),
        "/api/institutions/{name}": _get(
            "institution",
            "An institution, and a search of its papers",
            [segment("name", "Its name, as in a paper's `institutions`."), *listing],
            named("InstitutionAnswer"),
            _MOVED,
        ),
        "/api/categories": _get(
            "categories",
            "The tree of categories; with `category`, also its papers",
            listing,
            {"oneOf": [named("CategoryTree"), named("CategoryAnswer")]},
        ),
        "/api/facets/{name}": _get(
            "facet",
            "The values of one facet, counted under a search",
            [
                segment("name", "The facet.", one_of(*facets)),
                query("prefix", text(MAX_LOOKUP_LENGTH), "The start of a word of the value."),
                *search,
            ],
            record(facet=one_of(*facets), values=list_of(named("FacetValue"))),
        ),
        "/api/daily": _get(
            "daily",
            "The papers of one period; by default of the latest day that has some",
            [_DATE, *listing],
            named("DailyAnswer"),
        ),
        "/api/schedule": _get(
            "schedule",
            "The days and sessions of a search, or of a reading list with its clashes",
            [_IDS, *_EVENTS, _DATE, *search],
            named("Schedule"),
        ),
        "/api/trends": _get(
            "trends",
            "A search's papers per year, and its notable keywords",
            search,
            named("Trends"),
        ),
        "/api/list": _get(
            "list",
            "Papers by id, in the order given",
            [_IDS, *_RECOMMENDING, hit_fields],
            record(hits=hits, missing=list_of(TEXT), recommended=hits)
            | {"required": ["hits", "missing"]},
        ),
        "/export": _export(search),
        "/healthz": _get(
            "health", "Whether the engine answers", [], record(status=one_of("ok"), papers=COUNT)
        ),
        "/api/openapi.json": _get("description", "This description", [], {"type": "object"}),
    }


def _export(search: list[Schema]) -> Schema:
    parameters = [
        query("format", {**one_of(*EXPORTS), "default": "jsonl"}, "The file's format."),
        query("id", TEXT, "One paper, instead of a search."),
        _IDS,
        _DATE,
        *_EVENTS,
        *search,
    ]
    file = {
        "description": "The file, in UTF-8.",
        "headers": {"X-Total-Count": {"description": "How many papers.", "schema": COUNT}},
        "content": {export.media_type: {} for export in EXPORTS.values()},
    }
    summary = "Every matching paper, as a file"
    return _get("export", summary, parameters, {}, {"200": file})
