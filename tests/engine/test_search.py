"""The bot that every pack gets: what it aims for, what it infers, and what it must not know."""

from itertools import islice
from random import Random

import pytest

from p2pcards.api import Face, Game, Level, Offer, Plan, SearchBot, Sees, standard_deck
from p2pcards.testing import Tabletop
from tests.support.tiny import tiny

NUMBERS = [Face(str(n)) for n in range(1, 10)]
DECK = standard_deck()


def choice_of(game, name="Ann", seed=0):
    return SearchBot(Level.NORMAL, Random(seed), ()).choose(game.view(name))


def worlds(game, name="Ann", count=30):
    return list(islice(game.view(name).worlds(Random(0)), count))


def results(game, name="Ann"):
    """All that a search has to go on."""
    plans = [Plan(move) for move in game.view(name).moves]
    tried = [[world.try_out(plan) for plan in plans] for world in worlds(game, name, 12)]
    assert len(tried) == 12 and None not in tried[0]
    return tried


def shuffled(table, faces):
    stock = table.pile()
    stock.fill(faces)
    stock.shuffle()
    return stock


def hand_in(world, game, name):
    return [
        world.face(card) for seat in game.view().seats if seat.name == name for card in seat.cards
    ]


async def take_points(table):
    move = await table.ask(Offer(table.seats[0], "take", choices=[2, 1, 3]))
    move.seat.score = move.choice
    table.seats[1].score = 2


def test_it_goes_for_a_high_score_unless_the_lowest_wins():
    class Low(tiny(take_points)):
        def winners(self):
            return [min(self.table.seats, key=lambda seat: seat.score)]

    assert choice_of(Tabletop(tiny(take_points))).move.choice == 3
    assert choice_of(Tabletop(Low)).move.choice == 1


def test_it_knows_which_way_scores_count_before_the_game_ends():
    class Low(Game):
        id = title = "low"

        async def play(self):
            while True:
                async with self.table.sealed():
                    await take_points(self.table)

        def winners(self):
            return [min(self.table.seats, key=lambda seat: seat.score)]

    assert choice_of(Tabletop(Low)).move.choice == 1


def test_it_helps_its_partner():
    async def script(table):
        ann, _ben, cem = table.seats
        table.team(ann, cem)
        (await table.ask(Offer(ann, "give", choices=ann.others))).choice.score += 1

    game = Tabletop(tiny(script), ["Ann", "Ben", "Cem"])
    assert {choice_of(game, seed=seed).move.choice for seed in range(4)} == {"Cem"}


def test_it_plays_for_a_win_that_all_share():
    async def script(table):
        move = await table.ask(Offer(table.seats[0], "cut", choices=["red", "green", "blue"]))
        table.conclude(table.seats if move.choice == "green" else [])

    assert choice_of(Tabletop(tiny(script))).move.choice == "green"


def test_it_searches_selections_and_amounts():
    async def script(table):
        ann = table.seats[0]
        ann.hand.fill(NUMBERS[:5])
        move = await table.ask(Offer(ann, "pick", ann.hand, count=2))
        ann.score = sum(int(card.face.label) for card in move.cards)
        move = await table.ask(Offer(ann, "bet", amount=range(1301)))
        ann.score -= abs(move.amount - 700)

    game = Tabletop(tiny(script))
    game.play("Ann", "pick", cards=(cards := choice_of(game).cards))
    assert {card.face.label for card in cards} == {"4", "5"}
    assert choice_of(game).amount == 700


def test_with_words_it_falls_back_to_a_legal_move():
    async def script(table):
        await table.ask(Offer(table.seats[0], "say", text=True))

    game = Tabletop(tiny(script))
    game.play("Ann", "say", text=choice_of(game).text)
    assert game.winners is not None


@pytest.mark.parametrize(("points", "shouts"), [(1, True), (-1, False)])
def test_it_stays_out_of_a_race_that_would_cost_it(points, shouts):
    async def script(table):
        if move := await table.ask(*(Offer(seat, "snap") for seat in table.seats), within=3):
            move.seat.score += points

    assert (choice_of(Tabletop(tiny(script))) is not None) == shouts


def test_whoever_failed_to_follow_suit_is_dealt_none_of_it():
    def follows(face, hand):
        return face.colour == DECK[0].colour or all(f.colour != DECK[0].colour for f in hand)

    async def script(table):
        ann, ben = table.seats
        shuffled(table, DECK).deal(ben.hand, 13)
        await table.ask(Offer(ben, "play", ben.hand, legal=follows))
        await table.ask(Offer(ann, "end"))

    game = Tabletop(tiny(script), deck=DECK[13:26])
    game.play("Ben", "play", DECK[13])
    hands = [hand_in(world, game, "Ben") for world in worlds(game)]
    assert {face for hand in hands for face in hand} == set(DECK[13:])
    assert all(DECK[13] in hand and len(set(hand)) == 13 for hand in hands)


def test_worlds_fit_what_was_told_of_hidden_cards():
    async def script(table):
        ann, ben = table.seats
        shuffled(table, DECK).deal(ben.hand, 3)
        await table.tell(ben, ben.hand, lambda faces: any(face.label == "A" for face in faces))
        await table.find(ben, ben.hand, lambda face: face.label == "2")
        await table.ask(Offer(ann, "end"))

    game = Tabletop(tiny(script), deck=[DECK[0], DECK[12], DECK[5]])
    for first, *others in (hand_in(world, game, "Ben") for world in worlds(game)):
        assert first.label == "2" and {face.label for face in others} & {"A", "2"} == {"A"}


def test_a_card_seen_after_a_reshuffle_was_in_no_hand():
    async def script(table):
        ann, ben = table.seats
        stock = shuffled(table, NUMBERS)
        stock.deal(ben.hand, 4)
        stock.shuffle()
        stock.deal(ann.hand, 3)
        await table.ask(Offer(ann, "end"))

    game = Tabletop(tiny(script))
    imagined = {face for world in worlds(game) for face in hand_in(world, game, "Ben")}
    assert imagined == set(NUMBERS) - {card.face for card in game.view("Ann").hand}


async def guess(table, secret):
    move = await table.ask(Offer(table.seats[0], "guess", choices=[0, 1, 2]))
    move.seat.score = int(move.choice == secret)


def numbers_for(seat):
    return Offer(seat, "hide", choices=[0, 1, 2])


async def hidden_by_ask(table):
    await guess(table, (await table.ask(numbers_for(table.seats[1]))).choice)


async def hidden_by_secret_poll(table):
    moves = await table.poll(numbers_for(table.seats[1]), secret=True)
    await guess(table, moves[table.seats[1]].choice)


async def hidden_in_open_poll(table):
    moves = await table.poll(*map(numbers_for, table.seats))
    table.seats[0].score = int(len({move.choice for move in moves.values()}) == 1)


@pytest.mark.parametrize("script", [hidden_by_ask, hidden_by_secret_poll, hidden_in_open_poll])
def test_it_does_not_know_a_rival_s_choice_that_it_was_not_shown(script):
    games = [Tabletop(tiny(script)) for _ in range(2)]
    for number, game in enumerate(games):
        game.play("Ben", "hide", choice=number)
    assert results(games[0]) == results(games[1])
    assert len({row.index(max(row)) for row in results(games[0])}) == 3


def test_it_knows_a_choice_that_it_was_shown():
    async def script(table):
        move = await table.ask(numbers_for(table.seats[1]))
        move.seat.tag = f"has {move.choice}"
        await guess(table, move.choice)

    game = Tabletop(tiny(script))
    game.play("Ben", "hide", choice=1)
    assert {row.index(max(row)) for row in results(game)} == {1}


async def picked_before(table):
    await guess(table, table.pick(range(3)))


async def picked_after(table):
    move = await table.ask(numbers_for(table.seats[0]))
    move.seat.score = int(move.choice == table.pick(range(3)))


async def facing_away(table):
    ann = table.seats[0]
    ann.hand.front = Sees.OTHERS
    shuffled(table, NUMBERS[:3]).deal(ann.hand)
    move = await table.ask(numbers_for(ann))
    ann.score = int(ann.hand.top.face == NUMBERS[move.choice])


@pytest.mark.parametrize("script", [picked_before, picked_after, facing_away])
def test_it_does_not_know_what_chance_has_in_store(script):
    first, *others = (results(Tabletop(tiny(script), seed=seed)) for seed in range(1, 6))
    assert all(other == first for other in others)
    assert len({row.index(max(row)) for row in first}) == 3


@pytest.mark.parametrize(("carries", "most_replayed"), [(True, 1), (False, 2)])
def test_a_late_deal_is_imagined_without_the_early_ones(carries, most_replayed):
    deals_run = []

    class Long(Game):
        id = title = "long"

        async def play(self):
            self.deals = first = self.table.carried.get("deals", 0)
            while True:
                async with self.table.sealed():
                    seat = self.table.seats[self.deals % 2]
                    deals_run.append(self.deals - first + 1)
                    for each in self.table.seats:
                        each.hand.clear()
                    shuffled(self.table, NUMBERS).deal(seat.hand, 3)
                    move = await self.table.ask(Offer(seat, "play", seat.hand))
                    seat.score += int(move.card.face.label)
                self.deals += 1

        def carry_over(self):
            return {"deals": self.deals} if carries else {}

    game = Tabletop(Long)
    for name in (["Ann", "Ben"] * 16)[:-1]:
        game.play(name, "play")
    deals_run.clear()
    best = max(int(card.face.label) for card in game.view("Ben").hand)
    assert choice_of(game, "Ben").move.card.face.label == str(best)
    assert max(deals_run) == most_replayed
