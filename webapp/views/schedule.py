"""The schedule: the days and sessions of a search or of a reading list."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask_babel import gettext

from indexer.errors import RequestError
from indexer.search.browse.list_schedule import list_schedule
from indexer.search.browse.schedule import UNDATED, Schedule, Selection
from indexer.search.request import SearchRequest
from indexer.search.results import SearchResult
from webapp.forms.search import DatedForm
from webapp.http.responses import json_response
from webapp.presenters import results, schedule, times
from webapp.presenters.schedule import PAGE_SIZE, ScheduleLinks
from webapp.views.lookups import catalogue
from webapp.views.reading_list import listed_ids, requested_list

blueprint = Blueprint("schedule", __name__)
blueprint.add_app_template_global(times, "times")  # type: ignore[arg-type]
blueprint.add_app_template_global(schedule.event_address)
blueprint.add_app_template_global(schedule.schedule_address)


@blueprint.get("/schedule")
def page() -> str:
    summary = catalogue().summary()
    if not summary.has_events:
        abort(404, gettext("The papers of this collection have no sessions or times."))
    found, links = _requested(url_for(".page"))
    # It gives the filters' labels and the hints about the query.
    result = catalogue().search(links.state.changed(size=0), 0)
    result = replace(result, request=links.state)
    return render_template(
        "schedule.html",
        schedule=found,
        summary=summary,
        result=result,
        links=links,
        chips=_chips(result, links),
        zone_note=schedule.zone_note(found),
        event_key=schedule.event_key,
    )


@blueprint.get("/api/schedule")
def answer() -> Response:
    return json_response(schedule.as_json(*_requested(url_for(".answer"))))


def requested_selection(state: SearchRequest) -> Selection:
    """Return the events that `day`, `session` and `no_session` choose."""
    sessions: set[str | None] = {*state.values("session")}
    if request.args.get("no_session", "").strip() == "1":
        sessions.add(None)
    zone = catalogue().configuration.site.time_zone
    return Selection(zone, _requested_day(), frozenset(sessions))


def _requested_day() -> str | None:
    day = request.args.get("day", "").strip()
    if day in ("", UNDATED):
        return day or None
    if re.fullmatch(r"\d{4}-\d\d-\d\d", day):
        with suppress(ValueError):
            return date.fromisoformat(day).isoformat()
    raise RequestError(gettext("Invalid day: Use a day such as 2026-07-07."))


def _requested(path: str) -> tuple[Schedule, ScheduleLinks]:
    state = DatedForm.read().state()
    if not request.args.get("size", "").strip():
        state = replace(state, size=PAGE_SIZE)
    if "ids" in request.args:
        # As in an export, a list takes the place of the search.
        sessions = tuple(it for it in state.choices if it.parameter == "session")
        state = SearchRequest(choices=sessions, inferred=state.inferred, size=PAGE_SIZE)
        papers, selection = requested_list().papers, requested_selection(state)
        ids = tuple(listed_ids(request.args.getlist("ids")))
        return list_schedule(papers, selection), ScheduleLinks.of(path, state, selection, ids)
    plan = catalogue().plan(replace(state, cursor=None))
    selection = requested_selection(plan.request)
    found = catalogue().programme.schedule(plan, selection)
    return found, ScheduleLinks.of(path, plan.request, selection)


def _chips(result: SearchResult, links: ScheduleLinks) -> list[results.Chip]:
    chips = results.chips(result, links)
    if links.no_session:
        removal = replace(links, no_session=False).changed()
        chips.append(results.Chip(gettext("Session"), gettext("Outside any session"), removal))
    return chips
