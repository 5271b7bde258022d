"""Write source records to a generation, with the people, papers, vocabulary and summary."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from itertools import compress

from indexer.batches import batches
from indexer.engine.bulk import BulkWriter
from indexer.engine.connection import Engine
from indexer.engine.generations import PARTS, Generation
from indexer.errors import EngineError
from indexer.ingest.dedupe.changes import Change
from indexer.ingest.records import RecordStore, records_document
from indexer.ingest.write.configuration import read_configuration
from indexer.ingest.write.inferences import InferenceStore, with_inferences
from indexer.ingest.write.pending_papers import PendingPaper, PendingPapers
from indexer.ingest.write.texts import TextStore
from indexer.progress import Progress
from indexer.schema.citation_keys import CITED_AS
from indexer.schema.full_text import FULLTEXT
from indexer.schema.host_facets import facet_table
from indexer.schema.imports import Import, in_force
from indexer.schema.paper_document import enrichment_marker, facet_values, to_document
from indexer.schema.sorts import SORT_CLAUSES, SORT_FIELDS
from indexer.schema.summary import Summary
from indexer.schema.typical_counts import (
    COUNTED_FIELDS,
    TypicalCount,
    counts_by_year,
    typical_counts,
)
from indexer.schema.vocabulary import ALL_PEOPLE, SUMMARY_ID
from mappings import SCHEMA_VERSION

_BATCH = 1000
_CHANGES_PER_BATCH = 200
_MIN_PAPERS_TO_COMPACT = 5000
_PAPERS_PER_SEGMENT = 500_000


class GenerationIndexer:
    def __init__(
        self, engine: Engine, generation: Generation, check: Callable[[], None], progress: Progress
    ) -> None:
        self._engine = engine
        self._generation = generation
        self._check = check
        self._progress = progress

    def write(self, changes: Iterable[Change], pending: PendingPapers) -> None:
        self.write_records(changes, pending)
        self.write_people(pending)
        self.write_papers(pending)

    def write_records(self, changes: Iterable[Change], pending: PendingPapers) -> None:
        """Store the source records, and add the papers that follow from them to `pending`."""
        deferred, removed = [], list[str]()
        with self._writer("records") as records:
            for batch in batches(changes, _CHANGES_PER_BATCH):
                interim = {paper.id: paper for change in batch for paper in change.interim}
                papers = {paper.id: paper for paper in pending.add(batch)}
                keys = {change.papers[0].id: change.keys for change in batch if change.keys}
                for id, paper in papers.items():
                    records.put(id, records_document(interim.get(id, paper), keys.get(id, ())))
                deferred += [papers[id] for id in interim]
                removed += [id for change in batch for id in change.superseded if id not in papers]
        # Records leave a paper only once they are safe with the paper that they go to.
        with self._writer("records") as records:
            for paper in deferred:
                records.put(paper.id, records_document(paper))
            for id in removed:
                records.delete(id)

    def write_people(self, pending: PendingPapers) -> None:
        """Decide who the pending papers' authors are, and store those people."""
        with self._writer("people") as blocks, self._writer("vocabulary") as vocabulary:
            pending.disambiguator.run(blocks, vocabulary, self._progress)

    def write_papers(self, pending: PendingPapers) -> None:
        """Index the pending papers, and bring the vocabulary up to date."""
        self._progress.begin("Indexing papers", pending.size)
        self._index(pending.papers(), pending)

    def write_inferences(self, ids: Sequence[str], pending: PendingPapers) -> None:
        """Index stored papers again, with what has since been inferred about them."""
        self._index(list(pending.read_stored(ids)), pending)

    def _index(self, papers: Iterable[PendingPaper], pending: PendingPapers) -> None:
        store = InferenceStore(self._engine, self._generation.collection)
        texts = TextStore(self._engine, self._generation.collection)
        with self._writer("papers") as writer:
            for batch in batches(papers, _BATCH):
                plain = [each.paper for each in batch]
                for each, inferences, text in zip(
                    batch, store.of(plain), texts.of(plain), strict=True
                ):
                    paper = with_inferences(each.paper, inferences)
                    marks = [enrichment_marker(field, it.basis) for field, it in inferences.items()]
                    values = facet_values(paper, pending.facets) | (each.names or {})
                    document = to_document(paper, each.former_ids, marks, each.added, values)
                    if each.cited_as:
                        document[CITED_AS] = each.cited_as
                    if text:
                        document[FULLTEXT] = text
                    writer.put(paper.id or "", document)
                    pending.vocabulary.count(paper, 1, values)
                self._progress.advance(len(batch))
            for id in pending.withdrawn:
                writer.delete(id)
        with self._writer("vocabulary") as vocabulary:
            pending.vocabulary.apply(self._engine, pending.stored_vocabulary, vocabulary)

    def compact(self, papers: int) -> None:
        """Merge the segments of a large new generation, since a search looks into each of them."""
        if papers < _MIN_PAPERS_TO_COMPACT:
            return
        self._progress.begin("Compacting")
        generation, segments = self._generation, -(-papers // _PAPERS_PER_SEGMENT)
        # If this fails, the papers are all there, and searches take a little longer.
        with suppress(EngineError), ThreadPoolExecutor(1) as pool:
            self._engine.refresh(generation.papers)
            # A merge takes one core, so the other indexes are written out meanwhile.
            merging = pool.submit(self._engine.merge_segments, generation.papers, segments)
            for index in (generation.vocabulary, generation.people, generation.records):
                self._engine.refresh(index)
            self._engine.merge_segments(generation.vocabulary, segments)
            merging.result()

    def save_history(self, history: Sequence[Import]) -> None:
        self._check()
        RecordStore(self._engine, self._generation).put_history(history)

    def finish(self, history: Sequence[Import]) -> Summary:
        """Refresh the indexes, store the summary, and only then save the finished history."""
        for part in reversed(PARTS):
            self._engine.refresh(self._generation.index(part))
        summary = self._summary(invented={it.invented for it in in_force(history)} == {True})
        with self._writer("vocabulary") as vocabulary:
            stored = {**asdict(summary), "schema_version": SCHEMA_VERSION}
            vocabulary.put(SUMMARY_ID, {"summary": stored})
        self.save_history(history)
        return summary

    def _summary(self, *, invented: bool) -> Summary:
        generation = self._generation
        configuration = read_configuration(self._engine, generation.collection, generation)
        facets = facet_table(configuration)
        inferred = [facet.inferred for facet in facets.values() if facet.inferred]
        fields = [*(it.field for it in facets.values()), *inferred, *SORT_FIELDS.values()]
        fields += ["slots", FULLTEXT, "references"]
        used = self._used(fields)
        return Summary(
            papers=self._engine.count(generation.papers),
            people=self._engine.count(self._generation.vocabulary, ALL_PEOPLE),
            facets=tuple(name for name, facet in facets.items() if facet.field in used),
            sorts=tuple(s for s in SORT_CLAUSES if s not in SORT_FIELDS or SORT_FIELDS[s] in used),
            invented=invented,
            inferred=not used.isdisjoint(inferred),
            revision=secrets.token_hex(4),
            has_events="slots" in used,
            configuration=configuration.digest,
            typical_counts=self._typical_counts([it for it in COUNTED_FIELDS if it in used]),
            has_fulltext=FULLTEXT in used,
            has_references="references" in used,
        )

    def _used(self, fields: Sequence[str]) -> set[str]:
        """Return the fields that some paper has. The engine stops at the first such paper."""
        bodies = [
            {"size": 0, "terminate_after": 1, "query": {"exists": {"field": field}}}
            for field in fields
        ]
        answers = self._engine.search_each([(self._generation.papers, it) for it in bodies])
        found = (answer["hits"]["total"]["value"] for answer in answers)
        return set(compress(fields, found))

    def _typical_counts(self, fields: Sequence[str]) -> tuple[TypicalCount, ...]:
        if not fields:
            return ()
        body = {"size": 0, "aggs": {"years": counts_by_year(fields)}}
        years = self._engine.search(self._generation.papers, body)["aggregations"]["years"]
        return tuple(each for field in fields for each in typical_counts(years, field))

    def _writer(self, part: str) -> BulkWriter:
        return BulkWriter(self._engine, self._generation.index(part), self._check)
