"""Using the scorekeeper as a finger does."""

from tests.server.support.tournaments import Organiser


def tap(page, *keys):
    """Each is the id of a button. None is taken for half of a double tap, however soon it comes."""
    for key in keys:
        page.locator(f"#{key}").press("Enter")


def scores(page):
    return [int(text.replace("−", "-")) for text in page.locator("[data-score]").all_inner_texts()]


def begin(page, *names):
    for side, name in enumerate(names):
        page.fill(f"#name-{side}", name)
    tap(page, "start-button")
    first_dealer(page)


def first_dealer(page, seat=0):
    page.locator(f"#pad [data-dealer='{seat}']").press("Enter")


def win_game(page, side):
    """In a game without bids, that side takes every point until it is out."""
    page.wait_for_selector("#pad button")
    if page.locator("#pad [data-dealer]").count():
        first_dealer(page)
    while not page.locator("[data-winner]").count():
        tap(page, f"rest-{side}", "score-deal")


def tournament_on(server, **form):
    """A plays D at table 1, and one deal can win a game."""
    organiser = Organiser(server).make(list("ABCD"), **{"game": "game=trinidad&target=4"} | form)
    return organiser, organiser.table_link(1)
