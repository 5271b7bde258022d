"""A record's identifiers, and the keys under which it meets the records that it is compared to."""

from hashlib import blake2b

from indexer.ingest.dedupe.match.authors import name_words
from indexer.ingest.dedupe.match.pages import parse_pages, volume_number
from indexer.ingest.dedupe.match.titles import joined, main_title, title_words, without_notes
from indexer.paper import Paper
from indexer.text.identifiers import doi_key

_ARXIV_DOI = "10.48550/"
# Without vowels, British spellings and many slips give the same key.
_VOWELS = b"aeiouy"
_Z_AS_S = bytes.maketrans(b"z", b"s")
# In consonants. An ending must be longer than a common phrase, such as "large language models".
_BEGINNING, _ENDING = 12, 18


def identifiers(record: Paper) -> dict[str, str]:
    """Return the identifiers that name one work, by scheme."""
    found = {}
    # arXiv's own DOI repeats the arXiv id, and does not contradict a publisher's.
    if record.doi and not (record.arxiv_id and record.doi.startswith(_ARXIV_DOI)):
        found["doi"] = doi_key(record.doi)
    if record.arxiv_id:
        found["arxiv"] = record.arxiv_id
    if record.openreview_id:
        found["openreview"] = record.openreview_id
    if record.pmid:
        found["pmid"] = record.pmid
    return found


def identifier_keys(record: Paper) -> list[str]:
    return [f"{scheme}:{value}" for scheme, value in identifiers(record).items()]


def blocking_keys(record: Paper) -> list[str]:
    """Return the identifiers, the title, and two keys for a title that is written otherwise.

    Those join the first author to the title's beginning, and to the first page or else the title's
    ending.
    """
    text, other_language = without_notes(record.title or record.abstract or "")
    title = joined(title_words(text))
    keys = [*identifier_keys(record), _key("t", title), *(f"pdf:{id}" for id in record.pdf_ids)]
    if other_language:
        keys.append(_key("t", joined(title_words(other_language))))
    pages = parse_pages(record.pages) if record.pages else []
    place = pages and f"{volume_number(record.volume or '') or record.year} {pages[0].first}"
    if not record.authors:
        return keys
    name = name_words(record.authors[0].name)
    author = f"{name[-1]} {name[0][:1]}"
    main = main_title(text)
    beginning = _consonants(title if main == text else joined(title_words(main)))[:_BEGINNING]
    keys.append(_key("b", f"{author} {beginning!r}"))
    if place:
        return [*keys, _key("p", f"{name[-1]} {place}")]
    return [*keys, _key("e", f"{author} {_consonants(title)[-_ENDING:]!r}")]


def _consonants(key: str) -> bytes:
    return key.encode().translate(_Z_AS_S, _VOWELS)


def _key(kind: str, text: str) -> str:
    return f"{kind}:{blake2b(text.encode(), digest_size=7).hexdigest()}"
