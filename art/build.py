"""Lay the drawings out as a deck: `python art/build.py` writes the sprites and the app icon.

icon-192.png and icon-512.png are icon.svg at those sizes, in 128 colours: export them again
whenever it changes.
"""

import re
from pathlib import Path

DRAWINGS = Path(__file__).parent / "drawings"
IMAGES = Path(__file__).parent.parent / "src/allfours/present/shared/images"

RANKS = "23456789TJQKA"
SUIT_INKS = {"C": "#1d2433", "D": "#c8202f", "H": "#c8202f", "S": "#1d2433"}
JOKER_INKS = {"BJ": "purple", "LJ": "teal"}

# The drawings name their colours with CSS keywords, which stand for these shades.
PALETTE = {
    "black": "#261a20",
    "ivory": "#fffaf0",
    "wheat": "#f7e2ac",
    "gold": "#ebb642",
    "goldenrod": "#bd8524",
    "teal": "#13747c",
    "turquoise": "#58b5ad",
    "navy": "#1b2a4e",
    "purple": "#63288f",
    "crimson": "#c8202f",
    "maroon": "#8c1526",
    "green": "#2f7d4f",
    "silver": "#d5dbe0",
    "chocolate": "#b5531f",
    "brown": "#54301f",
    "bisque": "#f8d5b8",
    "tan": "#e6b083",
    "peru": "#c88a58",
    "sienna": "#9f6340",
}

# A pip's centre, and whether a second one lies opposite it, upside down.
Pip = tuple[int, int, bool]
CORNERS: list[Pip] = [(38, 24, True), (62, 24, True)]
SIDES: list[Pip] = [(38, 70, False), (62, 70, False)]
INNER: list[Pip] = [(38, 55, True), (62, 55, True)]
CENTRE: list[Pip] = [(50, 70, False)]
LAYOUTS: dict[str, tuple[float, list[Pip]]] = {
    "2": (0.28, [(50, 33, True)]),
    "3": (0.28, [(50, 31, True), *CENTRE]),
    "4": (0.2, CORNERS),
    "5": (0.2, CORNERS + CENTRE),
    "6": (0.2, CORNERS + SIDES),
    "7": (0.2, [*CORNERS, *SIDES, (50, 47, False)]),
    "8": (0.2, [*CORNERS, *SIDES, (50, 47, True)]),
    "9": (0.165, CORNERS + INNER + CENTRE),
    "T": (0.165, [*CORNERS, *INNER, (50, 40, True)]),
}
UPSIDE_DOWN = "rotate(180 50 70)"


def use(part: str, transform: str = "") -> str:
    placement = f' transform="{transform}"' if transform else ""
    return f'<use href="#{part}"{placement}/>'


def both_ways(part: str) -> str:
    return use(part) + use(part, UPSIDE_DOWN)


def pips(rank: str, suit: str) -> str:
    scale, layout = LAYOUTS[rank]
    marks = []
    for x, y, paired in layout:
        marks.append(use(f"pip-{suit}", f"matrix({scale} 0 0 {scale} {x} {y})"))
        if paired:
            marks.append(use(f"pip-{suit}", f"matrix(-{scale} 0 0 -{scale} {100 - x} {140 - y})"))
    return "".join(marks)


def picture(rank: str, suit: str) -> str:
    if rank in LAYOUTS:
        return pips(rank, suit)
    if rank == "A":
        return use(f"ace-{suit}", "translate(50 70)")
    return court(rank + suit)


def court(name: str) -> str:
    figure = use(name, "translate(52 34)") + use(name, "matrix(-1 0 0 -1 48 106)")
    outlined = f'<g stroke="black" stroke-width=".5">{figure}</g>'
    return both_ways("panel") + outlined + use("sash")


def face(name: str, ink: str, parts: str) -> str:
    return (
        f'<g id="card-{name}">{use("paper")}'
        f'<g color="{ink}" fill="currentColor" stroke-linecap="round" stroke-linejoin="round">'
        f"{parts}</g></g>"
    )


def card(rank: str, suit: str) -> str:
    corners = both_ways(f"rank-{rank}") + both_ways(f"index-{suit}")
    return face(
        rank + suit, f"var(--suit-{suit}, {SUIT_INKS[suit]})", picture(rank, suit) + corners
    )


def joker(name: str) -> str:
    return face(name, JOKER_INKS[name], court(name) + both_ways(f"index-{name}"))


def suit_index(suit: str) -> str:
    return f'<g id="index-{suit}">{use(f"pip-{suit}", "matrix(.19 0 0 .19 14.5 42.5)")}</g>'


def suit_symbol(suit: str) -> str:
    return (
        f'<symbol id="suit-{suit}" viewBox="0 0 100 100">'
        f'<use href="#pip-{suit}" x="50" y="50" fill="currentColor"/></symbol>'
    )


def drawing(name: str) -> str:
    """What a drawing holds, without its root element, comments or indentation."""
    source = (DRAWINGS / f"{name}.svg").read_text(encoding="utf-8")
    bare = re.sub(r"<!--.*?-->|</?svg[^>]*>", "", source, flags=re.DOTALL)
    return re.sub(r">\s+<", "><", bare).strip()


def document(attributes: str, lines: list[str]) -> str:
    body = re.sub(
        r'\b(fill|stroke|color)="(\w+)"',
        lambda paint: f'{paint[1]}="{PALETTE.get(paint[2], paint[2])}"',
        "\n".join(lines),
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg"{attributes}>\n'
        f"<!-- Written by art/build.py. -->\n{body}\n</svg>\n"
    )


def deck() -> str:
    parts = ["suits", "ranks", "aces", "back"]
    parts += ["faces", "court", "jack-parts", "jacks", "queens", "kings", "jokers"]
    faces = [card(rank, suit) for suit in SUIT_INKS for rank in RANKS]
    faces += map(joker, JOKER_INKS)
    indices = map(suit_index, SUIT_INKS)
    return document("", ["<defs>", *map(drawing, parts), *indices, *faces, "</defs>"])


def suits_and_bots() -> str:
    suits = map(suit_symbol, SUIT_INKS)
    return document(
        "", ["<defs>", drawing("suits"), *suits, *map(drawing, ["bots", "people"]), "</defs>"]
    )


def icon() -> str:
    parts = ["faces", "jack-parts"]
    return document(
        ' viewBox="0 0 100 100"', ["<defs>", *map(drawing, parts), "</defs>", drawing("icon")]
    )


FILES = {"cards.svg": deck, "suits-and-bots.svg": suits_and_bots, "icon.svg": icon}

if __name__ == "__main__":
    for name, make in FILES.items():
        (IMAGES / name).write_text(make(), encoding="utf-8", newline="\n")
