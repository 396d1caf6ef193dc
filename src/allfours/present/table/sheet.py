"""The score sheet of the game on a table. It is made from an onlooker's views."""

from allfours.core.events import Redealt, Scored
from allfours.core.scoring import pegged
from allfours.core.text.narration import Narrator, signed
from allfours.core.view import View
from allfours.present.characters import names_at
from allfours.present.json import Json
from allfours.table.entries import Visitor
from allfours.table.state import Table


def sheet_for(table: Table, visitor: Visitor) -> Json:
    contest = table.contest
    if contest is None:
        return {"sides": [], "deals": [], "undos": 0}
    rules = contest.game.rules
    narrator = Narrator(rules, table.viewing_seat(visitor), names_at(contest))
    deals = [
        {
            "number": view.deal_number,
            "dealer": narrator.seat_title(view.dealer),
            "trump": view.trump,
            "redealt": bool(view.all(Redealt)),
            "scores": pegged(rules.target, view.scores, won=view.result is not None),
            "points": [
                [
                    (narrator.say(point.reason), point, signed(point.points))
                    for point in view.all(Scored)
                    if point.side == side
                ]
                for side in range(rules.sides)
            ],
        }
        for view in (View.of(end, None) for end in contest.game.deal_ends)
    ]
    sides = [narrator.side_title(side) for side in range(rules.sides)]
    return {"sides": sides, "deals": deals, "undos": contest.undos}
