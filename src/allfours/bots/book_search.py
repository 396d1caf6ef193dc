"""`book-search`: plain Monte Carlo over the book player. A test opponent.

It bids by the book. For a card, it deals the unseen cards at random within the voids shown, tries
each choice, plays the deal out by the book in every seat, and takes the best average.
"""

from allfours.bots.base import chance_for, require_turn
from allfours.bots.book import BookPlayer, best_suit, candidates, card_play
from allfours.core import referee
from allfours.core.cards import Action, Card
from allfours.core.events import Played
from allfours.core.hidden import guess_hands
from allfours.core.state import Phase, State
from allfours.core.tricks import legal_cards
from allfours.core.view import View

BATCH, BATCHES = 16, 6
"""It tries up to so many batches of so many layouts."""
CLEAR = 2.0
"""A card is dropped once it trails the best by this many standard errors."""
GAME = 10
"""What winning or losing the game adds to a deal's points."""


class BookSearcher:
    def __init__(self, seed: int) -> None:
        self.seed, self._book = seed, BookPlayer(seed)

    def choose(self, view: View) -> Action:
        require_turn(view)
        if view.phase is not Phase.PLAY:
            return self._book.choose(view)
        usual, rng = self._book.choose(view), chance_for(view, self.seed)
        # The book's own card comes first, so that it wins a tie.
        results: dict[Card, list[float]] = {
            card: [] for card in sorted(candidates(view), key=lambda card: card is not usual)
        }
        for _ in range(BATCHES):
            if len(results) == 1:
                break
            for _ in range(BATCH):
                state = _with_hands(view, guess_hands(view, rng))
                for card, so_far in results.items():
                    so_far.append(_play_out(view, state, card))
            best = max(results, key=lambda card: sum(results[card]))
            results = {
                card: each
                for card, each in results.items()
                if card is best or not _is_no_better(each, results[best])
            }
        return max(results, key=lambda card: sum(results[card]))


def _is_no_better(results: list[float], best: list[float]) -> bool:
    gaps = [top - result for top, result in zip(best, results, strict=True)]
    mean = sum(gaps) / len(gaps)
    variance = sum((gap - mean) ** 2 for gap in gaps) / (len(gaps) - 1)
    return mean**2 >= CLEAR**2 * variance / len(gaps)


def _with_hands(view: View, hands: dict[int, tuple[Card, ...]]) -> State:
    state = State(view.rules, view.dealer, view.scores, view.phase, view.to_act)
    return state._replace(
        hands=tuple(hands.values()), trump=view.trump, trick=view.trick, events=view.events
    )


def _play_out(view: View, state: State, card: Card) -> float:
    """The deal's points, less the average opponent's."""
    rules, bid = view.rules, view.bid
    assert bid
    assert view.seat is not None
    choose = card_play(rules, view.trump or best_suit(view.hand), bid.seat).choose
    gone = {event.card for event in view.events if type(event) is Played}
    while True:
        state = referee.advance(state, card)
        gone.add(card)
        if (seat := state.to_act) is None:
            break
        card = choose(seat, state.hands[seat], legal_cards(state, seat), state.trick, gone)
    side, result = rules.side_of(view.seat), state.result
    lead = (rules.sides * state.scores[side] - sum(state.scores)) / (rules.sides - 1)
    return lead + (0 if result is None else GAME if result.side == side else -GAME)
