"""Each level's accuracy, and how soon a few games tell the levels apart."""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from allfours.analysis.accuracy import Tallies, Tally
from allfours.analysis.weighing import weigh
from allfours.bots import create
from allfours.core.actions import PASS
from allfours.core.cards import Action
from allfours.core.game import Game
from allfours.core.rules import Rules
from allfours.core.view import View
from allfours.measure.coach.audit import LEVELS

PASSER = "passer"
"""It passes, or takes the first legal action, with an expert partner against beginners."""
AIM = 0.9
_MOST_DEALS, _DRAWS = 100, 10_000


def _choice(who: str, seed: int, view: View) -> Action:
    if who != PASSER:
        return create(who, seed).choose(view)
    return PASS if PASS in view.legal_actions else view.legal_actions[0]


def tallies_at(rules: Rules, table: Sequence[str], seats: range, seed: str) -> list[Tally]:
    """Of those seats, in one game."""
    game, bot_seed = Game(rules, seed=seed), random.Random(seed).getrandbits(64)
    tallies = [Tallies() for _ in seats]
    while (seat := game.to_act) is not None and game.deal_number <= _MOST_DEALS:
        view = game.view(seat)
        action = _choice(table[seat], bot_seed, view)
        if seat in seats and len(view.legal_actions) > 1:
            tallies[seat] = tallies[seat].plus(Tallies.of([(weigh(view, action), action)]))
        game.play(action)
    return [each.whole for each in tallies]


def rounds(rules: Rules, count: int, seed: int) -> Iterator[dict[str, Tally]]:
    """In each, every level plays one game, at tables drawn by lot. The passer plays in a third."""
    for number in range(count):
        name = f"accuracy/{seed}/{number}"
        found: dict[str, Tally] = {}
        order = random.Random(name).sample(LEVELS, len(LEVELS))
        for start in range(0, len(order), rules.players):
            table = [order[(start + seat) % len(order)] for seat in range(rules.players)]
            tallies = tallies_at(rules, table, range(rules.players), f"{name}/{start}")
            found |= dict(zip(table, tallies, strict=True))
        if number % 3 == 0:
            others = ("beginner" if rules.side_of(s) else "expert" for s in range(1, rules.players))
            (found[PASSER],) = tallies_at(rules, [PASSER, *others], range(1), f"{name}/passer")
        yield found


def share_in_order(games: Mapping[str, Sequence[Tally]], order: Sequence[str], each: int) -> float:
    """How often so many games of each, drawn from those played, rank them so: the weakest first."""
    luck, right = random.Random(0), 0
    for _ in range(_DRAWS):
        lost = [Tally.total(luck.choices(games[who], k=each)).share_lost for who in order]
        right += all(worse > better for worse, better in pairwise(lost))
    return right / _DRAWS
