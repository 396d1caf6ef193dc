"""A tournament that is run by calling its rules directly."""

import json
from dataclasses import replace

from allfours import Rules
from allfours.club.assignment import Report, Score
from allfours.club.tournament import organising, reporting
from allfours.club.tournament.changes import carried_out
from allfours.club.tournament.consequences import consequences
from allfours.club.tournament.plan import Plan
from allfours.club.tournament.progress import progress_of
from allfours.club.tournament.reports import Reports

KEY = "0" * 32


def games(home, away, jacks=(0, 0)):
    return Score((home, away), jacks, (0, 0))


def points(*each, deals=8):
    return replace(Score.nil(len(each)), points=each, deals=deals)


def plan_for(format, **choices):
    rules = Rules.preset("setback" if format == "progressive" else "trinidad")
    return Plan("Cup", format, rules.game, tuple(rules.settings), **choices)


class Event:
    """Its entrants are T1, T2 and so on, unless they are named."""

    def __init__(self, format, entrants, **choices):
        names = [f"T{n + 1}" for n in range(entrants)] if isinstance(entrants, int) else entrants
        self.log, self.now = organising.begin(plan_for(format, **choices), names, KEY)

    @property
    def progress(self):
        return progress_of(self.now)

    @property
    def champion(self):
        return None if self.progress.champion is None else self.now.names[self.progress.champion]

    @property
    def called(self):
        return list(self.progress.at_station.values())

    def names_in(self, match):
        return [self.now.names[each] for each in match.entrants]

    def match(self, *names):
        """The latest between them."""
        found = [m for m in self.progress.by_key.values() if set(self.names_in(m)) >= set(names)]
        return found[-1]

    def apply(self, entries):
        """Returns what the organiser would have been told first."""
        change = carried_out(self.now, entries)
        told = consequences(self.now, change)
        self.log, self.now = self.log + change.entries, change.after
        return told

    def do(self, action, *arguments, **named):
        return self.apply(action(self.now, *arguments, **named))

    def beat(self, winner, loser, lost=0):
        match = self.match(winner, loser)
        order = 1 if self.names_in(match)[0] == winner else -1
        score = games(*(match.terms.target, lost)[::order])
        return self.do(organising.give_result, match.key, score)

    def report(self, match, score, sheet="phone-one", revision=None, part=0, restarts=None):
        revision = revision or len(self.log)
        match = self.progress.by_key[match.key]
        self.do(reporting.take_report, match, part, Report(sheet, revision, score, restarts))

    def reports(self, match):
        return Reports(self.now, self.progress.by_key[match.key])

    def play_called(self, rng):
        """Give every match that is at a table a result."""
        assert self.called, "nothing is being played, and there is no champion"
        self.apply(
            [
                entry
                for match in self.called
                for entry in organising.give_result(self.now, match.key, any_score(match, rng))
            ]
        )

    def play_out(self, rng):
        while self.champion is None:
            self.play_called(rng)
        return self


def any_score(match, rng):
    if match.terms.deals:
        return points(*(rng.randint(-3, 3) for _ in match.sides), deals=match.terms.deals)
    figures = [match.terms.target, rng.randrange(match.terms.target)]
    rng.shuffle(figures)
    return games(*figures, jacks=(rng.randrange(2), 0))


def shown(tournament):
    """Its draw, its results and its standings, as JSON has them."""
    progress = progress_of(tournament)
    facts = {
        "matches": [
            [m.key, m.label, m.sides, m.figures, m.winner, m.done] for m in progress.matches
        ],
        "standings": progress.standings,
        "points": progress.points if tournament.plan.progressive else [],
        "seeds": [[seed, progress.through[node]] for node, seed in progress.seeds.items()],
        "tables": progress.station_of,
        "champion": progress.champion,
    }
    return json.loads(json.dumps(facts))
