"""What a game hands on to the one that goes on from it."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from p2pcards.engine.revisions import REVISION
from p2pcards.formats.format2 import MAX_ANCESTORS
from p2pcards.formats.spec import Ancestor, GameSpec, MemberSpec, SeatSpec
from p2pcards.formats.versions import write_spec
from p2pcards_protocol.wire import WireError

from .ledger import Ledger


def child_spec(
    parent: Ledger, members: Sequence[MemberSpec], cheats: Collection[bytes], nonce: bytes
) -> GameSpec:
    """The same seats and scores, with a new deal.

    A bot keeps any seat that it has taken over. It also gets the seats of the laptops in `cheats`.
    """
    match = parent.match
    seats = []
    for seat, played in zip(parent.roster.seats, match.seats, strict=True):
        score = played.score
        if played.gone:
            continue
        if seat.gone or seat.laptop in cheats:
            seats.append(SeatSpec(seat.name, score=score))
        else:
            seats.append(SeatSpec(seat.name, seat.person, seat.laptop, seat.level, score))
    ancestors = (*parent.spec.ancestors, Ancestor(parent.id, len(parent), parent.hashes[-1]))
    names = [seat.name for seat in seats]
    keys = [member.key for member in members]
    served = (s for s in parent.roster.seats if s.is_guest and s.laptop in keys and not s.gone)
    winners = match.decided_winners()
    draft = replace(
        parent.spec,
        revision=REVISION,
        version=match.rules.version,
        nonce=nonce,
        members=tuple(members),
        seats=tuple(seats),
        ancestors=ancestors[-MAX_ANCESTORS:],
        carried=tuple(match.carry_over().items()),
        away=tuple(seat.name for seat in served if seat.absent),
        cheats=tuple(name for name in match.table.cheats if name in names),
        winners=None if winners is None else tuple(name for name in winners if name in names),
    )
    try:
        return write_spec(draft)
    except WireError:  # the pack wants to carry more than a spec holds
        return write_spec(replace(draft, carried=()))


def has_scores_of(child: GameSpec, parent: Ledger) -> bool:
    scores = {seat.name: seat.score for seat in parent.match.table.seats}
    return {seat.name: seat.score for seat in child.seats} == scores
