"""Each game's own words, which stand in for the books' wherever it is told, and what they mean."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Final


@dataclass(frozen=True, eq=False)
class Vocabulary:
    glossary: Mapping[str, str]
    """What each word means, under its spelling in a sentence."""
    instead: Mapping[str, str] = field(default_factory=dict)
    """The players' words for the books'. `#` stands for a number, and quotes for a whole label."""

    def say(self, text: str) -> str:
        """Our own wording, in these words. Put a name in afterwards, to keep it as it is."""
        return _translated(self, text) if self.instead else text

    def adding(self, glossary: Mapping[str, str], instead: Mapping[str, str]) -> "Vocabulary":
        """With more words, and without those that they replace."""
        kept = {word: meaning for word, meaning in self.glossary.items() if word not in instead}
        wider = Vocabulary({}, {**self.instead, **instead})
        meanings = {word: wider.say(meaning) for word, meaning in kept.items()}
        return Vocabulary({**meanings, **glossary}, wider.instead)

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


BOOKS: Final = Vocabulary(
    {
        "trump": "The suit that beats the other three in this deal.",
        "High": "The point for the highest trump in play.",
        "Low": "The point for the lowest trump in play.",
        "Jack": "The point for capturing the jack of trumps.",
        "Game": "The point for capturing the most in tens, aces, kings, queens and jacks.",
        "pips": "What cards count toward Game: ten 10, ace 4, king 3, queen 2, jack 1.",
        "trick": "One card from each player. The best card takes them all.",
        "eldest": "The player after the dealer, who speaks or leads first.",
        "bare": "The only card that you hold of its suit, with nothing to guard it.",
    }
)
BEGGING: Final = BOOKS.adding(
    {
        "stand": "Accept the suit of the turned card as trump.",
        "beg": "Ask the dealer for either a point, or more cards and a new trump.",
        "gift": "The point that the dealer gives, after a beg, to keep the turned suit.",
        "run the cards": "Deal three more cards each, and turn another card for trump.",
        "kick": "The card that the dealer turns up for trump. Some score at once.",
        "hang jack": "Capture the jack of trumps from the other side.",
    },
    {},
)
TRINIDAD: Final = BEGGING.adding(
    {
        "chalk": "A point on the board.",
        "lift": "One card from each player, or a trick. The best card takes them all.",
        "for game": "What your lifts count toward Game: ten 10, ace 4, king 3, queen 2, jack 1.",
        "take one": "The dealer's answer to a beg: a chalk for the other side, and trump stays.",
        "run the pack": "Deal three more cards each, and kick again for a new trump.",
        "bullseye": "A whole game won.",
    },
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
        "toward game": "for game",
        "most pips": "most for game",
        "eldest": "the dealer's right",
        "gift": "take one",
        "the gift": "the chalk",
        "a gift": "a chalk",
        '"Give"': "Take one",
        '"Take a point"': "Take one",
        '"give a point"': "say “take one”",
        "run the cards": "run the pack",
        "runs the cards": "runs the pack",
        "running the cards": "running the pack",
        "turned up": "kicked",
        "turned": "kicked",
        '"win the game"': "take the bullseye",
        '"Game over"': "Bullseye!",
        '"Games won"': "Bullseyes",
    },
)
PITCH: Final = BOOKS.adding(
    {
        "bid": "Promise to take that many points, for the right to choose trump.",
        "pitch it": "Lead your first card. Unless trump was named, its suit is trump.",
        "stuck": "Everyone else passed, so the dealer must bid.",
        "set": "You fell short of your bid: you score nothing, and lose the bid from your score.",
        "in the hole": "With a score below zero.",
        "smudge": "A bid of five, to take all four points and every trick.",
        "moon": "A bid to take every point, which wins the game or loses the whole target.",
        "kitty": "Extra cards that the bidder picks up before naming trump.",
        "off-jack": "The other jack of trump's colour. It is a trump, just below the jack.",
        "joker": "A trump, below the jacks and above the ten. The big joker beats the little.",
        "smear": "Give a scoring card to a trick that your partner is winning.",
    },
    {
        "set back": "set",
        "below zero": "in the hole",
        '"Lead a card"': "Pitch it",
    },
)
PEDRO: Final = PITCH.adding(
    {
        "pedro": "The five of trumps, worth five to whoever captures it.",
        "off-pedro": "The other five of trump's colour: a trump just below the pedro, worth five.",
    },
    {'"Five"': "Pedro", '"Off-five"': "Off-pedro", "off-five": "off-pedro"},
)
PIDRO: Final = PITCH.adding(
    {
        "pidro": "The five of trumps, worth five to whoever captures it.",
        "off-pidro": "The other five of trump's colour: a trump just below the pidro, worth five.",
    },
    {'"Five"': "Pidro", '"Off-five"': "Off-pidro", "off-five": "off-pidro"},
)
