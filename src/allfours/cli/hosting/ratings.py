"""`allfours ratings`: rebuild the players' ratings, measure the bots', or simulate a field."""

import json
from pathlib import Path
from typing import Annotated

import typer

from allfours.cli.common import JsonOption, fail, refusing_bad_input, wait_for_kernel
from allfours.cli.hosting.databases import DatabaseOption, existing_database
from allfours.cli.progress import tracked

ratings = typer.Typer(
    help="Rebuild the players' ratings, or measure the bots'.", no_args_is_help=True
)
SeedOption = Annotated[int, typer.Option(help="The same seed plays the same games.")]
_NEEDED = {
    "75% of pairs": ("in_order", 0.75),
    "90% of pairs": ("in_order", 0.9),
    "95% of far pairs": ("far_in_order", 0.95),
    "half are settled": ("settled", 0.5),
}


@ratings.command()
def rebuild(
    database: DatabaseOption = None,
    check: Annotated[
        bool, typer.Option("--check", help="Change nothing, and exit with 1 if any differs.")
    ] = False,
) -> None:
    """Work out every rating again from the stored results, even while a server is running."""
    from allfours.server.base.store.database import explaining
    from allfours.server.ratings.rebuilding import Rebuilding

    with existing_database(database) as opened, explaining("it did not finish, so run it again"):
        run = Rebuilding(opened)
        (run.check if check else run.correct)()
    verb = "differ from their results" if check else "corrected"
    typer.echo(f"Rated games: {run.games:,}; {verb}: {run.differing:,}.")
    if run.differing and check:
        raise typer.Exit(1)


@ratings.command()
def bots(
    scale: Annotated[
        float, typer.Option(min=0.001, max=1000, help="Play this many times the usual games.")
    ] = 1.0,
    family: Annotated[str | None, typer.Option(help="Only this one.", show_default="all")] = None,
    seed: SeedOption = 1,
    jobs: Annotated[int | None, typer.Option("--jobs", "-j", min=1, max=512)] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Write them here, as JSON.")
    ] = None,
) -> None:
    """Measure each level's rating in each family of games, in the arena."""
    from allfours.arena import run
    from allfours.bots import LEVELS
    from allfours.club.ratings.model import Rating, family_named, family_of
    from allfours.measure.ratings import ladders, measured

    if out and not out.parent.is_dir():
        fail(f"there is no folder {out.parent}")
    with refusing_bad_input():
        wanted = family and family_named(family)
    wait_for_kernel()
    found = {}
    for matches in ladders(seed, scale):
        family = family_of(matches[0].rules.game)
        if wanted and family != wanted:
            continue
        reports = [run(match, jobs) for match in tracked(matches, len(matches), family)]
        found[family] = measured(reports)
        levels = {level: Rating(*found[family]["ratings"][level]) for level in LEVELS}
        shown = (f"{level} {each.points} ±{each.margin}" for level, each in levels.items())
        typer.echo(f"{family}: {', '.join(shown)}")
    if out:
        out.write_text(json.dumps(found, indent=1) + "\n", "utf-8")


@ratings.command()
def simulate(
    games: Annotated[int, typer.Option(min=1, max=100_000, help="For each player.")] = 1000,
    fields: Annotated[int, typer.Option(min=1, max=10_000, help="To average over.")] = 4,
    seed: SeedOption = 1,
    as_json: JsonOption = False,
) -> None:
    """Count the games that it takes to order 24 players, spread from beginner to expert."""
    from allfours.club.ratings.model import FAMILIES
    from allfours.measure import ratings as bench

    rows = []
    for family in FAMILIES:
        levels = bench.bot_ratings(family)
        spread = levels["expert"].mean - levels["beginner"].mean
        for side in (1, 2):
            rounds = bench.simulate(spread, side, games, fields, seed)
            needed = {name: bench.games_until(rounds, *aim) for name, aim in _NEEDED.items()}
            last = rounds[-1]
            rows.append(
                {"family": family, "spread": spread, "side": side, "last": last._asdict()} | needed
            )
            if not as_json:
                counts = (f"{name} {count or f'over {games}'}" for name, count in needed.items())
                typer.echo(f"{family}, {side} a side, spread {spread:.0f}: {', '.join(counts)}")
                typer.echo(
                    f"  after {games} games, {last.in_order:.0%} of pairs are in order, "
                    f"and {last.covered:.0%} of intervals hold the true strength"
                )
    if as_json:
        typer.echo(json.dumps(rows, indent=2))
