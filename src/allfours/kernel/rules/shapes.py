"""Which games the network tells apart by their shape. It needs no numba."""

from allfours.core.rules import Rules


def is_wide(rules: Rules) -> bool:
    """Whether it is Pitch with more than the four points, an exchange, or nothing but trumps."""
    return rules.points != "four" or rules.has_exchange or rules.follow == "trumps-only"
