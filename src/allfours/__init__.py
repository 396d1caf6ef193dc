"""All Fours and its family: the rules, bots, and a table to play at."""

from allfours import events
from allfours.core.actions import ACTIONS
from allfours.core.cards import PACK, Action, Card, Suit
from allfours.core.errors import IllegalAction, RecordError, RulesError, UnknownAction
from allfours.core.game import Game
from allfours.core.hidden import imagine
from allfours.core.position import view_from_knowledge
from allfours.core.rules import Rules
from allfours.core.rules.options import OPTIONS
from allfours.core.rules.presets import PRESETS
from allfours.core.state import Phase, State
from allfours.core.text.narration import Narrator
from allfours.core.text.record import Record
from allfours.core.view import View

__version__ = "0.6.0"
__all__ = [
    "ACTIONS",
    "OPTIONS",
    "PACK",
    "PRESETS",
    "Action",
    "Card",
    "Game",
    "IllegalAction",
    "Narrator",
    "Phase",
    "Record",
    "RecordError",
    "Rules",
    "RulesError",
    "State",
    "Suit",
    "UnknownAction",
    "View",
    "events",
    "imagine",
    "view_from_knowledge",
]
