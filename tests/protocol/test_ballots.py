"""Ballots and veils, against a key that the test holds."""

from random import Random

import pytest
from msgspec.structs import replace

from p2pcards_protocol.sealed import ballot
from p2pcards_protocol.sealed.group import G, add, base, mul, named_point, sub
from p2pcards_protocol.sealed.veil import Blinding, gap_of
from p2pcards_protocol.wire import WireError

SECRET = 12345
KEY = base(SECRET)
FACES = [named_point("face", n) for n in range(6)]


def sealed(face):
    return base(face + 7), add(FACES[face], mul(face + 7, KEY))


def opened(cipher):
    point = sub(cipher[1], mul(SECRET, cipher[0]))
    return FACES.index(point) if point in FACES else None


ROWS = [[sealed(0), sealed(3)], [sealed(1), sealed(4)], [sealed(2), sealed(5)]]


def test_a_ballot_holds_its_row_afresh_and_has_one_length():
    ballots = [ballot.cast(b"Ann", KEY, ROWS, chosen, Random(chosen)) for chosen in range(3)]
    for chosen, data in enumerate(ballots):
        ballot.check(b"Ann", KEY, ROWS, data)
        assert list(map(opened, ballot.row_of(data, 2))) == [chosen, chosen + 3]
        assert not any(point in data for row in ROWS for cipher in row for point in cipher)
    assert len(set(map(len, ballots))) == 1


def false_ballots():
    true = ballot.cast(b"Ann", KEY, ROWS, 1, Random(0))
    mixed = [ROWS[0], [ROWS[1][0], ROWS[2][1]], ROWS[2]]
    yield "another's", ballot.cast(b"Ben", KEY, ROWS, 1, Random(0))
    yield "a vote for one and a look at another", ballot.cast(b"Ann", KEY, mixed, 1, Random(0))
    yield "changed", true[:32] + add(true[32:64], G) + true[64:]
    yield "cut", true[:-32]
    yield "no points", bytes(len(true))
    yield "empty", b""


@pytest.mark.parametrize("data", dict(false_ballots()).values(), ids=dict(false_ballots()))
def test_a_false_ballot_is_refused(data):
    with pytest.raises(WireError):
        ballot.check(b"Ann", KEY, ROWS, data)


@pytest.mark.parametrize(
    ("held", "shown"), [((1, 2), 5), ((1, 3), None), ((0, 2), None), ((2, 1), None), ((2, 2), None)]
)
def test_a_veiled_face_opens_only_if_both_cards_are_the_ones_named(held, shown):
    gaps = [gap_of([(sealed(held[0]), FACES[1]), (sealed(held[1]), FACES[2])])]
    faces = [sealed(5)]
    for author in (b"Ann", b"Ben"):
        blinding = Blinding.make(author, gaps, Random(author))
        blinding.check(author, gaps)
        faces = blinding.added_to(faces)
    assert opened(faces[0]) == shown


def test_a_blinding_that_would_change_a_face_is_refused():
    gaps = [gap_of([(sealed(1), FACES[1])])]
    true = Blinding.make(b"Ann", gaps, Random(0))
    shifted = true.points[:32] + add(true.points[32:], sub(FACES[4], FACES[5]))
    for points in (shifted, true.points[:32], bytes(64)):
        with pytest.raises(WireError):
            replace(true, points=points).check(b"Ann", gaps)
