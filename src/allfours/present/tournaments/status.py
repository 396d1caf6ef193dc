"""What a table's phones are told of their match, so that they can follow the tournament."""

from dataclasses import asdict

from allfours.club.tournament import reporting
from allfours.club.tournament.match import Match
from allfours.club.tournament.progress import Progress, progress_of
from allfours.club.tournament.reporting import Posting
from allfours.club.tournament.reports import Reports
from allfours.club.tournament.state import Tournament
from allfours.club.tournament.wording import side_name
from allfours.present.scorekeeper.messages import MatchStatus


def status_of(
    tournament: Tournament, posting: Posting, sheet: str = "", restarts: int | None = None
) -> MatchStatus:
    """As it bears on that sheet."""
    progress, (match, part, _) = progress_of(tournament), posting
    key, reports = match.key, Reports(tournament, match)
    rival = reports.rival(part, sheet)
    return {
        "names": [side_name(progress, side) for side in match.sides],
        "over": match.done,
        "disputed": bool(reports.claims),
        "result": asdict(match.result) if match.result else None,
        "halted": _why_halted(progress, match),
        "here": asdict(reports.here(part)),
        "elsewhere": asdict(reports.elsewhere(part)),
        "rival": {"score": asdict(rival.score), "wasFirst": reports.came_before(rival, sheet)}
        if rival
        else None,
        "rulings": tournament.rulings.get(key, 0),
        "restarts": tournament.restarts.get(key, 0),
        "resumed": key in tournament.resumed,
        "putAside": reporting.is_put_aside(tournament, key, sheet, restarts),
    }


def _why_halted(progress: Progress, match: Match) -> str | None:
    """Where there is no score to keep, and no result of play to show."""
    if match.pending:
        online = progress.tournament.is_online(match.key)
        return "This match is now played online" if online else None
    if match.off:
        return "This match is off, after a withdrawal"
    if match.result and not match.walkover:
        return None
    if not match.winner:
        return "Neither side came, so neither wins"
    if match.stage == "table":
        return "This table is off, since a player has withdrawn"
    return f"A walkover for {side_name(progress, match.winner)}"
