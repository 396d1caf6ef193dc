"""Several people, each in a browser of their own."""

import itertools
import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    OVER,
    PHONE,
    PLAIN_HOST,
    assert_accessible,
    assert_fits,
    hand,
    play_on,
    step,
)
from tests.serving import eventually, free_port
from tests.support import allfours


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).first.click()


def sit(page, name):
    page.get_by_label("Your name").fill(name)
    page.locator("#seats .empty button").first.click()
    expect(page.locator("#seats")).to_contain_text(f"{name} (you)")
    return page


def pair(visit, **options):
    host = visit(**options)
    press(host, "Play with friends", "2")
    expect(host.locator("#seats .chair")).to_have_count(2)
    guest = sit(visit(host.url, **options), "Guest")
    press(host, "Start")
    for page in (host, guest):
        expect(page.locator("[data-card]")).to_have_count(6)
    eventually(lambda: any(page.locator("[data-action]").count() for page in (host, guest)))
    return host, guest


@pytest.mark.slow
def test_four_browsers_through_a_partnership_match(visit, own_server):
    server = own_server()
    host = visit(at=server.url, dropouts=True)
    press(host, "Play with friends")
    expect(host.get_by_text("Other devices cannot open this link yet").first).to_be_visible()
    press(host, "Change rules")
    host.get_by_label("Match").select_option("2")
    host.get_by_label("Play to").fill("5")
    assert_accessible(host)
    press(host, "Use these rules")
    expect(host.locator("#lobby-rules")).to_contain_text("All Fours to 5")
    link = host.locator("#invitation").input_value()
    guests = [
        sit(visit(link, at=server.url, dropouts=True, size=PHONE), name)
        for name in ("<i>Two</i>", "Three", "Four")
    ]
    assert_accessible(guests[0])
    assert_fits(guests[0])
    expect(guests[0].get_by_role("button", name="Start")).to_have_count(0)
    everyone = [host, *guests]
    press(host, "Start")
    expect(host.locator(".seat").first).to_contain_text("<i>Two</i>")
    play_on(*everyone, actions=3)

    # A reload comes back to the same seat.
    table_id = link.rpartition("/")[2]
    guests[1].reload()
    expect(guests[1].locator("[data-card]")).not_to_have_count(0)
    assert set(hand(guests[1])) == set(server.table(table_id).latest.game.state.hands[2])

    # The host leaves, a bot stands in, and the host takes the seat back.
    host.goto("/rules")
    stand_in = guests[0].get_by_role("button", name="Let a bot stand in")
    eventually(lambda: step(*guests) and stand_in.is_visible())
    stand_in.click()
    expect(guests[2].get_by_text("(bot) stands in").first).to_be_visible()
    play_on(*guests, actions=3)
    host.goto(link)
    expect(guests[2].locator(".felt").get_by_text("(bot) stands in")).to_have_count(0)

    server.kill()
    expect(host.get_by_text("Reconnecting")).to_be_visible()
    server.start()
    play_on(*everyone)
    winners = {page.locator(OVER).get_attribute("data-winner") for page in everyone}
    assert winners == {str(server.table(table_id).latest.winner)}
    for page in everyone:
        expect(page.locator("[data-verdict]")).to_contain_text("This browser checked the deal")
    expect(guests[0].locator(OVER)).to_contain_text("First to 2 games")
    assert_accessible(guests[0])
    assert_fits(guests[0])

    first, first_id = server.table(table_id).latest.proof, server.table(table_id).latest.id
    press(host, "Next game")
    for page in everyone:
        expect(page.locator(OVER)).to_have_count(0)
    second = server.table(table_id).latest.proof
    assert second.secret != first.secret
    assert len(set(first.contributions + second.contributions)) == 8
    press(guests[0], "Menu")
    checking = guests[0].get_by_role("link", name="Check the last game’s deal")
    expect(checking).to_have_attribute("href", f"/games/{first_id}/check")


def test_chat_undo_and_an_onlooker(visit):
    host, guest = pair(visit)
    onlooker = visit(host.url)
    expect(onlooker.locator(".seat")).to_have_count(1)
    expect(onlooker.locator("[data-card], [data-action]")).to_have_count(0)

    press(guest, "Chat", "Messages")
    guest.get_by_label("Message", exact=True).fill("<img src=x> hello")
    press(guest, "Send")
    expect(host.locator(".talk")).to_have_text("Guest <img src=x> hello")
    press(guest, "Messages")
    assert_accessible(guest)
    press(host, "Menu", "People and invitation")
    assert_accessible(host)
    host.get_by_role("checkbox", name="Chat").uncheck()
    host.keyboard.press("Escape")
    expect(guest.get_by_role("button", name="Chat")).to_have_count(0)

    eldest, dealer = (host, guest) if host.locator("[data-action]").count() else (guest, host)
    expect(eldest).to_have_title(re.compile("Your turn"))
    eldest.click("[data-action=beg]")
    expect(dealer).to_have_title(re.compile("Your turn"))
    expect(eldest).not_to_have_title(re.compile("Your turn"))
    press(eldest, "Undo")
    press(dealer, "Allow")
    expect(eldest.locator("[data-action=beg]")).to_be_visible()


def test_a_private_link_moves_a_seat(visit):
    _, guest = pair(visit)
    press(guest, "Menu", "Move to another device")
    phone = visit(guest.get_by_label("Your private link").input_value())
    press(phone, "Bring them here")
    expect(phone.locator("[data-card]")).to_have_count(6)
    assert hand(phone) == hand(guest)


@pytest.mark.slow
def test_it_all_works_in_an_insecure_context(visit, own_server):
    port = free_port()
    address = f"http://{PLAIN_HOST}:{port}"
    own_server("--public-url", address, port=port)
    host, guest = pair(visit, at=address)
    assert host.evaluate("[isSecureContext, !!navigator.clipboard, !!crypto.subtle]") == [False] * 3
    press(host, "Menu", "People and invitation", "Copy link")
    host.keyboard.press("Escape")
    press(host, "Chat", "Messages")
    host.get_by_label("Message", exact=True).press("ControlOrMeta+v")
    expect(host.get_by_label("Message", exact=True)).to_have_value(host.url)
    host.keyboard.press("Escape")

    play_on(host, guest)
    guest.get_by_text("Check this deal with allfours verify").click()
    with guest.expect_download() as download:
        guest.get_by_role("link", name="Download the record").click()
    _, verb, _, *noted = guest.locator("[data-verdict] code").inner_text().split()
    assert allfours(verb, download.value.path(), *noted).stdout.startswith("Verified")


def test_a_browser_notices_a_hand_that_the_shuffle_did_not_give(visit):
    host, guest = pair(visit)
    notes = json.loads(guest.evaluate("localStorage['allfours.shuffles']"))
    notes[-1]["hands"]["1"] = notes[-1]["hands"]["1"][:-2] + hand(host)[0]
    guest.evaluate("notes => localStorage['allfours.shuffles'] = notes", json.dumps(notes))
    press(host, "Menu", "End this game for everyone", "End this game for everyone")
    expect(host.locator("[data-verdict]")).to_contain_text("This browser checked the deal")
    expect(guest.locator("[data-verdict]")).to_contain_text("deal 1 does not match the shuffle")


@pytest.mark.slow
def test_a_quick_rematch_leaves_time_to_read_the_result(visit):
    host = visit()
    press(host, "Play with friends", "2")
    expect(host.locator("#seats .chair")).to_have_count(2)
    guest = sit(visit(host.url, hurried=False), "Guest")
    press(host, "Start")
    expect(host.locator("[data-card]")).to_have_count(6)
    press(host, "Menu", "Resign", "Resign", "Rematch")
    expect(guest.locator(OVER)).to_contain_text("South resigned")
    expect(guest.locator(OVER)).to_have_count(0)
    expect(guest.locator("[data-card]")).to_have_count(6)


def waiting_pair(visit, **options):
    host = visit()
    press(host, "Play with friends", "2")
    expect(host.locator("#seats .chair")).to_have_count(2)
    guest = visit(host.url, **options)
    expect(guest.get_by_role("button", name="Sit here")).to_be_visible()
    return host, guest


def test_the_first_click_after_typing_a_name_counts(visit):
    host, guest = waiting_pair(visit)
    for page, name, button in ((guest, "Guest", "Sit here"), (host, "Host", "Start")):
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name=button).hover()
        page.mouse.down()
        expect((guest if page is host else host).locator("#lobby")).to_contain_text(name)
        page.mouse.up()
        expect(host.locator("#seats .empty")).to_have_count(0)
    expect(guest.locator("[data-card]")).to_have_count(6)


def test_a_friend_left_standing_is_asked_about_and_can_give_a_name_later(visit):
    host, guest = waiting_pair(visit)
    expect(host.locator("#seat-actions")).to_contain_text("Not seated: 1 guest")
    press(host, "Start")
    expect(host.get_by_role("dialog")).to_contain_text("1 guest has not sat down yet")
    press(host, "Start anyway")
    press(guest, "Take a bot’s seat")
    guest.get_by_label("Name to show the others").fill("Late")
    guest.keyboard.press("Enter")
    expect(host.locator("#people-seats")).to_contain_text("Not seated: Late")


def test_someone_unseated_by_a_smaller_table_is_told(visit):
    host, guest = waiting_pair(visit)
    sit(guest, "Two")
    press(host, "3")
    third = sit(visit(host.url), "Three")
    press(host, "2", "Change it anyway")
    expect(third.locator("#notices")).to_contain_text("now for 2 players. You are no longer seated")


@pytest.mark.slow
def test_chat_that_was_not_sent_stays_and_nothing_hides_behind_it(visit):
    host, guest = pair(visit, dropouts=True)
    eldest, dealer = (host, guest) if host.locator("[data-action]").count() else (guest, host)
    press(dealer, "Chat", "Messages")
    eldest.click("[data-action=beg]")
    expect(dealer).to_have_title(re.compile("Your turn"))
    press(eldest, "Undo")
    dealer.get_by_role("dialog").get_by_role("button", name="Refuse").click()
    expect(eldest.locator("#notices")).to_contain_text("refused the undo")

    box, notices = dealer.get_by_label("Message", exact=True), dealer.locator("dialog #notices")
    for number in itertools.count():
        box.fill(f"line {number}")
        box.press("Enter")
        eventually(lambda: not box.input_value() or "too fast" in dealer.inner_text("#notices"))
        if box.input_value():
            break
        dealer.locator("#chat-opener").press("Enter")
    expect(box).to_have_value(f"line {number}")

    dealer.evaluate("WebSocket.prototype.send = function () { this.close() }")
    box.press("Enter")
    expect(notices).to_contain_text("Not connected")
    expect(box).to_have_value(f"line {number}")
