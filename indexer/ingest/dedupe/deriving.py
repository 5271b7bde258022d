"""Derive a paper from its records in force and its corrections."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import Any

import msgspec
from msgspec.structs import replace

from indexer.formats.columns import STORED_FIELDS
from indexer.ingest.dedupe.entries import entries
from indexer.ingest.dedupe.extracted import as_given
from indexer.ingest.dedupe.merging import merge_records, with_author_details
from indexer.paper import Author, Paper
from indexer.schema.citation_keys import citation_keys
from indexer.schema.corrections import Edit
from indexer.schema.records import PaperRecords, SourceRecord
from indexer.text.folding import fold, keyword_key

_GIVEN_FIELDS = (*STORED_FIELDS, "family_names")
_EMPTY = Paper()


def derive(stored: PaperRecords) -> Paper:
    """Return the paper, but for its people, institutions and the values of the host's fields."""
    if len(stored.records) == 1 and not stored.records[0].paper.pdf_ids:
        paper = stored.records[0].paper
    else:
        # A paper that has no record in force is described by those that it had.
        records = stored.current_records() or stored.all_records()
        paper = from_records(records, has_replaced=bool(stored.replaced_imports))
    for edit in edits_of(stored):
        if not edit.column:
            paper = edited(paper, edit)
    return replace(paper, id=stored.id)


def cited_as(stored: PaperRecords, paper: Paper) -> tuple[str, ...]:
    """Return the identifiers of a derived paper and of its records, but for corrected ones."""
    keys = [key for _, key in citation_keys(paper)]
    if len(stored.records) > 1:
        corrected = {edit.field for edit in edits_of(stored)}
        for versions in entries(stored.current_records()):
            given = from_records(versions)
            doubtful = corrected.union(given.extracted)
            keys += [key for field, key in citation_keys(given) if field not in doubtful]
    return tuple(dict.fromkeys(keys))


def edits_of(stored: PaperRecords) -> list[Edit]:
    return [edit for correction in stored.corrections for edit in correction.edits]


def from_records(records: Sequence[SourceRecord], *, has_replaced: bool = False) -> Paper:
    """Merge records. An export of the paper sets each field that no source has changed since.

    `has_replaced` says that the sources from which it was exported may no longer be among them.
    """
    sources, exports = _sources_and_exports(records, has_replaced)
    paper = now = merge_records(sources)
    for export in exports:
        earlier = [record for record in sources if record.import_number <= export.import_number]
        then = merge_records(earlier) if 0 < len(earlier) < len(sources) else now
        revised = (export.export and export.export.revised) or {}
        holding = {
            name: value
            for name, value in _stated(export, paper).items()
            if (earlier and getattr(then, name) == getattr(now, name))
            or revised.get(name) == _digest(getattr(now, name))
        }
        changed = [name for name, value in holding.items() if value != getattr(paper, name)]
        paper = replace(as_given(paper, changed), **holding)
    return paper


def as_revision(record: SourceRecord, stored: PaperRecords) -> SourceRecord:
    """Note in an export of a stored paper what it changes, which outlasts a replaced source."""
    if not record.export or not (records := stored.current_records()):
        return record
    paper = merge_records(_sources_and_exports(records, bool(stored.replaced_imports))[0])
    revised = {
        name: _digest(getattr(paper, name))
        for name, value in _stated(record, paper).items()
        if value != getattr(paper, name)
    }
    return replace(record, export=replace(record.export, revised=revised))


def edited(paper: Paper, edit: Edit) -> Paper:
    name, value = edit.field, getattr(edit.values, edit.field)
    if edit.action != "set":
        value = edited_list(getattr(paper, name), edit, value)
    elif name == "authors":
        value = with_author_details(value, paper.authors)
    families = dict.fromkeys((*paper.family_names, *edit.values.family_names))
    paper = replace(as_given(paper, [name]), **{name: value, "family_names": tuple(families)})
    # Citations take their year from the date, so the two must not disagree.
    if name == "date" and paper.date:
        return replace(paper, year=int(paper.date[:4]))
    if name == "year" and paper.date and int(paper.date[:4]) != paper.year:
        return replace(paper, date=None)
    return paper


def edited_list(present: Iterable[Any], edit: Edit, values: Iterable[Any]) -> tuple[Any, ...]:
    """Add or remove values. Case and accents do not make a value another one."""

    def key(value: Any) -> str:
        text = value.name if isinstance(value, Author) else str(value)
        return keyword_key(text) if edit.field == "keywords" else fold(text)

    if edit.action == "remove":
        removed = set(map(key, values))
        return tuple(value for value in present if key(value) not in removed)
    known = set(map(key, present))
    return (*present, *(value for value in values if key(value) not in known))


def _stated(export: SourceRecord, paper: Paper) -> dict[str, Any]:
    given, empty = export.paper, export.export.empty_fields if export.export else ()
    values = {name: getattr(given, name) for name in _GIVEN_FIELDS if given.has(name)}
    if given.authors:
        values["authors"] = with_author_details(given.authors, paper.authors)
    if not given.id:
        # In the CSV export, the source id is the paper's own.
        values.pop("source_ids", None)
    return values | {name: getattr(_EMPTY, name) for name in empty}


def _sources_and_exports(
    records: Sequence[SourceRecord], has_replaced: bool
) -> tuple[list[SourceRecord], list[SourceRecord]]:
    """Separate the records. An export is a source itself if it is the first to give the paper."""
    sources, exports = list[SourceRecord](), list[SourceRecord]()
    for record in records:
        is_revision = has_replaced and record.is_revision
        is_later = record.import_number > records[0].import_number
        is_export = record.exported_id == record.first_id and (is_later or is_revision)
        (exports if is_export else sources).append(record)
    return (sources, exports) if sources else (exports[:1], exports[1:])


def _digest(value: object) -> str:
    return blake2b(msgspec.json.encode(value), digest_size=6).hexdigest()
