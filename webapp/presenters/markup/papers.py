"""HTML for a paper in a list, and for the buttons and links that its own page shares."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from html import escape

from indexer.paper import Author, Event, Paper, category_label, category_lineage, category_name
from indexer.search.request import Example
from indexer.search.results import Hit
from indexer.text.display import Span, excerpt, marked_html
from indexer.text.names.display import best_spelling
from webapp.i18n.labels import kind_name
from webapp.i18n.locale import html_ngettext as ngettext
from webapp.i18n.locale import html_text as _
from webapp.links import SiteLinks, quote_id
from webapp.pdfs import served_pdfs
from webapp.presenters import times
from webapp.presenters.paper import outside_links, venue_and_year
from webapp.presenters.plain_text import plain_text
from webapp.presenters.schedule import event_address

# Three lines, with room for the link that shows the rest.
EXCERPT_LENGTH = 250
_MAX_AUTHORS, _LEADING_AUTHORS = 12, 10
_MAX_KEYWORDS = _MAX_LINKS = 4
_MAX_EVENTS = _MAX_TEXTS = 2


def hit(
    found: Hit,
    site: SiteLinks,
    known: Collection[str] = (),
    level: int = 2,
    brief: bool = False,
    *,
    explained: bool = False,
    tool: str = "",
) -> str:
    """Render a hit. `known` are the people searched for, whom a long author list never hides.

    An `explained` hit names the example that it resembles. `tool` is the HTML of one more button.
    """
    paper = found.paper
    reason = f" {resemblance(found.like, site)}" if explained and found.like else ""
    address = escape(site.paper(paper.id or ""))
    title = marked_html(paper.heading, found.title_marks)
    lines = [
        f'<li class="hit" data-paper="{escape(paper.id or "")}">',
        f'<p class="place">{_venue_line(paper, site, found.by_meaning and not brief)}{reason}</p>',
        f'<h{level} class="title"><a href="{address}">{title}</a></h{level}>',
        f'<p class="tools">{cite(paper, site)}{star(paper)}{tool}</p>',
    ]
    if paper.authors:
        lines.append(f'<p class="authors">{_authors(paper, site, known, address)}</p>')
    if not brief:
        lines += [*_texts(found, site), f'<p class="facts">{_facts(paper, site)}</p>']
    return "\n".join(lines) + "</li>\n"


def brief_hit(paper: Paper, site: SiteLinks) -> str:
    return hit(Hit(paper), site, level=3, brief=True)


def resemblance(example: Example, site: SiteLinks) -> str:
    address, title = escape(site.paper(example.id)), escape(plain_text(example.heading))
    link = f'<a href="{address}" title="{title}">{title}</a>'
    return '<span class="resembles">' + _("Like") + f" {link}</span>"


def retracted_mark(paper: Paper) -> str:
    return '<strong class="retracted">' + _("Retracted") + "</strong>" if paper.retracted else ""


def star(paper: Paper, labelled: bool = False) -> str:
    """Render the star button, hidden until reader.js reveals it."""
    style, label = ("button star", _("Star")) if labelled else ("star", "")
    name = "" if labelled else ' aria-label="' + _("Star: %(title)s", title=paper.heading) + '"'
    return (
        f'<button class="{style}" data-star="{escape(paper.id or "")}" aria-pressed="false"{name} '
        f'hidden><svg aria-hidden="true"><use href="#star"/></svg>{label}</button>'
    )


def cite(paper: Paper, site: SiteLinks, style: str = "cite") -> str:
    address = escape(f"{site.root}/papers/{quote_id(paper.id or '')}/bibtex")
    title, label = _("Copy BibTeX"), _("Cite")
    attributes = f'class="{style}" href="{address}" title="{title}" rel="nofollow"'
    return f"<a {attributes} data-cite>{label}</a>"


def keywords(paper: Paper, site: SiteLinks, limit: int | None = None) -> str:
    if paper.keywords:
        return f'<span class="tags">{keyword_links(paper.keywords[:limit], site)}</span>'
    if paper.inferred_keywords and site.inferred:
        tags = keyword_links(paper.inferred_keywords[:limit], site)
        return f'<span class="tags guessed">{tags} {inferred_mark(site)}</span>'
    return ""


def inferred_mark(site: SiteLinks) -> str:
    title = _("Worked out from the title and abstract; not given by the source")
    address, label = escape(site.page("/help")) + "#inferred", _("inferred")
    return f'<a class="inferred" href="{address}" title="{title}" data-leaves>{label}</a>'


def author_links(authors: Iterable[Author], site: SiteLinks, known: Collection[str] = ()) -> str:
    """Render linked names, among which the `known` people stand out."""
    return ", ".join(
        [
            _person(author.person, author.name, site, author.person in known)
            if author.person
            else escape(author.name)
            for author in authors
        ]
    )


@lru_cache(maxsize=4096)
def category_links(path: str, site: SiteLinks) -> str:
    steps = category_lineage(path)
    return " · ".join(_anchor(site.category(step), category_name(step)) for step in steps)


def keyword_links(keywords: Iterable[str], site: SiteLinks) -> str:
    return " ".join([_anchor(site.search("keyword", word), word, "tag") for word in keywords])


def _venue_line(paper: Paper, site: SiteLinks, by_meaning: bool) -> str:
    parts = [retracted_mark(paper)] if paper.retracted else []
    if paper.venue or paper.year:
        parts.append(f'<span class="venue">{escape(venue_and_year(paper))}</span>')
    if paper.kind:
        style = "kind honoured" if paper.kind in ("oral", "spotlight") else "kind"
        parts.append(f'<span class="{style}">{escape(kind_name(paper.kind))}</span>')
    if paths := paper.all_categories if site.inferred else paper.categories:
        area = category_links(paths[0], site)
        if others := paths[1:]:
            names = escape("; ".join(map(category_label, others)))
            area += f' <span title="{names}">+{len(others)}</span>'
        if not paper.categories:
            area += " " + inferred_mark(site)
        parts.append(f'<span class="area">{area}</span>')
    parts.append('<span class="opened" hidden>' + _("Opened") + "</span>")
    if by_meaning:
        title, label = _("Found by what it is about, not by your words"), _("Found by meaning")
        address = escape(site.page("/help")) + "#closest"
        parts.append(f'<a class="by-meaning" href="{address}" title="{title}">{label}</a>')
    return " ".join(parts)


def _authors(paper: Paper, site: SiteLinks, known: Collection[str], address: str) -> str:
    if len(paper.authors) <= _MAX_AUTHORS:
        return author_links(paper.authors, site, known)
    later = (author for author in paper.authors[_LEADING_AUTHORS:] if author.person in known)
    shown = [*paper.authors[:_LEADING_AUTHORS], *later]
    names = author_links(shown, site, known)
    if hidden := len(paper.authors) - len(shown):
        label = _("and %(count)s more", count=format(hidden, ","))
        names += f' <a class="others" href="{address}">{label}</a>'
    return names


def _texts(found: Hit, site: SiteLinks) -> Iterator[str]:
    """Yield the abstract and the passages. Passages take the place of one that has no match."""
    paper, room = found.paper, _MAX_TEXTS
    if paper.abstract and (found.abstract_marks or not found.passages):
        yield f'<p class="abstract">{_abstract(paper.abstract, found.abstract_marks)}</p>'
        room -= 1
    served = served_pdfs(paper) if found.passages else {}
    for passage in found.passages[:room]:
        label = _("p. %(page)s", page=passage.page)
        if passage.pdf_id in served:
            address = escape(f"{site.pdf(paper, passage.pdf_id)}#page={passage.page}")
            title = _("Open the PDF at page %(page)s", page=passage.page)
            page = f'<a class="at" href="{address}" title="{title}" data-leaves>{label}</a>'
        else:
            page = f'<span class="at">{label}</span>'
        yield f'<p class="passage">{page} <span>{passage.html}</span></p>'


def _abstract(text: str, marks: tuple[Span, ...]) -> str:
    before, shown, after = excerpt(text, marks, EXCERPT_LENGTH)
    if before:
        shown = f'<span class="cut">… </span><span class="rest">{before}</span>{shown}'
    if after:
        shown += f'<span class="rest">{after}</span><span class="cut">&nbsp;…</span>'
    if before or after:
        more, less = _("more"), _("less")
        shown += (
            '&nbsp;<label class="expand"><input class="unseen" type="checkbox">'
            f'<span class="cut">{more}</span><span class="rest">{less}</span></label>'
        )
    return shown


def _facts(paper: Paper, site: SiteLinks) -> str:
    parts = [_when(event, site) for event in paper.events[:_MAX_EVENTS]]
    if others := paper.events[_MAX_EVENTS:]:
        parts.append(f"<span>+{len(others)}</span>")
    parts.append(keywords(paper, site, _MAX_KEYWORDS))
    if n := paper.citations:
        cited = ngettext("%(count)s citation", "%(count)s citations", n, count=format(n, ","))
        parts.append(f"<span>{cited}</span>")
    if n := paper.upvotes:
        liked = ngettext("%(count)s upvote", "%(count)s upvotes", n, count=format(n, ","))
        parts.append(f"<span>{liked}</span>")
    # An oral and its poster have a page each on one site, and a hit has room for only the first.
    served = next(iter(served_pdfs(paper)), None)
    links = {"PDF": site.pdf(paper, served)} if served else {}
    for label, address in outside_links(paper):
        links.setdefault(label, address)
    for label, address in list(links.items())[:_MAX_LINKS]:
        parts.append(f'<a class="out" href="{escape(address)}">{escape(label)}</a>')
    return " ".join(parts)


def _when(event: Event, site: SiteLinks) -> str:
    parts = []
    if event.start:
        moment = times.iso(event.start, site.time_zone)
        text = " ".join(times.when(event, site.time_zone))
        parts.append(f'<time datetime="{moment}">{text}</time>')
    if place := event.session or event.room:
        parts.append(f"<span>{escape(place)}</span>")
    address = escape(event_address(event, site))
    return f'<a class="when" href="{address}" rel="nofollow">{" ".join(parts)}</a>'


def _person(person: str, name: str, site: SiteLinks, known: bool) -> str:
    # The paper's own spelling, but "JINXUAN XU" and "Zijian wu" with proper capitals.
    return _anchor(site.person(person), best_spelling({name: 1}), "known" * known)


def _anchor(address: str, text: str, style: str = "") -> str:
    classes = f' class="{style}"' if style else ""
    return f'<a href="{escape(address)}"{classes}>{escape(text)}</a>'
