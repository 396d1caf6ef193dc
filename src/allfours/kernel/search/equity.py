"""Each side's chance of winning from any score, found by letting the policy play these rules.

A table is made in two steps. The slow one gives a small summary, which the browser's app is given
for every preset, and the quick one spreads that over every score.
"""

import threading
from collections import ChainMap
from collections.abc import Sequence
from functools import lru_cache

from allfours.core.rules import Rules
from allfours.kernel.compiling import Array
from allfours.kernel.policy.weights import shipped
from allfours.kernel.rules.transcript import undealt
from allfours.kernel.search import equity_fitting, equity_iteration
from allfours.kernel.search.evaluation import chances_at
from allfours.kernel.search.scores import random_scores

__all__ = ["chances_at", "chances_before_deal", "equity_of", "random_scores", "work_out"]

CARDS_PLAYED = 1_500_000
"""About how much play goes into a preset's table."""
HURRIED_CARDS = 220_000
"""The same under house rules, where a player waits for it."""

precomputed: ChainMap[str, Array] = ChainMap()
"""Summaries that came with the WebAssembly kernel, by `summary_name`."""


def equity_of(rules: Rules) -> Array:
    """The table for these rules. Threads that want it at the same moment share the work."""
    rules = _usual_target(rules)
    with _lock_for(rules):
        return _cached(rules)


@lru_cache(maxsize=256)
def _usual_target(rules: Rules) -> Rules:
    """A table for two sides goes by what each needs, so without the moon it suits any target."""
    if rules.sides > 2 or rules.moon or rules.house_rules.keys() - {"players", "target"}:
        return rules
    return Rules.preset(rules.game, players=rules.players)


@lru_cache(maxsize=256)
def _lock_for(rules: Rules) -> threading.Lock:
    return threading.Lock()


@lru_cache(maxsize=64)
def _cached(rules: Rules) -> Array:
    if not (name := summary_name(rules)):
        return _spread(rules, summary_of(rules))
    if name in precomputed:
        return _spread(rules, precomputed[name])
    from allfours.kernel.stored import stored_array  # In a browser, every one is precomputed.

    source = undealt(rules, 1).tobytes() + shipped(rules).tobytes()
    return _spread(rules, stored_array(source, lambda: summary_of(rules)))


def summary_name(rules: Rules) -> str:
    """Empty unless they are a preset's, for any number of players."""
    return "" if rules.house_rules.keys() - {"players"} else f"{rules.game} {rules.players}"


def summary_of(rules: Rules) -> Array:
    cards = CARDS_PLAYED if summary_name(rules) else HURRIED_CARDS
    return _summary(rules, shipped(rules), cards, undealt(rules, 1))


def work_out(rules: Rules, weights: Array, cards_played: int, blank: Array | None = None) -> Array:
    """`blank` is the undealt position, for a game with part of the pack."""
    blank = undealt(rules, 1) if blank is None else blank
    return _spread(rules, _summary(rules, weights, cards_played, blank))


def _summary(rules: Rules, weights: Array, cards_played: int, blank: Array) -> Array:
    cards_a_deal = len(rules.pack) if rules.trump == "stock" else rules.hand_size * rules.players
    method = equity_iteration if rules.sides == 2 else equity_fitting
    return method.summary(rules, blank, weights, cards_played // cards_a_deal)


def _spread(rules: Rules, summary: Array) -> Array:
    if rules.sides == 2:
        return equity_iteration.spread(summary)
    return equity_fitting.spread(rules, summary)


def chances_before_deal(rules: Rules, scores: Sequence[int], dealer: int) -> tuple[float, ...]:
    table = undealt(rules, 1)
    table["dealer"] = dealer
    table["needs"][:, : rules.sides] = [rules.target - score for score in scores]
    return tuple(chances_at(table, equity_of(rules))[0].tolist())
