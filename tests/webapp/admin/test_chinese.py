"""The admin pages in Chinese. The papers are invented."""

import pytest

from indexer.errors import ConfigurationError
from indexer.ingest.read.outcomes import Notice
from indexer.manage.configuration_file import parse_configuration
from indexer.messages import Message, as_message
from tests.webapp.admin.host import Host
from tests.webapp.admin.test_configuration import alert, save
from tests.webapp.conftest import Page
from tests.webapp.i18n.test_translation import CHINESE, KEPT, readable, words
from webapp.admin.job_status import StoredMessage
from webapp.admin.wording import in_form_words

TABLE = "title,authors,架,链接\n苔藓,任道一,甲,文件:1\n,文青,乙,\n蕨,任道一,丙,文件:2\n"
NAMES = """toml xml gzip mb kb svg png jpeg gif webp nsf erc isbn issn pmid utc opensearch
    endnote crossref datacite elasticsearch api https http example org europe oslo"""


def english_on(page):
    """Return a page's English words, without those in lists of formats and time zones."""
    for parent in page.all("main//select[@name='format']") + page.all("main//textarea"):
        parent.clear()
    return words(" ".join(readable(page.all("main")[0]))) - words(KEPT) - words(NAMES)


def test_a_job_is_told_in_the_language_of_whoever_opens_it(collection, monkeypatch):
    host = Host(collection).sign_in().run_jobs_here(monkeypatch)
    switch = host.get("/admin/").href("中文")
    preview = host.upload(TABLE, name="表.csv")
    assert "it has neither a title nor an abstract" in preview.texts("td")
    pages = [host.get(f"/admin/{switch}"), host.get(preview.address)]
    assert "既没有标题也没有摘要" in pages[1].texts("td")
    pages.append(host.decide(preview, "import", facet="架"))
    assert pages[-1].texts("p[@role='status']")[0] == "论文库现有 2 篇论文。"
    pages += [host.get(f"/admin/{it}") for it in ("", "people", "fields", "site", "toml")]
    assert "尚未导入任何内容。导入可以撤销。" in pages[1].texts("span[@class='hint']")
    pages.append(host.get("/admin/imports/1/undo"))
    assert "将更改" in pages[-1].texts("dt") and pages[-1].href("不撤销") == "/admin/"
    pages.append(save(host, host.get("/admin/site"), {"accent": "红"}))
    assert alert(pages[-1]) == "“主题色”：'红' 不是形如 #0b6b64 的颜色。未作任何更改。"
    pages.append(Page(host.post("/admin/upload", year="某年")))
    assert pages[-1].href("English") == "/admin/?lang=en"
    assert [english_on(page) for page in pages] == [set()] * len(pages)
    assert "rejected" in english_on(host.get(f"{preview.address}?lang=en"))


@pytest.fixture
def in_chinese(client):
    def translated(message):
        with client.application.test_request_context(headers=CHINESE):
            return in_form_words(StoredMessage.of(message).message)

    return translated


def test_a_warning_is_translated_between_its_file_and_its_example(in_chinese, read):
    outcomes = read("title,url\nMoss,bog:%s\nFern,bog:2\n")
    warning = [it.message for it in outcomes if isinstance(it, Notice)][-1]
    assert in_chinese(as_message(warning, before="100%.csv: ")) == (
        "100%.csv: 已略去：不是 http 或 https 地址的链接 (共 2 次，首次：第 2 行: 'bog:%s')"
    )


def test_nested_messages_are_translated_and_unknown_ones_stay(in_chinese):
    with pytest.raises(ConfigurationError) as refusal:
        parse_configuration("[site]\ntitel = 1", bytes)
    assert in_chinese(refusal.value.message) == (
        "site: 没有名为 'titel' 的键。是不是 'title'？未作任何更改。"
    )
    for unknown in ("100% new", Message("later", "%(a)s (b)", a="Save"), ""):
        assert in_chinese(unknown) == unknown
