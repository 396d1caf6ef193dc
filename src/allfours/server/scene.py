"""A View as the table widget draws it. The browser holds no rules, so the words are made here."""

from collections.abc import Iterator, Sequence
from typing import Any

from allfours.core.actions import BEG, DISCARDS, GIVE, PASS, RUN, STAND, Bid, NameTrump
from allfours.core.cards import JACK, Action, Card, Cards, as_held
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
    TrickWon,
    TrumpMade,
    Turned,
)
from allfours.core.narration import Narrator, offer, signed
from allfours.core.rules import HAND_SIZE
from allfours.core.state import Phase
from allfours.core.tricks import winning_play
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


def scene(view: View, names: Sequence[str] = (), hands: Sequence[Cards] | None = None) -> Json:
    """`hands` lays every seat's cards open, and is only for games that are over."""
    rules, narrator = view.rules, Narrator(view.rules, view.seat, names)
    calls, turned, tricks = [""] * rules.players, [], []
    for event in view.events:
        if type(event) is TrickWon:
            tricks.append(event)
        elif type(event) is Turned:
            turned.append(event.card)
        elif type(event) is Called:
            calls[event.seat] = _bubble(view, event.action)
    suit = view.trump or (turned[-1].suit if turned else None)
    bid = view.bid if rules.trump == "bid" else None
    if view.trick or tricks:
        calls = [
            f"Bid {bid.amount}" if bid and bid.seat == seat else "" for seat in range(len(calls))
        ]
    taken, pips = [0] * rules.players, [0] * rules.sides
    for trick in tricks:
        taken[trick.seat] += 1
        pips[rules.side_of(trick.seat)] += trick.pips
    if not tricks and view.previous:
        tricks = [event for event in view.previous.events if type(event) is TrickWon]
    winning = view.winning_play
    return {
        "title": rules.title,
        "anticlockwise": rules.anticlockwise,
        "target": rules.target,
        "you": view.seat,
        "deal": view.deal_number,
        "dealer": view.dealer,
        "calling": view.phase is not Phase.PLAY and not any(taken),
        "toAct": view.to_act,
        "seats": [
            {
                "name": narrator.seat_title(seat),
                "side": rules.side_of(seat),
                "cards": size,
                "call": calls[seat],
                "tricks": taken[seat],
                "open": as_held(hands[seat], suit) if hands else None,
            }
            for seat, size in enumerate(view.hand_sizes)
        ],
        "sides": [
            {"name": narrator.side_title(side), "score": score, "pips": pips[side]}
            for side, score in enumerate(view.scores)
        ],
        "trump": view.trump,
        "turned": turned,
        "turnedLabel": "Kick" if rules.game == "trinidad" else "Turned",
        "stock": {"top": view.stock_top, "size": view.stock_size}
        if rules.trump == "stock"
        else None,
        "hand": [_held(view, card, card.suit is suit) for card in as_held(view.hand, suit)],
        "calls": [
            dict(zip(("action", "label", "detail"), (action, *offer(view, action)), strict=True))
            for action in (() if view.phase in (Phase.PLAY, Phase.DISCARD) else view.legal_actions)
        ],
        "discards": len(view.hand) - HAND_SIZE
        if view.phase is Phase.DISCARD and view.legal_actions
        else 0,
        "prompt": _prompt(view, narrator),
        "tip": {"key": view.phase, "text": _TIPS[view.phase]} if view.legal_actions else None,
        "trick": _plays(view.trick),
        "winning": winning.seat if winning else None,
        "lastTrick": {"plays": _plays(tricks[-1].plays), "winner": tricks[-1].seat}
        if tricks
        else None,
        "beats": list(_beats(view, narrator)),
        "result": _result(view, narrator) if view.phase is Phase.OVER else None,
    }


def _plays(plays: Sequence[Played]) -> list[Json]:
    return [{"seat": play.seat, "card": play.card} for play in plays]


def _held(view: View, card: Card, is_trump: bool) -> Json:
    action = DISCARDS[card] if view.phase is Phase.DISCARD else card
    legal = action in view.legal_actions
    choosing = view.legal_actions and view.phase is Phase.PLAY
    return {
        "card": card,
        "trump": is_trump,
        "action": action if legal else None,
        "why": view.objection(action) if choosing and not legal else "",
    }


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
    task = "lead" if view.phase is Phase.PLAY and not view.trick else _TASKS[view.phase]
    if view.to_act != view.seat:
        return f"{narrator.seat(view.to_act)} to {task}"
    if view.phase is Phase.DISCARD:
        return f"Choose {len(view.hand) - HAND_SIZE} to discard"
    if task == "lead":
        return "Your lead" if view.trump else "Your lead makes trump"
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
        elif not counted and not isinstance(event, GameWon):
            beat: Json = {"kind": "said", "text": narrator.tell(event)}
            match event:
                case Played(seat, card):
                    trick = view.trick or next(e.plays for e in events if isinstance(e, TrickWon))
                    winning = winning_play(trick, trump).seat
                    beat |= {"kind": "play", "seat": seat, "card": card, "winning": winning}
                case TrickWon(seat, plays):
                    hanged = any(
                        (play.card.rank, play.card.suit) == (JACK, trump)
                        and rules.side_of(play.seat) != rules.side_of(seat)
                        for play in plays
                    )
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
