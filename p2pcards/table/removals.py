"""Removing people from a table, and telling this laptop's people when they have to go."""

from dataclasses import dataclass, field

from p2pcards.errors import UserError
from p2pcards.formats.bodies import Leave
from p2pcards.language import Phrase
from p2pcards.replica.people import LocalPeople, LocalPerson
from p2pcards.replica.replica import Replica
from p2pcards.room.door import Door, why_not_let_in

from .games import Games


@dataclass(eq=False)
class Removals:
    """Keeps a player out of the table, once the game's `drop` motion has taken their seat.

    Someone who is dropped because they have been away is not removed, and can come back to the
    table.
    """

    _people: LocalPeople
    _games: Games
    _door: Door

    #: Those to keep out once dropped, even if they are away.
    unwanted: set[bytes] = field(default_factory=set)

    def mind(self, now: float) -> None:
        """Raises `UserError` if this laptop itself has to go."""
        people = self._people
        replica = self._games.replica
        if self._door.is_shut_out or self._door.has_removed(people.own.id):
            self._games.give_up()
            for game in list(self._games.files):  # or `resume` would lead back here
                self._games.forget_invitation(game)
            raise why_not_let_in("removed")
        if replica:
            self._remove_dropped(replica)
        for person in people.players:
            if self._door.has_removed(person.id):
                self._withdraw(person, now)
                person.farewell = why_not_let_in("removed").text
            elif replica and replica.caught_up and replica.has_lost_seat(person):
                person.farewell = Phrase("Your seat has moved to another device.")
        people.guests = {id: guest for id, guest in people.guests.items() if not guest.farewell}
        if people.own.farewell:
            self._see_off_owner()

    def _remove_dropped(self, replica: Replica) -> None:
        """A laptop stays for as long as the game needs its vote, or its guests need it."""
        ledger = replica.ledger
        dropped = [s.person for s in ledger.roster.seats if s.gone and s.person in self.unwanted]
        for person in (*ledger.membership.expelled, *dropped):
            is_needed = person in ledger.roster.card_keys or replica.raft.log.may_stand(person)
            if person != replica.key and (ledger.closed or not is_needed):
                self._door.remove(person)

    def _withdraw(self, person: LocalPerson, now: float) -> None:
        current = self._games.current
        if current and current.has_part and person.id not in current.ledger.membership.expelled:
            current.write(Leave(person.id_in_entries), now)

    def _see_off_owner(self) -> None:
        people = self._people
        if people.plays and people.own.farewell:
            people.own.notices.append(people.own.farewell)
        people.plays = False
        current = self._games.current
        if not (people.guests or (current and current.has_part)):
            self._games.give_up()
            raise UserError("Your seat has moved to another device.")
