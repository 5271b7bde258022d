"""Choose and order papers by their words and, where there are vectors, by their meaning."""

import math
from collections.abc import Sequence

from indexer.engine.connection import Json
from indexer.paper import Paper
from indexer.schema.paper_document import from_document
from indexer.schema.sorts import SORT_CLAUSES
from indexer.search.filters import ids_filter, within_scope
from indexer.search.query import Query
from indexer.search.query.any_words import any_words, by_named_author, closest_words, meaning_text
from indexer.search.query.clauses import AS_TYPED_SCORE, Prior
from indexer.search.query.term_clauses import EXACT_SCORE
from indexer.search.ranking.fusion import MEANING_WEIGHT, Scores, fuse
from indexer.search.ranking.top_scores import scores_by_id, top_scores_search
from indexer.search.ranking.vector_scores import VectorScorer
from indexer.search.reader import IndexReader
from indexer.search.request import Example

_WORD_CANDIDATES = 200
_VECTOR_CANDIDATES = 100
RERANK_DEPTH = 100
_FEEDBACK_PAPERS = 5
# A prior raises the best word score, and so narrows the differences between the others' shares.
_MEANING_WEIGHT_WITH_PRIOR = 1
# The least share of the best word score, and the least cosine, of a paper that is close.
_WORD_FLOOR = 0.15
_MEANING_FLOOR = 0.3
# A text of which no paper has a word is likely to be gibberish, which is near something too.
_MEANING_ONLY_FLOOR = 0.45
# One rank in a pinned order is worth more than any score that a query can reach.
_RANK_BOOST = 2**27


class Ranker:
    """Orders papers by word scores and, given a `scorer`, by meaning too."""

    def __init__(self, reader: IndexReader, scorer: VectorScorer | None) -> None:
        self._reader = reader
        self._scorer = scorer
        self.has_vectors = scorer is not None

    def rerank(self, query: Query, matches: Json, *, has_prior: bool = False) -> list[str]:
        """Return the ids of the leading full matches, ordered by words and meaning together."""
        clause = {"bool": {"must": [matches], "should": by_named_author(query)}}
        exact, words = _split_exact_matches(self._top_scores(clause, RERANK_DEPTH))
        if not self._scorer or len(words) < 2:
            return [*exact, *words]
        vector = self._scorer.encoded(meaning_text(query))
        weight = _MEANING_WEIGHT_WITH_PRIOR if has_prior else MEANING_WEIGHT
        tiers = (fuse(tier, self._scorer.cosines(vector, tier), weight) for tier in _tiers(words))
        return [*exact, *(id for tier in tiers for id in tier)]

    def closest_ids(
        self, query: Query, scope: list[Json], prior: Prior | None = None, first: int | None = None
    ) -> tuple[list[str], frozenset[str]]:
        """Return the closest papers' ids in order, and those of them that no word matched."""
        clause = within_scope(closest_words(query, self._rarity, prior), scope)
        # Meaning may raise a paper from further down.
        depth = first if first and not self._scorer else _WORD_CANDIDATES
        leading = self._top_scores(clause, depth)
        exact, words = _split_exact_matches(leading)
        order = list(words)
        near: Scores = {}
        if scorer := self._scorer:
            query_vector = scorer.encoded(meaning_text(query))
            near = scorer.nearest(query_vector, _VECTOR_CANDIDATES)
            floor = _MEANING_FLOOR if leading else _MEANING_ONLY_FLOOR
            near = {id: cosine for id, cosine in near.items() if cosine >= floor}
            order = fuse(words, {**near, **scorer.cosines(query_vector, words)})
            refined = scorer.with_feedback(query_vector, order[:_FEEDBACK_PAPERS])
            order = fuse(words, scorer.cosines(refined, order))
        # Most texts have a common word somewhere, so a match there scores far below a title's.
        min_score = 0 if query.in_fulltext else _WORD_FLOOR * max(words.values(), default=0)
        far = {id for id, score in words.items() if score < min_score} - near.keys()
        ids = list(dict.fromkeys([*exact, *(id for id in order if id not in far)]))[:first]
        return ids, frozenset(ids) - leading.keys()

    def alike(self, examples: Sequence[Example], matches: Json) -> dict[str, Example | None]:
        """Return the leading matches' ids in order, each with the example that it is most like."""
        # It needs numpy, which takes a tenth of a second to load.
        from indexer.search.ranking.likeness import alike_papers

        return alike_papers(examples, matches, self._reader, self._scorer)

    def similar(self, paper: Paper, size: int) -> list[Paper]:
        body = {
            "query": self.similar_clause(paper, size),
            "sort": SORT_CLAUSES["relevance"],
            "size": size,
        }
        hits = self._reader.search_papers(body | {"track_total_hits": False})["hits"]["hits"]
        return [from_document(hit["_source"]) for hit in hits]

    def similar_clause(self, paper: Paper, size: int) -> Json:
        """Build a clause for the other papers on the same subject, the most similar first."""
        others = {"must_not": [{"term": {"id": paper.id or ""}}]}
        near = self._scorer.neighbours(paper.id or "", 2 * size + 1) if self._scorer else {}
        ids = [id for id, cosine in near.items() if cosine >= _MEANING_FLOOR]
        if len(ids) > size:
            clause: Json = {"bool": {"filter": [ids_filter(ids)], **others}}
        else:
            clause = {"bool": {"must": [any_words(paper.text, pairs=False)], **others}}
        return pin_order(clause, ids)

    def _rarity(self, words: Sequence[str]) -> dict[str, float]:
        """Return each word's inverse document frequency, as BM25 computes it."""
        clauses: list[Json] = [{"match_all": {}}, *({"match": {"gist": word}} for word in words)]
        total, *counts = self._reader.remembered_counts(clauses)
        # An import may add papers between two of the counts.
        return {
            word: math.log(1 + (max(total - count, 0) + 0.5) / (count + 0.5))
            for word, count in zip(words, counts, strict=True)
        }

    def _top_scores(self, clause: Json, size: int) -> Scores:
        return scores_by_id(self._reader.search_papers(top_scores_search(clause, size)))


def pin_order(clause: Json, ids: Sequence[str]) -> Json:
    """Score the clause's papers so that those with these ids come first, in this order.

    The engine then pages through them and the rest as through any other result. A clause for each
    binary digit of a rank does what a clause for each paper would.
    """
    digits = [
        {"constant_score": {"filter": ids_filter(having), "boost": _RANK_BOOST << digit}}
        for digit in range(len(ids).bit_length())
        if (having := [id for n, id in enumerate(reversed(ids), 1) if n >> digit & 1])
    ]
    return {"bool": {"must": [clause], "should": digits}} if ids else clause


def _split_exact_matches(scores: Scores) -> tuple[list[str], Scores]:
    """Return the ids matched exactly by title, identifier or author, and the others' scores."""
    exact = [id for id, score in scores.items() if score >= EXACT_SCORE]
    return exact, {id: score for id, score in scores.items() if score < EXACT_SCORE}


def _tiers(scores: Scores) -> list[Scores]:
    """Return the word scores of each tier, such as the papers that have the words as typed."""
    tiers: dict[float, dict[str, float]] = {}
    for id, score in scores.items():
        tier, by_words = divmod(score, AS_TYPED_SCORE)
        tiers.setdefault(tier, {})[id] = by_words
    return list(tiers.values())
