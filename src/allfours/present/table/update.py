"""The whole table, so that reconnecting is the same as connecting.

Cards reach it only through its own seat's View.
"""

from dataclasses import replace
from functools import lru_cache

from allfours.core.fairness import commitment_to
from allfours.core.grammar import listing
from allfours.core.hidden.claiming import claim_for
from allfours.core.text.narration import Narrator
from allfours.core.view import View
from allfours.present.fair_deal.proof import Proof, shuffle_proof
from allfours.present.shared.characters import names_at
from allfours.present.table.messages import Game, Info, UndoOutcome, UndoRequest, Update
from allfours.present.table.people import match_won
from allfours.present.table.reserved import ending
from allfours.present.widget.beats import claim_beats, missed_count
from allfours.present.widget.ending import result_of
from allfours.present.widget.messages import Offer, Result, Scene
from allfours.present.widget.scene import scene
from allfours.present.widget.talk import remark
from allfours.table.decisions import may_play_out, resigning_ends_game
from allfours.table.entries import Visitor
from allfours.table.state import Table
from allfours.table.table_game import TableGame


def update_for(
    table: Table, visitor: Visitor, info: Info, preparing: bool, seconds_left: float | None
) -> Update:
    table_game, game, drawn = table.latest, None, None
    if table_game:
        seat = table.viewing_seat(visitor)
        view = None if seat is None else _view_of(table_game, seat)
        game = _game(table, table_game, visitor, view)
        drawn = seat_scene(table_game, view) if view else _onlookers_scene(table_game)
        if result := drawn["result"]:
            drawn = drawn | {"result": _in_the_match(table, visitor, drawn, result)}
    return {
        "type": "table",
        "turn": table.turn,
        "info": info,
        "game": game,
        "scene": drawn,
        "preparing": preparing,
        "seconds_left": seconds_left,
    }


def _is_newly_seated(table_game: TableGame, seat: int | None) -> bool:
    return table_game.first_deal(seat) == table_game.game.deal_number > 1


def _view_of(table_game: TableGame, seat: int) -> View:
    """What a bot held in the last deal is none of a late arrival's business."""
    view = table_game.game.view(seat)
    if not _is_newly_seated(table_game, seat):
        return view
    return replace(view, previous=table_game.game.view(None).previous)


def _in_the_match(table: Table, visitor: Visitor, drawn: Scene, result: Result) -> Result:
    """A game's result, with what it means for the games so far."""
    if table.info.reserved:
        return ending(table.info.reserved, result)
    if headline := match_won(table.info, visitor):
        detail = f"{result['headline']} the last game. {result['detail']}"
        return result | {"headline": headline, "detail": detail}
    return result if table.permissions.guests else result | {"tally": _tally(table, drawn)}


def _game(table: Table, table_game: TableGame, visitor: Visitor, view: View | None) -> Game:
    """An onlooker has no view."""
    seat = view.seat if view else None
    live, (previous, its_players) = table_game.live, table_game.previous or (None, ())
    narrator = Narrator(table_game.game.rules, seat, names_at(table_game))
    playing = live and seat is not None
    return {
        "id": table_game.id,
        "number": table_game.number,
        "steps": table_game.steps,
        "live": live,
        "people": table_game.people,
        "rated": table_game.rated,
        "undos": table_game.undos,
        "undoRequest": _undo_request(table, table_game, narrator) if playing else None,
        "undoOutcome": _undo_outcome(table_game, narrator),
        "missedCount": missed_count(table_game.game, narrator)
        if playing and not _is_newly_seated(table_game, seat)
        else None,
        "offer": _offer(table, view) if live and view and view.legal_actions else None,
        "mayPlayOut": playing and may_play_out(table),
        "playingOut": playing and table_game.playing_out,
        "previous": previous if visitor in its_players else None,
        "standIns": sorted(table_game.stand_ins),
        "resignEnds": live and seat is not None and resigning_ends_game(table, seat),
        "firstDeal": table_game.first_deal(seat),
        "commitment": commitment_to(table_game.proof.secret),
        "proof": None if live else _revealed(table_game),
    }


def _offer(table: Table, view: View) -> Offer | None:
    """A way to end the deal early. Playing out is put forward once the seat holds no trump."""
    if len(view.hand) < 2:
        return None
    if claim_for(view) is not None:
        return "claim"
    if not (may_play_out(table) and view.tricks) or view.stock_top:
        return None
    return "play-out" if set(view.hand).isdisjoint(view.ranking.trumps) else None


def _tally(table: Table, drawn: Scene) -> str:
    """The games that each side has won at a table against bots."""
    info = table.info
    games = [info.match.get(who or seat) for seat, who in enumerate(info.seats)]
    names = [side["brief" if len(drawn["sides"]) == 2 else "name"] for side in drawn["sides"]]
    won = [
        f"{name} {tally.games if tally else 0}" for name, tally in zip(names, games, strict=False)
    ]
    return f"{info.setup.rules.words.games_won}: {', '.join(won)}"


def _undo_request(table: Table, table_game: TableGame, narrator: Narrator) -> UndoRequest | None:
    if not (votes := table_game.undo_votes):
        return None
    if narrator.you not in votes:
        return {"text": f"{narrator.does(votes[0], 'ask')} to undo.", "voted": False}
    awaited = [narrator.seat(seat) for seat in table.undo_voters() if seat not in votes]
    return {"text": f"Waiting for {listing(awaited)} to allow the undo.", "voted": True}


def _undo_outcome(table_game: TableGame, narrator: Narrator) -> UndoOutcome | None:
    if table_game.undo_outcome is None:
        return None
    sequence, result, seat = table_game.undo_outcome
    who, whose = narrator.seat_title(seat), "Your" if seat == narrator.you else None
    text = {
        "undone": f"{whose or f'{who}’s'} last move was taken back.",
        "refused": f"{who} refused the undo.",
        "withdrawn": f"{who} withdrew the request to undo.",
        "lapsed": "The request to undo has lapsed.",
    }[result]
    return {"id": sequence, "text": text}


@lru_cache(maxsize=64)
def _revealed(table_game: TableGame) -> Proof | None:
    return shuffle_proof(table_game.record())


@lru_cache(maxsize=1)
def _onlookers_scene(table_game: TableGame) -> Scene:
    return seat_scene(table_game, table_game.game.view(None))


def seat_scene(table_game: TableGame, view: View) -> Scene:
    names, may_talk = names_at(table_game), table_game.live and None in table_game.players
    drawn, narrator = scene(view, names), Narrator(view.rules, view.seat, names)
    drawn["talk"] = remark(view, names, table_game.id) if may_talk else None
    if table_game.claim:
        drawn["beats"] = claim_beats(view, narrator, *table_game.claim)
    if not table_game.live:
        drawn["result"] = result_of(table_game, narrator, drawn["result"])
    if table_game.stopped is None:
        return drawn
    return drawn | {
        "hand": [held | {"action": None, "why": ""} for held in drawn["hand"]],
        "toAct": None,
        "calls": [],
        "discards": 0,
        "tip": None,
        "beats": [],
        "prompt": "The game is over",
        "notice": "",
    }
