"""What the pages and sockets share: the hub, the visitor, forms and templates."""

from datetime import UTC, datetime
from functools import partial
from typing import Any
from urllib.parse import parse_qsl

import jinja2
from fastapi import Request
from fastapi.responses import HTMLResponse
from starlette.requests import HTTPConnection

from allfours.server import limits
from allfours.server.hub import Hub
from allfours.server.room import Room
from allfours.server.settings import is_loopback
from allfours.server.sprites import sprites
from allfours.server.store import keys
from allfours.server.tables.decisions import Refusal
from allfours.server.tables.entries import Visitor

templates = jinja2.Environment(
    loader=jinja2.PackageLoader("allfours.server"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.globals["sprites"] = sprites()
templates.filters["moment"] = lambda seconds: datetime.fromtimestamp(seconds, UTC)


def page(template: str, status: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(templates.get_template(template).render(context), status)


def hub_of(request: HTTPConnection) -> Hub:
    hub: Hub = request.app.state.hub
    return hub


def spend(request: HTTPConnection, allowance: limits.Allowance) -> None:
    hub_of(request).limits.spend(request.state.client, allowance)


async def identities(request: HTTPConnection) -> list[Visitor]:
    own = request.state.client.browser
    return await hub_of(request).database.read(partial(keys.identities, own=own))


async def find_table(request: HTTPConnection, table_id: str) -> tuple[Room, Visitor]:
    """The table, and who this browser is there. Someone else's game against bots is not found."""
    visitors = await identities(request)
    room = await hub_of(request).room(table_id)
    if room is None or (room.table.company.solo and room.table.company.host not in visitors):
        raise Refusal(
            "There is no table here for you. Check the link, or make a new one.", "missing"
        )
    return room, room.table.identify(visitors)


async def read_body(request: Request, most: int = limits.MAX_FORM) -> str:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise Refusal(f"That is too much to send: the limit is {most:,} bytes.", "oversized")
    return body.decode(errors="replace")


async def read_form(request: Request, most: int = limits.MAX_FORM) -> dict[str, str]:
    return dict(parse_qsl(await read_body(request, most)))


def shared_url(request: Request) -> str | None:
    """The address to give other devices, or None if they cannot reach this server."""
    settings = hub_of(request).settings
    if settings.public_url is None and not is_loopback(request.url.hostname or ""):
        return f"{request.url.scheme}://{request.url.netloc}"
    return settings.shared_url()
