"""What is said the first time that each kind of choice comes up."""

from functools import lru_cache

from allfours.core.rules import Rules
from allfours.core.state import Phase
from allfours.present.widget.messages import Tip

_TIPS = {
    Phase.BEG: "Stand to make the {turned} card’s suit trump: do that with high trumps, very low "
    "ones or the jack. Or beg, and the dealer must give you a {point} or change trump.",
    Phase.ANSWER: "An opponent begs: they want another trump. Give them a {point} to keep this "
    "one, if your trumps are good. Or run {what_runs}: more cards each, and a new trump.",
    Phase.THROW: "Throw any cards that are not trumps and draw as many, in hope of trumps. "
    "Tap a raised card to keep it.",
    Phase.DISCARD: "You may hold only six. The least useful cards are raised: tap to change them.",
    Phase.BID: "Bid how many of High, Low, Jack and Game you can take with a trump of your choice. "
    "Fall short and you lose your bid.",
    Phase.NAME_TRUMP: "You won the bid, so you choose trump. Pick the suit that you bid on.",
    Phase.PLAY: "You play first, which is to lead. {Tricks} matter only for what is in them: the "
    "jack of trumps, and the cards that count for Game.",
}
_FOLLOWING = (
    "Play the same suit if you can, or else any card. "
    "Tap a card or flick it up. Tap one before your turn to line it up."
)


@lru_cache(maxsize=1024)
def tip_for(rules: Rules, phase: Phase, following: bool) -> Tip:
    """All scenes share the results, so never change one. A longer row of points has its own."""
    if following:
        how = _FOLLOWING if rules.follow == "suit" else _FOLLOWING.partition(". ")[2]
        return {"key": "following", "text": how}
    if rules.points == "four" or phase not in (Phase.BID, Phase.PLAY):
        return {"key": phase, "text": rules.words.fill(_TIPS[phase])}
    if phase is Phase.BID:
        text = (
            f"Bid how many of the {rules.total_points} points you can take with a trump of your "
            "choice. Fall short and you lose your bid."
        )
    else:
        text = "Cards marked ★ are trumps. Capture those that score, as the strip of points shows."
        if rules.follow == "trumps-only":
            text += " Only trumps are played."
    return {"key": f"{phase} {rules.points}", "text": text}


def first_call(rules: Rules) -> str:
    """Empty where trump is made with no call."""
    phase = {"turn-up": Phase.BEG, "bid": Phase.BID}.get(rules.trump)
    return tip_for(rules, phase, False)["text"] if phase else ""
