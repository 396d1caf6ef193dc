import asyncio
import json
import os
import time
from dataclasses import replace
from functools import partial
from unittest.mock import AsyncMock, Mock

import pytest

from allfours import Game, Rules
from allfours.analysis.advice import advise
from allfours.analysis.puzzles import shipped
from allfours.log.errors import Refusal
from allfours.present.analyse import routes as advice
from allfours.present.coach.judging import MAX_DEALS
from allfours.present.shared.characters import names_at
from allfours.present.shared.replies import Preparing
from allfours.server.base import worker_pool
from allfours.server.base.limits import Client, Limits
from tests.event_loop import run_async
from tests.serving import Player, eventually
from tests.support import DATA

RECORD = (DATA / "seven-up.txt").read_text("utf-8")
POSITION = "/analyse/position?cards=AH+4H+KS+TS+7D+2C&turned=9H&score=6+6"


def ask(player, path, body=None):
    def answered():
        response = player.http.request("POST" if body else "GET", path, json=body)
        return response.status_code != 202 and response

    return eventually(answered)


def reviewed(player, game, seat=0):
    def whole():
        told = ask(player, f"{game}/review/{seat}").json()
        return "review" in told and told

    return eventually(whole)


def opened(player):
    return player.http.post("/games", data={"record": RECORD}).headers["location"]


def two_friends(server, **form):
    host = Player(server).open("friends", **form)
    guest = Player(server).join(host.table_id).do("sit", seat=1)
    host.start()
    return host, guest


def test_a_hint_is_the_advice_for_the_seats_own_view(server):
    player = Player(server).open().start().await_turn()
    hint = ask(player, f"/t/{player.table_id}/hint").json()
    table_game = server.table(player.table_id).live
    advice = advise(table_game.game.view(0))
    reason = advice.judge(advice.best.action, names_at(table_game))
    assert (hint["verdict"], hint["reason"]) == (advice.verdict, reason)
    assert sorted(choice["action"] for choice in hint["choices"]) == sorted(player.choices)
    assert ask(Player(server), f"/t/{player.table_id}/hint").status_code == 404


def test_the_coach_keeps_quiet_while_other_people_are_in_the_game(server):
    host, guest = two_friends(server)
    onlooker, game = Player(server).join(host.table_id), opened(guest)
    for player in (host, guest):
        for path in (f"/t/{host.table_id}/hint", "/analyse", POSITION):
            assert ask(player, path).status_code == 403
    assert ask(guest, f"{game}/review/0").status_code == 403
    assert ask(guest, f"{game}/why").status_code == 403
    assert ask(guest, f"/t/{host.table_id}/why").status_code == 403
    assert f'href="/t/{host.table_id}" data-way-out' in ask(guest, "/analyse").text
    attempt = {"deal": 1, "step": 0, "seed": 1, "actions": []}
    assert ask(guest, f"{game}/again/hint", attempt).status_code == 403
    assert ask(onlooker, f"/t/{host.table_id}/hint").status_code == 400
    assert ask(guest, f"/games/{host.sync()['game']['id']}/review/0").status_code == 404

    guest.do("resign", game=1)
    assert ask(guest, POSITION).json()["advice"]["choices"][0]["short"] == "100%"


def test_one_person_among_bots_at_a_shared_table_may_have_hints(server):
    player = Player(server).open("friends").start().await_turn()
    assert ask(player, f"/t/{player.table_id}/hint").json()["choices"]
    assert ask(player, POSITION).status_code == 200


def test_a_review_is_for_the_games_own_players(server):
    player = Player(server).open(target="2").start().play_out()
    game = f"/games/{player.latest['game']['id']}"
    review = reviewed(player, game)
    assert review["end"] == {"You won": "100%", "You lost": "0%"}[review["headline"]]
    decisions = [each for deal in review["deals"] for each in deal["decisions"]]
    assert all(seat["open"] is None for d in decisions for seat in d["scene"]["seats"])
    for path in ("review", "review/0", "why", "again?deal=1&step=0"):
        assert ask(Player(server), f"{game}/{path}").status_code == 404
    assert ask(player, f"{game}/review/2").status_code == 404


def test_a_review_gives_each_deal_as_it_is_ready_and_then_the_account(server):
    player = Player(server)
    path = f"{opened(player)}/review/1"
    first, second, third, last = (ask(player, f"{path}?have={n}").json() for n in (0, 1, 2, 2))
    assert [[deal["deal"] for deal in each["deals"]] for each in (first, second, third)] == [
        [1],
        [2],
        [],
    ]
    assert first["deals"][0]["verdict"]
    assert all(each["seat"] == 1 and each["reason"] for each in first["deals"][0]["decisions"])
    assert [each["done"] for each in (first, second, third, last)] == [0.25, 0.5, 0.75, 1]
    assert (second["headline"], "review" in third) == ("You won", False)
    assert last["review"]["ledger"]


def test_why_is_answered_at_a_table_of_bots_once_a_deal_is_counted(server):
    player = Player(server).open(target="21").start()
    path = f"/t/{player.table_id}/why"
    assert "once the deal is counted" in ask(player, f"{path}?deal=1").text
    while player.await_turn().latest["scene"]["deal"] == 1:
        player.play()
    moves = [move for row in ask(player, path).json()["rows"] for move in row["moves"]]
    theirs = next(move for move in moves if move["seat"] == 1 and move["card"])
    answer = ask(player, f"{path}?deal=1&step={theirs['step']}").json()
    assert answer["said"].startswith(f"The {theirs['label']} ")
    for query in ("deal=2", "deal=2&step=0", "deal=0", "deal=1&step=99"):
        assert ask(player, f"{path}?{query}").status_code == 404
    assert ask(player, f"{path}?deal=x").status_code == 400
    assert ask(Player(server), path).status_code in (400, 403, 404)


def test_a_record_too_long_to_review_is_refused_at_once(server):
    game, player = Game(Rules.preset("pitch"), seed=1), Player(server)
    while game.deal_number <= MAX_DEALS:
        game.play("pass")
    path = player.http.post("/games", data={"record": str(game.record)}).headers["location"]
    assert "allfours review" in ask(player, f"{path}/review/0").text


def test_trying_again_refuses_what_makes_no_sense(server):
    player = Player(server)
    path, attempt = f"{opened(player)}/again", {"deal": 1, "step": 0, "seed": 1, "actions": []}
    assert len(ask(player, path, attempt | {"actions": ["stand", "KD"]}).json()["replies"]) >= 1
    assert "stand or beg" in ask(player, path, attempt | {"actions": ["KD"]}).text
    assert ask(player, path, attempt | {"deal": 9}).status_code == 404
    assert ask(player, path, attempt | {"actions": 3}).status_code == 400
    assert ask(player, path, attempt | {"actions": ["AH"] * 30_000}).status_code == 413


def test_positions_are_read_from_text_and_faults_are_named(server):
    player, view = Player(server), Game(Rules.preset("pitch"), seed=1, dealer=3).view(0)
    link = player.http.post("/analyse/text", data={"position": str(view)}).json()["link"]
    advice = ask(player, link.replace("?", "/position?")).json()["advice"]
    assert advice["best"] == advise(view).best.action
    assert "Line 1" in player.http.post("/analyse/text", data={"position": "x"}).json()["problem"]
    for query, cause in {
        "&actions=stand+KS+AH": "North cannot have the A♥. It was dealt to you.",
        "&actions=beg+give": "Giving a point would lose",
        "&game=bridge": "bridge",
        "&stock=3S": "shows no stock",
        "&players=9": "layers",
    }.items():
        assert cause in ask(player, POSITION + query).json()["problem"]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/learn/chess", 404),
        ("/learn/tricks/2", 404),
        ("/learn/tricks/1?choices=AS", 400),
        ("/learn/tricks/1?choices=" + "KD," * 9, 400),
        ("/puzzles/none", 404),
        (f"/puzzles/{next(iter(shipped()))}/answer?action=resign", 400),
    ],
)
def test_lessons_and_puzzles_refuse_bad_addresses(server, path, status):
    assert Player(server).http.get(path).status_code == status


def with_a_pool(scenario):
    async def run():
        coach = worker_pool.WorkerPool(Limits(per_address=100, clock=lambda: 0))

        async def work(job, browser="one"):
            while True:
                try:
                    return await coach.run(Client(browser, "address"), job)
                except Preparing:
                    pass

        try:
            await work(int)
            await scenario(work)
        finally:
            coach.close()

    run_async(run())


def test_the_pool_works_elsewhere_at_low_priority_and_recovers():
    async def scenario(work):
        assert await work(os.getpid) != os.getpid()
        if hasattr(os, "nice"):
            assert await work(partial(os.nice, 0)) >= min(os.nice(0) + 10, 19)
        with pytest.raises(Refusal, match="Ask again"):
            await work(partial(os._exit, 1))
        assert await work(int) == 0

    with_a_pool(scenario)


def test_the_pool_refuses_past_its_limits(monkeypatch):
    async def refusals(work, browsers):
        jobs = (work(partial(time.sleep, 0.01), browser) for browser in browsers)
        return [str(each) for each in await asyncio.gather(*jobs, return_exceptions=True) if each]

    async def scenario(work):
        (eager,) = await refusals(work, ["eager"] * (worker_pool.MAX_EACH + 1))
        assert "your last question" in eager
        (crowded,) = await refusals(work, map(str, range(worker_pool.MAX_WAITING + 1)))
        assert "busy with other players" in crowded

        monkeypatch.setattr(worker_pool, "ANALYSIS", replace(worker_pool.ANALYSIS, burst=0.05))
        await work(partial(advise, Game(seed=1, dealer=1).view(0), 10), "greedy")
        assert await refusals(work, ["greedy", "other"]) == [worker_pool.ANALYSIS.refusal]

    with_a_pool(scenario)


def test_a_busy_coach_does_not_hold_up_the_telling_of_a_deal():
    visit = Mock(
        query={"cards": "AH 4H KS TS 7D 2C", "turned": "9H"},
        friends=None,
        aside=asyncio.to_thread,
        search=AsyncMock(side_effect=Refusal("The coach is busy.", "limit")),
    )
    shown = json.loads(run_async(advice.position_so_far(visit)).body)
    assert shown["unadvised"] == "The coach is busy."
    assert [call["action"] for call in shown["scene"]["calls"]] == ["stand", "beg"]
