"""A tournament's results, to and from a results file."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from allfours.club import names
from allfours.club.assignment import Score
from allfours.club.names import BYE
from allfours.club.results_file import Row
from allfours.club.results_layout import (
    DECIDER_COLUMNS,
    FORFEIT,
    LINE_UP_COLUMNS,
    MATCH_COLUMNS,
    PLAYER_COLUMNS,
    POINTS_COLUMNS,
    ResultsError,
    write,
)
from allfours.club.standings import Points, PointsResult, Result
from allfours.club.tournament.changes import Change, carried_out
from allfours.club.tournament.entries import Entry, LinedUp
from allfours.club.tournament.match import Match, Stage
from allfours.club.tournament.organising import give_result, give_walkover
from allfours.club.tournament.plan import Plan
from allfours.club.tournament.progress import Progress, progress_of
from allfours.club.tournament.rosters import who_played
from allfours.club.tournament.state import Tournament
from allfours.club.tournament.wording import group_name, side_name
from allfours.log.errors import Refusal

_Found = tuple[list[Row], Match, Score]


def exported(tournament: Tournament) -> str:
    progress = progress_of(tournament)
    rows: list[Sequence[str | int | None]] = []
    if tournament.plan.progressive:
        for match in progress.counted("table"):
            stations = tournament.calls.get(match.key)
            table = BYE if match.unopposed else stations[-1] + 1 if stations else None
            rows += [(match.label, table, *each) for each in progress.points_in(match)]
        return _with_deciders(progress, PLAYER_COLUMNS, rows)
    plan, has_line_ups = tournament.plan, bool(tournament.line_ups)
    columns = (*columns_for(plan), *LINE_UP_COLUMNS * has_line_ups)
    later: Sequence[Stage] = () if plan.by_points else ("tie", "bracket", "decider")
    for match in progress.counted("group", *later):
        people = [who_played(tournament, match, each) for each in match.entrants]
        played = [*people, ""][: 2 * has_line_ups]
        rows += [(match.label, *cells, *played) for cells in _cells(progress, match)]
    return _with_deciders(progress, columns, rows) if plan.by_points else write(columns, rows)


def _with_deciders(
    progress: Progress, columns: Sequence[str], rows: list[Sequence[str | int | None]]
) -> str:
    """A decider is one game, so where points rank it has columns of its own."""
    deciders = []
    for match in progress.counted("decider"):
        for result in (each for each in progress.results_in(match) if each.away):
            cells = {"round": match.label, "player": result.home, "home": result.home}
            deciders.append((*map(cells.get, columns), result.away, *_figures(result)[:2]))
    if not deciders:
        return write(columns, rows)
    padded = [(*row, *[None] * len(DECIDER_COLUMNS)) for row in rows]
    return write((*columns, *DECIDER_COLUMNS), [*padded, *deciders])


def columns_for(plan: Plan) -> Sequence[str]:
    return (
        PLAYER_COLUMNS if plan.progressive else POINTS_COLUMNS if plan.by_points else MATCH_COLUMNS
    )


def _cells(progress: Progress, match: Match) -> Iterator[Sequence[str | int | None]]:
    if progress.plan.by_points:
        for home, away, *points in progress.points_results_in(match):
            absent = FORFEIT if away else None
            yield home, away or BYE, *(absent if each is None else each for each in points)
        return
    group = group_name(progress, match.group) if match.stage == "group" else ""
    for result in progress.results_in(match):
        yield group, result.home, result.away or BYE, *_figures(result)


def _figures(result: Result) -> Sequence[str | int | None]:
    if result.away is None:
        return result.home_games, None, None, None
    return result[2:] if result.home_games or result.away_games else (FORFEIT, FORFEIT, None, None)


def imported(tournament: Tournament, rows: Sequence[Row]) -> Change:
    """All of the rows, or a ResultsError. Byes are passed over, since they come by themselves."""
    spelt = _spellings(tournament.names)
    waiting = [_as_entered(spelt, row) for row in _known(tournament, spelt, rows)]
    made: list[Entry] = []
    taken: set[str] = set()
    # A later round can be found only once the results before it are in.
    while found := list(_find(progress_of(tournament), waiting, taken)):
        earliest = min(_order(match) for _, match, _ in found)
        entries, faults, lines = [], [], set()
        for used, match, score in (each for each in found if _order(each[1]) == earliest):
            taken.add(match.key)
            lines |= {row.line for row in used}
            try:
                entries += (ruled := _entered(tournament, match, score))
                entries += _nobody_named(tournament, match) if ruled else []
            except Refusal as refusal:
                faults.append(f"line {used[0].line}: {str(refusal).rstrip('.')}")
        if faults:
            raise ResultsError(*faults)
        entries, tournament = carried_out(tournament, entries)
        made += entries
        waiting = [row for row in waiting if row.line not in lines]
    if waiting:
        raise ResultsError(*map(_unplaced, waiting))
    return Change(made, tournament)


def _entered(tournament: Tournament, match: Match, score: Score) -> list[Entry]:
    if score == match.result:
        return []
    if match.terms.deals and not score.deals:
        came = score.games.index(1) if any(score.games) else None
        return give_walkover(tournament, match.key, came)
    if match.terms.deals or any(score.games):
        return give_result(tournament, match.key, score)
    return give_walkover(tournament, match.key, None)


def _nobody_named(tournament: Tournament, match: Match) -> list[Entry]:
    """A file's result must not be put down to a team's usual players."""
    teams = (each for each in match.entrants if each in tournament.rosters)
    return [
        LinedUp(match.key, n, (), ()) for n in teams if (match.key, n) not in tournament.line_ups
    ]


def _order(match: Match) -> tuple[bool, int]:
    return bool(match.node), match.round if match.is_earned else 0


def _names_in(row: Row) -> list[str]:
    return [name for name in row.result[:2] if isinstance(name, str)]


def _spellings(entered: Sequence[str]) -> dict[str, str]:
    """Each entrant by its identity, and by the number that a spreadsheet makes of one like 007."""
    numbers = {name: str(int(name.lstrip("'"))) for name in entered if name.lstrip("'").isdecimal()}
    counts = Counter(numbers.values())
    spelt = {number: name for name, number in numbers.items() if counts[number] == 1}
    return spelt | {names.identity(name): name for name in entered}


def _known(tournament: Tournament, spelt: Mapping[str, str], rows: Sequence[Row]) -> list[Row]:
    plan = tournament.plan
    kind = Points if plan.progressive else PointsResult if plan.by_points else Result
    kinds = {type(row.result) for row in rows}
    if rows and (kind not in kinds or (Points in kinds and not plan.progressive)):
        raise ResultsError(f"this tournament's columns are {', '.join(columns_for(plan))}")
    faults = {}
    for row in rows:
        for name in _names_in(row):
            if names.identity(name) not in spelt and name not in faults:
                guess = names.closest(name, tournament.names)
                advice = f"; is it another spelling of “{guess}”?" if guess else ""
                faults[name] = f"line {row.line}: “{name}” is not entered{advice}"
    if faults:
        raise ResultsError(*faults.values())
    return [row for row in rows if row.result[1] is not None]


def _as_entered(spelt: Mapping[str, str], row: Row) -> Row:
    first, *second = (spelt[names.identity(name)] for name in _names_in(row))
    if isinstance(row.result, Points):
        return row._replace(result=row.result._replace(player=first))
    return row._replace(result=row.result._replace(home=first, away=second[0]))


def _find(progress: Progress, rows: list[Row], taken: set[str]) -> Iterator[_Found]:
    yield from _find_tables(progress, [r for r in rows if isinstance(r.result, Points)], taken)
    yield from _find_matches(progress, [r for r in rows if not isinstance(r.result, Points)], taken)


def _find_matches(progress: Progress, rows: list[Row], taken: set[str]) -> Iterator[_Found]:
    """Teams can meet twice. A row is for the round or stage that it names, or else the first."""
    stages = {names.identity(match.label): match.stage for match in progress.matches}
    between = defaultdict(list)
    for match in progress.by_key.values():
        if match.key not in taken and match.stage != "table":
            between[frozenset(progress.names[each] for each in match.entrants)].append(match)
    for row in rows:
        result = row.result
        assert not isinstance(result, Points)
        label, meetings = names.identity(row.round), between[frozenset(_names_in(row))]
        stage, for_points = stages.get(label), isinstance(result, PointsResult)
        fitting = [
            m for m in meetings if stage in (None, m.stage) and bool(m.terms.deals) == for_points
        ]
        if fitting:
            order = 1 if side_name(progress, fitting[0].sides[0]) == result.home else -1
            score = _score(result, fitting[0], order)
            match = _meeting(row, fitting, score)
            meetings.remove(match)
            yield [row], match, score


def _meeting(row: Row, fitting: list[Match], score: Score) -> Match:
    """Twice round, a new result must not be taken for a correction of the first."""
    legs = [each for each in fitting if each.stage == "group"]
    if len(legs) < 2:
        return fitting[0]
    number = "".join(filter(str.isdecimal, row.round))
    meant = [m for m in legs if str(m.round) == number] or [m for m in legs if m.result == score]
    if not meant and any(each.result for each in legs):
        rounds = f"{legs[0].round} or {legs[1].round}"
        raise ResultsError(f"line {row.line}: those teams meet twice, so give its round, {rounds}")
    return (meant or legs)[0]


def _score(result: Result | PointsResult, match: Match, order: int) -> Score:
    """A walkover in a league by points has no deals."""
    if isinstance(result, Result):
        games = (result.home_games, result.away_games)[::order]
        return Score(games, (result.home_jacks, result.away_jacks)[::order], (0, 0))
    points = (result.home_points, result.away_points)[::order]
    if None in points:
        return replace(Score.nil(2), games=tuple(int(each is not None) for each in points))
    return replace(
        Score.nil(2), points=tuple(each or 0 for each in points), deals=match.terms.deals
    )


def _find_tables(progress: Progress, rows: list[Row], taken: set[str]) -> Iterator[_Found]:
    """A table needs a row for one player of each side, or for both."""
    by_seat = {("".join(filter(str.isdecimal, row.round)), row.result[0]): row for row in rows}
    for match in progress.by_key.values():
        if match.stage != "table" or match.key in taken:
            continue
        seats = [
            [(str(match.round), progress.names[n]) for n in side or ()] for side in match.sides
        ]
        sides = [[by_seat[seat] for seat in side if seat in by_seat] for side in seats]
        if all(sides):
            for first, *others in sides:
                if others and others[0].result[1] != first.result[1]:
                    lines = f"lines {first.line} and {others[0].line}"
                    raise ResultsError(f"{lines}: partners must have the same points")
            points = tuple(int(side[0].result[1] or 0) for side in sides)
            score = replace(Score.nil(len(sides)), points=points, deals=match.terms.deals)
            yield [row for side in sides for row in side], match, score


def _unplaced(row: Row) -> str:
    if isinstance(row.result, Points):
        fault = f"“{row.result.player}” has no table in that round with points for every side"
    else:
        fault = f"the draw has no match left between “{row.result.home}” and “{row.result.away}”"
    return f"line {row.line}: {fault}"
