"""Build the site's addresses. A results page has hundreds, so they are joined, not routed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from urllib.parse import quote, quote_plus

from indexer.paper import Paper
from indexer.schema.facets import FACETS, Facet
from indexer.search.request import Choice, SearchRequest

_quote = lru_cache(maxsize=8192)(quote_plus)
_PLAIN_ID = re.compile(r"[\w.~-]+", re.ASCII)


def quote_id(id: str) -> str:
    return id if _PLAIN_ID.fullmatch(id) else quote(id, safe="")


@dataclass(frozen=True)
class SiteLinks:
    """The addresses that do not depend on a search."""

    root: str
    # False once the visitor has left inferred values out, which then holds from page to page.
    inferred: bool = True
    # The host's zone for the programme.
    time_zone: str | None = None

    def page(self, path: str) -> str:
        address = self.root + path
        return address if self.inferred else f"{_with_separator(address)}inferred=0"

    def paper(self, paper_id: str) -> str:
        return self.page(f"/papers/{quote_id(paper_id)}")

    def pdf(self, paper: Paper, pdf_id: str) -> str:
        address = f"{self.root}/papers/{quote_id(paper.id or '')}/pdf"
        return address if pdf_id == paper.pdf_ids[0] else f"{address}?file={pdf_id}"

    def person(self, person: str) -> str:
        return self.page(f"/authors/{quote_id(person)}")

    def lookup(self, name: str) -> str:
        return self.page(f"/authors?q={_quote(name)}")

    def institution(self, name: str) -> str:
        return self.page(f"/institutions/{quote_id(name)}")

    def category(self, path: str) -> str:
        return self.page(f"/categories?category={_quote(path)}")

    def search(self, parameter: str, value: str) -> str:
        return self.page(f"/search?{_quote(parameter)}={_quote(value)}")

    def export(self, state: SearchRequest) -> str:
        """Return the address of all of a search's papers, ready for `format` to be appended."""
        whole = state.changed(size=SearchRequest.size)
        return _with_separator(StateLinks(f"{self.root}/export", whole).to(whole))

    def feed(self, state: SearchRequest) -> str:
        """Return the address of a search's feed, whichever page, order or period is on view."""
        followed = state.changed(size=SearchRequest.size, sort=None, date=None)
        return StateLinks(f"{self.root}/feed.atom", followed).to(followed)


@dataclass(frozen=True)
class StateLinks:
    """The addresses of the searches that differ from the one on the page."""

    path: str
    state: SearchRequest
    # What the page is about and a visitor cannot take off: a person or an institution (which
    # is in the path already) or a category.
    person: str | None = None
    category: str | None = None
    institution: str | None = None
    facets: Mapping[str, Facet] = field(default_factory=lambda: FACETS, compare=False)
    # Whether the page shows the closest papers, and not the full matches.
    is_closest: bool = False

    @property
    def has_subject(self) -> bool:
        return bool(self.person or self.category or self.institution)

    def fields(self, state: SearchRequest, *without: str) -> list[tuple[str, str]]:
        in_path = (("with_author", self.person), ("with_institution", self.institution))
        return [it for it in state.parameters() if it[0] not in without and it not in in_path]

    def hidden_fields(self, *without: str) -> list[tuple[str, str]]:
        """Return the hidden fields of a form that sets the parameters `without`."""
        return self.fields(self.state, "page", "cursor", *without)

    def to(self, state: SearchRequest) -> str:
        query = "&".join(f"{_quote(name)}={_quote(value)}" for name, value in self.fields(state))
        return f"{self.path}?{query}" if query else self.path

    def changed(self, **changes: object) -> str:
        return self.to(self.state.changed(**changes))

    def toggling(self, facet: str, value: str, excluded: bool = False) -> str:
        """Return the address that drops a value if it is in force, and else chooses it."""
        if facet not in self._filtered_facets:
            return f"{self._first_page_prefix}{'not_' * excluded}{_quote(facet)}={_quote(value)}"
        choice = Choice(facet, value, excluded)
        if choice in self.state.choices:
            return self.to(self.state.dropping(choice))
        return self.to(self.state.choosing(choice, self.facets))

    def with_category(self, category: str) -> str:
        """Return the address with this category in place of the present ones."""
        others = self.state.without_wanted("category").dropping(Choice("category", category, True))
        return self.changed(choices=(Choice("category", category), *others.choices))

    def with_coauthor(self, coauthor: str) -> str:
        """Return the address of the papers with a co-author, in place of the chosen authors."""
        scope = (*self.state.with_authors, coauthor)
        return self._joint(Choice("author", coauthor), with_authors=scope)

    def with_partner(self, partner: str) -> str:
        """Return the address of the papers with another institution, in place of chosen ones."""
        scope = (*self.state.with_institutions, partner)
        return self._joint(Choice("institution", partner), with_institutions=scope)

    def keeps_subject(self, state: SearchRequest) -> bool:
        """Return whether `state` is still about this page's subject."""
        return (
            self.person in (None, *state.with_authors)
            and self.category in (None, *state.values("category"))
            and self.institution in (None, *state.with_institutions)
        )

    def with_open_facet(self, facet: str) -> str:
        return f"{_with_separator(self.to(self.state))}within={_quote(facet)}"

    def unfiltered(self) -> str:
        choices = (Choice("category", self.category),) if self.category else ()
        lists = (
            "bounds",
            "with_authors",
            "with_institutions",
            "with_keywords",
            "cites",
            "cited_by",
            "like",
            "not_like",
        )
        emptied = dict.fromkeys(lists, ())
        return self.changed(choices=choices, year_from=None, year_to=None, **emptied)

    def _joint(self, other: Choice, **scope: tuple[str, ...]) -> str:
        state = self.state.without_wanted(other.facet)
        # The closest papers are chosen within the scope, so another scope would have other ones.
        return self.to(state.choosing(other) if self.is_closest else state.changed(**scope))

    @cached_property
    def _filtered_facets(self) -> frozenset[str]:
        bounded = [bounds.facet for bounds in self.state.bounds]
        if (self.state.year_from, self.state.year_to) != (None, None):
            bounded.append("year")
        return frozenset(choice.facet for choice in self.state.choices).union(bounded)

    @cached_property
    def _first_page_prefix(self) -> str:
        return _with_separator(self.changed())


def _with_separator(address: str) -> str:
    return address + ("&" if "?" in address else "?")
