"""The filter chips, relaxation links and pager around a list of results."""

from dataclasses import dataclass, replace

from flask_babel import gettext, ngettext

from indexer.paper import category_lineage, category_name
from indexer.search.paging import MAX_NUMBERED_HITS
from indexer.search.request import UNCATEGORISED, Choice, SearchRequest
from indexer.search.results import Relaxation, SearchResult
from webapp.i18n import locale
from webapp.i18n.labels import facet_title, value_label
from webapp.links import StateLinks
from webapp.presenters.plain_text import plain_text
from webapp.presenters.sidebar import facet_values, flattened

_NEIGHBOURS = 2
# More examples than this share one chip.
_MAX_EXAMPLE_CHIPS = 3


@dataclass(frozen=True)
class Chip:
    title: str
    label: str
    # The address of the same search without this filter.
    removal: str
    excluded: bool = False
    # Chips of one group are alternatives.
    group: str = ""
    # The chips for which this one stands.
    members: tuple["Chip", ...] = ()

    @property
    def phrase(self) -> str:
        """The filter in a title, where a facet's value speaks for itself and a paper's does not."""
        if self.excluded:
            return str(gettext("not %(label)s", label=self.label))
        if self.group == "like":
            return str(gettext("Like %(title)s", title=self.label))
        return f"{self.title} {self.label}" if self.group in _citation_titles() else self.label


@dataclass(frozen=True)
class Pager:
    current: int
    last: int
    # Page numbers with their addresses; None stands for a gap.
    steps: tuple[tuple[int, str] | None, ...]
    previous: str | None
    next: str | None


@dataclass(frozen=True)
class RelaxationLink:
    """A link to a search that finds papers by dropping one word or filter."""

    kind: str
    label: str
    address: str
    total: int


def chips(result: SearchResult, links: StateLinks) -> list[Chip]:
    state, facets = result.request, result.schema.facets
    found = [
        Chip(
            facet_title(facets[choice.facet]),
            _label(result, choice),
            links.to(state.dropping(choice)),
            choice.excluded,
            "" if choice.excluded else choice.facet,
        )
        for choice in state.choices
        if choice != Choice("category", links.category or "")
    ]
    if state.year_from is not None or state.year_to is not None:
        label = _year_range(state.year_from, state.year_to)
        found.append(Chip(gettext("Year"), label, links.changed(year_from=None, year_to=None)))
    for bounds in state.bounds:
        removal = links.to(state.unbounded(bounds.facet))
        found.append(Chip(facet_title(facets[bounds.facet]), bounds.label, removal))
    for keyword, label in result.required_keywords.items():
        rest = tuple(other for other in state.with_keywords if other != keyword)
        found.append(Chip(gettext("With"), label, links.changed(with_keywords=rest)))
    for name in state.with_institutions:
        if name != links.institution:
            rest = tuple(other for other in state.with_institutions if other != name)
            found.append(Chip(gettext("With"), name, links.changed(with_institutions=rest)))
    for person in state.with_authors:
        if person != links.person:
            others = tuple(other for other in state.with_authors if other != person)
            name = result.scope.get(person, person)
            found.append(Chip(gettext("With"), name, links.changed(with_authors=others)))
    for side, title in _citation_titles().items():
        found += _paper_chips(state, links, side, title)
    return [*found, *_likeness_chips(state, links)]


def listing_request(result: SearchResult) -> SearchRequest:
    """Return the request with which the search page lists the papers of this result."""
    # Left to fall back by itself, it would open the page of the institution that the query names.
    is_redirected = result.institutions and result.match == "best"
    return result.request.changed(match="best") if is_redirected else result.request


def relaxation_links(result: SearchResult, links: StateLinks) -> list[RelaxationLink]:
    return [
        RelaxationLink(it.kind, _dropped_label(result, it), links.to(it.request), it.total)
        for it in result.relaxations
        if links.keeps_subject(it.request)
    ]


def pager(result: SearchResult, links: StateLinks) -> Pager:
    state = result.request
    current, last = state.page, max(1, -(-result.total // state.size))
    near = range(max(1, current - _NEIGHBOURS), min(last, current + _NEIGHBOURS) + 1)
    # Deeper pages are reached only by the cursor of the next page.
    numbered = (n for n in (1, *near, last) if (n - 1) * state.size <= MAX_NUMBERED_HITS)
    addresses = {number: links.to(state.on_page(number)) for number in numbered}
    if current <= last:
        addresses[current] = links.to(state)
    steps: list[tuple[int, str] | None] = []
    for number in sorted(addresses):
        if number > 1 and number - 1 not in addresses:
            steps.append(None)
        steps.append((number, addresses[number]))
    return Pager(
        current,
        last,
        tuple(steps),
        previous=addresses.get(current - 1),
        next=links.to(result.next) if result.next else None,
    )


def _paper_chips(state: SearchRequest, links: StateLinks, name: str, title: str) -> list[Chip]:
    """Return a chip for each paper that the parameter `name` lists."""
    headings = {it.id: it.heading for it in state.linked}
    headings |= {it.id: it.heading for it in state.examples}
    found = []
    for id in (ids := getattr(state, name)):
        label = plain_text(headings.get(id, ""))
        label = label or gettext("a paper that is not here (%(id)s)", id=id[:40])
        removal = links.changed(**{name: tuple(other for other in ids if other != id)})
        found.append(Chip(title, label, removal, group=name))
    return found


def _likeness_chips(state: SearchRequest, links: StateLinks) -> list[Chip]:
    found = _paper_chips(state, links, "like", gettext("Like"))
    if len(found) > _MAX_EXAMPLE_CHIPS:
        label, removal = _papers(len(found)), links.changed(like=())
        found = [replace(found[0], label=label, removal=removal, members=tuple(found))]
    if count := len(state.not_like):
        removal = links.changed(not_like=())
        found.append(Chip(gettext("Dismissed"), _papers(count), removal, group="not_like"))
    return found


def _papers(count: int) -> str:
    return str(ngettext("%(count)s paper", "%(count)s papers", count, count=count))


def _citation_titles() -> dict[str, str]:
    return {"cites": gettext("Citing"), "cited_by": gettext("Cited by")}


def _dropped_label(result: SearchResult, relaxation: Relaxation) -> str:
    """Label what a relaxation drops. The indexer's own label joins values with English words."""
    if result.request.like != relaxation.request.like:
        return str(gettext("Like %(title)s", title=_papers(len(result.request.like))))
    if relaxation.kind != "filter" or locale.current() == locale.ENGLISH:
        return relaxation.label
    state, relaxed = result.request, relaxation.request
    if (state.year_from, state.year_to) != (relaxed.year_from, relaxed.year_to):
        return _year_range(state.year_from, state.year_to)
    for side, title in _citation_titles().items():
        if getattr(state, side) != getattr(relaxed, side):
            return title
    labels = (
        gettext("not %(label)s", label=_label(result, choice))
        if choice.excluded
        else _label(result, choice)
        for choice in state.choices
        if choice not in relaxed.choices
    )
    return " / ".join(labels) or relaxation.label


def _label(result: SearchResult, choice: Choice) -> str:
    labels = {value.value: value.label for value in flattened(facet_values(result, choice.facet))}
    if result.schema.facets[choice.facet].style == "tree" and choice.value != UNCATEGORISED:
        # The whole path, since one name may occur under several parents.
        steps = category_lineage(choice.value)
        return " · ".join(labels.get(step) or category_name(step) for step in steps)
    return value_label(choice.facet, choice.value, labels.get(choice.value, choice.value))


def _year_range(first: int | None, last: int | None) -> str:
    if first is None:
        return f"≤ {last}"
    return f"≥ {first}" if last is None else f"{first}–{last}"
