"""The closest papers, related ones and similar ones. Papers and vectors are invented."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indexer.engine import timing
from indexer.enrich.progress import PublishedProgress
from indexer.search.catalogue import Catalogue
from indexer.search.ranking.fusion import fuse
from indexer.search.request import Choice, SearchRequest
from tests.search.test_paging import walk

PAPERS = [
    {"title": "Moss growth on granite", "year": 2030, "authors": ["Orla Quill"]},
    {"title": "Growing moss indoors", "year": 2031},
    {"title": "Granite weathering", "year": 2031},
    {"title": "Bryophytes of boulders", "year": 2031},
    {"title": "Quill pens of Orla", "year": 2031},
    {"title": "Tidal turbines", "year": 2030, "doi": "10.5555/tide"},
    *({"title": f"Comet {number} ice", "year": 2029} for number in range(130)),
]
SUBJECTS = (("moss", "bryophyte"), ("granite", "boulder"), ("comet",), ("tidal",), ("quill",))


class Subjects:
    """Stands in for a model and its vectors, with one dimension for each subject."""

    def __init__(self, papers):
        self.rows = {paper.id: self.encode([paper.text])[0] for paper in papers}

    def current(self, summary, wait=False):
        return self, self

    def encode(self, texts):
        rows = []
        for text in map(str.lower, texts):
            row = [float(any(word in text for word in words)) for words in SUBJECTS]
            rows.append([*row, 0.3 * ("7" in text), float(not any(row))])
        return np.array(rows) / np.linalg.norm(rows, axis=1, keepdims=True)

    def of(self, keys):
        return np.array([self.rows[key] for key in keys])

    def nearest(self, vector, size):
        cosines = [(key, float(row @ vector)) for key, row in self.rows.items()]
        return sorted(cosines, key=lambda pair: -pair[1])[:size]


@pytest.fixture(scope="module")
def library(new_collection):
    library = new_collection()
    library.index(PAPERS)
    return library


@pytest.fixture
def with_vectors(library, monkeypatch):
    subjects = Subjects(library.papers())
    PublishedProgress(library.engine, library.name, library.messages).announce_vectors("subjects")
    monkeypatch.setattr(library, "catalogue", Catalogue(library.engine, library.name, subjects))
    return library


def titles(hits):
    return [hit.paper.title for hit in hits]


def test_related_papers_follow_few_matches_under_the_filters_and_outside_the_counts(library):
    result = library.search("moss granite")
    assert (result.match, result.total) == ("all", 1)
    assert set(titles(result.related)) == {"Growing moss indoors", "Granite weathering"}
    assert [(value.value, value.count) for value in result.facets["year"]] == [("2030", 1)]
    assert library.search("moss granite", year=2030).related == ()
    filtered_out = library.search("moss granite", year=2031)
    assert (filtered_out.match, filtered_out.total, len(filtered_out.related)) == ("all", 0, 2)


def test_without_a_full_match_every_reader_takes_the_closest_and_a_deletion_takes_none(library):
    request = SearchRequest("moss granit weathers turbine", (Choice("year", "2031"),))
    result = library.catalogue.search(request)
    assert (result.match, result.total, library.catalogue.count(request)) == ("best", 2, 2)
    assert list(library.catalogue.papers(request)) == [hit.paper for hit in result.hits]
    assert library.catalogue.facet_values(request, "year") == result.facets["year"]
    assert "nothing was deleted" in library.run("delete", "--query", request.q, "--yes").stderr


def test_advice_comes_with_the_closest(library):
    result = library.search("moss granitte")
    assert (result.match, result.did_you_mean) == ("best", "moss granite")
    assert result.hits and result.relaxations


@pytest.mark.parametrize("q", ["10.5555/moss", '"moss turbines"', "title:moss tidal", "zxqv wkkj"])
@pytest.mark.parametrize("match", ["all", "best"])
def test_nothing_far_fetched(with_vectors, q, match):
    result = with_vectors.search(q, match=match)
    assert (result.total, result.related) == (0, ())


def test_a_paper_found_by_meaning_alone_says_so(with_vectors):
    related = with_vectors.search("moss granite").related
    assert (related[0].paper.title, related[0].by_meaning) == ("Bryophytes of boulders", True)
    assert not any(hit.by_meaning for hit in related[1:])


@pytest.mark.parametrize("match", ["all", "best"])
def test_what_a_query_names_comes_first(with_vectors, match):
    assert with_vectors.titles("Orla Quill", match=match)[0] == "Moss growth on granite"
    assert with_vectors.titles("Comet 17 ice", match=match)[0] == "Comet 17 ice"
    assert with_vectors.titles("10.5555/tide", match=match) == ["Tidal turbines"]


@pytest.mark.parametrize("match", ["all", "best"])
@pytest.mark.parametrize("sort", [None, "oldest"])
def test_pages_hold_each_paper_once_in_the_order_of_an_export(with_vectors, match, sort):
    request = SearchRequest("comet", match=match, sort=sort, size=45)
    paged = [id for page in walk(with_vectors, request) for id in page]
    assert paged == [paper.id for paper in with_vectors.catalogue.papers(request)]
    assert len(set(paged)) == len(paged) == 130


def test_meaning_orders_full_matches(with_vectors):
    assert not any("7" in title for title in with_vectors.titles("comet", size=50))


def test_similar_papers_by_words(library):
    paper = library.search("Granite weathering").hits[0].paper
    assert titles(library.catalogue.similar(paper)) == ["Moss growth on granite"]


def test_similar_papers_by_meaning(with_vectors):
    paper = with_vectors.search("Bryophytes").hits[0].paper
    assert titles(with_vectors.catalogue.similar(paper, 1)) == ["Moss growth on granite"]


@pytest.mark.parametrize(
    "q", ["苔" * 3999, "a-b-" * 999, " ".join(f"w{n + 200}" for n in range(390))], ids=len
)
def test_the_longest_queries_stay_within_the_engines_limits(library, q):
    assert library.search(f"tidal {q}"[:4000]).total == 1


@given(st.lists(st.tuples(st.floats(0.1, 50), st.none() | st.floats(-1, 1)), max_size=20))
def test_fusion_keeps_every_paper_and_ignores_the_engines_scale(papers):
    papers.sort(key=lambda paper: -paper[0])
    words = {str(n): score for n, (score, _) in enumerate(papers)}
    cosines = {str(n): cosine for n, (_, cosine) in enumerate(papers) if cosine is not None}
    order = fuse(words, cosines)
    assert sorted(order) == sorted(words)
    assert order == fuse({key: 4 * score for key, score in words.items()}, cosines)


def test_a_paper_without_a_vector_keeps_its_place():
    assert fuse({"new": 9, "b": 8, "c": 2}, {"b": 0.6, "c": 0.4}) == ["new", "b", "c"]


@pytest.mark.parametrize(
    ("fixture", "query", "requests"),
    [
        ("library", "comet", 2),
        ("library", "moss granite", 4),
        ("with_vectors", "comet", 3),
        ("with_vectors", "moss granite", 5),
    ],
)
def test_the_number_of_engine_requests_of_a_search(request, library, fixture, query, requests):
    collection = request.getfixturevalue(fixture)
    # The first search looks up the words' variants.
    collection.search(query)
    waits = timing.start()
    collection.search(query)
    assert waits.requests == requests
