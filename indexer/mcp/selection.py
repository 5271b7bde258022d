"""The arguments that select papers, the request that they make, and notes on how it was read."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated

import msgspec
from msgspec import Meta

from indexer.errors import RequestError
from indexer.mcp.connection import Collection
from indexer.mcp.limits import NAME_LENGTH, clipped, leading
from indexer.mcp.papers import find_papers
from indexer.search.parameters import request_from
from indexer.search.query.parser import MAX_LENGTH
from indexer.search.request import MAX_CHOICES, PAPER_LISTS, SearchRequest
from indexer.search.results import SearchResult
from indexer.search.suggest.advice import ArgumentSyntax, advice

QUERY = Meta(
    max_length=MAX_LENGTH,
    description="Words that must all be in the title, abstract, keywords or authors; variants and "
    'acronyms are added. Syntax: "a phrase", (a OR b) c, -without, prefix*, title:word. '
    "A question or a sentence gives the closest papers instead. Empty selects every paper.",
)
FILTERS = Meta(
    max_length=MAX_CHOICES,
    description='Each is NAME=VALUE, as in ["category=Theory", "not_kind=poster", '
    '"year_from=2020", "author=Ada Moss", "has=code"]. describe_collection lists the facets. '
    "Values of one facet combine with OR, and different facets with AND. with_author, "
    "with_institution and with_keyword require every value given.",
)
_SYNTAX = ArgumentSyntax("exact=true", "full_text=true", "filter {name}={value}")
_NOTE_LENGTH = 400
_NOTES_LENGTH = 2500
_NAMES_CHECKED = 3
_NAMES = 5


class Selection(msgspec.Struct, frozen=True, kw_only=True):
    query: Annotated[str, QUERY] = ""
    filters: Annotated[tuple[str, ...], FILTERS] = ()
    full_text: Annotated[bool, Meta(description="Search the text of the PDFs too.")] = False
    exact: Annotated[bool, Meta(description="Add no variants, acronyms or synonyms.")] = False


def selected_request(
    collection: Collection, selection: Selection, others: Mapping[str, Sequence[str]]
) -> SearchRequest:
    """Return the request, with `others` as further filters. All that it names must exist."""
    filters = {name: list(values) for name, values in others.items() if values}
    for pair in selection.filters:
        name, _, value = (part.strip() for part in pair.partition("="))
        if not (name and value) or name.endswith(("<", ">", "!")):
            raise RequestError(
                f"The filter '{clipped(pair, NAME_LENGTH)}' is not NAME=VALUE. "
                'Write, for example, "year=2024", "year_from=2020" or "not_kind=poster".'
            )
        filters.setdefault(name, []).append(value)
    request = request_from(collection.catalogue, selection.query, filters, strict=True)
    for name in PAPER_LISTS:
        papers = find_papers(collection, getattr(request, name))
        request = request.changed(**{name: tuple(paper.id for paper in papers)})
    scope = "fulltext" if selection.full_text else request.scope
    return replace(request, scope=scope, exact=selection.exact or request.exact)


def match_name(result: SearchResult) -> str | None:
    return "closest" if result.match == "best" else None


def search_notes(collection: Collection, result: SearchResult) -> list[str]:
    """Say how the query was read, and what else would find papers."""
    notes = (*advice(result, _SYNTAX), *_longer_names(collection, result.request))
    return leading((clipped(note, _NOTE_LENGTH) for note in notes), _NOTES_LENGTH)


def _longer_names(collection: Collection, request: SearchRequest) -> Iterator[str]:
    """Name the institutions that a filter misses although their names contain its value."""
    wanted = [*request.values("institution"), *request.with_institutions]
    for name in wanted[:_NAMES_CHECKED]:
        fitting = collection.catalogue.facet_values(SearchRequest(), "institution", name, _NAMES)
        others = [it for it in fitting if it.value not in wanted and name in it.value]
        if listed := "; ".join(f"{it.value} ({it.count})" for it in others):
            yield f"The institution {name} does not include these, with their papers: {listed}."
