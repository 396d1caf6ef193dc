"""How the app starts: for the first time, from a snapshot, and when it cannot."""

import gzip
import itertools
import json
import os
import shutil
import threading

import pytest
from playwright.sync_api import expect

from tests.browser.app_driving import (
    AWAKE,
    FROM_SNAPSHOT,
    READY,
    SHORT_GAME,
    deal,
    go,
    play_now,
    position,
    wait_until_kept,
)
from tests.browser.driving import NEXT, assert_fits, hand, play_on
from tests.serving import eventually
from tests.site_serving import SUB_PATH

_ON_THE_STORE = """(mode) => new Promise((resolve) => {
  indexedDB.open("allfours").onsuccess = ({ target: { result: database } }) => {
    const store = database.transaction("items", "readwrite").objectStore("items");
    const log = `log/${location.hash.slice("#/t/".length)}/`;
    const request =
      mode === "clear" ? store.clear() : store.getAll(IDBKeyRange.bound(log, `${log}~`));
    store.transaction.oncomplete = () => resolve(request.result, database.close());
  };
})"""
_PYTHON_SLEEPS = """{
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    if (message.type === "start") window.wakePython = () => post.call(this, message);
    else post.call(this, message);
  };
}"""
# The app's own module seals what it is given, so that only Pyodide can refuse it.
_SPOIL = """async (how) => {
  const cache = await caches.open("allfours-shortcuts");
  const kept = await cache.match("shortcuts/snapshot");
  const [seal, bytes] = [kept.headers.get("seal"), await kept.arrayBuffer()];
  const put = (body, seal) =>
    cache.put("shortcuts/snapshot", new Response(body, { headers: { seal } }));
  await cache.delete("shortcuts/snapshot");
  if (how === "stale") return put(bytes, `earlier${seal}`);
  if (how === "cut short") return put(bytes.slice(0, -4096), seal);
  if (how === "altered") return new Uint8Array(bytes)[20e6] ^= 1, put(bytes, seal);
  new Uint8Array(bytes).fill(0, ...(how === "refused" ? [0, 4] : [1e5]));
  const shell = document.querySelector("script[src$='shell.js']").src;
  const { keep } = await import(new URL("worker/shortcuts.js", shell));
  keep("snapshot", decodeURIComponent(seal.split(" ")[0]), bytes);
}"""
_SEAL = "caches.match('shortcuts/snapshot').then((kept) => kept?.headers.get('seal') ?? null)"
# Both of Pyodide's helpers that use garbage collection, by what they export.
_NOTE_HELPERS = """
Object.defineProperty(navigator, "platform", { value: PLATFORM });
self.helpers = new Set();
Object.defineProperty(WebAssembly.Instance.prototype, "exports", {
  get: new Proxy(Object.getOwnPropertyDescriptor(WebAssembly.Instance.prototype, "exports").get, {
    apply(get, instance) {
      const exports = get.call(instance);
      for (const name of ["trampoline_call", "JsvError_Check"])
        if (name in exports && Object.keys(exports).length < 5) helpers.add(name);
      return exports;
    },
  }),
});
"""
_LEARN = """() => {
  const choices = document.querySelectorAll("button[data-continue], [data-action]");
  [...choices].find((each) => each.checkVisibility())?.click();
}"""


def entries(page):
    """The log of the table that is showing, as (time, entry)."""
    rows = (row.split(" ", 1) for row in page.evaluate(_ON_THE_STORE, "read"))
    return [(float(at), entry) for at, entry in rows]


def test_starts_from_one_snapshot_share_no_chance_and_no_clock_and_play_offline(open_app, own_site):
    page = open_app(at=own_site.url)
    page.wait_for_selector(READY)
    wait_until_kept(page, "snapshot", "kernel")  # Nothing has asked for the kernel.
    page.context.set_offline(True)
    own_site.before = lambda _: False
    made, hands = [], []
    for _ in range(2):
        page.goto("about:blank")
        page.goto(own_site.url)
        page.wait_for_selector(FROM_SNAPSHOT)
        began = page.evaluate("Date.now() / 1000")
        deal(page, "game=pidro&level=casual")
        hands.append(position(page)[0])
        log = entries(page)
        assert all(began - 0.01 <= at <= page.evaluate("Date.now() / 1000") for at, _ in log)
        fields = {}
        for _, entry in reversed(log):
            fields |= json.loads(entry)
        made.append([page.url, fields["secret"], fields["game_id"], fields["bot_seed"]])
    assert hands[0] != hands[1]
    assert [first == second for first, second in zip(*made, strict=True)] == [False] * 4

    deal(page, "game=pitch&players=2&target=3&level=expert")
    play_on(page)
    expect(page.locator("[data-verdict]")).to_contain_text("checked the deal")


def test_the_table_that_was_left_is_drawn_before_python_wakes_and_takes_a_tap(open_app, site):
    page = open_app()
    deal(page, "game=pitch&players=2&target=21&level=beginner")
    before, table = position(page), page.url
    moves = len(entries(page))
    eventually(lambda: "Carry on" in page.evaluate("localStorage['allfours-left.front'] ?? ''"))
    page.add_init_script(_PYTHON_SLEEPS)
    page.goto("about:blank")
    page.goto(site.url)
    page.get_by_role("link", name="Carry on").click()
    page.wait_for_selector("[data-action]")
    assert hand(page) == before[0]
    assert_fits(page)
    page.locator("[data-action]").last.click()
    assert len(entries(page)) == moves
    page.evaluate("wakePython()")
    eventually(lambda: len(entries(page)) > moves)
    assert json.loads(entries(page)[moves][1])["action"] == before[1][-1]

    # Another tab plays on, so the same tap would now be a choice that the player never saw.
    position(page)
    page.reload()
    page.wait_for_selector("[data-action]")
    other = page.context.new_page()
    other.goto(table)
    position(other)
    play_on(other, actions=1)
    now, moves = position(other), len(entries(other))
    page.evaluate("document.querySelector('[data-action]').click()")
    page.evaluate("wakePython()")
    expect(page.locator("#notices")).to_contain_text("your choice was not played")
    assert (position(page), len(entries(page))) == (now, moves)
    other.close()

    page.reload()
    page.wait_for_selector(NEXT)
    page.evaluate(_ON_THE_STORE, "clear")
    page.evaluate("wakePython()")
    expect(page.locator("main")).to_contain_text("There is no table here")
    assert hand(page) == []


def test_a_move_that_was_sent_is_not_offered_again_while_python_wakes(open_app):
    page = open_app()
    deal(page, "game=pitch&players=2&target=21&level=beginner")
    chosen, moves = position(page)[1][-1], len(entries(page))
    page.add_init_script(_PYTHON_SLEEPS)
    page.reload()
    page.locator("[data-action]").last.click()
    go(page, "/")
    assert page.evaluate("localStorage['allfours-left.update']") is None
    page.go_back()
    page.evaluate("wakePython()")
    eventually(lambda: len(entries(page)) > moves)
    assert json.loads(entries(page)[moves][1])["action"] == chosen
    eventually(lambda: page.evaluate("localStorage['allfours-left.update']"))


def test_an_undo_at_a_table_that_has_moved_on_is_not_called_unplayed(open_app):
    page = open_app()
    deal(page, "game=pitch&players=2&target=21&level=beginner")
    position(page)
    play_on(page, actions=1)
    position(page)
    earlier = page.evaluate("localStorage['allfours-left.update']")
    play_on(page, actions=1)
    position(page)
    page.evaluate("(update) => localStorage['allfours-left.update'] = update", earlier)
    page.add_init_script(_PYTHON_SLEEPS)
    page.reload()
    page.locator("#undo").click()
    page.evaluate("wakePython()")
    undos = "JSON.parse(localStorage['allfours-left.update'] ?? null)?.value.game.undos"
    eventually(lambda: page.evaluate(undos) == 1)
    assert "not played" not in page.locator("#notices").text_content()


def test_the_front_page_does_not_come_back_over_a_link_followed_early(open_app, site):
    page = open_app("licences.txt", mishaps=True)
    page.add_init_script(_PYTHON_SLEEPS)
    page.goto(site.url)
    page.get_by_role("link", name="Change game or rules").click()
    page.evaluate("wakePython()")
    eventually(lambda: page.evaluate("localStorage['allfours-left.front']"))
    page.get_by_role("button", name="Deal", exact=True).click()
    page.wait_for_selector(NEXT)


def test_a_newcomer_takes_a_lesson_while_the_game_is_fetched(open_app, own_site):
    python_may_come = threading.Event()
    own_site.before = lambda path: "interpreter-" not in path or python_may_come.wait(120)
    page = open_app(at=own_site.url)
    sizes = {
        path.name.split("-")[0]: path.stat().st_size for path in own_site.folder.glob("*/*.bin")
    }
    come = sizes["library"] + sizes["app"]
    amount = f"{come / 1e6:.1f} of {(come + sizes['interpreter']) / 1e6:.1f} MB"
    expect(page.locator("#app-amount")).to_have_text(amount)
    page.get_by_role("link", name="Learn it in five minutes").click()
    finished = page.locator("#finish:visible")
    eventually(lambda: page.evaluate(_LEARN) or finished.count())
    page.locator("#finish").click()
    page.wait_for_selector(NEXT)
    assert page.locator(AWAKE).count() == 0

    python_may_come.set()
    go(page, "/")
    play_now(page)
    first = itertools.takewhile(lambda path: "service-worker" not in path, own_site.asked)
    names = {path.removeprefix(SUB_PATH) or "index.html" for path in first if "kernel" not in path}
    assert sum(len(gzip.compress((own_site.folder / name).read_bytes())) for name in names) < 5e6


def test_too_little_memory_for_webassembly_is_explained(chromium, chromium_path, site):
    little = ["--js-flags=--wasm-max-mem-pages=300"]
    with chromium.browser_type.launch(executable_path=chromium_path, args=little) as browser:
        page = browser.new_page()
        page.goto(site.url)
        expect(page.locator("[data-banner=failed]")).to_contain_text("could not get the memory")
        expect(page.locator("#app-loading")).to_be_hidden()
        with page.expect_event("load"):
            page.get_by_role("button", name="Try again").click()


@pytest.mark.slow
@pytest.mark.parametrize("length", [0, 200_000])
def test_a_download_that_is_cut_short_is_not_kept(open_app, own_site, tmp_path, length):
    whole, own_site.folder = own_site.folder, shutil.copytree(own_site.folder, tmp_path / "cut")
    library = next(own_site.folder.glob("files/library-*.bin"))
    os.truncate(library, length)
    os.utime(library, (1e9, 1e9))  # A browser caches an old file for longer.
    page = open_app(at=own_site.url, mishaps=True)
    expect(page.locator("[data-banner=failed]")).to_contain_text("Check your connection")
    own_site.folder = whole
    with page.expect_event("load"):
        page.get_by_role("button", name="Try again").click()
    play_now(page)


@pytest.mark.slow
def test_a_bad_snapshot_costs_only_a_cold_start(open_app, site):
    page = open_app(mishaps=True)
    page.wait_for_selector(READY)
    wait_until_kept(page, "snapshot")
    for how in ("stale", "cut short", "altered", "refused", "crashing"):
        page.evaluate(_SPOIL, how)
        spoilt = eventually(lambda: page.evaluate(_SEAL))
        page.goto("about:blank")
        page.goto(site.url)
        play_now(page)  # The tap comes before the failure, and outlasts it.
        assert page.locator(":root").get_attribute("data-started") == "cold", how
        eventually(lambda spoilt=spoilt: page.evaluate(_SEAL) not in (None, spoilt))
    page.reload()
    page.wait_for_selector(FROM_SNAPSHOT)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("agent", "platform", "touch_points", "helpers"),
    [("iPhone", "iPhone", 5, 0), ("Macintosh", "MacIntel", 5, 0), ("Macintosh", "MacIntel", 0, 2)],
    ids=["iPhone", "iPad", "Mac"],
)
def test_ios_is_kept_off_garbage_collection_and_stack_switching(
    open_app, site, agent, platform, touch_points, helpers
):
    """Chromium has both, as iOS 27 has."""
    agent = f"Mozilla/5.0 ({agent}) AppleWebKit/605.1.15 Version/27.0 Safari/605.1.15"
    page = open_app("licences.txt", user_agent=agent, service_workers="block", mishaps=True)
    page.add_init_script(f"navigator.__defineGetter__('maxTouchPoints', () => {touch_points})")
    preface = _NOTE_HELPERS.replace("PLATFORM", json.dumps(platform))
    source = next(site.folder.glob("files/*/site/js/worker/main.js")).read_text("utf-8")
    page.context.route(
        "**/worker/main.js",
        lambda route: route.fulfill(body=preface + source, content_type="text/javascript"),
    )
    page.goto(site.url)
    wait_until_kept(page, "snapshot")
    page.reload()
    page.wait_for_selector(FROM_SNAPSHOT)
    deal(page, SHORT_GAME.replace("beginner", "expert"))
    play_on(page)
    assert page.evaluate("'Suspending' in WebAssembly")
    assert page.workers[0].evaluate("[helpers.size, 'Suspending' in WebAssembly]") == [
        helpers,
        False,
    ]
