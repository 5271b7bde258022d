"""Delete papers, or undo an import."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from msgspec.structs import replace

from indexer.engine.connection import Engine, Json
from indexer.errors import PaperfacetError
from indexer.ingest.dedupe.changes import change_between, looks_same
from indexer.ingest.dedupe.deriving import derive
from indexer.ingest.dedupe.effects import MAX_EXAMPLES
from indexer.ingest.dedupe.grouping import regroup
from indexer.ingest.history import add_affected, in_transition
from indexer.ingest.records import NOT_DELETED, RecordStore, of_imports
from indexer.ingest.scratch import ScratchDatabase
from indexer.ingest.write.writer import Writer
from indexer.manage.papers import PaperEditor
from indexer.manage.status import current_generation
from indexer.schema.imports import Import, ImportStates
from indexer.schema.records import PaperRecords


@dataclass(frozen=True)
class UndoEffect:
    # Papers that no other import in force gives.
    removed: int
    # Papers that other imports give too, and that lose what only this one said.
    changed: int
    # Papers that this import had removed, by replacing earlier imports.
    restored: int = 0
    # The ids and headings of the first removed papers.
    examples: tuple[tuple[str, str], ...] = field(default=(), compare=False)


def delete_papers(writer: Writer, ids: Iterable[str]) -> int:
    """Delete those of the papers that exist, and return how many there were."""
    return PaperEditor(writer).delete(ids)


def undo_effect(engine: Engine, collection: str, number: int) -> UndoEffect:
    generation = current_generation(engine, collection)
    store = RecordStore(engine, generation)
    history = store.history()
    old, new = (ImportStates.of(it).in_force for it in (history, _without(history, number)))
    was_shown, stays = of_imports(old), of_imports(new)

    def papers(*filters: Json, unless: Json | None = None) -> Json:
        return {"bool": {"filter": [*filters, NOT_DELETED], "must_not": [unless] if unless else []}}

    removed = papers(was_shown, unless=stays)
    examples = islice(store.matching(removed, MAX_EXAMPLES), MAX_EXAMPLES)
    shared = store.matching(papers(was_shown, stays, of_imports(old ^ new)))
    return UndoEffect(
        store.count(removed),
        sum(not looks_same(paper, _under(paper, new)) for paper in shared),
        store.count(papers(stays, unless=was_shown)),
        tuple((paper.id, derive(paper).heading) for paper in examples),
    )


def delete_import(writer: Writer, number: int) -> None:
    """Make the collection what it would be without this import."""
    # Refuse an unknown number before anything is recovered or upgraded.
    _without(RecordStore(writer.engine, writer.existing()).history(), number)
    generation = writer.recovered_generation()
    store = RecordStore(writer.engine, generation)
    before = store.history()
    after = [entry for entry in before if entry.number != number]
    states = ImportStates.of(after)
    with ScratchDatabase() as scratch:
        writer.progress.begin("Reading the collection")
        add_affected(scratch, store, before, after)
        for _, stored in scratch.candidate_groups(writer.progress, "Matching duplicates"):
            scratch.add_change(change_between(stored, regroup(stored, states)))
        with writer.in_place(generation, in_transition(before, after), after) as (indexer, pending):
            indexer.write(scratch.changes(writer.progress), pending)
    writer.pdfs.delete_unused()


def _under(paper: PaperRecords, in_force: frozenset[int]) -> PaperRecords:
    """Return a paper as it is while only these imports are in force."""
    numbers = {record.import_number for record in paper.all_records()}
    return replace(paper, replaced_imports=tuple(sorted(numbers - in_force)))


def _without(history: list[Import], number: int) -> list[Import]:
    if all(entry.number != number for entry in history):
        raise PaperfacetError(f"There is no import {number}. `paperfacet status` lists them.")
    return [entry for entry in history if entry.number != number]
