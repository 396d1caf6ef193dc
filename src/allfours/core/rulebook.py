"""The rules in force, in plain words, with cards to picture them by."""

from dataclasses import dataclass

from allfours.core.cards import Cards, parse_cards
from allfours.core.options import OPTIONS
from allfours.core.rules import Rules


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    sentences: tuple[str, ...]
    example: Cards = ()
    caption: str = ""


def rulebook(rules: Rules) -> list[Section]:
    return [_table(rules), _making_trump(rules), _tricks(rules), _points(rules), _winning(rules)]


def _said(rules: Rules, *names: str) -> tuple[str, ...]:
    options = rules.options
    return tuple(f"{OPTIONS[name].describe(options[name])}." for name in names if name in options)


def _table(rules: Rules) -> Section:
    teams = f"in {rules.sides} sides, with partners sitting apart and pooling their tricks"
    direction = "right" if rules.anticlockwise else "left"
    return Section(
        "The deal",
        (
            f"{rules.players} play, {teams if rules.has_partners else 'each for themselves'}.",
            f"Everyone gets six cards. Play and the deal pass to the {direction}.",
            "The player after the dealer is called eldest.",
            "Aces are high and twos are low.",
        ),
    )


def _making_trump(rules: Rules) -> Section:
    if rules.trump == "first-lead":
        return Section("Making trump", ("Eldest leads, and the suit led is trump.",))
    if rules.trump == "stock":
        return Section(
            "The stock",
            (
                "The other 40 cards lie face up in a pile, and the first to show makes trump.",
                "After each trick its winner draws the card that shows, and the loser the next.",
            ),
        )
    if rules.trump == "bid":
        return Section(
            "Bidding",
            (
                "From eldest, pass, or bid how many points you will take if you choose trump.",
                *_said(rules, "auction", "min_bid", "smudge", "dealer_equals", "all_pass"),
                *_said(rules, "name_trump"),
            ),
        )
    needs = [name for name in ("stand_needs_trump", "give_needs_trump") if getattr(rules, name)]
    kicks = {"jack": "JS", "trinidad": "AS 6S JS", "tobago": "AS 2S JS"}.get(rules.kick, "")
    return Section(
        "Making trump",
        (
            "The dealer turns up a card. Eldest stands, to make its suit trump, or begs.",
            "After a beg the dealer either gives every other side a point and keeps that suit, or "
            "runs the cards: three more each and a new card turned, until the suit changes.",
            "The dealer may not give the point that would win the game.",
            *_said(rules, *needs, "after_run", "short_stock", "kick"),
        ),
        parse_cards(kicks),
        "Turned up, these score for the dealer at once." if kicks else "",
    )


def _tricks(rules: Rules) -> Section:
    leader = "The bidder" if rules.trump == "bid" else "Eldest"
    return Section(
        "Tricks",
        (
            f"{leader} leads first, and then the winner of each trick.",
            *_said(rules, "follow", *(() if rules.undertrump else ("undertrump",))),
            "With none of the suit led, play any card.",
            "The highest trump wins, or else the highest card of the suit led.",
        ),
        parse_cards("AS 3H"),
        "With hearts as trump, the three of hearts beats the ace of spades.",
    )


def _points(rules: Rules) -> Section:
    low = "holding" if rules.low == "holder" else "capturing"
    hanged = f", or {rules.hang_jack} for hanging another side's" if rules.hang_jack > 1 else ""
    return Section(
        "The four points",
        (
            "High: 1 for holding the highest trump in play.",
            f"Low: 1 for {low} the lowest trump in play.",
            f"Jack: 1 for capturing the jack of trumps{hanged}.",
            f"Game: {rules.game_points} for capturing the most pips.",
            *_said(rules, "tied_game"),
        ),
        parse_cards("TC AD KS QH JC"),
        "Pips, in every suit: ten 10, ace 4, king 3, queen 2, jack 1.",
    )


def _winning(rules: Rules) -> Section:
    order = (
        "Points count in the order High, Low, Jack, Game, and the first side to reach the target "
        "wins, even if another then passes it."
    )
    bid = "A bidder who falls short scores nothing and is set back by the bid."
    return Section(
        "Winning",
        (
            f"The game is to {rules.target}.",
            *((bid, *_said(rules, "going_out")) if rules.trump == "bid" else ()),
            *(() if rules.going_out == "bidder-only" else (order,)),
        ),
    )
