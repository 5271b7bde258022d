"""Keep the columns and tags that no field takes, as text."""

import json
from collections.abc import Iterable
from typing import Any

from indexer.formats.base import Fields, RecordError
from indexer.formats.limits import MAX_NESTING
from indexer.paper import ColumnValues
from indexer.text.repair import without_surrogates

MAX_NAME_LENGTH = 200
# An object with more keys is a table, such as words with their counts, and stays one JSON text.
_MAX_PARTS = 50
# The part that goes under the object's own name, so that `funder` lists the funders' names.
_MAIN_PARTS = ("value", "name", "display_name", "text")


def kept_under(fields: Fields, key: str) -> Iterable[tuple[str, Any]]:
    """Return what a reader gave under `UNUSED` or `PARTLY_USED`."""
    tags = fields.get(key)
    return tags.items() if type(tags) is dict else ()


def as_columns(pairs: Iterable[tuple[str, Any]]) -> ColumnValues:
    """Return the filled values by name. The parts of objects are named like `access.status`."""
    found: dict[str, list[str]] = {}
    for name, value in pairs:
        _collect(found, name, value, 0)
    columns: ColumnValues = {}
    for given, texts in found.items():
        name = without_surrogates(" ".join(given.split())[:MAX_NAME_LENGTH]) or "(no name)"
        columns[name] = (*columns.get(name, ()), *texts)
    return columns


def _collect(found: dict[str, list[str]], name: str, value: Any, depth: int) -> None:
    if isinstance(value, list | tuple) and depth < MAX_NESTING:
        for element in value:
            _collect(found, name, element, depth + 1)
    elif isinstance(value, dict) and depth < MAX_NESTING and len(value) <= _MAX_PARTS:
        main = next((key for key in _MAIN_PARTS if key in value), None)
        for key, part in value.items():
            _collect(found, name if key == main else f"{name}.{key}", part, depth + 1)
    elif text := _text(value):
        found.setdefault(name, []).append(text)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return without_surrogates(value.strip())
    if value is None or value != value or value in ([], {}):
        return ""
    try:
        return without_surrogates(json.dumps(value, ensure_ascii=False, default=str))
    except RecursionError:
        raise RecordError("a value is nested too deeply") from None
