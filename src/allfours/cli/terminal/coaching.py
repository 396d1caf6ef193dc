"""How advice and reviews look in the terminal."""

from collections.abc import Sequence

from rich.text import Text

from allfours.analysis.advice import Advice
from allfours.analysis.grading import is_worse
from allfours.analysis.review import DealReview, Review, Turn
from allfours.analysis.wording import percent, plus_or_minus
from allfours.cli.terminal.screen import Screen, coloured, fanned
from allfours.core.grammar import capital
from allfours.core.rules import Rules
from allfours.core.text.narration import Narrator

_BAR = 20
_HEIGHTS = "▁▂▃▄▅▆▇█"


def show_advice(screen: Screen, advice: Advice) -> None:
    screen.say(f"{advice.verdict} {advice.reason}", "bold")
    screen.say("Chance of winning the game:", "dim")
    screen.grid(
        (
            coloured(advice.label(value.action)),
            Text(percent(value.chance, 1), justify="right"),
            Text("█" * round(_BAR * value.chance), "dim" if is_worse(value) else "green"),
            Text(plus_or_minus(-100 * value.loss, 1) if is_worse(value) else "", "dim"),
        )
        for value in advice.values
    )


def show_deal(
    screen: Screen,
    rules: Rules,
    number: int,
    deal: DealReview,
    seats: Sequence[int],
    everything: bool,
) -> None:
    narrator = Narrator(rules)
    screen.say()
    screen.console.rule(Text(f"Deal {number}", style="bold"), align="left", style="dim")
    screen.say(
        ". ".join(f"{narrator.seat(s)}: {deal.verdict(s).lower()}" for s in seats) + ".", "dim"
    )
    for turn in deal.turns:
        if turn.seat in seats and turn.is_worth_listing and (everything or turn.mark):
            _show_turn(screen, turn, narrator)


def show_account(screen: Screen, review: Review, seats: Sequence[int]) -> None:
    narrator = Narrator(review.rules)
    for seat in seats:
        turns = [turn for turn in review.decisions if turn.seat == seat]
        marked, ledger = sum(turn.mark is not None for turn in turns), review.ledger(seat)
        screen.say()
        screen.say(f"{narrator.seat(seat)}: {marked} of {len(turns)} decisions marked", "bold")
        if words := review.tallies(seat).words:
            screen.say(f"  {words}")
        deals = [""] * len(review.deals)
        for point in review.graph(seat):
            deals[point.deal - 1] += _HEIGHTS[round(point.chance * (len(_HEIGHTS) - 1))]
        screen.say(f"  {percent(ledger.start)} {' '.join(deals)} {percent(ledger.end)}")
        screen.grid(
            (Text(name), Text(plus_or_minus(100 * gain), justify="right"))
            for name, gain in ledger.lines(review.rules)
        )
        screen.say(f"  {ledger.verdict}")


def _show_turn(screen: Screen, turn: Turn, narrator: Narrator) -> None:
    advice, view = turn.advice, turn.advice.view
    line = f"{narrator.seat(turn.seat)}: {advice.label(turn.action)}, {percent(turn.value.chance)}"
    if not turn.mark:
        screen.say(f"{line}. {turn.reason()}")
        return
    better = f"{advice.label(advice.best.action)}, {percent(advice.best.chance)}"
    screen.say(f"{line}. A {turn.mark}: better was {better}.", "bold")
    suit, words = view.proposed_trump, view.rules.words
    trick = ", ".join(play.card.label for play in view.trick)
    held = f"{fanned(view.hand, view)}" + (f"  (trump {suit.symbol})" if suit else "")
    rows = {
        "Held": held,
        capital(words.trick): trick,
        "Why": turn.reason(),
        "Kind": turn.fault and turn.fault.habit(words).title,
        "Hindsight": turn.hindsight,
    }
    screen.grid((Text(name, "dim"), coloured(text)) for name, text in rows.items() if text)
