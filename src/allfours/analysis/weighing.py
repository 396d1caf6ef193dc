"""Judging a choice that was made, with no more thought than its verdict needs."""

from collections.abc import Callable, Iterable, Sequence
from math import hypot

from allfours.analysis.advice import LOOKS, SEED, Advice, whole_throw
from allfours.analysis.grading import BLUNDER, MISTAKE, STANDARD_ERRORS, is_worse, mark_for
from allfours.bots.search import ActionValue, expert
from allfours.core.cards import Action
from allfours.core.view import View

_FIRST_LOOK_SEED = 1
_FIRST_LOOKS = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1)
"""The shares of the expert's budget after which a verdict may be settled."""
_FORCED = 1 / 50
"""A forced action is weighed only for its point on the graph."""
_DOUBT = 2
"""Standard errors."""
_HARMLESS = 0.7 * MISTAKE
"""A loss that may go unseen. It is under a mistake, so that the larger slips are found."""
_ROUGH_CHANCE = 0.02
"""The largest standard error of a chance that is good enough for the graph."""

Values = tuple[ActionValue, ...]


def weigh(view: View, action: Action) -> Advice:
    """What looks like a mistake is called one only if fresh guesses, the hint's own, agree."""
    if len(view.legal_actions) == 1:
        return Advice(view, expert(SEED, _FORCED).values(view))
    looks = expert(_FIRST_LOOK_SEED).looks(view, _FIRST_LOOKS)
    advice = Advice(view, _first(looks, action, _needs_no_closer_look))
    if mark_for(advice.value_of(action)):
        advice = Advice(view, _first(expert(SEED).looks(view, LOOKS), action, _is_settled))
    if is_worse(advice.value_of(action)):
        return Advice(view, advice.values, whole_throw(view, advice.best.action, 1))
    return advice


def _first(
    looks: Iterable[Values], action: Action, is_enough: Callable[[ActionValue, Values], bool]
) -> Values:
    for values in looks:
        if is_enough(next(value for value in values if value.action == action), values):
            break
    return values


def _needs_no_closer_look(taken: ActionValue, values: Values) -> bool:
    return bool(mark_for(taken)) or _is_no_mistake(taken, values)


def _is_no_mistake(taken: ActionValue, values: Sequence[ActionValue]) -> bool:
    limit = MISTAKE if is_worse(taken) else _HARMLESS
    return taken.error <= _ROUGH_CHANCE and _most_lost(taken, values) < limit


def _most_lost(taken: ActionValue, values: Sequence[ActionValue]) -> float:
    """Against any other choice, with the benefit of the doubt given to that one."""
    return max(
        taken.loss - other.loss + _DOUBT * hypot(taken.loss_error, other.loss_error)
        for other in values
        if other is not taken
    )


def _is_settled(taken: ActionValue, values: Values) -> bool:
    """Both the mark, and that the choice which is named in its place is no mistake itself."""
    if not mark_for(taken):
        return _is_no_mistake(taken, values)
    is_marked = taken.loss - STANDARD_ERRORS * taken.loss_error >= MISTAKE
    is_graded = abs(taken.loss - BLUNDER) >= _DOUBT * taken.loss_error
    return is_marked and is_graded and _most_lost(values[0], values) < _HARMLESS
