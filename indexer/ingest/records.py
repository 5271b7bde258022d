"""Store each paper's source records and the import history, from which all else is derived."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from hashlib import blake2b

import msgspec

from indexer.batches import batches
from indexer.engine.connection import Engine, Json
from indexer.engine.generations import Generation
from indexer.ingest.dedupe.deriving import derive, edits_of
from indexer.ingest.dedupe.matching import id_key, match_keys
from indexer.schema.corrections import Correction
from indexer.schema.imports import Import
from indexer.schema.records import PaperRecords, SourceRecord
from indexer.schema.sorts import BY_ID

# No paper has this id, since it is not URL-safe.
_HISTORY_ID = "<history>"
KEYS_PER_REQUEST = 5000
_PAPERS_PER_REQUEST = 1000
_MAX_COLUMNS = 10_000
_NUMBERED_ID = re.compile(r"(?<=^[a-z2-7]{12})-\d+$")
NOT_DELETED: Json = {"bool": {"must_not": {"term": {"deleted": True}}}}


def record_keys(record: SourceRecord) -> list[str]:
    keys = [*match_keys(record.paper), id_key(record.fingerprint)]
    if record.export:
        keys.append(id_key(record.export.id))
    if record.file:
        rows = (f"{record.file}\n{id}".encode() for id in record.paper.source_ids)
        keys += [f"row:{blake2b(row, digest_size=8).hexdigest()}" for row in rows]
    return keys


def lookup_keys(stored: PaperRecords, known: Sequence[str] = ()) -> list[str]:
    """Return a paper's keys. `known` has those of its records, if they were made before."""
    ids = [stored.id, *stored.former_ids]
    # Whoever numbers another paper of the same fingerprint must see these.
    ids += [_NUMBERED_ID.sub("", id) for id in ids if "-" in id]
    ids += [id for correction in stored.corrections for id in sorted(correction.ids)]
    records = stored.all_records() if any(it.repeats for it in stored.records) else stored.records
    by_file = {(id(record.paper), record.file): record for record in records}
    keys = list(known) or [key for record in by_file.values() for key in record_keys(record)]
    keys += match_keys(derive(stored)) if edits_of(stored) else ()
    return list(dict.fromkeys((*map(id_key, ids), *keys)))


def records_document(stored: PaperRecords, known_keys: Sequence[str] = ()) -> Json:
    records = stored.all_records()
    current = [it for it in records if it.import_number not in stored.replaced_imports]
    document = {
        **msgspec.to_builtins(msgspec.structs.replace(stored, records=())),
        "records": stored.records,
        "keys": lookup_keys(stored, known_keys),
        "imports": sorted({record.import_number for record in records}),
    }
    if stored.is_deleted:
        document["deleted"] = True
    elif columns := {name for record in current for name in record.columns}:
        document["columns"] = sorted(columns)
    if pdf_ids := {id for record in stored.records for id in record.paper.pdf_ids}:
        document["pdf_ids"] = sorted(pdf_ids)
    if stored.corrections:
        document["corrected"] = stored.corrections[-1].number
    # Each pair counts once, with the paper of the smaller id.
    if pairs := sum(id > stored.id for id, _ in stored.similar):
        document["likely_pairs"] = pairs
    return document


def of_imports(numbers: Collection[int]) -> Json:
    return {"terms": {"imports": sorted(numbers)}}


class RecordStore:
    """The records index of one generation. Searches never touch it."""

    def __init__(self, engine: Engine, generation: Generation) -> None:
        self._engine = engine
        self._index = generation.records

    def all(self) -> Iterator[PaperRecords]:
        self._engine.refresh(self._index)
        return self.matching({"exists": {"field": "id"}})

    def with_keys(self, keys: Sequence[str]) -> Iterator[PaperRecords]:
        return self.matching({"terms": {"keys": keys}})

    def others_with_keys(
        self, keys: Sequence[str], is_known: Callable[[str], bool]
    ) -> Iterator[PaperRecords]:
        """Yield the papers that have one of the keys, without fetching the known ones again."""
        body = {"query": {"terms": {"keys": keys}}, "sort": [BY_ID], "_source": False}
        ids = (hit["_id"] for hit in self._engine.scan(self._index, body, KEYS_PER_REQUEST))
        for batch in batches((id for id in ids if not is_known(id)), _PAPERS_PER_REQUEST):
            yield from self.get(batch).values()

    def get(self, ids: Sequence[str]) -> dict[str, PaperRecords]:
        """Return the records of the papers that now have these ids."""
        found = self._engine.documents(self._index, [id for id in ids if id != _HISTORY_ID])
        return msgspec.convert(found, dict[str, PaperRecords])

    def with_ids(self, ids: Iterable[str]) -> Iterator[PaperRecords]:
        """Yield the records of the papers that have or had these ids."""
        wanted = set(ids)
        found = self.with_fingerprints(wanted)
        return (each for each in found if not wanted.isdisjoint((each.id, *each.former_ids)))

    def with_fingerprints(self, fingerprints: Iterable[str]) -> Iterator[PaperRecords]:
        """Yield once each paper with one of these fingerprints. Ids are looked up alike."""
        keys, seen = [id_key(id) for id in sorted(fingerprints)], set()
        for batch in batches(keys, KEYS_PER_REQUEST):
            for stored in self.with_keys(batch):
                if stored.id not in seen:
                    seen.add(stored.id)
                    yield stored

    # This method and the next serve only programs written against 0.1.0.
    def of_import(self, number: int) -> Iterator[PaperRecords]:
        return self.matching(of_imports([number]))

    def count_of_import(self, number: int) -> tuple[int, int]:
        """Count the papers that have only this import's records, and those that have any."""
        ours = {"term": {"imports": number}}
        others = [{"range": {"imports": {side: number}}} for side in ("lt", "gt")]
        return self.count({"bool": {"filter": [ours], "must_not": others}}), self.count(ours)

    def count(self, query: Json) -> int:
        return self._engine.count(self._index, query)

    def columns(self) -> dict[str, int]:
        """Return the kept columns, each with its number of papers, the commonest first."""
        names = {"terms": {"field": "columns", "size": _MAX_COLUMNS}}
        found = self._engine.search(self._index, {"size": 0, "aggs": {"names": names}})
        return {it["key"]: it["doc_count"] for it in found["aggregations"]["names"]["buckets"]}

    def with_columns(self, names: Sequence[str]) -> Iterator[PaperRecords]:
        return self.matching({"terms": {"columns": names}})

    def pdf_ids(self) -> set[str]:
        """Return the ids of the PDFs of all records, also of those that are not in force."""
        body = {"query": {"exists": {"field": "pdf_ids"}}, "sort": [BY_ID], "_source": ["pdf_ids"]}
        hits = self._engine.scan(self._index, body)
        return {id for hit in hits for id in hit["_source"]["pdf_ids"]}

    def corrections(self, limit: int | None = None) -> list[Correction]:
        """Return the corrections, the latest first."""
        latest = {"corrected": {"order": "desc", "unmapped_type": "integer"}}
        body = {"query": {"exists": {"field": "corrected"}}, "sort": [latest, BY_ID]}
        found: dict[tuple[int, str], Correction] = {}
        for hit in self._engine.scan(self._index, {**body, "_source": ["corrections"]}):
            own = msgspec.convert(hit["_source"]["corrections"], list[Correction])
            # No later hit has a correction after its own last.
            if limit and sum(number >= own[-1].number for number, _ in found) >= limit:
                break
            found |= {(correction.number, correction.paper): correction for correction in own}
        return sorted(found.values(), key=lambda it: (-it.number, it.paper))[:limit]

    def count_likely_pairs(self) -> int:
        body = {"size": 0, "aggs": {"pairs": {"sum": {"field": "likely_pairs"}}}}
        return int(self._engine.search(self._index, body)["aggregations"]["pairs"]["value"])

    def history(self) -> list[Import]:
        document = self._engine.documents(self._index, [_HISTORY_ID]).get(_HISTORY_ID)
        return msgspec.convert(document["history"], list[Import]) if document else []

    def put_history(self, history: Sequence[Import]) -> None:
        self._engine.put(self._index, _HISTORY_ID, {"history": msgspec.to_builtins(history)})

    def matching(self, query: Json, batch: int = _PAPERS_PER_REQUEST) -> Iterator[PaperRecords]:
        for hit in self._engine.scan(self._index, {"query": query, "sort": [BY_ID]}, batch):
            yield msgspec.convert(hit["_source"], PaperRecords)
