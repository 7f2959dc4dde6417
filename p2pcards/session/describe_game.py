"""A game's snapshot: what stands round the cards, from the status line to the final scores."""

from collections.abc import Iterator, Mapping

from p2pcards.api import Role
from p2pcards.api._table import player_colour
from p2pcards.formats.bodies import Motion
from p2pcards.language import Phrase

from .commands import Catch, Shout
from .describe_menu import actions, open_motions, question
from .describe_view import as_text
from .games import game_info, special_rules
from .snapshot import Advice, Call, GameSnapshot, HoldUp, Outcome, Rank, Status, ViewSnapshot
from .standpoint import Standpoint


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
        status=_status(at, view, hold_up, is_auto=is_auto),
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


def _status(at: Standpoint, view: ViewSnapshot, hold_up: HoldUp | None, *, is_auto: bool) -> Status:
    # While a laptop is slow, the person is not called on: their move could not count yet.
    if view.my_turn and not (hold_up and hold_up.kind == "slow"):
        return Status(_call_to_act(view), (as_text(view.prompt),))
    if hold_up:
        return Status(None, (hold_up.sentence,), hold_up.progress)
    return Status(None, tuple(_waiting(at, view, is_auto=is_auto)))


def _call_to_act(view: ViewSnapshot) -> Phrase:
    if view.is_vote:
        return Phrase("YOUR VOTE")
    return Phrase("GO!") if view.is_race else Phrase("YOUR TURN")


def _waiting(at: Standpoint, view: ViewSnapshot, *, is_auto: bool) -> Iterator[Phrase]:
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
        if others := [name for name in view.awaited if name != view.me or is_auto]:
            yield Phrase("Waiting for {names}", names=others)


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
    people = [seat.person for seat in at.roster.seats if seat.person and not seat.gone]
    if people == [at.person.id]:
        return Phrase("You are the last player, so the game ends, with no winner.")
    return Phrase("You cannot come back to this game.")


def _outcome(at: Standpoint) -> Outcome:
    match = at.ledger.match
    headline = Phrase("The game is over, with no winner.")
    if match.winners:
        headline = Phrase("{names} {n:wins|win}!", names=match.winners, n=len(match.winners))
    ranks = [
        Rank(seat.name, player_colour(seat.index), seat.score, seat.name in match.winners)
        for seat in match.seats
    ]
    best = [rank.score for rank in ranks if rank.has_won]
    lowest_wins = bool(best) and max(best) < max(match.scores.values())
    ranks.sort(key=lambda rank: (not rank.has_won, rank.score if lowest_wins else -rank.score))
    return Outcome(
        scores=match.scores,
        winners=tuple(match.winners),
        ranking=tuple(ranks),
        headline=headline,
        recap=tuple(match.event_log.recap),
        digest=at.ledger.digest.hex(),
        file=at.table.games.archived if at.person.owns_laptop else "",
        words=tuple(word for _language, _category, word in match.table.suggestions),
        failed=match.crash is not None,
    )
