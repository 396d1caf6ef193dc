"""A league by points: its standings, its file, its dates and its people."""

import json
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from allfours import Rules
from allfours.club import results_file
from allfours.club.assignment import Report, Score
from allfours.club.results_layout import ResultsError
from allfours.club.standings import PointsResult, points_standings
from allfours.club.tournament import entries as log
from allfours.club.tournament import exchange, organising, reporting, rosters, schedule
from allfours.club.tournament.changes import carried_out
from allfours.club.tournament.consequences import consequences
from allfours.club.tournament.plan import Plan
from allfours.club.tournament.progress import progress_of
from allfours.club.tournament.state import replayed
from allfours.log.errors import Refusal
from allfours.present.tournaments.board import BoardPage, render
from tests.server.support.stored import command

PLAN = Plan("Tuesday", "league", "setback", tuple(Rules.preset("setback").settings), by_points=True)


def points(*figures):
    return Score((0, 0), (0, 0), figures, PLAN.deals)


class League:
    def __init__(self, teams="ABCD", nights=None, **plan):
        self.log, self.now = organising.begin(replace(PLAN, **plan), list(teams), "key", nights)

    @property
    def progress(self):
        return progress_of(self.now)

    def do(self, decide, *given, **named):
        change = carried_out(self.now, decide(self.now, *given, **named))
        consequences(self.now, change)
        self.log, self.now = self.log + change.entries, change.after
        again = replayed(log.from_text(log.to_text(self.log)))
        assert render(again, BoardPage("public")) == render(self.now, BoardPage("public"))

    def play_round(self):
        for number, match in enumerate(list(self.progress.at_station.values())):
            self.do(organising.give_result, match.key, points(match.round * 3 - 4, number))

    @property
    def rounds_called(self):
        return {match.round for match in self.progress.at_station.values()}


def test_points_then_wins_then_fewest_conceded_and_a_bye_is_the_average_rounded_down():
    rows = points_standings(
        [
            PointsResult("A", "B", 10, 10),
            PointsResult("C", "D", 10, -3),
            PointsResult("E", "F", 10, 2),
            PointsResult("D", "F", 0, 0),
            PointsResult("D", None),
        ]
    )
    assert [tuple(row) for row in rows] == [
        (1, "C", 1, 1, 10, -3),
        (2, "E", 1, 1, 10, 2),
        (3, "A", 1, 0, 10, 10),
        (3, "B", 1, 0, 10, 10),
        (5, "F", 2, 0, 2, 10),
        (6, "D", 3, 0, -5, 15),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "home,away,home_points,away_points\nA,B,12,-3\nB,C,7,7\nA,bye,,\n",
        "\ufeffWeek 1\r\n\r\nHome Team;Home Pts;Away Team;Away Pts\r\n"
        "A;12;B;−3\r\nb;7;C;7\r\nBYE;;A;\r\nA;;C;",
        "Home\tPoints\tAway\tPoints\tJacks\nA\t12\tB\t-3\t1\nB\t7\tC\t7\t0\nA\t\tbye\t\t",
    ],
)
def test_the_command_reads_a_league_by_points(tmp_path, text):
    (file := tmp_path / "league.csv").write_bytes(text.encode())
    rows = json.loads(command("standings", file, "--json").stdout)
    keys = ("place", "team", "won", "points_for", "points_against")
    assert [[row[key] for key in keys] for row in rows] == [
        [1, "A", 1, 24, -6],
        [2, "C", 0, 7, 7],
        [3, "B", 0, 4, 19],
    ]
    assert "Points against" in command("standings", file).stdout


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("home,away,home_points,away_points\nA,B,3,", "line 2: away_points is empty"),
        ("home,away,home_points,away_points\nA,a,3,1", "cannot play itself"),
        ("home,away,home_points\nA,B,3", "no column for away_points"),
    ],
)
def test_a_bad_file_is_named_by_its_fault(text, fault):
    with pytest.raises(ResultsError, match=fault):
        results_file.read(text)


@pytest.mark.parametrize("teams", ["ABCD", "ABCDE"])
def test_twice_round_with_a_late_entry_a_walkover_and_a_file(teams):
    league = League(teams[:-1], meetings=2)
    league.play_round()
    league.do(organising.enter_late, teams[-1])
    met = Counter(tuple(match.entrants) for match in league.progress.by_key.values())
    assert met == dict.fromkeys(combinations(range(len(teams)), 2), 2)
    absent = next(iter(league.progress.at_station.values()))
    league.do(organising.give_walkover, absent.key, 1)
    assert league.progress.by_key[absent.key].winner == absent.sides[1]
    while not league.progress.seeded:
        league.play_round()
    rows = results_file.read(exchange.exported(league.now)).rows
    assert points_standings(row.result for row in rows) == league.progress.league_points

    afresh = League(teams, meetings=2)
    after = progress_of(exchange.imported(afresh.now, rows[::-1]).after)
    assert after.league_points == league.progress.league_points
    assert exchange.imported(league.now, rows).entries == []


def test_a_postponed_round_gives_up_its_tables_and_comes_on_its_new_date():
    league = League(nights=schedule.Nights("2027-01-05T19:30"))
    league.play_round()
    league.do(schedule.postpone, 2)
    assert league.rounds_called == {3}
    assert {match.round for match in schedule.next_night(league.progress)} == {3}
    league.do(schedule.set_date, 2, "2027-01-13", with_later=False)
    assert league.rounds_called == {2}
    league.do(schedule.set_date, 2, "2027-01-27", with_later=True)
    assert [each.when for each in league.now.dates.values()][1:] == [
        "2027-01-27",
        "2027-02-02T19:30",
    ]
    league.do(schedule.postpone, 2)
    league.play_round()
    assert (league.rounds_called, league.progress.champion) == (set(), None)


@pytest.mark.parametrize("day", ["5/1/2027", "2027-02-30", "0027-01-05"])
def test_a_date_that_cannot_be_meant_is_refused(day):
    with pytest.raises(Refusal):
        schedule.when_from(day, "")


def test_a_result_keeps_who_played_whatever_becomes_of_the_team():
    league = League()
    league.do(rosters.set_roster, 0, "Ann & Bob", "Cy")
    first, second, _ = (each for each in league.progress.matches if 0 in each.entrants)
    league.do(reporting.take_report, first, 0, Report("phone-one", 1, points(5, 5)))
    with pytest.raises(Refusal, match="untick"):
        league.do(rosters.line_up, second, 0, {"Ann", "Bob", "Cy"})
    league.do(rosters.line_up, second, 0, {"Ann", "Cy"})
    league.do(organising.give_result, second.key, points(1, 2))
    league.do(rosters.set_roster, 0, "Di, Ed", "")
    league.do(organising.give_result, first.key, points(6, 5))
    played = [rosters.who_played(league.now, match, 0) for match in (first, second)]
    assert played == ["Ann and Bob", "Ann and Cy (sub)"]
    assert "Ann and Cy (sub)" in exchange.exported(league.now)


def test_a_file_with_games_is_read_by_them_whatever_its_points():
    (row,) = results_file.read("home,away,score,home_points,away_points\nA,B,17-12,2,0").rows
    assert (row.result.home_games, row.result.away_games) == (17, 12)


def test_points_that_are_typed_for_a_bye_get_a_note():
    read = results_file.read("home,away,home_points,away_points\nA,B,–3,1\nA,bye,14,")
    assert (read.rows[0].result.home_points, len(read.notes)) == (-3, 1)


def test_a_match_played_early_does_not_move_the_next_night_and_a_late_entry_gets_dates():
    league = League("ABCDEF", nights=schedule.Nights("2027-01-05"))
    league.play_round()
    early = next(each for each in league.progress.matches if each.round == 4)
    league.do(organising.give_result, early.key, points(1, 2))
    assert {match.round for match in schedule.next_night(league.progress)} == {2}
    league.do(organising.enter_late, "G")
    assert league.now.dates.keys() == league.progress.turn_of.keys()


def test_a_files_return_match_is_no_correction_and_names_no_players():
    league, header = League(meetings=2), "round,home,away,home_points,away_points\n"
    league.do(rosters.set_roster, 0, "Ann, Bob", "")
    first = exchange.imported(league.now, results_file.read(f"{header},A,B,10,2").rows).after
    assert "Ann" not in exchange.exported(first)
    with pytest.raises(ResultsError, match="give its round, 3 or 6"):
        exchange.imported(first, results_file.read(f"{header},B,A,7,7").rows)
    both = exchange.imported(first, results_file.read(f"{header}Week 6,B,A,7,7").rows).after
    assert progress_of(both).league_points[0][1:5] == ("A", 2, 1, 17)


def test_a_decider_is_kept_in_the_file_and_adds_no_points():
    league = League("ABC")
    while league.progress.champion is None:
        match = next(iter(league.progress.at_station.values()))
        score = points(5, 5) if match.terms.deals else Score((0, 1), (0, 0), (0, 0))
        league.do(organising.give_result, match.key, score)
    rows = results_file.read(exchange.exported(league.now)).rows
    again = progress_of(exchange.imported(League("ABC").now, rows).after)
    assert (again.champion, again.league_points[0].points_for) == (league.progress.champion, 15)
