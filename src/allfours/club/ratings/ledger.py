"""The rated games in the order in which they ended, from which every rating follows.

A player is one browser, and a person is the players that are joined at some moment. Joining and
parting rewrite nothing: a person's rating is what their players' games come to, in order, against
opponents as those stood at the time.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from allfours.club.ratings.model import Outcome, Rating, Seat, rated

Person = frozenset[str]


class Place(NamedTuple):
    """One seat of a rated game."""

    player: str
    person: Person
    """The players, this one among them, whose games the rating was made of."""
    side: int
    left: bool
    before: Rating
    after: Rating
    rated: bool = True
    """False for one win by forfeit too many."""


class RatedGame(NamedTuple):
    number: int
    id: str
    at: float
    game: str
    """The name of its preset."""
    family: str
    winner: int | None
    places: tuple[Place, ...]

    @property
    def outcome(self) -> Outcome:
        seats = [Seat(each.side, each.before, each.left, each.rated) for each in self.places]
        return Outcome(seats, self.winner)

    def rated_from(self, rating_of: Callable[[Person], Rating]) -> "RatedGame":
        places = [each._replace(before=rating_of(each.person)) for each in self.places]
        outcome = self._replace(places=tuple(places)).outcome
        return self._replace(
            places=tuple(
                each._replace(after=rated(outcome, seat, each.before))
                for seat, each in enumerate(places)
            )
        )


class Step(NamedTuple):
    game: RatedGame
    seat: int
    rating: Rating
    """After it."""


def career(games: Iterable[RatedGame], person: Person) -> Iterator[Step]:
    """Given at least all of that person's games in one family, in order."""
    rating = Rating()
    for game in games:
        for seat, place in enumerate(game.places):
            if place.player in person and game.outcome.counts_for(seat):
                is_stored = place.before == rating
                rating = place.after if is_stored else rated(game.outcome, seat, rating)
                yield Step(game, seat, rating)


def current(
    person: Person, latest: Place | None, games: Callable[[], Iterable[RatedGame]]
) -> Rating:
    """`latest` is the person's last seat. Their games are asked for only after a join or a part."""
    if latest is None:
        return Rating()
    if latest.person == person:
        return latest.after
    return [Rating(), *(step.rating for step in career(games(), person))][-1]


class Rebuild:
    """Works out every rating afresh from the results. It must be given every game, in order."""

    def __init__(self) -> None:
        self._played: dict[tuple[str, str], list[RatedGame]] = {}

    def rated(self, stored: RatedGame) -> RatedGame:
        game = stored.rated_from(partial(self._rating_of, stored.family))
        for place in game.places:
            self._played.setdefault((game.family, place.player), []).append(game)
        return game

    def _rating_of(self, family: str, person: Person) -> Rating:
        own = [games for player in person if (games := self._played.get((family, player)))]
        last = max((each[-1] for each in own), key=lambda game: game.number, default=None)
        latest = last and next(each for each in last.places if each.player in person)
        return current(person, latest, lambda: _in_order(own))


def _in_order(lists: Sequence[Sequence[RatedGame]]) -> list[RatedGame]:
    by_number = {game.number: game for games in lists for game in games}
    return [by_number[number] for number in sorted(by_number)]
