"""The games by family and by where they are played, and the house rules that a player keeps."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from allfours.core.rules import Rules
from allfours.core.rules.options import spell
from allfours.core.rules.presets import PRESETS, Preset
from allfours.present.saved import Collections

HOUSE_RULES = "houseRules"
"""The saved collection that house-rules.js writes: each item is a name and a query."""


class NamedRules(NamedTuple):
    name: str
    rules: Rules

    @property
    def query(self) -> str:
        return rules_query(self.rules)


def families() -> dict[str, dict[str, list[Preset]]]:
    grouped: dict[str, dict[str, list[Preset]]] = {}
    for preset in PRESETS.values():
        grouped.setdefault(preset.family, {}).setdefault(preset.played_in, []).append(preset)
    return grouped


def rules_query(rules: Rules) -> str:
    spelt = {name: spell(value) for name, value in rules.house_rules.items()}
    return urlencode({"game": rules.game} | spelt)


def kept_rules(saved: Collections) -> Iterator[NamedRules]:
    """From `Library.saved()`, oldest first. Any that cannot be played here are passed over."""
    for item in saved.get(HOUSE_RULES, {}).values():
        match item:
            case [str(name), str(query)]:
                typed = dict(parse_qsl(query))
                game = typed.pop("game", "")
                with suppress(ValueError):
                    yield NamedRules(name, Rules.parse(game, map("=".join, typed.items())))
