"""Filter clauses for a request's facet choices and its scope, such as people or a period."""

from collections.abc import Mapping, Sequence

from indexer.engine.connection import Json
from indexer.schema.facets import FACETS, Facet
from indexer.schema.host_facets import number_range
from indexer.search.citations import citation_filters
from indexer.search.periods import Period
from indexer.search.request import UNCATEGORISED, SearchRequest


def scope_filters(request: SearchRequest) -> list[Json]:
    author, named = FACETS["author"].field, dict(request.namesakes)
    scope: list[Json] = [
        {"terms": {author: named[value]}} if value in named else {"term": {author: value}}
        for value in request.with_authors
    ]
    scope += [{"term": {FACETS["institution"].field: name}} for name in request.with_institutions]
    scope += citation_filters(request)
    if left_out := [*request.like, *request.not_like, *request.left_out]:
        listed = [{"terms": {field: left_out}} for field in ("id", "former_ids")]
        scope.append({"bool": {"must_not": listed}})
    if request.like and not request.examples:
        scope.append({"match_none": {}})
    if request.added_since:
        scope.append({"range": {"added": {"gte": request.added_since.isoformat()}}})
    return [*scope, period_filter(request.date)] if request.date else scope


def within_scope(clause: Json, scope: list[Json]) -> Json:
    return {"bool": {"must": [clause], "filter": scope}} if scope else clause


def ids_filter(ids: Sequence[str]) -> Json:
    return {"terms": {"id": list(ids)}}


def period_filter(period: Period) -> Json:
    return {"range": {"day": {"gte": period.first.isoformat(), "lte": period.last.isoformat()}}}


def facet_filters(request: SearchRequest, facets: Mapping[str, Facet] = FACETS) -> dict[str, Json]:
    """Return the filter of each facet that has one: any wanted value, and no excluded one."""
    filters = {}
    for name, facet in facets.items():
        wanted = request.values(name)
        required = [_any_of(facet, wanted, request)] if wanted else []
        if name == "year":
            required += _year_range(request)
        if bounds := request.bounds_of(name):
            required.append(number_range(name, bounds.low, bounds.high))
        refused = exclusions(facet, request)
        if required or refused:
            filters[name] = {"bool": {"filter": required, "must_not": refused}}
    if request.with_keywords:
        # Under a name that no facet has, so that it applies to the counts of every one.
        each = [_any_of(FACETS["keyword"], [word], request) for word in request.with_keywords]
        filters["with keywords"] = all_of(each)
    return filters


def exclusions(facet: Facet, request: SearchRequest) -> list[Json]:
    """Return clauses for the papers that the facet's excluded values leave out."""
    excluded = request.values(facet.name, excluded=True)
    return [_any_of(facet, excluded, request)] if excluded else []


def all_of(filters: list[Json]) -> Json:
    return {"bool": {"filter": filters}} if filters else {"match_all": {}}


def inference_filters(facet: Facet, request: SearchRequest) -> list[Json]:
    """Return filters for the papers whose values of this facet count.

    A paper's values are all given or all inferred, so leaving the inferred out is a filter.
    """
    if request.inferred or not facet.inferred:
        return []
    return [{"bool": {"must_not": [{"exists": {"field": facet.inferred}}]}}]


def no_category(request: SearchRequest) -> Json:
    field = FACETS["category"].field if request.inferred else "categories"
    return {"bool": {"must_not": [{"exists": {"field": field}}]}}


def _any_of(facet: Facet, values: list[str], request: SearchRequest) -> Json:
    listed: Json = {"terms": {facet.field: values}}
    if only := inference_filters(facet, request):
        listed = all_of([listed, *only])
    if facet.name == "category" and UNCATEGORISED in values:
        return {"bool": {"should": [listed, no_category(request)]}}
    return listed


def _year_range(request: SearchRequest) -> list[Json]:
    bounds = {"gte": request.year_from, "lte": request.year_to}
    given = {name: year for name, year in bounds.items() if year is not None}
    return [{"range": {"year": given}}] if given else []
