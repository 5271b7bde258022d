"""Highlighting: choose the terms to mark, and read their positions from the engine's answer."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from unicodedata import category

from indexer.engine.connection import Json
from indexer.schema.paper_document import from_document
from indexer.search.query.any_words import token_count
from indexer.search.query.term_clauses import compounds, without_hyphens
from indexer.search.query.tokens import is_stop_word
from indexer.search.query.tree import Acronym, Forms, Query, Term, alternatives
from indexer.search.results import Hit
from indexer.text.display import Span
from indexer.text.folding import fold, folded_words

# Noncharacters, which Unicode keeps for a program's own use and which cleaning removes.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_MARKED = re.compile(f"{_OPEN}[^{_CLOSE}]*{_CLOSE}")
# Thai, katakana and hangul. The analyser spaces them out, which leaves their offsets useless.
_UNSPACED = re.compile("[\u0e01-\u0e5b\u30a1-\u30ff\uac00-\ud7a3\uff66-\uff9d]")
_WORD = re.compile(r"[^\W_]+")

# Marks all over a pasted abstract would say nothing, and are slow to find.
_MAX_TERMS = 40
# To mark a phrase, the engine makes a clause of each of its tokens.
_MAX_TOKENS = 450


def highlighted_terms(query: Query, field: str) -> list[Term]:
    terms = [term for term in query.wanted if term.field in (None, field)]
    significant = [it for it in terms if it.quoted or it.prefix or not is_stop_word(it.text)]
    return (significant or terms)[:_MAX_TERMS]


def highlighted_prefixes(query: Query, field: str) -> tuple[str, ...]:
    return tuple(
        folded_words(term.text)[-1] for term in highlighted_terms(query, field) if term.prefix
    )


def highlight_query(query: Query, fields: Sequence[str] = ("title", "abstract")) -> Json | None:
    """Build the query whose matches the engine is to mark. Prefixes are found without it."""
    clauses: list[Json] = []
    for field in fields:
        texts = [text for text in wanted_texts(query, field) if not _UNSPACED.search(text)]
        if sum(map(token_count, texts)) <= _MAX_TOKENS:
            clauses += [{"match_phrase": {field: text}} for text in texts]
    return {"bool": {"should": clauses}} if clauses else None


def wanted_texts(query: Query, field: str) -> list[str]:
    """Return the words and phrases that a query looks for in a field, in all their variants."""
    texts = [term.text for term in highlighted_terms(query, field) if not term.prefix]
    texts += [joined for text in texts if (joined := without_hyphens(text))]
    texts += [term.text for *_, term in compounds(query.parts) if term.field in (None, field)]
    if 1 < len(query.words) <= _MAX_TERMS and any(map(is_stop_word, query.words)):
        # Where the words stand as they were typed, the stop words among them are marked too.
        texts.append(query.text)
    return list(dict.fromkeys([*texts, *_added_texts(query, field)]))


def _added_texts(query: Query, field: str) -> Iterator[str]:
    for each in alternatives(query.expanded):
        if each.field not in (None, field):
            continue
        if isinstance(each, Forms):
            yield from each.texts
        elif isinstance(each, Term) and not (each.prefix or is_stop_word(each.text)):
            yield from filter(None, (each.text, without_hyphens(each.text)))


def _literal_pattern(query: Query, field: str) -> re.Pattern[str] | None:
    """Return a pattern of what the engine cannot mark: acronyms, and words inside unspaced text."""
    found = [it for it in alternatives(query.expanded or query.root) if it.field in (None, field)]
    patterns = [rf"(?a:\b{re.escape(it.short)}s?\b)" for it in found if isinstance(it, Acronym)]
    texts = [it.text for it in found if isinstance(it, Term) and _UNSPACED.search(it.text)]
    # The engine finds these letters with or without spaces between them.
    letters = ([it for it in text if category(it)[0] in "LMN"] for text in texts[:_MAX_TERMS])
    patterns += [rf"(?i:{'[ -]?'.join(each)})" for each in letters if each]
    return re.compile("|".join(dict.fromkeys(patterns))) if patterns else None


def highlight_options(marking: Json) -> Json:
    fields: Json = {}
    for clause in marking["bool"]["should"]:
        (field,) = clause["match_phrase"]
        own = fields.setdefault(field, {"highlight_query": {"bool": {"should": []}}})
        own["highlight_query"]["bool"]["should"].append(clause)
    return {
        # With this, Elasticsearch marks each word of a phrase, as OpenSearch does, and not the
        # punctuation between them. It is also why each field needs a query of its own.
        "require_field_match": False,
        "pre_tags": [_OPEN],
        "post_tags": [_CLOSE],
        "number_of_fragments": 0,
        "fields": fields,
    }


def marker(query: Query, field: str) -> Callable[[Json], tuple[Span, ...]]:
    """Return a function that gives the places where the query matches a field of a hit."""
    prefixes, pattern = highlighted_prefixes(query, field), _literal_pattern(query, field)

    def marks(hit: Json) -> tuple[Span, ...]:
        text = hit["_source"].get(field, "")
        spans = _spans(hit.get("highlight", {}).get(field), text)
        if pattern:
            spans = _joined(spans, (found.span() for found in pattern.finditer(text)))
        return _with_prefixes(spans, text, prefixes)

    return marks


def highlighted_hits(hits: Iterable[Json], query: Query) -> Iterator[Hit]:
    in_title, in_abstract = marker(query, "title"), marker(query, "abstract")
    for hit in hits:
        paper, abstract = from_document(hit["_source"]), in_abstract(hit)
        if paper.title:
            yield Hit(paper, in_title(hit), abstract)
        else:
            opening = len(paper.heading.removesuffix("…"))
            yield Hit(paper, tuple(span for span in abstract if span[1] <= opening), abstract)


def _with_prefixes(
    spans: tuple[Span, ...], text: str, prefixes: tuple[str, ...]
) -> tuple[Span, ...]:
    """Add the words that a prefix begins: the engine marks by stems, which may be shorter."""
    if not prefixes:
        return spans
    begun = (word.span() for word in _WORD.finditer(text) if fold(word[0]).startswith(prefixes))
    return _joined(spans, begun)


def _joined(spans: tuple[Span, ...], more: Iterable[Span]) -> tuple[Span, ...]:
    unmarked = [(a, b) for a, b in more if not any(a < end and start < b for start, end in spans)]
    return tuple(sorted([*spans, *unmarked]))


def _spans(fragments: list[str] | None, text: str | None) -> tuple[Span, ...]:
    if not fragments or not text:
        return ()
    marked = fragments[0]
    start = text.find(marked.replace(_OPEN, "").replace(_CLOSE, ""))
    if start < 0:
        return ()
    return tuple(
        (start + match.start() - 2 * count, start + match.end() - 2 * count - 2)
        for count, match in enumerate(_MARKED.finditer(marked))
    )
