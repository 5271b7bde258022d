"""Every tool, in one session of the SDK's client. All papers and people are invented."""

import json

import pytest

from indexer.mcp.connection import Connection, Options
from indexer.mcp.tools import call_tool
from indexer.progress import Progress
from tests.mcp.client import session
from tests.pdfs import paper_pdf

SITE = "https://papers.invalid/moss"
SECRET = "zqprivate"
TITLE = "Moss Growth on Invented Walls"
CONFIGURATION = """
[site]
title = "Invented Botany"
time_zone = "Asia/Seoul"
[[fields]]
column = "Funder"
facet = true
[[fields]]
column = "Plots"
type = "number"
facet = true
"""
MOSS = {
    "title": TITLE,
    "abstract": "Walls are everywhere. " * 14 + "We measure the colour of moss on them.",
    "authors": ["Orla Venn", "Ada Marl"],
    "affiliations": ["Quillon"],
    "doi": "10.5555/moss",
    "year": 2029,
    "categories": ["Plants > Mosses"],
    "Funder": "Fern Trust",
    "Plots": 12,
    "events": [{"session": "Oral 1", "start": "2031-07-08T01:00:00+00:00"}],
}
FERN = {
    "title": "Ferns Beside Moss",
    "abstract": "Ferns shade the moss on walls.",
    "authors": ["Orla Venn", "Ada Marl"],
    "affiliations": ["Tarn Quillon Labs"],
    "year": 2030,
    "categories": ["Plants > Ferns"],
    "retracted": True,
    "references": ["doi:10.5555/moss", "doi:10.5555/elsewhere"],
    "Funder": "Tide Fund",
    "Plots": 3,
}
NAMES = [f"Ina {a}{b}{c}" for a in "BDFGKLMNPRSTVWZ" for b in "aeiou" for c in ("ld", "rn", "sk")]
HUGE = {
    "title": "Lichens " + "of every kind " * 60,
    "abstract": " ".join(f"Lichen number {n} is grey." for n in range(600)),
    "authors": NAMES,
    "doi": "10.5555/huge",
    "year": 2028,
}
TIDES = [
    {
        "title": f"Tide Table {n} of Harbour {n * 7919}",
        "abstract": f"Harbour {n}. " + "The tide rises and falls again. " * 70,
        "authors": ["Otto Venn"],
        "categories": ["Seas"],
        "year": 2000 + n,
    }
    for n in range(13)
]
PAGES = [
    "Moss is common.",
    "The moss was watered daily. A hygrometer recorded the humidity of each wall.",
    "Moss grew.",
]


@pytest.fixture(scope="module")
def library(new_collection):
    collection = new_collection()
    collection.configure(CONFIGURATION)
    collection.file({**it, "Reviewer note": SECRET} for it in (MOSS, FERN, HUGE, *TIDES))
    references = ["B. Other. Hygrometer humidity and hygrometer drift. doi:10.5555/drift"]
    pdf = paper_pdf(TITLE, MOSS["authors"], "Moss.", PAGES, MOSS["doi"], references)
    (collection.folder / "moss.pdf").write_bytes(pdf)
    collection.index(collection.folder)
    return collection


@pytest.fixture(scope="module")
def server(library, tmp_path_factory):
    """The settings are in the `.env` of another folder than the one that the server starts in."""
    start, settings = tmp_path_factory.mktemp("start"), tmp_path_factory.mktemp("settings")
    ours = ("PAPERFACET_", "ELASTICSEARCH_")
    lines = [f"{k}='{v}'" for k, v in library.environment().items() if k.startswith(ours)]
    (settings / ".env").write_text("\n".join(lines))
    with session(start, {}, "--site-url", f"{SITE}/", "--directory", settings) as opened:
        yield opened


@pytest.fixture(scope="module")
def ids(library):
    return {paper.title.split()[0].lower(): paper.id for paper in library.papers()}


def titles(answer):
    return [paper["title"] for paper in answer["papers"]]


def notes(answer):
    return " ".join(answer.get("notes", ()))


def counts(values):
    return {it["value"]: it["papers"] for it in values}


def test_the_tools_are_read_only(server):
    tools = server.tools()
    assert len(tools) == 7 and "describe_collection" in server.client.instructions
    assert all(it.annotations.read_only_hint and it.description for it in tools)


def test_the_description_names_values_that_work_as_filters(server):
    about = server.ask("describe_collection")
    facets = {it["name"]: it for it in about["facets"]}
    assert (about["title"], about["papers"], about["has_full_text"]) == (
        "Invented Botany",
        16,
        True,
    )
    assert (facets["year"]["least"], facets["year"]["greatest"]) == (2000, 2030)
    assert (facets["plots"]["least"], facets["plots"]["greatest"]) == (3, 12)
    assert counts(facets["funder"]["values"]) == {"Fern Trust": 1, "Tide Fund": 1}
    for name, facet in facets.items():
        for it in facet.get("values", ())[:1]:
            found = server.ask("count_papers", filters=[f"{name}={it['value']}"])
            assert found["total"] == it["papers"]


def test_a_hit_has_its_addresses_its_session_and_what_was_done(server, ids):
    answer = server.ask("search_papers", query="moss", filters=["funder=fern trust"])
    assert answer["papers"] == [
        {
            "id": ids["moss"],
            "title": TITLE,
            "site_url": f"{SITE}/papers/{ids['moss']}",
            "url": "https://doi.org/10.5555/moss",
            "doi": "10.5555/moss",
            "authors": "Orla Venn, Ada Marl",
            "year": 2029,
            "sessions": ["Oral 1, 2031-07-08T10:00+09:00"],
            "has_full_text": True,
            "abstract": "…We measure the colour of moss on them.",
        }
    ]
    assert answer["site_url"] == f"{SITE}/search?q=moss&funder=fern+trust"


def test_filters_and_facets(server):
    answer = server.ask("search_papers", filters=["plots_to=5"], facets=["funder"])
    assert titles(answer) == [FERN["title"]] and answer["papers"][0]["retracted"] is True
    assert counts(answer["facets"]["funder"]) == {"Tide Fund": 1}
    by_name = server.ask("search_papers", filters=["author=Orla Venn", "not_year=2030"])
    assert titles(by_name) == [TITLE]
    assert "Tarn Quillon Labs (1)" in notes(
        server.ask("count_papers", filters="institution=Quillon")
    )


def test_an_answer_says_how_the_query_was_read(server):
    closest = server.ask("search_papers", query="moss zeppelin")
    assert closest["match"] == "closest" and "No paper has every word" in notes(closest)
    assert "no count" in notes(server.ask("count_papers", query="How does moss grow on walls?"))
    assert "'color' also: colour" in notes(server.ask("search_papers", query="color"))
    assert "Did you mean: lichen" in notes(server.ask("search_papers", query="lichem"))
    assert "full_text=true: 1 paper" in notes(server.ask("search_papers", query="watered"))
    (hit,) = server.ask("search_papers", query="watered", full_text=True)["papers"]
    assert hit["passages"][0]["page"] == 2 and "watered daily" in hit["passages"][0]["text"]


def test_papers_like_an_example_leave_it_out(server, ids):
    answer = server.ask("search_papers", like=["10.5555/moss"], size=1)
    assert (answer["total"], titles(answer)) == (15, [FERN["title"]])
    assert answer["papers"][0]["like"] == ids["moss"]
    assert "only an order" in notes(answer) and "no example" not in notes(answer)
    unlike = server.ask("search_papers", like=["10.5555/moss"], filters=["category=Seas"], size=2)
    assert "resembling no example: 2 papers" in notes(unlike)


def test_a_list_that_is_cut_goes_on_without_a_gap(server):
    asked = {"query": "tide", "filters": ["category=Seas"], "abstracts": "full", "sort": "oldest"}
    first = server.ask("search_papers", size=50, **asked)
    assert f"Go on with start={first['next_start']}" in notes(first)
    rest = server.ask("search_papers", size=6, start=first["next_start"], **asked)
    assert titles(first) + titles(rest) == [it["title"] for it in TIDES]
    assert "next_start" not in rest


def test_grouped_counts(server):
    def grouped(**arguments):
        return counts(server.ask("count_papers", **arguments)["values"])

    below = grouped(group_by="category", filters=["category=Plants"])
    assert below == {"Plants": 2, "Plants > Ferns": 1, "Plants > Mosses": 1}
    assert list(grouped(group_by="year", filters=["year_to=2029"], size=2)) == ["2029", "2028"]
    assert grouped(group_by="author", value_words="ven") == {"otto-venn": 13, "orla-venn": 2}
    first = server.ask("count_papers", group_by="author", size=200)
    rest = grouped(group_by="author", size=200, start=first["next_start"])
    assert len(counts(first["values"]) | rest) == len(NAMES) + 3


def test_a_long_record_is_cut_and_each_field_can_be_read_whole(server, ids):
    def whole(field, key):
        answer = {"next_start": 0}
        while "next_start" in answer:
            answer = server.ask(
                "read_paper", id=ids["lichens"], field=field, start=answer["next_start"]
            )
            yield from answer[key]

    record = server.ask("read_paper", id=ids["lichens"])
    assert len(json.dumps(record)) < 10_000 and record["abstract"].endswith("…")
    assert f"authors ({len(record['authors'])} of {len(NAMES)})" in notes(record)
    assert [it["name"] for it in whole("authors", "values")] == NAMES
    assert "".join(whole("abstract", "text")) == HUGE["abstract"]
    (hit,) = server.ask("search_papers", query="lichens")["papers"]
    assert hit["authors"].endswith(f"and {len(NAMES) - 3} more") and len(json.dumps(hit)) < 1000


def test_a_paper_is_found_by_any_of_its_names(server, ids):
    for name in ("https://doi.org/10.5555/MOSS", TITLE.lower(), f"{SITE}/papers/{ids['moss']}"):
        record = server.ask("read_paper", id=name)
        assert (record["id"], record["funder"], record["pdf_pages"]) == (
            ids["moss"],
            ["Fern Trust"],
            3,
        )


def test_passages_answer_a_question_and_pages_must_be_allowed(server, library, ids):
    question = "Which hygrometer gave the humidity for the moss?"
    best = server.ask("read_paper", id=ids["moss"], question=question)["passages"][0]
    assert best["page"] == 2 and "A hygrometer recorded" in best["text"]
    assert "no PDF" in notes(server.ask("read_paper", id=ids["ferns"], question=question))
    assert "--pdf-pages" in server.error("read_paper", id=ids["moss"], page=2)
    allowed = Connection(library.settings, Options(pdf_pages=True), Progress())
    assert PAGES[1] in call_tool(allowed, "read_paper", {"id": ids["moss"], "page": 2})[0]
    library.configure(CONFIGURATION.replace("[site]", "[site]\nserve_pdfs = true"))
    assert server.ask("read_paper", id=ids["moss"], page=2)["text"] == PAGES[1]
    assert "page must be 1 to 3" in server.error("read_paper", id=ids["moss"], page=4)


def test_people(server):
    orla = server.ask("find_person", name="Orla Venn")
    assert (orla["site_url"], orla["papers"]) == (f"{SITE}/authors/orla-venn", 2)
    assert counts(orla["coauthors"]) == {"ada-marl": 2}
    assert [it["title"] for it in orla["newest_papers"]] == [FERN["title"], TITLE]
    several = server.ask("find_person", name="venn")["people"]
    assert [it["id"] for it in several] == ["otto-venn", "orla-venn"]
    assert "with_author=otto-venn" in notes(server.ask("find_person", name="otto-venn"))
    assert "More people fit" in notes(server.ask("find_person", name="Ina"))


def test_citations_are_followed_both_ways(server, ids):
    assert titles(server.ask("follow_citations", id=ids["moss"])) == [FERN["title"]]
    cited = server.ask("follow_citations", id=ids["ferns"], direction="references")
    assert titles(cited) == [TITLE] and "its 2 references" in notes(cited)
    assert (
        server.ask("read_paper", id=ids["ferns"], field="references")["values"]
        == FERN["references"]
    )
    assert "Without" not in notes(server.ask("follow_citations", id=ids["ferns"]))


def test_citations_are_written_as_the_export_has_them(server, library, ids):
    entry, about = server.ask("cite_papers", ids=[ids["moss"]])
    exported = library.run("export", "--format", "bibtex", "--year", 2029).stdout
    assert set(entry.splitlines()) < set(exported.splitlines()) and "Venn, Orla and Marl" in entry
    assert about["papers"][0]["site_url"].startswith(SITE) and "notes" not in about
    styled, _ = server.ask("cite_papers", ids=[ids["ferns"]], format="apa")
    assert styled.startswith("Venn, O., & Marl, A. (2030). Ferns") and "Retracted" in styled
    long, about = server.ask("cite_papers", ids=[ids["lichens"]])
    assert " and others}" in long and f"cut in: {ids['lichens']}" in notes(about)


@pytest.mark.parametrize(
    ("tool", "arguments", "advice"),
    [
        ("search", {}, "The tools are: describe_collection, search_papers"),
        ("search_papers", {"q": "moss"}, "Did you mean query?"),
        ("search_papers", {"year": 2030}, 'A facet goes into filters, as in ["year=2024"]'),
        ("search_papers", {"size": 500}, "size must be a whole number from 1 to 50, not 500."),
        ("search_papers", {"exact": "very"}, "exact must be true or false"),
        ("search_papers", {"query": "moss " * 900}, "at most 4000 characters"),
        ("search_papers", {"sort": "best"}, "one of: citations, newest"),
        ("search_papers", {"filters": ["year>=2030"]}, '"year_from=2020"'),
        ("search_papers", {"filters": ["fundr=x"]}, "Did you mean funder?"),
        ("search_papers", {"filters": ["funder=Fern Trst"]}, "Did you mean: Fern Trust?"),
        ("search_papers", {"filters": ["plots_from=many"]}, "must be a number"),
        ("search_papers", {"like": ["nothing"]}, "search_papers gives each paper's id"),
        ("search_papers", {"facets": ["topic"]}, "The facets are: category, funder"),
        ("count_papers", {"group_by": "reviewer_note"}, "The facets are: category, funder"),
        ("count_papers", {"value_words": "mo"}, "needs group_by"),
        ("read_paper", {}, "id is required"),
        ("read_paper", {"id": "Ferns Beside"}, "(Ferns Beside Moss)"),
        ("read_paper", {"id": TITLE, "field": "Reviewer note"}, "It has: title, authors"),
        ("read_paper", {"id": TITLE, "field": "title", "start": 99}, "below 29"),
        ("read_paper", {"id": FERN["title"], "page": 1}, "has=fulltext"),
        ("find_person", {"name": "Zzyzx"}, "group_by=author"),
        ("find_person", {"name": "*"}, "group_by=author"),
        ("cite_papers", {"ids": [TITLE], "format": "word"}, "one of: apa, bibtex"),
    ],
)
def test_a_wrong_argument_is_told_what_would_work(server, tool, arguments, advice):
    assert advice in server.error(tool, **arguments)


def test_no_answer_holds_a_private_column(server, library, ids):
    stored = library.engine.search(library.generations.current().records, {"size": 1})
    assert SECRET in json.dumps(stored)
    for name in ("bibtex", "ris", "csl-json"):
        server.ask("cite_papers", ids=list(ids.values()), format=name)
    for id in ids.values():
        server.ask("read_paper", id=id)
    server.ask("describe_collection")
    assert server.ask("search_papers", query=SECRET, full_text=True)["total"] == 0
    answers = [it for it in server.texts if f"search?q={SECRET}" not in it]
    assert not any(SECRET in it or "Reviewer" in it.partition("no field")[0] for it in answers)
