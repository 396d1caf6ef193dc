"""Whole games against bots."""

import pytest
from playwright.sync_api import expect

from allfours import PRESETS, Game, Record, Rules
from tests.browser.driving import NEXT, OVER, PHONE, assert_accessible, hand, play_on, slow


def deal(page, title, target):
    page.get_by_label(title, exact=True).check()
    expect(page.get_by_label("Play to")).to_have_value(str(Rules.preset(title).target))
    page.get_by_label("Play to").fill(str(target))
    page.get_by_role("button", name="Deal").click()
    page.wait_for_selector(f"[data-card], {OVER}")


def record_of(page):
    link = page.get_by_role("link", name="Replay").get_attribute("href")
    return Record.parse(page.request.get(f"{link}/record").text())


def usually_play_to(page, target):
    """Play now deals the game that was last set up."""
    page.request.post("/tables", form={"game": "all-fours", "target": target}, max_redirects=0)
    page.reload()


UNLIKE = ["seven-up", "trinidad", "setback", "california-jack", "ten-point", "smear"]
"""Between them, these show every kind of choice."""


@pytest.mark.parametrize("target", [1, slow(5)])
@pytest.mark.parametrize("game", [name if name in UNLIKE else slow(name) for name in PRESETS])
def test_a_whole_game_of_each_preset(visit, game, target):
    preset = PRESETS[game]
    if "kick" in preset.options:
        target = max(target, 4)  # Or the kick could win before a card is played.
    page = visit("/new", size=PHONE)
    deal(page, preset.title, target)
    play_on(page)
    game = Game.from_record(record_of(page))
    assert game.rules == Rules.preset(preset.name, target=target)
    expect(page.locator(OVER)).to_have_attribute("data-winner", str(game.winner))
    expect(page.locator(OVER)).to_contain_text(
        game.rules.words.fill("The winning {point} was ")
        + game.rules.words.name(game.result.point.reason)
    )
    expect(page.locator("[data-verdict]")).to_contain_text("This browser checked the deal")
    assert_accessible(page)


@pytest.mark.parametrize("pace", ["fast", slow("normal")])
def test_a_first_visit_with_every_animation_by_real_clicks(visit, pace):
    page = visit(hurried=False)
    page.get_by_role("button", name="Settings").click()
    page.locator("#preferences [name=pace]").select_option(pace)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Play now").click()
    expect(page.locator("[data-card]")).not_to_have_count(0)
    while not page.get_by_role("heading", name="The count").is_visible():
        page.wait_for_selector("[data-action], .panel")
        if page.locator("[data-action]").count():
            page.locator("[data-action]").first.click()
    expect(page.locator(".count strong")).to_contain_text(["High", "Low", "Jack", "Game"])
    expect(page.locator(".panel")).to_contain_text("High and Low are settled only now")
    page.get_by_role("link", name="Front page").click()
    expect(page.get_by_role("link", name="Carry on All Fours · beginner bots")).to_be_visible()


@pytest.mark.parametrize("target", [2, slow(7)])
def test_a_whole_game_by_keyboard_alone(visit, target):
    page = visit()
    usually_play_to(page, target)

    def tab_to(selector):
        for _ in range(40):
            if page.evaluate("s => document.activeElement.matches(s)", selector):
                return
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reached {selector}")

    tab_to("[value=bots]")
    page.keyboard.press("Enter")
    while page.wait_for_selector(f"{NEXT}, {OVER}") and not page.locator(OVER).count():
        assert page.evaluate("document.activeElement !== document.body"), "the focus was lost"
        tab_to("[data-action], [data-continue], [data-winner]")
        page.keyboard.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("The winning point was")
    tab_to("#again")
    page.keyboard.press("Enter")
    expect(page.locator(OVER)).to_have_count(0)


@pytest.mark.slow
def test_a_game_goes_on_through_a_crash_of_the_server(visit, own_server):
    server = own_server()
    page = visit(at=server.url, dropouts=True)
    usually_play_to(page, 3)
    page.get_by_role("button", name="Play now").click()
    page.wait_for_url("**/t/*")
    play_on(page, actions=3)
    page.wait_for_selector("[data-action]")
    held, table_id = hand(page), page.url.rpartition("/")[2]
    before = server.table(table_id).latest.game.actions

    server.kill()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    page.locator("[data-action]").first.click()
    expect(page.get_by_text("Not connected yet")).to_be_visible()
    server.start()
    expect(page.get_by_text("Reconnecting")).to_have_count(0)
    assert hand(page) == held
    page.reload()
    page.wait_for_selector("[data-action]")
    assert hand(page) == held
    play_on(page)
    assert Game.from_record(record_of(page)).actions[: len(before)] == before


def test_a_searching_bot_is_worth_the_wait(visit):
    page = visit("/new?game=all-fours&target=2&level=expert")
    page.get_by_role("button", name="Deal").click()
    page.wait_for_url("**/t/*")
    play_on(page)
    assert dict(record_of(page).tags)["level"] == "expert"
