"""`allfours analyse`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from allfours.cli.common import (
    GameOption,
    JsonOption,
    PlayersOption,
    RuleOption,
    choose_rules,
    fail,
    read_text,
    refusing_bad_input,
    wait_for_kernel,
)
from allfours.core.rules.seats import seat_names
from allfours.core.text.narration import Narrator
from allfours.core.text.reconstruction import Untold
from allfours.core.view import View


def analyse(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A position, in place of the options.")
    ] = None,
    game: GameOption = None,
    players: PlayersOption = None,
    rule: RuleOption = None,
    cards: Annotated[
        str, typer.Option("--cards", "--hand", help="All that came to you, in that order.")
    ] = "",
    turned: Annotated[str, typer.Option(help="The turned card, then any that a run turned.")] = "",
    stock: Annotated[
        str, typer.Option(help="California Jack's stock, as far as it was seen.")
    ] = "",
    kept: Annotated[
        str, typer.Option(help="The trumps that the others kept at a draw: 'West 2, North 3'.")
    ] = "",
    score: Annotated[
        str, typer.Option(help="Before this deal, South's side first, such as 6-5.")
    ] = "",
    seat: Annotated[str, typer.Option(help="Yours.", show_default="South")] = "",
    dealer: Annotated[str, typer.Option(show_default="the seat before yours")] = "",
    actions: Annotated[
        str, typer.Option(help="Everyone's so far, such as 'beg give 4C 10C'.")
    ] = "",
    budget: Annotated[
        float | None,
        typer.Option(
            help="How long to think, as a multiple; up to 1000.", show_default="as a hint does"
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Weigh your choices in a hand from a real table, where the other hands are unknown.

    For example: allfours analyse --cards "AH 4H KS 10S 7D 2C" --turned 9H --score 5-6
    """
    from allfours.analysis.advice import advise
    from allfours.analysis.story import Story, rule_fields
    from allfours.cli.terminal.coaching import show_advice
    from allfours.cli.terminal.screen import Screen

    told = {"cards": cards, "turned": turned, "stock": stock, "score": score}
    told |= {"kept": kept, "seat": seat, "dealer": dealer, "actions": actions}
    if file and (any(told.values()) or game or players or rule):
        fail("a position's file says it all: give the file or the options, not both")
    if not (file or cards):
        fail('give your cards, as in: allfours analyse --cards "AH 4H KS 10S 7D 2C" --turned 9H')
    with refusing_bad_input():
        if file:
            story = Story.of(View.parse(read_text(file)))
        else:
            rules = choose_rules(game, players, rule)
            settings = dict(setting.split("=") for setting in rules.settings)
            story = Story.read({"game": rules.game, **rule_fields(settings), **told})
        try:
            view = story.view()
        except Untold as untold:
            if untold.seat is None:
                raise
            name = seat_names(story.rules)[untold.seat]
            fail(f"say how many trumps {name} kept, as in: --kept '{name} 2'")
        narrator = Narrator(view.rules, view.seat)
        if view.to_act is None:
            fail("the deal is over, so there is nothing left to choose")
        if view.to_act != view.seat:
            fail(
                f"it is {narrator.seat(view.to_act)}'s turn: add what happened next to the actions"
            )
        wait_for_kernel()
        advice = advise(view, budget)
    if as_json:
        typer.echo(json.dumps(advice.as_json() | {"link": story.link}, indent=2))
        return
    screen = Screen()
    screen.position(view, narrator)
    screen.say()
    show_advice(screen, advice)
    screen.say()
    typer.echo(f"To share it, add this to an allfours server's address:\n{story.link}")
