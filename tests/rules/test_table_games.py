"""The rules of Fireworks, Werewolf, Speed, Memory and Liar's Dice."""

import pytest

from p2pcards.api import Level, Text, standard_deck
from p2pcards.testing import RefusedError, Tabletop
from p2pcards_rulepacks.fireworks.cards import COLOURS, DECK
from p2pcards_rulepacks.fireworks.game import Fireworks
from p2pcards_rulepacks.french import card
from p2pcards_rulepacks.liars_dice.bids import SIDES
from p2pcards_rulepacks.liars_dice.game import LiarsDice
from p2pcards_rulepacks.memory.game import FACES, Memory
from p2pcards_rulepacks.speed.game import Speed
from p2pcards_rulepacks.werewolf.game import Werewolf
from p2pcards_rulepacks.werewolf.roles import SEER, VILLAGER, WOLF
from tests.rules.test_lineups import lineup

NAMES = ["Ann", "Ben", "Cem", "Dea", "Eva", "Fay", "Gus"]
RED = COLOURS[0]


def kinds(game):
    return [event.kind for event in game.events]


def reason(game):
    return game.game.table.conclusion[1]


# Fireworks. Ann holds red 1, 1, 1, 2, 2, and Ben red 3, 3, 4, 4, 5.


def test_a_clue_is_noted_on_every_card_that_it_is_true_of_and_adds_to_earlier_ones():
    game = Tabletop(Fireworks, deck=DECK)
    game.play("Ann", "clue", DECK[5], choice=3)
    game.play("Ben", "clue", DECK[0], choice=1)
    game.play("Ann", "clue", DECK[9], choice=RED)
    notes = [(each.face, *each.note.args.values()) for each in game.view("Ben").hand]
    assert notes == [(None, RED, 3)] * 2 + [(None, RED, None)] * 3
    assert game.view().about["clues"] == 5


def test_a_clue_has_to_be_true():
    with pytest.raises(RefusedError):
        Tabletop(Fireworks, deck=DECK).play("Ann", "clue", DECK[5], choice=1)


def test_the_third_misfire_loses_for_everyone_and_scores_nothing():
    game = Tabletop(Fireworks, deck=DECK)
    for name in ("Ann", "Ben", "Ann", "Ben"):
        game.play(name, "launch", game.view(name).hand[0])
    game.wait(3)
    assert (game.winners, game.scores, reason(game)) == ([], {"Ann": 0, "Ben": 0}, "blown-up")


def test_the_fireworks_bots_build_most_of_a_show_and_win_together(registry):
    matches = [lineup(registry, "fireworks", [Level.HARD] * 3).play(str(n)).match for n in range(5)]
    assert min(match.scores["Bot 1"] for match in matches) >= 15
    assert {len(match.winners) for match in matches} == {3}


# Werewolf. Ann is a wolf, Ben the seer, and of seven Cem is a wolf too.


def village(players):
    roles = [WOLF, SEER, WOLF if players >= 7 else VILLAGER]
    game = Tabletop(Werewolf, NAMES[:players], deck=roles)
    game.wait(45)
    return game


def all_pick(game, move, picked, **others):
    for seat in list(game.game.living):
        choice = others.get(seat.name, picked)
        fallback = game.view(seat.name).moves[-1].choice
        game.play(seat.name, move, choice=fallback if choice == seat.name else choice)


def confided(game, name):
    return {seat.name: seat.confided for seat in game.view(name).seats if seat.confided}


def test_wolves_know_each_other_and_nobody_else_knows_anything():
    game = village(7)
    learnt = [confided(game, name) for name in (*NAMES, None)]
    assert learnt == [{"Cem": WOLF}, {}, {"Ann": WOLF}, {}, {}, {}, {}, {}]


def test_every_role_has_the_same_moves_and_prompt_at_night():
    views = [village(5).view(name) for name in NAMES[:5]]
    assert {(view.prompt, view.moves[0].name, len(view.moves)) for view in views} == {
        ("night", "point", 4)
    }


def test_wolves_who_disagree_eat_one_and_scratch_the_other():
    game = village(7)
    all_pick(game, "point", "Gus", Ann="Dea", Cem="Eva")
    harmed = {event.seat for event in game.events if event.kind in ("eaten", "scratched")}
    assert (harmed, len(game.game.living)) == ({"Dea", "Eva"}, 6)


def test_the_village_wins_with_those_who_are_out():
    game = village(5)
    all_pick(game, "point", "Cem")
    assert confided(game, "Ben") == {"Cem": VILLAGER}
    all_pick(game, "accuse", "Ann")
    game.wait(4)
    assert game.winners == ["Ben", "Cem", "Dea", "Eva"]
    assert reason(game) == Text("village-wins", names=["Ann"], n=1)


def test_a_tie_casts_out_nobody_and_the_wolf_wins_on_equal_numbers():
    game = village(5)
    all_pick(game, "point", "Ben")
    all_pick(game, "accuse", "Ann", Ann="Cem", Dea="Cem")
    assert "no-verdict" in kinds(game)
    game.wait(45)
    all_pick(game, "point", "Cem")
    all_pick(game, "accuse", "Dea")
    game.wait(4)
    assert game.winners == ["Ann"]


def test_a_wolf_who_is_out_no_longer_knows_the_other():
    game = village(7)
    all_pick(game, "point", "Gus")
    all_pick(game, "accuse", "Ann")
    assert confided(game, "Ann") == {}


# Speed


def speed(ann, ben, piles):
    """The stocks hold whatever is left."""
    named = [
        [card(label, suit) for label in labels.split()]
        for labels, suit in zip((ann, ben, piles), ("clubs", "hearts", "spades"), strict=True)
    ]
    rest = [face for face in standard_deck() if not any(face in faces for faces in named)]
    game = Tabletop(Speed, deck=[*named[0], *rest[:15], *named[1], *rest[15:30], *named[2]])
    game.wait(2.1)
    return game


def test_an_ace_is_next_to_a_king_and_a_two_and_the_new_card_takes_the_place_of_the_old():
    game = speed("5 K 2 7 9", "3 4 5 6 7", "A J")
    assert [(m.card.face.label, m.target.label) for m in game.view("Ann").moves] == [
        ("K", "left-pile"),
        ("2", "left-pile"),
    ]
    before = [each.id for each in game.view("Ann").hand]
    game.play("Ann", "play", card("K", "clubs"))
    after = [each.id for each in game.view("Ann").hand]
    assert [old == new for old, new in zip(before, after, strict=True)] == [1, 0, 1, 1, 1]


def test_only_a_player_with_no_card_is_stuck_and_new_cards_come_when_both_are():
    assert "stuck" not in [m.name for m in speed("2 3 4 5 6", "3 4 5 6 7", "A J").view("Ann").moves]
    game = speed("3 4 5 6 7", "3 4 5 6 7", "K J")
    game.play("Ann", "stuck")
    game.wait(60)
    assert (game.view("Ann").moves, kinds(game).count("flipped")) == ([], 1)
    game.play("Ben", "stuck")
    game.wait(2.1)
    assert kinds(game).count("flipped") == 2


# Memory


def test_a_pair_leaves_gaps_and_another_turn_and_a_miss_is_turned_down_again():
    sun, cat = FACES[:2]
    game = Tabletop(Memory, options={"pairs": 6}, deck=[sun, sun, cat, FACES[2]])
    for _turn in range(2):
        for last in game.view("Ann").piles[0].cards[-2:]:
            game.play("Ann", "turn", last)
        assert sum(each.face is not None for each in game.view("Ben").piles[0].cards) == 2
        game.wait(2.5)
    board = game.view("Ben").piles[0]
    assert (board.gaps, game.scores["Ann"], game.view().awaited) == ((10, 11), 1, ["Ben"])
    assert {each.face for each in (*board.cards, *(m.card for m in game.view("Ben").moves))} == {
        None
    }


# Liar's Dice


def dice(ann, ben, **options):
    """The game waits a second, so that both rolls can be stacked first."""

    class Later(LiarsDice):
        async def play(self):
            await self.table.pause(1)
            await super().play()

    game = Tabletop(Later, options={"dice": len(ann), **options}, deck=[SIDES[n - 1] for n in ann])
    game.stack([SIDES[n - 1] for n in ben])
    game.wait(1)
    return game


@pytest.mark.parametrize(("wild", "scores"), [(1, [2, 1]), (0, [1, 2])])
def test_whoever_is_wrong_loses_a_die_and_starts_the_next_round(wild, scores):
    game = dice([1, 4], [4, 6], wild=wild)
    game.play("Ann", "bid", choice=SIDES[3], amount=3)
    game.play("Ben", "call")
    marked = [die.face.label for pile in game.view().piles for die in pile.cards if die.marked]
    assert (list(game.scores.values()), marked) == (scores, ["1", "4", "4"][1 - wild :])
    game.wait(15)
    assert game.view().awaited == [NAMES[scores.index(1)]]


def test_a_bid_has_more_dice_or_more_pips():
    game = dice([2, 3], [4, 6])
    game.play("Ann", "bid", choice=SIDES[4], amount=3)
    assert [move.amount for move in game.view("Ben").moves] == [
        *[range(4, 5)] * 5,
        range(3, 5),
        None,
    ]


@pytest.mark.parametrize(("game", "pairs"), [("speed", 1), ("memory", 1), ("liars-dice", 2)])
def test_hard_bots_beat_easy_ones(registry, game, pairs):
    table = lineup(registry, game, [Level.EASY, Level.HARD] * pairs)
    winners = [table.play(str(seed)).match.winners[0] for seed in range(10)]
    assert winners.count("Bot 2") + winners.count("Bot 4") >= 7
