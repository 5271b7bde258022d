"""Hints, people and alternatives for a result. Most results with hits need no request."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Literal

from indexer.errors import RequestError
from indexer.schema.exact_keys import title_key
from indexer.schema.paper_document import indexed_names
from indexer.schema.person import Person
from indexer.search.browse.people import PersonLookup
from indexer.search.plan import SearchPlan, with_expansions
from indexer.search.query import Query
from indexer.search.query.authors import name_in_query
from indexer.search.query.tokens import QUOTES
from indexer.search.ranking.examples import example_hints
from indexer.search.reader import IndexReader
from indexer.search.request import SearchRequest
from indexer.search.results import Relaxation, SearchResult
from indexer.search.suggest import relaxation
from indexer.search.suggest.did_you_mean import spelling_corrections
from indexer.search.suggest.offers import query_offers, value_offers
from indexer.text.folding import folded_words
from indexer.text.words.glossary import HAN

_MAX_TRIED = 10
_MAX_RELAXATIONS = 5
_FEW_HITS = 20


def add_hints(result: SearchResult, plan: SearchPlan, reader: IndexReader) -> SearchResult:
    """Add syntax hints, the people whom the query names and, without full matches, alternatives."""
    query = plan.query
    hints = (*query.hints, *query_offers(result, query, reader))
    if hints and _found_by_title(query, result):
        hints = ()
    result = replace(
        result,
        hints=(*hints, *example_hints(result.request), *value_offers(result, reader)),
        people=_named_people(query, result, reader),
    )
    fell_back = result.match == "best" and plan.request.match == "all"
    count = partial(_count, plan, reader)
    result = _with_fulltext_total(result, plan, 0 if fell_back else result.total, count)
    if result.total and not fell_back:
        return result
    # Words that the full text has are not misspelt.
    is_known = result.institutions or result.fulltext_total
    corrections = [] if is_known else spelling_corrections(reader, query)
    if any(term.quoted and HAN.search(term.text) for term in query.wanted):
        # Quotation marks keep a Chinese term from being translated.
        corrections.insert(0, re.sub(f"[{QUOTES}]", "", query.text))
    corrected = next((text for text in corrections if count(plan.request.changed(q=text))), None)
    return replace(result, did_you_mean=corrected, relaxations=_relaxations(result, query, count))


def _with_fulltext_total(
    result: SearchResult, plan: SearchPlan, found: int, count: Callable[[SearchRequest], int]
) -> SearchResult:
    is_possible = result.summary.has_fulltext and plan.query.wanted and not plan.query.in_fulltext
    if not is_possible or plan.request.match == "best" or found >= _FEW_HITS:
        return result
    total = count(plan.request.changed(scope="fulltext"))
    return replace(result, fulltext_total=total) if total > found else result


def _named_people(query: Query, result: SearchResult, reader: IndexReader) -> tuple[Person, ...]:
    request, name = result.request, name_in_query(query)
    if not name or request.page > 1 or request.cursor:
        return ()
    if result.hits and not _names_an_author(name, result):
        return ()
    return tuple(PersonLookup(reader).by_full_name(name))


def _relaxations(
    result: SearchResult, query: Query, count: Callable[[SearchRequest], int]
) -> tuple[Relaxation, ...]:
    """Return broader searches with hits: first those that keep every word, then the largest."""
    candidates: dict[Literal["word", "filter"], Iterable[relaxation.Candidate]] = {
        "filter": relaxation.without_a_filter(result),
        "word": relaxation.without_a_word(result.request, query),
    }
    found = [
        Relaxation(kind, label, request, total)
        for kind in candidates
        for label, request in islice(candidates[kind], _MAX_TRIED)
        if (total := count(request))
    ]
    found.sort(key=lambda each: (each.kind != "filter", -each.total))
    return tuple(found[:_MAX_RELAXATIONS])


def _count(plan: SearchPlan, reader: IndexReader, request: SearchRequest) -> int:
    try:
        other = with_expansions(plan.for_request(request), reader)
        return reader.count_papers(other.with_match("all").filtered_matches)
    except RequestError:
        # Rewriting took a query that was near a limit past it.
        return 0


def _found_by_title(query: Query, result: SearchResult) -> bool:
    key = title_key(query.text)
    return any(title_key(hit.paper.heading) == key for hit in result.hits)


def _names_an_author(name: str, result: SearchResult) -> bool:
    words = {word for word in folded_words(name) if len(word) > 1}
    names = {author.name for hit in result.hits for author in hit.paper.authors}
    return any(words.issubset(form.split()) for name in names for form in indexed_names(name))
