"""The player's games, as rows. They are written together with the entry behind them."""

import json
from collections.abc import Iterable

from allfours.history.games import (
    LIVE,
    OPENED,
    FinishedGame,
    PlayerGame,
    final_scores,
    fingerprint,
    first_deal,
)
from allfours.history.statistics import Result
from allfours.log.json import Json
from allfours.offline.storage import Changes
from allfours.table.state import Table

PLAYER = "player"
"""The only visitor, who always has the first seat."""


def following(before: Table, after: Table) -> Changes:
    """Note a game that has just begun or ended."""
    table_game, was = after.latest, before.live
    if table_game is None or (table_game.live and was) or (table_game is before.latest):
        return Changes()
    facts = FinishedGame(
        game=table_game.game.rules.game,
        at=table_game.started_at,
        seat=0,
        outcome=LIVE if table_game.live else table_game.outcome(0),
        scores=() if table_game.live else table_game.scores_from(0),
        jacks=0 if table_game.live else table_game.jacks_hanged()[0],
        names=(),
        level=table_game.level,
        undone=table_game.undos > 0,
        record="" if table_game.live else str(table_game.record()),
    )
    return keeping(facts, table_game.id, after.id)


def keeping(game: FinishedGame, game_id: str, table_id: str | None = None) -> Changes:
    row = {"id": game_id, "table_id": table_id, **game._asdict()}
    listed = json.dumps({name: value for name, value in row.items() if name != "record"})
    place = f"{game.at:015.3f}/{game_id}"
    put = {
        f"game/{game_id}": json.dumps(row),
        f"by-time/{place}": listed,
        f"live/{place}": listed if game.outcome == LIVE else None,
    }
    return Changes(put=put)


def removing(row: Json) -> Changes:
    keys = [*keeping(finished(row), row["id"]).put, f"figures/{row['id']}", f"judged/{row['id']}"]
    return Changes(put=dict.fromkeys(keys))


def best_first(rows: Iterable[Json]) -> list[Json]:
    """Of the finished ones. Played here is better than brought along, and that than opened."""
    over = (row for row in rows if row["outcome"] != LIVE)
    return sorted(over, key=lambda row: (row["table_id"] is None, row["outcome"] == OPENED))


def by_fingerprint(rows: Iterable[Json]) -> dict[str, Json]:
    return {fingerprint(row["record"]): row for row in reversed(best_first(rows))}


def finished(row: Json) -> FinishedGame:
    return FinishedGame._make(row[name] for name in FinishedGame._fields)


def listed(row: Json) -> PlayerGame:
    row = row | {"finished": row["outcome"] != LIVE, "solo": row["table_id"] is not None}
    row["scores"] = final_scores(row["scores"], row.get("record"))
    row["first_deal"] = first_deal(row["seat"], row.get("record"))
    return PlayerGame._make(row[name] for name in PlayerGame._fields)


def result(text: str, figures: str | None) -> Result:
    row = json.loads(text) | {"figures": json.loads(figures or "null")}
    return Result._make(row[name] for name in Result._fields)
