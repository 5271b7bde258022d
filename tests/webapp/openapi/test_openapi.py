"""The API's description is complete, and the answers keep to it."""

import re

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.webapp.conftest import PAPERS
from webapp.app import create_app
from webapp.forms.search import SearchForm
from webapp.openapi.document import document

PATHS = document("Paperfacet", "")["paths"]
# Not that valid parameters are accepted and others refused: a schema cannot say which queries and
# cursors are valid, and unknown parameters are ignored.
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
# The in-process transport asks for gzip, but does not unpack it.
PLAIN = {"Accept-Encoding": "identity"}
# Generated values seldom find a paper, so these make sure that full answers are checked too.
FRUITFUL = [
    {},
    {"q": "moss", "size": 1, "ids": "{paper_id},gone"},
    {"q": "Orla Venn"},
    {"q": 'moss "fern'},
    {"q": "latices"},
    {"like": "{paper_id}", "not_like": "gone", "funder": "NSF"},
    {"size": 1, "fields": "year,authors", "ids": "{paper_id}"},
    {"q": "Theo College", "grant_from": 1},
    {"q": "theo", "format": "ris"},
    {"category": "Theory", "format": "csv"},
    {"q": "fern", "year": 2030, "format": "bibtex"},
]


def can_be_asked_wrongly(path):
    return any(one["schema"] != {"type": "string"} for one in PATHS[path]["get"]["parameters"])


@pytest.fixture(scope="module")
def client(new_collection):
    """A site with an institution, an event, and a facet of each type."""
    own = {"Funder": "NSF", "Theme": "Bio > Moss", "Grant": 4.5, "institutions": ["Theo College"]}
    own |= {"session": "Bogs", "start": "2031-10-05T09:00+02:00"}
    collection = new_collection()
    collection.index([{**PAPERS[0], **own}, *PAPERS[1:]], facets=["Funder", "Theme", "Grant"])
    return create_app(collection.settings, collection.engine).test_client()


@pytest.fixture(scope="module")
def api(client):
    return schemathesis.openapi.from_wsgi("/api/openapi.json", client.application)


def test_it_is_valid_openapi(api):
    api.validate()


def test_every_route_is_described(client):
    rules = {
        re.sub(r"<(?:path:)?(\w+)>", r"{\1}", r.rule)
        for r in client.application.url_map.iter_rules()
    }
    routes = {rule for rule in rules if rule.startswith("/api/")} | {"/export", "/healthz"}
    assert set(client.get("/api/openapi.json").json["paths"]) == routes


def test_every_search_parameter_is_described(client):
    with client.application.test_request_context():
        read = {field.name for field in SearchForm.as_typed()}
    described = {parameter["name"] for parameter in PATHS["/api/search"]["get"]["parameters"]}
    assert read - described == {"within", "prefix", "fragment"}, "which only pages use"
    assert described - read == {"fields"}, "which has a form of its own"


def test_the_collections_own_facets_are_described(client):
    described = client.get("/api/openapi.json").json
    own = {"funder", "theme", "grant"}
    parameters = {it["name"] for it in described["paths"]["/api/search"]["get"]["parameters"]}
    assert own | {f"not_{name}" for name in own} | {"grant_from", "grant_to"} <= parameters
    answer = described["components"]["schemas"]["SearchAnswer"]["properties"]
    assert own <= answer["facets"]["properties"].keys()


def test_a_hit_has_every_described_field_unless_some_are_named(client):
    described = client.get("/api/openapi.json").json["components"]["schemas"]
    hit = client.get("/api/search").json["hits"][0]
    assert hit.keys() == described["Hit"]["properties"].keys()
    paper = client.get(f"/api/papers/{hit['id']}").json
    assert paper.keys() == described["Paper"]["properties"].keys()


@pytest.fixture(scope="module")
def existing(client):
    (hit,) = client.get("/api/search?q=title:games").json["hits"]
    return {"paper_id": hit["id"], "person_id": hit["authors"][1]["person"], "name": "keyword"}


@pytest.mark.parametrize("path", PATHS)
def test_full_answers_fit(api, existing, path):
    segments = {name: existing[name] for name in re.findall(r"{(\w+)}", path)}
    segments |= {"name": "Theo College"} if "institutions/" in path else {}
    for parameters in FRUITFUL:
        query = {name: str(value).format(**existing) for name, value in parameters.items()}
        case = api[path]["GET"].Case(path_parameters=segments, query=query)
        assert case.call_and_validate(headers=PLAIN, checks=CHECKS).status_code == 200


def test_periods_and_trends_fit(collection):
    collection.index(
        [
            {
                "title": f"{'Moss' if n % 2 else 'Fern'} census {n}",
                "date": "2031-03-04" if n < 60 else "2030-03-04",
                "keywords": ["spores" if n < 60 else "peat", "bogs" if n % 2 else "fronds"],
            }
            for n in range(120)
        ]
    )
    app = create_app(collection.settings, collection.engine)
    api = schemathesis.openapi.from_wsgi("/api/openapi.json", app)
    cases = (api[path]["GET"].Case(query={"q": "moss"}) for path in ("/api/daily", "/api/trends"))
    daily, trends = (case.call_and_validate(headers=PLAIN, checks=CHECKS).json() for case in cases)
    assert daily["period"]["previous"] and trends["rising"] and trends["distinctive"]


@pytest.mark.parametrize(
    ("path", "mode"),
    [(path, GenerationMode.POSITIVE) for path in PATHS]
    + [(path, GenerationMode.NEGATIVE) for path in PATHS if can_be_asked_wrongly(path)],
)
def test_answers_to_generated_requests_fit(api, path, mode):
    @settings(max_examples=5, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(api[path]["GET"].as_strategy(generation_mode=mode))
    def check(case):
        case.call_and_validate(headers=PLAIN, checks=CHECKS)

    check()
