"""Fixtures for every test: a file reader, a real engine, collections in it, and the real data."""

import gc
import gzip
import os
import shutil
import signal
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from flask import Flask
from hypothesis import settings as hypothesis_settings
from jinja2 import FileSystemBytecodeCache

from indexer.engine.local import LocalEngine
from indexer.engine.local.configuration import SINGLE_NODE
from indexer.engine.local.install import install
from indexer.engine.local.node import Node
from indexer.ingest.read.reader import ReadOptions, read_paths
from indexer.progress import Progress
from indexer.settings import load_settings
from tests.engine_options import JAVA_OPTIONS, SETTINGS, folder_in_memory
from tests.sandbox import Sandbox

HOME = "PAPERFACET_TEST_HOME"

_fixtures_being_set_up = []

pytest_plugins = ["tests.request_recording"]

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=100
)
hypothesis_settings.load_profile("seeded")


def pytest_configure(config):
    # A run in the background ignores Ctrl-C, and so would the commands that tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The MCP SDK brings OpenTelemetry, with which the client makes a span of every request.
    os.environ["OTEL_PYTHON_INSTRUMENTATION_ELASTICSEARCH_ENABLED"] = "false"
    if hasattr(config, "workerinput"):
        return
    # Workers inherit this home, and so share one engine.
    home = os.environ[HOME] = tempfile.mkdtemp(prefix="paperfacet-tests-", dir=folder_in_memory())

    def clear_away():
        LocalEngine(replace(load_settings(os.environ), home=Path(home))).stop()
        shutil.rmtree(home)

    config.add_cleanup(clear_away)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark the tests by what they need, and give those of one costly fixture to one worker."""
    costly = ("corpus", "icml")

    def group(item):
        return next((name for name in costly if name in item.fixturenames), item.path.stem)

    for item in items:
        item.add_marker(pytest.mark.xdist_group(group(item)))
        if "engine_settings" in item.fixturenames:
            item.add_marker(pytest.mark.engine)
        if "real_data" in item.fixturenames:
            item.add_marker(pytest.mark.real)
    items.sort(key=lambda item: group(item) not in costly)


def pytest_collection_finish():
    # Or each full collection of garbage looks through every module and every test again.
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(request):
    _fixtures_being_set_up.append(request)
    try:
        return (yield)
    finally:
        _fixtures_being_set_up.pop()


@pytest.fixture(scope="session", autouse=True)
def compiled_templates(tmp_path_factory):
    """Each site that a test makes would otherwise compile the templates anew."""
    cache = FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))
    Flask.jinja_options = {**Flask.jinja_options, "bytecode_cache": cache}


@pytest.fixture(scope="session")
def real_data():
    folder = os.environ.get("PAPERFACET_TEST_DATA")
    if not folder:
        pytest.skip("PAPERFACET_TEST_DATA does not name the folder of real data")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """The outcomes of a file with this content. Its name never tells its format."""
    path = tmp_path_factory.mktemp("reading") / "input"

    def read(content, **options):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_paths([str(path)], ReadOptions(**options), Progress()))

    return read


@pytest.fixture(scope="session")
def engine_settings():
    """The cluster in the environment's ELASTICSEARCH_URL, else a local engine of the tests' own.

    `.env` is left out, so that tests never write to the cluster of a real site.
    """
    settings = replace(load_settings(os.environ), home=Path(os.environ[HOME]))
    if not settings.engine_urls:
        folder, heap_mb = settings.home / "engine", settings.engine_heap_mb
        node = Node(folder, heap_mb, {**SINGLE_NODE, **SETTINGS}, JAVA_OPTIONS)
        node.start(install(settings.cache, Progress()), Progress())
    return settings


@pytest.fixture(scope="session")
def new_collection(request, engine_settings, tmp_path_factory):
    """Makes collections that last as long as the fixture that asks, or else the whole run.

    Each index that the engine holds makes it slower to create and delete the others.
    """

    def make():
        sandbox = Sandbox(engine_settings, tmp_path_factory.mktemp("collection"))
        [request, *_fixtures_being_set_up][-1].addfinalizer(sandbox.generations.drop)
        return sandbox

    return make


@pytest.fixture
def collection(engine_settings, tmp_path):
    sandbox = Sandbox(engine_settings, tmp_path)
    yield sandbox
    sandbox.generations.drop()


@pytest.fixture(scope="session")
def icml(real_data, new_collection):
    sandbox = new_collection()
    sandbox.index(real_data / "icml2026.jsonl.gz", venue="ICML", year=2026)
    return sandbox


@pytest.fixture(scope="session")
def corpus(real_data, new_collection):
    """The whole corpus, or every Nth record of each file if PAPERFACET_TEST_EVERY is N."""
    sandbox, folder = new_collection(), real_data / "corpus"
    every = int(os.environ.get("PAPERFACET_TEST_EVERY") or 1)
    sandbox.records = 0
    for file in folder.glob("*.jsonl.gz"):
        lines = gzip.decompress(file.read_bytes()).splitlines(keepends=True)[::every]
        sandbox.records += len(lines)
        if every > 1:
            (sandbox.folder / file.stem).write_bytes(b"".join(lines))
    sandbox.report = sandbox.index(sandbox.folder if every > 1 else folder)
    return sandbox
