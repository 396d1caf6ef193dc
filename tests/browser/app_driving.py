"""Driving the app that needs no server. No element's handle is kept, as it would hold its page."""

from tests.browser.driving import NEXT

HURRIED = """try { localStorage["allfours.preferences"] ??= '{"pace":"instant"}' } catch {}"""
READY = "[data-offline-ready]"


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
