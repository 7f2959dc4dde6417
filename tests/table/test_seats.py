"""Laptops that serve several seats, and seats that move to another laptop."""

from p2pcards.formats.bodies import Motion, Vote
from tests.support.lounge import Lounge, ledger, said


def uno(*names):
    return Lounge(*names, game="uno-flip", options={"target": 1}, idle=True)


def test_a_laptop_with_guests_has_one_vote_and_their_seats_play_to_the_end():
    lounge = Lounge("Ann", "Ben")
    lounge.bring_guests(lounge.machines[0], "Kid", "Gran")
    lounge.start()
    spec = lounge.finish().spec
    assert (spec.names, len(spec.members)) == (("Ann", "Kid", "Gran", "Ben"), 2)


def test_a_silent_guest_is_away_and_their_laptop_is_not():
    lounge = Lounge("Ann", "Ben", sealed=False)
    (kid,) = lounge.bring_guests(lounge.machines[0], "Kid")
    _, ben = lounge.start()
    kid.connected = False
    lounge.finish()
    assert said(ben, "away") == [("away", "Kid")]


def test_one_laptop_s_guests_cannot_vote_another_laptop_s_player_out():
    lounge = Lounge("Ann", "Ben", "Cem", idle=True, sealed=False)
    ann, ben, cem = lounge.machines
    guests = lounge.bring_guests(ann, "Kid", "Gran")
    lounge.start()
    motion = Motion("drop", cem.identity.key)
    for person in (b"", *(guest.id for guest in guests)):
        lounge.write(ann, Vote(motion, person))
    lounge.run(1)
    assert ledger(ben).roster.find(cem.identity.key)
    lounge.write(ben, Vote(motion))
    lounge.until(lambda: not ledger(ben).roster.find(cem.identity.key))


def test_with_the_table_s_agreement_someone_goes_on_from_another_laptop_with_their_cards():
    lounge = uno("Ann", "Ben", "Cem")
    ann, ben, cem = lounge.start()

    def hand(machine):
        view = machine.table.replica.view(machine.table.people.own, lounge.now(machine))
        return [card.face for card in view.hand]

    lounge.until(lambda: hand(cem) and all(hand(cem)))
    held = hand(cem)
    lounge.switch_off(cem)
    spare = lounge.arrive("Cem")
    lounge.until(lambda: spare.table.replica and said(spare, "away"))
    spare.table.people.own.claims = cem.identity.key
    lounge.run(2)
    assert hand(spare) == []
    for voter in (ann, ben):
        lounge.write(voter, Vote(Motion("move", cem.identity.key, spare.identity.key)))
    lounge.until(lambda: hand(spare)[: len(held)] == held)
