"""The vectors of a collection's papers, and the search for the nearest."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

# Up to this many papers, a query is compared with every vector.
MAX_EXACT_PAPERS = 50_000
_MIN_SHORTLIST = 4000
_SHORTLIST_PER_RESULT = 20
_ROWS_PER_BATCH = 20_000


@dataclass(frozen=True, eq=False)
class Vectors:
    # In UTF-8 and ascending. The other arrays follow this order.
    ids: NDArray[np.bytes_]
    text_keys: NDArray[np.bytes_]
    matrix: NDArray[np.floating[Any]]
    centre: Floats
    # On which side of the centre each paper lies, a bit for each dimension and a column for each
    # paper. Empty where the search is exact.
    signs: NDArray[np.uint64]

    @classmethod
    def build(
        cls,
        ids: NDArray[np.bytes_],
        text_keys: NDArray[np.bytes_],
        matrix: NDArray[np.floating[Any]],
        exact_up_to: int = MAX_EXACT_PAPERS,
    ) -> Self:
        centre = matrix.mean(axis=0, dtype=np.float32)
        if len(ids) <= exact_up_to:
            return cls(ids, text_keys, matrix.astype(np.float32), centre, np.empty(0, np.uint64))
        starts = range(0, len(ids), _ROWS_PER_BATCH)
        signs = np.vstack([_signs(matrix[at : at + _ROWS_PER_BATCH] - centre) for at in starts])
        return cls(ids, text_keys, np.asarray(matrix, np.float16), centre, signs.T.copy())

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def dimensions(self) -> int:
        return len(self.centre)

    def of(self, paper_ids: Sequence[str]) -> Floats:
        """Return one row for each paper, with zeros for a paper without a vector."""
        wanted = np.array([id.encode(errors="replace") for id in paper_ids], np.bytes_)
        # With another width, numpy would convert all the ids for each search.
        rows = np.searchsorted(self.ids, wanted.astype(self.ids.dtype)).clip(max=len(self) - 1)
        vectors = _as_float32(self.matrix[rows])
        vectors[self.ids[rows] != wanted] = 0
        return vectors

    def nearest(self, query_vector: Floats, count: int) -> list[tuple[str, float]]:
        """Return paper ids with their cosines, the nearest first and ties in order of id."""
        return self.nearest_to_each(np.asarray(query_vector)[np.newaxis], count)[0]

    def nearest_to_each(self, query_vectors: Floats, count: int) -> list[list[tuple[str, float]]]:
        """Return what `nearest` does for each row. An exact search reads the vectors only once."""
        if count <= 0:
            return [[] for _ in query_vectors]
        queries = np.asarray(query_vectors, np.float32)
        queries = queries / np.linalg.norm(queries, axis=1, keepdims=True).clip(min=1e-12)
        if not self.signs.size:
            return _nearest(self.ids, self.matrix, queries, count)
        found = []
        for query in queries:
            rows = self._shortlist(query, max(_MIN_SHORTLIST, count * _SHORTLIST_PER_RESULT))
            found += _nearest(self.ids[rows], self.matrix[rows], query[np.newaxis], count)
        return found

    def _shortlist(self, query: Floats, count: int) -> NDArray[np.intp]:
        differences = np.zeros(len(self), np.uint16)
        own = _signs((query - self.centre)[np.newaxis])[0]
        for words, word in zip(self.signs, own, strict=True):
            differences += np.bitwise_count(words ^ word)
        return _smallest(differences, count)


def _nearest(
    ids: NDArray[np.bytes_], matrix: NDArray[np.floating[Any]], queries: Floats, count: int
) -> list[list[tuple[str, float]]]:
    found = []
    # Unlike a matrix product, this stays on one thread and gives equal rows equal scores.
    for cosines in np.vecdot(_as_float32(matrix)[:, np.newaxis], queries).T:
        best = _smallest(-cosines, count)
        best = best[np.argsort(-cosines[best], kind="stable")]
        best_ids = map(bytes.decode, ids[best].tolist())
        found.append(list(zip(best_ids, cosines[best].tolist(), strict=True)))
    return found


def _as_float32(rows: NDArray[np.floating[Any]]) -> Floats:
    """Convert finite values exactly. For 16-bit floats, numpy's own conversion is much slower."""
    if rows.dtype != np.float16:
        return np.asarray(rows, np.float32)
    # The exponent and fraction move to their places, the sign stays, and its copies are cleared.
    bits = rows.view(np.int16).astype(np.int32)
    bits <<= 13
    bits &= ~0x7000_0000
    floats = bits.view(np.float32)
    # The exponents of the two types are biased by 127 and 15.
    floats *= 2.0 ** (127 - 15)
    return floats


def _signs(rows: NDArray[np.floating[Any]]) -> NDArray[np.uint64]:
    bits = np.pad(rows > 0, ((0, 0), (0, -rows.shape[1] % 64)))
    return np.packbits(bits, axis=1).view(np.uint64)


def _smallest(values: NDArray[Any], count: int) -> NDArray[np.intp]:
    """Return the ascending positions of the `count` smallest values; of ties, the earliest."""
    if count >= len(values):
        return np.arange(len(values))
    limit = np.partition(values, count - 1)[count - 1]
    below, equal = np.flatnonzero(values < limit), np.flatnonzero(values == limit)
    return np.sort(np.concatenate([below, equal[: count - len(below)]]))
