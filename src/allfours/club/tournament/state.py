"""A tournament as its log leaves it: facts alone. progress.py works out what follows from them."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field, fields, replace

from allfours.club.assignment import Score
from allfours.club.tournament import entries as log
from allfours.club.tournament.entries import Entry, Round
from allfours.club.tournament.plan import Plan


@dataclass(frozen=True, eq=False, repr=False)
class Tournament:
    """`after` is the only way that one changes."""

    plan: Plan
    names: list[str] = field(default_factory=list)
    withdrawn: dict[int, log.Withdrew] = field(default_factory=dict)
    """In the order of their going."""
    leaves: list[int] = field(default_factory=list)
    groups: dict[int, tuple[Round, ...]] = field(default_factory=dict)
    """A league and progressive Pitch have one."""
    choices: dict[tuple[int, ...], tuple[int, ...]] = field(default_factory=dict)
    """Whom the organiser has put through, of each set of level teams."""
    results: dict[str, log.Settled | log.Ruled] = field(default_factory=dict)
    """Oldest first. A key names the sides, so a result lapses if others come to that match."""
    reports: dict[str, tuple[log.Reported, ...]] = field(default_factory=dict)
    """Each sheet's latest, oldest first, since the organiser last ruled."""
    unsettled: list[str] = field(default_factory=list)
    """The matches that have had a report since any result. Only these can be in dispute."""
    revisions: dict[tuple[str, int, str], int] = field(default_factory=dict)
    """By match, part and sheet, in the order of their first reports."""
    report_counts: dict[tuple[str, int], int] = field(default_factory=dict)
    rulings: dict[str, int] = field(default_factory=dict)
    restarts: dict[str, int] = field(default_factory=dict)
    """How many of a match's rulings sent it back to its tables."""
    resumed: dict[str, Score] = field(default_factory=dict)
    """The score from which the last of those had it go on."""
    put_aside: set[tuple[str, str]] = field(default_factory=set)
    """The match and sheet of whatever was reported before a restart."""
    calls: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """Every station that a match has been called to."""
    stations: dict[int, str] = field(default_factory=dict)
    """The match at each that is in use."""
    online: dict[str, bool] = field(default_factory=dict)
    hosted: dict[str, tuple[str, int]] = field(default_factory=dict)
    """The match and part that each open online table plays."""
    reporters: dict[tuple[str, int], str] = field(default_factory=dict)
    """The last online table of each match and part since any ruling. It reports as it closes."""
    seated: dict[str, log.Seated] = field(default_factory=dict)
    """By online table, oldest first. It outlasts the table, but not the link that gave a seat."""
    key_hashes: list[str] = field(default_factory=list)
    """Of the organiser's links. Only the last one works."""
    seeds: dict[int, str] = field(default_factory=dict)
    """Of the tables' links. Under 0 is that of any table with none of its own."""
    entrant_seeds: dict[int, str] = field(default_factory=dict)
    """Of those entrants' links that have been replaced alone."""
    dates: dict[int, log.Dated] = field(default_factory=dict)
    datings: dict[int, int] = field(default_factory=dict)
    """How often each round has been given a date, which tells a calendar the latest."""
    rosters: dict[int, log.Rostered] = field(default_factory=dict)
    line_ups: dict[tuple[str, int], log.LinedUp] = field(default_factory=dict)

    def after(self, entries: Iterable[Entry]) -> Tournament:
        """Many entries cost little more than one, since all is copied once."""
        plan = self.plan
        draft = Tournament(plan, *(copy(getattr(self, each.name)) for each in fields(self)[1:]))
        for entry in entries:
            if isinstance(entry, log.Planned):
                plan = entry.plan
            else:
                _apply(draft, entry)
        return replace(draft, plan=plan)

    def result_of(self, match: str) -> Score | None:
        return self.results[match].score if match in self.results else None

    def is_postponed(self, number: int) -> bool:
        return number in self.dates and self.dates[number].postponed

    def is_online(self, match: str) -> bool:
        return self.online.get(match, self.plan.online)

    def online_table(self, match: str, part: int) -> str | None:
        return next((id_ for id_, plays in self.hosted.items() if plays == (match, part)), None)

    def has_begun(self, match: str) -> bool:
        hosted = (key for key, _ in self.hosted.values())
        resumed = self.resumed.get(match)
        has_score = resumed is not None and resumed != Score.nil(len(resumed.games))
        return match in self.results or match in self.reports or match in hosted or has_score

    def who_came(self, match: str) -> set[int]:
        """The entrants that have sat down at its open online tables."""
        tables = (self.seated.get(id_) for id_, plays in self.hosted.items() if plays[0] == match)
        return {entrant for seated in tables if seated for entrant in seated.entrants}

    @property
    def active(self) -> list[int]:
        return [each for each in range(len(self.names)) if each not in self.withdrawn]


def replayed(entries: list[Entry]) -> Tournament:
    first = entries[0]
    assert isinstance(first, log.Planned)
    return Tournament(first.plan).after(entries)


def _apply(draft: Tournament, entry: Entry) -> None:
    match entry:
        case log.OrganiserLinked(key_hash):
            draft.key_hashes.append(key_hash)
        case log.TableLinked(table, seed):
            if not table:
                for lapsed in draft.seeds, draft.entrant_seeds, draft.seated:
                    lapsed.clear()
            draft.seeds[table] = seed
        case log.EntrantLinked(entrant, seed):
            draft.entrant_seeds[entrant] = seed
            for table_id, seated in draft.seated.items():
                rest = tuple(each for each in seated.entrants if each != entrant)
                draft.seated[table_id] = replace(seated, entrants=rest)
        case log.Named(entrant, name):
            draft.names[entrant : entrant + 1] = [name]
        case log.Withdrew(entrant):
            draft.withdrawn[entrant] = entry
        case log.Returned(entrant):
            del draft.withdrawn[entrant]
        case log.Bracketed(leaves):
            draft.leaves[:] = leaves
        case log.Chose(among, through):
            draft.choices[among] = through
        case log.Drawn(group, start, rounds):
            draft.groups[group] = draft.groups.get(group, ())[:start] + rounds
        case log.Dated(number, when):
            draft.datings[number] = draft.datings.get(number, 0) + 1
            draft.dates[number] = entry
            if not when:
                del draft.dates[number]
        case log.Rostered(entrant):
            draft.rosters[entrant] = entry
        case log.LinedUp(match, entrant):
            draft.line_ups[match, entrant] = entry
        case log.Called(match, station):
            draft.calls[match] = (*draft.calls.get(match, ()), station)
            draft.stations[station] = match
        case log.Vacated(station):
            del draft.stations[station]
        case log.Reported(match, part, sheet, revision):
            held = draft.reports.get(match, ())
            others = (each for each in held if (each.part, each.sheet) != (part, sheet))
            draft.reports[match] = (*others, entry)
            draft.unsettled[:] = [*(each for each in draft.unsettled if each != match), match]
            draft.revisions[match, part, sheet] = revision
            draft.put_aside.discard((match, sheet))
            draft.report_counts[match, part] = draft.report_counts.get((match, part), 0) + 1
        case log.Settled(match, score) | log.Ruled(match, score):
            if isinstance(entry, log.Ruled):
                _note_ruling(draft, entry)
            draft.unsettled[:] = [each for each in draft.unsettled if each != match]
            draft.results.pop(match, None)
            if score is not None:
                draft.results[match] = entry
        case log.Moved(match, online):
            draft.online[match] = online
        case log.Hosted(match, part, table_id):
            draft.hosted[table_id] = match, part
            draft.reporters[match, part] = table_id
        case log.Seated(_, table_id):
            draft.seated[table_id] = entry
        case log.Released(table_id):
            del draft.hosted[table_id]


def _note_ruling(draft: Tournament, ruling: log.Ruled) -> None:
    match = ruling.match
    draft.reports.pop(match, None)
    for plays in [each for each in draft.reporters if each[0] == match]:
        del draft.reporters[plays]
    draft.rulings[match] = draft.rulings.get(match, 0) + 1
    if ruling.score is None:
        draft.restarts[match] = draft.restarts.get(match, 0) + 1
        draft.put_aside.update((key, sheet) for key, _, sheet in draft.revisions if key == match)
        draft.resumed.pop(match, None)
        if ruling.so_far:
            draft.resumed[match] = ruling.so_far
