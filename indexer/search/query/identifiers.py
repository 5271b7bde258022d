"""DOIs, arXiv ids, PubMed ids and addresses in a query, as exact clauses."""

import re

from indexer.engine.connection import Json
from indexer.schema.citation_keys import CITED_AS
from indexer.schema.exact_keys import link_key
from indexer.text.identifiers import (
    normalise_arxiv_id,
    normalise_doi,
    normalise_link,
    openreview_id_in_link,
)

# Publishers put a DOI anywhere in an address, and a view of the paper after it.
_DOI_IN_PATH = re.compile(r"/(10\.\d{4,9}/[^?#]+)")
_VIEW = re.compile(r"(?:v\d+)?(?:[./](?:pdf|full|abstract|meta|html))*/?$")
_OPENREVIEW_ID = re.compile(r"(?=.+[A-Z0-9_])[A-Za-z0-9_-]{8,14}")
# A shorter number by itself is more likely a year or a size.
_PMID = re.compile(
    r"(?i)(?:pmid[:：]?|(?:https?://)?(?:www\.)?(?:pubmed\.ncbi\.nlm\.nih\.gov"
    r"|ncbi\.nlm\.nih\.gov/pubmed)/|(?=[1-9][0-9]{5}))0*([0-9]{1,9})/?(?:\?.*)?[.,;]?"
)
_ARXIV_DOI = "10.48550/arxiv."
# What comes before a field's value in `cited_as`.
_KINDS = {"doi": "doi", "arxiv_id": "arxiv", "pmid": "pmid"}


def identifier_clauses(text: str) -> list[Json]:
    """Return a clause for each identifier that `text` may be, ignoring punctuation round it."""
    pmid = _PMID.fullmatch(text)
    pubmed: list[Json] = _having({"pmid": {pmid[1]}}) if pmid else []
    if _OPENREVIEW_ID.fullmatch(text):
        return [{"term": {"openreview_id": text}}, *pubmed]
    if "/" not in text and "." not in text:
        return pubmed
    found: dict[str, set[str]] = {}
    for reading in (text, text.lstrip("(<[").rstrip(")>].,;")):
        for field, value in _identifiers(reading):
            if value:
                found.setdefault(field, set()).add(value)
    return [*_having(found), *pubmed]


def _having(found: dict[str, set[str]]) -> list[Json]:
    """Return clauses for these values by field, which any record of a paper may have."""
    keys = {f"{kind}:{it}" for field, kind in _KINDS.items() for it in found.get(field, ())}
    return [{"terms": {it: sorted(own)}} for it, own in (found | {CITED_AS: keys}).items() if own]


def is_identifier(word: str, *, alone: bool) -> bool:
    """Recognise an identifier. Numbers and OpenReview ids, like model names, count only `alone`."""
    if _OPENREVIEW_ID.fullmatch(word) or word.rstrip(".,;?").isdecimal():
        return alone and not word.isalpha() and bool(identifier_clauses(word))
    return bool(identifier_clauses(word))


def _identifiers(text: str) -> list[tuple[str, str | None]]:
    arxiv_id = normalise_arxiv_id(text) or normalise_arxiv_id(text.removesuffix(".pdf"))
    doi = normalise_doi(text)
    found = [("doi", doi), ("arxiv_id", arxiv_id), ("doi", arxiv_id and _ARXIV_DOI + arxiv_id)]
    if link := normalise_link(text):
        found += [("keys", link_key(link)), ("keys", link_key(link.partition("?")[0]))]
        found.append(("openreview_id", openreview_id_in_link(link)))
        if inner := _DOI_IN_PATH.search(link.lower()):
            found += [("doi", inner[1]), ("doi", _VIEW.sub("", inner[1], 1))]
    return found
