"""The tools that count: papers, the values of a facet, and what the collection holds."""

from dataclasses import dataclass, replace
from typing import Annotated

import msgspec
from msgspec import Meta

from indexer.engine.connection import Json
from indexer.errors import RequestError
from indexer.mcp.connection import Collection
from indexer.mcp.limits import MAIN_LENGTH, NAME_LENGTH, clipped, leading, without_empty
from indexer.mcp.selection import Selection, match_name, search_notes, selected_request
from indexer.paper import CATEGORY_SEPARATOR, category_lineage
from indexer.schema.configuration import in_language
from indexer.schema.facets import MAX_VALUE_LENGTH, Facet, get_facet
from indexer.search.request import SearchRequest
from indexer.search.results import FacetValue, SearchResult

_MAX_VALUES = 200
_MAX_START = 750
# As many as a search within a facet counts.
_ALL_VALUES = 1000
_EXAMPLES = 6
_EXAMPLES_LENGTH = 500
_TOP_LEVEL_EXAMPLES = 12
_INTRODUCTION_LENGTH = 600


class CountArguments(Selection, frozen=True, kw_only=True):
    group_by: Annotated[
        str,
        Meta(max_length=200, description="A facet, such as year, category, author or institution."),
    ] = ""
    value_words: Annotated[
        str,
        Meta(max_length=200, description="Only values of group_by with words that begin so."),
    ] = ""
    size: Annotated[int, Meta(ge=1, le=_MAX_VALUES, description="How many values.")] = 20
    start: Annotated[
        int, Meta(ge=0, le=_MAX_START, description="How many to skip: an answer's next_start.")
    ] = 0


class NoArguments(msgspec.Struct, frozen=True):
    pass


@dataclass(frozen=True)
class FacetCounts:
    values: list[Json]
    has_more: bool
    notes: list[str]


def count_papers(collection: Collection, arguments: CountArguments) -> Json:
    name, start = arguments.group_by, arguments.start
    if arguments.value_words and not name:
        raise RequestError("value_words needs group_by, the facet whose values it searches.")
    request = selected_request(collection, arguments, {})
    result = collection.catalogue.search(replace(request, size=0))
    answer = without_empty(total=result.total, match=match_name(result))
    notes = search_notes(collection, result)
    if name:
        words, size = arguments.value_words, arguments.size
        counted = facet_counts(collection, request, name, words, start=start, size=size)
        answer["values"], end = counted.values, start + len(counted.values)
        notes += counted.notes
        if counted.has_more and end <= _MAX_START:
            answer["next_start"] = end
        elif counted.has_more:
            notes.append("Rarer values cannot be listed. Narrow them with value_words.")
    return answer | without_empty(notes=notes)


def facet_counts(
    collection: Collection,
    request: SearchRequest,
    name: str,
    words: str = "",
    *,
    start: int = 0,
    size: int,
    length: int = MAIN_LENGTH,
) -> FacetCounts:
    """Count a facet's values: numbers from the greatest down, and all else from the commonest."""
    facet = get_facet(name, collection.catalogue.schema().facets)
    wanted, end = request.values(name), start + size
    is_numeric = facet.style in ("range", "number")
    asked = _ALL_VALUES if is_numeric or facet.style == "tree" else end + 1
    listed = collection.catalogue.facet_values(request, name, words, asked)
    found, notes = [it for it in listed if it.count], []
    if len(listed) == asked == _ALL_VALUES:
        notes.append(f"Only the {_ALL_VALUES} commonest values of {name} were counted.")
    if facet.style == "tree" and wanted:
        found = [it for it in found if set(wanted) & set(category_lineage(it.value))]
    elif is_numeric:
        found = [it for it in reversed(found) if _is_wanted(it.value, name, request)]
    elif wanted:
        joint = f" with_{name} does not." if name in ("author", "institution", "keyword") else ""
        notes.append(f"The counts of {name} leave the filter on {name} itself aside.{joint}")
    values = leading((_counted(facet, it) for it in found[start:end]), length)
    return FacetCounts(values, start + len(values) < len(found), notes)


def describe_collection(collection: Collection, _: NoArguments) -> Json:
    catalogue = collection.catalogue
    summary, schema = catalogue.summary(), catalogue.schema()
    result = catalogue.search(SearchRequest(size=0))
    names = [name for name in schema.facets if result.facets.get(name)]
    described = (_described(schema.facets[name], result) for name in names)
    facets = leading(described, MAIN_LENGTH * 3 // 4)
    notes = ["These are only some values. count_papers with group_by lists and searches them all."]
    if summary.invented:
        notes.append("These papers are invented, for a demonstration. None of them exists.")
    if summary.inferred:
        notes.append("Some keywords or categories were inferred. The filter inferred=0 omits them.")
    site = schema.configuration.site
    fields = [it.name for it in schema.configuration.fields]
    return without_empty(
        collection=collection.name,
        title=clipped(in_language(site.title, "en"), NAME_LENGTH),
        introduction=clipped(in_language(site.introduction, "en"), _INTRODUCTION_LENGTH),
        site_url=collection.options.site_url,
        papers=summary.papers,
        people=summary.people,
        facets=facets,
        other_facets=names[len(facets) :],
        own_query_fields=fields,
        sorts=summary.sorts,
        notes=notes,
    ) | {
        "has_full_text": summary.has_fulltext,
        "has_citation_links": summary.has_references,
        "has_vectors": summary.model is not None,
    }


def _described(facet: Facet, whole: SearchResult) -> Json:
    entry: Json = {"name": facet.name}
    if facet.title.lower() != facet.name.replace("_", " "):
        entry["title"] = clipped(facet.title, NAME_LENGTH)
    values = whole.facets[facet.name]
    if facet.style in ("range", "number"):
        # A search counts every year, but only the commonest of other numbers.
        extents = {it.facet: (it.low, it.high) for it in whole.extents}
        low, high = extents.get(facet.name) or (int(values[0].value), int(values[-1].value))
        ends = [f"{facet.name}_from", f"{facet.name}_to"]
        return entry | {"least": low, "greatest": high, "filters": ends}
    shown = values[:_EXAMPLES]
    if facet.style == "tree":
        entry["paths"] = f"Levels are joined by '{CATEGORY_SEPARATOR}'. A path includes all below."
        shown = values[:_TOP_LEVEL_EXAMPLES]
    kept = leading((_counted(facet, it) for it in shown), _EXAMPLES_LENGTH)
    has_more = len(kept) < len(values) or any(it.children for it in values)
    return entry | without_empty(values=kept, has_more=has_more)


def _counted(facet: Facet, value: FacetValue) -> Json:
    """Return a count under the value that a filter takes."""
    if facet.style == "people":
        name = clipped(value.label, NAME_LENGTH)
        return {"value": value.value, "name": name, "papers": value.count}
    typed = value.value if facet.label else value.label
    return {"value": clipped(typed, MAX_VALUE_LENGTH), "papers": value.count}


def _is_wanted(value: str, name: str, request: SearchRequest) -> bool:
    """Return whether a number passes the filters on its own facet, which its count ignores."""
    bounds, number = request.bounds_of(name), float(value)
    ends = (bounds.low, bounds.high) if bounds else (None, None)
    low, high = (request.year_from, request.year_to) if name == "year" else ends
    is_inside = (low is None or low <= number) and (high is None or number <= high)
    return is_inside and value in (request.values(name) or [value])
