"""The search request and its validation. Every link on a page is a changed copy of a request."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Self

from indexer.errors import RequestError
from indexer.paper import category_lineage
from indexer.schema.facets import FACETS, Facet, get_facet, require_one_of
from indexer.schema.host_facets import checked_number
from indexer.schema.sorts import SORT_CLAUSES
from indexer.search.periods import Period
from indexer.text.repair import without_surrogates

DEFAULT_SIZE = 20
MAX_SIZE = 100
MAX_CHOICES = 100
MAX_EXAMPLES = 100
# No paper has a longer id.
MAX_ID_LENGTH = 512
SORTS = tuple(SORT_CLAUSES)
MATCHES = ("all", "best")
SCOPES = ("metadata", "fulltext")
# The value of the category facet that stands for papers without a category.
UNCATEGORISED = "(none)"
# Before a name in `with_authors`, it stands for everybody who has that name. No id has a colon.
BY_NAME = "name:"
# The fields, and parameters, that name papers by their ids.
PAPER_LISTS = ("cites", "cited_by", "like", "not_like")


@dataclass(frozen=True, order=True)
class Choice:
    """One value of one facet, wanted or excluded."""

    facet: str
    value: str
    excluded: bool = False

    @property
    def parameter(self) -> str:
        return f"not_{self.facet}" if self.excluded else self.facet


@dataclass(frozen=True)
class Bounds:
    """The least and greatest value wanted of a facet of numbers. None leaves an end open."""

    facet: str
    low: float | None = None
    high: float | None = None

    @property
    def parameters(self) -> list[tuple[str, float | None]]:
        return [(f"{self.facet}_from", self.low), (f"{self.facet}_to", self.high)]

    @property
    def label(self) -> str:
        if self.low is None:
            return f"≤ {self.high}"
        return f"≥ {self.low}" if self.high is None else f"{self.low}–{self.high}"


@dataclass(frozen=True)
class LinkedPaper:
    """A paper that a request names in `cites` or `cited_by`."""

    id: str
    heading: str
    # The identifiers under which others cite it, and those of the works that it cites.
    cited_as: tuple[str, ...]
    references: tuple[str, ...]


@dataclass(frozen=True)
class Example:
    """A paper that a request names in `like`."""

    id: str
    heading: str
    text: str = field(default="", repr=False)

    def as_json(self) -> dict[str, str]:
        return {"id": self.id, "title": self.heading}


@dataclass(frozen=True)
class SearchRequest:
    q: str = ""
    choices: tuple[Choice, ...] = ()
    year_from: int | None = None
    year_to: int | None = None
    with_authors: tuple[str, ...] = ()
    # None is relevance for a query and newest without one.
    sort: str | None = None
    match: str = "all"
    # False leaves inferred keywords and categories out of filters and counts.
    inferred: bool = True
    size: int = DEFAULT_SIZE
    page: int = 1
    # Takes the place of `page` for reaching a hit; `page` then only numbers the results.
    cursor: str | None = None
    # Only the papers featured, or else published, in this period.
    date: Period | None = None
    bounds: tuple[Bounds, ...] = ()
    # Only the papers that name all of these institutions.
    with_institutions: tuple[str, ...] = ()
    # Filled in by planning: each name in `with_authors`, with the ids of the people who have it.
    namesakes: tuple[tuple[str, tuple[str, ...]], ...] = ()
    # True adds no variants, acronyms, synonyms or translations to the query.
    exact: bool = False
    # Only the papers that have all of these keywords, beside any that `choices` asks for.
    with_keywords: tuple[str, ...] = ()
    # "fulltext" looks for the query's words in the text of the PDFs too.
    scope: str = "metadata"
    # Only the papers that cite one of these papers, and those that one of these cites.
    cites: tuple[str, ...] = ()
    cited_by: tuple[str, ...] = ()
    # Filled in by planning: those of the papers in `cites` and `cited_by` that exist.
    linked: tuple[LinkedPaper, ...] = ()
    # Orders the papers by likeness to these. These and those of `not_like` are left out.
    like: tuple[str, ...] = ()
    not_like: tuple[str, ...] = ()
    # Filled in by planning: those of the papers in `like` that exist.
    examples: tuple[Example, ...] = ()
    # These two have no parameter: any number of ids to leave out, and the earliest time of import.
    left_out: tuple[str, ...] = ()
    added_since: datetime | None = None

    def values(self, facet: str, *, excluded: bool = False) -> list[str]:
        return [c.value for c in self.choices if c.facet == facet and c.excluded == excluded]

    def changed(self, **changes: object) -> Self:
        """Return a copy with other filters or another order, which starts on page one."""
        return replace(self, page=1, cursor=None, **changes)  # type: ignore[arg-type]

    def bounds_of(self, facet: str) -> Bounds | None:
        return next((each for each in self.bounds if each.facet == facet), None)

    def choosing(self, choice: Choice, facets: Mapping[str, Facet] = FACETS) -> Self:
        is_tree = choice.facet in facets and facets[choice.facet].style == "tree"
        kept = tuple(other for other in self.choices if not _supersedes(choice, other, is_tree))
        # A number is counted without its facet's range, so choosing it takes the range off.
        request = self if choice.excluded else self.unbounded(choice.facet)
        return request.changed(choices=(*kept, choice))

    def unbounded(self, facet: str) -> Self:
        if facet == "year":
            return self.changed(year_from=None, year_to=None)
        return self.changed(bounds=tuple(each for each in self.bounds if each.facet != facet))

    def without_wanted(self, facet: str) -> Self:
        """Return a copy in which no value of the facet is wanted. Its exclusions stay."""
        kept = (choice for choice in self.choices if choice.facet != facet or choice.excluded)
        return self.changed(choices=tuple(kept))

    def dropping(self, choice: Choice) -> Self:
        return self.changed(choices=tuple(other for other in self.choices if other != choice))

    def on_page(self, page: int, cursor: str | None = None) -> Self:
        return replace(self, page=page, cursor=cursor)

    def parameters(self) -> list[tuple[str, str]]:
        """Return the query string's pairs for this request, without the defaults."""
        pairs: list[tuple[str, object]] = [("date", self.date), ("q", self.q or None)]
        pairs += [(choice.parameter, choice.value) for choice in self.choices]
        pairs += [("year_from", self.year_from), ("year_to", self.year_to)]
        pairs += [pair for bounds in self.bounds for pair in bounds.parameters]
        pairs += [("with_author", person) for person in self.with_authors]
        pairs += [("with_institution", name) for name in self.with_institutions]
        pairs += [("with_keyword", keyword) for keyword in self.with_keywords]
        pairs += [(name, id) for name in PAPER_LISTS for id in getattr(self, name)]
        pairs += [("inferred", None if self.inferred else 0), ("exact", 1 if self.exact else None)]
        pairs += [
            (name, getattr(self, name))
            for name in ("scope", "sort", "match", "size", "page", "cursor")
            if getattr(self, name) != getattr(SearchRequest, name)
        ]
        return [(name, str(value)) for name, value in pairs if value is not None]


def with_filters(
    request: SearchRequest, pairs: Iterable[tuple[str, str]], facets: Mapping[str, Facet]
) -> SearchRequest:
    """Add filters that are named as in an address. Raises RequestError for an unknown name."""
    choices, bounds = list(request.choices), {each.facet: each for each in request.bounds}
    known = filter_parameters(facets)
    for name, value in pairs:
        facet, role = known.get(name) or (get_facet(name, facets), "")
        if role in ("low", "high"):
            ends: dict[str, Any] = {role: checked_number(name, value.strip())}
            bounds[facet.name] = replace(bounds.get(facet.name, Bounds(facet.name)), **ends)
        else:
            choices.append(Choice(facet.name, value, role == "excluded"))
    return replace(request, choices=tuple(choices), bounds=tuple(map(_ordered, bounds.values())))


def filter_parameters(facets: Mapping[str, Facet]) -> dict[str, tuple[Facet, str]]:
    """Return the parameters of these facets, each with its facet and its role."""
    found: dict[str, tuple[Facet, str]] = {}
    for name, facet in facets.items():
        found |= {name: (facet, "wanted"), f"not_{name}": (facet, "excluded")}
        if facet.style == "number":
            found |= {f"{name}_from": (facet, "low"), f"{name}_to": (facet, "high")}
    return found


def _ordered(bounds: Bounds) -> Bounds:
    low, high = bounds.low, bounds.high
    is_reversed = low is not None and high is not None and low > high
    return Bounds(bounds.facet, high, low) if is_reversed else bounds


def _supersedes(new: Choice, old: Choice, is_tree: bool) -> bool:
    if new.facet != old.facet:
        return False
    if new.value == old.value:
        return True
    # A value is counted under its facet's exclusions, so choosing it keeps them.
    if not is_tree or (old.excluded and not new.excluded):
        return False
    above = old.value in category_lineage(new.value)
    below = new.value in category_lineage(old.value)
    # Excluding a sub-area of a chosen area is the one way in which two levels work together.
    return below or (above and not (new.excluded and not old.excluded))


def validate(request: SearchRequest, facets: Mapping[str, Facet] = FACETS) -> SearchRequest:
    """Return the request with its values in their indexed form. Raises RequestError."""
    cites, cited_by, like, not_like = (_paper_ids(getattr(request, it)) for it in PAPER_LISTS)
    required = (request.with_authors, request.with_institutions, request.with_keywords)
    others = (request.choices, request.bounds, cites, cited_by)
    if sum(map(len, (*others, *required))) > MAX_CHOICES:
        raise RequestError.coded(
            "too_many_filters", "A search takes at most %(limit)s filters.", limit=MAX_CHOICES
        )
    if max(len(like), len(not_like)) > MAX_EXAMPLES:
        raise RequestError.coded(
            "too_many_examples",
            "like and not_like each take at most %(limit)s papers.",
            limit=MAX_EXAMPLES,
        )
    if not 0 <= request.size <= MAX_SIZE:
        raise RequestError.coded(
            "bad_size", "size must be between 0 and %(limit)s.", limit=MAX_SIZE
        )
    if request.page < 1:
        raise RequestError.coded("bad_page", "page must be 1 or more.")
    if request.sort is not None:
        require_one_of("sort", request.sort, SORTS)
    require_one_of("match", request.match, MATCHES)
    require_one_of("scope", request.scope, SCOPES)
    if not all(0 <= (year or 0) <= 9999 for year in (request.year_from, request.year_to)):
        raise RequestError.coded(
            "bad_year_range", "year_from and year_to must be years, such as 2024."
        )
    for bounds in request.bounds:
        if get_facet(bounds.facet, facets).style != "number":
            raise RequestError.coded("no_numbers", "%(name)s has no range.", name=bounds.facet)

    def normalised(facet: str, value: str) -> str:
        return get_facet(facet, facets).normalise(without_surrogates(value))

    choices = (replace(it, value=normalised(it.facet, it.value)) for it in request.choices)
    people = (normalised("author", person) for person in request.with_authors)
    institutions = (normalised("institution", name) for name in request.with_institutions)
    keywords = (normalised("keyword", keyword) for keyword in request.with_keywords)
    first, last = request.year_from, request.year_to
    if first is not None and last is not None and first > last:
        first, last = last, first
    return replace(
        request,
        year_from=first,
        year_to=last,
        with_keywords=tuple(dict.fromkeys(filter(None, keywords))),
        q=without_surrogates(request.q).strip(),
        choices=tuple(dict.fromkeys(choice for choice in choices if choice.value)),
        with_authors=tuple(dict.fromkeys(filter(None, people))),
        with_institutions=tuple(dict.fromkeys(filter(None, institutions))),
        cites=cites,
        cited_by=cited_by,
        like=like,
        not_like=not_like,
    )


def distinct_ids(values: Iterable[str]) -> list[str]:
    """Return the ids in a parameter's values, each of which may list several between commas."""
    parts = (part.strip() for value in values for part in value.split(","))
    return list(dict.fromkeys(filter(None, parts)))


def _paper_ids(given: Iterable[str]) -> tuple[str, ...]:
    ids = distinct_ids(map(without_surrogates, given))
    return tuple(dict.fromkeys(id[:MAX_ID_LENGTH] for id in ids))
