"""`--plain`: whole sentences, one a line, for screen readers."""

from collections.abc import Sequence

from p2pcards.api import Event, Role
from p2pcards.session import MAX_TEXT, Details, UserError
from p2pcards.session.events import ChatLine, GameStarted
from p2pcards.session.games import remembered
from p2pcards.session.laptop import Laptop
from p2pcards.session.session import Session
from p2pcards.session.snapshot import (
    Advice,
    HoldUp,
    MoveSnapshot,
    OpenKnock,
    OpenMotion,
    Outcome,
    RoomSnapshot,
    Snapshot,
    ViewSnapshot,
)
from p2pcards.ui.coach import Coach
from p2pcards.ui.sentences import special_rules, tally, watching

from .client import LineClient
from .describe import describe, describe_banner, with_full_stop
from .follow_up import FollowUp, needs_follow_up
from .naming import moves_named


def say(*sentences: str) -> None:
    for sentence in filter(None, sentences):
        print(sentence, flush=True)


def without_twins(moves: Sequence[MoveSnapshot]) -> list[MoveSnapshot]:
    """Like moves with like cards are listed once. Cards that cannot be seen are never alike."""
    distinct: dict[object, MoveSnapshot] = {}
    for move in moves:
        face = move.card.face if move.card else None
        distinct[(move.name, face, repr(move.choice)) if face else move.id] = move
    return list(distinct.values())


class PlainClient(LineClient):
    """Numbers the moves that it lists, and takes a number only while that list still holds."""

    rematches = True

    def __init__(self, laptop: Laptop, session: Session) -> None:
        super().__init__(laptop, session)
        self._listed: list[MoveSnapshot] = []
        self._ask = 0
        self._follow_up: FollowUp | None = None
        self._coach: Coach | None = None

    def on_room(
        self, table: Snapshot, room: RoomSnapshot, before: RoomSnapshot | None, *, moved: bool
    ) -> None:
        _ = self.translator
        if moved and table.address:
            say(_("Others can join with: {command}", command=table.join_command))
            self._say_link(table)
        if table.playing and before is None:
            say(tally(room.wins, _))
        if table.playing or (table.solo and room.starts_itself):
            return
        names = _seated(room)
        if before is None or names != _seated(before) or before.games_played != room.games_played:
            say(_("At the table {table}: {names}.", table=room.name, names=names))
            say(tally(room.wins, _))
            if room.is_mine:
                say(_("Type /start, /bot, /game ID, /set KEY=VALUE, or ? for help."))
        if before is None or (before.title, before.options) != (room.title, room.options):
            options = [f"{name}={value}" for name, value in room.options.items() if value != ""]
            say(_("The game is {game}. {options}", game=room.title, options=options))

    def on_knock(self, knock: OpenKnock) -> None:
        _ = self.translator
        say(
            _(
                "{knock} Type /admit {name}, or /refuse {name}",
                knock=_.say(knock.sentence),
                name=knock.name,
            )
        )

    def on_watchers(self, room: RoomSnapshot) -> None:
        say(watching(room, self.translator) or self.translator("Nobody is watching any more."))

    def on_start(self, started: GameStarted) -> None:
        _ = self.translator
        self._listed = []
        self._coach = Coach(_) if self.commands.hints.is_practice else None
        if started.goes_on:
            say(_("The game goes on from the same scores, with a new deal."))
        else:
            say(_("The game begins: {names}. Type ? for help.", names=started.names))

    def on_event(self, event: Event) -> None:
        say(self.translator.event(event))

    def on_ask(self, view: ViewSnapshot) -> None:
        _ = self.translator
        listed = without_twins(view.shown_moves)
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
        if any(move.text for move in listed):
            say(_("{prompt}. Type your answer, or just Enter to pass.", prompt=_.game(view.prompt)))
            return
        if view.me in view.awaited:
            say(*describe(view, _, others=False))
            say(_("Your turn."), with_full_stop(_.game(view.prompt)))
        if len(listed) == 1 and needs_follow_up(listed[0]):
            self._begin(listed[0], view)
        else:
            self._say_moves()

    def on_hold_up(self, hold_up: HoldUp | None, before: HoldUp | None) -> None:
        _ = self.translator
        if hold_up is None:
            say(_("The game goes on."))
            return
        is_new = before is None or before.sentence != hold_up.sentence
        if is_new:
            say(_.say(hold_up.sentence))
        if hold_up.detail:
            say(_.say(hold_up.detail))
        if is_new and hold_up.kind == "stalled":
            say(_("Type /go-on to go on without them, or /quit to come back later."))
        elif is_new and hold_up.kind == "absent" and hold_up.detail:
            say(_("For a bot, type: /lend {name}", name=hold_up.names[0]))

    def on_advice(self, advice: Advice) -> None:
        say(self.translator.say(advice.sentence))

    def on_chat(self, line: ChatLine) -> None:
        say(f"{line.name}: {line.text}")

    def on_error(self, text: str) -> None:
        say(text)

    def on_notice(self, text: str) -> None:
        say(text)

    def on_over(self, outcome: Outcome) -> None:
        _ = self.translator
        for name, score in outcome.scores.items():
            say(f"{name}: {_.score(score)}.")
        say(_.say(outcome.headline), *map(_.game, outcome.recap))
        say(_("Saved as {file}", file=outcome.file))
        if outcome.words:
            say(_("Type /keep to add these to your word lists: {words}.", words=outcome.words))
        if not self.laptop.auto:
            say(_("Type /start for another game, or /quit."))

    def on_motion(self, motion: OpenMotion) -> None:
        _ = self.translator
        command = f"/{motion.kind} {motion.target}".strip()
        say(_("{motion} To agree, type: {command}", motion=_.say(motion.sentence), command=command))

    def on_line(self, line: str) -> None:
        table = self.person.snapshot()
        view = table.game.view if table.game and table.playing else None
        if line == "?":
            self._help(table.room)
        elif line.startswith("/"):
            name, _, argument = line[1:].partition(" ")
            self._command(name.lower(), argument.strip(), view)
        elif view:
            self._move(line, view)
        elif line:
            raise UserError("No game is being played.")

    def _move(self, line: str, view: ViewSnapshot) -> None:
        listed = self._listed if view.ask == self._ask else []
        typed = next((move for move in listed if move.text), None)
        default = next((move for move in listed if move.role in (Role.PASS, Role.GO)), None)
        if listed and self._follow_up:
            self._follow(self._follow_up, line)
        elif typed and line:
            self.commands.move(typed.id, Details(line))
        elif not line and default:
            self._begin(default, view)
        elif line in map(str, range(1, len(listed) + 1)):
            self._begin(listed[int(line) - 1], view)
        elif line.lower() in ("u", "uno"):
            self.commands.shout()
        elif line.lower() == "x":
            self.commands.catch()
        elif line.lower() == "h":
            self.commands.hint()
        elif len(named := moves_named(line, listed, self.translator)) == 1:
            self._begin(named[0], view)
        elif line:
            raise UserError(
                "Type the number or the name of a move that is on offer, or ? for help."
            )

    def _say_moves(self) -> None:
        _ = self.translator
        say(*(f"{number}. {_.game(move.label)}" for number, move in enumerate(self._listed, 1)))

    def _begin(self, move: MoveSnapshot, view: ViewSnapshot) -> None:
        if needs_follow_up(move):
            self._follow_up = FollowUp(move, view, self.translator)
            say(*self._follow_up.question())
        else:
            self.commands.move(move.id)

    def _follow(self, follow_up: FollowUp, line: str) -> None:
        move = follow_up.move
        if len(line) > MAX_TEXT:
            raise UserError("That answer is too long.")
        if not (line or move.fields):
            self._follow_up = None
            self._say_moves()
        elif details := follow_up.answer(line):
            follow_up.fields = {}
            self.commands.move(move.id, details)
            self._follow_up = None
        else:
            self.commands.keep_draft(move.id, follow_up.fields, self._ask)
            say(*follow_up.question())

    def _command(self, name: str, argument: str, view: ViewSnapshot | None) -> None:
        _ = self.translator
        if name == "table" and view:
            say(*describe(view, _, others=True))
        elif name == "game":
            self.commands.room.choose(argument, remembered(self.laptop, argument, _.language))
        elif name == "set":
            option, _equals, value = argument.partition("=")
            self.commands.room.set_option(option, value)
        elif name == "link":
            self._say_link(self.person.snapshot())
        elif name == "keep":
            say(_("Saved as {file}", file=self.commands.keep_words()))
        else:
            self.command(name, argument)

    def _say_link(self, table: Snapshot) -> None:
        _ = self.translator
        if table.invitation:
            say(_("Phones and other browsers can open: {link}", link=table.invitation))

    def _help(self, room: RoomSnapshot | None) -> None:
        _ = self.translator
        if room and room.info:
            _ = _.for_game(room.info.texts)
            say(*_.lesson(), *special_rules(room.info, room.options, _))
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


def _seated(room: RoomSnapshot) -> list[str]:
    return [*room.players, *(bot.name for bot in room.bots)]
