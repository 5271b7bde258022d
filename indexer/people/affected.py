"""Read those stored blocks, and sections of crowded ones, whose people a change can alter."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence

from indexer.people.blocks import Block, BlockStore, block_link, venue_link
from indexer.people.mentions import Mention
from indexer.people.odds import Population, given_name
from indexer.people.sections import evidence_links, has_first_initial, links_in_block, section_key
from indexer.text.names.parsing import block_key


class AffectedBlocks:
    """`added` gives the new mentions of some blocks. The others describe the papers that go."""

    def __init__(
        self,
        store: BlockStore,
        added: Callable[[Collection[str]], Mapping[str, Sequence[Mention]]],
        removed_papers: Collection[str],
        removed_names: Iterable[str],
    ) -> None:
        self._store = store
        self._added = added
        self._removed_papers = removed_papers
        self._removed_names: defaultdict[str, set[str]] = defaultdict(set)
        for name in removed_names:
            self._removed_names[block_key(name)].add(name)
        self._removed: defaultdict[str, list[Mention]] = defaultdict(list)
        self._asked: set[str] = set()
        # Of the crowded blocks that were read: as stored, and once `read` has ended, as changed.
        self.populations: dict[str, Population] = {}

    def read(self, keys: Iterable[str], links: Collection[str]) -> Iterator[Block]:
        """Yield what the added mentions lead to, by their blocks' `keys` and their `links`."""
        keys = {*keys, *self._removed_names}
        found = self._store.keys_with([*sorted(links), *map(block_link, sorted(keys))])
        yield from self._with_linked([*keys, *found])
        touched = sorted(keys & self.populations.keys())
        added = self._added(touched)
        yield from self._with_linked(self._named(touched, added, links))
        # Only now are all removed mentions known.
        after = {
            key: self.populations[key].changed(added.get(key, ()), self._removed[key])
            for key in touched
        }
        yield from self._with_linked(self._with_other_odds(after))
        self.populations |= after

    def _named(
        self, keys: list[str], added: Mapping[str, Sequence[Mention]], links: Collection[str]
    ) -> Iterator[str]:
        """Yield the sections that have a name which the added and removed names may join."""
        wanted: set[str] = set()
        for key in keys:
            new = added.get(key, ())
            # A. Venn may be any of them, and so may J. Ada Venn, who is in another block.
            if block_link(key) in links or any(map(has_first_initial, new)):
                yield from self._sections(key)
                continue
            names = self._removed_names[key].union(mention.name for mention in new)
            yield from (section_key(key, given_name(name)) for name in names)
            for mention in new:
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
                    gone = (it for it, _ in block.mentions if it.paper in self._removed_papers)
                    self._removed[whole] += gone
                yield block
