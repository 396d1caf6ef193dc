"""Strangers in browsers."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    NARROW_PHONE,
    PHONE,
    SHORT_PHONE,
    assert_accessible,
    assert_fits,
    enlarge,
    play_on,
)
from tests.server.support.lobby import Seeker

AT_TABLE = re.compile(r"/t/\w+$")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_strangers_finish_a_game_through_a_killed_server_and_are_rated_once(visit, own_server):
    server = own_server("--lobby")
    pages = [visit(at=server.url, size=size, dropouts=True) for size in (SHORT_PHONE, PHONE)]
    for page in pages:
        press(page, "Find a game")
    for page in pages:
        page.wait_for_selector("[data-card]")
    assert pages[0].url == pages[1].url
    play_on(*pages, actions=3)

    server.kill()
    expect(pages[0].locator("#notices")).to_contain_text("Reconnecting")
    server.start()
    play_on(*pages)

    def changes():
        lines = [page.locator("[data-rating-change]") for page in pages]
        return sorted(int(line.get_attribute("data-rating-change")) for line in lines)

    lost, won = changes()
    assert -lost == won > 0
    server.kill()
    server.start()
    for page in pages:
        page.reload()
    assert changes() == [lost, won]
    for page in pages:
        change = int(page.locator("[data-rating-change]").get_attribute("data-rating-change"))
        page.goto("/profile")
        expect(page.locator("main")).to_contain_text(str(1500 + change))
    page.set_viewport_size(NARROW_PHONE)
    enlarge(page)
    for address in ("/profile", "/leaderboard"):
        page.goto(address)
        assert_fits(page)
    assert " ERROR " not in server.log.read_text()


@pytest.mark.slow
def test_a_lone_player_is_called_from_a_bot_lists_a_table_and_is_offered_bots(visit, own_server):
    at = own_server("--lobby").url
    ann = visit(at=at, size=SHORT_PHONE)
    press(ann, "Find a game")
    expect(ann.locator("#status")).to_have_text("Nobody else is waiting for this game.")
    press(ann, "Play a bot while you wait")
    ann.wait_for_selector("[data-card]")
    expect(ann.locator("#still-looking")).to_contain_text("Still looking")

    bob = visit("/lobby", at=at, size=PHONE)
    bob.wait_for_url(AT_TABLE)
    ann.wait_for_url(bob.url)
    ann.wait_for_selector("[data-card]")
    expect(ann.locator("#undo")).to_be_hidden()
    press(ann, "Chat")
    press(ann, "Messages")
    expect(ann.locator("#chat-text")).to_be_hidden()
    ann.get_by_role("button", name=re.compile("^Report ")).click()
    ann.get_by_label("Cheating").check()
    press(ann, "Send the report")
    expect(ann.locator("#notices")).to_contain_text("Your report has been sent")
    press(bob, "Menu")
    press(bob, "Resign")
    bob.locator("#confirm-yes").click()
    expect(ann.get_by_role("link", name="Find another game")).to_be_visible()

    bob.goto("/")
    press(bob, "Play with friends")
    expect(bob.locator("#list")).to_be_visible()
    press(bob, "List it in the lobby")
    press(bob, "List it")
    ann.clock.install()
    ann.get_by_role("link", name="Find another game").click()
    expect(ann.locator("#tables")).to_contain_text("3 of 4 seats free")
    expect(ann.locator("#fill")).to_be_hidden()
    ann.clock.set_system_time(ann.evaluate("Date.now()") / 1000 + 20)
    expect(ann.locator("#fill")).to_be_visible()
    assert_accessible(ann)
    press(ann, "Look with a friend")
    friend = visit(ann.locator("#party-link").input_value(), at=at)
    expect(ann.locator("#status")).to_contain_text("is your partner")
    ann.clock.set_system_time(ann.evaluate("Date.now()") / 1000 + 20)
    press(ann, "Fill the seats with bots")
    friend.wait_for_selector("[data-card]")
    ann.wait_for_url(friend.url)
    ann.wait_for_selector("[data-card]")


def test_a_name_being_typed_is_kept_a_block_is_remembered_and_a_leaver_can_go(visit, own_server):
    server = own_server("--lobby")
    ann = visit("/lobby?game=all-fours&players=3", at=server.url, size=SHORT_PHONE)
    ann.locator("#name").press_sequentially("Ann")
    bob = Seeker(server).look(players=3, name="Bob")
    bob.sees(lambda lobby: [pool["names"] for pool in lobby["waiting"]] == [["Ann"]])
    for other in (Seeker(server).look(players=3), bob):
        other.join(other.found())
    ann.wait_for_selector("[data-card]")
    assert "Ann" in [seat["name"] for seat in bob.sync()["info"]["seats"]]

    press(ann, "Chat")
    press(ann, "Messages")
    press(ann, "Block Bob")
    ann.locator("#confirm-yes").press("Enter")
    expect(ann.locator("#notices")).to_contain_text("not be paired with Bob")
    ann.reload()
    ann.wait_for_selector("[data-card]")
    press(ann, "Chat")
    press(ann, "Messages")
    expect(ann.locator("#chat-strangers")).to_contain_text("blocked")
    expect(ann.get_by_role("button", name="Block Bob")).to_have_count(0)

    ann.keyboard.press("Escape")
    press(ann, "Menu")
    ann.locator("#resign").press("Enter")
    ann.locator("#confirm-yes").press("Enter")
    ann.locator("#notices").get_by_role("link", name="Find another game").click()
    expect(ann.locator("#name")).to_have_value("Ann")


def test_friends_are_told_when_one_changes_the_game_and_a_problem_clears(visit, own_server):
    server, address = own_server("--lobby"), f"/lobby?game=setback&players=4&party={'c' * 16}"
    ann, bob = (visit(address, at=server.url, size=SHORT_PHONE, dropouts=True) for _ in range(2))
    expect(bob.locator("#status")).to_contain_text("is your partner")
    expect(ann.locator("option[value=california-jack]")).to_be_disabled()
    ann.select_option("#game", "pedro")
    expect(bob.locator("#status")).to_contain_text("is looking for Pedro, 4 players")
    bob.locator("#rejoin a").click()
    expect(ann.locator("#status")).to_contain_text("is your partner")

    server.kill()
    press(ann, "Play a bot while you wait")
    expect(ann.locator("#problem")).to_contain_text("cannot be reached")
    server.start()
    expect(ann.locator("#problem")).to_be_empty()
