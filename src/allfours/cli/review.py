"""`allfours review`"""

import json
from typing import Annotated

import typer

from allfours.cli.common import (
    JsonOption,
    RecordArgument,
    read_record,
    refusing_bad_input,
    wait_for_kernel,
)
from allfours.cli.progress import tracked
from allfours.core.rules.seats import find_seat


def review(
    file: RecordArgument,
    seat: Annotated[
        list[str] | None,
        typer.Option(help="Tell only of this seat, such as South.", show_default="every seat"),
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="List every decision, not just the mistakes.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Mark the mistakes in a game record, and split its result into luck and skill."""
    from allfours.analysis.review import Review, review_deals
    from allfours.cli.terminal.coaching import show_account, show_deal
    from allfours.cli.terminal.screen import Screen

    record = read_record(file)
    rules = record.rules
    with refusing_bad_input():
        seats = sorted({find_seat(rules, name) for name in seat or ()} or range(rules.players))
        wait_for_kernel()
    if as_json:
        deals = tracked(review_deals(record), len(record.deals), "Reviewing")
        figures = Review(rules, tuple(deals), record.bot_played).as_json()
        for name in ("decisions", "unjudged", "seats"):
            figures[name] = [each for each in figures[name] if each["seat"] in seats]
        typer.echo(json.dumps(figures, indent=2))
        return
    screen = Screen()
    screen.say(f"{rules.title} to {rules.target}", "bold")
    screen.say("Figures are chances of winning the game, from what each seat knew.", "dim")
    done = []
    for number, deal in enumerate(review_deals(record), start=1):
        show_deal(screen, rules, number, deal, seats, everything)
        done.append(deal)
    show_account(screen, Review(rules, tuple(done), record.bot_played), seats)
