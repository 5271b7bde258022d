"""The people index: for each block of alike names, its mentions and who they are.

A crowded block is a document with its population, and one more for each of its sections.
"""

import base64
import hashlib
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import msgspec

from indexer.batches import batches
from indexer.engine.bulk import BulkWriter
from indexer.engine.connection import Engine
from indexer.people.mentions import Mention, has_id
from indexer.people.middle_names import second_block
from indexer.people.odds import Population
from indexer.people.sections import evidence_links, has_first_initial, links_in_block
from indexer.people.sections import identifiers as identifiers
from indexer.text.names.parsing import block_key

_BLOCKS_PER_REQUEST = 500
_IDENTIFIERS_PER_REQUEST = 5000
_MAX_UNCOMPRESSED_BYTES = 1000
_decode_mentions = msgspec.msgpack.Decoder(list[tuple[Mention, str]]).decode
_decode_counts = msgspec.msgpack.Decoder(tuple[dict[str, int], dict[str, int]]).decode


@dataclass(frozen=True)
class Block:
    """A block or a section of one."""

    key: str
    # Each with its person's id.
    mentions: Sequence[tuple[Mention, str]]
    # Others with which it must be resolved, as when the same people occur under another name.
    linked: Sequence[str] = ()
    # The ids of those of its people who may be several.
    doubtful: Sequence[str] = ()
    # Only of a crowded block, which has no mentions of its own.
    population: Population | None = None


def block_link(key: str) -> str:
    """Return the identifier of the blocks that have a name which may also be in this block."""
    return f"block:{key}"


def venue_link(key: str, venue: str) -> str:
    """Return the identifier of a crowded block's sections whose odds depend on a venue's share."""
    return f"venue:{key}:{venue}"


def put_block(writer: BulkWriter, block: Block) -> None:
    id = _document_id(block.key)
    if block.population:
        counts = block.population.names, block.population.venues
        writer.put(id, {"block": block.key, "population": _packed(counts)})
    elif block.mentions:
        document = {
            "block": block.key,
            "linked": block.linked,
            "identifiers": sorted(_identifiers_of(block)),
            "mentions": _packed(block.mentions),
        }
        writer.put(id, document | {"doubtful": block.doubtful} if block.doubtful else document)
    else:
        writer.delete(id)


class BlockStore:
    def __init__(self, engine: Engine, index: str) -> None:
        self._engine = engine
        self._index = index

    def blocks(self, keys: Sequence[str]) -> Iterator[Block]:
        for ids in batches(map(_document_id, keys), _BLOCKS_PER_REQUEST):
            for stored in self._engine.documents(self._index, ids).values():
                if "population" in stored:
                    counts = _decode_counts(_unpacked(stored["population"]))
                    yield Block(stored["block"], (), population=Population.of_counts(*counts))
                else:
                    mentions = _decode_mentions(_unpacked(stored["mentions"]))
                    doubtful = stored.get("doubtful", ())
                    yield Block(stored["block"], mentions, stored["linked"], doubtful)

    def keys_with(self, ids: Sequence[str]) -> Iterator[str]:
        """Yield the keys of the blocks and sections in which any of these identifiers occurs."""
        for batch in batches(ids, _IDENTIFIERS_PER_REQUEST):
            body = {
                "query": {"terms": {"identifiers": batch}},
                "sort": [{"block": {"order": "asc"}}],
                "_source": False,
            }
            yield from (hit["sort"][0] for hit in self._engine.scan(self._index, body))


def _identifiers_of(block: Block) -> set[str]:
    mentions = [mention for mention, _ in block.mentions]
    ids = {id for mention in filter(has_id, mentions) for id in identifiers(mention)}
    ids.update(block_link(key) for mention in mentions if (key := second_block(mention.name)))
    if (whole := block_key(mentions[0].name)) != block.key:
        ids.update(link for mention in mentions for link in links_in_block(mention))
        for mention in filter(has_first_initial, mentions):
            ids.update(evidence_links(mention))
        ids.update(venue_link(whole, mention.venue) for mention in mentions if mention.venue)
    return ids


def _packed(value: object) -> str:
    data = msgspec.msgpack.encode(value)
    # Most blocks are small, and setting up zlib's tables would be most of their cost.
    level = 1 if len(data) > _MAX_UNCOMPRESSED_BYTES else 0
    packer = zlib.compressobj(level, wbits=12, memLevel=4)
    packed = packer.compress(data) + packer.flush()
    return base64.b64encode(packed).decode()


def _unpacked(text: str) -> bytes:
    return zlib.decompress(base64.b64decode(text))


def _document_id(key: str) -> str:
    # The engine takes ids of 1 to 512 bytes.
    return key if 0 < len(key) <= 100 else hashlib.sha256(key.encode()).hexdigest()
