"""Report a collection's size, generations, imports and running jobs."""

import msgspec

from indexer.embeddings.model_files import split_revision
from indexer.engine.connection import Engine
from indexer.engine.generations import Generation, Generations, check_schema, no_collection
from indexer.engine.lease import current_writer
from indexer.engine.state import State
from indexer.ingest.records import RecordStore
from indexer.schema.corrections import Correction
from indexer.schema.imports import Import, ImportStates
from indexer.schema.summary import ENRICH_STATE_ID, EnrichProgress, EnrichState
from indexer.schema.vocabulary import ALL_PEOPLE

CORRECTIONS_LISTED = 20


class Status(msgspec.Struct, frozen=True):
    engine: str
    address: str
    collection: str
    writer: str | None
    papers: int = 0
    people: int = 0
    generation: str | None = None
    schema_version: int | None = None
    previous_generation: str | None = None
    imports: tuple[Import, ...] = ()
    # The model of the collection's vectors, if it has any.
    model: str | None = None
    enriching: EnrichProgress | None = None
    model_revision: str | None = None
    # Those that a later one has replaced. Undoing that one puts them back in force.
    replaced_imports: tuple[Import, ...] = ()
    # The latest, and the latest first.
    corrections: tuple[Correction, ...] = ()
    likely_duplicates: int = 0


def current_generation(engine: Engine, collection: str) -> Generation:
    """Return the generation that readers see, or raise if there is no collection."""
    if generation := Generations(engine, collection).current():
        return generation
    raise no_collection(collection)


def collection_status(engine: Engine, collection: str) -> Status:
    status = Status(
        engine.product(), engine.address, collection, current_writer(engine, collection)
    )
    generations = Generations(engine, collection)
    current, previous = generations.current(), generations.previous()
    if current is None:
        return status
    version = generations.schema_version(current)
    check_schema(collection, version, rebuilding=True)
    enrichment = State(engine, collection).get(ENRICH_STATE_ID, EnrichState) or EnrichState()
    model, revision = split_revision(enrichment.model) if enrichment.model else (None, None)
    store = RecordStore(engine, current)
    history = store.history()
    replaced = ImportStates.of(history).replaced
    return msgspec.structs.replace(
        status,
        model=model,
        model_revision=revision,
        enriching=enrichment.current_progress(),
        papers=engine.count(current.papers),
        people=engine.count(current.vocabulary, ALL_PEOPLE),
        generation=current.stamp,
        schema_version=version,
        previous_generation=previous and previous.stamp,
        imports=tuple(entry for entry in history if entry.number not in replaced),
        replaced_imports=tuple(entry for entry in history if entry.number in replaced),
        corrections=tuple(store.corrections(CORRECTIONS_LISTED)),
        likely_duplicates=store.count_likely_pairs(),
    )
