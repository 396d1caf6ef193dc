"""`allfours verify`"""

from typing import Annotated

import typer

from allfours.cli.common import RecordArgument, read_record
from allfours.core import fairness


def verify(
    file: RecordArgument,
    commitment: Annotated[
        str | None, typer.Option(help="The commitment that your browser saw before the deal.")
    ] = None,
    contribution: Annotated[
        list[str] | None, typer.Option(help="The randomness that your browser added.")
    ] = None,
) -> None:
    """Check that a game's cards came from the shuffle that the server committed to."""
    record = read_record(file)
    try:
        proof = fairness.verify(record, commitment, contribution or ())
    except ValueError as error:
        typer.echo(f"Not verified: {error}.", err=True)
        raise typer.Exit(1) from None
    typer.echo(
        f"Verified: the first dealer and every pack ({len(record.deals)}) follow from the "
        f"server's secret and the browsers' contributions ({len(proof.contributions)})."
    )
    if not (commitment and contribution):
        typer.echo(
            "That shows only that the record agrees with itself. To tie it to your game, add the "
            "--commitment and --contribution that your browser kept."
        )
    typer.echo(
        "It covers the cards, not the rules or the plays. Nor does it prove that nobody looked: "
        "whoever runs a server can read every hand."
    )
