"""Wins that a seat can count out from its own view, however the unseen cards lie.

The count looks no further than the trick on the table, so it finds what a player would find:
points already taken, points in the hand that nothing can beat, and a trick that cannot be lost.
"""

from allfours.bots.counting import CardCount
from allfours.core.actions import GIVE, STAND, Discard, NameTrump
from allfours.core.cards import Action, Card, Suit
from allfours.core.events import BidWon, Played
from allfours.core.rules import PLAYED_HAND
from allfours.core.rules.points import Point
from allfours.core.trump.bidding import amount_of
from allfours.core.view import View


def forced_wins(view: View) -> list[Action]:
    """The legal actions after which this seat's side is sure to win the game in this deal."""
    if view.seat is None or not _is_in_reach(view, view.seat):
        return []
    counts: dict[Suit, CardCount] = {}
    wins = []
    for action in view.legal_actions:
        for trump in _trumps_after(view, action):
            count = counts.get(trump) or counts.setdefault(trump, CardCount(view, trump))
            if _goes_out(count, action):
                wins.append(action)
                break
    return wins


def _is_in_reach(view: View, seat: int) -> bool:
    rules = view.rules
    if rules.moon and (view.trump is None or (view.bid and rules.is_moon(view.bid.amount))):
        return True
    most = sum(point.hanged or point.worth for point in rules.point_row)
    return view.scores[rules.side_of(seat)] + most >= rules.target


def _trumps_after(view: View, action: Action) -> list[Suit]:
    """The suits that the seat is sure to be able to play in."""
    if view.trump:
        return [view.trump]
    if action in (STAND, GIVE):
        return [view.turned[-1].suit]
    if isinstance(action, Card | NameTrump):
        return [action.suit]
    last_word = view.seat == view.dealer and view.rules.auction == "one-round"
    return list(Suit) if last_word and amount_of(view.rules, action) else []


def _goes_out(count: CardCount, action: Action) -> bool:
    """With every point that is in doubt counted against the side."""
    view, rules, side = count.view, count.rules, count.rules.side_of(count.seat)
    amount = amount_of(rules, action)
    bid = BidWon(count.seat, amount) if amount else view.bid
    if rules.has_exchange and len(count.ranking.scoring.intersection(view.hand)) > PLAYED_HAND:
        return False  # One of its points will have to be cut.
    sure = _SureCards(count, action)
    points = [sure.outcome(point) for point in rules.point_row]
    ours, theirs = map(sum, zip(*points, strict=True))
    our_need = rules.target - view.scores[side]
    if bid and count.is_ours(bid.seat):
        if rules.is_moon(bid.amount):
            return ours == rules.total_points and view.scores[side] >= 0
        return ours >= max(our_need, bid.amount) and bid.amount <= rules.total_points
    rivals = set(range(rules.sides)) - {side}
    if bid:
        bidders = rules.side_of(bid.seat)
        rivals.remove(bidders)
        if bid.amount > rules.total_points:  # For every point, so one of ours sets it.
            may_go_out = not ours
        else:
            may_go_out = theirs >= max(rules.target - view.scores[bidders], bid.amount)
        if may_go_out or rules.going_out == "bidder-only":
            return False
    their_need = min(
        (rules.target - view.scores[rival] - (action is GIVE) for rival in rivals),
        default=theirs + 1,
    )
    for least, most in points:
        our_need, their_need = our_need - least, their_need - most
        if our_need <= 0 or their_need <= 0:
            return our_need <= 0
    return False


class _SureCards:
    """The trumps that our side is sure to have held, and sure to capture, after an action."""

    def __init__(self, count: CardCount, action: Action) -> None:
        view, self._count = count.view, count
        gone = action.card if isinstance(action, Discard) else action
        hand = [card for card in view.hand if card is not gone]
        trick = (*view.trick, Played(count.seat, action)) if isinstance(action, Card) else ()
        plays = [play for won in view.tricks for play in won.plays] + [*trick]
        self._in_play = [*hand, *(play.card for play in plays)]
        self._held = {*hand, *(play.card for play in plays if count.is_ours(play.seat))}
        taken = [play for won in view.tricks if count.is_ours(won.seat) for play in won.plays]
        if trick:
            best = count.ranking.winning_play(trick)
            taken += trick if count.is_ours(best.seat) and count.is_sure_of(best) else ()
        masters = {card for card in hand if count.is_trump(card) and not count.above(card)}
        self._taken = masters | {play.card for play in taken}

    def outcome(self, point: Point) -> tuple[int, int]:
        """The least that our side scores of this point, and the most that another does."""
        count = self._count
        if point.kind == "pips":
            return (point.worth, 0) if self._has_game() else (0, point.worth)
        card = point.card(count.trump) or self._end(point.kind == "highest")
        if card in (self._held if point.to_holder else self._taken):
            return (point.hanged if point.hanged and card not in self._held else point.worth), 0
        is_dead = card and card not in self._in_play and card not in count.all_out
        return 0, 0 if is_dead else point.hanged or point.worth

    def _end(self, highest: bool) -> Card | None:
        """The highest or lowest trump in play, if no unseen card can take its place."""
        count = self._count
        trumps = sorted(filter(count.is_trump, self._in_play), key=count.rank_of.__getitem__)
        if not trumps or (count.above(trumps[-1]) if highest else count.below(trumps[0])):
            return None
        return trumps[-1 if highest else 0]

    def _has_game(self) -> bool:
        """Whether we have more pips than all the others could have between them."""
        ours = sum(card.pips for card in self._taken)
        return 2 * ours > sum(card.pips for card in self._in_play) + self._count.hidden_pips()
