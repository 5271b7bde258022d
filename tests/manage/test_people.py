"""People through imports, corrections and new generations. All papers here are invented."""

import io
import random

import pytest

from indexer.errors import PaperfacetError
from indexer.manage.backup import read_backup, restore, write_backup
from indexer.manage.delete import delete_import
from indexer.manage.people import PeopleEditor


def paper(title, *authors, **fields):
    return {"title": title, "authors": list(authors), **fields}


def people_of(collection, title):
    return [a.person for p in collection.papers() if p.title == title for a in p.authors]


def partition(collection):
    mentions = {}
    for each in collection.papers():
        for author in each.authors:
            mentions.setdefault(author.person, set()).add((each.title, author.name))
    listed = collection.catalogue.find_people("", 1000)
    assert {p.person: p.papers for p in listed} == {
        person: len({title for title, _ in theirs}) for person, theirs in mentions.items()
    }
    return {(frozenset(mentions[p.person]), p.name, p.coauthors, p.may_be_several) for p in listed}


def test_an_initial_joins_its_name_and_its_old_address_follows(collection):
    collection.index([paper("A", "O. Venn", "Ivo Tarn"), paper("B", "Orla Venn", "Tove Skog")])
    short, full = people_of(collection, "A")[0], people_of(collection, "B")[0]
    collection.index([paper(title, "Orla Venn", "Ivo Tarn", "Tove Skog") for title in "CD"])
    for _ in range(2):
        person = collection.catalogue.person(short)
        assert (person.person, person.name, person.papers) == (full, "Orla Venn", 4)
        assert person.spellings == ("O. Venn",)
        assert people_of(collection, "A")[0] == full
        with collection.writing() as writer:
            writer.rebuild()


@pytest.mark.parametrize("order", [1, -1])
def test_a_second_name_joins_two_blocks_until_that_import_is_undone(collection, order):
    first, second = ["J. Edda Ruvik", "Edda Ruvik"][::order]
    collection.index([paper("A", first, "Ivo Tarn"), paper("B", second, "Tove Skog")])
    before = [people_of(collection, title) for title in "AB"]
    collection.index([paper("C", second, "Ivo Tarn", "Tove Skog")])
    assert [person.papers for person in collection.catalogue.find_people("ruvik")] == [3]
    assert collection.run("delete", "--import", "2", "--yes").returncode == 0
    assert [people_of(collection, title) for title in "AB"] == before


def addresses(collection):
    papers = collection.papers()
    return {(p.title, at): a.person for p in papers for at, a in enumerate(p.authors)}


def undo(collection, number):
    with collection.writing() as writer:
        delete_import(writer, number)


def test_an_id_that_a_change_frees_is_free_in_that_change(collection):
    collection.index([paper("A", "Orla Quill")])
    collection.index([paper("B", "Orla Quill")], replace=True)
    undo(collection, 2)
    assert addresses(collection) == {("A", 0): "orla-quill"}
    assert collection.catalogue.person("orla-quill").papers == 1


@pytest.mark.parametrize("seed, replace", [(0, False), (1, True), (2, True)])
def test_undoing_an_import_gives_everybody_their_id_back(collection, seed, replace):
    chance = random.Random(seed)
    names = [
        f"{g} {f}" for g in ("Orla", "O.", "Otto", "Wei", "W.") for f in ("Venn", "Wang", "Li")
    ]
    papers = [paper(f"P{n}", *chance.sample(names, 2), year=2020 + n % 9) for n in range(60)]
    collection.index(papers[:15])
    collection.index(papers[15:30])
    before = addresses(collection)
    collection.index(papers[25:], replace=replace)
    if seed == 0:
        with collection.writing() as writer:
            writer.rebuild()
    elif seed == 1:
        for command in ("backup", "restore"):
            assert collection.run(command, collection.folder / "backup").returncode == 0
    undo(collection, 3)
    assert addresses(collection) == before
    assert all(collection.catalogue.person(id).person == id for id in set(before.values()))
    partition(collection)


def test_ids_keep_namesakes_apart_and_join_a_changed_name(collection):
    orcid = "0000-0002-1825-0097"
    collection.index(
        [
            paper(
                "A", {"name": "Ren Daoyi", "source_id": "x:1", "affiliation": "Bog U"}, year=2030
            ),
            paper("B", {"name": "Ren Daoyi", "source_id": "x:2"}, "Ivo Tarn"),
            paper("C", {"name": "Orla Venn", "orcid": orcid}),
        ]
    )
    found = collection.catalogue.find_people("ren daoyi")
    assert {(p.affiliation, p.first_year, p.coauthors) for p in found} == {
        ("Bog U", 2030, ()),
        (None, None, ("Ivo Tarn",)),
    }
    collection.index([paper("D", {"name": "Orla Quill", "orcid": orcid})])
    collection.index([paper("E", "Orla Quill")])
    assert [collection.catalogue.find_people(n)[0].papers for n in ("venn", "quill")] == [3, 3]


def test_corrections_survive_imports_replace_rebuild_and_rollback(collection):
    papers = [paper("A", "Orla Venn"), paper("B", "Orla Quill")]
    papers += [paper(title, "Ivo Tarn", "Tove Skog") for title in "CDE"]
    collection.index(papers)
    with collection.writing() as writer:
        writer.rebuild()
    ids = {each.title: each.id for each in collection.papers()}
    assert "\t2 papers" in collection.run("people", "merge", "orla-venn", "orla-quill").stdout
    assert collection.run("people", "split", "ivo-tarn", ids["E"]).stdout.startswith("ivo-tarn-2\t")

    def check():
        firsts = [people_of(collection, title)[0] for title in "ABCDE"]
        assert firsts == ["orla-venn", "orla-venn", "ivo-tarn", "ivo-tarn", "ivo-tarn-2"]
        assert collection.catalogue.person("orla-quill").person == "orla-venn"

    check()
    with collection.writing() as writer:
        writer.rollback()
    check()
    collection.index([paper("F", "Ivo Tarn", "Tove Skog"), {**papers[4], "year": 2031}])
    check()
    collection.index([{**each, "venue": "Bog"} for each in papers], replace=True)
    check()
    with collection.writing() as writer:
        writer.rebuild()
    check()


def test_a_merge_shows_the_chosen_name_and_a_split_gives_back_ids_and_names(
    collection, new_collection
):
    names = {"A": "O. Venn", "B": "Orla Quill", "C": "Orla Quill", "D": "Orla Tarn"}
    collection.index([paper(title, name) for title, name in names.items()])
    ids = {each.title: each.id for each in collection.papers()}
    with collection.writing() as writer:
        assert PeopleEditor(writer).merge(["o-venn", "orla-quill"]).name == "O. Venn"
        assert PeopleEditor(writer).merge(["orla-tarn", "o-venn"]).name == "Orla Tarn"
        write_backup(writer, file := io.BytesIO())
    file.seek(0)
    copy = new_collection()

    def shown():
        people = map(copy.catalogue.person, ("o-venn", "orla-quill", "orla-tarn"))
        return [(person.person, person.name, person.papers) for person in people]

    with read_backup(file, "the backup", copy.messages) as backup, copy.writing() as writer:
        restore(writer, backup)
        assert shown() == [("orla-tarn", "Orla Tarn", 4)] * 3
        # Whichever side is named, the papers decide who keeps the id.
        assert PeopleEditor(writer).split("orla-tarn", [ids["D"]]).person == "orla-tarn"
        assert shown()[::2] == [("o-venn", "O. Venn", 3), ("orla-tarn", "Orla Tarn", 1)]
        PeopleEditor(writer).split("o-venn", [ids["B"], ids["C"]])
    assert shown() == [
        ("o-venn", "O. Venn", 1),
        ("orla-quill", "Orla Quill", 2),
        ("orla-tarn", "Orla Tarn", 1),
    ]


def test_each_split_makes_one_more_person_and_a_merge_joins_them_again(collection):
    names = {"A": "Orla Venn", "B": "Orla Venn", "C": "Orla Quill", "D": "Orla Quill"}
    collection.index([paper(title, name) for title, name in names.items()])
    ids = {each.title: each.id for each in collection.papers()}
    before = addresses(collection)
    with collection.writing() as writer:
        editor = PeopleEditor(writer)
        editor.merge(["orla-quill", "orla-venn"])
        parted = [editor.split("orla-quill", [ids[title]]).person for title in "AB"]
        assert parted == ["orla-venn-2", "orla-venn"]
        editor.merge(["orla-venn", "orla-venn-2"])
    assert addresses(collection) == before


def test_impossible_corrections_say_why(collection):
    collection.index([paper("A", "Orla Venn"), paper("B", "Ivo Tarn")])
    ids = {each.title: each.id for each in collection.papers()}
    with collection.writing() as writer:
        editor = PeopleEditor(writer)
        for attempt, message in [
            (lambda: editor.merge(["orla-venn", "nobody"]), "Nobody has the id"),
            (lambda: editor.merge(["orla-venn", "orla-venn"]), "already one"),
            (lambda: editor.split("orla-venn", [ids["B"]]), "has no paper"),
            (lambda: editor.split("orla-venn", [ids["A"]]), "but not all"),
        ]:
            with pytest.raises(PaperfacetError, match=message):
                attempt()


def test_small_imports_give_the_people_of_one_large_import(collection, new_collection):
    chance = random.Random(3)
    names = [
        f"{g} {f}" for g in ("Orla", "O.", "Otto", "Wei", "W.") for f in ("Venn", "Wang", "Li")
    ]
    papers = [paper(f"P{n}", *chance.sample(names, 3), year=2020 + n % 9) for n in range(40)]
    for first in range(0, 40, 8):
        collection.index(papers[first : first + 8])
    whole = new_collection()
    whole.index(papers)
    assert partition(collection) == partition(whole)
