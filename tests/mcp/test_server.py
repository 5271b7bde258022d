"""The command's start and end, and an engine that is not there yet."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest
from click.testing import CliRunner
from filelock import FileLock

from indexer.cli import main
from indexer.engine.local import LocalEngine
from indexer.errors import EngineError, NoCollectionError
from indexer.mcp.connection import Connection, Options
from indexer.mcp.tools import call_tool
from indexer.progress import Progress
from indexer.settings import Settings, load_settings
from tests.gateway import DROP, Gateway
from tests.mcp.client import session
from tests.sandbox import PAPERFACET, Sandbox

INVENTED = [{"title": "Moss on Invented Walls", "authors": ["Orla Venn"]}]


@pytest.mark.engine
@pytest.mark.skipif(bool(load_settings().engine_urls), reason="ELASTICSEARCH_URL names a cluster")
def test_from_a_cold_engine_to_a_search(tmp_path):
    settings = Settings(home=tmp_path / "home", cache=load_settings().cache)
    engine, collection = LocalEngine(settings), Sandbox(settings, tmp_path)
    environment = {
        "PAPERFACET_HOME": str(settings.home),
        "PAPERFACET_CACHE": str(settings.cache),
        "PAPERFACET_COLLECTION": collection.name,
        "PAPERFACET_ENGINE_HEAP": "300m",
    }
    try:
        # The handshake of the older clients. The other tests use the SDK's default.
        with session(tmp_path, environment, mode="legacy") as server:
            assert server.tools() and engine.url() is None
            while "still starting" in (problem := server.error("describe_collection")):
                pass
            assert "paperfacet index PATH" in problem
            collection.index(INVENTED)
            (paper,) = server.ask("search_papers", query="moss")["papers"]
            assert paper["title"] == INVENTED[0]["title"]
        assert engine.url() and "paperfacet engine stop" in (tmp_path / "log").read_text()
    finally:
        engine.stop()


def test_calls_recover_once_the_engine_and_the_collection_are_there(collection):
    answers = [DROP]
    with Gateway(collection.settings, lambda _: answers[0]) as gateway:
        settings = replace(collection.settings, engine_urls=(gateway.url,))
        connection = Connection(settings, Options(), Progress())
        with pytest.raises(EngineError, match="cannot be reached"):
            call_tool(connection, "count_papers", {})
        answers[0] = None
        with pytest.raises(NoCollectionError):
            call_tool(connection, "count_papers", {})
        collection.index(INVENTED)
        assert json.loads(*call_tool(connection, "count_papers", {})) == {"total": 1}


def test_a_failed_start_of_the_local_engine_is_tried_again(tmp_path):
    for name in ("home", "cache"):
        (tmp_path / name).touch()
    settings = Settings(home=tmp_path / "home", cache=tmp_path / "cache")
    connection = Connection(settings, Options(), Progress())
    first = connection.start()
    assert "Cannot install the search engine" in str(first.exception())
    again = connection.start()
    assert again is not first and isinstance(again.exception(), EngineError)


def test_it_answers_and_ends_while_a_call_waits_for_the_engine(tmp_path):
    hello = {"protocolVersion": "2024-11-05", "capabilities": {}}
    hello["clientInfo"] = {"name": "test", "version": "1"}
    environment = {"PAPERFACET_HOME": str(tmp_path)}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    (tmp_path / "engine").mkdir()
    # As if another command were stopping the engine, so that none starts.
    with (
        FileLock(tmp_path / "engine" / "users.lock"),
        subprocess.Popen(
            [*PAPERFACET, "mcp"], env=environment, cwd=tmp_path, text=True, **pipes
        ) as server,
    ):

        def send(**message):
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)

        try:
            send(id=1, method="initialize", params=hello)
            assert "instructions" in json.loads(server.stdout.readline())["result"]
            send(method="notifications/initialized")
            send(id=2, method="tools/call", params={"name": "count_papers"})
            send(id=3, method="tools/list")
            assert json.loads(server.stdout.readline())["id"] == 3
            rest, log = server.communicate(timeout=30)
        finally:
            server.kill()
    assert (server.returncode, log) == (0, "")
    assert all("error" in json.loads(line) for line in rest.splitlines())


def test_without_the_sdk_only_this_command_fails():
    program = (
        "import sys; sys.modules['mcp'] = None; from webapp.commands import main; main(['mcp'])"
    )
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (1, "")
    assert "pip install '.[mcp]'" in ended.stderr and "Traceback" not in ended.stderr


def test_a_site_url_must_be_an_address():
    result = CliRunner().invoke(main, ["mcp", "--site-url", "papers.example.org"])
    assert result.exit_code == 2 and "such as https://" in result.stderr
