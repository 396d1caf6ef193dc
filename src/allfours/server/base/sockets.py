"""Any browser's socket: its limits, what waits to be sent to it, and how it ends."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Mapping
from contextlib import ExitStack, suppress
from typing import Annotated, NamedTuple, TypeVar

import orjson
from fastapi import WebSocket, WebSocketDisconnect
from pydantic import ConfigDict, Field, TypeAdapter, ValidationError
from starlette.types import Message as Frame

from allfours.core.errors import quoted
from allfours.log.errors import Refusal, StoreError
from allfours.present.table.viewer import GONE, TRY_LATER, problem
from allfours.server.base import limits, metrics
from allfours.server.base.failures import report
from allfours.server.base.guard import require_cookie
from allfours.server.base.revocations import Check, Key
from allfours.server.base.runtime import runtime_of
from allfours.socket_loop import Incoming, answer_all
from allfours.table.commands import Command

COMMANDS: TypeAdapter[Command] = TypeAdapter(
    Annotated[Command, Field(discriminator="type")], config=ConfigDict(extra="forbid")
)
_UNREADABLE = "The server cannot reach its database just now. Trying again…"
_LAST_WORDS_WITHIN = 1.0
_Incoming = TypeVar("_Incoming", bound=Incoming)
_Value = TypeVar("_Value")


class SocketRoute(NamedTuple):
    path: str
    serve: Callable[..., Awaitable[None]]
    """It takes the Socket, and each `{part}` of its path by name, as text."""
    watching: bool = False
    """A page that only watches is nobody's, so it needs no cookie and is counted apart."""

    async def endpoint(self, request: WebSocket) -> None:
        with suppress(WebSocketDisconnect):
            await request.accept()
            try:
                await Socket(request).run(self)
            except Refusal as refusal:
                await _turn_away(request, refusal.code, str(refusal))
            except StoreError as error:
                report("a table could not be read", error)
                await _turn_away(request, "unread", _UNREADABLE)


class Socket:
    """Sending never waits, so that a browser that stops reading holds nobody up."""

    def __init__(self, request: WebSocket) -> None:
        self.request, self.runtime = request, runtime_of(request)
        self.client: limits.Client = request.state.client
        self.held = ExitStack()
        """What is let go when the socket ends."""
        self._unsent: list[str | bytes] = []
        self._unsent_size = 0
        self._sending: asyncio.Task[None] | None = None
        """Only while there is something to send."""
        self._loop, self._sent_by = asyncio.get_running_loop(), math.inf
        self._watch: asyncio.TimerHandle | None = None
        self._info: tuple[object, orjson.Fragment] | None = None
        self._interrupt = asyncio.timeout(None)
        self._ended = False
        self._reason: Refusal | None = None

    async def run(self, route: SocketRoute) -> None:
        """Raises whatever the page is to be told as it is turned away."""
        try:
            with self.held:
                async with self._interrupt:
                    self._admit(route.watching)
                    await route.serve(self, **self.request.path_params)
        except TimeoutError:
            if not self._interrupt.expired():
                raise
        finally:
            self._stop_sending()
        if self._reason:
            try:
                raise self._reason
            finally:
                self._reason = None  # Its traceback leads back here.

    def end(self, reason: Refusal | None = None) -> None:
        """Nothing more is sent or obeyed. With no reason, the page just connects again."""
        if not self._ended:
            self._reason = reason
            self._stop_sending()
            self._interrupt.reschedule(0)

    def end_if_revoked(self, check: Check[Key], key: Key) -> None:
        self.held.enter_context(self.runtime.revocations.watching(check, key, self.end))

    def spend(self, allowance: limits.Allowance, amount: int = 1) -> None:
        self.runtime.limits.spend(self.client, allowance, amount)

    def send(self, message: Mapping[str, object]) -> None:
        if message["type"] == "problem":
            metrics.PROBLEMS.labels(message["code"]).inc()
        elif info := message.get("info"):  # Much of a table's update, and it seldom changes.
            if self._info is None or self._info[0] is not info:
                self._info = info, orjson.Fragment(orjson.dumps(info).decode())
            message = {**message, "info": self._info[1]}
        # As bytes, it would keep all of orjson's far larger buffer.
        self.send_frame(orjson.dumps(message).decode())

    def send_frame(self, frame: str | bytes) -> None:
        if self._ended:
            return
        self._unsent.append(frame)
        self._unsent_size += len(frame)
        if self._unsent_size > limits.MAX_UNSENT:
            # It loses nothing, since on coming back it is sent everything again.
            metrics.SLOW_READERS.inc()
            self.end()
        elif self._sending is None:
            self._sending = asyncio.create_task(self._send_all())

    async def answer_all(
        self, messages: TypeAdapter[_Incoming], handle: Callable[[_Incoming], Awaitable[None]]
    ) -> None:
        """Until the browser goes."""

        async def receive() -> Frame | None:
            await asyncio.sleep(0)  # A flood must not keep the event loop to itself.
            frame = await self.request.receive()
            return frame if frame["type"] == "websocket.receive" else None

        def parse(frame: Frame) -> _Incoming:
            self.spend(limits.MESSAGES)
            if (text := frame.get("text")) is None or len(text) > limits.MAX_MESSAGE:
                words = f"A message is JSON text of at most {limits.MAX_MESSAGE} characters."
                raise Refusal(words, "malformed")
            return validated(messages, text)

        await answer_all(receive, parse, handle, self.send, report, limits.MESSAGES.burst)

    def _admit(self, watching: bool) -> None:
        self.spend(limits.REQUESTS)
        self.held.enter_context(self.runtime.limits.socket(self.client, watching=watching))
        self.held.enter_context(metrics.SOCKETS.track_inprogress())
        if not watching:
            require_cookie(self.request)
            self.end_if_revoked(self.runtime.revocations.signed_out, self.client.browser)

    async def _send_all(self) -> None:
        try:
            while frames := self._unsent:
                self._unsent = []
                for frame in frames:
                    kind = "text" if isinstance(frame, str) else "bytes"
                    self._sent_by = self._loop.time() + limits.LONGEST_UNREAD
                    self._watch = self._watch or self._loop.call_at(self._sent_by, self._look)
                    await self.request.send({"type": "websocket.send", kind: frame})
                    self._unsent_size, self._sent_by = self._unsent_size - len(frame), math.inf
        except (WebSocketDisconnect, RuntimeError):  # Uvicorn's, for one that it has closed itself.
            self.end()
        except Exception:  # Going on would skip a frame.
            self.end()
            raise
        finally:
            self._sending = None

    def _look(self) -> None:
        """One timer serves many frames, since setting one costs as much as sending."""
        self._watch = None
        if self._sent_by <= self._loop.time():
            metrics.SLOW_READERS.inc()
            self.end()
        elif self._sent_by < math.inf:
            self._watch = self._loop.call_at(self._sent_by, self._look)

    def _stop_sending(self) -> None:
        self._ended = True
        for pending in (self._sending, self._watch):
            if pending:
                pending.cancel()
        self._sending = self._watch = None


async def _turn_away(request: WebSocket, code: str, message: str) -> None:
    metrics.PROBLEMS.labels(code).inc()
    with suppress(TimeoutError):
        async with asyncio.timeout(_LAST_WORDS_WITHIN):
            await request.send_json(problem(code, message))
            await request.close(GONE if code == "missing" else TRY_LATER)


def validated(shape: TypeAdapter[_Value], text: str, *, strict: bool | None = None) -> _Value:
    """Raises Refusal, with the first fault."""
    try:
        return shape.validate_json(text, strict=strict)
    except ValidationError as error:
        fault = error.errors()[0]
    where = f" ({quoted(fault['loc'][-1])})" if fault["loc"] else ""
    cause = fault["msg"].removeprefix("Value error, ")[:200]
    raise Refusal(f"That message was not understood{where}: {cause}.", "malformed")
