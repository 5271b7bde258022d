"""The API's parameters. Those of the facets come from the facet table."""

from collections.abc import Mapping

from indexer.schema.facets import FACETS, MAX_VALUE_LENGTH, Facet
from indexer.search.query import MAX_LENGTH
from indexer.search.request import (
    DEFAULT_SIZE,
    MATCHES,
    MAX_CHOICES,
    MAX_EXAMPLES,
    MAX_SIZE,
    SCOPES,
    SORTS,
    Choice,
)
from webapp.forms.search import MAX_YEAR
from webapp.openapi.schemas import NUMBER, TEXT, Schema, list_of, one_of

_YEAR = {"type": "integer", "minimum": 0, "maximum": MAX_YEAR}
_PAPER_IDS = {**list_of(TEXT), "maxItems": MAX_CHOICES}
_EXAMPLES = {**list_of(TEXT), "maxItems": MAX_EXAMPLES}


def query(name: str, schema: Schema, description: str) -> Schema:
    return {"name": name, "in": "query", "schema": schema, "description": description}


def segment(name: str, description: str, schema: Schema = TEXT) -> Schema:
    return {**query(name, schema, description), "in": "path", "required": True}


def text(limit: int) -> Schema:
    return {**TEXT, "maxLength": limit}


def size(default: int = DEFAULT_SIZE, **more: object) -> Schema:
    schema = {"type": "integer", "minimum": 1, "maximum": MAX_SIZE, "default": default}
    return query("size", schema | more, "How many to list.")


def fields(names: tuple[str, ...]) -> Schema:
    description = "Only these fields of each paper, between commas or as a repeated parameter."
    return {**query("fields", list_of(one_of(*names)), description), "explode": False}


def _values(facet: Facet) -> Schema:
    value = one_of(*facet.values) if facet.values else text(MAX_VALUE_LENGTH)
    value = {"range": _YEAR, "number": NUMBER}.get(facet.style, value)
    return {**list_of(value), "maxItems": MAX_CHOICES}


def search_parameters(facets: Mapping[str, Facet] = FACETS) -> list[Schema]:
    filters = [
        query(
            Choice(facet.name, "", excluded).parameter,
            _values(facet),
            f"Papers with {'none' if excluded else 'any'} of these values of `{facet.name}`.",
        )
        for facet in facets.values()
        for excluded in (False, True)
    ]
    filters += [
        query(f"{name}_{end}", NUMBER, f"The {extreme} value of `{name}`.")
        for name, facet in facets.items()
        for end, extreme in (("from", "least"), ("to", "greatest"))
        if facet.style == "number"
    ]
    return [
        query("q", text(MAX_LENGTH), "A query in the search language, which /help explains."),
        *filters,
        query("year_from", _YEAR, "The first year."),
        query("year_to", _YEAR, "The last year, not before `year_from`."),
        query("with_author", _values(FACETS["author"]), "Ids of people who are all authors."),
        query("with_institution", _values(FACETS["institution"]), "Institutions, all required."),
        query("with_keyword", _values(FACETS["keyword"]), "Keywords, all required."),
        query("cites", _PAPER_IDS, "Papers that cite any of these."),
        query("cited_by", _PAPER_IDS, "Papers that any of these cites."),
        query(
            "like",
            _EXAMPLES,
            "Leaves these papers out, and makes `relevance` the likeness to them.",
        ),
        query("not_like", _EXAMPLES, "Papers to leave out."),
        query("scope", one_of(*SCOPES), "`fulltext` looks for `q` in the text of the PDFs too."),
        query("sort", one_of(*SORTS), "By default `relevance` with `q`, else `newest`."),
        query("match", one_of(*MATCHES), "`all` needs every word; `best` takes the closest."),
        query("inferred", one_of("0", "1"), "`0` leaves out inferred keywords and categories."),
        query("exact", one_of("0", "1"), "`1` adds no variants, acronyms or synonyms to `q`."),
        size(minimum=0, description="0 gives only the counts."),
        query("page", {"type": "integer", "minimum": 1}, "Reaches the first 100,000 hits."),
        query("cursor", TEXT, "A position that `next` gave."),
    ]
