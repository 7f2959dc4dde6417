"""What the comparisons in `tests/oracles/` do not reach: whole games, rare hands and leavers."""

from random import Random

import pytest

from p2pcards.api import Level
from p2pcards.engine.lineup import Lineup
from p2pcards.testing import RefusedError, Tabletop
from p2pcards_rulepacks.french import DECK, card, faces_of, of_suit
from p2pcards_rulepacks.gin_rummy.game import GinRummy
from p2pcards_rulepacks.gin_rummy.melds import arrange
from p2pcards_rulepacks.hearts.game import Hearts
from p2pcards_rulepacks.holdem.game import Holdem
from p2pcards_rulepacks.holdem.hands import strength
from p2pcards_rulepacks.spades.game import Spades

NAMES = ["Ann", "Ben", "Cem", "Dea", "Eva"]
SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}


def cards(spelt):
    return [card(each[:-1], SUITS[each[-1]]) for each in spelt.split()]


def told(game, kind):
    return [(event.seat, *event.args.values()) for event in game.events if event.kind == kind]


def play_tricks(game, count):
    """Everyone plays their first legal card."""
    for _ in range(count):
        while awaited := game.view().awaited:
            game.play(awaited[0], "play")
        game.wait(1.8)


def test_whoever_takes_all_the_points_in_hearts_gives_them_to_the_others():
    """Each is passed what completes one suit. Nobody can follow Ann's clubs."""
    suits = [of_suit(DECK, name) for name in SUITS.values()]
    hands = [suits[n][3:] + suits[(n + 1) % 4][:3] for n in range(4)]
    deck = [face for hand in hands for face in hand]
    game = Tabletop(Hearts, NAMES[:4], options={"target": 1}, deck=deck)
    for name, hand in zip(NAMES, hands, strict=False):
        game.play(name, "pass", cards=hand[-3:])
    play_tricks(game, 13)
    assert game.scores == {"Ann": 0, "Ben": 26, "Cem": 26, "Dea": 26}


@pytest.mark.parametrize(("seats", "each", "first"), [(3, 17, "2c"), (5, 10, "3c")])
def test_hearts_leaves_cards_out_for_three_and_five(seats, each, first):
    names = NAMES[:seats]
    game = Tabletop(Hearts, names, options={"target": 1})
    assert [len(seat.cards) for seat in game.view().seats] == [each] * seats
    for name in names:
        game.play(name, "pass", cards=game.view(name).hand[:3])
    play_tricks(game, each)
    game.wait(5)
    assert told(game, "played")[0][1:] == tuple(cards(first))
    assert sum(game.scores.values()) == 26
    assert {game.scores[name] for name in game.winners} == {min(game.scores.values())}


def test_a_leaver_s_hand_is_played_out_and_the_next_deal_is_for_the_rest():
    game = Tabletop(Hearts, NAMES[:4], options={"target": 1000})
    game.leave("Dea")
    for name in NAMES[:3]:
        game.play(name, "pass", cards=game.view(name).hand[:3])
    play_tricks(game, 13)
    game.wait(5)
    assert sum(name == "Dea" for name, _ in told(game, "played")) == 13
    assert [len(seat.cards) for seat in game.view().seats] == [17] * 3


def test_ten_bags_cost_a_hundred_and_partners_win_together():
    """Each holds one suit, and Dea the spades."""
    game = Tabletop(Spades, NAMES[:4], options={"target": 200}, deck=DECK)
    game.stack(DECK)
    for bids in (
        {"Ann": 0, "Ben": 0, "Cem": 1, "Dea": 6},
        {"Ben": 0, "Cem": 1, "Dea": 8, "Ann": 1},
    ):
        for name, bid in bids.items():
            game.play(name, "bid", amount=bid)
        play_tricks(game, 13)
        game.wait(6)
    first, second = 100 + 60 + 7, 100 + 80 + 5 - 100
    assert game.scores == {"Ann": 70, "Ben": first + second, "Cem": 70, "Dea": first + second}
    assert game.winners == ["Ben", "Dea"]


def gin(ann, ben, upcard, target=1):
    return Tabletop(GinRummy, options={"target": target}, deck=cards(f"{ann} {ben} {upcard}"))


RUNS = "Ac 2c 3c 4d 5d 6d 7h 8h 9h"


def test_gin_scores_its_bonus_allows_no_laying_off_and_ends_the_game_with_bonuses():
    game = gin(f"{RUNS} Ks", "4c 7d Kc Kd Qs Qd Js Jd 9s 9c", "10h", target=50)
    game.play("Ann", "take")
    with pytest.raises(RefusedError):
        game.play("Ann", "discard", *cards("10h"))
    game.play("Ann", "knock", *cards("Ks"))
    assert told(game, "gin") == [("Ann", 59 + 25)]
    game.wait(20)
    assert game.scores == {"Ann": 84 + 2 * 100 + 25, "Ben": 0}


def test_equal_deadwood_after_laying_off_is_an_undercut():
    game = gin(f"{RUNS} Ks", "4c 5c 10h Qs Qd Qc Js Jd Jc 2d", "2s")
    game.play("Ann", "take")
    game.play("Ann", "knock", *cards("Ks"))
    assert game.scores == {"Ann": 0, "Ben": 25}
    shown = {pile.label: faces_of(pile.cards) for pile in game.view().piles if pile.owner == "Ben"}
    assert (shown["laid-off"], shown["deadwood"]) == (cards("4c 5c 10h"), cards("2d"))


def test_a_run_does_not_go_round_the_corner():
    assert arrange(cards("Qs Ks As 2s Kh Ah 2h")).melds == ()


def test_poker_hands_rank_in_their_order():
    hands = [
        "As Kd 9c 7h 4s 3d 2c",
        "2s 2d 9c 7h 4s 3d Jc",
        "3s 3d 2c 2h 4s 4d 5c",
        "3s 3d 2c 2h 4s 4d 6c",
        "2s 2d 2c 7h 4s 3d Jc",
        "As 2d 3c 4h 5s Kd Kc",
        "As 2d 3c 4h 5s 6d Kc",
        "2s 3s 4s 5s 7s 6d Kc",
        "2s 2d 2c 3h 3s Ad Ac",
        "2s 2d 2c 3h 3s 3d Ac",
        "2s 2d 2c 2h 3s 3d 3c",
        "As 2s 3s 4s 5s 6d Ks",
    ]
    strengths = [strength(cards(hand)) for hand in hands]
    assert all(map(tuple.__lt__, strengths, strengths[1:]))


def test_an_absent_poker_player_folds_and_a_lost_hand_gives_the_stakes_back():
    game = Tabletop(Holdem, NAMES[:3])
    game.play("Cem", "raise", amount=100)
    carried = game.game.carry_over()
    assert [carried[f"staked {name}"] + game.scores[name] for name in NAMES[:3]] == [1000] * 3
    game.go_away("Ann")
    game.wait(15)
    assert told(game, "folds") == [("Ann",)]


def with_chips(**chips):
    class Uneven(Holdem):
        def __init__(self, table):
            super().__init__(table)
            for seat in table.seats:
                seat.score = chips[seat.name]

    return Uneven


def test_when_the_dealer_busts_the_big_blind_still_moves_on():
    """Ann has the small blind and aces, and Ben the big blind."""
    deck = cards("As Ah 2c 7d 3c 8d Kd Qc 9h 5s Jh")
    game = Tabletop(with_chips(Ann=1000, Ben=1000, Cem=100), NAMES[:3], deck=deck)
    game.play("Cem", "raise", amount=100)
    game.play("Ann", "call")
    game.play("Ben", "fold")
    game.wait(15)
    assert game.scores == {"Ann": 1120 - 20, "Ben": 980 - 10, "Cem": 0}


def test_a_short_big_blind_does_not_lower_the_bet():
    game = Tabletop(with_chips(Ann=1000, Ben=5, Cem=1000), NAMES[:3])
    view = game.view("Cem")
    assert (view.about["to_call"], view.moves[-1].amount[0]) == (20, 40)


def test_whoever_reaches_the_target_wins_gin_whatever_the_bonuses():
    class NearTheEnd(GinRummy):
        def __init__(self, table):
            super().__init__(table)
            self._boxes = [8, 2]
            table.seats[0].score, table.seats[1].score = 72, 115

    game = Tabletop(NearTheEnd)
    assert (game.scores, game.winners) == ({"Ann": 272, "Ben": 265}, ["Ben"])


@pytest.mark.parametrize(
    ("hand", "partners_bid", "bid"),
    [
        ("2c 3c 4c 5c 2d 3d 4d 5d 2h 3h 4h 5h 2s", 0, 1),
        ("Ac Kc 4c 5c Ad 3d 4d 5d Ah 3h 4h 5h 2s", 10, 3),
    ],
)
def test_the_spades_bot_minds_its_partner_s_bid(hand, partners_bid, bid):
    others = [face for face in DECK if face not in cards(hand)]
    game = Tabletop(Spades, NAMES[:4], deck=[*others[:26], *cards(hand), *others[26:]])
    game.play("Ann", "bid", amount=partners_bid)
    game.play("Ben", "bid", amount=1)
    assert Spades.bot(Level.NORMAL, Random(0), ()).choose(game.view("Cem")).amount == bid


def test_a_game_that_is_cut_short_loses_no_chips():
    game = Tabletop(Holdem)
    game.play("Ben", "raise", amount=100)
    game.leave("Ann")
    game.leave("Ben")
    assert (game.scores, game.winners) == ({"Ann": 1000, "Ben": 1000}, [])


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [
        ("hearts", 4, {"target": "50"}),
        ("spades", 4, {"target": "200"}),
        ("gin-rummy", 2, {"target": "50"}),
        ("holdem", 2, {}),
        ("stadt-land-fluss", 2, {"rounds": "1"}),
    ],
)
def test_the_bots_beat_random_players(registry, game, seats, options):
    book = registry.rulebook(game)
    values = book.choose(options, registry.languages)
    duel = Lineup(book.game, values, [Level.NORMAL, None] * (seats // 2), registry.word_lists)
    matches = [duel.play(str(seed)).match for seed in range(10)]
    assert [match.crash for match in matches] == [None] * 10
    assert sum(set(match.winners) <= {"Bot 1", "Bot 3"} for match in matches) >= 8
