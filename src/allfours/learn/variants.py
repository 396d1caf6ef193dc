"""The games that are trained on."""

import random
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product

from allfours.core.cards import PACK, Cards
from allfours.core.errors import RulesError
from allfours.core.rules import Rules
from allfours.core.rules.options import OPTIONS
from allfours.core.rules.presets import PRESETS
from allfours.kernel.compiling import Array
from allfours.kernel.policy.weights import family
from allfours.kernel.rules.transcript import mask_of, move_of, undealt

_FAVOURITES = (Rules.preset(), Rules.preset(players=4), Rules.preset("setback"))
_MIXES, _WIDE_MIXES, _CHANGED = 6, 12, 0.3
"""How many sets of house rules a stage has, and the share of the options that each draws afresh."""


@dataclass(frozen=True)
class Variant:
    rules: Rules

    @cached_property
    def blank(self) -> Array:
        """One undealt position, at love all."""
        return undealt(self.rules, 1)


@dataclass(frozen=True)
class SmallPack(Variant):
    """A game with only some of the cards. The rest are taken to be gone before the deal."""

    pack: Cards
    hand: int
    packet: int

    @cached_property
    def blank(self) -> Array:
        lacking, blank = [card for card in PACK if card not in self.pack], undealt(self.rules, 1)
        blank["pack"][0, : len(PACK)] = [move_of(card) for card in (*lacking, *self.pack)]
        blank["drawn"] = blank["settled"] = len(lacking)
        blank["gone"], blank["first_hand"], blank["packet"] = (
            mask_of(lacking),
            self.hand,
            self.packet,
        )
        return blank


def curriculum(name: str, chooser: random.Random) -> list[Variant]:
    """The family's presets, weighted to their usual tables, and a few sets of house rules."""
    tables = [rules for rules in _tables() if family(rules) == name]
    usual = [rules for rules in tables if not rules.house_rules or rules in _FAVOURITES]
    usual = usual or chooser.sample(tables, min(len(tables), 3))
    favourites = [rules for rules in usual if rules in _FAVOURITES]
    mixes = _WIDE_MIXES if name.startswith("wide") else _MIXES
    varied = [_with_house_rules(name, chooser) for _ in range(mixes)]
    return [Variant(rules) for rules in 3 * usual + 9 * favourites + varied]


@cache
def _tables() -> list[Rules]:
    """Every preset for every number of players, with partners and without."""
    tables = []
    for game, players in product(PRESETS, OPTIONS["players"].values):
        for sides in ({}, {"sides": players}):
            with suppress(RulesError):
                tables.append(Rules.preset(game, players=players, **sides))
    return list(dict.fromkeys(tables))


def _with_house_rules(name: str, chooser: random.Random) -> Rules:
    """Options are changed at random until they make a game of that family."""
    while True:
        table = chooser.choice(_tables())
        options = {
            option: chooser.choice(OPTIONS[option].values_under(table.trump))
            for option in table.options
            if option not in ("players", "sides", "target") and chooser.random() < _CHANGED
        }
        with suppress(RulesError):
            rules = Rules.preset(table.game, players=table.players, sides=table.sides, **options)
            if family(rules) == name and 3 * rules.min_bid <= 2 * rules.total_points + 1:
                return rules
