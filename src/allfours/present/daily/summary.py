"""A day's result, the text that shares it, and the calendar."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from allfours.core.rules import Rules
from allfours.history.days import DEALS, FIRST_DAY, Try
from allfours.log.json import Json
from allfours.present.daily.playing import comparison, verdict

_SQUARES = {1: "🟩", 0: "⬜", -1: "🟥"}


class Cell(NamedTuple):
    day: date
    attempt: Try | None
    """At the chosen game, or else a finished one at another."""


def day_in_words(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def result(attempt: Try, run: int, everyone: Sequence[Try]) -> Json:
    """Of a try that is done."""
    rules, margins = Rules.preset(attempt.game), attempt.margins
    total = verdict(sum(margins), rules.words.point)
    squares = "".join(_SQUARES[(margin > 0) - (margin < 0)] for margin in margins)
    shared = [f"{rules.title}, {day_in_words(attempt.day)}", squares, total]
    others = [each.margins for each in everyone if each.is_done]
    return {
        "verdict": total,
        "winner": int(sum(margins) < 0),
        "deals": [comparison(attempt, number) for number in range(1, DEALS + 1)],
        "shared": "\n".join([*shared, *[f"{run} days in a row"] * (run > 1)]),
        "players": len(others),
        "crowd": list(map(_crowd, zip(*others, strict=True))) if len(others) > 1 else None,
    }


def _crowd(margins: Sequence[int]) -> Json:
    ahead = sum(each > 0 for each in margins)
    return {"beat": ahead / len(margins), "level": margins.count(0) / len(margins)}


def calendar(tries: Mapping[str, Try], game: str, shown: date, today: date) -> Json:
    """The month of the day that is shown."""
    first = shown.replace(day=1)
    following = (first + timedelta(days=31)).replace(day=1)
    by_day = {each.day: each for each in tries.values() if each.is_done}
    by_day |= {each.day: each for each in tries.values() if each.game == game}
    days = (first + timedelta(days=n) for n in range((following - first).days))
    return {
        "title": f"{first:%B %Y}",
        "blanks": first.weekday(),
        "cells": [Cell(day, by_day.get(day)) for day in days],
        "earlier": first - timedelta(days=1) if first > FIRST_DAY else None,
        "later": following if following <= today else None,
    }
