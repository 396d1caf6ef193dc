"""The review of a visitor's own finished game, and trying again from a moment of it."""

import asyncio
from functools import lru_cache, partial
from typing import Annotated

from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field, ValidationError
from sqlalchemy import select

from allfours.analysis.practice import Practice
from allfours.analysis.review import DealReview, Review, Turn, review_deal
from allfours.analysis.story import Story
from allfours.analysis.wording import percent, plus_or_minus
from allfours.bots import LEVELS
from allfours.core.cards import as_held
from allfours.core.record import Record
from allfours.server.coach.asking import advice_json, ask, require_no_company, still_scene
from allfours.server.coach.desk import MAX_WAITING
from allfours.server.pages.history import find_game, names_in
from allfours.server.scene import Json, scene
from allfours.server.store.schema import games
from allfours.server.tables.decisions import Refusal
from allfours.server.web import hub_of, page, read_body

router = APIRouter(prefix="/games/{game_id}")
Seat = Annotated[int | None, Query(ge=0)]
MAX_DEALS, _MOST_ACTIONS = 100, 4000


class Attempt(BaseModel):
    """A game that is being tried again, whole. It is nowhere but in the browser."""

    deal: int
    step: int
    seed: int
    actions: list[str] = Field(max_length=_MOST_ACTIONS)


@lru_cache(maxsize=MAX_WAITING + 8)
def _reviewed(game_id: str) -> dict[int, DealReview]:
    """The deals that this process has done so far, by number."""
    return {}


async def _find(request: Request, game_id: str, seat: int | None = None) -> tuple[Record, int]:
    stored, record = await find_game(request, game_id)
    played_at = select(games.c.table_id).where(games.c.id == game_id)
    if await hub_of(request).database.read(lambda db: db.scalar(played_at)) is None:
        await require_no_company(request)  # A record that was brought along may be of any deal.
    if len(record.deals) > MAX_DEALS:
        too_long = f"This page reviews up to {MAX_DEALS} deals. Download the record"
        raise Refusal(f"{too_long} and give it to “allfours review”.", "oversized")
    if seat is not None and seat >= record.rules.players:
        raise Refusal("The game has no such seat.", "missing")
    return record, stored.seat if seat is None else seat


@router.get("/review")
async def review_page(request: Request, game_id: str, seat: Seat = None) -> Response:
    record, seat = await _find(request, game_id, seat)
    facts = {"title": record.rules.title, "names": names_in(record), "deals": len(record.deals)}
    return page("review.html", 200, game_id=game_id, seat=seat, **facts)


@router.get("/review/{seat}")
async def review_further(
    request: Request, game_id: str, seat: Annotated[int, Path(ge=0)]
) -> Response:
    """Each request does one more deal, so that a long game takes its turn with others' hints."""
    record, seat = await _find(request, game_id, seat)
    done, numbers = _reviewed(game_id), range(1, len(record.deals) + 1)
    if number := next((number for number in numbers if number not in done), None):
        job = partial(review_deal, record.rules, record.deals[number - 1], number)
        done[number] = await ask(request, job)
    if len(done) < len(numbers):
        return JSONResponse({"done": len(done)})
    review = Review(record.rules, tuple(done[number] for number in numbers))
    return await asyncio.to_thread(lambda: JSONResponse({"review": _told(review, seat, record)}))


def _told(review: Review, seat: int, record: Record) -> Json:
    graph, ledger = review.graph(seat), review.ledger(seat)
    winner, side = review.deals[-1].winner, record.rules.side_of(seat)
    return {
        "headline": "Unfinished" if winner is None else "You won" if winner == side else "You lost",
        "verdict": ledger.verdict,
        "start": percent(ledger.start),
        "end": percent(ledger.end),
        "ledger": [
            {"name": name, "gain": gain, "text": plus_or_minus(100 * gain)}
            for name, gain in ledger.lines(record.rules)
        ],
        "graph": [{"deal": point.deal, "chance": point.chance} for point in graph],
        "decisions": [
            _decision(point.turn, names_in(record)) | {"point": place}
            for place, point in enumerate(graph)
            if point.turn and point.turn.is_decision
        ],
    }


def _decision(turn: Turn, names: list[str]) -> Json:
    view = turn.advice.view
    return turn.as_json() | {
        "choices": advice_json(turn.advice, turn.action)["choices"],
        "cost": plus_or_minus(-100 * turn.cost, 1) if turn.cost else "",
        "scene": still_scene(view, names),
        "hands": [as_held(hand, view.proposed_trump) for hand in turn.hands],
        "link": Story.of(view).link,
    }


@router.get("/again")
async def again_page(request: Request, game_id: str, deal: int, step: int) -> Response:
    record, _ = await _find(request, game_id)
    practice = _practice(record, Attempt(deal=deal, step=step, seed=0, actions=[]))
    moment = {"deal": deal, "step": step, "seat": practice.seat, "level": practice.level}
    return page("again.html", 200, game_id=game_id, title=record.rules.title, **moment)


@router.post("/again")
async def carry_on(request: Request, game_id: str) -> Json:
    practice, actions = await _attempt(request, game_id)
    replies, views = await ask(request, partial(practice.carry_on, actions))
    return {"replies": replies, "scenes": [scene(view) for view in views]}


@router.post("/again/hint")
async def hint(request: Request, game_id: str) -> Json:
    await require_no_company(request)
    practice, actions = await _attempt(request, game_id)
    return advice_json(await ask(request, partial(practice.hint, actions)))


async def _attempt(request: Request, game_id: str) -> tuple[Practice, list[str]]:
    record, _ = await _find(request, game_id)
    try:
        attempt = Attempt.model_validate_json(await read_body(request, 16 * _MOST_ACTIONS))
    except ValidationError:
        raise Refusal(f"Send deal, step, seed and up to {_MOST_ACTIONS} actions.") from None
    return _practice(record, attempt), attempt.actions


def _practice(record: Record, attempt: Attempt) -> Practice:
    level = dict(record.tags).get("level", "")
    try:
        bots = level if level in LEVELS else "expert"
        return Practice.at(record, attempt.deal, attempt.step, bots, attempt.seed)
    except ValueError:
        raise Refusal("The game has no such moment.", "missing") from None
