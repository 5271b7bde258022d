"""Decide who the authors of a change's papers are, and store the people that result."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from indexer.batches import batches_by_weight
from indexer.engine.bulk import BulkWriter
from indexer.engine.connection import Engine
from indexer.engine.generations import Generation
from indexer.external_sort import ExternalSorter
from indexer.people.blocks import Block, BlockStore, put_block
from indexer.people.corrections import Attribution, chosen_names
from indexer.people.former import FormerPeople
from indexer.people.ids import Identity, MentionKey, candidate_ids, inherit_ids, profile
from indexer.people.mention_buffer import LinkedBlocks, MentionBuffer
from indexer.people.mentions import Cluster
from indexer.people.odds import Population
from indexer.people.redirects import Redirects, read_redirects
from indexer.people.resolution import resolve_sections
from indexer.people.sections import Sections, connected_sections
from indexer.progress import Progress
from indexer.schema.person import Redirect
from indexer.schema.vocabulary import entry_id, person_document, redirect_document

_MENTIONS_PER_BATCH = 3000


class _Resolved(NamedTuple):
    linked: LinkedBlocks
    clusters: list[Cluster]
    groups: list[Sections]
    populations: dict[str, Population]


class Disambiguator:
    """One disambiguation: add and remove papers on `mentions`, `run`, then read `assignments`.

    `stored` is the generation that is being changed, or None when a new one is being filled.
    """

    def __init__(
        self,
        engine: Engine,
        stored: Generation | None,
        database: sqlite3.Connection,
        corrections: Sequence[Attribution],
    ) -> None:
        self.mentions = MentionBuffer(database, corrections)
        self.former_people = FormerPeople(engine, stored, database)
        self._engine = engine
        self._stored = stored
        self._database = database
        self._redirects: dict[str, Redirect] = {}
        self._orphaned: set[str] = set()
        self._assigned: ExternalSorter[tuple[int, str]] = ExternalSorter(
            database, list[tuple[int, str]]
        )
        database.execute("CREATE TABLE taken (person TEXT PRIMARY KEY) WITHOUT ROWID")
        self._chosen_names = chosen_names(corrections)

    def keep_redirects(self, redirects: Mapping[str, Redirect | str]) -> None:
        """Carry over the old ids that a new generation must go on redirecting."""
        for id, target in redirects.items():
            self._redirects[id] = Redirect(target) if isinstance(target, str) else target

    def run(self, blocks: BulkWriter, vocabulary: BulkWriter, progress: Progress) -> None:
        loaded: set[str] = set()
        stored: dict[str, Redirect] = {}
        if self._stored:
            stored = read_redirects(self._engine, self._stored)
            loaded = self.mentions.load_stored_blocks(BlockStore(self._engine, self._stored.people))
            self._orphaned = {old.person for old in self.mentions.removed_attributions()}
        redirects = Redirects(stored | self._redirects)
        for id in (*self.mentions.previous_people(), *redirects.ids(), *self._chosen_names):
            self._reserve(id)
        progress.begin("Telling authors apart", self.mentions.size())
        for batch in batches_by_weight(
            self.mentions.linked_blocks(), LinkedBlocks.size, _MENTIONS_PER_BATCH
        ):
            resolved = list(map(self._resolve, batch))
            identified = self._identify(resolved, redirects)
            people = [identity for identities in identified for identity in identities]
            self._assign_ids([identity for identity in people if not identity.id])
            for identity in people:
                redirects.update(identity)
                if chosen := self._chosen_names.get(identity.id or ""):
                    identity.prefer_name(chosen)
            for each, identities in zip(resolved, identified, strict=True):
                ids = self._store_people(each.linked, identities, vocabulary)
                for block in _blocks(each, identities, ids):
                    put_block(blocks, block)
                    loaded.discard(block.key)
                progress.advance(each.linked.size())
        self.former_people.save(self.mentions, vocabulary)
        # These have lost all the mentions that were read of them.
        for key in loaded:
            put_block(blocks, Block(key, (), population=self.mentions.crowded.get(key)))
        for id in self._orphaned.difference(redirects.ids()):
            vocabulary.delete(entry_id("author", id))
        for id, redirect in redirects.final():
            if redirect != stored.get(id):
                document = redirect_document(id, redirect.person, redirect.papers)
                vocabulary.put(entry_id("author", id), document)

    def assignments(self) -> Iterator[tuple[str, dict[int, str]]]:
        """Yield each paper's id and its people by position, in the order of ids.

        An added paper has all its positions; any other has those that have changed.
        """
        return ((paper, dict(people)) for paper, people in self._assigned.groups())

    def _resolve(self, linked: LinkedBlocks) -> _Resolved:
        populations = {
            key: self.mentions.crowded.get(key) or Population(mentions)
            for key, mentions in linked.blocks.items()
        }
        groups = connected_sections(linked.blocks, populations)
        clusters = [it for sections in groups for it in resolve_sections(sections, populations)]
        return _Resolved(linked, clusters, groups, populations)

    def _identify(self, batch: Sequence[_Resolved], redirects: Redirects) -> list[list[Identity]]:
        recalled = self.former_people.recall([it for each in batch for it in each.clusters])
        in_use = self._in_use(recalled.values())
        identified = []
        for linked, clusters, _, _ in batch:
            own: dict[MentionKey, str] = {}
            here = set(linked.previous.values()) if recalled else set()
            for first in (cluster.mentions[0] for cluster in clusters if recalled):
                id = recalled.get(at := (first.paper, first.position))
                if id and (
                    id in here
                    or redirects.leads_to(id, here)
                    or (id not in in_use and self._reserve(id))
                ):
                    own[at] = id
            identified.append(_identities(linked, clusters, redirects, own))
        return identified

    def _assign_ids(self, new_people: list[Identity]) -> None:
        while new_people:
            for identity in new_people:
                identity.id = next(id for id in candidate_ids(identity.name) if self._reserve(id))
            in_use = self._in_use(new.id or "" for new in new_people)
            new_people = [new for new in new_people if new.id in in_use]

    def _in_use(self, ids: Iterable[str]) -> set[str]:
        """Return the ids that are stored, as they may be outside the blocks that were read.

        The people of removed papers do not count. Those who have papers left are reserved.
        """
        if not self._stored:
            return set()
        by_entry = {entry_id("author", id): id for id in ids if id not in self._orphaned}
        found = self._engine.documents(self._stored.vocabulary, list(by_entry)) if by_entry else {}
        return {by_entry[entry] for entry in found}

    def _reserve(self, id: str) -> bool:
        return self._database.execute("INSERT OR IGNORE INTO taken VALUES (?)", (id,)).rowcount > 0

    def _store_people(
        self, linked: LinkedBlocks, identities: list[Identity], vocabulary: BulkWriter
    ) -> dict[MentionKey, str]:
        """Store the people who have changed, and return who each mention is."""
        people = {
            (mention.paper, mention.position): identity.id or ""
            for identity in identities
            for mention in identity.cluster.mentions
        }
        self.former_people.note(linked, people)
        changed = set()
        for at, id in people.items():
            if at in linked.entered or id != linked.previous[at]:
                self._assigned.add(at[0], (at[1], id))
                changed.add(id)
                changed.add(linked.previous.get(at, id))
        for identity in identities:
            id = identity.id or ""
            # Whether a name may cover several people can depend on other people's papers alone.
            if identity.cluster.may_be_several != (id in self.mentions.doubtful):
                changed.add(id)
            if id in changed or id in self._orphaned or id in self._chosen_names:
                vocabulary.put(entry_id("author", id), person_document(profile(identity)))
            self._orphaned.discard(id)
        return people


def _blocks(
    resolved: _Resolved, identities: Sequence[Identity], people: Mapping[MentionKey, str]
) -> Iterator[Block]:
    doubtful = {identity.id for identity in identities if identity.cluster.may_be_several}
    for sections in resolved.groups:
        first, *others = sections
        for key, mentions in sections.items():
            known = [(m, people[m.paper, m.position]) for m in mentions]
            # So each of the sections leads to all the others in two steps.
            linked = others if key == first else [first]
            yield Block(key, known, linked, sorted({id for _, id in known if id in doubtful}))
    for key, population in resolved.populations.items():
        if population.is_crowded:
            yield Block(key, (), population=population)


def _identities(
    linked: LinkedBlocks,
    clusters: Sequence[Cluster],
    redirects: Redirects,
    recalled: Mapping[MentionKey, str],
) -> list[Identity]:
    previous = linked.previous
    identities = inherit_ids(clusters, previous, redirects.former_ids(previous), recalled)
    if previous:
        redirects.give_back(identities, previous.values())
    return identities
