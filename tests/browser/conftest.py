"""Browser tests drive the Chromium on PATH. Any console error fails the test."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

# The headless shell has no windows to draw, and takes half the time.
NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# No test is about speed, and a busy machine can take longer than the usual five seconds.
expect.set_options(timeout=15_000)


def missing(how_to_install):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(how_to_install)


@pytest.fixture(scope="package")
def chromium():
    if CHROMIUM is None:
        missing("Browser tests need Chromium on PATH: install it with `apt-get install chromium`.")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        with playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET) as browser:
            yield browser


@pytest.fixture
def new_page(chromium, live_server, transactional_db):
    """Opens a page in a browser of its own. Takes Playwright's context options."""
    contexts, errors = [], []

    def open_page(expected_errors=(), **options):
        options.setdefault("viewport", {"width": 1366, "height": 650})
        options.setdefault("base_url", live_server.url)
        contexts.append(chromium.new_context(**options))
        page = contexts[-1].new_page()

        def note(text):
            if not any(expected in text for expected in expected_errors):
                errors.append(text)

        page.on("console", lambda message: message.type == "error" and note(message.text))
        page.on("pageerror", lambda error: note(str(error)))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()
