"""One player's part in a game, gone over once for its review, their habits and their accuracy."""

import json
import zlib
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from typing import Any, NamedTuple

from allfours.analysis.accuracy import Tallies, Tally
from allfours.analysis.failures import Place
from allfours.analysis.grading import loses_chances
from allfours.analysis.lapses import Lapse, kind_of_choice
from allfours.analysis.moves import moves
from allfours.analysis.reasons.faults import Fault
from allfours.analysis.review import DealReview, Finding, review_deal, turn_of
from allfours.analysis.stored_values import row_of, value_from
from allfours.core.cards import Cards, parse_cards
from allfours.core.rules import Rules
from allfours.core.text.record import RecordedDeal

_VERSION = 3
"""A judging of another version is made again."""


class Judged(NamedTuple):
    """As far as it has got. Hosts store it as JSON."""

    deals: int
    seat: int
    aid: str = ""
    """Why the game is no fair measure of its player, if it is not."""
    found: tuple[str, ...] = ()
    """Each deal's review, packed: most readers want only the sums."""
    choices: Mapping[str, int] = {}
    """How many of each kind the player had."""
    lapses: tuple[Lapse, ...] = ()
    tallies: Tallies = Tallies()

    @property
    def done(self) -> int:
        return len(self.found)

    @property
    def is_whole(self) -> bool:
        return self.done >= self.deals

    def to_store(self) -> object:
        return {"version": _VERSION, **self._asdict()}

    @staticmethod
    def read(stored: Any) -> "Judged | None":
        if not isinstance(stored, dict) or stored["version"] != _VERSION:
            return None
        lapses = tuple(Lapse(Fault(fault), *rest) for fault, *rest in stored["lapses"])
        sums = stored["choices"], lapses, Tallies(*map(Tally._make, stored["tallies"]))
        return Judged(stored["deals"], stored["seat"], stored["aid"], tuple(stored["found"]), *sums)

    def further(
        self, rules: Rules, deals: Sequence[RecordedDeal], by_bots: Container[str] = ()
    ) -> "Judged":
        """With the game's next few deals."""
        numbered = enumerate(deals, start=self.done + 1)
        reviews = [review_deal(rules, deal, number, [self.seat]) for number, deal in numbered]
        own = [turn for each in reviews for turn in each.turns if turn.place not in by_bots]
        listed = [turn for turn in own if turn.is_worth_listing]
        return self._replace(
            found=(*self.found, *map(_packed, reviews)),
            choices=dict(Counter(self.choices) + Counter(map(kind_of_choice, listed))),
            lapses=(*self.lapses, *(Lapse.of(t) for t in listed if loses_chances(t.value))),
            tallies=self.tallies.plus(Tallies.of((turn.advice, turn.action) for turn in own)),
        )

    def review_of(self, rules: Rules, deal: RecordedDeal, number: int) -> DealReview:
        """Of a deal that is done. It needs no kernel."""
        text = zlib.decompress(b64decode(self.found[number - 1]))
        before, after, winner, unjudged, rows = json.loads(text)
        found = {
            step: Finding(tuple(map(value_from, values)), _cards(throw), hindsight)
            for step, values, throw, hindsight in rows
        }
        states = deal.states(rules)
        turns = tuple(
            turn_of(number, states, move, place, found[move.step + place])
            for move in moves(states, deal.actions)
            for place in range(len(move.actions))
            if move.step + place in found
        )
        places = tuple(map(Place._make, unjudged))
        return DealReview(tuple(before), turns, after and tuple(after), winner, places)


def _cards(names: list[str] | None) -> Cards | None:
    return None if names is None else parse_cards(names)


def _packed(deal: DealReview) -> str:
    rows = [
        [t.step, [row_of(value, 7) for value in t.advice.values], t.advice.throw, t.hindsight]
        for t in deal.turns
    ]
    text = json.dumps([deal.before, deal.after, deal.winner, deal.unjudged, rows])
    return b64encode(zlib.compress(text.encode())).decode()
