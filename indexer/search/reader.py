"""Read requests to a collection's papers and vocabulary indexes, through their aliases."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

import msgspec

from indexer.engine.connection import Engine, Json
from indexer.engine.generations import Generation, check_schema, no_collection
from indexer.engine.session import MissingError
from indexer.engine.state import state_index, stored_value
from indexer.errors import EngineError, PaperfacetError
from indexer.paper import Paper
from indexer.schema.configuration import CONFIGURATION_ID
from indexer.schema.host_facets import DEFAULT_SCHEMA, CollectionSchema
from indexer.schema.paper_document import from_document
from indexer.schema.person import Person
from indexer.schema.summary import ENRICH_STATE_ID, EnrichState, Summary
from indexer.schema.vocabulary import (
    REDIRECT,
    SUMMARY_ID,
    WORDS_ID,
    entry_configuration,
    entry_id,
    entry_person,
    entry_words,
)
from indexer.search.lookup_cache import LookupCache
from indexer.search.request import MAX_ID_LENGTH
from indexer.text.arxiv_categories import path_of_code
from indexer.text.folding import folded_words
from indexer.text.repair import without_surrogates
from indexer.text.words.word_filter import WordFilter

# How long a schema is trusted by requests that do not fetch the summary anyway.
_SCHEMA_CHECK_SECONDS = 2
_MAX_REDIRECTS = 20
MAX_LOOKUP_WORDS = 12


class IndexReader:
    def __init__(self, engine: Engine, collection: str) -> None:
        self._engine = engine
        self._aliases = Generation(collection)
        self._state = state_index(collection)
        self._trusted_until = self._schema_until = 0.0
        self._schema = DEFAULT_SCHEMA
        # The summary that was read last.
        self.last_summary: Summary | None = None
        # What has been looked up since that summary's revision was first seen.
        self.cache = LookupCache("")

    def known_words(self) -> WordFilter | None:
        """Return the filter of the papers' words, unless the collection is too old to have one."""
        if (found := (cache := self.cache).get(WORDS_ID)) is None:
            with self._reporting_missing():
                entries = self._engine.documents(self._aliases.vocabulary, [WORDS_ID])
            cache.put(WORDS_ID, found := [entry_words(entries.get(WORDS_ID))])
        words: WordFilter | None = found[0]
        return words

    def schema(self, *, fresh: bool = False) -> CollectionSchema:
        """Return the schema as of the last summary, which is read anew if it is not recent.

        If that fails, the last one stands, and the request that needs the engine reports why.
        """
        if fresh or time.monotonic() > self._schema_until:
            with suppress(PaperfacetError):
                self.entries(())
            self._schema_until = time.monotonic() + _SCHEMA_CHECK_SECONDS
        return self._schema

    def search_papers(self, body: Json) -> Json:
        with self._checked_schema():
            return self._engine.search(self._aliases.papers, body)

    def scan_papers(self, body: Json, batch: int = 1000) -> Iterator[Json]:
        with self._checked_schema():
            yield from self._engine.scan(self._aliases.papers, body, batch)

    def count_papers(self, query: Json) -> int:
        with self._checked_schema():
            return self._engine.count(self._aliases.papers, query)

    def remembered_counts(self, clauses: Sequence[Json]) -> list[int]:
        """Count the papers of each clause, unless that has been done at the last revision."""
        cache, keys = self.cache, [msgspec.json.encode(clause) for clause in clauses]
        counts = [cache.get(key) for key in keys]
        if missing := [at for at, count in enumerate(counts) if count is None]:
            bodies = [{"query": clauses[at], "size": 0, "track_total_hits": True} for at in missing]
            for at, answer in zip(missing, self.search_each(bodies), strict=True):
                counts[at] = answer["hits"]["total"]["value"]
                cache.put(keys[at], counts[at])
        return counts

    def search_vocabulary(self, body: Json) -> list[Json]:
        with self._checked_schema():
            hits: list[Json] = self._engine.search(self._aliases.vocabulary, body)["hits"]["hits"]
        return hits

    def search_texts(self, body: Json) -> Json:
        with self._checked_schema():
            return self._engine.search(self._aliases.texts, body)

    def search_each(self, papers: Sequence[Json], vocabulary: Sequence[Json] = ()) -> list[Json]:
        """Run searches of the papers and then of the vocabulary, in one request."""
        searches = [(self._aliases.papers, body) for body in papers]
        searches += [(self._aliases.vocabulary, body) for body in vocabulary]
        with self._checked_schema():
            return self._engine.search_each(searches)

    def scan_vocabulary(self, body: Json, batch: int) -> Iterator[Json]:
        with self._checked_schema():
            yield from self._engine.scan(self._aliases.vocabulary, body, batch)

    def count_vocabulary(self, query: Json) -> int:
        with self._checked_schema():
            return self._engine.count(self._aliases.vocabulary, query)

    def entries(self, ids: Sequence[str]) -> tuple[Summary, dict[str, Json]]:
        """Return the summary, which costs nothing more, and the vocabulary entries by id."""
        with self._reporting_missing():
            wanted = [(self._aliases.vocabulary, id) for id in (SUMMARY_ID, *ids)]
            found = self._engine.documents_across([*wanted, (self._state, ENRICH_STATE_ID)])
        if SUMMARY_ID not in found:
            raise EngineError("The collection lacks its summary. Repair it: paperfacet rebuild")
        stored = found.pop(SUMMARY_ID)["summary"]
        check_schema(self._aliases.collection, stored["schema_version"])
        if (digest := stored.get("configuration", "")) != self._schema.digest:
            with self._reporting_missing():
                entry = self._engine.documents(self._aliases.vocabulary, [CONFIGURATION_ID])
            self._schema = CollectionSchema(
                entry_configuration(entry.get(CONFIGURATION_ID)), digest
            )
        self._trusted_until = self._schema_until = time.monotonic() + _SCHEMA_CHECK_SECONDS
        enrichment = msgspec.convert(
            stored_value(found.pop(ENRICH_STATE_ID, None)) or {}, EnrichState
        )
        summary = replace(
            msgspec.convert(stored, Summary),
            revision=f"{stored.get('revision', '')}-{enrichment.revision}",
            model=enrichment.model,
            enriching=enrichment.current_progress(),
        )
        if self.cache.revision != summary.revision:
            self.cache = LookupCache(summary.revision)
        self.last_summary = summary
        return summary, found

    def labels(
        self, values: Mapping[str, Sequence[str]]
    ) -> tuple[Summary, dict[str, dict[str, str]]]:
        """Return the summary, and the labels of these values of each facet."""
        cache = self.cache
        ids = {(name, value): entry_id(name, value) for name in values for value in values[name]}
        known = {id: label for id in ids.values() if (label := cache.get(id))}
        summary, entries = self.entries([id for id in ids.values() if id not in known])
        if known and summary.revision != cache.revision:
            return self.labels(values)
        for id, entry in entries.items():
            # A person may have become a redirect since the papers were counted.
            if entry["facet"] != REDIRECT:
                cache.put(id, known.setdefault(id, entry["label"]))
        labels: dict[str, dict[str, str]] = {name: {} for name in values}
        for (name, value), id in ids.items():
            if id in known:
                labels[name][value] = known[id]
        return summary, labels

    def papers_by_id(self, ids: Sequence[str]) -> dict[str, Paper]:
        """Return the paper that has each id, or into which the one that had it was merged."""
        return {id: from_document(it) for id, it in self.documents_by_id(ids).items()}

    def documents_by_id(self, ids: Sequence[str]) -> dict[str, Json]:
        wanted = {id: without_surrogates(id)[:MAX_ID_LENGTH] for id in ids}
        either = [{"terms": {field: list(wanted.values())}} for field in ("id", "former_ids")]
        body = {"query": {"bool": {"should": either}}, "size": len(ids)}
        sources = [hit["_source"] for hit in self.search_papers(body)["hits"]["hits"]]
        former = {id: source for source in sources for id in source.get("former_ids", ())}
        known = former | {source["id"]: source for source in sources}
        return {id: known[key] for id, key in wanted.items() if key in known}

    def people_by_id(self, ids: Sequence[str]) -> dict[str, Person]:
        """Return the person who has each id, following the redirects that merges leave."""
        people = {}
        pending = {id: entry_id("author", id) for id in ids}
        for _ in range(_MAX_REDIRECTS):
            if not pending:
                break
            entries = self.entries(list(pending.values()))[1]
            found, pending = {id: entries[key] for id, key in pending.items() if key in entries}, {}
            for id, entry in found.items():
                if entry["facet"] == REDIRECT:
                    pending[id] = entry_id("author", entry["label"])
                else:
                    people[id] = entry_person(entry)
        return people

    @contextmanager
    def _checked_schema(self) -> Iterator[None]:
        if time.monotonic() > self._trusted_until:
            self.entries(())
        with self._reporting_missing():
            yield

    @contextmanager
    def _reporting_missing(self) -> Iterator[None]:
        try:
            yield
        except MissingError:
            raise no_collection(self._aliases.collection) from None


def vocabulary_query(facet: str, text: str, size: int) -> Json:
    """Search for entries in which each word of `text` begins a word: by fit, then papers."""
    required: list[Json] = [{"term": {"facet": facet}}]
    if facet == "category" and (path := path_of_code(text)):
        required.append({"term": {"value": path}})
        text = ""
    words = folded_words(text)[:MAX_LOOKUP_WORDS]
    required += [{"match": {"words.beginnings": {"query": w, "operator": "and"}}} for w in words]
    whole = [{"constant_score": {"filter": {"term": {"words": word}}}} for word in words]
    return {
        "query": {"bool": {"filter": required, "should": whole}},
        "sort": ["_score", {"papers": {"order": "desc"}}, {"value": {"order": "asc"}}],
        "size": size,
        "track_total_hits": False,
    }
