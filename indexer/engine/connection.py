"""The requests that Paperfacet makes, each meaning the same on Elasticsearch and OpenSearch."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec
from elasticsearch import Elasticsearch

from indexer.batches import batches
from indexer.engine import timing
from indexer.engine.local import LocalEngine
from indexer.engine.score_scale import with_bm25_boost
from indexer.engine.session import (
    ConflictError,
    MissingError,
    PartialError,
    Session,
    failure_reason,
)
from indexer.errors import EngineError
from indexer.settings import Settings

Json = dict[str, Any]
T = TypeVar("T")
# A name has up to 255 bytes, and the engine takes a request line of 4 KB.
_NAMES_PER_REQUEST = 15


@dataclass(frozen=True)
class Revision:
    """A document's sequence number and primary term, for optimistic concurrency control."""

    sequence: int
    term: int


class Engine:
    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def address(self) -> str:
        return self._session.address

    @property
    def settings(self) -> Settings:
        return self._session.settings

    @property
    def patience(self) -> float:
        return self._session.patience

    def product(self) -> str:
        """Return the server's name, with its version if the credentials may read that."""
        answer = self._call(
            lambda client: client.options(ignore_status=403).nodes.info(
                node_id="_local", metric="os"
            )
        )
        versions = [node["version"] for node in answer.body.get("nodes", {}).values()]
        return " ".join([self._session.product, *versions])

    def search(self, index: str, body: Json) -> Json:
        """Run a search. Raise rather than return the results of only some shards."""
        options = {"allow_partial_search_results": False, **_shard_preference(body)}

        def request(client: Elasticsearch) -> Json:
            answer = client.search(index=index, body=self._scaled(body), **options)
            return _require_complete(answer.body)

        return self._read_through_alias(request)

    def search_each(self, searches: Sequence[tuple[str, Json]]) -> list[Json]:
        """Run several searches, each an index and a body, in one request."""

        def lines() -> Iterator[Json]:
            for index, body in searches:
                yield {"index": index, **_shard_preference(body)}
                yield self._scaled(body)

        answers = self._call(lambda client: client.msearch(searches=list(lines())))["responses"]
        # One that failed is made again alone, which retries it or names the cause.
        return [
            answer if "error" not in answer and _is_complete(answer) else self.search(*search)
            for search, answer in zip(searches, answers, strict=True)
        ]

    def scan(self, index: str, body: Json, batch: int = 1000) -> Iterator[Json]:
        """Yield every hit of a search whose sort leaves no ties.

        If `index` is an alias that moves meanwhile, the hits are still those of one index.
        """
        body = {**body, "size": batch, "track_total_hits": False}
        source = index
        while True:
            try:
                hits = self.search(source, body)["hits"]["hits"]
            except MissingError:
                if source == index:
                    raise
                raise EngineError(
                    "The collection was replaced while it was being read. Try again."
                ) from None
            yield from hits
            if len(hits) < batch:
                return
            source = hits[-1]["_index"]
            body = {**body, "search_after": hits[-1]["sort"]}

    def documents(self, index: str, ids: Sequence[str]) -> dict[str, Json]:
        """Return those of the documents that exist, by id."""
        if not ids:
            return {}
        return self._read_through_alias(
            lambda client: _by_id(client.mget(index=index, ids=ids)["docs"])
        )

    def documents_across(self, wanted: Sequence[tuple[str, str]]) -> dict[str, Json]:
        """Return documents by id from several indexes at once, each given as index and id."""
        docs = [{"_index": index, "_id": id} for index, id in wanted]
        return self._read_through_alias(lambda client: _by_id(client.mget(docs=docs)["docs"]))

    def read(self, index: str, id: str) -> tuple[Json, Revision] | None:
        try:
            answer = self._call(lambda client: client.get(index=index, id=id))
        except MissingError:
            return None
        return answer["_source"], Revision(answer["_seq_no"], answer["_primary_term"])

    def put(self, index: str, id: str, document: Json) -> None:
        """Write a document so that an attempt which arrives late cannot undo a later write."""
        while True:
            stored, seen = self.read(index, id) or (None, None)
            # A conflict may have been with this very write, whose answer was lost.
            if msgspec.json.encode(stored) == msgspec.json.encode(document):
                return
            with suppress(ConflictError):
                self.replace(index, id, document, seen)
                return

    def replace(self, index: str, id: str, document: Json, seen: Revision | None) -> Revision:
        """Write a document that is still as `seen` (None: absent), or raise ConflictError."""
        condition: Json = (
            {"if_seq_no": seen.sequence, "if_primary_term": seen.term}
            if seen
            else {"op_type": "create"}
        )
        answer = self._call(
            lambda client: client.index(index=index, id=id, document=document, **condition)
        )
        return Revision(answer["_seq_no"], answer["_primary_term"])

    def remove(self, index: str, id: str, seen: Revision) -> None:
        self._call(
            lambda client: client.delete(
                index=index, id=id, if_seq_no=seen.sequence, if_primary_term=seen.term
            )
        )

    def bulk(self, index: str, lines: bytes) -> list[Json]:
        """Send newline-delimited actions; each action's outcome comes back in order."""
        answer = self._call(
            lambda client: client.bulk(
                index=index,
                operations=[lines],  # type: ignore[list-item]
                filter_path=["items.*.status", "items.*.error"],
            )
        )
        return [outcome for item in answer["items"] for outcome in item.values()]

    def create_index(self, index: str, definition: Json, *, sharded: bool = False) -> None:
        """Make the index, with the shards and replicas of the settings, unless it exists."""
        shards = {"number_of_shards": self._session.settings.shards if sharded else 1}
        body = {**definition, "settings": definition["settings"] | shards | self._replication()}
        with suppress(ConflictError):
            self._call(lambda client: client.indices.create(index=index, body=body))

    def replicate(self, index: str) -> None:
        """Give an existing index the replicas of the settings."""
        settings = self._replication()
        self._call(lambda client: client.indices.put_settings(index=index, settings=settings))

    def delete_index(self, *indexes: str) -> None:
        """Delete those of the indexes that exist. Several at once cost little more than one."""

        def delete(names: list[str]) -> None:
            self._call(lambda client: client.indices.delete(index=names, ignore_unavailable=True))

        for batch in batches(indexes, _NAMES_PER_REQUEST):
            # Another writer may delete one of them after the engine has resolved the names.
            try:
                delete(batch)
            except MissingError:
                with suppress(MissingError):
                    delete(batch)

    def refresh(self, index: str) -> None:
        def request(client: Elasticsearch) -> None:
            if client.indices.refresh(index=index)["_shards"]["failed"]:
                raise PartialError(f"The search engine could not refresh all of {index}.")

        self._call(request)

    def merge_segments(self, index: str, most: int) -> None:
        """Force-merge each shard to at most `most` segments. A `refresh` puts them in use."""
        self._call(lambda client: client.indices.forcemerge(index=index, max_num_segments=most))

    def count(self, index: str, query: Json | None = None) -> int:
        body = {"size": 0, "track_total_hits": True, "query": query or {"match_all": {}}}
        return int(self.search(index, body)["hits"]["total"]["value"])

    def aliases(self, pattern: str) -> dict[str, set[str]]:
        """Return the indexes whose names match, each with its aliases."""
        answer = self._call(lambda client: client.indices.get_alias(index=pattern))
        return {index: set(entry["aliases"]) for index, entry in answer.body.items()}

    def update_aliases(self, actions: Sequence[Json]) -> None:
        self._call(lambda client: client.indices.update_aliases(actions=actions))

    def metadata(self, index: str) -> Json:
        answer = self._call(lambda client: client.indices.get_mapping(index=index))
        metadata: Json = answer[index]["mappings"].get("_meta", {})
        return metadata

    def _call(self, request: Callable[[Elasticsearch], T]) -> T:
        with timing.timed():
            return self._session.call(request)

    def _scaled(self, search: Json) -> Json:
        return with_bm25_boost(search, self._session.bm25_boost)

    def _replication(self) -> Json:
        # A range, so that a cluster with too few nodes makes the copies that it can.
        return {"auto_expand_replicas": f"0-{self._session.settings.replicas}"}

    def _read_through_alias(self, request: Callable[[Elasticsearch], T]) -> T:
        try:
            return self._call(request)
        except MissingError:
            # The index may have been deleted, for a newer one, just after the alias led to it.
            return self._call(request)


def _shard_preference(body: Json) -> Json:
    """Return the `preference` that sends all of a query's pages to the same shard copies.

    Copies score a paper slightly differently. Different queries still spread over all copies.
    """
    if "_score" not in body.get("sort", ()):
        return {}
    return {"preference": str(zlib.crc32(msgspec.json.encode(body.get("query"))))}


def _is_complete(answer: Json) -> bool:
    shards = answer["_shards"]
    return not answer["timed_out"] and shards["successful"] == shards["total"]


def _require_complete(answer: Json) -> Json:
    if not _is_complete(answer):
        raise PartialError("The search engine could search only a part of the collection.")
    return answer


def _by_id(items: Sequence[Json]) -> dict[str, Json]:
    for item in items:
        if "error" in item:
            missing = item["error"].get("type") == "index_not_found_exception"
            kind = MissingError if missing else PartialError
            raise kind(f"The search engine could not read {item['_index']}: {failure_reason(item)}")
    return {item["_id"]: item["_source"] for item in items if item["found"]}


def connect(settings: Settings, *, patient: bool = False) -> Engine:
    """Return an engine that contacts nothing before its first request.

    A visitor wants a quick answer; a `patient` writer would rather wait out a busy engine.
    """

    def locate() -> Sequence[str]:
        if settings.engine_urls:
            return settings.engine_urls
        if url := LocalEngine(settings).url():
            return (url,)
        raise EngineError("The local engine is not running. Start it: paperfacet engine start")

    timeout, patience = (120, 60) if patient else (15, 1)
    return Engine(Session(settings, locate, timeout=timeout, patience=patience))
