"""Every page that shows the table, given crowded scenes on small screens.

SCREENSHOTS names a folder for a picture of each.
"""

import json
import os
from pathlib import Path
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from allfours import Rules
from allfours.analysis.lessons import LESSONS
from allfours.analysis.puzzles import shipped
from allfours.present.widget.moments import moment
from tests.browser import scenes
from tests.browser.driving import (
    DESKTOP,
    FIND_WIDGET,
    LAYOUT_CHECK,
    NARROW_PHONE,
    OVER,
    PHONE,
    PHONE_SIDEWAYS,
    SHORT_PHONE,
    TABLET,
    WIDE_PHONE,
    find_position,
    layout_faults,
    sit_at,
    slow,
)
from tests.browser.scenes import LONG_NAMES
from tests.serving import Player
from tests.support import DATA

RECORD = DATA / "seven-up.txt"
# Nothing here waits for a timer, so the browser lays each scene out without having to paint it.
_SHOW_AND_CHECK = f"""async (cases) => {{
  const {{ momentBanner }} = await import("/static/widget/js/moments.js");
  const {{ preferences }} = await import("/static/shared/js/preferences.js");
  const fit = () => [widget.felt.fit(), widget.fit()];
  const show = async (scene, animate) => {{
    widget.show(scene, animate);
    for (let turn = 0; turn < 100; turn++) await null;
  }};
  const steps = JSON.parse(cases).map(([scene, large]) => async () => {{
    preferences.largeCards = large;
    document.documentElement.toggleAttribute("data-large", large);
    if (!scene) {{
      document.dispatchEvent(new Event("preferences"));
      return fit();
    }}
    const beats = scene.beats.filter(({{ kind }}) => kind === "count" || kind === "deal");
    const ends = beats.some(({{ kind }}) => kind === "count");
    await show(scene, false);
    widget.banner(scene.moment ? momentBanner(scene.moment) : null);
    localStorage.removeItem("allfours.tipsSeen");
    if (ends && !scene.result) await show({{ ...scene, beats }}, true);
    fit();
    if (ends !== Boolean(document.querySelector(".panel"))) throw new Error("the wrong panel");
  }});
  return ({LAYOUT_CHECK})(steps, "{" ".join(LONG_NAMES)}");
}}"""


class Look(NamedTuple):
    label: str
    names: tuple[str, ...] = ()
    largest: bool = False
    """Large cards and words, which take all the room that the screen has."""


class Sweep(NamedTuple):
    sizes: tuple[dict, ...]
    players: tuple[int, ...]
    looks: tuple[Look, ...]

    def check(self, page, label, scenes_for=None):
        """Give the page each scene in each size and look, and fail with all that is wrong.
        With no scenes, the page keeps its own."""
        cases = {look.label: (None, look.largest) for look in self.looks}
        if scenes_for:
            cases = {
                f"{players} seats, {name}, {look.label}": (scene, look.largest)
                for players in self.players
                for look in self.looks
                for name, scene in scenes_for(players, look.names).items()
            }
        folder, faults = os.environ.get("SCREENSHOTS"), []
        page.evaluate(FIND_WIDGET)
        for size in self.sizes:
            page.set_viewport_size(size)
            screen = f"{label}, {size['width']}x{size['height']}"
            for batch in [[name] for name in cases] if folder else [list(cases)]:
                found = page.evaluate(_SHOW_AND_CHECK, json.dumps([cases[name] for name in batch]))
                for name, its_faults in zip(batch, found, strict=True):
                    faults += [f"{screen}, {name}: {fault}" for fault in its_faults]
                if folder:
                    page.screenshot(path=Path(folder, f"{screen}, {batch[0]}.png"))
        assert not faults, "\n".join([f"{len(faults)} faults", *faults])


CROWDED = Look("long names", LONG_NAMES)
LARGEST = Look("the largest text", largest=True)
SHORT = Sweep((SHORT_PHONE, WIDE_PHONE), (4, 6), (CROWDED, LARGEST))
WHOLE = Sweep(
    (NARROW_PHONE, SHORT_PHONE, WIDE_PHONE, PHONE, PHONE_SIDEWAYS, TABLET, DESKTOP),
    (2, 3, 4, 5, 6),
    (CROWDED, Look("usual"), Look("the largest text and long names", LONG_NAMES, largest=True)),
)


@pytest.fixture(params=[SHORT, slow(WHOLE)], ids=["short", "whole"])
def sweep(request):
    return request.param


def each(change, shown, prefix=""):
    return {prefix + name: change(scene) for name, scene in shown.items()}


def studied(players, names, **options):
    return each(scenes.advised, scenes.turns(players, names, **options))


def at_a_table(visit, server):
    page, rules = visit(size=SHORT_PHONE), Rules.preset()
    sit_at(page, server, rules, find_position(rules, lambda view: view.phase == "beg"))
    return page


def open_record(visit):
    page = visit("/history")
    page.get_by_label("From a file").set_input_files(RECORD)
    page.wait_for_selector("[data-card]")
    return page


def test_the_table_with_its_tips_and_hints(visit, server, sweep):
    def shown(players, names):
        turns = scenes.turns(players, names)
        hinted = {name: turns[name] for name in ("last bid", "trick", "run")}
        offers = {name: turns["trick"] | {"offer": name} for name in ("claim", "play-out")}
        hints = each(lambda scene: scenes.advised(scene, in_words=True), hinted, "hint at ")
        return turns | offers | hints

    sweep.check(at_a_table(visit, server), "table", shown)


def test_the_wider_games_on_the_narrowest_phone_too(visit, server, sweep):
    sizes = sweep.sizes if PHONE in sweep.sizes else (*sweep.sizes, PHONE)
    players = sweep.players if sweep is WHOLE else (4,)
    sweep = sweep._replace(sizes=sizes, players=players)
    sweep.check(at_a_table(visit, server), "wider", scenes.wider_turns)


def test_a_moment_leaves_the_trick_in_view(visit, server, sweep):
    def shown(players, names):
        trick = scenes.with_whole_trick(scenes.turns(players, names)["partners' trick"])
        detail = f"{LONG_NAMES[1]} hanged {LONG_NAMES[0]}’s jack"
        hanged = moment("hanged", "Hang jack!", detail, 0, ["JH"], 3)
        claim = moment("claim", f"{LONG_NAMES[0]} claims", "It is settled", 0, ["AH", "TH"] * 3)
        idle = {"calls": [], "tip": None}
        return {each["kind"]: trick | idle | {"moment": each} for each in (hanged, claim)}

    sweep.check(at_a_table(visit, server), "moment", shown)


def test_the_table_while_others_play(visit, server, sweep):
    def shown(players, names):
        waiting = {"calls": [], "tip": None, "prompt": f"{LONG_NAMES[1]} takes the trick"}
        turns = scenes.turns(players, names)
        trick = scenes.with_whole_trick(turns["partners' trick"]) | waiting
        watching = {"you": None, "hand": []}
        watching["seats"] = [
            seat | {"name": name} for seat, name in zip(trick["seats"], LONG_NAMES, strict=False)
        ]
        return {"trick": trick, "bid": turns["last bid"] | waiting, "watching": trick | watching}

    page = at_a_table(visit, server)
    page.locator(".skip").evaluate(
        "skip => Object.defineProperty(skip, 'hidden', { set() {} }).removeAttribute('hidden')"
    )
    sweep.check(page, "waiting", shown)


def test_the_count(visit, server, sweep):
    page = at_a_table(visit, server)
    sweep.check(page, "count", lambda players, names: scenes.endings(players, names, target=21))


@pytest.mark.slow
def test_a_match_among_friends_with_a_notice(visit, server, sweep):
    page = visit("/fair-deal")
    host = Player(server, page.cookie).open("friends", game="pitch", players=6, target=1, match=3)
    host.do("name", name=LONG_NAMES[0])
    everyone = [host]
    for seat, name in enumerate(LONG_NAMES[1:], 1):
        everyone.append(
            Player(server).join(host.table_id).do("name", name=name).do("sit", seat=seat)
        )
    page.goto(f"/t/{host.table_id}")
    page.get_by_role("button", name="Start").click()
    host.until(lambda update: update["game"])
    while host.sync() and not host.over:
        mover = everyone[host.latest["scene"]["toAct"]]
        mover.sync()
        for action in mover.choices[:2][-1:]:  # The host's page plays its last card by itself.
            mover.ask("play", turn=mover.latest["turn"], action=action)
    page.reload()
    expect(page.locator(OVER)).to_contain_text("The winning point was")
    expect(page.locator(".panel .match tbody tr")).to_have_count(6)
    sweep.check(page, "result", lambda players, names: scenes.endings(players, names, target=1))
    sweep._replace(players=(4,)).check(page, "friends", scenes.turns)

    page.evaluate(
        """async (name) => {
          const { Notices } = await import("/static/shared/js/notices.js");
          const { button } = await import("/static/shared/js/dom.js");
          new Notices(document.getElementById("notices")).set("undo", `${name} asks to undo.`, () =>
            ["Allow", "Refuse"].map((label) => button(label, () => {}, "small")));
        }""",
        LONG_NAMES[0],
    )
    untipped = {"tip": None}
    sweep.check(
        page, "notice", lambda *seats: each(lambda scene: scene | untipped, scenes.turns(*seats))
    )
    for player in everyone:
        player.leave()


@pytest.mark.slow
def test_a_review_in_hindsight(visit, sweep):
    page = open_record(visit)
    page.get_by_role("link", name="Review").click()
    page.wait_for_selector(".ledger", timeout=240_000)  # The kernel may have to compile.
    page.locator(".judged:visible").first.click()
    sweep.check(page, "review")
    sweep.check(page, "hindsight", lambda *seats: studied(*seats, open_hands=True))


def test_a_puzzle_and_its_answer(visit, sweep):
    puzzle = next(each for each in shipped().values() if each.story.rules.players == 4)
    page = visit(f"/puzzles/{puzzle.id}")
    page.wait_for_selector("[data-action]")
    sweep.check(page, "puzzle")
    page.click(f"[data-action='{puzzle.casual}']")
    page.wait_for_selector("#after")
    sweep.check(page, "answer")
    sweep._replace(players=(2, 4)).check(page, "answer", lambda players, _: studied(players, ()))


def test_analyse_while_it_asks_for_a_card(visit, sweep):
    page = visit("/analyse?cards=AH+4H+KS+TS+7D+2C&turned=9H&actions=stand+KS")
    page.wait_for_selector(".picker")
    sweep.check(page, "analyse")
    asking = {"calls": [], "tip": None, "prompt": ""}
    sweep.check(
        page,
        "analyse",
        lambda players, _: each(lambda scene: scene | asking, scenes.turns(players, ())),
    )


def test_each_step_of_the_lessons(visit, sweep):
    page = visit("/fair-deal")
    for name in LESSONS if sweep is WHOLE else ["points"]:
        page.goto(f"/learn/{name}")
        for number, deal in enumerate(LESSONS[name].deals, 1):
            for place, step in enumerate(deal.steps, 1):
                page.wait_for_selector("#say:not(.stale, :empty)")
                sweep.check(page, f"lesson {name} {number}.{place}")
                with page.expect_response("**/learn/**"):
                    page.click(f"[data-action='{step.answers.split(', ')[0]}']")
            onward = page.locator(".notes [data-continue]:visible")
            onward.wait_for()
            sweep.check(page, f"lesson {name} {number} done")
            if number < len(LESSONS[name].deals):
                onward.click()


def test_the_check_finds_each_kind_of_fault(visit, server):
    page = at_a_table(visit, server)
    assert layout_faults(page) == []
    for selector, damage, fault in [
        (
            ".seat .name",
            "width: 14px; overflow: hidden; white-space: nowrap",
            "Cog casual bot” is cut",
        ),
        (".seat .name", "width: 14px; overflow-wrap: anywhere", "broken in mid-word"),
        (".seat .name", "font-size: 8px", "too small to read"),
        (".tip", "position: fixed; inset: 0; z-index: 9; pointer-events: none", "covered by tip"),
        (".calls", "translate: 0 100vh", "out of sight"),
        (".pack .top .card", "width: 15px", "px wide"),
    ]:
        part = page.locator(selector)
        part.evaluate("(part, style) => part.style.cssText = style", damage)
        assert fault in "\n".join(layout_faults(page))
        part.evaluate("part => part.style.cssText = ''")
