"""The `casual` level: sound book play, with no search and no chance."""

from allfours.bots.base import require_turn
from allfours.bots.casual import bids, calls, play
from allfours.bots.casual.prospects import best_suit
from allfours.bots.forced_wins import forced_wins
from allfours.core.actions import NAME_TRUMP
from allfours.core.cards import Action
from allfours.core.state import Phase
from allfours.core.view import View


class CasualBot:
    def __init__(self, seed: int) -> None:
        """Book play leaves nothing to chance, so every seed plays alike."""

    def choose(self, view: View) -> Action:
        require_turn(view)
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        wins = forced_wins(view)
        if wins and view.phase in (Phase.BEG, Phase.ANSWER, Phase.BID):
            return wins[0]
        choices = wins or view.legal_actions
        match view.phase:
            case Phase.BEG:
                return calls.stand_or_beg(view)
            case Phase.ANSWER:
                return calls.give_or_run(view)
            case Phase.BID:
                return bids.bid_or_pass(view)
            case Phase.NAME_TRUMP:
                suits = [suit for suit, action in NAME_TRUMP.items() if action in choices]
                return NAME_TRUMP[best_suit(view, suits)]
            case Phase.THROW:
                return play.throw(view, choices)
            case Phase.DISCARD:
                return play.discard(view, choices)
            case _:
                return play.card_to_play(view, choices)
