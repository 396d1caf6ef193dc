"""A newcomer's first game, a player's accuracy, and the day's deals."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from allfours import Rules
from allfours.analysis.advice import advise
from tests.browser.driving import (
    NEXT,
    OVER,
    SHORT_PHONE,
    assert_accessible,
    assert_fits,
    hand,
    play_on,
    sit_at,
    step,
)

# Each word of the game, and the words that first say what it means.
MEANINGS = {
    "trick": "the best card takes them all",
    "trump": "beats the other three",
    "High": "the highest trump in play",
    "Low": "the lowest",
    "Game": "captures the most",
    "pips": "ten 10, ace 4",
    "beg": "change trump|another trump",
}


def test_a_newcomer_meets_no_word_before_its_meaning_and_is_taught_once(visit):
    page = visit(size=SHORT_PHONE)
    page.get_by_role("button", name="Play now").click()
    page.get_by_role("button", name="Teach me").click()
    assert_accessible(page)
    told = []
    while not page.locator(OVER).count():
        page.wait_for_selector(f"{NEXT}, {OVER}")
        if page.locator(".tip:visible").count():
            assert_fits(page)
            told.append(page.inner_text(".tip"))
        step(page)
    for word, meaning in MEANINGS.items():
        first = next((text for text in told if re.search(rf"\b{word}", text)), None)
        assert re.search(meaning, first) if first else word == "beg", word
    assert len(told) == len(set(told))
    page.click("#again")
    page.wait_for_selector("[data-action]")
    expect(page.locator(".tip[data-kind]")).to_have_count(0)


def test_a_skipped_lesson_stays_away_and_another_game_has_its_own_lines(visit, server):
    page = visit(size=SHORT_PHONE)
    page.get_by_role("button", name="Play now").click()
    page.get_by_role("button", name="Teach me").click()
    page.get_by_role("button", name="Skip").click()
    page.reload()
    page.wait_for_selector("[data-action]")
    expect(page.locator(".tip[data-kind]")).to_have_count(0)
    sit_at(page, server, Rules.preset("pidro"), ("1", []))
    expect(page.locator(".tip")).to_contain_text("Pidro. A deal has 14 points")


@pytest.mark.slow
def test_a_careful_player_is_more_accurate_than_a_careless_one(visit, server):
    found = []
    for place in (0, -1):
        page = visit(size=SHORT_PHONE)
        sit_at(page, server, Rules.preset(target=11), ("3", []))
        while not page.locator(OVER).count():
            page.wait_for_selector(f"{NEXT}, {OVER}")
            if page.locator("[data-continue]:visible, .confirm").count():
                step(page)
            elif page.locator("[data-action]").count():
                view = server.table(page.table_id).latest.game.view(0)
                action = advise(view).values[place].action
                page.locator(f"[data-action='{action}']").dispatch_event("click")
        expect(page.locator("[data-accuracy]")).to_be_in_viewport()
        found.append(int(page.get_attribute("[data-accuracy]", "data-accuracy")))
    assert found[0] >= 80
    assert found[1] <= 20
    page.get_by_role("link", name="Worst choice").click()
    page.wait_for_selector("[data-card]")
    page.goto("/standing")
    expect(page.locator("[data-accuracy]")).to_have_attribute("data-accuracy", str(found[1]))
    assert_accessible(page)


def test_a_deal_begun_before_midnight_belongs_to_its_day(visit):
    page = visit("/rules", size=SHORT_PHONE, timezone_id="America/Port_of_Spain")
    page.clock.install(time=datetime(2026, 6, 2, 3, 50, tzinfo=UTC))
    page.goto("/daily")
    expect(page.locator(".today")).to_contain_text("1 June 2026")
    assert_accessible(page)
    page.click("#play")
    play_on(page, actions=2)
    page.wait_for_selector("[data-action]")
    held = hand(page)
    page.clock.set_system_time(datetime(2026, 6, 2, 4, 5, tzinfo=UTC))
    page.reload()
    page.wait_for_selector("[data-action]")
    assert hand(page) == held
    play_on(page)
    assert "1 June 2026" in page.get_attribute("#share-day", "data-text")
    assert_accessible(page)
    page.goto("/daily")
    expect(page.locator(".today")).to_contain_text(re.compile("2 June 2026.*Your run: 1 day", re.S))
