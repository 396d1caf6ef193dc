"""`allfours arena`"""

from concurrent.futures import Executor
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from allfours.cli.common import (
    INTERRUPTED,
    GameOption,
    JsonOption,
    PlayersOption,
    RuleOption,
    choose_rules,
    fail,
    print_result,
    require_extra,
    running_bots,
    wait_for_kernel,
)
from allfours.core.rules.options import spell

if TYPE_CHECKING:
    from allfours.arena import Estimate, Match, Report

_GROUPS, _GROUPS_FOR_TEST = 500, 100_000


def arena(
    a: Annotated[str, typer.Argument(metavar="A", help="A level, or your bot as module:factory.")],
    b: Annotated[str, typer.Argument(metavar="B", help="Its opponent, in all the other seats.")],
    game: GameOption = None,
    players: PlayersOption = None,
    rule: RuleOption = None,
    groups: Annotated[
        int | None,
        typer.Option(
            "--groups",
            "--pairs",
            "-n",
            min=1,
            help="How many sets of packs. A plays each once on every side.",
            show_default=f"{_GROUPS}, or up to {_GROUPS_FOR_TEST:,} with --sprt",
        ),
    ] = None,
    sprt: Annotated[
        float | None,
        typer.Option(
            metavar="GAIN",
            help="Stop once it is clear whether A wins this many percentage points more than its "
            "share, or no more than its share.",
        ),
    ] = None,
    max_packs: Annotated[
        int | None,
        typer.Option(min=1, help="Cut a game short after this many.", show_default="50 + 5×target"),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Play the same games again.")] = None,
    jobs: Annotated[
        int | None,
        typer.Option("--jobs", "-j", min=1, max=512, help="Processes.", show_default="one a core"),
    ] = None,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Play on this Dask cluster, such as tcp://host:8786."),
    ] = None,
    luck: Annotated[
        bool | None,
        typer.Option(
            help="Also give the figures less the luck of the packs, which narrows them.",
            show_default="if a bot uses the network",
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Play bot A against bot B on duplicate games."""
    from allfours.arena import Match, Sprt

    rules = choose_rules(game, players, rule)
    if scheduler:
        require_extra("dask", "distributed")
        if jobs:
            fail("--jobs does not go with --scheduler: all the cluster's workers play")
    with running_bots(a, b), ExitStack() as held:
        test = None if sprt is None else Sprt(sprt / 100)
        groups = groups or (_GROUPS_FOR_TEST if test else _GROUPS)
        match = Match(a, b, rules, groups, max_packs=max_packs, sprt=test, luck=luck)
        executor = None
        if scheduler:
            from allfours.arena.cluster import cluster

            executor, jobs = held.enter_context(cluster(scheduler))
        report = _watch(match if seed is None else replace(match, seed=seed), jobs, executor)
    if report is None:
        typer.echo("Stopped before the first group of games was over.", err=True)
        raise typer.Exit(INTERRUPTED)
    print_result(report.as_dict(), _describe(report), as_json)
    if not report.finished:
        raise typer.Exit(INTERRUPTED)


def _watch(match: "Match", jobs: int | None, executor: Executor | None) -> "Report | None":
    """Play under a progress bar, until the end or Ctrl-C."""
    from rich.console import Console
    from rich.progress import Progress

    from allfours.arena import standings

    report, console = None, Console(stderr=True)
    with suppress(KeyboardInterrupt):
        if match.needs_kernel:
            wait_for_kernel()
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("Starting", total=None if match.sprt else match.groups)
            for report in standings(match, jobs, executor):
                so_far = f"{report.games:,} games, A wins {report.win_rate.value:.1%}"
                so_far += f", {_evidence(report)}" if match.sprt else ""
                bar.update(task, completed=report.groups, description=so_far)
    return report


def _describe(report: "Report") -> list[str]:
    match, rules = report.match, report.match.rules
    settings = {"players": rules.players, **rules.house_rules}
    table = ", ".join(f"{name}={spell(value)}" for name, value in settings.items())
    played = f"{report.games:,} games in {report.groups:,} groups, seed {match.seed}"
    rows = [
        ("Played", played if report.finished else f"{played} (stopped early)"),
        ("Wins", f"{_figure(report.win_rate, '.1%')}; a fair share is {match.fair_share:.1%}"),
        ("Points a deal", f"{_figure(report.points_a_deal, '+.3f')} over the opponent"),
    ]
    if match.weighs_luck:
        rows.append(("Less luck", f"wins {_figure(report.adjusted_win_rate, '.1%')}"))
        rows.append(("", f"points {_figure(report.adjusted_points_a_deal, '+.3f')}"))
    if report.cut_short:
        cut = f"{report.cut_short:,} games, after {match.pack_limit:,} packs; counted as draws"
        rows.append(("Cut short", cut))
    for who, time in zip("AB", report.thinking, strict=True):
        times = f"{time.mean_ms:.2f} ms mean, {time.p99_ms:.2f} ms p99, {time.max_ms:.2f} ms max"
        rows.append((f"{who} thinks", times))
    rows.append(("Verdict", _verdict(report)))
    heading = f"{match.a} (A) v {match.b} (B) at {rules.game}, {table}"
    return [heading, *(f"{label:<15}{text}" for label, text in rows)]


def _figure(estimate: "Estimate", style: str) -> str:
    if estimate.low is None:
        return f"{estimate.value:{style}} (too few groups for an interval)"
    return f"{estimate.value:{style}} (95%: {estimate.low:{style}} to {estimate.high:{style}})"


def _verdict(report: "Report") -> str:
    match, wins = report.match, report.adjusted_win_rate
    if match.sprt:
        said = {
            "stronger": "A is stronger",
            "not-stronger": f"A is not {match.sprt.gain * 100:g} percentage points stronger",
            None: "the sequential test needs more games",
        }
        return f"{said[report.verdict]} ({_evidence(report)})"
    if wins.low is not None and wins.low > match.fair_share:
        return "A is ahead, beyond the interval"
    if wins.high is not None and wins.high < match.fair_share:
        return "A is behind, beyond the interval"
    return "these games do not tell them apart"


def _evidence(report: "Report") -> str:
    test = report.match.sprt
    assert test
    return f"LLR {report.evidence:+.2f} of ±{test.bound:.2f}"
