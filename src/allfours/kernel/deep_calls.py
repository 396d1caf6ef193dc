"""What the deep network sees when it calls: the fast policy's features, and each suit in full."""

from typing import Final

from allfours.kernel.call_features import call_situation
from allfours.kernel.compiling import compiled, highest, inlined, lowest, size
from allfours.kernel.deep_cards import honours, small_cards, tables
from allfours.kernel.position import ALL_CARDS, CLUBS, SUIT_OF, Position, pips_in

CALL_SITUATION: Final = tables(15, double=2, repeats=3)
CALL_MOVE: Final = tables(13)


@compiled
def deep_call_situation(at: Position) -> tuple[int, ...]:
    hand, first = at.hands[at.to_act], lowest(SUIT_OF[at.turned])
    unseen, trumps = (ALL_CARDS & ~(hand | at.gone)) >> first, hand >> first & CLUBS
    whole = (
        honours(trumps, unseen),
        trumps & 255,
        small_cards(trumps, unseen),
        (at.turned - first) * 2 + (at.to_act == at.dealer),
        pips_in(hand),
    )
    plain = _holding(hand, first + 13) + _holding(hand, first + 26) + _holding(hand, first + 39)
    return call_situation(at) + whole + plain


@inlined
def _holding(hand: int, first: int) -> tuple[int, int]:
    cards = hand >> first % 52 & CLUBS
    length = min(size(cards), 6)
    return (cards >> 8) * 7 + length, (highest(cards) + 1) * 14 + min(lowest(cards), 13)
