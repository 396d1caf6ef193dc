"""Each of a visitor's games is judged once, in short jobs, and kept."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from allfours.analysis.accuracy import Tallies
from allfours.analysis.judging import Judged
from allfours.core.text.record import Record
from allfours.history.aids import aid_in
from allfours.history.games import LEFT, StoredGame
from allfours.history.statistics import Result
from allfours.present.coach.messages import Accuracy
from allfours.present.shared.visit import Visit, ask_coach, require_no_live_game

GAMES = 20
"""How many of the latest are looked at."""
MAX_DEALS = 100
_DEALS_AT_ONCE = 2
"""In the app, no other page can be opened until a job is done."""


class Latest(NamedTuple):
    results: Sequence[Result]
    """Oldest first."""
    judged: Mapping[str, Judged]

    @property
    def whole(self) -> dict[str, Judged]:
        """Devices that were once joined may hold each other's, if both had a seat in the game."""
        found = ((each, self.judged.get(each.id)) for each in self.results)
        return {
            each.id: game
            for each, game in found
            if game and game.is_whole and game.seat == each.seat
        }

    @property
    def waiting(self) -> list[str]:
        """Newest first."""
        whole = self.whole
        return [each.id for each in reversed(self.results) if each.id not in whole]


def latest(results: Sequence[Result]) -> list[Result]:
    """Two joined devices may each have had a seat in a game, which then counts once."""
    return list({each.id: each for each in results if each.outcome != LEFT}.values())[-GAMES:]


async def judged_so_far(visit: Visit, game_ids: Sequence[str]) -> dict[str, Judged]:
    kept = await visit.library.judged(game_ids)
    return {name: judged for name, stored in kept.items() if (judged := Judged.read(stored))}


async def latest_judged(visit: Visit, results: Sequence[Result]) -> Latest:
    recent = latest(results)
    return Latest(recent, await judged_so_far(visit, [each.id for each in recent]))


async def judge_further(visit: Visit, stored: StoredGame, record: Record, have: int = -1) -> Judged:
    """One more job, unless more than `have` deals are done. Any tab or process can carry it on."""
    begun = Judged(min(len(record.deals), MAX_DEALS), stored.seat, aid_in(record, stored.seat))
    judged = (await judged_so_far(visit, [stored.id])).get(stored.id, begun)
    judged = judged if judged.seat == stored.seat else begun
    if judged.is_whole or 0 <= have < judged.done:
        return judged
    if stored.table_id is None:
        await require_no_live_game(visit)  # A record that was brought along may be of any deal.
    deals = record.deals[judged.done : judged.deals][: _DEALS_AT_ONCE if have else 1]
    job = partial(judged.further, record.rules, deals, record.bot_played)
    judged = await ask_coach(visit, job)
    await visit.library.keep_judged(stored.id, judged.to_store())
    return judged


def accuracy_json(tallies: Tallies) -> Accuracy:
    return {
        "overall": tallies.whole.accuracy,
        "calls": tallies.calls.accuracy,
        "cards": tallies.cards.accuracy,
        "decisions": tallies.whole.decisions,
    }
