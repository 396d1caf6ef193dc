"""`allfours replay`"""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from allfours.cli.common import RecordArgument, read_record
from allfours.core.actions import KEEP
from allfours.core.events import Dealt, Discarded, TrickWon
from allfours.core.game import Game
from allfours.core.state import Phase
from allfours.core.text.narration import Narrator
from allfours.core.view import View


def replay(
    file: RecordArgument,
    whole: Annotated[bool, typer.Option("--all", help="Do not wait after each trick.")] = False,
) -> None:
    """Step through a game record with every hand showing."""
    from rich.text import Text

    from allfours.cli.terminal.screen import Screen, coloured, fanned

    record = read_record(file)
    screen, narrator = Screen(), Narrator(record.rules)
    stepping = not whole and sys.stdin.isatty() and screen.console.is_terminal
    screen.say(f"{record.rules.title} to {record.rules.target}", "bold")
    with suppress(EOFError, KeyboardInterrupt):
        for state, action, events in Game.from_record(record).replay():
            view = View.of(state, None)
            if view.deal_number > len(record.deals):  # The record ends between two deals.
                screen.finish_deal(view, narrator)
                break
            is_discard = bool(events) and isinstance(events[0], Discarded)
            if (is_discard or action is KEEP) and len(events) < len(view.events):
                screen.tell(events, narrator, view.scores, view.trump)
            else:
                screen.news(view, narrator)
            trick_over = any(isinstance(event, TrickWon) for event in events)
            new_hands = any(isinstance(event, Dealt) for event in events)
            new_hands |= is_discard and state.phase is Phase.PLAY
            if state.to_act is not None and (new_hands or (stepping and trick_over)):
                screen.grid(
                    (Text(narrator.seat(seat), style="dim"), coloured(fanned(hand, view)))
                    for seat, hand in enumerate(state.hands)
                )
                if stepping and input("Enter for more, q to stop: ").strip().lower()[:1] == "q":
                    return
        if state.result is None or view.deal_number > len(record.deals):
            screen.say("The record ends here, with the game unfinished.")
