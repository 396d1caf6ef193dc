"""The game as a PettingZoo AEC environment. It needs the `pettingzoo` extra."""

import random
from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from allfours.core import referee
from allfours.core.actions import ACTIONS
from allfours.core.errors import UnknownAction, quoted
from allfours.core.rules.options import Value
from allfours.core.shuffling import Packs
from allfours.core.view import View
from allfours.envs import encoding
from allfours.envs.episodes import Episodes

__all__ = ["AllFoursEnv", "env"]


def env(preset: str = "all-fours", **options: Any) -> Any:
    """An `AllFoursEnv` that says so if it is used before `reset`."""
    return OrderEnforcingWrapper(AllFoursEnv(preset, **options))


class AllFoursEnv(AECEnv):  # type: ignore[misc]
    """Seat n is the agent `player_n`. A bad action raises IllegalAction and changes nothing."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "allfours_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        preset: str = "all-fours",
        *,
        episode: str = "game",
        max_packs: int | None = None,
        scores: Sequence[int] | None = None,
        render_mode: str | None = None,
        **options: Value,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be ansi or human, not {quoted(render_mode)}")
        self._episodes = Episodes.of(preset, episode, max_packs, scores, options)
        self.rules, self.render_mode, self._rng = self._episodes.rules, render_mode, random.Random()
        self.possible_agents = [f"player_{seat}" for seat in range(self.rules.players)]
        self._layout = layout = encoding.layout_of(self.rules)
        self.action_spaces = {
            agent: spaces.Discrete(layout.actions) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(layout.low, layout.high, dtype=np.int8),
                action_mask=spaces.Box(0, 1, (layout.actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng.seed(int(seed))
        while True:  # A game that the first kick ends has no decision in it, and is passed over.
            self._packs = Packs(self._rng.randbytes(32), unshuffled=self.rules.pack)
            dealer = self._packs.first_dealer(self.rules.players)
            undealt = referee.start(self.rules, dealer, self._episodes.scores)
            self._state = referee.deal(undealt, self._packs.pack(1))
            if self._state.to_act is not None:
                break
        self.agents = self.possible_agents[:]
        self.agent_selection = self.agents[self._state.to_act]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def view(self, agent: str) -> View:
        """What the agent may know, as a bot takes it."""
        return View.of(self._state, self.possible_agents.index(agent))

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.view(agent)
        return {"observation": encoding.encode(view), "action_mask": encoding.mask(view)}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        actions = self._layout.actions
        if not hasattr(action, "__index__") or action is None or not 0 <= action < actions:
            raise UnknownAction(f"an action is 0 to {actions - 1}, not {quoted(action)}")
        state, _ = referee.apply(self._state, ACTIONS[action])
        while not (ending := self._episodes.ending(state)) and state.to_act is None:
            state = referee.deal(state, self._packs.pack(View.of(state, None).deal_number + 1))
        self._state = state
        if ending:
            self.rewards = dict(zip(self.agents, ending.rewards, strict=True))
            self.terminations = dict.fromkeys(self.agents, not ending.cut_short)
            self.truncations = dict.fromkeys(self.agents, ending.cut_short)
            self._accumulate_rewards()
        elif state.to_act is not None:
            self.agent_selection = self.agents[state.to_act]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table as an onlooker sees it."""
        text = str(View.of(self._state, None))
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for it beside `render`."""
