"""A game as one person may see it."""

from p2pcards.errors import PACK_ERRORS, sentence
from p2pcards.replica.people import LocalPerson
from p2pcards.replica.replica import Replica
from p2pcards.table.games import Games
from p2pcards.table.table_state import TableState

from .commands import Commands
from .game_info import game_info
from .menu import actions, droppable, question
from .motions import open_motions
from .snapshot import GameSnapshot, Outcome, RaceTime, ViewSnapshot
from .status import hold_up, waiting
from .view_snapshot import view_snapshot


def game_snapshot(
    table: TableState, replica: Replica, person: LocalPerson, commands: Commands, now: float
) -> GameSnapshot:
    seat = replica.seat_of(person)
    auto = table.people.auto and not person.is_guest
    live = replica.view(person, now)
    try:
        view = view_snapshot(live, may_move=replica.may_move(person) and not auto)
        advice = commands.hints.advice(replica, seat, live) if view.moves else None
    except PACK_ERRORS as error:
        replica.outbox.fail(error)
        view = ViewSnapshot(ask=live.ask)
        advice = None
    held_up = hold_up(table, replica, person, now) if table.playing else None
    is_stalled = held_up is not None and held_up.kind == "stalled"
    going_on = table.changes.going_on
    has_agreed = going_on is not None and going_on.is_willing(person)
    has_a_say = going_on is not None and going_on.has_a_say(person)
    may_go_on = is_stalled and (has_a_say or table.changes.is_abandoned(now)) and not has_agreed
    menu = tuple(actions(table, replica, person, now, stalled=is_stalled, may_go_on=may_go_on))
    motions = open_motions(table, replica, person)
    roster = replica.ledger.roster
    return GameSnapshot(
        id=replica.spec.id,
        info=game_info(replica.rulebook),
        view=view,
        clock=_race_time(replica, person, now),
        names=tuple(each.name for each in roster.seats),
        vacant=tuple(each.name for each in replica.applications.claimable),
        is_last_person=[s.person for s in roster.seats if s.person and not s.gone] == [person.id],
        guests=tuple(each.name for each in roster.served_by(replica.key) if each.is_guest),
        seated=seat is not None,
        auto=auto,
        sending=bool(replica.moves.underway(seat)),
        draft=commands.draft.fields,
        catch_is_locked=commands.catch_is_locked,
        may_go_on=may_go_on,
        hold_up=held_up,
        waiting=waiting(replica, person, view, auto=auto),
        motions=motions,
        actions=menu,
        question=question(held_up, motions, menu),
        droppable=tuple(droppable(replica, person, now)),
        outcome=outcome(table.games, replica) if table.games.archived else None,
        advice=advice,
        is_practice=commands.hints.is_practice,
    )


def _race_time(replica: Replica, person: LocalPerson, now: float) -> RaceTime:
    stamp = replica.time.stamp_at(now)
    awaited = replica.attendance.awaited_stamps.get(person.id)
    owed = None
    if awaited:
        owed = awaited.ms if awaited.ask == stamp.ask else 0
    return RaceTime(stamp.ask, stamp.ms, not replica.ledger.is_halted, owed)


def outcome(games: Games, replica: Replica) -> Outcome:
    ledger = replica.ledger
    match = ledger.match
    headline = sentence("The game is over, with no winner.")
    if match.winners:
        headline = sentence("{names} {n:wins|win}!", names=match.winners, n=len(match.winners))
    return Outcome(
        scores=match.scores,
        winners=tuple(match.winners),
        headline=headline,
        digest=ledger.digest.hex(),
        file=games.archived,
        words=tuple(word for _language, _category, word in match.table.suggestions),
        failed=match.crash is not None,
        recap=tuple(match.event_log.recap),
    )
