"""Finding puzzles in the casual bot's games, through filters of rising cost."""

import random
from collections import Counter
from collections.abc import Iterator

from allfours.analysis.advice import Advice, advise
from allfours.analysis.puzzles import THEMES, Puzzle
from allfours.analysis.story import Story
from allfours.bots import create
from allfours.core.cards import JACK, Action, Card
from allfours.core.events import Played
from allfours.core.game import Game
from allfours.core.rules import PACKET, Rules
from allfours.core.state import Phase
from allfours.core.view import View

MARGIN = 0.02
"""How far the answer must lead every other choice, after three standard errors are taken off."""
BUDGETS = (0.01, 0.25, 20.0)
"""Times the expert's. Each filter has fresh guesses, and the last gives the puzzle its figures."""
_SWING = 0.1
"""How much more often the answer must take a point for that point to be its theme."""
_CLOSE = 3
"""A finish is close when every side is within this many points of the target."""
_MOST_DEALS = 40
_HOME_STRETCH = 8
"""Games start this far from the target at most, since earlier choices seldom matter enough."""


def themes_of(rules: Rules) -> list[str]:
    absent = {"turn-up": {"bid"}, "bid": {"beg"}}.get(rules.trump, {"beg", "bid"})
    return [theme for theme in THEMES if theme not in absent]


def mine(rules: Rules, each: int, games: int, seed: int = 0) -> Iterator[Puzzle]:
    """Up to `each` puzzles of every theme from up to so many games, and at most one a deal."""
    wanted, casual = Counter(dict.fromkeys(themes_of(rules), each)), create("casual", seed)
    for number in range(games):
        rng, used_deal = random.Random(f"puzzles/{seed}/{number}"), 0
        first = max(rules.target - _HOME_STRETCH, 0)
        scores = [rng.randrange(first, (first + rules.target + 1) // 2) for _ in range(rules.sides)]
        game = Game(rules, seed=rng.getrandbits(64), scores=scores)
        while game.to_act is not None and game.deal_number <= _MOST_DEALS:
            view = game.view(game.to_act)
            action = casual.choose(view)
            if game.deal_number != used_deal and (puzzle := _puzzle_at(view, action, set(+wanted))):
                wanted[puzzle.theme] -= 1
                used_deal = game.deal_number
                yield puzzle
                if not +wanted:
                    return
            game.play(action)


def _puzzle_at(view: View, action: Action, wanted: set[str]) -> Puzzle | None:
    if len(view.legal_actions) < 2 or len(view.hand) > view.rules.hand_size + PACKET:
        return None
    possible = wanted & _possible_themes(view)
    for seed, budget in enumerate(BUDGETS, start=1):
        if not possible:
            return None
        advice = advise(view, budget, seed)
        doubt = 3 if budget == BUDGETS[-1] else 0
        clear = all(v.loss - doubt * v.loss_error >= MARGIN for v in advice.values[1:])
        if advice.best.action is action or not clear:
            return None
        possible &= _themes_shown(advice, action)
    if advise(view).contenders[0].action is not advice.best.action:
        return None  # Whoever asks for a hint here must get the same answer.
    theme = next((theme for theme in THEMES if theme in possible), None)
    return Puzzle(theme, Story.of(view).from_south(), advice.values, action) if theme else None


def _possible_themes(view: View) -> set[str]:
    rules = view.rules
    finish = {"finish"} if rules.target - min(view.scores) <= _CLOSE else set()
    if view.phase in (Phase.BEG, Phase.ANSWER, Phase.BID):
        return finish or {"bid" if view.phase is Phase.BID else "beg"}
    if view.trump is None:
        return finish
    jack, holder, themes = Card.of(JACK, view.trump), _jack_holder(view), {"game", *finish}
    if jack not in (*view.hand, *view.unseen, *(play.card for play in view.trick)):
        return themes
    if holder is not None and rules.side_of(holder) == rules.side_of(view.seat or 0):
        return {"save", *themes}
    can_hang = any(card.suit is view.trump and card.rank > JACK for card in view.hand)
    return {"hang", *themes} if can_hang else themes


def _jack_holder(view: View) -> int | None:
    """The seat that is known to hold the jack of trumps, or to have played it."""
    assert view.trump is not None
    jack = Card.of(JACK, view.trump)
    played = (play.seat for play in view.all(Played) if play.card is jack)
    return view.seat if jack in view.hand else next(played, None)


def _themes_shown(advice: Advice, action: Action) -> set[str]:
    best, wrong = advice.best, advice.value_of(action)
    jack, game = best.jack - wrong.jack, best.game - wrong.game
    # A jack is hanged only if it is taken from another side, and not just kept from them.
    hanged = jack - (wrong.jack_lost - best.jack_lost)
    swings = {"save": jack, "hang": hanged, "game": game if game > jack else 0}
    return {"beg", "bid", "finish"} | {name for name, swing in swings.items() if swing >= _SWING}
