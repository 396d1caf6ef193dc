"""Ranks teams by their matches or their points, and players by their points."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple, TypeVar

_Figures = TypeVar("_Figures")


class Result(NamedTuple):
    """A match between teams. In a bye there is no `away`, and `home_games` is the full target.

    It has no games if neither side came, and then each has lost it by the usual target.
    """

    home: str
    away: str | None
    home_games: int
    away_games: int = 0
    home_jacks: int = 0
    away_jacks: int = 0


class Standing(NamedTuple):
    place: int
    team: str
    played: int
    """Byes included."""
    won: int
    games_for: int
    games_against: int
    jacks_for: int
    jacks_against: int


class PointsResult(NamedTuple):
    """A match of a league by points. In a bye there is no `away`."""

    home: str
    away: str | None
    home_points: int | None = None
    """None for a side that did not come. The other's are then not used."""
    away_points: int | None = None


class PointsStanding(NamedTuple):
    place: int
    team: str
    played: int
    """Byes included."""
    won: int
    points_for: int
    points_against: int


class Points(NamedTuple):
    """One player's round of progressive Pitch. They sat it out if `points` is None."""

    player: str
    points: int | None


class PlayerStanding(NamedTuple):
    place: int
    player: str
    played: int
    points: int


def merit(row: Standing) -> tuple[int, ...]:
    """The five figures that rank a team, in order. Higher is better."""
    return row.games_for, -row.games_against, row.won, row.jacks_for, -row.jacks_against


def team_standings(results: Iterable[Result], teams: Iterable[str] = ()) -> list[Standing]:
    """Best first. `teams` are listed even if they have no result."""
    played: dict[str, list[tuple[int, int, int, int]]] = {team: [] for team in teams}
    byes: dict[str, list[int]] = {}
    missed: Counter[str] = Counter()
    targets: Counter[int] = Counter()
    for home, away, home_games, away_games, home_jacks, away_jacks in results:
        matches = played.setdefault(home, [])
        targets[max(home_games, away_games)] += 1
        if away is None:
            byes.setdefault(home, []).append(home_games)
        elif not (home_games or away_games):
            played.setdefault(away, [])
            missed.update((home, away))
        else:
            matches.append((home_games, away_games, home_jacks, away_jacks))
            played.setdefault(away, []).append((away_games, home_games, away_jacks, home_jacks))
    rows = {team: _totals(team, matches, byes.get(team, [])) for team, matches in played.items()}
    target = max(targets.keys() - {0}, key=lambda games: (targets[games], games), default=0)
    for team, count in missed.items():
        row = rows[team]
        lost = row.games_against + count * target
        rows[team] = row._replace(played=row.played + count, games_against=lost)
    return [rows[team]._replace(place=place) for place, team in _ranked(rows, merit)]


def _totals(team: str, matches: list[tuple[int, int, int, int]], byes: list[int]) -> Standing:
    games, *others = map(sum, zip((0, 0, 0, 0), *matches, strict=True))
    with_byes = [total + len(byes) * (total // max(len(matches), 1)) for total in others]
    won = sum(ours > theirs for ours, theirs, _, _ in matches) + len(byes)
    return Standing(0, team, len(matches) + len(byes), won, games + sum(byes), *with_byes)


def points_standings(
    results: Iterable[PointsResult], teams: Iterable[str] = ()
) -> list[PointsStanding]:
    """Best first. A bye or a walkover is worth the team's own averages, rounded down."""
    played: dict[str, list[tuple[int, int]]] = {team: [] for team in teams}
    averaged, walkovers, entered = Counter[str](), Counter[str](), Counter[str]()
    for home, away, home_points, away_points in results:
        sides = [(home, home_points, away_points), (away, away_points, home_points)]
        for team, ours, theirs in sides:
            if team is None:
                continue
            matches = played.setdefault(team, [])
            entered[team] += 1
            if away is None:
                averaged[team] += 1
            elif ours is not None and theirs is None:
                averaged[team] += 1
                walkovers[team] += 1
            elif ours is not None and theirs is not None:
                matches.append((ours, theirs))
    rows = {}
    for team, matches in played.items():
        totals = map(sum, zip((0, 0), *matches, strict=True))
        figures = (total + averaged[team] * (total // max(len(matches), 1)) for total in totals)
        won = sum(ours > theirs for ours, theirs in matches) + walkovers[team]
        rows[team] = PointsStanding(0, team, entered[team], won, *figures)
    ranked = _ranked(rows, lambda row: (row.points_for, row.won, -row.points_against))
    return [rows[team]._replace(place=place) for place, team in ranked]


def player_standings(rounds: Iterable[Points], players: Iterable[str] = ()) -> list[PlayerStanding]:
    """Best first. A round sat out is worth the player's own average, rounded down."""
    scored: dict[str, list[int | None]] = {player: [] for player in players}
    for player, points in rounds:
        scored.setdefault(player, []).append(points)
    totals = {}
    for player, each in scored.items():
        played = [points for points in each if points is not None]
        totals[player] = sum(played) + each.count(None) * (sum(played) // max(len(played), 1))
    return [
        PlayerStanding(place, player, len(scored[player]), totals[player])
        for place, player in _ranked(totals, lambda total: (total,))
    ]


def _ranked(
    figures: Mapping[str, _Figures], rank: Callable[[_Figures], tuple[int, ...]]
) -> Iterator[tuple[int, str]]:
    """Those who are level share a place, in the order of their names, and the next is skipped."""
    names = sorted(figures, key=str.casefold)
    names.sort(key=lambda name: rank(figures[name]), reverse=True)
    place, last = 0, None
    for position, name in enumerate(names, 1):
        if rank(figures[name]) != last:
            place, last = position, rank(figures[name])
        yield place, name
