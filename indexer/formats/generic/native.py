"""Read Paperfacet's own records, which are validated but never cleaned a second time."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec

from indexer.formats.base import Dialect, Fields, RecordError
from indexer.formats.columns import STORED_FIELDS
from indexer.formats.limits import MAX_INTEGER
from indexer.formats.normalise.events import are_valid
from indexer.paper import CATEGORY_SEPARATOR, Paper
from indexer.paper import FORMAT as RECORD_FORMAT
from indexer.schema.fields import FIELDS, LABEL_LENGTH, LINK_LENGTH, Field, fields_of_type
from indexer.text.dates import YEARS, parse_date
from indexer.text.identifiers import is_web_link

_ID = re.compile(r"(?!\.+$)[A-Za-z0-9._~-]{1,200}")


def _is_link(value: str) -> bool:
    return len(value) <= LINK_LENGTH and is_web_link(value)


def _is_date(value: str) -> bool:
    date = parse_date(value)
    return date is not None and value in (date.iso, str(date.year))


def _is_normalised(field: Field, value: str) -> bool:
    return field.normalise(value) == value


def _are_found(field: Field, values: tuple[str, ...]) -> bool:
    # Earlier releases wrote a reference to arXiv as its DOI.
    return all(field.find(it) == [it] or it.startswith("doi:10.48550/") for it in values)


def _are_paths(paths: tuple[str, ...]) -> bool:
    return all(all(map(str.strip, path.split(CATEGORY_SEPARATOR))) for path in paths)


def _are_names(names: tuple[str, ...]) -> bool:
    return all(name.strip() and "@" not in name for name in names)


def _are_short(names: tuple[str, ...]) -> bool:
    return all(0 < len(name) <= LABEL_LENGTH for name in names)


def _are_few(labels: tuple[str, ...]) -> bool:
    return len(labels) <= 100 and all(0 < len(label.strip()) <= LABEL_LENGTH for label in labels)


# A test of a value, and what the value must be.
_Check = tuple[Callable[[Any], object], str]
_BY_TYPE: dict[str, _Check] = {
    "year": (lambda year: year in YEARS, f"between {YEARS[0]} and {YEARS[-1]}"),
    "date": (_is_date, "a date such as 2031-10 or 2031-10-05"),
    "day": (lambda day: len(day) == 10 and _is_date(day), "a day such as 2031-10-05"),
    "link": (_is_link, "an http or https link"),
    "links": (lambda links: all(map(_is_link, links)), "a list of http or https links"),
    "count": (lambda value: 0 <= value <= MAX_INTEGER, f"between 0 and {MAX_INTEGER:,}"),
    "authors": (lambda authors: all(a.name.strip() for a in authors), "a list of named authors"),
}
_CHECKS: dict[str, _Check] = {
    "id": (_ID.fullmatch, "URL-safe (up to 200 letters, digits and . _ ~ -)"),
    **{name: _BY_TYPE[field.type] for name, field in FIELDS.items() if field.type in _BY_TYPE},
    **{it.name: (partial(_is_normalised, it), it.form) for it in fields_of_type("identifier")},
    **{it.name: (partial(_are_found, it), it.form) for it in fields_of_type("identifiers")},
    "editors": (_are_names, "a list of names, without blanks or e-mail addresses"),
    "family_names": (_are_short, "a list of names"),
    "et_al_after": _BY_TYPE["count"],
    "extracted": (frozenset(STORED_FIELDS).issuperset, "a list of fields"),
    "events": (are_valid, "a list of sessions with times in ISO 8601"),
    "categories": (_are_paths, "a list of paths without empty steps"),
    "inferred_categories": (lambda paths: _are_paths(paths) and _are_few(paths), "a few paths"),
    "inferred_keywords": (_are_few, "a few keywords"),
    "keywords": (lambda words: all(map(str.strip, words)), "a list without blanks"),
}


def _matches(fields: Fields) -> bool:
    version = fields.get("format")
    return isinstance(version, str) and version.startswith("paperfacet/")


def _translate(fields: Fields) -> Paper:
    if fields["format"] != RECORD_FORMAT:
        found = fields["format"][:40]
        raise RecordError(f"its format is {found!r}, and this version reads {RECORD_FORMAT!r}")
    given = {key: value for key, value in fields.items() if value is not None}
    if isinstance(given.get("authors"), list):
        given["authors"] = [_without_person(author) for author in given["authors"]]
    try:
        paper = msgspec.convert(given, Paper)
    except msgspec.ValidationError as error:
        raise RecordError(f"not a valid {RECORD_FORMAT} record: {error}") from error
    for field, (is_valid, expected) in _CHECKS.items():
        value = getattr(paper, field)
        if value is not None and not is_valid(value):
            raise RecordError(f"not a valid {RECORD_FORMAT} record: `{field}` is not {expected}")
    return paper


def _without_person(author: object) -> object:
    if isinstance(author, str):
        return {"name": author}
    return {**author, "person": None} if isinstance(author, dict) else author


DIALECT = Dialect(_matches, _translate)
