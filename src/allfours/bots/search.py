"""The levels that search: `strong` and `expert`. Importing this loads no numba; using it does."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from allfours import kernel
from allfours.bots.base import chance_for, require_turn
from allfours.bots.learnt import DEEP_NODES, LearntBot
from allfours.core import referee
from allfours.core.cards import Action
from allfours.core.rules import Rules
from allfours.core.view import View

if TYPE_CHECKING:
    from allfours.kernel.search import Search

EXPERT_NODES = 80_000
STRONG_NODES = 600


@dataclass(frozen=True, slots=True)
class ActionValue:
    """What the simulations found after one action. All is from the side of the seat that acts."""

    action: Action
    chance: float
    """Of winning the game."""
    error: float
    """The standard error of `chance`."""
    loss: float
    """How much lower `chance` is than the best action's."""
    loss_error: float
    """The standard error of `loss`. All actions are tried on the same cards, so it is smaller."""
    high: float
    """The chance of taking High in this deal, even if a failed bid then forfeits it."""
    low: float
    jack: float
    game: float
    jack_lost: float
    """The chance that this side plays the jack of trumps and another side captures it."""
    bid_made: float
    """The chance that the deal's bid is made, whoever holds it."""
    points_for: float
    """The points to be expected from now to the end of the deal, less any set-back."""
    points_against: float
    """The same for the other side, or the average of the other sides."""


@dataclass(frozen=True)
class SearchBot:
    """It holds nothing that changes, so any number of threads may use one."""

    seed: int
    nodes: int
    """The work that one decision gets, in the fast policy's choices."""
    infers: bool = True
    """Whether it reads the other seats' calls and cards, beyond the voids that they prove."""
    learnt: bool = False
    """Whether it uses what training learnt, under the rules that that covers."""

    def choose(self, view: View) -> Action:
        require_turn(view)
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        if self._is_deep(view):
            nodes = max(self.nodes * DEEP_NODES // EXPERT_NODES, 1)
            return LearntBot(self.seed, nodes=nodes).choose(view)
        search = self.search(view)
        from allfours.kernel import decision

        return view.legal_actions[decision.race(search, self.nodes)]

    def values(self, view: View) -> tuple[ActionValue, ...]:
        """One for each legal action, best first."""
        require_turn(view)
        search = self.search(view)
        from allfours.kernel import decision

        # A deep node costs several fast ones, but with fewer still the errors would be too wide.
        rows = decision.weigh(search, self.nodes // 2 if self._is_deep(view) else self.nodes)
        return tuple(ActionValue(view.legal_actions[row], *figures) for row, figures in rows)

    def search(self, view: View) -> Search:
        """The simulations for this view, with none run yet."""
        kernel.warm_up()
        from allfours.kernel.models import for_reporting, plain
        from allfours.kernel.search import Search

        seed = chance_for(view, self.seed).getrandbits(64)
        model = (for_reporting if self.learnt else plain)(view.rules)
        return Search(view, seed, model, infers=self.infers)

    def _is_deep(self, view: View) -> bool:
        return self.learnt and kernel.is_learnt(view.rules)


def strong(seed: int) -> SearchBot:
    return SearchBot(seed, STRONG_NODES, infers=False)


def expert(seed: int, budget: float = 1.0) -> SearchBot:
    """`budget` multiplies its thinking. Four times as much halves the errors of its values."""
    if not 0 < budget <= 1000:
        raise ValueError(f"budget must be above 0 and at most 1000, not {budget}")
    return SearchBot(seed, round(EXPERT_NODES * budget), learnt=True)


def search_only(seed: int) -> SearchBot:
    """The expert as it plays where it has not learnt, but under any rules."""
    return SearchBot(seed, EXPERT_NODES)


def winning_chances(rules: Rules, scores: Sequence[int], dealer: int) -> tuple[float, ...]:
    """Each side's chance of winning the game between experts, before `dealer` deals."""
    scores = referee.start(rules, dealer, scores).scores
    kernel.warm_up()
    from allfours.kernel.equity import chances_before_deal
    from allfours.kernel.models import for_reporting

    return chances_before_deal(rules, scores, dealer, for_reporting(rules).equity)
