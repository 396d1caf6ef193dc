"""The whole table, so that reconnecting is the same as connecting.

Cards reach it only through its own seat's View.
"""

from functools import lru_cache

from allfours.core.fairness import commitment_to
from allfours.core.hidden.claiming import claim_for
from allfours.core.rules.options import listing
from allfours.core.text.narration import Narrator
from allfours.present.characters import names_at
from allfours.present.json import Json
from allfours.present.proof import shuffle_proof
from allfours.present.table.beats import claim_beats, missed_count
from allfours.present.table.company import match_won
from allfours.present.table.ending import result_of
from allfours.present.table.reserved import ending
from allfours.present.table.scene import scene
from allfours.present.table.talk import remark
from allfours.table.contest import Contest
from allfours.table.decisions import may_play_out, resigning_ends_game
from allfours.table.entries import Visitor
from allfours.table.state import Table


def update_for(
    table: Table, visitor: Visitor, company: Json, preparing: bool, seconds_left: float | None
) -> Json:
    """`preparing` says that the opponents play below their level until the kernel is ready."""
    contest, game, drawn = table.contest, None, None
    if contest:
        seat = table.viewing_seat(visitor)
        game = _game(table, contest, visitor, seat)
        drawn = _onlookers_scene(contest) if seat is None else seat_scene(contest, seat)
        if not contest.live and table.company.reserved:
            drawn = drawn | {"result": drawn["result"] | ending(table.company.reserved)}
        elif not contest.live and (headline := match_won(table.company, visitor)):
            result = drawn["result"]
            detail = f"{result['headline']} the last game. {result['detail']}"
            drawn = drawn | {"result": result | {"headline": headline, "detail": detail}}
        elif not contest.live and table.company.solo:
            drawn = drawn | {"result": drawn["result"] | {"tally": _tally(table, drawn)}}
    return {
        "type": "table",
        "turn": table.turn,
        "company": company,
        "game": game,
        "scene": drawn,
        "preparing": preparing,
        "seconds_left": seconds_left,
    }


def _game(table: Table, contest: Contest, visitor: Visitor, seat: int | None) -> Json:
    live, (previous, its_players) = contest.live, contest.previous or (None, ())
    narrator = Narrator(contest.game.rules, seat, names_at(contest))
    playing = live and seat is not None
    return {
        "id": contest.id,
        "number": contest.number,
        "steps": contest.steps,
        "live": live,
        "people": contest.people,
        "rated": contest.rated,
        "undos": contest.undos,
        "undoRequest": _undo_request(table, contest, narrator) if playing else None,
        "undoOutcome": _undo_outcome(contest, narrator),
        "missedCount": missed_count(contest.game, narrator) if playing else None,
        "offer": _offer(table, contest, seat) if live and seat == contest.game.to_act else None,
        "mayPlayOut": playing and may_play_out(table),
        "playingOut": playing and contest.playing_out,
        "previous": previous if visitor in its_players else None,
        "standIns": sorted(contest.stand_ins),
        "resignEnds": live and seat is not None and resigning_ends_game(table, seat),
        "commitment": commitment_to(contest.proof.secret),
        "proof": None if live else _revealed(contest),
    }


def _offer(table: Table, contest: Contest, seat: int | None) -> str | None:
    """A way to end the deal early. Playing out is put forward once the seat holds no trump."""
    view = contest.game.view(seat)
    if len(view.hand) < 2:
        return None
    if claim_for(view) is not None:
        return "claim"
    spent = view.tricks and not view.stock_top and set(view.hand).isdisjoint(view.ranking.trumps)
    return "play-out" if spent and may_play_out(table) else None


def _tally(table: Table, drawn: Json) -> str:
    """The games that each side has won at a table against bots."""
    company = table.company
    games = [company.match.get(who or seat) for seat, who in enumerate(company.seats)]
    won = [
        f"{side['brief'] or side['name']} {tally.games if tally else 0}"
        for side, tally in zip(drawn["sides"], games, strict=False)
    ]
    return f"{company.setup.rules.words.say('Games won')}: {', '.join(won)}"


def _undo_request(table: Table, contest: Contest, narrator: Narrator) -> Json | None:
    if not (votes := contest.undo_votes):
        return None
    if narrator.you not in votes:
        return {"text": f"{narrator.does(votes[0], 'ask')} to undo.", "voted": False}
    awaited = [narrator.seat(seat) for seat in table.undo_voters() if seat not in votes]
    return {"text": f"Waiting for {listing(awaited)} to allow the undo.", "voted": True}


def _undo_outcome(contest: Contest, narrator: Narrator) -> Json | None:
    if contest.undo_outcome is None:
        return None
    sequence, result, seat = contest.undo_outcome
    who, whose = narrator.seat_title(seat), "Your" if seat == narrator.you else None
    text = {
        "undone": f"{whose or f'{who}’s'} last move was taken back.",
        "refused": f"{who} refused the undo.",
        "withdrawn": f"{who} withdrew the request to undo.",
        "lapsed": "The request to undo has lapsed.",
    }[result]
    return {"id": sequence, "text": text}


@lru_cache(maxsize=64)
def _revealed(contest: Contest) -> Json | None:
    return shuffle_proof(contest.record())


@lru_cache(maxsize=1)
def _onlookers_scene(contest: Contest) -> Json:
    return seat_scene(contest, None)


def seat_scene(contest: Contest, seat: int | None) -> Json:
    view, names = contest.game.view(seat), names_at(contest)
    drawn, narrator = scene(view, names), Narrator(view.rules, seat, names)
    drawn["talk"] = remark(view, names, contest.id) if contest.live else None
    if contest.claim:
        drawn["beats"] = claim_beats(view, narrator, *contest.claim)
    if not contest.live:
        drawn["result"] = result_of(contest, narrator, drawn["result"])
    if contest.stopped is None:
        return drawn
    hand = [held | {"action": None, "why": ""} for held in drawn["hand"]]
    idle: Json = {"toAct": None, "calls": [], "discards": 0, "tip": None, "beats": []}
    return drawn | idle | {"hand": hand, "prompt": "The game is over", "notice": ""}
