"""A game in a few ideas, each of which uses only the words of those before it."""

from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

from allfours.core.cards import RANK_WORDS
from allfours.core.grammar import counted, in_words, listing
from allfours.core.rules import PLAYED_HAND, Rules
from allfours.core.rules.points import GAME, HIGH, KICKS, LOW, PIP_VALUES, TRUMP_JACK, Point


class Idea(NamedTuple):
    key: str
    """Players keep those that they have read. A game's own lines are known by their words."""
    title: str
    text: str
    basic: bool = False
    """Whether only a newcomer needs it."""


def primer(rules: Rules) -> list[Idea]:
    """The calls are left out: each is explained when it first comes up."""
    own = _points(rules) if rules.points != "four" else []
    lines = [*own, *_differences(rules)]
    return [
        Idea("aim", "The aim", _aim(rules), basic=True),
        Idea("trumps", "Trumps", _trumps(rules), basic=True),
        *(Idea(f"four {n}", *idea, basic=True) for n, idea in enumerate(_four(rules), start=1)),
        *(Idea(sha256(text.encode()).hexdigest()[:8], rules.title, text) for text in lines),
    ]


def _aim(rules: Rules) -> str:
    words = rules.words
    side = "You and the player opposite are partners. " if rules.has_partners else ""
    if side and rules.players > 4:
        side = "You play as a side with those of your colour. "
    points = "points" if words.points == "points" else f"points, which are called {words.points},"
    return (
        f"{side}The first to {rules.target} {points} wins. Everyone plays a card in turn, and the "
        f"best card takes them all: that is a {words.trick}."
    )


def _trumps(rules: Rules) -> str:
    chosen = {
        "turn-up": "The dealer shows a card to offer its suit.",
        "bid": "The players compete to choose it.",
        "first-lead": "The first card played chooses it.",
        "stock": "The top card of the pile chooses it.",
    }
    told = f"In each deal one suit is trump, and beats the other three. {chosen[rules.trump]}"
    if rules.follow == "trumps-only":
        return told
    return f"{told} With no trump in a {rules.words.trick}, the highest of its first suit wins."


def _four(rules: Rules) -> Iterator[tuple[str, str]]:
    if rules.points != "four":
        return
    words = rules.words
    low = "whoever holds" if rules.low == "holder" else "whoever captures"
    yield (
        "Four things score",
        f"High goes to whoever holds the highest trump in play, and Low to {low} the lowest. "
        "Jack goes to whoever captures the jack of trumps.",
    )
    yield (
        "The fourth",
        f"Game goes to whoever captures the most in these cards, of any suit: {PIP_VALUES}. "
        f"Those are called {'the ' * (words.pips != 'pips')}{words.pips}.",
    )


def _points(rules: Rules) -> list[str]:
    row, words = rules.point_row, rules.words
    usual = [point for point in row if point.name in _USUAL]
    others = [_worth(point, rules) for point in row if point.name not in _USUAL]
    low = "Low goes to whoever " + ("holds it." if rules.low == "holder" else "captures it.")
    return [
        f"A deal has {rules.total_points} {words.points}. One goes to each of "
        f"{listing([f'{_USUAL[point.name]} ({point.name})' for point in usual])}. {low}",
        f"Also counted among the trumps, and scoring when captured: {listing(others)}.",
    ]


_USUAL = {
    HIGH.name: "the highest trump",
    LOW.name: "the lowest",
    TRUMP_JACK.name: "the jack of trumps",
    GAME.name: "the most in tens, aces and picture cards",
}


def _worth(point: Point, rules: Rules) -> str:
    name, card = rules.words.name(point.name).lower(), point.spoken(rules.words)
    called = "" if name in card else f"the {name}, "
    return f"{card} ({called}{point.worth})"


def _differences(rules: Rules) -> Iterator[str]:
    """From the plain game, two at a time."""
    said = list(_sentences(rules))
    for start in range(0, len(said), 2):
        yield " ".join(said[start : start + 2])


def _sentences(rules: Rules) -> Iterator[str]:
    words = rules.words
    if (rules.target, rules.has_partners) != (Rules.preset().target, False):
        yield f"It is played {'with partners, ' * rules.has_partners}to {rules.target}."
    if rules.low != "holder" and rules.points == "four":
        yield "Low goes to whoever captures it."
    if kicks := [f"{RANK_WORDS[rank]} {worth}" for rank, worth in KICKS[rules.kick].items()]:
        yield f"The card that the dealer shows is the kick, and may score: {listing(kicks)}."
    if rules.hang_jack > 1:
        worth = counted(rules.hang_jack, words.point)
        yield f"Capture another side’s jack of trumps to hang it, for {worth}."
    if rules.trump == "first-lead":
        yield "Whoever plays first chooses trump, by the suit of that card."
    if rules.trump == "stock":
        yield f"Each {words.trick}’s winner takes the card that shows on the pile. Play it all out."
    if rules.trump == "bid":
        how = "names trump" if rules.name_trump else "plays first, and that suit is trump"
        yield f"Each player may bid, which is to promise some {words.points}. The highest {how}."
        if rules.going_out == "bidder-only":
            yield f"To win you must reach {rules.target} on a bid of your own."
    if rules.draw == "all":
        yield "Then the cards that are not trumps are thrown, and new ones drawn."
    elif rules.draw != "none":
        yield "Then you may swap cards that are not trumps for new ones."
    if rules.rest != "nobody":
        yield f"The {rules.rest} gets the cards left over, and all keep {in_words(PLAYED_HAND)}."
    if rules.follow == "trumps-only":
        yield "Only trumps are played. When you have none, you sit out the deal."
    elif rules.follow == "suit-or-trump":
        yield f"If you hold the suit that began a {words.trick}, you must play it or a trump."
