"""Where the visitor stands in each family of games, by their latest games of it."""

from dataclasses import replace

from allfours.analysis.standing import FEWEST_FOR_TREND, FEWEST_TO_PLACE, Standing
from allfours.core.rules.presets import PRESETS
from allfours.log.json import Json
from allfours.present.coach.judging import GAMES, Latest, latest_judged
from allfours.present.setup.last_used import setups_used
from allfours.present.setup.queries import query_of
from allfours.present.shared.family import families
from allfours.present.shared.replies import Answer, page
from allfours.present.shared.routing import Routes
from allfours.present.shared.visit import Visit
from allfours.table.setup import Setup

routes = Routes()


@routes.get("/standing")
async def standing_page(visit: Visit) -> Answer:
    return page("standing/standing.html", **await _standings(visit))


@routes.get("/standing/found")
async def standing_so_far(visit: Visit) -> Answer:
    return page("standing/parts/families.html", **await _standings(visit))


async def _standings(visit: Visit) -> Json:
    results, shown, waiting = await visit.library.results(), [], []
    setups = {PRESETS[game].family: setup for game, setup in (await setups_used(visit)).items()}
    for family in families():
        own = [each for each in results if PRESETS[each.game].family == family]
        games = await latest_judged(visit, own)
        shown.append((len(own), _family(family, games, setups.get(family))))
        waiting += games.waiting
    return {
        "families": [each for _, each in sorted(shown, key=lambda pair: -pair[0])],
        "waiting": waiting,
        "most": GAMES,
        "fewest": FEWEST_TO_PLACE,
        "fewest_for_trend": FEWEST_FOR_TREND,
    }


def _family(family: str, games: Latest, setup: Setup | None) -> Json:
    whole = games.whole
    judged = [(each.game, whole[each.id]) for each in games.results if each.id in whole]
    standing = Standing.of([(game, each.tallies) for game, each in judged if not each.aid])
    suggestion = None
    if setup and (level := standing.suggestion(setup.level)):
        suggestion = {
            "level": level,
            "now": setup.level,
            "stronger": standing.levels[level] > standing.levels[setup.level],
            "address": f"/new?{query_of(replace(setup, level=level))}",
        }
    aids = [each.aid for _, each in judged if each.aid]
    return {"name": family, "standing": standing, "aids": aids, "suggestion": suggestion}
