"""The text of one paper's PDF: a page of it, or the passages that fit a question best."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log

from indexer.engine.connection import Json
from indexer.schema.full_text import FULLTEXT
from indexer.search.highlights import highlight_options, highlight_query, marker
from indexer.search.passages import is_reference, page_clauses
from indexer.search.query.tree import Query
from indexer.search.reader import IndexReader
from indexer.text.display import Span

PASSAGES = 5
PASSAGE_LENGTH = 700
# The passages come from so many of the pages, which the engine ranks.
_PAGES = 30
# Marked words that begin alike are taken for forms of one word.
_STEM_LENGTH = 5
# How soon more of the same word stops counting, as in BM25.
_SATURATION = 1.2


@dataclass(frozen=True)
class MarkedPassage:
    pdf_id: str
    page: int
    text: str
    words: Counter[str]


def page_count(reader: IndexReader, pdf_id: str) -> int:
    body = {"query": {"term": {"pdf_id": pdf_id}}, "size": 0, "track_total_hits": True}
    return int(reader.search_texts(body)["hits"]["total"]["value"])


def page_text(reader: IndexReader, pdf_id: str, page: int) -> str:
    clauses = [{"term": {"pdf_id": pdf_id}}, {"term": {"page": page}}]
    hits = reader.search_texts({"query": {"bool": {"filter": clauses}}})["hits"]["hits"]
    return str(hits[0]["_source"][FULLTEXT]) if hits else ""


def best_passages(reader: IndexReader, pdf_ids: Sequence[str], query: Query) -> list[MarkedPassage]:
    """Return the passages with most of the query's words, of which the rarer count more."""
    passages = list(_marked_passages(reader, pdf_ids, query))
    having = Counter(word for passage in passages for word in passage.words)

    def score(passage: MarkedPassage) -> float:
        return sum(
            log(1 + len(passages) / having[word]) * count / (count + _SATURATION)
            for word, count in passage.words.items()
        )

    return sorted((it for it in passages if it.words), key=score, reverse=True)[:PASSAGES]


def _marked_passages(
    reader: IndexReader, pdf_ids: Sequence[str], query: Query
) -> Iterator[MarkedPassage]:
    if not (wanted := page_clauses(query)):
        return
    clause = {"filter": [{"terms": {"pdf_id": pdf_ids}}], "must": [{"bool": {"should": wanted}}]}
    body: Json = {"query": {"bool": clause}, "size": _PAGES}
    if marking := highlight_query(query, [FULLTEXT]):
        body["highlight"] = highlight_options(marking)
    marks_of = marker(query, FULLTEXT)
    for hit in reader.search_texts(body)["hits"]["hits"]:
        page, marks = hit["_source"], marks_of(hit)
        text = page[FULLTEXT]
        for start, end in passage_spans(text):
            words = _words(text, [(a, b) for a, b in marks if start <= a < end])
            yield MarkedPassage(page["pdf_id"], page["page"], text[start:end].strip(), words)


def _words(text: str, marks: Sequence[Span]) -> Counter[str]:
    """Count the marked words, but for those in the bibliography."""

    def paragraph(at: int) -> str:
        return text[text.rfind("\n", 0, at) + 1 :].partition("\n")[0]

    marked = (text[a:b] for a, b in marks if not is_reference(paragraph(a)))
    return Counter(word.lower()[:_STEM_LENGTH] for each in marked for word in each.split())


def passage_spans(text: str) -> Iterator[Span]:
    """Divide a page at the ends of paragraphs, or else of sentences, or else of words."""
    start = 0
    while start < len(text):
        end = start + PASSAGE_LENGTH
        if end < len(text):
            earliest = start + PASSAGE_LENGTH // 3
            breaks = (text.rfind(it, earliest, end) for it in (".\n", ". ", "。", "\n", " "))
            end = next((at + 1 for at in breaks if at >= 0), end)
        yield start, min(end, len(text))
        start = end
