"""The review of a visitor's own finished game, and trying again from a moment of it."""

from contextlib import suppress
from functools import partial

from allfours.analysis.practice import Practice
from allfours.core.text.record import Record
from allfours.history.statistics import LOST, WON
from allfours.log.errors import Refusal
from allfours.log.json import read_json
from allfours.present.coach.judging import MAX_DEALS, accuracy_json, judge_further
from allfours.present.coach.messages import Judging
from allfours.present.review import review
from allfours.present.review.practice import hint_after, practice_at, replies
from allfours.present.shared.characters import names_in
from allfours.present.shared.finished_games import find_game, find_own_game
from allfours.present.shared.replies import Answer, data, page
from allfours.present.shared.routing import Routes, integer
from allfours.present.shared.visit import Visit, ask_coach, read_form, require_no_live_game

routes = Routes()
_MOST_ACTIONS = 4000


async def _find(visit: Visit, game_id: str, named: str | None = None) -> tuple[Record, int]:
    record, seat = await find_own_game(visit, game_id, named)
    if len(record.deals) > MAX_DEALS:
        too_long = f"This page reviews up to {MAX_DEALS} deals. Download the record"
        raise Refusal(f"{too_long} and give it to “allfours review”.", "oversized")
    return record, seat


@routes.get("/games/{game_id}/review")
async def review_page(visit: Visit, game_id: str) -> Answer:
    record, seat = await _find(visit, game_id)
    shown = {"title": record.rules.title, "names": names_in(record), "deals": len(record.deals)}
    return page("review/review.html", 200, game_id=game_id, seat=seat, **shown)


@routes.get("/games/{game_id}/review/{seat}")
async def review_further(visit: Visit, game_id: str, seat: str) -> Answer:
    """Each request does one more job, so that a long game takes its turn with others' hints."""
    record, reviewed_seat = await _find(visit, game_id, seat)
    done, have = visit.reviewed(game_id), integer(visit.query.get("have", "0"))
    stored, _ = await find_game(visit, game_id)
    if (job := review.next_job(record, reviewed_seat, done)) and stored.seat in job.seats:
        judged = await judge_further(visit, stored, record, have=job.number - 1)
        done.update(await visit.aside(partial(review.kept, record, stored.seat, judged, set(done))))
    elif job:
        done.update(await ask_coach(visit, job.run))
    progress = partial(review.progress, record, names_in(record), reviewed_seat, dict(done), have)
    told = await visit.aside(progress)
    if reviewed_seat == stored.seat and stored.outcome in (WON, LOST):
        # Resigning and leaving overrule the cards.
        told["headline"] = "You won" if stored.outcome == WON else "You lost"
    return await visit.aside(partial(data, told))


@routes.post("/games/{game_id}/judge")
async def judge(visit: Visit, game_id: str) -> Answer:
    await read_form(visit)
    judged = await judge_further(visit, *await find_game(visit, game_id))
    worst = max(judged.lapses, key=lambda lapse: lapse.cost, default=None)
    told: Judging = {
        "done": judged.done / judged.deals,
        "accuracy": accuracy_json(judged.tallies),
        "worst": worst and f"/games/{game_id}/review#{worst.deal}.{worst.step}",
    }
    return data(told)


@routes.get("/games/{game_id}/again")
async def again_page(visit: Visit, game_id: str) -> Answer:
    deal, step = integer(visit.query.get("deal")), integer(visit.query.get("step"))
    record, _ = await _find(visit, game_id)
    practice = practice_at(record, deal, step, seed=0)
    moment = {"deal": deal, "step": step, "seat": practice.seat, "level": practice.level}
    return page("review/again.html", 200, game_id=game_id, title=record.rules.title, **moment)


@routes.post("/games/{game_id}/again")
async def carry_on(visit: Visit, game_id: str) -> Answer:
    return data(await ask_coach(visit, partial(replies, *await _attempt(visit, game_id))))


@routes.post("/games/{game_id}/again/hint")
async def hint(visit: Visit, game_id: str) -> Answer:
    await require_no_live_game(visit)
    return data(await ask_coach(visit, partial(hint_after, *await _attempt(visit, game_id))))


async def _attempt(visit: Visit, game_id: str) -> tuple[Practice, list[str]]:
    """A game that is being tried again comes whole, since it is nowhere but in the browser."""
    record, _ = await _find(visit, game_id)
    with suppress(ValueError):
        match read_json(await visit.body(16 * _MOST_ACTIONS)):
            case {"deal": deal, "step": step, "seed": seed, "actions": [*actions]}:
                if len(actions) <= _MOST_ACTIONS and all(type(each) is str for each in actions):
                    numbers = [int(str(each)) for each in (deal, step, seed)]  # Some come as text.
                    return practice_at(record, *numbers), actions
    raise Refusal(f"Send deal, step, seed and up to {_MOST_ACTIONS} actions.")
