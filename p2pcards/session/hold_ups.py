"""Saying why a game is not going on, and what can be done about it."""

from collections.abc import Iterable

from p2pcards.engine.requests import Asking
from p2pcards.language import Phrase
from p2pcards.replica.jobs import FEW_FACES
from p2pcards.replica.stalls import Stall
from p2pcards_protocol.sealed.tasks import MakeKey, MixPile, OpenFaces, Task

from .snapshot import HoldUp
from .standpoint import Standpoint

#: A laptop says that it is catching up if it is more records behind than this.
_FAR_BEHIND = 20


def hold_up(at: Standpoint) -> HoldUp | None:
    """The gravest thing that holds the game up, if anything does."""
    replica = at.replica
    ledger = at.ledger
    if stall := replica.stalls.stall(at.now):
        names = _names(at, stall.laptops)
        return HoldUp("stalled", _cause(stall, names), detail=_way_out(at, stall), names=names)
    if replica.known_settled - len(ledger) > _FAR_BEHIND:
        return HoldUp("catching-up", Phrase("Catching up…"), len(ledger) / replica.known_settled)
    if not replica.time.is_sure and ledger.end is None:
        return HoldUp("catching-up", Phrase("Still finding the others."))
    if ledger.paused_by:
        return HoldUp("paused", Phrase("Paused by {name}.", name=ledger.paused_by))
    if at.is_seat_lent:
        return HoldUp("lent", Phrase("A bot plays for you."))
    return _absent(at) or _dealing(ledger.dealer.task) or _slow(at)


def _absent(at: Standpoint) -> HoldUp | None:
    asking = at.ledger.match.request
    if at.ledger.referee.is_deserted:
        names = tuple(seat.name for seat in at.roster.seats if at.roster.is_vacant(seat))
        return HoldUp("absent", Phrase("The game waits for {names}.", names=names), names=names)
    if not (isinstance(asking, Asking) and asking.waits_for_absent_people):
        return None
    names = tuple(at.roster.seats[seat].name for seat in asking.awaited)
    detail = Phrase("It waits for up to a minute. Or a bot can play until they are back.")
    if asking.limit is None:
        detail = Phrase("You can wait, or a bot can play until they are back.")
    sentence = Phrase("The next deal waits for {names}.", names=names)
    return HoldUp("absent", sentence, detail=detail, names=names)


def _dealing(task: Task | None) -> HoldUp | None:
    match task:
        case MakeKey():
            return HoldUp("dealing", Phrase("Shuffling…"), 0.05)
        case MixPile():
            progress = (1 + len(task.shufflers)) / (1 + task.deal.needed)
            return HoldUp("dealing", Phrase("Shuffling…"), progress)
        case OpenFaces() if len(task.wanted) > FEW_FACES:
            progress = (1 + len(task.parts)) / (1 + task.deal.needed)
            return HoldUp("dealing", Phrase("Dealing…"), progress)
    return None


def _slow(at: Standpoint) -> HoldUp | None:
    names = _names(at, at.replica.stalls.slow(at.now))
    sentence = Phrase("Waiting for the laptop of {names}…", names=names)
    return HoldUp("slow", sentence) if names else None


def _cause(stall: Stall, names: tuple[str, ...]) -> Phrase:
    causes = {
        "missing": Phrase("{names} cannot be reached.", names=names),
        "differing": Phrase("The laptop of {names} has other rules or records.", names=names),
        "cheat": Phrase("{names} tried to rig the deal, and it cannot finish.", names=names),
        "short": Phrase("This deal cannot be finished without {names}.", names=names),
        "unhelpful": Phrase("The laptop of {names} is not doing its part.", names=names),
    }
    return causes[stall.cause]


def _way_out(at: Standpoint, stall: Stall) -> Phrase:
    table = at.table
    going_on = table.changes.going_on
    if table.changes.is_abandoned(at.now):
        return Phrase("No player is here. You can wait, or go on to the waiting room.")
    if not (going_on and going_on.has_a_say(at.person)):
        return Phrase("The players can wait, or go on without them.")
    if going_on.is_willing(at.person):
        undecided = [table.name_of(each) for each in going_on.undecided(table.laptops(at.now))]
        waiting = Phrase("Waiting for {names} to go on too.", names=undecided)
        return waiting if undecided else Phrase("Going on…")
    if at.person.claims:
        return Phrase(
            "You can wait, or go on with the same scores and a new deal. You then get your seat"
            " back, once someone says that it is you."
        )
    if not at.replica.has_been_in_step and stall.cause == "missing":
        return Phrase(
            "They may have finished without you. You can wait for them, or go on with bots from the"
            " same scores."
        )
    return Phrase(
        "You can wait, or go on without them: the same scores and a new deal, with bots in the"
        " empty seats until they are back."
    )


def _names(at: Standpoint, laptops: Iterable[bytes]) -> tuple[str, ...]:
    return tuple(at.roster.names.get(key, "?") for key in laptops)
