"""Card play: weigh what a card can win now against what it is worth keeping for."""

from collections.abc import Sequence
from statistics import fmean

from allfours.bots.casual.card_values import BROUGHT_HOME, CardValues
from allfours.bots.casual.prospects import best_suit
from allfours.bots.counting import CardCount
from allfours.bots.groans import throws_a_point, trumps_partners_winner
from allfours.core.actions import DISCARDS, KEEP, Discard
from allfours.core.cards import Action, Card
from allfours.core.rules import PLAYED_HAND
from allfours.core.view import View


def card_to_play(view: View, choices: Sequence[Action]) -> Card:
    cards = [card for card in choices if isinstance(card, Card)]
    trump = view.trump or best_suit(view, {card.suit for card in cards})
    if view.trump is None:
        cards = [card for card in cards if card.suit is trump]
    trick = _Trick(count := CardCount(view, trump))
    cards.sort(key=lambda card: (-trick.merit(card), count.rank_of[card]))
    sound = (c for c in cards if not (throws_a_point(view, c) or trumps_partners_winner(view, c)))
    return trick.top_of_equals(next(sound, cards[0]), cards)


def throw(view: View, choices: Sequence[Action]) -> Action:
    """Every plain card goes for the draw, as far as the stock will replace it."""
    assert view.seat is not None
    earlier = {call.seat for call in view.calls if call.action is KEEP}
    owed = sum(max(PLAYED_HAND - view.hand_sizes[seat], 0) for seat in (*earlier, view.seat))
    is_dry = owed >= view.stock_size and view.rules.follow != "trumps-only"
    return KEEP if KEEP in choices and (is_dry or len(choices) == 1) else discard(view, choices)


def discard(view: View, choices: Sequence[Action]) -> Action:
    """Plain cards go first. Of trumps alone, it keeps both ends, for High and Low."""
    assert view.trump
    worth = CardValues(count := CardCount(view, view.trump))
    cards = [action.card for action in choices if isinstance(action, Discard)]
    if plain := [card for card in cards if not count.is_trump(card)]:
        return DISCARDS[min(plain, key=lambda card: (worth.kept(card), count.rank_of[card]))]
    lowest, *_, highest = (card for card in count.ranking.trumps if card in view.hand)
    ends = {highest} if count.never_played(count.below(lowest)) < 0.1 else {highest, lowest}
    return DISCARDS[
        min(cards, key=lambda c: (c in ends, worth.captured(c) // worth.ten, count.rank_of[c]))
    ]


class _Trick:
    """The trick on the table, and what each card of ours would make of it."""

    def __init__(self, count: CardCount) -> None:
        self.count, self.view, self.worth = count, count.view, CardValues(count)
        self.pot = sum(self.worth.captured(play.card) for play in self.view.trick)
        self.pot += self._drawing_first()

    def merit(self, card: Card) -> float:
        pot = self.pot + self.worth.captured(card)
        ours = self.count.takes_trick(card, tempting=pot >= self.worth.ten / 2)
        return (
            (2 * ours - 1) * pot
            + self._prizes_to_come(card, ours)
            + self._drawing_trumps(card)
            - self.worth.kept(card)
        )

    def top_of_equals(self, card: Card, cards: Sequence[Card]) -> Card:
        """From ace and king it plays the ace, so that a partner knows that the trick is safe."""
        count = self.count
        is_sure = count.is_trump(card) and not count.above(card)
        if not is_sure or not any(map(count.is_ours, count.yet_to_play)):
            return card
        higher = [c for c in cards if count.outranks(c, card)]
        leads = count.winner_after(card).card is card
        return max(higher, key=count.rank_of.__getitem__, default=card) if leads else card

    def _prizes_to_come(self, card: Card, ours: float) -> float:
        """What the seats after us may do with a ten, a scoring trump or Low. Each plays one."""
        total = 0.0
        for seat in self.count.yet_to_play:
            sign, taking = (1, ours) if self.count.is_ours(seat) else (-1, 1 - ours)
            unplayed = 1.0
            for prize in self.worth.prizes:
                if held := self.count.holds(seat, [prize]):
                    fate = held * self._fate(prize, seat, card, taking)
                    total += sign * unplayed * fate * self.worth.captured(prize)
                    unplayed *= 1 - max(fate, 0)
        return total

    def _fate(self, prize: Card, seat: int, card: Card, taking: float) -> float:
        """From 1, where the seat gets its prize home on our card, to -1, where it drops it."""
        count, led = self.count, self.count.suit_led(card)
        banked = BROUGHT_HOME * count.may_play(seat, count.suit_of[prize], led)
        if count.ranking.beats(prize, count.winner_after(card).card):
            return banked
        fed = banked * taking if count.rules.has_partners else 0.0
        if count.suit_of[prize] is not led:
            return fed
        prizes = self.worth.prizes  # It gives up the least that it can.
        guards = set(count.out[led]).difference(prizes[: prizes.index(prize) + 1])
        unguarded = 1 - count.holds(seat, guards)
        return fed - unguarded * (1 - taking)

    def _drawing_trumps(self, card: Card) -> float:
        """A trump lead costs every other seat a trump too, a partner included."""
        count = self.count
        if self.view.trick or not count.is_trump(card):
            return 0.0
        drawn = sum(
            count.holds(seat, count.out[count.trump]) * (-1 if count.is_ours(seat) else 1)
            for seat in count.yet_to_play
        )
        return self.worth.trump * drawn / (count.rules.sides - 1)

    def _drawing_first(self) -> float:
        """In California Jack the winner gets the card that shows, and the loser an unknown one."""
        shown, kept = self.view.stock_top, self.worth.kept
        return kept(shown) - fmean(map(kept, self.view.unseen)) if shown else 0.0
