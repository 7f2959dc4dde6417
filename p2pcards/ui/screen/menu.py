"""What Esc offers during a game."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import partial

import trio

from p2pcards.session.controls import Controls
from p2pcards.session.laptop import Laptop
from p2pcards.table.bodies import Motion
from p2pcards.table.duties import IDLE_MS
from p2pcards.table.member import Member
from p2pcards.ui.voice import Voice

from .app import App
from .dialogs import Dialog
from .widgets import Item

_DROP_AFTER = 60


class Exit(Enum):
    QUIT = auto()
    STAND_UP = auto()  #: Any game stays as it is, to be resumed.
    LEAVE = auto()
    CARRY_ON = auto()


def game_menu(
    app: App, laptop: Laptop, member: Member, controls: Controls, go: Callable[[Exit], object]
) -> Dialog:
    _, settings = app.voice, laptop.settings
    missing = member.waiting_for(trio.current_time())
    items = [Item(_("Wait") if missing else _("Back to the game"))]
    if member.seat is not None and missing:
        items.append(Item(_("Start anew from these scores, with bots"), partial(go, Exit.CARRY_ON)))
    elif member.seat is not None:
        items += _table_business(member, controls, _)

    def toggle_bell() -> None:
        settings.bell = not settings.bell
        settings.save(laptop.home)

    items.append(
        Item(_("Mute the bell") if settings.bell else _("Ring the bell on my turn"), toggle_bell)
    )
    if member.seat is None:
        items.append(Item(_("Leave the table"), partial(go, Exit.LEAVE)))
    else:
        aside = partial(app.push, confirm_quit(app, partial(go, Exit.STAND_UP)))
        yes = Item(_("Yes"), partial(go, Exit.LEAVE))
        sure = Dialog(
            app, _("Leave for good?"), _("You cannot come back to this game."), [Item(_("No")), yes]
        )
        items += [
            Item(_("Quit, and come back later"), aside),
            Item(_("Leave for good"), partial(app.push, sure)),
        ]
    text = _("The game cannot go on without {names}.", names=missing) if missing else ""
    return Dialog(app, _("Menu"), text, items)


def confirm_quit(app: App, then: Callable[[], object]) -> Dialog:
    _ = app.voice
    text = _("Your seat and cards are kept. To come back, run: p2pcards resume")
    return Dialog(app, _("Quit this game?"), text, [Item(_("No")), Item(_("Yes"), then)])


def droppable(member: Member) -> dict[bytes, str]:
    """Those who have been away for long, or cheated."""
    roster, since = member.ledger.roster, trio.current_time() - _DROP_AFTER
    absent = [k for k in roster.locks if k not in roster.present and member.peers.last(k) <= since]
    others = set(roster.locks) - roster.gone - {member.identity.key}
    keys = (key for key in (*absent, *member.suspects) if key in others)
    return {} if member.seat is None else {key: roster.names[key] for key in keys}


def _table_business(member: Member, controls: Controls, _: Voice) -> Iterator[Item]:
    now, roster, me = trio.current_time(), member.ledger.roster, member.identity.key
    paused = member.ledger.referee.paused_by is not None
    yield Item(
        _("End the pause") if paused else _("Pause the game"), partial(controls.pause, not paused)
    )
    if me in roster.lent:
        yield Item(_("Take my seat back"), controls.take_seat_back)
    idle = member.view(now).awaited if member.clock.read(now).ms >= IDLE_MS else []
    for key in (key for key in roster.locks if key not in roster.gone):
        name, away = roster.names[key], key not in roster.present
        lend, drop = Motion("lend", key) in roster.motions, Motion("drop", key) in roster.motions
        if lend or (key != me and key not in roster.lent and (away or name in idle)):
            yield Item(
                _("Let a bot play for {name}", name=name), partial(controls.propose, "lend", name)
            )
        if drop or key in droppable(member):
            yield Item(
                _("Go on without {name}", name=name), partial(controls.propose, "drop", name)
            )
    if not member.ledger.match.table.stopping:
        yield Item(_("Stop after this round"), partial(controls.propose, "stop"))
