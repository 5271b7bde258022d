"""`open` and `Collection`. The rest of Paperfacet is imported only once a collection is opened."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from os import PathLike
from typing import TYPE_CHECKING, Any, Self

from indexer.errors import PaperfacetError, RequestError
from indexer.paper import Author
from indexer.progress import Progress
from paperfacet._results import FacetValue, ImportReport, Paper, Person, SearchResult
from paperfacet._table import Table

if TYPE_CHECKING:
    from paperfacet._searching import Searcher


class NotFoundError(PaperfacetError, LookupError):
    """No paper or person has this id."""


def open(name: str | None = None, *, progress: bool = False) -> "Collection":
    """Open a collection, with the settings of the environment and `./.env`.

    `name` is PAPERFACET_COLLECTION by default; the first `index` makes the collection. Without
    ELASTICSEARCH_URL, this starts the local engine, which runs until `paperfacet engine stop`.
    `progress` reports long work on standard error.
    """
    return Collection(name, progress=progress)


class Collection:
    """A collection of papers, from `paperfacet.open`.

    Filters are named as in the site's addresses: `category`, `year`, `author`, `institution`,
    `keyword`, `venue`, `kind`, `session`, `has` and your own facets, each also with `not_`;
    `year_from`, `year_to`, `date`, `with_author`, `with_institution`, `with_keyword`, `cites`,
    `cited_by`, `like`, `not_like`, `scope`, `sort`, `match`, `exact` and `inferred`.
    A list of a facet's values means any of them.
    """

    def __init__(self, name: str | None = None, *, progress: bool = False) -> None:
        from indexer.cli.common import running_engine
        from indexer.settings import load_settings, with_collection
        from paperfacet._searching import Searcher

        settings = load_settings()
        self._settings = settings if name is None else with_collection(settings, name)
        self._shows_progress = progress
        with self._progress() as shown:
            engine = running_engine(self._settings, shown)
        self._searcher: Searcher | None = Searcher(engine, self._settings)

    @property
    def name(self) -> str:
        return self._settings.collection

    def index(
        self,
        *papers: str | PathLike[str] | Iterable[str | PathLike[str] | Mapping[Any, Any] | Paper],
        source: str | None = None,
        replace: bool = False,
        facet: str | Iterable[str] = (),
        venue: str | None = None,
        year: int | None = None,
        columns: Mapping[str, str] | None = None,
        strict: bool = False,
        format: str | None = None,
        encoding: str | None = None,
        dates: str | None = None,
        names: str | None = None,
    ) -> ImportReport:
        """Import files and folders, or dicts such as a data frame's `to_dict("records")`.

        The options are those of `paperfacet index`, with `columns={"title": "Heading"}` for
        `--map`. A column that no field takes stays private, unless `facet` names it.
        Raises InputError, and changes nothing, if a file cannot be read.
        """
        from paperfacet._importing import import_papers, read_options

        engine = self._opened().engine
        texts = {"format": format, "encoding": encoding, "dates": dates, "names": names}
        options = read_options(year, columns, venue=venue, **texts)
        with self._progress() as progress:
            flags = {"source": source, "replace": replace, "facet": facet, "strict": strict}
            return import_papers(engine, papers, options, progress, **flags)

    def enrich(self) -> None:
        """Compute vectors, and infer missing keywords and categories, as `paperfacet enrich`."""
        from indexer.enrich.run import enrich

        with self._progress() as progress:
            enrich(self._opened().engine, self._settings, progress)

    def search(
        self, query: str = "", /, *, size: int = 20, page: int = 1, **filters: object
    ) -> SearchResult:
        """Return a page of up to 100 hits, with the total and the leading values of each facet."""
        return self._opened().search(query, filters, size, page)

    def count(self, query: str = "", /, **filters: object) -> int:
        """Return the total of `search`. With `match="all"`, the closest papers never count."""
        return self._opened().count(query, filters)

    def papers(self, query: str = "", /, **filters: object) -> Iterator[Paper]:
        """Iterate over every paper that `search` finds, in its order."""
        return self._opened().papers(query, filters)

    def facet_values(
        self,
        facet: str,
        query: str = "",
        /,
        *,
        prefix: str = "",
        size: int = 1000,
        **filters: object,
    ) -> Table[FacetValue]:
        """Return a facet's values among the papers of a search, with their counts.

        Numbers run upwards, and all else from the commonest down.
        `prefix` keeps the values in which it begins a word.
        """
        return self._opened().facet_values(facet, query, filters, prefix, size)

    def paper(self, id: str | Paper) -> Paper:
        """Return the paper that has this id, or had it before a merge. Raises NotFoundError."""
        if found := self._opened().paper(id):
            return found
        raise NotFoundError(f"No paper has the id {id!r:.200}. search() takes titles and DOIs.")

    def people(self, name: str, *, size: int = 20) -> Table[Person]:
        """Return the people whose name fits a whole name or a part of one, the best fit first."""
        return self._opened().people(name, size)

    def person(self, id: str | Author | Person | FacetValue) -> Person:
        """Return the person who has this id, or had it before a merge. Raises NotFoundError."""
        if found := self._opened().person(id):
            return found
        raise NotFoundError(f"Nobody has the id {id!r:.200}. people() takes names.")

    def close(self) -> None:
        """Let go of the connection and the vectors. The engine keeps running."""
        self._searcher = None

    def __enter__(self) -> Self:
        self._opened()
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Collection {self.name!r}{'' if self._searcher else ', closed'}>"

    def _opened(self) -> "Searcher":
        if self._searcher is None:
            raise RequestError(f"The collection is closed. Use paperfacet.open({self.name!r}).")
        return self._searcher

    def _progress(self) -> AbstractContextManager[Progress]:
        from indexer.cli.terminal import Terminal

        return Terminal() if self._shows_progress else nullcontext(Progress())
