"""What a table among strangers says of itself to one visitor."""

from urllib.parse import urlencode

from allfours.present.table.messages import Strangers
from allfours.table.among_strangers import is_listed, person_in
from allfours.table.entries import Visitor
from allfours.table.state import Table


def strangers_for(table: Table, visitor: Visitor) -> Strangers | None:
    info, rules = table.info, table.info.setup.rules
    if (strangers := info.strangers) is None:
        return None
    people = {seat: each for seat in range(rules.players) if (each := person_in(table, seat))}
    own = next((seat for seat, (who, _) in people.items() if who == visitor), None)
    leavers = table.latest.leavers if table.latest else frozenset()
    return {
        "paired": strangers.paired,
        "rated": strangers.rated,
        "listed": is_listed(table),
        "youLeft": own in leavers,
        "others": [
            {
                "seat": seat,
                "name": name,
                "muted": (visitor, seat) in strangers.muted,
                "left": seat in leavers,
            }
            for seat, (who, name) in people.items()
            if own is not None and who != visitor
        ],
        "lobby": "/lobby?" + urlencode({"game": rules.game, "players": rules.players}),
    }
