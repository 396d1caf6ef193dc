"""A View as the table widget draws it. The browser holds no rules, so the words are made here."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from allfours.core.actions import KEEP, PASS
from allfours.core.cards import Cards
from allfours.core.events import Called, Dealt, DroppedOut, Trick, TrickWon, Turned
from allfours.core.grammar import capital, listing
from allfours.core.rules import Rules
from allfours.core.scoring import pegged
from allfours.core.state import Phase
from allfours.core.text.narration import Narrator
from allfours.core.throwing import to_throw
from allfours.core.trump.bidding import bid_name
from allfours.core.view import View
from allfours.present.shared.characters import character_named
from allfours.present.shared.family import kept_query
from allfours.present.widget.beats import beats, bubble, this_deal
from allfours.present.widget.choices import choices
from allfours.present.widget.count import own_bid_needed
from allfours.present.widget.messages import Bot, Play, Result, Scene
from allfours.present.widget.points_so_far import standing
from allfours.present.widget.side_names import brief_name, column_head
from allfours.present.widget.tips import tip_for

_TASKS = {
    Phase.BEG: "stand or beg",
    Phase.ANSWER: "{give_or_run}",
    Phase.THROW: "discard",
    Phase.DISCARD: "discard",
    Phase.BID: "bid",
    Phase.NAME_TRUMP: "name trump",
}

# A scene is made for every seat after every action, and an enum's members are slow to look up.
_PLAY, _BID, _OVER = Phase.PLAY, Phase.BID, Phase.OVER


class _Voice(NamedTuple):
    """What stays the same for one seat through a whole game."""

    narrator: Narrator
    seats: list[tuple[str, int, Bot | None]]
    """Each one's name and side, and its character if it is a bot."""
    sides: list[tuple[str, str, str]]
    """Each one's name, in full, for the score board and for the count."""
    query: str


@lru_cache(maxsize=8192)
def _voice(rules: Rules, you: int | None, names: tuple[str, ...]) -> _Voice:
    narrator = Narrator(rules, you, names)
    bots = [character_named(narrator.seat(seat)) for seat in range(rules.players)]
    seats = [
        (narrator.seat_title(seat), rules.side_of(seat), bot and bot._asdict())
        for seat, bot in enumerate(bots)
    ]
    briefs = [brief_name(narrator, side) for side in range(rules.sides)]
    sides = [
        (narrator.side_title(side), brief, column_head(brief, rules.sides))
        for side, brief in enumerate(briefs)
    ]
    return _Voice(narrator, seats, sides, kept_query(rules))


def scene(view: View, names: Sequence[str] = (), hands: Sequence[Cards] | None = None) -> Scene:
    """`hands` lays every seat's cards open, and is only for games that are over."""
    rules, phase, legal = view.rules, view.phase, view.legal_actions
    narrator, seats, sides, query = _voice(rules, view.seat, tuple(names))
    called, turned, last = [], [], None
    taken, drew, out = [0] * rules.players, {}, set()
    for event in view.events:
        if type(event) is TrickWon:
            last = event
            taken[event.seat] += 1
        elif type(event) is Turned:
            turned.append(event.card)
        elif type(event) is Called:
            called.append(event)
        elif type(event) is Dealt and event.source in ("draw", "rest"):
            drew[event.seat] = event.count
        elif type(event) is DroppedOut:
            out.add(event.seat)
    ranking, words = view.ranking, rules.words
    calls = [""] * rules.players
    if not (view.trick or last or drew):
        for call in called:
            if call.action is KEEP or not (view.trump and rules.has_exchange):
                calls[call.seat] = bubble(view, call)
    calling = phase is not _PLAY and last is None
    if last is None and view.previous:
        last = next((e for e in reversed(view.previous.events) if type(e) is TrickWon), None)
    stands, offered = standing(this_deal(view), narrator), choices(view, ranking)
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
                "bot": bot,
                "cards": view.hand_sizes[seat],
                "call": calls[seat],
                "tricks": taken[seat],
                "drew": drew.get(seat),
                "out": seat in out,
                "open": ranking.as_held(hands[seat]) if hands else None,
            }
            for seat, (name, side, bot) in enumerate(seats)
        ],
        "sides": [
            {
                "name": name,
                "brief": brief,
                "head": head,
                "score": score,
                "note": words.below_zero * (score < 0),
            }
            for (name, brief, head), score in zip(
                sides, pegged(rules.target, view.scores, won=phase is _OVER), strict=True
            )
        ],
        "points": stands["points"],
        "contract": stands["contract"],
        "trump": view.trump,
        "turned": turned,
        "turnedLabel": capital(words.turned),
        "pointWord": words.point,
        "rules": query,
        "trickWord": words.trick,
        "stock": {"top": view.stock_top, "size": view.stock_size}
        if rules.trump == "stock"
        else None,
        "packSize": view.stock_size,
        "hand": offered["hand"],
        "calls": offered["calls"],
        "discards": offered["discards"],
        "throw": offered["throw"],
        "prompt": _prompt(view, narrator),
        "notice": _notice(view, narrator) if legal and phase is _BID else "",
        "tip": tip_for(rules, phase, bool(view.trick)) if legal else None,
        "trick": _plays(view.trick) if view.trick else [],
        "winning": ranking.winning_play(view.trick).seat if view.trick else None,
        "lastTrick": {"plays": _plays(last.plays), "winner": last.seat} if last else None,
        "beats": list(beats(view, narrator)),
        "result": _result(view, narrator) if phase is _OVER else None,
    }


def _plays(trick: Trick) -> list[Play]:
    return [{"seat": play.seat, "card": play.card} for play in trick]


def _notice(view: View, narrator: Narrator) -> str:
    """For the seat that is to bid."""
    if PASS not in view.legal_actions:
        return f"Nobody has bid, so you are stuck: you must bid at least {view.rules.min_bid}."
    return own_bid_needed(narrator, view.scores[view.rules.side_of(view.seat or 0)])


def _card_prompt(view: View, narrator: Narrator, to_act: int) -> str:
    if to_act != narrator.you:
        return f"{narrator.seat(to_act)} to {'play' if view.trick else 'lead'}"
    if view.trick:
        return "Your turn"
    if view.tricks:
        return "Your lead"
    lead = narrator.words.lead_label
    return lead if view.trump else f"{lead} to make trump"


def _prompt(view: View, narrator: Narrator) -> str:
    if view.to_act is None:
        return "The game is over" if view.result else "The deal is over"
    if view.phase is _PLAY:
        return _card_prompt(view, narrator, view.to_act)
    task = narrator.words.fill(_TASKS[view.phase])
    if view.to_act != view.seat:
        return f"{narrator.seat(view.to_act)} to {'answer' if view.phase is Phase.ANSWER else task}"
    if view.phase.is_throw:
        allowed = to_throw(view)
        if len(allowed) > 1:
            return "Choose cards to discard"
        return f"Choose {allowed[0]} to discard" if allowed[0] else "You hold only trumps"
    if view.phase is _BID:
        bid = view.bid
        said = f"{narrator.seat(bid.seat)} bid {bid_name(view.rules, bid.amount)}. " if bid else ""
        return f"{said}Your bid"
    return f"Your turn: {task}"


def _result(view: View, narrator: Narrator) -> Result:
    won, rules = view.result, view.rules
    assert won is not None
    detail = f"The winning {rules.words.point} was {narrator.point(won.point)}."
    level = [side for side, score in enumerate(view.scores) if score >= rules.target]
    if others := [narrator.side(side) for side in level if side != won.side]:
        bid = view.bid and rules.side_of(view.bid.seat) == won.side
        why = "the bidder goes out first" if bid else "that one is counted first"
        detail += f" Though {listing(others)} also reached {rules.target}, {why}."
    return {
        "winner": won.side,
        "cheer": rules.words.cheer,
        "headline": narrator.side_does(won.side, "win"),
        "detail": detail,
    }
