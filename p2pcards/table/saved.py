"""A finished game as one file, in which every byte is checked."""

from dataclasses import dataclass

from p2pcards.api import PackError
from p2pcards.packs.shelf import Shelf
from p2pcards_protocol.raft import Log, Record
from p2pcards_protocol.wire import Fields, Key, Line, WireError, decode, encode

from .charter import Charter, Scores
from .ledger import Ledger

MAGIC = b"p2pcards game "
FORMAT = 1
SUFFIX = ".p2pgame"

_HEADER = MAGIC + b"%d\n" % FORMAT
_MAX_RECORDS = 1 << 22
_CHEATS = {
    "cheat-lied": "lied about their cards",
    "cheat-false-card": "played a card that they did not hold",
    "cheat-broke-rule": "made a move that their cards did not allow",
}


class BadFileError(PackError):
    """A file that is not, or is no longer, the game that was played."""


class SavedGame(Fields, frozen=True):
    charter: Charter
    records: tuple[Record, ...]
    signatures: tuple[tuple[Key, bytes], ...]  #: Exactly a quorum's, in order.
    #: The outcome, so that a list of games need not replay them.
    scores: Scores
    winners: tuple[Line, ...]

    @classmethod
    def of(cls, ledger: Ledger, log: Log) -> "SavedGame":
        records = log.records[: len(ledger) if ledger.end is None else ledger.end]
        signatures = sorted(ledger.signatures.items())
        return cls(ledger.charter, tuple(records), tuple(signatures), *_outcome(ledger))

    def to_bytes(self) -> bytes:
        return _HEADER + encode(self)

    @classmethod
    def from_bytes(cls, data: bytes) -> "SavedGame":
        """Raises `BadFileError`."""
        if not data.startswith(MAGIC):
            raise BadFileError("Byte 0: this is not a saved p2pcards game.")
        if not data.startswith(_HEADER):
            raise BadFileError(
                f"Byte {len(MAGIC)}: this is not format {FORMAT}. The file is damaged, or it needs"
                " a newer p2pcards."
            )
        try:
            saved = decode(data[len(_HEADER) :], cls, _MAX_RECORDS)
        except WireError as error:
            raise BadFileError(
                f"Bytes {len(_HEADER)} to {len(data)}: the file is cut or changed; it has {error}."
            ) from None
        if (canonical := saved.to_bytes()) != data:
            place = next(
                (i for i, byte in enumerate(canonical) if data[i : i + 1] != bytes([byte])), 0
            )
            raise BadFileError(f"Byte {place}: the file was changed.")
        return saved


@dataclass(frozen=True)
class Verdict:
    ledger: Ledger
    findings: list[str]


def examine(saved: SavedGame, shelf: Shelf) -> Verdict:
    """Replay a game, checking every signature, proof and rule."""
    try:
        ledger = Ledger(saved.charter, shelf)
    except WireError as error:
        raise BadFileError(f"The file's opening describes {error}.") from None
    for place, record in enumerate(saved.records):
        if ledger.end is not None:
            return Verdict(ledger, [f"Record {place}: it comes after the end of the game."])
        reading = ledger.read(record)
        ledger.take(reading, reading.check())
        if ledger.fork:
            changed = f"Record {place}: its author saw other records before it."
            return Verdict(ledger, [*_flaws(ledger), changed])
    findings = _flaws(ledger)
    findings += [
        f"{ledger.roster.names[key]} sent a false step of a deal." for key in ledger.cheats
    ]
    findings += [f"The audit: {f.author} {_CHEATS[f.kind]}." for f in ledger.match.faults]
    return Verdict(ledger, findings + _check_ending(saved, ledger))


def _flaws(ledger: Ledger) -> list[str]:
    """The first few. One changed record spoils many that follow it."""
    return [f"Record {place}: {flaw}." for place, flaw in ledger.flaws.items()][:3]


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
