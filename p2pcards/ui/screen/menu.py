"""The menus behind Esc at a table."""

from collections.abc import Callable, Sequence
from functools import partial

from p2pcards.session.client import Client
from p2pcards.session.commands import Admit, Leave, Refuse, Remove, SetBell, StandUp
from p2pcards.session.snapshot import GameSnapshot, TableSnapshot

from .app import App
from .dialogs import Dialog, Findings, confirmation
from .invitation import InvitationPage
from .widgets import Item


def game_menu(app: App, client: Client, table: TableSnapshot, game: GameSnapshot) -> Dialog:
    """If the table is asking something, the menu opens at the likeliest answer."""
    _ = app.translator
    question = game.question
    items = [Item(_("Wait") if game.stall else _("Back to the game"))]
    items += [
        Item(_.say(a.label), partial(client.do, a.command), id=a.command) for a in game.actions
    ]
    if question and question.decline:
        decline = partial(client.do, question.decline.command)
        items.append(Item(_("Say no to the suggestion"), decline))
    items += _door_items(app, client, table)
    if table.invitation:
        invite = partial(app.push, InvitationPage(app, table.invitation))
        items.append(Item(_("Invite a phone"), invite))
    rings = client.laptop.bell
    bell = _("Mute the bell") if rings else _("Ring the bell on my turn")
    items.append(Item(bell, partial(client.do, SetBell(not rings))))
    items += _leaving_items(app, client, game)
    text = _.say(game.stall.sentence) if game.stall else ""
    answers = question.answers if question and not game.stall else ()
    return Dialog(app, _("Menu"), text, items, answers[0].command if answers else None)


def room_menu(app: App, client: Client, table: TableSnapshot) -> Dialog:
    _ = app.translator
    items = [Item(_("Stay")), Item(_("Leave the table"), partial(client.do, StandUp()))]
    items += _door_items(app, client, table)
    if not table.solo:
        items.append(Item(_("Can't a device get in?"), lambda: app.push(Findings(app, client))))
    return Dialog(app, _("Menu"), "", items)


def confirm_removal(app: App, client: Client, name: str) -> None:
    title = app.translator("Remove {name} from the table?", name=name)
    app.push(confirmation(app, title, "", partial(client.do, Remove(name))))


def confirm_quit(app: App, guests: Sequence[str], then: Callable[[], object]) -> Dialog:
    _ = app.translator
    text = _("Your seat and cards are kept. To come back, run: p2pcards resume")
    if guests:
        text = _(
            "{names} {n:plays|play} through this laptop, and would be away too. All seats and"
            " cards are kept. To come back, run: p2pcards resume",
            names=guests,
            n=len(guests),
        )
    return confirmation(app, _("Quit this game?"), text, then)


def _door_items(app: App, client: Client, table: TableSnapshot) -> list[Item]:
    """Answering the first knock, and putting someone out."""
    _ = app.translator
    items = []
    for name in (knock.name for knock in table.knocks[:1]):
        items.append(Item(_("Let {name} in", name=name), partial(client.do, Admit(name))))
        items.append(Item(_("Do not let {name} in", name=name), partial(client.do, Refuse(name))))
    if table.removable:
        names = [
            Item(name, partial(confirm_removal, app, client, name)) for name in table.removable
        ]
        text = _("They cannot come back. For a player, the others have to agree.")
        choice = Dialog(app, _("Remove someone"), text if table.playing else "", names)
        items.append(Item(_("Remove someone"), partial(app.push, choice)))
    return items


def _leaving_items(app: App, client: Client, game: GameSnapshot) -> list[Item]:
    _ = app.translator
    leave = partial(client.do, Leave())
    if not (game.seated or game.guests):
        return [Item(_("Leave the table"), leave)]
    put_aside = confirm_quit(app, game.guests, partial(client.do, StandUp()))
    items = [Item(_("Quit, and come back later"), partial(app.push, put_aside))]
    if game.seated:
        text = _.say(game.leave_warning)
        if game.guests:
            text += " " + _("This laptop stays at the table for {names}.", names=game.guests)
        confirm = confirmation(app, _("Leave for good?"), text, leave)
        items.append(Item(_("Leave for good"), partial(app.push, confirm)))
    return items
