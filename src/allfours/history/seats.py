"""Who sat where in a stored game: people, and the levels of the bots."""

from allfours.bots import LEVELS
from allfours.bots.levels import BotLevels
from allfours.core.rules.seats import seat_names
from allfours.core.text.record import Record

EXPERT = "expert"


def bot_levels(record: Record) -> BotLevels:
    """Where the record names none, they are experts."""
    tags = dict(record.tags)
    level = tags["level"] if tags.get("level") in LEVELS else EXPERT
    return BotLevels(level, tags["partner"] if tags.get("partner") in LEVELS else level)


def seats_tagged(record: Record, tag: str) -> set[int]:
    named = dict(record.tags).get(tag, "").split()
    return {seat for seat, name in enumerate(seat_names(record.rules)) if name in named}


def seat_levels(record: Record) -> list[str | None]:
    """None for a person, and empty where the record does not say who played."""
    rules, people = record.rules, seats_tagged(record, "people")
    if not people:
        return [""] * rules.players
    began = {seat for seat in people if record.first_deal(seat) == 1}
    levels = bot_levels(record).around(rules, began)
    return [None if seat in people else level for seat, level in enumerate(levels)]
