"""What a socket is sent, besides `changes`. Cards reach it only through its own seat's View."""

from dataclasses import dataclass
from functools import lru_cache

import orjson

from allfours.core.fairness import commitment_to
from allfours.core.narration import Narrator
from allfours.core.options import OPTIONS
from allfours.core.seats import seat_names
from allfours.server.scene import Json, scene
from allfours.server.setup_form import query_of, resized
from allfours.server.tables.contest import Contest
from allfours.server.tables.decisions import resigning_ends_game
from allfours.server.tables.entries import Visitor
from allfours.server.tables.setup import Setup
from allfours.server.tables.table import Table

_commitment_to = lru_cache(maxsize=4096)(commitment_to)


@dataclass
class Problem:
    code: str
    message: str
    type: str = "problem"


@dataclass
class Pong:
    type: str = "pong"


@dataclass
class Update:
    """The whole table, so that reconnecting is the same as connecting."""

    type: str
    turn: int
    company: Json | orjson.Fragment
    game: Json | None
    scene: Json | None
    preparing: bool
    """The bots are waiting for the kernel to compile."""
    seconds_left: float | None


Message = Problem | Pong | Update


def text_of(message: Message | Json) -> bytes:
    return orjson.dumps(message)


def written(part: Json) -> orjson.Fragment:
    """A part of many messages, turned into JSON once."""
    return orjson.Fragment(orjson.dumps(part))


def company_for(table: Table, visitor: Visitor) -> Json:
    """The people and the set-up. It changes only when `table.company` does."""
    company, setup, rules = table.company, table.company.setup, table.company.setup.rules
    compass = seat_names(rules)
    return {
        "solo": company.solo,
        "closed": company.closed,
        "seat": company.seat_of(visitor),
        "name": company.names.get(visitor, ""),
        "isHost": visitor == company.host,
        "mayHost": company.may_host(visitor),
        **_described(setup, resizable=not (table.live or company.solo)),
        "seats": [
            {
                "name": name,
                "compass": compass[seat],
                "side": rules.side_of(seat),
                "partners": [
                    compass[other] for other in rules.seats_of(rules.side_of(seat)) if other != seat
                ],
                "taken": sitter is not None,
                "away": company.is_away(sitter),
                "host": sitter == company.host,
            }
            for seat, (name, sitter) in enumerate(
                zip(company.seat_names, company.seats, strict=True)
            )
        ],
        "watching": company.watching,
        "commitment": _commitment_to(company.secret) if company.secret else None,
        "chat": [
            {"id": number, **said.model_dump(exclude={"kind"})} for number, said in company.chat
        ],
        "match": [tally._asdict() for tally in company.match.values()],
        "matchWinners": company.match_winners,
    }


@lru_cache(maxsize=256)
def _described(setup: Setup, resizable: bool) -> Json:
    rules = setup.rules
    return {
        "setup": setup.model_dump(),
        "query": query_of(setup),
        "resized": resized(rules) if resizable else [],
        "title": f"{rules.title} to {rules.target}",
        "houseRules": [
            OPTIONS[name].describe(value)
            for name, value in rules.house_rules.items()
            if OPTIONS[name].choices
        ],
    }


def update_for(
    table: Table,
    visitor: Visitor,
    company: Json | orjson.Fragment,
    preparing: bool,
    seconds_left: float | None,
) -> Update:
    contest, game, drawn = table.contest, None, None
    if contest:
        seat = table.viewing_seat(visitor)
        game = _game(table, contest, seat)
        drawn = _onlookers_scene(contest) if seat is None else _scene(contest, seat)
    return Update("table", table.turn, company, game, drawn, preparing, seconds_left)


def _game(table: Table, contest: Contest, seat: int | None) -> Json:
    live = contest.live
    return {
        "id": contest.id,
        "number": contest.number,
        "steps": contest.steps,
        "live": live,
        "people": contest.people,
        "undos": contest.undos,
        "undoVotes": contest.undo_votes,
        "standIns": sorted(contest.stand_ins),
        "resignEnds": live and seat is not None and resigning_ends_game(table, seat),
        "commitment": _commitment_to(contest.proof.secret),
        "proof": None if live else _revealed(contest),
    }


@lru_cache(maxsize=64)
def _revealed(contest: Contest) -> Json:
    record = contest.record()
    return {
        "secret": contest.proof.secret,
        "contributions": contest.proof.contributions,
        "dealer": record.deals[0].dealer,
        "packs": [
            " ".join(deal.cards.top_of_pack(record.rules, deal.dealer)) for deal in record.deals
        ],
    }


@lru_cache(maxsize=1)
def _onlookers_scene(contest: Contest) -> Json:
    return _scene(contest, None)


def _scene(contest: Contest, seat: int | None) -> Json:
    drawn = scene(contest.game.view(seat), contest.names)
    if contest.stopped is None:
        return drawn
    narrator, quitter = Narrator(contest.game.rules, seat, contest.names), contest.stopped.seat
    result = {
        "winner": contest.winner,
        "headline": "No winner"
        if contest.winner is None
        else narrator.side_does(contest.winner, "win"),
        "detail": "The game was abandoned."
        if quitter is None
        else f"{narrator.seat_title(quitter)} resigned.",
    }
    hand = [held | {"action": None, "why": ""} for held in drawn["hand"]]
    idle: Json = {"toAct": None, "calls": [], "discards": 0, "tip": None, "beats": []}
    return drawn | idle | {"hand": hand, "prompt": "The game is over", "result": result}
