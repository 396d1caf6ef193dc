"""A league's dates, for a phone's calendar."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta

from icalendar import Calendar, Event

from allfours.club.tournament.progress import progress_of
from allfours.club.tournament.schedule import moment_of
from allfours.club.tournament.state import Tournament
from allfours.club.tournament.wording import versus

_EVENING = timedelta(hours=2)


def calendar_of(tournament: Tournament, tournament_id: str, link: str) -> str:
    """A round keeps its UID, so loading the file again moves it."""
    progress, title, fixtures = progress_of(tournament), tournament.plan.title, defaultdict(list)
    for match in progress.by_key.values():
        if match.stage == "group" and not match.off:
            fixtures[match.round].append(versus(progress, match))
    calendar = Calendar(version="2.0", prodid="-//allfours//league//EN")
    calendar.add("x-wr-calname", title)
    for number, dated in sorted(tournament.dates.items()):
        event, start = Event(), moment_of(dated.when)
        fields = {
            "uid": f"{tournament_id}-{number}@allfours",
            "sequence": tournament.datings[number],
            "dtstamp": datetime.now(UTC),
            "dtstart": start,
            "duration": _EVENING if isinstance(start, datetime) else timedelta(days=1),
            "summary": f"{title}, round {number}" + " (postponed)" * dated.postponed,
            "status": "CANCELLED" if dated.postponed else "CONFIRMED",
            "description": "\n".join(fixtures[number]),
            "url": link,
        }
        for name, value in fields.items():
            event.add(name, value)
        calendar.add_component(event)
    return bytes(calendar.to_ical()).decode()
