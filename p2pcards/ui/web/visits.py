"""A browser's stay, from its first sealed message on: the code, the name, the knock and the table.

A browser that has shown the QR code's secret, or that was let in before, needs no knock. Until it
is in, it is told only what any laptop on the network can read in the table's listing.
"""

import hmac
from dataclasses import dataclass
from functools import partial

import trio
from starlette.exceptions import HTTPException

from p2pcards.errors import UserError
from p2pcards.language import Phrase
from p2pcards.session.client import Client, Guest, Guests, Program

from . import limits
from .messages import (
    AtEntrance,
    Knocking,
    Remedy,
    Replaced,
    Report,
    TurnedAway,
)
from .orders import GuestOrders
from .teller import LONGEST_SILENCE, NUDGE_AFTER, Call, Stream, Tell, Teller, greeting

_LOOK_FOR_ANSWER = 0.2


@dataclass
class _TurnedAwayError(Exception):
    """Ends a page's stream, with a sentence for the person."""

    remedy: Remedy
    why: Phrase


@dataclass(eq=False)
class Visit(Call):
    """A connection to a table. A guest's seat is played only through their newest."""

    guests: Guests  #: Those of the table that the browser has come to.
    guest: Guest | None = None
    is_watching: bool = False
    is_replaced: bool = False

    def __post_init__(self) -> None:
        self.id = self.guests.id_of(self.channel.browser)


class Visits:
    """The guests' `Reception`. Wrong codes and new guests are counted by address."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._orders = GuestOrders(program)
        self._open: dict[bytes, Visit] = {}
        self._wrong_codes = limits.Allowance[str](limits.GUESSES)
        self._sittings = limits.Allowance[str](limits.SITTING_DOWN)

    def name(self) -> str:
        return self._guests().table.id.hex()

    def link_secrets(self) -> list[bytes]:
        admissions = self._guests().admissions
        return [admissions.link_secret] if admissions else []

    def receive(self, call: Call) -> Stream:
        visit = Visit(call.channel, call.follow, call.address, call.translator, self._guests())
        return partial(self._host, visit)

    def live(self, channel: bytes) -> Visit | None:
        visit = self._open.get(channel)
        return visit if visit and visit.guest and not visit.is_replaced else None

    def obey(self, call: Call, report: Report) -> dict[int, str]:
        guest = self._open[call.channel.id].guest
        assert guest
        return self._orders.take(guest, call.follow.page, report, call.translator)

    def _guests(self) -> Guests:
        """Those of the table at which this laptop has been let in."""
        session = self._program.session
        if session is None or session.guests.admissions is None:
            raise HTTPException(503)
        return session.guests

    async def _host(self, visit: Visit, tell: Tell) -> None:
        """This goes on until the page has gone, or is turned away."""
        _ = visit.translator
        self._open[visit.channel.id] = visit
        try:
            await tell(greeting(_))
            await self._receive(visit, tell)
        except _TurnedAwayError as refusal:
            await tell(TurnedAway(_.say(refusal.why), refusal.remedy))
        except UserError as error:
            await tell(TurnedAway(_.error(error), "name"))
        finally:
            del self._open[visit.channel.id]

    async def _receive(self, visit: Visit, tell: Tell) -> None:
        guests = visit.guests
        follow = visit.follow
        _check_welcome(visit)
        was_let_in = guests.admissions is not None and guests.admissions.knows(visit.id)
        is_let_in = visit.channel.has_secret or was_let_in
        if not is_let_in:
            self._check_code(visit)
        if follow.name is None and not follow.watches:
            await self._show_entrance(visit, tell, is_let_in=is_let_in)
            return
        name = visit.translator("TV") if follow.name is None else follow.name
        guests.check_name(name)
        if not (guests.is_seated(visit.id) or self._sittings.take(visit.address)):
            raise _TurnedAwayError("wait", Phrase("Not so fast."))
        if not is_let_in:
            await self._knock(visit, name, tell)
        guests.let_in(visit.id)
        if follow.watches:
            await self._look_on(visit, name, tell)
        else:
            await self._play(visit, guests.sit(visit.id, name), tell)

    def _check_code(self, visit: Visit) -> None:
        admissions = visit.guests.admissions
        code = admissions.page_code if admissions else ""
        typed = visit.follow.code.upper()
        if not code:
            return
        if not typed:
            why = Phrase("This table is private. Type the letters at the end of its address.")
            raise _TurnedAwayError("code", why)
        if not self._wrong_codes.has_some(visit.address):
            raise _TurnedAwayError("code", Phrase("Too many wrong tries. Wait a minute."))
        if not hmac.compare_digest(typed.encode(), code.encode()):
            self._wrong_codes.take(visit.address)
            why = Phrase(
                "That is not the code for phones: the five letters at the end of the address under"
                " the QR code. The other code on that screen is for laptops."
            )
            raise _TurnedAwayError("code", why)

    def _check_room_for_arrivals(self) -> None:
        arrivals = [each for each in self._open.values() if not (each.guest or each.is_watching)]
        if len(arrivals) > limits.ARRIVALS:
            raise _TurnedAwayError("wait", Phrase("Not so fast."))

    async def _show_entrance(self, visit: Visit, tell: Tell, *, is_let_in: bool) -> None:
        """This ends when a removal renews the secrets, so that the browser is checked anew."""
        self._check_room_for_arrivals()
        at_first = visit.guests.admissions
        while at_first and (now := visit.guests.admissions) and now.secret == at_first.secret:
            await tell(AtEntrance(visit.guests.entrance(is_let_in=is_let_in)))
            await trio.sleep(NUDGE_AFTER)
            await tell(None)
            await trio.sleep(LONGEST_SILENCE)

    async def _knock(self, visit: Visit, name: str, tell: Tell) -> None:
        self._check_room_for_arrivals()
        while not visit.guests.knock(visit.id, name, visit.address, watches=visit.follow.watches):
            await tell(Knocking())
            await trio.sleep(_LOOK_FOR_ANSWER)

    async def _look_on(self, visit: Visit, name: str, tell: Tell) -> None:
        if sum(each.is_watching for each in self._open.values()) >= limits.WATCHERS:
            raise _TurnedAwayError("wait", Phrase("Too many are watching."))
        visit.is_watching = True
        with visit.guests.looking_on(visit.id, name):
            await _keep_telling(visit, Client(self._program, visit.guests.watcher), tell)

    async def _play(self, visit: Visit, guest: Guest, tell: Tell) -> None:
        for other in self._open.values():
            other.is_replaced = other.is_replaced or other.guest is guest
        visit.guest = guest
        guest.participant.language = visit.translator.language
        guest.arrive()
        await _keep_telling(visit, Client(self._program, guest.participant), tell)
        if visit.is_replaced:
            await tell(Replaced())


def _check_welcome(visit: Visit) -> None:
    """Someone who has left can come again as a new guest. Someone who was removed cannot."""
    admissions = visit.guests.admissions
    if why := visit.guests.farewell_of(visit.id):
        is_removed = admissions is not None and visit.id in admissions.removed
        raise _TurnedAwayError("none" if is_removed else "anew", why)


async def _keep_telling(visit: Visit, client: Client, tell: Tell) -> None:
    teller = Teller(client, visit.translator)
    while not visit.is_replaced:
        _check_welcome(visit)
        if visit.guest and visit.guest.is_gone:
            return
        await teller.tell_news(tell)
