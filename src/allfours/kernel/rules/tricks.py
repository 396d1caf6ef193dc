"""Which cards may be played, who wins a trick, and who drops out."""

from allfours.kernel.compiling import compiled, either, inlined
from allfours.kernel.rules.position import (
    HIDDEN,
    PIPS_OF,
    PLAYING,
    STOCK,
    Position,
    after,
    draw,
    held,
    side_of,
    top_card,
)
from allfours.kernel.rules.ranking import above, make_trumps, suit_of
from allfours.kernel.rules.scoring import count


@compiled
def open_play(at: Position) -> None:
    """For the bidder, who has named trump."""
    at.to_act, at.phase = at.bidder, PLAYING
    at.owed = at.allowed = at.trumps * (at.trump_opens or at.trumps_only)
    if at.uneven:
        _find_leader(at)


@inlined
def legal_cards(at: Position) -> int:
    hand: int = at.hands[at.to_act & 7]  # The mask spares numba's test for a negative index.
    legal = either(hand & at.owed, hand & at.allowed, hand)
    if not at.undertrump and hand & ~at.trumps:
        legal &= ~_undertrumps(at)
    return legal


@inlined
def play_card(at: Position, card: int) -> None:
    if not at.trumps:
        make_trumps(at, card)
    seat, bit, suit = at.to_act & 7, 1 << card, suit_of(at, card)
    if not at.undertrump and bit & _undertrumps(at):
        at.voids[seat] |= at.all_cards & ~at.trumps
    at.voids[seat] |= either(bit & at.allowed, 0, at.owed)
    if not at.trick:
        at.led, at.waiting = suit, at.players
        at.owed = suit & at.trumps if at.free_follow else suit
        at.allowed = suit | at.trumps * at.free_trump
        at.leads |= bit
    wins, beaters = bit & at.beaters, above(at, card) | at.trumps & ~suit
    at.taker = either(wins, seat, at.taker)
    at.beaters = either(wins, beaters, at.beaters)
    at.hands[seat] &= ~bit
    at.played[side_of(at, seat)] |= bit
    at.spent[seat] |= bit
    at.gone |= bit
    at.trick |= bit
    at.trick_pips += PIPS_OF[card]
    at.waiting -= 1
    at.to_act = after(at, seat)
    if at.uneven:
        _pass_over(at)
    if not at.waiting:
        _gather(at)


@inlined
def _undertrumps(at: Position) -> int:
    return either(at.led == at.trumps, 0, at.trumps & ~at.beaters)


@inlined
def _gather(at: Position) -> None:
    side = side_of(at, at.taker)
    at.taken[side] |= at.trick
    at.pips[side] += at.trick_pips
    at.trick_winners |= 1 << side
    leads_back = at.lead_back and at.trick & at.trumps
    at.owed = at.allowed = at.led & ~at.trumps if leads_back else at.trumps * at.trumps_only
    at.to_act, at.trick, at.led, at.trick_pips, at.beaters = at.taker, 0, 0, 0, at.all_cards
    if at.method == STOCK and at.drawn < at.pack_size:
        _draw_from_stock(at)
    elif at.uneven:
        _find_leader(at)
    else:
        at.hand_size -= 1
        if not at.hand_size:
            count(at)


@inlined
def playable(at: Position) -> int:
    """The cards that can ever be played."""
    cards: int = at.trumps if at.trumps_only else at.all_cards
    return cards


@inlined
def _drops_out(at: Position) -> bool:
    """Whether the seat to act is out, or now goes out. A hidden hand is in until it is said to."""
    seat = at.to_act
    hand = at.hands[seat]
    if hand & playable(at) or (hand & HIDDEN and held(at, seat) and not at.out >> seat & 1):
        return False
    at.out |= 1 << seat
    at.voids[seat] |= playable(at)
    return True


@compiled
def _pass_over(at: Position) -> None:
    while at.waiting and _drops_out(at):
        at.waiting, at.to_act = at.waiting - 1, after(at, at.to_act)


@compiled
def _find_leader(at: Position) -> None:
    at.hand_size = 0
    for _ in range(at.players):
        if not _drops_out(at):
            for seat in range(at.players):
                at.hand_size = max(at.hand_size, 0 if at.out >> seat & 1 else held(at, seat))
            return
        at.owed = at.allowed = at.trumps * at.trumps_only
        at.to_act = after(at, at.to_act)
    count(at)


@compiled
def _draw_from_stock(at: Position) -> None:
    for seat in (at.taker, 1 - at.taker):
        bit = 1 << draw(at)
        at.hands[seat] |= bit
        at.received[seat] += 1
        at.exposed |= bit
    if at.drawn < at.pack_size:
        top_card(at)
