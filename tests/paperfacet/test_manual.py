"""docs/python.md: its examples run, and it names all that is public."""

import inspect
import os
import re
import subprocess
import sys
from pathlib import Path
from unittest import mock

import paperfacet

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/python.md").read_text(encoding="utf-8")
INVENTED = "@article{a, title={Diffusion in invented gels}, author={Moss, Ida}, year={2026}}"


def test_the_examples_run_and_print_only_what_they_ask_for(collection, monkeypatch, capfd):
    monkeypatch.chdir(collection.folder)
    Path("library.bib").write_text(INVENTED)
    names = {}
    with mock.patch.dict(os.environ, collection.environment(PAPERFACET_COLLECTION="other")):
        for example in re.findall(r"```python\n(.*?)```", MANUAL, re.S):
            exec(example.replace('open("papers")', f"open({collection.name!r})"), names)
    assert capfd.readouterr() == ("1 Diffusion in invented gels Ida Moss\n", "")
    assert names["titles"] == ["Diffusion policies for robots", "Robots that fold paper"]
    assert {hit.like.id for hit in names["alike"].hits} == {names["example"].id}
    assert sorted(names["page"].explode("funder").funder) == ["ERC", "NSF"]
    assert len(names["everything"]) == 3 and "score" not in names["everything"]
    assert list(names["funders"]["count"]) == [1, 1]


def test_every_public_name_and_argument_is_documented():
    methods = {n: it for n, it in vars(paperfacet.Collection).items() if not n.startswith("_")}
    functions = filter(inspect.isfunction, methods.values())
    arguments = {name for it in functions for name in inspect.signature(it).parameters} - {"self"}
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", MANUAL))))
    assert {*paperfacet.__all__, *methods, *arguments} - words == set()


def test_importing_the_package_loads_no_large_library():
    code = "import paperfacet, sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {"elasticsearch", "numpy", "pandas", "click", "flask", "IPython"} & set(loaded)
