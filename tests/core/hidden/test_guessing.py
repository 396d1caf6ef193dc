import random
from collections import Counter
from itertools import combinations

from allfours.core.cards import Suit, parse_cards
from allfours.core.hidden.by_suits import Want, can_deal, deal_out

POOL = parse_cards("2C 3C 4C 2D 3D 2H")
SUITS = {card: card.suit for card in POOL}


def test_every_deal_that_fits_is_equally_likely():
    wants = [
        Want(1, frozenset(), None),
        Want(2, frozenset({Suit.HEARTS}), Suit.DIAMONDS),
        Want(2, frozenset({Suit.DIAMONDS}), None),
    ]
    fitting = {
        (frozenset({free}), frozenset(second), frozenset(third))
        for free in POOL
        for second in combinations(POOL, 2)
        for third in combinations(POOL, 2)
        if len({free, *second, *third}) == 5
        and "2H" not in second
        and {"2D", "3D"} & set(second)
        and not {"2D", "3D"} & set(third)
    }
    rng, each = random.Random(0), 100
    seen = Counter(
        tuple(map(frozenset, deal_out(POOL, wants, SUITS, rng))) for _ in range(each * len(fitting))
    )
    assert set(seen) == fitting
    assert sum((count - each) ** 2 / each for count in seen.values()) < 1.6 * len(fitting)


def test_limits_that_cannot_be_met_together_are_noticed():
    clubs_only = Want(2, frozenset(Suit) - {Suit.CLUBS}, None)
    assert can_deal(POOL, [clubs_only], SUITS)
    assert not can_deal(POOL, [clubs_only, clubs_only], SUITS)
    assert not can_deal(POOL, [clubs_only, Want(5, frozenset(), None)], SUITS)
