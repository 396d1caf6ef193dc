"""The built app, on a plain file server under a sub-path."""

import gzip
import json
import re
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from pathlib import Path
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from allfours import Record
from allfours.analysis.puzzles import shipped
from allfours.core.cards import PACK
from allfours.site import build, pyodide
from tests.browser.app_driving import READY, SHORT_GAME, deal, go, play_now, position, review, saved
from tests.browser.driving import (
    PLAIN_HOST,
    SHORT_PHONE,
    assert_accessible,
    assert_fits,
    hand,
    play_on,
    step,
)
from tests.browser.odd_browsers import HOME_SCREEN, IPHONE, SAFARI_16_3, become, paste, press
from tests.browser.scorekeeping import begin, scores, tap
from tests.serving import eventually
from tests.site_serving import FRIENDS_URL


def test_a_game_in_play_comes_along_to_the_home_screen(open_app):
    safari = become(open_app(), IPHONE)
    play_now(safari)
    left = position(safari)
    go(safari, "/")
    press(safari, "Move to your home screen", "link")
    press(safari, "Save everything", "link")
    press(safari, "Copy as text")
    expect(safari.get_by_text("Copied.")).to_be_visible()
    icon = become(open_app(), HOME_SCREEN)
    press(icon, "Bring your games from Safari", "link")
    paste(icon)
    expect(icon.locator("[data-loaded]")).to_contain_text("Loaded 1 game")
    go(icon, "/")
    press(icon, "Carry on", "link")
    assert position(icon) == left


def test_an_old_browser_is_told_so_and_fetches_no_python(chromium, own_site):
    with chromium.new_context() as context:
        context.add_init_script(SAFARI_16_3)
        page = context.new_page()
        page.goto(own_site.url, wait_until="networkidle")
        expect(page.get_by_role("heading")).to_have_text("This browser is too old for All Fours")
    assert not [path for path in own_site.asked if path.endswith(".bin")]


def test_a_first_visit_and_then_flight_mode(open_app, own_site):
    python_may_come = threading.Event()
    own_site.before = lambda path: not path.endswith(".bin") or python_may_come.wait(120)
    page = open_app(at=own_site.url)
    expect(page.locator("#app-loading")).to_contain_text("Fetching the game")
    page.get_by_role("button", name="Play now").dblclick()
    assert not [path for path in own_site.asked if "kernel" in path]
    python_may_come.set()
    position(page)
    play_on(page, actions=2)
    before = position(page)
    assert_fits(page)

    page.wait_for_selector(READY)
    page.context.set_offline(True)
    own_site.before = lambda _: False
    page.reload()
    assert position(page) == before
    page.wait_for_selector(READY)
    page.go_back()
    expect(page.get_by_role("link", name="Carry on")).to_be_visible()
    expect(page.locator(".rows:not(.habits-link) li")).to_have_count(1)

    deal(page, "game=pitch&players=2&target=3&level=expert")
    position(page)
    page.locator("#hint").click()
    page.wait_for_selector(".worth")
    play_on(page)
    expect(page.locator(".accuracy")).to_be_visible(timeout=90_000)
    review(page)
    page.get_by_role("link", name="The replay").click()
    record = saved(page, "Download the record")
    assert Record.parse(record.path().read_text("utf-8")).rules.game == "pitch"
    go(page, "/history")
    page.locator("#record-file").set_input_files(record.path())
    expect(page).to_have_title(re.compile("Replay"))
    go(page, "/standing")
    expect(page.locator("main")).to_contain_text("you took a hint")
    assert len(page.workers) == 1


def test_links_back_focus_and_nothing_left_behind(open_app):
    page = open_app("#/puzzles")
    page.locator("a[data-puzzles]").first.click()
    page.wait_for_selector("[data-action]")
    assert re.search(r"/folder/#/puzzles/[\w-]+$", page.url)
    expect(page).to_have_title(re.compile("· Puzzle"))
    page.click(f"[data-action='{shipped()[page.url.rpartition('/')[2]].values[0].action}']")
    page.get_by_role("link", name="Analyse it").click()
    page.wait_for_selector(".analysis .chances", state="attached")
    assert "#/analyse?" in page.url
    page.locator("[data-opens=share]").click()
    expect(page.locator("#link")).to_have_value(page.url)
    page.go_back()
    expect(page.get_by_role("link", name="Analyse it")).to_be_visible()
    page.go_back()
    expect(page.locator("h1")).to_be_focused()
    assert_accessible(page)

    go(page, "/no-such-page")
    page.get_by_role("link", name="Back to the front page").click()
    page.evaluate("""localStorage["allfours.name"] = '"Ann"'""")
    page.get_by_role("button", name="Play with friends").click()
    expect(page.locator("#to-host")).to_have_attribute("href", re.compile("#name=Ann"))
    expect(page.locator(f"main a[href^='{FRIENDS_URL}']")).to_be_visible()

    # No page has these yet, but one that gains them must work here as it does on a server.
    go(page, "/rules")
    page.evaluate(
        """() => document.querySelector("main").insertAdjacentHTML("afterbegin", `
          <a href="#app-foot">Skip</a>
          <form action="/rules"><button name="game" value="pitch">Ask</button></form>`)"""
    )
    page.get_by_role("link", name="Skip").click()
    expect(page.locator("#app-foot")).to_be_focused()
    page.get_by_role("button", name="Ask", exact=True).click()
    page.wait_for_url(re.compile(r"#/rules\?game=pitch$"))
    page.evaluate(
        """() => document.querySelector("main").insertAdjacentHTML("afterbegin",
          '<form method="post" action="/tables"><button name="game" value="pitch">Post</button>')"""
    )
    page.get_by_role("button", name="Post", exact=True).click()
    page.wait_for_url(re.compile("#/t/"))

    deal(page, SHORT_GAME)
    position(page)
    table = page.evaluate("location.hash")
    inspector = page.context.new_cdp_session(page)
    # These are kept on purpose: the service worker's listeners, and one drawing of each card.
    page.wait_for_selector(READY)
    page.evaluate(
        """(faces) => faces.forEach((face) => {
          const card = document.createElement("playing-card");
          card.dataset.face = face;
          document.body.appendChild(card).remove();
        })""",
        [str(card) for card in PACK],
    )

    def held_after_a_tour():
        for address in ("/analyse", "/learn/tricks", table, "/new", "/history", "/rules"):
            go(page, address)
            if address in ("/learn/tricks", table):
                page.locator("[data-card]").first.wait_for()
            assert page.locator('a[href^="/"]').count() == 0
        page.locator("#rulebook dfn").first.wait_for(state="attached")
        for _ in range(3):
            inspector.send("HeapProfiler.collectGarbage")
        return inspector.send("Memory.getDOMCounters")

    held_after_a_tour()
    first = held_after_a_tour()
    held_after_a_tour()
    last = held_after_a_tour()
    assert last["jsEventListeners"] <= first["jsEventListeners"]
    assert last["nodes"] <= first["nodes"]


def test_a_dead_worker_is_replaced_and_a_second_tab_shares_the_game(open_app):
    page = open_app()
    deal(page, SHORT_GAME)
    before = position(page)
    with page.expect_worker():
        page.workers[0].evaluate("setTimeout(close)")
    expect(page.locator("#notices")).to_contain_text("Reconnecting")
    expect(page.locator("#notices")).to_be_empty(timeout=90_000)
    assert position(page) == before

    other = page.context.new_page()
    other.goto(page.url)
    assert position(other) == before
    for tab, place in ((page, 0), (other, -1)):
        tab.evaluate("at => [...document.querySelectorAll('[data-action]')].at(at)?.click()", place)
    play_on(page, other)
    assert page.locator(".board").inner_text() == other.locator(".board").inner_text()


@pytest.mark.slow
def test_the_other_pages_keep_their_place_in_the_address(open_app, site):
    page = open_app()
    assert_accessible(page)
    deal(page, SHORT_GAME)
    play_on(page)
    expect(page.locator("[data-verdict]")).to_contain_text("checked the deal")
    review(page)
    page.locator(".chips .chip").last.click()
    page.wait_for_url(re.compile(r"/review\?seat=1$"))
    page.locator("#summary svg").click()
    assert re.search(r"seat=1#\d+\.\d+$", page.url)
    place = page.locator("#place").inner_text()
    page.get_by_role("link", name="Try again from here").click()
    play_on(page, actions=1)
    page.go_back()
    expect(page.locator("#place")).to_have_text(place)

    page.get_by_role("link", name="The replay").click()
    page.locator("#step-forward").click()
    page.wait_for_url(re.compile("#1/1$"))
    page.reload()
    expect(page.locator("#place")).to_contain_text("· 1/", timeout=90_000)
    link = page.get_by_role("link", name="Download the record").evaluate("link => link.href")
    other = page.context.new_page()
    with other.expect_download():
        other.goto(link)
    other.wait_for_url(f"{site.url}#/")
    other.close()

    go(page, "/strategy")
    page.get_by_role("link", name="Try it on puzzles").click()
    page.wait_for_selector("a[data-puzzles]")
    assert page.evaluate("scrollY") == 0
    page.go_back()
    expect(page.get_by_role("link", name="Try it on puzzles")).to_be_in_viewport()

    go(page, "/learn/tricks")
    play_on(page, actions=1)
    deal(page, SHORT_GAME)
    page.get_by_role("link", name="Front page").click()
    page.get_by_role("button", name="Put away").click()
    page.locator("#confirm-yes").click()
    expect(page.get_by_role("link", name="Carry on")).to_have_count(0)


@pytest.mark.slow
def test_a_tap_before_any_script_has_come_is_honoured(open_app, own_site):
    scripts_may_come = threading.Event()
    own_site.before = lambda path: not path.endswith("shell.js") or scripts_may_come.wait(120)
    page = open_app(at=own_site.url, wait_until="commit")
    page.get_by_role("button", name="Play now").click()
    scripts_may_come.set()
    page.wait_for_selector("[data-card]")


@pytest.mark.slow
def test_a_new_release_waits_for_the_game_and_for_other_tabs(
    open_app, own_site, tmp_path, monkeypatch
):
    page = open_app(at=own_site.url)
    play_now(page)
    before = position(page)
    page.wait_for_selector(READY)
    release = "JSON.parse(document.getElementById('app-settings').textContent).release"
    old = page.evaluate(release)

    monkeypatch.setattr(build, "_licences", lambda _: "The next release's")
    with ThreadPoolExecutor() as thread:  # Playwright has this one's event loop.
        thread.submit(build.build, tmp_path / "next", "https://other.example").result()
    own_site.folder = tmp_path / "next"
    # As when an installed app comes back to the front.
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.wait_for_selector("[data-banner=update]", state="attached")
    expect(page.locator("[data-banner=update]")).to_be_hidden()
    page.reload()
    assert (position(page), page.evaluate(release)) == (before, old)

    other = page.context.new_page()
    other.goto(own_site.url)
    other.get_by_role("button", name="Update now").click()
    expect(other.locator("[data-banner=update]")).to_contain_text("other tabs")
    page.close()
    with other.expect_event("load"):
        other.get_by_role("button", name="Update now").click()
    other.get_by_role("link", name="Carry on").click()
    assert position(other) == before
    other.wait_for_selector(READY)
    assert other.evaluate(release) != old
    assert len(set(other.evaluate("caches.keys()")) - {"allfours-shortcuts"}) == 1
    licences = other.evaluate("fetch('licences.txt').then((reply) => reply.text())")
    assert licences == "The next release's"


@pytest.mark.slow
def test_a_release_with_a_wrong_file_is_not_called_ready(open_app, own_site, tmp_path):
    own_site.folder = shutil.copytree(own_site.folder, tmp_path / "site")
    next(own_site.folder.glob("files/kernel-*")).write_text("cut short")
    page = open_app(at=own_site.url, mishaps=True)
    expect(page.locator("#app-offline")).to_contain_text("Not yet saved", timeout=90_000)
    assert page.locator(READY).count() == 0
    play_now(page)


@pytest.mark.slow
def test_a_download_that_fails_says_so_and_can_be_tried_again(open_app, own_site):
    own_site.before = lambda path: "library" not in path
    page = open_app("#/puzzles", at=own_site.url, mishaps=True)
    expect(page.locator("[data-banner=failed]")).to_contain_text("Check your connection")
    own_site.before = lambda _: True
    page.get_by_role("button", name="Try again").click()
    page.wait_for_selector("a[data-puzzles]")


@pytest.mark.slow
def test_full_storage_is_explained_and_the_game_goes_on(open_app, site):
    page = open_app(mishaps=True)
    page.wait_for_selector(READY)
    inspector, origin = page.context.new_cdp_session(page), urljoin(site.url, "/")[:-1]
    deal(page, SHORT_GAME)
    inspector.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    banner = page.locator("[data-banner=storage]")

    def play_until(banners):
        """Chromium may take half a minute to notice that the room has changed."""

        def moved_on():
            if step(page) == ["over"]:
                page.evaluate("document.getElementById('again')?.click()")
            page.wait_for_timeout(500)
            return banner.count() == banners

        eventually(moved_on)

    play_until(banners=1)
    expect(banner).to_contain_text("storage is full")
    assert_fits(page)
    play_on(page)
    inspector.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    play_until(banners=0)
    play_on(page)
    go(page, "/history")
    games = page.locator(".rows:not(.habits-link) li").all_inner_texts()
    page.reload()
    expect(page.locator(".rows:not(.habits-link) li")).to_have_text(
        games, use_inner_text=True, timeout=90_000
    )


@pytest.mark.slow
def test_a_browser_that_keeps_no_sites_data_still_plays(chromium, chromium_path, site, tmp_path):
    (tmp_path / "Default").mkdir()
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default/Preferences").write_text(json.dumps(blocked))
    with chromium.browser_type.launch_persistent_context(
        tmp_path, executable_path=chromium_path, viewport=SHORT_PHONE, reduced_motion="reduce"
    ) as context:
        context.set_default_timeout(90_000)
        page, faults = context.pages[0], []
        page.on("pageerror", faults.append)
        page.goto(site.url)
        page.wait_for_selector("[data-banner=storage]:has-text('will not let the app')")
        deal(page, "game=pitch&players=2&target=1&level=expert")
        position(page)
        assert_fits(page)
        play_on(page)
        go(page, "/history")
        assert len(json.loads(saved(page, "Save everything").path().read_bytes())["games"]) == 1
        expect(page.locator("#app-offline")).to_contain_text("This browser window cannot")
        assert not faults


@pytest.mark.slow
def test_everything_moves_to_another_device_in_one_file(open_app, site, tmp_path):
    page = open_app()
    deal(page, SHORT_GAME)
    play_on(page)
    go(page, "/history")
    archive = saved(page, "Save everything").path()

    # A home network's plain address has no service worker, locks or hashing.
    other = open_app("#/history", at=site.url.replace("127.0.0.1", PLAIN_HOST))
    (tmp_path / "cut").write_bytes(archive.read_bytes()[:-40])
    other.locator("#archive-file").set_input_files(tmp_path / "cut")
    expect(other.locator("#archive .problem")).not_to_be_empty()
    other.locator("#archive-file").set_input_files(archive)
    expect(other.locator(".rows:not(.habits-link) li")).to_have_count(1)
    expect(other.locator("#app-offline")).to_contain_text("Without https")


def test_the_files_are_small_can_be_installed_and_carry_their_licences(site):
    manifest = json.loads((site.folder / "manifest.json").read_text("utf-8"))
    assert urljoin(site.url, manifest["start_url"]) == site.url
    assert all((site.folder / icon["src"]).is_file() for icon in manifest["icons"])
    licences = (site.folder / "licences.txt").read_text("utf-8")
    assert all(
        name in licences
        for name in ("Mozilla", "Python", "Pallets", "NumPy Developers", "Rich Felker")
    )
    inside = ("zstd", "libffi", "Expat", "libmpdec", "HACL*", "bzip2", "hiwire", "zlib", "walloc")
    assert all(f"\n{name}: Copyright" in licences for name in inside)
    assert "Neither the name of the copyright holder" in licences
    files = [path for path in site.folder.rglob("*") if path.is_file()]
    sizes = {path: len(gzip.compress(path.read_bytes(), 6)) for path in files}
    assert sum(sizes.values()) < 9e6
    assert sum(size for path, size in sizes.items() if "kernel" not in path.name) < 5.5e6
    declared = json.loads((Path(__file__).parents[2] / "package.json").read_text("utf-8"))
    assert declared["devDependencies"]["pyodide"] == pyodide.VERSION


def test_the_builder_leaves_other_files_alone_and_checks_the_address(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(pyodide.BuildError, match="something other than"):
        build.build(tmp_path)
    with pytest.raises(pyodide.BuildError, match="https://"):
        build.build(tmp_path / "new", "friends.example")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.slow
def test_one_tap_starts_a_partnership_that_needs_no_kernel_and_a_deal_is_sent(open_app, own_site):
    arrived = threading.Event()
    own_site.before = lambda path: "kernel" not in path or arrived.wait(600)
    page = open_app(at=own_site.url)
    page.get_by_role("button", name="Setback").click()
    assert play_on(page, actions=8) == 8
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Resign").click()
    page.locator("#confirm-yes").click()
    arrived.set()

    page.get_by_role("link", name="Replay").click()
    page.get_by_role("button", name="Send to a friend").click()
    dealt, link = set(hand(page)), page.get_by_label("Link to this deal").input_value()
    go(page, link.partition("#")[2])
    page.get_by_role("button", name="Deal the cards").click()
    page.wait_for_selector("[data-action]")
    assert set(hand(page)) == dealt
    eventually(lambda: page.locator("#results[open]").count() or (step(page) and None))
    expect(page.get_by_role("link", name="Watch: The expert")).to_be_visible(timeout=90_000)
    go(page, "/history")
    expect(page.get_by_text("Bids made")).to_be_visible()


def test_it_keeps_the_score_of_real_cards(open_app):
    page = open_app()
    page.get_by_role("link", name="Keep score").click()
    page.get_by_role("button", name="Name the sides").click()
    begin(page, "Ann", "Bob")
    expect(page.locator("#app-foot")).to_be_hidden()
    tap(page, "gift", "took-Low-1", "rest-0", "score-deal")
    page.reload()
    page.get_by_role("link", name="Choose another game").click()
    page.get_by_role("link", name="Ann v Bob").click()
    expect(page.locator("#choose-dealer")).to_have_text("Dealer: Bob")
    assert scores(page) == [3, 2]


def test_a_day_has_the_same_deals_as_on_a_server(open_app, visit):
    address = f"/daily/{date.today() - timedelta(2)}/trinidad"
    pages = open_app(f"#{address}"), visit(address)
    for page in pages:
        page.wait_for_selector("[data-action]")
    assert hand(pages[0]) == hand(pages[1])
    for page in pages:
        while not page.get_by_role("button", name="Next deal").count():
            page.evaluate("document.querySelector('[data-action]')?.click()")
    assert pages[0].inner_text(".results") == pages[1].inner_text(".results")
