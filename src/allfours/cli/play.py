"""`allfours play`"""

import random
from pathlib import Path
from typing import Annotated

import typer

from allfours.bots import LEVELS, create, find_level
from allfours.cli.common import (
    GameOption,
    PlayersOption,
    RuleOption,
    choose_rules,
    fail,
    read_record,
    read_text,
    refusing_bad_input,
    wait_for_kernel,
)
from allfours.core.game import Game
from allfours.core.narration import Narrator
from allfours.core.options import OPTIONS
from allfours.core.seats import find_seat, seat_names


def play(
    game: GameOption = None,
    players: PlayersOption = None,
    rule: RuleOption = None,
    level: Annotated[
        str | None,
        typer.Option("--level", "-l", help=f"{', '.join(LEVELS)}.", show_default="casual"),
    ] = None,
    humans: Annotated[
        int | None,
        typer.Option(min=1, help="How many people share this keyboard.", show_default="1"),
    ] = None,
    seat: Annotated[
        list[str] | None,
        typer.Option(help="A person's seat, such as North; repeat it for partners or rivals."),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Repeat the same shuffles and bots.")] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the game in this new file.")
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Carry on with a saved game.")
    ] = None,
) -> None:
    """Play a game in the terminal."""
    from allfours.cli.sitting import Sitting, save_record

    if resume is None:
        table = Game(choose_rules(game, players, rule), seed=seed)
    elif game or players is not None or rule:
        fail("a saved game keeps its rules: leave out --game, --players and --rule with --resume")
    else:
        record = read_record(resume)
        table = Game.from_record(record, seed=seed)
        # Writing back a file that someone has typed or annotated would lose their comments.
        if save is None and read_text(resume) == str(record):
            save = resume
    with refusing_bad_input():
        strength = find_level(level or table.tags.get("level", "casual"))
        people = _people(table, humans, seat)
    names = seat_names(table.rules)
    table.tags |= {"level": strength.name, "people": " ".join(names[seat] for seat in people)}

    if save:
        try:
            _refuse_to_overwrite(save, resume)
            save_record(table, save)
        except OSError as error:
            fail(f"cannot save to {save}: {error.strerror}")
    # Drawn apart from the shuffle, so that a bot's seed says nothing about the cards.
    rng = random.Random(None if seed is None else f"bots/{seed}")
    bots = {
        other: create(strength.name, rng.getrandbits(64))
        for other in range(table.rules.players)
        if other not in people
    }
    if bots and strength.compiled:
        wait_for_kernel()
    sitting = Sitting(table, people, bots, save)
    sitting.screen.say(_introduction(table, people, strength.name if bots else None), "bold")
    if resume and not save:
        typer.echo(f"{resume} is left as it is; add --save FILE to keep what follows.")
    sitting.screen.say(
        "Type help for help" + (", or hint for advice." if len(people) == 1 else "."), "dim"
    )
    sitting.run()
    if save and table.result:
        typer.echo(f"To see what you should have played: allfours review {save}")


def _people(game: Game, humans: int | None, seats: list[str] | None) -> list[int]:
    if humans and seats:
        raise ValueError("give --humans or --seat, not both")
    if humans:
        if humans > game.rules.players:
            raise ValueError(f"--humans {humans} needs more --players than {game.rules.players}")
        return list(range(humans))
    names = seats or game.tags.get("people", "").split() or ["South"]
    return sorted({find_seat(game.rules, name) for name in names})


def _refuse_to_overwrite(save: Path, resume: Path | None) -> None:
    if not save.exists() or (resume and save.samefile(resume)):
        return
    if not save.is_file():
        fail(f"cannot save to {save}: it is not a file")
    if save.stat().st_size:
        fail(f"{save} already exists: carry on with --resume, or save under another name")


def _introduction(game: Game, people: list[int], level: str | None) -> str:
    rules, narrator = game.rules, Narrator(game.rules)
    lines = [f"{rules.title} to {rules.target}" + (f", with {level} bots." if level else ".")]
    if len(people) == 1:
        lines.append(f"You are {narrator.seat(people[0])}.")
    if rules.has_partners:
        lines.append(" against ".join(map(narrator.side, range(rules.sides))) + ".")
    lines += [
        f"{OPTIONS[name].describe(value)}."
        for name, value in rules.house_rules.items()
        if OPTIONS[name].choices
    ]
    return " ".join(lines)
