"""Whose turn it is to play a card, where hands may be uneven and seats may drop out."""

from allfours.core import scoring
from allfours.core.events import DroppedOut, TrickWon
from allfours.core.state import Phase, State


def ask_for_card(state: State, seat: int) -> State:
    """Go on from this seat to the first that can play, ending the trick or the deal on the way.

    A seat drops out only as its turn comes, so the events show nothing of a hand before then.
    """
    rules, trick, ranking = state.rules, state.trick, state.ranking
    for next_up in rules.seats_from(seat):
        if trick and next_up == trick[0].seat:
            winner = ranking.winning_play(trick).seat
            return ask_for_card(state._replace(trick=()).tell(TrickWon(winner, trick)), winner)
        if hand := state.hands[next_up]:
            if rules.follow != "trumps-only" or not set(hand).isdisjoint(ranking.trumps):
                return state.ask(next_up, Phase.PLAY)
            if DroppedOut(next_up) not in state.events:
                state = state.tell(DroppedOut(next_up))
    return scoring.count(state)
