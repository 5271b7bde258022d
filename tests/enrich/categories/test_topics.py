"""Topics of invented papers, and whether their labels are true of them."""

from dataclasses import replace

import numpy as np
import pytest

from indexer.enrich.categories import Sample, find_topics, fit_predictor
from indexer.enrich.categories.labels import NAMED, candidate_labels, labels_named
from tests.enrich.subjects import SUBJECTS, papers

NAMES = list(SUBJECTS)


def sample(title, abstract="", keywords=()):
    return Sample(f"{title} {abstract}", None, keywords=tuple(keywords), title=title)


def samples(subjects, each, first=0):
    return [sample(r["title"], r["abstract"], r["keywords"]) for r in papers(subjects, each, first)]


def labelled(subjects, each):
    return [
        replace(s, categories=(f"Given > {s.keywords[0]}",)) for s in samples(subjects, each, 100)
    ]


def renamed(one, name):
    old = one.keywords[0].capitalize()
    return sample(one.title.replace(old, name), one.text[len(one.title) :], [name.lower()])


def topics(found):
    return [paths[0] if paths else None for paths in find_topics(found).predict(found)]


def test_each_subject_is_a_topic():
    assert topics(samples(NAMES, 8)) == [name for name in NAMES for _ in range(8)]


@pytest.mark.parametrize("with_vectors", [False, True])
def test_a_group_is_not_named_after_a_few_of_its_papers(with_vectors):
    # Twelve papers are as near to three on peat moss as those are to each other.
    others = [renamed(s, f"Plant{n}") for n, s in enumerate(samples(NAMES[:1], 12, 3))]
    found = [*samples(NAMES[:1], 3), *others, *samples(NAMES[1:3], 15)]
    if with_vectors:
        axes = np.eye(3, dtype=np.float32)
        found = [replace(s, vector=axes[n // 15]) for n, s in enumerate(found)]
    assert topics(found)[:15] == ["Peat moss"] * 3 + [None] * 12


def test_a_paper_gets_the_same_topic_when_it_is_read_again():
    found = samples(NAMES, 8)
    unseen = [replace(s, authors=("Ada Newcomer",)) for s in found]
    mixed = [s for pair in zip(found, unseen, strict=True) for s in pair]
    assert find_topics(found).predict(mixed) == [(name,) for name in NAMES for _ in range(16)]


def test_a_few_near_papers_join_without_a_mention():
    unnamed = sample("Moss on peat", f"Moss and peat at a site: {SUBJECTS['Peat moss']}")
    assert topics([unnamed, *samples(NAMES, 8)])[0] == "Peat moss"


def test_a_mention_in_passing_and_a_foreign_paper_get_no_topic():
    asked = [
        sample("Violin varnish", "Resin, spruce, maple, glue and a trace of peat moss."),
        sample("Violin varnish", "Resin and spruce."),
        sample(""),
    ]
    assert find_topics(samples(NAMES, 8)).predict(asked) == [()] * 3


def test_a_large_topic_is_divided_and_papers_that_fit_no_part_stay_above():
    parts = [("spore bank",), ("water table",), (), ()]
    mosses = samples(NAMES[:1], 48)
    mosses = [replace(s, keywords=s.keywords + parts[n % 4]) for n, s in enumerate(mosses)]
    expected = ["Peat moss > Spore bank", "Peat moss > Water table", "Peat moss", "Peat moss"]
    assert topics([*mosses, *samples(NAMES[1:], 20)])[:48] == expected * 12


def test_what_all_papers_share_is_no_topic():
    found = [replace(s, keywords=(*s.keywords, "field trip")) for s in samples(NAMES, 5)]
    assert set(topics(found)) == set(NAMES)


def test_a_label_is_a_whole_term_and_not_its_fragment():
    term = "catch and release fishing"
    fishing = [
        sample(f"CRF in lake {n}", f"Trout survive {term} (CRF).", ["release fishing"])
        for n in range(6)
    ]
    assert set(topics([*fishing, *samples(NAMES, 6)])[:6]) == {term.capitalize()}


def test_generic_nouns_and_adjectives_are_no_labels():
    keywords = ["model", "genetically modified", "root rot", "root rot problem", "red>dwarf"]
    found = [sample("", keywords=keywords)] * 2 + [sample("", keywords=["root rot"])]
    assert candidate_labels(found).names == ["Root rot", "Red dwarf"]


@pytest.mark.parametrize(
    ("title", "label", "mentioned"),
    [
        ("Peat-Mosses", "Peat moss", True),
        ("PM today", "Peat moss", True),
        ("Pre-treated seed", "Pretreated seed", True),
        ("Fertilisation", "Fertilization", True),
        ("Non-vascular plants", "Vascular plant", False),
        ("Peat, moss and mud", "Peat moss", False),
        ("Mossy stones", "Moss", False),
    ],
)
def test_what_mentions_a_label(title, label, mentioned):
    labels = labels_named([label], [sample("Bogs", "They hold peat moss (PM).")])
    assert labels.mentions([sample(title)]).item() == (NAMED if mentioned else 0)


def test_new_papers_join_the_topics_that_are_there_by_the_same_rule():
    new = [*samples(NAMES[:1], 1, 50), *samples(NAMES[5:], 4)]
    kept = find_topics([*samples(NAMES[:5], 6), *new], NAMES[:5])
    assert kept.predict(new) == [("Peat moss",), (), (), (), ()]


def test_categories_that_cover_the_subjects_are_learnt():
    unlabelled = samples(NAMES, 20)
    answers = fit_predictor(labelled(NAMES, 10), unlabelled).predict(unlabelled)
    right = [a == (f"Given > {s.keywords[0]}",) for a, s in zip(answers, unlabelled, strict=True)]
    assert all(answers) and sum(right) > 0.9 * len(right)


def test_categories_of_only_some_subjects_are_not_spread_over_the_others():
    unlabelled = samples(NAMES[2:], 30)
    answers = fit_predictor(labelled(NAMES[:2], 30), unlabelled).predict(unlabelled)
    assert answers == [(name,) for name in NAMES[2:] for _ in range(30)]
