"""`allfours bench`"""

import json
from typing import Annotated

import typer

from allfours.cli.common import JsonOption

_LABELS = {
    "decisions_per_s": "Random decisions a second through Game, 4 players",
    "openspiel_decisions_per_s": "The same through OpenSpiel's oh_hell, from Python",
    "decisions_ratio": "  ours ÷ OpenSpiel's",
    "late_action_cost_ratio": "Cost of an action after 2,000 deals ÷ in a new game",
}


def bench(
    seconds: Annotated[float, typer.Option(min=0.01, max=60, help="Time for each figure.")] = 1.0,
    as_json: JsonOption = False,
) -> None:
    """Measure speed, beside OpenSpiel where it is installed."""
    from allfours.bench import engine

    figures = engine.measure(seconds)
    if as_json:
        typer.echo(json.dumps(figures, indent=2))
        return
    width = max(map(len, _LABELS.values()))
    for name, label in _LABELS.items():
        figure = figures[name]
        digits = 0 if figure and figure >= 100 else 2
        shown = "not installed" if figure is None else f"{figure:,.{digits}f}"
        typer.echo(f"{label:<{width}}  {shown:>13}")
