"""Order papers by their likeness to examples. `docs/ranking.md` explains the weights."""

from collections.abc import Sequence

import numpy as np

from indexer.engine.connection import Json
from indexer.search.filters import ids_filter
from indexer.search.query.wordings import TITLE_WEIGHT
from indexer.search.ranking.fusion import Scores
from indexer.search.ranking.interests import Matrix, serving_order
from indexer.search.ranking.top_scores import scores_by_id, top_scores_search
from indexer.search.ranking.vector_scores import VectorScorer
from indexer.search.reader import IndexReader
from indexer.search.request import Example

# How many papers are put in order.
DEPTH = 500
# The examples share the candidates and the query terms: in all, and the least and most for one.
_CANDIDATES = 900, 30, DEPTH
_TERMS = 240, 16, 60
_WORD_WEIGHT = 1.5
# A missing cosine is taken to be this many times the word score, as it is for close papers.
_COSINE_PER_WORD_SCORE = 3
# Below this likeness, a paper is not said to resemble an example.
_FLOOR = 0.45


def alike_papers(
    examples: Sequence[Example], matches: Json, reader: IndexReader, scorer: VectorScorer | None
) -> dict[str, Example | None]:
    """Return the leading matches' ids in order, each with the example that it resembles most."""
    # Sorted, so that ties do not depend on the order in which the examples were given.
    examples = sorted(examples, key=lambda example: example.id)
    words, by_meaning = _candidates(examples, matches, reader, scorer)
    own = [example.id for example in examples]
    others = sorted(set(by_meaning).union(*words) - set(own))
    if not others:
        return {}
    likeness = _likeness(words, [*own, *others], scorer)
    between, to_others = likeness[:, : len(own)], likeness[:, len(own) :]
    nearest, best = to_others.argmax(axis=0), to_others.max(axis=0)
    order = serving_order(to_others, between, DEPTH)
    alike = {others[at]: examples[nearest[at]] for at in order if best[at] >= _FLOOR}
    return {**alike, **{others[at]: None for at in order if best[at] < _FLOOR}}


def _candidates(
    examples: Sequence[Example], matches: Json, reader: IndexReader, scorer: VectorScorer | None
) -> tuple[list[Scores], Scores]:
    """Return each example's word scores, and the matches that are to be compared by meaning."""
    size, terms = _share(len(examples), *_CANDIDATES), _share(len(examples), *_TERMS)
    # The examples are scored too: against themselves for a scale, and against each other.
    among = {"bool": {"should": [matches, ids_filter([example.id for example in examples])]}}
    clauses = ({"bool": {"must": [_same_words(it, terms)], "filter": [among]}} for it in examples)
    searches = [top_scores_search(clause, size + len(examples)) for clause in clauses]
    near = scorer.neighbours_of_any((it.id for it in examples), size) if scorer else set()
    if near:
        # A narrow search may have none of the nearest, and then all its papers are compared.
        first = {"constant_score": {"filter": ids_filter(sorted(near))}}
        clause = {"bool": {"filter": [matches], "should": [first]}}
        searches.append(top_scores_search(clause, max(len(near), DEPTH)))
    found = [scores_by_id(answer) for answer in reader.search_each(searches)]
    return found[: len(examples)], found[-1] if near else {}


def _share(examples: int, total: int, least: int, most: int) -> int:
    return min(max(total // examples, least), most)


def _same_words(example: Example, terms: int) -> Json:
    """Build a clause for any of the example's most telling words, each weighted by its tf-idf."""
    options = {
        "like": example.text,
        "boost_terms": 1,
        "min_term_freq": 1,
        # A word that only the example has finds nothing.
        "min_doc_freq": 2,
        "minimum_should_match": "1",
    }
    stems = {"fields": ["gist"], "max_query_terms": terms}
    in_title = {"fields": ["title"], "max_query_terms": terms // 2, "boost": TITLE_WEIGHT}
    return {"bool": {"should": [{"more_like_this": options | it} for it in (stems, in_title)]}}


def _likeness(words: Sequence[Scores], ids: Sequence[str], scorer: VectorScorer | None) -> Matrix:
    """Return a row for each example and a column for each of `ids`, which begin with theirs."""
    column = {id: number for number, id in enumerate(ids)}
    shares = np.zeros((len(words), len(ids)), np.float32)
    for row, scores in zip(shares, words, strict=True):
        row[[column[id] for id in scores]] = list(scores.values())
        row /= row.max() or 1
    cosines: Matrix = np.minimum(_COSINE_PER_WORD_SCORE * shares, 1)
    if scorer:
        vectors = scorer.vectors.of(ids)
        known = np.count_nonzero(vectors, axis=1) > 0
        centred = vectors - scorer.vectors.centre
        centred /= np.linalg.norm(centred, axis=1, keepdims=True).clip(min=1e-6)
        # All papers of one field are alike, and the centre's removal leaves what tells them apart.
        # Two papers that are merely both outside the field must not gain by it.
        by_meaning = np.minimum(_cosines(centred, len(words)), _cosines(vectors, len(words)))
        cosines = np.where(np.outer(known[: len(words)], known), by_meaning, cosines)
    return np.maximum(_WORD_WEIGHT * shares + cosines, 0)


def _cosines(vectors: Matrix, examples: int) -> Matrix:
    # Unlike a matrix product, this stays on one thread and gives equal rows equal scores.
    cosines: Matrix = np.vecdot(vectors[:examples, np.newaxis], vectors)
    return cosines
