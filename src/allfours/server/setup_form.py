"""The new-table form, made from the options, and a set-up as the query string of a link."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from allfours.bots import LEVELS, find_level
from allfours.core.errors import quoted
from allfours.core.options import OPTIONS, Option, spell
from allfours.core.presets import PRESETS
from allfours.core.rules import Rules
from allfours.server.tables.setup import CLOCKS, MAX_MATCH, Setup

READY_MADE = {
    "Trinidad tournament": Rules.preset(
        "trinidad", game_points=2, undertrump=False, give_needs_trump=True
    ),
    "Tobago": Rules.preset("trinidad", kick="tobago"),
}
_NOT_RULES = ("game", "level", "clock", "match", "chat", "name", "with")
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
        clock=_number(query, "clock", range(max(CLOCKS) + 1)),
        match=_number(query, "match", range(1, MAX_MATCH + 1)),
        chat=query.get("chat") != "off",
    )


def rules_query(rules: Rules) -> str:
    return urlencode(
        {"game": rules.game} | {name: spell(v) for name, v in rules.house_rules.items()}
    )


def query_of(setup: Setup) -> str:
    table = {"clock": setup.clock, "match": setup.match, "chat": "on" if setup.chat else "off"}
    return f"{rules_query(setup.rules)}&{urlencode({'level': setup.level} | table)}"


def resized(rules: Rules) -> list[tuple[int, list[str]]]:
    """The same house rules for each number of players that the game allows."""
    kept = [
        f"{name}={spell(value)}"
        for name, value in rules.house_rules.items()
        if name not in ("players", "sides")
    ]
    return [
        (players, rules.settings if players == rules.players else [f"players={players}", *kept])
        for players in ([2] if rules.trump == "stock" else OPTIONS["players"].span)
    ]


def form_for(query: Mapping[str, str]) -> dict[str, Any]:
    """What the form's template needs. After a mistake it shows all of the query that is sound."""
    setup, error = Setup(), None
    sound: dict[str, str] = {}
    try:
        setup = setup_from(query)
    except ValueError as fault:
        error = str(fault)
        for name in (name for name in ("game", *OPTIONS, *_NOT_RULES) if name in query):
            with suppress(ValueError):
                setup = setup_from(sound | {name: query[name]})
                sound[name] = query[name]
    rules = setup.rules
    fields = {name: _field(OPTIONS[name], rules, query) for name in rules.options}
    return {
        "setup": setup,
        "rules": rules,
        "error": error,
        "presets": PRESETS.values(),
        "levels": [
            level for level in LEVELS.values() if level.name != "random" or setup.level == "random"
        ],
        "players": fields.pop("players"),
        "sides": fields.pop("sides"),
        "common": [field for name, field in fields.items() if OPTIONS[name].common],
        "others": [field for name, field in fields.items() if not OPTIONS[name].common],
        "clocks": {n: f"{n} seconds" if n else "None" for n in sorted({*CLOCKS, setup.clock})},
        "matches": {1: "Single games"} | {n: f"First to {n}" for n in range(2, MAX_MATCH + 1)},
        "ready_made": {name: rules_query(ready) for name, ready in READY_MADE.items()},
    }


def _field(option: Option, rules: Rules, query: Mapping[str, str]) -> Field:
    name, players = option.name, rules.players
    choices = {spell(value): option.choices.get(value, str(value)) for value in option.values}
    if name == "players" and rules.trump == "stock":
        choices = {"2": "2"}
    elif name == "sides":
        choices = {
            str(sides): "Each for themselves"
            if sides == players
            else f"{sides} sides of {players // sides}"
            for sides in option.span
            if players % sides == 0
        }
    # What the option would be if it were left alone, given those that it depends on.
    given = {"players": {}, "sides": {"players": players}}.get(
        name, {"players": players, "sides": rules.sides}
    )
    usual = spell(Rules.preset(rules.game, **given).options[name])
    value = query[name] if query.get(name) in choices else spell(rules.options[name])
    return Field(name, option.label, option.explanation, choices, value, usual)


def _number(query: Mapping[str, str], name: str, allowed: range) -> int:
    typed = query.get(name, str(allowed[0]))
    if typed not in map(str, allowed):
        raise ValueError(f"{name} must be {allowed[0]} to {allowed[-1]}, not {quoted(typed)}")
    return int(typed)
