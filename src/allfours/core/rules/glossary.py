"""What each of a game's words means, under the rules in force."""

from collections.abc import Iterator
from typing import NamedTuple

from allfours.core.cards import JOKERS, PIPS, RANK_WORDS
from allfours.core.rules import Rules
from allfours.core.rules.options import listing
from allfours.core.rules.points import KICKS, Point


class Term(NamedTuple):
    word: str
    meaning: str
    forms: tuple[str, ...] = ()
    """Its other spellings. One with a capital is the word only when it has that capital."""


def glossary(rules: Rules) -> list[Term]:
    """In alphabetical order, and in the game's own vocabulary."""
    making = {"turn-up": _begging, "bid": _bidding}.get(rules.trump)
    terms = [*_play(rules), *map(_point, rules.point_row), *(making(rules) if making else ())]
    say = rules.words.say
    said = (Term(say(word), say(meaning), tuple(map(say, forms))) for word, meaning, forms in terms)
    return sorted(said, key=lambda term: term.word.lower())


def _play(rules: Rules) -> Iterator[Term]:
    say = rules.words.say
    yield Term("trump", "The suit that beats the other three in this deal.", ("trumps",))
    yield Term("trick", "One card from each player. The best card takes them all.", ("tricks",))
    if say("eldest") == "eldest" and rules.trump != "stock":
        yield Term("eldest", "The player after the dealer, who speaks or leads first.")
    if say("point") != "point":
        yield Term("point", f"One on the score board. It takes {rules.target} to win.", ("points",))
    if "bullseye" in say("win the game"):
        yield Term("bullseye", "A whole game won.", ("bullseyes",))
    if any(point.kind == "pips" for point in rules.point_row):
        ranks = sorted(PIPS, key=PIPS.__getitem__, reverse=True)
        values = ", ".join(f"{RANK_WORDS[rank]} {PIPS[rank]}" for rank in ranks)
        word = say("2 pips").removeprefix("2 ")
        yield Term(word, f"What the cards in your tricks add up to, in every suit: {values}.")
    if any(card in JOKERS for card in rules.pack):
        yield Term("joker", "Always a trump, below the jacks and above the ten.", ("jokers",))
    if rules.trump != "bid" or rules.hang_jack > 1:
        meaning = f"Capture the jack of trumps from another side, for {_points(rules.hang_jack)}."
        yield Term("hang jack", meaning, ("hanged", "hangs", "hanging"))
    if rules.trump == "stock" or rules.rest != "nobody":
        yield Term("stock", "The cards that are left over from the deal.")


def _point(point: Point) -> Term:
    verb = "holding" if point.to_holder else "capturing"
    meaning = f"{_points(point.worth)} for {verb} {point.spoken}."
    if point.kind == "pips":
        meaning = f"{_points(point.worth)} for capturing the most in tens, aces, "
        meaning += "kings, queens and jacks."
    elif point.kind == "off":
        meaning += f" It is a trump, just below the {RANK_WORDS[point.rank]} of trumps."
    return Term(point.name, meaning)


def _points(count: int) -> str:
    return f"{count} point{'s' * (count != 1)}"


def _begging(rules: Rules) -> Iterator[Term]:
    yield Term("stand", "Accept the suit of the turned card as trump.", ("stands", "standing"))
    asked = "Ask the dealer for either a point, or more cards and a new trump."
    yield Term("beg", asked, ("begs", "begged", "begging"))
    yield Term(
        "gift", "The dealer’s answer to a beg: a point for each other side, and trump stays."
    )
    run = "Deal three more cards each, and turn a new trump."
    yield Term("run the cards", run, ("runs the cards", "running the cards"))
    scoring = [f"the {RANK_WORDS[rank]} {worth}" for rank, worth in KICKS[rules.kick].items()]
    if scoring or rules.words.say("turned") != "turned":
        scores = f" The dealer’s side scores at once for {listing(scoring)}." if scoring else ""
        meaning = f"The card that the dealer shows, to offer its suit as trump.{scores}"
        yield Term("kick", meaning, ("kicks", "kicked"))


def _bidding(rules: Rules) -> Iterator[Term]:
    promise = "Promise to take that many points, for the right to choose trump."
    yield Term("bid", promise, ("bids",))
    pitched = "" if rules.name_trump else " Its suit is trump."
    yield Term("pitch it", f"Lead the first card, having won the bid.{pitched}")
    yield Term("set", "Short of the bid: the bidder’s side scores nothing, and loses its bid.")
    yield Term("in the hole", "With a score that is less than zero.")
    if rules.all_pass == "stuck":
        yield Term(
            "stuck", f"Everyone else passed, so the dealer must bid {rules.min_bid} or more."
        )
    if rules.smudge:
        yield Term("smudge", f"A bid of {rules.top_bid}, to take every point and every trick.")
    if rules.moon:
        stake = f"It wins the game, or gets you out of the hole. Failing costs {rules.target}."
        yield Term("moon", f"A bid to take every point. {stake}")
    if rules.kitty:
        yield Term("kitty", "Extra cards that the bidder picks up before naming trump.")
