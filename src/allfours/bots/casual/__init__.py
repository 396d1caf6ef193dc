"""The `casual` level: sound book play, with no search and no chance."""

from allfours.bots.base import require_turn
from allfours.bots.casual import calls, play
from allfours.bots.casual.prospects import best_suit
from allfours.core.actions import DISCARDS, NAME_TRUMP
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
        match view.phase:
            case Phase.BEG:
                return calls.stand_or_beg(view)
            case Phase.ANSWER:
                return calls.give_or_run(view)
            case Phase.BID:
                return calls.bid_or_pass(view)
            case Phase.NAME_TRUMP:
                return NAME_TRUMP[best_suit(view)]
            case Phase.DISCARD:
                return DISCARDS[play.discard(view)]
            case _:
                return play.card_to_play(view)
