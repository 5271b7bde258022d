"""Check the host's new fields against the columns that there are, and put them in force."""

from collections.abc import Iterable, Sequence
from itertools import islice

from msgspec.structs import replace

from indexer.ingest.column_types import doubts, guessed_field
from indexer.ingest.records import RecordStore
from indexer.ingest.write.host_values import cells, field_of
from indexer.ingest.write.writer import Writer
from indexer.messages import Message
from indexer.schema.configuration import OPEN_FIELDS, Configuration, HostField, column_key
from indexer.schema.configuration_checks import check_configuration, choices, refuse
from indexer.schema.records import SourceRecord

# A column is judged by this many of its cells.
_SAMPLE = 2_000
_READ_AGAIN = Message("read_again", " If version 0.1.0 read its file, import that again.")
_NOT_CHECKED = Message(
    "not_checked", "There are no papers yet, so the fields' columns could not be checked."
)
_TYPES = {
    "list": Message("field_type", "list"),
    "tree": Message("field_type", "tree"),
    "number": Message("field_type", "number"),
}


class ColumnSamples:
    """The first cells of some columns, and the names of all columns."""

    def __init__(self, wanted: Iterable[str]) -> None:
        self.cells: dict[str, list[str]] = {column: [] for column in wanted}
        self.names: dict[str, None] = {}

    def add(self, record: SourceRecord) -> None:
        for column, found in self.cells.items():
            if len(found) < _SAMPLE:
                found += cells(column, record.paper, [record])
        if self.cells and len(self.names) < _SAMPLE:
            self.names |= dict.fromkeys(record.columns)

    def add_stored(self, store: RecordStore) -> None:
        stored = store.columns() if self.cells else {}
        self.names |= dict.fromkeys(stored)
        for column, found in self.cells.items():
            names = [name for name in stored if column_key(name) == column_key(column)]
            papers = store.all() if field_of(column) in OPEN_FIELDS else store.with_columns(names)
            records = (it for paper in papers if paper.is_shown for it in paper.current_records())
            each = (cells(column, record.paper, [record]) for record in records)
            found += [text for texts in islice(filter(None, each), _SAMPLE) for text in texts]

    def require(self, column: str) -> list[str]:
        """Return a column's cells, or raise a ConfigurationError if it has none."""
        if self.cells[column]:
            return self.cells[column]
        if (field := field_of(column)) and field not in OPEN_FIELDS:
            template = "No paper has a column '%(name)s' apart from its built-in field `%(field)s`."
            refuse(Message("built_in_column", template, name=column, field=field))
        advice = choices(column, self.names) or _READ_AGAIN
        template = "No paper has a value in a column '%(name)s'.%(advice)s"
        return refuse(Message("empty_column", template, name=column[:80], advice=advice))


def with_facets(
    configuration: Configuration, samples: ColumnSamples
) -> tuple[Configuration, list[str]]:
    """Make each sampled column a facet. Return the checked configuration, and what to say of it."""
    fields, notices = list(configuration.fields), list[str]()
    for column in samples.cells:
        same = [n for n, it in enumerate(fields) if column_key(it.column) == column_key(column)]
        if same:
            fields[same[0]] = replace(fields[same[0]], facet=True)
            continue
        spelt = next((it for it in samples.names if column_key(it) == column_key(column)), column)
        check_configuration(replace(configuration, fields=(*fields, HostField(spelt))))
        field = guessed_field(spelt, samples.require(column))
        template = "The column '%(column)s' is now the facet %(name)s (a %(type)s)."
        kind = _TYPES[field.type]
        notices.append(Message("new_facet", template, column=spelt, name=field.name, type=kind))
        notices += doubts(field, samples.cells[column])
        fields.append(field)
    configuration = replace(configuration, fields=tuple(fields))
    check_configuration(configuration)
    return configuration, notices


def add_facets(writer: Writer, columns: Sequence[str]) -> None:
    """Make columns of the stored papers facets."""
    samples = ColumnSamples(columns)
    samples.add_stored(RecordStore(writer.engine, writer.recovered_generation()))
    configuration, notices = with_facets(writer.configuration(), samples)
    writer.configure(configuration)
    for notice in notices:
        writer.progress.say(notice)


def configure(writer: Writer, configuration: Configuration) -> None:
    """Check a configuration against the collection, and put it in force."""
    check_configuration(configuration)
    present = writer.configuration().fields
    # A field stays valid when a replacement has taken its column away.
    known = {column_key(field.column) for field in present}
    unlabelled = {replace(field, label="") for field in present}
    changed = [it for it in configuration.fields if replace(it, label="") not in unlabelled]
    samples = ColumnSamples(field.column for field in changed)
    notices: list[str] = []
    if writer.current():
        samples.add_stored(RecordStore(writer.engine, writer.recovered_generation()))
        for field in changed:
            if column_key(field.column) not in known:
                samples.require(field.column)
            notices += doubts(field, samples.cells[field.column])
    elif changed:
        notices = [_NOT_CHECKED]
    for field in changed:
        if field.name in OPEN_FIELDS and field_of(field.column) != field.name:
            template = "The column '%(column)s' cannot take the built-in name '%(name)s'."
            refuse(Message("built_in_name", template, column=field.column, name=field.name))
    writer.configure(configuration)
    for notice in notices:
        writer.progress.say(notice)
