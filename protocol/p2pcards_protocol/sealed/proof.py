"""Schnorr and Chaum-Pedersen proofs, as one proof of linear equations over secret scalars."""

from collections.abc import Sequence
from random import Random

from ..wire import WireError
from .group import Point, challenge, fresh, mul, pack, read_scalars, total

#: A point, and the terms that add up to it: which secret, times which point.
Equation = tuple[Point, Sequence[tuple[int, Point]]]


def prove(
    context: bytes, equations: Sequence[Equation], secrets: Sequence[int], random: Random
) -> bytes:
    nonces = fresh(random, len(secrets))
    commitments = [total(mul(nonces[i], point) for i, point in terms) for _, terms in equations]
    c = challenge("proof", context, equations, commitments)
    return pack([c, *(nonce - c * secret for nonce, secret in zip(nonces, secrets, strict=True))])


def check(context: bytes, equations: Sequence[Equation], proof: bytes) -> None:
    """Raises `WireError`. The points must have been validated."""
    secrets = 1 + max(i for _, terms in equations for i, _ in terms)
    c, *responses = read_scalars(proof, 1 + secrets)
    commitments = [
        total([mul(c, result), *(mul(responses[i], point) for i, point in terms)])
        for result, terms in equations
    ]
    if c != challenge("proof", context, equations, commitments):
        raise WireError("a false proof")
