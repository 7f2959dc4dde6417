"""What one client may ask of the page's server. `docs/security.md` states the same."""

from dataclasses import dataclass
from typing import Generic, TypeVar

import trio

CONNECTIONS = 256
CONNECTIONS_AN_ADDRESS = 64
WATCHERS = 32
#: Browsers that are at the name screen, or knocking.
ARRIVALS = 64
ORDERS_A_REPORT = 16
HEADER_BYTES = 8192
BODY_BYTES = 8192
#: For a connection to stay idle, a request to arrive, or a reply to be taken.
PATIENCE_SECONDS = 5.0

_MAX_CLIENTS = 1024
_Client = TypeVar("_Client")


@dataclass(frozen=True)
class Rate:
    """How often a client may do something: `burst` times at once, then `a_second` a second."""

    burst: int
    a_second: float


REQUESTS = Rate(400, 200)  #: From one address.
ORDERS = Rate(40, 20)  #: Moves and commands of one guest.
CHAT = Rate(5, 1)
SITTING_DOWN = Rate(20, 0.2)
GUESSES = Rate(5, 1 / 12)


class Allowance(Generic[_Client]):
    """A token bucket for each client."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._buckets: dict[_Client, tuple[float, float]] = {}

    def has_some(self, client: _Client) -> bool:
        return self._tokens(client) >= 1

    def take(self, client: _Client) -> bool:
        """Returns whether there was one left."""
        tokens = self._tokens(client)
        if tokens < 1:
            return False
        self._buckets.pop(client, None)
        self._buckets[client] = (tokens - 1, trio.current_time())
        if len(self._buckets) > _MAX_CLIENTS:
            del self._buckets[next(iter(self._buckets))]
        return True

    def _tokens(self, client: _Client) -> float:
        now = trio.current_time()
        tokens, then = self._buckets.get(client, (self._rate.burst, now))
        return min(self._rate.burst, tokens + (now - then) * self._rate.a_second)
