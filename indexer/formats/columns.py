"""Map an entry's keys or a table's columns to fields, by the fields' aliases."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from indexer.errors import InputError
from indexer.formats.base import KEPT
from indexer.paper import Paper
from indexer.schema.fields import FIELDS

ALIASES = {name: field.aliases for name, field in FIELDS.items()}
CHINESE_ALIASES = {name: it.chinese_aliases for name, it in FIELDS.items() if it.chinese_aliases}
# The fields that a paper has under their own names. The others are only read, such as `last_page`.
STORED_FIELDS = tuple(name for name in FIELDS if name in Paper.__struct_fields__)
MAP_TITLE = "--map title=COLUMN"
# CNKI names a column twice: "Title-题名".
_BILINGUAL = re.compile(r"[A-Za-z]+-([\u4e00-\u9fff]+)")
# These may be spread over columns such as "Author 1" and "Author 2".
_NUMBERED = ("authors", "affiliations", "categories", "keywords")
_LABEL_TYPES = ("label", "list", "kind", "flag")
_PUNCTUATION = re.compile(r"[\W_]+")


def plain_key(name: str) -> str:
    """Return a column's name without case, spaces and punctuation."""
    return _PUNCTUATION.sub("", name).casefold()


_KNOWN = {
    plain_key(alias): (field, rank)
    for field, aliases in ALIASES.items()
    for rank, alias in enumerate(aliases.split(", "))
} | {
    alias: (field, rank)
    for field, aliases in CHINESE_ALIASES.items()
    for rank, alias in enumerate(aliases.split(", "), 100)
}


@dataclass(frozen=True, eq=False)
class ColumnMap:
    keys: Mapping[str, tuple[str, ...]]
    unused: tuple[str, ...]
    # Columns that a field takes under another name, and that a host may want as they are too.
    renamed: tuple[str, ...] = ()

    @property
    def has_text(self) -> bool:
        return "title" in self.keys or "abstract" in self.keys


def chosen_columns(columns: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    """Check the user's FIELD=COLUMN choices, and return them as `map_columns` takes them."""
    for field in columns:
        if plain_key(field) not in _KNOWN:
            raise InputError(f"--map: there is no field '{field}'. Use: {', '.join(ALIASES)}.")
    return tuple((_KNOWN[plain_key(field)][0], column) for field, column in columns.items())


@lru_cache(maxsize=256)
def map_columns(keys: tuple[str, ...], columns: tuple[tuple[str, str], ...] = ()) -> ColumnMap:
    chosen: dict[str, tuple[str, ...]] = {}
    for field, column in columns:
        wanted = plain_key(column)
        found = [key for key in keys if key == column]
        if found := found or [key for key in keys if wanted and plain_key(key) == wanted]:
            chosen[field] = (*chosen.get(field, ()), *found)
    taken = {*KEPT, *(key for found in chosen.values() for key in found)}
    ranked: dict[str, list[tuple[int, str]]] = {}
    for key in keys:
        if key not in taken and (known := _field_of(key)) and known[0] not in chosen:
            ranked.setdefault(known[0], []).append((known[1], key))
    if "title" not in ranked and "title" not in chosen:
        # All sorts of things have a description. Only beside a title is it an abstract.
        abstracts = [c for c in ranked.pop("abstract", []) if plain_key(c[1]) != "description"]
        ranked |= {"abstract": abstracts} if abstracts else {}
    for field, candidates in ranked.items():
        candidates.sort(key=lambda candidate: candidate[0])
        # Two kinds of author column spell the same people differently; numbered ones continue.
        best = candidates[0][0]
        chosen[field] = tuple(key for rank, key in candidates if field != "authors" or rank == best)
    used = {*KEPT, *(key for found in chosen.values() for key in found)}
    renamed = (
        key
        for field, found in chosen.items()
        for key in found
        if field != "affiliations"
        if FIELDS[field].type in _LABEL_TYPES and plain_key(key) not in (plain_key(field), "id")
    )
    rooms = chosen.get("room", ())
    return ColumnMap(chosen, tuple(key for key in keys if key not in used), (*renamed, *rooms))


def _field_of(key: str) -> tuple[str, int] | None:
    bilingual = _BILINGUAL.fullmatch(key)
    name = bilingual[1] if bilingual else plain_key(key)
    if name in _KNOWN:
        return _KNOWN[name]
    known = _KNOWN.get(name.rstrip("0123456789"))
    return known if known and known[0] in _NUMBERED else None
