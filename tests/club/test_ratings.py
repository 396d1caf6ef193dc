"""The model, the bots' ladder and the simulation, as pure values."""

import pytest

from allfours.arena import Match, Report
from allfours.arena.match import Group
from allfours.arena.stats import Thinking
from allfours.bots import LEVELS
from allfours.club.ratings.model import FAMILIES, Outcome, Rating, Seat, chance, rated
from allfours.core.rules import Rules
from allfours.measure.ratings import bot_ratings, games_until, lead_from, measured, simulate
from allfours.present.ratings.graph import graph_of
from tests.server.support.stored import command

NEW = Rating()


def changes(seats, winner):
    outcome = Outcome(seats, winner)
    return [rated(outcome, n, seat.rating).mean - seat.rating.mean for n, seat in enumerate(seats)]


def test_the_scale_is_elos():
    known = Seat(0, Rating(1900, 30)), Seat(1, Rating(1500, 30))
    assert chance(400) == pytest.approx(10 / 11)
    assert changes(known, 1)[1] / changes(known, 0)[0] == pytest.approx(10, rel=0.1)


def test_a_strong_partner_takes_credit_and_the_less_known_player_moves_more():
    def with_partner(partner):
        return changes([Seat(0, NEW), Seat(1, NEW), Seat(0, partner), Seat(1, NEW)], 0)

    assert 0 < with_partner(Rating(1700))[0] < with_partner(Rating(1300))[0]
    new, _, known, _ = with_partner(Rating(1500, 40))
    assert 0 < 5 * known < new


def test_among_three_the_winner_gains_about_what_the_losers_lose():
    one, winner, other = changes([Seat(side, NEW) for side in range(3)], 1)
    assert one == other < 0
    assert winner == pytest.approx(-one - other, rel=0.1)


def test_a_leavers_partner_is_rated_on_the_result_and_the_leaver_as_a_loser():
    stayed = [Seat(seat % 2, NEW) for seat in range(4)]
    left = [Seat(0, NEW, left=True), *stayed[1:]]
    for winner in (0, 1):
        assert changes(left, winner) == [changes(stayed, 1)[0], *changes(stayed, winner)[1:]]
    assert changes(left, None) == [changes(stayed, 1)[0], 0, 0, 0]


def test_every_level_has_a_rating_in_every_family():
    for family in FAMILIES:
        bots = bot_ratings(family)
        assert bots.keys() == LEVELS.keys()
        assert bots["random"].mean < bots["beginner"].mean < bots["casual"].mean == NEW.mean
        assert bots["casual"].mean < bots["expert"].mean


def report(a, b, rules, wins):
    made = Report(Match(a, b, rules, len(wins)))
    for won in wins:
        made = made.plus(Group(won, 0, 0.0, 1, (Thinking(), Thinking())))
    return made


def test_a_match_gives_each_players_lead_and_a_ladder_adds_up_leads_and_errors():
    two, wins = Rules.preset(), [2, 1] * 200
    single = report("strong", "casual", two, wins)
    lead, error = lead_from(single)
    assert chance(lead) == pytest.approx(0.75, abs=0.001)
    pairs = report("strong", "casual", Rules.preset(players=4), wins)
    assert lead_from(pairs) == pytest.approx((lead / 2, error / 2))
    three = report("strong", "casual", Rules.preset(players=3), [1] * 400)
    assert lead_from(three)[0] == pytest.approx(0, abs=0.2)
    ratings = measured([single, report("expert", "strong", two, wins)])["ratings"]
    assert ratings["expert"] == pytest.approx([1500 + 2 * lead, error * 2**0.5], abs=0.5)


def test_a_simulated_field_comes_into_order_sooner_when_luck_counts_for_less():
    close, wide = (simulate(spread, 2, games=60, fields=2, seed=1) for spread in (40, 400))
    assert games_until(close, "in_order", 0.8) is None
    assert games_until(wide, "in_order", 0.8) is not None
    assert 20 < games_until(wide, "settled", 0.5) < 45
    assert wide[-1].covered > 0.85


@pytest.mark.parametrize("games", [1, 151, 5000])
def test_a_graph_stays_small_and_ends_at_the_rating(games):
    graph = graph_of([Rating(1510 + game / 10, 50, game + 1) for game in range(games)])
    points = [tuple(map(float, each.split(","))) for each in graph.line.split()]
    assert len(points) <= 151
    assert points[-1] == graph.end
    assert points[-1][1] < points[0][1]
    assert 2 <= len(graph.rules) <= 6


def test_the_commands_report_each_family_and_name_a_mistake(tmp_path):
    shown = command("ratings", "simulate", "--games", 2, "--fields", 1).output
    assert [f"{family}, 2 a side" in shown for family in FAMILIES] == [True] * 3
    assert "Pitch, Pedro" in command("ratings", "bots", "--family", "bridge").output
    missing = command("ratings", "rebuild", "--database", tmp_path / "none.db")
    assert (missing.exit_code != 0, list(tmp_path.iterdir())) == (True, [])
