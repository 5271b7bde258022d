"""The host's fields through imports, configuring, undoing and backups. The papers are invented."""

import json

import pytest

from indexer.errors import ConfigurationError
from indexer.ingest.column_types import doubts, guessed_field
from indexer.manage.delete import delete_import
from indexer.schema.configuration import HostField

FUNDER = '[[fields]]\ncolumn = "Funding Agency"\nfacet = true\n'
ROWS = [
    {
        "title": "Moss census",
        "Funding Agency": "NSF; ERC",
        "Score": "4,5",
        "publisher": "Bog Press",
    },
    {"title": "Fern kernels", "Funding Agency": "NSF", "Score": "3", "Status": "to read"},
    {"title": "Peat maps", "Funding Agency": ""},
]


def counts(collection, facet="funding_agency"):
    return {value.label: value.count for value in collection.search().facets.get(facet, ())}


@pytest.mark.parametrize(
    "cells, expected",
    [
        (["NSF; ERC", "NIH"], {}),
        (["007", "012", "120"], {}),
        (["Bio > Moss", "Chemistry", "Bio->Fern"], {"type": "tree"}),
        (["Biology > Botany", "Soil"], {"type": "tree"}),
        (["约翰·史密斯", "张三", "李四"], {}),
        (["<b>NSF</b>", "<b>ERC</b>", "p > 2", "NIH"], {}),
        (["3", "12"], {"type": "number"}),
        (["4,5", "1.234"], {"type": "number", "decimal": ","}),
        (["4.5", "1,234"], {"type": "number", "decimal": "."}),
    ],
)
def test_a_columns_type_follows_from_its_cells(cells, expected):
    assert guessed_field("Own", cells) == HostField("Own", facet=True, **expected)


@pytest.mark.parametrize(
    "type, cells, said",
    [
        ("number", ["3", "high"], "not numbers, such as 'high'"),
        ("number", ["1,234"], "read '1,234' as 1234"),
        ("list", ["NSF, ERC"], 'separator = ","'),
        ("list", ["x" * 1001], "over 1,000 characters"),
        ("tree", ["Bio/Moss"], 'levels = "/"'),
    ],
)
def test_a_doubtful_cell_is_named(type, cells, said):
    (notice,) = doubts(HostField("Own", type=type), cells)
    assert said in notice


def test_a_column_becomes_a_facet_with_its_import_or_afterwards(collection):
    collection.index(ROWS, facets=["funding agency"])
    assert counts(collection) == {"NSF": 2, "ERC": 1}
    assert "columns not used: Score (" in collection.messages.text
    report = collection.index(ROWS, facets=["Score", "Publisher", "Status", "Funding Agency"])
    assert report.counts == {"unchanged": 3}
    assert counts(collection, "score") == {"3": 1, "4.5": 1}
    assert counts(collection, "publisher") == {"Bog Press": 1}
    assert counts(collection, "status") == {"to read": 1}
    assert collection.generations.previous() is None


@pytest.mark.parametrize(
    "column, said",
    [
        ("Funding Agenci", "Did you mean 'Funding Agency'?"),
        ("Year", "built-in facet"),
        ("Paper title", "built-in field `title`"),
    ],
)
def test_a_wrong_column_changes_nothing(collection, column, said):
    collection.index(ROWS[:1])
    with pytest.raises(ConfigurationError, match=said):
        collection.index(ROWS, facets=["Score", column])
    with pytest.raises(ConfigurationError, match=said):
        collection.configure(f'[site]\ntitle = "Moss"\n[[fields]]\ncolumn = "{column}"')
    assert len(collection.papers()) == 1 and not collection.catalogue.summary().configuration


def test_a_changed_cell_replaces_the_old_one_and_undoing_brings_that_back(collection):
    collection.configure(FUNDER)
    collection.index(ROWS)
    ids, changed = {paper.id for paper in collection.papers()}, {**ROWS[0], "Funding Agency": "DFG"}
    assert collection.index([changed, *ROWS[1:]]).counts == {"updated": 1, "unchanged": 2}
    assert counts(collection) == {"DFG": 1, "NSF": 1}
    assert collection.index(ROWS).counts == {"updated": 1, "unchanged": 2}
    assert counts(collection) == {"NSF": 2, "ERC": 1}
    with collection.writing() as writer:
        writer.rebuild()
        delete_import(writer, 3)
    assert counts(collection) == {"DFG": 1, "NSF": 1}
    assert {paper.id for paper in collection.papers()} == ids


def test_importing_a_file_again_brings_back_what_another_layout_changed(collection):
    first = {"title": "Moss census", "doi": "10.5555/a", "year": 2031, "Funding Agency": "NSF"}
    other = {"title": "Moss census", "doi": "10.5555/a", "funding agency": "DFG、ERC"}
    collection.index([first], facets=["Funding Agency"])
    collection.index([other])
    assert counts(collection) == {"DFG": 1, "ERC": 1}
    assert collection.index([first]).counts == {"updated": 1} and counts(collection) == {"NSF": 1}
    assert collection.index([first]).counts == {"unchanged": 1}
    assert "columns not used" not in collection.messages.text


def test_spellings_of_one_language_or_one_path_are_one_value(collection):
    cells = [("en", "Bio > Moss"), ("eng", "bio > moss"), ("English", "Bio > Moss"), ("ger", "BIO")]
    rows = [{"title": f"Moss {n}", "language": it[0], "Theme": it[1]} for n, it in enumerate(cells)]
    collection.index(rows, facets=["language", "Theme"])
    assert counts(collection, "language") == {"English": 3, "German": 1}
    (root,) = collection.search().facets["theme"]
    assert [(it.label, it.count) for it in (root, *root.children)] == [("Bio", 4), ("Moss", 3)]
    assert collection.search("theme：moss", theme="BIO>MOSS").total == 3


def test_a_rollback_undoes_the_configuration_of_a_restore(collection):
    collection.index(ROWS, facets=["Score"])
    assert collection.run("backup", collection.folder / "backup").returncode == 0
    collection.configure('[site]\ntitle = "Moss"')
    assert "public: Score" in collection.run("restore", collection.folder / "backup").stderr
    with collection.writing() as writer:
        writer.rollback()
        assert (writer.configuration().site.title, writer.configuration().fields) == ("Moss", ())


def test_rows_of_one_entry_add_up_and_a_moved_event_leaves_its_old_session(collection):
    rows = [{"title": "Moss census", "session": name, "Tag line": name} for name in ("Oral", "A")]
    collection.index(rows, facets=["Tag line"])
    assert counts(collection, "session") == counts(collection, "tag_line") == {"A": 1, "Oral": 1}
    collection.index([rows[0], {**rows[1], "session": "B"}])
    assert counts(collection, "session") == {"B": 1, "Oral": 1}
    assert counts(collection, "tag_line") == {"A": 1, "Oral": 1}


def test_a_label_needs_no_new_generation(collection):
    collection.index(ROWS, facets=["Funding Agency"])
    before = collection.generations.current()
    collection.configure(FUNDER + 'label = "Funder"\n[facets]\norder = ["year", "funding_agency"]')
    facets = collection.search().schema.facets
    assert list(facets)[:2] == ["year", "funding_agency"]
    assert facets["funding_agency"].title == "Funder" and collection.generations.current() == before


def test_a_rollback_keeps_its_target_and_does_not_show_a_removed_field(collection):
    collection.index(ROWS, facets=["Score"])
    collection.index(ROWS[:1], replace=True)
    collection.configure(FUNDER)
    with collection.writing() as writer:
        assert writer.rollback() == 3
    assert counts(collection) == {"NSF": 2, "ERC": 1}
    assert {name for paper in collection.papers() for name in paper.extra} == {"funding_agency"}
    with collection.writing() as writer:
        assert writer.rollback() == 1


def test_the_commands_and_a_backup_carry_configuration_and_private_columns(
    collection, new_collection
):
    def run(sandbox, *arguments):
        done = sandbox.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    folder, other = collection.folder, new_collection()
    collection.index(ROWS)
    (folder / "logo.svg").write_text("<svg />")
    (folder / "site.toml").write_text(
        f'[site]\nlogo = "logo.svg"\n{FUNDER}', "utf-8-sig", newline="\r\n"
    )
    run(collection, "configure", folder / "site.toml")
    run(collection, "backup", folder / "backup")
    run(other, "restore", folder / "backup")

    # The logo's file is not beside this one.
    score = '[[fields]]\ncolumn = "Score"\ntype = "number"\nfacet = true\n'
    (other.folder / "site.toml").write_text(run(other, "configure") + score)
    run(other, "configure", other.folder / "site.toml")
    assert other.catalogue.schema(fresh=True).configuration.logo == b"<svg />"
    found = run(other, "export", "--filter", "funding_agency=nsf", "--filter", "score_from=4")
    assert json.loads(found)["extra"] == {"funding_agency": ["NSF", "ERC"], "score": [4.5]}
    refused = other.run("search", "--filter", "funder=NSF")
    assert refused.returncode == 2 and "no facet 'funder'" in refused.stderr
