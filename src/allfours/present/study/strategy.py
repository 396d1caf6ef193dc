"""The strategy page: one game's five rules, and the charts behind them."""

from allfours.analysis.guide import text
from allfours.analysis.guide.maxims import Maxim, maxims
from allfours.analysis.wording import doing
from allfours.core.grammar import capital
from allfours.core.rules.presets import PRESETS
from allfours.log.errors import Refusal
from allfours.log.json import Json


def strategy_page(game: str) -> Json:
    if game not in maxims():
        raise Refusal(f"There is a guide only for {', '.join(maxims())}.", "missing")
    return {
        "game": PRESETS[game],
        "games": [PRESETS[name] for name in maxims()],
        "maxims": list(map(_shown, maxims()[game])),
        "guide": text.shipped(),
    }


def _shown(maxim: Maxim) -> Json:
    view = maxim.story.view()
    right, wrong = (doing(view.rules, action) for action in (maxim.right, maxim.wrong))
    winning = view.rules.side_of(view.ranking.winning_play(view.trick).seat) if view.trick else None
    return {
        "maxim": maxim,
        "hand": view.ranking.as_held(view.hand),
        "trump": view.proposed_trump,
        "trick": [play.card for play in view.trick],
        "is_ours": winning == view.rules.side_of(view.seat or 0),
        "caption": f"{capital(right)} is better than {wrong}.",
    }
