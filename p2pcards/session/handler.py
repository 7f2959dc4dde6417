"""Carrying out a command. Every front end's commands come here, and are refused only here.

A command is first checked against who gives it, by the union in `commands.py` that it belongs to.
Then its one `case` does the work. The matches are exhaustive, so the type checker names a command
that has no case. A command that is refused raises `PackError`, and has changed nothing.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import assert_never

from msgspec.structs import replace

from p2pcards.api import HELP_FOR, Level, PackError, Role
from p2pcards.engine.legal_moves import Details
from p2pcards.errors import UserError
from p2pcards.formats import bodies
from p2pcards.formats.fields import typed_name
from p2pcards.gamelog.roster import SeatRecord
from p2pcards.language import Phrase
from p2pcards.packs.options import Value
from p2pcards.room.compatibility import rules_of
from p2pcards.room.next_game import most_seats
from p2pcards.room.room import Room

from . import commands
from .participant import Participant
from .program import Exit, Program
from .standpoint import Standpoint, minds_door, removable, runs_room, watchers

#: The seconds for which a false catch locks the key, so that hammering it loses to watching.
_CATCH_LOCK = 3.0
#: A second Start within so many seconds is the same wish again, and needs no refusal.
_DOUBLE_TAP = 3.0
_FOR_OWNER = commands.LobbyCommand | commands.LaptopCommand | commands.OwnerCommand


def carry_out(command: commands.Command, program: Program, giver: Participant | None) -> None:
    """`giver` is None for the laptop's owner while they are away from a table."""
    if isinstance(command, _FOR_OWNER) and giver and not giver.person.owns_laptop:
        raise UserError("Only whoever sits at the laptop can do that.")
    if isinstance(command, commands.LobbyCommand):
        _in_lobby(command, program)
        program.refresh()
    elif isinstance(command, commands.LaptopCommand):
        _on_laptop(command, program)
        program.refresh()
    elif giver is None:
        raise UserError("You are not at a table.")
    else:
        try:
            _AtTable(program, giver).carry_out(command)
        finally:  # a catch that is refused locks the key, and that has to show too
            giver.refresh_after_step()
        # The next key must see what this command did. But a move should be on its way first.
        if isinstance(command, commands.MakeMove):
            giver.refresh_after_move()
        else:
            giver.refresh()


def _in_lobby(command: commands.LobbyCommand, program: Program) -> None:
    lobby = program.lobby
    if lobby is None or program.snapshot.busy_with:
        raise UserError("That can only be done in the lobby.")
    match command:
        case commands.JoinTable(id):
            program.join(lobby.table(id))
        case commands.JoinAddress(text):
            program.join(lobby.address(text))
        case commands.OpenTable(game, plays, policy):
            program.open(lobby.table_plan(game, plays=plays, policy=policy))
        case commands.PlayBots(game, level, at_once):
            program.open(lobby.solo_plan(game, level, at_once=at_once))
        case commands.Learn(game):
            program.open(lobby.practice_plan(game))
        case commands.Resume(id):
            program.resume(lobby.unfinished_game(id))
        case commands.GiveUp(id):
            lobby.give_up(id)
        case commands.ListPastGames():
            program.work(Phrase("Reading your games…"), lobby.read_history)
        case commands.OpenReplay(id):
            replay = partial(lobby.open_replay, lobby.past_file(id), program.note_progress)
            program.work(Phrase("Checking the game…"), replay)
        case commands.ShowStep(step):
            lobby.show_step(step)
        case commands.CloseReplay():
            lobby.close_replay()
        case commands.OfferPack(path):
            lobby.shelf.offer(Path(path))
        case commands.TrustPack(offer):
            program.report = lobby.shelf.agree(offer)
        case commands.DeclinePack():
            lobby.shelf.drop_offer()
        case commands.CheckPack(game):
            program.work(Phrase("Playing it many times…"), partial(lobby.shelf.check, game))
        case commands.RemovePack(game):
            program.report = lobby.shelf.remove(game)
        case commands.ListWords():
            lobby.read_words()
        case commands.ForgetWord(language, category, word):
            program.laptop.home.forget_word((language, category, word))
            lobby.read_words()
        case _:
            assert_never(command)


def _on_laptop(command: commands.LaptopCommand, program: Program) -> None:
    laptop = program.laptop
    match command:
        case commands.Rename(text):
            laptop.rename(text)
            program.needs_name = False
        case commands.SetLanguage(text):
            laptop.change_settings(language=text)
        case commands.SetBell(on):
            laptop.change_settings(bell=on)
        case commands.SetSort(on):
            laptop.change_settings(sort=on)
        case commands.GiveCode(text):
            program.give_code(text)
        case commands.Cancel():
            program.cancel()
        case commands.Diagnose():
            program.diagnose()
        case commands.StandUp():
            program.get_up(Exit.STAND_UP)
        case commands.Quit():
            program.get_up(Exit.QUIT)
        case _:
            assert_never(command)


@dataclass
class _AtTable:
    """Carries out one command that a person gives at a table."""

    program: Program
    giver: Participant

    def __post_init__(self) -> None:
        self.table = self.giver.table
        self.person = self.giver.person
        self.now = self.giver.now()

    def carry_out(self, command: commands.TableCommand) -> None:
        if isinstance(command, commands.SeatCommand):
            self._in_seat(command)
            return
        if isinstance(command, commands.VoteCommand):
            self._as_voter(command)
        elif isinstance(command, commands.RoomCommand):
            self._in_room(command)
        elif isinstance(command, commands.DoorCommand):
            self._at_door(command)
        else:
            self._as_anyone(command)
        self.table.speak_up()  # so that the other laptops hear of it at once

    @property
    def _game(self) -> Standpoint:
        if self.table.games.current is None:
            raise UserError("No game is being played.")
        return Standpoint(self.table, self.table.games.current, self.person, self.now)

    # In a seat

    def _in_seat(self, command: commands.SeatCommand) -> None:
        at = self._game
        if at.seat is None:
            raise UserError("Only players can do that.")
        me = self.person.id_in_entries
        match command:
            case commands.MakeMove(move, ask, text, cards, amount, fields):
                if ask != at.ledger.match.timeline.ask:
                    raise UserError("Too late: the game has moved on.")
                at.replica.move(self.person, move, Details(text, cards, amount, fields), self.now)
            case commands.KeepDraft(move, ask, fields):
                self.giver.draft.keep(at.replica, move, fields, ask)
            case commands.Shout():
                if not self._make_call(at, Role.SHOUT):
                    raise UserError("There is nothing to call now.")
            case commands.Catch():
                self._catch(at)
            case commands.AskForHint():
                self.giver.hints.ask(at.replica, at.seat, at.replica.view(self.person, self.now))
            case commands.Pause():
                at.replica.write(bodies.Pause(True, me), self.now)
            case commands.Unpause():
                at.replica.write(bodies.Pause(False, me), self.now)
            case commands.TakeSeatBack():
                at.replica.write(bodies.Back(me), self.now)
            case _:
                assert_never(command)

    def _make_call(self, at: Standpoint, role: Role) -> bool:
        """Returns whether a move with this role was on offer."""
        moves = at.replica.view(self.person, self.now).moves
        move = next((move for move in moves if move.role is role and not move.text), None)
        if move:
            at.replica.move(self.person, move.id, Details(), self.now)
        return move is not None

    def _catch(self, at: Standpoint) -> None:
        was_locked = self.now < self.giver.catch_unlocks
        if not was_locked and self._make_call(at, Role.CATCH):
            return
        self.giver.catch_unlocks = self.now + _CATCH_LOCK
        if was_locked:
            raise UserError("Not so fast. Catching is locked for 3 seconds.")
        if at.replica.view(self.person, self.now).will_offer(Role.CATCH):
            raise UserError("Too early: they may still call. Catching is locked for 3 seconds.")
        raise UserError("Nobody to catch. Catching is locked for 3 seconds.")

    # With a vote

    def _as_voter(self, command: commands.VoteCommand) -> None:
        at = self._game
        if not at.has_a_vote:
            raise UserError("Only players can do that.")
        revision = at.ledger.revision
        match command:
            case commands.Lend(name):
                self._vote(at, bodies.Motion("lend", _seat_called(at, name).person))
            case commands.Drop(name):
                self._vote(at, bodies.Motion("drop", _seat_called(at, name).person))
            case commands.MoveSeat(name):
                self._vote(at, _claim_on(at, name))
            case commands.Stop():
                self._vote(at, bodies.Motion("stop"))
            case commands.PlayOn():
                if not (at.ledger.membership.stopping and revision.hears_every_voice):
                    raise UserError("There is nothing to take back.")
                self._vote(at, bodies.Motion("play-on"))
            case commands.Decline():
                self._decline(at)
            case commands.Withdraw():
                if not (at.own_motions and revision.parts_people_from_laptops):
                    raise UserError("There is nothing to take back.")
                for motion in at.own_motions:
                    self._vote(at, motion, yes=False)
            case _:
                assert_never(command)

    def _vote(self, at: Standpoint, motion: bodies.Motion, *, yes: bool = True) -> None:
        at.replica.write(bodies.Vote(motion, self.person.id_in_entries, yes), self.now)

    def _decline(self, at: Standpoint) -> None:
        if not at.unanswered:
            raise UserError("Nothing has been suggested.")
        if at.ledger.revision.hears_every_voice:
            at.replica.write(bodies.Decline(at.unanswered[0], self.person.id_in_entries), self.now)
        else:
            self.person.put_off.add(at.unanswered[0])

    # In the waiting room

    @property
    def _room(self) -> Room:
        """The waiting room, if this person may change it now."""
        table = self.table
        if not (table.room and runs_room(table, self.person)) or self._is_under_way:
            raise UserError("Only whoever opened the table can do that, between games.")
        return table.room

    @property
    def _is_under_way(self) -> bool:
        return self.table.playing or self.table.changes.is_starting

    def _in_room(self, command: commands.RoomCommand) -> None:
        has_just_started = self._is_under_way and self.now - self.giver.started_at < _DOUBLE_TAP
        if has_just_started and isinstance(command, commands.Start):
            return
        room = self._room
        registry = self.table.registry
        match command:
            case commands.Start():
                self.table.changes.start(self.now)
                self.giver.started_at = self.now
            case commands.ChooseGame(game):
                self._choose(room, game)
            case commands.SetOption(option, value):
                typed = {name: str(each) for name, each in room.rules.options} | {option: value}
                book = registry.rulebook(room.rules.game)
                self._set_rules(room, room.rules.game, book.choose(typed, registry.languages))
            case commands.AddBot():
                most = most_seats(registry.rulebook(room.rules.game))
                if len(room.players) + len(room.bots) >= most:
                    raise UserError("The table is full.")
                self.table.waiting_room.room = room.with_bot(Level.NORMAL)
            case commands.SetLevel(name, level):
                _check_has_bot(room, name)
                bots = (replace(bot, level=level) if bot.name == name else bot for bot in room.bots)
                self.table.waiting_room.room = replace(room, bots=tuple(bots))
            case commands.MoveUp(name):
                self._move_up(room, name)
            case _:
                assert_never(command)

    def _move_up(self, room: Room, name: str) -> None:
        """Whoever has the first seat goes round to the last."""
        book = self.table.registry.rulebook(room.rules.game)
        names = [each.name for each in room.lineup(most_seats(book))]
        place = next((place for place, each in enumerate(names) if _is_called(each, name)), None)
        if place is None:
            raise UserError("Nobody here is called {name}.", name=name)
        names[place - 1], names[place] = names[place], names[place - 1]
        self.table.waiting_room.room = room.with_seating(names)

    def _choose(self, room: Room, game: str) -> None:
        """The game gets the options that it last had at this table, or else on this laptop.

        Whoever has help keeps it, also across a game that offers none.
        """
        waiting_room = self.table.waiting_room
        values = self.program.laptop.remembered(game, answers_in=self.giver.language)
        earlier = waiting_room.earlier_options
        earlier[room.rules.game] = room.rules.options
        with suppress(KeyError, PackError):  # it is new here, or its pack has changed since
            values = self.table.registry.rulebook(game).complete(dict(earlier[game]))
        waiting_room.helped = str(dict(room.rules.options).get(HELP_FOR.name, waiting_room.helped))
        if HELP_FOR.name in values:
            values[HELP_FOR.name] = waiting_room.helped
        self._set_rules(room, game, values)

    def _set_rules(self, room: Room, game: str, values: dict[str, Value]) -> None:
        rules = rules_of(self.table.registry.rulebook(game), values)
        self.table.waiting_room.room = replace(room, rules=rules)
        if self.person.owns_laptop:
            self.program.laptop.remember(game, values)

    # At the door

    def _at_door(self, command: commands.DoorCommand) -> None:
        door = self.table.door
        if not minds_door(self.table, self.person):
            raise UserError("Only players can do that.")
        knocks = [k for k in door.knocks if command.name.casefold() in ("", k.name.casefold())]
        if len(knocks) != 1:
            raise UserError("Nobody of that name is asking to join.")
        match command:
            case commands.Admit():
                door.admit(knocks[0].id)
            case commands.Refuse():
                door.refuse(knocks[0].id, self.now)
            case _:
                assert_never(command)

    # Anywhere at the table

    def _as_anyone(self, command: commands.OpenCommand | commands.OwnerCommand) -> None:
        table = self.table
        match command:
            case commands.Say(text):
                table.say(self.person, text, self.now)
            case commands.Remove(name):
                self._remove(name)
            case commands.Claim(name):
                self._claim(_seat_called(self._game, name))
            case commands.GoOn():
                table.changes.go_on(self.person, self.now)
            case commands.Leave():
                self._leave()
            case commands.CloseScores():
                table.waiting_room.is_busy = table.playing
            case commands.KeepWords():
                if table.replica is None:
                    raise UserError("No game is being played.")
                words = table.replica.ledger.match.table.suggestions
                self.giver.words_file = str(self.program.laptop.home.keep_words(words))
            case commands.Rejoin():
                table.changes.change_over(self.now)
            case _:
                assert_never(command)

    def _remove(self, name: str) -> None:
        table = self.table
        others = removable(table, self.person, watchers(table)).items()
        target = next((id for id, known in others if _is_called(known, name)), None)
        if target is None and table.playing:
            raise UserError("You cannot remove anyone called {name}.", name=name)
        if target is None:
            room = self._room
            _check_has_bot(room, name)
            bots = tuple(bot for bot in room.bots if bot.name != name)
            table.waiting_room.room = replace(room, bots=bots)
        elif table.playing and self._game.roster.find(target):
            table.removals.unwanted.add(target)
            self._vote(self._game, bodies.Motion("drop", target))
        else:
            table.door.remove(target)

    def _claim(self, seat: SeatRecord) -> None:
        if seat not in self._game.claimable:
            raise UserError("Only someone without a seat can ask for one whose player is away.")
        self.person.claims = seat.person

    def _leave(self) -> None:
        """An owner's laptop goes with them, unless guests still play through it."""
        game = self.giver.snapshot.game
        if not self.person.owns_laptop:
            self.person.farewell = Phrase("You have left the table.")
            self.table.leave(self.person, self.now)
        elif game and game.guests and self.table.playing:
            self.table.leave(self.person, self.now)
            stays = Phrase("This laptop stays at the table for {names}.", names=game.guests)
            self.person.notices.append(stays)
        else:
            self.program.get_up(Exit.LEAVE)


def _check_has_bot(room: Room, name: str) -> None:
    if not any(bot.name == name for bot in room.bots):
        raise UserError("Nobody here is called {name}.", name=name)


def _seat_called(at: Standpoint, name: str) -> SeatRecord:
    """A game from an old release may have both an Ann and an ann, so exact spelling goes first."""
    seats = at.roster.person_seats
    exact = [seat for seat in seats if seat.name == name]
    alike = [seat for seat in seats if _is_called(seat.name, name)]
    if not alike:
        raise UserError("Nobody here is called {name}.", name=name)
    return (exact or alike)[0]


def _claim_on(at: Standpoint, name: str) -> bodies.Motion:
    """The open motion that would move someone's seat to another device."""
    target = _seat_called(at, name).person
    claims = [each for each in at.motions.votes if (each.kind, each.target) == ("move", target)]
    if not claims:
        raise UserError("Nobody has asked for the seat of {name}.", name=name)
    return claims[0]


def _is_called(name: str, typed: str) -> bool:
    return bool(typed) and typed_name(name).casefold() == typed_name(typed).casefold()
