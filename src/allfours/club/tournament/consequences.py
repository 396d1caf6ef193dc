"""What a change would do, in sentences, so that the organiser can be told first."""

from collections.abc import Iterator

from allfours.club.tournament import entries as log
from allfours.club.tournament.changes import Change
from allfours.club.tournament.match import Match
from allfours.club.tournament.progress import Progress, progress_of
from allfours.club.tournament.reports import Reports
from allfours.club.tournament.state import Tournament
from allfours.club.tournament.wording import group_name, scoreline, side_name, stage_name, versus
from allfours.core.grammar import listing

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
            yield from _of_ruling(old, new, old.by_key[key], entry)
        case log.Named(entrant, name) if entrant >= len(old.names):
            yield _of_late_entry(old, new, entrant, name)
        case log.Withdrew():
            yield from _of_withdrawal(old, new, entry)
        case log.Returned(entrant):
            was_set_aside = old.tournament.withdrawn[entrant].set_aside
            so = "its matches count" if was_set_aside else "any walkovers are matches"
            yield f"{old.names[entrant]} is back in, and {so} again."
        case log.Chose(among, through):
            teams = listing([old.names[each] for each in through or among])
            yield f"Through by your choice: {teams}." if through else f"{teams} play off after all."
        case log.EntrantLinked(entrant):
            yield f"The link of {old.names[entrant]} stops working at once."
        case log.TableLinked(table):
            whose = f"Table {table}’s card stops" if table else "Every table’s card stops"
            yield f"{whose} working at once, on phones that have it open too."
            if not table:
                yield "So does every entrant’s own link."
        case log.Released(table_id) if table_id in old.tournament.hosted:
            if match := old.by_key.get(old.tournament.hosted[table_id][0]):
                keeps_deals = match.terms.deals and table_id in new.tournament.reporters.values()
                lost = "any deal in play" if keeps_deals else "any game in play"
                yield f"The online table of {versus(old, match)} closes, and loses {lost}."


def _of_ruling(old: Progress, new: Progress, match: Match, ruling: log.Ruled) -> Iterator[str]:
    stage, score, reports = stage_name(old, match), ruling.score, Reports(old.tournament, match)
    if ruling.walkover and score:
        winner = side_name(old, match._replace(result=score, walkover=True).winner)
        what = f"a walkover for {winner}" if winner else "neither came, and neither wins"
        yield f"{stage}, {versus(old, match)}: {what}."
    if score and match.off and new.by_key[match.key].off:
        yield f"{versus(old, match)} is set aside, so this counts only if the leaver is back in."
    running = None if match.result or reports.claims else reports.running
    if match.result and score != match.result:
        now = (
            f"becomes {scoreline(new, new.by_key.get(match.key, match), score)}"
            if score
            else "is taken away"
        )
        yield f"{stage}: {scoreline(old, match, match.result)} {now}."
    elif running and score and match.terms.deals and running.points == score.points:
        after = f"{running.deals} of {match.terms}"
        yield f"{stage}: the table ends after {after}, at {scoreline(old, match, running)}."
    elif running:
        yield f"{stage}: the table’s score so far, {scoreline(old, match, running)}, is put aside."
    if not score and ruling.so_far:
        yield f"Play goes on from {scoreline(old, match, ruling.so_far)}."
    elif not score and match.key in old.tournament.calls:
        yield f"{versus(old, match)} starts again, and the sheets on its phones are wiped."
    if score and not ruling.walkover and not match.terms.reached_by(score):
        yield f"Nobody has reached {match.terms.target} in {versus(old, match)}, but it ends here."


def _of_late_entry(old: Progress, new: Progress, entrant: int, name: str) -> str:
    theirs = [match for match in new.matches if entrant in match.entrants]
    if new.plan.progressive:
        first = theirs[0].round if theirs else len(new.tournament.groups[0]) + 1
        return f"{name} joins from round {first}. Earlier rounds count as no points."
    if new.plan.format == "knockout":
        taken = new.tournament.leaves[entrant]
        leaver = taken in old.tournament.leaves and old.names[old.tournament.leaves.index(taken)]
        return f"{name} takes the place of {leaver}." if leaver else f"{name} enters the bracket."
    where = f"group {group}" if (group := group_name(new, theirs[0].group)) else "the league"
    odd = len(new.members[theirs[0].group]) % 2
    byes = (
        f"Each team there gets {('one bye', 'two byes')[new.plan.meetings - 1]}."
        if odd
        else "Its byes are gone."
    )
    was, now = (len(each.tournament.groups[theirs[0].group]) for each in (old, new))
    rounds = f" It now takes {now} rounds, not {was}." if now != was else ""
    if old.tournament.dates:
        rounds += " Matches that have not begun may move to other nights."
    return f"{name} joins {where}, and plays everyone in it. {byes}{rounds}"


def _of_withdrawal(old: Progress, new: Progress, leaving: log.Withdrew) -> Iterator[str]:
    entrant, name = leaving.entrant, old.names[leaving.entrant]
    theirs = [match for match in new.by_key.values() if entrant in match.entrants]
    if leaving.set_aside:
        yield (
            f"{name} withdraws, having played under half of its matches. They are all set aside, "
            "and count for nobody."
        )
        for match in theirs:
            if match.result and match.key in old.by_key and not old.by_key[match.key].off:
                yield f"{match.label}: {scoreline(new, match, match.result)} no longer counts."
        return
    left = [
        new.names[each]
        for match in theirs
        for each in match.unopposed
        if each not in new.tournament.withdrawn
    ]
    words = f"{name} withdraws. Its results so far stand."
    who = listing(left) if len(left) <= 5 else f"{len(left)} opponents"
    yield f"{words} It counts as a bye for {who}." if left else words
    for match in theirs:
        if match.off and match.key in old.by_key and not old.by_key[match.key].off:
            yield f"{match.label}: both sides of {versus(new, match)} have gone, so neither wins."
        elif match.pending:
            yield f"{match.label}: {versus(new, match)} plays on online, where a bot can stand in."


def _lapsing(old: Progress, new: Progress) -> Iterator[str]:
    """Matches that are no longer in the draw."""
    gone = [match for key, match in old.by_key.items() if key not in new.by_key]
    if any(match.stage == "table" for match in gone):
        yield f"{gone[0].label} is drawn again."
    for match in (each for each in gone if each.is_earned):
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
    for match in (each for each in new.matches if each.is_earned and not each.done):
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
