"""The helpers that keep an import's memory flat."""

import sqlite3
from contextlib import closing

from hypothesis import given
from hypothesis import strategies as st

from indexer.batches import batches_by_weight
from indexer.external_sort import ExternalSorter
from indexer.union_find import component_roots


@given(
    st.lists(
        st.tuples(st.text("abé邱", max_size=2), st.integers(0, 9), st.sampled_from([0, 70_000]))
    ),
    st.sampled_from([0, 500, 300_000, 1 << 30]),
)
def test_piles_are_the_same_however_much_went_to_disk(added, room):
    expected = {}
    with closing(sqlite3.connect(":memory:")) as database:
        piles, others = (ExternalSorter(database, list[tuple[int, str]], room) for _ in range(2))
        for key, number, length in added:
            expected.setdefault(key, []).append((number, "x" * length))
            piles.add(key, expected[key][-1])
            others.add(key, (-1, ""))
        assert (piles.size, piles.keys()) == (len(added), expected.keys())
        assert list(piles.groups()) == sorted(expected.items())


@given(st.lists(st.lists(st.integers(0, 15), min_size=1, max_size=3)))
def test_a_head_is_the_least_of_all_that_links_reach(links):
    heads = component_roots(links)
    assert heads.keys() == {member for link in links for member in link}
    for member, head in heads.items():
        reached = {member}
        for _ in links:
            reached.update(*(link for link in links if not reached.isdisjoint(link)))
        assert head == min(reached)


def test_a_heavy_item_ends_its_batch():
    assert list(batches_by_weight([1, 1, 9, 2, 3, 1], int, 5)) == [[1, 1, 9], [2, 3], [1]]


def test_peeking_gives_whole_groups_and_leaves_them():
    sorter = ExternalSorter(sqlite3.connect(""), list[int], most_bytes=500)
    for number in range(9):
        sorter.add("cba"[number % 3], number)
    assert list(sorter.peek({"c", "a", "z"})) == [("a", [2, 5, 8]), ("c", [0, 3, 6])]
    assert dict(sorter.groups()) == {"a": [2, 5, 8], "b": [1, 4, 7], "c": [0, 3, 6]}
