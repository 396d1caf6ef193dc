"""A team's players and substitutes, and who played each match."""

import re
from collections.abc import Collection

from allfours.club import names
from allfours.club.tournament import entries as log
from allfours.club.tournament.entries import Entry
from allfours.club.tournament.match import Match
from allfours.club.tournament.state import Tournament
from allfours.core.grammar import counted, listing
from allfours.log.errors import Refusal

MAX_SUBSTITUTES = 12


def _people(typed: str) -> tuple[str, ...]:
    parts = re.split(r"[,;&\n]|\sand\s", typed)
    return tuple(names.checked(part) for part in parts if part.strip())


def set_roster(tournament: Tournament, entrant: int, players: str, substitutes: str) -> list[Entry]:
    """Matches that have been played keep the names that they recorded."""
    if tournament.plan.progressive:
        raise Refusal("Here each entrant is one player.")
    roster = log.Rostered(entrant, _people(players), _people(substitutes))
    if len(roster.players) > (seats := tournament.plan.seats_a_side):
        raise Refusal(f"A team seats {counted(seats, 'player')}. The others are substitutes.")
    if len(roster.substitutes) > MAX_SUBSTITUTES:
        raise Refusal(f"A team has at most {MAX_SUBSTITUTES} substitutes.")
    everyone = [*roster.players, *roster.substitutes]
    if len(set(map(names.identity, everyone))) < len(everyone):
        raise Refusal("Somebody is named twice.")
    return [] if roster == roster_of(tournament, entrant) else [roster]


def roster_of(tournament: Tournament, entrant: int) -> log.Rostered:
    return tournament.rosters.get(entrant, log.Rostered(entrant, (), ()))


def line_up_of(tournament: Tournament, key: str, entrant: int) -> log.LinedUp:
    """As recorded, or else as it would be."""
    usual = log.LinedUp(key, entrant, roster_of(tournament, entrant).players, ())
    return tournament.line_ups.get((key, entrant), usual)


def candidates(tournament: Tournament, key: str, entrant: int) -> dict[str, bool]:
    """Whether each is a substitute. Whoever is recorded stays, though they have left the team."""
    found: dict[str, bool] = {}
    for each in (roster_of(tournament, entrant), line_up_of(tournament, key, entrant)):
        found |= dict.fromkeys(each.players, False) | dict.fromkeys(each.substitutes, True)
    return found


def line_up(
    tournament: Tournament, match: Match, entrant: int, chosen: Collection[str]
) -> list[Entry]:
    team, may_play = tournament.names[entrant], candidates(tournament, match.key, entrant)
    if not set(chosen) <= may_play.keys():
        raise Refusal(f"The players of {team} have changed. Open this again.", "stale")
    if len(chosen) > (seats := tournament.plan.seats_a_side):
        raise Refusal(f"{team} has {counted(seats, 'seat')}, so untick whoever did not play.")
    own, subs = (
        tuple(name for name in may_play if name in chosen and may_play[name] == is_substitute)
        for is_substitute in (False, True)
    )
    recorded = log.LinedUp(match.key, entrant, own, subs)
    is_known = not match.result or (match.key, entrant) in tournament.line_ups
    return [] if is_known and recorded == line_up_of(tournament, match.key, entrant) else [recorded]


def who_played(tournament: Tournament, match: Match, entrant: int) -> str:
    if match.walkover or not (recorded := tournament.line_ups.get((match.key, entrant))):
        return ""
    people = [*recorded.players, *(f"{name} (sub)" for name in recorded.substitutes)]
    return listing(people) if people else ""
