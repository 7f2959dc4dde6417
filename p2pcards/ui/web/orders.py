"""Carrying out what a guest has tapped."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from p2pcards.api import PackError, Role
from p2pcards.session import Details, UserError, games
from p2pcards.session.guest import Guest
from p2pcards.session.guests import Guests
from p2pcards.session.laptop import Laptop
from p2pcards.ui.translator import Translator

from . import limits
from .requests import Order, Report


@dataclass
class _Progress:
    """How far one loading of a page has been obeyed, and which recent orders were refused."""

    page: str
    number: int = 0
    errors: dict[int, str] = field(default_factory=dict)


class Orders:
    """Turns each `Order` into one of its own guest's commands, once, however often it is sent."""

    def __init__(self, laptop: Laptop, guests: Guests) -> None:
        self._laptop = laptop
        self._guests = guests
        self._orders = limits.Allowance[Guest](limits.ORDERS)
        self._chat = limits.Allowance[Guest](limits.CHAT)

        self._progress = WeakKeyDictionary[Guest, _Progress]()

    def take(self, guest: Guest, page: str, report: Report, _: Translator) -> dict[int, str]:
        """Returns why any of the report's orders were refused, by their numbers."""
        progress = self._progress.get(guest)
        if progress is None or progress.page != page:
            progress = self._progress[guest] = _Progress(page)
        for order in report.orders:
            if order.number > progress.number and not guest.is_gone:
                progress.number = order.number
                try:
                    self._carry_out(guest, order, _.language)
                except PackError as error:
                    progress.errors[order.number] = _.error(error)
        guest.hear(report.ask, report.ms)
        asked = [order.number for order in report.orders]
        progress.errors = {n: error for n, error in progress.errors.items() if n in asked}
        return progress.errors

    def _carry_out(self, guest: Guest, order: Order, language: str) -> None:
        """Raises `PackError` if it cannot be done. Drafts come with every letter, unlimited."""
        is_too_fast = order.do != "draft" and not self._orders.take(guest)
        if is_too_fast or (order.do == "say" and not self._chat.take(guest)):
            raise UserError("Not so fast.")
        guest.hear(order.ask, order.ms)
        commands = guest.person.commands
        match order.do:
            case "make-move":
                details = Details(order.text, order.cards, order.amount, order.fields)
                commands.move(order.name, details, order.ask)
            case "draft":
                commands.keep_draft(order.name, order.fields, order.ask)
            case Role.SHOUT.value:
                commands.shout()
            case Role.CATCH.value:
                commands.catch()
            case "leave":
                self._guests.see_off(guest)
            case "game":
                values = games.for_guest(self._laptop, order.text, language)
                commands.room.choose(order.text, values)
            case "set":
                commands.room.set_option(order.name, order.text)
            case _:
                commands.do(order.do, order.text)
