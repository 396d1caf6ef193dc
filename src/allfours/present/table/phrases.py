"""What can be said with one tap."""

from collections.abc import Sequence

from allfours.core.rules import Rules
from allfours.table import strangers
from allfours.table.state import Table

_REACTIONS = ("👏", "😂", "😱", "🔥")
_BEGGING = ("Go on, beg!", "That jack is mine.", "Not my jack!", "Who dealt this?")
_BIDDING = ("Count them!", "Up you go!", "Set again…", "Who dealt this?")
_OWN = {
    "trinidad": ("Hang jack!", "Bullseye!", "Kick something, nah!", "Oh gosh, not the jack!"),
    "yorkshire": ("Champion!", "That’ll do nicely.", "Nowt again…", "Not my jack!"),
    "seven-up": ("Seven up!", *_BEGGING[1:]),
    "california-jack": ("I’ll have that one.", "After you.", "Not my jack!", "What a pile…"),
    "setback": ("Back you go!", "Count them!", "Set again…", "There goes my Low."),
    "ten-point": ("Come here, little three.", "All ten!", "Not the three!", "Set again…"),
    "smear": ("Smear it on!", "Got your joker!", "Not the three!", "Set again…"),
    "pedro": ("Hello, Pedro!", "All fourteen!", "Not my Pedro!", "Set again…"),
    "pidro": ("Hello, Pidro!", "All fourteen!", "Not my five!", "Set again…"),
}
_MANNERS = ("Nice one!", "Sorry, partner", "One moment", "Good game")


def phrases_at(table: Table) -> Sequence[str]:
    if not table.permissions.free_chat:
        return strangers.phrases(deal_is_live=table.live is not None)
    return _among_friends(table.info.setup.rules) if table.permissions.guests else ()


def _among_friends(rules: Rules) -> Sequence[str]:
    own = _OWN.get(rules.game, _BIDDING if rules.trump == "bid" else _BEGGING)
    manners = (each for each in _MANNERS if rules.has_partners or "partner" not in each)
    return (*_REACTIONS, *own, *manners)
