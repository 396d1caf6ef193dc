"""A match as a page shows it, and what each entrant does next."""

from typing import NamedTuple

from allfours.club.tournament.entries import Side
from allfours.club.tournament.match import Match, figures_of
from allfours.club.tournament.progress import Progress
from allfours.club.tournament.reports import Reports
from allfours.club.tournament.rosters import who_played
from allfours.club.tournament.schedule import date_of, in_words
from allfours.club.tournament.wording import side_name, stage_name, tables_name, versus
from allfours.core.grammar import listing


class Line(NamedTuple):
    name: str
    entrants: str
    """Their numbers, by which a page marks the visitor's own."""
    figure: str
    look: str
    """won, lost, unknown or nothing."""
    seed: int | None
    people: str = ""
    """Who played for it."""


class Card(NamedTuple):
    key: str
    """Empty unless it can take a result."""
    label: str
    lines: list[Line]
    where: str
    note: str
    disputed: bool
    awaited: str
    """Who has yet to sit down at its online table."""


def card_for(progress: Progress, match: Match, seeds: dict[Side, int]) -> Card:
    tournament, winner = progress.tournament, match.winner
    reports, station = Reports(tournament, match), progress.station_of.get(match.key)
    score, disputed = match.result or (match.pending and reports.running), bool(reports.claims)
    score = score if not match.walkover or (winner and not match.terms.deals) else None
    figures = dict(zip(match.sides, figures_of(score, match.terms), strict=True)) if score else {}

    def line(side: Side | None, node: int) -> Line:
        if side is None:
            waiting = f"Seed {progress.seeds[node]}" if node in progress.seeds else "To be decided"
            return Line(waiting, "", "", "unknown", None)
        if not side:
            return Line("Nobody", "", "", "unknown", None)
        look = "lost" if match.done and match.playable and not match.terms.deals else ""
        if winner and match.playable and not match.off:
            look = "won" if side == winner else "lost"
        if match.stage == "table" and match.unopposed:
            look = ""
        figure, seed = str(figures.get(side, "")), seeds.get(side) if match.node else None
        people = who_played(tournament, match, side[0])
        return Line(side_name(progress, side), " ".join(map(str, side)), figure, look, seed, people)

    if match.node:  # In the order of the lines that lead to it.
        feeders = [
            each for each in (2 * match.node, 2 * match.node + 1) if each in progress.through
        ]
        lines = [line(progress.through[each], each) for each in feeders]
    else:
        lines = [line(side, 0) for side in match.sides]
    is_online = station is not None and tournament.is_online(match.key)
    note = "Queried" if disputed else _how_decided(progress, match) or "Online" * is_online
    where = "" if station is None else tables_name(progress, station)
    key = match.key if match.playable else ""
    absent = sorted(set(match.entrants) - tournament.who_came(match.key)) if is_online else []
    awaited = listing([progress.names[each] for each in absent]) if absent else ""
    return Card(key, stage_name(progress, match), lines, where, note, disputed, awaited)


def _how_decided(progress: Progress, match: Match) -> str:
    """Empty if that is by play."""
    if match.off:
        leavers = map(progress.tournament.withdrawn.get, match.entrants)
        is_set_aside = match.stage == "group" and any(each and each.set_aside for each in leavers)
        return "Set aside" if is_set_aside else "Withdrawn" if match.sides else "Not played"
    if len(match.sides) == 1:
        return "Sits out" if match.stage == "table" else "Bye"
    if match.walkover or match.unopposed:
        return "Walkover" if match.winner else "Neither came"
    return "Postponed" if match.postponed and match.pending else ""


class Next(NamedTuple):
    entrant: int
    name: str
    headline: str
    detail: str
    called: Match | None
    """Once it has a table."""


def whats_next(progress: Progress) -> list[Next]:
    """For each entrant, in the order of their names."""
    coming: dict[int, Match] = {}
    for match in (*progress.at_station.values(), *progress.matches):
        for entrant in () if match.done else match.entrants:
            coming.setdefault(entrant, match)
    nodes = {match.node: match for match in progress.matches if match.node}
    called = {
        entrant: match
        for match in progress.at_station.values()
        for entrant in match.entrants
        if entrant not in progress.tournament.withdrawn
    }
    found = [
        Next(n, name, *_words(progress, n, coming.get(n), nodes), called.get(n))
        for n, name in enumerate(progress.names)
    ]
    return sorted(found, key=lambda each: each.name.casefold())


def _words(
    progress: Progress, entrant: int, match: Match | None, nodes: dict[int, Match]
) -> tuple[str, str]:
    if entrant in progress.tournament.withdrawn:
        return "Withdrawn", ""
    if entrant == progress.champion:
        return "Champion", ""
    if match is None:
        if progress.seeded or progress.plan.format == "knockout":
            return "No more matches", ""
        if not progress.plan.progressive:
            return "Waiting", "Other matches have still to finish."
        rounds = progress.tournament.groups[0]
        headline = "Sitting out this round" if ((entrant,),) in rounds[-1] else "Waiting"
        if len(rounds) < progress.plan.rounds:
            return headline, "The next round is drawn when every table has finished."
        return headline, "The last round has still to finish."
    stage = stage_name(progress, match)
    if not match.playable:
        feeders = (nodes.get(each) for each in (2 * match.node, 2 * match.node + 1))
        other = next((each for each in feeders if each and not each.done), None)
        rival = f"the winner of {versus(progress, other)}" if other and other.playable else None
        return "No table yet", f"{stage}, against {rival or 'a team yet to be decided'}."
    own = next(side for side in match.sides if side and entrant in side)
    partner = "".join(f" with {progress.names[each]}," for each in own if each != entrant)
    rivals = listing([side_name(progress, side) for side in match.sides if side != own])
    detail = f"{stage},{partner} against {rivals}."
    if when := date_of(progress, match):
        detail = f"{in_words(when)}. {detail}"
    if (station := progress.station_of.get(match.key)) is None:
        return "Postponed" if match.postponed else "No table yet", detail
    online = ", online" * progress.tournament.is_online(match.key)
    return f"{tables_name(progress, station)}{online}", f"{detail} {match.terms}."
