"""Browse by date: the periods that have papers, and the papers that were added last."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from indexer.engine.connection import Json
from indexer.paper import Paper
from indexer.schema.paper_document import from_document
from indexer.schema.sorts import SORT_CLAUSES
from indexer.search.filters import all_of, period_filter
from indexer.search.periods import Period, period_around
from indexer.search.plan import Search, SearchPlan, validate_and_plan
from indexer.search.reader import IndexReader
from indexer.search.request import Example
from indexer.search.results import Hit


@dataclass(frozen=True)
class AdjacentPeriods:
    """A period, and the nearest ones of its length before and after it that have papers."""

    period: Period
    previous: Period | None
    next: Period | None
    # The period's last day with papers, or else its first: where a change of unit leads.
    anchor: date
    has_upvotes: bool

    def as_json(self) -> Json:
        return {
            "date": str(self.period),
            "unit": self.period.unit,
            "first": self.period.first.isoformat(),
            "last": self.period.last.isoformat(),
            "previous": self.previous and str(self.previous),
            "next": self.next and str(self.next),
        }


@dataclass(frozen=True)
class Addition:
    paper: Paper
    # The time of the import that first brought the paper.
    time: datetime
    # The example that it resembles, in a feed of papers like others.
    like: Example | None = None


class Timeline:
    """Finds dated papers. It ranks nothing, so a plan for the closest papers must list them."""

    def __init__(self, reader: IndexReader) -> None:
        self._reader = reader

    def latest_day(self, search: Search) -> date | None:
        """Return the last day on which a search has papers."""
        return self._days(search, {"all": {"exists": {"field": "day"}}})["all"][1]

    def adjacent_periods(self, search: Search, period: Period) -> AdjacentPeriods:
        """Return the nearest periods before and after this one in which the search has papers."""
        spans: dict[str, Json] = {
            "before": {"range": {"day": {"lt": period.first.isoformat()}}},
            "within": period_filter(period),
            "after": {"range": {"day": {"gt": period.last.isoformat()}}},
        }
        days = self._days(search, spans)
        before, after = days["before"][1], days["after"][0]
        upvoted = all_of([period_filter(period), {"range": {"upvotes": {"gt": 0}}}])
        return AdjacentPeriods(
            period,
            previous=period_around(before, period.unit) if before else None,
            next=period_around(after, period.unit) if after else None,
            anchor=days["within"][1] or period.first,
            has_upvotes=self._reader.count_papers(upvoted) > 0,
        )

    def additions(self, search: Search) -> list[Addition]:
        """Return the papers that were added last; within an import, the newest first."""
        plan = self._plan(search)
        # Refuses a collection of another schema.
        self._reader.entries(())
        last_first = [
            {field: {"order": "desc", "unmapped_type": "date"}} for field in ("added", "day")
        ]
        body = {
            "query": all_of([plan.filtered_matches, {"exists": {"field": "added"}}]),
            "sort": [*last_first, *SORT_CLAUSES["newest"]],
            "size": plan.request.size,
            "track_total_hits": False,
        }
        found = (hit["_source"] for hit in self._reader.search_papers(body)["hits"]["hits"])
        return [Addition(from_document(it), datetime.fromisoformat(it["added"])) for it in found]

    def added_since(self, search: Search, count: int) -> datetime | None:
        """Return the time since which a search has gained `count` papers; None if it has fewer."""
        body = {
            "query": all_of([self._plan(search).filtered_matches, {"exists": {"field": "added"}}]),
            "sort": [{"added": {"order": "desc", "unmapped_type": "date"}}],
            "from": count - 1,
            "size": 1,
            "_source": ["added"],
            "track_total_hits": False,
        }
        hits = self._reader.search_papers(body)["hits"]["hits"]
        return datetime.fromisoformat(hits[0]["_source"]["added"]) if hits else None

    def as_additions(self, hits: Sequence[Hit]) -> list[Addition]:
        """Return the hits in their order, each with the time at which it was added."""
        stored = self._reader.documents_by_id([hit.paper.id or "" for hit in hits])
        timed = ((hit, stored.get(hit.paper.id or "", {}).get("added")) for hit in hits)
        return [Addition(it.paper, datetime.fromisoformat(at), it.like) for it, at in timed if at]

    def _plan(self, search: Search) -> SearchPlan:
        plan = validate_and_plan(search, self._reader)
        return plan if plan.ranked_ids else plan.with_match("all")

    def _days(self, search: Search, spans: Json) -> dict[str, tuple[date | None, date | None]]:
        """Return the first and the last day with papers in each span."""
        plan = self._plan(search)
        query = replace(plan, request=replace(plan.request, date=None)).filtered_matches
        ends = {end: {end: {"field": "day", "format": "strict_date"}} for end in ("min", "max")}
        counters = {name: {"filter": span, "aggs": ends} for name, span in spans.items()}
        body = {"query": query, "size": 0, "track_total_hits": False, "aggs": counters}
        counted = self._reader.search_papers(body)["aggregations"]
        return {name: (_day(counted[name]["min"]), _day(counted[name]["max"])) for name in spans}


def _day(end: Json) -> date | None:
    return None if end["value"] is None else date.fromisoformat(end["value_as_string"])
