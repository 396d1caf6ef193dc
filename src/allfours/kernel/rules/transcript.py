"""From the engine's rules and events to the kernel's positions and moves."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from allfours.core import actions
from allfours.core.cards import PACK, Action, Card, Cards, Suit
from allfours.core.events import (
    Called,
    Dealt,
    Discarded,
    Drew,
    DroppedOut,
    Played,
    Scored,
    StockShown,
    Threw,
    Turned,
)
from allfours.core.rules import PACKET, PLAYED_HAND, Rules
from allfours.core.rules.points import KICKS
from allfours.core.state import State
from allfours.core.view import View
from allfours.kernel.compiling import Array
from allfours.kernel.rules.position import (
    CALLS,
    CARDS,
    FACE_DOWN,
    HIGHEST_TRUMP,
    KEEP,
    LOWEST_TRUMP,
    MOST_PIPS,
    NAMED_TRUMP,
    NOBODY,
    PASS,
    POSITION,
    RANKS,
    SEATS,
    STAND,
    TO_BIDDER,
    TO_DEALER,
)
from allfours.kernel.rules.referee import replay
from allfours.kernel.rules.shapes import is_wide


class Transcript(NamedTuple):
    """A deal so far. `trail` and `legal` have one more entry than `moves`: the present."""

    trail: Array
    moves: Array
    legal: Array


def transcribe(table: View | State) -> Transcript:
    """Cards that a View does not show are all `FACE_DOWN`."""
    rules = table.rules
    numbers = move_numbers(rules)
    moves: list[int] = []
    drops: list[int] = []
    cards: list[int] = []
    told = [0] * SEATS
    for event in table.events:
        if type(event) is Played or type(event) is Discarded:
            moves.append(numbers[event.card] if event.card else FACE_DOWN)
            drops.append(0)
        elif type(event) is Called:
            moves.append(numbers[event.action])
            drops.append(0)
        elif type(event) is Dealt:
            cards += [numbers[card] for card in event.cards or ()] or [FACE_DOWN] * event.count
        elif type(event) is Threw:
            told[event.seat] = event.count
        elif type(event) is DroppedOut and isinstance(table, View):
            drops[-1] |= (event.seat != table.seat) << event.seat
        elif isinstance(event, Turned | StockShown | Drew) and numbers[event.card] != cards[-1]:
            cards.append(numbers[event.card])
    if isinstance(table, State):
        cards += [numbers[card] for card in table.stock if numbers[card] != cards[-1]]
    trail = undealt(rules, len(moves) + 1)
    start = trail[0]
    start["dealer"], start["settled"], start["told"] = table.dealer, len(cards), told
    start["needs"][: rules.sides] = needs_before_deal(table)
    start["pack"][: len(cards)] = cards
    transcript = Transcript(trail, np.array(moves, np.int64), np.empty(len(trail), np.int64))
    replay(*transcript, np.array(drops, np.int64))
    return transcript


def needs_before_deal(table: View | State) -> list[int]:
    needs = [table.rules.target - score for score in table.scores]
    for event in table.events:
        if type(event) is Scored:
            needs[event.side] += event.points
    return needs


def undealt(rules: Rules, count: int) -> Array:
    """That many positions awaiting a pack, with no score and seat 0 to deal."""
    return np.frombuffer(bytearray(_blank(rules) * count), POSITION)


def move_numbers(rules: Rules | None = None) -> Mapping[Action, int]:
    """The kernel's move for each action. The jokers and the moon have none without the rules."""
    return _numbers(rules.pack, rules.top_bid * rules.moon) if rules else _numbers(PACK, 0)


@cache
def _numbers(pack: Cards, moon: int) -> Mapping[Action, int]:
    numbers: dict[Action, int] = {card: place for place, card in enumerate(pack)}
    numbers |= {actions.DISCARDS[card]: place for place, card in enumerate(pack)}
    numbers |= {name: numbers[Card.of(2, suit)] for suit, name in actions.NAME_TRUMP.items()}
    calls = (actions.STAND, actions.BEG, actions.GIVE, actions.RUN, actions.PASS)
    numbers |= {call: move for move, call in enumerate(calls, start=STAND)}
    numbers |= {bid: PASS + amount for amount, bid in actions.BIDS.items()}
    return numbers | {actions.KEEP: KEEP} | ({actions.MOON: PASS + moon} if moon else {})


def move_of(action: Action, rules: Rules | None = None) -> int:
    return move_numbers(rules)[action]


def mask_of(moves: Iterable[Action], rules: Rules | None = None) -> int:
    numbers = move_numbers(rules)
    return sum([1 << numbers[action] for action in moves])


@lru_cache(maxsize=256)
def _blank(rules: Rules) -> bytes:
    fields = {
        "method": ("turn-up", "first-lead", "bid", "stock").index(rules.trump),
        "players": rules.players,
        "sides": rules.sides,
        "side_of": [rules.side_of(seat) for seat in range(SEATS)],
        "free_trump": rules.follow != "suit",
        "free_follow": rules.follow == "free",
        "trumps_only": rules.follow == "trumps-only",
        "trump_opens": rules.trump_opens,
        "lead_back": rules.lead_back,
        "moon": rules.moon,
        "kitty": rules.kitty,
        "draws": ("none", "choose", "all").index(rules.draw),
        "rest": {"bidder": TO_BIDDER, "dealer": TO_DEALER, "nobody": NOBODY}[rules.rest],
        "exchanges": rules.has_exchange,
        "uneven": rules.has_short_tricks,
        "full_hand": PLAYED_HAND,
        "undertrump": rules.undertrump,
        "tie_to_non_dealer": rules.tied_game == "non-dealer",
        "low_to_taker": rules.low == "taker",
        "hang_jack": rules.hang_jack,
        "game_points": rules.game_points,
        "kicks": [KICKS[rules.kick].get(rank, 0) for rank in range(2, 2 + RANKS)],
        "kicks_refused": rules.kick != "jack",
        "discards": rules.after_run == "discard",
        "turns_when_short": rules.short_stock == "turn",
        "stand_needs_trump": rules.stand_needs_trump,
        "give_needs_trump": rules.give_needs_trump,
        "open_auction": rules.auction == "open",
        "min_bid": rules.min_bid,
        "top_bid": rules.top_bid,
        "names_trump": rules.name_trump,
        "dealer_equals_from": {"any": 1, "top": rules.top_bid, "never": 100}[rules.dealer_equals],
        "stuck": rules.all_pass == "stuck",
        "bidder_only": rules.going_out == "bidder-only",
        "packet": PACKET,
        "target": rules.target,
        "needs": rules.target,
        "calls_by": CALLS,
        "cards_by": CARDS,
        **dict.fromkeys(("winner", "bidder", "scorers"), NOBODY),
    }
    blank: Array = np.zeros(1, POSITION)
    for name, value in fields.items():
        blank[name] = value
    for name, value in _shape(rules).items():
        blank[name][(0, *map(slice, np.shape(value)))] = value
    return bytes(blank.tobytes())


def _shape(rules: Rules) -> dict[str, Any]:
    """The pack, the hand, the trumps and the points. A list fills the start of its field."""
    pack, row, numbers = rules.pack, rules.point_row, move_numbers(rules)
    trumps = {suit: rules.rankings[suit].trumps for suit in Suit}
    named = [[point.card(suit) for point in row] for suit in Suit]
    big = [point for point in row if point.worth > 1 and point.card(Suit.CLUBS)]
    promotions = [mask_of((c for c in trumps[s] if c.suit is not s), rules) for s in Suit]
    kinds = {"highest": HIGHEST_TRUMP, "lowest": LOWEST_TRUMP, "pips": MOST_PIPS}
    return {
        "pack": range(len(pack)),
        "pack_size": len(pack),
        **dict.fromkeys(("all_cards", "beaters"), mask_of(pack, rules)),
        "first_hand": rules.hand_size,
        "trump_count": len(trumps[Suit.CLUBS]),
        "trump_orders": [[numbers[card] for card in trumps[suit]] for suit in Suit],
        "promotions": promotions,
        "named": [mask_of(filter(None, each), rules) for each in named],
        "big": [mask_of(filter(None, (p.card(suit) for p in big)), rules) for suit in Suit],
        "big_worth": max((point.worth for point in big), default=1),
        "points": len(row),
        "counts_pips": any(point.kind == "pips" for point in row),
        "total_points": rules.total_points,
        "share_of_deal": 2**32 // rules.total_points,
        "card_worths": [
            [sum(point.worth for point in row if point.card(suit) is card) for card in pack]
            for suit in Suit
        ],
        "kinds": [kinds.get(point.kind, NAMED_TRUMP) for point in row],
        "named_trumps": [[numbers[card] if card else FACE_DOWN for card in each] for each in named],
        "worths": [point.worth for point in row],
        "to_holder": [point.to_holder for point in row],
        "hanged": [point.hanged for point in row],
        "is_plain": not any(promotions) and all(card.pips for card in named[0] if card),
        "is_wide": is_wide(rules),
    }
