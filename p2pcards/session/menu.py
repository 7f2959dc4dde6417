"""What a person can do in a game besides making a move."""

from collections.abc import Iterator, Sequence

from p2pcards.engine.requests import Asking
from p2pcards.errors import sentence
from p2pcards.formats.bodies import Motion
from p2pcards.replica.attendance import IDLE_MS
from p2pcards.replica.people import LocalPerson
from p2pcards.replica.replica import Replica
from p2pcards.table.table_state import TableState

from .motions import has_a_vote
from .snapshot import Action, HoldUp, OpenMotion, Question

#: The seconds for which someone must be away before the menu offers to go on without them.
_DROP_AFTER = 60
#: The commands that end each kind of hold-up.
_ANSWERS = {"stalled": ("rejoin", "go-on", "claim"), "paused": ("unpause",), "lent": ("back",)}


def actions(
    table: TableState,
    replica: Replica,
    person: LocalPerson,
    now: float,
    *,
    stalled: bool,
    may_go_on: bool,
) -> Iterator[Action]:
    ledger = replica.ledger
    seat = replica.seat_of(person)
    if table.changes.offer and not person.is_guest:
        yield Action(sentence("Go back to the others' game"), "rejoin")
    if may_go_on:
        yield Action(sentence("Go on without them"), "go-on")
    if seat is None:
        yield from _claims(table, replica, person)
    if stalled or not has_a_vote(replica, person):
        return
    if seat is not None and ledger.paused_by:
        yield Action(sentence("End the pause"), "unpause")
    elif seat is not None:
        yield Action(sentence("Pause the game"), "pause")
    if seat is not None and ledger.roster.seats[seat].lent:
        yield Action(sentence("Take my seat back"), "back")
    yield from _about_seats(replica, person, now)
    yield from _about_stopping(replica, person)


def question(
    hold_up: HoldUp | None, motions: Sequence[OpenMotion], menu: Sequence[Action]
) -> Question | None:
    """The one thing that the table asks of a person apart from a move."""
    if hold_up and hold_up.kind in _ANSWERS:
        answers = tuple(action for action in menu if action.do in _ANSWERS[hold_up.kind])
        return Question(hold_up.sentence, hold_up.detail, answers, blocks=hold_up.kind != "lent")
    for motion in motions:
        if motion.needs_my_vote:
            agree = Action(sentence("I agree"), motion.kind, motion.target)
            decline = None if motion.kind == "rejoin" else Action(sentence("Not now"), "decline")
            return Question(motion.sentence, None, (agree,), decline)
    if hold_up and hold_up.kind == "absent":
        lending = [
            action for action in menu if action.do == "lend" and action.text in hold_up.names
        ]
        return Question(hold_up.sentence, hold_up.detail, tuple(lending)) if lending else None
    return None


def droppable(replica: Replica, person: LocalPerson, now: float) -> list[str]:
    """Those who have been away for long, or whose laptop cheated."""
    if replica.seat_of(person) is None:
        return []
    ledger = replica.ledger
    suspects = [key for key in ledger.suspects if key != replica.key]
    names = []
    for seat in ledger.roster.seats:
        is_long_away = now - replica.attendance.vacant_since.get(seat, now) >= _DROP_AFTER
        if not seat.gone and (is_long_away or seat.laptop in suspects):
            names.append(seat.name)
    return names


def _claims(table: TableState, replica: Replica, person: LocalPerson) -> Iterator[Action]:
    is_seatless = replica.ledger.roster.find(person.id) is None
    if is_seatless and person in table.people.players and not person.claims:
        for seat in replica.applications.claimable:
            yield Action(sentence("I am {name}", name=seat.name), "claim", seat.name)


def _about_stopping(replica: Replica, person: LocalPerson) -> Iterator[Action]:
    ledger = replica.ledger
    mine = [m.kind for m, voters in ledger.membership.motions.votes.items() if person.id in voters]
    if not ledger.membership.stopping and "stop" not in mine:
        yield Action(sentence("Stop after this round"), "stop")
    elif ledger.membership.stopping and ledger.revision.hears_every_voice and "play-on" not in mine:
        yield Action(sentence("Play on after all"), "play-on")
    if mine and ledger.revision.parts_people_from_laptops:
        yield Action(sentence("Take my suggestion back"), "withdraw")


def _about_seats(replica: Replica, person: LocalPerson, now: float) -> Iterator[Action]:
    roster = replica.ledger.roster
    votes = replica.ledger.membership.motions.votes
    request = replica.ledger.match.request
    is_slow = replica.time.stamp_at(now).ms >= IDLE_MS
    idle = request.awaited if is_slow and isinstance(request, Asking) else ()
    may_drop = droppable(replica, person, now)
    is_seated = replica.seat_of(person) is not None
    for number, seat in enumerate(roster.seats):
        if seat.gone or not seat.person:
            continue
        name = seat.name
        is_stuck = roster.is_vacant(seat) or number in idle
        may_lend = is_stuck and seat.person != person.id and not seat.lent and is_seated
        if any(motion.kind == "move" and motion.target == seat.person for motion in votes):
            yield Action(sentence("Let {name} play from the new device", name=name), "move", name)
        lenders = votes.get(Motion("lend", seat.person))
        if (may_lend or lenders) and person.id not in (lenders or ()):
            yield Action(sentence("Let a bot play for {name}", name=name), "lend", name)
        if name in may_drop or Motion("drop", seat.person) in votes:
            yield Action(sentence("Go on without {name}", name=name), "drop", name)
