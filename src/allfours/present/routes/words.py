"""The glossary that a page fetches, to explain a word on a tap."""

from allfours.core.rules.glossary import glossary
from allfours.present.routes.replies import Answer, data
from allfours.present.routes.routing import Routes
from allfours.present.routes.visit import Visit
from allfours.present.setup_form import setup_from
from allfours.table.errors import Refusal

routes = Routes()


@routes.get("/glossary")
async def terms(visit: Visit) -> Answer:
    try:
        rules = setup_from(visit.query).rules
    except ValueError as error:
        raise Refusal(f"Those rules do not work: {error}.") from None
    return data({"terms": [term._asdict() for term in glossary(rules)]})
