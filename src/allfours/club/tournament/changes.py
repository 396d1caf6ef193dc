"""What a tournament does by itself: it settles matches, draws rounds and allots tables.

All of it is stored with the entries that led to it, so it happens exactly once.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from allfours.club.tournament import entries as log
from allfours.club.tournament.entries import Entry
from allfours.club.tournament.pairing import next_round
from allfours.club.tournament.progress import Progress, progress_of
from allfours.club.tournament.reports import Reports
from allfours.club.tournament.state import Tournament
from allfours.log.errors import Refusal


class Change(NamedTuple):
    entries: list[Entry]
    after: Tournament


def carried_out(tournament: Tournament, entries: Sequence[Entry]) -> Change:
    """Those entries and all that follows from them. Raises Refusal."""
    made = list(entries)
    while entries:
        tournament = tournament.after(entries)
        if not tournament.active:
            raise Refusal("Somebody has to stay in.")
        progress = progress_of(tournament)
        if progress.champion in tournament.withdrawn:
            name = tournament.names[progress.champion]
            raise Refusal(f"{name} would be champion, having withdrawn. Bring somebody back first.")
        if progress.through.get(1) == ():
            raise Refusal("That would leave nobody to be champion.")
        entries = (
            list(_usual_line_ups(progress, entries))
            or list(_settlements(progress))
            or list(_next_round(progress))
            or [*_releases(progress), *_calls(progress)]
        )
        made += entries
    return Change(made, tournament)


def _usual_line_ups(progress: Progress, entries: Sequence[Entry]) -> Iterator[Entry]:
    """A result records a team's own players, unless others were named for that match."""
    tournament = progress.tournament
    results = (each for each in entries if isinstance(each, log.Settled | log.Ruled))
    for match in filter(None, (progress.by_key.get(each.match) for each in results)):
        for entrant in match.entrants if match.result and not match.walkover else ():
            roster = tournament.rosters.get(entrant)
            if roster and roster.players and (match.key, entrant) not in tournament.line_ups:
                yield log.LinedUp(match.key, entrant, roster.players, ())


def _settlements(progress: Progress) -> Iterator[Entry]:
    for match in progress.unsettled:
        if match.pending and (outcome := Reports(progress.tournament, match).outcome):
            yield log.Settled(match.key, outcome)


def _next_round(progress: Progress) -> Iterator[Entry]:
    if progress.plan.progressive and not progress.seeded and progress.rounds_are_played:
        earlier = progress.tournament.groups.get(0, ())
        yield log.Drawn(0, len(earlier), (next_round(progress.tournament.active, earlier),))


def _releases(progress: Progress) -> Iterator[Entry]:
    for table_id, (key, _) in progress.tournament.hosted.items():
        if key not in progress.station_of or not progress.tournament.is_online(key):
            yield log.Released(table_id)


def _calls(progress: Progress) -> Iterator[Entry]:
    """A match takes the first free station once all its sides' earlier matches are over."""
    yield from (
        log.Vacated(n) for n in progress.tournament.stations if n not in progress.at_station
    )
    free = [each for each in range(progress.stations) if each not in progress.at_station]
    busy = {each for match in progress.at_station.values() for each in match.entrants}
    for match in progress.matches:
        if not free or len(busy) == len(progress.names):
            return
        if match.pending and not match.postponed:
            if busy.isdisjoint(match.entrants):
                yield log.Called(match.key, free.pop(0))
            busy.update(match.entrants)
