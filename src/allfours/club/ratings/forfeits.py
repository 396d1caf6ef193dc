"""Why resigning against oneself, from fresh cookies, earns no rating and no place."""

from typing import NamedTuple

from allfours.table.contest import Contest

FREE_WINS = 5
CONTESTED_FOR_ONE_MORE = 4
LISTED_WITH_ONE_IN = 3


def was_contested(contest: Contest) -> bool:
    """Played to its end, or given up to a side that was ahead and at least half way home."""
    scores, winner = contest.game.scores, contest.winner
    if winner is None or winner == contest.game.winner:
        return winner is not None
    is_ahead = scores[winner] > max(scores[:winner] + scores[winner + 1 :])
    return is_ahead and 2 * scores[winner] >= contest.game.rules.target


class Experience(NamedTuple):
    """One person's rated games, in one family."""

    games: int
    contested: int
    forfeit_wins: int

    @property
    def rates_another_forfeit(self) -> bool:
        return self.forfeit_wins < FREE_WINS + self.contested // CONTESTED_FOR_ONE_MORE

    @property
    def earns_listing(self) -> bool:
        return self.contested > 0 and LISTED_WITH_ONE_IN * self.contested >= self.games
