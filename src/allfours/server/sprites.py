"""The cards and icons, written into each page so that they draw while the server is away."""

import re
from pathlib import Path

from markupsafe import Markup

STATIC = Path(__file__).with_name("static")


def sprites() -> Markup:
    """Every id gains the prefix `art-`, which keeps it apart from the page's own."""
    drawings = "".join((STATIC / name).read_text("utf-8") for name in ("cards.svg", "icons.svg"))
    return Markup(re.sub(r'( id="|href="#)', r"\1art-", drawings))
