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
from indexer.messages import plural
from indexer.search.parameters import request_from
from indexer.search.query.parser import MAX_LENGTH
from indexer.search.query.tree import Expansion
from indexer.search.request import MAX_CHOICES, PAPER_LISTS, SearchRequest
from indexer.search.results import SearchResult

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
    notes = (*_notes(result), *_longer_names(collection, result.request))
    return leading((clipped(note, _NOTE_LENGTH) for note in notes), _NOTES_LENGTH)


def _notes(result: SearchResult) -> Iterator[str]:
    request = result.request
    if result.match == "best":
        if any(it.kind == "question" for it in result.expansions):
            reason = "The query reads as a question, so these"
        else:
            reason = "These" if request.match == "best" else "No paper has every word, so these"
        yield (
            f"{reason} are only the closest papers. They need not be relevant, and their number "
            "is no count of papers on the subject. To count, use a few words or a phrase."
        )
    elif request.match == "best" and request.q:
        yield "The query has operators or fields, so it was taken literally."
    if request.scope == "fulltext" and not result.summary.has_fulltext:
        yield "The collection has no PDFs, so no full text was searched."
    if added := _expansions(result.expansions):
        yield f"The query was expanded, which exact=true prevents. {added}"
    if request.date and not result.total:
        yield "date is when a paper was published or featured. For a programme, filter by session."
    if result.did_you_mean:
        yield f"Did you mean: {result.did_you_mean}"
    if result.fulltext_total:
        yield f"With full_text=true: {plural(result.fulltext_total, 'paper')}."
    yield from (hint.message for hint in result.hints)
    for it in result.relaxations:
        # All the papers that do not cite one are no help to who follows its citations.
        if (it.request.cites, it.request.cited_by) == (request.cites, request.cited_by):
            yield f"Without the {it.kind} '{it.label}': {plural(it.total, 'paper')}."
    for person in result.people:
        yield f"{person.name} has {plural(person.papers, 'paper')}: filter author={person.person}"
    for named in result.institutions:
        yield f"{named.name} has {plural(named.papers, 'paper')}: filter institution={named.name}"


def _expansions(expansions: Sequence[Expansion]) -> str:
    """Say for each term, once, what was searched for beside it."""
    words: dict[str, list[str]] = {}
    for it in expansions:
        if it.kind == "untranslated":
            words[f"'{it.term}' has no translation"] = []
        also = "also left out" if it.kind == "excluded" else "also"
        for how, texts in ((also, it.added), ("not searched as", it.others)):
            if texts:
                words.setdefault(f"'{it.term}' {how}:", []).extend(texts)
    return " ".join(f"{said} {', '.join(texts)}".strip() + "." for said, texts in words.items())


def _longer_names(collection: Collection, request: SearchRequest) -> Iterator[str]:
    """Name the institutions that a filter misses although their names contain its value."""
    wanted = [*request.values("institution"), *request.with_institutions]
    for name in wanted[:_NAMES_CHECKED]:
        fitting = collection.catalogue.facet_values(SearchRequest(), "institution", name, _NAMES)
        others = [it for it in fitting if it.value not in wanted and name in it.value]
        if listed := "; ".join(f"{it.value} ({it.count})" for it in others):
            yield f"The institution {name} does not include these, with their papers: {listed}."
