"""`Table`, a tuple of results that a notebook shows and a data frame takes."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any, NamedTuple, Protocol, SupportsIndex, TypeVar, overload

_ROWS_IN_HTML = 100
_ROWS_IN_TEXT = 10


class Link(NamedTuple):
    text: str
    address: str


class Row(Protocol):
    def as_row(self) -> dict[str, Any]: ...

    def _cells(self) -> Mapping[str, object]: ...


Item = TypeVar("Item", bound=Row, covariant=True)


class Table(tuple[Item, ...]):
    """A tuple of papers, people or facet values, which shows as a table in Jupyter."""

    __slots__ = ()

    def as_rows(self) -> list[dict[str, Any]]:
        """Return a dict for each item, for `pandas.DataFrame`."""
        return [item.as_row() for item in self]

    @overload
    def __getitem__(self, key: SupportsIndex, /) -> Item: ...
    @overload
    def __getitem__(self, key: slice, /) -> "Table[Item]": ...
    def __getitem__(self, key: SupportsIndex | slice, /) -> "Item | Table[Item]":
        if isinstance(key, slice):
            return Table(super().__getitem__(key))
        return super().__getitem__(key)

    def __repr__(self) -> str:
        lines = [*map(repr, self[:_ROWS_IN_TEXT]), *self._rest(_ROWS_IN_TEXT)]
        return "[" + ",\n ".join(lines) + "]"

    def _repr_html_(self) -> str:
        rows = [item._cells() for item in self[:_ROWS_IN_HTML]]
        if not rows:
            return paragraphs(["Nothing found."])
        columns = [name for name in rows[0] if any(row[name] not in (None, "") for row in rows)]
        head = _html_row("th", columns)
        body = "".join(_html_row("td", (row[name] for name in columns)) for row in rows)
        table = f"<table><thead>{head}</thead><tbody>{body}</tbody></table>"
        return table + paragraphs(self._rest(_ROWS_IN_HTML))

    def _rest(self, shown: int) -> list[str]:
        return [f"and {len(self) - shown:,} more"] if len(self) > shown else []


def paragraphs(texts: Iterable[str]) -> str:
    return "".join(f"<p>{escape(text)}</p>" for text in texts)


def _html_row(tag: str, cells: Iterable[object]) -> str:
    # Jupyter aligns every cell to the right, which suits only numbers.
    each = (f'<{tag} style="text-align: left">{_html(cell)}</{tag}>' for cell in cells)
    return f"<tr>{''.join(each)}</tr>"


def _html(cell: object) -> str:
    if isinstance(cell, Link):
        return f'<a href="{escape(cell.address)}">{escape(cell.text)}</a>'
    return "" if cell is None else escape(str(cell))
