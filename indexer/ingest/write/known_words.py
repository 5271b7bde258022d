"""Add the words of new papers to the collection's word filter."""

from collections.abc import Iterable

from indexer.engine.bulk import BulkWriter
from indexer.engine.connection import Engine
from indexer.paper import Paper
from indexer.schema.vocabulary import WORDS_ID, entry_words, words_document
from indexer.text.words.word_filter import WordFilter, plain_words

_MAX_WAITING = 200_000


class KnownWords:
    """No word is ever taken out, since one too many only costs a search a little time."""

    def __init__(self) -> None:
        self._filter = WordFilter()
        # Most words come again and again, and a set takes them as they are written.
        self._waiting: set[str] = set()

    def add_paper(self, paper: Paper) -> None:
        self._waiting.update(" ".join((paper.text, *paper.keywords)).split())
        if len(self._waiting) > _MAX_WAITING:
            self._flush()

    def add_keys(self, keys: Iterable[str]) -> None:
        for key in keys:
            self._filter.add_key(key)

    def save(self, engine: Engine, index: str | None, writer: BulkWriter) -> None:
        """Store the words beside those that `index` holds; None stands for an empty index."""
        self._flush()
        if index:
            # A filter that lacked the stored papers' words would hide them.
            if not (stored := entry_words(engine.documents(index, [WORDS_ID]).get(WORDS_ID))):
                return
            self._filter.update(stored)
        writer.put(WORDS_ID, words_document(self._filter))

    def _flush(self) -> None:
        self._filter.add({word for text in self._waiting for word in plain_words(text)})
        self._waiting.clear()
