"""`allfours standings`"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from rich.cells import cell_len

from allfours.cli.common import JsonOption, fail, read_text

_HEADINGS = {
    "place": "",
    "games_for": "Games won",
    "games_against": "Games lost",
    "won": "Matches won",
    "jacks_for": "Jacks hanged",
    "jacks_against": "Jacks lost",
}
_TEAM_ORDER = ("place", "team", "played", *list(_HEADINGS)[1:])


def standings(
    file: Annotated[Path, typer.Argument(metavar="FILE.csv", help="One match a row.")],
    group: Annotated[
        str | None, typer.Option(help="Count only the rows with this in the column 'group'.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Print the table of a league from its results.

    The columns are home, away, home_games, away_games, home_jacks and away_jacks. A bye has
    'bye' for its opponent. A league by points has home_points and away_points instead of the
    figures, and progressive Pitch has player and points.
    """
    from allfours.club import results_file
    from allfours.club.names import identity
    from allfours.club.results_layout import NOT_UTF8, ResultsError
    from allfours.club.standings import (
        Points,
        PointsResult,
        Result,
        player_standings,
        points_standings,
        team_standings,
    )

    try:
        rows, notes = results_file.read(read_text(file, results_file.MAX_FILE, NOT_UTF8))
    except ResultsError as error:
        fail("\nallfours: ".join(f"{file}, {fault}" for fault in error.faults))
    for note in notes:
        typer.echo(f"allfours: {file}, {note}", err=True)
    results = [r.result for r in rows if group is None or identity(r.group) == identity(group)]
    if group is not None and not results:
        fail(f"{file} has no result in group {group!r}")
    players = player_standings(each for each in results if isinstance(each, Points))
    teams = team_standings(each for each in results if isinstance(each, Result))
    league = points_standings(each for each in results if isinstance(each, PointsResult))
    table = [row._asdict() for row in players or league or teams]  # A decider adds no points.
    if as_json:
        typer.echo(json.dumps(table, indent=2, ensure_ascii=False))
    elif not table:
        typer.echo("There are no results yet.")
    else:
        columns = _TEAM_ORDER if "games_for" in table[0] else tuple(table[0])
        headings = [_HEADINGS.get(name, name.replace("_", " ").capitalize()) for name in columns]
        _print([headings, *([str(row[name]) for name in columns] for row in table)])


def _print(rows: Sequence[Sequence[str]]) -> None:
    """As plain text, so that nothing in a name is taken for markup. Names go on the left."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        padded = [
            (cell, " " * (width - cell_len(cell))) for cell, width in zip(row, widths, strict=True)
        ]
        cells = (cell + gap if n == 1 else gap + cell for n, (cell, gap) in enumerate(padded))
        typer.echo("  ".join(cells))
