"""nDCG@10 of `like=` on judged collections, beside two baselines.

python -m benchmarks.likeness FOLDER... [--vectors FILE]

Three of a query's relevant papers are the examples, and its other relevant papers are to be found.
The folders are those of `benchmarks/ranking.py`.
"""

import random
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import ir_measures

from benchmarks.ranking import MEASURE, Judged, judged_collections, read_qrels
from indexer.embeddings import Embeddings
from indexer.embeddings.vectors import Vectors
from indexer.engine.connection import Engine, Json
from indexer.engine.generations import Generation
from indexer.search.catalogue import Catalogue
from indexer.search.request import SearchRequest

_EXAMPLES = 3
_DRAWS = 5
_MIXTURES = 200
_HITS = 10
_FIELDS = {"fields": ["title", "abstract"]}
# The defaults ask for 30% of the terms, and take only words that an abstract has twice.
_TUNED = {"min_term_freq": 1, "min_doc_freq": 2, "minimum_should_match": "1", "boost_terms": 1}

Ranking = Callable[[Sequence[str]], list[str]]


@dataclass(frozen=True)
class Trial:
    examples: list[str]
    # The query's other relevant papers, with their grades.
    wanted: dict[str, int]


def draw_trials(folder: Path, catalogue: Catalogue) -> Iterator[Trial]:
    ids = {own: it.id or "" for it in catalogue.papers(SearchRequest()) for own in it.source_ids}
    relevant: dict[str, dict[str, int]] = {}
    for qrel in read_qrels(folder):
        if qrel.relevance > 0 and qrel.doc_id in ids:
            relevant.setdefault(qrel.query_id, {})[ids[qrel.doc_id]] = qrel.relevance
    draw = random.Random(0)
    for grades in relevant.values():
        for _ in range(_DRAWS if len(grades) > _EXAMPLES else 0):
            examples = draw.sample(list(grades), _EXAMPLES)
            yield Trial(examples, {id: grades[id] for id in grades if id not in examples})


def ndcg(ranking: Ranking, trials: Sequence[Trial]) -> float:
    qrels = {str(number): trial.wanted for number, trial in enumerate(trials)}
    run = {
        str(number): {id: -float(place) for place, id in enumerate(ranking(trial.examples))}
        for number, trial in enumerate(trials)
    }
    return sum(it.value for it in ir_measures.iter_calc([MEASURE], qrels, run)) / len(trials)


def interests_served(ranking: Ranking, trials: Sequence[Trial]) -> float:
    """Give three trials' examples at once. Return the share of trials that get a relevant hit."""
    draw, served = random.Random(0), []
    for _ in range(_MIXTURES):
        mixed = draw.sample(trials, 3)
        found = ranking(list(dict.fromkeys(id for trial in mixed for id in trial.examples)))
        served += [not trial.wanted.keys().isdisjoint(found) for trial in mixed]
    return statistics.mean(served)


def paperfacet(catalogue: Catalogue, examples: Sequence[str]) -> list[str]:
    result = catalogue.search(SearchRequest(like=tuple(examples), size=_HITS))
    return [hit.paper.id or "" for hit in result.hits]


def more_like_this(engine: Engine, index: str, options: Json, examples: Sequence[str]) -> list[str]:
    query = {"more_like_this": {"like": [{"_id": id} for id in examples], **options}}
    answer = engine.search(index, {"query": query, "size": _HITS, "_source": False})
    return [hit["_id"] for hit in answer["hits"]["hits"]]


def mean_vector(vectors: Vectors, examples: Sequence[str]) -> list[str]:
    nearest = vectors.nearest(vectors.of(examples).mean(axis=0), _HITS + len(examples))
    return [id for id, _ in nearest if id not in examples][:_HITS]


def rankings(judged: Judged, catalogue: Catalogue, embeddings: Embeddings) -> dict[str, Ranking]:
    if current := embeddings.current(catalogue.summary(), wait=True):
        return {
            "mean of the vectors": partial(mean_vector, current[1]),
            "like=, with vectors": partial(paperfacet, catalogue),
        }
    by_engine = partial(
        more_like_this, judged.engine, Generation(judged.settings.collection).papers
    )
    return {
        "more_like_this": partial(by_engine, _FIELDS),
        "more_like_this, tuned": partial(by_engine, _FIELDS | _TUNED),
        "more_like_this, tuned, 100 terms": partial(
            by_engine, _FIELDS | _TUNED | {"max_query_terms": 100}
        ),
        "like=, without vectors": partial(paperfacet, catalogue),
    }


def main() -> None:
    for judged in judged_collections(__doc__):
        embeddings = Embeddings(judged.engine, judged.settings)
        catalogue = Catalogue(judged.engine, judged.settings.collection, embeddings, wait=True)
        trials = list(draw_trials(judged.folder, catalogue))
        for name, ranking in rankings(judged, catalogue, embeddings).items():
            print(
                f"{judged.folder.name}, {len(trials)} trials, {name}: {ndcg(ranking, trials):.4f}; "
                f"{interests_served(ranking, trials):.0%} of mixed interests served",
                flush=True,
            )


if __name__ == "__main__":
    main()
