"""Passing on the commands that a guest's page sends."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from p2pcards.api import PackError
from p2pcards.errors import UserError
from p2pcards.session.client import Client, Guest, Program
from p2pcards.session.commands import read_command
from p2pcards.ui.translator import Translator

from . import limits
from .messages import Order, Report


@dataclass
class _Progress:
    """How far one loading of a page has been obeyed, and which recent orders were refused."""

    page: str
    number: int = 0
    errors: dict[int, str] = field(default_factory=dict)


class Orders:
    """Carries each `Order` out as its own guest's command, and only once however often it comes."""

    def __init__(self, program: Program) -> None:
        self._program = program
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
                    self._carry_out(guest, order)
                except PackError as error:
                    progress.errors[order.number] = _.error(error)
        guest.hear(report.ask, report.ms)
        asked = [order.number for order in report.orders]
        progress.errors = {n: error for n, error in progress.errors.items() if n in asked}
        return progress.errors

    def _carry_out(self, guest: Guest, order: Order) -> None:
        """Raises `PackError`. A draft comes with every letter that is typed, so drafts are free."""
        kind = order.command.get("do")
        is_too_fast = kind != "draft" and not self._orders.take(guest)
        if is_too_fast or (kind == "say" and not self._chat.take(guest)):
            raise UserError("Not so fast.")
        guest.hear(order.ask, order.ms)
        Client(self._program, guest.participant).do(read_command(order.command))
