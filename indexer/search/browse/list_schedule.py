"""Make the schedule of a reading list, and find its clashes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from indexer.paper import Event, Paper
from indexer.schema.slots import in_time_order
from indexer.search.browse.schedule import (
    Groups,
    Presentation,
    Schedule,
    Selection,
    outline,
    papers_by_event,
    with_presentations,
)
from indexer.text.times import has_clock, instant


def list_schedule(papers: Sequence[Paper], selection: Selection) -> Schedule:
    """Return the schedule of a reading list, with every paper and its clashes."""
    by_event = papers_by_event(papers)

    def count(groups: Groups) -> list[int]:
        return [len({p.id for event in group for p in by_event[event]}) for group in groups]

    counts = Counter({event: len(found) for event, found in by_event.items()})
    schedule = outline(counts, selection, sum(not paper.events for paper in papers), count)
    clashing = _clashing_events(list(by_event), selection.zone)
    listed = []
    for event in schedule.events:
        others = {other.id: other for it in clashing[event] for other in by_event[it]}
        for paper in by_event[event]:
            clashes = tuple(other for other in others.values() if other is not paper)
            listed.append(Presentation(paper, event, clashes))
    return replace(with_presentations(schedule, listed), pages=1)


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
