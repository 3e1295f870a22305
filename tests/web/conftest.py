"""`served` is a floor on loopback (see tests/support/web.py), and `phone(path, who)` opens a page of it."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.live import TIMEOUT
from tests.support.web import serving

# The whole browser can hang for ever when it is told to close a page that is just reloading.
CHROMIUM = "chromium-headless-shell"
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
expect.set_options(timeout=TIMEOUT * 1000)


@pytest.fixture
def served(tmp_path):
    with serving(tmp_path / "data") as served:
        yield served


@pytest.fixture(scope="package")
def browser():
    if not (chromium := shutil.which(CHROMIUM)):
        pytest.skip(f"needs {CHROMIUM}")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def phone(browser, served):
    """`who` is as for `served.client`. A script error, or anything blocked by policy, fails the test."""
    contexts, errors = [], []

    def open_page(path="/", who=None, size=(390, 844)):
        viewport = {"width": size[0], "height": size[1]}
        context = browser.new_context(base_url=served.url, viewport=viewport, has_touch=True, is_mobile=True)
        contexts.append(context)
        if who:
            token = served.client(who).cookies["tablectl"]
            context.add_cookies([{"name": "tablectl", "value": token, "url": served.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
