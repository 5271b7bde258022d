"""Fetching a list of identifiers through the admin page, from a server on loopback."""

from dataclasses import replace

import pytest

from tests.sources.ids import services
from tests.sources.replay import Server, SteppedClock
from tests.webapp.admin.host import Host, figures
from tests.webapp.conftest import Page
from webapp.admin.running import imports


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(imports, "Clock", SteppedClock)
    server = Server(SteppedClock())
    yield server
    server.close()


def test_a_list_is_fetched_and_what_is_missing_is_named(collection, server, monkeypatch):
    host = Host(collection).sign_in().run_jobs_here(monkeypatch)
    host.settings = replace(host.settings, **services.addresses(server.url))
    refused = host.post("/admin/fetch", ids="On <b>ferns")
    assert refused.status_code == 400 and not server.requests
    assert [it.strip() for it in Page(refused).texts("textarea")] == ["On <b>ferns"]

    server.service, server.faults = services.services, dict.fromkeys(range(1, 7), (503, {}, ""))
    pasted = "1. arXiv:3103.00001\r\n2. PMID: 17\r\n3. On <b>ferns\r\n4. PMID: 404"
    report = host.awaited(host.post("/admin/fetch", ids=pasted))
    assert figures(report)["added"] == 1
    assert report.texts("section[@id='not-found']//li") == ["pmid:404"]
    assert report.texts("section[@id='unread']//td") == ["3", "3. On <b>ferns"]
    assert "arXiv answered 503. Gave up after 6 attempts." in report.texts("li")
    (again,) = report.all("section[@id='not-fetched']//input[@name='ids']")
    assert again.get("value") == "arxiv:3103.00001"

    report = host.awaited(host.post("/admin/fetch", ids="PMID: 404"))
    assert report.texts("p[@role='alert']") == ["No paper was fetched. Nothing was changed."]
    assert report.texts("section[@id='not-found']//li") == ["pmid:404"]
    assert host.get("/admin").texts("ul[@id='imports']//strong") == ["PubMed"]
