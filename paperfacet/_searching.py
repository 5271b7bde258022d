"""Turn a program's arguments into searches of the catalogue, and the answers into results."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, replace
from numbers import Integral

from msgspec.structs import asdict

from indexer import paper as stored
from indexer.embeddings import Embeddings
from indexer.engine.connection import Engine
from indexer.errors import RequestError
from indexer.schema.facets import get_facet
from indexer.schema.person import Person as StoredPerson
from indexer.search import results
from indexer.search.catalogue import Catalogue
from indexer.search.paging import MAX_NUMBERED_HITS
from indexer.search.parameters import listed, request_from
from indexer.search.request import MAX_SIZE, SearchRequest
from indexer.search.suggest.advice import ArgumentSyntax, advice
from indexer.settings import Settings
from paperfacet._results import FacetValue, Hit, Paper, Passage, Person, SearchResult
from paperfacet._table import Table

MAX_FACET_VALUES = 10_000
_SYNTAX = ArgumentSyntax("exact=True", 'scope="fulltext"', "{name}={value!r}")
Filters = Mapping[str, object]


class Searcher:
    def __init__(self, engine: Engine, settings: Settings) -> None:
        self.engine = engine
        # Waiting for the vectors gives the first search the order of all later ones.
        meaning = Embeddings(engine, settings)
        self._catalogue = Catalogue(engine, settings.collection, meaning, wait=True)

    def search(self, query: str, filters: Filters, size: int, page: int) -> SearchResult:
        size = _whole("size", size, 0, MAX_SIZE, " papers() gives every hit.")
        page = _whole("page", page, 1, MAX_NUMBERED_HITS)
        if not (request := self._request(query, filters)):
            facets = dict.fromkeys(self._catalogue.schema().facets, Table[FacetValue]())
            return SearchResult(0, Table(), facets, "all", ("No paper has every word.",))
        found = self._catalogue.search(replace(request, size=size, page=page))
        liked = list({hit.like.id for hit in found.hits if hit.like})
        examples = self._catalogue.papers_by_id(liked) if liked else {}
        hints = list(advice(found, _SYNTAX))
        if not found.total:
            try:
                request_from(self._catalogue, *self._arguments(query, filters), strict=True)
            except RequestError as unknown_value:
                hints.insert(0, str(unknown_value))
        return SearchResult(
            total=found.total,
            hits=Table(_hit(hit, examples) for hit in found.hits),
            facets={name: _values(found.facets.get(name, ())) for name in found.schema.facets},
            match=found.match,
            hints=tuple(hints),
        )

    def count(self, query: str, filters: Filters) -> int:
        request = self._request(query, filters)
        return self._catalogue.count(request) if request else 0

    def papers(self, query: str, filters: Filters) -> Iterator[Paper]:
        request = self._request(query, filters)
        return map(_paper, self._catalogue.papers(request) if request else ())

    def facet_values(
        self, facet: str, query: str, filters: Filters, prefix: str, size: int
    ) -> Table[FacetValue]:
        facet, prefix = _text("The facet's name", facet), _text("prefix", prefix)
        size = _whole("size", size, 1, MAX_FACET_VALUES)
        request = self._request(query, filters)
        name = get_facet(facet, self._catalogue.schema().facets).name
        return _values(self._catalogue.facet_values(request, name, prefix, size) if request else ())

    def paper(self, id: object) -> Paper | None:
        found = self._catalogue.paper(_text("A paper's id", _key(id)).strip())
        return _paper(found) if found else None

    def people(self, name: str, size: int) -> Table[Person]:
        found = self._catalogue.find_people(_text("name", name), _whole("size", size, 1, MAX_SIZE))
        return Table(map(_person, found))

    def person(self, id: object) -> Person | None:
        found = self._catalogue.person(_text("A person's id", _key(id)).strip())
        return _person(found) if found else None

    def _request(self, query: str, filters: Filters) -> SearchRequest | None:
        """Return the request, or None if `match="all"` was given and no paper has every word."""
        query, filters = self._arguments(query, filters)
        request = request_from(self._catalogue, query, filters)
        if not (filters.get("match") and request.match == "all" and request.q):
            return request
        # A program that counts must be able to refuse the closest papers, which an address cannot.
        if self._catalogue.plan(request).query.question:
            request = replace(request, exact=True)
        return request if self._catalogue.search(replace(request, size=0)).match == "all" else None

    def _arguments(self, query: object, filters: Filters) -> tuple[str, Filters]:
        """Return the query, which may have come by name, and filters of plain values."""
        given = dict(filters)
        # The query is a positional parameter so that a host's facet can be called `query`.
        for name in given.keys() & {"q", "query"}:
            if query == "" and name not in self._catalogue.schema(fresh=True).facets:
                query = given.pop(name)
        plain = {name: list(map(_key, listed(name, value))) for name, value in given.items()}
        return _text("The query", query), plain


def _key(value: object) -> object:
    """Return the id or value of a result that was passed back."""
    if isinstance(value, stored.Paper | Person):
        return value.id
    if isinstance(value, stored.Author):
        return value.person or value.name
    return value.value if isinstance(value, FacetValue) else value


def _text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise RequestError(f"{name} must be text, and not {value!r:.80}.")
    return str(value)


def _whole(name: str, value: object, low: int, high: int, remedy: str = "") -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise RequestError(f"{name} must be a whole number from {low} to {high:,}.{remedy}")
    return int(value)


def _paper(paper: stored.Paper) -> Paper:
    return Paper(**asdict(paper))


def _hit(hit: results.Hit, examples: Mapping[str, stored.Paper]) -> Hit:
    example = examples.get(hit.like.id) if hit.like else None
    return Hit(
        **asdict(hit.paper),
        passages=tuple(Passage(each.page, each.text) for each in hit.passages),
        like=_paper(example) if example else None,
        by_meaning=hit.by_meaning,
    )


def _values(values: Iterable[results.FacetValue]) -> Table[FacetValue]:
    return Table(FacetValue(it.value, it.label, it.count, _values(it.children)) for it in values)


def _person(person: StoredPerson) -> Person:
    shared = {it.name: getattr(person, it.name) for it in fields(Person) if it.name != "id"}
    return Person(person.person, **shared)
