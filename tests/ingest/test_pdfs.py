"""Importing invented PDFs: alone, with their records, and as the attachments of an export."""

import io
import json

import pytest
from msgspec.structs import replace

from indexer.ingest.dedupe.merging import merge_all, merge_records
from indexer.ingest.read import extraction_cache
from indexer.ingest.read.outcomes import Notice, Read, Rejected
from indexer.ingest.read.reader import ReadOptions, read_paths
from indexer.manage.backup import read_backup, restore, write_backup
from indexer.manage.delete import delete_import
from indexer.manage.papers import PaperEditor
from indexer.paper import Paper
from indexer.pdf_copies import PdfCopies
from indexer.progress import Progress
from indexer.schema.records import SourceRecord
from tests.pdfs import encrypted_pdf, paper_pdf, scanned_pdf

TITLE = "Growth of Moss in Northern Bogs"
ABSTRACT = "We weigh the moss of twelve bogs over three summers, and find that it grows."
MOSS = paper_pdf(
    TITLE,
    ["Orla Venn", "Ivo Tarn"],
    ABSTRACT,
    ["Bogs are wet.", "The hummocks held liverwort."],
    references=["A. Marl. Tide tables. doi:10.5555/tide"],
    year=2019,
)
TABLES = paper_pdf("Supplementary Tables", ["Orla Venn"], "Raw weights.", ["Sphagnum, in grams."])
RECORD = {"title": "Growth of moss in northern bogs", "authors": ["O. Venn"], "year": 2020}


def saved(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def outcomes(*paths, cache=None):
    return list(read_paths(list(map(str, paths)), ReadOptions(), Progress(), cache))


def entry(key, title, file):
    return f"@article{{{key}, title = {{{title}}}, author = {{Venn, Orla}}, file = {{{file}}}}}\n"


def test_a_pdf_is_a_paper_until_its_record_outranks_it_and_again_after_an_undo(
    collection, tmp_path
):
    collection.index(saved(tmp_path / "papers" / "download", MOSS))
    (alone,) = collection.papers()
    assert (alone.title, alone.year, alone.references) == (TITLE, 2019, ("doi:10.5555/tide",))
    assert {"title", "authors", "abstract", "year"} <= set(alone.extracted)

    collection.index([RECORD])
    assert collection.index(tmp_path / "papers").counts == {"unchanged": 1}
    (paper,) = collection.papers()
    assert (paper.id, paper.title, paper.year) == (alone.id, RECORD["title"], 2020)
    assert [author.name for author in paper.authors] == ["O. Venn"]
    assert (paper.abstract, paper.extracted) == (ABSTRACT, ("abstract",))
    assert collection.titles("liverwort", scope="fulltext") == [RECORD["title"]]

    with collection.writing() as writer:
        delete_import(writer, 2)
    assert collection.titles("liverwort", scope="fulltext") == [TITLE]


def test_the_text_travels_in_a_backup_and_goes_with_its_import(
    collection, new_collection, tmp_path
):
    collection.index([RECORD])
    collection.index(saved(tmp_path / "moss.pdf", MOSS))
    (pdf_id,) = collection.papers()[0].pdf_ids
    copies = PdfCopies(collection.settings.home, collection.name)
    assert copies.path(pdf_id).read_bytes() == MOSS

    file, other = io.BytesIO(), new_collection()
    with collection.writing() as writer:
        write_backup(writer, file)
        delete_import(writer, 2)
        assert (list(writer.pdfs.texts.ids()), copies.has(pdf_id)) == ([], False)
    assert collection.search(has="fulltext").total == 0

    file.seek(0)
    with read_backup(file, "a backup", Progress()) as backup, other.writing() as writer:
        restore(writer, backup)
    (hit,) = other.search("liverwort", scope="fulltext").hits
    assert [passage.page for passage in hit.passages] == [2]


def test_an_export_brings_the_files_that_it_names_and_a_supplement_fills_no_gap(
    collection, tmp_path
):
    saved(tmp_path / "export" / "files" / "7" / "tables.pdf", TABLES)
    saved(tmp_path / "secret.pdf", MOSS)
    (tmp_path / "export" / "link.pdf").symlink_to(tmp_path / "secret.pdf")
    library = entry("a", "Bog weights", "Tables:files/7/tables.pdf:application/pdf")
    for key, path in enumerate(("../secret.pdf", tmp_path / "secret.pdf", "link.pdf")):
        library += entry(f"b{key}", f"Fern census {key}", path)
    collection.index(saved(tmp_path / "export" / "library.bib", library))
    assert [(it.title, it.abstract) for it in collection.papers() if it.pdf_ids] == [
        ("Bog weights", None)
    ]
    assert len(collection.papers()) == 4
    assert "3 of the PDFs that it names are missing, or lie outside" in collection.messages.text

    id = collection.search(has="fulltext").hits[0].paper.id
    with collection.writing() as writer:
        PaperEditor(writer).split(id)
    assert collection.catalogue.paper(id).title == "Bog weights"
    assert collection.titles("sphagnum", scope="fulltext") == ["Supplementary Tables"]


def test_a_column_of_missing_pdfs_is_not_offered_as_a_facet(tmp_path):
    found = outcomes(saved(tmp_path / "x.bib", entry("k", "Work", "gone/main.pdf")))
    assert [it.message.code for it in found if isinstance(it, Notice)] == ["missing_pdfs"]


def test_a_path_of_another_machine_finds_its_file_but_never_by_the_name_alone(tmp_path):
    saved(tmp_path / "storage" / "K1" / "main.pdf", MOSS)
    saved(tmp_path / "main.pdf", TABLES)
    named = (r"C:\Users\o\storage\K1\main.pdf", "/home/o/K2/main.pdf")
    library = "".join(entry(f"k{n}", f"Work {n}", it) for n, it in enumerate(named))
    found = outcomes(saved(tmp_path / "x.bib", library))
    papers = [it.paper for it in found if isinstance(it, Read) and not it.pdf]
    assert [(it.title, len(it.pdf_ids)) for it in papers] == [("Work 1", 0), ("Work 0", 1)]
    assert [it.message.code for it in found if isinstance(it, Notice)] == ["missing_pdfs"]


def test_a_pdf_that_the_host_joins_fills_gaps_whatever_its_title_and_a_later_file_replaces_it():
    record = Paper(title="Wachstum der Moose")
    first = Paper(title=TITLE, doi="10.5555/moss", extracted=("title", "doi"), pdf_ids=("1",))
    first = replace(first, references=("doi:10.5555/tide",))
    assert merge_all([record, first]).doi == "10.5555/moss"
    papers = (record, first, replace(first, references=(), pdf_ids=("2",)))
    paper = merge_records([SourceRecord(it, "", n, 0, file="a") for n, it in enumerate(papers)])
    assert (paper.title, paper.pdf_ids, paper.references) == (record.title, ("2",), ())


def test_a_bad_pdf_is_rejected_with_its_reason_and_a_good_one_is_extracted_once(
    tmp_path, monkeypatch
):
    files = {"a": scanned_pdf(), "b": encrypted_pdf(), "c": MOSS[:300], "d": b"", "e": MOSS}
    for name, content in files.items():
        saved(tmp_path / "pdfs" / f"{name}.pdf", content)
    *bad, good = outcomes(tmp_path / "pdfs", cache=tmp_path / "cache")
    assert all(isinstance(it, Rejected) for it in bad)
    assert len({it.reason for it in bad[:3]}) == 3

    asked, extract_all = [], extraction_cache.extract_all
    monkeypatch.setattr(
        extraction_cache, "extract_all", lambda it: extract_all(asked.extend(it) or it)
    )
    (again,) = outcomes(saved(tmp_path / "renamed.pdf", MOSS), cache=tmp_path / "cache")
    assert (again.paper, asked) == (good.paper, [])
    *bad_again, _ = outcomes(tmp_path / "pdfs", cache=tmp_path / "cache")
    assert (bad_again, asked) == (bad, [])
    assert [it.reason.code for it in bad_again] == [it.reason.code for it in bad]


@pytest.mark.parametrize("extracted", [["title", "nothing"], ["pdf_ids"]])
def test_a_native_record_marks_only_its_own_fields_as_extracted(read, extracted):
    record = {"format": "paperfacet/1", "title": "Moss", "pdf_ids": ["../x"]}
    (accepted,) = (it for it in read(json.dumps(record)) if not isinstance(it, Notice))
    assert accepted.paper.pdf_ids == ()
    assert isinstance(read(json.dumps(record | {"extracted": extracted}))[0], Rejected)
