"""Actions that a card player takes only for a reason, and how many points that must be worth.

Simulations rate many actions alike, or tell them apart only by the habits of the simulated players.
A poor bid, say, can look free because they believe it or would overbid it. These amounts settle
such choices as a partner would expect.
"""

from collections.abc import Sequence

from allfours.bots.forced_wins import forced_wins
from allfours.bots.groans import raises_partner, throws_a_point, trumps_partners_winner
from allfours.core.actions import Discard
from allfours.core.cards import Action, Card
from allfours.core.trump.bidding import amount_of
from allfours.core.view import View

_NEVER = 10_000.0
_GOOD_CARD = 0.001
"""For parting with the best card, so that of equals the cheapest goes."""
_EACH_POINT_BID = 0.02
# These are shares of the deal's points.
_BLUFF, _OVER_PARTNER, _ODD_DISCARD, _GROAN = 0.06, 0.06, 0.01, 0.15


def reluctance(view: View, unlikeliness: Sequence[float]) -> list[float]:
    """For each legal action. `unlikeliness` runs from 0, for the network's choice, to 1."""
    wins, usual, amounts = forced_wins(view), unlikeliness.index(0), []
    for place, (action, odd) in enumerate(zip(view.legal_actions, unlikeliness, strict=True)):
        if wins and action not in wins:
            amounts.append(_NEVER)
        elif bid := amount_of(view.rules, action):
            share = _BLUFF * odd * (place > usual) + _over_partner(view, action)
            amounts.append(_EACH_POINT_BID * bid + share * view.rules.total_points)
        elif isinstance(action, Discard):
            share = _ODD_DISCARD * odd
            amounts.append(_to_part_with(view, action.card) + share * view.rules.total_points)
        elif isinstance(action, Card):
            share = _GROAN * (throws_a_point(view, action) or trumps_partners_winner(view, action))
            amounts.append(_to_part_with(view, action) + share * view.rules.total_points)
        else:
            amounts.append(0.0)
    return amounts


def _over_partner(view: View, bid: Action) -> float:
    assert view.seat is not None
    if not view.bid or view.rules.side_of(view.bid.seat) != view.rules.side_of(view.seat):
        return 0.0
    return _OVER_PARTNER + 2 * _GROAN * raises_partner(view, bid)


def _to_part_with(view: View, card: Card) -> float:
    is_trump = view.ranking.suit_of[card] is view.trump
    return _GOOD_CARD * (view.ranking.rank_of[card] + 2 * card.pips + 20 * is_trump) / 60
