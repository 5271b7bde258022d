"""Keys and single comparisons of records. `match/clustering.py` decides which are one work."""

import hashlib
from collections.abc import Iterator
from itertools import chain

from indexer.ingest.dedupe.match.authors import Overlap, names_of, overlap
from indexer.ingest.dedupe.match.evidence import compare
from indexer.ingest.dedupe.match.keys import blocking_keys
from indexer.ingest.dedupe.match.keys import identifier_keys as identifier_keys
from indexer.ingest.dedupe.match.keys import identifiers as identifiers
from indexer.ingest.dedupe.match.likeness import Likeness, likeness
from indexer.ingest.dedupe.match.profiles import is_preprint as is_preprint
from indexer.ingest.dedupe.match.profiles import profile_of
from indexer.ingest.dedupe.match.titles import joined, parse_title, title_words, without_notes
from indexer.paper import Author, Paper
from indexer.text.folding import folded_words
from indexer.text.names.parsing import given_names_agree
from indexer.text.names.splitting import GENERATIONS

_SUFFIXES = frozenset(map(str.lower, GENERATIONS))


def title_key(record: Paper) -> str:
    return joined(title_words(without_notes(record.title or record.abstract or "")[0]))


def match_keys(record: Paper) -> list[str]:
    """Return lookup keys, of which records that can be merged or listed share at least one."""
    keys = blocking_keys(record)
    return [*keys, id_key(record.id)] if record.id else keys


def id_key(paper_id: str) -> str:
    return f"id:{paper_id}"


def titles_plainly_differ(one: Paper, other: Paper) -> bool:
    if not one.title or not other.title:
        return False
    return likeness(parse_title(one.title), parse_title(other.title)) == Likeness.DIFFERENT


def authors_agree(one: Paper, other: Paper) -> bool:
    """Return whether neither author list is empty, and most of the shorter is in the longer."""
    ours, theirs = names_of(one.authors), names_of(other.authors)
    return bool(ours and theirs) and overlap(ours, theirs) >= Overlap.MOST


def matching_authors(
    authors: tuple[Author, ...], others: tuple[Author, ...]
) -> Iterator[Author | None]:
    """Yield, for each of `authors`, the one of `others` with the same name, or None."""
    by_name: dict[frozenset[str], list[int]] = {}
    by_surname: dict[str, list[int]] = {}
    names = [_name_words(other) for other in others]
    for place, words in enumerate(names):
        by_name.setdefault(frozenset(words), []).append(place)
        by_surname.setdefault(words[-1], []).append(place)
    taken: set[int] = set()
    for author in authors:
        words = _name_words(author)
        same_surname = by_surname.get(words[-1], ())
        alike = (at for at in same_surname if given_names_agree(words[0], names[at][0]))
        exact = by_name.get(frozenset(words), ())
        found = next((at for at in chain(exact, alike) if at not in taken), None)
        if found is not None:
            taken.add(found)
        yield None if found is None else others[found]


def _name_words(author: Author) -> list[str]:
    words = folded_words(author.name) or [author.name]
    return words[:-1] if len(words) > 2 and words[-1] in _SUFFIXES else words


# The rest serves only programs written against 0.1.0, and their `Grouper`. Imports do not use it.


def text_keys(record: Paper) -> list[str]:
    """Return keys for records without authors, from their text and source ids."""
    text = f"{record.title}\n{record.abstract}"
    return [f"text:{_digest(f'{source_id} {text}')}" for source_id in record.source_ids]


def author_words(record: Paper) -> set[str]:
    """Return words that agreeing author lists share, to spare comparing every "Editorial"."""
    return {words[at] for words in map(_name_words, record.authors) for at in (0, -1)}


def contradict(one: Paper, other: Paper) -> bool:
    """Return whether identifiers, years or venues differ, or only one is a preprint."""
    found = compare(profile_of([one], {}), profile_of([other], {}))
    is_elsewhere = found.differ("year") or found.venue is False or found.differ("preprint")
    return is_elsewhere or bool(found.other_schemes)


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=10).hexdigest()
