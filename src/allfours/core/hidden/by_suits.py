"""Hands drawn from a pool of cards under limits on their suits, with every way equally likely."""

import random
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product
from math import comb, prod
from typing import NamedTuple

from allfours.core.cards import Card, Cards, Suit

Lengths = tuple[int, ...]
"""How many cards of each suit."""


class Want(NamedTuple):
    cards: int
    voids: frozenset[Suit]
    needs: Suit | None
    """At least one of its cards must be of this suit."""


def can_deal(pool: Cards, wants: list[Want], suit_of: Mapping[Card, Suit]) -> bool:
    enough = sum(want.cards for want in wants) <= len(pool)
    return enough and _ways(_lengths(pool, suit_of), tuple(filter(_is_limited, wants))) > 0


def deal_out(
    pool: Cards, wants: list[Want], suit_of: Mapping[Card, Suit], rng: random.Random
) -> list[list[Card]]:
    """The limited hands get their suit lengths first, in proportion to the deals that have them."""
    rest, hands = rng.sample(pool, len(pool)), {}
    limited = [place for place, want in enumerate(wants) if _is_limited(want)]
    for done, place in enumerate(limited, start=1):
        later = tuple(wants[other] for other in limited[done:])
        shapes = _shapes(_lengths(rest, suit_of), wants[place], later)
        (shape,) = rng.choices(list(shapes), list(shapes.values()))
        hands[place] = [
            card
            for suit, length in zip(Suit, shape, strict=True)
            for card in [card for card in rest if suit_of[card] is suit][:length]
        ]
        rest = [card for card in rest if card not in hands[place]]
    rng.shuffle(rest)  # Taking the first of a suit has left the others nearer the front.
    return [
        hands[place] if place in hands else [rest.pop() for _ in range(want.cards)]
        for place, want in enumerate(wants)
    ]


def _is_limited(want: Want) -> bool:
    return bool(want.voids or want.needs)


def _lengths(cards: Iterable[Card], suit_of: Mapping[Card, Suit]) -> Lengths:
    suits = [suit_of[card] for card in cards]
    return tuple(map(suits.count, Suit))


@lru_cache(maxsize=50_000)
def _ways(left: Lengths, wants: tuple[Want, ...]) -> int:
    return sum(_shapes(left, wants[0], wants[1:]).values()) if wants else 1


def _shapes(left: Lengths, want: Want, later: tuple[Want, ...]) -> dict[Lengths, int]:
    """The suit lengths that this hand could have, and how many deals go with each."""
    return {
        shape: prod(map(comb, left, shape)) * _ways(tuple(map(int.__sub__, left, shape)), later)
        for shape in _possible_shapes(want)
        if all(map(int.__le__, shape, left))
    }


@lru_cache(maxsize=1024)
def _possible_shapes(want: Want) -> list[Lengths]:
    spans = [range(suit is want.needs, 1 + want.cards * (suit not in want.voids)) for suit in Suit]
    return [shape for shape in product(*spans) if sum(shape) == want.cards]
