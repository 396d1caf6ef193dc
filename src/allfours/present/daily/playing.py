"""One of a day's deals: the bots' replies, and the expert's line beside the player's."""

from allfours.core.errors import IllegalAction
from allfours.core.grammar import counted
from allfours.core.state import State
from allfours.core.view import View
from allfours.history.days import Line, Try
from allfours.log.errors import Refusal
from allfours.present.daily.choosing import deal_of
from allfours.present.daily.messages import Comparison, Place
from allfours.present.replay.again import lead_gained, result_of
from allfours.present.replay.deals import Deal
from allfours.present.widget.messages import Scene
from allfours.present.widget.scene import scene


def as_played(attempt: Try, number: int, *, by_expert: bool = False) -> Deal:
    line = attempt.lines[number - 1] if number <= len(attempt.lines) else Line("")
    actions = line.experts if by_expert else line.actions
    try:
        return deal_of(attempt.day, attempt.game, number).played(actions.split(",") * bool(actions))
    except IllegalAction:
        raise Refusal("What was kept of these deals does not fit their cards.") from None


def line_of(deal: Deal) -> Line:
    return Line(",".join(deal.actions))


def with_the_experts(deal: Deal) -> Line:
    """A job for a worker."""
    experts = deal.played([]).carried_on(by_expert=True)
    margin = lead_gained(deal) - lead_gained(experts)
    return Line(line_of(deal).actions, line_of(experts).actions, margin)


def place(attempt: Try, number: int, since: int | None = None) -> Place:
    """With the scenes from so many actions on, or else only the latest."""
    deal = as_played(attempt, number)
    states = deal.states()[-1 if since is None else since :]
    return {
        "deal": number,
        "step": len(deal.actions),
        "scenes": [_scene(deal, state, number) for state in states],
        "follows": since is not None,
        "margins": attempt.margins,
    }


def _scene(deal: Deal, state: State, number: int) -> Scene:
    """Even a moon ends only its own deal."""
    shown = scene(View.of(state, deal.seat), deal.names)
    prompt = "The deal is over" if state.to_act is None else shown["prompt"]
    return shown | {"deal": number, "result": None, "prompt": prompt}


def comparison(attempt: Try, number: int) -> Comparison:
    deal, margin = as_played(attempt, number), attempt.margins[number - 1]
    return {
        "verdict": verdict(margin, deal.rules.words.point),
        "margin": margin,
        "yours": result_of(deal),
        "experts": result_of(as_played(attempt, number, by_expert=True)),
    }


def verdict(margin: int, point: str) -> str:
    if not margin:
        return "Level with the expert"
    return f"{counted(abs(margin), point)} {'ahead of' if margin > 0 else 'behind'} the expert"
