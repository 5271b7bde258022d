"""A real browser on a served collection of invented papers."""

import os
import shutil
import threading

import pytest
from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

from webapp.app import create_app

# The shell opens a page in a third of the time, since it draws no window around it.
_BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
# Or Chromium emulates one, which costs more than drawing without it.
_WITHOUT_GRAPHICS_CARD = ["--disable-gpu", "--disable-software-rasterizer"]
_NAMES = ["Orla Venn", "Tomas Quill", "Edda Ruvik", "Amos Tarn", "Ren Daoyi", "Tove Brünnhak"]

PAPERS = [
    {
        "title": f"Moss census {n}",
        "abstract": "We count the stems of each bog with care. " * 15 + "The end is peat.",
        "authors": [_NAMES[n % 6], _NAMES[(n + 1) % 6]],
        "category": "Theory > Games" if n < 30 else "Vision > Video",
        "year": 2028 + n % 4,
        "kind": "oral" if n % 2 else "poster",
    }
    for n in range(40)
] + [
    {
        "title": "Tidal sums $" + "+".join(f"x_{{{n}}}" for n in range(40)) + "$",
        "abstract": "See https://example.org/" + "tide" * 60,
        "authors": ["Iria Quiñábal", *(f"Ada Spore{n:04}" for n in range(300))],
        "keywords": ["tide" * 20],
        "year": 2031,
    }
]


@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("The browser tests need Chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_WITHOUT_GRAPHICS_CARD)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def site(browser, new_collection):
    collection = new_collection()
    collection.index(PAPERS)
    app = create_app(collection.settings, collection.engine)
    server = make_server("127.0.0.1", 0, app, threaded=True)
    thread = threading.Thread(target=server.serve_forever)
    thread.start()
    yield f"http://127.0.0.1:{server.server_port}"
    server.shutdown()
    thread.join()


@pytest.fixture
def open_page(browser, site):
    """Opens a path in a new window. A script error or a breach of the policy fails the test."""
    contexts, problems = [], []

    def open_page(path, width=1280, scripts=True):
        context = browser.new_context(
            base_url=site, viewport={"width": width, "height": 600}, java_script_enabled=scripts
        )
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda note: note.type == "error" and problems.append(note.text))
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not problems
