"""Turn papers into features: TF-IDF weights, beside the sentence vector where there is one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack
from sklearn.feature_extraction import FeatureHasher
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from sklearn.preprocessing import normalize

from indexer.text.folding import folded_words, singular

Floats = NDArray[np.float32]
Rows = NDArray[np.intp]
_MAX_TERMS = 30_000


@dataclass(frozen=True)
class Sample:
    text: str
    # It follows from the text, and without it a sample can be a key.
    vector: Floats | None = field(compare=False)
    categories: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()
    # The start of `text`.
    title: str = ""
    keywords_inferred: bool = False


@dataclass(frozen=True)
class Features:
    words: csr_matrix
    # Has no columns where there is no model.
    vectors: Floats
    # The logarithm of the number of different words.
    lengths: Floats

    def __len__(self) -> int:
        return len(self.vectors)

    def __getitem__(self, rows: slice | Rows) -> "Features":
        return Features(self.words[rows], self.vectors[rows], self.lengths[rows])

    def similarity(self, other: "Features") -> Floats:
        products: Floats = self.vectors @ other.vectors.T
        columns = other.words.T.tocsr()
        for first in range(0, len(self), 500):
            products[first : first + 500] += (self.words[first : first + 500] @ columns).toarray()
        return products


@dataclass(frozen=True)
class TermKind:
    """One kind of term, and its weight in the similarity of two papers."""

    terms: Callable[[Sample], list[str]]
    weight: float
    # A term of fewer papers is not worth its memory.
    fewest_papers: int

    def counts(self, samples: Sequence[Sample]) -> csr_matrix:
        hasher = FeatureHasher(input_type="string", alternate_sign=False, dtype=np.float32)
        return hasher.transform(map(self.terms, samples))


WORDS = TermKind(lambda sample: _words(sample.text), 1, 1)
WORD_PAIRS = TermKind(lambda sample: list(map(" ".join, pairwise(_words(sample.text)))), 0.7, 2)
AUTHORS = TermKind(lambda sample: list(sample.authors), 0.5, 1)


@dataclass(frozen=True)
class _Terms:
    aspect: TermKind
    idf: Floats
    columns: Rows

    def weighed(self, counts: csr_matrix) -> csr_matrix:
        weights = counts.copy()
        weights.data = (1 + np.log(counts.data)) * self.idf[counts.indices]
        # Unknown terms count towards the norm, so that a text full of them resembles nothing.
        return normalize(weights)[:, self.columns] * np.float32(self.aspect.weight**0.5)


@dataclass(frozen=True)
class FeatureSpace:
    terms: tuple[_Terms, ...]
    dimensions: int

    def features(self, samples: Sequence[Sample]) -> Features:
        return self.weighed(samples, [each.aspect.counts(samples) for each in self.terms])

    def weighed(self, samples: Sequence[Sample], counts: Sequence[csr_matrix]) -> Features:
        vectors = np.zeros((len(samples), self.dimensions), np.float32)
        for row, sample in enumerate(samples):
            if self.dimensions and sample.vector is not None:
                vectors[row] = sample.vector
        lengths = np.log1p(np.diff(counts[0].indptr)).astype(np.float32)
        weights = hstack(list(map(_Terms.weighed, self.terms, counts)), format="csr")
        return Features(weights, vectors, lengths)


def fit_space(samples: Sequence[Sample], *further: TermKind) -> tuple[FeatureSpace, Features]:
    aspects = (WORDS, *further)
    counts = [aspect.counts(samples) for aspect in aspects]
    dimensions = min(0 if sample.vector is None else len(sample.vector) for sample in samples)
    space = FeatureSpace(tuple(map(_fit_terms, aspects, counts)), dimensions)
    return space, space.weighed(samples, counts)


def _fit_terms(aspect: TermKind, counts: csr_matrix) -> _Terms:
    papers = np.bincount(counts.indices, minlength=counts.shape[1])
    idf = (1 + np.log((1 + counts.shape[0]) / (1 + papers))).astype(np.float32)
    kept = np.clip(np.count_nonzero(papers >= aspect.fewest_papers), 1, _MAX_TERMS)
    return _Terms(aspect, idf, np.argsort(-papers, kind="stable")[:kept])


def _words(text: str) -> list[str]:
    return [singular(w) for w in folded_words(text) if not (w in ENGLISH_STOP_WORDS or w.isdigit())]
