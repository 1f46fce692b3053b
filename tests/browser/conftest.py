import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("CAMPAIGN_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        why = "no Chromium on PATH or in CAMPAIGN_CHROMIUM, so the pages were not tested"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(why)
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens a page. `page.received` is every body and websocket frame that could hold a secret."""
    pages, faults = [], []

    def visit(url, width=1366, height=768):
        page = browser.new_context(viewport={"width": width, "height": height}).new_page()
        page.received = []
        origin = url.partition("/?")[0]
        page.on(
            "request",
            lambda r: r.url.startswith((origin, "data:", "blob:")) or faults.append(r.url),
        )
        page.on("pageerror", faults.append)
        page.on(
            "websocket", lambda ws: ws.on("framereceived", lambda f: page.received.append(str(f)))
        )
        page.received.append(page.goto(url).text())
        expect(page.locator(".cl-title")).to_be_visible(timeout=60_000)
        pages.append(page)
        return page

    yield visit
    for page in pages:
        page.context.close()
    assert not faults, "a page asked for something outside, or its script failed"
