"""Saving a finished game, and checking a saved one from its first byte to its last."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from p2pcards.formats.fields import Scores
from p2pcards.formats.spec import Ancestor, BadFileError, GamePart, GameSpec, SavedGame
from p2pcards.packs.registry import PackRegistry
from p2pcards_protocol.raft import Record
from p2pcards_protocol.wire import WireError

from .ledger import Ledger
from .succession import has_scores_of

_CHEATS = {
    "cheat-lied": "lied about their cards",
    "cheat-false-card": "played a card that they did not hold",
    "cheat-broke-rule": "made a move that their cards did not allow",
}


@dataclass(frozen=True)
class Examination:
    """A saved game played again, and a sentence on each thing that is wrong with it."""

    ledger: Ledger
    findings: list[str]
    earlier: list[Ledger] = field(default_factory=list)  #: Of the ancestors that the file holds.


def saved_game(
    ledger: Ledger, records: Sequence[Record], earlier: tuple[GamePart, ...] = ()
) -> SavedGame:
    """A game as far as a ledger has taken these records."""
    length = len(ledger) if ledger.end is None else ledger.end
    signatures = tuple(sorted(ledger.signatures.items()))
    return SavedGame(ledger.spec, tuple(records[:length]), signatures, *_outcome(ledger), earlier)


def examine(
    saved: SavedGame, registry: PackRegistry, on_record: Callable[[], object] = lambda: None
) -> Examination:
    """Replay a game and its ancestors, checking every signature, proof and rule."""
    earlier = [_replay(part.spec, part.records, registry, on_record) for part in saved.earlier]
    findings = [finding for ledger in earlier for finding in _faults(ledger)]
    findings += _check_ancestry(saved.spec, earlier)
    ledger = _replay(saved.spec, saved.records, registry, on_record)
    if ledger.end is not None and ledger.end < len(saved.records):
        findings.append(f"Record {ledger.end}: it comes after the end of the game.")
    else:
        findings += _faults(ledger) + _check_ending(saved, ledger)
    return Examination(ledger, findings, earlier)


def _replay(
    spec: GameSpec,
    records: Sequence[Record],
    registry: PackRegistry,
    on_record: Callable[[], object],
) -> Ledger:
    try:
        ledger = Ledger(spec, registry)
    except WireError as error:
        raise BadFileError(f"The file's opening describes {error}.") from None
    for record in records:
        reading = ledger.read(record)
        ledger.take(reading, reading.check())
        on_record()
    return ledger


def _faults(ledger: Ledger) -> list[str]:
    # One changed record spoils many that follow it, so the first few will do.
    flaws = [f"Record {place}: {flaw}." for place, flaw in ledger.flaws.items()][:3]
    steps = [f"{ledger.roster.names[key]} sent a false step of a deal." for key in ledger.cheats]
    lies = [f"A cheat: {fault.author} {_CHEATS[fault.kind]}." for fault in ledger.match.faults]
    return flaws + steps + lies


def _check_ancestry(spec: GameSpec, earlier: list[Ledger]) -> list[str]:
    """Each part must be the one that the spec names, and hand its scores to the next."""
    held = [Ancestor(ledger.id, len(ledger), ledger.hashes[-1]) for ledger in earlier]
    if held != [ancestor for ancestor in spec.ancestors if ancestor in held]:
        return ["An earlier part of the file is not the one that the game went on from."]
    children = [*(ledger.spec for ledger in earlier), spec][1:]
    for parent, child in zip(earlier, children, strict=True):
        is_parent = child.ancestors and child.ancestors[-1].id == parent.id
        if is_parent and not has_scores_of(child, parent):
            return ["The table went on with other scores than it had."]
    return []


def _check_ending(saved: SavedGame, ledger: Ledger) -> list[str]:
    where = f"After record {len(saved.records) - 1}"
    if ledger.end is None:
        return [f"{where}: the game is not over."]
    if ledger.match.crash:
        return [f"{where}: the pack failed: {ledger.match.crash}."]
    for member, signature in saved.signatures:
        ledger.sign_off(member, signature)
    if not ledger.closed or tuple(sorted(ledger.signatures.items())) != saved.signatures:
        return [f"{where}: the closing signatures are not a quorum's, for these records."]
    if (saved.scores, saved.winners) != _outcome(ledger):
        return [f"{where}: the scores are not those of the game."]
    return []


def _outcome(ledger: Ledger) -> tuple[Scores, tuple[str, ...]]:
    return tuple(ledger.match.scores.items()), tuple(ledger.match.winners)
