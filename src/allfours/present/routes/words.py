"""The glossary that a page fetches, to explain a word on a tap."""

from allfours.core.rules.glossary import glossary
from allfours.present.routes.replies import Answer, data
from allfours.present.routes.routing import Routes
from allfours.present.routes.visit import Visit
from allfours.present.setup_form import rules_from

routes = Routes()


@routes.get("/glossary")
async def terms(visit: Visit) -> Answer:
    rules = rules_from(visit.query)
    return data({"terms": [term._asdict() for term in glossary(rules)]})
