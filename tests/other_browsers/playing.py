"""Playing by real clicks, with the check of layout at every turn."""

import os
from pathlib import Path

from tests.browser.driving import layout_faults
from tests.serving import eventually

_OFFERED = """() => ["[data-winner]", "[data-continue]", "[data-action]"].find((selector) =>
  [...document.querySelectorAll(selector)].some((each) => each.checkVisibility()))"""
_SKIP = """() => [...document.querySelectorAll("[data-continue]")]
  .find((each) => each.checkVisibility())?.click()"""
_AT_REST = """() => document.getAnimations().every((each) =>
  each.playState !== "running" || each.effect.getComputedTiming().endTime === Infinity)"""


def choose(page, selector, value):
    """A list of options opens outside the page, where a driver cannot click."""
    page.wait_for(selector)
    page.evaluate(
        """([selector, value]) => {
          const list = document.querySelector(selector);
          list.value = value;
          for (const kind of ["input", "change"])
            list.dispatchEvent(new Event(kind, { bubbles: true }));
        }""",
        [selector, value],
    )


def set_pace(page, pace):
    """The instant pace also has no animation."""
    page.click("[data-opens=preferences]")
    choose(page, "#preferences [name=pace]", pace)
    if pace == "instant":
        page.click("#preferences [name=still]")
    page.click("#preferences [aria-label=Close]")


def attribute(page, selector, name):
    return page.evaluate(
        "([selector, name]) => document.querySelector(selector).getAttribute(name)",
        [selector, name],
    )


def assert_fits(page, label):
    """SCREENSHOTS names a folder for a picture of it."""
    eventually(lambda: page.evaluate(_AT_REST))
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(Path(folder, f"{type(page).__name__}, {label}.png"))
    assert layout_faults(page) == [], label


def play(*pages, actions=None):
    """Take the first choice on every page, for so many actions or until the game is over."""

    def offers():
        offered = {page: page.evaluate(_OFFERED) for page in pages}
        over = set(offered.values()) == {"[data-winner]"}
        waiting = [each for each in offered.items() if each[1] not in (None, "[data-winner]")]
        return "over" if over else waiting

    taken = 0
    while taken != actions and (waiting := eventually(offers)) != "over":
        page, selector = waiting[0]
        if selector == "[data-continue]":
            # A pause may end by itself before a real click could land.
            page.evaluate(_SKIP)
        else:
            assert_fits(page, f"turn {taken}")
            page.click(selector)
            taken += 1
            assert taken < 500, "the game is stuck"
