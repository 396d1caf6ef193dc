import random

import pytest

from allfours import Game, Rules
from allfours.bots.search import winning_chances
from allfours.core import referee
from allfours.core.state import Phase
from allfours.kernel.open_cards import cards_to_play, solve
from allfours.kernel.search.evaluation import POINT
from tests.support import set_deal

TABLES = [
    Rules.preset("all-fours"),
    Rules.preset("all-fours", players=3, low="taker", follow="suit-or-trump"),
    Rules.preset("trinidad", undertrump=False, game_points=2, target=4),
    Rules.preset("yorkshire", players=2, low="taker", tied_game="non-dealer"),
    Rules.preset("setback", players=2, target=7),
    Rules.preset("setback", target=7),
    Rules.preset("california-jack"),
    Rules.preset("trinidad", lead_back=True, hang_jack=6, follow="free"),
    Rules.preset("ten-point", target=21),
    Rules.preset("smear", target=21),
    Rules.preset("pedro", players=3, target=21, low="taker"),
    Rules.preset("setback", players=6, draw="all", trump_opens=True, target=7),
]


def merit(chance, scores, side):
    others = (sum(scores) - scores[side]) / (len(scores) - 1)
    return chance + POINT * (scores[side] - others)


def brute_force(state, side):
    """Plain minimax on the engine itself."""
    if state.phase is Phase.OVER:
        return merit(state.result.side == side, state.scores, side)
    if state.phase is Phase.DEAL:
        chances = winning_chances(state.rules, state.scores, state.eldest)
        return merit(chances[side], state.scores, side)
    values = [brute_force(referee.advance(state, a), side) for a in referee.legal_actions(state)]
    return max(values) if state.rules.side_of(state.to_act) == side else min(values)


@pytest.mark.parametrize("rules", TABLES, ids=repr)
def test_the_solver_agrees_with_brute_force(rules):
    solve_beside_brute_force(rules, 40)


def test_it_agrees_in_a_new_shape_too(new_shape):
    solve_beside_brute_force(new_shape, 20)


def solve_beside_brute_force(rules, deals):
    for seed in range(deals):
        rng = random.Random(seed)
        game = Game(rules, seed=seed, scores=rng.choices(range(rules.target), k=rules.sides))
        most = rng.randint(7, 9 if rules.players == 2 else 11)
        while game.to_act is not None and (
            game.state.phase is not Phase.PLAY or cards_to_play(game.state) > most
        ):
            game.play(rng.choice(game.legal_actions))
        if game.to_act is not None:
            side = rng.randrange(rules.sides)
            chance, scores, _ = solve(game.state, side)
            assert merit(chance, scores, side) == pytest.approx(brute_force(game.state, side))


def test_it_finds_the_lead_that_makes_trumps_and_all_four_points():
    game = set_deal("AH KH JH 2H AS KS", "QH TH 3C 4C 5C 6C", game="yorkshire")
    assert solve(game.state, 0).scores == (4, 0)


def test_it_refuses_what_it_cannot_solve():
    with pytest.raises(ValueError, match="only the play"):
        solve(Game(seed=1).state, 0)
    with pytest.raises(ValueError, match="up to 26 unplayed cards, not 52"):
        solve(Game(Rules.preset("california-jack"), seed=1).state, 0)
