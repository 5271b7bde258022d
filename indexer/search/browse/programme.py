"""Find the schedule of a search: count its sessions, and list a page of their papers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Protocol

from indexer.engine.connection import Json
from indexer.errors import RequestError
from indexer.paper import Event, Paper
from indexer.schema.paper_document import from_document
from indexer.schema.slots import event_of
from indexer.search.browse.schedule import (
    Groups,
    Presentation,
    Schedule,
    Selection,
    Session,
    outline,
    papers_by_event,
    with_presentations,
    with_sessions,
)
from indexer.search.browse.session_pages import Group, any_slot, page_of
from indexer.search.filters import all_of, ids_filter
from indexer.search.paging import effective_sort
from indexer.search.plan import Search, SearchPlan
from indexer.search.reader import IndexReader
from indexer.search.request import SearchRequest

# Distinct combinations of session, time and room. The engine returns at most 65,535 buckets.
MAX_SLOTS = 30_000


class _Resolve(Protocol):
    def __call__(self, search: Search, *, ordered: bool = False) -> SearchPlan: ...


class Programme:
    """Finds the schedule of a search."""

    def __init__(self, reader: IndexReader, resolve: _Resolve) -> None:
        self._reader = reader
        self._resolve = resolve

    def schedule(self, search: Search, selection: Selection) -> Schedule:
        """Count a search's sessions. List papers too if a session is chosen or they are few."""
        plan = self._resolve(search)
        request, examples = plan.request, self._examples(plan.request)
        counts, unscheduled = self._slots(plan)
        counts = dict.fromkeys(examples, 0) | counts
        schedule = outline(counts, selection, unscheduled, lambda it: self._count(plan, it))
        schedule = _with_examples(schedule, examples)
        if not request.size or not (selection.sessions or schedule.total <= request.size):
            return schedule
        if request.examples and effective_sort(request) == "relevance":
            # Likeness orders a whole session, even where each talk has its own time.
            plan = self._resolve(plan, ordered=True)
            groups = {session.events: session.papers for session in schedule.sessions}
        else:
            groups = {(event,): counts[event] for event in schedule.events}
        found = page_of(plan, self._reader, groups)
        listed = (Presentation(hit.paper, event, like=hit.like) for hit, event in found)
        pages = max(1, -(-sum(groups.values()) // request.size)) if groups else 0
        schedule = replace(with_presentations(schedule, listed), pages=pages)
        return _with_examples_once(schedule, groups, request)

    def _slots(self, plan: SearchPlan) -> tuple[dict[Event, int], int]:
        counters = {
            "slots": {"terms": {"field": "slots", "size": MAX_SLOTS}},
            "unscheduled": {"filter": {"bool": {"must_not": [{"exists": {"field": "slots"}}]}}},
        }
        counted = self._aggregate(plan, counters)
        if counted["slots"]["sum_other_doc_count"]:
            raise RequestError.coded(
                "schedule_too_large",
                "A schedule holds at most %(limit)s different times and rooms. Narrow the search.",
                limit=format(MAX_SLOTS, ","),
            )
        counts = {event_of(it["key"]): it["doc_count"] for it in counted["slots"]["buckets"]}
        return counts, counted["unscheduled"]["doc_count"]

    def _count(self, plan: SearchPlan, groups: Groups) -> list[int]:
        counter = {"filters": {"filters": list(map(any_slot, groups))}}
        return [it["doc_count"] for it in self._aggregate(plan, {"all": counter})["all"]["buckets"]]

    def _aggregate(self, plan: SearchPlan, counters: Json) -> Json:
        body = {"query": plan.filtered_matches, "size": 0, "track_total_hits": False}
        counted: Json = self._reader.search_papers(body | {"aggs": counters})["aggregations"]
        return counted

    def _examples(self, request: SearchRequest) -> dict[Event, list[Paper]]:
        """Return by event the examples that the search would find if it did not leave them out."""
        if not (ids := [example.id for example in request.examples]):
            return {}
        plain = self._resolve(request.changed(like=(), not_like=(), examples=()))
        query = all_of([plain.filtered_matches, ids_filter(ids)])
        hits = self._reader.search_papers({"query": query, "size": len(ids)})["hits"]["hits"]
        papers = (from_document(hit["_source"]) for hit in hits)
        return papers_by_event(sorted(papers, key=lambda paper: ids.index(paper.id or "")))


def _with_examples(schedule: Schedule, examples: Mapping[Event, Sequence[Paper]]) -> Schedule:
    def filled(session: Session) -> Session:
        found = {p.id: Presentation(p, it) for it in session.events for p in examples.get(it, ())}
        return replace(session, examples=tuple(found.values()))

    return with_sessions(schedule, filled) if examples else schedule


def _with_examples_once(
    schedule: Schedule, rows: Mapping[Group, int], request: SearchRequest
) -> Schedule:
    """Keep a session's examples only on the page on which it begins."""
    before = dict(zip((group[0] for group in rows), accumulate([0, *rows.values()]), strict=False))

    def on_page(session: Session) -> Session:
        page = min(before[session.events[0]] // request.size + 1, schedule.pages)
        return session if page == request.page else replace(session, examples=())

    return with_sessions(schedule, on_page)
