"""What has been suggested to the table."""

from p2pcards.api import Text
from p2pcards.errors import sentence
from p2pcards.formats.bodies import Motion
from p2pcards.gamelog.roster import Roster
from p2pcards.replica.people import LocalPerson
from p2pcards.replica.replica import Replica
from p2pcards.table.table_state import TableState

from .snapshot import OpenMotion


def has_a_vote(replica: Replica, person: LocalPerson) -> bool:
    """The players have. While none of them is there, so has the owner of a laptop in the game."""
    is_owner = not person.is_guest and replica.key in replica.ledger.roster.card_keys
    return replica.seat_of(person) is not None or (is_owner and replica.ledger.referee.is_deserted)


def unanswered(replica: Replica, person: LocalPerson) -> list[Motion]:
    """The motions that wait for a person's yes or no."""
    motions = replica.ledger.membership.motions
    if not (motions.votes and has_a_vote(replica, person)):
        return []
    return [
        motion
        for motion, voters in motions.votes.items()
        if person.id not in (*voters, *motions.against.get(motion, ()))
        and motion not in person.put_off
        and (motion.kind, motion.target) != ("drop", person.id)
    ]


def open_motions(
    table: TableState, replica: Replica, person: LocalPerson
) -> tuple[OpenMotion, ...]:
    """The table's motions, and the offer of another game, which is agreed to in the same way."""
    roster = replica.ledger.roster
    waiting = unanswered(replica, person)
    motions = []
    for motion, voters in replica.ledger.membership.motions.votes.items():
        name = _name(roster, motion.target)
        seat = roster.find(motion.target)
        is_there = seat is not None and roster.is_attended(seat)
        said = _sentence(motion, _name(roster, voters[0]) if voters else "", name, is_there)
        motions.append(OpenMotion(motion.kind, name, said, motion in waiting))
    if table.changes.offer and not person.is_guest:
        said = sentence("The others are still playing, and you can go back to them.")
        motions.insert(0, OpenMotion("rejoin", "", said, needs_my_vote=True))
    return tuple(motions)


def _sentence(motion: Motion, by: str, name: str, is_there: bool) -> Text:
    match motion.kind:
        case "lend":
            return sentence("{by} suggests that a bot plays for {name}.", by=by, name=name)
        case "drop" if is_there:
            return sentence("{by} suggests removing {name} from the table.", by=by, name=name)
        case "drop":
            return sentence("{by} suggests going on without {name}.", by=by, name=name)
        case "move":
            return sentence("{name} wants to play on from another device.", name=name)
        case "stop":
            return sentence("{by} suggests stopping after this round.", by=by)
        case "play-on":
            return sentence("{by} suggests playing on after all.", by=by)


def _name(roster: Roster, person: bytes) -> str:
    seats = (seat.name for seat in roster.seats if person and seat.person == person)
    return next(seats, roster.names.get(person, ""))
