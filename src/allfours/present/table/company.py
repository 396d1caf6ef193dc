"""The people at a table, its set-up and its match, as one visitor is shown them."""

from collections import Counter
from dataclasses import asdict
from functools import lru_cache

from allfours.core.fairness import commitment_to
from allfours.core.rules import Rules
from allfours.core.rules.options import OPTIONS, listing
from allfours.present.characters import CAST, cast, names_at
from allfours.present.json import Json
from allfours.present.setup_form import query_of, resized
from allfours.present.table import reserved
from allfours.present.table.strangers import strangers_for
from allfours.table.among_strangers import is_gathering
from allfours.table.consequences import guests
from allfours.table.entries import Visitor
from allfours.table.setup import CLOCKS, Setup
from allfours.table.state import Company, Table


def company_for(table: Table, visitor: Visitor) -> Json:
    """It changes only when `table.company` does. A seat's `bot` plays it, or would stand in."""
    company, setup, rules = table.company, table.company.setup, table.company.setup.rules
    waiting = cast(rules, company.seat_names, [None] * rules.players)
    names = names_at(table.live) if table.live else waiting
    levels = table.live.levels if table.live else setup.levels(company.seats)
    unseated = [who for who in company.unseated if not table.live or company.names.get(who)]
    # Among strangers, the maker of a listed table may only start it early.
    is_host = visitor == company.host and (not company.strangers or is_gathering(table))
    muted = company.strangers.muted if company.strangers else ()
    return {
        "solo": company.solo,
        "closed": company.closed,
        "seat": company.seat_of(visitor),
        "name": company.names.get(visitor, ""),
        "isHost": is_host,
        "mayHost": is_host if company.strangers else company.may_host(visitor),
        **_described(setup, resizable=not (table.live or company.solo or company.reserved)),
        "seats": [
            {
                "name": names[seat],
                "side": rules.side_of(seat),
                "partners": [
                    names[other] for other in rules.seats_of(rules.side_of(seat)) if other != seat
                ],
                "level": levels[seat],
                "bot": CAST[levels[seat]][seat].as_json(),
                "taken": sitter is not None,
                "away": company.is_away(sitter),
                "host": sitter == company.host and not (company.strangers and table.contest),
            }
            for seat, sitter in enumerate(company.seats)
        ],
        "watching": guests(company, unseated),
        "commitment": commitment_to(company.secret) if company.secret else None,
        "chat": [
            {"id": number, "name": said.name, "seat": said.seat, "text": said.text}
            for number, said in company.chat
            if (visitor, said.seat) not in muted
        ],
        "match": None
        if company.solo or company.strangers or not company.match
        else _match(company, visitor),
        "tournament": company.reserved and f"/tournaments/{company.reserved.tournament}",
        "strangers": strangers_for(table, visitor),
        "again": _again(company),
    }


def match_won(company: Company, visitor: Visitor) -> str | None:
    """The headline, once somebody has won."""
    winners = sorted(company.match_winners, key=lambda who: who != visitor)
    if not winners:
        return None
    names = _tally_names(company) | {visitor: "You"}
    verb = "win" if len(winners) > 1 or winners == [visitor] else "wins"
    return f"{listing([names[who] for who in winners])} {verb} the match"


def _again(company: Company) -> str:
    if company.solo:
        return "Play again"
    if company.setup.match == 1 and not company.reserved:
        return "Rematch"
    return "New match" if company.match_winners else "Next game"


def _match(company: Company, visitor: Visitor) -> Json | None:
    if company.reserved:
        return reserved.tally(company.reserved)
    names, length = _tally_names(company), company.setup.match
    heading = f"First to {length} games" if length > 1 else "At this table"
    return {
        "heading": match_won(company, visitor) or heading,
        "rows": [
            {"name": names[who] + " (you)" * (who == visitor), "games": games, "jacks": jacks}
            for who, (_, games, jacks) in company.match.items()
        ],
    }


def _tally_names(company: Company) -> dict[Visitor | int, str]:
    """People go by what they are called now, and no two rows are called the same."""
    names: dict[Visitor | int, str] = {}
    used: Counter[str] = Counter()
    levels = company.setup.levels(company.seats)
    for who, tally in company.match.items():
        if isinstance(who, int):
            level = levels[who] if who < len(levels) else company.setup.level
            name = f"{CAST[level][who].name} (bot)"
        elif (seat := company.seat_of(who)) is not None:
            name = company.seat_names[seat]
        else:
            name = company.names.get(who) or f"{tally.seat_name} (got up)"
        used[name] += 1
        names[who] = name if used[name] == 1 else f"{name} {used[name]}"
    return names


@lru_cache(maxsize=256)
def _described(setup: Setup, resizable: bool) -> Json:
    rules = setup.rules
    return {
        "setup": asdict(setup),
        "query": query_of(setup),
        "resized": resized(rules) if resizable else [],
        "clocks": sorted({*CLOCKS, setup.clock}),
        "title": f"{rules.title} to {rules.target}",
        "houseRules": house_rules_of(rules),
    }


def house_rules_of(rules: Rules) -> list[str]:
    return [
        rules.words.say(OPTIONS[name].describe(value))
        for name, value in rules.house_rules.items()
        if OPTIONS[name].choices
    ]
