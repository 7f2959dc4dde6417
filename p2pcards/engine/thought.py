"""A bot's search for one move, which a table runs on another thread and may cut short."""

from collections.abc import Iterable
from typing import TypeGuard

from p2pcards.api import Bot, Plan, SearchBot
from p2pcards.errors import PACK_ERRORS

#: At a table with people, the best plan so far is taken after this long.
LONGEST_THOUGHT_MS = 1000


def can_search(bot: Bot) -> TypeGuard[SearchBot]:
    """A pack may have given its bot a `choose` of its own, and then that is the one to ask."""
    return type(bot).choose is SearchBot.choose


class Thought:
    """One thread runs it. Any other may stop it, and take its result."""

    def __init__(self, search: Iterable[Plan | None], first: Plan | None) -> None:
        self.is_over = False
        self._best = first
        self._error: BaseException | None = None
        self._search = search

    def run(self) -> None:
        try:
            for plan in self._search:
                if self.is_over:
                    break
                self._best = plan
        except PACK_ERRORS as error:
            self._error = error
        self.is_over = True

    def stop(self) -> None:
        """The thread goes on to the end of the world that it is in, but that no longer counts."""
        self.is_over = True

    def result(self) -> Plan | None:
        """The best plan so far. Raises whatever the bot's own code has raised."""
        if self._error:
            raise self._error
        return self._best
