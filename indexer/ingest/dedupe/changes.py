"""What must be written to turn some stored papers into others."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec

from indexer.ingest.dedupe.deriving import cited_as, derive, edits_of
from indexer.schema.configuration import column_key
from indexer.schema.records import PaperRecords, SourceRecord, import_order


class IncomingRecord(msgspec.Struct, frozen=True, gc=False):
    """A record of the running import."""

    record: SourceRecord
    place: str
    # Its lookup keys, once it is staged.
    keys: Sequence[str] = ()


@dataclass
class Change:
    """The result of regrouping some linked papers."""

    papers: list[PaperRecords] = field(default_factory=list)
    # The ids of stored papers that `papers` replace or were merged from.
    superseded: list[str] = field(default_factory=list)
    # For each incoming record: "added", "updated", "unchanged" or "skipped".
    outcomes: list[str] = field(default_factory=list)
    merged: int = 0
    clashes: list[str] = field(default_factory=list)
    # Papers that readers see as before, though their records have changed.
    unchanged: list[PaperRecords] = field(default_factory=list)
    # Papers that give records to others, each with all its old and new records. These are stored
    # first, so that no record is ever stored nowhere.
    interim: list[PaperRecords] = field(default_factory=list)
    # If it only adds a paper of one record, as most do: that record's keys, to save making them.
    keys: Sequence[str] = ()


def change_between(before: Sequence[PaperRecords], after: Sequence[PaperRecords]) -> Change:
    if not before:
        return Change(list(after))
    old, change = {paper.id: paper for paper in before}, Change()
    holders = {import_order(it): paper.id for paper in after for it in paper.all_records()}
    for paper in after:
        if (earlier := old.get(paper.id)) is None:
            change.papers.append(paper)
        elif earlier == paper or looks_same(earlier, paper):
            del old[paper.id]
            change.unchanged += [paper] if earlier != paper else []
        else:
            change.papers.append(paper)
        if earlier and len(after) > 1:
            records = earlier.all_records()
            if given := [
                it for it in records if holders.get(import_order(it), paper.id) != paper.id
            ]:
                both = msgspec.structs.replace(earlier, records=())
                change.interim.append(both.with_records([*paper.all_records(), *given]))
    change.superseded = list(old)
    return change


def looks_same(one: PaperRecords, other: PaperRecords) -> bool:
    """Return whether two states of a paper give the same under any configuration."""
    if not (one.is_shown and other.is_shown):
        return one.is_shown == other.is_shown
    paper = derive(one)
    return (
        one.former_ids == other.former_ids
        and paper == derive(other)
        and cited_as(one, paper) == cited_as(other, paper)
        and latest_cells(one.current_records()) == latest_cells(other.current_records())
        and [it for it in edits_of(one) if it.column] == [it for it in edits_of(other) if it.column]
    )


def latest_cells(records: Sequence[SourceRecord]) -> dict[str, list[str]]:
    """Return each column's texts, from the latest import that fills it."""
    cells: dict[str, tuple[int, dict[str, None]]] = {}
    for record in records:
        for name, texts in record.columns.items():
            number, known = cells.get(key := column_key(name), (record.import_number, {}))
            earlier = known if number == record.import_number else {}
            cells[key] = record.import_number, earlier | dict.fromkeys(texts)
    return {key: list(texts) for key, (_, texts) in cells.items()}
