"""Importing this registers the OpenSpiel game `allfours`. It needs the `openspiel` extra."""

import random
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pyspiel

from allfours.core.actions import ACTIONS
from allfours.core.hidden import imagine
from allfours.core.rules import Rules
from allfours.core.rules.options import OPTIONS, Value
from allfours.core.state import State
from allfours.core.view import View
from allfours.envs import encoding
from allfours.envs.episodes import Episodes
from allfours.envs.explicit_chance import FIRST_DEALER, ChanceState, history_of
from allfours.envs.observation import NARROW, WIDE, layout_of

__all__ = ["AllFoursGame", "AllFoursState", "load", "state_like"]

_MOST_ACTIONS_A_PACK = {NARROW: 64, WIDE: 128}
_MOST_POINTS_A_PACK = 32
"""More than a side can lead by: every ace, six and jack kicked, and then the count."""
_PARAMETERS: dict[str, Value] = {
    "preset": "all-fours",
    "episode": "game",
    "max_packs": 0,
    "scores": "",
    # OpenSpiel fills in every parameter, so 0 and the empty text stand for the preset's own.
    **{name: 0 if type(option.values[0]) is int else "" for name, option in OPTIONS.items()},
}
_KIND = pyspiel.GameType(
    short_name="allfours",
    long_name="All Fours and its family",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    min_num_players=2,
    max_num_players=6,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_PARAMETERS,
)


class AllFoursGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any] | None = None) -> None:
        given = {**_PARAMETERS, **(params or {})}
        options = {name: OPTIONS[name].parse(str(given[name])) for name in OPTIONS if given[name]}
        try:
            scores = [int(score) for score in given["scores"].split(":") if given["scores"]]
        except ValueError:
            raise ValueError(f"scores must be written as 3:5, not {given['scores']!r}") from None
        limit = given["max_packs"] or None
        self.episodes = Episodes.of(
            given["preset"], given["episode"], limit, scores or None, options
        )
        rules, layout = self.episodes.rules, layout_of(self.episodes.rules)
        moon = rules.moon * max(rules.target, -min(self.episodes.scores))
        most = _MOST_POINTS_A_PACK + moon if self.episodes.one_deal else 1
        facts = pyspiel.GameInfo(
            num_distinct_actions=layout.actions,
            max_chance_outcomes=max(FIRST_DEALER + rules.players, rules.pack[-1].number + 1),
            num_players=rules.players,
            min_utility=-most if self.episodes.one_deal else -1 / (rules.sides - 1),
            max_utility=most,
            utility_sum=0.0,
            max_game_length=_MOST_ACTIONS_A_PACK[layout] * self.episodes.max_packs,
        )
        super().__init__(_KIND, facts, given)

    def __reduce__(self) -> tuple[Any, ...]:
        """OpenSpiel's own way of pickling would lose `episodes`."""
        return AllFoursGame, (self.get_parameters(),)

    def new_initial_state(self) -> "AllFoursState":
        return AllFoursState(self)

    def max_chance_nodes_in_history(self) -> int:
        return 1 + len(self.episodes.rules.pack) * self.episodes.max_packs

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        wanted = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        own = wanted.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER and wanted.public_info
        if params or not own:
            raise ValueError("allfours has only the observer of what one seat knows")
        return _Observer(wanted.perfect_recall, layout_of(self.episodes.rules).size)


class AllFoursState(pyspiel.State):  # type: ignore[misc]
    """Chance picks the first dealer, and then each card as it leaves the pack."""

    def __init__(self, game: AllFoursGame) -> None:
        super().__init__(game)
        self.now = ChanceState(game.episodes)

    def view(self, player: int) -> View:
        """What that seat may know, as a bot takes it."""
        if not self.now.state.hands:
            raise ValueError("the cards have not been dealt yet")
        return View.of(self.now.state, player)

    def current_player(self) -> Any:
        if self.now.ending:
            return pyspiel.PlayerId.TERMINAL
        return pyspiel.PlayerId.CHANCE if self.now.awaits_chance else self.now.state.to_act

    def is_terminal(self) -> bool:
        return self.now.ending is not None

    def returns(self) -> list[float]:
        return self.now.ending.rewards[:] if self.now.ending else [0.0] * self.num_players()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        outcomes = self.now.choices
        return [(outcome, 1 / len(outcomes)) for outcome in outcomes]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "AllFoursState":
        """A history that this seat cannot tell from the real one. All are equally likely."""
        if self.now.awaits_chance:
            raise ValueError("a state cannot be resampled while cards are being dealt")
        rng = random.Random(sampler())
        deals = (*self.now.earlier, self.now.state)
        return _replayed(self.get_game(), (imagine(View.of(d, player), rng=rng) for d in deals))

    def _legal_actions(self, player: int) -> list[int]:
        return self.now.choices

    def _apply_action(self, action: int) -> None:
        self.now = self.now.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player != pyspiel.PlayerId.CHANCE:
            return str(ACTIONS[action])
        seat = action - FIRST_DEALER
        return f"dealer {seat}" if 0 <= seat < self.num_players() else f"deal {ACTIONS[action]}"

    def __str__(self) -> str:
        return ", ".join(
            self._action_to_string(each.player, each.action) for each in self.full_history()
        )


class _Observer:
    def __init__(self, recalls: bool, size: int) -> None:
        self._recalls = recalls
        self.tensor = None if recalls else np.zeros(size, np.float32)
        self.dict = {} if recalls else {"observation": self.tensor}

    def set_from(self, state: AllFoursState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = encoding.encode(state.view(player)) if state.now.state.hands else 0

    def string_from(self, state: AllFoursState, player: int) -> str:
        return state.now.as_seen_by(player, self._recalls)


def load(rules: Rules, **settings: Value) -> AllFoursGame:
    """The game under these rules. `settings` are its other parameters, such as `episode`."""
    options = {
        name: ("yes" if value else "no") if isinstance(value, bool) else value
        for name, value in rules.house_rules.items()
    }
    game: AllFoursGame = pyspiel.load_game(
        "allfours", {"preset": rules.game, **options, **settings}
    )
    return game


def state_like(view: View, rng: random.Random) -> AllFoursState:
    """This deal as an episode of its own, with a guess at the cards that the view hides."""
    game = load(view.rules, episode="deal", scores=":".join(map(str, view.opening_scores)))
    return _replayed(game, [imagine(view, rng=rng)])


def _replayed(game: AllFoursGame, deals: Iterable[State]) -> AllFoursState:
    state = game.new_initial_state()
    for number, deal in enumerate(deals):
        if not number:
            state.apply_action(FIRST_DEALER + deal.dealer)
        cards, actions = history_of(deal)
        while cards or actions:
            state.apply_action((cards if state.now.awaits_chance else actions).pop(0).number)
    return state


pyspiel.register_game(_KIND, AllFoursGame)
