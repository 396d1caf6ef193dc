"""The second half of a double tap does nothing, and all other quick taps still count."""

import time

import pytest
from playwright.sync_api import expect

from allfours import Rules
from allfours.analysis.puzzles import shipped
from tests.browser.double_taps import (
    CASES,
    COUNT_CLICKS,
    GAPS,
    HELD,
    assert_acts_once,
    boxes,
    find_trap,
    shared_point,
)
from tests.browser.driving import OVER, SHORT_PHONE, find_position, own_actions, sit_at, slow
from tests.browser.test_table import choose, position
from tests.serving import eventually
from tests.support import DATA


class Pointer:
    """Its events carry the times at which they were made, however late the page takes them."""

    def __init__(self, page, kind="finger"):
        self.session, self.kind = page.context.new_cdp_session(page), kind

    def tap(self, point, at, count=1):
        place = dict(zip("xy", point, strict=True))
        for down, stamp in ((True, at), (False, at + HELD)):
            time.sleep(max(stamp - time.time(), 0))
            if self.kind == "finger":
                event = {
                    "type": "touchStart" if down else "touchEnd",
                    "touchPoints": [place] * down,
                }
                self.session.send("Input.dispatchTouchEvent", event | {"timestamp": stamp})
            else:
                event = {"type": "mousePressed" if down else "mouseReleased", "button": "left"}
                event |= place | {"clickCount": count, "timestamp": stamp}
                self.session.send("Input.dispatchMouseEvent", event)

    def twice(self, point, gap, then=None, meanwhile=lambda: None):
        began = time.time()
        self.tap(point, began)
        meanwhile()
        self.tap(then or point, began + HELD + gap, count=2)

    def slowly_twice(self, point, gap):
        self.session.send("Emulation.setCPUThrottlingRate", {"rate": 6})
        self.twice(point, gap, meanwhile=lambda: time.sleep(0.7))
        self.session.send("Emulation.setCPUThrottlingRate", {"rate": 1})


@pytest.fixture
def phone(visit):
    return visit("/fair-deal", size=SHORT_PHONE, has_touch=True)


def middle(page, selector, place=0):
    box = boxes(page, selector)[place]
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


EVERY_WAY = [
    (kind, gap, slowed) for kind in ("finger", "mouse") for gap in GAPS for slowed in (False, True)
]


@pytest.mark.parametrize(
    ("name", "ways"),
    [
        ("card", [("mouse", 0.45, False), ("finger", 0.2, True)]),
        ("bid", [("finger", 0.5, False), ("mouse", 0.1, True)]),
        *((name, [("finger", 0.3, False)]) for name in ("suit", "tip", "continue", "confirm")),
        *(slow(name, EVERY_WAY) for name in CASES),
    ],
    ids=lambda value: value if isinstance(value, str) else f"{len(value)} ways",
)
def test_a_double_tap_at_the_table_acts_once(phone, server, name, ways):
    point = find_trap(phone, server, CASES[name])
    for kind, gap, slowed in ways:
        pointer = Pointer(phone, kind)
        act = pointer.slowly_twice if slowed else pointer.twice
        assert_acts_once(phone, server, CASES[name], lambda: act(point, gap))  # noqa: B023


# Chromium's order for a page that is busy throughout. A driver would wait for it between the taps.
_TAPS_HEARD_LATE = """([clientX, clientY]) => {
  const facts = { clientX, clientY, pointerType: "touch", bubbles: true, cancelable: true };
  const [touches, clicks] = [[], []];
  for (const wait of [200, 0]) {
    touches.push(new PointerEvent("pointerdown", facts), new PointerEvent("pointerup", facts));
    clicks.push(new PointerEvent("click", { ...facts, detail: 1 }));
    for (const until = performance.now() + wait; performance.now() < until; );
  }
  for (const event of [...touches, ...clicks])
    document.elementFromPoint(clientX, clientY).dispatchEvent(event);
}"""


@pytest.mark.parametrize("name", ["tip", "card"])
def test_so_does_one_whose_presses_are_both_heard_before_either_click(phone, server, name):
    point = find_trap(phone, server, CASES[name])
    assert_acts_once(phone, server, CASES[name], lambda: phone.evaluate(_TAPS_HEARD_LATE, point))


def test_a_label_passes_on_its_first_tap_and_not_its_second(phone):
    phone.get_by_role("button", name="Settings").click()
    box = phone.get_by_label("four-colour")
    box.scroll_into_view_if_needed()
    Pointer(phone).twice(middle(phone, "label:has([name=fourColours])"), 0.2)
    expect(box).to_be_checked()


def test_the_second_half_is_dropped_on_the_page_that_the_first_led_to(phone):
    phone.goto("/rules")
    link = boxes(phone, ".brand")[0]
    phone.goto("/learn/begging")
    point = shared_point(boxes(phone, ".bar > a")[0], [link])
    Pointer(phone).twice(point, 0.5, meanwhile=lambda: phone.wait_for_url("**/learn"))
    phone.wait_for_timeout(300)
    assert phone.url.endswith("/learn")
    phone.touchscreen.tap(*point)
    expect(phone.get_by_role("button", name="Play now")).to_be_visible()


def test_a_puzzle_is_not_answered_by_the_tap_that_posed_it_again(phone):
    puzzle = next(each for each in shipped().values() if len(each.story.view().legal_actions) > 2)
    phone.goto(f"/puzzles/{puzzle.id}")
    phone.click(f"[data-action='{puzzle.casual}']")
    phone.evaluate(COUNT_CLICKS)
    Pointer(phone).twice(middle(phone, "#try-again"), 0.4)
    assert phone.evaluate("heard") == {"pointerup": 2, "click": 1}


def test_quick_taps_that_are_meant_all_count(phone, server):
    finger = Pointer(phone)
    game = sit_at(phone, server, *position("21 cards"))
    finger.twice(middle(phone, "[data-action]"), 0.1)
    assert len(eventually(lambda: own_actions(server, phone, game))) == 1

    sit_at(phone, server, *position("discard"))
    kept = "[data-card][aria-pressed=false]"
    finger.twice(middle(phone, kept), 0.1, then=middle(phone, kept, 1))
    expect(phone.locator(".confirm")).to_contain_text("Put 2 back")

    phone.goto("/history")
    phone.get_by_label("From a file").set_input_files(DATA / "seven-up.txt")
    phone.wait_for_selector("[data-card]")
    finger.twice(middle(phone, "#step-forward"), 0.1)
    expect(phone.locator("#scrubber")).to_have_value("2")


_NOTE_WHAT_IS_TOLD = """() => {
  window.told = [];
  new MutationObserver((changes) => {
    for (const added of changes.flatMap((change) => [...change.addedNodes])) {
      const { left, right, top } = added.getBoundingClientRect();
      told.push([added.textContent, left >= 0 && top >= 0 && right <= innerWidth]);
    }
  }).observe(document.body, { childList: true });
}"""


@pytest.mark.parametrize(("gap", "told"), [(0.1, []), (0.45, [["Double tap ignored", True]])])
def test_a_second_tap_that_may_have_been_meant_is_answered(phone, gap, told):
    phone.goto("/analyse?game=setback&dealer=South&cards=7S+9C+6C+3C+QD+2D")
    point = middle(phone, "#pick-pass")
    phone.evaluate(_NOTE_WHAT_IS_TOLD)
    Pointer(phone).twice(point, gap)
    expect(phone.get_by_text("What did North say?")).to_be_visible()
    assert phone.evaluate("told") == told
    expect(phone.get_by_text("Double tap ignored")).to_have_count(0)


def test_no_single_click_of_a_script_is_lost(visit, server):
    """Four bids give way to four suits in the very same places."""
    page, rules = visit(size=SHORT_PHONE), Rules.preset("pitch", min_bid=2, target=2)
    dealer = find_position(
        rules, lambda view: view.dealer == 0 and view.phase == "bid" and not view.bid
    )
    game = sit_at(page, server, rules, dealer)
    choose(page, tips=False)
    page.evaluate(COUNT_CLICKS)
    place = middle(page, "[data-action='bid 2']")
    page.click("[data-action='bid 2']")
    page.wait_for_selector("[data-action='trump D']")
    assert middle(page, "[data-action='trump D']") == place
    page.click("[data-action='trump D']")
    offered = page.locator(f"{OVER}, .panel [data-continue], [data-action]").first
    while offered.get_attribute("data-winner") is None:
        offered.click()
    assert own_actions(server, page, game)[:2] == ["bid 2", "trump D"]
    assert page.evaluate("heard.click") == page.evaluate("heard.pointerup") > 6
