"""The promises that a simulated evening must keep."""

from p2pcards.engine.inputs import Moved, Presence, Remark, SeatChanged
from p2pcards.formats.bodies import AWAY_NOTE, ENTRY, Note
from p2pcards.gamelog.ledger import Ledger
from p2pcards.gamelog.verify import examine
from p2pcards.replica.messages import Propose
from p2pcards.replica.peers import AWAY
from p2pcards.replica.replica import Replica
from p2pcards.table.messages import InGame, TableMessage
from p2pcards_protocol.entry import Entry
from p2pcards_protocol.raft import Append, Record, quorum
from p2pcards_protocol.wire import decode

from .faults import Faults
from .game_checks import GameChecks
from .gathering import Gathering
from .machine import DiskFullError, Machine
from .players import Players, Shout
from .raft_checks import RaftChecks, ViolationError
from .stress_game import stress_registry

#: How long after a fault a laptop may still be called away for it.
_AFTERMATH = AWAY + 1


class Inspector:
    """Checks each laptop after each of its steps, and the whole evening at its end."""

    def __init__(self, gathering: Gathering, faults: Faults, players: Players) -> None:
        self._gathering = gathering
        self._faults = faults
        self._players = players
        self._logs: dict[bytes, RaftChecks] = {}
        self._games: dict[bytes, GameChecks] = {}
        self._longest: dict[bytes, Ledger] = {}
        self._appended: dict[Replica, int] = {}
        self._unjust: list[tuple[bytes, int, Record, str]] = []
        self._clean_shouts: set[Shout] = set()
        self._stale_shouts: set[Shout] = set()
        self._judged: set[Shout] = set()
        gathering.watchers.append(self._inspect)
        gathering.taps.append(self._check_sent)

    def conclude(self) -> None:
        for game, place, record, name in self._unjust:
            if self._logs[game].settled[place : place + 1] == [record]:
                raise ViolationError(f"{name} was called away while awake and connected")
        for ledger in self._longest.values():
            self._judge_races(ledger)
            self._games[ledger.id].conclude(ledger)
        self._check_stops()
        self._check_files()

    def _inspect(self, machine: Machine) -> None:
        replica = machine.table.replica if machine.table else None
        if replica is None:
            return
        ledger = replica.ledger
        if ledger.id not in self._logs:
            self._logs[ledger.id] = RaftChecks(replica.spec)
            self._games[ledger.id] = GameChecks(self._gathering)
        if file := machine.table.games.files.get(ledger.id):
            self._logs[ledger.id].disks[replica.key] = file
        self._logs[ledger.id].inspect(replica, machine.name)
        if len(ledger) >= len(self._longest.get(ledger.id, ())):
            self._longest[ledger.id] = ledger
        if ledger.flaws or ledger.cheats or ledger.match.faults:
            raise ViolationError(f"{machine.name} blames an honest player")
        if replica.crash:
            raise ViolationError(f"the game crashed: {replica.crash}")
        if any("timestamp" in refused.why.id for refused in replica.refusals):
            raise ViolationError(f"the clock of {machine.name} fell")
        self._games[ledger.id].inspect(ledger)
        self._check_shares(ledger)
        self._note_aways(machine, replica)
        self._note_shouts(ledger)

    def _check_sent(self, machine: Machine, message: TableMessage) -> None:
        """A laptop's own entry is on its disk before it is sent."""
        match message:
            case InGame(game, Propose(entries)):
                signed = list(entries)
            case InGame(game, Append(records=records)):
                signed = [each.payload[1:] for each in records if each.payload[:1] == ENTRY]
            case _:
                return
        file = machine.table.games.files.get(game)
        for entry in (Entry.read(each, trusted=True) for each in signed if file):
            if entry.author == machine.identity.key and entry.number >= file.state.number:
                raise ViolationError(f"{machine.name} sent an entry before it was synced")

    def _check_shares(self, ledger: Ledger) -> None:
        """While several stay, the shares of those who left must not let fewer than most open."""
        deal = ledger.dealer.deal
        if deal is None or not deal.left:
            return
        given = sum(deal.numbers[member] in deal.published for member in deal.left)
        staying = len(deal.card_keys) - len(deal.left | deal.promised)
        if given and not deal.heir and deal.needed - given < max(2, quorum(staying)):
            raise ViolationError("the leavers' shares let one laptop open the others' cards")

    def _note_aways(self, leader: Machine, replica: Replica) -> None:
        records = replica.raft.log.records
        start = self._appended.get(replica, len(records))
        self._appended[replica] = len(records)
        since = self._gathering.time - _AFTERMATH
        for place in range(start, len(records)) if replica.raft.leading else ():
            record = records[place]
            if record.term != replica.raft.term or record.payload[:1] != AWAY_NOTE:
                continue
            key = decode(record.payload[1:], Note).key
            for machine in self._gathering.running:
                current = machine.table.games.current if machine.table else None
                is_playing = current and current.key == key and current.spec == replica.spec
                has_played_on = current and current.peers.listening_since < machine.now(since)
                is_fit = machine.registry is leader.registry and machine.disturbed < since
                is_in_touch = not self._faults.was_unreachable(machine, leader, since)
                if is_playing and has_played_on and is_fit and is_in_touch:
                    self._unjust.append((replica.spec.id, place, record, machine.name))

    def _note_shouts(self, ledger: Ledger) -> None:
        """Sort new shouts by whether a fault came between the ask and them."""
        gathering = self._gathering
        for shout in self._players.shouts.get((ledger.id, ledger.match.timeline.ask), ()):
            if shout in self._judged:
                continue
            self._judged.add(shout)
            since = shout.shown - _AFTERMATH
            others = gathering.machines
            was_cut = any(self._faults.was_unreachable(shout.machine, m, since) for m in others)
            if was_cut:  # so it may have had no way to learn that its clock had stopped
                self._stale_shouts.add(shout)
            elif shout.machine.disturbed < since:
                self._clean_shouts.add(shout)

    def _judge_races(self, ledger: Ledger) -> None:
        """Nobody who was there all along lost a race to a slower player, even to a sleeper."""
        absent: set[int] = set()
        missed: set[int] = set()
        was_paused = False
        for happened in ledger.match.journal:
            if isinstance(happened, SeatChanged):
                absent.discard(happened.seat)
                if happened.presence is not Presence.HERE:
                    absent.add(happened.seat)
                missed.add(happened.seat)
            elif isinstance(happened, Remark):
                was_paused = True
            elif isinstance(happened, Moved):
                if happened.action.name == "slap" and not was_paused:
                    self._judge_race(ledger, happened, missed | absent)
                missed = set()
                was_paused = False

    def _judge_race(self, ledger: Ledger, won: Moved, excused: set[int]) -> None:
        shouts = self._players.shouts.get((ledger.id, won.action.offer), [])
        winner = next((shout for shout in shouts if shout.seat == won.action.seat), None)
        if winner is None or (winner in self._stale_shouts and winner.machine.has_slept):
            return
        for shout in shouts:
            is_faster = shout.reaction < 0.97 * winner.reaction - 0.02
            if is_faster and shout in self._clean_shouts and shout.seat not in excused:
                raise ViolationError(
                    f"{winner.machine.name} won a race in {winner.reaction:.2f} s, but"
                    f" {shout.machine.name} took {shout.reaction:.2f} s"
                )

    def _check_stops(self) -> None:
        """A program may end for its own disk or rules, or if its player was voted out."""
        expelled = {key for ledger in self._longest.values() for key in ledger.membership.expelled}
        for machine, error in self._gathering.stops:
            said = str(error)
            is_about_rules = "copy of the game's rules" in said and self._faults.changed_rules
            was_expelled = "removed" in said and not expelled.isdisjoint(machine.keys)
            if not (isinstance(error, DiskFullError) or is_about_rules or was_expelled):
                raise ViolationError(f"{machine.name} stopped: {error}")

    def _check_files(self) -> None:
        outcomes: dict[bytes, object] = {}
        for machine in self._gathering.machines:
            for saved, finished in machine.disk.archives:
                outcome = (saved.records, saved.scores, saved.winners)
                if finished and outcomes.setdefault(saved.spec.id, outcome) != outcome:
                    raise ViolationError("a game ended differently on two laptops")
                is_first = finished and outcomes[saved.spec.id] is outcome
                if is_first and (findings := examine(saved, stress_registry()).findings):
                    raise ViolationError(f"a game of {machine.name} does not verify: {findings}")
            self._check_erasures(machine)

    def _check_erasures(self, machine: Machine) -> None:
        saved = [each.spec for each, _ in machine.disk.archives]
        for file in machine.disk.files:
            game = file.spec.id
            is_saved = any(spec.id == game or spec.descends_from(game) for spec in saved)
            if file.is_erased and file.records and not (is_saved or machine.is_leaving):
                raise ViolationError(f"{machine.name} erased a game that it had not saved")
