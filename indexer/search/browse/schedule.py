"""Browse the programme: the days and sessions of a search or a reading list, and its clashes."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Protocol

from indexer.engine.connection import Json
from indexer.errors import RequestError
from indexer.paper import Event, Paper
from indexer.schema.paper_document import from_document
from indexer.schema.slots import event_of, in_time_order
from indexer.search.browse.session_pages import Group, any_slot, page_of
from indexer.search.filters import all_of, ids_filter
from indexer.search.paging import effective_sort
from indexer.search.plan import Search, SearchPlan
from indexer.search.reader import IndexReader
from indexer.search.request import Example, SearchRequest
from indexer.text.times import has_clock, instant, local_time

# The `day` of events that have a session but no time.
UNDATED = "none"
# Distinct combinations of session, time and room. The engine returns at most 65,535 buckets.
MAX_SLOTS = 30_000

Groups = Sequence[Sequence[Event]]


@dataclass(frozen=True)
class Selection:
    """Which events of the papers are wanted."""

    # The host's time zone, in which days begin and end.
    zone: str | None = None
    # An ISO day, or UNDATED.
    day: str | None = None
    # None among them stands for the events without a session.
    sessions: frozenset[str | None] = frozenset()

    def day_of(self, event: Event) -> str:
        return local_time(event.start, self.zone).date().isoformat() if event.start else UNDATED

    def has_session(self, event: Event) -> bool:
        return not self.sessions or event.session in self.sessions

    def has(self, event: Event) -> bool:
        return self.has_session(event) and self.day in (None, self.day_of(event))


@dataclass(frozen=True)
class Presentation:
    paper: Paper
    event: Event
    # In a reading list, the other papers that are presented elsewhere at the same time.
    clashes: tuple[Paper, ...] = ()
    like: Example | None = None


@dataclass(frozen=True)
class Session:
    """One session on one day. Its times and room are those of the papers that were found."""

    name: str | None
    start: str | None
    end: str | None
    # None also where its papers are in different rooms.
    room: str | None
    papers: int
    events: tuple[Event, ...]
    presentations: tuple[Presentation, ...] = ()
    # Its papers that `like` names. No count has them, but a reader must not miss them.
    examples: tuple[Presentation, ...] = ()

    @property
    def rows(self) -> tuple[Presentation, ...]:
        return (*self.examples, *self.presentations)


@dataclass(frozen=True)
class Day:
    day: str
    papers: int
    # Empty for a day other than the chosen one.
    sessions: tuple[Session, ...]


@dataclass(frozen=True)
class Schedule:
    selection: Selection
    days: tuple[Day, ...]
    # The papers of the chosen day, and those of every day.
    total: int
    on_all_days: int
    # The papers that were found and have no event at all.
    unscheduled: int
    # How many pages the presentations fill; 0 where only sessions are listed.
    pages: int = 0

    @property
    def sessions(self) -> list[Session]:
        return [session for day in self.days for session in day.sessions]

    @property
    def events(self) -> list[Event]:
        return [event for session in self.sessions for event in session.events]

    @property
    def listed_ids(self) -> set[str]:
        return {it.paper.id or "" for session in self.sessions for it in session.presentations}

    @property
    def clashes(self) -> int:
        """How many of the listed papers have a clash."""
        listed = (it for session in self.sessions for it in session.presentations)
        return len({it.paper.id for it in listed if it.clashes})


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
        schedule = _outline(counts, selection, unscheduled, lambda it: self._count(plan, it))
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
        schedule = replace(_with_presentations(schedule, listed), pages=pages)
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
        return _by_event(sorted(papers, key=lambda paper: ids.index(paper.id or "")))


def list_schedule(papers: Sequence[Paper], selection: Selection) -> Schedule:
    """Return the schedule of a reading list, with every paper and its clashes."""
    by_event = _by_event(papers)

    def count(groups: Groups) -> list[int]:
        return [len({p.id for event in group for p in by_event[event]}) for group in groups]

    counts = Counter({event: len(found) for event, found in by_event.items()})
    schedule = _outline(counts, selection, sum(not paper.events for paper in papers), count)
    clashing = _clashing_events(list(by_event), selection.zone)
    listed = []
    for event in schedule.events:
        others = {other.id: other for it in clashing[event] for other in by_event[it]}
        for paper in by_event[event]:
            clashes = tuple(other for other in others.values() if other is not paper)
            listed.append(Presentation(paper, event, clashes))
    return replace(_with_presentations(schedule, listed), pages=1)


def _clashing_events(events: Sequence[Event], zone: str | None) -> dict[Event, list[Event]]:
    """Find overlaps between sessions. An event without an end takes up only its first moment."""
    clashing: dict[Event, list[Event]] = {event: [] for event in events}
    running: list[Event] = []
    for event in in_time_order((it for it in events if has_clock(it.start)), zone):
        now = instant(event.start or "", zone)
        running = [
            it
            for it in running
            if instant(it.start or "", zone) == now or (it.end and instant(it.end, zone) > now)
        ]
        for other in running:
            if not event.session or other.session != event.session:
                clashing[event].append(other)
                clashing[other].append(event)
        running.append(event)
    return clashing


def _outline(
    counts: Mapping[Event, int],
    selection: Selection,
    unscheduled: int,
    count: Callable[[Groups], list[int]],
) -> Schedule:
    """Group events by day and session. `count` gives the papers in each of some groups."""
    everything = in_time_order(filter(selection.has_session, counts), selection.zone)
    days: dict[str, list[Event]] = {}
    sessions: dict[str, dict[str | None, list[Event]]] = {}
    for event in everything:
        day = selection.day_of(event)
        days.setdefault(day, []).append(event)
        if selection.day in (None, day):
            sessions.setdefault(day, {}).setdefault(event.session, []).append(event)
    # A paper may be in several slots of a group, so their counts cannot be added up.
    groups = [everything, *days.values(), *(it for day in sessions.values() for it in day.values())]
    several = list(dict.fromkeys(tuple(group) for group in groups if len(group) > 1))
    totals = dict(zip(several, count(several), strict=True)) if several else {}

    def papers(events: Sequence[Event]) -> int:
        return totals[tuple(events)] if len(events) > 1 else sum(counts[it] for it in events)

    def sessions_of(day: str) -> tuple[Session, ...]:
        found = [_session(it, papers(it), selection.zone) for it in sessions.get(day, {}).values()]
        return tuple(sorted(found, key=lambda session: _session_order(session, selection.zone)))

    listed = tuple(Day(day, papers(days[day]), sessions_of(day)) for day in sorted(days))
    total = papers(days.get(selection.day, []) if selection.day else everything)
    return Schedule(selection, listed, total, papers(everything), unscheduled)


def _session(events: Sequence[Event], papers: int, zone: str | None) -> Session:
    start = next((event.start for event in events if has_clock(event.start)), events[0].start)
    ends = (event.end for event in events if event.end)
    end = max(ends, key=lambda time: instant(time, zone), default=None)
    room = events[0].room if len({event.room for event in events}) == 1 else None
    return Session(events[0].session, start, end, room, papers, tuple(events))


def _session_order(session: Session, zone: str | None) -> tuple[float, bool, str]:
    # Session 2 comes before Session 10.
    name = re.sub(r"\d+", lambda number: number[0].zfill(9), (session.name or "").casefold())
    return instant(session.start, zone).timestamp() if session.start else 0, not name, name


def _by_event(papers: Iterable[Paper]) -> dict[Event, list[Paper]]:
    by_event: dict[Event, list[Paper]] = {}
    for paper in papers:
        for event in set(paper.events):
            by_event.setdefault(event, []).append(paper)
    return by_event


def _with_presentations(schedule: Schedule, listed: Iterable[Presentation]) -> Schedule:
    first_event = {event: it.events[0] for it in schedule.sessions for event in it.events}
    by_session: dict[Event, list[Presentation]] = {}
    for it in listed:
        by_session.setdefault(first_event[it.event], []).append(it)
    return _with_sessions(
        schedule, lambda it: replace(it, presentations=tuple(by_session.get(it.events[0], ())))
    )


def _with_examples(schedule: Schedule, examples: Mapping[Event, Sequence[Paper]]) -> Schedule:
    def filled(session: Session) -> Session:
        found = {p.id: Presentation(p, it) for it in session.events for p in examples.get(it, ())}
        return replace(session, examples=tuple(found.values()))

    return _with_sessions(schedule, filled) if examples else schedule


def _with_examples_once(
    schedule: Schedule, rows: Mapping[Group, int], request: SearchRequest
) -> Schedule:
    """Keep a session's examples only on the page on which it begins."""
    before = dict(zip((group[0] for group in rows), accumulate([0, *rows.values()]), strict=False))

    def on_page(session: Session) -> Session:
        page = min(before[session.events[0]] // request.size + 1, schedule.pages)
        return session if page == request.page else replace(session, examples=())

    return _with_sessions(schedule, on_page)


def _with_sessions(schedule: Schedule, change: Callable[[Session], Session]) -> Schedule:
    days = (replace(day, sessions=tuple(map(change, day.sessions))) for day in schedule.days)
    return replace(schedule, days=tuple(days))
