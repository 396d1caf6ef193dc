"""OpenSpiel's own information-set Monte Carlo tree search, as a bot for the arena."""

from dataclasses import dataclass

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

from allfours.bots.base import chance_for, require_turn
from allfours.core.actions import ACTIONS
from allfours.core.cards import Action
from allfours.core.view import View
from allfours.envs.openspiel import state_like

_EXPLORATION = 2.0


@dataclass(frozen=True)
class Ismcts:
    """It plays for points in the present deal, with one random rollout for each simulation."""

    seed: int
    simulations: int = 200

    def choose(self, view: View) -> Action:
        require_turn(view)
        rng = chance_for(view, self.seed)
        state, chance = state_like(view, rng), np.random.RandomState(rng.getrandbits(32))
        rollouts = mcts.RandomRolloutEvaluator(1, chance)
        bot = ismcts.ISMCTSBot(
            state.get_game(), rollouts, _EXPLORATION, self.simulations, random_state=chance
        )
        # Left alone, it would resample from a source that no seed fixes.
        bot.set_resampler(lambda root, seat: root.resample_from_infostate(seat, rng.random))
        return ACTIONS[int(bot.step(state))]
