"""`--plain`: whole sentences, one a line, for screen readers."""

from collections.abc import Sequence

import trio

from p2pcards.api import Event, MoveView, Role
from p2pcards.engine.view import View
from p2pcards.session.laptop import Laptop
from p2pcards.session.session import Session
from p2pcards.table.bodies import Motion
from p2pcards.table.member import Member
from p2pcards.table.room import Room
from p2pcards.table.roster import Roster
from p2pcards.trouble import Trouble

from . import choices
from .describe import describe
from .lines import LineClient
from .voice import Voice


def say(*sentences: str) -> None:
    for sentence in filter(None, sentences):
        print(sentence, flush=True)


def without_twins(moves: Sequence[MoveView]) -> list[MoveView]:
    """Like moves with like cards are listed once. Cards that cannot be seen are never alike."""
    distinct: dict[object, MoveView] = {}
    for move in moves:
        face = move.card.face if move.card else None
        distinct[(move.name, face, repr(move.choice)) if face else move.id] = move
    return list(distinct.values())


class PlainClient(LineClient):
    rematches = True

    def __init__(self, laptop: Laptop, session: Session) -> None:
        super().__init__(laptop, session)
        self._listed: list[MoveView] = []
        self._ask = 0

    def on_room(self, room: Room, before: Room | None) -> None:
        _ = self.voice
        if self.sitting.playing or (self.sitting.solo and room.wanted):
            return
        if before is None and self.session.address:
            say(_("Others can join with: {command}", command=self.session.join_command))
        names = [
            [g.name for g in r.players] + [b.name for b in r.bots] if r else []
            for r in (room, before)
        ]
        if before is None or names[0] != names[1] or before.games != room.games:
            say(_("At the table {table}: {names}.", table=room.name, names=names[0]))
            if self.sitting.keeping:
                say(_("Type /start, /bot, /game ID, /set KEY=VALUE, or ? for help."))
        if before is None or before.rules != room.rules:
            options = [f"{name}={value}" for name, value in room.rules.options if value != ""]
            say(_("The game is {game}. {options}", game=room.rules.title, options=options))

    def on_start(self, member: Member) -> None:
        say(
            self.voice(
                "The game begins: {names}. Type ? for help.", names=member.ledger.charter.names
            )
        )

    def on_event(self, event: Event) -> None:
        say(self.voice.event(event))

    def on_ask(self, view: View) -> None:
        _ = self.voice
        calls = (Role.SHOUT, Role.CATCH)  # typed as letters; a list would give a catch away
        moves = [move for move in view.moves if not (move.role in calls and move.aside)]
        listed = without_twins(moves)
        if view.ask == self._ask and [m.id for m in listed] == [m.id for m in self._listed]:
            return
        self._ask, self._listed = view.ask, listed
        if not listed:
            return
        if view.banner:
            banner = view.banner
            say(" ".join(filter(None, [_.game(banner.above), banner.word, _.game(banner.below)])))
        if any(move.text for move in listed):
            say(_("{prompt}. Type your answer, or just Enter to pass.", prompt=_.game(view.prompt)))
            return
        if view.me in view.awaited:
            call = _("Your turn. {prompt}", prompt=_.game(view.prompt))
            say(*describe(view, _, others=False), call)
        say(*(f"{number}. {_.game(move.label)}" for number, move in enumerate(listed, 1)))

    def on_waiting(self, names: Sequence[str]) -> None:
        if names:
            say(
                self.voice(
                    "The game cannot go on without {names}. Wait, or type /quit.", names=names
                )
            )
        else:
            say(self.voice("The game goes on."))

    def on_chat(self, name: str, text: str) -> None:
        say(f"{name}: {text}")

    def on_error(self, text: str) -> None:
        say(text)

    def on_over(self, member: Member) -> None:
        _, match = self.voice, member.ledger.match
        say(*(f"{name}: {_('{n} {n:point|points}', n=n)}." for name, n in match.scores.items()))
        say(choices.outcome(match, _), _("Saved as {file}", file=str(self.session.file)))
        if words := [word for _, _, word in match.table.suggestions]:
            say(_("Type /keep to add these to your word lists: {words}.", words=words))
        if not self.laptop.auto:
            say(_("Type /start for another game, or /quit."))

    def on_motion(self, motion: Motion, roster: Roster) -> None:
        command = f"/{motion.kind} {roster.names.get(motion.target, '')}".strip()
        say(
            self.voice(
                "{motion} To agree, type: {command}",
                motion=choices.motion(motion, roster, self.voice),
                command=command,
            )
        )

    def on_line(self, line: str) -> None:
        member = self.sitting.member if self.sitting.playing else None
        view = member.view(trio.current_time()) if member else None
        if line == "?":
            self._help()
        elif line.startswith("/"):
            name, _, argument = line[1:].partition(" ")
            self._command(name.lower(), argument.strip(), view)
        elif view:
            self._move(line, view)
        elif line:
            raise Trouble("No game is being played.")

    def _move(self, line: str, view: View) -> None:
        listed = self._listed if view.ask == self._ask else []
        typed = next((move for move in listed if move.text), None)
        default = next((m for m in listed if m.role in (Role.PASS, Role.GO)), None)
        if typed and line:
            self.controls.move(typed.id, line)
        elif not line and default:
            self.controls.move(default.id)
        elif line in map(str, range(1, len(listed) + 1)):
            self.controls.move(listed[int(line) - 1].id)
        elif line.lower() in ("u", "uno"):
            self.controls.shout()
        elif line.lower() == "x":
            self.controls.catch()
        elif line:
            raise Trouble("Type the number of a move that is on offer, or ? for help.")

    def _command(self, name: str, argument: str, view: View | None) -> None:
        laptop, room, member = self.laptop, self.sitting.room, self.sitting.member
        if name == "table" and view:
            say(*describe(view, self.voice, others=True))
        elif name == "game":
            self.controls.choose(argument, choices.remembered(laptop, argument))
        elif name == "set" and room:
            book, (key, _, value) = laptop.shelf.rulebook(room.rules.game), argument.partition("=")
            typed = {name: str(value) for name, value in room.rules.options} | {key: value}
            self.controls.choose(book.game.id, book.choose(typed, laptop.shelf.languages))
        elif name == "keep" and member:
            file = laptop.home.keep_words(member.ledger.match.table.suggestions)
            say(self.voice("Saved as {file}", file=str(file)))
        else:
            self.command(name, argument)

    def _help(self) -> None:
        room, voice = self.sitting.room, self.voice
        if room:
            book = self.laptop.shelf.rulebook(room.rules.game)
            voice = Voice(voice.language, book.texts)
            say(*voice.lesson(), *choices.special_rules(book, dict(room.rules.options), voice))
        say(
            voice("In this mode, type a move's number and Enter. Type u to call, and x to catch."),
            voice(
                "/table describes everything. /say TEXT chats. /pause and /unpause take a break."
            ),
            voice("/lend NAME, /drop NAME and /stop need a majority. /back takes your seat back."),
            voice("/quit puts the game aside. /leave gives up your seat for good."),
        )
