"""The names of teams and players, as people type and paste them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from difflib import get_close_matches

from allfours.table.commands import plain

MAX_NAME = 40
BYE = "bye"
_LIST_MARK = re.compile(r"^(\d+[.)]|[-*•–])(\s+|$)")
_ALIKE = 0.8
# What tells a club's first team from its second: a number, a letter or a Roman numeral.
_NUMBERING = re.compile(r"\d+|\b(?:[a-z]|[ivx]+)$")


def tidy(typed: str) -> str:
    return unicodedata.normalize("NFC", plain(typed))


def identity(name: str) -> str:
    """Names that differ only in capitals, spaces or the shape of an apostrophe are one name."""
    return "".join(name.casefold().replace("’", "'").split())


def checked(typed: str) -> str:
    """Raises ValueError."""
    name = tidy(typed)
    if not name:
        raise ValueError("a name is needed")
    if len(name) > MAX_NAME:
        raise ValueError(f"“{name[:MAX_NAME]}…” is longer than {MAX_NAME} characters")
    if identity(name) == BYE:
        raise ValueError("leave out “bye”, since byes are given by themselves")
    return name


def pasted(text: str) -> list[str]:
    """One a line, with or without numbers or bullets, or all on one line. Raises ValueError."""
    lines = text.splitlines()
    if sum(bool(tidy(line)) for line in lines) == 1:
        lines = re.split("[,;\t]", text)
    found: dict[str, str] = {}
    for line in lines:
        if typed := _LIST_MARK.sub("", tidy(line)):
            name = checked(typed)
            if identity(name) in found:
                raise ValueError(f"“{name}” is in the list twice")
            found[identity(name)] = name
    return list(found.values())


def lookalikes(
    names: Iterable[str], distinct: Container[frozenset[str]] = ()
) -> Iterator[tuple[str, str]]:
    """Pairs that may be two spellings of one name, but for those known to be `distinct`."""
    seen: defaultdict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
    for name in names:
        letters, others = _letters(name), seen[tuple(_NUMBERING.findall(name.casefold()))]
        for close in get_close_matches(letters, others, cutoff=_ALIKE) if letters else ():
            if frozenset((name, others[close])) not in distinct:
                yield others[close], name
        others.setdefault(letters, name)


def closest(name: str, known: Iterable[str]) -> str | None:
    by_letters = {_letters(each): each for each in known}
    close = get_close_matches(_letters(name), by_letters, n=1)
    return by_letters[close[0]] if close else None


def _letters(name: str) -> str:
    spelt = name.casefold().removeprefix("the ").replace("&", "and")
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", spelt)))[:MAX_NAME]
