"""The server's pages in WebKit and Firefox."""

import pytest

from allfours.analysis.puzzles import shipped
from tests.browser import scenes
from tests.browser.driving import FIND_WIDGET, SHORT_PHONE
from tests.browser.test_layout import SHORT
from tests.other_browsers.playing import assert_fits, attribute, choose, play, set_pace

pytestmark = pytest.mark.slow
ENGINES = ["webkit", "firefox"]
_HOLD = """([scene, counts]) => counts.map((count) => {
  widget.draw({ ...scene, hand: scene.hand.slice(0, count) });
  return [...document.querySelectorAll(".held, .held .card")].map((each) =>
    Object.values(each.getBoundingClientRect().toJSON()).map(Math.round));
})"""


@pytest.mark.parametrize("engines", [ENGINES, ENGINES[::-1]], ids=" invites ".join)
def test_a_whole_game_between_friends(launch, server, engines):
    host, guest = (launch(engine, server.url) for engine in engines)
    for page in (host, guest):
        set_pace(page, "fast")
    host.click("button", "Play with friends")
    host.click("#seats-2")
    host.wait_for("#seats-2[aria-pressed=true]")
    host.click("button", "Change rules")
    choose(host, "#setup [name=target]", "4")
    host.click("button", "Use these rules")
    guest.goto(link := attribute(host, "#invitation", "value"))
    guest.wait_for("#lobby-rules", "All Fours to 4")
    guest.fill("#name", "Guest")
    guest.click("button", "Sit here")
    host.wait_for("#seats li", "Guest")
    assert_fits(guest, "lobby")
    host.click("button", "Start")
    play(host, guest, actions=3)

    guest.reload()
    guest.wait_for("[data-card]")
    guest.click("#chat-button")
    guest.click("#chat-opener")
    guest.fill("#chat-text", "<b>Hello")
    guest.click("button", "Send")
    host.click("#chat-button")
    for page in (host, guest):
        page.click("#chat-opener")
    host.wait_for("#chat-log > *", "<b>Hello")
    for page in (host, guest):
        assert_fits(page, "chat")
        page.click("#chat [aria-label=Close]")

    play(host, guest)
    winner = server.table(link.rpartition("/")[2]).latest.winner
    for page in (host, guest):
        assert attribute(page, "[data-winner]", "data-winner") == str(winner)
        assert_fits(page, "result")
        page.wait_for("[data-verdict]", "This browser checked the deal")


@pytest.mark.parametrize("engine", ENGINES)
def test_crowded_tables_fit(launch, server, engine):
    def shown(players, names):
        turns = scenes.turns(players, names)
        hinted = {"hint": scenes.advised(turns["trick"], in_words=True)}
        wider = scenes.wider_turns(players, names) if players == 4 else {}
        return turns | hinted | wider | scenes.endings(players, names, target=21)

    page = launch(engine, server.url)
    set_pace(page, "instant")
    page.click("button", "Play now")
    page.wait_for("[data-action], .panel")
    SHORT.check(page, f"{engine} table", shown)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_hand_that_grows_or_shrinks_lies_as_if_newly_dealt(launch, server, engine):
    page = launch(engine, server.url)
    set_pace(page, "instant")
    page.click("button", "Play now")
    page.wait_for("[data-action], .panel")
    page.evaluate(FIND_WIDGET)
    scene, counts = scenes.wider_turns(4, ())["the rest of the stock"], [6, 12, 13, 24, 9, 1]
    fresh = [page.evaluate(_HOLD, [scene, [0, count]])[-1] for count in counts]
    assert [len(boxes) for boxes in fresh] == [2 * count for count in counts]
    assert page.evaluate(_HOLD, [scene, counts]) == fresh


@pytest.mark.parametrize("engine", ENGINES)
def test_the_coachs_pages_fit(launch, server, engine):
    puzzle = next(each for each in shipped().values() if each.story.rules.players == 4)
    page = launch(engine, f"{server.url}/puzzles/{puzzle.id}")
    page.click(f"[data-action='{puzzle.casual}']")
    page.wait_for("#after")
    SHORT.check(page, f"{engine} puzzle")
    page.goto(f"{server.url}/learn/points")
    page.wait_for("#say:not(.stale, :empty)")
    SHORT.check(page, f"{engine} lesson")
    page.set_viewport_size(SHORT_PHONE)  # The pack then takes room from a table that is laid out.
    page.goto(f"{server.url}/analyse?cards=AH+4H+KS+TS+7D+2C&turned=9H&actions=stand+KS")
    page.wait_for(".picker")
    SHORT.check(page, f"{engine} analyse")
