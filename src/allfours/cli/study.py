"""`allfours study`: the runs behind the puzzles, the strategy guide and the coach's own figures."""

import json
from itertools import chain, islice, product
from pathlib import Path
from typing import Annotated, Any

import typer

from allfours.cli.common import (
    GameOption,
    JsonOption,
    PlayersOption,
    RuleOption,
    choose_rules,
    fail,
    print_result,
    read_text,
    refusing_bad_input,
    running_bots,
    wait_for_kernel,
)
from allfours.cli.progress import tracked
from allfours.core.rules import Rules
from allfours.core.rules.presets import PRESETS

study = typer.Typer(help="Check the coach and the bots, mine puzzles, or make the strategy guide.")
_ANALYSIS = Path("src/allfours/analysis")
GamesOption = Annotated[int, typer.Option(min=10, help="How many games to play.")]


@study.command()
def groans(
    bot: Annotated[
        list[str] | None,
        typer.Option(
            "--level",
            "-l",
            help="A bot, as in the arena; repeat it for more.",
            show_default="all four levels",
        ),
    ] = None,
    game: Annotated[
        list[str] | None,
        typer.Option("--game", "-g", help="Repeat it for more.", show_default="every game"),
    ] = None,
    players: PlayersOption = None,
    rule: RuleOption = None,
    deals: Annotated[int, typer.Option(min=1, help="For each bot in each game.")] = 200,
    seed: int = 1,
    examples: Annotated[
        int, typer.Option(min=0, help="Show up to this many of each row's positions.")
    ] = 0,
    as_json: JsonOption = False,
) -> None:
    """Count the plays that a table would groan at, with one bot in every seat."""
    from allfours.arena.entrants import check_entrant, is_compiled
    from allfours.measure.coach.audit import LEVELS
    from allfours.measure.groans import GroanCount, describe, judged_deals

    tables = [choose_rules(name, players, rule) for name in game or PRESETS]
    bots, rows = bot or LEVELS, []
    with running_bots(*bots):
        for rules, name in product(tables, bots):
            check_entrant(name, rules)
        if any(map(is_compiled, bots)):
            wait_for_kernel()
        for rules, name in product(tables, bots):
            played = islice(judged_deals(name, rules, seed), deals)
            found = chain.from_iterable(tracked(played, deals, f"{name} at {rules.game}"))
            rows.append(GroanCount(name, rules, deals, list(found)))
    figures = {"seed": seed, "rows": [row.as_dict(examples) for row in rows]}
    print_result(figures, describe(rows, examples), as_json)


@study.command()
def calibration(
    games: GamesOption = 5000,
    share: Annotated[
        float, typer.Option(min=0.01, max=1, help="The share of decisions to weigh.")
    ] = 0.25,
    game: GameOption = None,
    players: PlayersOption = None,
    rule: RuleOption = None,
    checkpoint: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep each game here, and resume from it.")
    ] = None,
    by_deal: Annotated[
        bool, typer.Option(help="Judge by the score after each deal, which needs fewer games.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Set the coach's chances against the results of expert games. Exits with 1 on a miss."""
    from allfours.measure.coach import audit

    rules = choose_rules(game, players, rule)
    wait_for_kernel()
    if checkpoint:
        _require_folder(checkpoint.parent)
    with refusing_bad_input():
        playing = audit.expert_games(rules, games, share, checkpoint)
        played = list(tracked(playing, games, "Playing"))
    tenths = audit.calibration(audit.by_deal(played) if by_deal else played)
    blame = audit.blame(played)
    worst, marked = max(abs(tenth["gap"]["value"]) for tenth in tenths), blame["marked"]["value"]
    lines = [
        f"predicted    won  {'deals' if by_deal else 'games'}  won less predicted (95% interval)"
    ]
    lines += [
        f"{t['predicted']:9.1%} {t['won']:6.1%} {t['games']:6}  {_with_interval(t['gap'])}"
        for t in tenths
    ]
    lines += [
        f"Widest gap: {worst:.1%}, against a limit of {audit.TOLERANCE:.0%}.",
        f"Marked as mistakes: {_with_interval(blame['marked'])} of {blame['decisions']} decisions "
        f"in {blame['games']} games, against a limit of {audit.MOST_MARKED:.0%}.",
    ]
    passed = worst <= audit.TOLERANCE and marked < audit.MOST_MARKED
    _conclude({"tenths": tenths, **blame}, lines, passed, as_json)


@study.command()
def levels(
    games: GamesOption = 40,
    game: GameOption = None,
    players: PlayersOption = None,
    rule: RuleOption = None,
    as_json: JsonOption = False,
) -> None:
    """Review each level's games against itself. Exits with 1 unless the losses fall in order."""
    from allfours.measure.coach import audit

    rules = choose_rules(game, players, rule)
    wait_for_kernel()
    found = {
        level: audit.blame(
            audit.judged_game(rules, level, 1, number)
            for number in tracked(range(games), games, level)
        )
        for level in audit.LEVELS
    }
    lines = [
        f"{level:8} loses {_with_interval(each['loss'])} a decision, and "
        f"{_with_interval(each['marked'])} of {each['decisions']} are marked"
        for level, each in found.items()
    ]
    losses = [each["loss"]["value"] for each in found.values()]
    _conclude({"levels": found}, lines, losses == sorted(losses, reverse=True), as_json)


@study.command()
def accuracy(
    games: GamesOption = 60,
    game: GameOption = None,
    seed: int = 1,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the levels' figures in this JSON.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Measure each level's accuracy. Exits with 1 unless five games mostly put them in order."""
    from allfours.analysis.accuracy import Tally
    from allfours.analysis.standing import FEWEST_TO_PLACE
    from allfours.measure.coach.accuracy import AIM, PASSER, rounds, share_in_order
    from allfours.measure.coach.audit import LEVELS

    rules = choose_rules(game, None, None)
    if out:
        _require_folder(out.parent)
    with refusing_bad_input():
        kept = json.loads(read_text(out)) if out and out.exists() else {}
    wait_for_kernel()
    played = list(tracked(rounds(rules, games, seed), games, "Playing"))
    own = {who: [each[who] for each in played if who in each] for who in (PASSER, *LEVELS)}
    totals = {who: Tally.total(each) for who, each in own.items()}
    ordered = share_in_order(own, LEVELS, FEWEST_TO_PLACE)
    below = share_in_order(own, (PASSER, "casual"), FEWEST_TO_PLACE)
    if out:
        kept[rules.game] = {level: round(totals[level].share_lost, 4) for level in LEVELS}
        out.write_text(json.dumps(kept, indent=1) + "\n", "utf-8")
    lines = [
        f"{who:8} accuracy {total.accuracy:3}, error rate {total.error_rate:.2%}, "
        f"in {len(own[who])} games"
        for who, total in totals.items()
    ]
    lines.append(
        f"{FEWEST_TO_PLACE} games order the levels {ordered:.0%} of the time, against an aim of "
        f"{AIM:.0%}, and put the passer below casual {below:.0%} of the time."
    )
    figures = {"accuracy": {who: total.accuracy for who, total in totals.items()}}
    passed = ordered >= AIM and totals[PASSER].share_lost > totals["casual"].share_lost
    _conclude({**figures, "in_order": ordered, "passer_below": below}, lines, passed, as_json)


@study.command()
def reasons(
    each: Annotated[int, typer.Option(min=1, help="How many positions of each game.")] = 60,
    seed: int = 0,
    budget: Annotated[float, typer.Option(min=0.01, max=1000, help="As in analyse.")] = 4,
    as_json: JsonOption = False,
) -> None:
    """Count the hints' reasons that carry a decimal or share a wording. Exits with 1 on a miss."""
    from allfours.analysis.advice import advise
    from allfours.measure.coach.reasons import MOST_ALIKE, MOST_DECIMALS, positions, summary

    wait_for_kernel()
    games = map(Rules.preset, PRESETS)
    views = (view for rules in games for view in islice(positions(rules, seed), each))
    told = tracked(views, each * len(PRESETS), "Advising")
    found = summary(advise(view, budget).reason for view in told)
    lines = [
        f"Of {found['reasons']} reasons, {found['decimals']:.1%} carry a decimal, "
        f"against a limit of {MOST_DECIMALS:.0%}.",
        f"Of {found['wordings']} wordings, “{found['commonest']}” covers {found['share']:.1%}, "
        f"against a limit of {MOST_ALIKE:.0%}.",
    ]
    passed = found["decimals"] <= MOST_DECIMALS and found["share"] <= MOST_ALIKE
    _conclude(found, lines, passed, as_json)


@study.command()
def puzzles(
    each: Annotated[int, typer.Option(min=1, help="How many of each theme in each game.")] = 12,
    games: GamesOption = 1000,
    only: Annotated[
        list[str] | None, typer.Option(metavar="GAME", help="Leave the other games' as they are.")
    ] = None,
    seed: int = 0,
    out: Annotated[Path, typer.Option(metavar="FILE")] = _ANALYSIS / "puzzles.jsonl",
) -> None:
    """Weigh the file's puzzles again, and fill the set from the casual bot's games.

    A puzzle that no longer passes stays in the file, so that its link goes on working.
    """
    from allfours.analysis.puzzles import read
    from allfours.measure.coach.mining import GAMES, remake

    _require_folder(out.parent)
    if strangers := set(only or ()) - GAMES.keys():
        fail(f"there are no puzzles for {min(strangers)}: choose from {', '.join(GAMES)}")
    try:
        found = read(read_text(out)) if out.exists() else []
    except (ValueError, KeyError, TypeError):
        fail(f"{out} is not a file of puzzles")
    wait_for_kernel()
    for rules in map(Rules.preset, only or GAMES):
        earlier = [puzzle for puzzle in found if puzzle.story.rules == rules]
        most = len(earlier) + each * len(GAMES[rules.game])
        remade = list(tracked(remake(rules, earlier, each, games, seed), most, rules.game))
        found = [puzzle for puzzle in found if puzzle not in earlier] + remade
        found.sort(key=lambda puzzle: list(GAMES).index(puzzle.story.rules.game))
        out.write_text("".join(f"{puzzle}\n" for puzzle in found), "utf-8")
    retired = sum(not puzzle.values for puzzle in found)
    typer.echo(f"Wrote {len(found) - retired} puzzles to {out}, and {retired} that are retired.")


@study.command()
def guide(
    hands: Annotated[int, typer.Option(min=10, help="How many hands each cell averages.")] = 400,
    figures: Annotated[Path, typer.Option(metavar="FILE")] = _ANALYSIS / "guide" / "figures.json",
    docs: Annotated[Path, typer.Option(metavar="FOLDER")] = Path("docs/play"),
    measure: Annotated[bool, typer.Option(help="Or else use the figures as they are.")] = True,
    only: Annotated[
        list[str] | None, typer.Option(metavar="CHART", help="Keep the other charts' figures.")
    ] = None,
) -> None:
    """Measure the strategy guide's figures, and write strategy.md and its charts."""
    from allfours.measure.coach import guide as measuring

    _require_folder(figures.parent)
    _require_folder(docs)
    if measure:
        if strangers := set(only or ()) - measuring.CHARTS.keys():
            fail(f"there is no chart {min(strangers)}: choose from {', '.join(measuring.CHARTS)}")
        found, charts = json.loads(read_text(figures)) if only else {}, only or measuring.CHARTS
        wait_for_kernel()
        for chart in tracked(charts, len(charts), "Measuring"):
            found[chart] = measuring.measure(chart, hands)
        figures.write_text(json.dumps(found) + "\n", "utf-8")
    measuring.write_pages(json.loads(read_text(figures)), docs)
    typer.echo(f"Wrote {docs / 'strategy.md'} and its charts from {figures}.")


def _require_folder(folder: Path) -> None:
    if not folder.is_dir():
        fail(f"there is no folder {folder}: run this in the source tree, or name another place")


def _with_interval(estimate: dict[str, Any]) -> str:
    known = estimate["low"] is not None
    interval = f" ({estimate['low']:.2%} to {estimate['high']:.2%})" if known else ""
    return f"{estimate['value']:.2%}{interval}"


def _conclude(figures: dict[str, Any], lines: list[str], passed: bool, as_json: bool) -> None:
    verdict = "Passed." if passed else "Missed."
    print_result(figures | {"passed": passed}, [*lines, verdict], as_json)
    raise typer.Exit(0 if passed else 1)
