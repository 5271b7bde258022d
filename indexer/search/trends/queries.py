"""The aggregations from which a search's trends are computed."""

from collections.abc import Sequence

from indexer.engine.connection import Json
from indexer.schema.facets import FACETS
from indexer.search.aggregations import bucket_counts
from indexer.search.filters import all_of, inference_filters
from indexer.search.plan import SearchPlan
from indexer.search.reader import IndexReader
from indexer.search.trends import statistics
from indexer.search.trends.results import Distinctive, Rising, Trends
from indexer.search.trends.statistics import Periods, Share

_KEYWORD, _YEAR = FACETS["keyword"], FACETS["year"]
# How many of the result's commonest keywords are compared.
_CANDIDATES = 1000
_SHOWN = 12
_BY_YEAR: Json = {"terms": {"field": _YEAR.field, "size": 10_000}}

Pairs = dict[str, tuple[Share, Share]]


class TrendQueries:
    def __init__(self, reader: IndexReader, plan: SearchPlan) -> None:
        request = plan.request
        self._reader = reader
        self._match = plan.match
        self._selected = plan.filtered_matches
        self._has_keywords = all_of(
            [{"exists": {"field": _KEYWORD.field}}, *inference_filters(_KEYWORD, request)]
        )
        self._selected_with_keywords = all_of([self._selected, self._has_keywords])
        # Keywords that were searched for are bound to be common, so they are left out.
        added = (word for expansion in plan.query.expansions for word in expansion.added)
        searched = map(_KEYWORD.key, (request.q, *added))
        self._asked = {*request.values(_KEYWORD.name), *request.with_keywords, *searched}

    def trends(self) -> Trends:
        commonest = {"terms": {"field": _KEYWORD.field, "size": _CANDIDATES}}
        counters = {"years": _BY_YEAR, "keywords": commonest}
        keyworded = {"filter": self._has_keywords, "aggs": counters}
        total, counted = self._count(self._selected, years=_BY_YEAR, keyworded=keyworded)
        years, covered = _years(counted), _years(counted["keyworded"])
        everywhere = _years(self._count(all_of([]), years=_BY_YEAR)[1])
        candidates = sorted(bucket_counts(counted["keyworded"], "keywords").keys() - self._asked)
        periods = statistics.split_periods(
            {year: Share(n, years[year]) for year, n in covered.items()}
        )

        contrast = self._against_the_rest(candidates) if candidates else {}
        growth = self._across_periods(periods, candidates) if periods and candidates else {}
        distinctive = statistics.most_significant(contrast, _SHOWN)
        rising = statistics.most_significant(growth, _SHOWN)
        yearly = self._yearly_shares(rising, periods, covered) if periods and rising else {}
        shown = [*distinctive, *rising]
        _, known = self._reader.labels({_KEYWORD.name: shown})
        labels = {key: key for key in shown} | known[_KEYWORD.name]
        return Trends(
            total=total,
            match=self._match,
            with_keywords=counted["keyworded"]["doc_count"],
            years={year: Share(n, everywhere.get(year, n)) for year, n in years.items()},
            periods=periods,
            rising=tuple(Rising(key, labels[key], *growth[key], yearly[key]) for key in rising),
            distinctive=tuple(Distinctive(key, labels[key], *contrast[key]) for key in distinctive),
        )

    def _against_the_rest(self, keywords: Sequence[str]) -> Pairs:
        rest = {"bool": {"must_not": [self._selected]}}
        return self._compared(self._has_keywords, self._selected, rest, keywords)

    def _across_periods(self, periods: Periods, keywords: Sequence[str]) -> Pairs:
        recent, earlier = ({"terms": {"year": part}} for part in (periods.recent, periods.earlier))
        return self._compared(self._selected_with_keywords, recent, earlier, keywords)

    def _compared(self, papers: Json, one: Json, other: Json, keywords: Sequence[str]) -> Pairs:
        """Return each keyword's share in two groups of `papers`."""
        uses = {"keywords": _keyword_counts(keywords)}
        _, counted = self._count(
            papers, one={"filter": one, "aggs": uses}, other={"filter": other, "aggs": uses}
        )

        def shares(group: Json) -> list[Share]:
            counts = bucket_counts(group, "keywords")
            return [Share(counts.get(keyword, 0), group["doc_count"]) for keyword in keywords]

        pairs = zip(shares(counted["one"]), shares(counted["other"]), strict=True)
        return dict(zip(keywords, pairs, strict=True))

    def _yearly_shares(
        self, keywords: Sequence[str], periods: Periods, covered: dict[int, int]
    ) -> dict[str, dict[int, Share]]:
        by_year = _keyword_counts(keywords) | {"aggs": {"years": _BY_YEAR}}
        _, counted = self._count(self._selected_with_keywords, keywords=by_year)
        uses = {bucket["key"]: _years(bucket) for bucket in counted["keywords"]["buckets"]}
        return {
            keyword: {
                year: Share(uses.get(keyword, {}).get(year, 0), covered[year])
                for year in (*periods.earlier, *periods.recent)
            }
            for keyword in keywords
        }

    def _count(self, papers: Json, **counters: Json) -> tuple[int, Json]:
        body = {"query": papers, "size": 0, "track_total_hits": True, "aggs": counters}
        answer = self._reader.search_papers(body)
        return answer["hits"]["total"]["value"], answer["aggregations"]


def _keyword_counts(keywords: Sequence[str]) -> Json:
    """Build an aggregation with room for all these keywords, so no shard leaves one out."""
    return {"terms": {"field": _KEYWORD.field, "include": list(keywords), "size": len(keywords)}}


def _years(counted: Json) -> dict[int, int]:
    return dict(sorted((int(year), n) for year, n in bucket_counts(counted, "years").items()))
