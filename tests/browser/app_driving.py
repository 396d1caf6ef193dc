"""Driving the app that needs no server. No element's handle is kept, as it would hold its page."""

from tests.browser.driving import NEXT, hand
from tests.serving import eventually

HURRIED = """try { localStorage["allfours.preferences"] ??= '{"pace":"instant"}' } catch {}"""
SHORT_GAME = "game=pitch&players=2&target=3&level=beginner"
READY = "[data-offline-ready]"
AWAKE = ":root[data-started]:not([data-waking])"
"""Until then, what is showing may be only as it was left."""
FROM_SNAPSHOT = ":root[data-started=snapshot]:not([data-waking])"
_IS_KEPT = "(name) => caches.match(`shortcuts/${name}`).then(Boolean)"


def wait_until_kept(page, *names):
    """The worker keeps its shortcuts in idle time."""
    for name in names:
        eventually(lambda name=name: page.evaluate(_IS_KEPT, name))


def go(page, address):
    """As if the address were typed in, which loads no new document."""
    page.evaluate(
        """address => new Promise((resolve) => {
          const old = document.querySelector("main");
          new MutationObserver((_, watcher) => {
            if (!old.isConnected) resolve(watcher.disconnect());
          }).observe(document.body, { childList: true });
          location.hash = address;
        })""",
        address,
    )


def deal(page, query):
    go(page, f"/new?{query}")
    page.get_by_role("button", name="Deal", exact=True).click()
    page.locator(NEXT).first.wait_for()


def play_now(page):
    page.get_by_role("button", name="Play now").click()
    page.locator("[data-card]").first.wait_for()


def review(page):
    page.get_by_role("link", name="Review", exact=True).click()
    page.locator(".ledger").wait_for()


def position(page):
    """The hand and the choices, once it is the player's turn."""
    page.locator(AWAKE).wait_for()
    page.locator(NEXT).first.wait_for()
    while not page.locator("[data-action]").count():
        # A pause may end by itself at any moment, so its button cannot be waited for.
        page.locator("[data-continue]:visible").evaluate_all("(shown) => shown[0]?.click()")
        page.locator(NEXT).first.wait_for()
    offered = "all => all.map((each) => each.dataset.action)"
    return hand(page), page.locator("[data-action]").evaluate_all(offered)


def saved(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=name).click()
    return download.value
