"""What a change would do, in sentences, so that the organiser can be told first."""

from collections.abc import Iterator

from allfours.club.tournament import entries as log
from allfours.club.tournament.changes import Change
from allfours.club.tournament.match import Match
from allfours.club.tournament.progress import Progress, progress_of
from allfours.club.tournament.reports import Reports
from allfours.club.tournament.state import Tournament
from allfours.club.tournament.wording import group_name, scoreline, side_name, stage_name, versus
from allfours.core.rules.options import listing

_MOST_TOLD = 30


def consequences(before: Tournament, change: Change) -> list[str]:
    """Empty for what needs no second thought, such as a match's first result."""
    old, new = progress_of(before), progress_of(change.after)
    direct = [line for entry in change.entries for line in _of_entry(old, new, entry)]
    later = [*_lapsing(old, new), *_returning(old, new)]
    if not direct and not later:
        return []
    if old.champion != new.champion:
        later += _champions(old, new)
    later += _new_matches(old, new)
    corrects = any(isinstance(entry, log.Ruled) for entry in change.entries)
    if corrects and not later:
        later = ["No later match changes."]
    return _at_most(direct) + _at_most(later)


def _at_most(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_TOLD
    return lines[:_MOST_TOLD] + ([f"And {more} more like these."] if more > 0 else [])


def _of_entry(old: Progress, new: Progress, entry: log.Entry) -> Iterator[str]:
    match entry:
        case log.Ruled(key) if key in old.by_key:
            yield from _of_ruling(old, old.by_key[key], entry)
        case log.Named(entrant, name) if entrant >= len(old.names):
            yield _of_late_entry(new, entrant, name)
        case log.Withdrew(entrant):
            yield _of_withdrawal(old, new, entrant)
        case log.Returned(entrant):
            yield f"{old.names[entrant]} is back in, and any walkovers are matches again."
        case log.TableLinked(table):
            whose = f"Table {table}’s card stops" if table else "Every table’s card stops"
            yield f"{whose} working at once, on phones that have it open too."
        case log.Released(table_id) if table_id in old.tournament.hosted:
            if match := old.by_key.get(old.tournament.hosted[table_id][0]):
                yield f"The online table of {versus(old, match)} closes, with any game in play."


def _of_ruling(old: Progress, match: Match, ruling: log.Ruled) -> Iterator[str]:
    stage, score, reports = stage_name(old, match), ruling.score, Reports(old.tournament, match)
    if match.result and score != match.result:
        now = f"becomes {scoreline(old, match, score)}" if score else "is taken away"
        yield f"{stage}: {scoreline(old, match, match.result)} {now}."
    elif not match.result and not reports.claims and (running := reports.running):
        yield f"{stage}: the table’s score so far, {scoreline(old, match, running)}, is put aside."
    if not score and ruling.so_far:
        yield f"Play goes on from {scoreline(old, match, ruling.so_far)}."
    elif not score and match.key in old.tournament.calls:
        yield f"{versus(old, match)} starts again, and the sheets on its phones are wiped."
    if score and not match.terms.reached_by(score):
        yield f"Nobody has reached {match.terms.target} in {versus(old, match)}, but it ends here."


def _of_late_entry(new: Progress, entrant: int, name: str) -> str:
    theirs = [match for match in new.matches if entrant in match.entrants]
    if new.plan.progressive:
        first = theirs[0].round if theirs else len(new.tournament.groups[0]) + 1
        return f"{name} joins from round {first}. Earlier rounds count as no points."
    if new.plan.format == "knockout":
        return f"{name} enters the bracket."
    where = f"group {group}" if (group := group_name(new, theirs[0].group)) else "the league"
    odd = len(new.members[theirs[0].group]) % 2
    byes = "Each team there gets one bye." if odd else "Its byes are gone."
    return f"{name} joins {where}, and plays everyone in it. {byes}"


def _of_withdrawal(old: Progress, new: Progress, entrant: int) -> str:
    left = [
        new.names[each]
        for match in new.matches
        if entrant in match.entrants and match.playable
        for each in match.unopposed
        if each not in new.tournament.withdrawn
    ]
    words = f"{old.names[entrant]} withdraws. Its results so far stand."
    who = listing(left) if len(left) <= 5 else f"{len(left)} opponents"
    return f"{words} It counts as a bye for {who}." if left else words


def _lapsing(old: Progress, new: Progress) -> Iterator[str]:
    """Matches that are no longer in the draw."""
    gone = [match for key, match in old.by_key.items() if key not in new.by_key]
    if any(match.stage == "table" for match in gone):
        yield f"{gone[0].label} is drawn again."
    for match in (each for each in gone if each.node):
        if match.result:
            yield f"{match.label}: {scoreline(old, match, match.result)} no longer counts."
        elif old.tournament.has_begun(match.key):
            yield f"{match.label}: {versus(old, match)}, which is being played, is called off."
        elif match.pending:
            yield f"{match.label}: {versus(old, match)} is called off."


def _returning(old: Progress, new: Progress) -> Iterator[str]:
    for key, match in new.by_key.items():
        if key not in old.by_key and match.result and key in old.tournament.results:
            yield f"{match.label}: {scoreline(new, match, match.result)} counts again."


def _new_matches(old: Progress, new: Progress) -> Iterator[str]:
    was = {(match.stage, match.node): match for match in old.matches if match.node}
    for match in (each for each in new.matches if each.node and not each.done):
        earlier = was.get((match.stage, match.node))
        if match.playable and match.key not in old.by_key:
            yield f"{match.label}: {versus(new, match)} is to be played."
        elif not match.playable and match.entrants and earlier and earlier.sides != match.sides:
            yield f"{match.label}: {side_name(new, tuple(match.entrants))} waits for an opponent."


def _champions(old: Progress, new: Progress) -> Iterator[str]:
    if old.champion is not None:
        yield f"{old.names[old.champion]} is no longer champion."
    if new.champion is not None:
        yield f"{new.names[new.champion]} is champion."
