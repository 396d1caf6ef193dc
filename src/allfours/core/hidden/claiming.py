"""Whether a seat can show its cards and end the deal, judged from its own view alone.

It can where, however the unseen cards lie, either no play can change the count, or it can take
every trick that is left, which is the most that its side could get. The proofs look at each other
hand alone, so they may pass over a rare true claim, but never allow a false one.
"""

from typing import NamedTuple

from allfours.core import referee
from allfours.core.cards import Action, Card, Cards, Suit
from allfours.core.errors import IllegalAction
from allfours.core.events import Played
from allfours.core.hidden.deduction import Deduction
from allfours.core.knowledge import Knowledge
from allfours.core.state import Phase, State


class WinningLine(NamedTuple):
    line: Cards
    """The order in which the seat's cards take the rest. Empty if nothing is left to play for."""


def claim_for(view: Knowledge) -> WinningLine | None:
    """What the seat to act can claim. With only the last trick to play, there is no need."""
    if view.phase is not Phase.PLAY or not view.legal_actions or view.trump is None:
        return None
    if len(view.hand) < 2 or view.stock_top or _is_plainly_open(view):
        return None
    proof = _Proof(view, view.trump)
    if line := proof.line_that_takes_the_rest():
        return WinningLine(line)
    return WinningLine(()) if proof.is_settled() else None


def _is_plainly_open(view: Knowledge) -> bool:
    """Most positions need no proof, as an opponent who has always followed suit may hold any unseen
    card: one that beats a plain card of ours, and enough pips to turn Game."""
    rules, suit_of, rank_of = view.rules, view.ranking.suit_of, view.ranking.rank_of
    if rules.has_short_tricks or rules.has_exchange or rules.lead_back or not rules.pips_point:
        return False
    rival = rules.after(view.seat or 0)
    for trick in (view.trick, *(won.plays for won in view.tricks)):
        if any(p.seat == rival and suit_of[p.card] is not suit_of[trick[0].card] for p in trick):
            return False
    unseen, pips, size = view.unseen, sorted(view.pips), view.hand_sizes[rival]
    in_sight = sum([card.pips for card in (*view.hand, *(play.card for play in view.trick))])
    hidden = sum(sorted([card.pips for card in unseen])[-size:])
    if size < 2 or hidden <= pips[-1] - pips[-2] + in_sight:
        return False
    tops = {suit_of[card]: rank_of[card] for card in unseen if suit_of[card] is not view.trump}
    losers = sum([rank_of[card] < tops.get(suit_of[card], 0) for card in view.hand])
    return losers > len(view.hand) - size


def claimed_actions(state: State) -> tuple[Action, ...]:
    """The rest of the deal, played out legally as the seat to act claims it, or IllegalAction."""
    claimant, actions = state.to_act, []
    claim = claim_for(Knowledge.of(state, claimant))
    if claim is None:
        raise IllegalAction("There is still something to play for")
    line, rank_of = iter(claim.line), state.ranking.rank_of
    while state.to_act is not None:
        legal = [card for card in referee.legal_actions(state) if isinstance(card, Card)]
        cheapest = min(legal, key=lambda card: (card in state.ranking.trumps, rank_of[card]))
        actions.append(next(line, cheapest) if state.to_act == claimant else cheapest)
        state = referee.advance(state, actions[-1])
    return tuple(actions)


class _Proof(Deduction):
    def __init__(self, view: Knowledge, trump: Suit) -> None:
        super().__init__(view, trump)
        assert view.seat is not None
        self.seat = view.seat

    def line_that_takes_the_rest(self) -> Cards:
        view, ranking = self.view, self.ranking
        order = [card for card in ranking.as_held(view.hand) if self.is_playable(card)]
        if not view.trick:
            return tuple(order) if order[0] in view.legal_actions and self._run(order) else ()
        if self.rules.lead_back:
            return ()
        for card in reversed(order):
            rest = [other for other in order if other is not card]
            if card in view.legal_actions and self._takes_this_trick(card) and self._run(rest):
                return (card, *rest)
        return ()

    def is_settled(self) -> bool:
        bid, side_of = self.view.bid, self.rules.side_of
        smudgers = side_of(bid.seat) if bid and self.rules.is_smudge(bid.amount) else None
        if smudgers is not None and all(side_of(won.seat) == smudgers for won in self.tricks):
            return False
        return all(map(self.foreseen().is_decided, self.rules.point_row))

    def _takes_this_trick(self, card: Card) -> bool:
        best = self.ranking.winning_play((*self.view.trick, Played(self.seat, card)))
        return best.card is card and not any(self.may_beat(s, card) for s in self.yet_to_play)

    def _run(self, leads: list[Card]) -> bool:
        """Whether these leads, trumps first, win every trick. A partner who overtook might not."""
        ranking, waiting = self.ranking, self.yet_to_play if self.view.trick else []
        trump_leads = sum(card in ranking.trumps for card in leads)
        for seat in self.others:
            size = self.view.hand_sizes[seat] - (seat in waiting)
            trumps = min(size, len(self.trumps_to_come[seat]))
            if (trumps if self.rules.follow == "trumps-only" else size) > len(leads):
                return False
            for made, card in enumerate(leads[:size]):
                # Each trump that is led draws one of theirs.
                has_trump = trumps > min(made, trump_leads)
                live = (c for c in self.may_have(seat) if has_trump or not self.is_trump(c))
                if any(ranking.beats(held, card) for held in live):
                    return False
        return True
