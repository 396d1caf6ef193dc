"""Browsers that are too old, that save no files, or that run from an iPhone's home screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import SHORT_PHONE, assert_accessible
from tests.browser.odd_browsers import (
    FACEBOOK,
    HOME_SCREEN,
    IPHONE,
    SAFARI_16_3,
    become,
    paste,
    press,
)
from tests.browser.scorekeeping import begin, tap, tournament_on


def ways(page):
    offered = page.get_by_role("dialog", name="Save the file").locator(".button")
    offered.first.wait_for()
    return offered.all_inner_texts()


def told(page):
    return page.get_by_role("dialog", name="Save the file").locator("p[role=status]")


def test_an_old_browser_is_told_so_and_may_try_anyway(chromium, server):
    with chromium.new_context() as context:  # The page's own scripts fail, which is no fault.
        page = context.new_page()
        page.goto(f"{server.url}/score/sheet?game=pitch")
        become(page, SAFARI_16_3)
        expect(page.get_by_role("heading")).to_have_text("This browser is too old for All Fours")
        expect(page.locator("body")).to_contain_text("Safari 16.4, Chrome 112, Firefox 121")
        page.get_by_role("button", name="Try it anyway").click()
        expect(page.get_by_role("dialog", name="Who is playing?")).to_be_visible()


def test_a_link_to_a_file_opens_the_share_sheet_with_every_byte(visit, server):
    organiser, _ = tournament_on(server)
    address = organiser.public
    page = become(visit(address, size=SHORT_PHONE), HOME_SCREEN)
    page.get_by_role("link", name="Results as CSV").dblclick()
    assert ways(page) == ["Save or share…", "Copy as text"]
    assert_accessible(page)
    for refusal, words in {
        "AbortError": "It was not sent anywhere.",
        "NotAllowedError": "This browser would not share it. Try another way.",
        "": "Check that it arrived where you sent it.",
    }.items():
        page.evaluate("(name) => { window.refusal = name }", refusal)
        press(page, "Save or share…")
        expect(told(page)).to_have_text(words)
    whole = list(page.request.get(f"{address}/results.csv").body())
    sent = {"name": "results.csv", "type": "text/csv", "bytes": whole, "besides": {}}
    assert page.evaluate("window.shared") == sent
    press(page, "Close")
    expect(page.get_by_text("results.csv")).to_have_count(0)
    expect(page.locator("#notices")).to_have_count(1)


def test_a_file_that_cannot_be_fetched_says_so(visit):
    page = visit("/history", dropouts=True)
    page.context.set_offline(True)
    press(page, "Save everything", "link")
    expect(page.get_by_role("dialog", name="not saved")).to_contain_text("cannot be reached")


@pytest.mark.parametrize(
    ("browser", "offered"),
    [(FACEBOOK, ["Copy as text"]), (IPHONE, ["Save or share…", "Download", "Copy as text"])],
    ids=["facebook", "safari"],
)
def test_a_recovery_code_stays_in_sight_however_its_file_fares(visit, browser, offered):
    page = become(visit("/account", size=SHORT_PHONE), browser)
    press(page, "recovery code")
    press(page, "Save as a file")
    assert ways(page) == offered
    press(page, "Copy as text")
    expect(told(page)).to_have_text("Copied. It is not kept until you paste it somewhere.")
    page.keyboard.press("Escape")
    expect(page.locator("#recovery-code")).to_be_visible()
    code = page.input_value("#recovery-code").replace("\n", "-")
    assert code in page.evaluate("navigator.clipboard.readText()")


def test_another_sites_private_link_is_not_sent_to_this_one(visit):
    page, sent = become(visit("/home-screen"), HOME_SCREEN), []
    page.on("request", lambda request: sent.append(f"{request.url} {request.post_data}"))
    page.evaluate("navigator.clipboard.writeText('https://club.example/device#the-code/')")
    paste(page)
    expect(page.get_by_text("That link is for https://club.example.")).to_be_visible()
    assert not [each for each in (*sent, page.url) if "the-code" in each]


def test_seats_and_score_sheets_come_along_to_the_home_screen(visit):
    safari, icon = become(visit(), IPHONE), become(visit(), HOME_SCREEN)
    expect(safari.get_by_role("link", name="Bring your games")).to_have_count(0)
    press(safari, "Play now")
    safari.wait_for_selector("[data-card]")
    safari.goto("/score/sheet?game=all-fours")
    begin(safari, "Ann", "Bob")
    tap(safari, "rest-0", "score-deal")
    safari.goto("/history")
    press(safari, "your home screen", "link")
    safari.wait_for_url("**/home-screen")
    press(safari, "Make a private link")
    press(safari, "Copy link")

    press(icon, "Bring your games from Safari", "link")
    icon.wait_for_url("**/home-screen")
    assert_accessible(icon)
    paste(icon)
    icon.get_by_role("button", name="Bring them here").click()
    expect(icon.get_by_role("link", name="In play")).to_be_visible()

    safari.keyboard.press("Escape")
    press(safari, "save everything", "link")
    press(safari, "Copy as text")
    expect(told(safari)).to_contain_text("Copied")
    icon.goto("/home-screen")
    paste(icon)
    expect(icon.locator("[data-loaded]")).to_contain_text("1 score sheet")
