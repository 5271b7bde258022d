"""What spares a search its questions to the engine changes no answer. The papers are invented."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.engine import timing
from indexer.errors import RequestError
from indexer.search.catalogue import Catalogue
from indexer.search.reader import IndexReader
from indexer.search.request import SearchRequest
from tests.search.expansion.test_expand import ABSTRACTS

WORDS = """optimise approximation dataset upperbounds schroedinger gnn GNNs DP AT cat graph neural
networks data set pre training -fern -GNN title:approximate OR 强化学习 苔藓 2031 O. Venn"""
QUERIES = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=3).map(" ".join)


@pytest.fixture(scope="module")
def papers(new_collection):
    collection = new_collection()
    collection.index([{"title": title, "abstract": text} for title, text in ABSTRACTS.items()])
    return collection


class WithoutFilter(IndexReader):
    def known_words(self):
        return None


@settings(max_examples=40)
@given(QUERIES)
def test_the_word_filter_changes_no_expansion(papers, q):
    plain = Catalogue(papers.engine, papers.name)
    plain._reader = WithoutFilter(papers.engine, papers.name)
    with suppress(RequestError):
        assert papers.catalogue.plan(SearchRequest(q)).query == plain.plan(SearchRequest(q)).query


@settings(max_examples=40)
@given(QUERIES)
def test_the_papers_that_are_counted_are_those_that_are_scored(papers, q):
    reader = IndexReader(papers.engine, papers.name)
    with suppress(RequestError):
        plan = papers.catalogue.plan(SearchRequest(q))
        both = {"bool": {"filter": [plan.clause, plan.matches]}}
        assert len({reader.count_papers(it) for it in (plan.clause, plan.matches, both)}) == 1


def test_a_word_without_variants_costs_no_question(papers):
    papers.search("bogs")
    waits = timing.start()
    papers.catalogue.plan(SearchRequest("kelp"))
    # The one request reads the summary.
    assert waits.requests == 1


def test_what_was_kept_follows_an_import_at_once(collection):
    def found():
        result = collection.search("optimisation")
        return result.total, result.facets["keyword"][0].label

    collection.index([{"title": "Optimisation of bogs", "keywords": ["peat"]}])
    counting = Catalogue(collection.engine, collection.name)
    assert (found(), counting.count(SearchRequest("optimisation"))) == ((1, "peat"), 1)
    more = [{"title": f"Optimization of {it}", "keywords": ["Peat"]} for it in ("fens", "tides")]
    collection.index(more)
    assert (found(), counting.count(SearchRequest("optimisation"))) == ((3, "Peat"), 3)
