"""Hints that lead to the search which was probably meant."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from indexer.errors import RequestError
from indexer.search.plan import validate_and_plan
from indexer.search.query import Hint, Query
from indexer.search.reader import IndexReader
from indexer.search.request import SearchRequest
from indexer.search.results import SearchResult
from indexer.search.suggest.filter_values import meant_values
from indexer.search.suggest.operators import with_operators

_SPACED_PMID = re.compile(r"(?i)(?:pmid|pubmed(?: id)?) ?[:：]? ([0-9]{1,9})\.?")


@dataclass(frozen=True)
class Offer(Hint):
    typed: str
    # The query or the filter's value that is offered.
    label: str
    request: SearchRequest
    # None where the offer has the closest papers, which only its own search can count.
    total: int | None


def query_offers(result: SearchResult, query: Query, reader: IndexReader) -> Iterator[Offer]:
    """Yield the query with its operators in capitals or its PubMed id joined, if it has hits."""
    if found := _SPACED_PMID.fullmatch(query.text):
        code, meant, problem = "pmid", f"pmid:{found[1]}", "A PubMed id is one word."
    elif rewritten := with_operators(query):
        code, meant, problem = "operator", rewritten, "OR and NOT are operators only in capitals."
    else:
        return
    request = result.request.changed(q=meant, match="all")
    if total := _count(request, reader):
        yield Offer(code, f"{problem} Did you mean: {meant}", query.text, meant, request, total)


def value_offers(result: SearchResult, reader: IndexReader) -> Iterator[Offer]:
    """Yield the search with a likely value in place of each that the collection does not have."""
    for it in meant_values(result, reader):
        total = _count(it.request, reader) if result.match == "all" else None
        code, problem = "unknown_value", f"There is no '{it.typed}' to filter by."
        if it.is_person:
            code, problem = (
                "unknown_person",
                f"Authors are chosen by id, and '{it.typed}' is not one.",
            )
        if total != 0:
            message = f"{problem} Did you mean: {it.parameters}"
            yield Offer(code, message, it.typed, it.label, it.request, total)


def _count(request: SearchRequest, reader: IndexReader) -> int:
    try:
        return reader.count_papers(validate_and_plan(request, reader).filtered_matches)
    except RequestError:
        # Rewriting took a search that was near a limit past it.
        return 0
