"""Buffer on disk the mentions that a change touches, and read them back block by block."""

import sqlite3
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Self

import msgspec

from indexer.external_sort import ExternalSorter
from indexer.paper import Paper
from indexer.people.affected import AffectedBlocks
from indexer.people.blocks import BlockStore, block_link
from indexer.people.corrections import Attribution, attributions_of, people_by_position
from indexer.people.ids import MentionKey
from indexer.people.mentions import Mention, has_id, mentions_of
from indexer.people.middle_names import second_block
from indexer.people.odds import Population
from indexer.people.sections import identifiers
from indexer.text.names.parsing import block_key
from indexer.union_find import component_roots

_MAX_PENDING_LINKS = 100_000
_encode = msgspec.msgpack.Encoder().encode
_decode_attributions = msgspec.msgpack.Decoder(list[Attribution]).decode

# A mention, who it was before this change, and whether the change writes its paper.
_Entry = tuple[Mention, str | None, bool]
_Block = tuple[str, list[_Entry]]


@dataclass
class LinkedBlocks:
    """Blocks that must be resolved together, because they may share a person."""

    blocks: dict[str, list[Mention]] = field(default_factory=dict)
    # Who each mention was before this change.
    previous: dict[MentionKey, str] = field(default_factory=dict)
    # The mentions on papers that this change writes.
    entered: set[MentionKey] = field(default_factory=set)

    def add(self, block: str, entries: Sequence[_Entry]) -> Self:
        self.blocks[block] = [mention for mention, _, _ in entries]
        for mention, person, entered in entries:
            if person:
                self.previous[mention.paper, mention.position] = person
            if entered:
                self.entered.add((mention.paper, mention.position))
        return self

    def size(self) -> int:
        return sum(map(len, self.blocks.values()))


class MentionBuffer:
    def __init__(self, database: sqlite3.Connection, corrections: Sequence[Attribution]) -> None:
        self._database = database
        self._corrections: dict[str, list[Attribution]] = {}
        for correction in corrections:
            self._corrections.setdefault(correction.paper, []).append(correction)
        database.executescript(
            """
            CREATE TABLE removed (paper TEXT PRIMARY KEY, attributions BLOB);
            CREATE TABLE links (key TEXT, block TEXT, PRIMARY KEY (key, block)) WITHOUT ROWID;
            """
        )
        self._mentions: ExternalSorter[_Entry] = ExternalSorter(database, list[_Entry])
        self._links: set[tuple[str, str]] = set()
        self._any_removed = False
        # Of the stored blocks that are crowded, and so may be loaded only in part.
        self.crowded: dict[str, Population] = {}
        # Those of the loaded people who are stored as possibly several.
        self.doubtful: set[str] = set()

    def remove(self, paper: Paper) -> None:
        """Note that a stored paper is being deleted, or is about to be added in a new form."""
        self._any_removed = True
        row = (paper.id, _encode(attributions_of(paper)))
        self._database.execute("INSERT OR REPLACE INTO removed VALUES (?, ?)", row)

    def add(self, paper: Paper, former_ids: Sequence[str]) -> None:
        ids = (paper.id or "", *former_ids)
        pins = people_by_position(
            [each for id in ids for each in self._corrections.get(id, ())], paper
        )
        previous = people_by_position([each for id in ids for each in self._previous(id)], paper)
        for mention in mentions_of(paper):
            if mention.position in pins:
                mention = msgspec.structs.replace(mention, pin=pins[mention.position])
            person = previous.get(mention.position)
            self._add_mention(block_key(mention.name), mention, person, entered=True)

    def added_to(self, blocks: Container[str]) -> Iterator[tuple[str, list[Mention]]]:
        for block, entries in self._mentions.peek(blocks):
            yield block, [mention for mention, _, entered in entries if entered]

    def removed_attributions(self) -> Iterator[Attribution]:
        for (attributions,) in self._database.execute("SELECT attributions FROM removed"):
            yield from _decode_attributions(attributions)

    def previous_people(self) -> Iterator[str]:
        """Yield the previous person ids that some mention can pass on."""
        query = "SELECT DISTINCT key FROM links WHERE key GLOB 'person:*'"
        return (key.removeprefix("person:") for (key,) in self._flush_links().execute(query))

    def load_stored_blocks(self, store: BlockStore) -> set[str]:
        """Load the stored mentions that the change can affect. Return the keys of what was read."""
        keys = self._mentions.keys()
        keys.update(key for (key,) in self._flush_links().execute("SELECT block FROM links"))
        links = {key for (key,) in self._database.execute("SELECT key FROM links")}
        removed = {paper for (paper,) in self._database.execute("SELECT paper FROM removed")}
        affected = AffectedBlocks(store, self, removed)
        loaded: set[str] = set()
        for block in affected.read(keys, links):
            loaded.add(block.key)
            self.doubtful.update(block.doubtful)
            for mention, person in block.mentions:
                if mention.paper not in removed:
                    self._add_mention(block_key(mention.name), mention, person, entered=False)
        self.crowded = {key: it for key, it in affected.populations.items() if it.is_crowded}
        return loaded

    def size(self) -> int:
        return self._mentions.size

    def linked_blocks(self) -> Iterator[LinkedBlocks]:
        """Yield the blocks, linked ones together, emptying the buffer."""
        roots = self._roots()
        by_root: ExternalSorter[_Block] = ExternalSorter(self._database, list[_Block])
        for block, entries in self._mentions.groups():
            if block in roots:
                by_root.add(roots[block], (block, entries))
            else:
                yield LinkedBlocks().add(block, entries)
        for _, blocks in by_root.groups():
            together = LinkedBlocks()
            for block, entries in blocks:
                together.add(block, entries)
            yield together

    def _previous(self, paper_id: str) -> list[Attribution]:
        query = "SELECT attributions FROM removed WHERE paper = ?"
        row = self._any_removed and self._database.execute(query, (paper_id,)).fetchone()
        return _decode_attributions(row[0]) if row else []

    def _add_mention(self, block: str, mention: Mention, person: str | None, entered: bool) -> None:
        self._mentions.add(block, (mention, person, entered))
        if person:
            self._links.add((f"person:{person}", block))
        if has_id(mention):
            self._links.update((id, block) for id in identifiers(mention))
        if other := second_block(mention.name):
            self._links.update((block_link(other), each) for each in (block, other))
        if len(self._links) > _MAX_PENDING_LINKS:
            self._flush_links()

    def _flush_links(self) -> sqlite3.Connection:
        """Write the pending links to the database, and return it."""
        self._database.executemany("INSERT OR IGNORE INTO links VALUES (?, ?)", sorted(self._links))
        self._links.clear()
        return self._database

    def _roots(self) -> dict[str, str]:
        """Map each block that is linked to others to the first of them all."""
        shared = "SELECT json_group_array(block) FROM links GROUP BY key HAVING count(*) > 1"
        return component_roots(
            msgspec.json.decode(blocks) for (blocks,) in self._flush_links().execute(shared)
        )
