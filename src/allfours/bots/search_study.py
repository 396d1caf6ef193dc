"""Check the expert's judgement in self-play: `python -m allfours.bots.search_study STUDY GAME`."""

import argparse
import dataclasses
from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from allfours.bots import create
from allfours.bots.search import EXPERT_NODES, SearchBot, expert, winning_chances
from allfours.core.cards import Action
from allfours.core.game import Game
from allfours.core.rules import Rules
from allfours.core.state import Phase
from allfours.core.view import View

_Z95 = 1.96


def calibration(rules: Rules, games: int, budget: float) -> Iterator[str]:
    """Forecasts beside results, by tenths. The intervals allow for a game's many forecasts."""
    # Forecasts, their sum and the wins among them, by source, game and tenth.
    tallies = np.zeros((2, games, 10, 3))
    for seed in range(games):
        game, bot, forecasts, dealt = Game(rules, seed=seed), expert(seed, budget), [], 0
        while game.to_act is not None:
            view = game.view(game.to_act)
            if dealt < game.deal_number:
                dealt = game.deal_number
                chances = winning_chances(rules, view.opening_scores, view.dealer)
                forecasts += [(0, side, chance) for side, chance in enumerate(chances)]
            action = view.legal_actions[0]
            if len(view.legal_actions) > 1:
                best = bot.values(view)[0]
                forecasts.append((1, rules.side_of(game.to_act), best.chance))
                action = best.action
            game.play(action)
        for source, side, chance in forecasts:
            tallies[source, seed, min(int(chance * 10), 9)] += (1, chance, game.winner == side)
    for name, tally in zip(("before a deal", "at a choice"), tallies, strict=True):
        for tenth in np.flatnonzero(tally[..., 0].sum(axis=0)):
            count, forecast, won = tally[:, tenth].T
            total, miss = count.sum(), (won - forecast).sum() / count.sum()
            error = np.sqrt(np.square(won - forecast - miss * count).sum()) / total
            yield (
                f"{name}: {total:7,.0f} forecasts of {forecast.sum() / total:5.1%}, "
                f"off by {miss:+.1%} ± {_Z95 * error:.1%}"
            )


def ingredients(rules: Rules, games: int, budget: float) -> Iterator[str]:
    """The chance of winning that one side would give up in a game, as a separate expert sees it."""
    players = _players(expert(1))
    losses = np.zeros((games, len(players)))
    for seed in range(games):
        game, judge = Game(rules, seed=seed), expert(seed + 2, budget)
        while game.to_act is not None:
            view = game.view(game.to_act)
            choices = [choose(view) for choose in players.values()]
            if len(set(choices)) > 1:
                chances = {value.action: value.chance for value in judge.values(view)}
                losses[seed] += [chances[choices[0]] - chances[choice] for choice in choices]
            game.play(choices[0])
    for name, lost in list(zip(players, losses.T / rules.sides, strict=True))[1:]:
        yield f"{name}: {lost.mean():.1%} ± {_Z95 * lost.std() / games**0.5:.1%}"


def _players(full: SearchBot) -> dict[str, Callable[[View], Action]]:
    casual, whole = create("casual", 1), lru_cache(maxsize=1)(full.choose)

    def scoreless(view: View) -> Action:
        return full.choose(
            dataclasses.replace(view, rules=dataclasses.replace(view.rules, target=99))
        )

    def unsearched(view: View) -> Action:
        return view.legal_actions[int(full.search(view).impressions.argmax())]

    return {
        "expert": whole,
        "casual's calls": lambda view: (whole if view.phase is Phase.PLAY else casual.choose)(view),
        "casual's cards": lambda view: (casual.choose if view.phase is Phase.PLAY else whole)(view),
        "blind to the score": scoreless,
        "no inference": dataclasses.replace(full, infers=False).choose,
        "no search": unsearched,
        "a tenth of the search": dataclasses.replace(full, nodes=EXPERT_NODES // 10).choose,
        "strong": create("strong", 1).choose,
    }


def main() -> None:
    studies = {"calibration": calibration, "ingredients": ingredients}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=studies)
    parser.add_argument("game")
    parser.add_argument("rules", nargs="*", metavar="NAME=VALUE")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--budget", type=float, default=1.0, help="for the values")
    given = parser.parse_args()
    for line in studies[given.study](
        Rules.parse(given.game, given.rules), given.games, given.budget
    ):
        print(line)


if __name__ == "__main__":
    main()
