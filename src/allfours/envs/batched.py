"""Thousands of tables stepped at once on the compiled kernel, in NumPy arrays."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from allfours.core.actions import ACTIONS, KEEP, Discard, NameTrump
from allfours.core.cards import Action, Card
from allfours.core.rules import Rules
from allfours.core.rules.options import Value
from allfours.core.state import Phase
from allfours.envs import batch_kernel
from allfours.envs.batch_kernel import HISTORY, Numbering, Step, Tables
from allfours.envs.encoding import fields
from allfours.envs.episodes import Episodes
from allfours.envs.observation import CALL_PLACES, CARD_PLACES, PHASES, WIDE, layout_of
from allfours.kernel.rules import position
from allfours.kernel.rules.transcript import move_numbers, undealt

__all__ = ["BatchedEnv", "Step", "random_actions"]

MOST_TABLES = 1_000_000
_PHASES = {
    position.BEGGING: Phase.BEG,
    position.ANSWERING: Phase.ANSWER,
    position.BIDDING: Phase.BID,
    position.NAMING: Phase.NAME_TRUMP,
    position.DISCARDING: Phase.DISCARD,
    position.THROWING: Phase.THROW,
    position.CUTTING: Phase.DISCARD,
    position.PLAYING: Phase.PLAY,
}


class BatchedEnv:
    """Each table begins a new episode as soon as one ends. `step` releases the GIL."""

    def __init__(
        self,
        tables: int,
        preset: str = "all-fours",
        *,
        episode: str = "game",
        max_packs: int | None = None,
        scores: Sequence[int] | None = None,
        **options: Value,
    ) -> None:
        if not 1 <= tables <= MOST_TABLES:
            raise ValueError(f"tables must be 1 to {MOST_TABLES:,}, not {tables}")
        episodes = Episodes.of(preset, episode, max_packs, scores, options)
        self.rules, self.tables, self._rng = episodes.rules, tables, np.random.default_rng()
        blank = undealt(self.rules, 1)
        blank["needs"][0, : self.rules.sides] -= episodes.scores
        positions, histories = undealt(self.rules, tables), np.zeros(tables, HISTORY)
        limits = episodes.one_deal, episodes.max_packs
        self._tables = Tables(positions, histories, blank, *limits, _numbering(self.rules))
        self._layout, self._has_begun = layout_of(self.rules), False

    def reset(self, seed: int | None = None) -> Step:
        self._rng = self._rng if seed is None else np.random.default_rng(seed)
        self._tables.positions["random"] = self._rng.integers(2**63, size=self.tables)
        self._has_begun, step = True, self._empty_step()
        batch_kernel.begin(self._tables, _by_field(step))
        return self._finished(step)

    def step(self, actions: ArrayLike) -> Step:
        """One action number for each table. If any is illegal, no table changes."""
        actions, step = np.asarray(actions), self._empty_step()
        if not self._has_begun:
            raise RuntimeError("call reset() before step()")
        if actions.shape != (self.tables,) or actions.dtype.kind not in "iu":
            raise ValueError(f"actions must be {self.tables} whole numbers, one for each table")
        table = batch_kernel.advance(self._tables, actions.astype(np.int64), _by_field(step))
        if table >= 0:
            raise ValueError(f"action {actions[table]} is not legal at table {table}")
        return self._finished(step)

    def _finished(self, step: Step) -> Step:
        if self._layout is WIDE:
            batch_kernel.show_exchange(self._tables, fields(step.observations))
        return step

    def _empty_step(self) -> Step:
        return Step(
            observations=np.zeros((self.tables, self._layout.size), np.int8),
            masks=np.zeros((self.tables, self._layout.actions), bool),
            seats=np.zeros(self.tables, np.int64),
            rewards=np.zeros((self.tables, self.rules.players), np.float32),
            terminated=np.zeros(self.tables, bool),
            truncated=np.zeros(self.tables, bool),
        )


def random_actions(masks: NDArray[np.bool], rng: np.random.Generator) -> NDArray[np.int64]:
    """One legal action for each row, all equally likely."""
    masks, actions = np.ascontiguousarray(masks, bool), np.empty(len(masks), np.int64)
    if (row := batch_kernel.pick_legal(masks, rng.random(len(masks)), actions)) >= 0:
        raise ValueError(f"no action is legal in row {row}")
    return actions


def _numbering(rules: Rules) -> Numbering:
    moves, calls = np.zeros((2, len(ACTIONS)), np.int64)
    actions = np.full((len(_PHASES), position.MOVES), -1, np.int64)
    for action, move in move_numbers(rules).items():
        # The moon has the move of the bid above the top, which is listed before it.
        moves[action.number], actions[_phases_of(action), move] = move, action.number
    for call, place in CALL_PLACES.items():
        calls[call.number] = 1 << place
    cards = np.array([CARD_PLACES[card] for card in rules.pack], np.int64)
    phases = np.array([PHASES.index(_PHASES[phase]) for phase in sorted(_PHASES)], np.int64)
    return Numbering(moves, actions, calls, cards, phases)


def _phases_of(action: Action) -> slice:
    """Those in which the action's move means that action."""
    if isinstance(action, Card):
        return slice(position.PLAYING, None)
    if isinstance(action, Discard) or action is KEEP:
        return slice(position.DISCARDING, position.PLAYING)
    if isinstance(action, NameTrump):
        return slice(position.NAMING, position.DISCARDING)
    return slice(position.NAMING)


def _by_field(step: Step) -> Step:
    return step._replace(observations=fields(step.observations))
