"""Searches with `like`. Papers and vectors are invented."""

from types import SimpleNamespace

import numpy as np
import pytest

from indexer.embeddings.vectors import Vectors
from indexer.enrich.progress import PublishedProgress
from indexer.errors import RequestError
from indexer.search.catalogue import Catalogue
from indexer.search.request import MAX_EXAMPLES, Choice, SearchRequest
from tests.search.ranking.test_ranker import Subjects, titles
from tests.search.test_paging import walk

MOSS, TIDAL, COMET = "Moss spores in peat", "Tidal turbine blades", "Comet 0 ice tails"
UNENCODED = "Peat spores of moss"
PAPERS = [
    {"title": MOSS, "year": 2030},
    {"title": "Moss spores", "year": 2030},
    {"title": "Moss indoors", "year": 2031},
    {"title": UNENCODED, "year": 2029},
    {"title": "Bryophyte genomes", "year": 2028},
    {"title": TIDAL, "year": 2030},
    {"title": "Tidal turbine wakes", "year": 2028},
    {"title": "Quill pens", "year": 2032},
    {"title": "The", "year": 2027},
    *({"title": f"Comet {number} ice tails", "year": 2029} for number in range(40)),
]


@pytest.fixture(scope="module")
def library(new_collection):
    library = new_collection()
    library.index(PAPERS)
    library.ids = {paper.title: paper.id for paper in library.papers()}
    PublishedProgress(library.engine, library.name, library.messages).announce_vectors("subjects")
    return library


@pytest.fixture(scope="module")
def by_meaning(library):
    papers = sorted((it for it in library.papers() if it.title != UNENCODED), key=lambda it: it.id)
    encoder, ids = Subjects(papers), np.array([it.id.encode() for it in papers])
    vectors = Vectors.build(ids, ids, encoder.of([it.id for it in papers]))
    embeddings = SimpleNamespace(current=lambda summary, wait: (encoder, vectors))
    return Catalogue(library.engine, library.name, embeddings)


@pytest.fixture(params=["words", "vectors"])
def catalogue(request, library, by_meaning, monkeypatch):
    chosen = by_meaning if request.param == "vectors" else Catalogue(library.engine, library.name)
    monkeypatch.setattr(library, "catalogue", chosen)
    return chosen


@pytest.fixture
def like(library):
    return lambda *names, **more: SearchRequest(like=tuple(map(library.ids.get, names)), **more)


def test_alike_papers_come_first_and_the_example_never(catalogue, like):
    result = catalogue.search(like(MOSS, size=100))
    assert (result.total, result.sort) == (len(PAPERS) - 1, "relevance")
    assert titles(result.hits)[:2] == [UNENCODED, "Moss spores"]
    assert MOSS not in titles(result.hits)
    assert (result.hits[0].like.heading, result.hits[-1].like) == (MOSS, None)


def test_vectors_find_a_paper_that_has_none_of_the_words(by_meaning, like):
    assert "Bryophyte genomes" in titles(by_meaning.recommended(like(MOSS)))
    assert titles(by_meaning.search(like(MOSS, year_to=2028)).hits)[0] == "Bryophyte genomes"


def test_each_interest_is_served_and_explained(catalogue, like):
    hits = catalogue.search(like(COMET, MOSS, TIDAL, size=5)).hits
    assert {hit.like.heading for hit in hits} == {COMET, MOSS, TIDAL}
    assert all(hit.like.heading.split()[0].lower() in hit.paper.title.lower() for hit in hits[:3])


def test_the_order_of_the_examples_does_not_matter(catalogue, like):
    forth, back = like(COMET, MOSS, TIDAL), like(TIDAL, MOSS, COMET)
    assert catalogue.search(forth).hits == catalogue.search(back).hits


@pytest.mark.parametrize(
    "more", [{"choices": (Choice("year", "2031"),)}, {"q": "indoors OR quill"}]
)
def test_a_query_and_facets_choose_the_papers_that_are_ranked(catalogue, like, more):
    result = catalogue.search(like(MOSS, **more))
    assert titles(result.hits)[0] == "Moss indoors"
    assert result.total == catalogue.count(like(MOSS, **more)) == len(result.hits)


def test_the_closest_papers_of_a_query_are_ranked_too(catalogue, like):
    result = catalogue.search(like(TIDAL, q="moss spores wakes"))
    assert (result.match, titles(result.hits)[0]) == ("best", "Tidal turbine wakes")


def test_counts_leave_the_examples_out(catalogue, like):
    years = {it.value: it.count for it in catalogue.search(like(MOSS, TIDAL)).facets["year"]}
    assert years["2030"] == 1


def test_pages_hold_each_paper_once_in_the_order_of_an_export(library, catalogue, like):
    request = like(MOSS, TIDAL, COMET, size=20)
    paged = [id for page in walk(library, request) for id in page]
    assert paged == [paper.id for paper in catalogue.papers(request)]
    assert len(set(paged)) == len(PAPERS) - 3


def test_papers_that_resemble_no_example_come_last(catalogue, like):
    hits = catalogue.search(like(MOSS, TIDAL, "Quill pens", size=100)).hits
    unlike = [hit.like is None for hit in hits]
    assert unlike == sorted(unlike) and len(set(unlike)) == 2


def test_commas_may_separate_the_examples(library, like):
    joined = SearchRequest(like=(f"{library.ids[MOSS]}, {library.ids[TIDAL]}",))
    assert library.catalogue.checked(joined).like == like(MOSS, TIDAL).like


def test_a_dismissed_paper_is_left_out(library, catalogue, like):
    request = like(TIDAL, not_like=(library.ids["Tidal turbine wakes"],))
    assert titles(catalogue.recommended(like(TIDAL))) == ["Tidal turbine wakes"]
    assert (catalogue.recommended(request), catalogue.count(request)) == ((), len(PAPERS) - 2)


def test_another_sort_only_leaves_the_examples_out(catalogue, like):
    assert titles(catalogue.search(like("Quill pens", sort="newest")).hits)[0] == "Moss indoors"


def test_an_example_without_telling_words_spoils_nothing(catalogue, like):
    assert titles(catalogue.search(like("The", TIDAL)).hits[:3]).count("Tidal turbine wakes") == 1


def test_an_unknown_example_is_named_and_alone_finds_nothing(library):
    beside = library.catalogue.search(SearchRequest(like=("gone", library.ids[TIDAL])))
    alone = library.catalogue.search(SearchRequest(like=("gone",)))
    assert titles(beside.hits)[0] == "Tidal turbine wakes"
    assert (alone.total, alone.relaxations[0].total) == (0, len(PAPERS))
    assert beside.hints == alone.hints and "'gone'" in alone.hints[0].message


def test_too_many_examples_are_refused(library):
    with pytest.raises(RequestError, match=f"at most {MAX_EXAMPLES}"):
        library.catalogue.search(SearchRequest(like=tuple(map(str, range(MAX_EXAMPLES + 1)))))


def test_the_command_says_which_example_a_hit_resembles(library):
    printed = library.run("search", "--like", library.ids[TIDAL], "--size", "1").stdout
    assert "Tidal turbine wakes" in printed and f"Like: {TIDAL}" in printed
