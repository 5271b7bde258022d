"""List the pairs of papers that are likely to be one work, and that matching has left apart."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from indexer.batches import batches
from indexer.engine.connection import Engine
from indexer.ingest.records import RecordStore
from indexer.manage.status import current_generation
from indexer.paper import Paper
from indexer.search.catalogue import Catalogue

_BATCH = 200


@dataclass(frozen=True)
class LikelyPair:
    papers: tuple[Paper, Paper]
    # Why they were not merged.
    reason: str


def likely_duplicates(
    engine: Engine, collection: str, limit: int | None = None, offset: int = 0
) -> Iterator[LikelyPair]:
    """Yield the pairs in the order of their ids."""
    generation = current_generation(engine, collection)
    stored = RecordStore(engine, generation).matching({"exists": {"field": "likely_pairs"}}, _BATCH)
    pairs = ((it.id, id, reason) for it in stored for id, reason in it.similar if id > it.id)
    catalogue = Catalogue(engine, collection)
    for batch in batches(islice(pairs, offset, limit and offset + limit), _BATCH):
        papers = catalogue.papers_by_id([id for pair in batch for id in pair[:2]])
        for one, other, reason in batch:
            if one in papers and other in papers:
                yield LikelyPair((papers[one], papers[other]), reason)
