"""The layout of the code: the directions in which imports run, and the size of folders."""

import ast
from collections import Counter, defaultdict
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from itertools import takewhile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# From the bottom up. Packages of one layer do not import each other.
LAYERS = [
    "mappings indexer.batches indexer.cpu_count indexer.messages indexer.paper indexer.union_find",
    "indexer.errors indexer.external_sort indexer.pdf_copies indexer.progress",
    "indexer.settings",
    "indexer.text indexer.engine",
    "indexer.schema",
    "indexer.people indexer.embeddings indexer.formats",
    "indexer.ingest indexer.search",
    "indexer.manage indexer.enrich indexer.sources indexer.mcp",
    "indexer.cli indexer.compat.adapters indexer.compat.grouper indexer.compat.topic_naming",
    "paperfacet webapp",
]
WEB = ["flask", "flask_wtf", "wtforms", "werkzeug"]
CLIENT = ["elasticsearch", "elastic_transport"]


def imported_by(source, package):
    """Every name that the source imports, inside functions too."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            yield base
            yield from (f"{base}.{alias.name}" for alias in node.names)


def within(name, *packages):
    return any(name == package or name.startswith(package + ".") for package in packages)


@pytest.fixture(scope="module")
def imports():
    found = {}
    for top in ("indexer", "mappings", "paperfacet", "webapp"):
        for path in (ROOT / top).rglob("*.py"):
            package = ".".join(path.parent.relative_to(ROOT).parts)
            module = package if path.stem == "__init__" else f"{package}.{path.stem}"
            found[module] = set(imported_by(path.read_bytes(), package))
    return found


def test_a_package_imports_only_from_lower_layers(imports):
    layer = {name: number for number, names in enumerate(LAYERS) for name in names.split()}

    def part(name):
        return next((package for package in layer if within(name, package)), None)

    assert {module for module in imports if not part(module)} == {"indexer", "indexer.compat"}
    upward = [
        f"{module} -> {name}"
        for module, names in imports.items()
        for name in names
        if part(module) and part(name) not in (None, part(module))
        if layer[part(name)] >= layer[part(module)]
    ]
    assert upward == []


def test_search_needs_no_file_formats_and_the_indexer_no_web_framework(imports):
    for package, forbidden in (("indexer.search", ["indexer.formats"]), ("indexer", WEB)):
        names = {name for module in imports if within(module, package) for name in imports[module]}
        assert [name for name in names if within(name, *forbidden)] == []


def test_no_modules_or_packages_of_one_folder_import_each_other(imports):
    siblings = defaultdict(set)
    for module, names in imports.items():
        for name in names & imports.keys():
            ours, theirs = module.split("."), name.split(".")
            common = takewhile(lambda pair: pair[0] == pair[1], zip(ours, theirs, strict=False))
            depth = len(list(common)) + 1
            # A package's `__init__` is no sibling of its own files.
            if depth <= min(len(ours), len(theirs)):
                siblings[".".join(ours[:depth])].add(".".join(theirs[:depth]))
    assert siblings["indexer.ingest.pipeline"]
    # Raises CycleError, which names the cycle.
    TopologicalSorter(siblings).prepare()


def test_no_folder_holds_more_than_twenty_modules():
    tops = ("indexer", "paperfacet", "webapp", "tests", "benchmarks")
    sizes = Counter(path.parent for top in tops for path in (ROOT / top).rglob("*.py"))
    assert [folder for folder, modules in sizes.items() if modules > 20] == []


def test_each_folder_of_tests_mirrors_a_package():
    tests = ROOT / "tests"
    folders = {path.parent.relative_to(tests) for path in tests.rglob("test_*.py")}
    unmatched = {
        str(folder)
        for folder in folders
        if not any((top / folder).is_dir() for top in (ROOT, ROOT / "indexer"))
    }
    assert unmatched == {"browser", "elasticsearch", "faults", "project", "real", "release"}


def test_only_the_engine_package_holds_the_client(imports):
    holders = [module for module in imports if any(within(n, *CLIENT) for n in imports[module])]
    assert holders
    assert [module for module in holders if not within(module, "indexer.engine")] == []


def test_relative_and_late_imports_are_seen():
    source = "def late():\n    from .. import ingest\n    import flask.json"
    assert {"indexer.ingest", "flask.json"} <= set(imported_by(source, "indexer.search"))
