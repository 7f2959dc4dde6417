"""What a person can do in a game besides making a move, and what the table asks of them."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from p2pcards.engine.requests import Asking
from p2pcards.formats.bodies import Motion
from p2pcards.language import Phrase
from p2pcards.replica.attendance import IDLE_MS

from . import commands
from .snapshot import Action, HoldUp, OpenMotion, Question
from .standpoint import Standpoint

#: The commands that end each kind of hold-up.
_ANSWERS = {
    "stalled": (commands.Rejoin, commands.GoOn, commands.Claim),
    "paused": (commands.Unpause,),
    "lent": (commands.TakeSeatBack,),
}


def actions(at: Standpoint, *, is_stalled: bool) -> Iterator[Action]:
    if _may_rejoin(at):
        yield Action(Phrase("Go back to the others' game"), commands.Rejoin())
    if is_stalled and _has_yet_to_go_on(at):
        yield Action(Phrase("Go on without them"), commands.GoOn())
    for seat in () if at.person.claims else at.claimable:
        yield Action(Phrase("I am {name}", name=seat.name), commands.Claim(seat.name))
    if is_stalled or not at.has_a_vote:
        return
    if at.seat is not None and at.ledger.paused_by:
        yield Action(Phrase("End the pause"), commands.Unpause())
    elif at.seat is not None:
        yield Action(Phrase("Pause the game"), commands.Pause())
    if at.is_seat_lent:
        yield Action(Phrase("Take my seat back"), commands.TakeSeatBack())
    yield from _about_seats(at)
    yield from _about_stopping(at)


def open_motions(at: Standpoint) -> Iterator[OpenMotion]:
    """The offer of another game comes first. It is no motion, but is agreed to in the same way."""
    if _may_rejoin(at):
        sentence = Phrase("The others are still playing, and you can go back to them.")
        yield OpenMotion("rejoin", "", sentence, commands.Rejoin(), needs_my_vote=True)
    for motion, voters in at.motions.votes.items():
        name = _name_of(at, motion.target)
        sentence, agree = _worded(at, motion, _name_of(at, voters[0]) if voters else "", name)
        yield OpenMotion(motion.kind, name, sentence, agree, motion in at.unanswered)


def question(
    hold_up: HoldUp | None, motions: Sequence[OpenMotion], menu: Sequence[Action]
) -> Question | None:
    """The one most pressing thing that the table asks of a person, apart from a move."""
    if hold_up and hold_up.kind in _ANSWERS:
        answers = tuple(each for each in menu if isinstance(each.command, _ANSWERS[hold_up.kind]))
        return Question(hold_up.sentence, hold_up.detail, answers, blocks=hold_up.kind != "lent")
    if motion := next((motion for motion in motions if motion.needs_my_vote), None):
        decline = None if motion.kind == "rejoin" else Action(Phrase("Not now"), commands.Decline())
        return Question(motion.sentence, None, (Action(Phrase("I agree"), motion.agree),), decline)
    if hold_up and hold_up.kind == "absent":
        wanted = [commands.Lend(name) for name in hold_up.names]
        if lending := tuple(action for action in menu if action.command in wanted):
            return Question(hold_up.sentence, hold_up.detail, lending)
    return None


def _may_rejoin(at: Standpoint) -> bool:
    return at.table.changes.offer is not None and at.person.owns_laptop


def _has_yet_to_go_on(at: Standpoint) -> bool:
    """Whether a stalled game waits for this person to say that it should go on."""
    going_on = at.table.changes.going_on
    if going_on is None or going_on.is_willing(at.person):
        return False
    return going_on.has_a_say(at.person) or at.table.changes.is_abandoned(at.now)


def _about_seats(at: Standpoint) -> Iterator[Action]:
    votes = at.motions.votes
    request = at.ledger.match.request
    is_overdue = at.replica.time.stamp_at(at.now).ms >= IDLE_MS
    idle = request.awaited if is_overdue and isinstance(request, Asking) else ()
    droppable = at.droppable
    for number, seat in enumerate(at.roster.seats):
        is_stuck = number in idle or at.roster.is_vacant(seat)
        name = seat.name
        if seat.gone or not seat.person or not (is_stuck or votes or droppable):
            continue
        if any((motion.kind, motion.target) == ("move", seat.person) for motion in votes):
            label = Phrase("Let {name} play from the new device", name=name)
            yield Action(label, commands.MoveSeat(name))
        may_lend = is_stuck and not seat.lent and at.seat not in (None, number)
        lenders = votes.get(Motion("lend", seat.person), [])
        if (may_lend or lenders) and at.person.id not in lenders:
            yield Action(Phrase("Let a bot play for {name}", name=name), commands.Lend(name))
        if name in droppable or Motion("drop", seat.person) in votes:
            yield Action(Phrase("Go on without {name}", name=name), commands.Drop(name))


def _about_stopping(at: Standpoint) -> Iterator[Action]:
    revision = at.ledger.revision
    is_stopping = at.ledger.membership.stopping
    mine = [motion.kind for motion in at.own_motions]
    if not is_stopping and "stop" not in mine:
        yield Action(Phrase("Stop after this round"), commands.Stop())
    elif is_stopping and revision.hears_every_voice and "play-on" not in mine:
        yield Action(Phrase("Play on after all"), commands.PlayOn())
    if mine and revision.parts_people_from_laptops:
        yield Action(Phrase("Take my suggestion back"), commands.Withdraw())


def _worded(at: Standpoint, motion: Motion, by: str, name: str) -> tuple[Phrase, commands.Command]:
    """What to say of a motion, and the command that agrees to it."""
    seat = at.roster.find(motion.target)
    match motion.kind:
        case "lend":
            sentence = Phrase("{by} suggests that a bot plays for {name}.", by=by, name=name)
            return sentence, commands.Lend(name)
        case "drop" if seat and at.roster.is_attended(seat):
            sentence = Phrase("{by} suggests removing {name} from the table.", by=by, name=name)
            return sentence, commands.Drop(name)
        case "drop":
            sentence = Phrase("{by} suggests going on without {name}.", by=by, name=name)
            return sentence, commands.Drop(name)
        case "move":
            sentence = Phrase("{name} wants to play on from another device.", name=name)
            return sentence, commands.MoveSeat(name)
        case "stop":
            return Phrase("{by} suggests stopping after this round.", by=by), commands.Stop()
        case "play-on":
            return Phrase("{by} suggests playing on after all.", by=by), commands.PlayOn()
    assert_never(motion.kind)


def _name_of(at: Standpoint, person: bytes) -> str:
    seats = (seat.name for seat in at.roster.seats if person and seat.person == person)
    return next(seats, at.roster.names.get(person, ""))
