"""What a host's command would cost other people, so that the host can be asked first."""

from allfours.core.grammar import counted, listing, plural
from allfours.table.entries import Visitor
from allfours.table.setup import Setup
from allfours.table.state import TableInfo, reseated


def of_starting(info: TableInfo, asker: Visitor) -> list[str]:
    waiting = [who for who in info.unseated if who != asker]
    if not waiting or None not in info.seats:
        return []
    verb = plural(len(waiting), "has", "have")
    who = guests(info, waiting)
    return [f"{who} {verb} not sat down yet. Bots will take the free seats."]


def of_setting_up(info: TableInfo, setup: Setup) -> list[str]:
    seats, costs = reseated(info.seats, setup.rules.players), []
    seated = zip(info.seat_names, info.seats, strict=True)
    if unseated := [name for name, who in seated if who and who not in seats]:
        costs.append(f"With {len(seats)} players, there is no seat for {listing(unseated)}.")
    at_stake = any(tally.games for tally in info.match.values()) and not info.match_winners
    if at_stake and setup.match != info.setup.match and not info.tally_survives(setup.match):
        costs.append("The games won so far will be wiped, and the match will start from nothing.")
    return costs


def guests(info: TableInfo, visitors: list[Visitor]) -> str:
    """Those who gave a name, and how many did not."""
    names = [name for who in visitors if (name := info.names.get(who))]
    if nameless := len(visitors) - len(names):
        names.append(counted(nameless, "guest"))
    return listing(names)
