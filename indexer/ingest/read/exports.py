"""Recognise a record of Paperfacet's own exports, which can revise the paper that it came from."""

from indexer.formats.base import Fields
from indexer.formats.columns import STORED_FIELDS, map_columns
from indexer.formats.generic import own_csv
from indexer.formats.registry import dialect_of
from indexer.paper import Paper
from indexer.schema.records import Export


def export_of(fields: Fields, paper: Paper) -> Export | None:
    if not (paper.id or (paper.source_ids and dialect_of(fields) is own_csv.DIALECT)):
        return None
    id = paper.id or paper.source_ids[0]
    keys = map_columns(tuple(fields)).keys
    blank = (
        name for name in STORED_FIELDS if name in keys and not any(map(fields.get, keys[name]))
    )
    return Export(id, tuple(name for name in blank if not paper.has(name)))
