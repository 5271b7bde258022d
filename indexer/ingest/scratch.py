"""An import's temporary database on disk, which keeps memory flat however large the import is."""

import dataclasses
import hashlib
import os
import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self

import msgspec

from indexer.errors import PaperfacetError
from indexer.ingest.dedupe.changes import Change, IncomingRecord
from indexer.ingest.dedupe.inheritance import inheritance_keys
from indexer.ingest.dedupe.matching import id_key
from indexer.ingest.records import KEYS_PER_REQUEST, RecordStore, lookup_keys, record_keys
from indexer.progress import Progress
from indexer.schema.full_text import PdfText
from indexer.schema.records import PaperRecords, SourceRecord
from indexer.union_find import component_roots

_encode = msgspec.msgpack.Encoder().encode
_decode_incoming = msgspec.msgpack.Decoder(IncomingRecord).decode
_decode_stored = msgspec.msgpack.Decoder(PaperRecords).decode
_decode_change = msgspec.msgpack.Decoder(Change).decode
_decode_text = msgspec.msgpack.Decoder(PdfText).decode


class ScratchDatabase:
    """Holds incoming records and stored papers, and returns them in candidate groups.

    A group is everything that is linked by shared keys, so it can be deduplicated on its own.
    """

    def __init__(self, *, link_source_ids: bool = False, link_authors: bool = False) -> None:
        self._link_authors = link_authors
        self._link_source_ids = link_source_ids
        # An unnamed database lives in a temporary file that vanishes with the process.
        self.database = sqlite3.connect("")
        self.database.executescript(
            """
            PRAGMA page_size = 32768;
            PRAGMA journal_mode = OFF;
            PRAGMA cache_size = -65536;
            CREATE TABLE items (row INTEGER PRIMARY KEY, stored_id TEXT, item BLOB);
            CREATE UNIQUE INDEX stored_once ON items (stored_id) WHERE stored_id IS NOT NULL;
            CREATE TABLE keys (key TEXT, row INTEGER);
            CREATE TABLE looked_up (key TEXT PRIMARY KEY) WITHOUT ROWID;
            CREATE TABLE changes (change BLOB);
            CREATE TABLE texts (id TEXT PRIMARY KEY, original BLOB, text BLOB);
            """
        )
        self.size = self.change_count = self.text_count = 0
        # Of the incoming records, in their order.
        self.digest = hashlib.blake2b(digest_size=10)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        self.database.close()
        if isinstance(error, sqlite3.OperationalError):
            raise PaperfacetError(
                f"Cannot use the temporary folder: {error}. TMPDIR can name another."
            ) from error

    def add_incoming(self, incoming: IncomingRecord) -> None:
        keys = record_keys(incoming.record)
        staged = msgspec.structs.replace(incoming, keys=tuple(keys))
        self._add(None, staged, keys, [incoming.record])

    def add_stored(self, stored: PaperRecords, more_keys: Sequence[str] = ()) -> None:
        self._add(stored.id, stored, [*lookup_keys(stored), *more_keys], stored.records)

    def add_text(self, text: PdfText, original: Path | None = None) -> None:
        row = text.id, original and bytes(original), _encode(text)
        insert = "INSERT OR IGNORE INTO texts VALUES (?, ?, ?)"
        self.text_count += self.database.execute(insert, row).rowcount

    def texts(self) -> Iterator[tuple[PdfText, Path | None]]:
        """Yield each text, with the file that it was read from."""
        for original, text in self.database.execute("SELECT original, text FROM texts"):
            yield _decode_text(text), original and Path(os.fsdecode(original))

    def link(self, ids: Sequence[str]) -> None:
        """Put these stored papers into one candidate group."""
        insert = "INSERT INTO keys SELECT ?, row FROM items WHERE stored_id = ?"
        self.database.executemany(insert, [(id_key(ids[0]), id) for id in ids])

    def has_stored(self, id: str) -> bool:
        found = self.database.execute("SELECT 1 FROM items WHERE stored_id = ?", (id,))
        return found.fetchone() is not None

    def add_linked(self, store: RecordStore) -> None:
        """Add every stored paper that a chain of shared keys links to what is here."""
        insert = "INSERT OR IGNORE INTO looked_up VALUES (?)"
        first = 1
        while keys := self._keys(first, first + KEYS_PER_REQUEST - 1):
            first += len(keys)
            if new := [key for key in keys if self.database.execute(insert, (key,)).rowcount]:
                for stored in store.others_with_keys(new, self.has_stored):
                    self.add_stored(stored)

    def add_change(self, change: Change) -> None:
        if change.papers or change.superseded or change.unchanged:
            row = _encode(dataclasses.replace(change, outcomes=[], clashes=[]))
            self.database.execute("INSERT INTO changes VALUES (?)", (row,))
            self.change_count += 1

    def changes(self, progress: Progress) -> Iterator[Change]:
        progress.begin("Storing records", self.change_count)
        for (row,) in self.database.execute("SELECT change FROM changes ORDER BY rowid"):
            yield _decode_change(row)
            progress.advance()

    def key_batches(self) -> Iterator[list[str]]:
        """Yield the keys added so far, in batches. Only for programs written against 0.1.0."""
        (last,) = self.database.execute("SELECT coalesce(max(rowid), 0) FROM keys").fetchone()
        for first in range(1, last + 1, KEYS_PER_REQUEST):
            yield self._keys(first, min(first + KEYS_PER_REQUEST - 1, last))

    def candidate_groups(
        self, progress: Progress, step: str = "Storing records"
    ) -> Iterator[tuple[list[IncomingRecord], list[PaperRecords]]]:
        progress.begin(step, self.size)
        shared = "SELECT json_group_array(row) FROM keys GROUP BY key HAVING min(row) < max(row)"
        roots: dict[int, int] = component_roots(
            msgspec.json.decode(rows) for (rows,) in self.database.execute(shared)
        )
        members: dict[int, list[int]] = {}
        for row in sorted(roots):
            if roots[row] != row:
                members.setdefault(roots[row], []).append(row)
        select = "SELECT row, stored_id, item FROM items"
        for first in self.database.execute(f"{select} ORDER BY row"):
            if roots.get(first[0], first[0]) != first[0]:
                continue
            group = [first]
            for row in members.pop(first[0], ()):
                group += self.database.execute(f"{select} WHERE row = ?", (row,))
            yield (
                [_decode_incoming(item) for _, stored_id, item in group if stored_id is None],
                [_decode_stored(item) for _, stored_id, item in group if stored_id is not None],
            )
            progress.advance(len(group))

    def _keys(self, first: int, last: int) -> list[str]:
        select = "SELECT key FROM keys WHERE rowid BETWEEN ? AND ?"
        return [key for (key,) in self.database.execute(select, (first, last))]

    def _add(
        self, stored_id: str | None, item: object, keys: list[str], records: Sequence[SourceRecord]
    ) -> None:
        row, encoded = self.size, _encode(item)
        insert = "INSERT OR IGNORE INTO items VALUES (?, ?, ?)"
        if self.database.execute(insert, (row, stored_id, encoded)).rowcount:
            if stored_id is None:
                self.digest.update(encoded)
            for record in records if self._link_source_ids else ():
                keys += inheritance_keys(record.paper, by_authors=self._link_authors)
            self.database.executemany("INSERT INTO keys VALUES (?, ?)", [(k, row) for k in keys])
            self.size += 1
