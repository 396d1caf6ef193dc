"""Card play: weigh what a card can win now against what it is worth keeping for."""

from statistics import fmean

from allfours.bots.casual.card_values import BROUGHT_HOME, TRUMP, CardValues
from allfours.bots.casual.prospects import best_suit
from allfours.bots.counting import CardCount
from allfours.core.cards import Card
from allfours.core.view import View


def card_to_play(view: View) -> Card:
    cards = [card for card in view.legal_actions if isinstance(card, Card)]
    trump = view.trump or best_suit(view)
    if view.trump is None:
        cards = [card for card in cards if card.suit is trump]
    trick = _Trick(count := CardCount(view, trump))
    return max(cards, key=lambda card: (trick.merit(card), -count.rank_of[card]))


def discard(view: View) -> Card:
    """Plain cards go first. Of trumps alone, it keeps both ends, for High and Low."""
    assert view.trump
    worth = CardValues(count := CardCount(view, view.trump))
    trumps = [card for card in count.ranking.trumps if card in view.hand]
    spare = [card for card in view.hand if card not in trumps] or trumps[1:-1]
    return min(spare, key=lambda card: (worth.kept(card), count.rank_of[card]))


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

    def _prizes_to_come(self, card: Card, ours: float) -> float:
        """What the seats after us may do with a ten, the jack or Low."""
        total = 0.0
        for seat in self.count.yet_to_play:
            sign, taking = (1, ours) if self.count.is_ours(seat) else (-1, 1 - ours)
            for prize in self.worth.prizes:
                if stake := self.count.holds(seat, [prize]) * self.worth.captured(prize):
                    total += sign * stake * self._fate(prize, seat, card, taking)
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
        unguarded = 1 - count.holds(seat, set(count.out[led]) - {prize})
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
        return TRUMP * self.worth.pip * drawn / (count.rules.sides - 1)

    def _drawing_first(self) -> float:
        """In California Jack the winner gets the card that shows, and the loser an unknown one."""
        shown, kept = self.view.stock_top, self.worth.kept
        return kept(shown) - fmean(map(kept, self.view.unseen)) if shown else 0.0
