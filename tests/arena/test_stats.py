"""The arena's statistics, against known values and by simulation."""

import random
import statistics

import pytest

from allfours.arena import Sprt
from allfours.arena.stats import RatioSums, Thinking, ratio, share, student_t


def tally(xs, ys=None):
    total = RatioSums()
    for x, y in zip(xs, ys or [1] * len(xs), strict=True):
        total = total.plus(x, y)
    return total


def group(rng, mean, luck, sides=2):
    """A's share of one group. With chance `luck` the cards decide, and each side wins once."""
    if rng.random() < luck:
        return 1 / sides
    skill = (mean - luck / sides) / (1 - luck)
    return sum(rng.random() < skill for _ in range(sides)) / sides


@pytest.mark.parametrize(("freedom", "table"), [(9, 2.262), (30, 2.042), (120, 1.980)])
def test_student_t_matches_the_tables(freedom, table):
    assert student_t(freedom) == pytest.approx(table, rel=0.002)


def test_with_equal_tries_a_ratio_has_the_textbook_interval():
    xs = [2, 4, 4, 4, 5, 5, 7, 9, 1, 9]
    estimate = ratio(tally(xs, [2] * 10))
    margin = 2.262 * statistics.stdev(xs) / 10**0.5
    expected = 5 / 2, (5 - margin) / 2, (5 + margin) / 2
    assert (estimate.value, estimate.low, estimate.high) == pytest.approx(expected, abs=0.003)


def test_a_large_share_has_the_binomial_interval():
    estimate = share(tally([1] * 600 + [0] * 400))
    assert (estimate.low, estimate.high) == pytest.approx((0.5696, 0.6304), abs=0.0002)


def test_a_clean_sweep_is_not_certainty_and_few_groups_get_no_interval():
    sweep = share(tally([1] * 10))
    assert sweep.low < 0.85
    assert sweep.high == 1
    assert share(tally([1] * 9)).low is None
    assert ratio(tally([0] * 10, [0] * 10)).low is None


@pytest.mark.parametrize("groups", [2, 20])
def test_taking_luck_off_never_gives_an_impossible_share(groups):
    assert [share(tally([each] * groups)).value for each in (-0.06, 1.06)] == [0, 1]


@pytest.mark.parametrize(
    ("groups", "mean", "luck", "sides"),
    [(20, 0.55, 0.5, 2), (150, 0.55, 0.5, 2), (150, 0.51, 0.9, 2), (60, 0.3, 0.3, 4)],
)
def test_the_win_rates_interval_covers_the_truth(groups, mean, luck, sides):
    rng = random.Random(1)
    estimates = [
        share(tally([group(rng, mean, luck, sides) for _ in range(groups)])) for _ in range(1000)
    ]
    assert 0.935 <= statistics.fmean(e.low <= mean <= e.high for e in estimates) <= 0.99


def test_the_interval_for_points_covers_the_truth_when_games_vary_in_length():
    rng, covered = random.Random(2), []
    for _ in range(1000):
        deals = [rng.randint(2, 20) for _ in range(40)]
        estimate = ratio(tally([rng.gauss(2 * n, n**0.5) for n in deals], deals))
        covered.append(estimate.low <= 2 <= estimate.high)
    assert 0.93 <= statistics.fmean(covered) <= 0.97


def test_the_sequential_tests_bound_and_evidence():
    test = Sprt(0.1)
    assert test.bound == pytest.approx(2.944, abs=0.001)
    # Wald's exact ratio for 600 wins in 1,000, at 60% against 50%, is 20.1.
    assert test.evidence(tally([1] * 600 + [0] * 400), 0.5) == pytest.approx(20.1, rel=0.05)


def verdict(test, fair, draw):
    shares = RatioSums()
    while not (said := test.verdict(shares, fair)):
        shares = shares.plus(draw())
    return said


@pytest.mark.parametrize("sides", [2, 4])
@pytest.mark.parametrize(("gain", "wrong"), [(0, "stronger"), (0.04, "not-stronger")])
def test_the_sequential_test_errs_at_most_about_one_time_in_twenty(sides, gain, wrong):
    rng, fair = random.Random(3), 1 / sides
    verdicts = [
        verdict(Sprt(0.04), fair, lambda: group(rng, fair + gain, 0.5, sides)) for _ in range(500)
    ]
    assert 0 < verdicts.count(wrong) / 500 <= 0.07


def test_the_sequential_test_ends_for_identical_bots():
    assert verdict(Sprt(0.02), 0.5, lambda: 0.5) == "not-stronger"


@pytest.mark.parametrize("gain", [0, -0.1, 0.5, float("nan")])
def test_a_senseless_gain_is_refused(gain):
    with pytest.raises(ValueError, match="gain"):
        Sprt(gain)


def test_thinking_times():
    times = Thinking.of([0.001] * 989) + Thinking.of([0.0204] + [0.5] * 10)
    assert (times.choices, times.p99_ms, times.max_ms) == (1000, 20, 500)
    assert times.mean_ms == pytest.approx(6.0094)
    assert (Thinking().mean_ms, Thinking().p99_ms) == (0, 0)
