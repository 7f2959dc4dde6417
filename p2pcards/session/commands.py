"""All that a person can do at a table."""

from collections.abc import Callable, Mapping
from functools import partial

from p2pcards.api import Role
from p2pcards.engine.legal_moves import NO_DETAILS, Details
from p2pcards.engine.moves import RefusedError
from p2pcards.errors import UserError
from p2pcards.formats.bodies import Back, Body, Decline, Motion, MotionKind, Pause, Vote
from p2pcards.formats.names import typed_name
from p2pcards.gamelog.roster import SeatRecord
from p2pcards.packs.options import listing
from p2pcards.replica.people import LocalPerson
from p2pcards.replica.replica import Replica
from p2pcards.storage.home import Home
from p2pcards.table.table_state import TableState

from .clock import SteadyClock
from .door_commands import find_knock, removable
from .draft import Draft
from .hints import Hints
from .motions import has_a_vote, unanswered
from .room_commands import RoomCommands

_CATCH_LOCK = 3.0


class Commands:
    """Each method raises a `PackError`, and changes nothing, if it cannot be done."""

    def __init__(
        self,
        table: TableState,
        person: LocalPerson,
        home: Home,
        clock: SteadyClock,
        wake: Callable[[], None],
    ) -> None:
        self.room = RoomCommands(table, person, clock, self._changed)
        self.draft = Draft(table, person)
        self.hints = Hints(table.registry)
        self._table = table
        self._person = person
        self._home = home
        self._clock = clock
        self._wake = wake
        self._catch_unlocks = float("-inf")

    def do(self, name: str, text: str = "") -> None:
        """A command by the name that menus and the line clients know it by."""
        me = self._person.in_body
        commands: dict[str, Callable[[], None]] = {
            "start": self.room.start,
            "bot": self.room.add_bot,
            "admit": partial(self._admit, text),
            "refuse": partial(self._refuse, text),
            "remove": partial(self.remove, text),
            "say": partial(self.chat, text),
            "pause": partial(self._write, Pause(True, me)),
            "unpause": partial(self._write, Pause(False, me)),
            "lend": partial(self._vote_on_seat, "lend", text),
            "drop": partial(self._vote_on_seat, "drop", text),
            "move": partial(self._vote_on_seat, "move", text),
            "stop": partial(self._vote, Vote(Motion("stop"), me)),
            "play-on": self._play_on,
            "decline": self._decline,
            "withdraw": self._withdraw,
            "back": partial(self._write, Back(me)),
            "claim": partial(self._claim, text),
            "hint": self.hint,
            "go-on": self._go_on,
            "rejoin": self._rejoin,
        }
        if name not in commands:
            known = listing([*commands, "leave", "quit"])
            raise UserError("There is no such command. There are: {all}.", all=known)
        commands[name]()

    def move(self, move_id: str, details: Details = NO_DETAILS, ask: int | None = None) -> None:
        """`ask` is the number of the ask that the move was meant for, if that may have ended."""
        replica = self._replica()
        if ask not in (None, replica.ledger.match.timeline.ask):
            raise UserError("Too late: the game has moved on.")
        try:
            replica.move(self._person, move_id, details, self._clock.now())
        except RefusedError as refusal:
            raise UserError(refusal.text.id, **refusal.text.args) from None
        self._wake()

    def keep_draft(self, move_id: str, fields: Mapping[str, str], ask: int) -> None:
        """Note a form as it stands, to be handed in if its time runs out."""
        self.draft.keep(move_id, fields, ask)
        self._wake()

    def shout(self) -> None:
        if not self._try(Role.SHOUT):
            raise UserError("There is nothing to call now.")

    @property
    def catch_is_locked(self) -> bool:
        return self._clock.now() < self._catch_unlocks

    def catch(self) -> None:
        """A false catch locks the key, so that hammering it loses to paying attention."""
        was_locked = self.catch_is_locked
        if not was_locked and self._try(Role.CATCH):
            return
        now = self._clock.now()
        self._catch_unlocks = now + _CATCH_LOCK
        if was_locked:
            raise UserError("Not so fast. Catching is locked for 3 seconds.")
        if self._replica().view(self._person, now).will_offer(Role.CATCH):
            raise UserError("Too early: they may still call. Catching is locked for 3 seconds.")
        raise UserError("Nobody to catch. Catching is locked for 3 seconds.")

    def hint(self) -> None:
        """The snapshot then has the advice, for as long as the same moves are on offer."""
        replica = self._replica()
        view = replica.view(self._person, self._clock.now())
        self.hints.ask(replica, replica.seat_of(self._person), view)
        self._wake()

    def chat(self, text: str) -> None:
        self._table.say(self._person, text, self._clock.now())
        self._wake()

    def give_up_seat(self) -> None:
        """Leave the game for good, while this laptop stays at the table for its guests."""
        self._table.leave(self._person, self._clock.now())
        self._changed()

    def look_up(self) -> None:
        """Go from a game's scores back to the waiting room."""
        if not self._table.playing:
            self._table.waiting_room.is_busy = False
            self._changed()

    def keep_words(self) -> str:
        """Add the words that were voted in to the player's lists. Returns the file."""
        replica = self._table.replica
        if replica is None:
            raise UserError("No game is being played.")
        return str(self._home.keep_words(replica.ledger.match.table.suggestions))

    def remove(self, name: str) -> None:
        """Put someone out of the table for good, or take a bot away. In a game, players vote."""
        table = self._table
        replica = table.games.current
        others = removable(table, self._person).items()
        target = next((id for id, known in others if _is_called(known, name)), None)
        if target is None and replica:
            raise UserError("You cannot remove anyone called {name}.", name=name)
        if target is None:
            self.room.remove_bot(name)
        elif replica and replica.ledger.roster.find(target):
            table.removals.unwanted.add(target)
            self._vote(Vote(Motion("drop", target), self._person.in_body))
        else:
            table.door.remove(target)
            self._changed()

    def _admit(self, name: str) -> None:
        self._table.door.admit(find_knock(self._table, self._person, name))
        self._changed()

    def _refuse(self, name: str) -> None:
        self._table.door.refuse(find_knock(self._table, self._person, name), self._clock.now())
        self._changed()

    def _play_on(self) -> None:
        ledger = self._replica().ledger
        if not (ledger.membership.stopping and ledger.revision.hears_every_voice):
            raise UserError("There is nothing to take back.")
        self._vote(Vote(Motion("play-on"), self._person.in_body))

    def _decline(self) -> None:
        """Say no to the first suggestion that waits for this person's answer."""
        replica = self._replica()
        motion = next(iter(unanswered(replica, self._person)), None)
        if motion is None:
            raise UserError("Nothing has been suggested.")
        if replica.ledger.revision.hears_every_voice:
            self._vote(Decline(motion, self._person.in_body))
        else:
            self._person.put_off.add(motion)
            self._wake()

    def _withdraw(self) -> None:
        ledger = self._replica().ledger
        votes = ledger.membership.motions.votes
        mine = [motion for motion, voters in votes.items() if self._person.id in voters]
        if not (mine and ledger.revision.parts_people_from_laptops):
            raise UserError("There is nothing to take back.")
        for motion in mine:
            self._vote(Vote(motion, self._person.in_body, yes=False))

    def _vote_on_seat(self, kind: MotionKind, name: str) -> None:
        target = self._seat_called(name).person
        motion = Motion(kind, target)
        if kind == "move":
            votes = self._replica().ledger.membership.motions.votes
            claims = [each for each in votes if (each.kind, each.target) == (kind, target)]
            if not claims:
                raise UserError("Nobody has asked for the seat of {name}.", name=name)
            motion = claims[0]
        self._vote(Vote(motion, self._person.in_body))

    def _claim(self, name: str) -> None:
        seat = self._seat_called(name)
        replica = self._replica()
        is_seatless = replica.ledger.roster.find(self._person.id) is None
        may_claim = is_seatless and self._person in self._table.people.players
        if not (may_claim and seat in replica.applications.claimable):
            raise UserError("Only someone without a seat can ask for one whose player is away.")
        self._person.claims = seat.person
        self._wake()

    def _go_on(self) -> None:
        self._table.changes.go_on(self._person, self._clock.now())
        self._changed()

    def _rejoin(self) -> None:
        if self._person.is_guest:
            raise UserError("There is no other game to go back to.")
        self._table.changes.change_over(self._clock.now())
        self._changed()

    def _seat_called(self, name: str) -> SeatRecord:
        """Old games may have an Ann and an ann, so the very spelling comes first."""
        seats = [s for s in self._replica().ledger.roster.seats if s.person and not s.gone]
        exact = [seat for seat in seats if seat.name == name]
        alike = [seat for seat in seats if _is_called(seat.name, name)]
        if not alike:
            raise UserError("Nobody here is called {name}.", name=name)
        return (exact or alike)[0]

    def _try(self, role: Role) -> bool:
        moves = self._replica().view(self._person, self._clock.now()).moves
        move = next((move for move in moves if move.role is role and not move.text), None)
        if move:
            self.move(move.id)
        return move is not None

    def _replica(self) -> Replica:
        if self._table.games.current is None:
            raise UserError("No game is being played.")
        return self._table.games.current

    def _vote(self, vote: Vote | Decline) -> None:
        replica = self._replica()
        if not has_a_vote(replica, self._person):
            raise UserError("Only players can do that.")
        replica.write(vote, self._clock.now())
        self._wake()

    def _write(self, body: Body) -> None:
        replica = self._replica()
        if replica.seat_of(self._person) is None:
            raise UserError("Only players can do that.")
        replica.write(body, self._clock.now())
        self._wake()

    def _changed(self) -> None:
        """The other laptops should hear of it at once."""
        self._table.speak_up()
        self._wake()


def _is_called(name: str, typed: str) -> bool:
    return bool(typed) and typed_name(name).casefold() == typed_name(typed).casefold()
