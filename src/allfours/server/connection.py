"""One browser at a table, and what it has been told."""

from collections.abc import Callable

from orjson import Fragment

from allfours.core.narration import Narrator
from allfours.server import metrics
from allfours.server.messages import Message, Problem, company_for, text_of, update_for, written
from allfours.server.tables.entries import Visitor
from allfours.server.tables.table import Company, Table


class Connection:
    __slots__ = ("_company", "narrator", "push", "visitor")
    narrator: Narrator
    """For the seat whose cards it was last shown."""

    def __init__(self, visitor: Visitor, push: Callable[[bytes], None]) -> None:
        self.visitor, self.push = visitor, push
        self._company: tuple[Company, Fragment] | None = None

    def send(self, message: Message) -> None:
        if type(message) is Problem:
            metrics.PROBLEMS.labels(message.code).inc()
        self.push(text_of(message))

    def show(self, table: Table, preparing: bool, seconds_left: float | None) -> None:
        """The whole table."""
        if contest := table.contest:
            seat = table.viewing_seat(self.visitor)
            self.narrator = Narrator(contest.game.rules, seat, contest.names)
        company = self.company_at(table)
        self.push(text_of(update_for(table, self.visitor, company, preparing, seconds_left)))

    def company_at(self, table: Table) -> Fragment:
        if self._company is None or self._company[0] is not table.company:
            self._company = table.company, written(company_for(table, self.visitor))
        return self._company[1]
