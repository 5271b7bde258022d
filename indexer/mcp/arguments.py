"""A tool's arguments: their JSON schema, and their conversion with errors that say what fits."""

from collections.abc import Mapping
from contextlib import suppress
from difflib import get_close_matches
from typing import Any, TypeVar

import msgspec

from indexer.engine.connection import Json
from indexer.errors import RequestError
from indexer.mcp.limits import as_text, clipped

T = TypeVar("T", bound=msgspec.Struct)

_ECHO_LENGTH = 60


def input_schema(arguments: type[msgspec.Struct]) -> Json:
    """Return a schema without references or alternatives, which some clients refuse."""
    fields = msgspec.structs.fields(arguments)
    schema: Json = {"type": "object", "properties": {it.name: _property(it) for it in fields}}
    if required := [it.name for it in fields if it.required]:
        schema["required"] = required
    return schema


def parse_arguments(arguments: type[T], given: Mapping[str, Any]) -> T:
    """Convert the values of a call. A null is the same as no value. Raises RequestError."""
    fields = {it.name: it for it in msgspec.structs.fields(arguments)}
    for name in given:
        if name not in fields:
            raise _unknown_argument(name, list(fields))
    values = {}
    for name, field in fields.items():
        if (value := given.get(name)) not in (None, "", []):
            values[name] = _converted(field, value)
        elif field.required:
            raise RequestError(f"{name} is required. {_property(field)['description']}")
    return arguments(**values)


def _property(field: msgspec.structs.FieldInfo) -> Json:
    schema = {"type": "string", **msgspec.json.schema(field.type)}
    has_default = not field.required and field.default
    return schema | {"default": field.default} if has_default else schema


def _converted(field: msgspec.structs.FieldInfo, value: Any) -> Any:
    schema = _property(field)
    meant = _as_list(value) if schema["type"] == "array" else value
    if schema["type"] == "string":
        meant = _as_text(value.lower() if "enum" in schema and isinstance(value, str) else value)
    try:
        return msgspec.convert(meant, field.type, strict=False)
    except msgspec.ValidationError:
        shown = clipped(as_text(value), _ECHO_LENGTH)
        raise RequestError(f"{field.name} must be {_expected(schema)}, not {shown}.") from None


def _as_text(value: Any) -> Any:
    if isinstance(value, str):
        return value.strip()
    return str(value) if type(value) is int else value


def _as_list(value: Any) -> Any:
    """Read the forms in which models also give a list: one item, JSON text, or an object."""
    if isinstance(value, str) and value.startswith(("[", "{")):
        with suppress(msgspec.DecodeError, RecursionError):
            value = msgspec.json.decode(value)
    if isinstance(value, dict):
        lists = {name: it if isinstance(it, list) else [it] for name, it in value.items()}
        pairs = [(name, it) for name, items in lists.items() for it in items if it is not None]
        is_flat = not any(isinstance(it, dict | list) for _, it in pairs)
        return [f"{name}={it}" for name, it in pairs] if is_flat else value
    return [_as_text(it) for it in (value if isinstance(value, list) else [value])]


def _expected(schema: Json) -> str:
    if "enum" in schema:
        return f"one of: {', '.join(schema['enum'])}"
    if schema["type"] == "integer":
        return f"a whole number from {schema['minimum']} to {schema['maximum']}"
    if schema["type"] == "array":
        return f"a list of at most {schema['maxItems']} strings"
    if schema["type"] == "boolean":
        return "true or false"
    return f"a string of at most {schema['maxLength']} characters"


def _unknown_argument(name: str, known: list[str]) -> RequestError:
    name = clipped(name, _ECHO_LENGTH)
    parts = [f"There is no argument '{name}'."]
    close = get_close_matches(name.lower(), known, 1, 0.75)
    close += [it for it in known if name and (it.startswith(name) or name.endswith(f"_{it}"))]
    parts += [f"Did you mean {it}?" for it in close[:1]]
    parts.append(f"The arguments are: {', '.join(known)}." if known else "This tool takes none.")
    if "filters" in known:
        parts.append('A facet goes into filters, as in ["year=2024"].')
    return RequestError(" ".join(parts))
