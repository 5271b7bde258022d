"""Cosine similarities between a query and a collection's vectors."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from indexer.search.ranking.fusion import Scores

if TYPE_CHECKING:
    from indexer.embeddings.model import Encoder
    from indexer.embeddings.vectors import Vectors

Vector = Any

_FEEDBACK_WEIGHT = 1.5
_FEEDBACK_DECAY = 1.5


class VectorScorer:
    """Scores papers for one request, and encodes each text only once."""

    def __init__(self, encoder: "Encoder", vectors: "Vectors") -> None:
        self._encoder = encoder
        self.vectors = vectors
        self._encoded: dict[str, Vector] = {}

    def encoded(self, text: str) -> Vector:
        if text not in self._encoded:
            self._encoded[text] = self._encoder.encode([text])[0]
        return self._encoded[text]

    def nearest(self, vector: Vector, size: int) -> Scores:
        return dict(self.vectors.nearest(vector, size))

    def neighbours(self, id: str, size: int) -> Scores:
        known, rows = self._rows([id])
        return self.nearest(rows[0], size) if known else {}

    def neighbours_of_any(self, ids: Iterable[str], size: int) -> set[str]:
        """Return the ids that are among the `size` nearest to any of these papers."""
        known, rows = self._rows(ids)
        found = self.vectors.nearest_to_each(rows, size) if known else []
        return {id for nearest in found for id, _ in nearest}

    def cosines(self, vector: Vector, ids: Iterable[str]) -> Scores:
        """Return the cosine with `vector` of each of these papers that has a vector."""
        known, rows = self._rows(ids)
        return dict(zip(known, (rows @ vector).tolist(), strict=True)) if known else {}

    def with_feedback(self, vector: Vector, ids: Iterable[str]) -> Vector:
        """Move the vector towards those of the leading papers (pseudo-relevance feedback)."""
        known, rows = self._rows(ids)
        if not known:
            return vector
        # The higher a paper ranks, the likelier it is to be what was meant.
        weights = [place**-_FEEDBACK_DECAY for place in range(1, len(known) + 1)]
        centroid = sum(weight * row for weight, row in zip(weights, rows, strict=True)) / sum(
            weights
        )
        moved = vector + _FEEDBACK_WEIGHT * centroid
        return moved / ((moved @ moved) ** 0.5 or 1)

    def _rows(self, ids: Iterable[str]) -> tuple[list[str], Vector]:
        if not (asked := list(ids)):
            return [], None
        rows: Vector = self.vectors.of(asked)
        found = rows.any(axis=1)
        return [id for id, has in zip(asked, found, strict=True) if has], rows[found]
