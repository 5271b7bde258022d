"""Small changes to crowded blocks, of which only some sections are read. All is invented."""

import random
from itertools import product

import pytest

from indexer.manage.delete import delete_import
from indexer.people import affected, odds
from indexer.people.blocks import BlockStore
from indexer.people.ids import inherit_ids, profile
from indexer.people.mentions import mentions_of
from indexer.people.resolution import resolve

GIVEN = ["Yi", "Yi Ming", "Yiming", "Yan", "Yu", "Yue", "Yong", "Yao", "Yuan", "Yun", "Ye", "Yifan"]
RARE = ["Y.", "Y. M.", "J. Yan", "Yi M.", "Jun", "Jie"]
COAUTHORS = ["Orla Venn", "Ivo Tarn", "Tove Skog", "Wei Li", "Jing Li", "Hao Chen", "Lei Zhang"]


def invented_paper(chance, number):
    author = {"name": f"{chance.choice(RARE if chance.random() < 0.1 else GIVEN)} Wang"}
    if chance.random() < 0.05:
        author["orcid"] = chance.choice(["0000-0002-1825-0097", "0000-0001-5109-3700"])
    return {
        "title": f"Paper {number}",
        "authors": [author, *chance.sample(COAUTHORS, chance.choice([0, 0, 0, 1]))],
        "venue": chance.choice(["Moss", "Moss", "Moss", "Fern", "Fern", "Reed"]),
        "year": chance.randrange(2020, 2025),
    }


def assert_as_if_resolved_at_once(collection):
    papers = collection.papers()
    ids = {(p.id, at): author.person for p in papers for at, author in enumerate(p.authors)}
    expected = inherit_ids(resolve([m for paper in papers for m in mentions_of(paper)]), {})
    for identity in expected:
        (identity.id,) = {ids[m.paper, m.position] for m in identity.cluster.mentions}
    stored = collection.catalogue.find_people("", 1000)
    assert sorted(stored, key=repr) == sorted(map(profile, expected), key=repr)


@pytest.mark.parametrize(("seed", "imports"), [(0, 1), pytest.param(1, 25, marks=pytest.mark.long)])
def test_imports_and_undoing_give_the_people_of_one_import(collection, monkeypatch, seed, imports):
    monkeypatch.setattr(odds, "MAX_UNCROWDED_NAMES", 6)
    monkeypatch.setattr(affected, "_MAX_MENTIONS_PER_SECTION", 1)
    chance = random.Random(seed)
    sizes = [5, 60, *chance.choices([1, 2, 3], k=imports)]
    for number, size in enumerate(sizes):
        collection.index([invented_paper(chance, f"{number}.{n}") for n in range(size)])
        assert_as_if_resolved_at_once(collection)
    for number in chance.sample(range(2, len(sizes) + 1), len(sizes) - 1):
        with collection.writing() as writer:
            delete_import(writer, number)
        assert_as_if_resolved_at_once(collection)


@pytest.fixture
def read(monkeypatch):
    """The names of the stored mentions that imports read."""
    read, blocks = [], BlockStore.blocks

    def watched(store, keys):
        found = list(blocks(store, keys))
        read.extend(mention.name for block in found for mention, _ in block.mentions)
        return found

    monkeypatch.setattr(BlockStore, "blocks", watched)
    return read


def test_a_small_import_reads_only_the_names_it_touches(collection, read):
    collection.index([{"title": "A", "authors": ["Orla Venn", "Ivo Tarn", "Tove Skog"]}])
    collection.index([{"title": "C", "authors": ["Orla Venn"]}])
    assert read == ["Orla Venn"]


def test_a_common_name_reads_only_the_sections_that_it_may_join(collection, read):
    names = [f"Y{''.join(letters)} Wang" for letters in product("aiou", "bdgk", "aiou")]
    papers = [{"title": f"On {name}", "authors": [name]} for name in (*names, "Yaba M. Wang")]
    collection.index([*papers, {"title": "Fern", "authors": ["Y. Wang", "Ivo Tarn"]}])
    collection.index([{"title": "Moss", "authors": ["Yaba Wang"]}])
    assert sorted(read) == ["Yaba M. Wang", "Yaba Wang"]
    read.clear()
    collection.index([{"title": "Reed", "authors": ["Yiko Wang", "Ivo Tarn"]}])
    assert sorted(read) == ["Ivo Tarn", "Y. Wang", "Yiko Wang"]
    assert_as_if_resolved_at_once(collection)
