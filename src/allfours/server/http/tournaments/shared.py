"""What the three kinds of link have in common."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from fastapi import Request, Response, WebSocket
from markupsafe import Markup
from starlette.requests import HTTPConnection

from allfours.club.tournament.state import Tournament
from allfours.present.routes.replies import data
from allfours.present.routes.routing import integer
from allfours.present.tournament.board import Audience, View, last_round
from allfours.server.http.requests import hub_of, page, respond, shared_url
from allfours.server.live.rooms import Room
from allfours.server.live.sockets import attend
from allfours.server.live.watching import Admit, watch

Opening = Callable[[HTTPConnection], Awaitable[tuple[Room, View, Admit]]]


async def room_of(request: HTTPConnection) -> Room:
    return await hub_of(request).rooms.find(request.path_params["tournament_id"])


def view_asked(request: HTTPConnection, tournament: Tournament, audience: Audience) -> View:
    """A long list of matches is shown one round at a time."""
    number = integer(request.query_params.get("round", "0"))
    return View(audience, number if 0 < number <= last_round(tournament) else 0)


async def live_page(
    request: Request, template: str, room: Room, view: View, **more: Any
) -> Response:
    return page(
        f"tournament/{template}.html",
        id=room.id,
        title=room.tournament.plan.title,
        board=Markup(await room.html(view)),
        reachable=shared_url(request) is not None,
        **more,
    )


def json_reply(request: Request, **fields: object) -> Response:
    return respond(request, data(fields))


def socket_for(opening: Opening) -> Callable[[WebSocket], Awaitable[None]]:
    async def endpoint(socket: WebSocket) -> None:
        allowances = hub_of(socket).limits
        serve = partial(watch, socket, allowances, partial(opening, socket))
        await attend(socket, allowances, serve, watching=True)

    return endpoint
