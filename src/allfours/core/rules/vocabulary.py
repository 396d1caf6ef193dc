"""Each game's own words, which stand in for the books' wherever it is told."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Final


@dataclass(frozen=True, eq=False)
class Vocabulary:
    instead: Mapping[str, str] = field(default_factory=dict)
    """The players' words for the books'. `#` stands for a number, and quotes for a whole label."""

    def say(self, text: str) -> str:
        """Our own wording, in these words. Put a name in afterwards, to keep it as it is."""
        return _translated(self, text) if self.instead else text

    @cached_property
    def _phrases(self) -> re.Pattern[str]:
        longest_first = sorted(self.instead, key=len, reverse=True)
        escaped = (re.escape(phrase).replace(r"\#", r"\d+") for phrase in longest_first)
        either = "|".join(phrase for phrase in escaped if phrase[0] != '"')
        return re.compile(rf"(?<![\w-])(?:{either or '(?!)'})(?![\w-])", re.I)


_NUMBER = re.compile(r"\d+")


@lru_cache(maxsize=4096)
def _translated(words: Vocabulary, text: str) -> str:
    def swap(found: re.Match[str]) -> str:
        theirs = words.instead[_NUMBER.sub("#", found[0].lower())]
        theirs = theirs.replace("#", "".join(_NUMBER.findall(found[0])))
        return theirs[0].upper() + theirs[1:] if found[0][0].isupper() else theirs

    return words.instead.get(f'"{text}"') or words._phrases.sub(swap, text)


BOOKS: Final = Vocabulary()
TRINIDAD: Final = Vocabulary(
    {
        "point": "chalk",
        "points": "chalks",
        "trick": "lift",
        "tricks": "lifts",
        "# pip": "# for game",
        "# pips": "# for game",
        "# pips toward game": "# for game",
        "pips": "count for game",
        "pips toward game": "count for game",
        "and pips toward game": "and the count for game",
        "toward game": "for game",
        "most pips": "highest count for game",
        "eldest": "the player on the dealer's right",
        "gift": "take one",
        "the gift": "the chalk",
        "a gift": "a chalk",
        '"Give"': "Take one",
        '"Take a point"': "Take one",
        '"give a point"': "say “take one”",
        '"give or run"': "say “take one” or run the pack",
        '"giving"': "saying “take one”",
        '"Run"': "Run the pack",
        '"running"': "running the pack",
        "run the cards": "run the pack",
        "runs the cards": "runs the pack",
        "running the cards": "running the pack",
        "turned up": "kicked",
        "turned up, these": "when kicked, these",
        "turned": "kicked",
        "turns up": "kicks",
        "turn a new trump": "kick for a new trump",
        "turn without dealing": "kick without dealing",
        '"win the game"': "take the bullseye",
        '"Game over"': "Bullseye!",
        '"Games won"': "Bullseyes",
    },
)
PITCH: Final = Vocabulary(
    {
        "eldest": "the player on the dealer's left",
        "from eldest": "starting on the dealer's left",
        "pass, the dealer must bid": "pass, the dealer is stuck, and must bid",
        "set back": "set",
        "scores nothing and is set back by the bid": "is set: they score nothing, and lose the bid",
        "below zero": "in the hole",
        "from below zero": "when you are in the hole",
        '"Lead a card"': "Pitch it",
    },
)


def _with_fives(name: str) -> Vocabulary:
    return Vocabulary({**PITCH.instead, '"Five"': name.capitalize(), "off-five": f"off-{name}"})


PEDRO: Final = _with_fives("pedro")
PIDRO: Final = _with_fives("pidro")
