"""A collection's generations, and the aliases through which readers see one of them."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime

from indexer.engine.connection import Engine, Json
from indexer.engine.session import MissingError
from indexer.errors import NoCollectionError, SchemaError
from mappings import OLDEST_SERVED_VERSION, SCHEMA_VERSION, index_definition

PARTS = ("papers", "records", "people", "vocabulary")
# The others are smaller, and are read by id or by a few keys, which one shard does best.
_SHARDED = ("papers", "records")


@dataclass(frozen=True)
class Generation:
    """A collection's set of indexes. Without a stamp, the aliases of the current set."""

    collection: str
    stamp: str | None = None

    def index(self, part: str) -> str:
        name = f"paperfacet.{self.collection}.{part}"
        return f"{name}.{self.stamp}" if self.stamp else name

    @property
    def papers(self) -> str:
        return self.index("papers")

    @property
    def records(self) -> str:
        return self.index("records")

    @property
    def people(self) -> str:
        return self.index("people")

    @property
    def vocabulary(self) -> str:
        return self.index("vocabulary")

    @property
    def texts(self) -> str:
        """The index of the PDFs' pages, which all generations share."""
        return Generation(self.collection).index("texts")


def no_collection(collection: str) -> NoCollectionError:
    return NoCollectionError(
        f"The collection '{collection}' has no papers yet. Import some: paperfacet index PATH"
    )


def check_schema(collection: str, version: int, *, rebuilding: bool = False) -> None:
    if version > SCHEMA_VERSION:
        raise SchemaError(
            f"The collection '{collection}' has schema version {version}, and this Paperfacet "
            f"knows versions up to {SCHEMA_VERSION}. Upgrade Paperfacet."
        )
    if version < OLDEST_SERVED_VERSION and not rebuilding:
        raise SchemaError(
            f"The collection '{collection}' has the older schema version {version}. "
            "Upgrade it: paperfacet rebuild"
        )


class Generations:
    """Creates, publishes and deletes generations. Hold the lease to change them."""

    def __init__(self, engine: Engine, collection: str) -> None:
        self._engine = engine
        self._collection = collection
        self._aliases = Generation(collection)
        self._previous_alias = self._aliases.index("previous")

    def current(self) -> Generation | None:
        return self._aliased_by(self._aliases.papers, self._indexes())

    def checked_current(self, *, rebuilding: bool) -> Generation | None:
        """Return the current generation; raise SchemaError if this version cannot use it."""
        if current := self.current():
            check_schema(self._collection, self.schema_version(current), rebuilding=rebuilding)
        return current

    def previous(self) -> Generation | None:
        return self._aliased_by(self._previous_alias, self._indexes())

    def schema_version(self, generation: Generation) -> int:
        return int(self._engine.metadata(generation.papers)["schema_version"])

    def is_outdated(self, generation: Generation) -> bool:
        return self.schema_version(generation) < SCHEMA_VERSION

    def create(self, papers_definition: Json | None = None) -> Generation:
        stamp = f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"
        generation = Generation(self._collection, stamp)

        def create(part: str) -> None:
            definition = (part == "papers" and papers_definition) or index_definition(part)
            self._engine.create_index(generation.index(part), definition, sharded=part in _SHARDED)

        # The engine then records the start of their shards in one change of the cluster's state.
        with ThreadPoolExecutor(len(PARTS)) as pool:
            list(pool.map(create, PARTS))
        # The indexes that outlive generations get as many replicas as the new one.
        for index in self._indexes():
            if index.split(".")[2] not in PARTS:
                self._engine.replicate(index)
        return generation

    def publish(self, generation: Generation, *, keep_current: bool = True) -> None:
        """Show `generation` to readers, in one step; the one they saw becomes the previous."""
        indexes = self._indexes()
        current = self._aliased_by(self._aliases.papers, indexes)
        # Generations of different schema versions need not have the same parts.
        targets = {self._aliases.index(part): generation.index(part) for part in PARTS}
        if current and keep_current:
            targets[self._previous_alias] = current.papers
        actions: list[Json] = [
            {"remove": {"index": index, "alias": alias, "must_exist": True}}
            for index, aliases in indexes.items()
            for alias in sorted(aliases & targets.keys())
        ]
        actions += [
            {"add": {"index": index, "alias": alias}}
            for alias, index in targets.items()
            if index in indexes
        ]
        try:
            self._engine.update_aliases(actions)
        except MissingError:
            # A repeat of a request whose answer was lost finds its work done.
            if self.current() != generation:
                raise

    def delete_unused(self) -> None:
        """Delete every generation but the current and the previous, half-built ones included."""
        indexes = self._indexes()
        kept = (self._aliased_by(a, indexes) for a in (self._aliases.papers, self._previous_alias))
        in_use = {generation.index(part) for generation in filter(None, kept) for part in PARTS}
        unused = (index for index in indexes.keys() - in_use if index.split(".")[2] in PARTS)
        self._engine.delete_index(*unused)

    def drop(self) -> None:
        """Delete the whole collection."""
        self._engine.delete_index(*self._indexes())

    def _indexes(self) -> dict[str, set[str]]:
        return self._engine.aliases(self._aliases.index("*"))

    def _aliased_by(self, alias: str, indexes: dict[str, set[str]]) -> Generation | None:
        for index, aliases in indexes.items():
            if alias in aliases:
                return Generation(self._collection, index.rpartition(".")[2])
        return None
