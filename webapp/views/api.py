"""The JSON API for searches, papers, people and facets, and the health check."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, abort, request, url_for
from msgspec.structs import asdict

from indexer.errors import NoCollectionError
from indexer.formats.writers.formatted import formatted_citation
from indexer.schema.facets import FACETS
from indexer.search.request import DEFAULT_SIZE, Choice, SearchRequest
from indexer.search.results import FacetValue, SearchResult
from webapp.forms.search import CitationForm, LookupForm, SearchForm, SimilarForm, SuggestForm
from webapp.http.responses import json_response
from webapp.presenters import suggestions
from webapp.templating import current_site
from webapp.views.answers import hits_json, paper_json, search_json
from webapp.views.lookups import (
    catalogue,
    category_or_404,
    institution_or_404,
    paper_or_404,
    person_or_404,
    scoped_to,
    with_closest_totals,
    within,
)

blueprint = Blueprint("api", __name__)

SIMILAR = 10


@blueprint.get("/api/search")
def search() -> Response:
    return json_response(_answer(catalogue().search(SearchForm.read().state())))


@blueprint.get("/api/suggest")
def suggest() -> Response:
    found = catalogue().suggest(SuggestForm.read().q.data or "")
    if not current_site().inferred:
        keywords, categories = (
            _given("keyword", found.keywords),
            _given("category", found.categories),
        )
        found = replace(found, keywords=keywords, categories=categories)
    return json_response(suggestions.suggestion_rows(found, current_site()))


@blueprint.get("/api/papers/<paper_id>")
def paper(paper_id: str) -> Response:
    return json_response(paper_json(paper_or_404(paper_id)))


@blueprint.get("/api/papers/<paper_id>/similar")
def similar(paper_id: str) -> Response:
    size = SimilarForm.read().size.data or SIMILAR
    hits = catalogue().similar(paper_or_404(paper_id), size)
    return json_response({"hits": hits_json(hits)})


@blueprint.get("/api/papers/<paper_id>/citation")
def citation(paper_id: str) -> Response:
    style = CitationForm.read().style.data or "apa"
    html = formatted_citation(paper_or_404(paper_id), style)
    return json_response({"style": style, "html": html})


@blueprint.get("/api/authors")
def authors() -> Response:
    form = LookupForm.read()
    people = catalogue().find_people(form.q.data or "", form.size.data or DEFAULT_SIZE)
    return json_response({"authors": people, "namesakes": catalogue().namesakes(form.q.data or "")})


@blueprint.get("/api/authors/<person_id>")
def author(person_id: str) -> Response:
    state = SearchForm.read().state()
    person = person_or_404(person_id)
    result = catalogue().search(catalogue().plan(scoped_to(person, state), known=person))
    namesakes = catalogue().namesakes(person.name)
    return json_response({**asdict(person), "namesakes": namesakes, **_answer(result)})


@blueprint.get("/api/institutions")
def institutions() -> Response:
    form = LookupForm.read()
    found = catalogue().institutions.find(form.q.data or "", form.size.data or DEFAULT_SIZE)
    return json_response({"institutions": found})


@blueprint.get("/api/institutions/<path:name>")
def institution(name: str) -> Response:
    state = SearchForm.read().state()
    found = institution_or_404(name)
    return json_response({**vars(found), **_answer(catalogue().search(within(found, state)))})


@blueprint.get("/api/categories")
def categories() -> Response:
    result = catalogue().search(SearchForm.read().state())
    answer = _answer(result)
    tree = answer["facets"].get("category", [])
    chosen = result.request.values("category")
    if not chosen:
        rest = answer["uncategorised"]
        return json_response({"total": result.total, "categories": tree, "uncategorised": rest})
    node = category_or_404(result, chosen[0]).as_json() if len(chosen) == 1 else None
    return json_response({"category": node, "categories": tree, **answer})


@blueprint.get("/api/facets/<name>")
def facet(name: str) -> Response:
    if name not in (facets := catalogue().schema(fresh=name not in FACETS).facets):
        abort(404, f"There is no such facet. The facets are: {', '.join(facets)}.")
    form = SearchForm.read()
    state = form.state()
    values = catalogue().facet_values(state, name, form.prefix.data or "", state.size or 1)
    values = values[: state.size]
    return json_response({"facet": name, "values": [value.as_json() for value in values]})


@blueprint.get("/healthz")
def health() -> Response:
    try:
        papers = catalogue().summary().papers
    except NoCollectionError:
        # A new deployment has to count as healthy before anything can be imported into it.
        papers = 0
    response = json_response({"status": "ok", "papers": papers})
    response.cache_control.no_store = True
    return response


def _given(facet: str, values: tuple[FacetValue, ...]) -> tuple[FacetValue, ...]:
    """Count the values again without the papers for which they are only inferred."""
    requests = (SearchRequest(choices=(Choice(facet, it.value),), inferred=False) for it in values)
    counted = zip(values, map(catalogue().count, requests), strict=True)
    return tuple(FacetValue(it.value, it.label, count) for it, count in counted if count)


def _answer(result: SearchResult) -> dict[str, Any]:
    address = url_for(request.endpoint or "", **request.view_args or {})
    return search_json(with_closest_totals(result), address)
