"""Keep the vocabulary index in step with the papers that are written and removed."""

import sqlite3
from collections import Counter
from collections.abc import Mapping
from itertools import groupby, islice

from indexer.engine.bulk import BulkWriter
from indexer.engine.connection import Engine
from indexer.ingest.write.counter import DiskCounter
from indexer.ingest.write.known_words import KnownWords
from indexer.paper import Paper
from indexer.schema.as_written import defined_acronyms
from indexer.schema.facets import FACETS, Facet, FacetValues
from indexer.schema.vocabulary import ACRONYM_ENTRY, entry_document, entry_id

_BATCH = 2000


class VocabularyChanges:
    """Counts how many more or fewer papers use each spelling of a facet value or an acronym."""

    def __init__(self, database: sqlite3.Connection, facets: Mapping[str, Facet] = FACETS) -> None:
        self._changes = DiskCounter(database, "spellings")
        self._words = KnownWords()
        # People get their entries from the disambiguator.
        self._listed = {n: it for n, it in facets.items() if it.searchable and it.style != "people"}

    def count(self, paper: Paper, change: int, known: FacetValues | None = None) -> None:
        """Count a paper's values. Those of the facets in `known` are not extracted again."""
        for name, facet in self._listed.items():
            values = known[name] if known and name in known else facet.extract(paper)
            for value, spelling in values.items():
                self._changes.add((name, value, spelling), change)
        for short, long_form in defined_acronyms(paper).items():
            self._changes.add((ACRONYM_ENTRY, short, long_form), change)
        if change > 0:
            self._words.add_paper(paper)

    def apply(self, engine: Engine, index: str | None, writer: BulkWriter) -> None:
        """Add the changes to what `index` holds; None stands for an index that is empty."""
        changes = (
            (key, Counter({row[2]: row[3] for row in spellings}))
            for key, spellings in groupby(self._changes.totals(), key=lambda row: row[:2])
        )
        while batch := {entry_id(*key): (key, papers) for key, papers in islice(changes, _BATCH)}:
            stored = engine.documents(index, list(batch)) if index else {}
            for id, ((facet, value), papers) in batch.items():
                if id in stored:
                    papers.update(dict(stored[id]["spellings"]))
                if remaining := +papers:
                    writer.put(id, entry := entry_document(facet, value, remaining))
                    self._words.add_keys(entry["name_keys"] if facet == ACRONYM_ENTRY else ())
                else:
                    writer.delete(id)
        self._words.save(engine, index, writer)
