"""A table's link, which keeps the score of the match that is called there, or seats its players."""

import time

from pydantic import TypeAdapter
from starlette.requests import HTTPConnection

from allfours.club.assignment import Report
from allfours.club.tournament import links, reporting
from allfours.club.tournament.changes import Change, carried_out
from allfours.club.tournament.reporting import Posting
from allfours.club.tournament.state import Tournament
from allfours.log.errors import Refusal
from allfours.log.json import Json
from allfours.present.scorekeeper.given import tournament_match
from allfours.present.shared.replies import Answer, GoTo, data, page
from allfours.present.shared.routing import Routes, integer
from allfours.present.shared.visit import MAX_FORM, read_form
from allfours.present.tournaments import forms
from allfours.present.tournaments.status import status_of
from allfours.server.base import limits
from allfours.server.base.sockets import validated
from allfours.server.tournaments.links import Access, board_socket, go_online, live_page, open_link
from allfours.server.visit import ServerVisit

routes = Routes("/at/{tournament_id}/{table}/{key}")
_REPORT = TypeAdapter(Report)


async def _open(request: HTTPConnection, tournament_id: str, table: str, key: str) -> Access:
    def admit(tournament: Tournament) -> None:
        if not links.is_tables(tournament, integer(table), key):
            words = "This table's card does not work. Ask the organiser, who may have replaced it."
            raise Refusal(words, "missing")

    return await open_link(request, tournament_id, "table", admit, integer(table))


socket = board_socket(routes.prefix, _open)


def _home(access: Access) -> str:
    return access.table_path(access.view.number)


def _posting(access: Access, match: str, tournament: Tournament) -> Posting:
    access.admit(tournament)
    return reporting.posting_of(tournament, access.view.number, match)


@routes.get("")
async def table_page(visit: ServerVisit, **link: str) -> Answer:
    access = await _open(visit.request, **link)
    table, home = access.view.number, _home(access)
    posting = reporting.current_match(access.tournament, table)
    if posting and not access.tournament.is_online(posting.match.key):
        return GoTo(f"{home}/{posting.match.key}")
    return await live_page(visit, access, home=home, table=table)


@routes.post("")
async def take_seat(visit: ServerVisit, **link: str) -> Answer:
    key, _, entrant = (await read_form(visit)).get("seat", "").partition("/")
    access = await _open(visit.request, **link)
    number = integer(entrant) if entrant else None
    return await go_online(visit, access, access.view.number, key, number)


@routes.get("/{match}")
async def keep_score(visit: ServerVisit, match: str, **link: str) -> Answer:
    access = await _open(visit.request, **link)
    posting = _posting(access, match, access.tournament)
    if access.tournament.is_online(match):
        return GoTo(_home(access))
    assignment = reporting.assignment_for(access.tournament, posting)
    sheet = f"{access.session.id}/{access.view.number}/{match}"
    given = tournament_match(assignment, sheet, _home(access), match, _status(access, match))
    return page("scorekeeper/sheet.html", given=given)


@routes.get("/{match}/result")
async def result_form(visit: ServerVisit, match: str, **link: str) -> Answer:
    """For a match that was scored on paper."""
    access = await _open(visit.request, **link)
    tournament = access.tournament
    posting = _posting(access, match, tournament)
    assignment = reporting.assignment_for(tournament, posting)
    shown = {"link": _home(access), "match": match, **forms.score_fields(tournament, posting.match)}
    if posting.match.done:
        shown["line_ups"] = []
    return page("tournaments/result.html", 200, assignment=assignment, **shown)


@routes.post("/{match}/result")
async def send_result(visit: ServerVisit, match: str, **link: str) -> Answer:
    form, access = await read_form(visit), await _open(visit.request, **link)
    posting = _posting(access, match, access.tournament)
    if form.get("do") == "line-up":
        await _line_up(visit, access, match, form)
        return data({"said": "The players are saved."})
    score = forms.score_from(form, posting.match)
    if asking := forms.asking_first(forms.read_back(access.tournament, posting, score), form):
        return data(asking)
    if form.get("lined-up") and not posting.match.done:
        await _line_up(visit, access, match, form)
    restarts = access.tournament.restarts.get(match, 0)
    sheet = f"typed-{visit.visitor[:16]}" + f"-{restarts}" * bool(restarts)
    await _store(visit, access, match, Report(sheet, time.time_ns() // 1000, score))
    now = _status(access, match)
    return data({"said": forms.receipt(now["over"], now["disputed"])})


@routes.post("/{match}/report")
async def report(visit: ServerVisit, match: str, **link: str) -> Answer:
    text, access = await visit.body(MAX_FORM), await _open(visit.request, **link)
    said = validated(_REPORT, text, strict=True)
    await _store(visit, access, match, said)
    return data(_status(access, match, said.sheet, said.restarts))


@routes.get("/{match}/status")
async def status(visit: ServerVisit, match: str, **link: str) -> Answer:
    access, asked = await _open(visit.request, **link), visit.query
    restarts = integer(asked["restarts"]) if "restarts" in asked else None
    return data(_status(access, match, asked.get("sheet", ""), restarts))


async def _line_up(visit: ServerVisit, access: Access, key: str, form: dict[str, str]) -> None:
    def decision(tournament: Tournament) -> Change:
        match = _posting(access, key, tournament).match
        if match.done:
            raise Refusal("This match is over, so only the organiser can change who played.")
        return carried_out(tournament, forms.line_ups_from(form, tournament, match))

    visit.spend(limits.RESULTS)
    await access.session.submit(decision)


async def _store(visit: ServerVisit, access: Access, match: str, said: Report) -> None:
    def decision(tournament: Tournament) -> Change:
        found, part, _ = _posting(access, match, tournament)
        if tournament.is_online(match):
            raise Refusal("This match is being played online, and its table reports it.")
        return carried_out(tournament, reporting.take_report(tournament, found, part, said))

    visit.spend(limits.RESULTS)
    await access.session.submit(decision)


def _status(access: Access, key: str, sheet: str = "", restarts: int | None = None) -> Json:
    """Of a match that is off, only that: a correction may yet bring it back."""
    tournament, order = access.tournament, {"sequence": access.session.state.sequence}
    try:
        posting = _posting(access, key, tournament)
        return {**order, **status_of(tournament, posting, sheet, restarts)}
    except Refusal as refusal:
        if refusal.code != "stale":
            raise
        return order | {"over": True, "disputed": False, "result": None, "halted": str(refusal)}
