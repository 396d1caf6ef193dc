"""How shuffles are made, and checking a finished game's."""

from allfours.core.fairness import commitment_to
from allfours.present.fair_deal.proof import shuffle_proof
from allfours.present.shared.finished_games import find_game
from allfours.present.shared.replies import Answer, data, page
from allfours.present.shared.routing import Routes
from allfours.present.shared.visit import Visit

routes = Routes()


@routes.get("/games/{game_id}/check")
async def check_page(visit: Visit, game_id: str) -> Answer:
    stored, record = await find_game(visit, game_id)
    return page(
        "fair_deal/fair_deal.html",
        first_deal=record.first_deal(stored.seat),
        game_id=game_id,
        rules=record.rules,
        proof=shuffle_proof(record),
    )


@routes.get("/games/{game_id}/notes")
async def deal_notes(visit: Visit, game_id: str) -> Answer:
    """What this visitor's browsers noted during a game. It is given back only at the end."""
    _, record = await find_game(visit, game_id)
    if (proof := shuffle_proof(record)) is None:
        return data([])
    # From the secret and not the tag, which an opened record could copy from a game in play.
    return data(await visit.library.notes_on(commitment_to(proof["secret"])))


@routes.get("/fair-deal")
async def fair_deal(visit: Visit) -> Answer:
    return page("fair_deal/fair_deal.html", game_id=None)
