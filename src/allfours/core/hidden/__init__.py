"""What a view proves about the cards that it cannot see, and whole states that fit it."""

from allfours.core.hidden.guessing import guess_hands, imagine, stock_seen
from allfours.core.hidden.inference import HiddenHand, hidden_hands, voids_shown

__all__ = ["HiddenHand", "guess_hands", "hidden_hands", "imagine", "stock_seen", "voids_shown"]
