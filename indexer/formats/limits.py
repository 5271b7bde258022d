"""Size limits that keep memory flat and every record acceptable to the engine."""

from collections.abc import Callable
from itertools import compress
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from indexer.paper import Author, Paper
from indexer.schema.fields import FIELDS, LABEL_LENGTH, fields_of_type

# Lengths are in characters. The limit of each field is in the field table.
ENTRY_LENGTH = 8_000_000
TITLE_LENGTH, ABSTRACT_LENGTH = FIELDS["title"].limit, FIELDS["abstract"].limit
NAME_LENGTH = FIELDS["authors"].limit
MAX_AUTHORS = 10_000
# Only for programs written against 0.1.0. Each list has its own limit.
MAX_LIST_VALUES = FIELDS["keywords"].max_values
MAX_NESTING = 8
MAX_INTEGER = 2**31 - 1

NO_TEXT = "it has neither a title nor an abstract"
ENTRY_TOO_LONG = f"the entry is longer than {ENTRY_LENGTH:,} characters"

# Called for each value that is left out of a record, with the reason and the value.
Dropped = Callable[[str, object], None]

_PROSE = fields_of_type("prose")
_LISTS = fields_of_type("list", "links", "names", "identifiers")
_LABELS = fields_of_type("label", "kind")
_lists_of = attrgetter(*(field.name for field in _LISTS))
_labels_of = attrgetter(*(field.name for field in _LABELS))


def rejection_reason(paper: Paper) -> str | None:
    """Return the reason why a paper cannot be stored, or None if it can."""
    if not (paper.title or paper.abstract):
        return NO_TEXT
    for field in _PROSE:
        if len(getattr(paper, field.name) or "") > field.limit:
            return f"the {field.name} is longer than {field.limit:,} characters"
    if len(paper.authors) > MAX_AUTHORS:
        return f"it has more than {MAX_AUTHORS:,} authors"
    return None


def trimmed(paper: Paper, dropped: Dropped) -> Paper:
    """Return the paper without the labels that are too long or too many."""
    changes: dict[str, Any] = {}
    for field in compress(_LISTS, _lists_of(paper)):
        values = getattr(paper, field.name)
        if len(values) > field.max_values or max(map(len, values)) > field.limit:
            kept = [value for value in values if _fits(value, field.limit, field.name, dropped)]
            if len(kept) > (most := field.max_values):
                dropped(f"{field.name} past the first {most:,}", kept[most])
            changes[field.name] = tuple(kept[:most])
    for field in compress(_LABELS, _labels_of(paper)):
        if not _fits(getattr(paper, field.name), field.limit, field.name, dropped):
            changes[field.name] = None
    if [a for a in paper.authors if len(a.name) > NAME_LENGTH or a.affiliation or a.source_id]:
        authors = tuple(
            _trimmed_author(author, dropped)
            for author in paper.authors
            if _fits(author.name, NAME_LENGTH, "authors", dropped)
        )
        changes |= {} if authors == paper.authors else {"authors": authors}
    return replace(paper, **changes) if changes else paper


def _trimmed_author(author: Author, dropped: Dropped) -> Author:
    if not _fits(author.affiliation or "", LABEL_LENGTH, "affiliations", dropped):
        author = replace(author, affiliation=None)
    if not _fits(author.source_id or "", NAME_LENGTH, "author ids", dropped):
        author = replace(author, source_id=None)
    return author


def _fits(value: str, limit: int, field: str, dropped: Dropped) -> bool:
    if len(value) > limit:
        dropped(f"{field} longer than {limit:,} characters", value)
    return len(value) <= limit
