"""What a side's play gives away, short of proof. It is all public, and kept up card by card."""

from allfours.kernel.compiling import inlined
from allfours.kernel.position import (
    ALL_CARDS,
    JACKS,
    PIPS_OF,
    SMALL_CARDS,
    SUIT_OF,
    TENS,
    Position,
    side_of,
)

LED, WON, RUFFED, DUCKED, THROWN, CONCEDED, THROWN_UNDER_PIPS = range(7)
"""How a card was played. The last two let a trick with pips go."""


@inlined
def note_tells(at: Position, card: int) -> None:
    """Before the card is played. Written as choices of value, which no processor mispredicts."""
    side, bit, suit = side_of(at, at.to_act), 1 << card, SUIT_OF[card]
    wins, strays, pips = bit & at.beaters != 0, suit != at.led, PIPS_OF[card]
    way = WON + strays if wins else DUCKED + strays + 2 * (at.trick_pips != 0)
    way = way if at.trick else LED

    # Who can bank a ten or the jack does so, who can save pips does so, and losers go cheapest.
    prizes, choice = TENS | at.trumps & JACKS, ALL_CARDS if strays else suit
    winners = at.beaters & choice
    cheaper = suit & (bit - 1 & ~TENS | -(bit & TENS != 0))
    cheaper |= SMALL_CARDS & (choice & ~at.trumps | suit) if pips else 0
    if_lost = winners & (ALL_CARDS if at.trick_pips + pips else prizes) | cheaper
    if_won = 0 if bit & prizes else winners & prizes
    at.doubts[side] |= (if_won if wins else if_lost) if at.trick else 0

    place, rank = card // 13, card % 13
    at.ways[side, place] |= 1 << way
    at.latest[side, place] = 1 + way * 13 + rank
    lead = 1 + rank * 2 + (suit == at.trumps)
    at.last_leads[side] = at.last_leads[side] if at.trick else lead
