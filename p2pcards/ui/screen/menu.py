"""The menu behind Esc during a game."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial

from p2pcards.session.commands import Commands
from p2pcards.session.laptop import Laptop
from p2pcards.session.snapshot import GameSnapshot, Snapshot
from p2pcards.ui.sentences import leave_warning

from .app import App
from .dialogs import Dialog
from .invitation import InvitationPage
from .widgets import Item


class Exit(Enum):
    """How a player gets up from a table."""

    QUIT = auto()
    STAND_UP = auto()  #: Any game stays as it is, to be resumed.
    LEAVE = auto()


def game_menu(
    app: App, laptop: Laptop, table: Snapshot, commands: Commands, go: Callable[[Exit], object]
) -> Dialog:
    game = table.game
    assert game
    _ = app.translator
    settings = laptop.settings
    items = [Item(_("Wait") if game.stall else _("Back to the game"))]
    for action in game.actions:
        act = partial(commands.do, action.do, action.text)
        items.append(Item(_.say(action.label), act, id=(action.do, action.text)))

    question = game.question
    if question and question.decline:
        items.append(Item(_("Say no to the suggestion"), partial(commands.do, question.decline.do)))
    items += door_items(app, table, commands)

    def toggle_bell() -> None:
        settings.bell = not settings.bell
        laptop.save_settings()

    if link := table.invitation:
        items.append(Item(_("Invite a phone"), partial(app.push, InvitationPage(app, link))))
    bell = _("Mute the bell") if settings.bell else _("Ring the bell on my turn")
    items.append(Item(bell, toggle_bell))
    if game.seated or game.guests:
        put_aside = confirm_quit(app, game.guests, partial(go, Exit.STAND_UP))
        items.append(Item(_("Quit, and come back later"), partial(app.push, put_aside)))
    if game.seated:
        leave = commands.give_up_seat if game.guests else partial(go, Exit.LEAVE)
        confirm = _confirm_leave(app, game, leave)
        items.append(Item(_("Leave for good"), partial(app.push, confirm)))
    elif not game.guests:
        items.append(Item(_("Leave the table"), partial(go, Exit.LEAVE)))
    text = _.say(game.stall.sentence) if game.stall else ""
    answers = question.answers if question and not game.stall else ()
    first = (answers[0].do, answers[0].text) if answers else None
    return Dialog(app, _("Menu"), text, items, first_picked=first)


def door_items(app: App, table: Snapshot, commands: Commands) -> list[Item]:
    """Answering the first knock, and putting someone out."""
    _ = app.translator
    items = []
    for knock in table.knocks[:1]:
        admit = partial(commands.do, "admit", knock.name)
        refuse = partial(commands.do, "refuse", knock.name)
        items.append(Item(_("Let {name} in", name=knock.name), admit))
        items.append(Item(_("Do not let {name} in", name=knock.name), refuse))
    if table.removable:
        names = [
            Item(name, partial(confirm_removal, app, commands, name)) for name in table.removable
        ]
        text = _("They cannot come back. For a player, the others have to agree.")
        choice = Dialog(app, _("Remove someone"), text if table.playing else "", names)
        items.append(Item(_("Remove someone"), partial(app.push, choice)))
    return items


def confirm_removal(app: App, commands: Commands, name: str) -> None:
    _ = app.translator
    items = [Item(_("No")), Item(_("Yes"), partial(commands.remove, name))]
    app.push(Dialog(app, _("Remove {name} from the table?", name=name), "", items))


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
    return Dialog(app, _("Quit this game?"), text, [Item(_("No")), Item(_("Yes"), then)])


def _confirm_leave(app: App, game: GameSnapshot, then: Callable[[], object]) -> Dialog:
    _ = app.translator
    text = leave_warning(game, _)
    if game.guests:
        text += " " + _("This laptop stays at the table for {names}.", names=game.guests)
    return Dialog(app, _("Leave for good?"), text, [Item(_("No")), Item(_("Yes"), then)])
