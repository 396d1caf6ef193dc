"""The coach's pages under wrong entries, reloads, double taps, and late or lost replies."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from allfours import Game, Rules
from allfours.analysis.puzzles import shipped
from tests.browser.driving import PHONE, hand
from tests.browser.network import Delayed, lost
from tests.browser.test_coach import RECORD, WARMING, inspect
from tests.serving import Player

DEAL = (
    "/analyse?game=trinidad&dealer=North&score=9+11&cards=AH+4H+KS+TS+7D+2C+JH+9D+3S"
    "&turned=6C+5H&actions=beg+run+KD+7D+4S+AD+QS"
)
POSITION = "**/analyse/position*"
UNREACHABLE = "cannot be reached"


@pytest.fixture
def open_page(visit):
    return lambda path: visit(path, size=PHONE, dropouts=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def says(page, words):
    expect(page.locator("#notes:not([aria-busy]) #say")).to_contain_text(words, timeout=WARMING)


def told(address):
    return dict(parse_qsl(urlsplit(address).query))


@pytest.mark.slow
def test_corrections_cost_no_other_entry_and_can_be_undone(open_page):
    page = open_page(DEAL)
    says(page, "What did West play?")
    page.click("#pick-KD", force=True)
    expect(page.locator("#notices")).to_have_text("West cannot have the K♦. It has been played.")
    page.click("#rules-chip")
    page.get_by_label("Play to").wait_for()
    press(page, "Use these rules")
    says(page, "What did West play?")
    assert told(page.url) == told(DEAL)

    for undo in (
        lambda: press(page, "Take back"),
        page.go_back,
        lambda: press(page, "North dealt"),
    ):
        page.click("#score-chip")
        page.get_by_role("radio", name="East").check()
        press(page, "Done")
        says(page, "West cannot have the 7♦")
        undo()
        says(page, "What did West play?")
        assert told(page.url) == told(DEAL)

    page.click("#score-chip")
    page.fill("#score-0", "14")
    press(page, "Done")
    says(page, "already won")
    press(page, "Change the score")
    page.fill("#score-0", "9")
    press(page, "Done")
    page.get_by_text("Correct an entry").click()
    inspect(page, "analysis-entries")
    page.get_by_role("group", name="Your cards").get_by_role("button", name="7♦").click()
    says(page, "Which card was it")
    page.click("#pick-8D")
    says(page, "What did West play?")
    assert told(page.url) == told(DEAL.replace("7D", "8D"))

    press(page, "Start again")
    says(page, "6 to go")
    press(page, "Take back")
    says(page, "What did West play?")


def test_an_entry_outlasts_late_and_lost_replies(open_page):
    page = open_page("/analyse")
    says(page, "6 to go")
    replies = Delayed(page, POSITION)
    for card in ("AH", "4H", "KS"):
        page.locator(f"#pick-{card}").dblclick(force=True)
    replies.release(3)
    says(page, "3 to go")

    with lost(page, POSITION):
        page.click("#score-chip")
        page.fill("#score-1", "5")
        press(page, "Done")
        says(page, UNREACHABLE)
    press(page, "Try again")
    says(page, "3 to go")
    assert (told(page.url)["score"], told(page.url)["cards"]) == ("0 5", "AH 4H KS")


def test_the_rules_dialog_takes_nothing_until_its_fields_have_come(open_page):
    page = open_page(DEAL)
    with lost(page, "**/new/fields*"):
        page.click("#rules-chip")
        expect(page.get_by_role("alert")).to_contain_text(UNREACHABLE)
        press(page, "Use these rules")
    fields = Delayed(page, "**/new/fields*")
    press(page, "Try again")
    press(page, "Use these rules")
    fields.release()
    assert told(page.url) == told(DEAL)
    page.get_by_label("Play to").fill("21")
    press(page, "Use these rules")
    says(page, "What did West play?")
    assert told(page.url) == told(DEAL) | {"target": "21"}


def test_a_pasted_position_is_kept_until_it_has_been_read(open_page):
    page, view = open_page("/analyse"), Game(Rules.preset("pitch"), seed=1, dealer=0).view(0)
    press(page, "Share or paste a position")
    page.get_by_text("Paste a position as text").click()
    page.get_by_label("The position", exact=True).fill(str(view))
    with lost(page, "**/analyse/text"):
        press(page, "Open")
        expect(page.get_by_role("alert")).to_contain_text(UNREACHABLE)
    reply = Delayed(page, "**/analyse/text")
    page.get_by_role("button", name="Open").dblclick()
    reply.release()
    says(page, "What did West say?")
    assert set(hand(page)) == set(view.hand)


def test_a_lesson_keeps_its_place(open_page):
    page, steps = open_page("/learn/begging"), "**/learn/begging/*"
    with lost(page, steps):
        page.click("[data-action=stand]")
        expect(page.locator("#notices")).to_contain_text(UNREACHABLE)
    reply = Delayed(page, steps)
    page.locator("[data-action=stand]").dblclick()
    reply.release()
    with lost(page, steps):
        press(page, "Next deal")
        expect(page.locator("#retry")).to_be_visible()
    press(page, "Try again")
    page.click("[data-action=beg]")
    says(page, "North ran them")
    page.reload()
    says(page, "North ran them")
    press(page, "Next deal")
    says(page, "Now you deal")
    page.reload()
    expect(page.locator("#part")).to_contain_text("deal 3 of 4")


def test_a_puzzle_keeps_its_answer(open_page):
    puzzle = next(iter(shipped().values()))
    page, wrong = open_page("/puzzles"), f"[data-action='{puzzle.casual}']"
    with lost(page, "**/scene"):
        page.goto(f"/puzzles/{puzzle.id}")
        expect(page.locator("#retry")).to_be_visible()
    press(page, "Try again")
    with lost(page, "**/answer?*"):
        page.click(wrong)
        expect(page.locator("#notices")).to_contain_text(UNREACHABLE)
    reply = Delayed(page, "**/answer?*")
    page.locator(wrong).dblclick()
    reply.release()
    says(page, "Not this time")
    page.reload()
    says(page, "Not this time")


def test_a_puzzle_solved_at_the_first_try_stays_so(open_page):
    puzzle = next(iter(shipped().values()))
    page = open_page(f"/puzzles/{puzzle.id}")
    for action, verdict in ((puzzle.values[0].action, "Right!"), (puzzle.casual, "Best is")) * 2:
        page.click(f"[data-action='{action}']")
        says(page, verdict)
        expect(page.locator("#record")).to_have_text(" · solved")
        press(page, "Try again")


@pytest.mark.slow
def test_a_review_and_another_try_keep_their_places(open_page, server):
    page = open_page("/learn")
    opened = Player(server, page.cookie).http.post(
        "/games", data={"record": RECORD.read_text("utf-8")}
    )
    with lost(page, "**/review/0?*"):
        page.goto(f"{opened.headers['location']}/review#1.1")
        expect(page.locator("#status")).to_contain_text(UNREACHABLE)
    reply = Delayed(page, "**/review/0?*")
    page.get_by_role("button", name="Try again").dblclick()
    reply.release()
    expect(page.locator("#place")).to_contain_text("Deal 1 · 2 of", timeout=WARMING)
    press(page, "Hindsight")
    page.reload()
    expect(page.locator("#place")).to_contain_text("Deal 1 · 2 of")
    expect(page.locator("#hindsight")).to_be_visible()

    cards, moves = page.locator("[data-card]"), re.compile("/again$")
    with lost(page, moves):
        page.get_by_role("link", name="Try again from here").click()
        expect(page.locator("#retry")).to_be_visible()
    press(page, "Try again")
    with lost(page, re.compile("/again(/hint)?$")):
        page.click("[data-action=AH]")
        expect(page.locator("#notices")).to_contain_text(UNREACHABLE)
        with page.expect_event("requestfailed"):
            press(page, "Hint")

    hint = Delayed(page, "**/hint")
    page.get_by_role("button", name="Hint").dblclick()
    page.click("[data-action=AH]")
    expect(cards).to_have_count(5)
    page.wait_for_selector("[data-action]")
    hint.release()
    expect(page.locator("#hint[aria-busy]")).to_have_count(0)
    expect(page.locator(".worth")).to_have_count(0)

    page.reload()
    expect(cards).to_have_count(5)
    reply = Delayed(page, moves)
    page.locator("[data-action]").first.click()
    press(page, "Undo")
    reply.release(2)
    page.wait_for_selector("[data-action]")
    expect(cards).to_have_count(5)
