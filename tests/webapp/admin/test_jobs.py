"""Importing, undoing and correcting through the admin pages. The papers are invented."""

import io
import os
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice

import psutil
import pytest
from filelock import FileLock
from hypothesis import given
from hypothesis import strategies as st

from tests.pdfs import paper_pdf
from tests.webapp.admin.host import Host, end_jobs, figures, job_processes
from webapp.admin.jobs import in_turn
from webapp.admin.uploads import safe_filename

TABLE = """Rubrik,authors,shelf
Moss <img src=x> games,Orla Venn,A
,Amos Tarn,B
Fern video,Ren Daoyi,C
"""
SIMPLE = "title,authors\nPeat clocks,Orla Venn\n"


@pytest.fixture
def collection(collection):
    yield collection
    end_jobs(collection)


def test_a_folder_is_uploaded_with_its_paths_so_that_its_export_finds_its_pdfs(
    collection, monkeypatch
):
    host = Host(collection).sign_in().run_jobs_here(monkeypatch)
    library = "".join(
        f"@article{{k{n}, title = {{Census {n}}}, file = {{files/{n}/main.pdf}}}}" for n in (1, 2)
    )
    files = {"../Export/library.bib": library.encode(), "../Export/.DS_Store": b"\0"}
    files["../Export/files/2/main.pdf"] = paper_pdf("Tables", ["Orla Venn"], "Hummocks in grams.")
    folder = [(io.BytesIO(content), name) for name, content in files.items()]
    preview = host.awaited(host.post("/admin/upload", folder=folder))
    assert "From upload/Export/files/2/main.pdf" in preview.texts("p[@class='facts']")
    host.decide(preview, "import")
    assert collection.titles("hummocks", scope="fulltext") == ["Census 2"]
    assert (len(collection.papers()), host.uploads()) == (2, [])


def test_a_file_is_previewed_adjusted_imported_and_undone(collection, monkeypatch):
    collection.index([{"title": "Tidal lattices"}])
    host = Host(collection).sign_in().run_jobs_here(monkeypatch)
    preview = host.upload(TABLE, name="../../蕨 list.csv")
    assert "--map" not in preview.response.text and not preview.all("button[@value='import']")
    assert "Rubrik" in [option.get("value") for option in preview.all("datalist/option")]

    options = {"column_title": "Rubrik", "venue": "Bog Days", "year": "2031"}
    # Options that were not previewed are not imported.
    preview = host.decide(preview, "import", **options)
    assert figures(preview) == {"records": 2, "skipped": 0, "rejected": 1}
    assert preview.texts("strong[@class='title']") == ["Moss <img src=x> games", "Fern video"]
    assert "Columns not used: shelf" in preview.texts("ul[@class='notices']")[0]
    assert len(collection.papers()) == 1

    report = host.decide(preview, "import", **options)
    assert figures(report)["added"] == 2 and report.texts("td")[0] == "蕨 list.csv:3"
    assert "removed" not in figures(report)
    assert collection.titles("fern", venue="Bog Days", year=2031) == ["Fern video"]
    assert host.uploads() == []
    assert host.post(preview.address, action="import", **options).location == report.address

    overview = host.get("/admin")
    assert overview.texts("ul[@id='imports']//strong")[0] == "蕨 list.csv"
    undo = overview.href("Undo import 2")
    question = host.get(undo)
    assert figures(question) == {"removed": 2, "changed": 0, "left": 1}
    assert "no longer" in host.awaited(host.post(undo, time="another")).response.text
    host.awaited(host.post(undo, time=question.all("input[@name='time']")[0].get("value")))
    assert collection.titles() == ["Tidal lattices"]


def test_a_source_keeps_the_collection_in_step_and_names_what_goes(
    collection, tmp_path, monkeypatch
):
    rows = "id,title,authors\n1,Peat clcoks,Orla Venn\n2,Fern video,Amos Tarn\n3,Moss,Ren Daoyi\n"
    (first := tmp_path / "lab.csv").write_text(rows)
    collection.index(first, source="Lab list")
    host = Host(collection).sign_in().run_jobs_here(monkeypatch)
    offered = host.get("/admin").all("datalist[@id='sources']/option")
    assert [option.get("value") for option in offered] == ["Lab list"]

    rows = rows.replace("clcoks", "clocks").replace("2,Fern video,Amos Tarn", "4,Tides,Edda Ruvik")
    assert host.upload(rows, source="Lab").texts("p[@id='of-source']") == [
        "“Lab” is a new source. It does not replace those in use: Lab list."
    ]
    known = ["This replaces what the source “Lab list” gave before."]
    assert host.upload(rows, source="LAB list").texts("p[@id='of-source']") == known
    preview = host.upload(rows, source=" Lab  list")
    assert preview.texts("section/h2") == ["1 new, 1 changed, 1 known, 1 about to go"]
    assert preview.texts("details[@id='gone']//li") == ["Fern video"]
    assert "Import, and remove 1 paper" in preview.texts("button")
    assert "Fern video" in collection.titles()
    assert figures(host.decide(preview, "import", source="Lab list"))["removed"] == 1
    assert sorted(collection.titles()) == ["Moss", "Peat clocks", "Tides"]

    overview = host.get("/admin")
    assert overview.texts("ul[@id='imports']//span[@class='tag']") == ["Source: Lab list"]
    assert "1 removed" in overview.texts("ul[@id='imports']//span[@class='figure']")
    assert overview.texts("details[@id='replaced']/summary") == ["1 replaced import"]
    question = host.get(overview.href("Undo import 2"))
    assert figures(question).items() >= {"removed": 1, "restored": 1, "left": 3}.items()
    assert question.texts("ul[@class='titles']/li") == ["Tides"]


def test_a_preview_names_what_leaves_a_source_but_stays(collection, monkeypatch):
    fern = {"title": "Fern video", "doi": "10.5555/fern"}
    collection.index([fern])
    collection.index([fern], source="Lab list")
    preview = (
        Host(collection).sign_in().run_jobs_here(monkeypatch).upload(SIMPLE, source="Lab list")
    )
    assert preview.texts("details[@id='kept']//li") == ["Fern video"]


def test_an_upload_ends_the_demo_on_every_worker_and_is_then_enriched(collection, new_collection):
    demo = new_collection()
    demo.index([{"title": "A demo"}], invented=True)
    host, other = (Host(collection, demo=demo.name) for _ in range(2))
    assert other.get("/search").titles == ["A demo"]
    host.decide(host.sign_in().upload(SIMPLE), "import")
    assert other.get("/search").titles == ["Peat clocks"]
    assert demo.titles() == ["A demo"]
    psutil.wait_procs(job_processes(collection), timeout=120)
    assert collection.papers()[0].inferred_keywords


@pytest.mark.long
def test_a_killed_job_says_so_and_can_be_run_again(collection):
    collection.index([{"title": "Tidal lattices"}])
    host = Host(collection).sign_in()
    preview = host.upload(SIMPLE, replace="y")
    assert "Replace 1 paper with 1" in preview.texts("button")
    assert preview.texts("details[@id='gone']//li") == ["Tidal lattices"]
    with collection.writing():
        started = host.post(preview.address, action="import", replace="y")
        waiting = Host(collection).sign_in().get(started.location)
        assert waiting.all("progress") and waiting.all("noscript/meta[@http-equiv='refresh']")
        end_jobs(collection)
        report = host.awaited(started)
    assert "process was killed" in report.response.text
    assert "Stopped" in host.get("/admin").texts("ul[@id='jobs']//span")
    host.decide(host.decide(report, "preview", replace="y"), "import", replace="y")
    assert collection.titles() == ["Peat clocks"]


def test_uploads_are_discarded_or_swept_away(collection, monkeypatch):
    host = Host(collection).sign_in().run_jobs_here(monkeypatch)
    first, _ = host.upload(SIMPLE), host.upload("import os", name="msgspec.py")
    host.post(first.address, action="discard")
    [left] = host.uploads()
    os.utime(left.parent, (0, 0))
    host.get("/admin")
    assert host.uploads() == []
    assert "no longer here" in host.decide(first, "preview").response.text


def test_rare_options_stay_folded_until_one_is_set(collection, monkeypatch):
    host = Host(collection).sign_in().run_jobs_here(monkeypatch)
    assert not host.get("/admin").all("details[@open]")
    preview = host.upload(SIMPLE, names="last-first", dates="By content")
    assert preview.texts("details[@open]/summary") == ["Names, dates and encoding"]
    assert "last-first" in preview.texts("option[@selected]")


def test_bad_forms_and_addresses_get_a_message(collection):
    host = Host(collection).sign_in()
    assert "Choose a file." in host.post("/admin/upload", files="/a/path/on/the/server").text
    for field in ({"year": "soon"}, {"format": "papyrus"}, {"source": "s" * 101}):
        answer = host.post("/admin/upload", files=(io.BytesIO(b"x"), "a.csv"), **field)
        assert answer.status_code == 400 and "aria-invalid" in answer.text
    for address in ("jobs/..", "jobs/" + "0" * 24, "imports/7/undo", "people/nobody/split"):
        assert host.client.get(f"/admin/{address}").status_code == 404
    assert host.uploads() == []


def test_people_are_merged_and_split(collection, monkeypatch):
    collection.index(
        [{"title": "Moss", "authors": ["Orla Venn"]}, {"title": "Fern", "authors": ["Orla Tarn"]}]
    )
    host = Host(collection).sign_in().run_jobs_here(monkeypatch)
    ids = [
        box.get("value") for box in host.get("/admin/people?q=orla").all("input[@name='person']")
    ]
    ticked = host.get("/admin/people", query_string={"q": "nobody", "person": ids[0]})
    assert len(ticked.all("main//input[@checked]")) == 1
    assert "at least two" in host.get(f"/admin/people/merge?person={ids[0]}").response.text
    host.awaited(host.post("/admin/people/merge", person=ids, keep=ids[1]))
    assert {paper.authors[0].person for paper in collection.papers()} == {ids[1]}

    split = f"/admin/people/{ids[1]}/split"
    papers = [box.get("value") for box in host.get(split).all("input[@name='paper']")]
    assert host.post(split, paper=papers).status_code == 400
    host.awaited(host.post(split, paper=papers[0]))
    assert len({paper.authors[0].person for paper in collection.papers()}) == 2


def test_of_the_jobs_that_end_while_one_enriches_only_one_waits(tmp_path):
    runs = []
    with ThreadPoolExecutor(3) as pool, FileLock(tmp_path / "working.lock"):
        later = [pool.submit(in_turn, tmp_path, lambda: runs.append(1)) for _ in range(3)]
        assert len(list(islice(as_completed(later, timeout=30), 2))) == 2
        assert runs == []
    assert runs == [1]


@given(st.text(st.characters() | st.sampled_from("./\\- \0")))
def test_any_file_name_becomes_a_plain_one(given):
    name = safe_filename(given)
    assert name[0] not in ".-" and not set(name) & set("/\\\0") and len(name.encode()) < 255


def test_the_paths_of_attachments_are_not_offered_as_a_facet(collection, monkeypatch):
    host = Host(collection).sign_in().run_jobs_here(monkeypatch)
    preview = host.upload("title,Shelf,File Attachments\nMoss,A,/home/ada/moss.pdf\n")
    assert [box.get("value") for box in preview.all("input[@name='facet']")] == ["Shelf"]


def test_a_notice_names_the_forms_field_and_leaves_the_files_own_words_alone(
    collection, monkeypatch
):
    host = Host(collection).sign_in().run_jobs_here(monkeypatch)
    preview = host.upload('title,"Shelf, row",my --year\nMoss,A,B\n')
    assert preview.texts("ul[@class='notices']/li") == [
        "Columns not used: Shelf, row ('A'), my --year ('B'). An import keeps them private; "
        "a tick under “Other columns” makes one a facet.",
        "No record has a venue or year; “Venue” and “Year” can supply it.",
    ]
    assert [option.get("value") for option in preview.all("datalist/option")] == [
        "Shelf, row",
        "my --year",
    ]
    refused = host.upload("title\nMoss\n", encoding="moss")
    assert "“Encoding”: there is no encoding 'moss'" in refused.texts("p[@role='alert']")[0]
