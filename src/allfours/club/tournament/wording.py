"""What sides, matches and scores are called."""

from string import ascii_uppercase

from allfours.club.assignment import Score
from allfours.club.tournament.entries import Side
from allfours.club.tournament.match import Match, figures_of
from allfours.club.tournament.progress import Progress
from allfours.club.tournament.ties import Tie
from allfours.core.grammar import counted, listing


def side_name(progress: Progress, side: Side | None) -> str:
    return " & ".join(progress.names[each] for each in side or ())


def group_name(progress: Progress, group: int) -> str:
    """Empty where there are no groups to tell apart."""
    if (count := len(progress.members)) < 2:
        return ""
    return ascii_uppercase[group] if count <= len(ascii_uppercase) else str(group + 1)


def stage_name(progress: Progress, match: Match) -> str:
    group = match.stage in ("group", "tie") and group_name(progress, match.group)
    return f"Group {group}, {match.label.lower()}" if group else match.label


def versus(progress: Progress, match: Match) -> str:
    return " v ".join(side_name(progress, side) or "an earlier winner" for side in match.sides)


def scoreline(progress: Progress, match: Match, score: Score) -> str:
    if match.terms.deals and match.walkover and score == match.result:
        return f"the walkover in {versus(progress, match)}"
    figures = zip(match.sides, figures_of(score, match.terms), strict=True)
    line = ", ".join(f"{side_name(progress, side)} {figure}" for side, figure in figures)
    if any(score.jacks) and progress.plan.tallies_jacks:
        line += f" (hang jacks {'–'.join(map(str, score.jacks))})"
    return line


def tables_name(progress: Progress, station: int) -> str:
    tables = progress.tables_of(station)
    return f"Table {tables[0]}" if len(tables) == 1 else f"Tables {tables[0]}–{tables[-1]}"


def tie_words(progress: Progress, tie: Tie) -> str:
    teams = [progress.names[each] for each in tie.teams]
    if not tie.places:
        by = "their matches with each other" if tie.parted_by == "meetings" else "their seeds"
        level = "have equal figures" if tie.parted_by == "meetings" else "are level on everything"
        return f"{listing(teams)} {level}, and are parted by {by}."
    level = f"{listing(teams)} are level, even in their matches with each other"
    if tie.parted_by is None:
        return f"{level}, and play off for {counted(tie.places, 'place')}."
    by = "The organiser chose" if tie.parted_by == "choice" else "The tie-break put through"
    return f"{level}. {by} {listing(teams[: tie.places])}."
