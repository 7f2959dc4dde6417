"""Our hard bots against OpenSpiel's. Each deal is played twice, with the sides changed over.

A deal runs on both engines at once, so that each bot sees the game that it was written for. Ours
keeps the score. To tune a bot, name other deals with `P2PCARDS_SEED`.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from statistics import mean
from typing import Any

from p2pcards.api import Face, Game, Level, Plan
from p2pcards.testing import Tabletop
from p2pcards_rulepacks.french import DECK, faces_of, rank, suit
from p2pcards_rulepacks.gin_rummy.game import GinRummy
from p2pcards_rulepacks.gin_rummy.melds import deadwood, low_rank
from p2pcards_rulepacks.hearts.game import Hearts

from .bots import with_error

_NAMES = ["North", "East", "South", "West"]
_SIMULATIONS = 1000
#: How much ISMCTS explores. Of 2, 5, 13, 26 and 52, it does best against our normal bot here.
_EXPLORATION = 52
_TAKE, _DRAW, _PASS, _KNOCK = range(52, 56)


def hearts(folder: Path) -> Iterator[str]:
    yield f"ahead of ISMCTS by {_lead(_hearts_deal, 150)}"


def gin(folder: Path) -> Iterator[str]:
    yield f"ahead of SimpleGinRummyBot by {_lead(_gin_deal, 200)}"


def _lead(play: Callable[[str, int], float], deals: int) -> str:
    seeds = [f"{os.environ.get('P2PCARDS_SEED', 'field')} {n}" for n in range(deals)]
    with ProcessPoolExecutor() as pool:
        sides = [pool.map(play, seeds, [side] * deals) for side in (0, 1)]
        leads = [mean(both) for both in zip(*sides, strict=True)]
    return f"{with_error(leads)} points a deal, in {deals} deals from both sides"


class _OurBot:
    """A hard bot at a `Tabletop`."""

    def __init__(self, rules: type[Game], table: Tabletop, name: str, seed: str) -> None:
        self._bot = rules.bot(Level.HARD, Random(f"{seed} {name}"), ())
        self._table = table
        self._name = name
        self._heard = 0

    def choose(self) -> Plan:
        events = self._table.heard_by(self._name)
        for event in events[self._heard :]:
            self._bot.notice(event)
        self._heard = len(events)
        plan = self._bot.choose(self._table.view(self._name))
        assert plan
        return plan


def _picked(plan: Plan) -> list[Face]:
    return faces_of([plan.move.card] if plan.move.card else plan.cards)


def _hearts_number(face: Face) -> int:
    return 4 * (rank(face) - 2) + ["clubs", "diamonds", "hearts", "spades"].index(suit(face))


def _hearts_deal(seed: str, side: int) -> float:
    """How many points fewer each of our two bots takes than each of theirs.

    ISMCTS cannot play the passing, in which it crashes. So its seats pass their highest cards.
    """
    import pyspiel

    random = Random(seed)
    deck = random.sample(DECK, len(DECK))
    table = Tabletop(Hearts, _NAMES, options={"target": 1}, deck=deck)
    ours = {name: _OurBot(Hearts, table, name, seed) for name in _NAMES[side::2]}
    state = pyspiel.load_game("hearts").new_initial_state()
    state.apply_action(state.string_to_action("Left"))
    for n in range(len(deck)):
        state.apply_action(_hearts_number(deck[n % 4 * 13 + n // 4]))
    for name in _NAMES:
        highest = sorted(faces_of(table.view(name).hand), key=_hearts_number)[-3:]
        passed = _picked(ours[name].choose()) if name in ours else highest
        table.play(name, "pass", cards=passed)
        for face in passed:
            state.apply_action(_hearts_number(face))
    evaluator = pyspiel.RandomRolloutEvaluator(1, random.getrandbits(30))
    policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    theirs = pyspiel.ISMCTSBot(
        random.getrandbits(30), evaluator, _EXPLORATION, _SIMULATIONS, -1, policy, False, False
    )
    faces = {_hearts_number(face): face for face in DECK}
    while not state.is_terminal():
        name = _NAMES[state.current_player()]
        (face,) = _picked(ours[name].choose()) if name in ours else [faces[theirs.step(state)]]
        table.play(name, "play", face)
        state.apply_action(_hearts_number(face))
        if not table.view().awaited:
            table.wait(1.8)
    return sum(-points if name in ours else points for name, points in table.scores.items()) / 2


def _gin_number(face: Face) -> int:
    return 13 * ["spades", "clubs", "diamonds", "hearts"].index(suit(face)) + low_rank(face) - 1


def _gin_deal(seed: str, side: int) -> float:
    """Our bot's points less theirs. After a knock, our engine lays out both hands at their best."""
    import pyspiel

    deck = Random(seed).sample(DECK, len(DECK))
    names = _NAMES[:2]
    table = Tabletop(GinRummy, names, options={"target": 1}, deck=deck, bots=names)
    ours = _OurBot(GinRummy, table, names[side], seed)
    game = pyspiel.load_game("gin_rummy")
    theirs = pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), 1 - side)
    state = game.new_initial_state()
    actions = {"take": _TAKE, "draw": _DRAW, "pass": _PASS}
    while table.winners is None:
        if state.is_chance_node():
            state.apply_action(_gin_number(deck.pop(0)))
        elif state.legal_actions() == [_DRAW]:  # both have passed, and our engine draws unasked
            state.apply_action(_DRAW)
        else:
            name = names[state.current_player()]
            plan = ours.choose() if name == names[side] else _their_plan(theirs, state, table, name)
            table.play(name, plan.move.name, plan.move.card)
            if plan.move.name != "knock":
                state.apply_action(actions.get(plan.move.name) or _gin_number(_picked(plan)[0]))
    return table.scores[names[side]] - table.scores[names[1 - side]]


def _their_plan(bot: Any, state: Any, table: Tabletop, name: str) -> Plan:
    """OpenSpiel lets a player throw back the card just taken. Ours then gets the next best."""
    view = table.view(name)
    action = bot.step(state)
    kind = {_TAKE: "take", _DRAW: "draw", _PASS: "pass", _KNOCK: "knock"}.get(action, "discard")
    plans = [Plan(move) for move in view.moves if move.name == kind]
    plans = plans or [Plan(move) for move in view.moves]
    named = [plan for plan in plans if [*map(_gin_number, _picked(plan))] == [action]]
    return _least_deadwood(named or plans, faces_of(view.hand))


def _least_deadwood(plans: Sequence[Plan], hand: Sequence[Face]) -> Plan:
    return min(plans, key=lambda plan: deadwood(hand, *_picked(plan)))
