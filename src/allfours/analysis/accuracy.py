"""How much of the chance of winning a player gives up, in the decisions that matter."""

from collections.abc import Iterable
from statistics import median
from typing import Any, NamedTuple

from allfours.analysis.advice import Advice
from allfours.analysis.grading import loses_chances
from allfours.core.actions import KEEP, Discard
from allfours.core.cards import Action, Card


class Tally(NamedTuple):
    decisions: int = 0
    lost: float = 0.0
    stake: float = 0.0
    """What the middling choice of each would have lost."""

    @property
    def error_rate(self) -> float:
        return self.lost / self.decisions if self.decisions else 0.0

    @property
    def share_lost(self) -> float:
        """Both parts shrink as a game is decided, so an easy win cannot flatter it."""
        return self.lost / self.stake if self.stake else float(self.lost > 0)

    @property
    def accuracy(self) -> int | None:
        return round(100 * max(1 - self.share_lost, 0)) if self.decisions else None

    @staticmethod
    def total(tallies: Iterable["Tally"]) -> "Tally":
        return Tally(*map(sum, zip(*tallies, strict=True)))


class Tallies(NamedTuple):
    calls: Tally = Tally()
    cards: Tally = Tally()
    """Those that are thrown too."""

    @staticmethod
    def of(choices: Iterable[tuple[Advice, Action]]) -> "Tallies":
        """A decision matters if some choice in it is clearly worse than the best."""
        calls: list[Tally] = []
        cards: list[Tally] = []
        for advice, action in choices:
            if any(map(loses_chances, advice.values)):
                stake = median(value.loss for value in advice.values)
                is_card = isinstance(action, Card | Discard) or action is KEEP
                (cards if is_card else calls).append(Tally(1, advice.value_of(action).loss, stake))
        return Tallies(Tally.total(calls), Tally.total(cards))

    @property
    def whole(self) -> Tally:
        return Tally.total(self)

    def plus(self, other: "Tallies") -> "Tallies":
        return Tallies(*map(Tally.total, zip(self, other, strict=True)))

    @property
    def words(self) -> str:
        """Empty where no decision mattered."""
        parts = [f"{name} {t.accuracy}" for name, t in self._asdict().items() if t.decisions]
        return f"Accuracy {self.whole.accuracy} ({', '.join(parts)})" if parts else ""

    def as_json(self) -> dict[str, Any]:
        whole = self.whole
        parts = {f"accuracy_of_{name}": tally.accuracy for name, tally in self._asdict().items()}
        rate = {"error_rate": round(whole.error_rate, 6), "mattered": whole.decisions}
        return rate | {"accuracy": whole.accuracy} | parts
