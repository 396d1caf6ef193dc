"""What the simulations found, as far as it can be said as a frequency."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from allfours.analysis.grading import is_all_but_decided, loses_chances
from allfours.analysis.reasons.claims import Claim, Kind
from allfours.analysis.reasons.reading import Reading
from allfours.bots.forced_wins import forced_wins
from allfours.bots.search import ActionValue
from allfours.core.rules.points import Point

OFTEN_HELD = 0.15
"""A bid that stands less often than this has too few deals behind it to say how it fares."""
SELDOM = 0.45
"""Below this, a chance is told as less than half the time."""
_TELLING = 0.08
"""The least gain in a chance that is offered as a reason."""
_WORTH_QUOTING = 0.2


class Weighed(NamedTuple):
    value: ActionValue
    rival: ActionValue | None
    """The nearest choice that it clearly beats."""


def chance_of(value: ActionValue, reading: Reading, point: Point) -> float:
    return value.taken[reading.rules.point_row.index(point)]


def certain_win(reading: Reading, weighed: Weighed) -> Iterator[Claim]:
    value, rival = weighed
    if rival and value.chance == 1 > rival.chance:
        is_proved = value.action in forced_wins(reading.view)
        yield Claim(Kind.FORCED_WIN if is_proved else Kind.ALWAYS_WON)


def all_but_decided(weighed: Weighed) -> Iterator[Claim]:
    """Where only the deal's points set the choice apart."""
    value, rival = weighed
    if rival and is_all_but_decided(value) and not loses_chances(rival):
        yield Claim(Kind.ALL_BUT_WON if value.chance > 1 / 2 else Kind.ALL_BUT_LOST)


def outcome(reading: Reading, weighed: Weighed) -> Iterator[Claim]:
    yield from certain_win(reading, weighed)
    yield from all_but_decided(weighed)


def taking(reading: Reading, value: ActionValue, point: Point) -> Claim:
    chance, card = chance_of(value, reading, point), point.card(reading.trump)
    if card and card in reading.view.hand:
        return Claim(Kind.COMES_HOME, (card,), points=(point.name,), chance=chance)
    return Claim(Kind.TAKES, points=(point.name,), chance=chance)


def gain(reading: Reading, weighed: Weighed, said: set[str]) -> Iterator[Claim]:
    """The bid or point that the choice does most for, but for those that were `said` already."""
    value, rival = weighed
    if rival is None:
        return
    if bid := reading.view.bid:
        made, better = value.bid_made, value.bid_made - rival.bid_made
        if reading.is_ours(bid.seat) and better >= _TELLING and made >= _WORTH_QUOTING:
            yield Claim(Kind.IMPROVES_BID, chance=made)
        elif not reading.is_ours(bid.seat) and -better >= _TELLING and 1 - made >= _WORTH_QUOTING:
            yield Claim(Kind.IMPROVES_SET, seats=(bid.seat,), chance=1 - made)

    def gained(point: Point) -> float:
        return chance_of(value, reading, point) - chance_of(rival, reading, point)

    for point in sorted(reading.rules.point_row, key=lambda each: -each.worth * gained(each)):
        is_telling = (
            gained(point) >= _TELLING and chance_of(value, reading, point) >= _WORTH_QUOTING
        )
        if is_telling and point.name not in said:
            claim = taking(reading, value, point)
            yield replace(claim, kind=Kind.IMPROVES_HOME if claim.cards else Kind.IMPROVES)


def prospect(reading: Reading, value: ActionValue) -> Iterator[Claim]:
    """The likeliest point that the trumps in hand are not sure of, before a card is played."""
    sure = reading.sure_in_hand()
    open_points = [point for point in reading.rules.point_row if point.name not in sure]
    claims = [taking(reading, value, point) for point in open_points]
    for claim in sorted(claims, key=lambda c: (c.kind is not Kind.COMES_HOME, -c.chance)):
        if claim.chance >= 1 / 2:
            yield claim
