"""The rules page, and the glossary that a page fetches to explain a word on a tap."""

from allfours.core.rules.glossary import glossary
from allfours.core.rules.presets import PRESETS
from allfours.core.rules.primer import primer
from allfours.core.rules.rulebook import rulebook
from allfours.present.setup.queries import rules_from
from allfours.present.shared.family import families, rules_query
from allfours.present.shared.replies import Answer, data, page
from allfours.present.shared.routing import Routes
from allfours.present.shared.visit import Visit
from allfours.present.widget.tips import first_call

routes = Routes()


@routes.get("/glossary")
async def terms(visit: Visit) -> Answer:
    rules = rules_from(visit.query)
    terms, ideas = ([each._asdict() for each in listed(rules)] for listed in (glossary, primer))
    return data({"terms": terms, "ideas": ideas})


@routes.get("/rules")
async def rules_page(visit: Visit) -> Answer:
    rules = rules_from(visit.query)
    return page(
        "rules/rules.html",
        rules=rules,
        preset=PRESETS[rules.game],
        query=rules_query(rules),
        ideas=primer(rules),
        calls=first_call(rules),
        sections=rulebook(rules),
        terms=glossary(rules),
        families=families(),
    )
