"""The `enrich` pass, on the demo's invented papers and the real engine."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from indexer.embeddings.model import ModelUnavailableError, load_encoder
from indexer.embeddings.store import VectorStore
from indexer.enrich.progress import PublishedProgress
from indexer.enrich.run import Enriched, enrich
from indexer.enrich.vectors import embed
from indexer.errors import EngineError
from indexer.ingest.write.indexing import GenerationIndexer
from indexer.progress import Progress

DEMO = Path(__file__).parents[2] / "webapp" / "demo" / "papers.jsonl"
PAPERS = [json.loads(line) for line in DEMO.read_text(encoding="utf-8").splitlines()]
LATE = {"title": "Spore maps of northern bogs", "abstract": "Spore maps show where bogs began."}


def without(paper, *fields):
    return {name: value for name, value in paper.items() if name not in fields}


def run(collection, model="none", progress=None, **options):
    settings = replace(collection.settings, model=model)
    return enrich(collection.engine, settings, progress or collection.messages, **options)


def counts(values):
    return {value.value: value.count for value in values}


@pytest.fixture(scope="module")
def bare(new_collection):
    """Enrich a collection in which a third of the papers have keywords, and none categories."""
    collection = new_collection()
    fields = [("categories",), ("categories", "keywords"), ("categories", "keywords")]
    collection.index([without(paper, *fields[n % 3]) for n, paper in enumerate(PAPERS)])
    collection.before = collection.search()
    collection.first = run(collection)
    return collection


def test_only_gaps_are_filled_and_without_a_model_it_says_why(bare):
    papers = bare.papers()
    assert all(bool(paper.keywords) != bool(paper.inferred_keywords) for paper in papers)
    assert sum(bool(paper.inferred_categories) for paper in papers) > len(papers) / 2
    assert bare.first == Enriched(sum(not paper.keywords for paper in papers), 0, len(papers))
    assert "ranked by words alone" in bare.messages.text
    assert "not in use" in bare.run("status").stdout


def test_inferred_values_join_the_facets_and_one_switch_leaves_them_out(bare):
    result = bare.search()
    assert result.summary.inferred and result.summary.enriching is None
    for name in ("keyword", "category"):
        for value in result.facets[name][:4]:
            assert bare.search(**{name: value.value}).total == value.count

    topic = result.facets["category"][0]
    given = bare.search(inferred=False)
    assert counts(given.facets["keyword"]) == counts(bare.before.facets["keyword"])
    assert (given.facets["category"], given.uncategorised.count) == ((), given.total)
    assert bare.search(category=topic.value, inferred=False).total == 0
    assert bare.search(not_category=topic.value, inferred=False).total == given.total
    assert bare.search(f'category:"{topic.label}"').total >= topic.count
    assert bare.search(f'category:"{topic.label}"', inferred=False).total == 0


def test_inferences_outlast_a_rebuild_and_an_export(bare, collection):
    papers, facets = bare.papers(), bare.search().facets
    with bare.writing() as writer:
        writer.rebuild()
    assert (bare.papers(), bare.search().facets) == (papers, facets)
    assert run(bare) == Enriched(0, 0, 0)
    collection.index([paper.as_record() for paper in papers])
    assert collection.papers() == papers


def test_a_later_pass_touches_only_what_is_new_and_given_values_take_over(collection):
    try:
        model = load_encoder(collection.settings.model, download=True).name
    except ModelUnavailableError as error:
        pytest.skip(str(error))
    first = [without(paper, "keywords") for paper in PAPERS[:8]]
    collection.index(first)
    assert run(collection, model).vectors == 8
    collection.index([*first[1:], LATE, {**first[0], "keywords": ["ferns"]}], replace=True)
    assert run(collection, model) == Enriched(1, 1, 1)
    (paper,) = (hit.paper for hit in collection.search(keyword="ferns").hits)
    assert paper.inferred_keywords == ()
    assert collection.catalogue.summary().model == model


class Lengths:
    """Stands in for a model, and fails at one of its calls."""

    name = "lengths"

    def __init__(self, failing_call=None):
        self.calls, self.failing_call = 0, failing_call

    def encode(self, texts):
        self.calls += 1
        if self.calls == self.failing_call:
            raise MemoryError
        return [[len(text), 1] for text in texts]


def test_a_batch_that_fails_stops_the_encoding_and_the_next_pass_does_the_rest(
    collection, monkeypatch
):
    monkeypatch.setattr("indexer.enrich.vectors._TEXTS_PER_BATCH", 2)
    collection.index(PAPERS[:9])
    where = collection.engine, collection.name
    published, store = PublishedProgress(*where, Progress()), VectorStore(*where, Lengths.name)
    lengths = {paper.text_key: len(paper.text) for paper in collection.papers()}
    with pytest.raises(MemoryError):
        embed(*where, Lengths(failing_call=2), published)
    missing = store.missing(list(lengths))
    assert 2 <= len(missing) <= 7
    assert embed(*where, Lengths(), published) == len(missing)
    assert {key: vector[0] for key, vector in store.get(list(lengths)).items()} == lengths


def test_a_pass_reports_how_far_it_is_and_resumes_after_breaking_off(collection, monkeypatch):
    collection.index([without(paper, "keywords") for paper in PAPERS[:12]])
    seen = []

    class Watcher(Progress):
        def end(self):
            seen.append(collection.catalogue.summary().enriching)

    def fail(*_):
        raise EngineError("The connection dropped.")

    with monkeypatch.context() as patch, pytest.raises(EngineError):
        patch.setattr(GenerationIndexer, "finish", fail)
        run(collection, progress=Watcher())
    assert (seen[-1].step, seen[-1].total) == ("Adding keywords", 12)
    assert collection.search().total == 12

    run(collection)
    assert all(paper.inferred_keywords for paper in collection.papers())
    for value in collection.search().facets["keyword"]:
        (listed, *_) = collection.catalogue.suggest(value.label).keywords
        assert listed.count == collection.search(keyword=listed.value).total
