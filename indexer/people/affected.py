"""Read those stored blocks, and sections of crowded ones, whose people a change can alter."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from typing import Protocol

from indexer.people.blocks import Block, BlockStore, block_link, venue_link
from indexer.people.corrections import Attribution
from indexer.people.mentions import Mention
from indexer.people.odds import Population, given_name
from indexer.people.sections import evidence_links, has_first_initial, links_in_block, section_key
from indexer.text.names.parsing import block_key

# With more new mentions for each of a block's sections, most of those are needed anyway.
_MAX_MENTIONS_PER_SECTION = 0.25


class MentionChanges(Protocol):
    def added_to(self, blocks: Container[str]) -> Iterator[tuple[str, list[Mention]]]: ...

    def removed_attributions(self) -> Iterator[Attribution]: ...


class AffectedBlocks:
    def __init__(
        self, store: BlockStore, changes: MentionChanges, removed_papers: Container[str]
    ) -> None:
        self._store = store
        self._changes = changes
        self._removed_papers = removed_papers
        self._asked: set[str] = set()
        # By crowded block: how many more mentions have each given name, and each venue.
        self._gains: defaultdict[str, tuple[Counter[str], Counter[str]]] = defaultdict(
            lambda: (Counter(), Counter())
        )
        # Of the crowded blocks that were read: as stored, and once `read` has ended, as changed.
        self.populations: dict[str, Population] = {}

    def read(self, keys: Iterable[str], links: Collection[str]) -> Iterator[Block]:
        """Yield what is affected, given the added mentions' blocks and their `links` to others."""
        keys = {*keys, *(block_key(old.name) for old in self._changes.removed_attributions())}
        found = self._store.keys_with([*sorted(links), *map(block_link, sorted(keys))])
        yield from self._with_linked([*keys, *found])
        yield from self._with_linked(self._of_changed_names(links))
        # Only now are all removed mentions known.
        after = {key: self.populations[key].changed(*gains) for key, gains in self._gains.items()}
        yield from self._with_linked(self._with_other_odds(after))
        self.populations |= after

    def _of_changed_names(self, links: Container[str]) -> Iterator[str]:
        """Yield the sections that lose a mention, and those which an added one may join."""
        for old in self._changes.removed_attributions():
            if (key := block_key(old.name)) in self.populations:
                yield section_key(key, given_name(old.name))
        # J. Ada Venn is in another block, and may be any Ada Venn.
        for key in self.populations:
            if block_link(key) in links:
                yield from self._sections(key)
        wanted: set[str] = set()
        for key, added in self._changes.added_to(self.populations):
            self._count(key, added, 1)
            are_many = len(added) > _MAX_MENTIONS_PER_SECTION * len(self.populations[key].names)
            if are_many or any(map(has_first_initial, added)):
                yield from self._sections(key)
                continue
            for mention in added:
                yield section_key(key, given_name(mention.name))
                wanted.update(links_in_block(mention), evidence_links(mention))
        yield from self._store.keys_with(sorted(wanted))

    def _with_other_odds(self, after: Mapping[str, Population]) -> Iterator[str]:
        """Yield the sections for which a rounded count of their block has changed."""
        wanted: list[str] = []
        for key, new in after.items():
            old = self.populations[key]
            if old.is_same_size(new):
                shares = old.venue_shares.items() - new.venue_shares.items()
                wanted += [venue_link(key, venue) for venue, _ in shares]
            else:
                yield from self._sections(key)
        yield from self._store.keys_with(wanted)

    def _sections(self, key: str) -> Iterator[str]:
        return (section_key(key, given) for given in self.populations[key].names)

    def _with_linked(self, keys: Iterable[str]) -> Iterator[Block]:
        wanted = set(keys)
        while pending := sorted(wanted - self._asked):
            self._asked.update(pending)
            for block in self._store.blocks(pending):
                wanted.update(block.linked)
                if block.population:
                    self.populations[block.key] = block.population
                elif (whole := block_key(block.mentions[0][0].name)) != block.key:
                    wanted.add(whole)
                    if gone := [it for it, _ in block.mentions if it.paper in self._removed_papers]:
                        self._count(whole, gone, -1)
                yield block

    def _count(self, key: str, mentions: Sequence[Mention], change: int) -> None:
        names, venues = self._gains[key]
        for mention in mentions:
            names[given_name(mention.name)] += change
            if mention.venue:
                venues[mention.venue] += change
