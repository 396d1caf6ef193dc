"""The `allfours` command. Each command's module imports anything heavy only when it runs."""

import io
import sys
from typing import Annotated

import typer

import allfours
from allfours.cli import bench, play, replay, rules

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(play.play)
app.command()(replay.replay)
app.command()(rules.rules)
app.command()(bench.bench)


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Play and study All Fours, Seven Up, Pitch, Setback and California Jack."""
    if version:
        typer.echo(f"allfours {allfours.__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


def main() -> None:
    # A Windows pipe's code page has no suit symbols.
    for stream, encoding in (
        (sys.stdin, "utf-8-sig"),
        (sys.stdout, "utf-8"),
        (sys.stderr, "utf-8"),
    ):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace")
    app(prog_name="allfours")
