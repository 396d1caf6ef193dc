"""What playing one card leaves in the hand, which is half the reason for most small ones."""

from collections.abc import Iterator, Sequence

from allfours.analysis.reasons.claims import Claim, Kind
from allfours.analysis.reasons.reading import Reading
from allfours.core.cards import PIPS, TEN, Card


def kept(reading: Reading, card: Card, spared: Sequence[Card]) -> Claim | None:
    """The best thing to say of the other cards that could have been played."""
    return next(_kept(reading, card, spared), None)


def _kept(reading: Reading, card: Card, spared: Sequence[Card]) -> Iterator[Claim]:
    ranking, plays_trump = reading.ranking, reading.is_trump(card)
    at_risk = [each for each in spared if not reading.after(each).is_sure]
    trumps = [each for each in reading.trumps if each in spared]
    better = [each for each in trumps if not plays_trump or ranking.beats(each, card)]
    if card not in reading.prizes:
        for prize in reading.prizes_among(at_risk):
            yield Claim(Kind.KEEPS_PRIZE, (prize,))
    for prize in reading.may_hold(reading.opponents, reading.prizes):
        catchers = [each for each in better if ranking.beats(each, prize)]
        if catchers and (ranking.rank_of[prize] >= TEN or not reading.above(catchers[0])):
            yield Claim(Kind.KEEPS_CATCHER, (catchers[0], prize))
    for ten in at_risk if reading.view.trick or not plays_trump else ():
        if reading.pips(ten) == PIPS[TEN] > reading.pips(card):
            yield Claim(Kind.KEEPS_TEN, (ten,))
    if trumps and not plays_trump:
        exposed = [own for own in reading.prizes_among(reading.trumps) if reading.above(own)]
        guards = [each for each in trumps if each not in reading.prizes]
        if exposed and guards:
            yield Claim(Kind.KEEPS_GUARD, (guards[-1], exposed[0]))
        count = len(reading.trumps)
        yield Claim(Kind.KEEPS_TRUMPS if count > 1 else Kind.KEEPS_LAST_TRUMP, number=count)
    for each in better:
        yield Claim(Kind.KEEPS, (each,))
    for each in () if plays_trump else reading.highest_first(spared):
        if not reading.is_trump(each) and ranking.rank_of[each] > max(ranking.rank_of[card], TEN):
            is_best = not reading.above(each)
            yield Claim(Kind.KEEPS_BEST if is_best else Kind.KEEPS, (each,), suit=each.suit)
