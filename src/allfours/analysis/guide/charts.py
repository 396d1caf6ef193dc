"""A table of figures as an SVG of shaded cells. Its own paper makes it legible on any page."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

_WIDTH, _ROW, _PAD, _LINE = 340, 27, 8, 13
_LETTER, _BOLD_LETTER = 6.3, 8.0
_PAPER, _INK = "#fffdf7", "#1f2a27"
# Blue and orange stay apart under the common kinds of colour blindness, and both carry dark ink.
_NEUTRAL, _FOR, _AGAINST = (238, 236, 228), (96, 176, 226), (242, 158, 76)


class Cell(NamedTuple):
    text: str
    shade: float = 0.0
    """From −1, fully against, to 1, fully for."""


@dataclass(frozen=True)
class Chart:
    name: str
    title: str
    across: str
    down: str
    columns: Sequence[str]
    rows: dict[str, list[Cell]]
    key: tuple[str, str]
    """What the shades for and against mean."""

    @property
    def svg(self) -> str:
        left = _PAD + 6 + _LETTER * max(map(len, [*self.rows, self.down]))
        width = (_WIDTH - _PAD - left) / len(self.columns)
        heads = self._heads(width)
        top = _PAD + 25 + _LINE * max(map(len, heads))
        bottom = top + _ROW * len(self.rows)
        parts = [
            f'<rect class="ground" width="100%" height="100%" rx="12" fill="{_PAPER}"/>',
            _text((left + _WIDTH - _PAD) / 2, _PAD + 12, self.across),
            _text(left - 6, top - 7, self.down, "end", bold=True),
        ]
        for place, lines in enumerate(heads):
            for up, line in enumerate(reversed(lines)):
                x = left + (place + 0.5) * width
                parts.append(_text(x, top - 7 - up * _LINE, line, bold=True))
        for row, (label, cells) in enumerate(self.rows.items()):
            y = top + row * _ROW
            parts.append(_text(left - 6, y + 17, label, "end"))
            for place, cell in enumerate(cells):
                x = left + place * width
                parts.append(_box(x + 1, y, width - 2, _ROW - 2, cell.shade))
                parts.append(_text(x + width / 2, y + 17, cell.text, fill=_INK))
        for place, (meaning, shade) in enumerate(zip(self.key, (1, -1), strict=True)):
            x = 2 * _PAD + place * _WIDTH / 2
            parts += [
                _box(x, bottom + 9, 14, 14, shade),
                _text(x + 19, bottom + 20, meaning, "start"),
            ]
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {bottom + 32}" '
            f'width="{_WIDTH * 1.3:g}" role="img" aria-label="{escape(self.title)}" color="{_INK}" '
            'font-family="system-ui, sans-serif" font-size="11.5">\n'
            + "\n".join(parts)
            + "\n</svg>\n"
        )

    def _heads(self, width: float) -> list[list[str]]:
        """Each column's lines. Where one head is too wide, all break after a dash or a word."""
        if _BOLD_LETTER * max(map(len, self.columns)) < width:
            return [[column] for column in self.columns]
        return [column.replace("–", "– ").split(maxsplit=1) for column in self.columns]


def _box(x: float, y: float, width: float, height: float, shade: float) -> str:
    full, amount = _FOR if shade > 0 else _AGAINST, min(abs(shade), 1) ** 0.7
    mixed = (round(a + (b - a) * amount) for a, b in zip(_NEUTRAL, full, strict=True))
    size = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height}"'
    return f'<rect {size} rx="4" fill="#{bytes(mixed).hex()}"/>'


def _text(
    x: float,
    y: float,
    text: str,
    anchor: str = "middle",
    fill: str = "currentColor",
    bold: bool = False,
) -> str:
    look = f'text-anchor="{anchor}" fill="{fill}"' + ' font-weight="700"' * bold
    return f'<text x="{x:.1f}" y="{y:.1f}" {look}>{escape(text)}</text>'
