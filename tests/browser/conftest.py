import os
import secrets
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.app_driving import HURRIED
from tests.browser.driving import DESKTOP, PLAIN_HOST, SHORT_PHONE
from tests.serving import Server
from tests.site_serving import Site

_CUT_OFF = ("WebSocket connection to", "Failed to load resource: net::ERR_")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def chromium_path():
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("Chromium was not found: install it, or set CHROMIUM to its path")
    return program


@pytest.fixture(scope="session")
def chromium(chromium_path):
    """Without its windows, where that build is installed: each page costs half as much."""
    program = shutil.which("chromium-headless-shell") or chromium_path
    with sync_playwright() as playwright:
        mapping = f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1"
        yield playwright.chromium.launch(executable_path=program, args=[mapping])


@pytest.fixture
def own_server(tmp_path):
    """Starts a server for one test. It outlives the pages, which would report its going."""
    with ExitStack() as started:
        yield lambda *options, **named: started.enter_context(Server(tmp_path, *options, **named))


@pytest.fixture
def visit(chromium, server, own_server):
    """Opens a page in a browser of its own. Any console error or outside request fails the test."""
    contexts, faults = [], []

    def open_page(path="/", *, at=None, size=DESKTOP, hurried=True, dropouts=False, **options):
        base = at or server.url
        context = chromium.new_context(
            base_url=base,
            viewport=size,
            **{"reduced_motion": "reduce" if hurried else "no-preference", **options},
        )
        contexts.append(context)
        if hurried:
            context.add_init_script(HURRIED)
        page = context.new_page()
        page.cookie = secrets.token_urlsafe(32)
        context.add_cookies([{"name": "allfours", "value": page.cookie, "url": base}])

        def logged(message):
            # Chromium itself reports each socket or icon that it cannot get from a dead server.
            expected = dropouts and message.text.startswith(_CUT_OFF)
            if message.type == "error" and not expected and "status of 4" not in message.text:
                faults.append(message.text)

        def answered(response):
            if response.status >= 400 and not response.request.is_navigation_request():
                faults.append(f"{response.status} from {response.url}")

        page.on("console", logged)
        page.on("response", answered)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", lambda sent: sent.url.startswith(base) or faults.append(sent.url))
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def own_site(site):
    with Site(site.folder) as serving:
        yield serving


@pytest.fixture
def open_app(chromium, site, own_site):
    """Opens the app on a new device. Any error, or request outside its folder, fails the test.

    It asks for `own_site` so that the pages close first: they may still be fetching from it.
    """
    contexts, faults = [], []

    def open_page(address="", *, at=None, mishaps=False, wait_until="load", **options):
        base = at or site.url
        context = chromium.new_context(viewport=SHORT_PHONE, reduced_motion="reduce", **options)
        contexts.append(context)
        context.set_default_timeout(90_000)
        context.add_init_script(HURRIED)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        inside = (base, "blob:")
        context.on("request", lambda sent: sent.url.startswith(inside) or faults.append(sent.url))
        if not mishaps:
            kinds = ("error", "warning")
            context.on("console", lambda said: said.type in kinds and faults.append(said.text))
        page = context.new_page()
        page.goto(base + address, wait_until=wait_until)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
