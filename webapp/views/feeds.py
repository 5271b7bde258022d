"""Any search as an Atom feed of the papers that were added last, or of those most alike."""

from dataclasses import replace
from datetime import UTC, datetime
from urllib.parse import urlencode
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element

from flask import Blueprint, Response, current_app, request
from flask_babel import gettext

from indexer.errors import NoCollectionError
from indexer.formats.writers.shared import retraction_mark
from indexer.search.browse.dates import Addition
from indexer.search.plan import SearchPlan
from indexer.search.request import SearchRequest
from webapp.forms.search import DatedForm
from webapp.http.responses import absolute_url, add_element, xml_response
from webapp.identity.presenter import site_identity
from webapp.links import SiteLinks, StateLinks
from webapp.presenters import results
from webapp.presenters.paper import outside_links, venue_and_year
from webapp.presenters.plain_text import plain_text
from webapp.templating import current_site
from webapp.views.lookups import catalogue, with_closest

blueprint = Blueprint("feeds", __name__)

_ENTRIES = 50
_MAX_AUTHORS = 50
# Only the newest additions are ranked, or the best old papers would hold the feed for good.
_RANKED_ADDITIONS = 1000
# What a feed without entries gives as its time, so that it stays the same from poll to poll.
_NEVER = datetime.fromtimestamp(0, UTC)


@blueprint.get("/feed.atom")
def feed() -> Response:
    asked = DatedForm.read().state()
    size = asked.size if request.args.get("size", "").strip() else _ENTRIES
    asked = asked.changed(size=SearchRequest.size, sort=None)
    try:
        plan = catalogue().plan(asked)
        sized = replace(with_closest(plan), request=replace(plan.request, size=size))
        additions = _most_alike(sized) if asked.like else catalogue().timeline.additions(sized)
        state, subject = plan.request, _subject(plan)
    except NoCollectionError:
        state, additions, subject = asked, [], asked.q
    site, site_title = current_site(), site_identity().title
    # Not the configured title, or a new title or language would make it another feed.
    name = current_app.config["SITE_TITLE"]
    own = StateLinks(f"{site.root}/feed.atom", asked).to(asked)
    page = StateLinks(site.root + ("/daily" if state.date else "/search"), state).to(state)

    root = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    add_element(root, "id", _urn(f"feed:{name}?{urlencode(sorted(asked.parameters()))}"))
    add_element(root, "title", f"{subject or gettext('New papers')} · {site_title}")
    add_element(root, "updated", max((it.time for it in additions), default=_NEVER).isoformat())
    add_element(root, "link", rel="self", type="application/atom+xml", href=absolute_url(own))
    add_element(root, "link", rel="alternate", type="text/html", href=absolute_url(page))
    # Atom wants an author for every entry, and this one stands in where a paper names none.
    add_element(add_element(root, "author"), "name", site_title)
    add_element(root, "generator", "Paperfacet")
    for addition in additions:
        _add_entry(root, addition, site)
    response = xml_response(root, "application/atom+xml")
    response.headers["X-Robots-Tag"] = "noindex"
    return response


def _most_alike(plan: SearchPlan) -> list[Addition]:
    timeline = catalogue().timeline
    recent = replace(plan.request, added_since=timeline.added_since(plan, _RANKED_ADDITIONS))
    return timeline.as_additions(catalogue().recommended(recent, recent.size))


def _subject(plan: SearchPlan) -> str:
    state = plan.request
    parts = [str(state.date or ""), plain_text(state.q)]
    filters = replace(state, q="", date=None, match=SearchRequest.match, exact=False)
    filters = replace(filters, scope=SearchRequest.scope)
    if filters != SearchRequest(inferred=state.inferred):
        result = catalogue().search(plan.for_request(replace(filters, size=0)))
        chips = results.chips(result, StateLinks("", filters))
        parts += [chip.phrase for chip in chips if chip.group != "not_like"]
    return ", ".join(filter(None, parts))


def _add_entry(root: Element, addition: Addition, site: SiteLinks) -> None:
    paper, entry = addition.paper, add_element(root, "entry")
    add_element(entry, "id", _urn(f"paper:{paper.id}"))
    mark = retraction_mark(paper, gettext("Retracted"))
    add_element(entry, "title", f"{mark} {plain_text(paper.heading)}".lstrip(), type="text")
    add_element(entry, "updated", addition.time.isoformat())
    page = absolute_url(site.paper(paper.id or ""))
    add_element(entry, "link", rel="alternate", type="text/html", href=page)
    for label, address in outside_links(paper):
        add_element(entry, "link", rel="related", title=str(label), href=address)
    for author in paper.authors[:_MAX_AUTHORS]:
        add_element(add_element(entry, "author"), "name", author.name)
    for category in paper.categories:
        add_element(entry, "category", term=category)
    texts = [plain_text(paper.abstract or venue_and_year(paper))]
    if example := addition.like:
        heading, address = plain_text(example.heading), absolute_url(site.paper(example.id))
        texts.insert(0, gettext("Like “%(title)s”.", title=heading))
        add_element(entry, "link", rel="related", title=texts[0], href=address)
    if summary := "\n\n".join(filter(None, texts)):
        add_element(entry, "summary", summary, type="text")


def _urn(name: str) -> str:
    """Return an id that stays the same when the site moves to another address."""
    return uuid5(NAMESPACE_URL, f"paperfacet:{name}").urn
