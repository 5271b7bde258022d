"""Clauses that match any word of a text, in any form, to find the closest papers."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from indexer.engine.connection import Json
from indexer.schema.exact_keys import wording_key
from indexer.schema.full_text import FULLTEXT
from indexer.search.query import authors
from indexer.search.query.clauses import Prior, condition_clause, pasted_title
from indexer.search.query.engine_limits import first_words
from indexer.search.query.identifiers import identifier_clauses, is_identifier
from indexer.search.query.sentences import conditions, is_sentence, prose, subject_of
from indexer.search.query.term_clauses import exact_match
from indexer.search.query.tokens import is_stop_word
from indexer.search.query.tree import And, Query, combine
from indexer.search.query.wordings import TITLE_WEIGHT, Rarity, any_wording, split_off_wordings
from indexer.text.folding import folded_words

# The engine may make a clause of each of these, and takes 1,024.
_TOKEN = re.compile(r"[A-Za-z]+|[0-9]+|\S")
_MAX_TOKENS = 300
_MAX_PAIRS = 30
_MAX_TOKENS_OF_PAIRS = _MAX_TOKENS_OF_NAMES = 150
_PAIR_WEIGHT = 0.3
_UNSTEMMED_WEIGHT = 0.1
_FULLTEXT_WEIGHT = 0.5
# Each further use of a text has room for only its beginning.
_FEW_TOKENS = 40
# In a longer text, the other words tell the model what an acronym means.
_MAX_WORDS_TO_SPELL_OUT = 3
_PAIR_SLOP = 2


def is_loose(query: Query) -> bool:
    """Return whether a paper that lacks some of the query may still be what was meant."""
    if query.question:
        return True
    words = query.words or (prose(query).split() if is_sentence(query) else ())
    return bool(words) and not any(is_identifier(word, alone=len(words) == 1) for word in words)


def any_words(text: str, *, pairs: bool = True) -> Json:
    """Build a clause for any word, boosting title words and neighbours that stay close."""
    return {"bool": {"should": [*_each_word(text), *(_pairs(text) if pairs else ())]}}


def _all_alike(words: Sequence[str]) -> dict[str, float]:
    return dict.fromkeys(words, 1)


def closest_words(query: Query, rarity: Rarity = _all_alike, prior: Prior | None = None) -> Json:
    """Build a clause for any word of the prose or of a name, with exact matches first."""
    reading = _likelier_reading(query)
    text = subject_of(prose(reading))
    longer = [word for word in folded_words(text) if len(word) > 1]
    words = within_token_limit(longer, _MAX_TOKENS_OF_NAMES)
    surnames = " ".join(word for word in words[:_MAX_PAIRS] if not is_stop_word(word))
    scored = (
        [_in_any_wording(text, reading, rarity), {"match": {"names": surnames}}] if text else []
    )
    if text and query.in_fulltext:
        asked = _significant(first_words(reading.english or text, _FEW_TOKENS))
        scored.append({"match": {FULLTEXT: {"query": asked, "boost": _FULLTEXT_WEIGHT}}})
    by_words = {"bool": {"should": scored or [{"match_all": {}}]}}
    exact = [pasted_title(query), {"term": {"keys": wording_key(query.text)}}]
    exact += identifier_clauses(query.text) if len(query.words) == 1 else []
    first = [*map(exact_match, exact), *by_named_author(query)]
    return {"bool": {"should": [prior(by_words) if prior else by_words, *first]}}


def closest_filters(query: Query, *, inferred: bool = True) -> list[Json]:
    """Return filters for a sentence's exclusions and fields. A paper with that title passes."""
    reading = _likelier_reading(query)
    if not (root := combine(And, [*conditions(reading)])):
        return []
    either = [condition_clause(root, reading, inferred=inferred), pasted_title(query)]
    return [{"bool": {"should": either}}]


def meaning_text(query: Query) -> str:
    """Return the text to encode. A small model knows few acronyms, so it may add long forms."""
    reading = _likelier_reading(query)
    text = reading.english or subject_of(prose(reading)) or query.text
    if len(_significant(text).split()) > _MAX_WORDS_TO_SPELL_OUT:
        return text
    longer = (
        it.added[0]
        for it in reading.expansions
        if it.kind in ("acronym", "synonym") and it.added and len(it.added[0]) > len(it.term)
    )
    return " ".join([text, *longer])


def _likelier_reading(query: Query) -> Query:
    return query.with_fields if query.with_fields and query.names_venue else query


def _in_any_wording(text: str, query: Query, rarity: Rarity) -> Json:
    english = query.english or text
    rest, terms = split_off_wordings(english, query)
    parts = [*_each_word(rest), *_pairs(english), *any_wording(terms, query, rarity)]
    if token_count(english) <= 2 * _FEW_TOKENS:
        # Porter's stems join "generalize" and "generate", so the very word counts a little more.
        asked = {"query": _significant(rest), "boost": _UNSTEMMED_WEIGHT}
        parts.append({"match": {"abstract.words": asked}})
    clause = {"bool": {"should": parts}}
    if not query.english:
        return clause
    as_typed = any_words(first_words(text, _FEW_TOKENS))
    return {"dis_max": {"queries": [clause, as_typed]}}


def _significant(text: str) -> str:
    return " ".join(word for word in within_token_limit(text.split()) if not is_stop_word(word))


def _each_word(text: str) -> list[Json]:
    significant = _significant(text)
    in_title = {"match": {"title": {"query": significant, "boost": TITLE_WEIGHT}}}
    return [{"match": {"gist": significant}}, in_title]


def _pairs(text: str) -> list[Json]:
    words = within_token_limit(text.split())
    joined = [" ".join(pair) for pair in pairwise(words) if not any(map(is_stop_word, pair))]
    return [
        {"match_phrase": {"gist": {"query": pair, "slop": _PAIR_SLOP, "boost": _PAIR_WEIGHT}}}
        for pair in within_token_limit(joined[:_MAX_PAIRS], _MAX_TOKENS_OF_PAIRS)
    ]


def by_named_author(query: Query) -> list[Json]:
    """Return a clause for the author named. One word is no name: Adam and Bayes are subjects."""
    name = authors.name_in_query(query)
    if name and len(folded_words(name)) > 1:
        return [exact_match(authors.author_clause(name))]
    return []


def token_count(text: str) -> int:
    return len(_TOKEN.findall(text))


def within_token_limit(words: Sequence[str], limit: int = _MAX_TOKENS) -> list[str]:
    sizes = accumulate(map(token_count, words))
    return [word for word, size in zip(words, sizes, strict=True) if size <= limit]
