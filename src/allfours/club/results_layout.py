"""The cells of a results file: where its header is, what its columns are, and how text is kept."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from allfours.club import names
from allfours.club.standings import Points, PointsResult, Result
from allfours.core.errors import quoted
from allfours.core.grammar import listing

MATCH_COLUMNS = ("round", "group", *Result._fields)
POINTS_COLUMNS = ("round", *PointsResult._fields)
LINE_UP_COLUMNS = ("home_players", "away_players")
PLAYER_COLUMNS = ("round", "table", *Points._fields)
DECIDER_COLUMNS = ("decider_opponent", "decider_games", "decider_games_against")
"""They follow the points' columns in a file that has a decider."""
FAULTS_SHOWN = 20
NOT_UTF8 = "is not UTF-8 text; save the file as UTF-8, which in Excel is “CSV UTF-8”"
ENDS = ("home", "away")
FORFEIT = "forfeit"
"""In place of the games of a side that did not come."""

_ENDS_CALLED = {
    "home": ("home", "hometeam", "homeside", "team1", "teama"),
    "away": ("away", "awayteam", "awayside", "visitor", "visitors", "team2", "teamb"),
}
_FIGURES_CALLED = {
    "games": ("games", "gameswon", "score", "bullseyes"),
    "jacks": ("jacks", "hangjacks", "jackshanged"),
    "points": ("points", "pts"),
}
_NUMBERED = {"home": "1a", "away": "2b"}
_HEADINGS: dict[str, Sequence[str]] = {
    **{name: [name.replace("_", "")] for name in (*PLAYER_COLUMNS, *DECIDER_COLUMNS, "group")},
    **_ENDS_CALLED,
    **{
        f"{end}_{figure}": [
            *(side + word for word, side in product(words, _ENDS_CALLED[end])),
            *(word + side for word, side in product(words, (end, *_NUMBERED[end]))),
        ]
        for end, (figure, words) in product(ENDS, _FIGURES_CALLED.items())
    },
}
"""What each column may be headed. Where a file has several of them, the earliest is meant."""
_OVER_BOTH = {
    "games": ("games", "score", "finalscore", "bullseyes", "result", "v", "vs"),
    "jacks": _FIGURES_CALLED["jacks"],
}
"""Over a column that has both sides' figures, or over each of two that have one."""
_BOTH = re.compile(rf"(\d+|{FORFEIT}) ?[-–—−:] ?(\d+|{FORFEIT})", re.IGNORECASE)
_NO_SCORE = ("", "-", "–", "—", "v", "vs", "v.", "vs.")
_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 100
# An apostrophe keeps as text what a spreadsheet would run as a formula, or make a number or a date
# of. Where its lists have semicolons, it also begins a cell after each of those.
_FORMULA = r"""[\s'"]*[=+\-@＝＋－＠]"""
_NUMBER = r"'*(?![1-9]\d{0,8}$)(?:[$€£(.]?\d[\d\s.,:/%)eE+-]*|(?i:true|false))$"
_UNGUARDED = re.compile(rf"^(?={_NUMBER})|(?:^|(?<=;))(?={_FORMULA})")
_GUARD = re.compile(rf"^'(?={_NUMBER})|(?:^|(?<=;))'(?={_FORMULA})")


class ResultsError(ValueError):
    """`faults` each name their line, where they have one."""

    def __init__(self, *faults: str) -> None:
        more = len(faults) - FAULTS_SHOWN
        self.faults = [*faults[:FAULTS_SHOWN], *([f"and {more} more"] if more > 0 else [])]
        super().__init__("; ".join(self.faults))


class _Header(NamedTuple):
    lines: int
    """How many come before the rows."""
    delimiter: str
    columns: list[str]
    """Empty for one that is not read."""
    words: list[str]
    """Its headings, which a long sheet may repeat."""


def write(columns: Sequence[str], rows: Iterable[Sequence[str | int | None]]) -> str:
    """With a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    for row in rows:
        writer.writerow(_UNGUARDED.sub("'", c) if isinstance(c, str) else c for c in row)
    return "\ufeff" + text.getvalue()


def records(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row below the header that has anything in it, by column, with its line."""
    lines = io.StringIO(text.removeprefix("\ufeff"), newline=None).readlines()
    start, delimiter, header, words = _find_header(lines)
    for line, cells in _cells(lines[start:], delimiter, start + 1):
        if "".join(cells[len(header) :]).strip():
            raise ResultsError(
                f"line {line}: it has more cells than the header; "
                f"put quotes round a name that has {quoted(delimiter)} in it"
            )
        # An open quote would swallow the rows after it.
        if any("\n" in cell and cell.count(delimiter) >= len(header) - 1 for cell in cells):
            raise ResultsError(f"line {line}: a quote is left open")
        found = {name: _text(cell) for name, cell in zip(header, cells, strict=False) if name}
        paired = zip(header, words, cells, strict=False)
        is_header = words and all(_word(cell) == word for name, word, cell in paired if name)
        if any(found.values()) and not is_header:
            yield line, dict.fromkeys(filter(None, header), "") | found


def by_side(cells: dict[str, str]) -> dict[str, str]:
    """With any score that is in one cell as two. Raises ValueError."""
    for figure in (name for name in cells if name in _OVER_BOTH):
        typed = cells[figure]
        if both := _BOTH.fullmatch(typed):
            sides = both.groups()
        elif typed.casefold() in _NO_SCORE:
            sides = "", ""
        elif names.BYE in (names.identity(cells[end]) for end in ENDS):
            sides = typed, typed
        else:
            fault = f"the {figure} must be two figures, as in 17 - 12, not {quoted(typed)}"
            if any(map(str.isdecimal, typed)):
                fault += "; a spreadsheet may have made a date of them, unless the column is text"
            raise ValueError(fault)
        cells = cells | {f"{end}_{figure}": each for end, each in zip(ENDS, sides, strict=True)}
    return cells


def _cells(lines: list[str], delimiter: str, first: int) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t")
    line = first
    try:
        for cells in reader:
            yield line, cells
            line = first + reader.line_num
    except csv.Error as error:
        raise ResultsError(f"line {line}: {error}") from None


def _find_header(lines: list[str]) -> _Header:
    filled = [each for each in enumerate(lines, 1) if each[1].strip(f"{_DELIMITERS} \n")]
    readings = [
        (number, delimiter, next(_cells([line], delimiter, number))[1])
        for (number, line), delimiter in product(filled[:_HEADER_WITHIN], _DELIMITERS)
    ]
    nearest: list[str] = []
    for number, delimiter, cells in readings:
        words = list(map(_word, cells))
        matches = _match_columns(words)
        players = _columns(words, (*PLAYER_COLUMNS, *DECIDER_COLUMNS))
        points = _points_columns(words)
        kinds = [
            (matches, Result._fields[:4]),
            (points, PointsResult._fields),
            (players, Points._fields),
        ]
        for header, needed in kinds:
            if not _lacking(header, needed):
                _check_header(header, words, number)
                return _Header(number, delimiter, header, words)
        nearest = max(
            nearest, *(list(filter(None, each)) for each in (matches, points, players)), key=len
        )
    if len(nearest) > 1:
        wanted: Sequence[str] = (
            Points._fields if {*Points._fields} & {*nearest} else Result._fields[:4]
        )
        if {*PointsResult._fields[2:]} & {*nearest}:
            wanted = PointsResult._fields
        missing = _lacking(nearest, wanted)
        raise ResultsError(f"the header has no column for {listing(missing, 'or')}")
    for number, delimiter, cells in readings:
        if header := _unheaded(list(map(names.tidy, cells))):
            return _Header(number - 1, delimiter, header, [])
    if any("\ufffd" in line for _, line in filled[:1]):
        raise ResultsError(f"it {NOT_UTF8}")
    raise ResultsError(f"no row names the columns {listing(Result._fields[:4])}")


def _columns(words: list[str], wanted: Iterable[str]) -> list[str]:
    meant = {next((w for w in _HEADINGS[name] if w in words), None): name for name in wanted}
    return [meant.get(word, "") for word in words]


def _match_columns(words: list[str]) -> list[str]:
    header = _columns(words, MATCH_COLUMNS)
    if not set(ENDS) <= set(header):
        return header
    ends = sorted(ENDS, key=header.index)
    for figure, called in _OVER_BOTH.items():
        if not any(f"{end}_{figure}" in header for end in ENDS):
            word = next((each for each in called if each in words), None)
            places = [n for n, each in enumerate(words) if each == word]
            after = header.index(ends[0]) + 1
            if figure == "games" and not places:  # It may have no heading.
                places = [n for n in (after, after + 1) if words[n : n + 1] == [""]][:1]
            sided = [f"{end}_{figure}" for end in ends] if len(places) == 2 else None
            for n, place in enumerate(places):
                header[place] = sided[n] if sided else figure
    return header


def _points_columns(words: list[str]) -> list[str]:
    header = _columns(words, (*POINTS_COLUMNS, *DECIDER_COLUMNS, "group"))
    places = [n for n, word in enumerate(words) if word in _FIGURES_CALLED["points"]]
    if set(ENDS) <= set(header) and len(places) == 2:
        for place, end in zip(places, sorted(ENDS, key=header.index), strict=True):
            header[place] = f"{end}_points"
    return header


def _unheaded(cells: list[str]) -> list[str]:
    """A row needs no header if it is two names with their score between or after them."""
    scores = [bool(_BOTH.fullmatch(cell)) for cell in cells]
    if len(cells) != 3 or not all(cells) or scores[0] or sum(scores) != 1:
        return []
    return ["home", "games", "away"] if scores[1] else ["home", "away", "games"]


def _lacking(header: list[str], needed: Iterable[str]) -> list[str]:
    """One column for both sides serves for each side's."""
    return [name for name in needed if not {name, name.rpartition("_")[2]} & set(header)]


def _check_header(header: list[str], words: list[str], number: int) -> None:
    if twice := [name for name in header if name and header.count(name) > 1]:
        raise ResultsError(f"line {number}: there are two columns for {twice[0]}")
    if _OVER_BOTH.keys() & header and header.index("away") < header.index("home"):
        raise ResultsError(
            f"line {number}: away comes before home, so a score in one cell could be either way "
            "round; put the home team first"
        )
    missing = _lacking(header, Result._fields[4:])
    if (
        missing
        and "home" in header
        and "home_points" not in header
        and any("jack" in word for word in words)
    ):
        raise ResultsError(f"line {number}: no column is called {missing[0]}")


def _word(cell: str) -> str:
    return "".join(filter(str.isalnum, cell)).lower()


def _text(cell: str) -> str:
    return _GUARD.sub("", names.tidy(cell))
