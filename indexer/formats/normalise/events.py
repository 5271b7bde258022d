"""Read a paper's presentations from a list of events, or from columns for their parts."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime, timedelta, tzinfo
from typing import Any

import msgspec

from indexer.formats.columns import map_columns
from indexer.formats.normalise import values
from indexer.formats.normalise.warnings import FileWarnings
from indexer.messages import Message
from indexer.paper import Event
from indexer.schema.fields import LABEL_LENGTH
from indexer.schema.slots import MAX_EVENTS, in_time_order
from indexer.text import times
from indexer.text.dates import parse_date
from indexer.text.times import DAY, Cell

_PARTS = ("session", "day", "start", "end", "room")
# Inside an event these keys can mean nothing else.
_INNER_NAMES = {"name": "session", "title": "session", "date": "day"}
_UNANNOUNCED = {"tba", "tbd", "tbc", "待定"}
_HALF_DAY = DAY / 2
# No programme begins earlier, so "1:30" is after noon.
_EARLIEST = timedelta(hours=7)
# Any day without a year is a day of this one.
_LEAP_YEAR = "2000"
_NO_EVENTS = "events that are no objects with a session or a start"
_AMBIGUOUS = Message(
    "ambiguous_event_days",
    "left out times whose day and month could be swapped; "
    "settle it with %(option)s dmy or %(option)s mdy",
    option="--dates",
)
_NO_DAY = Message(
    "no_event_day",
    "left out times without a day and a year; name their column with %(option)s",
    option="--map day=COLUMN",
)
_NO_YEAR = Message(
    "no_event_year",
    "left out days and times without a year; give it with %(option)s",
    option="--year",
)
_AFTERNOON = Message(
    "afternoon_times",
    "read times before 7:00 as the afternoon; for the morning, write 06:30 or 6:30 am",
)
_NOT_ANNOUNCED = Message(
    "unannounced_events",
    "read sessions and times that are yet to be announced as empty cells, "
    "so a paper may keep those of an earlier import",
)


def read_events(
    given: Mapping[str, list[Any]], date: str | None, warnings: FileWarnings, day_order: str | None
) -> tuple[Event, ...]:
    """Return the events in `given`, the raw values of `events` and of each event part.

    `date` is the entry's own date or year, which stands in where a time has none.
    """
    reader = _EventReader(date or "", warnings, day_order)
    events = []
    for parts in (*_listed(given.get("events", []), warnings), given):
        if event := reader.read(parts):
            events.append(event)
    if len(events) > MAX_EVENTS:
        warnings.dropped(f"events past the first {MAX_EVENTS}", events[MAX_EVENTS].session)
    return in_time_order(events[:MAX_EVENTS])


def has_other_keys(events: Any) -> bool:
    """Return whether a list of events has other keys than those of an `Event`."""
    keys = {key for event in values.elements(events) if type(event) is dict for key in event}
    return not keys or not keys.issubset(Event.__struct_fields__)


def are_valid(events: tuple[Event, ...]) -> bool:
    """Return whether events that were not read from columns are such as those would be."""
    return len(events) <= MAX_EVENTS and all(map(_is_valid, events))


def _is_valid(event: Event) -> bool:
    labels = [label for label in (event.session, event.room) if label is not None]
    if not all(label == label.strip() and 0 < len(label) <= LABEL_LENGTH for label in labels):
        return False
    if not all(times.is_stored_time(it) for it in (event.start, event.end) if it is not None):
        return False
    if event.end is None:
        return bool(event.session or event.start)
    if not (event.start and times.has_clock(event.start) and times.has_clock(event.end)):
        return False
    start, end = map(datetime.fromisoformat, (event.start, event.end))
    return bool(start.tzinfo) == bool(end.tzinfo) and start <= end


def _listed(given: list[Any], warnings: FileWarnings) -> Iterator[dict[str, list[Any]]]:
    """Yield the parts of each object in a list of events, and of one more than the limit."""
    listed = [event for value in given for event in values.elements(_as_object(value))]
    for event in listed[: MAX_EVENTS + 1]:
        if not isinstance(event, dict):
            warnings.dropped(_NO_EVENTS, event)
            continue
        parts = {part: [event[key]] for key, part in _INNER_NAMES.items() if event.get(key)}
        for name, keys in map_columns(tuple(event)).keys.items():
            parts[name] = [*(event[key] for key in keys), *parts.get(name, ())]
        if not parts.keys() & {"session", "start", "day"}:
            warnings.dropped(_NO_EVENTS, event)
        yield parts


def _as_object(value: Any) -> Any:
    if isinstance(value, str) and value.lstrip().startswith("{"):
        with suppress(ValueError, RecursionError):
            return msgspec.json.decode(value)
    return value


class _EventReader:
    def __init__(self, own_date: str, warnings: FileWarnings, day_order: str | None) -> None:
        self._own_date = own_date
        self._warnings = warnings
        self._day_order = day_order

    def read(self, parts: Mapping[str, list[Any]]) -> Event | None:
        session, day, start, end, room = (self._announced(name, parts) for name in _PARTS)
        name = self._label("sessions", session)
        placing = (text for part in _PARTS[:3] for text in _texts(part, parts))
        if unannounced := next((text for text in placing if text.lower() in _UNANNOUNCED), None):
            self._warnings.add(_NOT_ANNOUNCED, unannounced)
        ends = [self._cell(text, ranges=False) for text in end]
        ranges = all(cell.start is None for cell in ends)
        starts = [self._cell(text, ranges) for text in start]
        days = [self._cell(text, ranges) for text in day]
        last = next((cell for cell in ends if cell.start is not None), None)
        # A tool that knows only times writes a day as its midnight.
        timed = [cell for cell in starts if _has_time(cell, last, bool(name))]
        timed += [cell for cell in days if cell.start or cell.end]
        if not (name or timed):
            # Such columns are about something else, such as a project's start.
            return None
        example = " ".join([*day, *start])
        if timed:
            span = self._span(timed[0], last, [*starts, *days], example)
            if end and not last:
                self._warnings.dropped("ends that cannot be read", end[0])
        else:
            span = self._day_alone(starts, days, example), None
        return Event(name, *span, self._label("rooms", room)) if name or span[0] else None

    def _announced(self, name: str, parts: Mapping[str, list[Any]]) -> list[str]:
        return [text for text in _texts(name, parts) if text.lower() not in _UNANNOUNCED]

    def _label(self, plural: str, texts: list[str]) -> str | None:
        label = values.label(texts[0]) if texts else ""
        if len(label) > LABEL_LENGTH:
            self._warnings.dropped(f"{plural} longer than {LABEL_LENGTH:,} characters", label)
            return None
        if others := [text for text in texts[1:] if text != texts[0]]:
            self._warnings.dropped(f"further {plural} of one event", others[0])
        return label or None

    def _cell(self, text: str, ranges: bool) -> Cell:
        if len(text) > times.MAX_LENGTH:
            return Cell("…")
        return times.parse_cell(times.with_day_first(text, self._day_order), ranges)

    def _day_alone(self, starts: list[Cell], days: list[Cell], example: str) -> str | None:
        day = self._day([*starts, *days])
        unread = [it for it in starts if it.start is None and not self._day([it])]
        if unread or (days and not day) or any(":" in it.day for it in (*starts, *days)):
            self._warn_of([*starts, *days], example, "days and times that cannot be read")
        return day.isoformat() if day else None

    def _span(
        self, first: Cell, last: Cell | None, cells: list[Cell], example: str
    ) -> tuple[str | None, str | None]:
        day = self._day([first, *cells])
        # The paper's own date stands in for a missing day, never for one that cannot be read.
        if not (day or any(re.search(r"\d", cell.day) for cell in cells)):
            day = times.whole_day(self._own_date)
        if day is None or first.start is None:
            self._warn_of(cells, example)
            return None, None
        zone, end_zone = self._zone(first), self._zone(last) if last else None
        since, until = first.start, last.start if last else first.end
        end_day = self._day([last]) if last else None
        is_vague_end = last.start_is_vague if last else first.end_is_vague
        # The latest that the end can be, if it is on the same day.
        latest = until + _HALF_DAY * is_vague_end if until and end_day in (None, day) else DAY
        is_early = first.start_is_vague and since < _EARLIEST and not (zone or end_zone)
        if is_early and since + _HALF_DAY <= latest:
            self._warnings.add(_AFTERNOON, example)
            since += _HALF_DAY
        if until and until < since <= latest < DAY and (is_early or until < _EARLIEST):
            until = latest
        start, end = times.on_day(day, since, zone or end_zone), None
        if until is not None:
            end = times.on_day(end_day or day, until, end_zone or zone)
            end = end if end_day else _following(start, end)
            if end is None or end < start:
                self._warnings.dropped("ends that come before their start", example)
                end = None
        span = start.isoformat(), end.isoformat() if end else None
        return span if all(times.is_stored_time(it) for it in span if it) else (None, None)

    def _day(self, cells: list[Cell], default_year: str = "") -> date | None:
        texts = [text for cell in cells for text in (cell.day, _day_after(cell)) if text]
        if year := self._own_date[:4] or default_year:
            # "Tue 7 July" and "7月7日" are in the paper's year.
            yearless = [
                text for text in texts if len(re.findall(r"\d+", text)) == 1 + ("月" in text)
            ]
            texts += [f"{year} {text}" for text in yearless]
        return next(filter(None, map(times.whole_day, texts)), None)

    def _zone(self, cell: Cell) -> tzinfo | None:
        zone = times.parse_zone(cell.rest)
        if cell.rest and not (zone or parse_date(_day_after(cell))):
            self._warnings.dropped("words after a time that name no single time zone", cell.rest)
        return zone

    def _warn_of(self, cells: list[Cell], example: str, unreadable: str = "") -> None:
        if any((day := parse_date(cell.day)) and day.ambiguous for cell in cells):
            self._warnings.add(_AMBIGUOUS, example)
        elif not self._day(cells) and self._day(cells, _LEAP_YEAR):
            self._warnings.add(_NO_YEAR, example)
        elif unreadable:
            self._warnings.dropped(unreadable, example)
        else:
            self._warnings.add(_NO_DAY, example)


def _texts(name: str, parts: Mapping[str, list[Any]]) -> list[str]:
    return [text for value in parts.get(name, ()) for text in values.texts(value)]


def _has_time(cell: Cell, last: Cell | None, in_session: bool) -> bool:
    if cell.start is None:
        return False
    is_zoned = cell.rest and (in_session or cell.rest not in ("Z", "+00:00"))
    return bool(cell.start or cell.end or not cell.day or is_zoned or (last and last.start))


def _day_after(cell: Cell) -> str:
    return "" if times.parse_zone(cell.rest) else cell.rest


def _following(start: datetime, end: datetime) -> datetime | None:
    """Place an end that has no day: 11:30 to 1:00 ends after noon, and 23:00 to 1:00 at night."""
    shifts = [timedelta(), *[_HALF_DAY] * (start.hour <= 12 and end.hour > 0), DAY]
    fitting = next((end + shift for shift in shifts if end + shift >= start), None)
    return fitting if fitting == end or (fitting and fitting - start < _HALF_DAY * 2 / 3) else None
