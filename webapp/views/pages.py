"""The home, search, paper, institution and category pages."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from indexer.formats.writers.formatted import STYLES, formatted_citation
from indexer.search.citations import Citations
from indexer.search.names import only_meaning
from indexer.search.plan import make_plan
from indexer.search.request import SearchRequest
from webapp.forms.search import CitationForm, LookupForm, SearchForm
from webapp.i18n import locale
from webapp.links import SiteLinks, StateLinks
from webapp.presenters import sidebar
from webapp.views.lookups import (
    catalogue,
    category_or_404,
    institution_or_404,
    paper_or_404,
    within,
)
from webapp.views.records import records_of
from webapp.views.results_page import facet_fragment, results_page

blueprint = Blueprint("pages", __name__)

_NEWEST_ON_HOME = 7
_INSTITUTIONS_LISTED = 60
_SIMILAR = 6
_LINKED = 5


@blueprint.get("/")
def home() -> ResponseReturnValue:
    # A query past a limit is refused here, not after the redirect.
    state = make_plan(SearchForm.read().state()).request
    if state != SearchRequest(inferred=state.inferred):
        return redirect(StateLinks(url_for(".search"), state).to(state))
    result = catalogue().search(state.changed(size=_NEWEST_ON_HOME))
    if not result.total:
        return render_template("welcome.html")
    return render_template(
        "home.html",
        result=result,
        summary=result.summary,
        bars=sidebar.year_bars(result),
        links=StateLinks(url_for(".search"), state),
    )


@blueprint.get("/search")
def search() -> ResponseReturnValue:
    form = SearchForm.read()
    links = StateLinks(url_for(".search"), form.state())
    plan = catalogue().plan(links.state, fresh=bool(form.fragment.data))
    if fragment := facet_fragment(form, links, plan):
        return fragment
    result = catalogue().search(plan, sidebar.FOLDED_SIZE)
    state, named = plan.request.changed(q=""), only_meaning(plan.request.q, result.institutions)
    # No paper has these words, so they can only mean the institution.
    is_only_name = not (result.people or result.fulltext_total)
    if named and (result.match, plan.match) == ("best", "all") and is_only_name:
        return redirect(
            StateLinks(SiteLinks(request.script_root).institution(named), state).to(state)
        )
    return results_page("search.html", form, links, result, plan)


@blueprint.get("/papers/<paper_id>")
def paper(paper_id: str) -> str:
    style = CitationForm.read().style.data or ("gb-t-7714" if locale.current() == "zh" else "apa")
    found = paper_or_404(paper_id)
    similar = catalogue().similar(found, _SIMILAR)
    summary = catalogue().summary()
    cited = {"styles": STYLES, "style": style, "citation": Markup(formatted_citation(found, style))}
    shown = {"paper": found, "similar": similar, "made_from": records_of(found)}
    links = catalogue().citations(found, _LINKED) if summary.has_references else Citations()
    return render_template("paper.html", summary=summary, links=links, **shown, **cited)


@blueprint.get("/institutions")
def institutions() -> str:
    form, lookup = LookupForm.read(), catalogue().institutions
    name, size = form.q.data or "", form.size.data or _INSTITUTIONS_LISTED
    found = {"name": name, "size": size, "institutions": lookup.find(name, size)}
    if form.fragment.data:
        return render_template("parts/institutions.html", **found)
    summary = catalogue().summary()
    return render_template("institutions.html", summary=summary, total=lookup.count(), **found)


@blueprint.get("/institutions/<path:name>")
def institution(name: str) -> str:
    form = SearchForm.read()
    found = institution_or_404(name)
    state = within(found, form.state())
    links = StateLinks(SiteLinks(request.script_root).institution(name), state, institution=name)
    plan = catalogue().plan(state)
    return facet_fragment(form, links, plan) or results_page(
        "institution.html", form, links, catalogue().search(plan), plan, institution=found
    )


@blueprint.get("/categories")
def categories() -> ResponseReturnValue:
    form = SearchForm.read()
    state = form.state()
    plan, chosen = catalogue().plan(state), state.values("category")
    if not chosen:
        result = catalogue().search(SearchRequest(inferred=state.inferred, size=1))
        tree = sidebar.category_tree(result)
        return render_template("categories.html", tree=tree, summary=result.summary)
    if len(chosen) > 1:
        return redirect(StateLinks(url_for(".search"), state).to(state))
    links = StateLinks(url_for(".categories"), state, category=chosen[0])
    if fragment := facet_fragment(form, links, plan):
        return fragment
    result = catalogue().search(plan)
    path = result.request.values("category")[0]
    links = replace(links, category=path)
    node = category_or_404(result, path)
    return results_page("category.html", form, links, result, plan, node=node)
