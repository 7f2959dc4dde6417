"""Slips that a table puts up with, but that an author wants to hear of.

A game may keep attributes of its own on its table, seats and piles, and a message with an unknown
placeholder is shown as it is. While a pack is checked, these raise at the line that made them.
"""

import difflib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any
from unittest.mock import patch

from p2pcards import api
from p2pcards.api import Face, Game, Sees, Text
from p2pcards.engine.asker import Asker
from p2pcards.engine.cards import CardBox, Pile
from p2pcards.engine.events import EventLog
from p2pcards.engine.game_table import GameTable
from p2pcards.engine.seats import Seat
from p2pcards.packs.pictures import pictures_on

Texts = Mapping[str, Mapping[str, str]]

_PLACEHOLDER = re.compile(r"\{(\w+)(?::[^|{}]*\|[^{}]*)?\}")
#: How alike a new attribute's name and a known one must be to count as a slip.
_ALIKE = 0.75


class MistakeError(Exception):
    """A slip in a pack."""


@contextmanager
def watching(*checks: tuple[type, str, Callable[..., None]]) -> Iterator[None]:
    """Meanwhile, each check is called before the method that it names, with the same arguments."""
    with ExitStack() as stack:
        for kind, method, check in checks:
            stack.enter_context(patch.object(kind, method, _after(check, getattr(kind, method))))
        yield


def strictly(rules: type[Game], texts: Texts) -> AbstractContextManager[None]:
    def check_text(_text: Text, id: str, /, **args: object) -> None:
        check_message(texts, id, args)

    def check_event(_log: EventLog, kind: str, _name: object, args: Any, *_: object) -> None:
        check_message(texts, kind, {"seat": "", **args})

    def check_whisper(log: EventLog, seat: Seat, kind: str, args: Any) -> None:
        check_event(log, kind, seat, args)

    def check_feat(log: EventLog, _size: float, kind: str, name: object, args: Any) -> None:
        check_event(log, kind, name, args)

    played_in: set[tuple[CardBox, int]] = set()

    def note_move(asker: Asker, *_: object, **__: object) -> None:
        played_in.add((asker.table.box, asker.table.box.deals))

    def check_deal(pile: Pile, to: object = None, count: int = 1) -> None:
        """A pile may run out during play. If it does before any move, the pack has miscounted."""
        if count > len(pile) and (pile.box, pile.box.deals) not in played_in:
            raise MistakeError(f"`deal` wants {count} cards, and the pile has only {len(pile)}")

    def check_pictures(box: CardBox, faces: Iterable[Face]) -> None:
        for name, problem in pictures_on([*box.faces, *faces], rules).problems.items():
            raise MistakeError(f"the picture {name!r} {problem}")

    return watching(
        (Asker, "wait_for_move", note_move),
        (Pile, "deal", check_deal),
        (Text, "__init__", check_text),
        (EventLog, "say", check_event),
        (EventLog, "feat", check_feat),
        (EventLog, "whisper", check_whisper),
        (GameTable, "__setattr__", _attribute_check(api.Table, GameTable)),
        (Seat, "__setattr__", _attribute_check(api.Seat, Seat)),
        (Pile, "__setattr__", _attribute_check(api.Pile, Pile)),
        (CardBox, "numbers_of", check_pictures),
    )


def check_message(texts: Texts, id: object, args: Mapping[str, object]) -> None:
    if not isinstance(id, str):
        return
    translations = [messages[id] for messages in texts.values() if id in messages]
    for template in translations or [id]:
        for name in _PLACEHOLDER.findall(template):
            if name not in args:
                raise MistakeError(f"the message {template!r} is given no `{name}`")


def _attribute_check(public: type, engine: type) -> Callable[[Any, str, object], None]:
    settable = list(public.__annotations__)
    # The engine's own attributes are all named in its methods.
    methods = [member for member in vars(engine).values() if hasattr(member, "__code__")]
    known = {*settable, *vars(engine), *(name for m in methods for name in m.__code__.co_names)}

    def check(target: Any, name: str, value: object) -> None:
        if name not in known and (meant := difflib.get_close_matches(name, settable, 1, _ALIKE)):
            kind = public.__name__.lower()
            raise MistakeError(f"a {kind} has no `{name}`; did you mean `{meant[0]}`?")
        if value is Sees.OWNER and name in ("front", "back") and target.owner is None:
            raise MistakeError("Sees.OWNER needs a pile with an owner: table.pile(owner=seat)")

    return check


def _after(check: Callable[..., None], method: Callable[..., object]) -> Callable[..., object]:
    def checked(*args: object, **named: object) -> object:
        check(*args, **named)
        return method(*args, **named)

    return checked
