"""The lines that records and positions share, read as forgivingly as people type them."""

import re
import textwrap
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from allfours.core.actions import DISCARDS, parse_action
from allfours.core.cards import Card, Cards
from allfours.core.errors import RecordError, RulesError, quoted
from allfours.core.events import Called, Discarded, DroppedOut, Events, Played, TrickWon
from allfours.core.normalising import normalised, split_actions
from allfours.core.rules import Rules
from allfours.core.rules.options import OPTIONS, Value, find_option, parse_setting
from allfours.core.rules.presets import find_preset

VERSION = 1
MAX_TEXT = 1_000_000
"""Characters; some 3,000 deals, where a long game has thirty."""
MOVES = ("calls", "play")
UNSEEN_DISCARD = "discard ?"
OUT = "out"
"""In a position, another seat's dropping out."""

_WIDTH = 78
_rules = lru_cache(maxsize=64, typed=True)(Rules.preset)
"""A history has thousands of records, and few sets of rules."""
_NOT_UTF8 = "this was not saved as UTF-8 text: save it again as UTF-8"
_LOST_CHARACTER = "\ufffd"
_LINE_END = re.compile(r"\r\n|\r|\n")
# What a reply or a list puts before a line, and a chat's time and sender in their two usual forms.
_MARGIN = re.compile(
    r"(?:[\s>\u200e\ufeff]|[-•*]\s)*+"
    r"(?:(?:\[[^\]\d]{0,20}\d[^\]]{3,40}\]|\d[\d/.-]{5,9},?\s\d\d?[:.]\d\d[^-]{0,12}-)[^:]{1,60}:\s)?"
)
_QUOTED_OR_COMMENT = re.compile(r'("(?:[^"\\]|\\.)*+"?|[“„](?:[^"“”\\]|\\.)*+["“”])|#.*')
_TITLE = re.compile(r"all\s?fours\s++(record|position)\s++v?(\d{1,9})", re.I)
_TAG = re.compile(r"([*_`]{0,3})(tag\s[^:]*+):(.*)", re.I)
# A line's key is known even where its colon was forgotten.
_BARE_KEY = re.compile(
    r"(deal(\s*+\d+)?|game|rules|dealer|score|seat(\s++\d(?=\s+\S))?"
    r"|cards(?!=\d\d?(?![^\s,]))|turned|stock|kept|calls|play"
    r"|(north|south)(east|west)?|east|west)\b",
    re.I,
)


@dataclass
class Entry:
    """`key: value`, with the lines that continue it."""

    line: int
    key: str
    parts: list[tuple[int, str]] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(text for _, text in self.parts).strip()

    def words(self) -> Iterator[tuple[int, str]]:
        """Each card or action, with its line."""
        for line, text in self.parts:
            yield from ((line, word) for word in split_actions(text))


class blame:  # noqa: N801
    """Report a ValueError as the fault of this line. As a generator, it would slow every word."""

    def __init__(self, line: int | None) -> None:
        self._line = line

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, ValueError) and not isinstance(error, RecordError):
            raise RecordError(str(error), self._line) from None


def require_utf8(text: str) -> None:
    """Refuse text that a lenient decoder, such as a browser's, made from another encoding."""
    for number, line in enumerate(_LINE_END.split(text), start=1):
        if "\0" in line or _LOST_CHARACTER in line:
            raise RecordError(_NOT_UTF8, number)


def read_entries(text: str, kind: str) -> list[Entry]:
    """The entries under the line `allfours <kind> 1`. Whatever stands above it is passed over."""
    if not isinstance(text, str):
        raise TypeError(f"give the text of a {kind}, not {type(text).__name__}")
    if len(text) > MAX_TEXT:
        raise RecordError(f"the {kind} is too long: the limit is {MAX_TEXT:,} characters")
    lines = _lines(text)
    if not _pass_title(lines, kind):
        require_utf8(text)
        raise RecordError(f"this is not a {kind}: it should begin 'allfours {kind} {VERSION}'", 1)
    entries: list[Entry] = []
    for number, line in lines:
        if tag := _TAG.fullmatch(line := _without_comment(line)):
            entries.append(_tag_entry(number, *tag.groups()))
        elif plain := normalised(line).strip():
            _add_line(entries, number, plain, as_typed=line)
    return entries


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(_LINE_END.split(text), start=1):
        if line:
            margin = _MARGIN.match(line)
            yield number, line[margin.end() if margin else 0 :]


def _without_comment(line: str) -> str:
    return _QUOTED_OR_COMMENT.sub(lambda found: found[1] or "", line).strip()


def _pass_title(lines: Iterator[tuple[int, str]], kind: str) -> bool:
    for number, line in lines:
        after_sender = _without_comment(line).rpartition(":")[2]
        if title := _TITLE.fullmatch(normalised(after_sender).strip()):
            if title[1].lower() != kind:
                raise RecordError(f"this is a {title[1].lower()}, not a {kind}", number)
            if int(title[2]) > VERSION:
                cause = f"this {kind} is of version {title[2]}, newer than this program reads"
                raise RecordError(f"{cause} ({VERSION}): update allfours", number)
            if int(title[2]) < 1:
                raise RecordError(f"there is no version {title[2]}", number)
            return True
    return False


def _tag_entry(number: int, emphasis: str, key: str, value: str) -> Entry:
    """A tag's value is kept as it is, less the end of any emphasis that began before its key."""
    closing, value = emphasis[::-1], value.strip()
    if key.endswith(closing):
        key = key.removesuffix(closing)
    elif value.startswith(closing):
        value = value.removeprefix(closing)
    else:
        value = value.removesuffix(closing)
    name = "".join(filter(str.isprintable, key[len("tag") :])).strip().lower().replace("–", "-")
    return Entry(number, f"tag {name}", [(number, value.rstrip("`"))])


def _add_line(entries: list[Entry], number: int, line: str, as_typed: str) -> None:
    if title := _TITLE.fullmatch(line):
        if not entries:  # The line above only spoke of it.
            return
        cause = f"another {title[1].lower()} begins here: open one at a time, each in its own file"
        raise RecordError(cause, number)
    if "\0" in line or _LOST_CHARACTER in line:
        raise RecordError(_NOT_UTF8, number)
    key, colon, value = line.partition(":")
    if not colon and (bare := _BARE_KEY.match(line)):
        key, colon, value = bare[0], ":", line[bare.end() :]
    if colon:
        entries.append(Entry(number, " ".join(key.lower().split()), [(number, value)]))
    elif entries:
        entries[-1].parts.append((number, as_typed if is_tag(entries[-1]) else line))
    else:
        raise RecordError(f"expected a line such as 'game: pitch', not {quoted(line)}", number)


def is_tag(entry: Entry) -> bool:
    return entry.key.startswith("tag ")


def is_rule(entry: Entry) -> bool:
    return entry.key in ("game", "rules") or entry.key.replace("-", "_") in OPTIONS


def read_rules(entries: Sequence[Entry]) -> Rules:
    """From `game:`, `rules: name=value …` and `name: value` entries."""
    games = [entry for entry in entries if entry.key == "game"]
    if len(games) != 1:
        line = games[1].line if games else entries[0].line if entries else 1
        raise RecordError("name the game once, on a line such as 'game: all-fours'", line)
    with blame(games[0].line):
        preset = find_preset(games[0].text)
    options: dict[str, Value] = {}
    lines: dict[str, int] = {}
    for line, setting in _settings(entry for entry in entries if entry.key != "game"):
        with blame(line):
            name, value = parse_setting(setting)
            if options.setdefault(name, value) != value:
                raise ValueError(f"{name} is given twice, with different values")
            lines[name] = line
    try:
        return _rules(preset.name, **options)
    except RulesError as error:
        named = [lines[name] for name in error.options if name in lines]
        raise RecordError(str(error), max(named, default=games[0].line)) from None


def _settings(entries: Iterable[Entry]) -> Iterator[tuple[int, str]]:
    for entry in entries:
        if entry.key == "rules":
            for line, text in entry.parts:
                joined = "=".join(piece.strip() for piece in text.split("="))
                yield from ((line, setting) for setting in joined.replace(",", " ").split())
        else:
            try:
                option = find_option(entry.key)
            except ValueError as error:
                cause = f"{error} (a note of your own begins with 'tag')"
                raise RecordError(cause, entry.line) from None
            yield entry.line, f"{option.name}={entry.text}"


def read_cards(entry: Entry, seen: dict[Card, int]) -> Cards:
    """The entry's cards. `seen` holds the line of each card that the deal has listed so far."""
    cards = []
    for line, word in entry.words():
        if "?" in word and re.fullmatch(r"\w{1,2}\?+", word):
            # Older encodings save a suit symbol as "?".
            raise RecordError(f"{quoted(word)} has no suit: write one, and save as UTF-8", line)
        with blame(line):
            card = Card(word)
        if card in seen:
            raise RecordError(f"the {card.label} appears twice (also on line {seen[card]})", line)
        seen[card] = line
        cards.append(card)
    return tuple(cards)


def read_actions(text: str) -> tuple[str, ...]:
    """Calls and cards as a person lists them, with `discard ?` and `out` for other seats."""
    return tuple(map(read_step, split_actions(text)))


def read_step(text: str) -> str:
    """An action, `UNSEEN_DISCARD` or `OUT`."""
    plain = " ".join(text.lower().split())
    return plain if plain in (UNSEEN_DISCARD, OUT) else parse_action(text)


def read_scores(text: str) -> tuple[int, ...]:
    """Numbers apart by spaces, commas or dashes. A dash that touches only the next is a minus."""
    plain = " ".join(normalised(text).split())
    numbers = plain.split(" - ") if " - " in plain else re.sub(r"(?<=\d)-|[,:]", " ", plain).split()
    if not all(re.fullmatch(r"-?\d{1,9}", number) for number in numbers):
        raise ValueError(f"write the score as a number for each side, not {quoted(text.strip())}")
    return tuple(map(int, numbers))


def write_entry(key: str, items: Iterable[str], separator: str = " ") -> list[str]:
    """The lines of an entry, broken only between items. An empty entry has none."""
    items = list(items)
    if len(line := f"{key}: {separator.join(items)}") <= _WIDTH:
        return [line] if items else []
    text = separator.join(item.replace(" ", "\0") for item in items)
    lines = textwrap.wrap(
        text, _WIDTH, initial_indent=f"{key}: ", subsequent_indent="  ", break_on_hyphens=False
    )
    return [line.replace("\0", " ") for line in lines]


def write_heading(kind: str, rules: Rules) -> list[str]:
    return [
        f"allfours {kind} {VERSION}",
        f"game: {rules.game}",
        *write_entry("rules", rules.settings),
    ]


def write_actions(calls: Iterable[str], tricks: Iterable[Sequence[str]]) -> list[str]:
    """The calls and discards, then the cards trick by trick."""
    play = [" ".join(trick) for trick in tricks if trick]
    return write_entry("calls", calls, ", ") + write_entry("play", play, ", ")


def steps_of(events: Events, told_out: Container[int] = ()) -> tuple[list[str], list[list[str]]]:
    """The calls and the tricks that these events tell, with `out` for those seats."""
    calls: list[str] = []
    tricks: list[list[str]] = [[]]
    for event in events:
        if isinstance(event, Played):
            tricks[-1].append(event.card)
        elif isinstance(event, TrickWon):
            tricks.append([])
        elif isinstance(event, Called):
            calls.append(event.action)
        elif isinstance(event, Discarded):
            calls.append(DISCARDS[event.card] if event.card else UNSEEN_DISCARD)
        elif isinstance(event, DroppedOut) and event.seat in told_out:
            tricks[-1].append(OUT)
    return calls, tricks
