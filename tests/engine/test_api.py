"""What the pack API promises, each in the smallest game that shows it."""

import pytest

from p2pcards import api, testing
from p2pcards.api import Face, Game, HiddenFaceError, Offer, Sees
from p2pcards.testing import RefusedError, Tabletop

ONE, TWO, THREE = FACES = [Face(label) for label in "123"]


def play(script, **settings):
    """A game in which Ann holds 1 and 2, and Ben holds 3."""

    class Tiny(Game):
        id = title = "tiny"

        async def play(self):
            stock = self.table.pile("stock")
            stock.fill(FACES)
            stock.shuffle()
            ann, ben = self.table.seats
            stock.deal(ann.hand, 2)
            stock.deal(ben.hand)
            await script(self.table, ann, ben)

    return Tabletop(Tiny, deck=FACES, **settings)


def ids(game, name):
    return [move.id for move in game.view(name).moves]


def test_no_name_is_made_public_by_accident():
    assert " ".join(sorted(api.__all__ + testing.__all__)) == (
        "API_VERSION Among Banner Bot Card CardView Colour Command Event Face Game HELP_FOR"
        " HiddenFaceError HouseRule Level Look Mood Move MoveView Offer Option PackError Peek"
        " Pile PileView Plan RefusedError Role SearchBot Seat SeatView Sees Standing Table Tabletop"
        " Text Timer View WordList World hookimpl read_texts standard_deck"
    )


@pytest.mark.parametrize("read", [lambda t, c: c.face, lambda t, c: t.say("oops", card=c)])
def test_a_game_cannot_read_or_announce_a_hidden_face(read):
    async def script(table, ann, ben):
        read(table, ann.hand.top)

    with pytest.raises(HiddenFaceError):
        play(script)


def test_a_shuffle_makes_new_handles():
    async def script(table, ann, ben):
        card = ann.hand.top
        ann.hand.shuffle()
        ben.hand.add(card)

    with pytest.raises(ValueError, match="shuffled"):
        play(script)


def test_a_card_played_face_down_stays_hidden():
    async def script(table, ann, ben):
        pile = table.pile("down")
        move = await table.ask(Offer(ann, "lay", ann.hand, face_down=True))
        pile.add(move.card)
        await table.ask(Offer(ben, "doubt"))
        pile.front = Sees.TOP
        await table.ask(Offer(ben, "go"))

    game = play(script)
    game.play("Ann", "lay", TWO)
    assert game.view("Ben").piles[1].top.face is None
    game.play("Ben", "doubt")
    assert game.view("Ben").piles[1].top.face == TWO


def test_only_if_filters_choices_by_the_hidden_hand():
    async def script(table, ann, ben):
        await table.ask(
            Offer(ann, "name", ann.hand, choices=FACES, only_if=lambda hand, f: f in hand)
        )

    assert ids(play(script), "Ann") == ["name:1", "name:2"]


def test_a_standing_offer_joins_every_ask_and_ends_none():
    async def script(table, ann, ben):
        async def wave(move):
            move.seat.score += 1

        standing = table.stand(Offer(ben, "wave", then=wave))
        await table.ask(Offer(ann, "first"))
        standing.close()
        await table.ask(Offer(ann, "second"))

    game = play(script)
    game.play("Ben", "wave")
    assert (game.scores["Ben"], ids(game, "Ann")) == (1, ["first"])
    game.play("Ann", "first")
    with pytest.raises(RefusedError):
        game.play("Ben", "wave")


def test_a_timer_carries_its_remainder_across_asks():
    async def script(table, ann, ben):
        timer = table.timer(10)
        await table.ask(Offer(ann, "a"), within=timer)
        await table.ask(Offer(ben, "b"))
        await table.ask(Offer(ann, "c"), within=timer)

    game = play(script)
    game.wait(7)
    game.play("Ann", "a")
    game.wait(60)
    game.play("Ben", "b")
    game.wait(2.9)
    assert game.winners is None
    game.wait(0.1)
    assert game.winners


def test_a_move_in_flight_does_not_land_on_a_later_ask_with_another_condition():
    async def script(table, ann, ben):
        timer = table.timer(10)
        truth = Offer(ann, "claim", ann.hand, only_if=lambda faces, _: ONE in faces)
        await table.ask(truth, Offer(ben, "go"), within=timer)
        lie = Offer(ann, "claim", ann.hand, only_if=lambda faces, _: THREE in faces)
        await table.ask(lie, within=timer)

    game = play(script)
    in_flight = game.view("Ann").action(ids(game, "Ann")[0])
    game.play("Ben", "go")
    with pytest.raises(RefusedError, match="Too late"):
        game._local.move(in_flight)


def test_an_absent_seat_s_answer_is_the_default_or_is_true_and_shows_no_card():
    async def script(table, ann, ben):
        await table.ask(Offer(ann, "go"))
        default = await table.tell(ben, ben.hand, lambda faces: THREE in faces)
        true = await table.tell(ben, ben.hand, lambda faces: THREE in faces, if_away=None)
        table.say("told", answers=[default, true])
        await table.ask(Offer(ann, "go"))

    game = play(script)
    game.go_away("Ben")
    game.play("Ann", "go")
    assert game.events[1].args["answers"] == [False, True]
    assert [card.face for card in game.view("Ann").seats[1].cards] == [None]


def test_then_may_be_a_plain_function():
    def score(move):
        move.seat.score += 1

    class Plain(Game):
        async def play(self):
            await self.table.ask(Offer(self.table.seats[0], "go", then=score))

    game = Tabletop(Plain)
    game.play("Ann", "go")
    assert game.winners == ["Ann"]


def test_a_whisper_takes_no_public_number():
    async def script(table, ann, ben):
        table.whisper(ann, "psst")
        table.say("hello")

    game = play(script)
    assert [(e.n, e.kind) for e in game.heard_by("Ann")[:2]] == [(None, "psst"), (1, "hello")]
    assert game.heard_by("Ben")[0].kind == "hello"


@pytest.mark.parametrize(
    ("offers", "why"),
    [
        (lambda ann: [], "never end"),
        (lambda ann: [Offer(ann, "a"), Offer(ann, "a")], "different names"),
        (lambda ann: [Offer(ann, "a", when=bool)], "needs cards"),
        (lambda ann: [Offer(ann, "a", iter(ann.hand))], "pile or a list"),
    ],
)
def test_a_senseless_ask_is_explained(offers, why):
    async def script(table, ann, ben):
        await table.ask(*offers(ann))

    with pytest.raises((ValueError, TypeError), match=why):
        play(script)
