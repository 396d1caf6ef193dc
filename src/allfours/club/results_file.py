"""Results as CSV, read as spreadsheets and people save it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from allfours.club import names
from allfours.club.assignment import MAX_FIGURE
from allfours.club.names import BYE
from allfours.club.results_layout import (
    DECIDER_COLUMNS,
    ENDS,
    FORFEIT,
    NOT_UTF8,
    ResultsError,
    by_side,
    records,
)
from allfours.club.standings import Points, PointsResult, Result
from allfours.core.errors import quoted
from allfours.core.grammar import listing, plural

MAX_FILE = 2_000_000
"""Characters. A league of 128 teams with the longest names takes under a million."""
MAX_TEAMS = 512
_WHOLE = re.compile(r"([+-]?\d{1,9})(?:[.,]0{1,2})?")
_DASHES = ("", "-", "–", "—")


class Row(NamedTuple):
    line: int
    round: str
    group: str
    result: Result | PointsResult | Points


class ResultsFile(NamedTuple):
    rows: list[Row]
    """A file of players' points has a Result only for a decider."""
    notes: list[str]
    """What may be a mistake, though the file can be read."""


def read(text: str, most_names: int = MAX_TEAMS) -> ResultsFile:
    """Raises ResultsError, with every bad row."""
    if len(text) > MAX_FILE:
        raise ResultsError(f"it is longer than {MAX_FILE:,} characters")
    spellings, rows, faults, unplayed, averaged = _Spellings(), [], [], [], []
    for line, cells in records(text):
        try:
            read_row = (
                _league_match if "home_points" in cells else _match if "home" in cells else _points
            )
            if cells.get(DECIDER_COLUMNS[0]):
                played = (cells.get(name, "") for name in DECIDER_COLUMNS)
                cells |= zip(
                    Result._fields,
                    (cells.get("player", cells.get("home", "")), *played),
                    strict=False,
                )
                read_row = _match
            if result := read_row(by_side(cells), spellings, line):
                rows.append(Row(line, cells.get("round", ""), cells.get("group", ""), result))
                if isinstance(result, PointsResult) and None in result and _has_points(cells):
                    averaged.append(
                        f"line {line}: a bye or a walkover is worth the team's average, not this"
                    )
            else:
                unplayed.append(line)
        except ValueError as error:
            faults.append(f"line {line}: {error}")
    if faults:
        raise ResultsError(*faults)
    if len(spellings.first) > most_names:
        raise ResultsError(f"it has more than {most_names} names")
    notes = [*spellings.notes(rows), *_repeats(rows), *averaged]
    if unplayed:
        where = listing([*map(str, unplayed[:5]), *(["others"] if unplayed[5:] else [])])
        notes.append(f"left out for having no score: {plural(len(unplayed), 'line')} {where}")
    return ResultsFile(_with_targets(rows), notes)


class _Spellings:
    """Each name is taken as it was first spelt."""

    def __init__(self) -> None:
        self.first: dict[str, str] = {}
        self._lines: dict[str, int] = {}

    def of(self, name: str, line: int) -> str:
        if "\ufffd" in name:
            raise ValueError(f"“{name}” {NOT_UTF8}")
        if len(name) > 4 * names.MAX_NAME:
            raise ValueError(f"{quoted(name)} is too long for a name")
        self._lines.setdefault(name, line)
        return self.first.setdefault(names.identity(name), name)

    def notes(self, rows: list[Row]) -> Iterator[str]:
        def placed(name: str) -> str:
            return f"“{name}” (line {self._lines[name]})"

        for name in self._lines:
            if name != (first := self.first[names.identity(name)]):
                yield f"{placed(first)} and {placed(name)} are two spellings, counted as one"
        met = {
            frozenset((result.home, result.away or ""))
            for *_, result in rows
            if not isinstance(result, Points)
        }
        for one, other in names.lookalikes(self.first.values(), met):
            yield f"{placed(one)} and {placed(other)} may be two spellings, but are counted apart"


def _teams(
    cells: Mapping[str, str], figures: Sequence[str], spellings: _Spellings, line: int
) -> dict[str, str]:
    """By their ends. Empty for a match that is yet to be played, or for a heading or a remark."""
    ends = [end for end in ENDS if names.identity(cells[end]) != BYE]
    if len(ends) == 2 and all(cells.get(column, "") in _DASHES for column in figures):
        return {}
    if not ends:
        raise ValueError("both sides are byes")
    for end in ends:
        if not cells[end]:
            raise ValueError(f"there is no {end} team; for a bye, write bye")
    teams = {end: spellings.of(cells[end], line) for end in ends}
    if len(set(teams.values())) < len(ends):
        raise ValueError(f"“{teams['home']}” cannot play itself")
    return teams


def _has_points(cells: Mapping[str, str]) -> bool:
    """Raises ValueError."""
    typed = (name for name in PointsResult._fields[2:] if cells[name].casefold() != FORFEIT)
    return any(_number(cells, name, least=-MAX_FIGURE) for name in typed)


def _league_match(
    cells: Mapping[str, str], spellings: _Spellings, line: int
) -> PointsResult | None:
    columns = PointsResult._fields[2:]
    teams = list(_teams(cells, columns, spellings, line).values())
    if len(teams) < 2:
        return PointsResult(teams[0], None) if teams else None
    came = [cells[column].casefold() != FORFEIT for column in columns]
    if not all(came):
        return PointsResult(teams[0], teams[1], *(0 if each else None for each in came))
    points = [_number(cells, column, least=-MAX_FIGURE) for column in columns]
    if None in points:
        raise ValueError(f"{columns[points.index(None)]} is empty")
    return PointsResult(teams[0], teams[1], *points)


def _match(cells: Mapping[str, str], spellings: _Spellings, line: int) -> Result | None:
    if not (by_end := _teams(cells, Result._fields[2:], spellings, line)):
        return None
    ends, teams = list(by_end), list(by_end.values())
    absent = [cells[f"{end}_games"].casefold() == FORFEIT for end in ends]
    games = [0 if absent[n] else _number(cells, f"{end}_games") for n, end in enumerate(ends)]
    if len(teams) == 1:
        return Result(teams[0], None, games[0] or 0)
    jacks = [_number(cells, f"{end}_jacks") or 0 for end in ends]
    if games[0] is None or games[1] is None:
        raise ValueError(f"{ends[games.index(None)]}_games is empty")
    if games[0] == games[1] and not all(absent):
        advice = "" if games[0] else f"; if neither came, write {FORFEIT} for the games of both"
        raise ValueError(f"both teams have {games[0]} games, and a match needs a winner{advice}")
    return Result(teams[0], teams[1], games[0], games[1], *jacks)


def _points(cells: Mapping[str, str], spellings: _Spellings, line: int) -> Points | None:
    if not cells["player"]:
        if cells["points"]:
            raise ValueError("there is no player")
        return None
    player = spellings.of(cells["player"], line)
    if BYE in (cells["points"].casefold(), cells.get("table", "").casefold()):
        return Points(player, None)
    points = _number(cells, "points", least=-MAX_FIGURE)
    return None if points is None else Points(player, points)


def _number(cells: Mapping[str, str], column: str, least: int = 0) -> int | None:
    typed = cells.get(column, "").replace("−", "-").replace("–", "-")
    if typed in _DASHES:
        return None
    whole = _WHOLE.fullmatch(typed)
    if whole is None or not least <= int(whole[1]) <= MAX_FIGURE:
        span = f"from {least} to {MAX_FIGURE}"
        raise ValueError(f"{column} must be a whole number {span}, not {quoted(typed)}")
    return int(whole[1])


def _with_targets(rows: list[Row]) -> list[Row]:
    """A bye with no games is worth the target, if every match shows the same one."""
    matches = [row.result for row in rows if isinstance(row.result, Result)]
    targets = {max(each.home_games, each.away_games) for each in matches} - {0}

    def filled(row: Row) -> Row:
        if not isinstance(row.result, Result) or row.result.away or row.result.home_games:
            return row
        if len(targets) != 1:
            raise ResultsError(f"line {row.line}: give the bye its games, which are the target")
        return row._replace(result=row.result._replace(home_games=min(targets)))

    return list(map(filled, rows))


def _repeats(rows: list[Row]) -> Iterator[str]:
    """Byes may well be alike, and so may a player's points where no round is named."""
    first: dict[object, int] = {}
    for row in rows:
        is_unique = row.round if isinstance(row.result, Points) else row.result.away
        if is_unique and (earlier := first.setdefault(row[1:], row.line)) != row.line:
            yield f"line {row.line} is the same as line {earlier}, and both are counted"
