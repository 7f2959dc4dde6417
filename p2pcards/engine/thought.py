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
    """One thread runs it. Any other may read `best` at any time, and stop it."""

    def __init__(self, search: Iterable[Plan | None], first: Plan | None) -> None:
        self.best = first
        self.is_over = False
        self.error: BaseException | None = None  #: What the bot raised, if it did.
        self._search = search

    def run(self) -> None:
        try:
            for plan in self._search:
                if self.is_over:
                    break
                self.best = plan
        except PACK_ERRORS as error:
            self.error = error
        self.is_over = True

    def stop(self) -> None:
        """The thread goes on to the end of the world that it is in, but `best` stays as it is."""
        self.is_over = True
