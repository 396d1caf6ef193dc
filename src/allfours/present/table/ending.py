"""How a game ended, where the cards alone do not say: by resigning, abandoning or leaving."""

from allfours.core.rules.options import listing
from allfours.core.text.narration import Narrator
from allfours.present.json import Json
from allfours.table.contest import Contest


def result_of(contest: Contest, narrator: Narrator, by_cards: Json | None) -> Json | None:
    """`by_cards` is the result that the scene has, if the game was played to its end."""
    if not (contest.stopped or contest.leavers):
        return by_cards
    winner, stopped, forfeited = contest.winner, contest.stopped, narrator.you in contest.leavers
    causes = []
    if leavers := sorted(contest.leavers, key=lambda seat: seat != narrator.you):
        names = [narrator.seat_title(seat) for seat in leavers]
        causes.append(f"{listing(names)} left the game.")
    if stopped and stopped.seat is not None:
        causes.append(f"{narrator.seat_title(stopped.seat)} resigned.")
    elif by_cards and contest.walkover is None:
        causes.append(by_cards["detail"])
    headline = "You lose" if forfeited else _headline(contest, narrator)
    detail = " ".join(causes) or "The game was abandoned."
    return {"winner": winner, "forfeited": forfeited, "headline": headline, "detail": detail}


def _headline(contest: Contest, narrator: Narrator) -> str:
    if (winner := contest.winner) is None:
        return "No winner"
    seats = contest.game.rules.seats_of(winner)
    if contest.leavers.isdisjoint(seats):
        return narrator.side_does(winner, "win")
    stayers = [seat for seat in seats if seat not in contest.leavers]
    if len(stayers) > 1:
        return f"{listing([narrator.seat_title(seat) for seat in stayers])} win"
    return narrator.does(stayers[0], "win") if stayers else "A bot wins"


def as_stored(by_cards: Json, side: int, outcome: str) -> Json:
    """For a replay, whose cards can end one way though someone's leaving settled it the other."""
    if outcome == "won" and by_cards["winner"] != side:
        return {"winner": side, "headline": "You win", "detail": "Your opponents left the game."}
    if outcome == "lost" and by_cards["winner"] == side:
        told = {"headline": "You lose", "detail": "You left the game."}
        return {"winner": side, "forfeited": True, **told}
    return by_cards
