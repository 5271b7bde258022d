"""Broader searches for one without hits, each without a single word or filter."""

from collections.abc import Iterator

from indexer.search.query import Query
from indexer.search.query.serialise import to_text
from indexer.search.query.tree import And, Term
from indexer.search.request import UNCATEGORISED, SearchRequest
from indexer.search.results import SearchResult

_MAX_PARTS = 10

Candidate = tuple[str, SearchRequest]


def without_a_word(request: SearchRequest, query: Query) -> Iterator[Candidate]:
    parts = query.parts
    filters = request.changed(q="", sort=None, size=SearchRequest.size, scope=SearchRequest.scope)
    is_filtered = filters != SearchRequest()
    # The whole collection is no answer to a query of one word.
    if len(parts) > _MAX_PARTS or (len(parts) == 1 and not is_filtered):
        return
    for part in parts:
        label = part.text if isinstance(part, Term) and part == Term(part.text) else to_text(part)
        rest = tuple(other for other in parts if other != part)
        yield label, request.changed(q=to_text(rest[0] if len(rest) == 1 else And(rest)))


def without_a_filter(result: SearchResult) -> Iterator[Candidate]:
    request = result.request
    for facet in dict.fromkeys(choice.facet for choice in request.choices):
        labels = _labels(facet, result)
        # Wanted values are alternatives: dropping only one of them could never give more.
        if wanted := request.values(facet):
            kept = tuple(c for c in request.choices if c.facet != facet or c.excluded)
            label = " or ".join(labels.get(value, value) for value in wanted)
            yield label, request.changed(choices=kept)
        for choice in request.choices:
            if choice.facet == facet and choice.excluded:
                yield f"not {labels.get(choice.value, choice.value)}", request.dropping(choice)
    first, last = request.year_from, request.year_to
    if first is not None or last is not None:
        label = f"{first}–{last}" if first and last else f"from {first}" if first else f"to {last}"
        yield label, request.changed(year_from=None, year_to=None)
    for bounds in request.bounds:
        yield bounds.label, request.unbounded(bounds.facet)
    for name in request.with_institutions:
        rest = tuple(other for other in request.with_institutions if other != name)
        yield name, request.changed(with_institutions=rest)
    for word in request.with_keywords:
        rest = tuple(other for other in request.with_keywords if other != word)
        yield word, request.changed(with_keywords=rest)
    headings = {paper.id: paper.heading for paper in request.linked}
    for side, words in (("cites", "citing"), ("cited_by", "cited by")):
        if papers := " or ".join(headings.get(id, id) for id in getattr(request, side)):
            yield f"{words} {papers}", request.changed(**{side: ()})
    if request.like and not request.examples:
        yield f"like {' or '.join(request.like)}", request.changed(like=())
    for person, name in result.scope.items():
        others = tuple(other for other in request.with_authors if other != person)
        yield name, request.changed(with_authors=others)


def _labels(facet: str, result: SearchResult) -> dict[str, str]:
    if result.schema.facets[facet].style == "tree":
        return {UNCATEGORISED: "No category"}
    return {value.value: value.label for value in result.facets.get(facet, ())}
