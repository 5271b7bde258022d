"""Derive the kind, title, affiliation, pages and links that PubMed's formats have in common."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from indexer.schema.fields import LABEL_LENGTH

# The first that an article has decides.
_KINDS = {"Preprint": "preprint", "Review": "review", "Systematic Review": "review"}
_SHORT_RANGE = re.compile(r"\b([A-Za-z]?)(\d{1,9})-(\d{1,9})\b")
_ARTICLE_NUMBER = re.compile(r"[A-Za-z]{0,4}\d{1,7}")
_TRANSLATED = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*+\])*+)\]\.?")


def kind_of(publication_types: Collection[str]) -> str:
    return next((kind for name, kind in _KINDS.items() if name in publication_types), "article")


def best_title(english: str, original: str) -> str:
    title = english.strip()
    # PubMed puts its own translations in brackets.
    if translated := _TRANSLATED.fullmatch(title):
        title = translated[1]
    return original or title if title.lower() in ("", "not available") else title


def affiliation(places: Sequence[str]) -> str:
    """Join as many affiliations as fit, since a list that is too long would be left out whole.

    The first is always kept, so that one which is too long by itself gets its notice.
    """
    kept = places[0] if places else ""
    for place in places[1:]:
        if len(longer := f"{kept}; {place}") <= LABEL_LENGTH:
            kept = longer
    return kept


def unplaced(places: Iterable[str], authors: Iterable[Mapping[str, str]]) -> list[str]:
    """Return the affiliations that no author got: an editor's, or one that did not fit."""
    given = "; ".join({author["affiliation"] for author in authors})
    return [place for place in dict.fromkeys(places) if place not in given]


def pages(given: str, publisher_ids: Sequence[str] = ()) -> str | None:
    """Return pages with PubMed's 1234-56 in full or, lacking any, an id that numbers an article."""
    number = next(filter(_ARTICLE_NUMBER.fullmatch, publisher_ids), None)
    return _SHORT_RANGE.sub(_in_full, given) or number


def _in_full(found: re.Match[str]) -> str:
    letter, first, last = found.groups()
    return f"{letter}{first}-{letter}{first[: -len(last)]}{last}"


def page_url(pmid: str) -> str | None:
    return f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/" if pmid.isdecimal() else None


def full_text_url(pmc_id: str) -> str:
    return f"https://pmc.ncbi.nlm.nih.gov/articles/{pmc_id}/"
