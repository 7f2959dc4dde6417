"""Saying what a game is waiting for."""

from collections.abc import Iterable

from p2pcards.api import Text
from p2pcards.engine.requests import Asking
from p2pcards.errors import sentence
from p2pcards.formats.bodies import Motion
from p2pcards.replica.jobs import FEW_FACES
from p2pcards.replica.people import LocalPerson
from p2pcards.replica.replica import Replica
from p2pcards.replica.stalls import Stall
from p2pcards.table.table_state import TableState
from p2pcards_protocol.sealed.tasks import MakeKey, MixPile, OpenFaces, Task

from .snapshot import HoldUp, ViewSnapshot

#: A laptop that is more records behind than this says so.
_FAR_BEHIND = 20


def hold_up(table: TableState, replica: Replica, person: LocalPerson, now: float) -> HoldUp | None:
    ledger = replica.ledger
    settled = max(replica.raft.leader_settled, replica.raft.log.settled)
    seat = replica.seat_of(person)
    if stall := replica.stalls.stall(now):
        return _stalled(table, replica, person, stall, now)
    if settled - len(ledger) > _FAR_BEHIND:
        return HoldUp("catching-up", sentence("Catching up…"), len(ledger) / settled)
    if not replica.time.is_sure and ledger.end is None:
        return HoldUp("catching-up", sentence("Still finding the others."))
    if ledger.paused_by:
        return HoldUp("paused", sentence("Paused by {name}.", name=ledger.paused_by))
    if seat is not None and ledger.roster.seats[seat].lent:
        return HoldUp("lent", sentence("A bot plays for you."))
    if absent := _absent(replica):
        return absent
    if dealing := _dealing(ledger.dealer.task):
        return dealing
    if names := _names(replica, replica.stalls.slow(now)):
        return HoldUp("slow", sentence("Waiting for the laptop of {names}…", names=names))
    return None


def _absent(replica: Replica) -> HoldUp | None:
    ledger = replica.ledger
    asking = ledger.match.request
    if ledger.referee.is_deserted:
        seats = ledger.roster.seats
        names = tuple(seat.name for seat in seats if ledger.roster.is_vacant(seat))
        return HoldUp("absent", sentence("The game waits for {names}.", names=names), names=names)
    if not (isinstance(asking, Asking) and asking.waits_for_absent_people):
        return None
    names = tuple(ledger.match.seats[seat].name for seat in asking.awaited)
    detail = sentence("It waits for up to a minute. Or a bot can play until they are back.")
    if asking.limit is None:
        detail = sentence("You can wait, or a bot can play until they are back.")
    said = sentence("The next deal waits for {names}.", names=names)
    return HoldUp("absent", said, detail=detail, names=names)


def _stalled(
    table: TableState, replica: Replica, person: LocalPerson, stall: Stall, now: float
) -> HoldUp:
    names = _names(replica, stall.laptops)
    causes = {
        "missing": sentence("{names} cannot be reached.", names=names),
        "differing": sentence("The laptop of {names} has other rules or records.", names=names),
        "cheat": sentence("{names} tried to rig the deal, and it cannot finish.", names=names),
        "short": sentence("This deal cannot be finished without {names}.", names=names),
        "unhelpful": sentence("The laptop of {names} is not doing its part.", names=names),
    }
    going_on = table.changes.going_on
    detail = sentence(
        "You can wait, or go on without them: the same scores and a new deal, with bots in the"
        " empty seats until they are back."
    )
    if table.changes.is_abandoned(now):
        detail = sentence("No player is here. You can wait, or go on to the waiting room.")
    elif not (going_on and going_on.has_a_say(person)):
        detail = sentence("The players can wait, or go on without them.")
    elif going_on and going_on.is_willing(person):
        undecided = [table.name_of(each) for each in going_on.undecided(table.laptops(now))]
        detail = sentence("Going on…")
        if undecided:
            detail = sentence("Waiting for {names} to go on too.", names=undecided)
    elif person.claims:
        detail = sentence(
            "You can wait, or go on with the same scores and a new deal. You then get your seat"
            " back, once someone says that it is you."
        )
    elif not replica.has_been_in_step and stall.cause == "missing":
        detail = sentence(
            "They may have finished without you. You can wait for them, or go on with bots from the"
            " same scores."
        )
    return HoldUp("stalled", causes[stall.cause], detail=detail, names=names)


def _names(replica: Replica, laptops: Iterable[bytes]) -> tuple[str, ...]:
    return tuple(replica.ledger.roster.names.get(key, "?") for key in laptops)


def _dealing(task: Task | None) -> HoldUp | None:
    match task:
        case MakeKey():
            return HoldUp("dealing", sentence("Shuffling…"), 0.05)
        case MixPile():
            progress = (1 + len(task.shufflers)) / (1 + task.deal.needed)
            return HoldUp("dealing", sentence("Shuffling…"), progress)
        case OpenFaces() if len(task.wanted) > FEW_FACES:
            progress = (1 + len(task.parts)) / (1 + task.deal.needed)
            return HoldUp("dealing", sentence("Dealing…"), progress)
    return None


def waiting(
    replica: Replica, person: LocalPerson, view: ViewSnapshot, *, auto: bool
) -> tuple[Text, ...]:
    seat = replica.seat_of(person)
    applicant = replica.ledger.roster.applicants.get(person.id)
    if underway := replica.moves.underway(seat):
        action = underway[0]
        faces = replica.ledger.match.box.faces
        cards = [faces[pick.face] for pick in action.picks if pick.face is not None]
        return (sentence("Sending… {what}", what=action.text or cards),)
    if view.count_in:
        return (sentence("Get ready!"),)
    if view.opens_at is not None:
        prompt = view.prompt if isinstance(view.prompt, Text) else Text(view.prompt)
        return (sentence("In a moment: {prompt}", prompt=prompt),)
    sentences = []
    claim = Motion("move", applicant.claims, person.id) if applicant else None
    objectors = replica.ledger.membership.motions.against.get(claim, ()) if claim else ()
    if names := [seat.name for seat in replica.ledger.roster.seats if seat.person in objectors]:
        sentences.append(sentence("{names} said not now. The others may still agree.", names=names))
    elif applicant and applicant.claims:
        sentences.append(sentence("The others have to agree that it is you."))
    elif applicant:
        sentences.append(sentence("You sit down at the next deal."))
    elif seat is None and (person.name or not person.is_guest):  # a TV need not be told
        sentences.append(sentence("You are watching."))
    if others := [name for name in view.awaited if name != view.me or auto]:
        sentences.append(sentence("Waiting for {names}", names=others))
    return tuple(sentences)
