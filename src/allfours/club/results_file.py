"""Results as CSV: read as spreadsheets and people save it, and written so that names stay text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from allfours.club import names
from allfours.club.assignment import MAX_FIGURE
from allfours.club.names import BYE
from allfours.club.standings import Points, Result
from allfours.core.errors import quoted
from allfours.core.rules.options import listing

if TYPE_CHECKING:
    from _csv import Reader

MAX_FILE = 2_000_000
"""Characters. A league of 128 teams with the longest names takes under a million."""
MAX_TEAMS = 512
MATCH_COLUMNS = ("round", "group", *Result._fields)
PLAYER_COLUMNS = ("round", "table", *Points._fields)
_KINDS = ((Result._fields[:4], MATCH_COLUMNS), (Points._fields, PLAYER_COLUMNS))
"""The columns that each kind of file needs, and all that it reads."""
_HEADINGS = {name.replace("_", ""): name for name in (*MATCH_COLUMNS, *PLAYER_COLUMNS)} | {
    "hometeam": "home",
    "awayteam": "away",
}
_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 100
FAULTS_SHOWN = 20
# A spreadsheet would run this as a formula. An apostrophe before it keeps it text.
_FORMULA = re.compile(r"'*[=+\-@]")
_WHOLE = re.compile(r"([+-]?\d{1,9})(?:[.,]0{1,2})?")
_DASHES = ("", "-", "–", "—")


class ResultsError(ValueError):
    """`faults` each name their line, where they have one."""

    def __init__(self, *faults: str) -> None:
        more = len(faults) - FAULTS_SHOWN
        self.faults = [*faults[:FAULTS_SHOWN], *([f"and {more} more"] if more > 0 else [])]
        super().__init__("; ".join(self.faults))


class Row(NamedTuple):
    line: int
    round: str
    group: str
    result: Result | Points


class ResultsFile(NamedTuple):
    rows: list[Row]
    """All of one kind."""
    notes: list[str]
    """What may be a mistake, though the file can be read."""


def write(columns: Sequence[str], rows: Iterable[Sequence[str | int | None]]) -> str:
    """With a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    for row in rows:
        writer.writerow(f"'{c}" if isinstance(c, str) and _FORMULA.match(c) else c for c in row)
    return "\ufeff" + text.getvalue()


def read(text: str, most_names: int = MAX_TEAMS) -> ResultsFile:
    """Raises ResultsError, with every bad row."""
    if len(text) > MAX_FILE:
        raise ResultsError(f"it is longer than {MAX_FILE:,} characters")
    lines = io.StringIO(text.removeprefix("\ufeff"), newline=None).readlines()
    spellings, rows, faults, unplayed = _Spellings(), [], [], []
    for line, cells in _records(lines):
        try:
            if result := (_match if "home" in cells else _points)(cells, spellings, line):
                rows.append(Row(line, cells.get("round", ""), cells.get("group", ""), result))
            else:
                unplayed.append(line)
        except ValueError as error:
            faults.append(f"line {line}: {error}")
    if faults:
        raise ResultsError(*faults)
    if len(spellings.first) > most_names:
        raise ResultsError(f"it has more than {most_names} names")
    notes = [*spellings.notes(rows), *_repeats(rows)]
    if unplayed:
        where = listing([*map(str, unplayed[:5]), *(["others"] if unplayed[5:] else [])])
        notes.append(f"left out for having no score: line{'s' * (len(unplayed) > 1)} {where}")
    return ResultsFile(_with_targets(rows), notes)


def _records(lines: list[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row below the header that has anything in it, by column, with its line."""
    start, delimiter, header = _find_header(lines)
    reader = _reader(lines[start:], delimiter)
    line = start + 1
    try:
        for cells in reader:
            if "".join(cells[len(header) :]).strip():
                raise ResultsError(
                    f"line {line}: it has more cells than the header; "
                    f"put quotes round a name that has {quoted(delimiter)} in it"
                )
            # An open quote would swallow the rows after it.
            if any("\n" in cell and cell.count(delimiter) >= len(header) - 1 for cell in cells):
                raise ResultsError(f"line {line}: a quote is left open")
            found = {name: _text(cell) for name, cell in zip(header, cells, strict=False) if name}
            is_header = all(_columns([cell]) == [name] for name, cell in found.items())
            if any(found.values()) and not is_header:
                yield line, dict.fromkeys(filter(None, header), "") | found
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise ResultsError(f"line {line}: {error}") from None


def _find_header(lines: list[str]) -> tuple[int, str, list[str]]:
    """How many lines end with it, what separates cells, and each cell's column or ""."""
    nearest: list[str] = []
    filled = (each for each in enumerate(lines, 1) if each[1].strip(f"{_DELIMITERS} \n"))
    for _, (number, line) in zip(range(_HEADER_WITHIN), filled, strict=False):
        for delimiter in _DELIMITERS:
            try:
                header = _columns(next(_reader([line], delimiter)))
            except csv.Error as error:
                raise ResultsError(f"line {number}: {error}") from None
            for needed, known in _KINDS:
                if set(needed) <= set(header):
                    header = [name if name in known else "" for name in header]
                    _check_header(header, line, number)
                    return number, delimiter, header
            nearest = max(nearest, list(filter(None, header)), key=len)
    if len(nearest) > 1:
        missing = [name for name in _KINDS["player" in nearest][0] if name not in nearest]
        raise ResultsError(f"the header has no column for {listing(missing, 'or')}")
    raise ResultsError(f"no row names the columns {listing(_KINDS[0][0])}")


def _check_header(header: list[str], line: str, number: int) -> None:
    if twice := [name for name, count in Counter(header).items() if name and count > 1]:
        raise ResultsError(f"line {number}: there are two columns for {twice[0]}")
    missing = [name for name in Result._fields[4:] if name not in header]
    if missing and "home" in header and "jack" in line.lower():
        raise ResultsError(f"line {number}: no column is called {missing[0]}")


def _reader(lines: list[str], delimiter: str) -> "Reader":
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t")


def _columns(cells: Iterable[str]) -> list[str]:
    return [_HEADINGS.get("".join(filter(str.isalnum, cell)).lower(), "") for cell in cells]


def _text(cell: str) -> str:
    text = names.tidy(cell)
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


class _Spellings:
    """Each name is taken as it was first spelt."""

    def __init__(self) -> None:
        self.first: dict[str, str] = {}
        self._lines: dict[str, int] = {}

    def of(self, name: str, line: int) -> str:
        if "\ufffd" in name:
            raise ValueError(f"“{name}” is not UTF-8 text; save the file as UTF-8")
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
            if isinstance(result, Result)
        }
        for one, other in names.lookalikes(self.first.values(), met):
            yield f"{placed(one)} and {placed(other)} may be two spellings, but are counted apart"


def _match(cells: Mapping[str, str], spellings: _Spellings, line: int) -> Result | None:
    """None for a match that is yet to be played, or for a heading or a remark."""
    ends = [end for end in ("home", "away") if names.identity(cells[end]) != BYE]
    if len(ends) == 2 and all(cells.get(column, "") in _DASHES for column in Result._fields[2:]):
        return None
    if not ends:
        raise ValueError("both sides are byes")
    for end in ends:
        if not cells[end]:
            raise ValueError(f"there is no {end} team; for a bye, write bye")
    teams = [spellings.of(cells[end], line) for end in ends]
    games = [_number(cells, f"{end}_games") for end in ends]
    if len(teams) == 1:
        return Result(teams[0], None, games[0] or 0)
    if teams[0] == teams[1]:
        raise ValueError(f"“{teams[0]}” cannot play itself")
    jacks = [_number(cells, f"{end}_jacks") or 0 for end in ends]
    if games[0] is None or games[1] is None:
        raise ValueError(f"{ends[games.index(None)]}_games is empty")
    if games[0] == games[1]:
        raise ValueError(f"both teams have {games[0]} games, and a match needs a winner")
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
    typed = cells.get(column, "").replace("−", "-")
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
        is_unique = row.result.away if isinstance(row.result, Result) else row.round
        if is_unique and (earlier := first.setdefault(row[1:], row.line)) != row.line:
            yield f"line {row.line} is the same as line {earlier}, and both are counted"
