"""Estimates with 95% intervals, the sequential test, and thinking times, in bounded memory."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from math import log, sqrt
from statistics import NormalDist
from typing import Literal

FEWEST_FOR_INTERVAL = 10
_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    """A value and its 95% interval, which is None while there are too few groups."""

    value: float
    low: float | None = None
    high: float | None = None

    @property
    def margin(self) -> float:
        """How far the interval reaches above the value. With no interval, it is 1."""
        return 1 if self.high is None else self.high - self.value


@dataclass(frozen=True)
class RatioSums:
    """Running sums over independent groups, each of which gave an `x` in `y` tries."""

    n: int = 0
    x: float = 0
    y: float = 0
    xx: float = 0
    xy: float = 0
    yy: float = 0

    def plus(self, x: float, y: float = 1) -> RatioSums:
        return RatioSums(
            self.n + 1, self.x + x, self.y + y, self.xx + x * x, self.xy + x * y, self.yy + y * y
        )

    @property
    def mean(self) -> float:
        return self.x / self.y if self.y else 0.0

    @property
    def variance(self) -> float:
        """Of one group's part in `mean`: the delta method, since `y` may vary too."""
        squares = self.xx - 2 * self.mean * self.xy + self.mean**2 * self.yy
        return max(squares, 0) / (self.n - 1) / (self.y / self.n) ** 2


def ratio(tally: RatioSums) -> Estimate:
    if tally.n < FEWEST_FOR_INTERVAL or not tally.y:
        return Estimate(tally.mean)
    margin = student_t(tally.n - 1) * sqrt(tally.variance / tally.n)
    return Estimate(tally.mean, tally.mean - margin, tally.mean + margin)


def share(tally: RatioSums) -> Estimate:
    """For groups that each score from 0 to 1, or about that once their luck is taken out."""
    offsets = [0.0]
    if tally.n >= FEWEST_FOR_INTERVAL:
        margin = student_t(tally.n - 1) * sqrt(_cautious_variance(tally) / tally.n)
        offsets += [-margin, margin]
    return Estimate(*(min(max(tally.mean + offset, 0.0), 1.0) for offset in offsets))


def _cautious_variance(shares: RatioSums) -> float:
    """With one lost and one won group added, since a run of equal results is not certainty."""
    return shares.plus(0).plus(1).variance


def student_t(freedom: int) -> float:
    """The 97.5th percentile by its Cornish-Fisher series: within 0.2% from 9 degrees up."""
    first, second = (_Z**3 + _Z) / 4, (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    return _Z + first / freedom + second / freedom**2


@dataclass(frozen=True)
class Sprt:
    """Wald's sequential test: does A win `gain` more than its fair share, or just that share?"""

    gain: float
    error_rate: float = 0.05
    """The chance of each wrong verdict."""

    def __post_init__(self) -> None:
        if not 0 < self.gain < 0.5:
            raise ValueError("the sequential test's gain must be above 0 and below 50%")
        if not 0 < self.error_rate < 0.5:
            raise ValueError("the sequential test's error rate must be above 0 and below 0.5")

    @property
    def bound(self) -> float:
        return log((1 - self.error_rate) / self.error_rate)

    def evidence(self, shares: RatioSums, fair: float) -> float:
        """The log-likelihood ratio, taking the mean as normal with the variance seen so far."""
        surplus = shares.x - shares.n * (fair + self.gain / 2)
        return self.gain * surplus / _cautious_variance(shares)

    def verdict(self, shares: RatioSums, fair: float) -> Literal["stronger", "not-stronger"] | None:
        evidence = self.evidence(shares, fair)
        if shares.n < FEWEST_FOR_INTERVAL or abs(evidence) < self.bound:
            return None
        return "stronger" if evidence > 0 else "not-stronger"


@dataclass(frozen=True)
class Thinking:
    """Processor time over the choices that a bot really had."""

    total_ms: float = 0.0
    max_ms: float = 0.0
    histogram: Counter[int] = field(default_factory=Counter, repr=False)
    """How many choices took each number of microseconds, to two figures."""

    @staticmethod
    def of(seconds: Sequence[float]) -> Thinking:
        histogram = Counter(int(float(f"{each * 1e6:.2g}")) for each in seconds)
        return Thinking(sum(seconds) * 1e3, max(seconds, default=0) * 1e3, histogram)

    def __add__(self, other: Thinking) -> Thinking:
        longest = max(self.max_ms, other.max_ms)
        return Thinking(self.total_ms + other.total_ms, longest, self.histogram + other.histogram)

    @property
    def choices(self) -> int:
        return self.histogram.total()

    @property
    def mean_ms(self) -> float:
        return self.total_ms / max(self.choices, 1)

    @property
    def p99_ms(self) -> float:
        times, wanted = sorted(self.histogram), 0.99 * self.choices
        reached = zip(times, accumulate(self.histogram[time] for time in times), strict=True)
        return min(next((time for time, count in reached if count >= wanted), 0) / 1e3, self.max_ms)
