"""What the people at a table have won there, over all its evenings."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from allfours.table.entries import Visitor
from allfours.table.table_game import TableGame


class Games(NamedTuple):
    played: int = 0
    won: int = 0
    jacks: int = 0
    """Hanged."""


class Season(NamedTuple):
    games: int = 0
    tallies: Mapping[tuple[Visitor, ...], Games] = {}
    """Of each person alone, and of each side that had several."""

    def after(self, table_game: TableGame, seats: Sequence[Visitor | None]) -> "Season":
        """A game counts if it had a winner, for those who saw it out."""
        if table_game.winner is None:
            return self
        rules, tallies, hanged = (
            table_game.game.rules,
            dict(self.tallies),
            table_game.jacks_hanged(),
        )
        for side in range(rules.sides):
            people = {who: hanged[seat] for seat in rules.seats_of(side) if (who := seats[seat])}
            alone = [(who,) for who in people]
            for group in [*alone, tuple(sorted(people))] if len(people) > 1 else alone:
                played, won, jacks = tallies.get(group, Games())
                jacks += sum(people[who] for who in group)
                tallies[group] = Games(played + 1, won + (side == table_game.winner), jacks)
        return Season(self.games + 1, tallies)
