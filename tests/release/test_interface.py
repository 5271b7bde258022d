"""Everything that a release offered is still there. Later versions may add to it."""

import json
import warnings
from functools import reduce
from importlib import import_module

import pytest

from tests.release import interface
from tests.webapp.admin.host import Host

RELEASES = sorted(path.parent.name for path in interface.FOLDER.glob("*/commands.json"))

pytestmark = pytest.mark.parametrize("release", RELEASES)


def recorded(release, part):
    return json.loads((interface.FOLDER / release / f"{part}.json").read_bytes())


def assert_includes(present, released, path=""):
    """Objects may have gained keys and lists items; all else is equal, and in the same order."""
    if isinstance(released, dict):
        for key, value in released.items():
            assert key in present, f"{path}/{key} is gone"
            assert_includes(present[key], value, f"{path}/{key}")
    elif isinstance(released, list):
        remaining = iter(present)
        for item in released:
            assert any(includes(other, item) for other in remaining), f"{path} has lost {item}"
    else:
        assert present == released, path


def includes(present, released):
    try:
        assert_includes(present, released)
    except (AssertionError, TypeError):
        return False
    return True


def test_commands_keep_their_options_and_help(release):
    def with_choices(commands):
        """Take `--format [a|b]` apart, since an option may gain choices."""
        for command in commands.values():
            parts = ((*name.partition(" ["), text) for name, text in command["options"].items())
            command["options"] = {
                name: {"help": text, "choices": choices.rstrip("]").split("|")}
                for name, _, choices, text in parts
            }
        return commands

    assert_includes(with_choices(interface.commands()), with_choices(recorded(release, "commands")))


def test_routes_stay(release, collection):
    assert_includes(interface.routes(collection), recorded(release, "routes"))


def test_the_api_keeps_its_parameters_and_fields(release, collection):
    def without_later_requests(node):
        """Take out what only `fields=` and `size=0` bring about, which 0.1.0 did not offer."""
        if "/Partial" in node.get("anyOf", [{}])[-1].get("$ref", ""):
            return node["anyOf"][0]
        if node.get("name") == "size" and node["schema"]["minimum"] == 0:
            node["schema"]["minimum"] = 1
        return node

    present, released = (
        json.loads(json.dumps(document), object_hook=without_later_requests)
        for document in (interface.openapi(collection), recorded(release, "openapi"))
    )
    assert_includes(present, released)


def test_the_demo_gives_the_same_ids_papers_people_and_counts(release, collection):
    present, released = interface.demo(collection), recorded(release, "demo")
    assert_includes(present, released)
    assert list(present["papers"]) == list(released["papers"])
    assert list(present["people"]) == list(released["people"])


def test_stored_admin_jobs_open(release, collection):
    host = Host(collection).sign_in()
    for job, files in recorded(release, "admin_jobs").items():
        folder = host.app.extensions["admin"].folder("jobs") / job
        folder.mkdir()
        for name, content in files.items():
            (folder / name).write_text(json.dumps(content))
        page, status = host.client.get(f"/admin/jobs/{job}"), files["account.json"]
        assert page.status_code == 200
        if files["task.json"]["type"] != "Preview":
            assert (status["conclusion"] or status["failure"]) in page.text
        if status["notices"]:
            assert "olumns not used: shelf" in page.text


def test_python_names_still_import(release):
    missing = []
    for module, names in recorded(release, "python_names").items():
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            imported = import_module(module)
            for name in names.split():
                try:
                    reduce(getattr, name.split("."), imported)
                except AttributeError:
                    missing.append(f"{module}.{name}")
    assert missing == []
