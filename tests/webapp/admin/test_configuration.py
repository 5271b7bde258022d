"""Editing the configuration through the forms, as a browser sends them. The papers are invented."""

import io
import json
import re

import msgspec
import pytest
from werkzeug.datastructures import MultiDict

from indexer.schema.configuration import FooterLink, HostField
from tests.faults.make_stored import STORED
from tests.faults.stored_form import load
from tests.webapp.admin.host import Host, end_jobs
from tests.webapp.conftest import HOSTILE, Page
from tests.webapp.http.configured import WIDE_LOGO, store
from webapp.admin.field_forms import FieldsForm
from webapp.admin.job_status import JobStatus
from webapp.admin.tasks import Task

PAPERS = [
    {"title": "Moss games", "Funder": "NSF; ERC", "Region": "Europe > Norway", "Size": "large"},
    {"title": "Fern video", "funder": "NSF", "Remark": HOSTILE},
]
FIELDS = """
[[fields]]
column = "Funder"
label = {zh = "资助方"}
facet = true
separator = "\\n"

[[fields]]
column = "Region"
name = "place"
type = "tree"
facet = true
levels = " / "

[facets]
order = ["place", "year", "funder"]

[aliases.venue]
Bog = ["Mire"]
"""


@pytest.fixture
def host(collection, monkeypatch):
    collection.index(PAPERS)
    yield Host(collection).sign_in().run_jobs_here(monkeypatch)
    end_jobs(collection)


def stored(collection):
    return collection.catalogue.schema(fresh=True).configuration


def filled(page):
    """Return what the page's form would send."""
    (form,) = page.all("form[@class='settings']")
    values = {
        it.get("name"): it.get("value", "")
        for it in form.iter("input")
        if it.get("type") != "file" and (it.get("type") != "checkbox" or "checked" in it.attrib)
    }
    for select in form.iter("select"):
        chosen = next((it for it in select if "selected" in it.attrib), select[0])
        values[select.get("name")] = chosen.get("value")
    texts = {it.get("name"): (it.text or "").removeprefix("\r\n") for it in form.iter("textarea")}
    return values | texts


def send(host, page, changes):
    address = page.all("form[@class='settings']")[0].get("action")
    return host.client.post(address, data=filled(page) | changes)


def save(host, page, changes):
    response = send(host, page, changes)
    return host.awaited(response) if response.status_code == 303 else Page(response)


def alert(page):
    return " ".join(page.texts("main//*[@role='alert']"))


def test_one_click_makes_a_private_column_a_facet(host, collection):
    page = host.get("/admin/fields")
    assert page.texts("ul[@id='private']/li/div/strong") == ["Funder", "Region", "Remark", "Size"]
    assert page.texts("ul[@id='private']//span[@class='count']")[:2] == ["2 papers", "1 paper"]
    assert HOSTILE in page.texts("ul[@id='private']//span") and not page.all("main//img")

    page = save(host, page, {"facet": "Region"})
    assert "is now the facet region (a tree)" in page.texts("main//*[@role='status']")[0]
    assert "Region" not in page.texts("ul[@id='private']//strong")
    assert host.client.get("/api/search?region=Europe").json["total"] == 1

    page = save(host, page, {"facet": "Size"})
    assert "'size', which is a built-in name" in alert(page) and "paperfacet" not in alert(page)
    save(host, page, {"fields-1-name": "girth"})
    assert stored(collection).fields[1] == HostField("Size", "girth", facet=True)


def test_a_form_that_is_sent_as_it_came_changes_nothing(host, collection):
    site = '[site]\ntitle = {en = "A", zh = "甲"}\nintroduction = "a\\n\\nb"\nlogo = "../a.svg"\n'
    site += 'footer_links = [{label = "Help", url = "/help"}]\napi_origins = ["*"]\n'
    number = '[[fields]]\ncolumn = "Size"\nname = "girth"\ntype = "number"\ndecimal = ","'
    store(collection, site + FIELDS + number)
    before = stored(collection)
    for name in ("fields", "site", "toml"):
        assert not alert(save(host, host.get(f"/admin/{name}"), {}))
        assert stored(collection) == before


def test_the_order_follows_what_is_moved_renamed_or_removed(host, collection):
    store(collection, FIELDS)
    present, page = stored(collection), host.get("/admin/fields")

    def applied(changes):
        sent = {name: it for name, it in (filled(page) | changes).items() if it is not None}
        return FieldsForm(MultiDict(sent)).applied(present)

    assert applied({"fields-1-name": "area"}).facets.order == ("area", "year", "funder")
    assert applied({"fields-0-facet": None}).facets.order == ("place", "year")
    assert applied({"facets-2-position": "1"}).facets.order == ("funder", "place", "year")
    assert applied({"facets-0-position": "2"}).facets.order == ("year", "place", "funder")
    assert applied({"facets-0-position": "x", "facets-1-position": ""}) == present
    assert applied({"fields-1-position": "1"}).fields == present.fields[::-1]
    assert applied({"fields-1-type": "text"}).fields[1].levels == ""

    save(host, page, {"fields-1-remove": "y", "fields-0-label_en": "Money"})
    after = stored(collection)
    assert [it.label for it in after.fields] == [{"en": "Money", "zh": "资助方"}]
    assert (after.facets.order, after.aliases) == (("year", "funder"), present.aliases)
    assert "Norway" not in host.client.get("/api/search").text


def test_a_mistake_is_shown_beside_what_was_typed(host, collection, tmp_path):
    (on_server := tmp_path / "logo.svg").write_bytes(WIDE_LOGO)
    for name, changes, message in [
        ("fields", {"fields-0-column": "Regin", "fields-0-label_en": HOSTILE}, "mean 'Region'?"),
        ("fields", {"fields-0-column": "Year"}, "built-in facet"),
        ("fields", {"fields-0-label_zh": "甲"}, "needs a column"),
        ("site", {"accent": "red", "title_en": HOSTILE}, "“Accent colour”: 'red'"),
        ("site", {"embed_origins": "https://a.example/page"}, "may embed this one”"),
        ("site", {"footer_links-0-url": "javascript:x()"}, "“Footer links”"),
        ("toml", {"text": "[site]\ntitle = </textarea>"}, "line 2"),
        ("toml", {"text": f'[site]\nlogo = "{on_server}"'}, "is not the stored logo"),
    ]:
        page = save(host, host.get(f"/admin/{name}"), changes)
        assert message in alert(page)
        assert filled(page).items() >= changes.items()
    assert stored(collection).digest == ""


def test_no_form_that_a_browser_would_not_send_breaks_a_page(host):
    for name, changes in [
        ("fields", {"fields-0-column": "Funder", "fields-0-type": "table"}),
        ("fields", {f"fields-{n}-column": f"c{n}" for n in range(300)}),
        ("fields", {"fields-7-known_as": "x", "fields-7-label_en": "x", "facets-99-position": "1"}),
        ("site", {"logo_name": "a.png", "logo_content": "é"}),
        ("toml", {"text": "#" * 600_000}),
    ]:
        assert send(host, host.get(f"/admin/{name}"), changes).status_code == 400
    assert host.client.get("/admin/site?job=../x").status_code == 200


def test_an_uploaded_logo_outlasts_a_mistake_and_can_be_removed(host, collection):
    for image, message in ((b"words", "is not a PNG"), (WIDE_LOGO + bytes(3_000_000), "300 KB")):
        page = save(host, host.get("/admin/site"), {"logo": (io.BytesIO(image), "a.svg")})
        assert message in alert(page) and not filled(page)["logo_name"]
    page = save(host, page, {"logo": (io.BytesIO(WIDE_LOGO), "../b.svg"), "accent": "red"})
    link = {"footer_links-0-label_en": "Chairs", "footer_links-0-url": "chairs@example.org"}
    page = save(host, page, {"accent": "a51c30", "api_origins": "HTTPS://a.example/\r\n", **link})
    site = stored(collection).site
    assert (site.logo, site.accent, site.api_origins) == (
        "b.svg",
        "#a51c30",
        ("https://a.example",),
    )
    assert site.footer_links == (FooterLink("Chairs", "mailto:chairs@example.org"),)
    assert host.client.get(page.all("img")[0].get("src")).data == WIDE_LOGO
    save(host, page, {"remove_logo": "y"})
    assert stored(collection).logo == b""


def test_two_hosts_do_not_overwrite_each_other_unawares(host, collection, monkeypatch):
    # Jobs that wait for each other need processes of their own.
    monkeypatch.undo()
    page = host.get("/admin/site")
    store(collection, f'[site]\ntitle = "Theirs"\n{FIELDS}')
    page = save(host, page, {"title_en": "Mine", "accent": "red"})
    page = save(host, page, {"accent": ""})
    assert page.response.status_code == 409
    assert page.texts("pre/*") == ['- title = "Theirs"', '+ title = "Mine"']
    assert stored(collection).site.title == "Theirs"
    page = save(host, page, {})
    assert (stored(collection).site.title, len(stored(collection).fields)) == ("Mine", 2)

    # The other change comes while this one waits for its turn.
    present = stored(collection)
    with collection.writing() as writer:
        waiting = send(host, page, {"title_en": "Late"})
        writer.configure(msgspec.structs.replace(present, site=type(present.site)(title="First")))
    page = host.awaited(waiting)
    assert "Someone else" in alert(page) and filled(page)["title_en"] == "Late"
    assert stored(collection).site.title == "First"


def test_an_upload_makes_the_ticked_columns_facets(collection, monkeypatch):
    host = Host(collection).sign_in().run_jobs_here(monkeypatch)
    save(host, host.get("/admin/toml"), {"text": '[site]\r\ntitle = "Soon"'})
    preview = host.upload("title,Funder,Score,Size\nPeat clocks,DFG,4711,large\n")
    ticks = {it.get("value"): "disabled" in it.attrib for it in preview.all("*[@name='facet']")}
    assert ticks == {"Funder": False, "Score": False, "Size": True}
    assert "--facet" not in preview.response.text
    preview = host.decide(preview, "preview", facet="Funder", venue="Bog Days")
    assert [it.get("value") for it in preview.all("*[@name='facet'][@checked]")] == ["Funder"]
    report = host.decide(preview, "import", facet="Funder", venue="Bog Days")
    end_jobs(collection)
    assert re.search("the page “Fields” makes one a facet.*now the facet", report.texts("main")[0])
    assert host.client.get("/api/search?funder=DFG").json["hits"][0]["extra"] == {"funder": ["DFG"]}
    assert stored(collection).site.title == "Soon"


def test_a_collection_of_an_earlier_schema_says_so_until_a_change_upgrades_it(
    collection, monkeypatch
):
    load(collection, json.loads((STORED / "v1/collection.json").read_bytes())["indexes"])
    host = Host(collection).sign_in().run_jobs_here(monkeypatch)
    with collection.writing():
        assert "is being upgraded" in host.get("/admin/").response.text
    assert not alert(save(host, host.get("/admin/fields"), {"facets-1-position": "1"}))
    assert "earlier version" not in host.get("/admin/").response.text
    assert stored(collection).facets.order == ("year",)


def test_a_job_of_the_last_release_still_opens():
    task = b'{"type":"Import","upload":"a","files":["a.csv"],"options":{"replace":false}}'
    assert msgspec.json.decode(task, type=Task).facets == ()
    assert msgspec.json.decode(b'{"conclusion":"Done."}', type=JobStatus).columns == []
