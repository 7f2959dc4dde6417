"""What every front end is given, at a real table of one laptop, on the mock clock."""

from typing import get_args

import pytest
import trio

from p2pcards.api import Event, Face, Game, Level, Offer, Role
from p2pcards.errors import UserError
from p2pcards.language import Phrase
from p2pcards.session import commands
from p2pcards.session.client import Client
from p2pcards.session.laptop import TablePlan
from p2pcards.session.participant import Participant
from p2pcards.session.snapshot import GameStarted, Notice, Outcome
from tests.support.seam import laptop_with, sit_down
from tests.support.stored import example


class Catching(Game):
    id = title = "catching"
    players = range(1, 2)
    keys = {"catch": "Catch"}

    async def play(self):
        (seat,) = self.table.seats
        await self.table.ask(Offer(seat, "catch", role=Role.CATCH, delay=2))
        seat.score = 1
        self.table.say("caught", seat)


class BadHint(Catching):
    async def play(self):
        (seat,) = self.table.seats
        seat.hand.fill([Face("1")])
        await self.table.ask(Offer(seat, "play", seat.hand, hint=lambda face: 1 / 0, delay=2))


async def start(home, nursery, rules):
    plan = TablePlan(rules.id, {}, solo=True, players=1)
    ann = await sit_down(nursery, laptop_with(home, rules), plan)
    await ann.until(lambda game: game.view.awaited)
    return ann


@pytest.fixture
async def ann(home, nursery):
    return await start(home, nursery, Catching)


async def catch_and_finish(ann):
    await trio.sleep(2.1)
    ann.do(commands.Catch())
    await ann.until(lambda game: game.outcome)


def wakings(ann, nursery):
    """The time and the game at each of a follower's calls, as they come."""
    seen = []
    follow = ann.client.follow
    nursery.start_soon(follow, lambda now, _: seen.append((trio.current_time(), now.table.game)))
    return seen


async def test_several_front_ends_follow_one_table_and_each_hears_all(ann, nursery, autojump_clock):
    early, late = [], []
    nursery.start_soon(ann.client.follow, lambda _, events: early.extend(events))
    await catch_and_finish(ann)
    nursery.start_soon(ann.client.follow, lambda _, events: late.extend(events))
    await trio.sleep(1)
    assert [type(event) for event in early] == [GameStarted, Event, Outcome]
    assert late == early


async def test_a_follower_is_woken_when_a_delayed_offer_opens_and_not_by_heartbeats(
    ann, nursery, autojump_clock
):
    began = trio.current_time()
    await trio.sleep(1)
    seen = wakings(ann, nursery)
    await trio.sleep(15)
    assert [len(game.view.moves) for _at, game in seen] == [0, 1]
    assert seen[1][0] - began == pytest.approx(2, abs=0.01)


async def test_a_change_outside_the_log_shows_soon_even_right_after_a_snapshot(ann, autojump_clock):
    await trio.sleep(1)  # for the game's first record, which would be shown at once
    owner = ann.session.owner
    owner.refresh()
    began = trio.current_time()
    owner.person.notices.append(Phrase("Not so fast."))
    ann.session.wake()
    await owner.feed.until(lambda: isinstance(owner.feed.events[-1], Notice))
    assert trio.current_time() - began == pytest.approx(0.1, abs=0.01)


async def test_a_follower_is_woken_when_catching_is_locked_and_unlocked(
    ann, nursery, autojump_clock
):
    seen = wakings(ann, nursery)
    await trio.sleep(0.2)
    with pytest.raises(UserError, match="Too early"):
        ann.do(commands.Catch())
    await trio.sleep(10)
    locked = [at for at, game in seen if game.calls[0].is_locked]
    assert seen[-1][0] - locked[0] == pytest.approx(3, abs=0.01)
    assert not seen[-1][1].calls[0].is_locked


@pytest.mark.parametrize(
    ("game", "enough"), [("uno-flip", 12), ("gin-rummy", 12), ("stadt-land-flip", 3)]
)
async def test_what_is_kept_between_snapshots_is_never_stale(
    game, enough, home, nursery, autojump_clock
):
    laptop = laptop_with(home)
    values = laptop.registry.rulebook(game).choose({}, ["en"])
    ann = await sit_down(nursery, laptop, TablePlan(game, values, bots=1, solo=True, players=1))
    kept = ann.session.owner
    views = []

    def is_done():
        fresh = Participant(kept.table, kept.person, kept.now, kept.wake)
        fresh.refresh()
        kept.refresh()
        assert fresh.snapshot == kept.snapshot
        views.append(ann.game and ann.game.view)
        plain = [m for m in views[-1].moves if not (m.takes_text or m.is_aside)] if ann.game else []
        if plain and len(views) % 3 == 0:
            ann.move(plain[0].id)
        return asks() > enough or (ann.game and ann.game.outcome)

    def asks():
        return len({view.ask for view in views if view})

    await ann.session.until(is_done)
    assert asks() > 3


async def test_a_pack_that_fails_in_a_view_ends_the_game_with_nobody_looking(
    home, nursery, autojump_clock
):
    ann = await start(home, nursery, BadHint)
    await trio.sleep(10)
    assert ann.game.outcome.failed


async def test_a_snapshot_stays_as_it_was_taken(ann, autojump_clock):
    before = ann.game
    await catch_and_finish(ann)
    assert [each.view.seats[0].score for each in (before, ann.game)] == [0, 1]
    with pytest.raises(AttributeError, match="immutable"):
        before.view.ask = 7


async def test_hammering_the_catch_key_keeps_it_locked(ann, autojump_clock):
    for _ in range(50):
        with pytest.raises(UserError, match="locked"):
            ann.do(commands.Catch())
        await trio.sleep(0.1)
    assert ann.game.view.moves
    await trio.sleep(1)
    await catch_and_finish(ann)
    assert ann.game.outcome.scores == {"Ann": 1}


OWNERS = commands.LobbyCommand | commands.LaptopCommand | commands.OwnerCommand
NOT_FOR_WATCHERS = {
    **dict.fromkeys(get_args(OWNERS), "Only whoever sits at the laptop"),
    **dict.fromkeys(get_args(commands.RoomCommand), "Only whoever opened the table"),
    **dict.fromkeys(get_args(commands.DoorCommand | commands.SeatCommand), "Only players"),
    **dict.fromkeys(get_args(commands.VoteCommand), "Only players"),
}


async def test_a_watcher_s_commands_are_refused_by_the_union_that_they_are_in(ann, autojump_clock):
    watcher = Client(ann.client.program, ann.session.guests.watcher)
    before = ann.client.snapshot
    for kind, refusal in NOT_FOR_WATCHERS.items():
        with pytest.raises(UserError, match=refusal):
            watcher.do(example(kind))
    assert ann.client.snapshot == before
    assert {*NOT_FOR_WATCHERS, *get_args(commands.OpenCommand)} == set(get_args(commands.Command))


def test_every_command_is_in_the_union():
    kinds = [kind for name, kind in vars(commands).items() if not name.startswith("_")]
    own = [
        kind for kind in kinds if isinstance(kind, type) and kind.__module__ == commands.__name__
    ]
    assert set(own) == set(get_args(commands.Command))


@pytest.mark.parametrize(
    ("json", "command"),
    [
        ({"do": "remove", "text": "Ben"}, commands.Remove("Ben")),
        ({"event": "motion", "do": "stop", "text": ""}, commands.Stop()),
        ({"do": "admit", "text": None}, commands.Admit()),
        ({"do": "level", "name": "Robo", "level": "hard"}, commands.SetLevel("Robo", Level.HARD)),
    ],
)
def test_a_command_is_read_from_json(json, command):
    assert commands.read_command(json) == command


@pytest.mark.parametrize(
    ("json", "refusal"),
    [
        ({}, "no such command"),
        ({"do": ["say"]}, "no such command"),
        ({"do": "dance"}, r"There are: .*\bsay\b.*quit\.$"),
        ({"do": "say", "text": 5}, "malformed: Expected `str`, got `int`"),
        ({"do": "level", "name": "Robo"}, "malformed: .* `level`"),
        ({"do": "make-move", "move": "x", "ask": 1, "cards": [True]}, "malformed"),
        ({"do": "say", "\ud800": 1}, "malformed"),
    ],
)
def test_an_unknown_or_malformed_command_is_refused_with_its_cause(json, refusal):
    with pytest.raises(UserError, match=refusal):
        commands.read_command(json)
