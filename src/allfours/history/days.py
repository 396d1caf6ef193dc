"""A player's first try at each day's deals, and their run of days."""

import re
from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from typing import Any, NamedTuple

from allfours.core.rules.presets import PRESETS
from allfours.history.saved import DAYS, Item
from allfours.log.errors import Refusal

DEALS = 5
MAX_TRIES = 10_000
FIRST_DAY, LAST_DAY = date(2026, 1, 1), date(2199, 12, 31)
_DAY = timedelta(days=1)


class Line(NamedTuple):
    """One deal, as the player played it and then as the expert did."""

    actions: str
    """Every seat's so far, with commas between. No later bot can change them."""
    experts: str = ""
    margin: int | None = None
    """The lead that the player's side gained, less the expert's. None until both have played."""


class Try(NamedTuple):
    day: date
    game: str
    begun_on: date
    """By the player's own calendar."""
    begun_at: float
    lines: tuple[Line, ...] = ()

    @property
    def name(self) -> str:
        return name_of(self.day, self.game)

    @property
    def margins(self) -> list[int]:
        return [line.margin for line in self.lines if line.margin is not None]

    @property
    def is_done(self) -> bool:
        return len(self.margins) == DEALS

    @property
    def item(self) -> Item:
        lines = list(map(list, self.lines))
        return Item(DAYS, self.name, [self.begun_on.isoformat(), self.begun_at, lines])

    def with_line(self, number: int, line: Line) -> "Try":
        return self._replace(lines=(*self.lines[: number - 1], line))

    @staticmethod
    def read(name: str, value: Any) -> "Try":
        """Raises ValueError."""
        day, _, game = name.partition("/")
        match value:
            case [str(on), int(at) | float(at), [*lines]] if game in PRESETS:
                read = Try(day_from(day), game, day_from(on), at, tuple(map(_line, lines)))
                unfinished = [line for line in read.lines[:-1] if line.margin is None]
                if len(lines) <= DEALS and not unfinished:
                    return read
        raise ValueError("the day's deals are not as they were kept")


def _line(value: object) -> Line:
    match value:
        case [str(actions), str(experts), int() | None as margin] if abs(margin or 0) < 1000:
            return Line(actions, experts, margin)
    raise ValueError("a deal of the day is not as it was kept")


def name_of(day: date, game: str) -> str:
    return f"{day.isoformat()}/{game}"


def day_from(text: str) -> date:
    if not re.fullmatch(r"\d{4}-\d\d-\d\d", text, re.ASCII):
        raise ValueError("a day is written as 2027-01-31")
    if not FIRST_DAY <= (day := date.fromisoformat(text)) <= LAST_DAY:
        raise ValueError(f"there are deals for each day from {FIRST_DAY} to {LAST_DAY}")
    return day


def first_tries(tries: Iterable[Try]) -> dict[str, Try]:
    """By name. Of two devices' tries the earlier counts, as far as either has taken it."""

    def order(each: Try) -> tuple[float, int]:
        return -each.begun_at, sum(len(line.actions + line.experts) for line in each.lines)

    return {each.name: each for each in sorted(tries, key=order)}


def news_among(items: Iterable[Item], here: Mapping[str, Try]) -> list[Item]:
    """Those of a file's tries that take the place of what is here."""
    brought = [Try.read(item.name, item.value) for item in items]
    firsts = first_tries([*brought, *here.values()])
    require_room(len(firsts))
    return [each.item for name, each in firsts.items() if each != here.get(name)]


def require_room(tries: int) -> None:
    if tries > MAX_TRIES:
        raise Refusal(f"The deals of {MAX_TRIES:,} days can be kept.", "oversized")


def run_of(tries: Iterable[Try], today: date) -> int:
    """The days in a row, up to today or yesterday, whose deals were all played.

    One that was begun a day late still counts, since a flight can take a date out of the calendar.
    """
    days = {each.day for each in tries if each.is_done and each.begun_on <= each.day + _DAY}
    last = day = today if today in days else today - _DAY
    while day in days:
        day -= _DAY
    return (last - day).days
