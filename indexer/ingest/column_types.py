"""Guess a column's type from its cells, and name the cells that a field may misread."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from indexer.formats.normalise.values import label
from indexer.ingest.write.host_values import field_of, split
from indexer.messages import Message
from indexer.schema.configuration import OPEN_FIELDS, HostField
from indexer.schema.fields import LABEL_LENGTH
from indexer.schema.host_facets import tree_steps
from indexer.text.numbers import is_ambiguous, parse_number

_SET_DECIMAL = Message("set_decimal", 'The field\'s `decimal = "."` or `decimal = ","` settles it.')
_SET_SEPARATOR = Message("set_separator", 'The field\'s `separator = ","` would split it.')
_SET_LEVELS = Message("set_levels", 'The field can set `levels = "/"`.')


def guessed_field(column: str, texts: Sequence[str]) -> HostField:
    """Return a facet of the type that a column's cells suggest."""
    field = HostField(column, facet=True)
    if field_of(column) in OPEN_FIELDS:
        return field
    parts = split(field, texts)
    # A code such as 007 is no quantity.
    numbers = [it for it in parts if parse_number(it) is not None and not _is_code(it)]
    if len(numbers) >= 0.9 * len(parts) > 0:
        clear = [it for it in numbers if not is_ambiguous(it)]
        if any(parse_number(it, ".") != parse_number(it) for it in clear):
            return replace(field, type="number", decimal=",")
        has_points = any(parse_number(it, ",") != parse_number(it) for it in clear)
        return replace(field, type="number", decimal="." if has_points else None)
    distinct = [tree_steps(label(it)) for it in set(parts)]
    paths = [steps for steps in distinct if len(steps) > 1]
    parents = Counter(steps[0] for steps in distinct if steps)
    is_tree = 2 * len(paths) >= len(distinct) > 0 or any(parents[it[0]] > 1 for it in paths)
    return replace(field, type="tree") if is_tree else field


def doubts(field: HostField, texts: Sequence[str]) -> Iterator[str]:
    """Yield a notice for each kind of cell that the field may not read as it was meant."""
    parts, name = split(field, texts), field.name
    if field.type == "number":
        if unread := [it for it in parts if parse_number(it, field.decimal) is None]:
            template = "%(name)s: left out values that are not numbers, such as '%(value)s'."
            yield Message("not_numbers", template, name=name, value=unread[0][:40])
        if not field.decimal and (unclear := next(filter(is_ambiguous, parts), None)):
            template = "%(name)s: read '%(value)s' as %(number)s. %(advice)s"
            values = {"value": unclear[:40], "number": parse_number(unclear)}
            yield Message("unclear_number", template, name=name, advice=_SET_DECIMAL, **values)
    elif field.type != "text":
        if any(len(part) > LABEL_LENGTH for part in parts):
            template = "%(name)s: left out values of over %(limit)s characters, which need a text."
            yield Message("long_values", template, name=name, limit=f"{LABEL_LENGTH:,}")
        listed = [it for it in parts if "," in it or "，" in it]
        if not field.separator and len(parts) == len(texts) and len(listed) >= 0.1 * len(parts) > 0:
            template, value = "%(name)s: read '%(value)s' as one value. %(advice)s", listed[0][:60]
            yield Message("unsplit", template, name=name, value=value, advice=_SET_SEPARATOR)
        is_flat = parts and not field.levels and all(len(tree_steps(it)) <= 1 for it in parts)
        if field.type == "tree" and is_flat:
            template = "%(name)s: no value has levels parted by >. %(advice)s"
            yield Message("no_levels", template, name=name, advice=_SET_LEVELS)


def _is_code(text: str) -> bool:
    return text[0] == "0" and text[1:2].isdigit()
