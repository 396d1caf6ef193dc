"""Late arrivals, moving people, a table's name and its season."""

import json
from dataclasses import replace

import pytest

from allfours import Rules
from allfours.history.aids import aid_in
from allfours.history.statistics import figures_in
from allfours.log.errors import Refusal
from allfours.present.shared.characters import names_in
from allfours.present.table.people import info_for
from allfours.present.table.update import update_for
from allfours.table import erasure
from allfours.table.entries import from_text
from allfours.table.session import load_table, open_table
from allfours.table.setup import Setup
from tests.table.memory_host import MemoryHost, Page, finish


def table_for(*guests, game="trinidad", **options):
    host, rules = MemoryHost(), Rules.preset(game, **{"target": 60} | options)
    setup = Setup(game, tuple(rules.settings), partner="beginner")
    table = finish(open_table(host.host, "ann", setup, solo=False))
    pages = [Page(host, table.id, name) for name in ("ann", *guests)]
    for page in pages:
        page.do("name", name=page.viewer.visitor.title())
    return host, *pages


def play_until(done, *pages):
    while not done(table := pages[0].session.table) and table.live:
        next(page for page in pages if page.choices).play()


def in_deal(number):
    return lambda table: table.latest.game.deal_number >= number


def let_in(host, guest, seat):
    guest.do("ask-in", seat=seat)
    host.do("answer", request=host.latest["info"]["requests"][-1]["id"], agrees=True)


@pytest.mark.parametrize("game", ["trinidad", "setback", "smear", "pedro"])
@pytest.mark.parametrize("seat", [1, 2])
def test_a_late_arrival_sees_only_what_an_onlooker_does_until_the_next_deal(game, seat):
    host, ann, cy, onlooker = table_for("cy", "di", game=game)
    ann.start()
    play_until(in_deal(2), ann)
    asked_in = ann.session.table.latest.game.deal_number
    let_in(ann, cy, seat)
    with pytest.raises(Refusal, match="watching"):
        cy.do("play", turn=cy.latest["turn"], action="pass")
    play_until(in_deal(asked_in + 1), ann)

    public = [json.dumps(message["scene"]) for message in onlooker.messages]
    first = next(m for m in cy.messages if m["scene"] and m["scene"]["you"] is not None)
    assert all(json.dumps(m["scene"]) in public for m in cy.messages[: cy.messages.index(first)])
    assert first["scene"]["deal"] == first["game"]["firstDeal"] > asked_in
    states = [state for state, _, _ in ann.session.table.latest.game.replay()]
    places = ann.session.table.latest.game.record.places
    begins = sum(int(place.partition(".")[0]) < first["scene"]["deal"] for place in places)
    assert {held["card"] for held in first["scene"]["hand"]} == set(states[begins].hands[seat])

    ann.do("abandon", game=1)
    record = ann.session.table.latest.record()
    assert (record.first_deal(seat), record.first_deal(0)) == (first["scene"]["deal"], 1)
    bots = {record.places[n] for n, state in enumerate(states[:begins]) if state.to_act == seat}
    assert record.bot_played == bots
    assert figures_in(str(record), seat).keys() <= {"kicked"}  # They may have dealt.
    assert finish(load_table(host.store, ann.session.table.id)).latest.record() == record


def test_nothing_that_the_bot_was_shown_in_the_last_deal_reaches_its_heir(monkeypatch):
    _, ann, cy = table_for("cy", game="smear")
    ann.start()
    let_in(ann, cy, 1)
    play_until(in_deal(2), ann)
    views = []
    monkeypatch.setattr(
        "allfours.present.table.update.claim_for", lambda view: views.append(view) and None
    )
    play_until(lambda table: table.latest.game.to_act == 1, ann)
    table = ann.session.table
    update_for(table, "cy", info_for(table, "cy"), False, None)
    game = table.latest.game
    assert views[-1].previous == game.view(None).previous
    assert replace(views[-1], previous=game.view(1).previous) == game.view(1)


def test_a_deal_that_the_host_has_seen_and_taken_back_is_not_the_newcomers():
    _, ann, cy = table_for("cy", game="setback")
    ann.start()
    play_until(in_deal(2), ann)
    while in_deal(2)(ann.session.table):
        ann.do("undo", turn=ann.latest["turn"])
    let_in(ann, cy, 1)
    play_until(lambda table: table.info.seats[1], ann)
    assert cy.latest["game"]["firstDeal"] >= 3


def test_only_the_host_lets_anyone_in_and_only_to_a_bots_seat():
    _, ann, bo, cy, di = table_for("bo", "cy", "di")
    bo.do("sit", seat=1)
    ann.start()
    cy.do("ask-in", seat=2)
    (request,) = [each["id"] for each in ann.latest["info"]["requests"]]
    for page, seat in ((di, 1), (di, 2), (di, 9), (cy, 3), (bo, 3)):
        with pytest.raises(Refusal, match="not free"):
            page.do("ask-in", seat=seat)
    for page, agrees in ((cy, True), (bo, True), (di, False)):
        with pytest.raises(Refusal, match="Only the host"):
            page.do("answer", request=request, agrees=agrees)
    play_until(in_deal(2), ann, bo)
    assert cy.latest["scene"]["you"] is None
    cy.do("answer", request=request, agrees=False)
    di.do("ask-in", seat=2)
    with pytest.raises(Refusal, match="no longer waiting"):
        ann.do("answer", request=request, agrees=True)


def test_a_guest_who_is_away_is_dealt_in_only_on_coming_back():
    host, ann, cy = table_for("cy")
    ann.start()
    let_in(ann, cy, 1)
    cy.session.leave(cy.viewer)
    host.clock.advance(5)
    play_until(in_deal(2), ann)
    assert ann.session.table.info.seats == ("ann", None, None, None)
    Page(host, ann.session.table.id, "cy")
    play_until(lambda table: table.info.seats[1], ann)
    assert ann.session.table.info.seats[1] == "cy"


def test_a_late_arrival_changes_no_other_bot_and_is_not_blamed_for_the_hosts_hint():
    _, ann, cy = table_for("cy")
    ann.do("configure", setup=ann.latest["info"]["setup"] | {"partner": "casual"})
    ann.start()
    names = [place["name"] for place in ann.latest["info"]["seats"]]
    finish(ann.session.note_aid(ann.latest["game"]["id"], "hint"))
    let_in(ann, cy, 1)
    assert ann.session.table.identify(["phone", "cy"]) == "cy"
    play_until(in_deal(3), ann, cy)
    names[1] = "Cy"
    assert [place["name"] for place in ann.latest["info"]["seats"]] == names
    ann.do("abandon", game=1)
    record = ann.session.table.latest.record()
    assert list(names_in(record)) == names
    assert (aid_in(record, 0), aid_in(record, 1)) == ("you took a hint", "")


def test_the_host_moves_people_between_games():
    _, ann, bo = table_for("bo")
    bo.do("sit", seat=1)
    with pytest.raises(Refusal, match="Only the host"):
        bo.do("swap", seat=0, other=1)
    with pytest.raises(Refusal, match="no such seat"):
        ann.do("swap", seat=-1, other=1)
    ann.do("swap", seat=1, other=2)
    ann.do("swap", seat=0, other=2)
    assert ann.session.table.info.seats == ("bo", None, "ann", None)
    ann.start()
    with pytest.raises(Refusal, match="when this game is over"):
        ann.do("swap", seat=0, other=1)


def test_a_season_follows_people_and_partners_through_changes_of_seat():
    _, ann, bo = table_for("bo", game="all-fours", players=4, target=4)
    won, jacks = {"Ann": 0, "Bo": 0}, 0
    for number, seat in enumerate((2, 1, 2)):
        bo.do("sit", seat=seat)
        ann.start()
        play_until(lambda _: False, ann, bo)
        table_game = ann.session.table.latest
        won["Ann"] += table_game.winner == 0
        won["Bo"] += table_game.winner == seat % 2
        jacks += table_game.jacks_hanged()[seat]
        assert ann.latest["info"]["season"]["games"] == number + 1
    ann.start()
    ann.do("abandon", game=4)
    season = bo.latest["info"]["season"]
    people = {row["name"]: row for row in season["people"]}
    assert {name: row["games"] for name, row in people.items()} == won
    assert (people["Bo"]["played"], people["Bo"]["jacks"]) == (3, jacks)
    assert [(row["name"], row["played"]) for row in season["partners"]] == [("Ann and Bo", 2)]
    ann.do("new-season")
    assert bo.latest["info"]["season"] is None


def test_a_tables_name_is_plain_text_and_goes_with_its_deleted_author():
    host, ann, bo = table_for("bo")
    ann.do("title", title=" Ann’s\n Friday ")
    assert bo.latest["info"]["tableName"] == "Ann’s Friday"
    with pytest.raises(Refusal, match="Only the host"):
        bo.do("title", title="Mine")
    entries = [from_text(text) for _, text in host.store.logs[ann.session.table.id]]
    theirs = erasure.personal_entries(enumerate(entries), ["ann"])
    blanked = [erasure.blanked(entry, ["ann"]) for _, entry in theirs]
    assert [entry.title for entry in blanked if entry.kind == "titled"] == [""]
