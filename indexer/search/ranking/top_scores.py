"""Ask the engine for the ids and scores of a clause's best papers."""

from indexer.engine.connection import Json
from indexer.schema.sorts import SORT_CLAUSES
from indexer.search.ranking.fusion import Scores


def top_scores_search(clause: Json, size: int) -> Json:
    # Sort keys come without reading the papers.
    return {
        "query": clause,
        "size": size,
        "sort": SORT_CLAUSES["relevance"],
        "stored_fields": "_none_",
        "track_total_hits": False,
    }


def scores_by_id(answer: Json) -> Scores:
    return {hit["sort"][-1]: hit["sort"][0] for hit in answer["hits"]["hits"]}
