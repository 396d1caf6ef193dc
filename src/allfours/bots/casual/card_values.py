"""What a card is worth to capture, and what it is worth to keep. Prices are in pips."""

from math import inf

from allfours.bots.counting import CardCount
from allfours.core.cards import PIPS, TEN, Card
from allfours.core.events import Played

POINT = 20
"""A whole point, such as Jack, is worth about two tens toward Game."""
TRUMP = 2
"""The pips that a trump in hand can expect to capture later, or twice that for a lone winner."""
BROUGHT_HOME = 0.7
"""How often a trump that can be beaten, or a plain card that cannot, ends in its own tricks."""


class CardValues:
    def __init__(self, count: CardCount) -> None:
        self._count, self._view, row = count, count.view, count.rules.point_row
        self._trumps = list(filter(count.is_trump, self._view.hand))
        played = [play.card for play in self._view.all(Played) if count.is_trump(play.card)]
        self._lowest_seen = min(
            (count.rank_of[card] for card in played + self._trumps), default=inf
        )
        self._low = sum(p.worth for p in row if p.kind == "lowest" and not p.to_holder)
        # A named trump is worth its points if it gets home, and may be worth more if it is hanged.
        self._named = {p.card(count.trump): (p.worth + (p.hanged or p.worth)) / 2 for p in row}
        game = sum(point.worth for point in row if point.kind == "pips")
        self.pip = 0.1 if count.game_is_settled() else max(game, 0.1)
        """Once Game is settled, pips only break ties."""
        self.ten = PIPS[TEN] * self.pip
        self.prizes = [card for card in count.all_out if self.captured(card) >= self.ten]
        """The tens, jack and likely Low that someone else may hold."""

    def captured(self, card: Card) -> float:
        count, worth = self._count, card.pips * self.pip
        if count.is_trump(card):
            worth += POINT * self._named.get(card, 0)
            if self._low and count.rank_of[card] <= self._lowest_seen:
                worth += POINT * self._low * count.never_played(count.below(card))
        return worth

    def kept(self, card: Card) -> float:
        """The card's own fate if it stays in hand, and what it may capture or guard."""
        best = self._chance_best(card)
        if self._count.is_trump(card):
            home = best + (1 - best) * BROUGHT_HOME
            power = TRUMP * (1 + best / max(len(self._trumps), 1)) * self.pip + self._guarding(card)
        else:
            home = BROUGHT_HOME * (1 + best) / 2
            power = TRUMP / 2 * best * self.pip
        return (2 * home - 1) * self.captured(card) + power + self._lying_in_wait(card)

    def _chance_best(self, card: Card) -> float:
        return self._count.rivals_lack(self._count.above(card))

    def _lying_in_wait(self, card: Card) -> float:
        """A card above an opponent's jack or ten catches it half the time. One such is enough."""
        total = 0.0
        for prize in self.prizes:
            if self._count.outranks(card, prize):
                catchers = sum(self._count.outranks(c, prize) for c in self._view.hand)
                held = 1 - self._count.rivals_lack([prize])
                total += held * self.captured(prize) / 2 / max(catchers, 1)
        return total

    def _guarding(self, card: Card) -> float:
        """A spare trump can go under the ace, so that our jack or ten need not.

        The last guard matters most.
        """
        at_risk = sum(
            (1 - self._chance_best(ward)) * self.captured(ward)
            for ward in self._trumps
            if self.captured(ward) > self.captured(card)
        )
        return (1 - BROUGHT_HOME) * at_risk / max(len(self._trumps) - 1, 1) ** 2
