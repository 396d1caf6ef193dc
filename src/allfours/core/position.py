"""A View from one player's knowledge alone."""

from collections.abc import Iterable, Mapping, Sequence

from allfours.core import referee
from allfours.core.cards import parse_cards
from allfours.core.normalising import split_actions
from allfours.core.rules import Rules
from allfours.core.text.reconstruction import Reconstruction
from allfours.core.view import View


def view_from_knowledge(
    rules: Rules,
    *,
    seat: int | None,
    dealer: int,
    cards: str | Iterable[str],
    scores: Sequence[int] | None = None,
    turned: str | Iterable[str] = (),
    stock: str | Iterable[str] = (),
    kept: Mapping[int, int] | None = None,
    actions: Iterable[str] = (),
) -> View:
    """The view of a player at a real table. A ValueError says why a position is impossible.

    `cards` are all those dealt to the seat, in the order that they came. `scores` are those before
    the deal. `stock` is California Jack's, as far as it was seen. `kept` is how many cards each
    other seat had left when its plain ones went by themselves. `actions` are everybody's in order,
    with `discard ?` for another seat's face-down discard and `out` for its dropping out.
    """
    deal = Reconstruction(
        referee.start(rules, dealer, scores),
        seat,
        parse_cards(cards),
        parse_cards(turned),
        parse_cards(stock),
        kept or {},
    )
    for action in split_actions(actions) if isinstance(actions, str) else actions:
        deal.add(action)
    return View.of(deal.finish(), seat)
