"""The review of a finished game, done in short jobs.

One seat's own turns come first, a deal at a time, and each deal is shown as it is ready. The
other seats' turns follow, since only the account of luck and skill needs them.
"""

from collections.abc import Container, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from allfours.analysis.judging import Judged
from allfours.analysis.review import DealReview, Review, Turn, review_deal
from allfours.analysis.story import Story
from allfours.analysis.wording import percent, plus_or_minus
from allfours.core.rules import Rules
from allfours.core.text.record import Record, RecordedDeal
from allfours.present.coach.judging import accuracy_json
from allfours.present.coach.scenes import choices_json, still_scene
from allfours.present.review.messages import Account, Decision, LedgerLine, Progress

Done = Mapping[tuple[int, int], DealReview]
"""Each seat's part of each deal, by the deal's number and the seat."""


class Job(NamedTuple):
    """A search for a worker to run, whose result is to be added to what is done."""

    rules: Rules
    deal: RecordedDeal
    number: int
    seats: Sequence[int]

    def run(self) -> Done:
        rules, deal, number, seats = self
        return {(number, seat): review_deal(rules, deal, number, [seat]) for seat in seats}


def next_job(record: Record, seat: int, done: Done) -> Job | None:
    for seats in ([seat], range(record.rules.players)):
        for number, deal in enumerate(record.deals, start=1):
            if due := [each for each in seats if (number, each) not in done]:
                return Job(record.rules, deal, number, due)
    return None


def kept(record: Record, seat: int, judged: Judged, known: Container[tuple[int, int]]) -> Done:
    """The parts that the seat's stored judging holds."""
    deals = enumerate(record.deals[: judged.done], start=1)
    return {
        (number, seat): judged.review_of(record.rules, deal, number)
        for number, deal in deals
        if (number, seat) not in known
    }


def progress(
    record: Record, names: Sequence[str], seat: int, done: Done, have: int = 0
) -> Progress:
    """The seat's deals that are ready, after the first `have`, and in the end the whole review."""
    rules, numbers = record.rules, range(1, len(record.deals) + 1)
    ready = [done[number, seat] for number in takewhile(lambda n: (n, seat) in done, numbers)]
    winner, side = ready[-1].winner if len(ready) == len(numbers) else None, rules.side_of(seat)
    so_far = Review(rules, tuple(ready), record.bot_played)
    graph = so_far.graph(seat)
    places = {(point.deal, point.turn.step): at for at, point in enumerate(graph) if point.turn}
    told: Progress = {
        "done": len(done) / (len(numbers) * rules.players),
        "headline": "Unfinished" if winner is None else "You won" if winner == side else "You lost",
        "accuracy": accuracy_json(so_far.tallies(seat)),
        "start": percent(graph[0].chance),
        "end": percent(graph[-1].chance),
        "graph": [{"deal": point.deal, "chance": point.chance} for point in graph],
        "deals": [
            {
                "deal": number,
                "verdict": deal.verdict(seat),
                "decisions": [
                    _decision(turn, names, places[number, turn.step])
                    for turn in deal.turns
                    if turn.is_worth_listing and turn.place not in so_far.by_bots
                ],
            }
            for number, deal in enumerate(ready, start=1)
            if number > have
        ],
    }
    if next_job(record, seat, done) is None:
        seats = range(rules.players)
        deals = (DealReview.joined([done[number, each] for each in seats]) for number in numbers)
        told["review"] = _account(Review(rules, tuple(deals)), seat)
    return told


def _account(review: Review, seat: int) -> Account:
    ledger = review.ledger(seat)
    lines: list[LedgerLine] = [
        {"name": name, "gain": gain, "text": plus_or_minus(100 * gain)}
        for name, gain in ledger.lines(review.rules)
    ]
    return {"verdict": ledger.verdict, "ledger": lines}


def _decision(turn: Turn, names: Sequence[str], point: int) -> Decision:
    view, taken = turn.advice.view, turn.advice.value_of(turn.action)
    return {
        "deal": turn.deal,
        "step": turn.step,
        "seat": turn.seat,
        "point": point,
        "action": turn.action,
        "best": turn.advice.best.action,
        "chance": round(taken.chance, 6),
        "loss": round(taken.loss, 6),
        "mark": turn.mark,
        "reason": turn.reason(names),
        "hindsight": turn.hindsight,
        "choices": choices_json(turn.advice, turn.action),
        "cost": f"−{percent(turn.cost)}" if turn.mark else None,
        "grade": turn.grade,
        "habit": turn.fault.habit(view.rules.words).title if turn.fault else None,
        "scene": still_scene(view, names),
        "hands": [view.ranking.as_held(hand) for hand in turn.hands],
        "link": Story.of(view).link,
    }
