"""The bots' ratings, from matches in the arena, and how soon ratings put players in order."""

import json
import math
import random
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path
from statistics import NormalDist, fmean
from typing import Any, NamedTuple

from allfours.arena import Match, Report
from allfours.club.ratings.model import SCALE, Outcome, Rating, Seat, chance, rated
from allfours.core.rules import Rules

ANCHOR = "casual"
"""It has a newcomer's rating."""
_LINKS = (
    ("beginner", "casual"),
    ("random", "beginner"),
    ("strong", "casual"),
    ("expert", "strong"),
)
"""Each level is measured against one whose rating is known by then."""
_GROUPS = {
    "all-fours": (400, 400, 300, 300),
    "five-point": (160, 60, 100, 80),
    "pedro": (80, 30, 24, 24),
}
"""For one game of each family, and each of those matches."""
_Z = NormalDist().inv_cdf(0.975)


def bot_ratings(family: str) -> dict[str, Rating]:
    """By level, as `allfours ratings bots` last wrote them. A deviation is a standard error."""
    kept = json.loads(Path(__file__).with_name("bot_ratings.json").read_text("utf-8"))
    return {level: Rating(*figures) for level, figures in kept[family]["ratings"].items()}


def ladders(seed: int, scale: float) -> Iterator[list[Match]]:
    """One family's matches at a time."""
    for game, counts in _GROUPS.items():
        yield [
            Match(level, known, Rules.preset(game), max(10, round(groups * scale)), seed)
            for (level, known), groups in zip(_LINKS, counts, strict=True)
        ]


def lead_from(report: Report) -> tuple[float, float]:
    """Of each of A's players over one of B's, and its standard error."""
    rules, wins = report.match.rules, report.adjusted_win_rate
    assert wins.low is not None
    assert wins.high is not None
    # Half a game each way keeps a clean sweep finite.
    share = (wins.value * report.games + 0.5) / (report.games + 1)
    error = max(wins.high - wins.value, wins.value - wins.low) / _Z
    per_player = SCALE * rules.sides / rules.players
    odds = share * (rules.sides - 1) / (1 - share)
    return per_player * math.log(odds), per_player * error / (share * (1 - share))


def measured(reports: Sequence[Report]) -> dict[str, Any]:
    """One family's part of the file."""
    ratings = {ANCHOR: (Rating().mean, 0.0)}
    for report in reports:
        (known, known_error), (lead, error) = ratings[report.match.b], lead_from(report)
        ratings[report.match.a] = known + lead, math.hypot(known_error, error)
    return {
        "game": reports[0].match.rules.game,
        "seed": reports[0].match.seed,
        "ratings": {level: list(map(round, ratings[level])) for level in sorted(ratings)},
        "matches": [
            {
                "a": each.match.a,
                "b": each.match.b,
                "games": each.games,
                "wins": round(each.adjusted_win_rate.value, 4),
            }
            for each in reports
        ],
    }


class Ordering(NamedTuple):
    """How the ratings stand once everyone has played so many games. Each is a share."""

    games: int
    in_order: float
    """Of all pairs of players."""
    far_in_order: float
    """Of the pairs that are at least half the field's range apart."""
    covered: float
    """Of players, whose strength is within their rating's 95% interval."""
    settled: float


def simulate(
    spread: float, side: int, games: int, fields: int, seed: int, players: int = 24
) -> list[Ordering]:
    """After each round, averaged over some fields, whose strengths are evenly `spread`.

    Tables are drawn at random, with `side` players a side. The chance of a win is the one that
    `lead_from` assumes, so that the luck is the luck of the arena's games.
    """
    runs = [
        list(_rounds(spread, side, games, players, random.Random(f"{seed}/{field}")))
        for field in range(fields)
    ]
    return [
        Ordering(same[0].games, *map(fmean, list(zip(*same, strict=True))[1:]))
        for same in zip(*runs, strict=True)
    ]


def _rounds(
    spread: float, side: int, games: int, players: int, luck: random.Random
) -> Iterator[Ordering]:
    strengths = [Rating().mean + spread * (n / (players - 1) - 0.5) for n in range(players)]
    ratings, order = [Rating()] * players, list(range(players))
    pairs = list(combinations(range(players), 2))
    far = [(weaker, stronger) for weaker, stronger in pairs if stronger - weaker >= players / 2]
    for played in range(1, games + 1):
        luck.shuffle(order)
        for start in range(0, players, 2 * side):
            table = order[start : start + 2 * side]
            lead = sum(strengths[who] * (-1) ** seat for seat, who in enumerate(table))
            seats = [Seat(seat % 2, ratings[who]) for seat, who in enumerate(table)]
            outcome = Outcome(seats, int(luck.random() >= chance(lead)))
            for seat, who in enumerate(table):
                ratings[who] = rated(outcome, seat, ratings[who])
        yield Ordering(
            played,
            fmean(ratings[a].mean < ratings[b].mean for a, b in pairs),
            fmean(ratings[a].mean < ratings[b].mean for a, b in far),
            fmean(
                abs(rating.mean - strength) <= rating.margin
                for rating, strength in zip(ratings, strengths, strict=True)
            ),
            fmean(not rating.provisional for rating in ratings),
        )


def games_until(rounds: Sequence[Ordering], figure: str, share: float) -> int | None:
    """The first round at which that figure reaches the share."""
    return next((each.games for each in rounds if getattr(each, figure) >= share), None)
