"""Build the clause of a whole query: its readings, their tiers and what puts a paper first."""

from collections.abc import Callable, Sequence

from indexer.engine.connection import Json
from indexer.engine.session import too_many_clauses
from indexer.schema.exact_keys import pasted_keys, wording_key
from indexer.schema.full_text import FULLTEXT
from indexer.search.query import authors
from indexer.search.query.engine_limits import MAX_CLAUSES, clause_count, first_words
from indexer.search.query.identifiers import is_identifier
from indexer.search.query.term_clauses import (
    FEW_TERMS,
    FEW_WORDS,
    MANY_TERMS,
    ClauseBuilder,
    best_of,
    exact_match,
)
from indexer.search.query.tree import Node, Query, Term
from indexer.search.query.typed_form import as_typed

# Weighs the word scores of a clause by what is known of each paper.
Prior = Callable[[Json], Json]

# Above any score that words can reach, and far below that of an exact match.
AS_TYPED_SCORE = 5_000
# A multiple of that, so that the ranker can tell each tier from the word score.
_LIKELIER_READING_SCORE = 2 * AS_TYPED_SCORE


def query_clause(query: Query, *, inferred: bool = True, prior: Prior | None = None) -> Json:
    """Build the clause that a paper must meet, scored so that exact matches come first.

    Then come the papers that have the words as typed, and then those that expansion adds.
    """
    if not query.text:
        return {"match_all": {}}
    weigh = prior if prior and _is_topic(query) else _unweighted
    return _within_limit(_whole(query, inferred, weigh))


def matching_clause(query: Query, *, inferred: bool = True) -> Json:
    """Build a clause for the papers of `query_clause`, without all that only scores them."""
    if not query.text:
        return {"match_all": {}}
    alternatives = [pasted_title(query), *_by_initials(query)]
    for reading in filter(None, (query, query.with_fields)):
        # An expansion has the words as typed among its alternatives, unless it translates them.
        is_wider = reading.expanded and (reading.text.isascii() or reading.has_exclusions)
        roots = filter(None, (None if is_wider else reading.root, reading.expanded))
        alternatives += map(ClauseBuilder(reading, inferred).of, roots)
    return _within_limit({"bool": {"should": alternatives}})


def _within_limit(clause: Json) -> Json:
    if clause_count(clause) > MAX_CLAUSES:
        raise too_many_clauses()
    return clause


def fits_engine(query: Query) -> bool:
    """Return whether an expanded query is within the engine's limit."""
    is_expanded = query.expanded or query.with_fields
    return not is_expanded or clause_count(_whole(query, True, _unweighted)) <= MAX_CLAUSES


def condition_clause(node: Node, query: Query, *, inferred: bool = True) -> Json:
    """Build the clause for some part of a query."""
    return ClauseBuilder(query, inferred).of(node)


def pasted_title(query: Query) -> Json:
    return {"terms": {"keys": pasted_keys(query.text)}}


def _is_topic(query: Query) -> bool:
    """Return whether a query is for a subject, and not for one paper by its text or identifier."""
    terms = query.wanted
    is_alone = len(terms) == 1
    return len(terms) <= FEW_TERMS and not any(
        is_identifier(it.text, alone=is_alone) for it in terms
    )


def _unweighted(clause: Json) -> Json:
    return clause


def _whole(query: Query, inferred: bool, prior: Prior) -> Json:
    alternatives = [exact_match(pasted_title(query))]
    if query.root:
        clause = _reading(query.root, query, inferred, prior)
        if (other := query.with_fields) and other.root:
            readings = [clause, _reading(other.root, other, inferred, prior)]
            first, second = reversed(readings) if query.names_venue else readings
            clause = best_of([_raised(first, _LIKELIER_READING_SCORE), second])
        alternatives.append({"bool": {"must": [clause], "should": _boosts(query)}})
    return {"bool": {"should": [*alternatives, *_by_initials(query)]}}


def _by_initials(query: Query) -> list[Json]:
    name = authors.name_in_query(query)
    if name and query.is_plain and authors.has_initials(name):
        return [{"bool": {"must": [authors.author_clause(name)], "boost": 10}}]
    return []


def _reading(root: Node, query: Query, inferred: bool, prior: Prior) -> Json:
    builder = ClauseBuilder(query, inferred)
    clause = prior(_with_phrase(builder.of(root), query, _wording(query)))
    terms = [it for it in query.parts if isinstance(it, Term)]
    few = terms if len(terms) <= FEW_WORDS else []
    very_form = [it for term in few for it in as_typed(term, in_fulltext=query.in_fulltext)]
    if not query.expanded:
        return _raised(clause, AS_TYPED_SCORE, very_form) if very_form else clause
    wide = builder.of(query.expanded)
    # Only an exclusion can take papers away when it is expanded.
    narrowed = [wide] if query.has_exclusions else []
    typed = {"bool": _raised(clause, AS_TYPED_SCORE, very_form)["bool"] | {"filter": narrowed}}
    return best_of([typed, prior(_with_phrase(wide, query, query.english))])


def _raised(clause: Json, score: int, only: Sequence[Json] = ()) -> Json:
    """Add a constant to a clause's scores, or `only` to those of papers that pass some filters."""
    passing = {"bool": {"filter": list(only)}} if only else {"match_all": {}}
    constant = {"constant_score": {"filter": passing, "boost": score}}
    return {"bool": {"must": [clause], "should": [constant]}}


def _wording(query: Query) -> str:
    """Return the words that a title may have, or nothing for a pasted text."""
    terms = query.wanted
    wording = " ".join(term.text for term in terms if term.field in (None, "title"))
    return "" if len(terms) > MANY_TERMS else query.text if query.is_plain else wording


def _with_phrase(clause: Json, query: Query, wording: str) -> Json:
    """Add to a clause the score of titles, and of full texts, that have its words in a row."""
    if not wording or (len(query.wanted) == 1 and " " not in query.english):
        return clause
    fields = ("title", FULLTEXT) if query.in_fulltext else ("title",)
    in_a_row = [{"match_phrase": {field: first_words(wording)}} for field in fields]
    return {"bool": {"must": [clause], "should": in_a_row}}


def _boosts(query: Query) -> list[Json]:
    """Return the clauses that put a title or an author first, and do not change the count."""
    if not (wording := _wording(query)):
        return []
    preferred = [exact_match({"term": {"keys": wording_key(wording)}})]
    if len(query.wanted) > 1 and (name := authors.name_in_query(query)):
        preferred.append({"bool": {"must": [authors.author_clause(name)], "boost": 20}})
    return preferred
