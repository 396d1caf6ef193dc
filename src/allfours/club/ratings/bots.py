"""The bots' fixed ratings. `allfours ratings bots` measures them, and writes the file."""

import json
from functools import cache
from pathlib import Path

from allfours.club.ratings.model import Rating

MEASURED = Path(__file__).with_name("bots.json")


@cache
def bot_ratings(family: str) -> dict[str, Rating]:
    """By level. A deviation is the measurement's standard error."""
    levels = json.loads(MEASURED.read_text("utf-8"))[family]["ratings"]
    return {level: Rating(*figures) for level, figures in levels.items()}
