"""The public interface against a real engine. All papers are invented."""

import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import paperfacet
from paperfacet import InputError, NoCollectionError, NotFoundError, RequestError

ROWS = [
    {
        "title": 'Gels & "sums" where x <y',
        "authors": ["Ada Okafor", {"name": "Bo Lind", "orcid": "0000-0002-1825-0097"}],
        "year": 2021,
        "category": "Matter > Soft Gels",
        "session": "Morning A",
        "doi": "10.1234/gels",
        "url": "https://example.org/?a=1&b=2",
        "Query": "first",
        "Score": 4.5,
        "note": "secret",
    },
    {
        "title": "Gels as memory",
        "authors": [{"name": "Bo Lind", "orcid": "0000-0001-5109-3700"}],
        "year": 2022,
        "category": "Matter > Moss",
        "references": ["doi:10.1234/gels"],
        "Score": 2,
    },
    {"title": "Counting birds", "authors": ["Cy Marsh"], "year": 2023},
]


@pytest.fixture(scope="module")
def sandbox(new_collection):
    return new_collection()


@pytest.fixture(scope="module")
def papers(sandbox, open_sandbox):
    opened = open_sandbox(sandbox)
    with pytest.raises(NoCollectionError):
        opened.count(score=2)
    assert opened.index(iter(ROWS), facet=["Query", "Score"]).added == 3
    return opened


@pytest.mark.parametrize(
    ("filters", "years"),
    [
        ({"year": np.array([2021.0, 2023.0])}, [2023, 2021]),
        ({"year": range(2022, 2030), "not_year": np.int64(2023)}, [2022]),
        ({"year_from": "2022", "year_to": None, "kind": [], "has": ""}, [2023, 2022]),
        ({"category": "MATTER", "sort": "Oldest", "inferred": False}, [2021, 2022]),
        ({"category": "soft gels", "session": "morning a"}, [2021]),
        ({"author": "bo lind"}, [2022, 2021]),
        ({"not_author": "Lind, Bo"}, [2023]),
        ({"with_author": ["Bo Lind", "Ada Okafor"]}, [2021]),
        ({"score_from": 4}, [2021]),
        ({"query": "First"}, [2021]),
        ({"q": "birds", "exact": np.True_}, [2023]),
        ({"author": "Nobody"}, []),
    ],
)
def test_filters_mean_the_same_in_every_method(papers, filters, years):
    assert [hit.year for hit in papers.search(**filters).hits] == years
    assert [paper.year for paper in papers.papers(**filters)] == years
    assert papers.count(**filters) == len(years)


def test_a_result_is_the_commands(papers, sandbox):
    result, expected = papers.search("gels"), sandbox.search("gels")
    as_json = json.loads(json.dumps([hit.paper.as_record() for hit in expected.hits]))
    assert [hit.as_record() for hit in result.hits] == as_json
    assert [it.count for it in result.facets["category"][0].children] == [1, 1]
    assert result.facets["keyword"] == ()
    assert papers.search("gels", size=np.int8(1), page=2).hits == result.hits[1:]


def test_results_can_be_passed_back(papers):
    gels = papers.paper(papers.search("sums").hits[0].id)
    (memory,) = papers.papers(cites=gels)
    assert list(papers.papers(cited_by=[memory])) == [gels]
    assert papers.search(like=gels).hits[0].like == gels
    assert [person.papers for person in papers.people("lind")] == [1, 1]
    assert list(papers.papers(author=memory.authors[0])) == [memory]
    assert list(papers.papers(author=papers.person(gels.authors[1].person))) == [gels]
    (moss,) = papers.facet_values("category", "gels", prefix="mo")
    assert list(papers.papers(category=moss)) == [memory]


def test_a_hit_is_its_paper_and_an_author_leads_to_the_person(papers):
    hit = papers.search(like=papers.search("sums").hits).hits[0]
    paper = papers.paper(hit)
    assert hit.like and hit == paper and (hit != paper) is False
    assert set(papers.papers("gels")) - {hit} == {hit.like}
    assert papers.person(hit.authors[0]).id == hit.authors[0].person


def test_rows_have_the_hosts_fields_and_nothing_private(papers):
    result = papers.search("gels", sort="oldest")
    frame = pd.DataFrame(result.as_rows())
    assert list(frame.score) == [4.5, 2] and frame.authors[0] == ["Ada Okafor", "Bo Lind"]
    assert "secret" not in frame.to_csv() + str(result.hits[0].as_record())
    assert list(pd.DataFrame(papers.people("marsh").as_rows()).name) == ["Cy Marsh"]


def test_a_result_shows_as_escaped_html_and_as_a_short_text(papers):
    result = papers.search("gels", sort="oldest", size=1)
    link = '<a href="https://example.org/?a=1&amp;b=2">Gels &amp; &quot;sums&quot; where x &lt;y'
    assert link in result._repr_html_()
    assert repr(result).startswith("<SearchResult: 2 papers, of which this page has 1.")
    assert "&lt;b&gt;" in papers.search(venue="<b>")._repr_html_()


def test_hints_explain_a_surprising_result(papers):
    assert papers.search(category="Soft Gells").hints[0].endswith("mean: Matter > Soft Gels?")
    assert "Cy Marsh (id " in papers.search(author="Marsh").hints[0]
    closest = papers.search("gels birds")
    assert closest.match == "best" and "No paper has every word" in closest.hints[0]
    assert "author='cy-marsh'" in papers.search("Cy Marsh").hints[-1]


def test_match_all_refuses_the_closest_papers(papers):
    assert papers.count("gels birds") == 3
    assert papers.count("gels", match="all") == 2
    for query in ("gels birds", "How do gels count birds?"):
        assert papers.count(query, match="all") == papers.search(query, match="all").total == 0
        assert not [*papers.papers(query, match="all")]
        assert not papers.facet_values("year", query, match="all")


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda it: it.search(autor="x"), RequestError, "Did you mean author?"),
        (lambda it: it.search(sort="best"), RequestError, "relevance"),
        (lambda it: it.search(size=500), RequestError, "papers() gives every hit"),
        (lambda it: it.search(float("nan")), RequestError, "must be text"),
        (lambda it: it.count(year=pd.NA), RequestError, "not <NA>"),
        (lambda it: it.count(like=pd.DataFrame({"id": ["a"]})), RequestError, 'frame["id"]'),
        (lambda it: it.count(year=pd.NaT), RequestError, "not NaT"),
        (lambda it: it.count(year=range(10**12)), RequestError, "at most 100"),
        (lambda it: it.count(year_to=[2021, 2022]), RequestError, "one value"),
        (lambda it: it.count(score=10**5000), RequestError, "score"),
        (lambda it: it.count(author="x" * 3000), RequestError, "longer than"),
        (lambda it: it.papers(exact="perhaps"), RequestError, "true or false"),
        (lambda it: it.facet_values("note"), RequestError, "The facets are"),
        (lambda it: it.paper("none"), NotFoundError, "'none'"),
        (lambda it: it.person("Cy Marsh"), NotFoundError, "people()"),
        (lambda it: it.index([]), InputError, "no papers"),
        (lambda it: it.index(ROWS[0]), InputError, "list of dicts"),
        (lambda it: it.index(io.StringIO("title")), InputError, "not StringIO"),
        (lambda it: it.index(["a.bib", ROWS[0]]), InputError, "either paths or dicts"),
        (lambda it: it.index("a\0"), InputError, "not a path"),
        (lambda it: it.index([{"x": "y"}]), InputError, 'columns={"title": COLUMN}'),
        (lambda it: it.index([*ROWS, {}], strict=True), InputError, ":4: it has neither"),
        (lambda it: it.index(ROWS, year="soon"), InputError, "year must be"),
        (lambda it: it.index(ROWS, dates="ymd"), InputError, "dmy or mdy"),
        (lambda it: it.index(ROWS, facet="Nothing"), InputError, "Nothing"),
    ],
)
def test_bad_input_raises_a_named_error(papers, call, error, words):
    with pytest.raises(error) as raised:
        call(papers)
    assert words in str(raised.value)


def test_a_missing_file_changes_nothing(papers, sandbox):
    with pytest.raises(InputError, match=r"none\.bib: no such file"):
        papers.index(sandbox.file([{"title": "Unseen"}]), Path("none.bib"))
    assert papers.count() == 3


def test_a_closed_collection_says_so(sandbox, open_sandbox):
    with open_sandbox(sandbox) as opened:
        assert opened.name == sandbox.name
    opened.close()
    with pytest.raises(RequestError, match="closed"):
        opened.count()
    with pytest.raises(paperfacet.SettingsError, match="lower-case"):
        paperfacet.open("My Papers")


@pytest.mark.long
def test_two_frames_with_the_same_row_numbers_are_different_papers(collection, open_sandbox, capfd):
    opened = open_sandbox(collection, progress=True)
    opened.index(pd.DataFrame({"id": [1], "title": ["Soft gels that count"]}))
    assert opened.search().total == 1
    opened.index([{"id": 1, "title": "A census of birds"}], source="list")
    assert opened.search().total == 2
    report = opened.index([{"title": "Moss as memory"}], source="list")
    assert (report.added, report.removed, report.papers) == (1, 1, 2)
    opened.enrich()
    assert "The collection has 2 papers." in capfd.readouterr().err
