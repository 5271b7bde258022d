"""The collection behind the tools, and the start of the local engine in the background."""

import threading
from concurrent.futures import Future
from dataclasses import dataclass

from indexer.embeddings import Embeddings
from indexer.engine.connection import connect
from indexer.engine.local import LocalEngine
from indexer.errors import EngineError
from indexer.mcp.background import in_background
from indexer.progress import Progress
from indexer.search.catalogue import Catalogue
from indexer.search.reader import IndexReader
from indexer.settings import Settings

# Many clients give up on a call after a minute.
_WAIT_SECONDS = 45


@dataclass(frozen=True)
class Options:
    # The site's address without a final slash, or empty.
    site_url: str = ""
    # Whether whole pages of PDFs may be read even if the site does not serve the files.
    pdf_pages: bool = False


@dataclass(frozen=True)
class Collection:
    name: str
    catalogue: Catalogue
    reader: IndexReader
    options: Options


class Connection:
    """Opens the collection, and starts the local engine whenever it is not running."""

    def __init__(self, settings: Settings, options: Options, progress: Progress) -> None:
        self._settings, self._options, self._progress = settings, options, progress
        self._local = None if settings.engine_urls else LocalEngine(settings)
        self._opening: Future[Collection] | None = None
        self._lock = threading.Lock()

    def start(self) -> Future[Collection]:
        """Begin to open the collection unless it is open or opening, and return at once."""
        with self._lock:
            if self._opening is None or self._is_lost(self._opening):
                self._opening = in_background(self._open)
            return self._opening

    def collection(self) -> Collection:
        """Wait for the engine. Raises PaperfacetError if the collection cannot be read now."""
        try:
            collection = self.start().result(_WAIT_SECONDS)
        except TimeoutError:
            raise EngineError(
                "The search engine is still starting. Its first start downloads it, which can "
                "take minutes. Call this tool again."
            ) from None
        collection.catalogue.summary()
        return collection

    def _is_lost(self, opening: Future[Collection]) -> bool:
        if not opening.done():
            return False
        return bool(opening.exception() or (self._local and not self._local.url()))

    def _open(self) -> Collection:
        if self._local and self._local.start(self._progress):
            self._progress.say("It keeps running until: paperfacet engine stop")
        engine, name = connect(self._settings), self._settings.collection
        catalogue = Catalogue(engine, name, Embeddings(engine, self._settings), wait=True)
        return Collection(name, catalogue, IndexReader(engine, name), self._options)
