"""How options bear on each other: which settle themselves, and which cannot go together."""

from collections.abc import Iterator, Mapping
from typing import Any

from allfours.core.cards import PACK
from allfours.core.errors import RulesError
from allfours.core.rules.options import OPTIONS, Value, spell
from allfours.core.rules.points import ROWS, pack_for, total
from allfours.core.rules.presets import Preset

PLAYED_HAND = 6
"""What the exchange leaves in a hand."""

Options = Mapping[str, Any]
"""A value for every option, whether or not it applies."""


def settled(preset: Preset, idle: Options, chosen: Options) -> dict[str, Any]:
    """Every option: as chosen, or else the preset's, as far as the chosen ones allow."""
    usual = {**idle, **preset.options}
    players = chosen.get("players", usual["players"])
    usual["sides"] = 2 if preset.partners and players in (4, 6) else players
    if chosen.get("sides", usual["sides"]) < players:
        usual |= preset.with_partners
    if players >= 5:
        usual["draw"] = "none"
        if preset.trump == "turn-up":
            usual["short_stock"] = "turn"  # Six would otherwise redeal on every run.
    if players == 6:
        usual["cards"] = min(usual["cards"], 8)
    if chosen.get("auction") == "open" and usual["dealer_equals"] == "top":
        usual["dealer_equals"] = "never"
    if preset.trump == "bid":
        usual |= {name: value for name, value, _ in _implied({**usual, **chosen})}
    return {**usual, **chosen}


def moot(options: Options) -> frozenset[str]:
    """The options that the others leave no choice in, or that make no difference under them."""
    trumps_only = options["follow"] == "trumps-only"
    pointless = {
        "tied_game": all(point.kind != "pips" for point in ROWS[options["points"]]),
        "undertrump": trumps_only,
        "trump_opens": trumps_only or not options["name_trump"],
    }
    names = [name for name, _, _ in _required(options)]
    return frozenset(names + [name for name, holds in pointless.items() if holds])


def refuse_clashes(preset: Preset, options: Options) -> None:
    players, sides, row = options["players"], options["sides"], ROWS[options["points"]]
    if preset.trump == "stock" and players != 2:
        raise RulesError(
            f"players must be 2 for {preset.name}, not {players}",
            ("players",),
            f"{preset.title} is for 2 players, not {players}",
        )
    if players % sides:
        raise RulesError(
            f"sides={sides} must divide players={players} evenly",
            ("players", "sides"),
            f"{players} players cannot make {sides} equal sides",
        )
    if options["follow"] not in OPTIONS["follow"].values_under(preset.trump):
        raise RulesError(
            f"follow={options['follow']} needs a game with a bid, not {preset.name}",
            ("game", "follow"),
            f"“{OPTIONS['follow'].describe(options['follow'])}” needs a game with a bid",
        )
    if options["min_bid"] > total(row):
        raise RulesError(
            f"min_bid={options['min_bid']} is above the {total(row)} of points={options['points']}",
            ("points", "min_bid"),
            f"The lowest bid cannot be {options['min_bid']} when there are {total(row)} points",
        )
    _refuse_short_pack(preset, options)
    for name, value, cause in _required(options):
        if options[name] != value:
            option = OPTIONS[name]
            raise RulesError(
                f"{cause}={spell(options[cause])} needs {name}={spell(value)}, "
                f"not {name}={spell(options[name])}",
                (cause, name),
                f"With “{OPTIONS[cause].describe(options[cause])}”, "
                f"“{option.label}” must be “{option.describe(value)}”",
            )


def _refuse_short_pack(preset: Preset, options: Options) -> None:
    players, cards, kitty = options["players"], options["cards"], options["kitty"]
    size = len(pack_for(ROWS[options["points"]]))
    if cards * players + kitty + (preset.trump in ("turn-up", "stock")) > size:
        names = ("players", "cards", "kitty") if kitty else ("players", "cards")
        raise RulesError(
            f"{', '.join(f'{name}={options[name]}' for name in names)} "
            f"need more than the {size} cards of the pack",
            names,
            f"A pack of {size} is too small to deal {players} players {cards} cards each"
            + (f" and a kitty of {kitty}" if kitty else ""),
        )


def _required(options: Options) -> Iterator[tuple[str, Value, str]]:
    """Each option that can have only one value, that value, and the option that is the cause."""
    if options["auction"] == "open":
        yield "dealer_equals", "never", "auction"
    yield from _implied(options)


def _implied(options: Options) -> Iterator[tuple[str, Value, str]]:
    """Those of them that settle themselves unless they are given."""
    if options["points"] != "four":
        yield "smudge", False, "points"
    if options["moon"]:
        yield "smudge", False, "moon"
    # A joker cannot make trump by being led, and an exchange comes before the first lead.
    before_the_lead = {
        "points": pack_for(ROWS[options["points"]]) != PACK,
        "cards": options["cards"] > PLAYED_HAND,
        "kitty": options["kitty"] > 0,
        "draw": options["draw"] != "none",
        "rest": options["rest"] != "nobody",
        "follow": options["follow"] == "trumps-only",
    }
    yield from (("name_trump", True, cause) for cause, holds in before_the_lead.items() if holds)
