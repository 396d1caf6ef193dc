"""The live part of a tournament's pages. It holds no link's secret, whoever it is for."""

from collections import defaultdict
from functools import cached_property
from typing import Literal, NamedTuple

from allfours.club.standings import Standing
from allfours.club.tournament import bracket, organising, reporting, schedule
from allfours.club.tournament.match import Match
from allfours.club.tournament.progress import progress_of
from allfours.club.tournament.state import Tournament
from allfours.club.tournament.wording import group_name, tie_words
from allfours.core.grammar import counted, listing
from allfours.present.shared.templating import templates
from allfours.present.tournaments.cards import Card, Next, card_for, whats_next
from allfours.present.tournaments.forms import FORMATS

Audience = Literal["public", "organiser", "hall", "print", "table"]
_MATCHES_AT_ONCE = 256
_LATEST = 4
_SECTION = 4
"""Rounds in one drawing of a bracket. A larger bracket is cut into sections of sixteen."""


class BoardPage(NamedTuple):
    audience: Audience
    number: int = 0
    """A table's number, or the round that was asked for."""


class Column(NamedTuple):
    label: str
    cards: list[Card | None]


class Section(NamedTuple):
    title: str
    columns: list[Column]
    over: bool


class Group(NamedTuple):
    name: str
    rows: list[Standing]
    through: set[str]
    """As things stand."""
    ties: list[tuple[str, str]]
    """What parted any teams with equal figures, and their numbers if the organiser may choose."""


class Round(NamedTuple):
    number: int
    cards: list[Card]
    played: int
    matches: int
    date: str


class Night(NamedTuple):
    date: str
    cards: list[Card]


def render(tournament: Tournament, view: BoardPage) -> str:
    """Without its indentation, which is much of a large board."""
    name = "at_table" if view.audience == "table" else "board"
    template = templates.get_template(f"tournaments/parts/{name}.html")
    text = template.render(board=Board(tournament, view), audience=view.audience)
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))


def last_round(tournament: Tournament) -> int:
    return max(map(len, tournament.groups.values()), default=0)


class Board:
    """What the templates ask for. Each audience needs only some of it."""

    def __init__(self, tournament: Tournament, view: BoardPage) -> None:
        self.tournament, self.plan, self.view = tournament, tournament.plan, view
        self.progress = progress = progress_of(tournament)
        self.champion = None if progress.champion is None else progress.names[progress.champion]
        self._seeds = {
            side: seed for node, seed in progress.seeds.items() if (side := progress.through[node])
        }

    def card(self, match: Match) -> Card:
        return card_for(self.progress, match, self._seeds)

    @property
    def summary(self) -> str:
        plan, terms = self.plan, str(self.plan.terms)
        if plan.progressive:
            terms = f"{counted(plan.rounds, 'round')} of {terms}"
        elif plan.meetings > 1:
            terms += ", twice round"
        elif plan.format != "league" and plan.final_terms != plan.terms:
            terms += f", final {str(plan.final_terms).lower()}"
        entered = f"{len(self.tournament.active)} {'players' if plan.progressive else 'teams'}"
        kind = (
            "Changing partners"
            if plan.progressive
            else FORMATS["points" if plan.by_points else plan.format][0]
        )
        return " · ".join([plan.rules.title, kind, entered, terms])

    @property
    def playing(self) -> list[Card]:
        """Not those that the next night lists, nor any that is called for a later one."""
        shown, called = {each.key for each in self._night}, self.progress.at_station.values()
        return [
            self.card(match)
            for match in called
            if match.key not in shown
            and (
                self.tournament.has_begun(match.key)
                or not schedule.date_of(self.progress, match)
                or self.view.audience == "hall"
            )
        ]

    @cached_property
    def _night(self) -> list[Match]:
        is_listed = self.view.audience in ("public", "organiser")
        return schedule.next_night(self.progress) if is_listed else []

    @property
    def next_night(self) -> Night | None:
        if not self._night:
            return None
        when = schedule.date_of(self.progress, self._night[0])
        return Night(schedule.in_words(when), list(map(self.card, self._night[:_MATCHES_AT_ONCE])))

    def _date_of(self, number: int) -> str:
        if not (dated := self.tournament.dates.get(number)):
            return ""
        return "Postponed" if dated.postponed else schedule.in_words(dated.when)

    @property
    def queried(self) -> list[Card]:
        return [card for card in map(self.card, self.progress.unsettled) if card.disputed]

    @property
    def latest(self) -> list[Card]:
        settled = filter(None, map(self.progress.by_key.get, reversed(self.tournament.results)))
        return [self.card(match) for match, _ in zip(settled, range(_LATEST), strict=False)]

    @property
    def whats_next(self) -> list[Next]:
        return whats_next(self.progress)

    @property
    def groups(self) -> list[Group]:
        return [self._group(number, rows) for number, rows in enumerate(self.progress.standings)]

    def _group(self, number: int, rows: list[Standing]) -> Group:
        progress, name = self.progress, group_name(self.progress, number)
        if not progress.orders or not any(row.played for row in rows):
            return Group(name, rows, set(), [])
        teams, ties = progress.orders[number]
        undecided = {each for tie in ties if not tie.parted_by for each in tie.teams}
        through = {progress.names[n] for n in teams[: self.plan.qualifiers] if n not in undecided}
        rank = {progress.names[each]: place for place, each in enumerate(teams)}
        rows = sorted(rows, key=lambda row: (row.place, rank.get(row.team, len(rank))))
        told = [
            (tie_words(progress, tie), ".".join(map(str, sorted(tie.teams))) if tie.places else "")
            for tie in ties
            if number not in progress.groups_in_play
        ]
        return Group(name, rows, through, told)

    @property
    def deciding(self) -> str:
        """Who shares first place, and so is parted by a decider."""
        seeds = self._seeds if self.plan.format in ("league", "progressive") else ()
        return listing([self.progress.names[n] for (n,) in seeds]) if len(seeds) > 1 else ""

    @property
    def tie_breaks(self) -> list[Card]:
        return [self.card(match) for match in self.progress.matches if match.stage == "tie"]

    @property
    def sitting_out(self) -> list[str]:
        """Those with no match in a round that is being played, and at no table."""
        progress, playing = self.progress, self.progress.at_station.values()
        rounds = {(match.stage, match.group, match.round) for match in playing}
        idle = {
            entrant
            for match in progress.matches
            if match.unopposed and (match.stage, match.group, match.round) in rounds
            for entrant in match.unopposed
        }
        idle -= {*self.tournament.withdrawn, *(n for match in playing for n in match.entrants)}
        return sorted((progress.names[each] for each in idle), key=str.casefold)

    @cached_property
    def sections(self) -> list[Section]:
        """The bracket. Its last rounds come first once anyone has reached them."""
        progress = self.progress
        nodes = {match.node: match for match in progress.matches if match.node}
        depth = bracket.level_of(max(nodes, default=0)) + 1

        def section(title: str, root: int, rounds: int) -> Section:
            columns, over = [], True
            for below in reversed(range(rounds)):
                matches = list(map(nodes.get, range(root << below, (root + 1) << below)))
                over = over and all(each.done for each in matches if each)
                label = next((each.label for each in matches if each), "")
                columns.append(Column(label, [each and self.card(each) for each in matches]))
            return Section(title, columns, over)

        if depth <= _SECTION:
            return [section("", 1, depth)] if nodes else []
        top, sections = 1 + (depth - 1) % _SECTION, []
        sections.append(section("The last rounds" if top > 1 else "The final", 1, top))
        for level in range(top, depth, _SECTION):
            for root in range(1 << level, 2 << level):
                if root in nodes:
                    sections.append(section(f"Section {len(sections)}", root, _SECTION))
        begun = any(progress.through[each] for each in nodes if bracket.level_of(each) == top)
        return sections if begun else [*sections[1:], sections[0]]

    @cached_property
    def _rounds(self) -> dict[int, list[Match]]:
        rounds = defaultdict(list)
        for match in self.progress.matches:
            if not match.is_earned:
                rounds[match.round].append(match)
        return rounds

    @cached_property
    def current_round(self) -> int:
        unfinished = (n for n, each in self._rounds.items() if not all(m.done for m in each))
        return self.view.number or next(unfinished, len(self._rounds))

    @property
    def round_numbers(self) -> list[int]:
        """Empty if all the rounds fit on one page."""
        too_many = sum(map(len, self._rounds.values())) > _MATCHES_AT_ONCE
        return list(self._rounds) if too_many else []

    @property
    def rounds(self) -> list[Round]:
        paged = bool(self.round_numbers)
        return [
            Round(
                number,
                list(map(self.card, matches)),
                sum(match.done for match in matches if match.playable),
                sum(match.playable for match in matches),
                self._date_of(number),
            )
            for number, matches in self._rounds.items()
            if not paged or number == self.current_round
        ]

    @property
    def tables(self) -> range:
        return range(1, organising.table_count(self.progress) + 1)

    @property
    def posting(self) -> reporting.Posting | None:
        return reporting.current_match(self.tournament, self.view.number)
