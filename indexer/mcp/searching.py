"""The tools that list papers: a search, and the citations of one paper."""

from dataclasses import replace
from typing import Annotated, Literal
from urllib.parse import urlencode

from msgspec import Meta

from indexer.engine.connection import Json
from indexer.mcp.connection import Collection
from indexer.mcp.counting import facet_counts
from indexer.mcp.limits import MAIN_LENGTH, json_length, leading, without_empty
from indexer.mcp.papers import PaperId, find_paper, hit_summary, paper_heading, site_address
from indexer.mcp.selection import Selection, match_name, search_notes, selected_request
from indexer.messages import plural
from indexer.search.request import MAX_EXAMPLES, MAX_SIZE, SearchRequest

_MAX_HITS = 50
_MAX_START = 9900
_MAX_FACETS = 5
_FACET_VALUES = 10
_FACETS_LENGTH = 5000
_RELATED = 5
_ADDRESS_LENGTH = 1000


class Listing(Selection, frozen=True, kw_only=True):
    sort: Annotated[
        Literal["relevance", "newest", "oldest", "citations", "upvotes"],
        Meta(description="Without a query or like, relevance means newest."),
    ] = "relevance"
    abstracts: Annotated[
        Literal["none", "short", "full"],
        Meta(description="short is about two sentences. none suits long lists."),
    ] = "short"
    size: Annotated[int, Meta(ge=1, le=_MAX_HITS, description="How many papers.")] = 10
    start: Annotated[
        int, Meta(ge=0, le=_MAX_START, description="How many to skip: an answer's next_start.")
    ] = 0


class SearchArguments(Listing, frozen=True, kw_only=True):
    closest: Annotated[
        bool,
        Meta(description="Rank by any of the words and by meaning, instead of requiring all."),
    ] = False
    like: Annotated[
        tuple[str, ...],
        Meta(
            max_length=MAX_EXAMPLES,
            description="Ids of example papers. The others are ordered by likeness to them, and "
            "each hit names the example that it resembles. The total is not narrowed.",
        ),
    ] = ()
    facets: Annotated[
        tuple[str, ...],
        Meta(
            max_length=_MAX_FACETS,
            description='Facets whose commonest values to count, as in ["category", "author"].',
        ),
    ] = ()


class CitationArguments(Listing, frozen=True, kw_only=True):
    id: PaperId
    direction: Annotated[
        Literal["citing", "references"],
        Meta(description="citing: the papers that cite it. references: those that it cites."),
    ] = "citing"


def search_papers(collection: Collection, arguments: SearchArguments) -> Json:
    others = {"like": arguments.like, "match": ["best"] * arguments.closest}
    request = selected_request(collection, arguments, others)
    counts, notes = {}, []
    for name in arguments.facets:
        length = _FACETS_LENGTH // len(arguments.facets)
        counted = facet_counts(collection, request, name, size=_FACET_VALUES, length=length)
        counts[name] = counted.values
        notes += counted.notes
        if counted.has_more:
            notes.append(f"{name} has more values: count_papers with group_by={name}.")
    return _listed(collection, request, arguments, notes) | without_empty(facets=counts)


def follow_citations(collection: Collection, arguments: CitationArguments) -> Json:
    paper = find_paper(collection, arguments.id)
    is_citing = arguments.direction == "citing"
    linked = {"cites" if is_citing else "cited_by": [paper.id or ""]}
    request = selected_request(collection, arguments, linked)
    links = collection.catalogue.citations(paper, 0)
    if collection.catalogue.summary().has_references:
        note = (
            f"Only the collection's papers are listed. It is cited by {links.citing.total} of "
            f"them, and cites {links.cited.total}."
        )
    else:
        note = "No paper of this collection has a list of references, so no citations are known."
    notes = [note]
    if paper.references and not is_citing:
        known = plural(len(paper.references), "reference")
        notes.append(f"read_paper with field=references has the identifiers of its {known}.")
    heading = {"paper": paper_heading(collection, paper), "direction": arguments.direction}
    return heading | _listed(collection, request, arguments, notes)


def _listed(
    collection: Collection, request: SearchRequest, listing: Listing, notes: list[str]
) -> Json:
    if listing.sort != "relevance":
        request = replace(request, sort=listing.sort)
    start, size = listing.start, _page_size(listing.start, listing.size)
    result = collection.catalogue.search(replace(request, size=size, page=start // size + 1))
    hits = result.hits[start % size :][: listing.size]
    papers = leading((hit_summary(collection, it, listing.abstracts) for it in hits), MAIN_LENGTH)
    end = start + len(papers)
    notes = [*search_notes(collection, result), *notes]
    if result.sort in ("citations", "upvotes") and result.sort not in result.summary.sorts:
        notes.append(f"No paper has a count of {result.sort}, so this order means nothing.")
    if request.like and result.sort != "relevance":
        notes.append("like orders the papers only with sort=relevance.")
    elif request.like:
        notes.append("like is only an order: total and facets also count papers that are unlike.")
        if unlike := sum(not it.like for it in hits[: len(papers)]):
            notes.append(f"Listed here, but resembling no example: {plural(unlike, 'paper')}.")
    if start >= result.total > 0:
        notes.append(f"start must be below the total of {result.total}.")
    if len(papers) < len(hits):
        notes.append(f"Cut to {plural(len(papers), 'paper')} for length. Go on with start={end}.")
    if _MAX_START < end < result.total:
        notes.append("No later paper can be listed. Narrow the search, or reverse its order.")
    related = [hit_summary(collection, it) for it in result.related[:_RELATED]]
    if end < result.total or json_length([papers, related]) > MAIN_LENGTH:
        related = []
    if related:
        notes.append("The related papers lack some words, and are not counted. More: closest=true.")
    address = site_address(collection, f"/search?{urlencode(request.parameters())}")
    return without_empty(
        total=result.total,
        match=match_name(result),
        next_start=end if papers and end < result.total and end <= _MAX_START else None,
        notes=notes,
        site_url=address if len(address or "") <= _ADDRESS_LENGTH else None,
    ) | {"papers": papers, **without_empty(related=related)}


def _page_size(start: int, count: int) -> int:
    """Return a size of pages at which one page has all these hits, or else has the first ones."""
    sizes = range(count, MAX_SIZE + 1)
    return max(sizes, key=lambda size: min(count, size - start % size))
