"""Whether a game is a fair measure of its player."""

from allfours.core.text.record import Record
from allfours.table.table_game import HINT, PLAYED_OUT


def aid_in(record: Record, seat: int) -> str:
    """In the player's words, or empty. A bot's cards are left out where the record names them."""
    tags = dict(record.tags)
    aids = tags.get("aids", "").split() if record.first_deal(seat) == 1 else []
    if HINT in aids:
        return "you took a hint"
    if "aids" not in tags and len(tags.get("people", "").split()) == 1:
        return "its hints were not recorded"
    if "undos" in tags:
        return "a move was taken back"
    return "a bot played some of your cards" if PLAYED_OUT in aids and not record.bot_played else ""
