"""Parse the fields that have one value: labels, dates, counts and identifiers."""

from collections.abc import Callable
from typing import Any

from indexer.formats.normalise import values
from indexer.formats.normalise.warnings import FileWarnings
from indexer.messages import Message
from indexer.schema.fields import FIELDS, LINK_LENGTH, Field, fields_of_type
from indexer.text.dates import Date, parse_date, to_day_first

# For each type that has a single value: its parser, and what a warning calls the values that fail.
_PARSERS: dict[str, tuple[Callable[[str], object] | None, str]] = {
    "label": (values.label, "{} that hold no text"),
    "page part": (values.label, "pages that hold no text"),
    "year": (parse_date, "impossible years"),
    "date": (parse_date, "dates that cannot be read"),
    "day": (parse_date, "dates that cannot be read"),
    "count": (values.count, "{} that are no possible count"),
    "identifier": (None, "{} that are not valid"),
}
_PARSER_OF: dict[str, Callable[[str], object]] = {
    name: _PARSERS[it.type][0] or it.normalise for name, it in FIELDS.items() if it.type in _PARSERS
} | {"arxiv_id": values.arxiv_id}
SINGLE_TYPES = tuple(_PARSERS)
_DATES = fields_of_type("year", "date", "day")
_AMBIGUOUS = Message(
    "ambiguous_dates",
    "kept only the year of dates whose day and month could be swapped; "
    "settle it with %(option)s dmy or %(option)s mdy",
    option="--dates",
)


def first_value(
    field: Field, texts: list[str], date_order: str | None, warnings: FileWarnings
) -> object:
    """Return the first text that parses, or None, and warn of those before it."""
    parse = _PARSER_OF[field.name]
    for text in texts:
        if parse is parse_date and not text.isdecimal():
            text = to_day_first(values.without_exponent(text), date_order)
        value = parse(text[:LINK_LENGTH])
        if type(value) is Date and value.ambiguous:
            warnings.add(_AMBIGUOUS, text)
        if value or value == 0:
            return value
        warnings.dropped(_PARSERS[field.type][1].format(field.plural or field.name), text)
    return None


def format_dates(found: dict[str, Any]) -> None:
    """Turn parsed dates into stored values. `year` and `date` each fill a gap in the other."""
    year, date = found.get("year"), found.get("date")
    if year or date:
        found |= {"year": year or date, "date": date if date and date.iso else year}
    for field in _DATES:
        if parsed := found.get(field.name):
            if field.type == "year":
                found[field.name] = parsed.year
            else:
                found[field.name] = parsed.iso if parsed.day or field.type == "date" else None
