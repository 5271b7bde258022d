import json
from itertools import pairwise

from playwright.sync_api import expect

STARS = "paperfacet:stars"
PRESSED = '.hit [aria-pressed="true"]'


def copied(page):
    return page.evaluate("navigator.clipboard.readText()")


def downloaded(page, label):
    page.locator(".export summary").click()
    with page.expect_download() as download:
        page.get_by_role("link", name=label, exact=True).click()
    return download.value.path().read_text()


def test_a_phones_toolbar_has_two_lines_and_one_open_menu(open_page):
    page = open_page("/search?q=moss")
    page.set_viewport_size({"width": 360, "height": 740})
    middles = page.locator(".toolbar > *").evaluate_all(
        "parts => parts.map(it => it.offsetTop + it.offsetHeight / 2).sort((a, b) => a - b)"
    )
    assert sum(below - above > 5 for above, below in pairwise(middles)) == 1
    page.locator(".export summary").click()
    page.locator(".other-views summary").click()
    expect(page.locator(".menu[open]")).to_have_count(1)
    page.get_by_role("link", name="Trends").click()
    page.wait_for_url("**/trends?q=moss")


def test_star_export_and_share(open_page):
    page = open_page("/search?q=moss")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    titles = page.locator(".hit .title").all_inner_texts()[:3]
    own = page.context.new_page()
    own.goto("/list")
    expect(own.get_by_text("No starred papers yet")).to_be_visible()
    for n in range(3):
        page.locator(".star").nth(n).click()
    expect(own.locator("#list .title")).to_have_text(titles[::-1])
    own.locator(".star").first.click()
    expect(page.locator(PRESSED)).to_have_count(2)
    expect(own.locator("#total")).to_have_text("2 papers")
    assert downloaded(own, "RIS").count("TY  - ") == 2
    own.locator("#share").click()
    expect(own.locator("#toast")).to_have_text("Link copied")

    friend = open_page(copied(own), width=360)
    expect(friend.locator("#list .title")).to_have_text([titles[1], titles[0]])
    expect(friend.locator(PRESSED)).to_have_count(0)
    friend.get_by_role("button", name="Star all these").click()
    expect(friend.locator(PRESSED)).to_have_count(2)
    assert friend.evaluate("document.documentElement.scrollWidth") <= 360


def test_unstarring_all_takes_no_double_click_and_can_be_undone_later(open_page):
    page = open_page("/search?q=moss")
    ids = [hit.get_attribute("data-paper") for hit in page.locator(".hit").all()[:3]]
    page.goto(f"/list?ids={','.join(ids)}")
    page.get_by_role("button", name="Star all these").dblclick()
    expect(page.locator(PRESSED)).to_have_count(3)
    page.get_by_role("button", name="Unstar all").click()
    page.goto("/list")
    expect(page.locator("#removed")).to_contain_text("3 papers were removed")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(PRESSED)).to_have_count(3)
    expect(page.locator("#removed")).to_be_hidden()


def test_corrupt_full_and_blocked_storage(open_page):
    page = open_page("/list")

    def visit(path, stored):
        page.evaluate("([key, value]) => localStorage.setItem(key, value)", [STARS, stored])
        page.goto(path)

    visit("/list", '[null, "a&b", "gone"]')
    expect(page.locator("#missing")).to_contain_text("1 paper")
    page.get_by_role("button", name="Remove from my list").click()
    expect(page.get_by_text("No starred papers yet")).to_be_visible()
    visit("/search?q=tidal", "{broken")
    page.locator(".star").click()
    expect(page.locator("#star-count")).to_have_text("1")
    visit("/search?q=tidal", json.dumps([f"p{n}" for n in range(500)]))
    page.locator(".star").click()
    expect(page.locator("#toast")).to_contain_text("up to 500")
    expect(page.locator(PRESSED)).to_have_count(0)
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})")
    page.reload()
    page.locator(".star").click()
    expect(page.locator("#toast")).to_contain_text("does not let")
    expect(page.locator(PRESSED)).to_have_count(1)


def test_bibtex_is_copied_or_else_shown(open_page):
    page = open_page("/search?q=tidal")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("link", name="Cite", exact=True).click()
    expect(page.locator("#toast")).to_have_text("BibTeX copied")
    assert "@misc{quinabal2031tidal" in copied(page)
    page.evaluate("() => { navigator.clipboard.write = () => Promise.reject(Error()) }")
    # A page of plain text has no icon of its own to name.
    page.route("**/favicon.ico", lambda route: route.fulfill(status=204))
    with page.expect_navigation() as shown:
        page.get_by_role("link", name="Cite", exact=True).click()
    assert "@misc{quinabal2031tidal" in shown.value.text()


def test_the_keyboard_after_an_update_in_place(open_page):
    page = open_page("/search?q=moss")
    page.locator('[data-key="category:Vision"]').first.click()
    expect(page.locator("#total")).to_contain_text("10 papers")
    second = page.locator(".hit").nth(1)
    page.keyboard.type("jjjks")
    page.keyboard.press("Alt+j")
    expect(second.locator(".title a")).to_be_focused()
    expect(second.locator(".star")).to_have_attribute("aria-pressed", "true")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.locator(".actions .star")).to_have_attribute("aria-pressed", "true")
    page.keyboard.type("s")
    expect(page.locator(".actions .star")).to_have_attribute("aria-pressed", "false")
    page.go_back()
    expect(second.locator(".opened")).to_be_visible()
    expect(page.locator(".opened:visible")).to_have_count(1)
    page.keyboard.type("/jks?/")
    expect(page.get_by_label("Search papers")).to_have_value("jks?/")


def test_shortcuts_are_turned_off_and_on(open_page):
    page = open_page("/search?q=tidal")
    page.keyboard.type("?")
    page.get_by_label("Use shortcuts").uncheck()
    page.reload()
    page.keyboard.type("j?")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator(":focus")).to_have_count(0)
    page.get_by_role("button", name="Keyboard shortcuts").click()
    page.get_by_label("Use shortcuts").check()
    page.get_by_role("button", name="Close").click()
    page.keyboard.type("j")
    expect(page.locator(".hit .title a").first).to_be_focused()


def test_drill_down_a_category_and_export_it(open_page):
    page = open_page("/categories", scripts=False)
    page.get_by_role("link", name="Vision").first.click()
    page.locator(".subareas").get_by_role("link", name="Video").click()
    expect(page.locator("h1")).to_have_text("Video")
    expect(page.locator(".star:visible")).to_have_count(0)
    records = [json.loads(line) for line in downloaded(page, "JSON Lines").splitlines()]
    assert {record["title"] for record in records} == {f"Moss census {n}" for n in range(30, 40)}


def test_from_a_star_to_recommendations(open_page):
    page = open_page("/search?q=moss")
    for_you = page.get_by_role("link", name="For you", exact=True)
    expect(page.locator(".star").first).to_be_visible()
    expect(for_you).to_be_hidden()
    starred = page.locator(".hit .title").first.inner_text()
    page.locator(".star").first.click()
    for_you.click()
    expect(page.locator(".chip .label")).to_have_text(starred)
    expect(for_you).to_be_hidden()

    page.goto("/list")
    hits = page.locator("#recommended .hit")
    expect(hits.first.locator(".resembles")).to_have_text(f"Like {starred}")
    unwanted, wanted = (hits.nth(n).get_attribute("data-paper") for n in (0, 1))
    for name in ("Dismiss", "Undo", "Dismiss"):
        hits.first.get_by_role("button", name=name).click()
    hits.nth(1).locator(".star").click()
    expect(page.locator("#total")).to_have_text("2 papers")
    for name in ("More, with filters", "Feed"):
        address = page.get_by_role("link", name=name).get_attribute("href")
        assert f"?like={wanted}" in address and address.endswith(f"not_like={unwanted}")
    page.get_by_role("button", name="Update the recommendations").click()
    for id in (unwanted, wanted):
        expect(page.locator(f'#recommended [data-paper="{id}"]')).to_have_count(0)
    page.reload()
    page.get_by_role("link", name="More, with filters").click()
    assert f"like={wanted}" in page.url and page.url.endswith(f"not_like={unwanted}")
