"""Finding puzzles in the casual bot's games, through filters of rising cost."""

import random
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Final

from allfours.analysis.advice import Advice, advise
from allfours.analysis.puzzles import SWING, THEMES, Puzzle, prizes, swings
from allfours.analysis.story import Story
from allfours.bots import create
from allfours.core.cards import JACK, Action, Card
from allfours.core.events import Played
from allfours.core.game import Game
from allfours.core.rules import PACKET, Rules
from allfours.core.state import Phase
from allfours.core.view import View
from allfours.measure.playing import turns

_PLAY = ("save", "hang", "game", "finish")
GAMES: Final = {
    "all-fours": ("beg", "give", *_PLAY),
    "trinidad": ("beg", "give", *_PLAY),
    "setback": ("bid", *_PLAY),
    **dict.fromkeys(("ten-point", "smear", "pedro", "pidro"), ("bid", "prize", "finish")),
}
"""The themes that the set has for each."""
MARGIN = 0.02
"""How far the answer must lead every other choice, after three standard errors are taken off."""
BUDGETS = (0.01, 0.25, 10.0)
"""Times the expert's. Each filter has fresh guesses, and the last gives the puzzle its figures."""
_CLOSE = 0.75
"""A finish is close when every side is within this share of a deal's points of the target."""
_MOST_DEALS = 40
_HOME_STRETCH = 2
"""Games start at most this many deals' points from the target: earlier choices seldom matter."""
_CALLS = {Phase.BEG: "beg", Phase.ANSWER: "give", Phase.BID: "bid"}


def remake(
    rules: Rules, earlier: Sequence[Puzzle], each: int, games: int, seed: int = 0
) -> Iterator[Puzzle]:
    """Every earlier puzzle, retired unless it still passes, and new ones up to `each` a theme."""
    wanted = Counter(dict.fromkeys(GAMES[rules.game], each))
    for puzzle in earlier:
        passed = _puzzle(puzzle.story, set(+wanted), BUDGETS[-1:]) if puzzle.values else None
        if passed:
            wanted[passed.theme] -= 1
        yield replace(passed, id=puzzle.id) if passed else puzzle.retired()
    yield from mine(rules, +wanted, games, seed, {puzzle.story for puzzle in earlier})


def mine(
    rules: Rules, wanted: Counter[str], games: int, seed: int = 0, known: Collection[Story] = ()
) -> Iterator[Puzzle]:
    """Up to so many of each theme from up to so many games, and at most one a deal."""
    wanted, casual = wanted.copy(), create("casual", seed)
    for number in range(games):
        rng, used_deal = random.Random(f"puzzles/{seed}/{number}"), 0
        first = max(rules.target - _HOME_STRETCH * rules.total_points, 0)
        scores = [rng.randrange(first, (first + rules.target + 1) // 2) for _ in range(rules.sides)]
        game = Game(rules, seed=rng.getrandbits(64), scores=scores)
        for view, action in turns(game, casual, _MOST_DEALS):
            if not +wanted:
                return
            if game.deal_number != used_deal and _screen(view, action, set(+wanted), BUDGETS[:1]):
                story = Story.of(view).from_south()
                if story not in known and (puzzle := _puzzle(story, set(+wanted), BUDGETS[1:])):
                    wanted[puzzle.theme] -= 1
                    used_deal = game.deal_number
                    yield puzzle


def _puzzle(story: Story, wanted: set[str], budgets: Sequence[float]) -> Puzzle | None:
    view = story.view()
    action = create("casual", 0).choose(view)
    if not (found := _screen(view, action, wanted, budgets)):
        return None
    theme, advice = found
    if advise(view).best.action is not advice.best.action:
        return None  # Whoever asks for a hint here must get the same answer.
    return Puzzle(Puzzle.id_for(story), theme, story, action, advice.values)


def _screen(
    view: View, action: Action, wanted: set[str], budgets: Sequence[float]
) -> tuple[str, Advice] | None:
    """The theme and the last advice, if each budget finds one clear answer that is not `action`."""
    if len(view.legal_actions) < 2 or len(view.hand) > view.rules.hand_size + PACKET:
        return None
    possible = wanted & _possible_themes(view)
    for budget in budgets:
        if not possible:
            return None
        advice = advise(view, budget, seed=BUDGETS.index(budget) + 1)
        doubt = 3 if budget == BUDGETS[-1] else 0
        clear = all(v.loss - doubt * v.loss_error >= MARGIN for v in advice.values[1:])
        if advice.best.action is action or not clear:
            return None
        possible &= _themes_shown(advice, action)
    return next(((theme, advice) for theme in THEMES if theme in possible), None)


def _possible_themes(view: View) -> set[str]:
    rules = view.rules
    finish = {"finish"} if rules.target - min(view.scores) <= _CLOSE * rules.total_points else set()
    if view.phase in _CALLS:
        return finish or {_CALLS[view.phase]}
    if view.phase.is_throw:
        return set()  # A throw is several actions, and a puzzle takes one.
    if view.trump is None:
        return finish
    jack, holder = Card.of(JACK, view.trump), _jack_holder(view)
    themes = {"prize" if prizes(rules) else "game", *finish}
    if jack not in (*view.hand, *view.unseen, *(play.card for play in view.trick)):
        return themes
    if holder is not None and rules.side_of(holder) == rules.side_of(view.seat or 0):
        return {"save", *themes}
    can_hang = any(view.ranking.beats(card, jack) for card in view.hand)
    return {"hang", *themes} if can_hang else themes


def _jack_holder(view: View) -> int | None:
    """The seat that is known to hold the jack of trumps, or to have played it."""
    assert view.trump is not None
    jack = Card.of(JACK, view.trump)
    played = (play.seat for play in view.all(Played) if play.card is jack)
    return view.seat if jack in view.hand else next(played, None)


def _themes_shown(advice: Advice, action: Action) -> set[str]:
    best, wrong = advice.best, advice.value_of(action)
    sizes = {name: swing.size for name, swing in swings(advice.view.rules, best, wrong).items()}
    # A jack is hanged only if it is taken from another side, and not just kept from them.
    sizes["hang"] -= max(wrong.jack_lost - best.jack_lost, 0)
    if sizes["game"] <= sizes["save"]:
        del sizes["game"]
    return {"finish", *_CALLS.values(), *(name for name, size in sizes.items() if size >= SWING)}
