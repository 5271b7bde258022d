"""Build a search request from filters that a program gives by name, as in an address."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date, datetime
from difflib import get_close_matches
from itertools import islice
from numbers import Number
from typing import Any

from indexer.errors import RequestError
from indexer.paper import CATEGORY_SEPARATOR
from indexer.schema.facets import Facet
from indexer.search.catalogue import Catalogue
from indexer.search.periods import parse_period
from indexer.search.request import (
    BY_NAME,
    MAX_CHOICES,
    PAPER_LISTS,
    UNCATEGORISED,
    Choice,
    SearchRequest,
    filter_parameters,
    validate,
    with_filters,
)
from indexer.search.results import FacetValue
from indexer.text.folding import fold

# The parameters that take several values, each with its field of the request.
_LISTS = {f"with_{name}": f"with_{name}s" for name in ("author", "institution", "keyword")}
_LISTS |= {name: name for name in PAPER_LISTS}
_SINGLE = ("year_from", "year_to", "date", "scope", "sort", "match", "exact", "inferred")
_SWITCHES = {"1": True, "true": True, "0": False, "false": False}
_MISSING = ("nan", "snan", "nat")
_CANDIDATES = 1000
_SUGGESTED = 5


def request_from(
    catalogue: Catalogue, query: str, filters: Mapping[str, object], *, strict: bool = False
) -> SearchRequest:
    """Return the valid request for a query and filters. Raises RequestError with what would work.

    A filter has one value or several; None, "" and [] are no filter. A person's whole name stands
    for everybody who has it. If `strict`, a facet's value that no paper has is an error too.
    """
    # This brings the schema up to date, and fails if the collection is missing.
    catalogue.summary()
    facets = catalogue.schema().facets
    known = parameter_names(facets)
    fields: dict[str, Any] = {}
    pairs: list[tuple[str, str]] = []
    for name, given in filters.items():
        if name not in known:
            raise _unknown_filter(name, known, facets)
        values = [text for value in listed(name, given) if (text := _text(name, value))]
        if name in _LISTS:
            fields[_LISTS[name]] = tuple(values)
        elif len(values) > 1 and (name in _SINGLE or known[name] in ("low", "high")):
            raise RequestError(f"{name} takes one value.")
        elif name in _SINGLE and values:
            fields[name] = _single(name, values[0])
        else:
            pairs += [(name, value) for value in values]
    request = validate(with_filters(SearchRequest(query, **fields), pairs, facets), facets)
    return validate(_Values(catalogue, facets, strict).resolved(request), facets)


def parameter_names(facets: Mapping[str, Facet]) -> dict[str, str]:
    """Return every name that `request_from` takes, with its role if it belongs to a facet."""
    roles = {name: role for name, (_, role) in filter_parameters(facets).items()}
    return roles | dict.fromkeys((*_SINGLE, *_LISTS), "")


def _unknown_filter(name: str, known: Iterable[str], facets: Mapping[str, Facet]) -> RequestError:
    close = get_close_matches(str(name).lower(), list(known), 1, 0.7)
    ranges = [it for it, role in parameter_names(facets).items() if role in ("low", "high")]
    return RequestError(
        f"There is no filter '{name}'. {f'Did you mean {close[0]}? ' if close else ''}"
        f"The facets, each also with not_ before it, are: {', '.join(facets)}. "
        f"The other filters are: {', '.join((*ranges, *_SINGLE, *_LISTS))}."
    )


def listed(name: str, given: object) -> list[object]:
    """Return the values of a filter, which may be none, one or several."""
    if given is None:
        return []
    # Iterating over a data frame gives the names of its columns, which would pass for values.
    if getattr(given, "ndim", 1) > 1:
        raise RequestError(f'{name} takes one column, such as frame["id"], and not a whole table.')
    # An array of no dimensions claims to be iterable, and is not.
    is_one = isinstance(given, str | bytes | Mapping) or getattr(given, "ndim", None) == 0
    several = given if isinstance(given, Iterable) and not is_one else [given]
    values = list(islice(several, MAX_CHOICES + 1))
    if len(values) > MAX_CHOICES:
        raise RequestError(f"{name} takes at most {MAX_CHOICES} values.")
    return values


def _text(name: str, value: Any) -> str:
    if getattr(value, "ndim", None) == 0:
        value = value.item()
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and value.bit_length() > 128:
        raise RequestError(f"{name} is too large a number.")
    text = str(value.date() if isinstance(value, datetime) and value == value else value)
    if isinstance(value, Number | date) and text.lower() not in _MISSING:
        return text.removesuffix(".0")
    raise RequestError(f"{name} takes text or a number, or a list of them, and not {value!r:.80}.")


def _single(name: str, text: str) -> object:
    if name == "date":
        return parse_period(text)
    if name in ("year_from", "year_to"):
        if not (text.isascii() and text.isdigit() and len(text) <= 4):
            raise RequestError(f"{name} must be a year, such as 2024.")
        return int(text)
    if name in ("exact", "inferred"):
        if text.lower() not in _SWITCHES:
            raise RequestError(f"{name} must be true or false.")
        return _SWITCHES[text.lower()]
    return text.lower()


class _Values:
    """Finds the collection's own values for those that were typed."""

    def __init__(self, catalogue: Catalogue, facets: Mapping[str, Facet], strict: bool) -> None:
        self._catalogue, self._facets, self._strict = catalogue, facets, strict

    def resolved(self, request: SearchRequest) -> SearchRequest:
        choices = [
            replace(choice, value=value)
            for choice in request.choices
            for value in self._meanings(choice.facet, choice.value)
        ]
        everybody = [self._required_person(person) for person in request.with_authors]
        wanted = request.values("author")
        if len(choices) > MAX_CHOICES and len(wanted) == 1:
            # The people of a common name are more than a request can list.
            choices = [it for it in choices if it.facet != "author" or it.excluded]
            everybody.append(self._required_person(wanted[0]))
        for institution in request.with_institutions:
            self._meanings("institution", institution)
        for keyword in request.with_keywords:
            self._meanings("keyword", keyword)
        return replace(request, choices=tuple(choices), with_authors=tuple(everybody))

    def _meanings(self, name: str, value: str) -> list[str]:
        facet = self._facets[name]
        if facet.style == "people":
            return self._people(value)
        # No paper in one year, or without code, is an answer and no mistake.
        if facet.values or facet.style in ("range", "number") or value == UNCATEGORISED:
            return [value]
        # The other facets ignore case by themselves.
        is_literal = facet.style == "tree" or name == "session"
        if not (is_literal or self._strict):
            return [value]
        if self._catalogue.count(SearchRequest(choices=(Choice(name, value),))):
            return [value]
        fitting = self._fitting(name, value)
        found = [it.value for it in fitting if fold(it.value) == fold(value)]
        if not found and facet.style == "tree":
            end = fold(CATEGORY_SEPARATOR + value)
            found = [it.value for it in fitting if fold(it.value).endswith(end)]
        if not found and self._strict:
            raise self._unknown_value(name, value, fitting)
        return found or [value]

    def _people(self, text: str) -> list[str]:
        if self._catalogue.person(text):
            return [text]
        name = text.removeprefix(BY_NAME)
        people = self._catalogue.people_called(name, MAX_CHOICES + 1)
        if not people and self._strict:
            close = self._catalogue.find_people(name, _SUGGESTED)
            others = _suggestion(f"{it.name} (id {it.person})" for it in close)
            raise RequestError(f"No author has the id or the whole name '{name}'.{others}")
        return [person.person for person in people] or [text]

    def _required_person(self, text: str) -> str:
        ids = self._people(text)
        return ids[0] if len(ids) == 1 else BY_NAME + text.removeprefix(BY_NAME)

    def _fitting(self, name: str, prefix: str = "") -> tuple[FacetValue, ...]:
        return self._catalogue.facet_values(SearchRequest(), name, prefix, _CANDIDATES)

    def _unknown_value(self, name: str, value: str, fitting: Iterable[FacetValue]) -> RequestError:
        problem = f"No paper has the {name} '{value}'."
        common = list(self._typed(name, self._fitting(name)))
        # A typo may be in any level of a path, or in a name that was given without its path.
        spelt = {fold(it.rpartition(CATEGORY_SEPARATOR)[2]): it for it in reversed(common)}
        spelt |= {fold(it): it for it in common}
        near = [spelt[it] for it in get_close_matches(fold(value), spelt, _SUGGESTED, 0.75)]
        if close := list(dict.fromkeys([*self._typed(name, fitting), *near]))[:_SUGGESTED]:
            return RequestError(problem + _suggestion(close))
        examples = "; ".join(common[: 2 * _SUGGESTED])
        return RequestError(f"{problem} The commonest are: {examples}." if common else problem)

    def _typed(self, name: str, values: Iterable[FacetValue]) -> Iterator[str]:
        """Yield each value as a person would type it."""
        is_tree = self._facets[name].style == "tree"
        return (it.value if is_tree else it.label for it in values)


def _suggestion(values: Iterable[str]) -> str:
    return f" Did you mean: {joined}?" if (joined := "; ".join(values)) else ""
