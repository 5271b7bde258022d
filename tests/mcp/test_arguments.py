"""Arguments as models give them, and the schemas that describe them."""

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indexer.errors import RequestError
from indexer.formats.writers.formatted import STYLES
from indexer.mcp.arguments import input_schema, parse_arguments
from indexer.mcp.citing import CiteArguments
from indexer.mcp.limits import clipped
from indexer.mcp.pdf_text import PASSAGE_LENGTH, passage_spans
from indexer.mcp.searching import SearchArguments
from indexer.mcp.tools import TOOLS
from indexer.search.request import SORTS

SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5)
VALUES = st.recursive(
    SCALARS,
    lambda it: st.lists(it, max_size=2) | st.dictionaries(st.text(max_size=2), it),
    max_leaves=3,
)


def test_schemas_are_flat_and_every_argument_is_described():
    for tool in TOOLS.values():
        for name, schema in input_schema(tool.arguments)["properties"].items():
            assert schema["type"] in ("string", "integer", "boolean", "array"), name
            assert schema["description"] and not {"anyOf", "$ref"} & schema.keys()
            assert schema.get("items", {"type": "string"}) == {"type": "string"}


def test_every_sort_and_style_is_offered():
    assert set(input_schema(SearchArguments)["properties"]["sort"]["enum"]) == set(SORTS)
    assert set(input_schema(CiteArguments)["properties"]["format"]["enum"]) > set(STYLES)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ({"size": "5", "exact": "true", "start": 3.0}, {"size": 5, "exact": True, "start": 3}),
        ({"query": 2024, "sort": "Newest"}, {"query": "2024", "sort": "newest"}),
        ({"query": None, "like": [], "sort": ""}, {}),
        ({"filters": "year=2031"}, {"filters": ("year=2031",)}),
        ({"like": '["a", " b"]'}, {"like": ("a", "b")}),
        ({"filters": {"year": [1, 2], "has": None}}, {"filters": ("year=1", "year=2")}),
    ],
)
def test_other_forms_of_a_value_mean_the_same(typed, meant):
    assert parse_arguments(SearchArguments, typed) == SearchArguments(**meant)


@given(st.sampled_from(list(TOOLS.values())), st.data())
def test_any_value_is_taken_or_refused_by_its_name(tool, data):
    fields = msgspec.structs.fields(tool.arguments)
    name = data.draw(st.sampled_from([*(it.name for it in fields), "other"]))
    arguments = {it.name: "x" for it in fields if it.required} | {name: data.draw(VALUES)}
    try:
        assert isinstance(parse_arguments(tool.arguments, arguments), tool.arguments)
    except RequestError as error:
        assert name in str(error)


@given(st.text("ab .\n。", max_size=40), st.integers(1, 90))
def test_passages_divide_a_page_and_clipping_keeps_its_length(piece, times):
    text = piece * times
    parts = [text[start:end] for start, end in passage_spans(text)]
    assert "".join(parts) == text and all(0 < len(it) <= PASSAGE_LENGTH for it in parts)
    short = clipped(text, times)
    assert len(short) <= times and text.startswith(short.removesuffix("…"))
    assert short.endswith("…") == (len(text) > times)
