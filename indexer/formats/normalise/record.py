"""Turn an entry's raw fields into a cleaned paper."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from indexer.formats.base import KEPT, PARTLY_USED, UNUSED, Fields
from indexer.formats.columns import plain_key
from indexer.formats.input_file import DEFAULT_OPTIONS, ParseOptions
from indexer.formats.normalise.authors import other_details
from indexer.formats.normalise.entry import (
    Columns,
    EntryReader,
    changed_fields,
    within_limits,
)
from indexer.formats.normalise.unused import as_columns, kept_under
from indexer.formats.normalise.warnings import FileWarnings
from indexer.formats.registry import dialect_of
from indexer.paper import ColumnValues, Paper

_NATIVE_KEYS = frozenset(
    ("format", "highlight", "by_meaning", "passages", *Paper.__struct_fields__)
)


def make_paper(
    fields: Fields,
    columns: Columns,
    warnings: FileWarnings,
    conventions: ParseOptions = DEFAULT_OPTIONS,
) -> Paper:
    """Return the paper of `make_record`."""
    return make_record(fields, columns, warnings, conventions)[0]


def make_record(
    fields: Fields,
    chosen: Columns,
    warnings: FileWarnings,
    conventions: ParseOptions = DEFAULT_OPTIONS,
    year: int | None = None,
) -> tuple[Paper, ColumnValues]:
    """Return a paper and the columns to keep with it, or raise RecordError or NotAPaperError.

    A doubtful value only warns. `year` is that of the events of an entry that has none.
    """
    dialect = dialect_of(fields)
    given = dialect.read(fields) if dialect else fields
    if isinstance(given, Paper):
        paper = within_limits(replace(given, extra={}, institutions=(), pdf_ids=()), warnings)
        columns = as_columns(_beside_native(fields, given, paper))
        warnings.note_unused(columns)
        return paper, columns
    is_plain = not dialect and UNUSED not in fields and "cite_type" not in fields
    user_keys = fields if is_plain or (dialect and dialect.has_user_keys) else ()
    if chosen and not is_plain:
        given = _with_chosen(given, fields, chosen)
    return EntryReader(given, chosen, user_keys, warnings, conventions, year).read()


def _beside_native(fields: Fields, given: Paper, paper: Paper) -> Iterator[tuple[str, Any]]:
    """Yield what a native record holds beyond its paper."""
    # Another collection's fields are private here until this host names them too.
    yield from given.extra.items()
    yield from ((key, value) for key, value in fields.items() if key not in _NATIVE_KEYS)
    yield "authors", other_details(fields.get("authors"))
    if not given.all_affiliations:
        # There is nothing to derive them from again.
        yield "institutions", given.institutions
    yield from ((name, fields[name]) for name in changed_fields(given, paper))


def _with_chosen(given: Fields, fields: Fields, chosen: Columns) -> Fields:
    """Add the columns that the user chose, which outrank what a reader made of them."""
    names = {plain_key(column) for _, column in chosen}
    unused, partly = (as_columns(kept_under(given, key)) for key in KEPT)
    offered = unused | partly | dict(fields)
    return {
        **{key: value for key, value in offered.items() if plain_key(key) in names},
        **given,
        UNUSED: {key: value for key, value in unused.items() if plain_key(key) not in names},
        PARTLY_USED: partly,
    }
