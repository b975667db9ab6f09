import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from benchmarks import served


@pytest.fixture(scope="module")
def browser():
    path = served.chromium()
    if not path:
        (pytest.fail if os.environ.get("CATAN_REQUIRE_BROWSER") else pytest.skip)(
            "no Chromium on PATH"
        )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    """A page that fails its test on a script error or a request to another host."""
    page, faults = browser.new_page(), []

    def guard(route):
        if route.request.url.startswith(("file:", "data:", "blob:", "http://127.0.0.1:")):
            route.continue_()
        else:
            faults.append(route.request.url)
            route.abort()

    page.route("**/*", guard)
    page.on("pageerror", lambda error: faults.append(str(error)))
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def catan(tmp_path):
    """Runs the installed command in an empty folder."""

    def run(*arguments, **environment):
        command = [Path(sys.executable).with_name("catan"), *map(str, arguments)]
        environment = os.environ | environment
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=900
        )

    return run


@pytest.fixture
def ctrl_c():
    """Commands started by this test hear Ctrl-C, though `make test &` ignores it and so would they."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)
