"""Whether two laptops that have shaken hands may have a link.

Each says whether it is at the table already. If both are, each lets the other in by its key, or by
its proof of the table's secret. If only one is, that one answers for the table: the other gets in
once someone says yes, or at a private table by the code. Until then it is sent nothing but that
answer. The code is checked by SPAKE2, so that each guess at it costs a connection.
"""

import hmac
from collections.abc import Callable

import trio
from msgspec.structs import replace

from p2pcards.errors import UserError
from p2pcards.room.admissions import Admissions
from p2pcards.room.door import Answer, Knock, why_not_let_in
from p2pcards.table.table_state import TableState
from p2pcards_protocol.wire import Line, Message, WireError, decode, decode_any, digest, encode

from .handshake import Handshake, SecureStream

#: How often a knock's answer is looked for, and how long the other side may take over any reply.
_LOOK_EVERY = 0.1
_PATIENCE = 6.0


class WrongCodeError(WireError):
    """The other side does not have the table's code."""


class Introduction(Message, frozen=True, tag="Introduction"):
    """A laptop that has yet to be let in has no proof, and gives a name in its place."""

    proof: bytes
    name: Line = ""
    watches: bool = False


class AskCode(Message, frozen=True, tag="AskCode"):
    """SPAKE2 on the table's code follows."""


class Verdict(Message, frozen=True, tag="Verdict"):
    """With a welcome, a newcomer gets the table's secret."""

    answer: Answer
    admissions: Admissions | None = None


class Entrance:
    """Decides whom this laptop lets through, and asks others to let it through."""

    def __init__(
        self, table: TableState, code: str, now: Callable[[], float], wake: Callable[[], None]
    ) -> None:
        """`code` is the one that this laptop's player typed, if any."""
        self.refusal: UserError | None = None  #: Why this laptop was not let in.
        self.has_knocked = False
        self._table = table
        self._door = table.door
        self._code = code
        self._now = now
        self._wake = wake

    def has_removed(self, key: bytes) -> bool:
        return self._door.has_removed(key)

    async def lets_through(self, handshake: Handshake, ip: str, limit: trio.CancelScope) -> bool:
        """Raises `WireError`. While a knock waits for its answer, the time `limit` is extended."""
        ours = self._introduction(handshake)
        await handshake.stream.send(encode(ours))
        theirs = decode(await handshake.stream.receive(), Introduction)
        try:
            if ours.proof and theirs.proof:
                return await self._meet(handshake, theirs)
            if ours.proof:
                return await self._answer(handshake, theirs, ip, limit)
            return bool(theirs.proof) and await self._ask(handshake.stream, limit)
        finally:
            self._table.speak_up()
            self._wake()

    def _introduction(self, handshake: Handshake) -> Introduction:
        people = self._table.people
        if self._door.admissions:
            return Introduction(self._proof(handshake, by_caller=handshake.is_caller))
        return Introduction(b"", people.name or people.watcher_name, watches=not people.name)

    def _proof(self, handshake: Handshake, *, by_caller: bool) -> bytes:
        assert self._door.admissions
        return self._door.admissions.derive(b"link" + bytes([by_caller]) + handshake.stream.id)

    async def _meet(self, handshake: Handshake, theirs: Introduction) -> bool:
        key = handshake.theirs.key
        proof = self._proof(handshake, by_caller=not handshake.is_caller)
        if hmac.compare_digest(proof, theirs.proof):
            self._door.admit(key)
        is_welcome = self._door.knows(key)
        answer: Answer = "welcome" if is_welcome else "refused"
        await handshake.stream.send(encode(Verdict("removed" if self.has_removed(key) else answer)))
        verdict = decode(await handshake.stream.receive(), Verdict)
        if is_welcome and verdict.answer == "removed":
            self._door.is_shut_out = True
        return is_welcome and verdict.answer == "welcome"

    async def _answer(
        self, handshake: Handshake, theirs: Introduction, ip: str, limit: trio.CancelScope
    ) -> bool:
        door = self._door
        stream = handshake.stream
        knock = Knock(handshake.theirs.key, theirs.name, theirs.watches)
        assert door.admissions
        if door.admissions.policy == "private" and not door.has_removed(knock.id):
            await self._check_code(stream, door.admissions.laptop_code)
            door.admit(knock.id)
        while (answer := self._table.knock(knock, ip, self._now())) == "waiting":
            limit.deadline = trio.current_time() + _PATIENCE
            await stream.send(encode(Verdict(answer)))
            await trio.sleep(_LOOK_EVERY)
        if answer != "welcome":
            await stream.send(encode(Verdict(answer)))
            return False
        # The whole list may be too long for this connection. It follows over the link.
        both = tuple(sorted((handshake.ours.key, knock.id)))
        admitted = () if door.admissions.policy == "open" else both
        first = replace(door.admissions, admitted=admitted, removed=())
        await stream.send(encode(Verdict(answer, first)))
        return True

    async def _check_code(self, stream: SecureStream, code: str) -> None:
        await stream.send(encode(AskCode()))
        expected = await _agree_on_code(stream, code)
        if not hmac.compare_digest(await stream.receive(), expected):
            await stream.send(encode(Verdict("wrong-code")))
            raise WrongCodeError

    async def _ask(self, stream: SecureStream, limit: trio.CancelScope) -> bool:
        """Whichever laptop answers first speaks for the table."""
        door = self._door
        while True:
            reply = decode_any(await stream.receive(), AskCode | Verdict)
            if door.admissions or self.refusal:
                return False
            match reply:
                case AskCode():
                    await stream.send(await _agree_on_code(stream, self._code))
                case Verdict("waiting"):
                    limit.deadline = trio.current_time() + _PATIENCE
                    self.has_knocked = True
                case Verdict("welcome", Admissions() as admissions):
                    door.enter(admissions)
                    return True
                case Verdict(answer):
                    self.refusal = why_not_let_in(answer)
                    return False


async def _agree_on_code(stream: SecureStream, code: str) -> bytes:
    """A value that both sides arrive at only if they have the same code."""
    from spake2 import SPAKE2_Symmetric  # slow to import, and only private tables need it

    exchange = SPAKE2_Symmetric(code.encode(), idSymmetric=stream.id)
    await stream.send(await trio.to_thread.run_sync(exchange.start))
    theirs = await stream.receive()
    try:
        return digest("code", await trio.to_thread.run_sync(exchange.finish, theirs))
    except Exception:  # it raises anything from AssertionError to its own, on bad bytes
        raise WrongCodeError from None
