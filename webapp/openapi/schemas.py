"""JSON schemas of the API's answers. Those that are Python types are derived from them."""

from collections.abc import Mapping
from typing import Any

import msgspec

from indexer.paper import FORMAT, Paper
from indexer.schema.facets import FACETS, Facet
from indexer.schema.person import Person
from indexer.search.browse.institutions import Institution
from indexer.search.namesakes import Namesakes
from indexer.search.periods import UNITS
from indexer.search.query import Hint
from indexer.search.query.tree import EXPANSION_KINDS
from indexer.search.request import MATCHES, SORTS
from indexer.search.results import FacetValue, NamedInstitution
from webapp.presenters.records import PublicRecord

Schema = dict[str, Any]

TEXT: Schema = {"type": "string"}
COUNT: Schema = {"type": "integer", "minimum": 0}
NUMBER: Schema = {"type": "number"}
_REFERENCE = "#/components/schemas/{name}"


def named(name: str) -> Schema:
    return {"$ref": _REFERENCE.format(name=name)}


def list_of(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def or_null(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "null"}]}


def one_of(*values: str) -> Schema:
    return {"type": "string", "enum": list(values)}


def record(**fields: Schema) -> Schema:
    """Build the schema of an object that always has these fields, and no others."""
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }


def _described(schema: Schema, description: str) -> Schema:
    return {**schema, "description": description}


def whole_or_partial(name: str) -> Schema:
    return {"anyOf": [named(name), named(f"Partial{name}")]}


def _with_partial(name: str, **fields: Schema) -> dict[str, Schema]:
    """Build the schemas of an object, and of what the parameter `fields` leaves of it."""
    partial = {**record(**fields), "required": []}
    description = f"The fields of a {name} that the parameter `fields` names."
    return {name: record(**fields), f"Partial{name}": _described(partial, description)}


def _fields_of(*types: type) -> dict[str, dict[str, Schema]]:
    _, components = msgspec.json.schema_components(types, ref_template=_REFERENCE)
    # Defaults are for reading a record; an answer leaves nothing out.
    return {
        name: {
            field: {key: value for key, value in schema.items() if key != "default"}
            for field, schema in component["properties"].items()
        }
        for name, component in components.items()
    }


def components(facets: Mapping[str, Facet] = FACETS) -> dict[str, Schema]:
    typed = _fields_of(Paper, Person, FacetValue, Hint, Institution, NamedInstitution, Namesakes)
    typed |= _fields_of(PublicRecord)
    paper = {"format": one_of(FORMAT), **typed.pop("Paper"), "id": TEXT}
    hits, values = list_of(whole_or_partial("Hit")), list_of(named("FacetValue"))
    uncategorised = _described(or_null(named("FacetValue")), "The papers without a category.")
    answer = {
        "total": _described(COUNT, "The exact number of matching papers."),
        "match": one_of(*MATCHES),
        "sort": one_of(*SORTS),
        "next": _described(or_null(TEXT), "The path and query of the next page."),
        "hints": list_of(named("Hint")),
        "expansions": _described(
            list_of(
                record(
                    kind=one_of(*EXPANSION_KINDS),
                    term=TEXT,
                    added=list_of(TEXT),
                    others=list_of(TEXT),
                )
            ),
            "What was searched for beside a term, and an acronym's other meanings.",
        ),
        "did_you_mean": _described(or_null(TEXT), "With no full matches, a query that has some."),
        "fulltext_total": _described(
            or_null(COUNT),
            "With few full matches, a higher total that `scope=fulltext` gives.",
        ),
        "relaxations": list_of(
            record(kind=one_of("word", "filter"), label=TEXT, total=COUNT, url=TEXT)
        ),
        "people": _described(list_of(named("Person")), "The people whose name the query is."),
        "institutions": _described(
            list_of(named("NamedInstitution")), "The institutions that the query names."
        ),
        "extents": _described(
            {"type": "object", "additionalProperties": record(min=NUMBER, max=NUMBER)},
            "The least and greatest value of each facet of numbers.",
        ),
        "hits": hits,
        "related": _described(hits, "After a few full matches, the closest others. Not counted."),
        "facets": _described(
            {**record(**dict.fromkeys(facets, values)), "required": []},
            "Each facet that the collection has, counted under every filter but its own.",
        ),
        "uncategorised": uncategorised,
    }
    row = {"page": TEXT, "html": _described(TEXT, "The label, as escaped HTML."), "note": TEXT}
    brief = {"id": TEXT, "title": TEXT, "venue": paper["venue"], "year": paper["year"]}
    suggested_values = list_of(record(**typed["FacetValue"], **row))
    return {name: record(**fields) for name, fields in typed.items()} | {
        **_with_partial("Paper", **paper),
        **_with_partial(
            "Hit",
            **paper,
            highlight=_described(
                record(title=TEXT, abstract=TEXT), "Escaped HTML, with `mark` and MathML."
            ),
            by_meaning=_described({"type": "boolean"}, "Found with none of the query's words."),
            passages=_described(
                list_of(record(page=COUNT, html=TEXT, pdf_id=TEXT)),
                "With `scope=fulltext`, the best matches in its PDFs, as escaped HTML with `mark`.",
            ),
            like=_described(
                or_null(record(id=TEXT, title=TEXT)),
                "The paper of the parameter `like` that it resembles most, if it resembles any.",
            ),
        ),
        "SearchAnswer": record(**answer),
        "PersonAnswer": record(**typed["Person"], namesakes=or_null(named("Namesakes")), **answer),
        "InstitutionAnswer": record(**typed["Institution"], **answer),
        "CategoryTree": record(total=COUNT, categories=values, uncategorised=uncategorised),
        "CategoryAnswer": record(
            category=or_null(named("FacetValue")), categories=values, **answer
        ),
        "Suggestions": record(
            papers=list_of(record(**brief, **row)),
            people=list_of(record(**typed["Person"], **row)),
            names=list_of(record(name=TEXT, **row)),
            keywords=suggested_values,
            categories=suggested_values,
            institutions=suggested_values,
        ),
        "DailyAnswer": record(**answer, period=or_null(_period())),
        "Schedule": _schedule(),
        "Trends": _trends(),
        "Error": record(error=record(code=TEXT, message=TEXT)),
    }


def _schedule() -> Schema:
    place = dict.fromkeys(("start", "end", "room"), or_null(TEXT))
    clashes = _described(list_of(TEXT), "The ids of the list's papers that overlap this one.")
    own = {"id": TEXT, "title": TEXT, "authors": list_of(TEXT), "retracted": {"type": "boolean"}}
    paper = record(**own, **place, clashes=clashes, like=or_null(record(id=TEXT, title=TEXT)))
    papers = _described(list_of(paper), "Filled for a list, a chosen session or a short result.")
    listed = {"papers": papers, "examples": _described(list_of(paper), "Those named in `like`.")}
    session = record(session=or_null(TEXT), **place, count=COUNT, url=TEXT, **listed)
    return record(
        total=COUNT,
        unscheduled=_described(COUNT, "Matching papers that have no event."),
        time_zone=or_null(TEXT),
        next=or_null(TEXT),
        days=list_of(record(day=TEXT, count=COUNT, url=TEXT, sessions=list_of(session))),
    )


def _period() -> Schema:
    day = {**TEXT, "format": "date"}
    neighbour = _described(or_null(TEXT), "The `date` of the nearest such period that has papers.")
    return record(
        date=TEXT, unit=one_of(*UNITS), first=day, last=day, previous=neighbour, next=neighbour
    )


def _trends() -> Schema:
    fields: dict[str, Schema] = {"count": COUNT, "of": COUNT, "share": NUMBER}
    share, years = record(**fields), list_of(record(year=COUNT, **fields))
    return record(
        total=COUNT,
        match=one_of(*MATCHES),
        with_keywords=COUNT,
        undated=COUNT,
        years=_described(years, "Each year's papers, as a share of the collection's in that year."),
        periods=or_null(record(earlier=list_of(COUNT), recent=list_of(COUNT))),
        rising=list_of(record(value=TEXT, label=TEXT, recent=share, earlier=share, years=years)),
        distinctive=list_of(record(value=TEXT, label=TEXT, here=share, elsewhere=share)),
    )
