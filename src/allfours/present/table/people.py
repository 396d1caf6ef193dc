"""The people at a table, its set-up and its match, as one visitor is shown them."""

from collections import Counter
from dataclasses import asdict
from functools import lru_cache

from allfours.core.fairness import commitment_to
from allfours.core.grammar import listing
from allfours.present.setup.form import resized
from allfours.present.setup.queries import query_of
from allfours.present.shared.characters import CAST, cast, names_at
from allfours.present.shared.family import house_rules_of
from allfours.present.table import reserved
from allfours.present.table.messages import Info, Match, Season, Terms
from allfours.present.table.phrases import phrases_at
from allfours.present.table.strangers import strangers_for
from allfours.table.among_friends import open_seats
from allfours.table.consequences import guests
from allfours.table.entries import Visitor
from allfours.table.setup import CLOCKS, Setup
from allfours.table.state import Table, TableInfo
from allfours.table.strangers import guest_name

_SEASON_ROWS = 30


def info_for(table: Table, visitor: Visitor) -> Info:
    """It changes only when `table.info` does."""
    info, setup, rules = table.info, table.info.setup, table.info.setup.rules
    may = table.permissions
    waiting = cast(rules, info.seat_names, [None] * rules.players)
    names = names_at(table.live) if table.live else waiting
    levels = table.live.levels if table.live else setup.levels(info.seats)
    unseated = [who for who in info.unseated if not table.live or info.names.get(who)]
    muted = info.strangers.muted if info.strangers else ()
    return {
        "permissions": may._asdict(),
        "closed": info.closed,
        "seat": info.seat_of(visitor),
        "name": info.names.get(visitor, ""),
        "face": info.faces.get(visitor),
        "tableName": info.title,
        "phrases": phrases_at(table),
        "season": _season(info) if info.season.games and may.regular and not table.live else None,
        "requests": [
            {
                "id": each.id,
                "name": info.names.get(each.visitor) or "A guest",
                "seat": each.seat,
                "yours": each.visitor == visitor,
                "granted": each.after_deal is not None,
            }
            for each in info.requests
        ],
        "openSeats": open_seats(table, visitor),
        "isHost": table.is_host(visitor),
        "mayHost": table.may_host(visitor),
        **_described(setup, resizable=may.guests and may.configure and not table.live),
        "seats": [
            {
                "name": names[seat],
                "side": rules.side_of(seat),
                "face": info.faces.get(sitter or ""),
                "level": levels[seat],
                "bot": CAST[levels[seat]][seat]._asdict(),
                "taken": sitter is not None,
                "away": info.is_away(sitter),
                "host": sitter == info.host and (may.manage or not table.latest),
            }
            for seat, sitter in enumerate(info.seats)
        ],
        "watching": guests(info, unseated),
        "commitment": commitment_to(info.secret) if info.secret else None,
        "chat": [
            {"id": number, "name": said.name, "seat": said.seat, "text": said.text}
            for number, said in info.chat
            if (visitor, said.seat) not in muted
        ],
        "match": _match(info, visitor) if may.guests and may.rematch and info.match else None,
        "tournament": f"/tournaments/{info.reserved.tournament}" if info.reserved else None,
        "strangers": strangers_for(table, visitor),
        "again": _again(info) if may.guests else "Play again",
    }


def match_won(info: TableInfo, visitor: Visitor) -> str | None:
    """The headline, once somebody has won."""
    winners = sorted(info.match_winners, key=lambda who: who != visitor)
    if not winners:
        return None
    names = _tally_names(info) | {visitor: "You"}
    verb = "win" if len(winners) > 1 or winners == [visitor] else "wins"
    return f"{listing([names[who] for who in winners])} {verb} the match"


def _again(info: TableInfo) -> str:
    if info.setup.match == 1 and not info.reserved:
        return "Rematch"
    return "New match" if info.match_winners else "Next game"


def _match(info: TableInfo, visitor: Visitor) -> Match | None:
    if info.reserved:
        return reserved.tally(info.reserved)
    names, length = _tally_names(info), info.setup.match
    heading = f"First to {length} games" if length > 1 else "At this table"
    return {
        "heading": match_won(info, visitor) or heading,
        "rows": [
            {"name": names[who] + " (you)" * (who == visitor), "games": games, "jacks": jacks}
            for who, (_, games, jacks) in info.match.items()
        ],
    }


def _season(info: TableInfo) -> Season:
    def name_of(who: Visitor) -> str:
        seat = info.seat_of(who)
        return info.names.get(who) or guest_name(who) if seat is None else info.seat_names[seat]

    ranked = sorted(info.season.tallies.items(), key=lambda row: (-row[1].won, row[1].played))
    season: Season = {"games": info.season.games, "people": [], "partners": []}
    for group, (played, won, jacks) in ranked:
        name, rows = (
            listing(sorted(map(name_of, group))),
            season["partners" if group[1:] else "people"],
        )
        if len(rows) < _SEASON_ROWS:
            rows.append({"name": name, "played": played, "games": won, "jacks": jacks})
    return season


def _tally_names(info: TableInfo) -> dict[Visitor | int, str]:
    """People go by what they are called now, and no two rows are called the same."""
    names: dict[Visitor | int, str] = {}
    used: Counter[str] = Counter()
    levels = info.setup.levels(info.seats)
    for who, tally in info.match.items():
        if isinstance(who, int):
            level = levels[who] if who < len(levels) else info.setup.level
            name = f"{CAST[level][who].name} (bot)"
        elif (seat := info.seat_of(who)) is not None:
            name = info.seat_names[seat]
        else:
            name = info.names.get(who) or f"{tally.seat_name} (got up)"
        used[name] += 1
        names[who] = name if used[name] == 1 else f"{name} {used[name]}"
    return names


@lru_cache(maxsize=256)
def _described(setup: Setup, resizable: bool) -> Terms:
    rules = setup.rules
    return {
        "setup": asdict(setup),
        "query": query_of(setup),
        "resized": resized(rules) if resizable else [],
        "clocks": sorted({*CLOCKS, setup.clock}),
        "title": f"{rules.title} to {rules.target}",
        "houseRules": house_rules_of(rules),
        "anticlockwise": rules.anticlockwise,
    }
