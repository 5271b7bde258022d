"""Join the nodes of Zotero's RDF: an item with its journal, attachments, notes and collections."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import reduce
from xml.etree.ElementTree import Element

import msgspec

from indexer.errors import InputError
from indexer.formats.base import Broken, ReadWarning
from indexer.formats.input_file import InputFile
from indexer.formats.io.xml_stream import Layout, read_records, text_at, text_of
from indexer.formats.limits import ENTRY_LENGTH, ENTRY_TOO_LONG

# The names of RDF's classes begin with a capital, and those of its properties do not.
_LAYOUT = Layout(records=(r"[A-Z][A-Za-z]{0,40}",), containers=("RDF",), nests=True)
_PARTS = ("isPartOf", "link", "isReferencedBy", "publisher", "presentedAt")
_PRIVATE = ("Attachment.", "Memo.")
_SCHEMA = """
    CREATE TABLE nodes (name TEXT, node BLOB, is_item INTEGER, is_used INTEGER DEFAULT 0);
    CREATE INDEX by_name ON nodes (name);
    CREATE TABLE collections (member TEXT, title TEXT);
    CREATE INDEX by_member ON collections (member);
"""


@dataclass
class Node:
    type: str
    name: str
    line: int
    # A property of a nested or linked node has that node's class before it: `Journal.title`.
    values: dict[str, list[str]] = field(default_factory=dict)
    # The names of the nodes that describe a part of this one.
    parts: list[str] = field(default_factory=list)

    @property
    def item_type(self) -> str:
        return self.values.get("itemType", [""])[0]


def joined_nodes(source: InputFile) -> Iterator[Node | Broken | ReadWarning]:
    """Yield the items with their parts, and then the nodes that are part of none."""
    # A node may name any other, so they wait in a temporary database, which keeps memory flat.
    with closing(sqlite3.connect("", check_same_thread=False)) as store:
        try:
            store.executescript(_SCHEMA)
            try:
                for node in read_records(source, _LAYOUT, _nodes):
                    if not isinstance(node, Node):
                        yield node
                    elif node.type == "RDF":
                        # Each of several joined files numbers its nodes anew.
                        yield from _drain(store)
                    else:
                        _keep(store, node)
            except InputError:
                yield from _drain(store)
                raise
            yield from _drain(store)
        except sqlite3.OperationalError as error:
            raise InputError(f"the temporary file for RDF failed: {error}") from error


def _keep(store: sqlite3.Connection, node: Node) -> None:
    if node.type == "Collection":
        titles, members = node.values.get("title", ()), node.values.get("hasPart", ())
        rows = ((member, title) for title in titles[:1] for member in members)
        store.executemany("INSERT INTO collections VALUES (?, ?)", rows)
    else:
        is_item = node.item_type not in ("", "attachment", "note")
        row = (node.name, msgspec.json.encode(node), is_item)
        store.execute("INSERT INTO nodes (name, node, is_item) VALUES (?, ?, ?)", row)


def _drain(store: sqlite3.Connection) -> Iterator[Node | Broken]:
    for (data,) in store.execute("SELECT node FROM nodes WHERE is_item ORDER BY rowid"):
        yield _with_parts(store, msgspec.json.decode(data, type=Node))
    for (data,) in store.execute("SELECT node FROM nodes WHERE NOT is_item AND NOT is_used"):
        yield msgspec.json.decode(data, type=Node)
    store.execute("DELETE FROM nodes")
    store.execute("DELETE FROM collections")


def _with_parts(store: sqlite3.Connection, item: Node) -> Node | Broken:
    length = 0
    for name in dict.fromkeys(item.parts):
        query = "SELECT rowid, node FROM nodes WHERE name = ? ORDER BY is_item LIMIT 1"
        if not (row := store.execute(query, (name,)).fetchone()):
            continue
        if (length := length + len(row[1])) > ENTRY_LENGTH:
            return Broken(item.line, ENTRY_TOO_LONG)
        store.execute("UPDATE nodes SET is_used = 1 WHERE rowid = ?", row[:1])
        part = msgspec.json.decode(row[1], type=Node)
        for key, values in part.values.items():
            *owners, last = key.split(".")
            prefix = reduce(_prefix, owners, f"{part.type}.")
            item.values.setdefault(prefix + last, []).extend(values)
    rows = store.execute("SELECT title FROM collections WHERE member = ?", (item.name,))
    if titles := [title for (title,) in rows]:
        item.values["Collection"] = titles
    return item


def _nodes(element: Element, line: int) -> Iterator[Node]:
    node = Node(element.tag, _attribute(element, "about"), line)
    for name, value in _properties(element, ""):
        if name.rpartition(".")[2] in _PARTS and value.startswith("\0"):
            node.parts.append(value[1:])
        elif value := value.lstrip("\0"):
            node.values.setdefault(name, []).append(value)
    yield node


def _properties(node: Element, prefix: str) -> Iterator[tuple[str, str]]:
    """Yield names and values. A reference to another node begins with a null character."""
    for element in node:
        # Before version 5, an attachment's path was its `resource`.
        name = prefix + ("path" if element.tag == "resource" else element.tag)
        if not len(element):
            reference = _attribute(element, "resource")
            yield name, f"\0{reference}" if reference else text_of(element)
        for child in element:
            if child.tag == "Seq":
                yield from ((name, _person(person)) for person in child.iterfind("li/*"))
            else:
                yield from _properties(child, _prefix(prefix, child.tag))


def _prefix(outer: str, node_type: str) -> str:
    """Return what precedes a nested node's properties. An attachment's URI is not the item's."""
    return f"{outer if outer.startswith(_PRIVATE) else ''}{node_type}."


def _person(person: Element) -> str:
    """Return a name as RIS has it. One without a given name ends in a comma, and stays whole."""
    family = text_at(person, "surname") or text_at(person, "name")
    given = text_at(person, "givenName") or text_at(person, "givenname")
    name = f"{family}, {given}" if given else family and f"{family.replace(',', ',,')},"
    return " ".join(name.split())


def _attribute(element: Element, name: str) -> str:
    return next((value for key, value in element.items() if key.rpartition(":")[2] == name), "")
