"""What the organiser may do. Each gives entries for `carried_out`, or raises Refusal."""

import re
from collections.abc import Sequence
from dataclasses import replace

from allfours.club import names
from allfours.club.assignment import Score
from allfours.club.tournament import bracket, links, round_robin, schedule, withdrawals
from allfours.club.tournament import entries as log
from allfours.club.tournament.changes import Change, carried_out
from allfours.club.tournament.entries import Entry, Fixture
from allfours.club.tournament.match import Match, key_of
from allfours.club.tournament.pairing import next_round
from allfours.club.tournament.plan import MAX_ENTRANTS, MIN_ENTRANTS, Plan
from allfours.club.tournament.progress import Progress, progress_of
from allfours.club.tournament.reports import Reports, under
from allfours.club.tournament.state import Tournament
from allfours.club.tournament.ties import Tie
from allfours.core.grammar import counted
from allfours.log.errors import Refusal

_USUAL_GROUP = 4


def begin(
    plan: Plan, entrants: Sequence[str], key: str, nights: schedule.Nights | None = None
) -> Change:
    """`entrants` are checked names, the top seed first, and `key` is the organiser's."""
    count = len(entrants)
    if not MIN_ENTRANTS <= count <= MAX_ENTRANTS:
        raise Refusal(
            f"A tournament takes {MIN_ENTRANTS} to {MAX_ENTRANTS} names, one a line. "
            f"This list has {count}."
        )
    entries: list[Entry] = [
        log.Planned(plan),
        log.OrganiserLinked(links.hash_of(key)),
        log.TableLinked(0, links.new_key()),
        *(log.Named(number, name) for number, name in enumerate(entrants)),
    ]
    if plan.format == "knockout":
        entries.append(log.Bracketed(bracket.seeded(count)))
    elif not plan.progressive:
        groups = plan.groups or (count + _USUAL_GROUP // 2) // _USUAL_GROUP
        groups = 1 if plan.format == "league" else groups
        if 2 * groups > count:
            raise Refusal(f"{count} teams are too few for {groups} groups of two or more.")
        if plan.format == "groups" and groups * plan.qualifiers < 2:
            raise Refusal("The playoffs need two teams or more, so let more go through.")
        for group, members in enumerate(round_robin.snaked(count, groups)):
            entries.append(log.Drawn(group, 0, round_robin.all_play_all(members) * plan.meetings))
        if nights:
            entries += nights.dated(max(len(e.rounds) for e in entries if isinstance(e, log.Drawn)))
    return carried_out(Tournament(plan), entries)


def find_match(tournament: Tournament, key: str) -> Match:
    if (match := progress_of(tournament).by_key.get(key)) is None:
        raise Refusal("That match is no longer in the draw.", "stale")
    return match


def give_result(tournament: Tournament, key: str, score: Score | None) -> list[Entry]:
    """With None, play begins afresh, or goes on from where the organiser's result stopped it."""
    match = find_match(tournament, key)
    if score is not None:
        score = replace(under(match.terms, score), deals=match.terms.deals)
        _check_result(match, score)
    has_score = key in tournament.unsettled or (score is None and key in tournament.resumed)
    if score == match.result and not has_score:
        return []
    so_far = _interrupted(tournament, match) if score or match.result else None
    return _ruling(tournament, log.Ruled(key, score, so_far))


def give_walkover(tournament: Tournament, key: str, came: int | None) -> list[Entry]:
    """The side that `came` has the full target of games. With None, neither has any."""
    match = find_match(tournament, key)
    if match.stage == "table":
        raise Refusal("A table of players has no walkover. Withdraw whoever has not come.")
    if came not in (None, 0, 1):
        raise Refusal("That match has 2 sides.")
    score = replace(Score.nil(2), games=tuple(match.terms.target * (n == came) for n in (0, 1)))
    if match.walkover and score == match.result:
        return []
    return _ruling(tournament, log.Ruled(key, score, _interrupted(tournament, match), True))


def resume(tournament: Tournament, key: str, score: Score) -> list[Entry]:
    """Settle the score of a match that is not over."""
    match = find_match(tournament, key)
    _check_sides(match, score := under(match.terms, score))
    if match.terms.reached_by(score):
        raise Refusal("That score ends the match, so save it as the result.")
    return _ruling(tournament, log.Ruled(key, None, score))


def _ruling(tournament: Tournament, ruling: log.Ruled) -> list[Entry]:
    # A table that was playing it would go on counting from the score that is put aside.
    return [ruling, *_releases(tournament, ruling.match)]


def _interrupted(tournament: Tournament, match: Match) -> Score | None:
    """Kept so that a result given to the wrong match costs its players nothing."""
    if given := tournament.results.get(match.key):
        return given.so_far if isinstance(given, log.Ruled) else None
    reports = Reports(tournament, match)
    if reports.claims or match.key not in tournament.calls:
        return None
    return reports.running or Score.nil(len(match.sides))


def _check_sides(match: Match, score: Score) -> None:
    if len(score.games) != len(match.sides):
        raise Refusal(f"That match has {len(match.sides)} sides.")


def _check_result(match: Match, score: Score) -> None:
    _check_sides(match, score)
    if not match.terms.deals:
        if max(score.games) > (target := match.terms.target):
            games = counted(target, "game")
            raise Refusal(f"This match ends at {games}, so nobody can have more.")
        if score.games[0] == score.games[1]:
            advice = "" if score.games[0] else " If nobody played, choose “Neither came”."
            raise Refusal(f"A match needs a winner, so the games cannot be level.{advice}")


def _releases(tournament: Tournament, key: str, part: int | None = None) -> list[Entry]:
    return [
        log.Released(table_id)
        for table_id, plays in tournament.hosted.items()
        if plays[0] == key and part in (None, plays[1])
    ]


def move(tournament: Tournament, key: str, *, online: bool) -> list[Entry]:
    find_match(tournament, key)
    return [] if tournament.is_online(key) == online else [log.Moved(key, online)]


def enter_late(tournament: Tournament, typed: str) -> list[Entry]:
    progress, newcomer = progress_of(tournament), len(tournament.names)
    named = log.Named(newcomer, _unused_name(tournament, typed))
    if newcomer >= MAX_ENTRANTS:
        raise Refusal(f"A tournament takes at most {MAX_ENTRANTS}.")
    _require_unfinished(progress)
    begun = [match for match in progress.by_key.values() if tournament.has_begun(match.key)]
    if tournament.plan.format == "knockout":
        return [named, log.Bracketed(_with_a_place(tournament))]
    if any(match.node for match in begun):
        raise Refusal("The playoffs have begun, so it is too late to enter.")
    if tournament.plan.progressive:
        redraw = _redraw(progress) or _extra_table(progress, newcomer)
        if not redraw and len(tournament.groups[0]) >= tournament.plan.rounds:
            raise Refusal("The last round has begun, so it is too late to enter.")
        return [named, *redraw]

    def is_fixed(fixture: Fixture) -> bool:
        key = key_of("group", 0, fixture)
        return tournament.has_begun(key) or (bool(begun) and key in progress.station_of)

    group = min(tournament.groups, key=lambda each: len(progress.members[each]))
    first, *second = round_robin.times_round(tournament.groups[group])
    if any(match.round > len(first) for match in begun if second):
        raise Refusal("The second time round has begun, so it is too late to enter.")
    rounds = round_robin.with_another(first, newcomer, is_fixed)
    if second:
        rounds += round_robin.all_play_all([*progress.members[group], newcomer])
    return [named, log.Drawn(group, 0, rounds), *schedule.continued(tournament, len(rounds))]


def withdraw(tournament: Tournament, entrant: int) -> list[Entry]:
    if find_entrant(tournament, entrant) in tournament.withdrawn:
        return []
    _require_unfinished(progress := progress_of(tournament))
    keeps_place = progress.seeded or tournament.plan.format == "knockout"
    theirs = [match for match in progress.matches if entrant in match.entrants]
    # Once the groups have seeded the playoffs, nothing in them changes.
    due = [match for match in theirs if progress.seeded and not match.node]
    due += [match for match in progress.counted("group", "bracket") if not match.playable]
    keeps = withdrawals.kept_by(tournament, entrant, theirs, due)
    set_aside = not keeps_place and withdrawals.has_played_under_half(entrant, theirs)
    entries: list[Entry] = [log.Withdrew(entrant, keeps_place, keeps, set_aside)]
    for match in (each for each in theirs if each.terms.deals and each.key not in keeps):
        if match.pending and (running := Reports(tournament, match).running) and running.deals:
            entries += give_result(tournament, match.key, running)
    return [*entries, *_redraw(progress)]


def bring_back(tournament: Tournament, entrant: int) -> list[Entry]:
    if find_entrant(tournament, entrant) not in tournament.withdrawn:
        return []
    if tournament.leaves and not tournament.leaves[entrant]:  # A late entry has its place.
        *leaves, leaves[entrant] = _with_a_place(tournament)
        return [log.Returned(entrant), log.Bracketed(tuple(leaves))]
    return [log.Returned(entrant), *_redraw(progress_of(tournament))]


def _with_a_place(tournament: Tournament) -> tuple[int, ...]:
    """A knockout's leaves, with one more at the end."""
    matches = progress_of(tournament).by_key.values()
    begun = {match.node for match in matches if tournament.has_begun(match.key)}
    if leaves := bracket.with_another(tournament.leaves, begun, tournament.withdrawn):
        return leaves
    raise Refusal("Play has gone too far, and the knockout has no place left.")


def _extra_table(progress: Progress, newcomer: int) -> list[Entry]:
    """Three who are sitting out a round of progressive Pitch can play it with a fourth."""
    *earlier, last = progress.tournament.groups[0]
    active = progress.tournament.active
    resting = [each for each in active if ((each,),) in last]
    if len(resting) != 3 or progress.rounds_are_played:
        return []
    others = (fixture for fixture in last if fixture[0][0] not in resting)
    return [log.Drawn(0, len(earlier), ((*others, *next_round([*resting, newcomer], earlier)),))]


def choose(tournament: Tournament, among: Sequence[int], through: Sequence[int]) -> list[Entry]:
    """In place of a tie-break. With nobody `through`, it is to be played after all."""
    tie = find_tie(tournament, among)
    among, through = tuple(sorted(tie.teams)), tuple(sorted(set(through)))
    if through and not (len(through) == tie.places and set(through) <= set(among)):
        raise Refusal(f"Choose {tie.places} of the {len(among)}.")
    return [] if tournament.choices.get(among, ()) == through else [log.Chose(among, through)]


def find_tie(tournament: Tournament, among: Sequence[int]) -> Tie:
    progress = progress_of(tournament)
    for group, order in enumerate(progress.orders):
        for tie in order.ties if group not in progress.groups_in_play else ():
            if tie.places and set(tie.teams) == set(among):
                return tie
    raise Refusal("Those teams are no longer level for a place.", "stale")


def _redraw(progress: Progress) -> list[Entry]:
    """Take back a round of progressive Pitch that nobody has begun. It is then drawn afresh."""
    last = len(progress.tournament.groups.get(0, ()))
    keys = [each.key for each in progress.matches if (each.stage, each.round) == ("table", last)]
    if not keys or progress.seeded or any(map(progress.tournament.has_begun, keys)):
        return []
    return [log.Drawn(0, last - 1, ())]


def rename(tournament: Tournament, entrant: int, typed: str) -> list[Entry]:
    name = _unused_name(tournament, typed, find_entrant(tournament, entrant))
    return [] if name == tournament.names[entrant] else [log.Named(entrant, name)]


def replan(tournament: Tournament, title: str, tables: int) -> list[Entry]:
    try:
        plan = replace(tournament.plan, title=names.tidy(title), tables=tables)
    except ValueError as error:
        raise Refusal(f"{error}.") from None
    return [] if plan == tournament.plan else [log.Planned(plan)]


def relink_organiser(tournament: Tournament, key: str) -> list[Entry]:
    """The new key is shown before this is asked for, so a lost reply cannot lock anyone out."""
    if not re.fullmatch(links.KEY_PATTERN, key) or links.hash_of(key) in tournament.key_hashes:
        raise Refusal("That link cannot be used. Close this, and ask for a new one.")
    return [log.OrganiserLinked(links.hash_of(key))]


def relink_table(tournament: Tournament, table: int) -> list[Entry]:
    """With 0, every table. Whoever was seated online through the old link loses the seat."""
    progress = progress_of(tournament)
    entries: list[Entry] = [
        log.TableLinked(table and find_table(tournament, table), links.new_key())
    ]
    for station, match in progress.at_station.items():
        for part, number in enumerate(progress.tables_of(station)):
            entries += _unseating(tournament, match.key, part) if table in (0, number) else []
    return entries


def relink_entrant(tournament: Tournament, entrant: int) -> list[Entry]:
    """Any online table at which the entrant has sat down closes."""
    entries: list[Entry] = [log.EntrantLinked(find_entrant(tournament, entrant), links.new_key())]
    for table_id, seated in tournament.seated.items():
        if table_id in tournament.hosted and entrant in seated.entrants:
            entries.append(log.Released(table_id))
    return entries


def _unseating(tournament: Tournament, key: str, part: int) -> list[Entry]:
    """A seat that came by a replaced link leads to no later match."""
    forgotten = [
        replace(seated, entrants=())
        for table_id, seated in tournament.seated.items()
        if seated.match == key and tournament.hosted.get(table_id, (key, part))[1] == part
    ]
    return [*forgotten, *_releases(tournament, key, part)]


def table_count(progress: Progress) -> int:
    """With any that are still in use after the organiser has made the hall smaller."""
    return progress.tables_of(max([progress.stations - 1, *progress.at_station]))[-1]


def find_table(tournament: Tournament, table: int) -> int:
    if not 0 < table <= table_count(progress_of(tournament)):
        raise Refusal("There is no such table.")
    return table


def find_entrant(tournament: Tournament, entrant: int) -> int:
    if not 0 <= entrant < len(tournament.names):
        raise Refusal("There is no such entrant.")
    return entrant


def _require_unfinished(progress: Progress) -> None:
    if progress.champion is not None:
        raise Refusal("The tournament is over.")


def _unused_name(tournament: Tournament, typed: str, own: int | None = None) -> str:
    name = names.checked(typed)
    for entrant, other in enumerate(tournament.names):
        if entrant != own and names.identity(other) == names.identity(name):
            raise Refusal(f"{other} is already entered.")
    return name
