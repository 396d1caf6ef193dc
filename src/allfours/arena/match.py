"""What a match is, and the playing of one group of its duplicate games."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field

from allfours.arena.entrants import (
    ALL_SEEING,
    check_entrant,
    derived_seed,
    is_compiled,
    seat_entrants,
)
from allfours.arena.stats import Sprt, Thinking
from allfours.core.events import Redealt
from allfours.core.game import Game
from allfours.core.rules import Rules
from allfours.core.state import State
from allfours.envs.episodes import usual_pack_limit


@dataclass(frozen=True)
class Match:
    """Bot `a` against bot `b`, each a level or `module:factory`.

    A group is one game for each side, all on the same packs: `a` plays that side and `b` the rest.
    """

    a: str
    b: str
    rules: Rules = field(default_factory=Rules.preset)
    groups: int = 500
    seed: int = field(default_factory=lambda: secrets.randbelow(10**9))
    max_packs: int | None = None
    """A game is cut short after this many. By default 50, and 5 for each point of the target."""
    sprt: Sprt | None = None
    """Ends the match as soon as it has a verdict."""
    luck: bool | None = None
    """Whether to give figures less the packs' luck too. By default, if a bot uses the network."""

    def __post_init__(self) -> None:
        if self.groups < 1:
            raise ValueError(f"groups must be at least 1, not {self.groups}")
        if self.pack_limit < 1:
            raise ValueError(f"max_packs must be at least 1, not {self.max_packs}")
        if self.luck and ALL_SEEING in (self.a, self.b):
            raise ValueError(f"{ALL_SEEING} cannot be adjusted: its choices depend on the luck")
        check_entrant(self.a, self.rules)
        check_entrant(self.b, self.rules)

    @property
    def pack_limit(self) -> int:
        return usual_pack_limit(self.rules) if self.max_packs is None else self.max_packs

    @property
    def fair_share(self) -> float:
        return 1 / self.rules.sides

    @property
    def needs_kernel(self) -> bool:
        return self.luck or is_compiled(self.a) or is_compiled(self.b)

    @property
    def weighs_luck(self) -> bool:
        if self.luck is None:
            return self.needs_kernel and ALL_SEEING not in (self.a, self.b)
        return self.luck


@dataclass(frozen=True)
class Group:
    """How A did in one game on each side."""

    won: int
    cut_short: int
    lead: float
    """Its points less the average opponent's."""
    deals: int
    thinking: tuple[Thinking, Thinking]
    lucky_wins: float = 0.0
    """The part of `won` that the packs account for. It averages 0, whoever plays."""
    lucky_lead: float = 0.0


def play_group(match: Match, number: int) -> Group:
    sides = match.rules.sides
    seconds: tuple[list[float], list[float]] = [], []
    won, cut_short, lead, deals, lucky_wins, lucky_lead = 0, 0, 0.0, 0, 0.0, 0.0
    for side in range(sides):
        game = _play_game(match, number, side, seconds)
        # A game cut short has one pack too many, whose kick may already have been scored.
        ends = game.deal_ends[: match.pack_limit]
        result, scores = ends[-1].result, ends[-1].scores
        won += result is not None and result.side == side
        cut_short += result is None
        lead += (sides * scores[side] - sum(scores)) / (sides - 1)
        deals += sum(not isinstance(end.events[-1], Redealt) for end in ends)
        if match.weighs_luck:
            chance, points = luck_in(ends, side, f"{match.seed}/{number}")
            lucky_wins, lucky_lead = lucky_wins + chance, lucky_lead + points
    thinking = Thinking.of(seconds[0]), Thinking.of(seconds[1])
    return Group(won, cut_short, lead, deals, thinking, lucky_wins, lucky_lead)


def luck_in(ends: Sequence[State], side: int, seed: str) -> tuple[float, float]:
    """What those deals' cards gave the side, in the chance of winning and in points.

    A group's games share the seed, so that the error of sampling cancels where they are alike.
    """
    from allfours.kernel.search.luck import luck_of

    each = [luck_of(end, side, derived_seed(seed, f"luck/{n}")) for n, end in enumerate(ends)]
    return sum(luck.chance for luck in each), sum(luck.points for luck in each)


def _play_game(
    match: Match, number: int, side: int, seconds: tuple[list[float], list[float]]
) -> Game:
    rules, limit = match.rules, match.pack_limit
    game = Game(rules, seed=derived_seed(match.seed, f"packs/{number}"))
    is_b = [rules.side_of(seat) != side for seat in range(rules.players)]
    names = [match.b if b else match.a for b in is_b]
    bots = seat_entrants(names, match.seed, f"bot/{number}")
    while (seat := game.to_act) is not None and game.deal_number <= limit:
        view = game.view(seat)
        _, took = bots[seat].play(game, view)
        if len(view.legal_actions) > 1:
            seconds[is_b[seat]].append(took)
    return game
