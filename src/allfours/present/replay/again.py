"""Playing a finished deal again: its scenes, and one result set beside another."""

from allfours.core.actions import Discard
from allfours.core.cards import Card
from allfours.core.events import Reason, Redealt, Scored
from allfours.core.state import State
from allfours.core.text.narration import offer
from allfours.core.view import View
from allfours.present.replay.deals import Deal
from allfours.present.replay.links import address_of
from allfours.present.replay.messages import Attempt, Result
from allfours.present.widget.messages import Scene
from allfours.present.widget.scene import scene


def opening_scene(deal: Deal) -> Scene:
    return scene(View.of(deal.dealt(), deal.seat), deal.names)


def carry_on(attempt: Deal, rival: Deal, whose: str) -> Attempt:
    """The bots reply, so it is a job for a worker. `whose` is as in `Ann’s result`."""
    further, made = attempt.carried_on(), len(attempt.actions)
    states = further.states()
    told: Attempt = {
        "replies": further.actions[made:],
        "scenes": [scene(View.of(state, attempt.seat), attempt.names) for state in states[made:]],
    }
    if states[-1].to_act is None:
        ours, theirs = _merit(further, states[-1]), _merit(rival, rival.states()[-1])
        verb = "beat" if ours > theirs else "matched" if ours == theirs else "fell short of"
        told["ending"] = {"verdict": f"You {verb} {whose} result", "result": result_of(further)}
    return told


def experts_result(deal: Deal) -> Result:
    """With the expert in the person's seat, among the same bots. A job for a worker."""
    return result_of(deal.played([]).carried_on(by_expert=True))


def result_of(deal: Deal) -> Result:
    """What the person's side made of the deal, and the calls and cards that it took."""
    states, side = deal.states(), deal.rules.side_of(deal.seat)
    end = states[-1]
    own = [pair for pair in zip(states, deal.actions, strict=False) if pair[0].to_act == deal.seat]
    story = [
        offer(View.of(state, deal.seat), action)[0]
        for state, action in own
        if not isinstance(action, Card | Discard)
    ]
    for event in end.events:
        if type(event) is Scored and event.reason == Reason.SET_BACK:
            story.append("Set" if event.side == side else "Set the bidder")
        elif type(event) is Redealt:
            story.append("Thrown in")
    if end.result:
        story.append("Won the game" if end.result.side == side else "Lost the game")
    return {
        "points": " to ".join(map(str, _points(deal, end))).replace("-", "−"),
        "story": " · ".join(story),
        "cards": [action for _, action in own if isinstance(action, Card)],
        "address": address_of(deal),
    }


def _points(deal: Deal, end: State) -> tuple[int, int]:
    """What the person's side scored, and the most that any other did."""
    gains = [after - before for before, after in zip(deal.scores, end.scores, strict=True)]
    return gains.pop(deal.rules.side_of(deal.seat)), max(gains)


def lead_gained(deal: Deal) -> int:
    """A game that is won at a stroke counts as its whole target."""
    won, lead = _merit(deal, deal.states()[-1])
    return won * max(abs(lead), deal.rules.target) or lead


def _merit(deal: Deal, end: State) -> tuple[int, int]:
    """Winning or losing the game counts first, and then the lead gained in points."""
    ours, theirs = _points(deal, end)
    if end.result is None:
        return 0, ours - theirs
    return 1 if end.result.side == deal.rules.side_of(deal.seat) else -1, ours - theirs
