import pytest

from allfours import Rules
from allfours.core.cards import ACE, BIG_JOKER, JACK
from allfours.core.rules.points import GAME, HIGH, LOW, ROWS, TRUMP_JACK, Point


@pytest.fixture(scope="module", params=["joker", "off cards", "small trump", "longest"])
def new_shape(request):
    """Rules that no preset has, made from a row of points alone."""
    off_jack, off_two, off_ace = (Point(f"Off {rank}", "off", rank) for rank in (JACK, 2, ACE))
    like, row, options = {
        "joker": (
            "setback",
            (HIGH, LOW, off_jack, Point("Joker", "joker", joker=BIG_JOKER)),
            {"players": 2, "follow": "suit"},
        ),
        "off cards": ("pitch", (HIGH, LOW, off_two, off_ace, GAME), {"players": 3, "cards": 9}),
        "longest": ("smear", tuple(Point(f"Off {n}", "off", n) for n in range(2, 15)) + (LOW,), {}),
        "small trump": ("five-point", (TRUMP_JACK, Point("Six", "trump", 6, 4), LOW, GAME), {}),
    }[request.param]
    name = request.param.replace(" ", "-")
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(ROWS, name, row)
        yield Rules.preset(like, points=name, **options)
