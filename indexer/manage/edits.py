"""Read the values that a host types to correct a paper, as an import would read them."""

from dataclasses import dataclass

import msgspec

from indexer.errors import RequestError
from indexer.formats.base import RecordError
from indexer.formats.columns import STORED_FIELDS, plain_key
from indexer.formats.input_file import DEFAULT_OPTIONS
from indexer.formats.normalise.entry import EntryReader
from indexer.formats.normalise.warnings import FileWarnings
from indexer.ingest.write.host_values import field_of, parsed
from indexer.paper import Paper
from indexer.schema.configuration import OPEN_FIELDS, Configuration, HostField, column_key
from indexer.schema.corrections import Edit, EditAction
from indexer.schema.fields import FIELDS, LINK_LENGTH
from indexer.text.identifiers import is_web_link

_BUILT_IN = [name for name in STORED_FIELDS if name != "source_ids"]
_LISTS = ("authors", "list", "links", "names", "identifiers")
_SHOWN_LENGTH = 80


@dataclass(frozen=True)
class EditableField:
    name: str
    is_list: bool
    # Only for one of the host's own fields.
    host_field: HostField | None = None


def editable_fields(configuration: Configuration) -> list[EditableField]:
    own = (it for it in configuration.fields if field_of(it.column) not in OPEN_FIELDS)
    return [
        *(EditableField(name, FIELDS[name].type in _LISTS) for name in _BUILT_IN),
        *(EditableField(it.name, it.type != "text", it) for it in own if it.name not in _BUILT_IN),
    ]


def field_text(paper: Paper, field: str | EditableField) -> str:
    """Return a field's value as a host would type it."""
    name, own = (field, None) if isinstance(field, str) else (field.name, field.host_field)
    value = getattr(paper, name) if name in _BUILT_IN else paper.extra.get(name, ())
    if name == "events":
        return msgspec.json.encode(value).decode() if value else ""
    if name == "authors":
        value = tuple(author.name for author in paper.authors)
    if isinstance(value, tuple):
        return ((own and own.separator) or "; ").join(map(str, value))
    if isinstance(value, bool):
        return "yes" if value else ""
    return "" if value is None else str(value)


def parse_edit(action: EditAction, field: str, text: str, configuration: Configuration) -> Edit:
    """Return the edit, or raise a RequestError that says what is wrong. An empty text unsets."""
    found, text = _field_named(field, configuration), text.strip()
    if action != "set" and not found.is_list:
        raise RequestError.coded(
            "not_a_list",
            "%(field)s has one value, so it can only be set or unset.",
            field=found.name,
        )
    if text.encode(errors="replace").decode() != text:
        raise _bad_value(found.name, text.encode(errors="replace").decode())
    if own := found.host_field:
        if (text or action != "set") and not parsed(own, [text]):
            raise _bad_value(found.name, text)
        return Edit(action, found.name, column=own.column, cell=text)
    return Edit(action, found.name, _read(found.name, text) if text or action != "set" else Paper())


def _field_named(name: str, configuration: Configuration) -> EditableField:
    fields = {field.name: field for field in editable_fields(configuration)}
    for field in fields.values():
        spellings = [field.name, field.host_field.column] if field.host_field else [field.name]
        if column_key(name) in map(column_key, spellings):
            return field
    if (meant := field_of(plain_key(name))) in fields:
        return fields[meant]
    raise RequestError.coded(
        "no_such_field",
        "There is no field '%(field)s'. Use one of: %(fields)s.",
        field=name[:_SHOWN_LENGTH],
        fields=", ".join(fields),
    )


def _read(name: str, text: str) -> Paper:
    field = FIELDS[name]
    if field.type in ("link", "links"):
        # An import would move a link to the field that suits it. The host has chosen.
        links = text.replace("; ", " ").split() if field.type == "links" else [text]
        if not links or not all(len(it) <= LINK_LENGTH and is_web_link(it) for it in links):
            raise _bad_value(name, text)
        return msgspec.convert({name: links if field.type == "links" else text}, Paper)
    chosen = ((name, name),)
    warnings = FileWarnings(chosen)
    reader = EntryReader({"title": "Title", name: text}, chosen, (), warnings, DEFAULT_OPTIONS)
    try:
        paper, unused = reader.read()
    except RecordError as error:
        raise _bad_value(name, text) from error
    if warnings.count or not (paper.has(name) or (field.type == "boolean" and not unused)):
        raise _bad_value(name, text)
    return Paper(**{name: getattr(paper, name)}, family_names=paper.family_names)


def _bad_value(name: str, text: str) -> RequestError:
    shown = text[:_SHOWN_LENGTH] + "…" * (len(text) > _SHOWN_LENGTH)
    return RequestError.coded(
        "bad_value", "“%(text)s” is not a possible value of %(field)s.", text=shown, field=name
    )
