"""The plays that a table would groan at. Each is a test of an action, from the actor's own view.

"Sure" means under every lie of the unseen cards, so hindsight and bad luck never count.
"""

from collections.abc import Callable, Mapping
from typing import Final

from allfours.bots.base import own_side_has_bid
from allfours.bots.counting import CardCount
from allfours.bots.forced_wins import forced_wins
from allfours.core.actions import PASS
from allfours.core.cards import TEN, Action, Card, Suit
from allfours.core.events import Played
from allfours.core.trump.bidding import amount_of
from allfours.core.view import View


def throws_a_point(view: View, action: Action) -> bool:
    """A scoring trump, sure Low or a ten goes to an opponent's sure trick, with a safe card held.

    A card is safe if it scores less. In place of a ten it must also have no pips, and be no
    trump unless the ten is. Tens do not count once Game is settled, or where there is no Game.
    """
    if not isinstance(action, Card) or not view.trick or not view.trump:
        return False
    if action.rank != TEN and action not in view.ranking.trumps:
        return False
    count = CardCount(view, view.trump)
    if not _is_prize(count, action) or not _is_lost(count, count.winner_after(action)):
        return False
    safe = [c for c in view.legal_actions if isinstance(c, Card) and not _is_prize(count, c)]
    if scores_for_taker(count, action):
        cards = (card for card in view.legal_actions if isinstance(card, Card))
        return bool(safe) or any(0 < _worth(count, card) < _worth(count, action) for card in cards)
    return any(
        not card.pips
        and (not count.is_trump(card) or (count.is_trump(action) and not count.may_be_low(card)))
        for card in safe
    )


def trumps_partners_winner(view: View, action: Action) -> bool:
    """A trump is spent on a plain lead that a partner is sure to win, with a plain card to play.

    Bringing home the ten, a scoring trump or what may be Low does not count.
    """
    best = view.winning_play
    if not isinstance(action, Card) or not best or not view.trump:
        return False
    if action not in view.ranking.trumps or view.trick[0].card in view.ranking.trumps:
        return False
    count = CardCount(view, view.trump)
    return (
        count.is_ours(best.seat)
        and count.is_sure_of(best)
        and not (_is_prize(count, action) or count.may_be_low(action))
        and any(isinstance(c, Card) and not count.is_trump(c) for c in view.legal_actions)
    )


def raises_partner(view: View, action: Action) -> bool:
    """The bid is taken from a partner, and neither the hand nor the score calls for it.

    The hand does if `is_strong_suit` holds of a suit, and the score if an opponent who is yet to
    speak could go out in this deal. Once no opponent can speak, only the least bid can gain,
    or one for a smudge or the moon.
    """
    rules, amount = view.rules, amount_of(view.rules, action)
    if not amount or view.seat is None or not own_side_has_bid(view) or action in forced_wins(view):
        return False
    rivals = rivals_to_speak(view)
    if any(view.scores[rules.side_of(r)] + rules.total_points >= rules.target for r in rivals):
        return False
    least = min(filter(None, (amount_of(rules, bid) for bid in view.legal_actions)))
    needlessly_high = not rivals and least < amount <= rules.total_points
    return needlessly_high or not any(is_strong_suit(view, suit) for suit in Suit)


def misses_a_forced_win(view: View, action: Action) -> bool:
    """Another action was among `forced_wins`, and this one is not."""
    wins = forced_wins(view)
    return bool(wins) and action not in wins


GROANS: Final[Mapping[str, Callable[[View, Action], bool]]] = {
    "thrown_point": throws_a_point,
    "trumped_partner": trumps_partners_winner,
    "raised_partner": raises_partner,
    "missed_win": misses_a_forced_win,
}


def groans(view: View, action: Action) -> list[str]:
    """The names of those that this action earns."""
    return [name for name, earns in GROANS.items() if earns(view, action)]


def is_unexpected(view: View, action: Action) -> bool:
    """Whether it earns a groan, a missed win aside."""
    tests = throws_a_point, trumps_partners_winner, raises_partner
    return any(earns(view, action) for earns in tests)


def is_strong_suit(view: View, trump: Suit) -> bool:
    """Three of the top four trumps, or one of the top two and over one more than a fair share."""
    trumps = view.rules.rankings[trump].trumps
    held = set(trumps).intersection(view.hand)
    share = len(view.hand) * len(trumps) / len(view.rules.pack)
    long = len(held) > share + 1 and not held.isdisjoint(trumps[-2:])
    return long or len(held.intersection(trumps[-4:])) >= 3


def rivals_to_speak(view: View) -> list[int]:
    """The opponents who may still bid after this seat."""
    rules, seat = view.rules, view.seat
    assert seat is not None
    done = {c.seat for c in view.calls if c.action is PASS or rules.auction == "one-round"}
    side = rules.side_of(seat)
    return [s for s in range(rules.players) if s not in done and rules.side_of(s) != side]


def _is_lost(count: CardCount, best: Played) -> bool:
    bid, side_of = count.view.bid, count.rules.side_of
    if count.is_ours(best.seat):
        return False
    if bid and not count.is_ours(bid.seat):  # To feed another of the bidder's opponents is sound.
        return side_of(best.seat) == side_of(bid.seat) and count.is_sure_of(best)
    return not any(count.may_beat(s, best.card) for s in count.yet_to_play if count.is_ours(s))


def _is_prize(count: CardCount, card: Card) -> bool:
    has_game = count.rules.pips_point is not None
    return scores_for_taker(count, card) or (
        card.rank == TEN and has_game and not count.game_is_settled()
    )


def scores_for_taker(count: CardCount, card: Card) -> bool:
    """Whether it is sure to be worth a point to whoever captures it."""
    return _worth(count, card) > 0


def _worth(count: CardCount, card: Card) -> int:
    named = sum(point.worth for point in count.rules.point_row if point.card(count.trump) is card)
    return named + (count.may_be_low(card) and card is count.lowest)
