"""`--plain`: whole sentences, one a line, for screen readers."""

from dataclasses import dataclass, field
from typing import assert_never

from p2pcards.api import Event, Role
from p2pcards.errors import UserError
from p2pcards.session import commands, snapshot
from p2pcards.session.snapshot import HoldUp, MoveSnapshot, Outcome, RoomSnapshot, ViewSnapshot
from p2pcards.text import MAX_TEXT
from p2pcards.ui.coach import Coach

from .client import HoldUpNews, LineClient, Report, RoomNews
from .describe import (
    FollowUp,
    describe,
    describe_banner,
    listed_moves,
    moves_named,
    needs_follow_up,
    say,
    with_full_stop,
)
from .plain_lobby import find_a_table

#: What can be typed during a game, besides a move and a command that starts with a slash.
_KEYS: dict[str, commands.Command] = {
    "u": commands.Shout(),
    "uno": commands.Shout(),
    "x": commands.Catch(),
    "h": commands.AskForHint(),
}


@dataclass
class PlainClient(LineClient):
    """Numbers the moves that it lists, and takes a number only while that list still holds."""

    offers_rematch = True

    _listed: list[MoveSnapshot] = field(default_factory=list)
    _ask: int = 0  #: The one in which those moves were offered.
    _follow_up: FollowUp | None = None
    _coach: Coach | None = None

    async def run(self) -> None:
        await find_a_table(self.client, self.lines, self.translator)
        await super().run()

    # What is printed

    def report(self, news: Report) -> None:
        _ = self.translator
        match news:
            case Event():
                say(_.say(snapshot.message_of(news)))
            case ViewSnapshot():
                self._say_offer(news)
            case RoomNews():
                self._say_room(news)
            case snapshot.GameStarted(names=names, going_on=going_on):
                game = self.client.table.game
                self._listed = []
                self._coach = Coach(_) if game and game.is_practice else None
                say(_.say(going_on) or _("The game begins: {names}. Type ? for help.", names=names))
            case HoldUpNews(hold_up, has_new_cause):
                self._say_hold_up(hold_up, has_new_cause=has_new_cause)
            case snapshot.OpenKnock(name, knock):
                say(_("{knock} Type /admit {name}, or /refuse {name}", knock=knock, name=name))
            case snapshot.OpenMotion(kind, target, motion):
                command = f"/{kind} {target}".strip()
                say(_("{motion} To agree, type: {command}", motion=motion, command=command))
            case snapshot.ChatLine(name, text):
                say(f"{name}: {text}")
            case snapshot.Advice(sentence) | snapshot.Refusal(sentence) | snapshot.Notice(sentence):
                say(_.say(sentence))
            case Outcome():
                self._say_outcome(news)
            case _:
                assert_never(news)

    def _say_room(self, news: RoomNews) -> None:
        _ = self.translator
        table = news.table
        room = news.room
        if news.has_new_way_in and table.way_in.address:
            say(_("Others can join with: {command}", command=table.way_in.join_command))
            self._say_link()
        if table.playing and news.before is None:
            say(_.say(room.tally))
        if not (table.playing or (table.solo and room.starts_itself)):
            self._say_company(room, news.before)
        if room.watchers != (news.before.watchers if news.before else ()):
            say(_.say(room.watching) or _("Nobody is watching any more."))

    def _say_company(self, room: RoomSnapshot, before: RoomSnapshot | None) -> None:
        _ = self.translator
        names = _seated(room)
        if before is None or names != _seated(before) or before.games_played != room.games_played:
            say(
                _("At the table {table}: {names}.", table=room.name, names=names), _.say(room.tally)
            )
            if room.is_mine:
                say(_("Type /start, /bot, /game ID, /set KEY=VALUE, /up NAME, or ? for help."))
        if before is None or (before.title, before.values) != (room.title, room.values):
            options = [f"{name}={value}" for name, value in room.values.items() if value != ""]
            say(_("The game is {game}. {options}", game=room.title, options=options))

    def _say_offer(self, view: ViewSnapshot) -> None:
        _ = self.translator
        listed = listed_moves(view)
        if view.ask == self._ask and [m.id for m in listed] == [m.id for m in self._listed]:
            return
        self._ask = view.ask
        self._listed = listed
        self._follow_up = None
        if not listed:
            return
        if view.banner:
            say(*describe_banner(view.banner, _))
        if self._coach and self._coach.look(view):
            say(self._coach.tip)
        if any(move.takes_text for move in listed):
            say(_("{prompt}. Type your answer, or just Enter to pass.", prompt=_.say(view.prompt)))
            return
        if view.me in view.awaited:
            say(*describe(view, _, others=False))
            say(_("Your turn."), with_full_stop(_.say(view.prompt)))
        if len(listed) == 1 and needs_follow_up(listed[0]):
            self._begin(listed[0], view)
        else:
            self._say_moves()

    def _say_moves(self) -> None:
        _ = self.translator
        say(*(f"{number}. {_.say(move.label)}" for number, move in enumerate(self._listed, 1)))

    def _say_hold_up(self, hold_up: HoldUp | None, *, has_new_cause: bool) -> None:
        _ = self.translator
        if hold_up is None:
            say(_("The game goes on."))
            return
        say(_.say(hold_up.sentence) if has_new_cause else "", _.say(hold_up.detail))
        if has_new_cause and hold_up.kind == "stalled":
            say(_("Type /go-on to go on without them, or /quit to come back later."))
        elif has_new_cause and hold_up.kind == "absent" and hold_up.detail:
            say(_("For a bot, type: /lend {name}", name=hold_up.names[0]))

    def _say_outcome(self, outcome: Outcome) -> None:
        _ = self.translator
        say(*(f"{name}: {_.score(score)}." for name, score in outcome.scores.items()))
        say(_.say(outcome.headline), _.say(outcome.reason), *map(_.say, outcome.recap))
        say(_("Saved as {file}", file=outcome.file))
        if outcome.words:
            say(_("Type /keep to add these to your word lists: {words}.", words=outcome.words))
        if not self.client.laptop.is_auto:
            say(_("Type /start for another game, or /quit."))

    def _say_link(self) -> None:
        _ = self.translator
        if invitation := self.client.table.invitation:
            say(_("Phones and other browsers can open: {link}", link=invitation.link))

    def _say_help(self, room: RoomSnapshot | None) -> None:
        _ = self.translator
        if room and room.info:
            say(*_.for_game(room.info.texts).lesson(room.special_rules))
        say(
            _("In this mode, type a move's number or its name, such as a card's, and Enter."),
            _("Type u to call, x to catch, and h for a hint."),
            _("/table describes everything. /say TEXT chats. /pause and /unpause take a break."),
            _("/lend NAME, /drop NAME and /stop need a majority. /back takes your seat back."),
            _(
                "/decline says no to a suggestion, /withdraw takes yours back, and /play-on"
                " undoes a stop."
            ),
            _("/admit NAME and /refuse NAME answer a knock. /remove NAME puts someone out."),
            _("/claim NAME asks for your own seat back, if you have come from another laptop."),
            _("/link gives the address at which a phone sits down."),
            _("/quit puts the game aside. /leave gives up your seat for good."),
        )

    # What is typed

    def obey(self, line: str) -> None:
        table = self.client.table
        view = table.game.view if table.game and table.playing else None
        if line == "?":
            self._say_help(table.room)
        elif line.startswith("/"):
            name, _, argument = line[1:].partition(" ")
            self._command(name.lower(), argument.strip(), view)
        elif view:
            self._move(line, view)
        elif line:
            raise UserError("No game is being played.")

    def _command(self, name: str, argument: str, view: ViewSnapshot | None) -> None:
        _ = self.translator
        if name == "table" and view:
            say(*describe(view, _, others=True))
        elif name == "link":
            self._say_link()
        elif name == "set":
            option, _equals, value = argument.partition("=")
            self.client.do(commands.SetOption(option, value))
        else:
            self.client.do(commands.read_command({"do": name, "text": argument}))
        if name == "keep" and self.client.table.game:
            say(_("Saved as {file}", file=self.client.table.game.words_file))

    def _move(self, line: str, view: ViewSnapshot) -> None:
        listed = self._listed if view.ask == self._ask else []
        typed = next((move for move in listed if move.takes_text), None)
        default = next((move for move in listed if move.role in (Role.PASS, Role.GO)), None)
        if listed and self._follow_up:
            self._follow(self._follow_up, line)
        elif typed and line:
            self.client.do(commands.MakeMove(typed.id, view.ask, line))
        elif not line and default:
            self._begin(default, view)
        elif line in map(str, range(1, len(listed) + 1)):
            self._begin(listed[int(line) - 1], view)
        elif line.lower() in _KEYS:
            self.client.do(_KEYS[line.lower()])
        elif len(named := moves_named(line, listed, self.translator)) == 1:
            self._begin(named[0], view)
        elif line:
            raise UserError(
                "Type the number or the name of a move that is on offer, or ? for help."
            )

    def _begin(self, move: MoveSnapshot, view: ViewSnapshot) -> None:
        if needs_follow_up(move):
            self._follow_up = FollowUp(move, view, self.translator)
            say(*self._follow_up.question())
        else:
            self.client.do(commands.MakeMove(move.id, view.ask))

    def _follow(self, follow_up: FollowUp, line: str) -> None:
        move = follow_up.move
        if len(line) > MAX_TEXT:
            raise UserError("That answer is too long.")
        if not (line or move.fields):
            self._follow_up = None
            self._say_moves()
        elif finished := follow_up.answer(line):
            follow_up.fields = {}
            self.client.do(finished)
            self._follow_up = None
        else:
            self.client.do(commands.KeepDraft(move.id, self._ask, follow_up.fields))
            say(*follow_up.question())


def _seated(room: RoomSnapshot) -> list[str]:
    return [member.name for member in room.members if member.colour]
