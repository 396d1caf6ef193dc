import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.browser.driving import SHORT_PHONE
from tests.other_browsers.pages import Firefox, WebKit
from tests.server.support.programs import program


@pytest.fixture(scope="session")
def display():
    screen = ["-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    command = [program("Xvfb", "xvfb"), "-displayfd", "1", *screen]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


@pytest.fixture
def launch(request, tmp_path):
    """Opens an address in a new "webkit" or "firefox". Any error in its page fails the test."""
    pages = []

    def open_page(engine, url, firefox_preferences=None):
        folder = Path(tempfile.mkdtemp(dir=tmp_path))
        page = {"webkit": WebKit, "firefox": Firefox}[engine]()
        started.callback(page.close)
        if engine == "webkit":
            driver = program("WebKitWebDriver", "webkit2gtk-driver")
            page.start(driver, request.getfixturevalue("display"), folder)
        else:
            page.start(program("firefox-esr", "firefox-esr"), folder, firefox_preferences or {})
        pages.append(page)
        page.goto(url)
        page.set_viewport_size(SHORT_PHONE)
        return page

    with ExitStack() as started:
        yield open_page
    assert [error for page in pages for error in page.errors] == []
