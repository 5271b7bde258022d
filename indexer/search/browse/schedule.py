"""A schedule, and how events are grouped into its days and sessions."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from indexer.paper import Event, Paper
from indexer.schema.slots import in_time_order
from indexer.search.request import Example
from indexer.text.times import has_clock, instant, local_time

# The `day` of events that have a session but no time.
UNDATED = "none"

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


def outline(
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


def papers_by_event(papers: Iterable[Paper]) -> dict[Event, list[Paper]]:
    by_event: dict[Event, list[Paper]] = {}
    for paper in papers:
        for event in set(paper.events):
            by_event.setdefault(event, []).append(paper)
    return by_event


def with_presentations(schedule: Schedule, listed: Iterable[Presentation]) -> Schedule:
    first_event = {event: it.events[0] for it in schedule.sessions for event in it.events}
    by_session: dict[Event, list[Presentation]] = {}
    for it in listed:
        by_session.setdefault(first_event[it.event], []).append(it)
    return with_sessions(
        schedule, lambda it: replace(it, presentations=tuple(by_session.get(it.events[0], ())))
    )


def with_sessions(schedule: Schedule, change: Callable[[Session], Session]) -> Schedule:
    days = (replace(day, sessions=tuple(map(change, day.sessions))) for day in schedule.days)
    return replace(schedule, days=tuple(days))
