"""Choosing in secret, so that nobody ever has to say what was chosen.

Each choice stands for a *row* of sealed faces, which everyone has. A *ballot* is one of those rows
encrypted afresh, so that it cannot be told from any other. It carries a proof that it is one of
them, and no more: an "or" of Chaum-Pedersen proofs, after Cramer, Damgård and Schoenmakers. So a
ballot that holds anything else, or that is a copy of another's, is refused as it is handed in.

All ballots on the same rows have the same length, and take the same work to make.
"""

from collections.abc import Sequence
from random import Random

from ..wire import WireError
from .group import (
    ORDER,
    Cipher,
    Point,
    add,
    base,
    challenge,
    fresh,
    mul,
    pack,
    pairs,
    read_points,
    read_scalars,
    split,
    sub,
)

Row = Sequence[Cipher]


def cast(context: bytes, key: Point, rows: Sequence[Row], chosen: int, random: Random) -> bytes:
    """The ballot's row, then a challenge for each choice, then the responses for each."""
    width = len(rows[chosen])
    blinds = fresh(random, width)
    ballot = [
        (add(first, base(blind)), add(second, mul(blind, key)))
        for (first, second), blind in zip(rows[chosen], blinds, strict=True)
    ]
    # Every choice's proof is first made up. Only the true one can then be fitted to the hash.
    challenges = fresh(random, len(rows))
    responses = fresh(random, len(rows) * width)
    shortfall = _hash(context, key, rows, ballot, challenges, responses) - sum(challenges)
    challenges[chosen] += shortfall
    for place, blind in enumerate(blinds, chosen * width):
        responses[place] -= shortfall * blind
    points = b"".join(point for cipher in ballot for point in cipher)
    return points + pack([*challenges, *responses])


def check(context: bytes, key: Point, rows: Sequence[Row], data: bytes) -> None:
    """Raises `WireError` unless this is a ballot for one of the rows."""
    width = len(rows[0])
    ballot = pairs(read_points(data[: 64 * width], 2 * width))
    scalars = read_scalars(data[64 * width :], len(rows) * (1 + width))
    challenges = scalars[: len(rows)]
    responses = scalars[len(rows) :]
    if sum(challenges) % ORDER != _hash(context, key, rows, ballot, challenges, responses):
        raise WireError("a false ballot")


def row_of(data: bytes, width: int) -> Row:
    """The sealed faces in a ballot that has been checked."""
    return pairs(split(data[: 64 * width]))


def _hash(
    context: bytes,
    key: Point,
    rows: Sequence[Row],
    ballot: Row,
    challenges: Sequence[int],
    responses: Sequence[int],
) -> int:
    """What the challenges have to add up to."""
    commitments = []
    unused = iter(responses)
    for row, c in zip(rows, challenges, strict=True):
        for (first, second), (new_first, new_second) in zip(row, ballot, strict=True):
            response = next(unused)
            commitments.append(add(base(response), mul(c, sub(new_first, first))))
            commitments.append(add(mul(response, key), mul(c, sub(new_second, second))))
    return challenge("ballot", context, key, rows, ballot, commitments)
