"""The levels that search: `strong` and `expert`. Importing this loads no numba; using it does."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from allfours import kernel
from allfours.bots.base import Bot, chance_for, require_turn
from allfours.bots.casual import CasualBot
from allfours.bots.forced_wins import forced_wins
from allfours.bots.groans import is_unexpected
from allfours.core import referee
from allfours.core.actions import PASS, Discard
from allfours.core.cards import Action, Card, Suit
from allfours.core.rules import Rules
from allfours.core.trump.bidding import amount_of
from allfours.core.view import View

if TYPE_CHECKING:
    from allfours.kernel.search.monte_carlo import Search

EXPERT_NODES = 80_000
STRONG_NODES = 16_000
_BOOK_MARGIN = 0.09
"""What `strong` must see to gain before it leaves the book, as a share of the deal's points."""
_ODDS = 0.975
"""The simulations are a little too hopeful, so their odds are multiplied by this. Fitted to deals
between experts, it came to between 0.96 and 0.99 in each of four games."""


@dataclass(frozen=True, slots=True)
class ActionValue:
    """What the simulations found after one action. All is from the side of the seat that acts."""

    action: Action
    chance: float
    """Of winning the game."""
    error: float
    """The standard error of `chance`."""
    loss: float
    """How much lower `chance` is than the best action's, if it is lower."""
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
    taken: tuple[float, ...] = ()
    """The chance of taking each point of the rules' row."""
    own_bid: float = 0.0
    """The chance that this very seat ends up with the bid."""
    own_bid_made: float = 0.0
    """The chance that it makes it, if so."""
    own_suit: Suit | None = None
    """What it most often makes trump, if so."""
    points_loss: float = 0.0
    """How many points less than the best action it nets in this deal, a pip counting a little."""
    points_error: float = 0.0
    """The standard error of `points_loss`."""


@dataclass(frozen=True)
class SearchBot:
    """It holds nothing that changes, so any number of threads may use one."""

    seed: int
    nodes: int
    """The work that one decision gets, in simulated choices."""
    infers: bool = True
    """Whether it reads the other seats' calls and cards, beyond the voids that they prove."""
    weights: Path | None = None
    """A file from `allfours train`, in place of the shipped weights."""
    book: Bot | None = None
    """A simpler player, whose choice it keeps unless the simulations show a clear mistake."""

    def choose(self, view: View) -> Action:
        require_turn(view)
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        search = self.search(view)
        from allfours.kernel.search.stopping import best_move

        return view.legal_actions[best_move(search, self.nodes)]

    def values(self, view: View) -> tuple[ActionValue, ...]:
        """One for each legal action, best first."""
        return next(self.looks(view, [1.0]))

    def looks(self, view: View, shares: Iterable[float]) -> Iterator[tuple[ActionValue, ...]]:
        """The values of one search, each time that it has spent the next share of its nodes."""
        require_turn(view)
        search = self.search(view)
        from allfours.kernel.search.stopping import move_values

        for share in shares:
            rows = move_values(search, round(share * self.nodes), _ODDS)
            yield tuple(ActionValue(view.legal_actions[row], **figures) for row, figures in rows)

    def search(self, view: View) -> Search:
        """The simulations for this view, with none run yet."""
        kernel.warm_up()
        from allfours.kernel.search.model import Model
        from allfours.kernel.search.monte_carlo import Search

        seed = chance_for(view, self.seed).getrandbits(64)
        search = Search(view, seed, Model.of(view.rules, self.weights), infers=self.infers)
        wins, actions = forced_wins(view), view.legal_actions
        search.forced_wins[:] = [action in wins for action in actions]
        usual = self.book.choose(view) if self.book else None
        search.unexpected[:] = _unexpected(view, usual)
        search.costs[:] = [_cost(view, action) for action in actions]
        if usual:
            search.habit[actions.index(usual)] = _BOOK_MARGIN * view.rules.total_points
        return search


def _unexpected(view: View, usual: Action | None) -> list[bool]:
    """A partner expects no groan, and no bid from a hand that the book passes."""
    passes = PASS in view.legal_actions and (usual or CasualBot(0).choose(view)) is PASS
    return [(passes and a is not PASS) or is_unexpected(view, a) for a in view.legal_actions]


def _cost(view: View, action: Action) -> int:
    """A higher bid, or a better card, is dearer."""
    card = action.card if isinstance(action, Discard) else action
    if not isinstance(card, Card):
        return amount_of(view.rules, action) or 0
    is_trump = view.ranking.suit_of[card] is view.trump
    return view.ranking.rank_of[card] + 2 * card.pips + 20 * is_trump


def strong(seed: int) -> SearchBot:
    return SearchBot(seed, STRONG_NODES, book=CasualBot(seed))


def expert(seed: int, budget: float = 1.0) -> SearchBot:
    """`budget` multiplies its thinking. Four times as much halves the errors of its values."""
    if not 0 < budget <= 1000:
        raise ValueError(f"budget must be above 0 and at most 1000, not {budget}")
    return SearchBot(seed, round(EXPERT_NODES * budget))


def winning_chances(rules: Rules, scores: Sequence[int], dealer: int) -> tuple[float, ...]:
    """Each side's chance of winning the game between experts, before `dealer` deals."""
    scores = referee.start(rules, dealer, scores).scores
    kernel.warm_up()
    from allfours.kernel.search.equity import chances_before_deal

    return chances_before_deal(rules, scores, dealer)
