"""Whether a game is right, as against merely the same on every laptop."""

from p2pcards.engine.inputs import Moved, Opened
from p2pcards.engine.match import Match
from p2pcards.engine.requests import Asking, Consulting
from p2pcards.gamelog.ledger import Ledger
from p2pcards_protocol.lamport import Stamp

from .gathering import Gathering
from .raft_checks import ViolationError

#: A minute, less what the laptops' clocks and links may be off by.
_WAITED_FOR = 55.0


class GameChecks:
    """Follows one game on whichever laptop has got furthest with it."""

    def __init__(self, gathering: Gathering) -> None:
        self._gathering = gathering
        self._length = -1
        self._last_look = gathering.time
        self._deals = 0
        self._seats = 0
        self._absences: dict[tuple[int, Stamp], float] = {}  # when each began, at the earliest

    def inspect(self, ledger: Ledger) -> None:
        """Raises `ViolationError`."""
        match = ledger.match
        if len(ledger) <= self._length or ledger.spec.winners is not None:
            return
        self._length = len(ledger)
        if match.over or isinstance(match.request, Asking):
            try:
                match.check_invariants()
            except AssertionError as error:
                raise ViolationError(f"an invariant of the game broke: {error}") from None
        self._check_absences(match)
        self._check_seats(ledger)
        self._last_look = self._gathering.time

    def conclude(self, ledger: Ledger) -> None:
        if ledger.match.over and ledger.spec.winners is None:
            _check_winners(ledger.match)
        _check_envelopes(ledger.match)

    def _check_absences(self, match: Match) -> None:
        away = [(seat.index, seat.since) for seat in match.table.seats if seat.away]
        if match.box.deals > self._deals:
            for absence in (each for each in away if each in self._absences):
                if self._gathering.time - self._absences[absence] < _WAITED_FOR:
                    name = match.seats[absence[0]].name
                    raise ViolationError(f"a deal began without {name}, who had only just gone")
        self._deals = match.box.deals
        # A game that never says where its deal begins has begun it before it consults the lists.
        if not isinstance(match.request, Consulting):
            self._absences = {each: self._absences.get(each, self._last_look) for each in away}

    def _check_seats(self, ledger: Ledger) -> None:
        """Someone who comes back on another device takes their own seat, and not one more."""
        people = self._gathering.people
        seats = ledger.roster.seats
        known = max(self._seats, len(ledger.spec.seats))
        self._seats = len(seats)
        names = [seat.name for seat in seats[:known] if seat.person and not seat.gone]
        for late in seats[known:]:
            person = people[late.person]
            if person.name in names and person.turned_down_in != ledger.spec.number:
                raise ViolationError(f"{person.name} came back as {late.name}")


def _check_envelopes(match: Match) -> None:
    handed_in: set[int] = set()
    for happened in match.journal:
        if isinstance(happened, Moved) and happened.action.envelope:
            handed_in.add(happened.action.seat)
        elif isinstance(happened, Opened):
            if lost := handed_in - {moved.action.seat for moved in happened.answers}:
                raise ViolationError(f"the answer of {match.seats[min(lost)].name} was lost")
            handed_in = set()


def _check_winners(match: Match) -> None:
    table = match.table
    scores = {seat.name: seat.score for seat in table.seats}
    if not table.ring.has_people or (table.stopping and not match.winners):
        due = []
    elif len(scores) not in match.rules.players:
        raise ViolationError("the game ended for want of players, though people were left")
    else:
        due = _leaders(match, scores)
    if match.winners != due:
        raise ViolationError(f"{match.winners} won, and not {due}")


def _leaders(match: Match, scores: dict[str, int]) -> list[str]:
    if match.rules.id in ("fireworks", "werewolf"):  # whoever has not won has no point
        return [name for name, score in scores.items() if score]
    if match.rules.id == "gin-rummy":
        for event in match.event_log.heard_by(None):
            if event.kind == "bonus" and event.seat:
                scores[event.seat] -= event.args["points"]
    best = min(scores.values()) if match.rules.id == "hearts" else max(scores.values())
    return [name for name, score in scores.items() if score == best]
