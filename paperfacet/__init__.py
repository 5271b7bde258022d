"""Import and search collections of research papers, as Paperfacet's site and commands do.

    with paperfacet.open("papers") as collection:
        collection.index("library.bib")
        result = collection.search("diffusion", year=2026)

The names in `__all__` are the whole interface. The manual is docs/python.md.
"""

from indexer.errors import (
    EngineError,
    InputError,
    NoCollectionError,
    PaperfacetError,
    RequestError,
    SettingsError,
)
from indexer.paper import Author, Event
from paperfacet._collection import Collection, NotFoundError, open
from paperfacet._results import (
    FacetValue,
    Hit,
    ImportReport,
    Paper,
    Passage,
    Person,
    Rejection,
    SearchResult,
)
from paperfacet._table import Table

__all__ = [
    "Author",
    "Collection",
    "EngineError",
    "Event",
    "FacetValue",
    "Hit",
    "ImportReport",
    "InputError",
    "NoCollectionError",
    "NotFoundError",
    "Paper",
    "PaperfacetError",
    "Passage",
    "Person",
    "Rejection",
    "RequestError",
    "SearchResult",
    "SettingsError",
    "Table",
    "open",
]
