"""Undoes what keyboards, chat apps and everyday speech do to the game's notation."""

import re

_SYMBOLS = str.maketrans(
    "♧♢♡♤❤‐‑‒–—−’",
    "♣♦♥♠♥------'",
    # Marks of direction, joiners, and the selectors that draw a suit as an emoji.
    "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202c\u2060\ufe0e\ufe0f\ufeff",
)
# An underscore within a word, as in hang_jack, is no italics.
_EMPHASIS = re.compile(r"[*`]|(?<![^\W_])_|_(?![^\W_])")
_SAYINGS = {
    "": r"i(?:'ll|\s++will)?(?=\s)|play(?=\s)|the(?=\s)",
    "give": r"(?:take|give(?:\s++you)?)\s++(?:one|1|a\s++point)",
    "run": r"run\s++(?:the\s++(?:cards|pack|deck)|it|them|'?em)",
    "pass": r"no\s++bid",
    "moon": r"(?:shoot(?:ing)?|bid)(?:\s++for)?(?:\s++the)?\s++moon|shoot(?:\s++it)?",
    "keep": r"stand\s++pat|keep\s++(?:them|these|the\s++rest)(?:\s++all)?",
    "discard": r"throw(?:\s++away)?",
    "BJ": r"(?:big|high|red)[\s-]*+joker",
    "LJ": r"(?:little|low|small|black)[\s-]*+joker",
}
_SAYING = re.compile(rf"\b(?:{'|'.join(f'({said})' for said in _SAYINGS.values())})\b", re.I)
_TRICK_NUMBER = re.compile(r"(?<![^,;\n])[^\S\n]*+\d{1,2}[.)](?=\s)")
_PLAIN_CARDS = re.compile(r" ?(?:[2-9TJQKA][CDHS](?:,? |,?$))*+")
"""As a record is written, which needs none of the rest."""
_AFTER_SYMBOL = re.compile(r"(?<=[♣♦♥♠])")
_WORD = re.compile(
    r"(?:(?:bid|trump|discard)\s++)?"
    r"(?:\w++\s++of\s++|(?:10|[2-9TJQKA])\s++(?=[♣♦♥♠]))?"
    r"[^\s,;+|./!-]+",
    re.I,
)


def normalised(text: str) -> str:
    """With one kind of dash and of each suit symbol, and no bold, italics or invisible marks."""
    return _EMPHASIS.sub("", text.translate(_SYMBOLS))


def without_sayings(text: str) -> str:
    """`I beg` as `beg`, and `take one` as `give`."""
    meanings = list(_SAYINGS)
    return _SAYING.sub(lambda said: meanings[(said.lastindex or 1) - 1], text)


def split_actions(text: str) -> list[str]:
    """The text of each card or call in a list, whatever stands between them."""
    if _PLAIN_CARDS.fullmatch(text):
        return text.replace(",", " ").split()
    spaced = _AFTER_SYMBOL.sub(" ", _TRICK_NUMBER.sub("", normalised(text)))
    return _WORD.findall(without_sayings(spaced))
