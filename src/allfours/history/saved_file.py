"""A player's games and progress as one file, which any host loads. See docs/develop/formats.md.

A released version never changes its meaning.
"""

import json
import re
from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime
from functools import partial
from hashlib import sha256
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from allfours.bots import LEVELS
from allfours.core.errors import quoted
from allfours.core.fairness import Proof
from allfours.core.game import Game
from allfours.core.grammar import counted
from allfours.core.rules.presets import PRESETS
from allfours.core.text.record import Record
from allfours.history.days import Try
from allfours.history.games import ENDINGS, MAX_RECORD, FinishedGame
from allfours.history.saved import DAYS, NOTES, SETUPS, Item, item_from
from allfours.log.errors import Refusal
from allfours.log.json import Json, read_json
from allfours.table.commands import MAX_NAME, plain
from allfours.table.decisions import MAX_ENTRIES
from allfours.table.setup import Setup
from allfours.table.table_game import AIDS, UNKNOWN_AIDS

VERSION = 1
LARGEST = 100_000_000
"""Bytes in a file, on every host."""
_FILLED_TO = 0.9
"""The rest is for the score sheets, which the page adds."""
_FORMAT = "allfours archive"
_LATEST_TIME = 32_503_680_000
_BATCH = 25
"""Games in one job: about a tenth of a second."""
Compute = Callable[[Callable[[], Any]], Awaitable[Any]]


class GameInPlay(NamedTuple):
    """A game against bots. It tells every card, so only the player's own device may hold one."""

    id: str
    at: float
    setup: Setup
    secret: str
    contributions: Sequence[str]
    bot_seed: int
    actions: Sequence[str]
    undos: int
    aids: Sequence[str] = (UNKNOWN_AIDS,)
    by_bots: Sequence[int] = ()
    """As in a TableGame."""


class Archive(NamedTuple):
    games: Sequence[FinishedGame]
    in_play: Sequence[GameInPlay]
    saved: Sequence[Item]


class Loaded(NamedTuple):
    """How many games went each way, then saved items, then score sheets."""

    added: int
    known: int
    left_out: int
    differing: int = 0
    unfit: int = 0
    sheets: int = 0
    sheets_left_out: int = 0

    @property
    def query(self) -> str:
        always = self._fields[:3]
        return urlencode({name: n for name, n in self._asdict().items() if n or name in always})

    @property
    def words(self) -> str:
        some = partial(counted, figures="{:,}".format)
        sheets = f" and {some(self.sheets, 'score sheet')}" if self.sheets else ""
        told = [f"Loaded {some(self.added, 'game')}{sheets}, with your settings and progress."]
        if self.known:
            told.append(f"You already had {some(self.known, 'game')}.")
        if self.left_out:
            told.append(
                f"A server takes only finished games, so it left out {self.left_out} in play."
            )
        if self.differing:
            items = some(self.differing, "saved item")
            told.append(f"For {items}, what you have here differs from the file, and was kept.")
        if self.unfit:
            told.append(
                f"There was no room for {some(self.unfit, 'saved item')}. "
                "Forget some house rules, and load the file again."
            )
        if self.sheets_left_out:
            told.append(
                f"It left out {some(self.sheets_left_out, 'score sheet')}, since this device has "
                "another under the same rules. Delete that one to load it."
            )
        return " ".join(told)


def file_name(now: float, part: int = 1) -> str:
    return f"allfours-{datetime.fromtimestamp(now, UTC).date()}{f'-{part}' * (part > 1)}.json"


def write(archive: Archive, part: int = 1, **besides: object) -> str:
    """What it holds `besides` is for people to read. Loading passes over it.

    More than a host would load is cut into parts, each a whole file that says how many there are.
    """
    everything = {
        "saved": [dict(zip(item._fields[:3], item, strict=False)) for item in archive.saved],
        "in_play": list(map(_fields_in_play, archive.in_play)),
        "games": [game._asdict() for game in archive.games],
    }
    contents: Json = {name: [] for name in _READERS}
    parts, room = 1, LARGEST * _FILLED_TO - len(json.dumps(besides, indent=1))
    for name, entries in everything.items():
        for entry in entries:
            size = len(json.dumps(entry, indent=4))  # It is indented less in the file.
            if size > room:
                parts, room = parts + 1, LARGEST * _FILLED_TO
            room -= size
            if parts == part:
                contents[name].append(entry)
    if not 1 <= part <= parts:
        raise Refusal("Your file has no such part.", "missing")
    heading = {"format": _FORMAT, "version": VERSION, "sha256": _checksum(contents)}
    if parts > 1:
        heading |= {"part": part, "parts": parts}
    return json.dumps(heading | (besides if part == 1 else {}) | contents, indent=1) + "\n"


def _fields_in_play(game: GameInPlay) -> Json:
    fields = game._asdict() | {"setup": game.setup.to_store()}
    if UNKNOWN_AIDS in game.aids:
        del fields["aids"]
    if not game.by_bots:
        del fields["by_bots"]
    return fields


async def read(form: str, compute: Compute) -> Archive:
    """Every part is checked, and every game replayed. A Refusal names the first fault.

    `form` has the file as its field `archive`. The work is cut into short jobs, between which a
    host can do other things.
    """
    batches = await compute(partial(_unpacked, form))
    parts: dict[str, list[Any]] = {name: [] for name in _READERS}
    for name, batch in batches:
        parts[name] += await compute(partial(_checked, name, batch, len(parts[name])))
    return Archive(
        parts["games"],
        list({game.id: game for game in parts["in_play"]}.values()),
        [item._replace(place=place) for place, item in enumerate(parts["saved"])],
    )


def _unpacked(form: str) -> list[tuple[str, str]]:
    """Its parts in batches, as JSON, since what is unchecked may be too deep to pickle."""
    text = dict(parse_qsl(form)).get("archive", "")
    if len(text.encode(errors="replace")) > LARGEST:
        raise Refusal(f"A saved file can have {LARGEST:,} bytes.", "oversized")
    if f'"{_FORMAT}"' not in text:
        raise Refusal("That is not a file of saved games, as made by “Save everything”.")
    try:
        match read_json(text):
            case {"version": int(version)} if version > VERSION:
                raise Refusal("That file is from a newer version of All Fours. Update this one.")
            case {
                "version": 1,
                "games": [*games],
                "in_play": [*in_play],
                "saved": [*saved],
            } as file:
                contents = {"games": games, "in_play": in_play, "saved": saved}
                _require(file.get("sha256") == _checksum(contents), "it was changed after saving")
                return [
                    (name, json.dumps(parts[start : start + _BATCH]))
                    for name, parts in contents.items()
                    for start in range(0, len(parts), _BATCH)
                ]
        raise ValueError("a part of it is missing")
    except json.JSONDecodeError as error:
        raise _damaged(f"it is cut short or garbled at line {error.lineno}") from None
    except ValueError as error:
        raise _damaged(str(error)) from None


def _checked(name: str, batch: str, before: int) -> list[Any]:
    kind, reading = _READERS[name]
    done: list[Any] = []
    try:
        for part in read_json(batch):
            done.append(reading(part))
        return done
    except (TypeError, KeyError, AttributeError):
        fault = f"{kind} {before + len(done) + 1} lacks a field, or has a wrong one"
    except ValueError as error:
        fault = f"in {kind} {before + len(done) + 1}, {error}"
    raise _damaged(fault)


def _damaged(fault: str) -> Refusal:
    return Refusal(f"That file is damaged, so nothing was loaded: {fault}.")


def _checksum(contents: Json) -> str:
    """Of the values, so that line ends, indentation and the order of keys do not count."""
    try:
        text = json.dumps(contents, sort_keys=True, separators=(",", ":"))
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    return sha256(text.encode()).hexdigest()


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise ValueError(fault)


def _check(part: FinishedGame | GameInPlay, **fields: object) -> None:
    for name, is_right in fields.items():
        _require(is_right, f"{name} cannot be {quoted(str(getattr(part, name)))}")


def _is_time(value: object) -> bool:
    return isinstance(value, int | float) and 0 <= value < _LATEST_TIME


def _is_within(value: object, least: int, most: int) -> bool:
    return type(value) is int and least <= value <= most


def _is_score(value: object) -> bool:
    return _is_within(value, -99_999, 99_999)


def _is_name(value: str) -> bool:
    return plain(value) == value and len(value) <= 2 * MAX_NAME


def _finished(fields: Json) -> FinishedGame:
    game = FinishedGame(**fields)
    # A record that was typed tightly grows when it is written out.
    _require(len(game.record) <= 4 * MAX_RECORD, "the record is too long")
    record = Record.parse(game.record.encode().decode())
    rules, scores, names = record.rules, tuple(game.scores), tuple(game.names)
    _check(
        game,
        game=game.game == rules.game,
        seat=_is_within(game.seat, 0, rules.players - 1),
        at=_is_time(game.at),
        outcome=game.outcome in ENDINGS,
        scores=len(scores) in (0, rules.sides) and all(map(_is_score, scores)),
        jacks=_is_within(game.jacks, 0, len(record.deals)),
        names=len(names) <= rules.players and all(map(_is_name, names)),
        level=game.level is None or game.level in LEVELS,
        undone=type(game.undone) is bool,
    )
    return game._replace(record=str(record), scores=scores, names=names)


def _in_play(fields: Json) -> GameInPlay:
    game = GameInPlay(**fields)._replace(setup=Setup.stored(fields["setup"]).settled())
    _check(
        game,
        id=re.fullmatch("[a-z0-9]{1,32}", game.id),
        at=_is_time(game.at),
        secret=re.fullmatch("[0-9a-f]{64}", game.secret),
        contributions=all(re.fullmatch("[0-9a-f]{32}", each) for each in game.contributions),
        bot_seed=_is_within(game.bot_seed, 0, 2**63),
        undos=_is_within(game.undos, 0, MAX_ENTRIES),
        aids=all(aid in AIDS for aid in game.aids),
        by_bots=all(_is_within(at, 0, len(game.actions) - 1) for at in game.by_bots),
    )
    _require(len(game.actions) <= MAX_ENTRIES, "there are too many actions")
    played = Game(game.setup.rules, seed=Proof(game.secret, tuple(game.contributions)).seed)
    for action in game.actions:
        played.play(action)
    return game._replace(actions=list(map(str, played.actions)))


def _item(fields: Json) -> Item:
    item = item_from(fields)._replace(found=True)
    _require(item.collection != NOTES, "notes on deals have no place")
    if item.collection == SETUPS:
        _require(item.name in PRESETS and isinstance(item.value, str), "the set-up is not one")
    elif item.collection == DAYS:
        Try.read(item.name, item.value)
    return item


_READERS: dict[str, tuple[str, Callable[[Json], object]]] = {
    "games": ("game", _finished),
    "in_play": ("game", _in_play),
    "saved": ("item", _item),
}
