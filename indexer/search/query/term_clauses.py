"""Translate the terms of a query, and the operators between them, into the engine's clauses."""

import re
from itertools import pairwise

from indexer.engine.connection import Json
from indexer.schema.as_written import AS_WRITTEN
from indexer.schema.facets import FACETS
from indexer.schema.full_text import FULLTEXT
from indexer.schema.host_facets import HOST_TEXT, extra_field, number_range
from indexer.search.query import authors
from indexer.search.query.engine_limits import (
    first_words,
    prefix_clause,
    words_per_phrase,
)
from indexer.search.query.identifiers import identifier_clauses
from indexer.search.query.tokens import STOP_WORDS
from indexer.search.query.tree import (
    TEXT_FIELDS,
    Acronym,
    And,
    Forms,
    Node,
    Not,
    Numbers,
    Or,
    Query,
    Term,
    Years,
    leaves,
)
from indexer.search.query.typed_form import unstemmed_words
from indexer.text.arxiv_categories import path_of_code
from indexer.text.folding import fold

_PROSE = ["title^3", "keywords^2", "abstract"]
# A word somewhere in twenty pages says less than one in the abstract.
_IN_FULLTEXT = f"{FULLTEXT}^0.3"
_FIELDS: dict[str | None, list[str]] = {
    None: [*_PROSE, "names^2"],
    "title": ["title^3"],
    "abstract": ["abstract"],
    "keyword": ["keywords^2"],
    "category": ["categories"],
    "venue": ["venue"],
    "institution": ["institutions"],
    "session": ["facet.session.text"],
}
_INFERRED: dict[str | None, str] = {
    "keyword": "inferred_keywords",
    "category": "inferred_categories",
}
# Only these fields and the host's are stemmed. Each has a subfield, `words`, that is not.
_STEMMED = ("title", "abstract", "keywords", HOST_TEXT, FULLTEXT)
# A query of more terms is a pasted text, and is looked for in titles and abstracts alone.
MANY_TERMS = 100
FEW_TERMS = 10
FEW_WORDS = 4
# Far above any score that words can reach.
EXACT_SCORE = 100_000
# Of a related word beside the word itself, which may be far commoner and so score less.
_RELATED_WEIGHT = 0.2
_HYPHENATED = re.compile(r"[^\W\d_]+(?:[-‐‑–][^\W\d_]+)+")
_PUNCTUATION = "()[],.;:?!$"
_LAST_WORD = re.compile(r"(.*?)([^\W_]+(?:[._'][^\W_]+)*)")


def exact_match(clause: Json) -> Json:
    return {"constant_score": {"filter": clause, "boost": EXACT_SCORE}}


def best_of(clauses: list[Json]) -> Json:
    return clauses[0] if len(clauses) == 1 else {"dis_max": {"queries": clauses}}


class ClauseBuilder:
    def __init__(self, query: Query, inferred: bool) -> None:
        self._inferred = inferred
        self._names = dict(query.names)
        self._in_host_text = query.in_host_text
        self._in_fulltext = query.in_fulltext
        found = [leaf for leaf, _ in leaves(query.root)]
        self._terms = len(found)
        self._max_words = words_per_phrase([leaf.text for leaf in found if isinstance(leaf, Term)])

    def of(self, node: Node) -> Json:
        match node:
            case And(parts):
                return self._all(parts)
            case Or(parts):
                return {"bool": {"should": [self.of(part) for part in parts]}}
            case Not(part):
                return {"bool": {"must_not": [self.of(part)]}}
            case Years(first, last):
                bounds = {"gte": first or 0, "lte": 9999 if last is None else last}
                return {"range": {"year": bounds}}
            case Numbers(field, low, high):
                return number_range(field, low, high)
        return self._term(node)

    def _all(self, parts: tuple[Node, ...]) -> Json:
        alternatives = {part: [self.of(part)] for part in parts if not isinstance(part, Not)}
        for left, right, joined in compounds(parts) if self._terms <= 3 * FEW_TERMS else ():
            for part in (left, right):
                alternatives[part].append(self._joined_word(joined.text, joined.field))
        excluded = [self.of(part.part) for part in parts if isinstance(part, Not)]
        required = [best_of(each) for each in alternatives.values()]
        return {"bool": {"must": required, "must_not": excluded}}

    def _term(self, term: Term) -> Json:
        if term.field == "author":
            return authors.author_clause(term.text, prefix=term.prefix)
        if term.field in ("doi", "arxiv"):
            return _identifier(term)
        if term.field == "has":
            return {"bool": {"filter": [{"term": {FACETS["has"].field: term.text}}]}}
        fields = self._fields(term)
        if term.prefix:
            return _prefix(term.text, fields, self._max_words)
        phrase = first_words(term.text, self._max_words)
        alternatives = [_phrase(phrase, fields)]
        if self._terms > FEW_TERMS and not term.text.isascii():
            # A symbol such as ½ is no word to the engine; a pasted text must still match.
            prose = [field for field in fields if field in (*_PROSE, _IN_FULLTEXT)] or fields
            alternatives = [_phrase(phrase, prose, empty="all")]
            alternatives += [_phrase(phrase, ["names^2"])] if "names^2" in fields else []
        is_strict = term.quoted and self._terms <= FEW_WORDS
        if is_strict and (words := unstemmed_words(term, in_fulltext=self._in_fulltext)):
            alternatives = [{"bool": {"must": alternatives, "filter": words}}]
        if term.field in (None, "category") and (path := path_of_code(term.text)):
            alternatives.append({"term": {FACETS["category"].field: path}})
        if term.field and term in self._names:
            alternatives.append({"term": {FACETS[term.field].field: self._names[term]}})
        if self._terms <= MANY_TERMS:
            if joined := without_hyphens(term.text):
                alternatives.append(self._joined_word(joined, term.field))
            if term.field is None:
                alternatives += map(exact_match, identifier_clauses(term.text))
        return best_of([*alternatives, *(it for other in term.also for it in self._added(other))])

    def _added(self, other: Node | Forms | Acronym) -> list[Json]:
        if not isinstance(other, Forms | Acronym):
            return [self.of(other)]
        fields = [it for it in self._fields(Term("", other.field)) if not it.startswith("names")]
        if isinstance(other, Acronym):
            # The stemmer leaves the plural of two letters as it is.
            written = _any_word(
                [other.short, f"{other.short}s"][: 1 + (len(other.short) < 3)], fields
            )
            meant = {"terms": {AS_WRITTEN: list(other.markers)}}
            return [{"bool": {"must": [written], "filter": [meant]}}]
        weight = 1 if other.is_same_word else _RELATED_WEIGHT
        words = [text for text in other.texts if text.isalpha()]
        phrases = [_phrase(text, fields, weight) for text in other.texts if not text.isalpha()]
        return [*phrases, _any_word(words, fields, weight)] if words else phrases

    def _joined_word(self, word: str, field: str | None) -> Json:
        # At half weight, since the rarer spelling would otherwise outrank the one that was typed.
        return _phrase(word, self._with_fulltext(_fields_of(field), field), boost=0.5)

    def _fields(self, term: Term) -> list[str]:
        return self._with_fulltext(self._metadata_fields(term), term.field)

    def _with_fulltext(self, fields: list[str], field: str | None) -> list[str]:
        return [*fields, _IN_FULLTEXT] if self._in_fulltext and field is None else fields

    def _metadata_fields(self, term: Term) -> list[str]:
        if term.field is None and self._terms > MANY_TERMS:
            return ["title^3", "abstract"]
        if self._inferred and term.field in _INFERRED:
            return [*_FIELDS[term.field], _INFERRED[term.field]]
        # Among names, C++ would be the initial C.
        is_symbol = term.field is None and any(sign in term.text for sign in "+#$")
        fields = _PROSE if is_symbol else _fields_of(term.field)
        in_host_text = term.field is None and self._in_host_text and self._terms <= 3 * FEW_TERMS
        return [*fields, HOST_TEXT] if in_host_text else fields


def _fields_of(field: str | None) -> list[str]:
    return _FIELDS.get(field) or [extra_field(field or "")]


def _phrase(text: str, fields: list[str], boost: float = 1, empty: str = "none") -> Json:
    options = {"type": "phrase", "tie_breaker": 0.4, "boost": boost, "zero_terms_query": empty}
    clause: Json = {"multi_match": {"query": text, "fields": fields, **options}}
    # Without a word, it would give every paper a constant score in the place of a BM25 score.
    is_symbol = not any(character.isalpha() or character.isdecimal() for character in text)
    return {"bool": {"filter": [clause]}} if empty == "all" and is_symbol else clause


def _any_word(words: list[str], fields: list[str], boost: float = 1) -> Json:
    if len(words) == 1:
        return _phrase(words[0], fields, boost)
    options = {"tie_breaker": 0.4, "boost": boost}
    return {"multi_match": {"query": " ".join(words), "fields": fields, **options}}


def _identifier(term: Term) -> Json:
    if term.prefix:
        return prefix_clause("doi" if term.field == "doi" else "arxiv_id", term.text.lower())
    return best_of(identifier_clauses(term.text) or [{"term": {"doi": term.text.lower()}}])


def _prefix(text: str, fields: list[str], max_words: int) -> Json:
    found = _LAST_WORD.fullmatch(text)
    before, beginning = found.groups() if found else ("", text)
    alternatives = []
    for name, _, weight in (field.partition("^") for field in fields):
        is_stemmed = name in _STEMMED or name.startswith(extra_field(""))
        unstemmed = f"{name}.words" if is_stemmed else name
        alternatives.append(prefix_clause(unstemmed, fold(beginning), float(weight or 1)))
    required = [_phrase(first_words(before, max_words), fields, empty="all")] if before else []
    return {"bool": {"must": [*required, {"bool": {"should": alternatives}}]}}


def without_hyphens(word: str) -> str | None:
    """Return k-means as kmeans, or None for a word that is not hyphenated."""
    bare = word.strip(_PUNCTUATION).replace("$-", "-")
    return "".join(filter(str.isalpha, bare)) if _HYPHENATED.fullmatch(bare) else None


def compounds(parts: tuple[Node, ...]) -> list[tuple[Term, Term, Term]]:
    """Return neighbouring words with the one word that they may be: "k means" and "kmeans"."""
    if len(parts) > FEW_TERMS:
        return []
    return [
        (left, right, Term(left.text + right.text, left.field))
        for left, right in pairwise(parts)
        if isinstance(left, Term) and isinstance(right, Term)
        if left.field == right.field and _can_join(left) and _can_join(right)
    ]


def _can_join(term: Term) -> bool:
    is_word = term.text.isalpha() and term.text.isascii() and not (term.quoted or term.prefix)
    in_prose = term.field in TEXT_FIELDS
    return is_word and in_prose and term.text.lower() not in STOP_WORDS
