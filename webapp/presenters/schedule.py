"""The schedule's links, its note on time zones, and its JSON form."""

from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import Any, Self
from urllib.parse import quote_plus, urlencode

from flask_babel import gettext

from indexer.paper import Event
from indexer.schema.slots import slot
from indexer.search.browse.schedule import Day, Presentation, Schedule, Selection, Session
from indexer.search.request import Choice, SearchRequest
from indexer.search.results import NamedInstitution, SearchResult
from indexer.text.times import has_clock
from webapp.links import SiteLinks, StateLinks
from webapp.presenters import times
from webapp.presenters.results import listing_request

# A row is a third as tall as a hit.
PAGE_SIZE = 50


@dataclass(frozen=True)
class ScheduleLinks(StateLinks):
    """The addresses of schedules, which also keep the day and the reading list."""

    day: str | None = None
    no_session: bool = False
    ids: tuple[str, ...] | None = None

    @classmethod
    def of(
        cls,
        path: str,
        state: SearchRequest,
        selection: Selection,
        ids: tuple[str, ...] | None = None,
    ) -> Self:
        return cls(path, state, day=selection.day, no_session=None in selection.sessions, ids=ids)

    def fields(self, state: SearchRequest, *without: str) -> list[tuple[str, str]]:
        own = {
            "size": None if state.size == PAGE_SIZE else str(state.size),
            "day": self.day,
            "no_session": "1" if self.no_session else None,
            "ids": None if self.ids is None else ",".join(self.ids),
        }
        given = [(name, it) for name, it in own.items() if it is not None and name not in without]
        return [*super().fields(state, "size", *without), *given]

    def to(self, state: SearchRequest) -> str:
        # Encoded commas would make the address of a full list too long for proxies.
        query = urlencode(self.fields(state), safe=",")
        return f"{self.path}?{query}" if query else self.path

    def on_day(self, day: str | None) -> str:
        return replace(self, day=day).changed()

    def in_session(self, day: str, name: str | None) -> str:
        others = tuple(choice for choice in self.state.choices if choice.parameter != "session")
        choices = (*others, Choice("session", name)) if name else others
        return replace(self, day=day, no_session=not name).changed(choices=choices)

    def of_institution(self, named: NamedInstitution) -> str:
        """Return the address with an institution as a filter, in place of its name as words."""
        others = tuple(it for it in self.state.choices if it.facet != "institution")
        choices = (*others, Choice("institution", named.name))
        return self.changed(q=named.rest, match=SearchRequest.match, choices=choices)

    def whole_session(self, day: str, name: str | None) -> str:
        """Return the address of a session with all its papers, whatever the list or search."""
        everything = SearchRequest(
            inferred=self.state.inferred, size=PAGE_SIZE, like=self.state.like
        )
        return replace(self, state=everything, ids=None).in_session(day, name)

    def without_list(self) -> str:
        """Return the address of the same day, sessions and search, in the default order."""
        return replace(self, ids=None).changed(sort=None)

    def at(self, path: str) -> str:
        return replace(self, path=path).to(self.state)

    def calendar(self, root: str) -> str:
        # With `like`, it would lack the examples, which the schedule shows.
        address = replace(self, path=f"{root}/export").changed(size=PAGE_SIZE, like=())
        return address + ("&" if "?" in address else "?") + "format=ics"

    def results(self, root: str, result: SearchResult) -> str:
        """Return the address of the page that lists the papers of the same search."""
        state = listing_request(result).changed(size=SearchRequest.size)
        return StateLinks(f"{root}/{'daily' if state.date else 'search'}", state).to(state)


def schedule_address(state: SearchRequest, site: SiteLinks) -> str:
    return ScheduleLinks(f"{site.root}/schedule", state).changed(size=PAGE_SIZE)


def event_address(event: Event, site: SiteLinks) -> str:
    """Return the address of the session that an event belongs to."""
    day = Selection(site.time_zone).day_of(event)
    chosen = f"session={quote_plus(event.session)}" if event.session else "no_session=1"
    return site.page(f"/schedule?{chosen}&day={day}")


def zone_note(schedule: Schedule) -> tuple[str, bool]:
    """Return a sentence that names the times' zone, and whether each time needs its own offset."""
    zone = schedule.selection.zone
    offsets = {times.offset(it.start, zone) for it in schedule.events if has_clock(it.start)}
    if not offsets:
        return "", False
    if zone:
        name = zone.replace("_", " ") + (f" ({offsets.pop()})" if len(offsets) == 1 else "")
        return gettext("Times are in %(zone)s.", zone=name), False
    if len(offsets) > 1 or offsets == {""}:
        return gettext("Times are as the source gave them."), len(offsets) > 1
    return gettext("Times are in %(zone)s, as the source gave them.", zone=offsets.pop()), False


def event_key(paper_id: str, event: Event) -> str:
    """Return an element id that a presentation has on every page."""
    return blake2b(f"{paper_id} {slot(event)}".encode(), digest_size=6).hexdigest()


def as_json(schedule: Schedule, links: ScheduleLinks) -> dict[str, Any]:
    zone, state = schedule.selection.zone, links.state

    def placed(it: Event | Session) -> dict[str, str | None]:
        return {"start": times.iso(it.start, zone), "end": times.iso(it.end, zone), "room": it.room}

    def paper(it: Presentation) -> dict[str, Any]:
        authors = [author.name for author in it.paper.authors]
        brief = {"id": it.paper.id, "title": it.paper.heading, "authors": authors}
        marks = {
            "clashes": [other.id for other in it.clashes],
            "like": it.like and it.like.as_json(),
        }
        return {**brief, "retracted": it.paper.retracted, **placed(it.event), **marks}

    def session(day: Day, it: Session) -> dict[str, Any]:
        counted = {"count": it.papers, "url": links.in_session(day.day, it.name)}
        listed = {"papers": [*map(paper, it.presentations)], "examples": [*map(paper, it.examples)]}
        return {"session": it.name, **placed(it), **counted, **listed}

    return {
        "total": schedule.total,
        "unscheduled": schedule.unscheduled,
        "time_zone": zone,
        "next": links.to(state.on_page(state.page + 1)) if state.page < schedule.pages else None,
        "days": [
            {
                "day": day.day,
                "count": day.papers,
                "url": links.on_day(day.day),
                "sessions": [session(day, it) for it in day.sessions],
            }
            for day in schedule.days
        ],
    }
