"""The rules of one table, as one frozen value."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, Literal

from allfours.core.errors import RulesError
from allfours.core.rules import clashes
from allfours.core.rules.clashes import PLAYED_HAND
from allfours.core.rules.options import (
    OPTIONS,
    TrumpMethod,
    Value,
    find_option,
    parse_setting,
    plain,
    spell,
)
from allfours.core.rules.points import ROWS, with_house_rules
from allfours.core.rules.presets import PRESETS, Preset, find_preset, unknown_game
from allfours.core.rules.shape import Shape
from allfours.core.rules.vocabulary import Vocabulary

__all__ = ["PACKET", "PLAYED_HAND", "Rules", "clashes", "settle"]

PACKET = 3
"""Cards are dealt three at a time."""


@dataclass(frozen=True, slots=True, repr=False)
class Rules(Shape):
    """Make one with `Rules.preset`. `OPTIONS` explains each field."""

    game: str
    players: int
    sides: int
    target: int
    follow: Literal["suit", "suit-or-trump", "free", "trumps-only"] = "suit-or-trump"
    tied_game: Literal["nobody", "non-dealer"] = "nobody"
    undertrump: bool = True
    low: Literal["holder", "taker"] = "holder"
    hang_jack: int = 1
    game_points: int = 1
    kick: Literal["none", "jack", "trinidad", "tobago"] = "none"
    after_run: Literal["keep", "discard"] = "keep"
    short_stock: Literal["redeal", "turn"] = "redeal"
    stand_needs_trump: bool = False
    give_needs_trump: bool = False
    auction: Literal["one-round", "open"] = "one-round"
    min_bid: int = 1
    name_trump: bool = False
    dealer_equals: Literal["never", "any", "top"] = "never"
    all_pass: Literal["redeal", "stuck"] = "redeal"
    smudge: bool = False
    going_out: Literal["bidder-first", "bidder-only"] = "bidder-first"
    points: str = "four"
    cards: int = 6
    kitty: int = 0
    draw: Literal["none", "choose", "all"] = "none"
    rest: Literal["nobody", "bidder", "dealer"] = "nobody"
    trump_opens: bool = False
    moon: bool = False
    lead_back: bool = False
    trump: TrumpMethod = field(init=False)

    @staticmethod
    def preset(name: str = "all-fours", /, **options: Value) -> Rules:
        """A game of the family with any house rules. A RulesError names a bad option."""
        return Rules(find_preset(name).name, **settle(name, options))

    @staticmethod
    def parse(name: str, settings: Iterable[str] = ()) -> Rules:
        """The same from text: `Rules.parse("pitch", ["players=3", "smudge=true"])`."""
        settings = settings.split() if isinstance(settings, str) else settings
        return Rules.preset(name, **dict(map(parse_setting, settings)))

    @staticmethod
    def parse_kept(name: str, settings: Iterable[str]) -> Rules:
        """For `kept_options` as any release wrote them: what they leave out is as it first was."""
        first = find_preset(name).formerly
        return Rules.preset(name, **{**first, **dict(map(parse_setting, settings))})

    def __post_init__(self) -> None:
        if self.game not in PRESETS:
            raise unknown_game(self.game, "use Rules.preset")
        preset = PRESETS[self.game]
        object.__setattr__(self, "trump", preset.trump)
        values = self._values
        for name, option in OPTIONS.items():
            option.check(value := values[name])
            idle = preset.options.get(name, _IDLE[name])
            if self.trump not in option.methods and value != idle:
                raise _does_not_apply(name, preset)
        clashes.refuse_clashes(preset, values)
        row = with_house_rules(ROWS[self.points], self.low, self.hang_jack, self.game_points)
        self._take_shape(row, self.cards, self.draw != "none" or self.follow == "trumps-only")
        object.__setattr__(self, "_hash", hash(_arguments(self)))

    def __hash__(self) -> int:
        """It is the key to many a cache, so it is worked out once."""
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return Rules, _arguments(self)

    @property
    def _values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in OPTIONS}

    @property
    def options(self) -> dict[str, Value]:
        """Every option that applies to this game, with its settled value."""
        return {
            name: getattr(self, name)
            for name, option in OPTIONS.items()
            if self.trump in option.methods
        }

    @property
    def house_rules(self) -> dict[str, Value]:
        """Just the options that `Rules.preset` must be given to make these rules."""
        preset, options = PRESETS[self.game], self.options
        changed: dict[str, Value] = {}
        usual = clashes.settled(preset, _IDLE, changed)
        for name, value in options.items():  # An option comes after those that can settle it.
            if value != usual[name]:
                changed[name] = value
                usual = clashes.settled(preset, _IDLE, changed)
        return changed

    @property
    def kept_options(self) -> dict[str, Value]:
        """The house rules, and each option still open to choice whose default has ever changed."""
        changed = [name for name in PRESETS[self.game].formerly if name not in self.moot]
        return self.house_rules | {name: getattr(self, name) for name in changed}

    @property
    def settings(self) -> list[str]:
        """`options` as the text that `Rules.parse` reads."""
        usual = PRESETS[self.game].options
        return [
            f"{name}={spell(value)}"
            for name, value in self.options.items()
            if OPTIONS[name].always_written or name in usual or value != _IDLE[name]
        ]

    @property
    def moot(self) -> frozenset[str]:
        """The options that the others leave no choice in, or that make no difference here."""
        return clashes.moot(self._values)

    @property
    def title(self) -> str:
        return PRESETS[self.game].title

    @property
    def words(self) -> Vocabulary:
        return PRESETS[self.game].words

    @property
    def anticlockwise(self) -> bool:
        return PRESETS[self.game].anticlockwise

    @property
    def has_partners(self) -> bool:
        return self.sides < self.players

    @property
    def top_bid(self) -> int:
        """A smudge and the moon are one step above all the points."""
        return self.total_points + (self.smudge or self.moon)

    @property
    def has_exchange(self) -> bool:
        """Whether cards change hands between the bidding and the first lead."""
        picks_up = self.kitty > 0 or self.draw != "none" or self.rest != "nobody"
        return picks_up or self.cards > PLAYED_HAND

    def is_smudge(self, bid: int) -> bool:
        """Whether that bid is for every point and every trick."""
        return self.smudge and bid > self.total_points

    def is_moon(self, bid: int) -> bool:
        """Whether that bid stakes the whole game on every point."""
        return self.moon and bid > self.total_points

    def stake(self, bid: int) -> int:
        """What failing to make that bid costs."""
        return self.target if self.is_moon(bid) else bid

    def side_of(self, seat: int) -> int:
        return seat % self.sides

    def seats_of(self, side: int) -> range:
        return range(side, self.players, self.sides)

    def after(self, seat: int) -> int:
        return (seat + 1) % self.players

    def seats_from(self, first: int) -> list[int]:
        return [*range(first, self.players), *range(first)]

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.house_rules.items())
        return f"Rules.preset({self.game!r}{options})"


_IDLE = {each.name: each.default for each in fields(Rules) if each.name in OPTIONS}
_arguments = attrgetter(*(each.name for each in fields(Rules) if each.init))


def settle(name: str, options: Mapping[str, Value]) -> dict[str, Any]:
    """Every option's value, given those. Each is checked, but they may clash with each other."""
    preset = find_preset(name)
    chosen: dict[str, Value] = {}
    for typed, value in options.items():
        option = find_option(typed)
        if preset.trump not in option.methods:
            raise _does_not_apply(option.name, preset)
        chosen[option.name] = plain(value)
        option.check(chosen[option.name])
    return clashes.settled(preset, _IDLE, chosen)


def _does_not_apply(name: str, preset: Preset) -> RulesError:
    return RulesError(
        f"{name} does not apply to {preset.name}",
        (name,),
        f"“{OPTIONS[name].label}” does not apply to {preset.title}",
    )
