"""The results of searches, and their JSON forms."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal
from urllib.parse import urlencode

import msgspec

from indexer.paper import Paper
from indexer.schema.host_facets import DEFAULT_SCHEMA, CollectionSchema
from indexer.schema.person import Person
from indexer.schema.summary import Summary
from indexer.search.query import Hint
from indexer.search.query.tree import Expansion
from indexer.search.request import Bounds, Example, SearchRequest
from indexer.text.display import Span, marked_html, marked_plain_html


@dataclass(frozen=True)
class Passage:
    """A short stretch of a PDF. Its page counts from the file's first, whatever its label."""

    pdf_id: str
    page: int
    text: str
    marks: tuple[Span, ...]

    @property
    def html(self) -> str:
        return marked_plain_html(self.text, self.marks)

    def as_json(self) -> dict[str, Any]:
        return {"page": self.page, "html": self.html, "pdf_id": self.pdf_id}


@dataclass(frozen=True)
class Hit:
    paper: Paper
    # Where the query matched, as character ranges of the title and of the abstract.
    title_marks: tuple[Span, ...] = ()
    abstract_marks: tuple[Span, ...] = ()
    # Found by what it is about, with none of the query's words.
    by_meaning: bool = False
    # Only in a search of the full text. The best comes first.
    passages: tuple[Passage, ...] = ()
    # The paper of the request's `like` that this one resembles most.
    like: Example | None = None

    def as_json(self) -> dict[str, Any]:
        highlight = {
            "title": marked_html(self.paper.heading, self.title_marks),
            "abstract": marked_html(self.paper.abstract or "", self.abstract_marks),
        }
        return {
            **self.paper.as_record(),
            "highlight": highlight,
            "by_meaning": self.by_meaning,
            "passages": [passage.as_json() for passage in self.passages],
            "like": self.like and self.like.as_json(),
        }


class FacetValue(msgspec.Struct, frozen=True):
    value: str
    label: str
    count: int
    selected: bool = False
    excluded: bool = False
    children: tuple["FacetValue", ...] = ()

    def as_json(self) -> dict[str, Any]:
        return {**msgspec.structs.asdict(self), "children": [it.as_json() for it in self.children]}


@dataclass(frozen=True)
class Relaxation:
    """A search without one word or filter of a search that found nothing."""

    kind: Literal["word", "filter"]
    # What is dropped.
    label: str
    request: SearchRequest
    total: int

    def as_json(self, address: str) -> dict[str, Any]:
        url = f"{address}?{urlencode(self.request.parameters())}"
        return {"kind": self.kind, "label": self.label, "total": self.total, "url": url}


@dataclass(frozen=True)
class NamedInstitution:
    """An institution that a query names, and the words of the query that remain."""

    name: str
    papers: int
    rest: str = ""


@dataclass(frozen=True)
class Suggestions:
    """Completions of a query that is still being typed."""

    papers: tuple[Paper, ...] = ()
    people: tuple[Person, ...] = ()
    keywords: tuple[FacetValue, ...] = ()
    categories: tuple[FacetValue, ...] = ()
    institutions: tuple[FacetValue, ...] = ()

    def as_json(self) -> dict[str, Any]:
        return {
            "papers": [
                {"id": paper.id, "title": paper.heading, "venue": paper.venue, "year": paper.year}
                for paper in self.papers
            ],
            "people": [msgspec.structs.asdict(person) for person in self.people],
            "keywords": [value.as_json() for value in self.keywords],
            "categories": [value.as_json() for value in self.categories],
            "institutions": [value.as_json() for value in self.institutions],
        }


@dataclass(frozen=True)
class SearchResult:
    # With each chosen value in the form in which `facets` has it.
    request: SearchRequest
    summary: Summary
    total: int
    sort: str
    hits: tuple[Hit, ...]
    # Chosen and excluded values are always present, with a count of 0 if need be. Numbers run
    # upwards; all else runs from the highest count down.
    facets: dict[str, tuple[FacetValue, ...]]
    # The category facet's entry for papers that have no category.
    uncategorised: FacetValue | None
    # The names of the people in `request.with_authors`, by id.
    scope: dict[str, str]
    next: SearchRequest | None
    # How the hits were chosen, which need not be as the request asked.
    match: str = "all"
    # After the last of a few full matches, the closest other papers. They are not counted.
    related: tuple[Hit, ...] = ()
    hints: tuple[Hint, ...] = ()
    # These two are only for a search without full matches, and lead to searches that have some.
    did_you_mean: str | None = None
    relaxations: tuple[Relaxation, ...] = ()
    # On the first page, the people whose name the query is.
    people: tuple[Person, ...] = ()
    # Whether the query is plain words, for which the closest papers can be asked.
    is_loose: bool = False
    # On the first page, the institutions that the query names.
    institutions: tuple[NamedInstitution, ...] = ()
    # The least and the greatest value of each facet of numbers, among the papers that it counts.
    extents: tuple[Bounds, ...] = ()
    schema: CollectionSchema = field(default=DEFAULT_SCHEMA, compare=False)
    # What was searched for beside the words as typed.
    expansions: tuple[Expansion, ...] = ()
    # The labels of `request.with_keywords`, by value.
    required_keywords: dict[str, str] = field(default_factory=dict)
    # If `match` is "best": the closest papers, before the facets' filters narrow them.
    closest_ids: tuple[str, ...] = ()
    # After few full matches: how many the same search of the full text has, if that is more.
    fulltext_total: int | None = None

    def as_json(self, address: str = "/api/search") -> dict[str, Any]:
        """Return the API's answer; `address` is where the next page is to be asked for."""
        return {
            "total": self.total,
            "match": self.match,
            "sort": self.sort,
            "next": self.next and f"{address}?{urlencode(self.next.parameters())}",
            "hints": [{"code": hint.code, "message": hint.message} for hint in self.hints],
            "expansions": [msgspec.to_builtins(expansion) for expansion in self.expansions],
            "did_you_mean": self.did_you_mean,
            "fulltext_total": self.fulltext_total,
            "relaxations": [relaxation.as_json(address) for relaxation in self.relaxations],
            "people": [msgspec.structs.asdict(person) for person in self.people],
            "institutions": [asdict(institution) for institution in self.institutions],
            "extents": {it.facet: {"min": it.low, "max": it.high} for it in self.extents},
            "hits": [hit.as_json() for hit in self.hits],
            "related": [hit.as_json() for hit in self.related],
            "facets": {
                name: [value.as_json() for value in values] for name, values in self.facets.items()
            },
            "uncategorised": self.uncategorised and self.uncategorised.as_json(),
        }
