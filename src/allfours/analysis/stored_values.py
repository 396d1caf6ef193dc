"""An action's value as a row that JSON can hold: the fields of an ActionValue, in order."""

from dataclasses import astuple, replace
from typing import Any

from allfours.bots.search import ActionValue
from allfours.core.cards import Action, Suit


def row_of(value: ActionValue, decimals: int) -> object:
    def rounded(field: object) -> object:
        if isinstance(field, tuple):
            return list(map(rounded, field))
        return round(field, decimals) if isinstance(field, float) else field

    return rounded(astuple(value))


def value_from(row: list[Any]) -> ActionValue:
    read = ActionValue(Action(row[0]), *row[1:])
    return replace(read, taken=tuple(read.taken), own_suit=read.own_suit and Suit(read.own_suit))
