"""The page of a player's costliest habits, and their positions as puzzles."""

from collections.abc import Mapping, Sequence

from allfours.analysis.advice import advise
from allfours.analysis.habits import FEWEST_FOR_TREND, Tendency, costliest
from allfours.analysis.lapses import Lapse
from allfours.analysis.reasons.faults import Fault
from allfours.core.cards import Action, parse_cards
from allfours.core.rules.presets import PRESETS
from allfours.core.text.record import Record
from allfours.core.view import View
from allfours.log.errors import Refusal
from allfours.log.json import Json
from allfours.present.coach.judging import GAMES, Latest
from allfours.present.coach.messages import Hint
from allfours.present.coach.scenes import advice_json

_POSITIONS = 4
_RAREST = 500


def habits_page(games: Latest) -> Json:
    whole = games.whole
    titles = {each.id: PRESETS[each.game].title for each in games.results}
    return {
        "habits": [_habit(tendency, titles) for tendency in costliest(whole)],
        "judged": len(whole),
        "waiting": games.waiting,
        "most": GAMES,
        "fewest": FEWEST_FOR_TREND,
    }


def _habit(tendency: Tendency, titles: Mapping[str, str]) -> Json:
    rates, lapses = tendency.rates, tendency.lapses
    highest = max(rate.share for rate in rates)
    one_in = max(2, float(f"{1 / tendency.cost:.2g}"))
    return {
        "habit": tendency.fault.habit(),
        "times": len(lapses),
        "cost": f"about one game in {one_in:.0f}" if one_in <= _RAREST else "next to nothing",
        "trend": tendency.trend,
        "bars": [rate.share / highest for rate in rates],
        "positions": [
            {"title": titles[name], "lapse": lapse, "hand": parse_cards(lapse.hand)}
            | {"address": _address(name, lapse)}
            for name, lapse in lapses[:_POSITIONS]
        ],
    }


def _address(game_id: str, lapse: Lapse) -> str:
    """A throw is several actions, so it is tried again by playing on."""
    if lapse.fault is Fault.WRONG_THROW:
        return f"/games/{game_id}/again?deal={lapse.deal}&step={lapse.step}"
    return f"/games/{game_id}/positions/{lapse.deal}/{lapse.step}"


def place_of(games: Latest, address: str) -> Json:
    """The habit that a position is listed under, if any, and the position to try after it."""
    for habit in habits_page(games)["habits"]:
        if address in (addresses := [each["address"] for each in habit["positions"]]):
            later = addresses[addresses.index(address) + 1 :]
            return {"habit": habit["habit"], "following": next(iter(later), None)}
    return {"habit": None, "following": None}


def view_at(record: Record, deal: int, step: int) -> View:
    """Of whoever was to act after `step` actions of that deal."""
    if not (1 <= deal <= len(record.deals) and 0 <= step < len(record.deals[deal - 1].actions)):
        raise Refusal("The game has no such moment.", "missing")
    state = record.deals[deal - 1].states(record.rules)[step]
    return View.of(state, state.to_act)


def answer(view: View, chosen: Action, names: Sequence[str]) -> Hint:
    """A job for a worker."""
    advice = advise(view)
    return advice_json(advice, chosen) | {"reason": advice.judge(chosen, names)}
