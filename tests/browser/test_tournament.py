"""A tournament, as its organiser, its players and a hall see it."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE, SHORT_PHONE, assert_accessible, play_on
from tests.browser.scorekeeping import win_game
from tests.server.support.tournaments import SIX, Organiser, report, score


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_match(organiser, *teams, among="#bracket"):
    match = organiser.locator(f"#board[data-live] {among} button.match")
    for team in teams:
        match = match.filter(has_text=team)
    match.click()
    expect(organiser.locator("#asked .score-of").first).to_be_visible()


def give_result(organiser, winner, loser, label="Save the result"):
    open_match(organiser, winner, loser)
    for team, games in (winner, "1"), (loser, "0"):
        organiser.locator(".score-of").filter(has_text=team).get_by_label(games, exact=True).check()
    press(organiser, label)


def assert_no_sideways_scroll(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_six_teams_play_to_the_end_through_a_killed_server(visit, own_server):
    server = own_server()
    options = {"at": server.url, "dropouts": True}
    organiser = visit("/", size=PHONE, **options)
    organiser.evaluate(
        """async () => (await import("/static/js/storage.js"))
          .remember("houseRules", [["Short game", "game=all-fours&target=3"]])"""
    )
    organiser.get_by_role("link", name="Run a tournament").click()
    organiser.get_by_label("one a line").fill("\n".join(f"{n}. {t}" for n, t in enumerate(SIX, 1)))
    organiser.get_by_label("One game").check()
    organiser.select_option("#field-game", label="Short game")
    organiser.get_by_label("Played by").select_option(label="One against one")
    press(organiser, "Make the draw")
    open_match(organiser, "Sixes", among="#playing")
    press(organiser, "Play it online")
    expect(organiser.locator("#playing")).to_contain_text("Online")
    public = organiser.locator("#public-link").input_value()
    organiser.get_by_role("link", name="Table cards").click()
    first, second = (organiser.locator(f"[data-table='{n}']").get_attribute("href") for n in (1, 2))
    organiser.go_back()

    hall, fan = visit(f"{public}/hall", **options), visit(public, size=PHONE, **options)
    fan.get_by_label("Where do I play next?").select_option(label="Jack Hangers")
    expect(fan.locator("#answer")).to_contain_text("the winner of Kick and Run v =SUM(A1)")
    keeper = visit(first, size=PHONE, **options)
    players = [visit(second, size=PHONE, **options) for _ in range(2)]
    for player, team in zip(players, ("Sixes", "<b>Trumps</b>"), strict=True):
        press(player, team)
        expect(player.locator("#seats")).to_contain_text(f"{team} (you)")
    press(players[0], "Start")
    play_on(*players, actions=3)

    server.kill()
    expect(hall.get_by_text("Reconnecting")).to_be_visible()
    win_game(keeper, 0)
    server.start()
    expect(keeper.locator("#sending")).to_have_text("The result is in.")
    expect(fan.locator("#answer")).to_contain_text("Table 1 Semi-final, against Kick and Run")
    play_on(*players)
    won = int(players[0].locator("[data-winner]").get_attribute("data-winner"))
    online_winner = ("Sixes", "<b>Trumps</b>")[won]
    expect(hall.locator("#latest .won")).to_have_text([f"{online_winner} 1", "Kick and Run 1"])
    expect(players[1].get_by_role("link", name="Tournament", exact=True)).to_be_visible()

    give_result(organiser, "Jack Hangers", "Kick and Run")
    give_result(organiser, "Low Riders", online_winner)
    give_result(organiser, "Jack Hangers", "Low Riders")
    expect(hall.locator("[data-champion]")).to_contain_text("Jack Hangers")
    give_result(organiser, "Kick and Run", "Jack Hangers", "Correct the result")
    expect(organiser.locator(".told")).to_contain_text("Jack Hangers is no longer champion.")
    expect(hall.locator("[data-champion]")).to_contain_text("Jack Hangers")
    press(organiser, "Go ahead")
    give_result(organiser, "Kick and Run", "Low Riders")
    for page in organiser, hall, fan:
        expect(page.locator("[data-champion]")).to_contain_text("Kick and Run")
    expect(fan.locator("#answer")).to_contain_text("No more matches")
    home = organiser.url.removeprefix(server.url)
    assert len(Organiser(server).at(home).results()) == 5
    assert " ERROR " not in server.log.read_text()


def test_the_organiser_mends_mistakes_on_a_small_phone(visit, server):
    cup = Organiser(server).make(format="groups")
    address = f"{cup.table_link(1)}/{cup.playing()[0]}"
    page, stale = visit(cup.home, size=SHORT_PHONE), visit(cup.home)
    page.locator("#round-3 summary").click()
    report(cup, address, score(2, 0))
    report(cup, address, score(1, 2), sheet="phone-two")
    page.locator("#queried .match").click()
    expect(page.locator(".claims")).to_be_visible()
    assert page.locator("#round-3").get_attribute("open") is not None
    assert_accessible(page)
    page.locator(".claims .button").first.dblclick()
    expect(page.locator("#queried")).to_have_count(0)

    press(page, "More")
    press(page, "Load results from CSV")
    rows = "\ufeffHome;Away;Home Games;Away Games\r\nJack Hangers;'=SUM(A1);2;1\r\n"
    page.get_by_label("A file").set_input_files(
        {"name": "results.csv", "mimeType": "text/csv", "buffer": rows.encode()}
    )
    expect(page.locator(".told")).to_contain_text("1 result will be entered.")
    press(page, "Go ahead")
    expect(page.locator("#latest")).to_contain_text("Jack Hangers 2 =SUM(A1) 1")

    press(page, "keep it safe")
    press(page, "Replace it")
    new_link = page.locator("#new-link").input_value()
    press(page, "Replace my link")
    page.wait_for_url(new_link)
    expect(stale.get_by_role("alert")).to_contain_text("It may have been replaced")
    expect(stale.locator(".match")).to_have_count(0)
    expect(page.locator("#board[data-live]")).to_be_attached()
    page.goto("/tournaments")
    expect(page.locator("#yours a")).to_have_attribute("href", new_link.removeprefix(server.url))


@pytest.mark.slow
def test_every_page_is_accessible_and_fits_a_phone(visit, server):
    cup = Organiser(server).make([*SIX, "W" * 40], format="groups", title="T" * 60, venue="online")
    cup.give(cup.playing()[0], 2, 1)
    page, table = visit("/tournaments", size=SHORT_PHONE, color_scheme="dark"), cup.table_link(1)
    pages = [cup.public, f"{cup.public}/hall", f"{cup.public}/print", cup.home, f"{cup.home}/cards"]
    for address in ("/tournaments", *pages, table, f"{table}/{cup.playing()[0]}/result"):
        page.goto(address)
        assert_accessible(page)
        assert_no_sideways_scroll(page)
