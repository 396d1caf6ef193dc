"""How far behind the best a choice must be to count as worse, a mistake or a blunder."""

from typing import Literal

from allfours.bots.search import ActionValue

STANDARD_ERRORS = 3
NEGLIGIBLE = 0.003
MISTAKE, BLUNDER = 0.015, 0.08
"""The least chance of winning that each gives up."""
_DECIDED = 0.05
NEGLIGIBLE_POINTS = 0.2


def loses_chances(value: ActionValue) -> bool:
    """Whether it wins less often than the best by more than sampling error could explain."""
    return value.loss > max(STANDARD_ERRORS * value.loss_error, NEGLIGIBLE)


def is_all_but_decided(value: ActionValue) -> bool:
    """Then there is too little chance left to lose, and the deal's points tell choices apart."""
    return value.chance < 1 and not _DECIDED < value.chance + value.loss < 1 - _DECIDED


def is_worse(value: ActionValue) -> bool:
    least = max(STANDARD_ERRORS * value.points_error, NEGLIGIBLE_POINTS)
    return loses_chances(value) or (is_all_but_decided(value) and value.points_loss > least)


def is_as_good(value: ActionValue) -> bool:
    """Whether what it may give up is negligible, even at two standard errors."""
    in_points = abs(value.points_loss) + 2 * value.points_error
    return value.loss + 2 * value.loss_error < NEGLIGIBLE and in_points < NEGLIGIBLE_POINTS


def mark_for(value: ActionValue) -> Literal["mistake", "blunder"] | None:
    if not loses_chances(value) or value.loss < MISTAKE:
        return None
    return "blunder" if value.loss >= BLUNDER else "mistake"
