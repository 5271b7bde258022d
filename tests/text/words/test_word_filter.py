"""The word filter never misses what it was given."""

from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.text.words.word_filter import WordFilter, plain_words

WORDS = st.lists(st.text("abcdegins", min_size=1, max_size=9), max_size=8)


@settings(max_examples=20)
@given(WORDS, WORDS, st.text())
def test_words_and_keys_survive_storing_and_joining(first, second, key):
    stored, new = WordFilter(), WordFilter()
    stored.add(plain_words(" ".join(first)))
    stored.add_key(key)
    new.add(plain_words(" ".join(second)))
    new.update(WordFilter.decode(stored.encode()))
    assert all(new.has(word) and new.has_inflected(word) for word in first + second)
    assert new.has_key(key)


def test_words_keys_and_inflections_are_told_apart():
    words = WordFilter()
    words.add([b"trained"])
    assert words.has_inflected("training") and words.has_inflected("train")
    assert not (words.has("training") or words.has_key("trained") or words.has_inflected("trail"))


def test_a_word_is_found_wherever_the_engine_finds_one():
    assert plain_words("预测Model, ﬁne-tuned Café2") == [b"model", b"fine", b"tuned", b"cafe"]
