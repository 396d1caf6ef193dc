"""What a withdrawal does to the matches that were drawn."""

from collections.abc import Iterable, Sequence

from allfours.club.tournament.entries import Ruled
from allfours.club.tournament.match import Match
from allfours.club.tournament.state import Tournament


def as_it_stands(tournament: Tournament, match: Match) -> Match:
    """With its result, or with whoever is left in it. Its sides are known."""
    withdrawn, given = tournament.withdrawn, tournament.results.get(match.key)
    everyone = match.entrants if withdrawn else []
    leavers = [each for entrant, each in withdrawn.items() if entrant in everyone]
    is_set_aside = match.stage == "group" and any(each.set_aside for each in leavers)
    if given:
        walkover = isinstance(given, Ruled) and given.walkover
        return match._replace(result=given.score, off=is_set_aside, walkover=walkover)
    if not leavers:
        return match if match.playable else match._replace(unopposed=tuple(match.entrants))
    if is_set_aside:
        return match._replace(off=True)
    absent = {each.entrant for each in leavers if match.key not in (each.keeps or ())}
    if not absent and match.playable:
        if match.stage == "table":
            return match
        absent = {each.entrant for each in leavers}  # The team that gave it a walkover is back.
    left = tuple(each for each in everyone if each not in absent)
    if not left and leavers[-1].keeps is None:
        left = (leavers[-1].entrant,)
    return match._replace(unopposed=left, off=not left)


def has_played_under_half(entrant: int, theirs: Iterable[Match]) -> bool:
    """Of its round robin. A match that was given to it was not one that it could play."""
    due = [
        match
        for match in theirs
        if match.stage == "group"
        and not match.off
        and (_was_played(match) or match.winner != (entrant,))
    ]
    return 2 * sum(map(_was_played, due)) < len(due)


def _was_played(match: Match) -> bool:
    return match.result is not None and not match.walkover


def kept_by(
    tournament: Tournament, entrant: int, theirs: Sequence[Match], due: Iterable[Match]
) -> tuple[str, ...]:
    """A leaver keeps each bye that is `due`, and any walkover after which it came to play.

    With real cards its table cannot go on. Online, a bot can finish a round of progressive Pitch.
    """
    begun = [n for n, match in enumerate(theirs) if tournament.has_begun(match.key)]
    earlier = [*theirs[: max(begun, default=0)], *due]
    return tuple(
        match.key
        for match in theirs
        if (entrant in match.unopposed and (match.stage == "table" or match in earlier))
        or (match.stage == "table" and match.pending and entrant in tournament.who_came(match.key))
    )
