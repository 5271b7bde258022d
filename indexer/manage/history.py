"""A paper's history: the records that it is made from, and the host's corrections."""

from dataclasses import dataclass
from hashlib import blake2b

import msgspec

from indexer.engine.connection import Engine
from indexer.errors import PaperfacetError
from indexer.ingest.dedupe.deriving import edits_of, from_records
from indexer.ingest.dedupe.entries import entries
from indexer.ingest.records import RecordStore
from indexer.ingest.write.configuration import read_configuration
from indexer.ingest.write.host_values import shown_paper
from indexer.manage.status import current_generation
from indexer.messages import Message
from indexer.paper import Paper
from indexer.schema.configuration import Configuration
from indexer.schema.corrections import Correction
from indexer.schema.records import PaperRecords, SourceRecord


class NoPaperError(PaperfacetError):
    """No paper has or had an id."""

    def __init__(self, id: str) -> None:
        super().__init__(Message("no_paper", "No paper has the id '%(id)s'.", id=id[:200]))


@dataclass(frozen=True)
class Entry:
    """What one source says of a paper, in its latest version. It has no private columns."""

    number: int
    # Unlike the number, it stays when other entries come or go.
    key: str
    paper: Paper
    file: str
    imports: tuple[int, ...]


@dataclass(frozen=True)
class PaperHistory:
    paper: Paper
    entries: tuple[Entry, ...]
    # The earliest first.
    corrections: tuple[Correction, ...]
    # Changes whenever the paper does.
    revision: str
    deleted: bool
    # False also for a paper whose imports have all been replaced or undone.
    is_shown: bool
    # Each likely duplicate's id, with the reason why it is not certain.
    similar: tuple[tuple[str, str], ...]
    # The fields in which it may differ from its entries, because the host has said so.
    edited_fields: frozenset[str]


def paper_history(engine: Engine, collection: str, id: str) -> PaperHistory | None:
    """Return the history of the paper that has or had this id, even if it is deleted."""
    generation = current_generation(engine, collection)
    stored = next(RecordStore(engine, generation).with_ids([id]), None)
    if stored is None:
        return None
    return history_of(stored, read_configuration(engine, collection, generation))


def corrections(engine: Engine, collection: str, limit: int | None = None) -> list[Correction]:
    """Return the collection's corrections, the latest first."""
    return RecordStore(engine, current_generation(engine, collection)).corrections(limit)


def history_of(stored: PaperRecords, configuration: Configuration) -> PaperHistory:
    paper, records = shown_paper(stored, configuration.fields), stored.current_records()
    found = tuple(
        Entry(
            number,
            entry_key(versions),
            from_records(versions),
            versions[-1].file,
            tuple(dict.fromkeys(record.import_number for record in versions)),
        )
        for number, versions in enumerate(entries(records), 1)
    )
    return PaperHistory(
        paper,
        found,
        stored.corrections,
        _digest((paper, stored.is_deleted)),
        stored.is_deleted,
        stored.is_shown,
        stored.similar,
        frozenset(edit.field for edit in edits_of(stored)),
    )


def entry_key(versions: list[SourceRecord]) -> str:
    return _digest(versions[0].paper)


def _digest(value: object) -> str:
    return blake2b(msgspec.json.encode(value), digest_size=8).hexdigest()
