"""What the host chooses for a table."""

from functools import lru_cache
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from allfours.bots import find_level
from allfours.core.rules import Rules

CLOCKS = (0, 15, 30, 60, 120)
MAX_MATCH = 9


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Setup(Frozen):
    game: str = "all-fours"
    settings: tuple[str, ...] = ()
    """Every option's settled value, so that a stored table never depends on a default."""
    level: Annotated[str, AfterValidator(lambda name: find_level(name).name)] = "beginner"
    clock: int = Field(default=0, ge=0, le=max(CLOCKS))
    """Seconds for a turn before a bot stands in, or 0 for no clock."""
    match: int = Field(default=1, ge=1, le=MAX_MATCH)
    """Games needed to win the match."""
    chat: bool = True

    @model_validator(mode="after")
    def _rules_are_sound(self) -> Self:
        _ = self.rules
        return self

    @property
    def rules(self) -> Rules:
        return _parse(self.game, self.settings)

    def settled(self) -> Self:
        rules = self.rules
        return self.model_copy(update={"game": rules.game, "settings": tuple(rules.settings)})


_parse = lru_cache(maxsize=256)(Rules.parse)
