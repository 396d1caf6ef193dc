"""The set-ups that a visitor last used."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from urllib.parse import parse_qsl

from allfours.core.rules.presets import PRESETS
from allfours.history.saved import SETUPS
from allfours.present.setup.queries import setup_from
from allfours.present.shared.visit import Visit
from allfours.table.setup import Setup


def latest(last_used: Mapping[str, Setup]) -> Setup:
    """`last_used` has each game's last set-up, the latest last."""
    return [Setup(), *last_used.values()][-1]


def setup_for(game: str, last_used: Mapping[str, Setup]) -> Setup:
    """As it was last played. A game that is new to the player has the bots that they last chose."""
    bots = latest(last_used)
    return last_used.get(game) or Setup(game, level=bots.level, partner=bots.partner)


async def setups_used(visit: Visit) -> dict[str, Setup]:
    """The last set-up of each game that this visitor has made a table for, the latest last."""
    used: dict[str, Setup] = {}
    for query in (await visit.library.saved()).get(SETUPS, {}).values():
        with suppress(ValueError):
            setup = setup_from(dict(parse_qsl(query)))
            used.pop(setup.game, None)
            used[setup.game] = setup
    return used


async def own_game(visit: Visit, offered: Collection[str]) -> str:
    """Of those games, the nearest to the one that this visitor last set up."""
    own = PRESETS[latest(await setups_used(visit)).game]
    return min(offered, key=lambda game: (game != own.name, PRESETS[game].family != own.family))
