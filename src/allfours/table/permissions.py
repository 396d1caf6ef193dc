"""What each kind of table allows. Who may do it, and when, is left to the decisions."""

from typing import NamedTuple


class Permissions(NamedTuple):
    """The defaults are those of a table for friends."""

    guests: bool = True
    """Others than its maker may come, so it has a chat and notes who is away."""
    sit: bool = True
    """A free seat may be taken at the table itself."""
    rename: bool = True
    start: bool = True
    """A host may start a game. Where none may, the seats are settled."""
    manage: bool = True
    """The host may free a seat, hand over or abandon, and the others may act for who is away."""
    configure: bool = True
    listing: bool = True
    """Its maker may put it on the lobby's list."""
    undo: bool = True
    play_out: bool = True
    free_chat: bool = True
    """Anyone may say anything. Otherwise the players have set phrases."""
    leave: bool = True
    """A seat may be given up without losing the game."""
    rematch: bool = True
    regular: bool = True
    """It is its friends' own: it has a name and a season, and the host moves and admits people."""
    moderated: bool = False
    """The server's bans apply, and the players may mute, block and report each other."""


FRIENDS = Permissions()
SOLO = Permissions(guests=False, sit=False, listing=False, regular=False)
RESERVED = Permissions(sit=False, configure=False, listing=False, play_out=False, regular=False)
"""For a tournament's match."""
GATHERING = Permissions(
    manage=False,
    configure=False,
    undo=False,
    free_chat=False,
    leave=False,
    rematch=False,
    regular=False,
    moderated=True,
)
"""Listed in the lobby, before its game."""
STRANGERS = GATHERING._replace(sit=False, rename=False, start=False)  # A name could say anything.
NO_STRANGER_CAME = STRANGERS._replace(undo=True)
"""Its game is one person's, against bots."""
