"""Daily papers: those of one day, week or month."""

from dataclasses import replace
from datetime import date
from typing import Any

from babel.dates import format_date, format_interval, format_skeleton
from flask import Blueprint, Response, render_template, url_for
from flask_babel import get_locale

from indexer.search.browse.dates import AdjacentPeriods
from indexer.search.periods import UNITS, Period, period_around
from indexer.search.plan import SearchPlan
from indexer.search.request import SearchRequest
from indexer.search.results import SearchResult
from webapp.forms.search import DatedForm
from webapp.http.responses import json_response
from webapp.links import StateLinks
from webapp.views.answers import search_json
from webapp.views.lookups import catalogue, with_closest
from webapp.views.results_page import facet_fragment, results_page

blueprint = Blueprint("daily", __name__)


@blueprint.get("/daily")
def page() -> str:
    form = DatedForm.read()
    plan, on_all_days = _plans(form.state())
    state, timeline = plan.request, catalogue().timeline
    latest = timeline.latest_day(on_all_days)
    if state.date is None or not (latest or timeline.latest_day(SearchRequest())):
        return render_template("daily_undated.html", summary=catalogue().summary())
    links = StateLinks(url_for(".page"), state)
    if fragment := facet_fragment(form, links, plan):
        return fragment
    adjacent = timeline.adjacent_periods(on_all_days, state.date)
    result = _search(plan, adjacent)
    sorts = ("upvotes", "newest") if adjacent.has_upvotes else ("newest",)
    return results_page(
        "daily.html",
        form,
        links,
        replace(result, summary=replace(result.summary, sorts=(*sorts, result.sort))),
        plan,
        around=adjacent,
        units={unit: period_around(adjacent.anchor, unit) for unit in UNITS},
        latest=latest and period_around(latest, state.date.unit),
        period_label=_label,
    )


@blueprint.get("/api/daily")
def answer() -> Response:
    plan, on_all_days = _plans(DatedForm.read().state())
    state, address = plan.request, url_for(".answer")
    if state.date is None:
        # No paper has a day, so that any period gives the empty answer.
        nothing = catalogue().search(_changed(plan, date=period_around(date.min, "day")))
        return json_response({**search_json(nothing, address), "period": None})
    adjacent = catalogue().timeline.adjacent_periods(on_all_days, state.date)
    found = search_json(_search(plan, adjacent), address)
    return json_response({**found, "period": adjacent.as_json()})


def _plans(state: SearchRequest) -> tuple[SearchPlan, SearchPlan]:
    """Plan the search in its period, and on all days.

    Without a period, it takes the last day on which it has papers, or else on which any has.
    """
    plan, timeline = catalogue().plan(state), catalogue().timeline
    on_all_days = with_closest(_changed(plan, date=None))
    if state.date:
        return plan, on_all_days
    day = timeline.latest_day(on_all_days) or timeline.latest_day(SearchRequest())
    period = period_around(day, "day") if day else None
    return _changed(plan, date=period), on_all_days


def _changed(plan: SearchPlan, **changes: Any) -> SearchPlan:
    """Change the period or the order, and keep how the query was read."""
    return replace(plan, request=replace(plan.request, **changes))


def _search(plan: SearchPlan, adjacent: AdjacentPeriods) -> SearchResult:
    if plan.request.sort or plan.request.q or plan.request.examples or not adjacent.has_upvotes:
        return catalogue().search(plan)
    result = catalogue().search(_changed(plan, sort="upvotes"))
    # The order was not asked for, so links leave it to the period that they lead to.
    return replace(result, request=replace(result.request, sort=None))


def _label(period: Period, *, brief: bool = False) -> str:
    locale = get_locale() or "en"
    if period.unit == "day":
        return format_date(period.first, "medium" if brief else "full", locale)
    if period.unit == "week":
        return format_interval(period.first, period.last, "yMMMd", locale=locale)
    return format_skeleton("yMMM" if brief else "yMMMM", period.first, locale=locale)
