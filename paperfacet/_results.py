"""The values that a collection returns."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from operator import attrgetter
from typing import Any

from indexer import paper as stored
from indexer.messages import plural
from paperfacet._table import Link, Table, paragraphs

_LEADING_COLUMNS = ("id", "title", "authors", "institutions", "year", "venue", "kind", "categories")
# What only an import or a citation needs, and what a row has in another form.
_NOT_IN_ROWS = {"family_names", "et_al_after", "extracted", "pdf_ids", "cite_type", "extra"}
_COLUMNS = [
    name
    for name in dict.fromkeys((*_LEADING_COLUMNS, *stored.Paper.__struct_fields__))
    if name not in _NOT_IN_ROWS
]
_NAMES_SHOWN = 4
_STORED = attrgetter(*stored.Paper.__struct_fields__)


class Paper(stored.Paper, frozen=True, kw_only=True):
    """A paper of a collection. Its attributes are the fields of docs/fields.md."""

    id: str

    def as_record(self) -> dict[str, Any]:
        """Return the paper as the API and the JSON Lines export give it."""
        fields = {name: getattr(self, name) for name in stored.Paper.__struct_fields__}
        return {name: _listed(it) for name, it in stored.Paper(**fields).as_record().items()}

    def as_row(self) -> dict[str, Any]:
        """Return a row for a data frame: authors by name, and each of your fields as a column."""
        record = self.as_record()
        row = {name: record[name] for name in _COLUMNS}
        row["authors"] = [author.name for author in self.authors]
        row["author_ids"] = [author.person for author in self.authors]
        row["sessions"] = [event.session for event in self.events if event.session]
        for name, values in self.extra.items():
            is_number = len(values) == 1 and not isinstance(values[0], str)
            row[name] = values[0] if is_number else list(values)
        return row

    def __repr__(self) -> str:
        return f"{type(self).__name__}(id={self.id!r}, title={self.heading!r}, year={self.year})"

    def __eq__(self, other: object) -> bool:
        """A hit equals its paper, however it was found."""
        return isinstance(other, Paper) and _STORED(self) == _STORED(other)

    def __ne__(self, other: object) -> bool:
        # The struct's own would not ask `__eq__`.
        return not self == other

    def __hash__(self) -> int:
        return hash(self.id)

    def _cells(self) -> Mapping[str, object]:
        title = "[Retracted] " * self.retracted + self.heading
        is_linked = self.url and self.url.lower().startswith(("https://", "http://"))
        return {
            "title": Link(title, self.url or "") if is_linked else title,
            "authors": _some([author.name for author in self.authors]),
            "year": self.year,
            "venue": self.venue,
            "id": self.id,
        }


@dataclass(frozen=True)
class Passage:
    """A stretch of a PDF in which the query matched."""

    page: int
    text: str


class Hit(Paper, frozen=True, kw_only=True):
    """A paper that a search found, with the reasons."""

    # With `scope="fulltext"`. The best comes first.
    passages: tuple[Passage, ...] = ()
    # With `like`: the example that it resembles most.
    like: Paper | None = None
    # Found by what it is about, with none of the query's words.
    by_meaning: bool = False

    def as_row(self) -> dict[str, Any]:
        """Return the paper's row, with the passages and the example."""
        return super().as_row() | {
            "passages": list(map(asdict, self.passages)),
            "like_id": self.like and self.like.id,
            "like_title": self.like and self.like.heading,
            "by_meaning": self.by_meaning,
        }

    def _cells(self) -> Mapping[str, object]:
        passage = next((f"p. {it.page}: {it.text}" for it in self.passages), None)
        return {**super()._cells(), "passage": passage, "like": self.like and self.like.heading}


@dataclass(frozen=True)
class FacetValue:
    """A value of a facet, and the number of papers that a filter by it would give."""

    value: str
    # For people to read. An author's `value` is an id, and the `label` is the name.
    label: str
    count: int
    # In a search's result, the next level of a tree such as `category`.
    children: "Table[FacetValue]" = field(default=Table(), repr=False)

    def as_row(self) -> dict[str, Any]:
        return {"value": self.value, "label": self.label, "count": self.count}

    def _cells(self) -> Mapping[str, object]:
        return self.as_row() | {"value": None if self.value == self.label else self.value}


@dataclass(frozen=True)
class Person:
    """An author, as the collection has told them apart from others of the same name."""

    id: str
    name: str
    papers: int
    affiliation: str | None
    orcid: str | None = field(repr=False)
    first_year: int | None = field(repr=False)
    last_year: int | None = field(repr=False)
    # The other spellings of the name, and the leading few co-authors and areas.
    spellings: tuple[str, ...] = field(repr=False)
    coauthors: tuple[str, ...] = field(repr=False)
    areas: tuple[str, ...] = field(repr=False)
    # True if many of the papers were joined on little more than a common name.
    may_be_several: bool = field(repr=False)

    def as_row(self) -> dict[str, Any]:
        return {name: _listed(value) for name, value in asdict(self).items()}

    def _cells(self) -> Mapping[str, object]:
        shown = {name: getattr(self, name) for name in ("id", "name", "papers", "affiliation")}
        return shown | {"areas": _some(self.areas), "coauthors": _some(self.coauthors)}


@dataclass(frozen=True, repr=False)
class SearchResult:
    """A page of hits, with the total and the facets of all the papers that were found."""

    total: int
    hits: Table[Hit]
    facets: Mapping[str, Table[FacetValue]]
    # "all" if the papers match the whole query, and "best" if they are only the closest.
    match: str
    # Sentences on how the query was read, and on why it found little.
    hints: tuple[str, ...]

    def as_rows(self) -> list[dict[str, Any]]:
        """Return a dict for each hit of this page, for `pandas.DataFrame`."""
        return self.hits.as_rows()

    def __repr__(self) -> str:
        return f"<SearchResult: {' '.join((self._summary(), *self.hints))}>"

    def _repr_html_(self) -> str:
        table = self.hits._repr_html_() if self.hits else ""
        return paragraphs((self._summary(), *self.hints)) + table

    def _summary(self) -> str:
        part = f", of which this page has {len(self.hits)}" if len(self.hits) < self.total else ""
        return f"{plural(self.total, 'paper')}{part}."


@dataclass(frozen=True)
class Rejection:
    """A record that was not imported."""

    # None for a dict, whose `line` is its position among the dicts, counted from 1.
    file: str | None
    line: int | None
    reason: str


@dataclass(frozen=True)
class ImportReport:
    """What an import did. Each record that was `read` is in one of the next five counts."""

    read: int
    added: int
    updated: int
    unchanged: int
    skipped: int
    rejected: int
    # The papers that `source` or `replace` took away, and those that the collection has now.
    removed: int
    papers: int
    rejections: tuple[Rejection, ...] = field(repr=False)
    # What the command would have said: values that were left out, columns that stay private.
    messages: tuple[str, ...] = field(repr=False)

    def _repr_html_(self) -> str:
        shown = self.messages[:20]
        rest = len(self.messages) - len(shown)
        return paragraphs((repr(self), *shown, *[f"and {rest:,} more"] * bool(rest)))


def _listed(value: object) -> object:
    if isinstance(value, dict):
        return {name: _listed(each) for name, each in value.items()}
    return list(value) if isinstance(value, tuple) else value


def _some(names: Sequence[str]) -> str:
    return "; ".join(names[:_NAMES_SHOWN]) + "; …" * (len(names) > _NAMES_SHOWN)
