"""A View as the table widget draws it. The browser holds no rules, so the words are made here."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from allfours.core.actions import BEG, DISCARDS, GIVE, PASS, RUN, STAND, Bid, NameTrump
from allfours.core.cards import PACK, Action, Cards, Suit, as_held
from allfours.core.events import (
    Called,
    Counted,
    Dealt,
    Discarded,
    Drew,
    Event,
    GameWon,
    Played,
    Redealt,
    Scored,
    Trick,
    TrickWon,
    TrumpMade,
    Turned,
)
from allfours.core.narration import Narrator, offer, signed
from allfours.core.rules import HAND_SIZE, Rules
from allfours.core.state import Phase
from allfours.core.tricks import hangs_jack, winning_play
from allfours.core.view import View

Json = dict[str, Any]
"""static/types.js gives the shapes."""

_TASKS = {
    Phase.BEG: "stand or beg",
    Phase.ANSWER: "give or run",
    Phase.DISCARD: "discard",
    Phase.BID: "bid",
    Phase.NAME_TRUMP: "name trump",
    Phase.PLAY: "play",
}
_TIPS = {
    Phase.BEG: "The turned card offers its suit as trump. Stand if you hold good trumps: "
    "high ones, very low ones or the jack. If not, beg, and the dealer must pay you a point or "
    "change trump.",
    Phase.ANSWER: "You have been begged. Give a point if your trumps are worth more than that. "
    "If not, run the cards and hope for a better suit.",
    Phase.DISCARD: "Throw away cards until you hold six. Keep your trumps, tens and aces.",
    Phase.BID: "Bid how many of High, Low, Jack and Game you can take with a trump of your choice. "
    "Fall short and you lose your bid.",
    Phase.NAME_TRUMP: "You won the bid, so you choose trump. Pick the suit that you bid on.",
    Phase.PLAY: "Tricks matter only for what is in them: the jack of trumps, and pips toward Game "
    "(ten 10, ace 4, king 3, queen 2, jack 1).",
}
_PLACES = {
    trump: {card: place for place, card in enumerate(as_held(PACK, trump))}
    for trump in (None, *Suit)
}
# A scene is made for every seat after every action, and an enum's members are slow to look up.
_PLAY, _DISCARD, _OVER = Phase.PLAY, Phase.DISCARD, Phase.OVER


class _Voice(NamedTuple):
    """What stays the same for one seat through a whole game."""

    narrator: Narrator
    seats: list[tuple[str, int]]
    """Each one's name and side."""
    sides: list[str]


@lru_cache(maxsize=8192)
def _voice(rules: Rules, you: int | None, names: tuple[str, ...]) -> _Voice:
    narrator = Narrator(rules, you, names)
    seats = [(narrator.seat_title(seat), rules.side_of(seat)) for seat in range(rules.players)]
    return _Voice(narrator, seats, [narrator.side_title(side) for side in range(rules.sides)])


def scene(view: View, names: Sequence[str] = (), hands: Sequence[Cards] | None = None) -> Json:
    """`hands` lays every seat's cards open, and is only for games that are over."""
    rules, phase, legal = view.rules, view.phase, view.legal_actions
    narrator, seats, sides = _voice(rules, view.seat, tuple(names))
    called, turned, last = [], [], None
    taken, pips = [0] * rules.players, [0] * rules.sides
    for event in view.events:
        if type(event) is TrickWon:
            last, side = event, seats[event.seat][1]
            taken[event.seat] += 1
            for play in event.plays:
                pips[side] += play.card.pips
        elif type(event) is Turned:
            turned.append(event.card)
        elif type(event) is Called:
            called.append(event)
    suit = view.trump or (turned[-1].suit if turned else None)
    calls = [""] * rules.players
    if not (view.trick or last):
        for call in called:
            calls[call.seat] = _bubble(view, call.action)
    elif rules.trump == "bid" and (bid := view.bid):
        calls[bid.seat] = f"Bid {bid.amount}"
    calling = phase is not _PLAY and last is None
    for event in view.previous.events if last is None and view.previous else ():
        if type(event) is TrickWon:
            last = event
    return {
        "title": rules.title,
        "anticlockwise": rules.anticlockwise,
        "target": rules.target,
        "you": view.seat,
        "deal": view.deal_number,
        "dealer": view.dealer,
        "calling": calling,
        "toAct": view.to_act,
        "seats": [
            {
                "name": name,
                "side": side,
                "cards": view.hand_sizes[seat],
                "call": calls[seat],
                "tricks": taken[seat],
                "open": as_held(hands[seat], suit) if hands else None,
            }
            for seat, (name, side) in enumerate(seats)
        ],
        "sides": [
            {"name": sides[side], "score": score, "pips": pips[side]}
            for side, score in enumerate(view.scores)
        ],
        "trump": view.trump,
        "turned": turned,
        "turnedLabel": "Kick" if rules.game == "trinidad" else "Turned",
        "stock": {"top": view.stock_top, "size": view.stock_size}
        if rules.trump == "stock"
        else None,
        "hand": _hand(view, suit),
        "calls": []
        if phase is _PLAY or phase is _DISCARD
        else [_offered(view, action) for action in legal],
        "discards": len(view.hand) - HAND_SIZE if phase is _DISCARD and legal else 0,
        "prompt": _prompt(view, narrator),
        "tip": {"key": phase, "text": _TIPS[phase]} if legal and not view.trick else None,
        "trick": _plays(view.trick) if view.trick else [],
        "winning": winning_play(view.trick, view.trump).seat if view.trick else None,
        "lastTrick": {"plays": _plays(last.plays), "winner": last.seat} if last else None,
        "beats": list(_beats(view, narrator)),
        "result": _result(view, narrator) if phase is _OVER else None,
    }


def _plays(plays: Sequence[Played]) -> list[Json]:
    return [{"seat": play.seat, "card": play.card} for play in plays]


def _offered(view: View, action: Action) -> Json:
    label, detail = offer(view, action)
    return {"action": action, "label": label, "detail": detail}


def _hand(view: View, trump: Suit | None) -> list[Json]:
    hand: list[Json] = [
        {"card": card, "trump": card.suit is trump, "action": None, "why": ""}
        for card in sorted(view.hand, key=_PLACES[trump].__getitem__)
    ]
    if view.legal_actions and view.phase is _DISCARD:
        for held in hand:
            if DISCARDS[held["card"]] in view.legal_actions:
                held["action"] = DISCARDS[held["card"]]
    elif view.legal_actions and view.phase is _PLAY:
        objections: dict[bool, str | None] = {}  # One for trumps, and one for the other suits.
        for held in hand:
            card, is_trump = held["card"], held["trump"]
            if card in view.legal_actions:
                held["action"] = card
            else:
                held["why"] = objections[is_trump] = objections.get(is_trump) or view.objection(
                    card
                )
    return hand


def _bubble(view: View, action: Action) -> str:
    if isinstance(action, Bid):
        return "Smudge" if action.amount == 5 else f"Bid {action.amount}"
    if isinstance(action, NameTrump):
        return action.suit.plural.capitalize()
    give = "Take one" if view.rules.game == "trinidad" else "Take a point"
    words: dict[Action, str] = {
        STAND: "I stand",
        BEG: "I beg",
        GIVE: give,
        RUN: "Run",
        PASS: "Pass",
    }
    return words[action]


def _prompt(view: View, narrator: Narrator) -> str:
    if view.to_act is None:
        return "The game is over" if view.result else "The deal is over"
    task = "lead" if view.phase is _PLAY and not view.trick else _TASKS[view.phase]
    if view.to_act != view.seat:
        return f"{narrator.seat(view.to_act)} to {task}"
    if view.phase is _DISCARD:
        return f"Choose {len(view.hand) - HAND_SIZE} to discard"
    if task == "lead":
        return "Your lead" if view.trump else "Your lead makes trump"
    if view.phase is Phase.BID and (bid := view.bid):
        return f"{narrator.seat(bid.seat)} bid {bid.amount}. Your bid"
    return "Your turn" if task == "play" else f"Your turn: {task}"


def _result(view: View, narrator: Narrator) -> Json:
    won = view.result
    assert won is not None
    return {
        "winner": won.side,
        "headline": narrator.side_does(won.side, "win"),
        "detail": f"The winning point was {narrator.point(won.point)}.",
        "card": won.point.card,
    }


def _beats(view: View, narrator: Narrator) -> Iterator[Json]:
    """What the last action led to, as the steps in which the widget shows it."""
    if view.trick and type(play := view.events[-1]) is Played:  # The commonest by far.
        yield _play_beat(narrator, play, view.trick, view.trump)
        return
    events, rules = view.latest, view.rules
    # Where these events reach into a new deal, those before it belong to the old one.
    new_deal_at = len(events) - len(view.events)
    trump = view.previous.trump if view.previous and new_deal_at > 0 else view.trump
    counted = False
    for place, event in enumerate(events):
        if place == new_deal_at:
            counted = False
            text = narrator.does(view.dealer, "deal")
            yield {"kind": "deal", "text": text, "scores": view.opening_scores}
        if isinstance(event, Counted):
            counted = True
            yield _count(
                view, narrator, events[place:new_deal_at] if new_deal_at > 0 else events[place:]
            )
        elif isinstance(event, Played):
            trick = view.trick or next(e.plays for e in events if isinstance(e, TrickWon))
            yield _play_beat(narrator, event, trick, trump)
        elif not counted and not isinstance(event, GameWon):
            beat: Json = {"kind": "said", "text": narrator.tell(event)}
            match event:
                case TrickWon(seat):
                    hanged = hangs_jack(rules, event, trump)
                    beat |= {
                        "kind": "trick",
                        "seat": seat,
                        "hanged": f"J{trump}" if hanged else None,
                    }
                case Called(seat, action):
                    beat |= {"kind": "call", "seat": seat, "call": _bubble(view, action)}
                case Dealt(seat, count, cards):
                    beat |= {"kind": "dealt", "seat": seat, "count": count, "cards": cards or ()}
                case Turned(card):
                    beat |= {"kind": "turn", "card": card}
                case TrumpMade(suit):
                    beat |= {"kind": "trump", "suit": suit}
                case Drew(seat, card):
                    beat |= {"kind": "draw", "seat": seat, "card": card}
                case Discarded(seat, card):
                    beat |= {"kind": "discard", "seat": seat, "card": card}
                case Scored(reason, side, points):
                    beat |= {"kind": "score", "side": side, "points": points, "name": reason}
                case Redealt():
                    beat["kind"] = "redeal"
            yield beat


def _play_beat(narrator: Narrator, play: Played, trick: Trick, trump: Suit | None) -> Json:
    return {
        "kind": "play",
        "text": narrator.tell(play),
        "seat": play.seat,
        "card": play.card,
        "winning": winning_play(trick, trump).seat,
    }


def _count(view: View, narrator: Narrator, events: Sequence[Event]) -> Json:
    counted = events[0]
    assert isinstance(counted, Counted)
    decisive = view.result.point if view.result and view.result in events else None
    lines = narrator.count(events)
    return {
        "kind": "count",
        "text": ". ".join(f"{line.name}: {line.detail}" for line in lines),
        "pips": narrator.tell(counted),
        "scores": view.scores if counted in view.events else view.opening_scores,
        "lines": [
            {
                "name": line.name,
                "detail": line.detail,
                "card": line.point.card if line.point else None,
                "pips": line.point.pips if line.point else None,
                "side": line.point.side if line.point else None,
                "points": signed(line.point.points) if line.point else "",
                "wins": line.point is not None and line.point == decisive,
            }
            for line in lines
        ],
    }
