"""Making a tournament, and all that anyone with its public link may see."""

import asyncio
from functools import partial

from allfours.club.tournament import entry_list, exchange, links, organising
from allfours.log.errors import Refusal
from allfours.present.shared.replies import Answer, data, download, page
from allfours.present.shared.routing import Routes
from allfours.present.shared.visit import read_form
from allfours.present.tournaments import forms
from allfours.server.base import limits
from allfours.server.tournaments import entrants
from allfours.server.tournaments.calendar_file import calendar_of
from allfours.server.tournaments.links import board_socket, open_link, watching_page
from allfours.server.tournaments.sessions import TournamentSessions
from allfours.server.visit import ServerVisit

routes = Routes("/tournaments")


@routes.get("")
async def new_tournament(visit: ServerVisit) -> Answer:
    return page("tournaments/new.html", **forms.choices())


@routes.post("/entrants")
async def list_as_read(visit: ServerVisit) -> Answer:
    """A list that is half typed is no bad request, so its fault is part of the answer."""
    text = (await read_form(visit, limits.MAX_ENTRY_LIST)).get("entrants", "")
    try:
        shown = (await asyncio.to_thread(entry_list.read, text))._asdict()
    except Refusal as refusal:
        shown = {"fault": str(refusal)}
    return page("tournaments/parts/entry_list.html", 200, **shown)


@routes.post("")
async def make_tournament(visit: ServerVisit) -> Answer:
    form = await read_form(visit, limits.MAX_ENTRY_LIST)
    plan, names, key = forms.plan_from(form), forms.entrants_from(form), links.new_key()
    nights = forms.nights_from(form)
    visit.spend(limits.TABLES)
    if asking := forms.asking_first(await asyncio.to_thread(forms.doubts_about, form), form):
        return data(asking)
    change = await asyncio.to_thread(organising.begin, plan, names, key, nights)
    tournament_id = await visit.runtime.service(TournamentSessions).begin(change)
    return data({"go": f"/organise/{tournament_id}/{key}"})


@routes.get("/{tournament_id}")
async def public_page(visit: ServerVisit, tournament_id: str) -> Answer:
    access = await open_link(visit.request, tournament_id, "public")
    entrant = await entrants.last_played_for(visit, access.tournament)
    return await watching_page(visit, access, entrant)


@routes.get("/{tournament_id}/hall")
async def hall_page(visit: ServerVisit, tournament_id: str) -> Answer:
    return await watching_page(visit, await open_link(visit.request, tournament_id, "hall"))


@routes.get("/{tournament_id}/print")
async def print_page(visit: ServerVisit, tournament_id: str) -> Answer:
    return await watching_page(visit, await open_link(visit.request, tournament_id, "print"))


@routes.get("/{tournament_id}/results.csv")
async def results(visit: ServerVisit, tournament_id: str) -> Answer:
    visit.spend(limits.RECORDS)
    access = await open_link(visit.request, tournament_id, "public")
    text = await asyncio.to_thread(exchange.exported, access.tournament)
    return download("results.csv", text, "text/csv; charset=utf-8")


@routes.get("/{tournament_id}/dates.ics")
async def dates(visit: ServerVisit, tournament_id: str) -> Answer:
    visit.spend(limits.RECORDS)
    access = await open_link(visit.request, tournament_id, "public")
    if not access.tournament.dates:
        raise Refusal("This tournament's rounds have no dates.", "missing")
    link = visit.link(access.public_path)
    text = await asyncio.to_thread(calendar_of, access.tournament, tournament_id, link)
    return download("dates.ics", text, "text/calendar; charset=utf-8")


sockets = [
    board_socket("/tournaments/{tournament_id}", partial(open_link, audience="public")),
    board_socket("/tournaments/{tournament_id}/hall", partial(open_link, audience="hall")),
]
