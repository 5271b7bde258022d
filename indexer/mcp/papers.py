"""Find the paper that an argument names, and describe a paper in a few fields."""

import re
from collections.abc import Sequence
from typing import Annotated
from urllib.parse import quote

from msgspec import Meta

from indexer.engine.connection import Json
from indexer.errors import RequestError
from indexer.mcp.connection import Collection
from indexer.mcp.limits import CUT, NAME_LENGTH, TITLE_LENGTH, clipped, without_empty
from indexer.paper import Event, Paper
from indexer.schema.exact_keys import title_key
from indexer.schema.paper_document import from_document
from indexer.search.query.identifiers import identifier_clauses
from indexer.search.request import SearchRequest
from indexer.search.results import Hit
from indexer.text.times import has_clock, local_time

PaperId = Annotated[
    str,
    Meta(
        max_length=2000,
        description="A paper's id from another answer, or its DOI, arXiv id, URL or whole title.",
    ),
]

_AUTHORS_SHOWN = 3
_EVENTS_SHOWN = 2
_ABSTRACT_LENGTHS = {"short": 280, "full": 2500}
# A part of an address is of no use, so a longer one is left to `read_paper`.
_URL_LENGTH = 500
_SUGGESTED = 3
_SITE_PAGE = re.compile(r"https?://\S+/papers/([^/?#]+)\S*")
_SENTENCE = re.compile(r".+?(?:[.?!] (?=[A-Z])|[。\n]|$)")
# Abstracts open with the background, which all the hits of a search share.
_OWN_WORK = re.compile(r"(?i)\b(?:we|this (?:paper|work|study|article))\b|本文|我们")


def find_paper(collection: Collection, text: str) -> Paper:
    """Return the one paper with this id, identifier or title. Raises RequestError."""
    catalogue, page = collection.catalogue, _SITE_PAGE.fullmatch(text)
    if paper := catalogue.paper(page[1] if page else text):
        return paper
    same, close = _identified(collection, text), []
    if text and not same:
        hits = catalogue.search(SearchRequest(text, size=_SUGGESTED, exact=True)).hits
        close = [hit.paper for hit in hits]
        same = [it for it in close if title_key(it.heading) == title_key(text)]
    if len(same) == 1:
        return same[0]
    shown = clipped(text, NAME_LENGTH)
    problem = f"Several papers fit '{shown}'." if same else f"No paper has the id '{shown}'."
    # The papers closest to a mistyped id have nothing to do with it.
    offered = same or (close if " " in text else [])
    listed = "; ".join(f"{it.id} ({clipped(it.heading, NAME_LENGTH)})" for it in offered)
    advice = f"Did you mean: {listed}?" if listed else "search_papers gives each paper's id."
    raise RequestError(f"{problem} {advice}")


def _identified(collection: Collection, text: str) -> list[Paper]:
    if not (clauses := identifier_clauses(text)):
        return []
    body = {"query": {"bool": {"should": clauses}}, "size": _SUGGESTED}
    hits = collection.reader.search_papers(body)["hits"]["hits"]
    return [from_document(hit["_source"]) for hit in hits]


def find_papers(collection: Collection, texts: Sequence[str]) -> list[Paper]:
    known = collection.catalogue.papers_by_id(list(texts)) if texts else {}
    papers = (known.get(text) or find_paper(collection, text) for text in texts)
    return list({paper.id: paper for paper in papers}.values())


def site_address(collection: Collection, path: str) -> str | None:
    base = collection.options.site_url
    return base + path if base else None


def paper_heading(collection: Collection, paper: Paper) -> Json:
    """Return what every mention of a paper has: its id, title and addresses."""
    links = (
        paper.url,
        paper.doi and f"https://doi.org/{quote(paper.doi, safe='/:')}",
        paper.arxiv_id and f"https://arxiv.org/abs/{paper.arxiv_id}",
        paper.openreview_id and f"https://openreview.net/forum?id={paper.openreview_id}",
        paper.pmid and f"https://pubmed.ncbi.nlm.nih.gov/{paper.pmid}/",
        paper.pdf_url,
        *paper.other_urls,
    )
    return without_empty(
        id=paper.id,
        title=clipped(paper.heading, TITLE_LENGTH),
        retracted=paper.retracted,
        site_url=site_address(collection, f"/papers/{quote(paper.id or '', safe='')}"),
        url=next((link for link in links if link and len(link) <= _URL_LENGTH), None),
        doi=paper.doi if len(paper.doi or "") <= _URL_LENGTH else None,
    )


def hit_summary(collection: Collection, hit: Hit, abstracts: str = "none") -> Json:
    paper = hit.paper
    passages = [passage(paper, it.pdf_id, it.page, it.text) for it in hit.passages]
    events = (local_event(collection, it) for it in paper.events[:_EVENTS_SHOWN])
    sessions = [", ".join(filter(None, (it.session, it.start))) for it in events]
    return paper_heading(collection, paper) | without_empty(
        authors=_authors(paper),
        venue=clipped(paper.venue or "", NAME_LENGTH),
        year=paper.year,
        kind=clipped(paper.kind or "", NAME_LENGTH),
        sessions=[clipped(it, 2 * NAME_LENGTH) for it in sessions],
        more_sessions=len(paper.events) > _EVENTS_SHOWN,
        citations=paper.citations,
        has_full_text=bool(paper.pdf_ids),
        by_meaning=hit.by_meaning,
        like=hit.like and hit.like.id,
        abstract=_abstract(hit, abstracts),
        passages=passages,
    )


def passage(paper: Paper, pdf_id: str, page: int, text: str) -> Json:
    """Return a passage, with the number of its PDF unless that is the paper's first."""
    number = paper.pdf_ids.index(pdf_id) + 1
    return without_empty(pdf=number > 1 and number, page=page, text=text)


def local_event(collection: Collection, event: Event) -> Event:
    """Return the event with its times in the site's time zone."""

    def shown(stored: str | None) -> str | None:
        if not (stored and has_clock(stored)):
            return stored
        zone = collection.catalogue.configuration.site.time_zone
        return local_time(stored, zone).isoformat(timespec="minutes")

    return Event(event.session, shown(event.start), shown(event.end), event.room)


def _authors(paper: Paper) -> str:
    # "And 1 more" is no shorter than a name.
    shown = paper.authors[: _AUTHORS_SHOWN + (len(paper.authors) == _AUTHORS_SHOWN + 1)]
    names = ", ".join(clipped(author.name, NAME_LENGTH) for author in shown)
    if more := len(paper.authors) - len(shown):
        return f"{names} and {more} more"
    return f"{names} et al." if paper.has_more_authors else names


def _abstract(hit: Hit, detail: str) -> str:
    if not (length := _ABSTRACT_LENGTHS.get(detail)):
        return ""
    text = hit.paper.abstract or ""
    is_whole = detail == "full" or len(text) <= length
    start = 0 if is_whole else _best_sentence(text, hit)
    return (CUT if start else "") + clipped(text[start:], length)


def _best_sentence(text: str, hit: Hit) -> int:
    """Return where the abstract says what was done or, if the title does not, why it was found."""
    marks = () if hit.title_marks else hit.abstract_marks

    def merit(sentence: re.Match[str]) -> tuple[int, bool]:
        words = {text[a:b].lower() for a, b in marks if sentence.start() <= a < sentence.end()}
        return len(words), bool(_OWN_WORK.search(sentence[0]))

    best = max(_SENTENCE.finditer(text), key=merit, default=None)
    return best.start() if best else 0
