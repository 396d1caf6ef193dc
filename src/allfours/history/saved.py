"""What a player has made or chosen, in items that two tabs or devices can change independently."""

import json
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from allfours.log.errors import Refusal

MAX_ITEM = 10_000
MAX_TOTAL = 100_000
"""Characters for one browser, names included, apart from its notes on deals, set-ups and days."""
NOTES = "shuffles"
"""The collection of notes for checking deals, each named COMMITMENT/CONTRIBUTION."""
SETUPS = "setups"
"""The collection that the host writes: the last set-up of each game, as a query string."""
DAYS = "daily"
"""Another that the host writes: the first try at each day's deals. No page carries it."""
_DEEPEST = 50

Collections = dict[str, dict[str, Any]]
"""Each collection's items, oldest first, with None for one that was deleted."""
Snapshot = tuple[float, Collections]
"""They are no older than that time."""


class Item(NamedTuple):
    collection: str
    name: str
    value: Any
    """None deletes it."""
    found: bool = False
    """It was held from who knows when, so it gives way to any other value."""
    place: int = 0
    """Its order among found items, where that is known."""

    @property
    def text(self) -> str:
        return json.dumps(self.value, allow_nan=False, separators=(",", ":"))

    @property
    def size(self) -> int:
        """Toward MAX_TOTAL."""
        is_free = self.collection in (NOTES, SETUPS, DAYS) or self.value is None
        return 0 if is_free else len(self.collection + self.name + self.text)

    def time(self, now: float) -> float:
        """What it is sorted by. Found items come before all others."""
        return self.place / 1e6 if self.found else now


def items_of(collections: Collections) -> list[Item]:
    return [
        Item(collection, name, value, found=True)
        for collection, items in collections.items()
        for name, value in items.items()
        if value is not None
    ]


class Arrivals(NamedTuple):
    """What becomes of the items in a file."""

    taken: list[Item]
    differing: int
    """These have another value here, which stays."""
    unfit: int


def arrivals(items: Iterable[Item], here: Collections) -> Arrivals:
    """One that was deleted here comes back, since the player has asked for it."""
    room = MAX_TOTAL - sum(item.size for item in items_of(here))
    taken, differing, unfit = [], 0, 0
    for item in items:
        collection = here.get(item.collection, {})
        if (value := collection.get(item.name)) is not None:
            differing += value != item.value
        elif item.size > max(room, 0):
            unfit += 1
        else:
            room -= item.size
            taken.append(item._replace(found=item.name not in collection))
    return Arrivals(taken, differing, unfit)


def item_from(fields: object) -> Item:
    """A ValueError names the fault. An item that is too large is a Refusal."""
    match fields:
        case {"collection": str(collection), "name": str(name), "value": value, **others}:
            item = Item(collection, name, value, others.get("found") is True)
        case _:
            raise ValueError("an item has a collection, a name and a value")
    if not re.fullmatch(r"[\w.:/-]{1,40}", collection):
        raise ValueError("a collection's name is 1 to 40 letters or digits")
    if not re.fullmatch(r"[^\x00\ud800-\udfff]{0,200}", name):
        raise ValueError("an item's name is at most 200 characters of text")
    _require_shallow(value, _DEEPEST)
    if len(item.text) > MAX_ITEM:
        raise Refusal(f"One saved item can have {MAX_ITEM:,} characters.", "oversized")
    return item


def _require_shallow(value: object, levels: int) -> None:
    """Every page will carry it, and must still be able to."""
    if isinstance(value, dict | list):
        if not levels:
            raise ValueError("an item is nested too deeply")
        for part in value.values() if isinstance(value, dict) else value:
            _require_shallow(part, levels - 1)
