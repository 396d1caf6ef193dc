"""From one build of the app to the next, whose Python, scripts and styles all differ.

EARLIER_SITE may name the build of a release, to start from that.
"""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playwright.sync_api import expect

from allfours.site import build, bundles
from tests.browser.app_driving import READY, SHORT_GAME, deal, go, position, review, saved
from tests.browser.driving import play_on
from tests.site_serving import FRIENDS_URL, Site

_COMMENTS = {".py": b"\nEARLIER = True\n", ".js": b"\n// earlier\n", ".css": b"\n/* earlier */\n"}
_STORED = """async () => {
  const stored = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
  return (await Promise.all(stored)).flat().map(({ url }) => url);
}"""


def earlier_build(folder, monkeypatch):
    read_tree = bundles.read_tree

    def altered(*given):
        tree = read_tree(*given)
        changed = [name for name in tree if Path(name).stem in ("__init__", "page", "base")]
        return tree | {name: tree[name] + _COMMENTS.get(Path(name).suffix, b"") for name in changed}

    for module in (build, bundles):
        monkeypatch.setattr(module, "read_tree", altered)
    with ThreadPoolExecutor() as thread:  # Playwright has this one's event loop.
        thread.submit(build.build, folder, FRIENDS_URL).result()
    for file in folder.glob("*.*"):
        os.utime(file, (0, 0))  # The host answers by the dates of its files.
    return folder


@pytest.mark.slow
def test_games_outlast_an_update_and_the_new_release_plays_offline(
    open_app,
    site,
    tmp_path,
    monkeypatch,
):
    earlier = Path(os.environ.get("EARLIER_SITE") or earlier_build(tmp_path / "old", monkeypatch))
    names = [{each.name for each in at.glob("files/*")} for at in (earlier, site.folder)]
    assert len(names[0] - names[1]) >= 3
    with Site(earlier) as host:
        page = open_app(at=host.url, mishaps=True)
        deal(page, SHORT_GAME)
        play_on(page)
        deal(page, "game=pidro&level=casual")
        play_on(page, actions=2)
        before = position(page)
        page.wait_for_selector(READY)

        host.folder = site.folder
        go(page, "/")
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        with page.expect_event("load"):
            page.get_by_role("button", name="Update now").click()
        page.wait_for_selector(READY)
        page.context.set_offline(True)
        host.before = lambda _: False
        page.reload()

        page.wait_for_selector(READY)
        assert "Ready" in page.evaluate("getComputedStyle(usual, '::after').content")
        page.get_by_role("link", name="Carry on").click()
        assert position(page) == before
        play_on(page, actions=2)
        deal(page, "game=pitch&players=2&level=expert")
        play_on(page)
        expect(page.locator(".accuracy")).to_be_visible()
        review(page)
        go(page, "/history")
        file = json.loads(saved(page, "Save everything").path().read_bytes())
        assert (len(file["games"]), len(file["in_play"])) == (2, 1)
        urls = " ".join(page.evaluate(_STORED))
        assert [name for name in names[0] - names[1] if name in urls] == []
