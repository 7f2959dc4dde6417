"""Targets, notes, grids, dice, outcomes, unknown hands and free-for-alls, each in a tiny game."""

from collections import Counter

import pytest

from p2pcards.api import Face, Look, Offer, Sees, Text
from p2pcards.session.describe_view import describe_view
from p2pcards.testing import RefusedError, Tabletop
from tests.engine.test_api import ONE, THREE, TWO, ids, play
from tests.support.tiny import tiny


def wait(table):
    return table.ask(Offer(table.seats[0], "wait"))


def test_a_move_is_listed_once_for_each_target_that_its_card_matches():
    async def script(table, ann, ben):
        odd, anything = table.pile("odd", front=Sees.ALL), table.pile("any", front=Sees.ALL)

        def matches(face, pile):
            return pile is anything or face == ONE

        move = await table.ask(
            Offer(ann, "put", ann.hand, choices=[odd, anything], matches=matches)
        )
        move.target.add(move.card)
        await wait(table)

    game = play(script)
    ways = [(move.card.face, move.target.label) for move in game.view("Ann").moves]
    assert ways == [(ONE, "odd"), (ONE, "any"), (TWO, "any")]
    assert len(set(ids(game, "Ann"))) == 3
    with pytest.raises(RefusedError):
        game.play("Ann", "put", TWO, target="odd")
    game.play("Ann", "put", ONE, target="any")
    assert [pile.count for pile in game.view().piles[1:]] == [0, 1]


def test_a_hidden_card_can_be_a_target_and_stays_hidden():
    async def script(table, ann, ben):
        move = await table.ask(Offer(ann, "steal", choices=list(ben.hand)))
        ann.hand.add(move.target)
        await wait(table)

    game = play(script)
    (move,) = game.view("Ann").moves
    assert (move.target.face, move.target.id) == (None, game.view("Ben").hand[0].id)
    game.play("Ann", "steal", target=move.target)
    assert [card.face for card in game.view("Ann").hand] == [ONE, TWO, THREE]


def test_each_choice_has_its_own_amounts_and_one_with_none_is_not_on_offer():
    async def script(table, ann, ben):
        move = await table.ask(Offer(ann, "bid", choices=[1, 2, 3], amount=lambda n: range(n, 3)))
        ann.score = 10 * move.amount + move.choice

    game = play(script)
    assert [(m.choice, m.amount) for m in game.view("Ann").moves] == [
        (1, range(1, 3)),
        (2, range(2, 3)),
    ]
    with pytest.raises(RefusedError, match="from 2 to 2"):
        game.play("Ann", "bid", choice=2, amount=1)
    game.play("Ann", "bid", choice=1, amount=2)
    assert game.scores["Ann"] == 21


def test_notes_and_marks_are_for_all_or_for_one_and_a_card_loses_them_when_it_moves():
    async def script(table, ann, ben):
        one, two = ann.hand
        table.note(one, "for all")
        table.note(ben, Text("secret", n=1), to=ann)
        table.mark(one, two, to=ann)
        await wait(table)
        ben.hand.add(one)
        table.note(ben, None, to=ann)
        await wait(table)

    def seen(name):
        view = game.view(name)
        cards = [(card.note, card.marked) for seat in view.seats for card in seat.cards]
        return cards, view.seats[1].note

    game = play(script)
    assert seen("Ann") == ([("for all", True), (None, True), (None, False)], Text("secret", n=1))
    assert seen("Ben") == ([("for all", False), (None, False), (None, False)], None)
    game.play("Ann", "wait")
    assert seen("Ann") == ([(None, True), (None, False), (None, False)], None)


def test_a_grid_keeps_its_gaps_and_a_new_card_fills_the_first():
    async def script(table, ann, ben):
        grid = table.pile("grid", front=Sees.ALL, columns=2, gaps=True)
        grid.add(*ann.hand, *ben.hand)
        ben.hand.add(grid[0], grid[1])
        await wait(table)
        grid.add(ben.hand.top)
        await wait(table)

    def grid():
        pile = game.view().piles[1]
        return [card.face for card in pile.cards], pile.gaps

    game = play(script)
    assert grid() == ([THREE], (0, 1))
    game.play("Ann", "wait")
    assert grid() == ([TWO, THREE], (1,))


def test_a_list_in_the_shown_order_is_a_group():
    async def script(table, ann, ben):
        ann.hand.add(*ben.hand)
        table.game.shown_order = lambda faces: [TWO, [THREE, ONE]]
        await wait(table)

    view = describe_view(play(script).view("Ann"))
    assert [card.face for card in view.sorted_hand] == [TWO, THREE, ONE]
    assert view.groups == (tuple(card.id for card in view.sorted_hand[1:]),)


def test_dice_are_fair_and_independent_and_hidden_by_their_pile():
    async def script(table):
        table.seats[0].hand.roll(1200)
        await wait(table)

    game = Tabletop(tiny(script), seed=1)
    pips = [die.face.label for die in game.view("Ann").hand]
    assert sorted(Counter(pips)) == list("123456")
    assert all(150 < count < 250 for count in Counter(pips).values())
    assert len(set(zip(pips[::2], pips[1::2], strict=True))) == 36
    assert {(die.face, die.is_die) for die in game.view("Ben").seats[0].cards} == {(None, True)}


def test_a_test_can_say_what_a_roll_shows():
    async def script(table):
        table.seats[0].hand.roll(3)
        table.seats[1].hand.roll(1, [ONE, TWO])
        await wait(table)

    sixes = [Face("6", look=Look.DIE)] * 3
    game = Tabletop(tiny(script), deck=sixes)
    assert [die.face for die in game.view("Ann").hand] == sixes
    assert game.view("Ben").hand[0].face in (ONE, TWO)


@pytest.mark.parametrize("winners", [[], ["Ben"], ["Ann", "Ben"]])
def test_a_game_can_name_its_winners_whatever_the_scores_are(winners):
    async def script(table, ann, ben):
        ann.score = 5
        table.conclude([seat for seat in table.seats if seat.name in winners], "because")

    assert play(script).winners == winners


def test_a_game_that_has_concluded_is_not_played_again_if_its_deal_is_lost():
    async def script(table, ann, ben):
        await table.ask(Offer(ann, "win"))
        table.conclude([ann])
        await table.pause(3)

    game = play(script)
    assert game._match.decided_winners() is None
    game.play("Ann", "win")
    assert game._match.decided_winners() == ("Ann",)


def unknown_hand(asked):
    async def script(table):
        ann = table.seats[0]
        ann.hand.front = Sees.ALL_BUT_OWNER
        ann.hand.fill([ONE, TWO])
        ann.hand.shuffle()
        await table.ask(Offer(table.seats[2], "go"))
        found = await table.find(table.seats[asked], ann.hand, lambda face: face == TWO)
        table.say("found", places=[ann.hand.index(card) for card in found])
        await table.ask(Offer(table.seats[2], "go"))

    return Tabletop(tiny(script), ["Ann", "Ben", "Cem"], deck=[TWO, ONE])


def test_an_unknown_hand_is_seen_by_the_other_seats_and_by_no_watcher():
    game = unknown_hand(1)
    seen = [[c.face for c in game.view(name).seats[0].cards] for name in ("Ann", "Ben", None)]
    assert seen == [[None, None], [ONE, TWO], [None, None]]


@pytest.mark.parametrize("asked", [0, 1])
def test_whoever_sees_an_unknown_hand_answers_for_its_owner_or_for_someone_absent(asked):
    game = unknown_hand(asked)
    game.go_away("Ben")
    game.play("Cem", "go")
    assert game.events[-1].args == {"places": [1]}
    assert not [viewer for _slot, viewer in game.game.table.box.shown if viewer == 0]


def test_a_free_for_all_is_one_ask_until_its_end_or_its_time():
    async def script(table, ann, ben):
        pile = table.pile("pile", front=Sees.TOP)
        offers = [
            Offer(
                seat,
                "put",
                seat.hand,
                when=lambda face: int(face.label) > len(pile),
                then=lambda move: pile.add(move.card),
            )
            for seat in (ann, ben)
        ]
        await table.free_for_all(*offers, until=lambda: len(pile) == 3, within=10)
        ann.score = len(pile)

    game = play(script)
    first_ask = game.view().ask
    game.play("Ben", "put", THREE)
    assert ([m.card.face for m in game.view("Ann").moves], game.view().ask) == ([TWO], first_ask)
    game.play("Ann", "put", TWO)
    game.wait(9.9)
    assert game.winners is None
    game.wait(0.1)
    assert game.scores["Ann"] == 2


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        (lambda table, ann: table.pile("x", gaps=True), "needs `columns`"),
        (lambda table, ann: ann.hand.roll(-1), "number of dice"),
        (lambda table, ann: ann.hand.roll(1, "123"), "`roll` takes faces"),
        (lambda table, ann: table.note("Ann", "x"), "not a card"),
        (lambda table, ann: Face("x", look="die"), "Look.PLAIN"),
        (lambda table, ann: table.stand(Offer(ann, "x", ann.hand, matches=max)), "and choices"),
        (lambda table, ann: table.stand(Offer(ann, "x", amount=range)), "rising range"),
    ],
)
def test_a_mistake_is_named(mistake, complaint):
    async def script(table, ann, ben):
        mistake(table, ann)

    with pytest.raises((TypeError, ValueError), match=complaint):
        play(script)


def test_a_move_whose_choice_is_no_card_or_pile_has_no_target():
    targets = []

    async def script(table, ann, ben):
        for _turn in range(2):
            move = await table.ask(Offer(ann, "take", choices=[None, ben.hand]))
            targets.append(move.target is ben.hand or move.target)
        await wait(table)

    game = play(script)
    game.play("Ann", "take", target=game.view("Ann").moves[1].target)
    game.play("Ann", "take")
    assert targets == [True, None]
