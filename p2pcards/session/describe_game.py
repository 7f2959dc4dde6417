"""A game's snapshot: what stands round the cards, from the status line to the final scores."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from p2pcards.api import Role
from p2pcards.api._table import player_colour
from p2pcards.engine.requests import Asking
from p2pcards.formats.bodies import Motion
from p2pcards.language import Phrase
from p2pcards.replica.jobs import FEW_FACES
from p2pcards.replica.stalls import Stall
from p2pcards_protocol.sealed.tasks import MakeKey, MixPile, OpenFaces, Task

from .commands import Catch, Lend, Shout
from .describe_menu import actions, open_motions, question
from .describe_view import as_text
from .games import game_info, special_rules
from .snapshot import (
    Action,
    Advice,
    Call,
    GameSnapshot,
    HoldUp,
    Outcome,
    Rank,
    Status,
    ViewSnapshot,
)
from .standpoint import Standpoint

#: A laptop says that it is catching up if it is more records behind than this.
_FAR_BEHIND = 20


def describe_game(
    at: Standpoint,
    view: ViewSnapshot,
    hold_up: HoldUp | None,
    *,
    advice: Advice | None,
    draft: Mapping[str, str],
    words_file: str,
    catch_is_locked: bool,
    is_auto: bool,
    is_practice: bool,
) -> GameSnapshot:
    replica = at.replica
    menu = tuple(actions(at, is_stalled=hold_up is not None and hold_up.kind == "stalled"))
    motions = tuple(open_motions(at))
    return GameSnapshot(
        id=replica.spec.id.hex(),
        info=game_info(replica.rulebook),
        view=view,
        special_rules=special_rules(replica.rulebook, replica.spec.options),
        status=_status(at, view, hold_up, menu, is_auto=is_auto),
        calls=tuple(_calls(at, view, catch_is_locked=catch_is_locked)),
        advice=advice,
        draft=draft,
        sending=bool(replica.moves.underway(at.seat)),
        is_clock_running=not at.ledger.is_halted,
        owed_ms=_owed_ms(at),
        hold_up=hold_up,
        motions=motions,
        question=question(hold_up, motions, menu),
        actions=menu,
        droppable=tuple(at.droppable),
        seated=at.seat is not None,
        guests=tuple(seat.name for seat in at.roster.served_by(replica.key) if seat.is_guest),
        leave_warning=_leave_warning(at),
        is_practice=is_practice,
        outcome=_outcome(at) if at.table.games.archived else None,
        words_file=words_file,
    )


def _status(
    at: Standpoint,
    view: ViewSnapshot,
    hold_up: HoldUp | None,
    menu: Sequence[Action],
    *,
    is_auto: bool,
) -> Status:
    # While a laptop is slow, the person is not called on: their move could not count yet.
    if view.is_free_for_all and view.me in view.awaited and not hold_up:
        return Status(Phrase("GO!"), (as_text(view.prompt),))  # it stays still between moves
    if view.my_turn and not (hold_up and hold_up.kind == "slow"):
        prompt = Phrase("Nothing fits. Draw a card") if view.must_draw else as_text(view.prompt)
        return Status(_call_to_act(view), (prompt,))
    if hold_up:
        return Status(None, (hold_up.sentence,), hold_up.progress)
    return Status(None, tuple(_waiting(at, view, menu, is_auto=is_auto)))


def _call_to_act(view: ViewSnapshot) -> Phrase:
    if view.is_vote:
        return Phrase("YOUR VOTE")
    return Phrase("GO!") if view.is_race else Phrase("YOUR TURN")


def _waiting(
    at: Standpoint, view: ViewSnapshot, menu: Sequence[Action], *, is_auto: bool
) -> Iterator[Phrase]:
    """What to say while the game goes on and it is not the person's turn."""
    if underway := at.replica.moves.underway(at.seat):
        faces = at.ledger.match.box.faces
        cards = [faces[pick.face] for pick in underway[0].picks if pick.face is not None]
        yield Phrase("Sending… {what}", what=underway[0].text or cards)
    elif view.count_in:
        yield Phrase("Get ready!")
    elif view.opens_at is not None:
        yield Phrase("In a moment: {prompt}", prompt=as_text(view.prompt))
    else:
        if at.seat is None and (why := _why_no_seat(at)):
            yield why
        others = [name for name in view.awaited if name != view.me or is_auto]
        offered = [action.command for action in menu]
        if any(Lend(name) in offered for name in others):
            yield Phrase("Waiting for {names}. The menu offers a bot.", names=others)
        elif others:
            yield Phrase("Waiting for {names}", names=others)
        elif view.is_anonymous:
            yield Phrase("Waiting until all have picked")


def _why_no_seat(at: Standpoint) -> Phrase | None:
    applicant = at.roster.applicants.get(at.person.id)
    if applicant is None:
        is_television = not (at.person.name or at.person.owns_laptop)
        return None if is_television else Phrase("You are watching.")
    objectors = at.motions.against.get(Motion("move", applicant.claims, at.person.id), ())
    if names := [seat.name for seat in at.roster.seats if seat.person in objectors]:
        return Phrase("{names} said not now. The others may still agree.", names=names)
    if applicant.claims:
        return Phrase("The others have to agree that it is you.")
    return Phrase("You sit down at the next deal.")


def _calls(at: Standpoint, view: ViewSnapshot, *, catch_is_locked: bool) -> Iterator[Call]:
    """A call shows all the time if the game names a key for it, and else while it is on offer."""
    commands: dict[Role, Shout | Catch] = {Role.SHOUT: Shout(), Role.CATCH: Catch()}
    for role, command in commands.items() if view.me else ():
        move = next((m for m in view.moves if m.role is role and not m.takes_text), None)
        if label := at.replica.rulebook.game.keys.get(role.value) or (move and move.label):
            is_locked = role is Role.CATCH and catch_is_locked
            yield Call(role, as_text(label), command, move.id if move else None, is_locked)


def _owed_ms(at: Standpoint) -> int | None:
    awaited = at.replica.attendance.awaited_stamps.get(at.person.id)
    if awaited is None:
        return None
    return awaited.ms if awaited.ask == at.ledger.match.timeline.ask else 0


def _leave_warning(at: Standpoint) -> Phrase:
    people = [seat.person for seat in at.roster.person_seats]
    if people == [at.person.id]:
        return Phrase("You are the last player, so the game ends, with no winner.")
    return Phrase("You cannot come back to this game.")


def _outcome(at: Standpoint) -> Outcome:
    match = at.ledger.match
    headline = Phrase("The game is over, with no winner.")
    concluded, reason = match.table.conclusion or (None, "")
    if concluded and len(match.winners) == len(match.table.seats) > 1:
        headline = Phrase("You all win!")
    elif match.winners:
        headline = Phrase("{names} {n:wins|win}!", names=match.winners, n=len(match.winners))
    elif concluded == []:
        headline = Phrase("Nobody wins this time.")
    ranks = [
        Rank(seat.name, player_colour(seat.index), seat.score, seat.name in match.winners)
        for seat in match.seats
    ]
    best = [rank.score for rank in ranks if rank.has_won]
    lowest_wins = concluded is None and bool(best) and max(best) < max(match.scores.values())
    ranks.sort(key=lambda rank: (not rank.has_won, rank.score if lowest_wins else -rank.score))
    return Outcome(
        scores=match.scores,
        winners=tuple(match.winners),
        ranking=tuple(ranks),
        headline=headline,
        reason=reason,
        recap=tuple(match.event_log.recap),
        digest=at.ledger.digest.hex(),
        file=at.table.games.archived if at.person.owns_laptop else "",
        words=tuple(word for _language, _category, word in match.table.suggestions),
        failed=match.crash is not None,
    )


def describe_hold_up(at: Standpoint) -> HoldUp | None:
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
