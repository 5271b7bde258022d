"""The columns that imports have kept and that no field has made public."""

from indexer.engine.connection import Engine, Json
from indexer.engine.generations import Generation
from indexer.formats.attachments import ATTACHMENT_COLUMNS
from indexer.ingest.records import RecordStore
from indexer.ingest.write.host_values import field_of
from indexer.schema.configuration import Configuration, column_key
from webapp.admin.job_status import MAX_COLUMNS, Column


def private_columns(
    engine: Engine, generation: Generation, configuration: Configuration
) -> tuple[list[Column], int]:
    """Return the commonest private columns but for attachments, and the number of the others."""
    spellings: dict[str, list[str]] = {}
    for name in RecordStore(engine, generation).columns():
        # Such a column is kept as it was, but its values are public in a built-in field.
        if field_of(name) in ("venue", "categories", "keywords", "source_ids"):
            continue
        if name in ATTACHMENT_COLUMNS:
            continue
        spellings.setdefault(column_key(name), []).append(name)
    for field in configuration.fields:
        spellings.pop(column_key(field.column), None)
    listed = list(spellings.values())[:MAX_COLUMNS]
    common = {"size": 1, "track_total_hits": True, "_source": ["records.columns"]}
    searches = [
        (generation.records, {"query": {"terms": {"columns": names}}, **common}) for names in listed
    ]
    answers = engine.search_each(searches) if searches else []
    columns = [_column(names, it["hits"]) for names, it in zip(listed, answers, strict=True)]
    return columns, len(spellings) - len(listed)


def _column(names: list[str], found: Json) -> Column:
    records = (record for hit in found["hits"] for record in hit["_source"]["records"])
    values = (
        it for each in records for name in names for it in each.get("columns", {}).get(name, ())
    )
    return Column.of(names[0], next(values, ""), found["total"]["value"])
