"""What one card changes in a seat's scene. That is far less to make and send than all of it.

Most actions are such cards. Any other, and every new connection, gets the whole table.
"""

from typing import Any

from allfours.core.glance import Glance
from allfours.core.narration import Narrator
from allfours.core.tricks import winning_play
from allfours.server.beats import play_beat, trick_beat
from allfours.server.scene import PLAY_TIP, Json, card_prompt, hand_in_play, plays
from allfours.server.tables.table import Table

_SEAT_KEYS = "012345"


def glance_after(before: Table, table: Table) -> Glance | None:
    """None unless the one differs from the other by just such a card."""
    was, contest = before.contest, table.contest
    if was is None or contest is None or contest.steps != was.steps + 1:
        return None
    glance = Glance.of(contest.game.state)
    # The first lead of a bidding game turns the bids into a contract.
    return None if glance and glance.is_first_card and glance.rules.trump == "bid" else glance


def shown_to_all(glance: Glance) -> Json:
    """The part of the scene's change that is the same for every seat."""
    seat, trick, won = glance.play.seat, glance.trick, glance.won
    seats: Json = {_SEAT_KEYS[seat]: {"cards": glance.cards_left}}
    shown = {"toAct": glance.to_act, "seats": seats, "trick": plays(trick)}
    if glance.is_first_card:
        for key in _SEAT_KEYS[: glance.rules.players]:
            seats.setdefault(key, {})["call"] = ""
    if won is None:
        shown["winning"] = winning_play(trick, glance.trump).seat
        return shown
    tricks, pips = glance.takings(won.seat)
    seats.setdefault(_SEAT_KEYS[won.seat], {})["tricks"] = tricks
    shown["sides"] = {_SEAT_KEYS[glance.rules.side_of(won.seat)]: {"pips": pips}}
    shown["winning"], shown["lastTrick"] = None, {"plays": plays(won.plays), "winner": won.seat}
    return shown


def shown_to_seat(glance: Glance, narrator: Narrator, shared: Json) -> Json:
    rules, you, play, trick, won = glance.rules, narrator.you, glance.play, glance.trick, glance.won
    beats = [play_beat(narrator, play, won.seat if won else shared["winning"])]
    if won:
        beats.append(trick_beat(narrator, won, glance.trump))
    shown = {
        **shared,
        "beats": beats,
        "prompt": card_prompt(narrator, glance.to_act, trick, glance.trump),
        "tip": PLAY_TIP if you == glance.to_act and not trick else None,
    }
    if you == glance.to_act or you == play.seat:
        shown["hand"] = hand_in_play(rules, *glance.holding(you), trick, glance.trump)
    return shown


def merged(update: Any, change: Any) -> Any:
    """How a page applies a change: an object is merged in by key or place; all else replaces."""
    if type(change) is not dict or update is None:
        return change
    update = update.copy()
    for key, value in change.items():
        place = int(key) if type(update) is list else key
        update[place] = merged(update[place], value) if type(value) is dict else value
    return update
