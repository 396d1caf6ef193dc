"""`allfours train`"""

import os
import random
import shlex
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from allfours.cli.common import (
    INTERRUPTED,
    JsonOption,
    fail,
    print_result,
    require_extra,
    running_bots,
    wait_for_kernel,
)
from allfours.cli.progress import tracked
from allfours.core.errors import quoted
from allfours.core.rules import Rules

if TYPE_CHECKING:
    from allfours.arena import Estimate
    from allfours.kernel.policy.weights import WeightsFile
    from allfours.learn.attack import Result
    from allfours.learn.training import Player, Trainer
    from allfours.learn.variants import Variant

train = typer.Typer()
_SUFFIX = ".npz"
_MOST_THREADS = 8
_DEALS = 96

StepsOption = Annotated[int, typer.Option(min=1, help="Each plays 96 deals.")]
SeedOption = Annotated[int, typer.Option(min=0, max=2**63 - 1)]
OutOption = Annotated[Path, typer.Option(metavar="FILE", help="The weights to write.")]
FromOption = Annotated[
    Path | None, typer.Option("--from", metavar="FILE", help="Start from these weights.")
]
ThreadsOption = Annotated[
    int, typer.Option(min=1, max=_MOST_THREADS, help="For playing. They change no result.")
]
_THREADS = min(os.cpu_count() or 1, _MOST_THREADS)


@train.callback(invoke_without_command=True)
def self_play(
    context: typer.Context,
    out: OutOption = Path(f"trained{_SUFFIX}"),
    family: Annotated[str, typer.Option(help="The games to train for.")] = "turn-up-two",
    steps: Annotated[
        int | None,
        typer.Option(min=1, help="By default, enough."),
    ] = None,
    deals: Annotated[
        int,
        typer.Option(min=8, max=8192, help="For each step. More refine trained weights better."),
    ] = _DEALS,
    start: FromOption = None,
    against: Annotated[
        list[str] | None,
        typer.Option(metavar="BOT", help="Play some deals against this bot's style. Repeatable."),
    ] = None,
    seed: SeedOption = 0,
    threads: ThreadsOption = _THREADS,
    gpu: Annotated[
        bool, typer.Option("--gpu", help="Play on an NVIDIA card, at 4,096 deals a step.")
    ] = False,
) -> None:
    """Teach the network a family of games by self-play. Run it again to take up a stopped run."""
    if after := context.invoked_subcommand:
        for option in context.command.params:
            source = context.get_parameter_source(str(option.name))
            if source and source.name == "COMMANDLINE":
                fail(f"put {option.opts[0]} after {after!r}: before it, an option is for self-play")
        return
    from allfours.arena.entrants import find_factory
    from allfours.kernel.policy.weights import SHIPPED, WeightsFile
    from allfours.learn.training import USUAL_STEPS, Plan, Threads, trainer_for
    from allfours.learn.variants import curriculum

    if family not in USUAL_STEPS:
        fail(f"unknown family {quoted(family)}: choose from {', '.join(USUAL_STEPS)}")
    if gpu and deals != _DEALS:
        fail("--deals is for the processor: a step on the card always plays 4,096")
    plan = Plan(steps or USUAL_STEPS[family], seed)
    command = f"allfours train --family {family} --steps {plan.steps} --seed {seed}"
    command += "".join(f" --against {shlex.quote(bot)}" for bot in against or ())
    command += " --gpu" if gpu else f" --deals {deals}" * (deals != _DEALS)
    with _writing(out), running_bots(*against or ()):
        origin = WeightsFile.read(start or SHIPPED)
        command = _following(origin.command, command) if start else command
        rivals = [find_factory(bot)(seed) for bot in against or ()]
        _require_absent(out)
        player = _gpu_player() if gpu else Threads(threads, deals)
        trainer = trainer_for(family, plan, origin.arrays[family] if start else None, rivals)
        _train(trainer, origin, curriculum(family, random.Random(0))[0], out, command, player)


@train.command()
def attack(
    bot: Annotated[str, typer.Argument(help="A bot, named as for the arena.")],
    out: OutOption = Path(f"attacker{_SUFFIX}"),
    watch: Annotated[
        int, typer.Option(min=10, help="Pairs of games to learn its ways from.")
    ] = 2000,
    steps: StepsOption = 4000,
    pairs: Annotated[
        int, typer.Option(min=10, help="Pairs of games to test the attacker on.")
    ] = 2000,
    start: FromOption = None,
    cards_only: Annotated[
        bool,
        typer.Option("--cards-only", help="Keep the calls of the weights that it starts from."),
    ] = False,
    hedge: Annotated[
        bool,
        typer.Option("--hedge", help="Train half the time against the weights it starts from."),
    ] = False,
    seed: SeedOption = 0,
    threads: ThreadsOption = _THREADS,
    as_json: JsonOption = False,
) -> None:
    """Train a best response to a frozen bot, and see what it wins: a lower bound."""
    from allfours.arena.entrants import ALL_SEEING, find_factory
    from allfours.kernel.policy.weights import SHIPPED, WeightsFile, family
    from allfours.learn.attack import Attack
    from allfours.learn.training import Plan, Threads, Trainer
    from allfours.learn.variants import Variant

    if bot == ALL_SEEING:
        fail(f"{bot} cannot be attacked: its choices depend on cards that an imitation cannot see")
    settings = ["--watch", str(watch), "--steps", str(steps), "--seed", str(seed)]
    settings += ["--cards-only"] * cards_only + ["--hedge"] * hedge
    attack = Attack(bot, seed, out.with_name("attack-games"), threads, tracked)
    with _writing(out), running_bots(bot):
        command = shlex.join(["allfours", "train", "attack", bot, *settings])
        origin = WeightsFile.read(start or SHIPPED)
        command = _following(origin.command, command) if start else command
        find_factory(bot)  # A wrong name should not wait for the kernel.
        wait_for_kernel()
        command += f"  # {attack.fingerprint}"
        is_trained = out.exists() and WeightsFile.read(out).command == command
        if not is_trained:
            _require_absent(out)
        game = Variant(Rules.preset())
        weights = origin.arrays[family(game.rules)]
        watched, imitation = attack.watch(watch, weights)
        if not is_trained:
            plan = Plan(
                steps, seed, trains_calls=not cards_only, opponent_share=0.5 if hedge else 1
            )
            trainer = Trainer(lambda _: [game], plan, weights, imitation.weights)
            _train(trainer, origin, game, out, command, Threads(threads))
        tested = attack.test(out, pairs)
    figures = {
        "watched": asdict(watched),
        "agreement": imitation.agreement,
        "attacker": asdict(tested),
    }
    lines = [
        f"{' v '.join(attack.watched)}: {_told(watched)}",
        f"The imitation makes {imitation.agreement:.0%} of the moves that {bot} does.",
        f"The attacker v {bot}: {_told(tested)}",
        "The intervals are 95%. A better attacker might win more, so this is a lower bound.",
    ]
    print_result(figures, lines, as_json)


@train.command()
def prove(steps: StepsOption = 4000, seed: SeedOption = 0, as_json: JsonOption = False) -> None:
    """Train on a pack of nine cards, where the exploitability can be worked out exactly."""
    from allfours.learn.proof import prove

    proof = prove(steps, seed, _THREADS, tracked)
    lines = [
        f"Nine cards, played to 3: {proof.situations:,} situations.",
        "A perfect opponent wins this much more than half the games:",
        *(f"  after {step:6,} steps  {lead:7.3%}" for step, lead in proof.exploitability.items()),
        f"Against step {proof.attacked:,}, a trained attacker wins {_rate(proof.attacker)}.",
    ]
    print_result(asdict(proof), lines, as_json)


def _gpu_player() -> "Player":
    require_extra("gpu", "numba_cuda")
    from allfours.learn.gpu import GpuPlayer

    return GpuPlayer()


def _following(earlier: str, command: str) -> str:
    return f"{earlier}\n{command} --from FILE".lstrip()


@contextmanager
def _writing(out: Path) -> Iterator[None]:
    if out.suffix != _SUFFIX:
        fail(f"the name of the weights must end in {_SUFFIX}")
    if not os.access(out.parent, os.W_OK):
        fail(f"cannot write in the folder {out.parent}")
    try:
        yield
    except KeyboardInterrupt:
        typer.echo("\nStopped. The same command goes on from here.", err=True)
        raise typer.Exit(INTERRUPTED) from None
    except OSError as error:
        fail(f"cannot write in the folder {out.parent}: {error.strerror}")


def _train(
    trainer: "Trainer",
    origin: "WeightsFile",
    game: "Variant",
    out: Path,
    command: str,
    player: "Player",
) -> None:
    """Write `origin` to `out`, with the family of `game` trained."""
    from allfours.kernel.policy.weights import family
    from allfours.learn import checkpoints

    _require_absent(out)
    checkpoint, steps = out.with_suffix(".checkpoint"), trainer.plan.steps
    checkpoints.resume(trainer, checkpoint, command)
    typer.echo(f"From step {trainer.step:,} of {steps:,}.", err=True)
    with closing(checkpoints.run(trainer, player, checkpoint, command)) as running:
        _follow(trainer, game, tracked(running, steps - trainer.step, "Training"))
    trained = origin.updated(family(game.rules), trainer.weights(), command)
    checkpoints.replace(out, trained.as_bytes())
    checkpoint.unlink()
    typer.echo(f"Wrote {out}.", err=True)


def _follow(trainer: "Trainer", game: "Variant", steps: Iterable[int]) -> None:
    """Twenty lines at most, for a log as well as a terminal."""
    from allfours.kernel.policy.weights import shipped
    from allfours.learn.matches import win_rate

    every, name, theirs = max(trainer.plan.steps // 20, 100), "the imitation", trainer.opponent
    if theirs is None:
        name, theirs = "the expert's weights", shipped(game.rules)
    for step in steps:
        if step % every == 0:
            wins = _rate(win_rate(game, trainer.weights(), theirs, 10 * every))
            line = f"step {step:,}: wins {wins} of {game.rules.game} against {name}"
            typer.echo(f"\r{line:<79}", err=True)


def _require_absent(out: Path) -> None:
    if out.exists():
        fail(f"{out} exists: delete it, or name another file with --out")


def _told(result: "Result") -> str:
    wins = f"wins {_rate(result.wins)} of {result.games:,} games"
    return f"{wins}, or {_rate(result.adjusted)} less the luck of the packs."


def _rate(wins: "Estimate") -> str:
    return f"{wins.value:.2%} ± {wins.margin:.2%}"
