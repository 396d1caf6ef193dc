"""A tournament's matches at the online tables."""

import pytest

from allfours.table import entries as log
from tests.server.support.players import play_out_together
from tests.server.support.stored import contents, execute
from tests.server.support.tournaments import (
    QUICK,
    SIX,
    Organiser,
    Screen,
    problem_in,
    report,
    score,
    sit,
    words,
)
from tests.serving import Player, Server, eventually

FINALISTS = SIX[:3]


def seated(cup, table=1, entrants=(1, 2)):
    link, match = cup.table_link(table), cup.playing()[0]
    return [sit(Player(cup.server), link, match, each) for each in entrants]


def resign(loser):
    loser.sync()
    loser.start().do("resign", game=loser.latest["game"]["number"])


def is_closed(update):
    return update["info"]["closed"]


def test_a_match_is_played_out_online_and_its_table_then_closes(server):
    # A tournament counts hanged jacks only where they score more.
    game = f"{QUICK['game']}&hang_jack=3"
    cup = Organiser(server).make(FINALISTS, venue="online", match=2, game=game, players=2)
    screen, (home, away) = Screen(server, cup.public), seated(cup)
    assert [seat["name"] for seat in home.sync()["info"]["seats"]] == FINALISTS[1:]
    resign(away)
    screen.until("Low Riders 1 Sixes 0")
    while max(row["games"] for row in home.sync()["info"]["match"]["rows"]) < 2:
        home.start()
        away.sync()
        play_out_together(home, away)
    info = home.until(is_closed)["info"]
    games, jacks = ([row[name] for row in info["match"]["rows"]] for name in ("games", "jacks"))
    assert cup.results() == [f"Semi-final,,Low Riders,Sixes,{','.join(map(str, games + jacks))}"]
    assert home.latest["scene"]["result"]["headline"].startswith("The match goes to")
    assert info["tournament"] == cup.public


def test_players_cannot_change_the_rules_or_play_against_empty_seats(server):
    cup = Organiser(server).make(FINALISTS, venue="online")
    link, match = cup.table_link(1), cup.playing()[0]
    first, partner = seated(cup, entrants=(1, 1))
    start = {"commitment": first.latest["info"]["commitment"], "ask_first": True}
    assert "Wait for Sixes" in first.ask("start", **start)["message"]
    assert "sets this table's rules" in first.ask("configure", setup={"game": "pitch"})["message"]
    onlooker = sit(Player(server), link, match, "")
    assert "QR code" in onlooker.ask("sit", seat=1)["message"]
    assert "no free seat" in problem_in(onlooker.http.post(link, data={"seat": f"{match}/1"}))
    assert "played online" in problem_in(report(first, f"{link}/{match}", score(2, 0)))
    rival = sit(Player(server), link, match, 2)
    assert "Wait for Sixes" in partner.ask("start", **start)["message"]
    assert rival.ask("start", **start)["code"] == "confirm"
    assert not rival.start().over


def test_a_team_match_closes_all_its_tables_at_the_target(server):
    terms = {"match": "team", "match_tables": 2, "target": 3}
    cup = Organiser(server).make(FINALISTS, venue="online", **terms, **QUICK)
    (_, first), (second, rival) = seated(cup, 1), seated(cup, 2)
    for loser in first, second, rival, first:
        resign(loser)
    for player in first, second:
        player.until(is_closed)
    assert cup.results() == ["Semi-final,,Low Riders,Sixes,3,1,0,0"]


def test_a_progressive_table_stops_after_its_deals(server):
    names = ["Ann", "Bob", "Cy"]
    cup = Organiser(server).make(names, format="progressive", venue="online", rounds=2, deals=2)
    players = seated(cup, entrants=range(3))
    players[0].start()
    while not any(player.sync()["game"] and player.over for player in players):
        for player in (each for each in players if each.choices):
            player.ask("play", turn=player.latest["turn"], action=player.choices[-1])
    players[0].until(is_closed)
    ends = server.table(players[0].table_id).latest.game.deal_ends
    assert len(ends) == 3
    assert cup.results() == [
        f"Round 1,1,{n},{p}" for n, p in zip(names, ends[1].scores, strict=True)
    ]


def test_replacing_a_tables_link_unseats_everyone_and_keeps_the_games_won(server):
    cup = Organiser(server).make(FINALISTS, venue="online", match=2, **QUICK)
    _, away = seated(cup)
    resign(away)
    Screen(server, cup.public).until("Low Riders 1 Sixes 0")
    cup.organise("relink-table", table=1)
    assert "The online table of Low Riders v Sixes closes" in cup.told[1]
    away.until(is_closed)
    resign(seated(cup)[1])
    assert eventually(cup.results) == ["Semi-final,,Low Riders,Sixes,2,0,0,0"]


def play_until(players, is_done):
    while not is_done():
        for player in (each for each in players if each.sync()["game"] and each.choices):
            player.ask("play", turn=player.latest["turn"], action=player.choices[-1])
            break


@pytest.mark.parametrize(
    ("do", "form", "keeps"),
    [
        ("relink-table", {"table": 1}, True),
        ("relink-entrant", {"entrant": 0}, True),
        ("resume", {"points0": 0, "points1": 0, "points2": 0, "deals": 0}, False),
    ],
)
def test_a_progressive_table_that_is_closed_keeps_its_deals_unless_overruled(
    server, do, form, keeps
):
    names = ["Ann", "Bob", "Cy"]
    cup = Organiser(server).make(names, format="progressive", venue="online", rounds=2, deals=2)

    def deals_at(table):
        return server.table(table[0].table_id).latest.game.deal_ends[:-1]

    first = seated(cup, entrants=range(3))
    first[0].start()
    play_until(first, lambda: deals_at(first))
    cup.organise(do, match=cup.playing()[0], **form)
    assert ("loses any deal in play" in " ".join(cup.told)) == keeps
    second = seated(cup, entrants=range(3))
    assert first[0].until(is_closed)["scene"]["result"]["headline"] == "After 1 of 2 deals"
    second[0].start()
    play_until(second, lambda: second[0].sync() and second[0].over)
    ends = [*deals_at(first)[:keeps], deals_at(second)[-1]]
    assert len(deals_at(second)) == 2 - keeps
    assert eventually(cup.results) == [
        f"Round 1,1,{name},{sum(end.scores[side] for end in ends)}"
        for side, name in enumerate(names)
    ]


def test_a_game_that_ended_as_the_server_was_killed_is_reported_once(database, tmp_path):
    with Server(tmp_path, database=database) as server:
        cup = Organiser(server).make(FINALISTS, venue="online", match=1, **QUICK)
        table_id = seated(cup)[0].start().table_id
        server.kill()

        async def end_it_unreported(logs):
            table, resigned = await logs.load(table_id), log.Stopped(seat=1)
            assert await logs.append(table, resigned, table.after(resigned, table.at))

        server.with_logs(end_it_unreported)
        server.start()
        eventually(lambda: not contents(database)["match_tables"])
        assert cup.results() == ["Semi-final,,Low Riders,Sixes,1,0,0,0"]
        changes = "".join(row.entries for row in contents(database)["tournament_changes"])
        assert (changes.count('"reported"'), server.table(table_id).info.closed) == (1, True)
    assert " ERROR " not in server.log.read_text()


def test_a_table_that_awaits_its_match_does_not_expire(server):
    cup = Organiser(server).make(FINALISTS, venue="online")
    waiting, idle = seated(cup)[0].table_id, Player(server).open("friends").table_id
    execute(server.database, f"UPDATE tables SET used_at = 0 WHERE id IN ('{waiting}', '{idle}')")
    found = server.with_logs(lambda logs: logs.maybe_idle(since=1, most=10))
    assert [each.table_id for each in found] == [idle]


def test_two_processes_serve_one_tournament(pair):
    one, other = pair
    cup = Organiser(one).make(FINALISTS, venue="online", match=1, **QUICK)
    link, match = cup.table_link(1), cup.playing()[0]
    screen, old = Screen(other, cup.public).until("Now playing"), Screen(other, cup.home)
    home, away = sit(Player(one), link, match, 1), sit(Player(other), link, match, 2)
    assert home.table_id == away.table_id
    resign(away)
    screen.until("Low Riders 1 Sixes 0")
    home.until(is_closed)
    cup.organise("relink-organiser", key="a" * 32)
    assert Player(other).http.get(cup.home).status_code == 404
    while (message := old.receive())["type"] == "board":
        pass
    assert message["code"] == "missing"


def is_given(player, cup, entrant):
    """Whether the public page gives them that entrant's own link."""
    return cup.entrant_link(entrant) in player.http.get(cup.public).text


def test_only_those_who_kept_a_seat_to_the_end_are_led_to_their_next_match(server):
    cup = Organiser(server).make(FINALISTS, venue="online", match=1, **QUICK)
    (intruder,) = seated(cup, entrants=[1])
    assert not is_given(intruder, cup, 1)
    cup.organise("relink-table", table=1)
    home, away, onlooker = seated(cup, entrants=(1, 2, ""))
    resign(away)
    home.until(is_closed)
    everyone = home, away, onlooker, intruder
    assert [is_given(each, cup, 1) for each in everyone] == [True, False, False, False]
    cup.organise("relink-entrant", entrant=1)
    assert (is_given(home, cup, 1), is_given(away, cup, 2)) == (False, True)


def test_a_progressive_table_online_plays_on_when_a_player_withdraws(server):
    cup = Organiser(server).make(list("ABCDE"), format="progressive", venue="online")
    (match,) = cup.playing()
    players = seated(cup, entrants=range(1, 5))
    players[0].start()
    cup.organise("withdraw", entrant=4)
    assert "plays on online" in cup.told[1]
    assert (cup.playing(), players[0].sync()["game"]["live"]) == ([match], True)


def test_a_deleted_tournament_leaves_no_name_and_closes_on_every_process(pair):
    one, other = pair
    cup = Organiser(one).make(["Gone 1", "Gone 2", "Gone 3"], venue="online", **QUICK)
    link, screen, (home, _) = cup.table_link(1), Screen(other, cup.public), seated(cup)
    screen.until("Now playing")
    home.start()
    assert "told" in cup.http.post(f"{cup.home}/delete").json()
    assert "Gone 1" in words(cup.http.get(cup.public).text)
    assert cup.agreed(f"{cup.home}/delete") == {"go": "/tournaments"}
    while (message := screen.receive())["type"] == "board":
        pass
    assert (message["code"], "deleted" in message["message"]) == ("missing", True)
    assert not home.until(is_closed)["game"]["live"]
    for server in pair:
        for address in cup.home, cup.public, link, f"{cup.public}/results.csv":
            assert "has been deleted" in problem_in(Player(server).http.get(address))
    assert not any("Gone" in row.entries for row in contents(one.database)["tournament_changes"])
    eventually(lambda: home.table_id not in str(contents(one.database)["match_tables"]))
