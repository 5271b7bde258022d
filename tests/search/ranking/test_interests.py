"""The order in which papers serve several examples."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from indexer.search.ranking.interests import serving_order


def test_one_example_gives_its_papers_by_likeness_and_none_that_is_unlike():
    assert serving_order(np.array([[0.2, 0.9, 0, 0.5]]), np.ones((1, 1)), 10) == [1, 3, 0]


def test_unrelated_examples_take_turns_although_one_has_closer_papers():
    likeness = np.array([[0.9, 0.89, 0.88, 0, 0, 0], [0, 0, 0, 0.7, 0.69, 0.68]])
    assert serving_order(likeness, np.eye(2), 4) == [0, 3, 1, 4]


def test_a_paper_close_to_one_interest_beats_one_that_is_half_way_between_two():
    likeness = np.array([[0.8, 0, 0.45], [0, 0.8, 0.45]])
    assert serving_order(likeness, np.eye(2), 3) == [0, 1, 2]


def test_related_examples_prefer_what_they_have_in_common():
    likeness = np.array([[0.8, 0.1, 0.6], [0.1, 0.8, 0.6]])
    assert serving_order(likeness, np.full((2, 2), 0.5), 1) == [2]


def test_a_lone_example_is_served_beside_nine_related_ones():
    likeness, between = np.zeros((10, 60)), np.eye(10)
    likeness[:9, :50], likeness[9, 50:], between[:9, :9] = 0.8, 0.8, 1
    assert any(column >= 50 for column in serving_order(likeness, between, 10))


@given(st.data(), st.integers(1, 5), st.integers(1, 12))
def test_no_paper_comes_twice(data, examples, papers):
    numbers = st.floats(0, 2.5, width=32)
    likeness = data.draw(arrays(np.float32, (examples, papers), elements=numbers))
    between = data.draw(arrays(np.float32, (examples, examples), elements=numbers))
    with np.errstate(invalid="raise", divide="raise"):
        order = serving_order(likeness, between, papers)
    assert len(set(order)) == len(order)
    assert set(np.flatnonzero(likeness.max(axis=0) > 0.01)) <= set(order)
