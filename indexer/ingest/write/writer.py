"""Change a collection under its lease, either in place or by a new generation."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress

from indexer.engine.connection import Engine
from indexer.engine.generations import Generation, Generations, check_schema, no_collection
from indexer.engine.lease import Lease
from indexer.errors import EngineError, PaperfacetError
from indexer.ingest.dedupe.changes import Change
from indexer.ingest.dedupe.grouping import regroup, with_similar
from indexer.ingest.records import RecordStore
from indexer.ingest.scratch import ScratchDatabase
from indexer.ingest.write.configuration import (
    read_configuration,
    remember_for_rollback,
    rollback_configuration,
    store_configuration,
)
from indexer.ingest.write.indexing import GenerationIndexer
from indexer.ingest.write.pdfs import PdfStore
from indexer.ingest.write.pending_papers import PendingPapers
from indexer.ingest.write.previous import PreviousGeneration, read_previous
from indexer.ingest.write.rollback_point import mark_rollback_point
from indexer.people.corrections import Attribution, Corrections
from indexer.progress import Progress
from indexer.schema.configuration import CONFIGURATION_ID, Configuration
from indexer.schema.host_facets import add_host_fields
from indexer.schema.imports import Import, ImportStates, next_import
from indexer.schema.records import PaperRecords
from indexer.schema.vocabulary import configuration_document
from mappings import SCHEMA_VERSION, index_definition


class Writer:
    """Changes one collection. It is made by `writing`, which holds the lease for it."""

    def __init__(self, engine: Engine, collection: str, lease: Lease, progress: Progress) -> None:
        self.engine = engine
        self.collection = collection
        self.progress = progress
        self.check = lease.check
        self.pdfs = PdfStore(engine, collection, self.check, progress)
        self._generations = Generations(engine, collection)

    def current(self) -> Generation | None:
        """Return the generation that readers see, if this version can read its records."""
        return self._generations.checked_current(rebuilding=True)

    def existing(self) -> Generation:
        """Return the `current` generation, or raise if there is no collection."""
        if current := self.current():
            return current
        raise no_collection(self.collection)

    def recovered_generation(self, *, upgrade: bool = True) -> Generation:
        """Return the current generation, in today's schema and without a change that broke off."""
        current = self.existing()
        if not self._is_finished(current):
            self.progress.say("An earlier change broke off. Undoing what it had written.")
            self.rebuild()
        elif upgrade and self._generations.is_outdated(current):
            self.progress.say(f"Upgrading the collection to schema version {SCHEMA_VERSION}.")
            self._derive(current, keep_current=False)
            self.progress.end()
            self.progress.say("The collection is upgraded.")
        else:
            return current
        return self.existing()

    @contextmanager
    def in_place(
        self,
        generation: Generation,
        unfinished: Sequence[Import],
        finished: Sequence[Import],
        corrections: Sequence[Attribution] = (),
    ) -> Iterator[tuple[GenerationIndexer, PendingPapers]]:
        """Change the generation that readers see, under any new `corrections`.

        Its history is `unfinished` meanwhile, by which the next writer can tell that this one died.
        """
        indexer = self.indexer(generation)
        indexer.save_history(unfinished)
        if corrections:
            Corrections(self.engine, self.collection).add(corrections)
        with ScratchDatabase() as scratch:
            database = scratch.database
            pending = PendingPapers(self.engine, generation, database, unfinished, in_place=True)
            yield indexer, pending
        indexer.finish(finished)

    @contextmanager
    def new_generation(
        self,
        scratch: ScratchDatabase,
        history: Sequence[Import],
        previous: PreviousGeneration | None,
        *,
        keep_current: bool = True,
        configuration: Configuration | None = None,
    ) -> Iterator[tuple[GenerationIndexer, PendingPapers]]:
        """Fill a new generation, and show it to readers only if it is complete.

        It has the present configuration, unless it is given another.
        """
        configuration = configuration or self.configuration()
        definition = index_definition("papers")
        add_host_fields(definition, configuration)
        try:
            generation = self._generations.create(definition)
            if configuration.digest:
                document = configuration_document(configuration)
                self.engine.put(generation.vocabulary, CONFIGURATION_ID, document)
            indexer = self.indexer(generation)
            pending = PendingPapers(
                self.engine, generation, scratch.database, history, in_place=False
            )
            if previous:
                pending.carry_over(previous)
            yield indexer, pending
            indexer.compact(pending.size)
            held = indexer.finish(history).papers
            if held != pending.size:
                raise EngineError(
                    f"The engine holds {held:,} of the {pending.size:,} papers that it was sent. "
                    "The collection was left as it was."
                )
            self.check()
            self._publish(generation, keep_current=keep_current)
        finally:
            # What cannot be deleted now, the next writer deletes.
            with suppress(EngineError):
                self.check()
                self._generations.delete_unused()
                self.pdfs.delete_unused()

    def rebuild(self, without_import: int | None = None) -> int:
        """Derive every paper anew from the records of finished imports. Return how many."""
        current = self.existing()
        # A generation with half a change in it is not worth rolling back to.
        keep = self._is_finished(current)
        return self._derive(
            current, keep_current=keep, matching=True, without_import=without_import
        )

    def configuration(self) -> Configuration:
        return read_configuration(self.engine, self.collection, self.current())

    def configure(self, configuration: Configuration) -> None:
        """Put a checked configuration in force. A rollback still leads where it led before."""
        current = self.current() and self.recovered_generation()
        self.check()
        # Or a rollback would show a column again that has been made private.
        if previous := self._generations.previous():
            remember_for_rollback(self.engine, previous, configuration)
        if current and not configuration.indexes_like(self.configuration()):
            self._derive(current, configuration, keep_current=False)
        else:
            store_configuration(self.engine, self.collection, current, configuration)

    def rollback(self) -> int:
        """Swap the current generation and the previous one. Return the number of papers."""
        self.existing()
        previous = self._generations.previous()
        if previous is None:
            raise PaperfacetError(
                "There is no previous generation. "
                "Only `index --replace`, `rebuild` and `restore` leave one."
            )
        check_schema(self.collection, self._generations.schema_version(previous), rebuilding=True)
        self.check()
        earlier = read_configuration(self.engine, self.collection, previous)
        configuration = rollback_configuration(self.engine, previous)
        if self._generations.is_outdated(previous) or not earlier.indexes_like(configuration):
            return self._derive(previous, configuration, keep_current=True)
        store_configuration(self.engine, self.collection, previous, configuration)
        self._publish(previous, keep_current=True)
        # Corrections made since that generation was left hold for it too.
        if corrected := {each.paper for each in Corrections(self.engine, self.collection).all()}:
            self.reindex(corrected)
        return self.engine.count(self.existing().papers)

    def reindex(self, ids: Iterable[str], corrections: Sequence[Attribution] = ()) -> None:
        """Derive some papers again from their records, after storing any new corrections."""
        generation = self.recovered_generation()
        with self.revising(generation, "corrections", corrections) as (indexer, pending):
            stored = RecordStore(self.engine, generation).with_ids(ids)
            indexer.write((Change([each], [each.id]) for each in stored), pending)

    def index_inferences(self, generation: Generation, ids: Sequence[str]) -> None:
        """Index what has been inferred about some papers of a recovered generation."""
        with self.revising(generation, "enrichment") as (indexer, pending):
            indexer.write_inferences(ids, pending)

    def revising(
        self, generation: Generation, what: str, corrections: Sequence[Attribution] = ()
    ) -> AbstractContextManager[tuple[GenerationIndexer, PendingPapers]]:
        """Make a change in place that is no import, and so leaves the history as it was."""
        history = RecordStore(self.engine, generation).history()
        begun = [*history, next_import(history, (what,))]
        return self.in_place(generation, begun, history, corrections)

    def stored_papers(self, generation: Generation) -> Iterator[PaperRecords]:
        self.progress.begin("Reading the collection", self.engine.count(generation.papers))
        for paper in RecordStore(self.engine, generation).all():
            yield paper
            self.progress.advance()

    def indexer(self, generation: Generation) -> GenerationIndexer:
        return GenerationIndexer(self.engine, generation, self.check, self.progress)

    def _derive(
        self,
        source: Generation,
        configuration: Configuration | None = None,
        *,
        keep_current: bool,
        matching: bool = False,
        without_import: int | None = None,
    ) -> int:
        """Publish a new generation of the finished imports of `source`, and return its size.

        Without `matching`, records stay with their papers, so that no paper's id can change.
        """
        history = RecordStore(self.engine, source).history()
        kept = [entry for entry in history if entry.finished and entry.number != without_import]
        states, matching = ImportStates.of(kept), matching or kept != history
        with ScratchDatabase() as scratch:
            for paper in self.stored_papers(source):
                scratch.add_stored(paper)
            previous = read_previous(self.engine, source)
            with self.new_generation(
                scratch, kept, previous, keep_current=keep_current, configuration=configuration
            ) as (indexer, pending):
                groups = (stored for _, stored in scratch.candidate_groups(self.progress))
                papers = (regroup(it, states) if matching else with_similar(it) for it in groups)
                indexer.write(map(Change, papers), pending)
        return pending.size

    def _publish(self, generation: Generation, *, keep_current: bool) -> None:
        if keep_current and (current := self._generations.current()):
            mark_rollback_point(self.engine, current, generation)
        self._generations.publish(generation, keep_current=keep_current)

    def _is_finished(self, generation: Generation) -> bool:
        return all(entry.finished for entry in RecordStore(self.engine, generation).history())


@contextmanager
def writing(engine: Engine, collection: str, purpose: str, progress: Progress) -> Iterator[Writer]:
    """Yield a Writer once the lease is free. `purpose` is shown to writers that wait for it."""
    with Lease(engine, collection, purpose, progress) as lease:
        generations = Generations(engine, collection)
        # What a later version has stored may look unused to this one.
        generations.checked_current(rebuilding=True)
        # A writer that was killed may have left half a generation.
        generations.delete_unused()
        try:
            yield Writer(engine, collection, lease, progress)
        finally:
            progress.end()
