"""Well-formed messages with any content, from a player or from a stranger."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2pcards.formats.bodies import Body
from p2pcards.replica.messages import GameMessage
from p2pcards.table.messages import InGame, TableMessage
from p2pcards_protocol.wire import WireError, decode_any, encode
from tests.support.lounge import Lounge, ledger
from tests.support.messages import valid


def in_game(seed=0):
    lounge = Lounge("Ann", "Ben", "Cem", sealed=False, seed=seed)
    machines = lounge.start()
    lounge.run(0.5)
    return lounge, machines


@settings(max_examples=40)
@given(st.lists(valid(TableMessage), max_size=3), st.lists(valid(GameMessage), max_size=3))
@pytest.mark.slow
def test_a_stranger_s_messages_do_not_disturb_a_game(for_table, for_game):
    lounge, (ann, _, _) = in_game()
    for message in [*for_table, *(InGame(ledger(ann).id, each) for each in for_game)]:
        with suppress(WireError):
            ann.table.receive(bytes(32), message, lounge.now(ann))
    lounge.finish()


@settings(max_examples=60)
@given(st.lists(valid(GameMessage), min_size=1, max_size=4))
@pytest.mark.slow
def test_a_player_s_messages_end_in_no_traceback(messages):
    lounge, (ann, ben, cem) = in_game()
    for message in messages:
        for receiver in (ann, ben):
            with suppress(WireError):
                sent = InGame(ledger(ann).id, message)
                receiver.table.receive(cem.identity.key, sent, lounge.now(receiver))
    lounge.run(3)
    assert ann.table and ben.table


@settings(max_examples=60)
@given(st.lists(valid(Body), min_size=1, max_size=4))
@pytest.mark.slow
def test_whatever_a_player_signs_the_others_make_the_same_game_of_it(bodies):
    lounge, (ann, ben, cem) = in_game()
    for body in bodies:
        lounge.write(cem, body)
    lounge.run(2)
    lounge.until(lambda: len(ledger(ann)) == len(ledger(ben)))
    assert game_in(ledger(ann)) == game_in(ledger(ben))
    assert ledger(ann).numbers.get(cem.identity.key, 0) >= 1 or ledger(ann).closed


def game_in(ledger):
    """What a laptop has made of its log. Equal hashes would only show that the logs are equal."""
    match = ledger.match
    seats = [vars(seat) for seat in ledger.roster.seats]
    people = (ledger.roster.members, seats, ledger.suspects, ledger.paused_by)
    return ledger.flaws, people, match.journal, match.scores, match.over


@pytest.mark.parametrize("seed", range(4))
def test_real_messages_with_a_changed_byte_end_in_no_traceback(seed):
    random = Random(seed)
    lounge, _ = in_game(seed)
    refused = 0
    for _ in range(400):
        sender, receiver, message = random.choice(lounge.sent)
        data = bytearray(encode(message))
        data[random.randrange(len(data))] = random.choice([0, 1, 2, 127, random.randrange(256)])
        try:
            changed = decode_any(bytes(data), TableMessage)
            if receiver.table:
                receiver.table.receive(sender.identity.key, changed, lounge.now(receiver))
        except WireError:
            refused += 1
        lounge.run(0.01)
    assert 0 < refused < 400
