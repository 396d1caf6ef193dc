"""A visitor's own games: the list, replays and records."""

import asyncio
from functools import lru_cache, partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse, RedirectResponse

from allfours.core import referee
from allfours.core.errors import RecordError
from allfours.core.layout import completed
from allfours.core.record import Record
from allfours.core.seats import seat_names
from allfours.core.view import View
from allfours.server import limits
from allfours.server.scene import Json, scene
from allfours.server.store import history
from allfours.server.store.history import StoredGame
from allfours.server.tables.commands import MAX_NAME, plain
from allfours.server.tables.decisions import Refusal
from allfours.server.web import hub_of, identities, page, read_form, spend

router = APIRouter()
_parse = lru_cache(maxsize=32)(Record.parse)
_MOST_BYTES_A_CHARACTER = 9
"""A suit symbol in a form is three bytes, each written as three."""


async def find_game(request: Request, game_id: str) -> tuple[StoredGame, Record]:
    visitors = await identities(request)
    find = partial(history.finished_game, visitors=visitors, game_id=game_id)
    stored = await hub_of(request).database.read(find) if game_id.isalnum() else None
    if stored is None:
        raise Refusal("You have no finished game at this address.", "missing")
    return stored, await asyncio.to_thread(_parse, stored.text)


def names_in(record: Record) -> list[str]:
    tags = dict(record.tags)
    return [
        plain(tags.get(seat.lower(), ""))[: 2 * MAX_NAME] or seat
        for seat in seat_names(record.rules)
    ]


async def _history(request: Request, number: int = 0, typed: str = "", error: str = "") -> Response:
    visitors = await identities(request)
    games, statistics = await hub_of(request).database.read(
        lambda db: (history.recent(db, visitors, number), history.statistics(db, visitors))
    )
    return page(
        "history.html",
        422 if error else 200,
        games=games[: history.PAGE],
        more=len(games) > history.PAGE,
        number=number,
        statistics=statistics,
        typed=typed,
        error=error,
        most=limits.MAX_RECORD,
    )


@router.get("/history")
async def history_page(
    request: Request, number: Annotated[int, Query(alias="page", ge=0, le=100_000)] = 0
) -> Response:
    return await _history(request, number)


@router.post("/games")
async def open_record(request: Request) -> Response:
    text = (await read_form(request, _MOST_BYTES_A_CHARACTER * limits.MAX_RECORD)).get("record", "")
    if len(text) > limits.MAX_RECORD:
        raise Refusal(
            f"A record opened here can have {limits.MAX_RECORD:,} characters.", "oversized"
        )
    spend(request, limits.TABLES)
    try:
        record = await asyncio.to_thread(Record.parse, text)
    except RecordError as error:
        return await _history(request, typed=text, error=str(error))
    keep = partial(history.keep_opened, visitor=request.state.client.browser, record=record)
    return RedirectResponse(f"/games/{await hub_of(request).database.write(keep)}", 303)


@router.get("/games/{game_id}")
async def replay_page(request: Request, game_id: str) -> Response:
    _, record = await find_game(request, game_id)
    tags = dict(record.tags)
    return page(
        "replay.html",
        game_id=game_id,
        title=record.rules.title,
        deals=len(record.deals),
        ended=plain(tags.get("ended", ""))[:60],
    )


@router.get("/games/{game_id}/record")
async def download(request: Request, game_id: str) -> Response:
    stored, _ = await find_game(request, game_id)
    disposition = f'attachment; filename="allfours-{stored.id}.txt"'
    return PlainTextResponse(stored.text, headers={"Content-Disposition": disposition})


@router.get("/games/{game_id}/deals/{number}")
async def deal_scenes(request: Request, game_id: str, number: int) -> Response:
    stored, record = await find_game(request, game_id)
    if not 1 <= number <= len(record.deals):
        raise Refusal("The game has no such deal.", "missing")
    return JSONResponse(await asyncio.to_thread(open_scenes, record, number, stored.seat))


def open_scenes(record: Record, number: int, seat: int) -> list[Json]:
    """One deal with every hand showing: as it was dealt, and after each action."""
    rules, deal, names = record.rules, record.deals[number - 1], names_in(record)
    pack = completed(deal.cards.top_of_pack(rules, deal.dealer))
    states = [referee.deal(referee.start(rules, deal.dealer, deal.scores), pack)]
    for action in deal.actions:
        states.append(referee.advance(states[-1], action))
    return [scene(View.of(state, seat), names, state.hands) | {"deal": number} for state in states]
