"""The dates of a league's rounds. They are by the hall's own clock, so they have no time zone."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from allfours.club.tournament import entries as log
from allfours.club.tournament.entries import Entry
from allfours.club.tournament.match import Match
from allfours.club.tournament.progress import Progress, progress_of
from allfours.club.tournament.state import Tournament
from allfours.log.errors import Refusal

_YEARS = range(2000, 2200)


def when_from(day: str, hour: str) -> str:
    """As it is stored. Raises Refusal."""
    try:
        on, at = date.fromisoformat(day.strip()), hour.strip() and time.fromisoformat(hour.strip())
    except ValueError:
        raise Refusal("Give the date as 2027-01-31, and any time as 19:30.") from None
    if on.year not in _YEARS:
        raise Refusal(f"The year must be from {_YEARS[0]} to {_YEARS[-1]}.")
    return f"{on}T{at:%H:%M}" if at else str(on)


def moment_of(when: str) -> date | datetime:
    return datetime.fromisoformat(when) if "T" in when else date.fromisoformat(when)


def day_of(when: str) -> date:
    return date.fromisoformat(when[:10])


def in_words(when: str) -> str:
    day = day_of(when)
    return f"{day:%A} {day.day} {day:%B}" + f", {when[11:]}" * ("T" in when)


def _shifted(when: str, by: timedelta) -> str:
    return (datetime.fromisoformat(when) + by).isoformat()[: len(when)]


class Nights(NamedTuple):
    first: str
    weeks_apart: int = 1
    rounds_each: int = 1

    def dated(self, rounds: int) -> Iterator[Entry]:
        for number in range(rounds):
            later = timedelta(weeks=number // self.rounds_each * self.weeks_apart)
            yield log.Dated(number + 1, _shifted(self.first, later))


def continued(tournament: Tournament, rounds: int) -> list[Entry]:
    """Dates for the rounds that a late entry adds: a round a week, after the last."""
    had = len(progress_of(tournament).turn_of)
    if had not in tournament.dates:
        return []
    last = max(each.when for each in tournament.dates.values())
    added = range(had + 1, rounds + 1)
    return [log.Dated(number, _shifted(last, timedelta(weeks=number - had))) for number in added]


def find_round(tournament: Tournament, number: int) -> log.Dated:
    if tournament.plan.progressive or number not in progress_of(tournament).turn_of:
        raise Refusal("There is no such round to date.")
    return tournament.dates.get(number, log.Dated(number, ""))


def set_date(tournament: Tournament, number: int, when: str, *, with_later: bool) -> list[Entry]:
    """`with_later` moves the rounds after it by as much."""
    old = find_round(tournament, number)
    dated = [log.Dated(number, when)]
    if with_later and old.when and when:
        common = min(len(when), len(old.when))
        by = datetime.fromisoformat(when[:common]) - datetime.fromisoformat(old.when[:common])
        later = (each for each in tournament.dates.values() if not each.postponed)
        dated += [
            log.Dated(each.round, _shifted(each.when, by))
            for each in later
            if (each.when, each.round) > (old.when, number)
        ]
    return _redated(tournament, dated)


def postpone(tournament: Tournament, number: int) -> list[Entry]:
    if not (when := find_round(tournament, number).when):
        raise Refusal("That round has no date to be put off from.")
    return _redated(tournament, [log.Dated(number, when, postponed=True)])


def _redated(tournament: Tournament, dated: list[log.Dated]) -> list[Entry]:
    """A match that has not begun gives up its table if another of its teams' now comes first."""
    entries: list[Entry] = [each for each in dated if each != find_round(tournament, each.round)]
    progress, busy = progress_of(tournament.after(entries)), set[int]()
    for match in (each for each in progress.matches if each.pending):
        station, waits = progress.station_of.get(match.key), match.postponed
        waits = waits or not busy.isdisjoint(match.entrants)
        if station is not None and waits and not tournament.has_begun(match.key):
            entries.append(log.Vacated(station))
        busy.update(() if match.postponed else match.entrants)
    return entries


def date_of(progress: Progress, match: Match) -> str:
    """Empty if it has none, or is postponed."""
    dated = progress.tournament.dates.get(match.round)
    return dated.when if dated and match.stage == "group" and not dated.postponed else ""


def next_night(progress: Progress) -> list[Match]:
    """It goes by the results and not the clock, and passes over a match that was left behind."""
    nights: dict[str, list[Match]] = {}
    for match in progress.matches:
        if when := date_of(progress, match):
            nights.setdefault(when[:10], []).append(match)
    played = (day for day, night in nights.items() if any(each.result for each in night))
    reached = max(played, default="")
    coming = [(day, night) for day, night in nights.items() if any(each.pending for each in night)]
    for day, night in coming:
        if day >= reached or 2 * sum(each.pending for each in night) > len(night):
            return night
    return coming[0][1] if coming else []
