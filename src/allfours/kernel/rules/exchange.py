"""Between naming trump and the first lead: the throw, the draw, the rest, and the cut to six."""

from allfours.kernel.compiling import compiled, highest, inlined, size
from allfours.kernel.rules.position import (
    ACES,
    CUTTING,
    DRAW_ALL,
    DRAW_CHOSEN,
    HIDDEN,
    KEEP,
    NOBODY,
    RANKS,
    THROWING,
    TO_BIDDER,
    TWOS,
    Position,
    after,
    bury,
    held,
    pick_up,
)
from allfours.kernel.rules.tricks import open_play


@inlined
def rest_seat(at: Position) -> int:
    """Who picks up what is left of the stock, once there is a bidder."""
    seat: int = at.bidder if at.rest == TO_BIDDER else at.dealer
    return NOBODY if at.rest == NOBODY else seat


@inlined
def plain_cards(at: Position) -> int:
    plain: int = at.all_cards & ~at.trumps
    return plain


@inlined
def scoring_trumps(at: Position) -> int:
    """Those that are discarded last: the ace, the deuce, and the cards that the row names."""
    cards: int = at.trumps & ~at.promoted & (ACES | TWOS) | at.named[at.trump_suit]
    return cards


@inlined
def best_plain(cards: int, count: int) -> int:
    """The highest so many, by rank and then by suit."""
    best = 0
    for rank in range(RANKS - 1, -1, -1):
        equals = cards & TWOS << rank
        while equals and count > 0:
            card = 1 << highest(equals)
            best, equals, count = best | card, equals & ~card, count - 1
        if count <= 0:
            break
    return best


@compiled
def begin_exchange(at: Position) -> None:
    if at.draws == DRAW_CHOSEN:
        at.phase, at.to_act = THROWING, after(at, at.dealer)
        if at.to_act == rest_seat(at):
            at.to_act = after(at, at.to_act)
        return
    for seat in range(at.players):
        if at.draws == DRAW_ALL and seat != rest_seat(at):
            _shed(at, seat, 0)
            _keep(at, seat)
    _share_stock(at)


@inlined
def legal_discards(at: Position) -> int:
    hand: int = at.hands[at.to_act]
    plain = hand & plain_cards(at)
    if at.phase == THROWING:
        return plain | (held(at, at.to_act) <= at.full_hand or not plain) << KEEP
    return plain or hand & ~scoring_trumps(at) or hand


@compiled
def exchange(at: Position, move: int) -> None:
    seat, bit = at.to_act, 1 << move
    if move == KEEP:
        _keep(at, seat)
        _ask_next_to_throw(at)
        return
    if bit & at.trumps:
        left = scoring_trumps(at) if bit & scoring_trumps(at) else at.trumps
        at.voids[seat] |= at.all_cards & ~left
        at.hands[seat] &= ~bit
        at.spent[seat] |= bit
        at.shown |= bit
        at.gone |= bit
    else:
        bury(at, seat, bit, 1)
    if at.phase == CUTTING:
        _ask_to_cut(at)


@inlined
def _shed(at: Position, seat: int, room: int) -> None:
    """All but the best `room` of a seat's plain cards go by themselves."""
    plain = at.hands[seat] & plain_cards(at)
    plain &= ~best_plain(plain, room)
    bury(at, seat, plain, at.told[seat] if at.hands[seat] & HIDDEN else size(plain))


@inlined
def _keep(at: Position, seat: int) -> None:
    at.kept[seat] = held(at, seat)
    at.voids[seat] |= plain_cards(at) * (at.kept[seat] > at.full_hand)


@inlined
def _ask_next_to_throw(at: Position) -> None:
    while at.to_act != at.dealer:
        at.to_act = after(at, at.to_act)
        if at.to_act != rest_seat(at):
            return
    _share_stock(at)


@compiled
def _share_stock(at: Position) -> None:
    """The draw, and then the rest."""
    seat, last = at.dealer, rest_seat(at)
    for _ in range(at.players if at.draws else 0):
        seat = after(at, seat)
        if seat != last:
            at.drew[seat] = min(max(at.full_hand - at.kept[seat], 0), at.pack_size - at.drawn)
            pick_up(at, seat, at.drew[seat])
            at.voids[seat] |= plain_cards(at) * (at.draws == DRAW_ALL and not at.drew[seat])
    if last != NOBODY:
        at.drew[last], at.settled = at.pack_size - at.drawn, at.pack_size  # No need to shuffle.
        pick_up(at, last, at.drew[last])
        _shed(at, last, at.full_hand - size(at.hands[last] & at.trumps))
        at.voids[last] |= plain_cards(at) * (held(at, last) > at.full_hand)
    at.phase, at.to_act = CUTTING, after(at, at.dealer)
    _ask_to_cut(at)


@compiled
def _ask_to_cut(at: Position) -> None:
    while held(at, at.to_act) <= at.full_hand:
        if at.to_act == at.dealer:
            at.hand_size = at.full_hand
            open_play(at)
            return
        at.to_act = after(at, at.to_act)
