"""Normalise DOIs, arXiv and OpenReview ids, ORCIDs and links."""

import re
from urllib.parse import unquote

_DOI = r"10\.\d{4,9}(?:\.\d+)*/\S{1,300}"
_BARE_DOI = re.compile(rf"(?:doi:?\s*|info:doi/)?({_DOI})", re.I)
_FURTHER_DOI = re.compile(r"(?<!doi:)(?<!doi)\s+(?=10\.\d)", re.I)
_DOI_LINK = re.compile(rf"(?:doi\.org/|/doi/(?:(?:abs|full|e?pdf)/)?)({_DOI})", re.I)
_ARXIV = r"(\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z][a-z-]{1,15}(?:\.[a-z]{2})?/\d{7})(?:v\d+)?"
_BARE_ARXIV = re.compile(rf"(?:arxiv:?\s*|abs/|10\.48550/arxiv\.)?{_ARXIV}(?:\s*\[.*\])?", re.I)
_ARXIV_LINK = re.compile(
    r"(?:https?://)?(?:[\w-]+\.)*"
    r"(?:arxiv\.org/(?:abs|pdf|html)/|huggingface\.co/papers/|doi\.org/10\.48550/arxiv\.)"
    rf"{_ARXIV}(?!\d)",
    re.I,
)
_SUBJECT_CLASS = re.compile(r"\.[a-z]{2}/")
_OPENREVIEW = r"([A-Za-z0-9_-]{5,40})"
_BARE_OPENREVIEW = re.compile(_OPENREVIEW)
_OPENREVIEW_LINK = re.compile(
    r"(?:https?://)?(?:\w+\.)?openreview\.net/(?:forum|pdf|attachment)\?(?:[^#]*&)?"
    rf"id={_OPENREVIEW}(?:[&#]|$)"
)
_ORCID = re.compile(r"(?:^|/)(\d{4})-?(\d{4})-?(\d{4})-?(\d{3}[\dX])/?$")
_WEB_LINK = re.compile(
    r"https?://(?:[\w.~%:-]*\w\.?|\[[\da-f:]+\](?::\d+)?)(?:[/?#][^\s\x00-\x1f\x7f]*)?", re.I
)
_HOST_FIRST = re.compile(r"(?:[a-z0-9-]+\.)+(?:[a-z]{2,}/|(?:com|org|net|edu|io|ai|dev)$)", re.I)


def normalise_doi(text: str) -> str | None:
    """Return the first DOI in the text, bare or in a link, in lower case."""
    found = _BARE_DOI.fullmatch(_FURTHER_DOI.split(text.strip())[0])
    return _without_punctuation(found[1]) if found else doi_in_link(text)


def doi_in_link(link: str) -> str | None:
    if "doi" not in link.lower():
        return None
    found = _DOI_LINK.search(unquote(re.split("[?#]", link)[0]))
    return _without_punctuation(found[1]) if found else None


def doi_key(doi: str) -> str:
    """Return the form in which DOIs are compared. Ovid writes brackets as in an address."""
    return unquote(doi).lower()


def _without_punctuation(doi: str) -> str | None:
    doi = doi.rstrip(".,;").lower()
    return doi if doi.partition("/")[2] else None


def normalise_arxiv_id(text: str) -> str | None:
    """Return the arXiv id in a text, link or arXiv DOI, without version or subject class."""
    found = _BARE_ARXIV.fullmatch(text.strip())
    return _SUBJECT_CLASS.sub("/", found[1].lower()) if found else arxiv_id_in_link(text.strip())


def arxiv_id_in_link(link: str) -> str | None:
    lower = link.lower()
    found = ("arxiv" in lower or "huggingface" in lower) and _ARXIV_LINK.match(lower)
    return _SUBJECT_CLASS.sub("/", found[1]) if found else None


def normalise_openreview_id(text: str) -> str | None:
    text = text.strip()
    return text if _BARE_OPENREVIEW.fullmatch(text) else openreview_id_in_link(text)


def openreview_id_in_link(link: str) -> str | None:
    found = "openreview" in link and _OPENREVIEW_LINK.match(link)
    return found[1] if found else None


def normalise_orcid(text: str) -> str | None:
    found = _ORCID.search(text.strip().upper())
    return "-".join(found.groups()) if found else None


def is_web_link(text: str) -> bool:
    return _WEB_LINK.fullmatch(text) is not None


def normalise_link(text: str) -> str | None:
    """Return an http(s) link, or None. Add https to one typed without a scheme."""
    if "&amp;" not in text and is_web_link(text):
        return text
    text = text.strip().strip("<>").replace("&amp;", "&").replace(" ", "%20")
    if _HOST_FIRST.match(text):
        text = f"https://{text}"
    return text if is_web_link(text) else None
