"""Put papers in an order that serves each of several examples, whether related or not."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.floating[Any]]

# Two examples of this likeness are one interest.
_SAME_INTEREST = 0.3
# A high power makes one close example worth more than many distant ones.
_POWER = 4
# How fast an example's weight falls with the papers that it has been given.
_DECAY = 2
_TINY = 1e-9


def serving_order(likeness: Matrix, between: Matrix, count: int) -> list[int]:
    """Return the first `count` columns in order, of those that are like some example.

    `likeness` has a row for each example and a column for each paper, and `between` compares the
    examples with each other. Each place goes to the paper that is best for the examples that have
    been served least. Related examples are served by the same papers, so they act as one.
    """
    related = np.minimum((between + between.T) / (2 * _SAME_INTEREST), 1) ** 2
    np.fill_diagonal(related, 1)
    pooled = np.einsum("ij,jk->ki", related / related.sum(axis=1, keepdims=True), likeness)
    # An interest with no close papers still gets places, but fewer.
    gains = (pooled / np.sqrt(pooled.max(axis=0) + _TINY)) ** _POWER
    waiting = np.flatnonzero(gains.any(axis=1))
    gains, served, order = gains[waiting], np.zeros(len(likeness), gains.dtype), []
    for _ in range(min(count, len(waiting))):
        best = np.vecdot(gains, 1 / (1 + _DECAY * served)).argmax()
        order.append(int(waiting[best]))
        served += gains[best] / gains[best].max()
        gains[best] = -1
    return order
