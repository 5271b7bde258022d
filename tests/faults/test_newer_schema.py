"""A collection that a later version has written is refused, and left exactly as it is."""

import socket

import pytest
from click.testing import CliRunner

from indexer.engine.generations import Generation
from indexer.errors import SchemaError
from indexer.mcp.arguments import input_schema
from indexer.mcp.connection import Connection, Options
from indexer.mcp.tools import TOOLS, call_tool
from indexer.progress import Progress
from indexer.schema.vocabulary import SUMMARY_ID
from mappings import SCHEMA_VERSION
from tests.faults.stored_form import dump
from tests.gateway import ask
from webapp.app import create_app
from webapp.commands import main

NEWER = SCHEMA_VERSION + 1


@pytest.fixture(scope="module")
def newer(new_collection, story):
    """All that it has in common with today's is where its version stands."""
    collection = new_collection()
    collection.index(story.first)
    collection.backup = collection.folder / "backup"
    assert invoke(collection, "backup", collection.backup).exit_code == 0
    collection.generations.drop()
    aliases, stamped = Generation(collection.name), Generation(collection.name, "later")
    mappings = {"_meta": {"schema_version": NEWER}, "dynamic": False}
    for part in ("papers", "vocabulary"):
        definition = {"mappings": mappings, "aliases": {aliases.index(part): {}}}
        ask(collection.settings, "PUT", f"/{stamped.index(part)}", definition)
    for name in (stamped.records, aliases.index("state")):
        ask(collection.settings, "PUT", f"/{name}", {"mappings": mappings})
    # To today's version, this would be the remains of a killed writer.
    ask(collection.settings, "PUT", f"/{aliases.papers}.spare", {"mappings": mappings})
    collection.engine.put(stamped.vocabulary, SUMMARY_ID, {"summary": {"schema_version": NEWER}})
    return collection


def invoke(collection, *arguments):
    # Should `fetch` get as far as asking, it asks a port of our own that refuses it.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        source = f"http://127.0.0.1:{closed.getsockname()[1]}"
        environment = collection.environment(
            PAPERFACET_ARXIV_URL=source, PAPERFACET_PUBMED_URL=source
        )
        return CliRunner().invoke(main, list(map(str, arguments)), env=environment)


def test_every_command_refuses_it(newer, story):
    before, file = dump(newer), newer.file(story.second)
    commands = [
        *(["index", file], ["index", file, "--replace"], ["restore", newer.backup]),
        *(["rebuild"], ["rollback"], ["enrich"], ["status"], ["backup", newer.folder / "new"]),
        *(["search", "moss"], ["search"], ["export"], ["export", "moss"]),
        *(["delete", "an-id", "--yes"], ["delete", "--import", 1], ["delete", "--query", "moss"]),
        *(["people", "find", "orla"], ["people", "merge", "a", "b"], ["people", "split", "a", "b"]),
        *(["edit", "an-id", "--set", "title=Moss"], ["edit", "an-id", "--revert"]),
        *(["papers", "duplicates"], ["papers", "merge", "a", "b"], ["papers", "history"]),
        ["fetch", "ids", "PMID:1"],
        *(["fetch", "arxiv", "cs"], ["serve", "--port", 0], ["configure"]),
    ]
    others = {"convert", "engine", "mcp", "up"}
    assert {command[0] for command in commands} == main.commands.keys() - others
    # It sets signal handlers, and so gets a process of its own.
    started = newer.run("up", "--port", 0)
    assert started.returncode == 1 and "Upgrade Paperfacet" in started.stderr
    for command in commands:
        result = invoke(newer, *command)
        assert result.exit_code == 1, command
        assert f"schema version {NEWER}" in result.stderr, (command, result.stderr)
        assert "Upgrade Paperfacet" in result.stderr
    assert dump(newer) == before


def test_every_tool_of_mcp_refuses_it(newer):
    before, connection = dump(newer), Connection(newer.settings, Options(), Progress())
    required = {"id": "an-id", "ids": ["an-id"], "name": "orla"}
    for name, tool in TOOLS.items():
        given = {key: required[key] for key in input_schema(tool.arguments).get("required", ())}
        with pytest.raises(SchemaError, match=f"schema version {NEWER}.*Upgrade Paperfacet"):
            call_tool(connection, name, given)
    assert dump(newer) == before


@pytest.mark.parametrize(
    "address",
    [
        *("/", "/search?q=moss", "/papers/x", "/authors?q=orla", "/authors/x", "/categories"),
        *("/daily", "/trends?q=moss", "/feed.atom", "/export", "/list?ids=x", "/sitemap.xml"),
        *("/api/search", "/api/suggest?q=mo", "/api/facets/keyword?prefix=b", "/healthz"),
    ],
)
def test_the_site_says_why_it_shows_nothing(newer, address):
    response = create_app(newer.settings).test_client().get(address)
    assert response.status_code == 503 and "another version of Paperfacet" in response.text
