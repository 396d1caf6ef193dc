"""Four cousins from a link in a chat, and a league's secretary."""

import json
import re

import httpx
import pytest
from icalendar import Calendar
from playwright.sync_api import expect

from tests.browser.driving import (
    OVER,
    SHORT_PHONE,
    assert_accessible,
    assert_fits,
    hand,
    play_on,
    step,
)
from tests.browser.scorekeeping import first_dealer, tap
from tests.browser.test_tournament import open_match
from tests.server.support.tournaments import Organiser
from tests.serving import Player, eventually

SHARES = "navigator.share = async (shared) => { window.shared = shared }"


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name).first.click()


def arrive(visit, link, name, seat):
    page = visit(link, size=SHORT_PHONE)
    page.fill("#name", name)
    press(page, seat)
    expect(page.locator("#seats")).to_contain_text(f"{name} (you)")
    return page


def host_table(visit, server, **setup):
    page = visit(size=SHORT_PHONE)
    table = Player(server, page.cookie).open("friends", **{"game": "trinidad"} | setup)
    page.goto(f"/t/{table.table_id}")
    page.fill("#name", "Ann")
    page.keyboard.press("Enter")
    expect(page.locator("#seats")).to_contain_text("Ann")
    return page, lambda: server.table(table.table_id)


def test_four_come_from_a_shared_link_are_moved_about_and_talk_at_their_seats(visit, server):
    ann, table = host_table(visit, server)
    ann.evaluate(f"() => {{ {SHARES} }}")
    press(ann, "Choose your face", "Face 2", "Share")
    link = ann.evaluate("shared.url")
    bo = arrive(visit, link, "Bo", "Join Ann’s team")
    cy = arrive(visit, link, "Cy", "Sit here")
    di = arrive(visit, link, "Di", "Join Cy’s team")
    for page in (ann, di):
        assert_accessible(page)
        assert_fits(page)
        for part in ("#name", "#seats", "#lobby-actions"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
    press(di, "Never played", "Next")
    expect(di.locator("#lesson")).to_contain_text("Trumps")

    ann.click("#place-2")
    ann.click("#place-1")
    eventually(lambda: table().info.seat_names == ("Ann", "Bo", "Cy", "Di"))
    ann.drag_and_drop("#place-3", "#place-2")
    eventually(lambda: table().info.seat_names == ("Ann", "Bo", "Di", "Cy"))
    expect(ann.locator("#place-2")).to_contain_text("Di")
    ann.locator("#start").press("Enter")
    for page in (ann, bo, cy, di):
        expect(page.locator("[data-card]")).to_have_count(6)
    expect(bo.locator(".seat [href='#art-person-1']")).to_have_count(1)

    press(cy, "Chat", "Messages")
    cy.fill("#chat-text", "<b>Hear me")
    press(cy, "Keep", "Close", "<b>Hear me")
    expect(bo.locator(".talk[data-speaker='3']")).to_have_text("Cy <b>Hear me")
    expect(bo.get_by_text("Cy says: <b>Hear me")).to_be_attached()
    for page in (bo, cy):
        assert_fits(page)
    assert_accessible(cy)


def test_a_late_arrival_takes_a_bots_seat_and_is_truly_recorded(visit, server):
    ann, table = host_table(visit, server, game="setback", level="beginner", partner="beginner")
    press(ann, "Start")
    eventually(lambda: step(ann) and table().latest and table().latest.game.deal_number > 1)
    cy, frames = visit("/rules", size=SHORT_PHONE), []
    cy.on("websocket", lambda socket: socket.on("framereceived", lambda text: frames.append(text)))
    cy.goto(ann.url)
    press(cy, "Take a bot’s seat")
    cy.fill("#people-name", "Cy")
    press(cy, "Ask for it")
    expect(ann.locator("#notices")).to_contain_text("Cy asks for")
    press(ann, "Let them in")
    expect(cy.locator("#notices")).to_contain_text("at the next deal")
    asked_in = table().latest.game.deal_number
    eventually(lambda: step(ann, cy) and hand(cy))
    ((seat, first),) = table().latest.joined
    assert (seat, first > asked_in) == (1, True)
    scenes = [each["scene"] for each in map(json.loads, frames) if each.get("scene")]
    assert {scene["deal"] for scene in scenes if scene["hand"]} == {first}

    play_on(ann, cy, actions=4)
    press(ann, "Menu", "Resign")
    ann.locator("#confirm-yes").press("Enter")
    expect(cy.locator(OVER)).to_contain_text(f"This browser checked the deal, from deal {first}")
    cy.goto("/history")
    expect(cy.locator(".rows").last).to_contain_text(f"Ann and Cy · from deal {first}")
    cy.get_by_role("link", name="Check the deal").click()
    expect(cy.locator("#check")).to_contain_text("A bot had your seat until then")

    press(ann, "Seats")
    ann.fill("#table-name", "Friday")
    ann.keyboard.press("Enter")
    expect(ann.locator("#season")).to_contain_text(re.compile("1 game.*Cy1 of 1.*Ann0 of 1"))
    expect(ann.locator("#lobby-heading")).to_have_text("Friday")
    cy.goto("/")
    expect(cy.get_by_role("link", name=re.compile("^Friday"))).to_be_visible()


def test_a_links_preview_names_the_game_and_the_host_alone_and_changes_nothing(server):
    host = Player(server).open("friends", game="setback").do("name", name='"><Ann>')
    Player(server).join(host.table_id).do("name", name="Bartholomew").do("sit", seat=1)
    host.do("title", title="Secret society")
    before = server.table(host.table_id).sequence
    text = httpx.get(f"{server.url}/t/{host.table_id}", trust_env=False).text
    tags = dict(re.findall(r'property="og:(\w+)" content="(.*?)"', text))
    assert tags["title"] == "&#34;&gt;&lt;Ann&gt; invites you to play Setback"
    assert httpx.get(tags["image"], trust_env=False).headers["content-type"] == "image/png"
    assert not re.search("Bartholomew|Secret society", text)
    assert server.table(host.table_id).sequence == before


def test_a_page_in_the_background_is_told_when_all_have_come(visit, server):
    ann, _ = host_table(visit, server, game="all-fours")
    # A browser with no windows can show none, so the last call is stood in for.
    ann.evaluate("""() => {
      Notification.requestPermission = async () => "granted";
      Object.defineProperty(Notification, "permission", { value: "granted" });
      window.told = [];
      ServiceWorkerRegistration.prototype.showNotification = async (_, { body }) => told.push(body);
    }""")
    with ann.context.expect_event("serviceworker"):
        ann.locator("#lobby [data-notifies]").check()
    bo = visit(ann.url)
    ann.evaluate("() => { Object.defineProperty(document, 'hidden', { value: true }) }")
    press(bo, "Sit here")
    eventually(lambda: ann.evaluate("told") == ["Everyone is seated."])
    press(ann, "Start")
    eventually(lambda: step(bo) and "It is your turn." in ann.evaluate("told"))


@pytest.mark.slow
def test_six_teams_play_two_nights_through_a_restart_a_substitute_and_a_correction(
    visit, own_server
):
    server = own_server()
    desk = visit("/tournaments", at=server.url, size=SHORT_PHONE, dropouts=True)
    desk.fill("#entrants", "Aces\nBidders\nCousins\nDeuces\nEagles\nFives")
    desk.get_by_label("League by points").check()
    desk.fill("#field-deals", "1")
    desk.fill("#day", "2027-01-05")
    desk.fill("#hour", "19:30")
    assert_accessible(desk)
    press(desk, "Make the draw")
    open_match(desk, "Aces", among="#night")
    expect(desk.locator("#field-points0")).to_be_visible()
    expect(desk.get_by_label("Hang jacks")).to_have_count(0)
    desk.keyboard.press("Escape")
    desk.click("[data-asks='entrants/0']")
    desk.fill("#players", "Ann, Bob")
    desk.fill("#substitutes", "Cy")
    press(desk, "Save the people")
    organiser = Organiser(server).at(desk.url.removeprefix(server.url))
    public = visit(organiser.public, at=server.url, size=SHORT_PHONE, dropouts=True)
    expect(public.locator("#night h2")).to_contain_text("Tuesday 5 January, 19:30")

    def give(match, home, away):
        desk.locator(match).first.click()
        desk.fill("#field-points0", str(home))
        desk.fill("#field-points1", str(away))
        desk.locator("#asked .gold.big").press("Enter")

    def finish_night(*results):
        for home, away in results:
            key = desk.locator("#night .live").first.get_attribute("data-asks")
            give(f"#night [data-asks='{key}']", home, away)
            expect(desk.locator(f".live[data-asks='{key}']")).to_have_count(0)

    phone = visit(organiser.table_link(1), at=server.url, size=SHORT_PHONE, dropouts=True)
    sheet = phone.url
    phone.goto(f"{sheet}/result")
    phone.get_by_label("Bob").uncheck()
    phone.get_by_label("Cy (sub)").check()
    press(phone, "Save only who plays")
    expect(phone.locator(".told")).to_contain_text("saved")
    phone.goto(sheet)
    first_dealer(phone)
    tap(phone, "bidder-0", "bid-3", "rest-0", "score-deal")
    expect(public.locator("#latest")).to_contain_text("Ann and Cy (sub)")
    finish_night((7, 7), (-3, 9))
    expect(public.locator("#night h2")).to_contain_text("Tuesday 12 January")

    server.kill()
    server.start()
    desk.reload()
    finish_night((20, 1), (2, 3), (4, 5))
    give("#latest .match", 4, 50)
    press(desk, "Go ahead")
    expect(public.locator("#standings tbody tr").first).to_contain_text(re.compile(r"\D5\d"))
    desk.locator("[data-asks='rounds/3']").dispatch_event("click")
    press(desk, "Postpone it")
    expect(public.locator("#night h2")).to_contain_text("Tuesday 26 January")
    assert_accessible(public)
    with public.expect_download() as download:
        public.click("#dates")
    events = Calendar.from_ical(download.value.path().read_bytes()).events
    assert [str(event["status"]) for event in events].count("CANCELLED") == 1
    assert [event.start.isoformat() for event in events[:2]] == [
        "2027-01-05T19:30:00",
        "2027-01-12T19:30:00",
    ]
