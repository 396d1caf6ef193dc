"""What a card does when it is led."""

from collections.abc import Iterator

from allfours.analysis.reasons.claims import Claim, Kind
from allfours.analysis.reasons.following import WORTH_NAMING, gains
from allfours.analysis.reasons.reading import Outlook, Reading
from allfours.core.cards import Card

_FEW = 2


def effects(reading: Reading, card: Card) -> list[Claim]:
    """The most telling first. There is always one, since a lead either can be beaten or cannot."""
    outlook = reading.after(card)
    opening = [] if reading.view.trump else [Claim(Kind.MAKES_TRUMP, suit=reading.trump)]
    if card in reading.prizes:
        kind = Kind.BRINGS_HOME if outlook.is_sure else Kind.TRIES_HOME
        opening.append(Claim(kind, (card,), outlook.threats))
    lead = _trump if reading.is_trump(card) else _plain
    return [*opening, *lead(reading, card, outlook)]


def _trump(reading: Reading, card: Card, outlook: Outlook) -> Iterator[Claim]:
    theirs = reading.may_hold(reading.opponents, reading.out[reading.trump])
    catchable = [each for each in reading.prizes_among(theirs) if reading.ranking.beats(card, each)]
    exposed = [
        own
        for own in reading.prizes_among(reading.view.hand)
        if own is not card and any(reading.ranking.beats(each, own) for each in theirs)
    ]
    beaters = reading.highest_first(each for each in theirs if reading.ranking.beats(each, card))
    is_cheap = not reading.may_score(card) and not outlook.pips
    if not outlook.beaten_by and card not in reading.prizes and reading.view.trump:
        yield Claim(Kind.UNBEATABLE)
    if catchable and len(beaters) <= _FEW:
        yield Claim(Kind.FISHES, (catchable[0],))
    elif exposed and card not in reading.prizes:
        yield Claim(Kind.CLEARS_THE_WAY, (exposed[0],))
    elif theirs and not beaters and outlook.pips < 2 * WORTH_NAMING:
        yield Claim(Kind.DRAWS_TRUMPS)
    elif len(beaters) > _FEW and card not in reading.prizes:
        cheap = Kind.CHEAP_LEAD if reading.rules.follow == "trumps-only" else Kind.CHEAP_TRUMP
        yield Claim(cheap if is_cheap else Kind.DRAWS_TRUMPS)
    if 0 < len(beaters) <= _FEW:
        yield Claim(Kind.LOSES_ONLY_TO, beaters)
    if outlook.is_sure and outlook.beaten_by:
        yield Claim(Kind.SECURES)
    yield from gains(reading, outlook)


def _plain(reading: Reading, card: Card, outlook: Outlook) -> Iterator[Claim]:
    pips = outlook.pips
    if outlook.is_sure:
        yield Claim(Kind.SECURES if outlook.beaten_by else Kind.UNBEATABLE)
        yield from gains(reading, outlook)
    elif not reading.above(card) and pips:
        yield Claim(Kind.BEST_OF_SUIT, suit=reading.ranking.suit_of[card])
    elif pips and len(reading.above(card)) == 1:
        yield Claim(Kind.NEAR_THE_TOP, tuple(reading.above(card)), suit=card.suit)
    elif pips >= WORTH_NAMING:
        yield Claim(Kind.TRIES_TO_CASH, number=pips)
    else:
        yield Claim(Kind.SMALL_STAKE if pips else Kind.CHEAP_LEAD, number=pips)


def remarks(reading: Reading, card: Card) -> Iterator[Claim]:
    """What else on the table bears on it, the most telling first."""
    outlook, suit = reading.after(card), reading.ranking.suit_of[card]
    if top := reading.view.stock_top:
        yield Claim(Kind.STOCK_SHOWS, (top,))
    if outlook.is_sure and reading.is_trump(card):
        for partner in filter(reading.is_ours, reading.yet_to_play):
            for prize in reading.may_hold([partner], reading.prizes):
                if reading.ranking.beats(card, prize):
                    yield Claim(Kind.PARTNER_CAN_FEED, (prize,), (partner,))
    if void := tuple(seat for seat in reading.yet_to_play if reading.showed_out(seat, suit)):
        yield Claim(Kind.SHOWED_OUT, seats=void, suit=suit)
    if not outlook.is_sure and not reading.is_trump(card) and not reading.above(card):
        yield Claim(Kind.ONLY_A_TRUMP)
    if not outlook.is_sure and reading.scores_by_holding(card):
        yield Claim(Kind.LOW_IS_HELD)
