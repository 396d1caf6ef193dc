"""A table's phones follow the tournament: its rulings, and each other."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import SHORT_PHONE, assert_accessible
from tests.browser.network import lost
from tests.browser.scorekeeping import first_dealer, scores, tap, tournament_on, win_game
from tests.browser.test_tournament import open_match, press
from tests.server.support.tournaments import Screen, report, score

TOURNAMENT = "**/at/**"


def phone(visit, link):
    """Its clock can be hurried to the next time that it asks the tournament."""
    page = visit("/score", size=SHORT_PHONE, dropouts=True)
    page.clock.install()
    with page.expect_response("**/status?*"):
        page.goto(link)
    return page


def hear(page):
    with page.expect_response(TOURNAMENT):
        page.clock.fast_forward(7000)


def win_games(page, *sides):
    for side in sides:
        page.wait_for_selector("#pad button")
        if page.locator("[data-winner]").count():
            tap(page, "next")
        win_game(page, side)


def says(page, words):
    expect(page.locator("#sending")).to_have_text(words)


def shows(organiser, words):
    Screen(organiser.server, organiser.public).until(words)


def test_an_overruled_phone_names_the_winner_that_the_organiser_gave(visit, server):
    organiser, link = tournament_on(server)
    (match, _), page = organiser.playing(), phone(visit, link)
    win_games(page, 0, 0)
    says(page, "The result is in.")
    report(organiser, f"{link}/{match}", score(1, 2))
    organiser.give(match, 1, 2)
    hear(page)
    for _ in range(2):
        says(page, "The organiser has given the result.")
        expect(page.locator("[data-winner='1']")).to_have_text("D won the match")
        expect(page.locator("#pad")).to_contain_text("A 1, D 2. This sheet has A 2, D 0.")
        expect(page.locator("#board .won [data-score='1']")).to_have_text("2")
        page.reload()
    press(page, "Share")
    assert page.input_value("#share-text").splitlines()[1:] == ["D won the match.", "A 1, D 2"]


def test_games_that_were_voided_are_not_sent_again_even_by_a_phone_with_no_signal(visit, server):
    organiser, link = tournament_on(server)
    (match, _), page = organiser.playing(), phone(visit, link)
    win_games(page, 0)
    shows(organiser, "A 1 D 0")
    with lost(page, TOURNAMENT):
        organiser.organise("replay", match=match)
        win_games(page, 0)
        says(page, "No signal. Keep this page open, and the result will send itself.")
    hear(page)
    says(page, "The organiser has started this match again.")
    assert (organiser.results(), scores(page)) == ([], [0, 0])
    expect(page.locator("#undo")).to_be_disabled()
    win_games(page, 1, 1)
    says(page, "The result is in.")
    assert organiser.results() == ["Semi-final,,A,D,0,2,0,0"]
    organiser.organise("replay", match=match)
    page.reload()
    says(page, "The organiser has started this match again.")
    win_games(page, 0, 0)
    says(page, "The result is in.")
    assert organiser.results() == ["Semi-final,,A,D,2,0,0,0"]


def test_a_second_phone_that_was_opened_early_takes_over_from_the_games_sent(visit, server):
    organiser, link = tournament_on(server)
    first, idle, ready = (phone(visit, link) for _ in range(3))
    first_dealer(ready)
    win_games(first, 1)
    shows(organiser, "A 0 D 1")
    for page in idle, ready:
        hear(page)
        says(page, "Carrying on from A 0, D 1.")
    win_games(ready, 0)
    shows(organiser, "A 1 D 1")
    hear(first)
    tap(first, "take-theirs")
    win_games(first, 0)
    says(first, "The result is in.")
    assert organiser.results() == ["Semi-final,,A,D,2,1,0,0"]
    for page in idle, ready:
        hear(page)
        expect(page.locator("[data-winner='0']")).to_have_text("A won the match")


def test_a_phone_that_took_over_with_no_signal_asks_how_its_games_stand(visit, server):
    organiser, link = tournament_on(server, match=3)
    first, second = phone(visit, link), phone(visit, link)
    with lost(second, TOURNAMENT):
        win_games(first, 0)
        shows(organiser, "A 1 D 0")
        win_games(second, 0)
    hear(second)
    expect(second.locator("#pad")).to_contain_text("Another phone has sent A 1, D 0.")
    assert_accessible(second)
    tap(second, "alongside")
    second.reload()
    expect(second.locator("#next")).to_have_text("Next game")
    tap(second, "open-menu", "compare", "carry-on")
    shows(organiser, "A 2 D 0")


def test_a_dispute_in_mid_match_is_settled_and_the_game_in_hand_goes_on(visit, server):
    organiser, link = tournament_on(server, game="game=trinidad&target=7")
    (match, _), page = organiser.playing(), phone(visit, link)
    win_games(page, 0)
    tap(page, "next", "hang-1", "rest-0", "score-deal", "took-High-1")
    shows(organiser, "A 1 D 0")
    report(organiser, f"{link}/{match}", score(0, 1, jacks=(0, 1)))
    desk = visit(organiser.home, size=SHORT_PHONE)
    open_match(desk, "A", among="#queried")
    press(desk, "Play on from A 0, D 1 (hang jacks 0–1)")
    press(desk, "Go ahead")
    expect(desk.locator("#queried")).to_have_count(0)
    hear(page)
    says(page, "The organiser has set the score: A 0, D 1.")
    assert scores(page) == [3, 3]
    tap(page, "rest-1", "score-deal")
    says(page, "The result is in.")
    assert organiser.results() == ["Semi-final,,A,D,0,2,0,1"]


@pytest.mark.parametrize("terms", [{"match": 2}, {"match": "team", "match_tables": 2, "target": 2}])
def test_playing_on_counts_each_hang_jack_of_the_game_in_hand_once(visit, server, terms):
    organiser, link = tournament_on(server, game="game=trinidad&target=14", **terms)
    (match, _), page = organiser.playing(), phone(visit, link)
    first_dealer(page)
    with page.expect_response("**/report"):
        tap(page, "hang-1", "rest-0", "score-deal")
    with lost(page, TOURNAMENT):
        tap(page, "hang-1", "rest-0", "score-deal")
        organiser.organise("resume", match=match, games0=0, games1=0, jacks0=0, jacks1=2)
    hear(page)
    says(page, "The organiser has set the score: A 0, D 0.")
    expect(page.locator("#board [data-side='1']")).to_contain_text("Hang jacks 3")
    win_games(page, 0, 0)
    says(page, "The result is in.")
    assert organiser.results() == ["Semi-final,,A,D,2,0,0,3"]


def test_undo_after_the_deciding_tap_gives_the_pad_back(visit, server):
    organiser, link = tournament_on(server, match=1)
    (match, _), page = organiser.playing(), phone(visit, link)
    win_games(page, 0)
    says(page, "The result is in.")
    tap(page, "undo", "undo")
    page.reload()
    says(page, "A 1, D 0 stands. A change goes to the organiser.")
    tap(page, "rest-1", "score-deal")
    says(page, "The organiser has been asked to settle this.")
    organiser.give(match, 0, 1)
    hear(page)
    says(page, "The result is in.")
    expect(page.locator("[data-winner='1']")).to_have_text("D won the match")


def test_a_phone_is_told_of_a_new_name_a_move_a_walkover_and_a_changed_draw(visit, server):
    organiser, link = tournament_on(server)
    first, second = organiser.playing()
    organiser.give(first, 2, 0)
    organiser.give(second, 2, 0)
    (final,), page = organiser.playing(), phone(visit, link)
    win_games(page, 0)
    shows(organiser, "A 1 B 0")
    for do, form, words in [
        ("rename", {"entrant": 0, "name": "Aces"}, "Aces won with"),
        ("online", {"match": final}, "This match is now played online"),
        ("cards", {"match": final}, "Aces won with"),
        ("result", {"match": first, "games0": 0, "games1": 2}, "this match is off"),
        ("result", {"match": first, "games0": 2, "games1": 0}, "Aces won with"),
        ("withdraw", {"entrant": 0}, "A walkover for B"),
    ]:
        organiser.organise(do, **form)
        hear(page)
        expect(page.locator("#pad h2")).to_contain_text(words)


def test_a_link_replaced_in_mid_match_loses_nothing_once_the_new_one_is_opened(visit, server):
    organiser, link = tournament_on(server)
    tab = visit("/score")
    old = tab.context.new_page()  # It stays open beside the new one, as it does after a scan.
    old.goto(link)
    win_games(old, 1)
    tap(old, "next", "kick-14")
    shows(organiser, "A 0 D 1")
    organiser.organise("relink-table", table=1)
    tab.goto(organiser.table_link(1))
    assert scores(tab) == scores(old) == [0, 1]
    win_games(tab, 1)
    says(tab, "The result is in.")
    expect(old.locator("#sending")).to_contain_text("This table's card does not work")
    assert organiser.results() == ["Semi-final,,A,D,0,2,0,0"]
