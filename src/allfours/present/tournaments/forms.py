"""The forms of a tournament: what they offer, and what they mean once sent."""

import hashlib
import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, cast
from urllib.parse import parse_qsl

from allfours.club import names
from allfours.club.assignment import Score
from allfours.club.tournament import entry_list, organising, rosters, schedule
from allfours.club.tournament.entries import Entry
from allfours.club.tournament.match import Match
from allfours.club.tournament.plan import MAX_ENTRANTS, SPANS, Format, Plan, reseated
from allfours.club.tournament.progress import progress_of
from allfours.club.tournament.reporting import Posting
from allfours.club.tournament.reports import Reports
from allfours.club.tournament.state import Tournament
from allfours.club.tournament.wording import scoreline, side_name, stage_name
from allfours.core.errors import RulesError, quoted
from allfours.core.grammar import capital, listing
from allfours.core.rules import Rules
from allfours.core.rules.presets import PRESETS
from allfours.log.errors import Refusal
from allfours.log.json import Json
from allfours.present.setup.form import READY_MADE
from allfours.present.setup.queries import setup_from
from allfours.present.shared.family import rules_query
from allfours.present.tournaments.cards import card_for

FORMATS: dict[str, tuple[str, str]] = {
    "knockout": ("Knockout", "Lose and you are out. The top seeds take any byes."),
    "groups": ("Groups, then playoffs", "All play all in each group, and the best go through."),
    "league": ("League", "All play all, and games won decide."),
    "points": ("League by points", "All play all for a set number of deals."),
    "progressive": ("Progressive Pitch", "Single players, with a new partner every round."),
}
_USUAL_GAME, _USUAL_PITCH, _USUAL_LEAGUE = "game=trinidad", "game=pitch", "game=setback"
_MOST_WEEKS_APART, _MOST_ROUNDS_A_NIGHT = 4, 16


def choices() -> dict[str, Any]:
    games = {each.title: Rules.preset(name) for name, each in PRESETS.items()} | READY_MADE
    return {
        "formats": FORMATS,
        "games": [(rules_query(rules), title) for title, rules in games.items()],
        "pitch_games": [(rules_query(r), title) for title, r in games.items() if r.trump == "bid"],
        "usual_game": _USUAL_GAME,
        "usual_pitch": _USUAL_PITCH,
        "usual_league": _USUAL_LEAGUE,
        "spans": SPANS,
    }


def count(form: Mapping[str, str], name: str, usual: int = 0) -> int:
    typed = form.get(name, "").strip().replace("−", "-")
    try:
        return int(typed) if typed else usual
    except ValueError:
        raise Refusal(f"{quoted(typed)} is not a whole number.") from None


def plan_from(form: Mapping[str, str]) -> Plan:
    """Fields that the format hides are sent too, and are passed over."""
    by_points, team_match = form.get("format") == "points", form.get("match") == "team"
    chosen = "league" if by_points else cast(Format, form.get("format", "knockout"))
    numbers: dict[str, Any] = {"tables": count(form, "tables")}
    if chosen == "progressive":
        query, players = form.get("pitch", _USUAL_PITCH), 4
        numbers |= {"rounds": count(form, "rounds", 5), "deals": count(form, "deals", 8)}
    elif by_points:
        query, players = form.get("points_game", _USUAL_LEAGUE), 4
        numbers |= {"deals": count(form, "deals", 8), "by_points": True}
    else:
        query, players = form.get("game", _USUAL_GAME), count(form, "players", 4)
        numbers["target"] = count(form, "target", 17) if team_match else count(form, "match", 2)
        if team_match:
            numbers["match_tables"] = count(form, "match_tables", 3)
        elif chosen != "league":
            numbers["final_target"] = count(form, "final_target")
    if chosen == "league":
        numbers["meetings"] = count(form, "meetings", 1)
    if chosen == "groups":
        numbers |= {"groups": count(form, "groups"), "qualifiers": count(form, "qualifiers", 2)}
    try:
        rules = reseated(setup_from(dict(parse_qsl(query))).rules, players, 2)
        title = names.tidy(form.get("title", "")) or f"{rules.title} tournament"
        online = form.get("venue") == "online"
        numbers["tallies_jacks"] = "hang_jack" in rules.options and rules.hang_jack > 1
        return Plan(title, chosen, rules.game, tuple(rules.settings), online=online, **numbers)
    except ValueError as error:
        raise Refusal(f"{error.sentence if isinstance(error, RulesError) else error}.") from None


def nights_from(form: Mapping[str, str]) -> schedule.Nights | None:
    if form.get("format") not in ("league", "points") or not form.get("day"):
        return None
    apart, each = count(form, "weeks_apart", 1), count(form, "rounds_a_night", 1)
    if not (0 < apart <= _MOST_WEEKS_APART and 0 < each <= _MOST_ROUNDS_A_NIGHT):
        raise Refusal(
            f"Nights are 1 to {_MOST_WEEKS_APART} weeks apart, "
            f"and have 1 to {_MOST_ROUNDS_A_NIGHT} rounds."
        )
    return schedule.Nights(schedule.when_from(form["day"], form.get("hour", "")), apart, each)


def line_up_fields(tournament: Tournament, match: Match) -> list[list[tuple[str, str, bool, bool]]]:
    """For each side: each person's field and name, and whether they are a substitute and played."""
    sides = []
    for entrant in () if tournament.plan.progressive else match.entrants:
        recorded = rosters.line_up_of(tournament, match.key, entrant)
        played = {*recorded.players, *recorded.substitutes}
        people = rosters.candidates(tournament, match.key, entrant).items()
        sides.append([(f"played{entrant}:{n}", n, is_sub, n in played) for n, is_sub in people])
    return sides if any(sides) else []


def line_ups_from(form: Mapping[str, str], tournament: Tournament, match: Match) -> list[Entry]:
    entries: list[Entry] = []
    for entrant in match.entrants if form.get("lined-up") else ():
        chosen = {name.partition(":")[2] for name in form if name.startswith(f"played{entrant}:")}
        if chosen or (match.key, entrant) in tournament.line_ups:
            entries += rosters.line_up(tournament, match, entrant, chosen)
    return entries


def score_fields(tournament: Tournament, match: Match) -> dict[str, Any]:
    return {
        "asks_jacks": tournament.plan.tallies_jacks,
        "line_ups": line_up_fields(tournament, match),
    }


def entrants_from(form: Mapping[str, str]) -> list[str]:
    entrants = entry_list.read(form.get("entrants", "")).entrants
    if form.get("lots"):
        random.SystemRandom().shuffle(entrants)
    return entrants


def doubts_about(form: Mapping[str, str]) -> list[str]:
    listed, left_out = entry_list.read(form.get("entrants", ""))
    if not 0 < len(listed) <= MAX_ENTRANTS:
        return []
    pairs = list(names.lookalikes(listed))[:10]
    as_read = f"The list reads: {listing([f'“{name}”' for name in listed])}."
    return [
        *(left_out + [as_read] if left_out else []),
        *(f"“{one}” and “{other}” look alike, and will both be entered." for one, other in pairs),
    ]


def asking_first(told: Sequence[str], form: Mapping[str, str]) -> Json:
    """Empty if there is nothing to tell, or if the form shows that just this has been read."""
    seen = hashlib.sha256("\n".join(told).encode()).hexdigest()[:16]
    return {"told": list(told), "seen": seen} if told and form.get("seen") != seen else {}


def score_from(form: Mapping[str, str], match: Match) -> Score:
    sides, main = range(len(match.sides)), "points" if match.terms.deals else "games"
    if not all(form.get(f"{main}{side}", "").strip() for side in sides):
        raise Refusal(f"Give the {main} of each side.")
    games, jacks, points = (
        tuple(count(form, f"{name}{side}") for side in sides)
        for name in ("games", "jacks", "points")
    )
    try:
        return Score(games, jacks, points, match.terms.deals)
    except ValueError as error:
        raise Refusal(f"{capital(str(error))}.") from None


def in_play(form: Mapping[str, str], score: Score) -> Score:
    """A round of set deals that is not over has also to say how many have been played."""
    if not score.deals:
        return score
    if not 0 <= (played := count(form, "deals", -1)) <= score.deals:
        raise Refusal(f"Say how many of the {score.deals} deals have been played.")
    return replace(score, deals=played)


def match_form(tournament: Tournament, key: str) -> dict[str, Any]:
    progress, match = progress_of(tournament), organising.find_match(tournament, key)
    reports, station = Reports(tournament, match), progress.station_of.get(key)
    claims = [*([match.result] if match.result else []), *reports.claims] if reports.claims else []
    return {
        **score_fields(tournament, match),
        "has_walkovers": match.stage != "table",
        "key": key,
        "label": stage_name(progress, match),
        "sides": [side_name(progress, side) for side in match.sides],
        "terms": match.terms,
        "result": match.result,
        "score": match.result or reports.running,
        "claims": [
            (
                scoreline(progress, match, each),
                each,
                each == match.result or match.terms.reached_by(each),
            )
            for each in claims
        ],
        "online": tournament.is_online(key),
        "pending": match.pending,
        "begun": tournament.has_begun(key),
        "awaited": card_for(progress, match, {}).awaited,
        "tables": [] if station is None else progress.tables_of(station),
    }


def read_back(tournament: Tournament, posting: Posting, score: Score) -> list[str]:
    """A typed result is shown once more, since only the organiser can change it afterwards."""
    terms, line = posting.match.terms, scoreline(progress_of(tournament), posting.match, score)
    if terms.tables > 1:
        return [f"At this table so far: {line}."]
    return [f"{line}." if terms.reached_by(score) else f"{line}. That does not end the match."]


def receipt(over: object, disputed: object) -> str:
    if disputed:
        return "That differs from another report, so the organiser will settle it."
    return "The result is in." if over else "The score so far is in."
