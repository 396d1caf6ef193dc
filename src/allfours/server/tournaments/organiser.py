"""The organiser's link. Whatever would undo something is told first, and done only if seen."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from urllib.parse import parse_qsl

from starlette.requests import HTTPConnection

from allfours.club import results_file
from allfours.club.results_layout import FAULTS_SHOWN, ResultsError
from allfours.club.tournament import exchange, links, organising, rosters, schedule
from allfours.club.tournament.changes import Change, carried_out
from allfours.club.tournament.consequences import consequences
from allfours.club.tournament.entries import Entry, Ruled
from allfours.club.tournament.plan import MAX_ENTRANTS
from allfours.club.tournament.progress import progress_of
from allfours.club.tournament.state import Tournament
from allfours.core.grammar import counted
from allfours.log.errors import Refusal
from allfours.log.json import Json
from allfours.present.shared.qr import qr_code
from allfours.present.shared.replies import Answer, data, page
from allfours.present.shared.routing import Routes, integer
from allfours.present.shared.visit import read_form
from allfours.present.tournaments import forms
from allfours.server.base import limits
from allfours.server.tournaments.links import Access, board_socket, live_page, open_link
from allfours.server.visit import ServerVisit

_MOST_NAMES = MAX_ENTRANTS + 32
"""In a results file, with room for misspellings to be pointed out."""
routes = Routes("/organise/{tournament_id}/{key}")


async def _open(request: HTTPConnection, tournament_id: str, key: str) -> Access:
    def admit(tournament: Tournament) -> None:
        if not links.is_organisers(tournament, key):
            words = "This organiser's link does not work. It may have been replaced."
            raise Refusal(words, "missing")

    return await open_link(request, tournament_id, "organiser", admit)


socket = board_socket(routes.prefix, _open)


def _page(visit: ServerVisit, template: str, **context: object) -> Answer:
    own = {"home": routes.prefix.format(**visit.request.path_params)}
    shown = own | {"reachable": visit.shared_url() is not None} | context
    return page(f"tournaments/{template}.html", 200, **shown)


@routes.get("")
async def organiser_page(visit: ServerVisit, **link: str) -> Answer:
    access, home = await _open(visit.request, **link), routes.prefix.format(**link)
    plan, public = access.tournament.plan, visit.link(access.public_path)
    columns = ",".join(name for name in exchange.columns_for(plan) if name != "group")
    shown = {"link": public, "qr": qr_code(public), "home": home, "own_link": visit.link(home)}
    return await live_page(visit, access, columns=columns, online=plan.online, **shown)


@routes.get("/cards")
async def table_cards(visit: ServerVisit, **link: str) -> Answer:
    access = await _open(visit.request, **link)
    visit.spend(limits.RECORDS)
    tables = range(1, organising.table_count(progress_of(access.tournament)) + 1)
    addresses = [visit.link(access.table_path(table)) for table in tables]
    public = visit.link(access.public_path)
    qr, *codes = await asyncio.to_thread(list, map(qr_code, [public, *addresses]))
    cards = zip(tables, addresses, codes, strict=True)
    return _page(visit, "cards", plan=access.tournament.plan, cards=cards, link=public, qr=qr)


@routes.get("/matches/{match}")
async def match_dialog(visit: ServerVisit, match: str, **link: str) -> Answer:
    tournament = (await _open(visit.request, **link)).tournament
    return _page(visit, "parts/match", **forms.match_form(tournament, match))


@routes.get("/entrants/{entrant}")
async def entrant_dialog(visit: ServerVisit, entrant: str, **link: str) -> Answer:
    tournament = (access := await _open(visit.request, **link)).tournament
    number = organising.find_entrant(tournament, integer(entrant))
    name, withdrawn = tournament.names[number], number in tournament.withdrawn
    shown = visit.link_to_share(access.entrant_path(number))
    roster = None if tournament.plan.progressive else rosters.roster_of(tournament, number)
    return _page(
        visit,
        "parts/entrant",
        roster=roster,
        entrant=number,
        name=name,
        withdrawn=withdrawn,
        **shown,
    )


@routes.get("/rounds/{number}")
async def round_dialog(visit: ServerVisit, number: str, **link: str) -> Answer:
    tournament = (await _open(visit.request, **link)).tournament
    return _page(visit, "parts/round", dated=schedule.find_round(tournament, integer(number)))


@routes.get("/links")
async def entrants_links(visit: ServerVisit, **link: str) -> Answer:
    tournament = (access := await _open(visit.request, **link)).tournament
    listed = [(name, visit.link(access.entrant_path(n))) for n, name in enumerate(tournament.names)]
    return _page(visit, "links", title=tournament.plan.title, entrants=listed)


@routes.get("/ties/{among}")
async def tie_dialog(visit: ServerVisit, among: str, **link: str) -> Answer:
    tournament = (await _open(visit.request, **link)).tournament
    tie = organising.find_tie(tournament, _numbers(among))
    return _page(visit, "parts/tie", among=among, tie=tie, names=tournament.names)


def _numbers(listed: str) -> list[int]:
    return list(map(integer, listed.split(".")))


@routes.get("/tables/{table}")
async def table_dialog(visit: ServerVisit, table: str, **link: str) -> Answer:
    access = await _open(visit.request, **link)
    number = organising.find_table(access.tournament, integer(table))
    shown = visit.link_to_share(access.table_path(number))
    return _page(visit, "parts/table", table=number, **shown)


@routes.get("/settings")
async def settings_dialog(visit: ServerVisit, **link: str) -> Answer:
    return _page(visit, "parts/settings", plan=(await _open(visit.request, **link)).tournament.plan)


@routes.get("/relink")
async def relink_dialog(visit: ServerVisit, **link: str) -> Answer:
    session, key = (await _open(visit.request, **link)).session, links.new_key()
    return _page(visit, "parts/relink", key=key, link=visit.link(f"/organise/{session.id}/{key}"))


def _entries(form: dict[str, str], tournament: Tournament) -> list[Entry]:
    key, name = form.get("match", ""), form.get("name", "")
    match form.get("do"):
        case "result" | "resume" | "line-up" as what:
            match = organising.find_match(tournament, key)
            people = forms.line_ups_from(form, tournament, match)
            if what == "line-up":
                return people
            score = forms.score_from(form, match)
            if what == "result":
                return people + organising.give_result(tournament, key, score)
            return people + organising.resume(tournament, key, forms.in_play(form, score))
        case "roster":
            entrant = organising.find_entrant(tournament, integer(form.get("entrant")))
            typed = form.get("players", ""), form.get("substitutes", "")
            return rosters.set_roster(tournament, entrant, *typed)
        case "date":
            day, number = form.get("day", ""), integer(form.get("round"))
            when = day and schedule.when_from(day, form.get("hour", ""))
            return schedule.set_date(tournament, number, when, with_later="with_later" in form)
        case "postpone":
            return schedule.postpone(tournament, integer(form.get("round")))
        case "walkover":
            came = None if form.get("came") == "neither" else integer(form.get("came"))
            return organising.give_walkover(tournament, key, came)
        case "choose" | "play-off" as how:
            among = _numbers(form.get("among", ""))
            through = [each for each in among if f"through{each}" in form]
            if how == "choose" and not through:
                raise Refusal("Tick whoever goes through.")
            return organising.choose(tournament, among, through)
        case "replay":
            return organising.give_result(tournament, key, None)
        case "online" | "cards" as venue:
            return organising.move(tournament, key, online=venue == "online")
        case "enter":
            return organising.enter_late(tournament, name)
        case "rename":
            return organising.rename(tournament, integer(form.get("entrant")), name)
        case "withdraw":
            return organising.withdraw(tournament, integer(form.get("entrant")))
        case "bring-back":
            return organising.bring_back(tournament, integer(form.get("entrant")))
        case "settings":
            return organising.replan(tournament, form.get("title", ""), forms.count(form, "tables"))
        case "relink-table":
            return organising.relink_table(tournament, integer(form.get("table")))
        case "relink-entrant":
            return organising.relink_entrant(tournament, integer(form.get("entrant")))
        case "relink-organiser":
            return organising.relink_organiser(tournament, form.get("key", ""))
    raise Refusal("That is not something that an organiser can do.")


async def _once_told(
    visit: ServerVisit,
    access: Access,
    form: dict[str, str],
    decide: Callable[[Tournament], Change],
    opening_words: Callable[[Change], Sequence[str]] = lambda _: (),
) -> Json:
    """Carry the change out and return nothing, or return what has to be seen first."""
    visit.spend(limits.RESULTS)
    asking: Json = {}

    def decision(tournament: Tournament) -> Change:
        access.admit(tournament)
        change = decide(tournament)
        told = [*opening_words(change), *consequences(tournament, change)]
        asking.clear()
        asking.update(forms.asking_first(told, form))
        return Change([], tournament) if asking else change

    await access.session.submit(decision)
    return asking


@routes.post("")
async def organise(visit: ServerVisit, tournament_id: str, key: str) -> Answer:
    form = await read_form(visit)
    new_key, relinking = form.get("key", ""), form.get("do") == "relink-organiser"
    moving = {"go": f"/organise/{tournament_id}/{new_key}"} if relinking else {}
    if relinking:
        with suppress(Refusal):
            await _open(visit.request, tournament_id, new_key)
            return data(moving)  # It was done, and only the reply was lost.
    access = await _open(visit.request, tournament_id, key)
    asking = await _once_told(visit, access, form, lambda t: carried_out(t, _entries(form, t)))
    return data(asking or moving)


@routes.post("/delete")
async def delete_tournament(visit: ServerVisit, **link: str) -> Answer:
    form, access = await read_form(visit), await _open(visit.request, **link)
    visit.spend(limits.RESULTS)
    told = [
        f"“{access.tournament.plan.title}” is deleted for good, with its names and results.",
        "Every link to it stops working, and its online tables close.",
        "Games that were played online stay in their players’ history.",
    ]
    if asking := forms.asking_first(told, form):
        return data(asking)
    await access.session.delete(access.admit)
    return data({"go": "/tournaments"})


@routes.post("/import")
async def import_results(visit: ServerVisit, **link: str) -> Answer:
    access = await _open(visit.request, **link)
    visit.spend(limits.RECORDS)
    form = dict(parse_qsl(await visit.body(limits.MAX_RESULTS_FILE, limits.RESULTS_FILES)))
    try:
        rows, notes = await asyncio.to_thread(results_file.read, form.get("csv", ""), _MOST_NAMES)

        def summary(change: Change) -> list[str]:
            count = sum(isinstance(entry, Ruled) for entry in change.entries)
            if not count:
                raise Refusal("That file has no result that is not here already.")
            opening = f"{counted(count, 'result')} will be entered."
            return [opening, *(f"Note: {note}." for note in notes[:FAULTS_SHOWN])]

        asking = await _once_told(
            visit, access, form, lambda t: exchange.imported(t, rows), summary
        )
    except ResultsError as error:
        raise Refusal("\n".join(["Nothing was entered:", *error.faults])) from None
    return data(asking)
