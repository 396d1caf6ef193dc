"""A hand from a real table. Its address is its whole story, so the address is the link to share."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial

from fastapi import APIRouter, Request, Response

from allfours.analysis.advice import advise
from allfours.analysis.story import Question, Story
from allfours.analysis.wording import capital
from allfours.core.actions import RUN, parse_action
from allfours.core.cards import PACK
from allfours.core.events import Turned
from allfours.core.narration import Narrator, offer
from allfours.core.notation import UNSEEN_DISCARD
from allfours.core.rules import HAND_SIZE
from allfours.core.seats import seat_names
from allfours.core.state import State
from allfours.core.view import View
from allfours.server.coach.asking import advice_json, ask, offering, require_no_company, still_scene
from allfours.server.scene import Json
from allfours.server.setup_form import rules_query
from allfours.server.web import page, read_form, shared_url

router = APIRouter(prefix="/analyse")


@router.get("")
async def analyse_page(request: Request) -> Response:
    await require_no_company(request)
    return page("analyse.html", base=shared_url(request) or "")


@router.post("/text")
async def from_text(request: Request) -> Json:
    text = (await read_form(request)).get("position", "")
    try:
        return {"link": Story.of(await asyncio.to_thread(View.parse, text)).link}
    except ValueError as error:
        return {"problem": f"{capital(str(error))}."}


@router.get("/position")
async def position(request: Request) -> Json:
    """The table so far, with the next question, or the advice, or why it cannot be so."""
    await require_no_company(request)
    try:
        story = Story.read(request.query_params)
    except ValueError as error:
        return {"problem": f"{capital(str(error))}."}
    told, view = await asyncio.to_thread(_told, story)
    if view and view.legal_actions:
        told["advice"] = advice_json(await ask(request, partial(advise, view)))
    return told


def _told(story: Story) -> tuple[Json, View | None]:
    rules, view = story.rules, None
    narrator = Narrator(rules, story.seat)
    told: Json = {
        "link": story.link,
        "back": story.shorter().link if story.cards else None,
        "setup": {
            "title": rules.title + (" *" if set(rules.house_rules) - {"players"} else ""),
            "rules": rules_query(rules),
            "dealer": story.dealer,
            "seats": [
                {"name": name, "title": narrator.seat_title(seat)}
                for seat, name in enumerate(seat_names(rules))
            ],
            "scores": story.scores,
            "deals": narrator.does(story.dealer, "deal"),
        },
    }
    try:
        if (question := story.missing()) is None:
            view = story.view()
            question = story.next_action(view)
    except ValueError as error:
        question, told["problem"] = None, f"{capital(str(error))}."
    told["scene"] = still_scene(view) if view else _sketch(story)
    told["question"] = question and _asked(question, view)
    return told, view


def _asked(question: Question, view: View | None) -> Json:
    def label(answer: str) -> str:
        return (
            offer(view, parse_action(answer))[0] if view and answer != UNSEEN_DISCARD else "Go on"
        )

    cards = [answer for answer in question.answers if answer in PACK]
    calls = [
        {"action": each, "label": label(each)} for each in question.answers if each not in PACK
    ]
    return {"field": question.field, "prompt": question.prompt, "cards": cards, "calls": calls}


def _sketch(story: Story) -> Json:
    """The table while the story is incomplete or impossible."""
    rules, shorter = story.rules, story.shorter()
    if story.actions and RUN not in story.actions[-1:]:
        with suppress(ValueError):
            whole = shorter.shorter() if shorter.actions == story.actions else shorter
            return offering(still_scene(whole.view()), ()) | {"prompt": "", "discards": 0}
    hands = [
        story.cards if seat == story.seat else PACK[:HAND_SIZE] for seat in range(rules.players)
    ]
    state = State(rules, story.dealer, story.scores, hands=tuple(hands))
    view = replace(View.of(state, story.seat), events=tuple(map(Turned, story.turned)))
    return still_scene(view) | {"prompt": "", "soFar": [], "stock": None}
