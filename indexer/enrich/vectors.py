"""Encode the papers that have no vector yet."""

import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Protocol, Self

from indexer.batches import batches
from indexer.embeddings.store import VectorStore, text_keys
from indexer.engine.connection import Engine
from indexer.engine.generations import Generation, Generations
from indexer.enrich.progress import PublishedProgress
from indexer.schema.paper_document import from_document

# Together a few seconds of work: all that a kill can lose.
_TEXTS_PER_BATCH = 128
# One keeps the cores busy while the other waits for the engine.
_BATCHES_AT_ONCE = 2
_KEYS_PER_BATCH = 5000


class TextEncoder(Protocol):
    @property
    def name(self) -> str: ...

    def encode(self, texts: Sequence[str]) -> Any: ...


def embed(
    engine: Engine, collection: str, encoder: TextEncoder, published: PublishedProgress
) -> int:
    """Encode the texts without a vector and count them. Kept by text, they need no lease."""
    with BackgroundEncoding(engine, collection, encoder) as encoding:
        return encoding.finish(published)


class BackgroundEncoding:
    """Encodes and stores the missing vectors while the caller does other work.

    Leaving the block drops the batches that have not begun.
    """

    def __init__(self, engine: Engine, collection: str, encoder: TextEncoder) -> None:
        self._engine = engine
        self._collection = collection
        self._encoder = encoder
        self._store = VectorStore(engine, collection, encoder.name)
        self._papers = Generation(collection).papers
        self._workers = ThreadPoolExecutor(_BATCHES_AT_ONCE, "encoding")
        self._encoding = threading.Lock()
        self._total = 0
        self._batches: list[Future[int]] = []

    def __enter__(self) -> Self:
        ids = self._papers_without_vector()
        self._total = len(ids)
        self._batches = [
            self._workers.submit(self._encode, some) for some in batches(ids, _TEXTS_PER_BATCH)
        ]
        return self

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        self._workers.shutdown(cancel_futures=True)

    def finish(self, published: PublishedProgress) -> int:
        """Wait for the vectors, tell readers of them, and return how many texts had none."""
        published.begin("Reading for meaning", self._total)
        # Each announcement has readers rebuild their cache, which is slow in a large collection.
        interval, announced = max(30, self._engine.count(self._papers) / 1000), time.monotonic()
        for batch in self._batches:
            published.advance(batch.result())
            if time.monotonic() - announced > interval:
                published.announce_vectors(self._encoder.name)
                announced = time.monotonic()
        # Even with nothing new, since a pass may have been killed just before it could.
        published.announce_vectors(self._encoder.name)
        published.end()
        if self._total:
            _prune(self._engine, self._collection, self._store)
        return self._total

    def _papers_without_vector(self) -> list[str]:
        """Return one paper's id for each text that has no vector."""
        wanted: dict[str, str] = {}
        for batch in batches(text_keys(self._engine, self._papers), _KEYS_PER_BATCH):
            ids = {key: id for id, key in batch}
            wanted.update((key, ids[key]) for key in self._store.missing(list(ids)))
        return list(wanted.values())

    def _encode(self, ids: Sequence[str]) -> int:
        found = map(from_document, self._engine.documents(self._papers, ids).values())
        if texts := {paper.text_key: paper.text for paper in found}:
            # The encoder uses every core, and more threads would only slow the keywords and search.
            with self._encoding:
                vectors = self._encoder.encode(list(texts.values()))
            self._store.put(dict(zip(texts, vectors, strict=True)))
        return len(ids)


def _prune(engine: Engine, collection: str, store: VectorStore) -> None:
    """Delete the vectors that not even a rollback could need."""
    generations = Generations(engine, collection)
    kept = filter(None, (generations.current(), generations.previous()))
    store.prune({key for each in kept for _, key in text_keys(engine, each.papers)})
