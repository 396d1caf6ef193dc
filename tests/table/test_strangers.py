"""A table among strangers, in memory, on a clock that the test moves."""

import pytest

from allfours.log.errors import Refusal
from allfours.present.replay.scenes import open_scenes
from allfours.present.table.update import seat_scene
from allfours.present.widget.ending import as_stored
from allfours.table import entries as log
from allfours.table.among_strangers import listing
from allfours.table.session import open_table
from allfours.table.setup import Setup
from allfours.table.strangers import (
    ABOUT_CARDS,
    ARRIVE_WITHIN,
    CONTRIBUTE_WITHIN,
    COURTESIES,
    LEAVES_AFTER,
)
from tests.table.memory_host import MemoryHost, Page, finish

PEOPLE = ("ann", "bob", "cy", "di")


def paired(players=2, arriving=None):
    host = MemoryHost()
    setup = Setup(settings=(f"players={players}",), clock=30, level="casual", partner="casual")
    table = finish(open_table(host.host, "nobody", setup, solo=False))
    entry = log.Paired(PEOPLE[:players], [who.title() for who in PEOPLE[:players]], rated=True)
    finish(host.session(table.id).submit(lambda _: entry))
    pages = [Page(host, table.id, who) for who in PEOPLE[: arriving or players]]
    host.clock.advance(2)
    return host, pages


def close(page):
    page.session.leave(page.viewer)


def play_for(seconds, pages):
    """Slowly, but within the clock."""
    for _ in range(seconds // 10):
        for page in pages:
            if page.choices:
                page.play()
        pages[0].clock.advance(10)


def play_out(*pages):
    while pages[0].latest["game"]["live"]:
        next(page for page in pages if page.choices).play()
    return pages[0].session.table.latest


def test_it_deals_as_soon_as_everyone_has_come_and_added_to_the_shuffle():
    host, (ann,) = paired(arriving=1)
    bob = Page(host, ann.session.table.id, "bob")
    for page, digit in ((ann, "a"), (bob, "b")):
        assert page.latest["game"] is None
        commitment = page.latest["info"]["commitment"]
        page.do("contribute", commitment=commitment, contribution=digit * 32)
    table_game = ann.session.table.live
    assert (table_game.rated, table_game.names, len(table_game.proof.contributions)) == (
        True,
        ("Ann", "Bob"),
        2,
    )
    assert ann.latest["seconds_left"] > 0


def test_nobody_loses_to_a_table_that_someone_never_reached():
    host, (ann,) = paired(arriving=1)
    host.clock.advance(ARRIVE_WITHIN)
    assert (ann.latest["info"]["closed"], ann.latest["game"]) == (True, None)


@pytest.mark.parametrize(
    ("type", "fields"),
    [
        ("undo", {"turn": 0}),
        ("abandon", {"game": 1}),
        ("start", {"commitment": ""}),
        ("configure", {"setup": {"clock": 0}}),
        ("name", {"name": "I hold the jack"}),
        *((kind, {"seat": 1}) for kind in ("sit", "free", "hand-over", "stand-in")),
        ("say", {"text": "lead trumps"}),
        *(("say", {"text": text}) for text in ABOUT_CARDS),
    ],
)
def test_nobody_has_a_hosts_powers_an_undo_or_free_speech(type, fields):
    host, (ann, bob) = paired()
    close(bob)
    host.clock.advance(5)
    before = ann.session.table
    with pytest.raises(Refusal, match=r"strangers|settled|deal is live"):
        ann.ask(type, **fields)
    assert ann.session.table is before
    assert not any(ann.latest["info"][power] for power in ("isHost", "mayHost"))


def test_phrases_and_muting():
    host, (ann, bob) = paired()
    heard = lambda page: [said["text"] for said in page.latest["info"]["chat"]]  # noqa: E731
    ann.do("mute", seat=1)
    bob.do("say", text=COURTESIES[0])
    assert (heard(ann), heard(bob)) == ([], [COURTESIES[0]])
    with pytest.raises(Refusal, match="only the players"):
        Page(host, ann.session.table.id, "onlooker").ask("say", text=COURTESIES[0])
    ann.do("unmute", seat=1)
    play_out(ann, bob)
    bob.do("say", text=ABOUT_CARDS[0])
    assert heard(ann) == [COURTESIES[0], ABOUT_CARDS[0]]
    assert ann.latest["info"]["commitment"] is None  # The table holds one game.


@pytest.mark.parametrize("way", ["closing the page", "never playing", "resigning"])
def test_a_bot_takes_a_leavers_seat_and_the_leaver_loses_whoever_wins(way):
    host, (ann, *others) = paired(4)
    if way == "resigning":
        ann.do("resign", game=1)
    else:
        if way == "closing the page":
            close(ann)
        play_for(40, others)
        assert not ann.session.table.latest.leavers
        while not ann.session.table.latest.leavers:
            play_for(10, others)
    assert ann.session.table.info.seats[0] is None
    assert Page(host, ann.session.table.id, "ann").latest["scene"]["hand"] == []
    table_game = play_out(*others)
    assert (table_game.leavers, table_game.outcome(0)) == ({0}, "lost")
    assert table_game.outcome(2) == ("won" if table_game.winner == 0 else "lost")
    assert not host.failures


def test_coming_back_within_a_minute_costs_nothing():
    host, (ann, bob) = paired()
    close(ann)
    play_for(int(LEAVES_AFTER) - 10, [bob])
    assert not play_out(Page(host, bob.session.table.id, "ann"), bob).leavers


def test_someone_whose_stand_in_ends_the_game_has_left_it():
    _, (ann, bob) = paired()
    close(ann)
    while not bob.session.table.latest.stand_ins:
        play_for(10, [bob])
    assert play_out(bob).leavers == {0}


def test_when_everyone_leaves_the_last_to_go_has_won():
    host, pages = paired()
    for page in pages:
        close(page)
    host.clock.advance(2 * LEAVES_AFTER)
    session = pages[0].session
    assert [session.table.latest.outcome(seat) for seat in (0, 1)] == ["lost", "won"]
    assert (session.table.live, session.idle) == (None, True)


def headlines(*pages):
    return [page.latest["scene"]["result"]["headline"] for page in pages]


def test_a_walkover_ends_the_game_at_once():
    _, (ann, bob) = paired()
    ann.do("free", seat=0)
    assert headlines(ann, bob) == ["You lose", "You win"]
    assert bob.latest["scene"]["result"]["detail"] == "Ann left the game."
    assert dict(bob.session.table.latest.record().tags)["ended"] == "South left"


def test_a_leaver_is_not_told_of_a_win_by_their_side():
    _, (ann, bob, cy, di) = paired(4)
    ann.do("resign", game=1), bob.do("resign", game=1), di.do("resign", game=1)
    assert headlines(ann, bob, cy, di) == ["You lose", "You lose", "You win", "Cy wins"]
    assert ann.latest["scene"]["result"]["forfeited"]


@pytest.mark.parametrize(("players", "leaving"), [(2, 1), (3, 1), (3, 2), (4, 1)])
def test_a_replay_ends_as_the_table_did_when_a_leavers_cards_win(players, leaving):
    played = play_out(*paired(players)[1])
    table_game = played.left_by(played.game.rules.seats_from(played.winner)[:leaving])
    record, leaver = table_game.record(), PEOPLE[played.winner].title()
    for seat in range(players):
        by_cards = open_scenes(record, len(record.deals), seat)[-1]["result"]
        at_table = seat_scene(table_game, table_game.game.view(seat))["result"]
        assert leaver not in at_table["headline"]
        for outcome in (table_game.outcome(seat), "opened"):
            assert as_stored(by_cards, record, seat, outcome) == at_table


def test_resigning_loses_even_while_the_opponent_is_away():
    _, (ann, bob) = paired()
    close(ann)
    while not bob.session.table.latest.stand_ins:
        if bob.choices:
            bob.play()
        bob.clock.advance(10)
    bob.do("resign", game=1)
    assert bob.session.table.latest.outcome(1) == "lost"


def test_a_partners_leaving_is_no_walkover_against_bots():
    host = MemoryHost()
    table = finish(open_table(host.host, "nobody", Setup(settings=("players=4",)), solo=False))
    entry = log.Paired(["ann", None, "cy", None], ["Ann", "", "Cy", ""], rated=False)
    finish(host.session(table.id).submit(lambda _: entry))
    ann, cy = (Page(host, table.id, who) for who in ("ann", "cy"))
    host.clock.advance(2)
    ann.do("free", seat=0)
    assert (cy.session.table.live.walkover, cy.session.table.live.leavers) == (None, {0})


def test_the_last_to_sit_at_a_listed_table_adds_to_the_shuffle():
    host = MemoryHost()
    table = finish(open_table(host.host, "ann", Setup(), solo=False))
    ann, bob = Page(host, table.id, "ann"), Page(host, table.id, "bob")
    finish(ann.session.submit(lambda table: listing(table, "ann", True)))
    commitment = ann.latest["info"]["commitment"]
    ann.do("contribute", commitment=commitment, contribution="a" * 32)
    host.clock.advance(30)
    bob.do("sit", seat=1)
    bob.do("contribute", commitment=commitment, contribution="b" * 32)
    assert ann.session.table.live.proof.contributions == ("a" * 32, "b" * 32)


def test_a_listed_table_forgets_its_chat_and_deals_unrated_once_full():
    host = MemoryHost()
    table = finish(open_table(host.host, "ann", Setup(settings=("target=11",)), solo=False))
    ann, bob = Page(host, table.id, "ann"), Page(host, table.id, "bob")
    ann.do("say", text="among friends")
    with pytest.raises(Refusal, match="Only the maker"):
        listing(ann.session.table, "bob", True)
    finish(ann.session.submit(lambda table: listing(table, "ann", True)))
    assert bob.latest["info"]["chat"] == []
    bob.do("sit", seat=1)
    host.clock.advance(CONTRIBUTE_WITHIN)
    table_game = ann.session.table.live
    assert (table_game.rated, table_game.game.rules.target) == (False, 11)
    assert ann.latest["seconds_left"] > 0
    with pytest.raises(Refusal, match="Nobody is the host"):
        ann.ask("abandon", game=1)
