"""Carrying out a page's orders, each only once however often it comes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from weakref import WeakKeyDictionary

from p2pcards.api import PackError
from p2pcards.errors import UserError
from p2pcards.session.client import Client, Guest, Program
from p2pcards.session.commands import read_command
from p2pcards.ui.translator import Translator

from . import limits
from .messages import Order, Report


@dataclass
class Progress:
    """How far one person's page has been obeyed, and which recent orders were refused."""

    _page: str = ""  #: Each loading of the page counts its orders from 1.
    _number: int = 0
    _errors: dict[int, str] = field(default_factory=dict)

    def obey(
        self, page: str, orders: Sequence[Order], carry_out: Callable[[Order], None], _: Translator
    ) -> dict[int, str]:
        """Returns why any of the orders were refused, by their numbers."""
        if page != self._page:
            self._page = page
            self._number = 0
            self._errors = {}
        for order in orders:
            if order.number > self._number:
                self._number = order.number
                try:
                    carry_out(order)
                except PackError as error:
                    self._errors[order.number] = _.error(error)
        asked = [order.number for order in orders]
        self._errors = {number: why for number, why in self._errors.items() if number in asked}
        return self._errors


class GuestOrders:
    """Carries each order out as its own guest's command, and limits how fast they may come."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._orders = limits.Allowance[Guest](limits.ORDERS)
        self._chat = limits.Allowance[Guest](limits.CHAT)
        self._progress = WeakKeyDictionary[Guest, Progress]()

    def take(self, guest: Guest, page: str, report: Report, _: Translator) -> dict[int, str]:
        progress = self._progress.setdefault(guest, Progress())
        errors = progress.obey(page, report.orders, partial(self._carry_out, guest), _)
        guest.hear(report.ask, report.ms)
        return errors

    def _carry_out(self, guest: Guest, order: Order) -> None:
        """Raises `PackError`. A draft comes with every letter that is typed, so drafts are free."""
        if guest.is_gone:
            return
        kind = order.command.get("do")
        is_too_fast = kind != "draft" and not self._orders.take(guest)
        if is_too_fast or (kind == "say" and not self._chat.take(guest)):
            raise UserError("Not so fast.")
        guest.hear(order.ask, order.ms)
        Client(self._program, guest.participant).do(read_command(order.command))
