"""Keep the text and the copy of each PDF for as long as some record names it."""

from collections.abc import Callable, Iterator

from indexer.engine.connection import Engine
from indexer.engine.generations import Generations
from indexer.ingest.records import RecordStore
from indexer.ingest.scratch import ScratchDatabase
from indexer.ingest.write.texts import TextStore
from indexer.pdf_copies import PdfCopies
from indexer.progress import Progress
from indexer.schema.full_text import PdfText


class PdfStore:
    def __init__(
        self, engine: Engine, collection: str, check: Callable[[], None], progress: Progress
    ) -> None:
        self.texts = TextStore(engine, collection)
        self._copies = PdfCopies(engine.settings.home, collection)
        self._engine = engine
        self._generations = Generations(engine, collection)
        self._check = check
        self._progress = progress

    def add(self, scratch: ScratchDatabase) -> None:
        """Store the texts of PDFs and copy the files. This comes before any record names them."""

        def copied() -> Iterator[PdfText]:
            for text, original in scratch.texts():
                if original:
                    self._copies.add(text.id, original)
                yield text
                self._progress.advance()

        if scratch.text_count:
            self._progress.begin("Storing the text of PDFs", scratch.text_count)
            self.texts.put(copied(), self._check)

    def delete_unused(self) -> None:
        """Delete the texts and copies of PDFs that no undo or rollback can bring back."""
        if not self.texts.exists():
            return
        unused = set(self.texts.ids())
        current = self._generations.checked_current(rebuilding=True)
        for generation in filter(None, (current, self._generations.previous())):
            unused -= RecordStore(self._engine, generation).pdf_ids()
        self._check()
        for id in unused:
            self._copies.remove(id)
        self.texts.delete(sorted(unused), self._check)
