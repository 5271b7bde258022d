"""Put papers in an order that serves each of several examples, whether related or not."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.floating[Any]]

# Two examples of this likeness are one interest, and each counts this much in the other's scores.
_SAME_INTEREST = 0.2
_RELATED_WEIGHT = 0.5
# A high power makes one close example worth more than many distant ones.
_POWER = 3
# How fast an example's weight falls with the papers that it has been given.
_DECAY = 2
_TINY = 1e-9


def serving_order(likeness: Matrix, between: Matrix, count: int) -> list[int]:
    """Return the first `count` columns in order, of those that are like some example.

    `likeness` has a row for each example and a column for each paper, and `between` compares the
    examples with each other. Each place goes to the paper that is best for the examples that have
    been served least. Related examples are served by the same papers, so they act as one.
    """
    related = _RELATED_WEIGHT * np.minimum((between + between.T) / (2 * _SAME_INTEREST), 1) ** 2
    np.fill_diagonal(related, 1)
    # Unlike a matrix product, `einsum` stays on one thread and gives equal papers equal scores.
    pooled = np.einsum("ij,jk->ik", related / related.sum(axis=1, keepdims=True), likeness)
    # An interest with no close papers still gets places, but fewer.
    gains = (pooled / np.sqrt(pooled.max(axis=1, keepdims=True) + _TINY)) ** _POWER
    served, order = np.zeros(len(gains), gains.dtype), []
    for _ in range(count):
        worth = np.einsum("i,ij->j", 1 / (1 + _DECAY * served), gains)
        if not worth[best := int(worth.argmax())]:
            break
        order.append(best)
        served += gains[:, best] / gains[:, best].max()
        gains[:, best] = 0
    return order
