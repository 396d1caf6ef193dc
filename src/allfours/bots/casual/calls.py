"""Standing, begging, giving and running, with an eye on the score."""

from collections import defaultdict
from math import exp, sqrt
from statistics import fmean

from allfours.bots.casual.prospects import Prospects, prospects
from allfours.core.actions import BEG, GIVE, RUN, STAND
from allfours.core.cards import Action, Suit
from allfours.core.trump.begging import can_run, kick_points
from allfours.core.view import View

RACE = 1.3
"""How surely a lead in points turns into the game."""


def stand_or_beg(view: View) -> Action:
    standing = _winning_chance(view, prospects(view, view.turned[-1].suit))
    return STAND if standing >= _chance_after_run(view) else BEG


def give_or_run(view: View) -> Action:
    assert view.seat is not None
    begged = view.rules.side_of(view.eldest) != view.rules.side_of(view.seat)
    keeping = prospects(view, view.turned[-1].suit, begged=begged)
    return GIVE if _winning_chance(view, keeping, gift=1) > _chance_after_run(view) else RUN


def _chance_after_run(view: View) -> float:
    refused = view.turned[-1].suit
    more = can_run(view.rules, view.stock_size)
    kick = fmean(kick_points(view.rules, card, refused) for card in view.unseen)
    kick = kick if view.seat == view.dealer else -kick
    return fmean(
        _winning_chance(view, prospects(view, suit, run=more), kick=kick)
        for suit in Suit
        if suit is not refused
    )


def _winning_chance(view: View, points: Prospects, gift: int = 0, kick: float = 0) -> float:
    """Count the deal out in order against the leading opponent, then guess at the race left."""
    assert view.seat is not None
    rules, scores = view.rules, list(view.scores)
    our_need = rules.target - scores.pop(rules.side_of(view.seat))
    their_need = rules.target - max(scores) - gift
    won, needs = 0.0, {(our_need, float(their_need)): 1.0}
    for point in points:
        before, needs = needs, defaultdict(float)
        for (ours, theirs), chance in before.items():
            if ours <= point.worth:
                won += chance * point.ours
            else:
                needs[ours - point.worth, theirs] += chance * point.ours
            if (left := theirs - point.worth / (rules.sides - 1)) > 1e-9:
                needs[ours, left] += chance * point.theirs
            needs[ours, theirs] += chance * (1 - point.ours - point.theirs)
    return won + sum(
        chance / (1 + exp(RACE * (ours - theirs - kick) / sqrt(ours + theirs)))
        for (ours, theirs), chance in needs.items()
    )
