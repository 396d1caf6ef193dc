"""The new-table form, made from the options, and a set-up as the query string of a link."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from typing import Any
from urllib.parse import urlencode

from allfours.bots import LEVELS, find_level
from allfours.core.errors import RulesError, quoted
from allfours.core.rules import Rules
from allfours.core.rules.options import OPTIONS, Option, Value, spell
from allfours.core.rules.presets import PRESETS
from allfours.table.setup import CLOCKS, MAX_MATCH, Setup

READY_MADE = {
    "Trinidad tournament": Rules.preset(
        "trinidad", game_points=2, undertrump=False, give_needs_trump=True
    ),
    "Tobago": Rules.preset("trinidad", kick="tobago"),
}
_NOT_RULES = ("game", "level", "partner", "clock", "match", "chat", "name", "with")
_TRACKING = ("utm_", "fbclid", "gclid", "igsh")
"""What chat apps add to a shared link."""


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    explanation: str
    choices: Mapping[str, str]
    value: str
    usual: str
    applies: bool
    """If not, it is hidden and is not sent, until another game or seating calls for it."""


def setup_from(query: Mapping[str, str]) -> Setup:
    """A ValueError names the field at fault."""
    rules = Rules.parse(
        query.get("game", "all-fours"),
        [
            f"{name}={value}"
            for name, value in query.items()
            if name not in _NOT_RULES and not name.startswith(_TRACKING)
        ],
    )
    return Setup(
        game=rules.game,
        settings=tuple(rules.settings),
        level=find_level(query.get("level", "beginner")).name,
        partner=find_level(query.get("partner", "expert")).name,
        clock=_number(query, "clock", range(max(CLOCKS) + 1)),
        match=_number(query, "match", range(1, MAX_MATCH + 1)),
        chat=query.get("chat") != "off",
    )


def rules_query(rules: Rules) -> str:
    return urlencode({"game": rules.game} | _spelt(rules.house_rules))


def query_of(setup: Setup) -> str:
    table = {"clock": setup.clock, "match": setup.match, "chat": "on" if setup.chat else "off"}
    bots = {"level": setup.level, "partner": setup.partner}
    return f"{rules_query(setup.rules)}&{urlencode(bots | table)}"


def resized(rules: Rules) -> list[tuple[int, list[str]]]:
    """The same house rules for each number of players that the game allows."""
    kept = [
        f"{name}={spell(value)}"
        for name, value in rules.house_rules.items()
        if name not in ("players", "sides")
    ]
    return [
        (players, rules.settings if players == rules.players else [f"players={players}", *kept])
        for players in _table_sizes(rules)
    ]


def form_for(query: Mapping[str, str]) -> dict[str, Any]:
    """What the form's template needs. After a mistake it shows all of the query that is sound."""
    setup, error, beside = Setup(), None, None
    sound: dict[str, str] = {}
    try:
        setup = setup_from(query)
    except ValueError as fault:
        error = f"{fault}."
        if isinstance(fault, RulesError):
            error, beside = f"{fault.sentence}.", next(reversed(fault.options), None)
        for name in (name for name in ("game", *OPTIONS, *_NOT_RULES) if name in query):
            with suppress(ValueError):
                setup = setup_from(sound | {name: query[name]})
                sound[name] = query[name]
    rules = setup.rules
    fields = {name: _field(option, rules, query) for name, option in OPTIONS.items()}
    if beside not in fields or not fields[beside].applies:
        beside = None
    return {
        "setup": setup,
        "rules": rules,
        "problems": {beside: error} if error else {},
        "catalogue": catalogue(),
        "presets": PRESETS.values(),
        "levels": [
            level for level in LEVELS.values() if level.name != "random" or setup.level == "random"
        ],
        "partner_levels": {name: name.capitalize() for name in LEVELS},
        "players": fields.pop("players"),
        "sides": fields.pop("sides"),
        "common": [field for name, field in fields.items() if OPTIONS[name].common],
        "others": [field for name, field in fields.items() if not OPTIONS[name].common],
        "clocks": {n: f"{n} seconds" if n else "None" for n in sorted({*CLOCKS, setup.clock})},
        "matches": {1: "Single games"} | {n: f"First to {n}" for n in range(2, MAX_MATCH + 1)},
        "ready_made": {name: rules_query(ready) for name, ready in READY_MADE.items()},
    }


@cache
def catalogue() -> dict[str, Any]:
    """All that the page needs to follow a change without asking. setup-form.js gives the shape."""
    return {
        "games": {
            game: {"seatings": _seatings(rules), "clashes": _clashes(rules)}
            for game, rules in zip(PRESETS, map(Rules.preset, PRESETS), strict=True)
        },
        "sides": {players: _ways_to_pair(players) for players in OPTIONS["players"].span},
    }


def _seatings(usual: Rules) -> list[dict[str, str]]:
    """The game's usual options, then how each other seating changes them, usual sides first."""
    seated = [usual]
    for players in _table_sizes(usual):
        seated.append(Rules.preset(usual.game, players=players))
        seated += [
            Rules.preset(usual.game, players=players, sides=int(sides))
            for sides in _ways_to_pair(players)
        ]
    first, *others = (_spelt(rules.options) for rules in dict.fromkeys(seated))
    return [first, *({k: v for k, v in other.items() if v != first[k]} for other in others)]


def _clashes(usual: Rules) -> list[dict[str, Any]]:
    """The choices that the game refuses, found by trying its house rules singly and in pairs."""
    departures = [
        (name, value)
        for name, settled in usual.options.items()
        for value in OPTIONS[name].choices
        if value != settled
    ]
    found = []
    for chosen in map(dict, combinations_with_replacement(departures, 2)):
        try:
            Rules.preset(usual.game, **chosen)
        except RulesError as error:
            values = _spelt({name: (usual.options | chosen)[name] for name in error.options})
            clash = {"values": values, "beside": error.options[-1], "text": f"{error.sentence}."}
            if clash not in found:
                found.append(clash)
    return found


def _field(option: Option, rules: Rules, query: Mapping[str, str]) -> Field:
    name, players = option.name, rules.players
    choices = {spell(value): option.choices.get(value, str(value)) for value in option.values}
    label, applies = option.label, name in rules.options
    if name == "players":
        choices = {str(size): str(size) for size in _table_sizes(rules)}
    elif name == "sides":
        choices = _ways_to_pair(players)
        label, applies = "Partners", len(choices) > 1
    # What the option would be if it were left alone, given those that it depends on.
    given = {"players": {}, "sides": {"players": players}}.get(
        name, {"players": players, "sides": rules.sides}
    )
    usual = spell(getattr(Rules.preset(rules.game, **given), name))
    value = query[name] if applies and query.get(name) in choices else spell(getattr(rules, name))
    return Field(name, label, option.explanation, choices, value, usual, applies)


def _table_sizes(rules: Rules) -> Sequence[int]:
    return [2] if rules.trump == "stock" else OPTIONS["players"].span


def _ways_to_pair(players: int) -> dict[str, str]:
    return {
        str(sides): "Each for themselves"
        if sides == players
        else f"{sides} sides of {players // sides}"
        for sides in OPTIONS["sides"].span
        if players % sides == 0
    }


def _spelt(options: Mapping[str, Value]) -> dict[str, str]:
    return {name: spell(value) for name, value in options.items()}


def _number(query: Mapping[str, str], name: str, allowed: range) -> int:
    typed = query.get(name, str(allowed[0]))
    if typed not in map(str, allowed):
        raise ValueError(f"{name} must be {allowed[0]} to {allowed[-1]}, not {quoted(typed)}")
    return int(typed)
