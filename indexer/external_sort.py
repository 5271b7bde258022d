"""Group items by a key, in memory while they fit and on disk when they do not.

An ORDER BY does the same at several times the cost, since it handles each item as a row.
"""

import heapq
import sqlite3
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any, Generic, TypeVar

import msgspec

from indexer.batches import batches_by_weight

T = TypeVar("T")
_Group = tuple[str, list[msgspec.Raw]]

_MAX_BYTES_IN_MEMORY = 48 << 20
# What Python spends on holding an item, besides its bytes.
_BYTES_PER_ITEM = 150
_BYTES_PER_ROW = 128 << 10
_encode = msgspec.msgpack.Encoder().encode
_decode_row = msgspec.msgpack.Decoder(list[_Group]).decode


class ExternalSorter(Generic[T]):
    """Collects items by key. `kind` is the type of a whole group, such as `list[int]`."""

    def __init__(
        self, database: sqlite3.Connection, kind: Any, most_bytes: int = _MAX_BYTES_IN_MEMORY
    ) -> None:
        self._database = database
        self._decode = msgspec.msgpack.Decoder(kind).decode
        self._max_bytes = most_bytes
        self._buffer: defaultdict[str, list[msgspec.Raw]] = defaultdict(list)
        self._bytes = 0
        # The rows of each run of groups on disk. A run is in the order of its keys.
        self._runs: list[list[int | None]] = []
        self.size = 0
        database.execute("CREATE TABLE IF NOT EXISTS sorted_runs (data BLOB)")

    def add(self, key: str, item: T) -> None:
        packed = _encode(item)
        self._buffer[key].append(msgspec.Raw(packed))
        self.size += 1
        self._bytes += len(packed) + _BYTES_PER_ITEM
        if self._bytes > self._max_bytes:
            self._spill()

    def keys(self) -> set[str]:
        """Return the keys that have items."""
        return {key for run in self._runs for key, _ in self._read(run)} | self._buffer.keys()

    def peek(self, keys: Container[str]) -> Iterator[tuple[str, list[T]]]:
        """Yield the groups of some keys, and keep them. Add nothing meanwhile."""
        runs = [*map(self._read, self._runs), sorted(self._buffer.items(), key=itemgetter(0))]
        return self._merged((group for group in run if group[0] in keys) for run in runs)

    def groups(self) -> Iterator[tuple[str, list[T]]]:
        """Yield each group once, in key order, with its items in the order they were added."""
        runs = [*map(self._read, self._runs), self._drain()]
        self._runs = []
        yield from self._merged(runs)

    def _merged(self, runs: Iterable[Iterable[_Group]]) -> Iterator[tuple[str, list[T]]]:
        for key, parts in groupby(heapq.merge(*runs, key=itemgetter(0)), key=itemgetter(0)):
            yield key, self._decode(_encode([item for _, items in parts for item in items]))

    def _drain(self) -> Iterator[_Group]:
        buffer, self._buffer, self._bytes = self._buffer, defaultdict(list), 0
        return ((key, buffer.pop(key)) for key in sorted(buffer))

    def _spill(self) -> None:
        rows = batches_by_weight(self._drain(), lambda it: sum(map(len, it[1])), _BYTES_PER_ROW)
        insert = "INSERT INTO sorted_runs (data) VALUES (?)"
        self._runs.append([self._database.execute(insert, (_encode(r),)).lastrowid for r in rows])

    def _read(self, run: list[int | None]) -> Iterator[_Group]:
        for row in run:
            found = self._database.execute("SELECT data FROM sorted_runs WHERE rowid = ?", (row,))
            yield from _decode_row(found.fetchone()[0])
