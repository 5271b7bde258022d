"""Hold the papers of one write on disk until their authors have been disambiguated."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from indexer.batches import batches
from indexer.engine.connection import Engine, Json
from indexer.engine.generations import Generation
from indexer.external_sort import ExternalSorter
from indexer.ingest.dedupe.changes import Change
from indexer.ingest.dedupe.deriving import cited_as
from indexer.ingest.write.configuration import read_configuration
from indexer.ingest.write.host_values import shown_paper
from indexer.ingest.write.naming import Naming
from indexer.ingest.write.previous import AddedDates, PreviousGeneration
from indexer.ingest.write.vocabulary import VocabularyChanges
from indexer.paper import Paper
from indexer.people.corrections import Corrections
from indexer.people.disambiguation import Disambiguator
from indexer.schema.citation_keys import CITED_AS
from indexer.schema.facets import FacetValues
from indexer.schema.host_facets import facet_table
from indexer.schema.imports import Import
from indexer.schema.paper_document import from_document, stored_names
from indexer.schema.records import PaperRecords

_BATCH = 200


class PendingPaper(NamedTuple):
    paper: Paper
    former_ids: tuple[str, ...]
    # When it first came into the collection.
    added: str | None
    # Its institutions and venue. A new paper gets them once every paper has been counted.
    names: FacetValues | None = None
    cited_as: tuple[str, ...] = ()


def pending_paper(document: Json) -> PendingPaper:
    return PendingPaper(
        from_document(document),
        tuple(document.get("former_ids", ())),
        document.get("added"),
        stored_names(document),
        tuple(document.get(CITED_AS, ())),
    )


class PendingPapers:
    def __init__(
        self,
        engine: Engine,
        generation: Generation,
        database: sqlite3.Connection,
        history: Sequence[Import],
        *,
        in_place: bool,
    ) -> None:
        self._engine = engine
        self._generation = generation
        self._papers: ExternalSorter[PendingPaper] = ExternalSorter(database, list[PendingPaper])
        self._added = AddedDates(database, history)
        self.configuration = read_configuration(engine, generation.collection, generation)
        self.facets = facet_table(self.configuration)
        stored = generation.papers if in_place else None
        self._naming = Naming(engine, stored, database, self.configuration.aliases)
        self._superseded: set[str] = set()
        corrections = Corrections(engine, generation.collection).all()
        self.disambiguator = Disambiguator(
            engine, generation if in_place else None, database, corrections
        )
        self.vocabulary = VocabularyChanges(database, self.facets)
        self.stored_vocabulary = generation.vocabulary if in_place else None
        self.size = 0
        # The ids of stored papers that readers are no longer to see.
        self.withdrawn: list[str] = []

    def carry_over(self, previous: PreviousGeneration) -> None:
        """Let people keep their ids, and papers their dates, from the generation before."""
        for paper, added in previous.stored:
            self._supersede(paper, added)
        self.disambiguator.keep_redirects(previous.redirects)
        self.disambiguator.former_people.carry_over(previous.former_people)

    def add(self, changes: Iterable[Change]) -> list[PaperRecords]:
        """Derive the papers of a batch of changes, and return the records to be stored for them."""
        changes = list(changes)
        old_ids = [id for change in changes for id in change.superseded]
        for old in self.read_stored(old_ids):
            self._supersede(old.paper, old.added)
            self._naming.count(old.paper, -1)
        self._superseded.update(old_ids)
        written = [each for change in changes for each in change.papers]
        new = {each.id: each for each in written if each.is_shown}
        self.withdrawn += [id for id in old_ids if id not in new]
        for id, each in new.items():
            paper = shown_paper(each, self.configuration.fields)
            self._naming.count(paper, 1)
            self.disambiguator.mentions.add(paper, each.former_ids)
            added, keys = self._added.of(each), cited_as(each, paper)
            self._papers.add(id, PendingPaper(paper, each.former_ids, added, None, keys))
        self.size += len(new)
        return [*written, *(each for change in changes for each in change.unchanged)]

    def read_stored(self, ids: Iterable[str]) -> Iterator[PendingPaper]:
        """Read stored papers that are about to be replaced, and subtract their vocabulary."""
        for batch in batches(ids, _BATCH):
            for document in self._engine.documents(self._generation.papers, batch).values():
                stored = pending_paper(document)
                self.vocabulary.count(stored.paper, -1, stored.names)
                yield stored

    def papers(self) -> Iterator[PendingPaper]:
        """Yield the derived papers with their people and names, then others whose have changed."""
        renamed = set(self._naming.settle()) - self._superseded
        assignments = self.disambiguator.assignments()
        assigned = next(assignments, None)
        others: dict[str, dict[int, str]] = {id: {} for id in sorted(renamed)}
        # Both run in the order of ids.
        for id, papers in self._papers.groups():
            people: dict[int, str] = {}
            while assigned and assigned[0] <= id:
                if assigned[0] == id:
                    people = assigned[1]
                else:
                    others[assigned[0]] = assigned[1]
                assigned = next(assignments, None)
            for each in papers:
                yield _with_people(self._named(each), people)
        others.update([assigned, *assignments] if assigned else [])
        for stored in self.read_stored(others):
            id = stored.paper.id or ""
            yield _with_people(self._named(stored) if id in renamed else stored, others[id])

    def _named(self, pending: PendingPaper) -> PendingPaper:
        names = self._naming.names(pending.paper)
        paper = replace(pending.paper, institutions=tuple(names["institution"]))
        return pending._replace(paper=paper, names=names)

    def _supersede(self, paper: Paper, added: str | None) -> None:
        self._added.inherit([(paper.id or "", added)])
        self.disambiguator.mentions.remove(paper)


def _with_people(pending: PendingPaper, people: dict[int, str]) -> PendingPaper:
    authors = (
        replace(author, person=people[position]) if position in people else author
        for position, author in enumerate(pending.paper.authors)
    )
    return PendingPaper(replace(pending.paper, authors=tuple(authors)), *pending[1:])
