"""Searching and caching, with invented papers and random vectors."""

import time
from dataclasses import replace

import numpy as np
import pytest

from indexer.embeddings.cache import VectorCache
from indexer.embeddings.store import VectorStore
from indexer.embeddings.vectors import Vectors


def units(count, dimensions=96):
    rows = np.random.default_rng(count).standard_normal((count, dimensions), np.float32)
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def build(matrix, **options):
    ids = np.array([b"%05d" % row for row in range(len(matrix))])
    return Vectors.build(ids, ids, matrix, **options)


@pytest.mark.parametrize("exact_up_to", [0, 10_000])
def test_the_nearest_come_first_and_equals_in_order_of_id(exact_up_to):
    matrix = units(10_000)
    matrix[[9001, 17, 503]] = matrix[4000]
    vectors = build(matrix, exact_up_to=exact_up_to)
    found = vectors.nearest(matrix[4000] * 3, 3)
    assert found == [(id, pytest.approx(1, abs=1e-3)) for id in ("00017", "00503", "04000")]
    assert vectors.nearest(matrix[0], 0) == []


@pytest.mark.parametrize("exact_up_to", [0, 10_000])
def test_several_queries_find_what_each_finds_alone(exact_up_to):
    vectors, queries = build(units(5000), exact_up_to=exact_up_to), units(3)
    assert vectors.nearest_to_each(queries, 5) == [vectors.nearest(it, 5) for it in queries]
    assert vectors.nearest_to_each(queries[:0], 5) == []


def test_every_16_bit_value_is_read_exactly():
    values = np.arange(2**16, dtype=np.uint16).view(np.float16)
    row = values[np.isfinite(values)]
    (read,) = build(row[np.newaxis], exact_up_to=0).of(["00000"])
    assert read.tobytes() == row.astype(np.float32).tobytes()


def test_a_paper_without_a_vector_gets_zeros():
    matrix = units(3)
    vectors = build(matrix)
    rows = vectors.of(["00002", "000021", "zz", "论文"])
    assert np.array_equal(rows[0], matrix[2]) and not rows[1:].any()
    assert vectors.of(["00001", "0000"]).any(axis=1).tolist() == [True, False]
    assert vectors.of([]).shape == (0, 96)
    assert len(vectors.nearest(matrix[0], 10)) == 3


def test_the_store_keeps_models_apart_and_prunes(collection):
    store, other = (VectorStore(collection.engine, collection.name, name) for name in "ab")
    assert store.missing(["x"]) == ["x"]
    store.prune(set())
    x, y = units(2)
    store.put({"x": x, "y": y})
    assert store.get(["x", "z"])["x"] == pytest.approx(x, abs=1e-3)
    assert other.missing(["x"]) == ["x"]
    store.prune({"y"})
    assert store.missing(["x", "y"]) == ["x"]


@pytest.fixture(scope="module")
def populated(new_collection):
    sandbox = new_collection()
    sandbox.index([{"title": title} for title in ("Tidal mills", "Moss ecology", "Old clocks")])
    return sandbox


@pytest.fixture
def site(populated, tmp_path):
    """Give two of three papers a vector, by a model of the test's own."""
    summary = replace(populated.catalogue.summary(), model=tmp_path.name, revision="1")
    store = VectorStore(populated.engine, populated.name, summary.model)
    papers = populated.papers()
    store.put({paper.text_key: row for paper, row in zip(papers[:2], units(2), strict=True)})

    def cache():
        return VectorCache(populated.engine, replace(populated.settings, home=tmp_path))

    return cache, summary, store, papers


def test_older_vectors_serve_until_the_new_are_gathered(site, tmp_path):
    new_cache, summary, store, papers = site
    first = new_cache().load(summary, wait=False)
    assert first.of([paper.id for paper in papers]).any(axis=1).tolist() == [True, True, False]
    store.put({papers[2].text_key: units(1)[0]})
    cache, later = new_cache(), replace(summary, revision="2", papers=10**6)
    assert len(cache.load(later, wait=False)) >= 2
    deadline = time.monotonic() + 30
    while len(cache.load(later, wait=False)) < 3 and time.monotonic() < deadline:
        time.sleep(0.01)
    assert cache.load(later, wait=False).nearest(units(1)[0], 1)[0][0] == papers[2].id
    new_cache().load(replace(summary, revision="3"), wait=True)
    assert len(list(tmp_path.rglob("*.vectors"))) == 1
    assert first.nearest(units(2)[1], 1)[0][0] == papers[1].id


@pytest.mark.parametrize("left", [0, 40, 700])
def test_a_file_cut_short_while_in_use_is_rebuilt(site, tmp_path, left):
    new_cache, summary, _, papers = site
    cache = new_cache()
    cache.load(summary, wait=True)
    (file,) = tmp_path.rglob("*.vectors")
    whole = file.read_bytes()
    file.write_bytes(whole[:left])
    assert cache.load(summary, wait=True).nearest(units(2)[0], 1)[0][0] == papers[0].id
    assert file.read_bytes() == whole


def test_a_folder_that_cannot_be_made_is_done_without(site, tmp_path):
    new_cache, summary, *_ = site
    (tmp_path / "vectors").write_text("in the way")
    cache = new_cache()
    assert len(cache.load(summary, wait=True)) == 2
    assert cache.load(summary, wait=True) is cache.load(summary, wait=False)
    assert cache.load(replace(summary, model="another"), wait=True) is None
