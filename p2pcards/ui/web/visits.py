"""A browser's stay, from its first sealed message on: the code, the name, the knock and the table.

A browser that has shown the QR code's secret, or that was let in before, needs no knock. Until it
is in, it is told only what any laptop on the network can read in the table's listing.
"""

import hmac
from dataclasses import dataclass

import trio

from p2pcards.session import UserError
from p2pcards.session.guest import Guest
from p2pcards.session.guests import Guests
from p2pcards.session.laptop import Laptop
from p2pcards.session.person import Person
from p2pcards.ui.translator import LANGUAGES, Translator

from . import limits
from .game_json import Json
from .requests import Follow, TurnedAwayError
from .room_json import entrance_json
from .sealing import SealedChannel
from .stream import Tell
from .teller import Teller
from .wording import wording

#: The seconds between two events at most, by which a page knows that its laptop is there.
_BEAT = 0.5
_LOOK_FOR_ANSWER = 0.2
#: Some Safaris hand a chunk to the page only when the next arrives, so an empty one follows news.
_NUDGE_AFTER = 0.02


@dataclass(eq=False)
class Visit:
    """One sealed connection. A guest's seat is played through only their newest."""

    channel: SealedChannel
    follow: Follow
    address: str
    translator: Translator
    guest: Guest | None = None
    is_watching: bool = False
    is_replaced: bool = False


class Visits:
    """The open connections. Wrong codes and new guests are counted by address."""

    def __init__(self, laptop: Laptop, guests: Guests) -> None:
        self._laptop = laptop
        self._guests = guests
        self._open: dict[bytes, Visit] = {}
        self._wrong_codes = limits.Allowance[str](limits.GUESSES)
        self._sittings = limits.Allowance[str](limits.SITTING_DOWN)

    def live(self, channel: bytes) -> Visit | None:
        visit = self._open.get(channel)
        return None if visit is None or visit.is_replaced else visit

    async def host(self, visit: Visit, tell: Tell) -> None:
        """Until the page has gone, or is turned away."""
        _ = visit.translator
        languages = [{"value": id, "label": name} for id, name in LANGUAGES.items()]
        self._open[visit.channel.id] = visit
        try:
            await tell({"words": wording(_), "languages": languages})
            await self._receive(visit, tell)
        except TurnedAwayError as refusal:
            await tell({"refusal": {"error": _.error(refusal.why), "remedy": refusal.remedy}})
        finally:
            del self._open[visit.channel.id]

    async def _receive(self, visit: Visit, tell: Tell) -> None:
        follow = visit.follow
        id = self._guests.id_of(visit.channel.browser)
        self._check_welcome(id)
        is_in = visit.channel.has_secret or self._is_admitted(id)
        if not is_in:
            self._check_code(visit)
        if follow.name is None and not follow.watches:
            await self._show_entrance(visit, tell, is_in=is_in)
            return
        name = visit.translator("TV") if follow.name is None else follow.name
        try:
            self._guests.check_name(name)
            if not (self._guests.is_known(id) or self._sittings.take(visit.address)):
                raise TurnedAwayError("wait", UserError("Not so fast."))
            if not is_in:
                await self._knock(visit, id, name, tell)
            self._guests.let_in(id)
            if follow.watches:
                await self._look_on(visit, id, name, tell)
            else:
                await self._play(visit, self._guests.sit(id, name), tell)
        except UserError as error:
            raise TurnedAwayError("name", error) from None

    def _is_admitted(self, id: bytes) -> bool:
        admissions = self._guests.admissions
        return admissions is not None and admissions.knows(id)

    def _check_welcome(self, id: bytes) -> None:
        admissions = self._guests.admissions
        if why := self._guests.farewell_of(id):
            raise TurnedAwayError(
                "none" if admissions and id in admissions.removed else "anew", why
            )

    def _check_code(self, visit: Visit) -> None:
        admissions = self._guests.admissions
        code = admissions.page_code if admissions else ""
        typed = visit.follow.code.upper()
        if not code:
            return
        if not typed:
            why = UserError("This table is private. Type the letters at the end of its address.")
            raise TurnedAwayError("code", why)
        if not self._wrong_codes.has_some(visit.address):
            raise TurnedAwayError("code", UserError("Too many wrong tries. Wait a minute."))
        if not hmac.compare_digest(typed.encode(), code.encode()):
            self._wrong_codes.take(visit.address)
            why = UserError(
                "That is not the code for phones: the five letters at the end of the address under"
                " the QR code. The other code on that screen is for laptops."
            )
            raise TurnedAwayError("code", why)

    def _check_room_for_arrivals(self) -> None:
        arrivals = [each for each in self._open.values() if not (each.guest or each.is_watching)]
        if len(arrivals) > limits.ARRIVALS:
            raise TurnedAwayError("wait", UserError("Not so fast."))

    async def _show_entrance(self, visit: Visit, tell: Tell, *, is_in: bool) -> None:
        """It ends when a removal renews the secrets, so that the browser is checked anew."""
        self._check_room_for_arrivals()
        told: Json = {}
        admissions = self._guests.admissions
        while admissions and (now := self._guests.admissions) and now.secret == admissions.secret:
            entrance = entrance_json(self._guests.watcher.snapshot(), visit.translator, is_in=is_in)
            await tell({"entrance": entrance} if entrance != told else {})
            told = entrance
            await trio.sleep(_NUDGE_AFTER)
            await tell(None)
            await trio.sleep(_BEAT)

    async def _knock(self, visit: Visit, id: bytes, name: str, tell: Tell) -> None:
        self._check_room_for_arrivals()
        watches = visit.follow.watches
        while not (answer := self._guests.knock(id, name, visit.address, watches=watches)):
            await tell({"isKnocking": True})
            await trio.sleep(_LOOK_FOR_ANSWER)
        if isinstance(answer, UserError):
            raise answer

    async def _look_on(self, visit: Visit, id: bytes, name: str, tell: Tell) -> None:
        if sum(each.is_watching for each in self._open.values()) >= limits.WATCHERS:
            raise TurnedAwayError("wait", UserError("Too many are watching."))
        visit.is_watching = True
        with self._guests.looking_on(id, name) as watcher:
            await self._tell_table(visit, id, watcher, tell)

    async def _play(self, visit: Visit, guest: Guest, tell: Tell) -> None:
        for other in self._open.values():
            other.is_replaced = other.is_replaced or other.guest is guest
        visit.guest = guest
        guest.arrive()
        await self._tell_table(visit, guest.local.id, guest.person, tell)
        if visit.is_replaced:
            await tell({"replaced": True})

    async def _tell_table(self, visit: Visit, id: bytes, person: Person, tell: Tell) -> None:
        teller = Teller(self._laptop, person, visit.translator)
        while not visit.is_replaced:
            self._check_welcome(id)
            if visit.guest and visit.guest.is_gone:
                return
            changed = person.next_change
            news = teller.news()
            await tell(news)
            if news.keys() - {"clock"}:
                await _wait_for(changed, _NUDGE_AFTER)
                if not changed.is_set():
                    await tell(None)
            await _wait_for(changed, _BEAT)


async def _wait_for(event: trio.Event, seconds: float) -> None:
    with trio.move_on_after(seconds):
        await event.wait()
