"""Put BM25 scores on one scale, so that constant scores weigh the same beside them on each engine.

Elasticsearch, and OpenSearch before version 3, multiply every BM25 score by k1 + 1. Prefixes, names
and exact matches score a constant, which they do not multiply.
"""

from collections.abc import Mapping
from typing import Any

_K1 = 1.2
# The clauses that BM25 scores.
BM25_CLAUSES = frozenset(
    {"match", "match_bool_prefix", "match_phrase", "more_like_this", "multi_match", "term"}
)
# The clauses whose score is made of their parts' scores, and the keys that hold those parts.
COMPOUND_CLAUSES = {
    "bool": ("must", "should"),
    "dis_max": ("queries",),
    # Only as a factor of its query's score.
    "function_score": ("query",),
}


def bm25_boost(version: Mapping[str, str]) -> float:
    """Return the boost that takes the factor k1 + 1 out of this server's scores."""
    is_opensearch = version.get("distribution") == "opensearch"
    return 1 if is_opensearch and not version["number"].startswith(("1.", "2.")) else 1 / (_K1 + 1)


def with_bm25_boost(search: dict[str, Any], boost: float) -> dict[str, Any]:
    """Return a search's body with each of its BM25 scores multiplied by `boost`."""
    if boost == 1 or "query" not in search or search.get("size") == 0:
        return search
    return search | {"query": _boosted(search["query"], boost)}


def _boosted(clause: Any, boost: float) -> Any:
    if isinstance(clause, list):
        return [_boosted(each, boost) for each in clause]
    ((kind, options),) = clause.items()
    if kind in BM25_CLAUSES:
        return {"bool": {"must": [clause], "boost": boost}}
    scored = options.keys() & COMPOUND_CLAUSES.get(kind, ())
    return {kind: options | {key: _boosted(options[key], boost) for key in scored}}
