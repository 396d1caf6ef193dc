"""The day's deals. The date is the player's own, so each request names it."""

from collections.abc import Mapping
from datetime import date
from functools import partial

from allfours.core.errors import IllegalAction
from allfours.core.rules import Rules
from allfours.core.rules.glossary import glossary
from allfours.core.rules.presets import PRESETS
from allfours.core.rules.rulebook import rulebook
from allfours.history import days
from allfours.history.days import DEALS, Line, Try
from allfours.log.errors import Refusal
from allfours.log.json import Json
from allfours.present.daily import playing, summary
from allfours.present.daily.choosing import GAMES
from allfours.present.setup.last_used import own_game
from allfours.present.shared.replies import Answer, data, page
from allfours.present.shared.routing import Routes, integer, required
from allfours.present.shared.visit import Visit, ask_coach, read_form

routes = Routes("/daily")


def _day(text: str | None) -> date:
    try:
        return days.day_from(required(text))
    except ValueError as error:
        raise Refusal(f"There are no deals for that day: {error}.", "missing") from None


def _game(name: str) -> str:
    if name not in GAMES:
        raise Refusal(f"There are daily deals only for {', '.join(GAMES)}.", "missing")
    return name


async def _their_game(visit: Visit, tries: Mapping[str, Try]) -> str:
    """The last that they chose here, or else the nearest to the last that they played."""
    if offered := [each for each in tries.values() if each.game in GAMES]:
        return max(offered, key=lambda each: each.begun_at).game
    return await own_game(visit, GAMES)


@routes.get("")
async def daily_page(visit: Visit) -> Answer:
    return page("daily/daily.html")


@routes.get("/day")
async def day_part(visit: Visit) -> Answer:
    today, tries = _day(visit.query.get("today")), await visit.library.tries()
    day = min(_day(visit.query.get("day", str(today))), today)
    game = _game(visit.query.get("game") or await _their_game(visit, tries))
    attempt = tries.get(days.name_of(day, game))
    return page(
        "daily/parts/day.html",
        day=day,
        today=today,
        date=summary.day_in_words(day),
        game=game,
        games=[PRESETS[name] for name in GAMES],
        margins=attempt.margins if attempt else [],
        begun=attempt is not None,
        calendar=summary.calendar(tries, game, day, today),
        **await _result(visit, attempt, tries, today),
    )


async def _result(visit: Visit, attempt: Try | None, tries: Mapping[str, Try], today: date) -> Json:
    run, result = days.run_of(tries.values(), today), None
    if attempt and attempt.is_done:
        everyone = await visit.friends.everyones_tries(attempt.name) if visit.friends else []
        result = await visit.aside(partial(summary.result, attempt, run, everyone))
    base = visit.friends.address() if visit.friends else ""
    return {"run": run, "result": result, "base": base or ""}


@routes.get("/{day}/{game}")
async def table_page(visit: Visit, day: str, game: str) -> Answer:
    rules = Rules.preset(_game(game))
    return page(
        "daily/table.html",
        day=_day(day),
        game=game,
        title=rules.title,
        sections=rulebook(rules),
        terms=glossary(rules),
    )


@routes.get("/{day}/{game}/result")
async def result_part(visit: Visit, day: str, game: str) -> Answer:
    tries = await visit.library.tries()
    attempt = tries.get(days.name_of(_day(day), _game(game)))
    if not (attempt and attempt.is_done):
        raise Refusal("You have not finished these deals.", "missing")
    shown = await _result(visit, attempt, tries, _day(visit.query.get("today")))
    return page("daily/parts/result.html", day=attempt.day, game=game, **shown)


async def _try(visit: Visit, day: str, game: str, today: str | None) -> Try:
    """The stored one, or else a new one."""
    new = Try(_day(day), _game(game), _day(today), visit.host.clock.now())
    if kept := (await visit.library.tries(new.name)).get(new.name):
        return kept
    if new.day > new.begun_on:
        raise Refusal(f"The deals for {summary.day_in_words(new.day)} come on that day.")
    days.require_room(len(await visit.library.tries()) + 1)
    return new


async def _keep(visit: Visit, before: Try, number: int, line: Line) -> Try:
    """The try as it then stands. What another tab has played meanwhile holds."""
    if (kept := (await visit.library.tries(before.name)).get(before.name, before)) != before:
        return kept
    after = before.with_line(number, line)
    visit.spend("saving", len(line.actions))
    await visit.library.save([after.item])
    return after


@routes.post("/{day}/{game}")
async def carry_on(visit: Visit, day: str, game: str) -> Answer:
    """Makes any choice that is sent, and the bots' replies. Nothing is shown until it is stored."""
    form = await read_form(visit)
    attempt = await _try(visit, day, game, form.get("today"))
    number = min(len(attempt.margins) + 1, DEALS)
    deal, since = playing.as_played(attempt, number), None
    if number > len(attempt.lines):
        since = 0
    elif (form.get("deal"), form.get("step")) == (str(number), str(len(deal.actions))):
        try:
            deal = deal.played([*deal.actions, required(form.get("action"))])
        except IllegalAction as error:
            raise Refusal(f"{error}.") from None
        since = len(deal.actions)
    if since is not None:
        line = playing.line_of(await ask_coach(visit, deal.carried_on))
        attempt = await _keep(visit, attempt, number, line)
        since = since if attempt.lines[number - 1 :] == (line,) else None
    return data(playing.place(attempt, number, since))


@routes.post("/{day}/{game}/{number}")
async def compare(visit: Visit, day: str, game: str, number: str) -> Answer:
    """Has the expert play a deal that the player has finished."""
    attempt, at = (
        await _try(visit, day, game, (await read_form(visit)).get("today")),
        integer(number),
    )
    deal = playing.as_played(attempt, at) if 1 <= at <= len(attempt.lines) else None
    if deal is None or deal.states()[-1].to_act is not None:
        raise Refusal("The expert shows its line once you have played the deal.", "missing")
    if at > len(attempt.margins):
        line = await ask_coach(visit, partial(playing.with_the_experts, deal))
        attempt = await _keep(visit, attempt, at, line)
    if at > len(attempt.margins):
        raise Refusal("Another device began these deals first. Reload the page to carry on.")
    return data(playing.comparison(attempt, at))
