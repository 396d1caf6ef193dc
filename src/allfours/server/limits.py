"""What one browser, and more loosely one address, may use. docs/hosting.md states the figures."""

import ipaddress
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from allfours.server.tables.decisions import Refusal

MAX_MESSAGE = 4096
MAX_FORM = 8192
MAX_RECORD = 100_000
MAX_SOCKETS = 12


class Client(NamedTuple):
    browser: str
    address: str


class Allowance(NamedTuple):
    burst: float
    per_second: float
    refusal: str


MESSAGES = Allowance(120, 30, "You are sending too fast. Wait a moment.")
CHAT = Allowance(10, 0.5, "You are chatting too fast. Wait a moment.")
REQUESTS = Allowance(200, 10, "You are asking for pages too fast. Wait a moment.")
TABLES = Allowance(40, 1 / 60, "You have made a lot of tables. Wait a minute before the next.")
THINKING = Allowance(60, 0.25, "Your bots have had their share of this server. Wait a moment.")
"""In processor seconds."""


def network_of(address: str) -> str:
    """An IPv6 household has a whole /64 to choose from."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.ip_network((parsed, 64), strict=False))


class Limits:
    """Token buckets, each kept as the time at which it will be full again."""

    def __init__(self, per_address: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_address, self._clock = per_address, clock
        self._full_at: dict[tuple[Allowance, str], float] = {}
        self._sockets: Counter[str] = Counter()

    def spend(self, client: Client, allowance: Allowance, amount: float = 1) -> None:
        """Take from both of the client's buckets, or refuse and take nothing."""
        now = self._clock()
        for key, share in self._shares(client):
            owed = max(self._full_at.get((allowance, key), now) - now, 0) * allowance.per_second
            if owed + amount / share > allowance.burst + 1e-6:
                raise Refusal(allowance.refusal, "limit")
        self.charge(client, allowance, amount)

    def charge(self, client: Client, allowance: Allowance, amount: float) -> None:
        """Take what has already been used, even into debt."""
        now = self._clock()
        for key, share in self._shares(client):
            start = max(self._full_at.get((allowance, key), now), now)
            self._full_at[allowance, key] = start + amount / share / allowance.per_second

    @contextmanager
    def socket(self, client: Client) -> Iterator[None]:
        if any(self._sockets[key] >= MAX_SOCKETS * share for key, share in self._shares(client)):
            raise Refusal("Too many tables are open at once. Close some tabs.", "limit")
        self._sockets.update(client)
        try:
            yield
        finally:
            for key in client:
                self._sockets[key] -= 1
                if not self._sockets[key]:
                    del self._sockets[key]

    def tidy(self) -> None:
        now = self._clock()
        self._full_at = {key: at for key, at in self._full_at.items() if at > now}

    def _shares(self, client: Client) -> tuple[tuple[str, int], ...]:
        return (client.browser, 1), (client.address, self._per_address)
