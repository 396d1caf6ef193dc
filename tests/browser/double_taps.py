"""Places at the table where one tap puts something else under the finger, for any browser."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from allfours import Rules
from allfours.core.rules.primer import primer
from tests.browser.driving import find_position, game_at, own_actions
from tests.serving import eventually

GAPS = (0.1, 0.2, 0.3, 0.4, 0.45, 0.5)
"""Seconds from letting go to pressing again."""
HELD = 0.03

_BOXES = """(selector) => document.getAnimations().some((each) => each.playState === "running")
  ? [] : [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility())
    .map((each) => each.getBoundingClientRect().toJSON())"""
_PRESS = """([selector, place]) => [...document.querySelectorAll(selector)]
  .filter((each) => each.checkVisibility())[place].click()"""
_FORGET_TIPS = """async (seen) => {
  const { remember } = await import("/static/shared/js/saving/storage.js");
  remember("preferences", { pace: "instant", still: true });
  remember("tipsSeen", seen);
}"""
COUNT_CLICKS = """() => {
  window.heard = { pointerup: 0, click: 0 };
  for (const type in heard) document.addEventListener(type, () => heard[type]++, true);
}"""


class Case(NamedTuple):
    rules: Rules
    wanted: Callable
    """Says which view to begin at."""
    first: str
    then: str
    """What comes to lie under the finger."""
    actions: int = 0
    """How many the player has taken after one tap."""
    before: tuple[str, ...] = ()
    """What is pressed on the way."""


def _naming(view):
    return view.phase == "name-trump"


def _leading(view):
    return view.phase == "play" and not view.trick and len(view.hand) == 6


def _dealers_bid(view):
    return view.phase == "bid" and view.dealer == 0 and len(view.legal_actions) > 2


def _one_to_throw(view):
    return view.phase == "throw" and len(set(view.hand) - set(view.ranking.trumps)) == 1


def _last_before_own_bid(view):
    return len(view.hand) == 1 and view.dealer == 2 and view.deal_number == 1


_TEN_POINT, _MENU = Rules.preset("ten-point"), "[data-opens=menu]"
_SUITS, _CARDS = "[data-action^=trump]", "[data-card]"
CASES = {
    "card": Case(Rules.preset(), _leading, "[data-action]", _CARDS, 1),
    "bid": Case(_TEN_POINT, _dealers_bid, "[data-action='bid 10']", _SUITS, 1),
    "suit": Case(Rules.preset("pitch", kitty=2), _naming, _SUITS, ".confirm", 1),
    "tip": Case(_TEN_POINT, _naming, ".tip [data-continue]", _SUITS),
    "confirm discard": Case(
        Rules.preset("setback", draw="choose"), _one_to_throw, ".confirm", ".tip", 2
    ),
    "continue": Case(
        Rules.preset("setback"),
        _last_before_own_bid,
        ".panel [data-continue]",
        f".call, {_CARDS}",
        1,
        ("[data-action]",),
    ),
    "menu": Case(
        Rules.preset(), _leading, "#resign", "main:has(~ #confirm[open])", before=(_MENU,)
    ),
    "confirm": Case(Rules.preset(), _leading, "#confirm-yes", ".result", before=(_MENU, "#resign")),
}


@cache
def _position(case):
    return find_position(case.rules, case.wanted)


def boxes(page, selector):
    """Waits until some can be seen, at rest."""
    return eventually(lambda: page.evaluate(_BOXES, selector))


def _begin(page, server, case):
    position = _position(case)
    page.evaluate(_FORGET_TIPS, [idea.key for idea in primer(case.rules)])
    page.table_id = server.plant(page.cookie, case.rules, *position)
    page.goto(f"{server.url}/t/{page.table_id}")
    boxes(page, "[data-action], .panel")
    page.evaluate("() => document.querySelector('.panel [data-continue]')?.click()")
    for selector in case.before:
        boxes(page, selector)
        page.evaluate(_PRESS, [selector, 0])
    return game_at(case.rules, position), boxes(page, case.first)


def shared_point(one, others):
    """A point well inside that box and one of the others, and off their middles."""
    for other in others:
        left, top = (max(one[edge], other[edge]) for edge in ("left", "top"))
        right, bottom = (min(one[edge], other[edge]) for edge in ("right", "bottom"))
        if min(right - left, bottom - top) >= 8:
            return round(0.7 * left + 0.3 * right), round(0.6 * top + 0.4 * bottom)
    return None


def find_trap(page, server, case):
    """By trying it, a point at which a second tap would land on something else."""
    game, firsts = _begin(page, server, case)
    page.evaluate(_PRESS, [case.first, 0])
    eventually(lambda: len(own_actions(server, page, game)) == case.actions)
    boxes(page, "[data-action], .panel")
    point = shared_point(firsts[0], boxes(page, case.then))
    assert point, f"nothing comes under {firsts[0]}: {boxes(page, case.then)}"
    return point


def assert_acts_once(page, server, case, double_tap):
    game, _ = _begin(page, server, case)
    page.evaluate(COUNT_CLICKS)
    double_tap()
    eventually(lambda: page.evaluate("() => heard.pointerup") == 2)
    boxes(page, case.then)
    eventually(lambda: len(own_actions(server, page, game)) >= case.actions)
    assert page.evaluate("() => heard.click") == 1
    assert len(own_actions(server, page, game)) == case.actions
    assert not page.evaluate("() => !!document.querySelector('.held .worth')"), "one is lined up"
