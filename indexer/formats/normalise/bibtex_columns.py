"""Recognise the columns of a table that was made from BibTeX, by the other columns beside them."""

from functools import lru_cache

from indexer.formats.columns import ColumnMap, map_columns, plain_key


@lru_cache(maxsize=256)
def map_table_columns(keys: tuple[str, ...], chosen: tuple[tuple[str, str], ...]) -> ColumnMap:
    """Map columns as `map_columns` does, and also BibTeX's `number` and `ENTRYTYPE`."""
    found = map_columns(keys, chosen)
    unused = {plain_key(key): key for key in found.unused}
    implied = []
    # As the first column, or without a volume, "Number" counts the rows.
    if "volume" in found.keys and unused.get("number", keys[0]) != keys[0]:
        implied.append(("issue", unused["number"]))
    if "entrytype" in unused:
        implied.append(("kind", unused["entrytype"]))
    implied = [(field, key) for field, key in implied if field not in found.keys]
    return map_columns(keys, (*chosen, *implied)) if implied else found
