"""Each part of the coach, on a phone and a desktop. SCREENSHOTS names a folder for pictures."""

import os
import re
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from allfours import Rules
from allfours.analysis.lessons.first import FIRST
from allfours.analysis.lessons.further import FURTHER
from allfours.analysis.puzzles import shipped
from allfours.core.cards import Card
from tests.browser.driving import (
    DESKTOP,
    OVER,
    PHONE,
    PHONE_SIDEWAYS,
    assert_accessible,
    assert_fits,
    find_position,
    hand,
    play_on,
    sit_at,
    step,
)
from tests.careless import careless_games
from tests.serving import Player, eventually
from tests.support import DATA, random_game

RECORD = DATA / "seven-up.txt"
SCREENS = [(DESKTOP, "dark"), (PHONE_SIDEWAYS, "light"), (PHONE, "light")]
WARMING = 240_000
"""The first analysis on a machine waits for the kernel to compile."""


@pytest.fixture
def page(visit):
    return visit(size=PHONE)


def on_each_screen(page):
    """Each story is played once, on a phone, and looked at on every screen along the way."""
    for size, scheme in SCREENS:
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 50)))")
        yield size


def inspect(page, name):
    for size in on_each_screen(page):
        assert_fits(page)
        if size != PHONE_SIDEWAYS:
            assert_accessible(page)
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{name}-{size['width']}.png"))


def chances(page):
    """They are behind a tap."""
    page.wait_for_selector(".worth", timeout=WARMING)
    if "%" not in page.locator(".worth").first.text_content():
        page.locator("#figures, .folded summary:has-text('Figures')").click()
    expect(page.locator(".worth").first).to_contain_text("%")
    return page.locator(".worth").all_inner_texts()


def test_a_newcomer_is_offered_lessons_that_end_in_a_first_game(page):
    offer = page.get_by_role("link", name="New to All Fours?")
    for size in on_each_screen(page):
        if size != PHONE_SIDEWAYS:
            expect(page.get_by_role("button", name="Play now")).to_be_in_viewport()
            expect(offer).to_be_in_viewport()
    offer.click()
    expect(page.locator("#say")).to_contain_text("that is a trick")
    inspect(page, "lesson")
    page.click("[data-action='4D']")
    expect(page.locator("#say")).to_contain_text("is lower than")
    expect(page.locator("[data-action]")).to_have_count(1)

    for name, *_ in FIRST:
        page.wait_for_url(f"**/learn/{name}")
        eventually(lambda: page.locator("#finish").is_visible() or press_on(page))
        if name == "points":
            expect(page.locator(".count")).to_contain_text("held by North")
            inspect(page, "lesson-count")
        page.locator("[data-continue]:visible").click()
    page.wait_for_url("**/t/*")
    page.wait_for_selector("[data-card]")

    page.goto("/")
    expect(offer).to_have_count(0)
    page.get_by_role("link", name="Learn", exact=True).click()
    expect(page.get_by_text("Done")).to_have_count(len(FIRST))
    inspect(page, "lessons")


def test_the_further_lessons_end_in_a_game_of_their_kind(page):
    page.goto(f"/learn/{FURTHER[0].name}")
    for name, *_ in FURTHER:
        page.wait_for_url(f"**/learn/{name}")
        eventually(lambda: page.locator("#finish").is_visible() or press_on(page))
        if name == "draw":
            inspect(page, "lesson-draw")
        page.locator("[data-continue]:visible").click()
    page.wait_for_url("**/t/*")
    expect(page.locator("h1")).to_contain_text("Ten-Point")


def press_on(page):
    page.evaluate("document.querySelector('#next-deal:not([hidden]), [data-action]')?.click()")


def test_a_hint_is_pinned_on_each_choice_until_one_is_made(page, server):
    rules = Rules.preset("trinidad")
    position = find_position(rules, lambda view: view.trick and len(view.legal_actions) > 3)
    game = sit_at(page, server, rules, position)
    page.get_by_role("button", name="Hint").click()
    assert len(chances(page)) == len(game.legal_actions)
    expect(page.locator(".tip")).to_contain_text(re.compile(r"(Best:|Too close to call).*\. [A-Z]"))
    inspect(page, "hint")
    page.get_by_role("button", name="Got it").click()
    page.locator(".held:has(.contender)").first.click()
    expect(page.locator(".worth")).to_have_count(0)


def test_there_is_no_hint_button_among_friends(visit, server):
    host = Player(server).open("friends")
    page = visit(f"/t/{host.table_id}")
    page.get_by_role("button", name="Sit here").click()
    host.until(lambda update: update["info"]["seats"][1]["taken"])
    host.start()
    page.wait_for_selector("[data-card]")
    expect(page.locator("#hint")).to_be_hidden()
    page.goto("/analyse")
    expect(page.locator("[data-problem]")).to_contain_text("in a game with other people")
    page.get_by_role("link", name="Go to that game").click()
    page.wait_for_url(f"**/t/{host.table_id}")


def test_a_finished_game_leads_to_its_review(visit):
    page = visit("/new?game=all-fours&target=1")
    page.get_by_role("button", name="Deal").click()
    page.wait_for_selector("[data-card]")
    play_on(page)
    page.get_by_role("link", name="Review").click()
    expect(page.locator("#summary h2")).to_contain_text(
        re.compile("You (won|lost)"), timeout=WARMING
    )


def test_a_review_explains_a_mistake_and_lets_it_be_tried_again(page):
    page.goto("/history")
    page.get_by_label("From a file").set_input_files(RECORD)
    page.get_by_role("link", name="Review").click()
    page.wait_for_selector(".ledger", timeout=WARMING)
    expect(page.get_by_role("img", name="Your chance of winning went from")).to_be_visible()
    expect(page.locator(".ledger li")).to_have_count(4)
    inspect(page, "review")

    page.get_by_role("button", name=re.compile("10♠.*better")).first.click()
    expect(page.locator("#say")).to_contain_text("toward Game")
    expect(page.locator(".open")).to_have_count(0)
    inspect(page, "review-decision")
    page.get_by_role("button", name="Ask why").click()
    page.locator(".why-move").nth(2).click()
    expect(page.locator(".why-answer")).to_contain_text("North held")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Hindsight").click()
    expect(page.locator(".open")).to_contain_text("J♥")
    expect(page.locator("#hindsight")).to_contain_text("With every hand showing")
    inspect(page, "review-hindsight")

    held = hand(page)
    page.get_by_role("link", name="Try again from here").click()
    page.wait_for_url("**/again?*")
    page.get_by_role("button", name="Hint").wait_for()
    page.wait_for_selector("[data-action]")
    assert hand(page) == held
    page.get_by_role("button", name="Hint").click()
    assert len(chances(page)) == len(held)
    inspect(page, "again")
    page.locator("[data-action]").first.click()
    expect(page.locator("[data-card]")).to_have_count(len(held) - 1)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("[data-card]")).to_have_count(len(held))
    play_on(page)
    page.locator(OVER).get_by_role("link", name="Back to the review").click()
    expect(page.locator("#say")).to_contain_text("toward Game")


def test_a_review_says_what_each_mistake_cost_and_which_cost_most(page, server):
    game = random_game(1, 400, Rules.preset("trinidad"))
    opened = Player(server, page.cookie).http.post("/games", data={"record": str(game.record)})
    page.goto(f"{opened.headers['location']}/review")
    page.wait_for_selector(".ledger", timeout=WARMING)
    tags = page.locator(".deals > li > ul .grade").all_text_contents()
    costs = [int(re.fullmatch(r"\w+ −(\d+)%", tag)[1]) for tag in tags]
    assert len(set(costs)) > 1
    expect(page.locator("#costliest")).to_be_in_viewport()
    page.locator("#costliest button").click()
    expect(page.locator("#say .grade")).to_have_text(tags[costs.index(max(costs))])
    expect(page.locator("#notes")).to_be_focused()


def tell(page, question, *answers):
    expect(page.locator("#say")).to_contain_text(question)
    for answer in answers:
        page.click(f"#pick-{answer}")


@pytest.mark.slow
def test_a_real_hand_is_told_weighed_and_shared(page, visit):
    page.get_by_role("link", name="Analyse a hand").click()
    tell(page, "Pick your cards", "AH", "4H", "KS")
    inspect(page, "analysis-picking")
    tell(page, "3 to go", "TS", "7D", "2C")
    tell(page, "turned up", "9H")
    page.click("#score-chip")
    for side in ("#score-0", "#score-1"):
        page.fill(side, "6")
    inspect(page, "analysis-score")
    page.get_by_role("button", name="Done").click()
    expect(page.locator("#say")).to_contain_text("High is counted first", timeout=WARMING)
    assert "100%" in chances(page)
    inspect(page, "analysis")

    page.click("[data-action=beg]")
    tell(page, "What did North say", "run")
    for left, card in ((3, "JS"), (2, "3D"), (1, "5C")):
        tell(page, f"run gave you: {left}", card)
    tell(page, "turned up next", "2S")
    expect(page.locator(".worth")).to_have_count(9)
    page.get_by_role("button", name="Share").click()
    friend = visit(page.get_by_label("Link to this position").input_value())
    assert chances(friend) == chances(page)


@pytest.mark.slow
def test_an_impossible_position_is_explained_and_mended(visit):
    page = visit("/analyse?cards=AH+4H+KS+TS+7D+2C&turned=9H&actions=stand+KS+AH", size=PHONE)
    expect(page.locator("#say")).to_contain_text("North cannot have the A♥")
    inspect(page, "analysis-impossible")
    page.get_by_role("button", name="Take that back").click()
    expect(page.locator("#say")).to_contain_text("What did North play?")

    page.click("#rules-chip")
    page.get_by_text("Change game").click()
    page.get_by_label("Setback").check()
    page.get_by_role("button", name="Use these rules").click()
    expect(page.locator("#say")).to_contain_text("No card is turned up in Setback")
    page.get_by_role("button", name="Keep only my hand").click()
    assert len(chances(page)) == 5


def test_the_coachs_whole_throw_is_selected_and_told_at_once(visit):
    cards = "AH+4H+KS+TS+7D+2C+JS+3D+5C"
    page = visit(f"/analyse?game=seven-up&cards={cards}&turned=9H+2S&actions=beg+run")
    expect(page.locator("#say")).to_contain_text("Best: throw three. Throw the", timeout=WARMING)
    thrown = page.locator("#say").inner_text().partition("Throw")[2].partition(":")[0]
    page.locator(".call").click()
    expect(page.locator("#say")).to_contain_text("North discards face down")
    assert len(hand(page)) == 6
    assert not any(Card(card).label in thrown for card in hand(page))
    page.get_by_role("button", name="All three face down").click()
    expect(page.locator("#say")).to_contain_text(re.compile("Best|Too close"))


def test_a_hand_of_ten_point_is_told_with_its_jokers_and_draw(visit):
    page = visit("/analyse?game=ten-point&dealer=East&cards=AH+JD+3H+2C+5C+7S+9S+KD", size=PHONE)
    inspect(page, "analysis-jokers")
    tell(page, "1 to go", "BJ")
    page.click("[data-action='bid 6']", timeout=WARMING)
    for seat in ("West", "North", "East"):
        tell(page, f"What did {seat} say", "pass")
    page.click("[data-action='trump H']")
    for seat, count in (("West", 0), ("North", 2), ("East", 1)):
        tell(page, f"did {seat} keep", f"{seat}-{count}")
    tell(page, "you drew: 3 to go", "LJ")
    expect(page.locator("#say")).to_contain_text("2 to go")
    inspect(page, "analysis-draw")
    page.get_by_role("button", name="No more trumps").click()
    page.click("[data-action=AH]")
    expect(page.locator("#say")).to_contain_text("What did West play")
    inspect(page, "analysis-trumps")
    tell(page, "What did West play", "out")
    expect(page.locator("#say")).to_contain_text("What did North play")
    page.get_by_role("button", name="Out of trumps").click()
    expect(page.locator("#say")).to_contain_text("The entry “North 2” says that it kept two")
    inspect(page, "analysis-not-out")
    page.get_by_role("button", name="Change “North 2”").click()
    tell(page, "did North keep", "North-0")
    expect(page.locator("#say")).to_contain_text("no room for eleven unseen trumps")


def test_a_bots_card_is_asked_about_at_the_count_and_in_the_replay(page, server):
    rules = Rules.preset("trinidad")
    sit_at(page, server, rules, find_position(rules, lambda view: len(view.hand) == 1))
    page.locator("[data-action]").click()
    page.get_by_role("button", name="Ask why").click()
    theirs = page.get_by_role("group", name="Lift 1").get_by_role("button", name="Pulley")
    theirs.dblclick()
    expect(page.locator(".why-said")).to_contain_text("Pulley: “The ", timeout=WARMING)
    inspect(page, "why")
    page.get_by_role("button", name="Close").click()
    expect(page.get_by_role("button", name="Continue")).to_be_visible()

    page.goto("/history")
    page.get_by_label("From a file").set_input_files(RECORD)
    page.wait_for_selector("[data-card]")
    page.get_by_role("button", name="Step forward").click(click_count=2)
    card = page.locator("[data-played]").first
    card.click()
    expect(page.locator(".why-said")).to_contain_text(Card(card.get_attribute("data-played")).label)


def test_puzzles_are_judged_explained_and_counted(page):
    page.get_by_role("link", name="Puzzles").click()
    inspect(page, "puzzles")
    page.get_by_role("link", name=re.compile("^Trinidad")).click()
    page.wait_for_selector("[data-action]")
    assert shipped()[page.url.rpartition("/")[2]].story.rules.game == "trinidad"
    puzzle = next(p for p in shipped().values() if p.theme == "save" and len(p.values) > 2)
    row = page.locator(f".rows [data-puzzles*='{puzzle.id}']")
    page.goto(f"/puzzles/{puzzle.id}")
    page.wait_for_selector("[data-action]")
    inspect(page, "puzzle")
    page.click(f"[data-action='{puzzle.casual}']")
    expect(page.locator("#say")).to_contain_text("Not this time")
    expect(page.locator(".worth")).to_have_text(["✗"])
    inspect(page, "puzzle-missed")
    page.get_by_role("button", name="Show the answer").click()
    expect(page.locator("#say")).to_contain_text("jack")

    page.goto("/puzzles")
    assert puzzle.id not in row.get_attribute("href")
    page.clock.install(time=time.time() + 4 * 86_400)
    page.reload()
    expect(row).to_contain_text("1 to try again")
    inspect(page, "puzzles-missed")
    row.click()
    expect(page.locator("#record")).to_contain_text("missed")
    page.click(f"[data-action='{puzzle.casual}']")
    page.get_by_role("button", name="Try again").click()
    page.click(f"[data-action='{puzzle.values[0].action}']")
    expect(page.locator("#say")).to_contain_text("Right!")
    assert len(chances(page)) == len(puzzle.values)
    inspect(page, "puzzle-answer")
    page.get_by_role("button", name="Try again").click()
    page.click(f"[data-action='{puzzle.casual}']")
    expect(page.locator("#say")).to_contain_text("Best is")
    expect(page.locator("#record")).to_contain_text("solved after a miss")
    with page.expect_navigation():
        step(page)
    page.goto("/puzzles")
    expect(row).to_contain_text("1 of")
    expect(row).not_to_contain_text("to try again")


@pytest.mark.slow
def test_habits_are_found_as_the_page_waits_and_lead_to_the_players_own_positions(page, server):
    Player(server, page.cookie).http.post("/archive", data={"archive": careless_games(7)})
    page.goto("/history")
    page.get_by_role("link", name="Your habits").click()
    expect(page.locator("#found")).to_contain_text("your last 7 games", timeout=WARMING)
    expect(page.locator("#waiting")).to_be_hidden()
    expect(page.locator(".habits > li")).to_have_count(3)
    inspect(page, "habits")
    page.locator(".habits a").first.click()
    page.locator("[data-action]").first.click()
    expect(page.locator("#after")).to_be_visible()
    inspect(page, "habit-position")


def test_no_two_words_of_a_chart_run_together(visit):
    page = visit("/strategy", size=PHONE)
    page.click("#charts > summary")
    crowded = page.evaluate(
        """() => [...document.querySelectorAll(".chart svg")].flatMap((chart) => {
          const texts = [...chart.querySelectorAll("text")];
          return texts.flatMap((one, at) => texts.slice(at + 1).flatMap((other) => {
            const [a, b] = [one, other].map((each) => each.getBoundingClientRect());
            const gap = Math.max(b.left - a.right, a.left - b.right);
            return a.top === b.top && gap < 3 ? `${one.textContent} ${other.textContent}` : [];
          }));
        })"""
    )
    assert crowded == []


@pytest.mark.slow
def test_the_strategy_guide_has_charts_with_their_figures_in_text(page):
    page.get_by_role("link", name="Strategy guide").click()
    expect(page.locator(".maxims > li")).to_have_count(5)
    page.click("#charts > summary")
    expect(page.locator(".chart").get_by_role("img")).to_have_count(8)
    inspect(page, "strategy")
    page.get_by_text("The chart as a table").first.click()
    expect(page.get_by_role("row", name="Bare ace").first).to_be_visible()
    inspect(page, "strategy-table")
