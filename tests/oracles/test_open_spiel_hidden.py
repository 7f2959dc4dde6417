"""Fireworks against OpenSpiel's `hanabi`, and Liar's Dice against its `liars_dice`."""

import re
from random import Random

import pytest

from p2pcards.api import Level
from p2pcards.testing import Tabletop
from p2pcards_rulepacks.fireworks.cards import COLOURS, DECK
from p2pcards_rulepacks.fireworks.game import Fireworks
from p2pcards_rulepacks.liars_dice.bids import SIDES
from tests.rules.test_table_games import NAMES, dice

pyspiel = pytest.importorskip("pyspiel", reason="the `oracles` extra is not installed")

LETTERS = dict(zip(COLOURS, "RYGWB", strict=True))


def actions_of(state):
    return {state.action_to_string(action): action for action in state.legal_actions()}


def in_their_words(view, move):
    if move.name != "clue":
        place = [card.id for card in view.hand].index(move.card.id)
        return f"({'Play' if move.name == 'launch' else 'Discard'} {place})"
    holder = next(seat.name for seat in view.seats if move.card.id in [c.id for c in seat.cards])
    offset = (NAMES.index(holder) - NAMES.index(view.me)) % len(view.seats)
    clue = f"color {LETTERS[move.choice]}" if move.choice in LETTERS else f"rank {move.choice}"
    return f"(Reveal player +{offset} {clue})"


def their_facts(state):
    """The tokens, the rockets' heights, and what each card's holder has been told outright."""
    text = str(state)
    tokens = re.findall(r"tokens: (\d)", text)
    heights = re.findall(r"\d", re.search(r"Fireworks:(.*)", text)[1])
    return list(map(int, tokens + heights)), re.findall(r"\|\| (..)\|", text)


def our_facts(view):
    def told(card):
        colour, number = card.note.args.values() if card.note else (None, None)
        return f"{LETTERS.get(colour, 'X')}{number or 'X'}"

    figures = [view.about["fuses"], view.about["clues"], *(pile.count for pile in view.piles[:5])]
    return figures, [told(card) for seat in view.seats for card in seat.cards]


def test_fireworks(hands):
    """Bots play, with more or fewer random moves, so that games end in each of the three ways."""
    random = Random("hanabi")
    endings = set()
    for number in range(hands):
        names = NAMES[: 2 + number % 4]
        deck = random.sample(DECK, len(DECK))
        if number % 5 == 0:  # the low cards come first, which makes a perfect show likely
            deck.sort(key=lambda face: face.label)
        game = Tabletop(Fireworks, names, deck=deck)
        state = pyspiel.load_game("hanabi", {"players": len(names)}).new_initial_state()
        bot = Fireworks.bot(Level.HARD, random, ())
        whim = random.choice([0, 0, 0.1, 1])
        stock, heard = iter(deck), 0
        while not state.is_terminal():
            if state.is_chance_node():
                face = next(stock)
                state.apply_action(actions_of(state)[f"(Deal {LETTERS[face.colour]}{face.label})"])
                continue
            view = game.view(names[state.current_player()])
            assert {in_their_words(view, move) for move in view.moves} == set(actions_of(state))
            assert our_facts(view) == their_facts(state)
            for event in game.events[heard:]:
                bot.notice(event)
                heard += 1
            move = random.choice(view.moves) if random.random() < whim else bot.choose(view).move
            state.apply_action(actions_of(state)[in_their_words(view, move)])
            game.play(view.me, move.name, move.card, move.choice)
        game.wait(3)
        assert (game.winners is not None, list(game.scores.values())) == (True, state.returns())
        reason = game.game.table.conclusion[1]
        endings.add(getattr(reason, "id", reason))
    assert endings == {"blown-up", "perfect", "show"}


def test_liars_dice(hands):
    """OpenSpiel plays one round between two, and its sixes are wild."""
    random = Random("liars_dice")
    for number in range(hands):
        count = 1 + number % 5
        rolls = [[random.randint(1, 6) for _ in range(count)] for _ in range(2)]
        game = dice(*rolls, wild=6)
        state = pyspiel.load_game("liars_dice", {"numdice": count}).new_initial_state()
        for pips in (*rolls[0], *rolls[1]):
            state.apply_action(pips - 1)
        while not state.is_terminal():
            name = NAMES[state.current_player()]
            moves = game.view(name).moves
            bids = [f"{n}-{move.choice.label}" for move in moves for n in move.amount or ()]
            calls = ["Liar" for move in moves if move.name == "call"]
            assert sorted(bids + calls) == sorted(actions_of(state))
            chosen = random.choice(list(actions_of(state))[:8] + calls)
            state.apply_action(actions_of(state)[chosen])
            if chosen == "Liar":
                game.play(name, "call")
            else:
                amount, pips = map(int, chosen.split("-"))
                game.play(name, "bid", choice=SIDES[pips - 1], amount=amount)
        assert [1 if score == count else -1 for score in game.scores.values()] == state.returns()
