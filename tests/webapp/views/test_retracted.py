"""A retracted paper is marked wherever it appears. The papers are invented."""

import pytest

from webapp.app import create_app

COMMON = {
    "authors": ["Orla Venn"],
    "abstract": "Moss tides grow on wet stone.",
    "featured": "2031-03-04",
    "session": "Bogs",
    "start": "2031-03-04T10:00:00+00:00",
}


@pytest.mark.long
def test_every_page_that_shows_a_retracted_paper_says_so(new_collection):
    collection = new_collection()
    titles = {"Moss tides and clocks": True, "Moss tides in wet stone": False}
    collection.index([COMMON | {"title": title, "retracted": it} for title, it in titles.items()])
    ids = {paper.retracted: paper.id for paper in collection.papers()}
    site = create_app(collection.settings, collection.engine).test_client()
    pages = ["/", "/search?q=moss", f"/papers/{ids[False]}", f"/list?ids={ids[True]}", "/schedule"]
    pages += ["/daily", "/authors/orla-venn", "/suggestions?q=moss", "/export?format=ics"]
    assert [page for page in pages if "Retracted" not in site.get(page).text] == []
    assert "[Retracted] Moss tides and clocks" in site.get("/feed.atom").text
    # The list of the other paper recommends the retracted one, which alone has the label.
    listed, recommended = site.get(f"/list?ids={ids[False]}").text.split(">Retracted<")
    assert "Moss tides in wet stone" in listed
    assert "Moss tides and clocks" in recommended
