"""The passages of each hit's PDFs that fit a query best."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import NamedTuple

from indexer.engine.connection import Json
from indexer.paper import Paper
from indexer.schema.full_text import FULLTEXT
from indexer.search.highlights import (
    highlight_options,
    highlight_query,
    highlighted_prefixes,
    marker,
    wanted_texts,
)
from indexer.search.query.any_words import within_token_limit
from indexer.search.query.engine_limits import first_words, prefix_clause
from indexer.search.query.tree import Query
from indexer.search.reader import IndexReader
from indexer.search.results import Hit, Passage
from indexer.text.display import Span
from indexer.text.folding import folded_words

# A hit has at most so many, each from another page and of at most so many characters. That is all
# that a search shows of a PDF.
MAX_PASSAGES = 3
PASSAGE_LENGTH = 220
_MAX_WORD_LENGTH = 30
_MAX_TOKENS = 450
# Marked words that begin alike are taken for forms of one word.
_STEM_LENGTH = 5
# An entry of a bibliography begins with its number, or ends with its pages, its year or an address.
_REFERENCE = re.compile(r"^\[\d+\] |(?:\d[-–]\d+|, (?:19|20)\d\d[a-z]?|(?:doi|https?):\S+)\.?$")
_MAX_REFERENCE_LENGTH = 600


class _Page(NamedTuple):
    pdf_id: str
    number: int
    text: str
    marks: tuple[Span, ...]
    score: float


def with_passages(hits: tuple[Hit, ...], query: Query, reader: IndexReader) -> tuple[Hit, ...]:
    pdf_ids = list(dict.fromkeys(id for hit in hits for id in hit.paper.pdf_ids))
    if not (query.in_fulltext and pdf_ids):
        return hits
    pages = list(_best_pages(pdf_ids, query, reader))
    return tuple(replace(hit, passages=_passages(hit.paper, pages)) for hit in hits)


def _best_pages(pdf_ids: list[str], query: Query, reader: IndexReader) -> Iterator[_Page]:
    if not (wanted := page_clauses(query)):
        return
    best: Json = {"size": MAX_PASSAGES, "sort": ["_score", {"page": {"order": "asc"}}]}
    if marking := highlight_query(query, [FULLTEXT]):
        best["highlight"] = highlight_options(marking)
    of_hits = {"filter": [{"terms": {"pdf_id": pdf_ids}}], "must": [{"bool": {"should": wanted}}]}
    by_pdf = {"field": "pdf_id", "size": len(pdf_ids)}
    grouped = {"pdfs": {"terms": by_pdf, "aggs": {"best": {"top_hits": best}}}}
    answer = reader.search_texts({"query": {"bool": of_hits}, "size": 0, "aggs": grouped})
    marks = marker(query, FULLTEXT)
    for bucket in answer["aggregations"]["pdfs"]["buckets"]:
        for hit in bucket["best"]["hits"]["hits"]:
            score, number = hit["sort"]
            yield _Page(bucket["key"], number, hit["_source"][FULLTEXT], marks(hit), score)


def page_clauses(query: Query) -> list[Json]:
    """Return a clause for each thing that is looked for, and one for the words in a row."""
    texts = [first_words(text) for text in wanted_texts(query, FULLTEXT)]
    texts = [first_words(query.text), *texts] if len(query.words) > 1 else texts
    kept = within_token_limit(texts, _MAX_TOKENS)
    prefixes = highlighted_prefixes(query, FULLTEXT)
    return [
        *({"match_phrase": {FULLTEXT: text}} for text in dict.fromkeys(kept)),
        *(prefix_clause(f"{FULLTEXT}.words", prefix) for prefix in prefixes),
    ]


def _passages(paper: Paper, pages: Sequence[_Page]) -> tuple[Passage, ...]:
    """Return a passage of each of the paper's pages, those with the most different words first."""
    found = []
    for page in pages:
        if page.marks and page.pdf_id in paper.pdf_ids:
            group = max(_groups(page.marks), key=lambda marks: _merit(page.text, marks))
            is_aside = _is_in_header(page, group[0], paper) or _is_in_reference(page, group[0])
            rank = _merit(page.text, group)[0], not is_aside, page.score
            found.append((rank, _passage(page, *_stretch(page.text, group[0][0], group[-1][1]))))
    found.sort(key=lambda it: it[0], reverse=True)
    return tuple(passage for _, passage in found[:MAX_PASSAGES])


def _groups(marks: Sequence[Span]) -> Iterator[Sequence[Span]]:
    """Yield each mark with the later ones that fit into one passage with it."""
    for at, first in enumerate(marks):
        limit = first[0] + PASSAGE_LENGTH * 3 // 4
        later = islice(marks, at + 1, at + PASSAGE_LENGTH // 4)
        yield [first, *(mark for mark in later if mark[1] <= limit)]


def _merit(text: str, marks: Sequence[Span]) -> tuple[int, int]:
    """Count the different marked words, and the marks that stand side by side."""
    stems = {text[start:end].lower()[:_STEM_LENGTH] for start, end in marks}
    return len(stems), sum(right[0] - left[1] <= 1 for left, right in pairwise(marks))


def _is_in_header(page: _Page, mark: Span, paper: Paper) -> bool:
    """Return whether a mark is in the title or the abstract, which the hit shows anyway."""
    if page.number > 1:
        return False
    low, high = _paragraph(page.text, *mark)
    around = page.text[max(low, mark[0] - _MAX_WORD_LENGTH) : min(high, mark[1] + _MAX_WORD_LENGTH)]
    return "".join(folded_words(around)) in "".join(folded_words(paper.text))


def _is_in_reference(page: _Page, mark: Span) -> bool:
    start, end = _paragraph(page.text, *mark)
    return is_reference(page.text[start:end])


def is_reference(paragraph: str) -> bool:
    return len(paragraph) < _MAX_REFERENCE_LENGTH and bool(_REFERENCE.search(paragraph))


def _paragraph(text: str, first: int, last: int) -> Span:
    end = text.find("\n", last)
    return text.rfind("\n", 0, first) + 1, len(text) if end < 0 else end


def _stretch(text: str, first: int, last: int) -> Span:
    """Widen a range to a passage of whole words, within the paragraphs that it touches."""
    low, high = _paragraph(text, first, last)
    lead = max(0, PASSAGE_LENGTH - (last - first)) // 3
    start = max(low, min(first - lead, high - PASSAGE_LENGTH))
    end = min(high, start + PASSAGE_LENGTH)
    if start > low:
        start = text.find(" ", start - 1, min(first, start + _MAX_WORD_LENGTH)) + 1 or start
    if end < high and (space := text.rfind(" ", max(last, end - _MAX_WORD_LENGTH), end + 1)) > 0:
        end = space
    return start, end


def _passage(page: _Page, start: int, end: int) -> Passage:
    text = page.text
    before = "" if start == 0 or text[start - 1] == "\n" else "… "
    after = "" if end == len(text) or text[end] == "\n" else " …"
    shift = len(before) - start
    inside = (span for span in page.marks if span[0] < end and start < span[1])
    marks = tuple((max(a, start) + shift, min(b, end) + shift) for a, b in inside)
    shown = before + text[start:end].replace("\n", " ") + after
    return Passage(page.pdf_id, page.number, shown, marks)
