"""Read dicts as the rows of a file, so that they give what the file would."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import asdict, is_dataclass, replace
from datetime import date, datetime, time
from decimal import Decimal
from enum import Enum
from io import BytesIO
from itertools import chain, tee
from numbers import Integral, Real
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from indexer.formats.base import Entry, ReadWarning
from indexer.formats.columns import chosen_columns
from indexer.formats.input_file import InputFile
from indexer.formats.io.column_inference import resolve_ambiguous_cells
from indexer.formats.normalise.warnings import FileWarnings
from indexer.ingest.read.files import ROWS_NAME
from indexer.ingest.read.outcomes import Notice, Outcome, Rejected
from indexer.ingest.read.reader import ReadOptions, read_paths
from indexer.paper import Paper
from indexer.progress import Progress

# A row's number, counted from 1, and its values.
Row = tuple[int, dict[str, object]]


def read_rows(
    given: Iterable[object], options: ReadOptions, progress: Progress
) -> Iterator[Outcome]:
    """Yield the outcomes of dicts, by way of a temporary file of JSON Lines."""
    options.conventions.check()
    rejected: list[Rejected] = []
    warnings = FileWarnings(())
    with TemporaryDirectory(prefix="paperfacet-") as folder:
        path, written = Path(folder, "rows"), 0
        with path.open("w", encoding="ascii") as file:
            for number, row in _as_table(_plain_rows(given, rejected), options, warnings):
                # Blank lines keep each row on the line of its number.
                file.write("\n" * (number - written - 1) + json.dumps(row) + "\n")
                written = number
        yield from rejected
        yield from (Notice(ROWS_NAME, message) for message in warnings.messages())
        if written:
            options = replace(options, format="jsonl", encoding="utf-8")
            yield from (
                replace(it, file=ROWS_NAME) for it in read_paths([str(path)], options, progress)
            )


def _plain_rows(given: Iterable[object], rejected: list[Rejected]) -> Iterator[Row]:
    for number, value in enumerate(given, 1):
        row = value.as_record() if isinstance(value, Paper) else value
        if not isinstance(row, Mapping):
            rejected.append(Rejected(ROWS_NAME, number, f"it is no dict, but {type(row).__name__}"))
            continue
        try:
            values = _plain_dict(row)
        except RecursionError:
            rejected.append(Rejected(ROWS_NAME, number, "a value is nested too deeply"))
        else:
            yield number, values


def _as_table(rows: Iterator[Row], options: ReadOptions, warnings: FileWarnings) -> Iterator[Row]:
    """Settle ambiguous dates and names by the rest of their column, as for a CSV file."""
    if (first := next(rows, None)) is None:
        return
    header = list(first[1])
    ahead, behind = tee(chain([first], rows))
    cells = (
        Entry({key: it if isinstance(it := row.get(key), str) else "" for key in header}, number)
        for number, row in ahead
    )
    source = InputFile(
        BytesIO(), columns=chosen_columns(options.columns), conventions=options.conventions
    )
    for item in resolve_ambiguous_cells(cells, header, source):
        if isinstance(item, ReadWarning):
            warnings.line = item.line
            warnings.add(item.message)
        elif isinstance(item, Entry):
            number, row = next(behind)
            yield number, row | {key: cell for key, cell in item.fields.items() if cell}


def _plain_dict(values: Mapping[object, object]) -> dict[str, object]:
    return {_name(key): plain(value) for key, value in values.items()}


def plain(value: Any) -> object:
    """Return a value of Python's, NumPy's or pandas's as one of JSON's. A missing one is None."""
    if isinstance(value, Enum):
        return plain(value.value)
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, bytes | bytearray):
        return value.decode(errors="replace")
    if isinstance(value, Mapping):
        return _plain_dict(value)
    if is_dataclass(value) and not isinstance(value, type):
        return plain(asdict(value))
    if isinstance(value, Set):
        # A set's order changes from run to run, which would make the same row a new record.
        return sorted(map(plain, value), key=str)
    if isinstance(value, Iterable) and getattr(value, "ndim", None) != 0:
        return [plain(each) for each in value]
    return None if _is_missing(value) else _scalar(value)


def _is_missing(value: Any) -> bool:
    try:
        return bool(value != value)
    except (TypeError, ArithmeticError):
        # pandas's NA refuses to be true or false, and so does a signalling NaN.
        return True


def _scalar(value: Any) -> object:
    kind = getattr(getattr(value, "dtype", None), "kind", "")
    if kind == "M":
        # In nanoseconds, NumPy would give a time as a number.
        return plain(value.astype("datetime64[s]").item())
    if isinstance(value, datetime):
        is_day = value.time() == time() and not value.tzinfo
        return value.date().isoformat() if is_day else value.isoformat()
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, Integral) and kind != "m":
        # Python refuses to write thousands of digits in base ten.
        return int(value) if int(value).bit_length() < 2000 else hex(value)
    if isinstance(value, Real | Decimal) and kind != "m":
        # Through its text, a float32 of 4.1 stays 4.1.
        number = float(str(value)) if kind else float(value)
        # One gap in a column of whole numbers makes floats of them all.
        return int(number) if number.is_integer() else number if math.isfinite(number) else None
    return plain(value.tolist()) if kind not in ("", "m") else str(value)


def _name(key: object) -> str:
    # A data frame's columns may have several levels.
    levels = key if isinstance(key, tuple) else (key,)
    return " ".join(str(level) for level in map(plain, levels) if level not in (None, ""))
