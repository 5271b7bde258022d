"""Pages, lists, feeds and schedules ordered by likeness, on invented papers."""

import io
from datetime import UTC, datetime
from itertools import count
from types import SimpleNamespace
from urllib.parse import urlencode

import feedparser
import pytest

from tests.webapp.conftest import Page
from webapp.app import create_app
from webapp.views import feeds

SUBJECTS = {
    "Moss": "Sphagnum moss stores carbon in waterlogged peat bogs.",
    "Tide": "Lunar gravity drives tidal currents through coastal estuaries.",
    "Bee": "Honeybee colonies choose flowers by waggle dances.",
}
ODD = 'Moss <img src=x> & "co"'
RECOMMENDED = "section[@id='recommended']"


def paper(subject, n, session="Talks"):
    return {
        # No word of a title is shared with another subject.
        "title": f"{subject} {subject[0]}{n}",
        "abstract": SUBJECTS[subject],
        "authors": [f"Orla Venn{subject}{n}"],
        "kind": "oral" if n % 2 else "poster",
        "date": "2031-07-01",
        "upvotes": 9 * (subject == "Bee"),
        # Each talk has its own time, and the subjects take turns.
        "events": [{"session": session, "start": f"2031-07-08T1{n}:{10 * len(subject)}"}],
    }


@pytest.fixture(scope="module")
def site(new_collection):
    collection, days, log = new_collection(), count(1), io.StringIO()
    clock = SimpleNamespace(now=lambda zone: datetime(2002, 1, next(days), tzinfo=UTC))
    first = [paper(subject, n) for subject in SUBJECTS for n in range(4)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("indexer.schema.imports.datetime", clock)
        collection.index([*first, {**paper("Moss", 0, "Keynote"), "title": ODD, "authors": []}])
        collection.index([paper("Tide", 4), paper("Bee", 4)])
    client = create_app(collection.settings, collection.engine, log=log).test_client()
    ids = {hit["title"]: hit["id"] for hit in client.get("/api/search").json["hits"]}

    def visit(address):
        with client.get(address, follow_redirects=True) as response:
            assert response.status_code == 200, address
            return Page(response)

    def like(*titles, name="like"):
        return urlencode([(name, ids[title]) for title in titles])

    return SimpleNamespace(client=client, ids=ids, visit=visit, like=like, log=log)


def subjects(titles):
    return [title.split()[0] for title in titles]


def recommended(page):
    return page.texts("h3[@class='title']")


def test_a_page_says_when_none_of_its_papers_is_alike(site):
    def remarks(query):
        return site.visit(f"/search?{site.like('Tide T1')}&{query}").texts("p[@class='remark']")

    assert "No paper on this page resembles an example." in remarks("q=honeybee")
    assert remarks("q=honeybee&sort=newest") == remarks("") == []


def test_a_paper_leads_to_those_like_it(site):
    page = site.visit(site.visit(f"/papers/{site.ids['Tide T1']}").href("More like this"))
    assert subjects(page.titles[:4]) == ["Tide"] * 4 and "Tide T1" not in page.titles
    assert page.texts("title")[0].startswith("Like Tide T1")
    assert page.texts("nav[@class='sorts']/a[@aria-current]") == ["Most alike"]
    assert not page.all("span[@class='resembles']"), "one example needs no explaining"
    assert page.href("Remove Like Tide T1") == "/search"


def test_each_hit_names_its_example_and_every_link_keeps_them(site):
    state = f"{site.like(ODD, 'Tide T1')}&{site.like('Tide T2', name='not_like')}"
    page = site.visit(f"/search?{state}")
    reasons = page.texts("span[@class='resembles']")
    expected = {"Moss": f"Like {ODD}", "Tide": "Like Tide T1"}
    assert reasons[:7] == [expected[it] for it in subjects(page.titles[:7])]
    assert "Tide T2" not in page.titles and not page.all("img[@src='x']")
    for label in ("Feed", "BibTeX", "Newest", "Advanced", "Schedule", "Trends"):
        assert state in page.href(label, "body" if label == "Advanced" else "main"), label
    kept = page.all("span[@id='kept']/input")
    assert urlencode([(it.get("name"), it.get("value")) for it in kept]) == state
    assert page.href("Remove Dismissed 1 paper") == f"/search?{site.like(ODD, 'Tide T1')}"
    assert page.href("Clear all") == "/search"


def test_many_examples_share_a_chip_and_an_unknown_one_is_named(site):
    known = site.like("Moss M1", "Tide T1", "Bee B1")
    page = site.visit(f"/search?{known}&like=gone")
    assert page.href("Remove Like 4 papers") == "/search"
    assert page.href("Remove Like a paper that is not here (gone)", "details") == f"/search?{known}"
    (hint,) = site.visit(f"/search?{known}&like=gone&lang=zh").texts("p[@class='remark']")
    site.client.delete_cookie("lang")
    assert "示例" in hint


def test_the_advanced_form_keeps_every_filter(site):
    filters = f"not_keyword=x&venue=y&kind=oral&year_from=2030&{site.like('Moss M1')}"
    form = site.visit(site.visit(f"/search?q=peat&sort=oldest&{filters}").href("Advanced"))
    inputs = form.all("form[@class='advanced']//input")
    sent = urlencode([(it.get("name"), it.get("value", "")) for it in inputs])
    assert site.client.get(f"/advanced?{sent}").location == f"/search?q=peat&{filters}"


def test_a_shared_list_recommends_and_dismisses_without_a_script(site):
    page = site.visit(f"/list?ids={site.ids['Moss M1']},{site.ids['Bee B1']}")
    titles = recommended(page)
    assert set(subjects(titles[:4])) == {"Moss", "Bee"} and not {*titles} & {*page.titles}
    expected = [f"Like {it} {it[0]}1" for it in subjects(titles[:4])]
    assert page.texts("span[@class='resembles']")[:4] == expected
    fewer = site.visit(page.href(f"Dismiss: {titles[0]}"))
    assert titles[0] not in recommended(fewer) and titles[1] in recommended(fewer)
    assert titles[0] not in site.visit(fewer.href("More, with filters")).titles
    twin = site.client.get(fewer.href("This page as JSON")).json
    assert [hit["title"] for hit in twin["recommended"]] == recommended(fewer)
    assert recommended(site.visit(fewer.href("Undo", RECOMMENDED))) == titles


def test_nothing_listed_or_dismissed_is_recommended_past_the_limit_of_like(site, monkeypatch):
    monkeypatch.setattr("webapp.presenters.recommended.MAX_EXAMPLES", 1)
    ids = ",".join(site.ids[it] for it in ("Tide T1", "Tide T2", "Bee B1"))
    dismissed = ",".join([*(f"gone{n}" for n in range(900)), site.ids["Tide T0"]])
    sent = {"ids": ids, "not_like": dismissed}
    text = site.client.post("/list/recommended", data=sent).text
    page = Page(SimpleNamespace(text=f"<div>{text}</div>"))
    assert set(recommended(page)[:2]) == {"Tide T3", "Tide T4"}
    assert not {"Tide T2", "Tide T0", "Bee B1"} & set(recommended(page))


def test_no_link_to_dismiss_outgrows_a_request_line(site):
    dismissed = ",".join(f"{n:012}" for n in range(400))
    page = site.visit(f"/list?ids={site.ids['Tide T1']}&not_like={dismissed}")
    assert recommended(page) and not page.all("a[@class='dismiss']")
    assert max(len(it.get("href")) for it in page.all("main//a")) < 8000


def test_a_day_is_ordered_by_likeness_before_upvotes(site):
    assert subjects(site.visit("/daily").titles[:1]) == ["Bee"]
    assert subjects(site.visit(f"/daily?{site.like('Tide T1')}").titles[:4]) == ["Tide"] * 4


def test_a_session_lists_its_examples_and_then_the_most_alike(site):
    def rows(page):
        return page.texts("h4[@class='title']")

    state = f"session=Talks&size=5&{site.like('Tide T1')}"
    pages = [site.visit(f"/schedule?{state}&page={n}") for n in (1, 2, 3)]
    assert rows(pages[0])[0] == "Tide T1" and subjects(rows(pages[0])[1:5]) == ["Tide"] * 4
    assert sorted(it for page in pages for it in rows(page)) == sorted({*site.ids} - {ODD})
    assert "Tide T1" in site.client.get(pages[0].href("Add to calendar")).text
    answer = site.client.get(f"/api/schedule?{state}").json
    (session,) = answer["days"][0]["sessions"]
    assert [it["title"] for it in session["examples"]] == ["Tide T1"]
    assert session["papers"][0]["like"]["title"] == "Tide T1"
    assert answer["total"] == site.client.get(f"/api/search?{state}").json["total"] == 13
    assert ODD in rows(site.visit(f"/schedule?session=Keynote&{site.like(ODD)}"))
    assert ODD not in rows(site.visit(f"/schedule?q=tidal&{site.like(ODD)}"))


def test_a_feed_ranks_the_newest_additions(site, monkeypatch):
    def entries(state):
        return feedparser.parse(site.client.get(f"/feed.atom?{state}").data).entries

    state = site.like("Tide T1")
    ranked = [
        it["title"] for it in site.client.get(f"/api/search?{state}").json["hits"] if it["like"]
    ]
    assert [it.title for it in entries(state)] == ranked
    assert entries(state)[0].summary.startswith("Like “Tide T1”.")
    assert entries("like=gone") == []
    monkeypatch.setattr(feeds, "_RANKED_ADDITIONS", 1)
    assert [it.title for it in entries(site.like("Tide T2"))] == ["Tide T4"]


def test_the_log_holds_no_paper_of_a_reader(site):
    id = site.ids["Bee B3"]
    site.visit(f"/search?q=waggle&like={id}&not_like={id}")
    site.visit(f"/list?ids={id}&not_like={id}")
    assert '"q=waggle"' in site.log.getvalue() and id not in site.log.getvalue()
