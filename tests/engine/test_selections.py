"""Piles that show their cards, moves of several cards, amounts, forms, polls and teams."""

from itertools import combinations

import pytest

from p2pcards.api import Face, Game, Mood, Offer, Sees
from p2pcards.engine.inputs import Action, Pick
from p2pcards.engine.legal_moves import Details
from p2pcards.session.describe_view import describe_view
from p2pcards.testing import RefusedError, Tabletop

FACES = [Face(str(n)) for n in range(1, 9)]
ONE, TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT = FACES


def play(script, *, reveal=True, seed="", **members):
    """Ann holds 1 to 3, Ben 4 to 6, and 7 is on top of the stock."""

    async def run(self):
        table = self.table
        async with table.sealed(reveal=reveal):
            self.stock = table.pile()
            self.stock.fill(FACES)
            self.stock.shuffle()
            for seat in table.seats:
                self.stock.deal(seat.hand, 3)
            self.result = await script(table, *table.seats, self.stock)
            await table.ask(Offer(table.seats[0], "end"))
        self.left = sum(len(seat.hand) for seat in table.seats)

    game = type("Test", (Game,), {"id": "test", "title": "Test", "play": run, **members})
    return Tabletop(game, deck=FACES, seed=seed)


def faces(cards):
    return [card.face for card in cards]


def is_even_sum(picked):
    return sum(int(face.label) for face in picked) % 2 == 0


def test_a_pile_that_all_see_shows_every_card_and_who_played_it():
    async def script(table, ann, ben, stock):
        trick = table.pile("trick", front=Sees.ALL)
        table.pile("stack", front=Sees.ALL, spread=False)
        trick.add(ben.hand.top, ann.hand.top)
        trick.insert(1, stock.top)

    trick, stack = play(script).view().piles
    assert (faces(trick.cards), trick.played_by) == ([SIX, SEVEN, THREE], ("Ben", None, "Ann"))
    assert (stack.spread, trick.spread) == (False, True)


def test_a_revealed_card_is_drawn_face_up_for_its_viewers_until_it_moves_or_is_concealed():
    async def script(table, ann, ben, stock):
        grid = table.pile("", columns=3, owner=ann)
        grid.add(*ann.hand)
        await table.reveal(grid[0], ben.hand[0])
        await table.reveal(grid[1], to=ben)
        await table.ask(Offer(ann, "on"))
        table.conceal(grid[1])
        ben.hand.add(grid[0])

    game = play(script)
    assert faces(game.view("Ann").piles[0].cards) == [ONE, None, None]
    assert faces(game.view("Ben").piles[0].cards) == [ONE, TWO, None]
    assert faces(game.view().seats[1].cards) == [FOUR, None, None]
    game.play("Ann", "on")
    assert faces(game.view("Ben").piles[0].cards) == [None, None]
    assert faces(game.view().seats[1].cards) == [FOUR, None, None, None]


@pytest.mark.parametrize("face_down", [True, False])
def test_a_move_shows_no_card_that_faces_away_from_its_player(face_down):
    async def script(table, ann, ben, stock):
        ann.hand.front = Sees.OTHERS
        return await table.ask(Offer(ann, "play", ann.hand, face_down=face_down))

    game = play(script)
    moves = game.view("Ann").moves
    assert [(move.card.face, move.label.args["what"]) for move in moves][-1] == (None, "#3")
    game.play("Ann", "play", moves[-1].card)
    assert game.game.result.card.face == THREE


@pytest.mark.parametrize("face_down", [True, False])
@pytest.mark.parametrize(
    ("cards", "why"),
    [([ONE], "this many cards: 2-3"), ([ONE, TWO], "do not go together"), ([ONE, SIX], "on offer")],
)
def test_a_selection_that_breaks_its_limits_changes_nothing_and_says_why(cards, why, face_down):
    async def script(table, ann, ben, stock):
        limits = {"count": range(2, 4), "together": is_even_sum, "face_down": face_down}
        return await table.ask(Offer(ann, "meld", ann.hand, **limits))

    game = play(script)
    (move,) = game.view("Ann").moves
    assert list(map(faces, move.selections())) == [[ONE, THREE], [ONE, TWO, THREE]]
    with pytest.raises(RefusedError, match=why):
        game.play("Ann", "meld", cards=cards)
    game.play("Ann", "meld", cards=[THREE, ONE])
    assert [card.id for card in game.game.result.cards] == [move.cards[2].id, move.cards[0].id]


@pytest.mark.parametrize(
    ("places", "why"), [((0, 0), "only once"), ((0,), "this many"), ((0, 1), "go together")]
)
def test_every_laptop_refuses_such_a_selection_too(places, why):
    async def script(table, ann, ben, stock):
        await table.ask(Offer(ann, "meld", ann.hand, count=2, together=is_even_sum))

    game = play(script)
    view = game.view("Ann")
    picks = tuple(Pick(view.hand[place].id, place) for place in places)
    with pytest.raises(RefusedError, match=why):
        game._local.move(Action(0, view.ask, "meld", picks))


def test_an_offer_with_no_legal_selection_is_not_made():
    async def script(table, ann, ben, stock):
        never = Offer(ann, "never", ann.hand, count=2, together=lambda _: False)
        await table.ask(never, Offer(ann, "too many", ann.hand, count=4), Offer(ann, "pass"))

    assert [move.id for move in play(script).view("Ann").moves] == ["pass"]


@pytest.mark.parametrize(
    "limits",
    [
        {"legal": lambda face, hand: face == max(hand, key=lambda each: each.label)},
        {"count": 1, "together": lambda picked: picked == [THREE], "face_down": True},
    ],
)
def test_the_audit_checks_what_depends_on_hidden_cards(limits):
    async def script(table, ann, ben, stock):
        await table.ask(Offer(ann, "play", ann.hand, **limits))

    game = play(script)
    view = game.view("Ann")
    (move,) = view.moves
    honest = move.action(Details(cards=[view.hand[2].id] if move.count else ()))
    pick = Pick(view.hand[0].id, None if move.count else 0)
    game._local.move(Action(0, view.ask, "play", (pick,), covers=honest.covers))
    game.play("Ann", "end")
    assert (game.events[-1].kind, game.events[-1].seat) == ("cheat-broke-rule", "Ann")


@pytest.mark.parametrize("amount", [None, 0, 3, 12, -2])
def test_an_amount_outside_its_range_is_refused(amount):
    async def script(table, ann, ben, stock):
        return await table.ask(Offer(ann, "bet", amount=range(2, 11, 2)))

    game = play(script)
    with pytest.raises(RefusedError, match="from 2 to 10, in steps of 2"):
        game.play("Ann", "bet", amount=amount)
    game.play("Ann", "bet", amount=10)
    assert game.game.result.amount == 10


def test_a_form_takes_clean_texts_for_its_own_fields_alone():
    async def script(table, ann, ben, stock):
        return await table.ask(Offer(ann, "done", fields=["city", "river"]))

    game = play(script)
    for fields, why in (({"town": "Ulm"}, "no field town"), ({"city": "x" * 81}, "too long")):
        with pytest.raises(RefusedError, match=why):
            game.play("Ann", "done", fields=fields)
    game.play("Ann", "done", fields={"river": " Ob\x1b "})
    assert game.game.result.fields == {"city": "", "river": "Ob"}


def test_a_secret_poll_runs_nothing_until_all_are_in_and_then_falls_back():
    heard = []

    async def script(table, ann, ben, stock):
        offers = [
            Offer(seat, name, then=lambda move: heard.append(move.name), fallback=name == "rock")
            for seat in (ann, ben)
            for name in ("rock", "paper")
        ]
        return await table.poll(*offers, secret=True, within=30)

    game = play(script)
    game.play("Ben", "paper")
    assert (heard, game.view().awaited, game.view("Ben").moves) == ([], ["Ann"], [])
    game.wait(30)
    moves = game.game.result.values()
    assert [(move.name, move.automatic) for move in moves] == [("rock", True), ("paper", False)]


@pytest.mark.parametrize("secret", [True, False])
@pytest.mark.parametrize(("river", "seconds"), [("Ob", 15), ("", 60)])
def test_only_a_full_form_hurries_the_others(secret, river, seconds):
    async def script(table, ann, ben, stock):
        offers = (Offer(seat, "done", fields=["city", "river"]) for seat in (ann, ben))
        await table.poll(*offers, within=60, hurry=10, secret=secret)

    game = play(script)
    game.wait(5)
    game.play("Ann", "done", fields={"city": "Oslo", "river": river})
    assert game.view("Ben").time[1] == seconds


@pytest.mark.parametrize("seed", range(6))
def test_a_fallback_is_legal_or_gives_way_to_another_of_the_seat_s_moves(seed):
    async def script(table, ann, ben, stock):
        moves = []
        for limits in (
            {"when": lambda face: face == TWO},
            {"count": 2, "together": is_even_sum},
            {"when": lambda face: False},
        ):
            offer = Offer(ann, "play", ann.hand, fallback=True, **limits)
            moves.append(await table.ask(offer, Offer(ann, "draw"), within=1))
        return [(move.name, faces(move.cards)) for move in moves]

    game = play(script, seed=seed)
    game.wait(3)
    assert game.game.result == [("play", [TWO]), ("play", [ONE, THREE]), ("draw", [])]


def test_a_secret_deal_puts_its_cards_away_unopened():
    async def script(table, ann, ben, stock):
        return ann.hand.top

    game = play(script, reveal=False)
    game.play("Ann", "end")
    assert (game.game.left, game.events) == (0, [])
    with pytest.raises(Exception, match="hidden"):
        _ = game.game.result.face


@pytest.mark.parametrize("what", ["tell", "only_if", "legal"])
def test_a_secret_deal_refuses_what_would_need_the_audit(what):
    async def script(table, ann, ben, stock):
        if what == "tell":
            await table.tell(ann, ann.hand, bool)
        await table.ask(Offer(ann, "go", ann.hand, **{what: lambda *_: True}))

    with pytest.raises(ValueError, match="reveal=False"):
        play(script, reveal=False)


def test_partners_share_their_score_and_their_win():
    async def script(table, ann, ben, stock):
        table.team(ann, ben)
        ben.score += 3
        table.announce(Mood.GOOD, "scored", ben)

    game = play(script)
    assert [seat.partners for seat in game.view().seats] == [("Ben",), ("Ann",)]
    assert game.events[-1].mood is Mood.GOOD
    game.play("Ann", "end")
    assert (game.scores, game.winners) == ({"Ann": 3, "Ben": 3}, ["Ann", "Ben"])


def test_a_game_orders_and_sums_up_a_hand_and_loses_no_card_by_it():
    async def script(table, ann, ben, stock):
        pass

    game = play(
        script, shown_order=lambda _, held: [THREE, SIX, TWO], shown_summary=lambda _, held: "three"
    )
    seen = describe_view(game.view("Ann"))
    assert (faces(seen.sorted_hand), seen.summary) == ([THREE, TWO, ONE], "three")


def test_choices_that_look_alike_have_different_ids():
    choices = [Face("x", parts=(ONE,)), Face("x", parts=(TWO,)), "x", 1, "1"]

    async def script(table, ann, ben, stock):
        return await table.ask(Offer(ann, "pick", choices=choices))

    for choice in choices:
        game = play(script)
        assert len({move.id for move in game.view("Ann").moves}) == len(choices)
        game.play("Ann", "pick", choice=choice)
        assert game.game.result.choice == choice


@pytest.mark.parametrize(
    ("limits", "why"),
    [
        (lambda hand: {"choices": list(combinations(hand, 2))}, "use `count`"),
        (lambda hand: {"count": 2}, "needs cards"),
        (lambda hand: {"cards": hand, "count": range(3)}, "from 1 up"),
        (lambda hand: {"cards": hand, "together": bool}, "needs a `count`"),
        (lambda hand: {"amount": range(5, 2)}, "not empty"),
        (lambda hand: {"amount": range(5), "text": True}, "nothing else"),
        (lambda hand: {"fields": "city"}, "different ids"),
    ],
)
def test_an_offer_that_cannot_be_meant_is_refused(limits, why):
    async def script(table, ann, ben, stock):
        await table.ask(Offer(ann, "go", **limits(ann.hand)))

    with pytest.raises((TypeError, ValueError), match=why):
        play(script)
