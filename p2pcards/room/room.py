"""What a room's keeper tells the others: who is here, and what they will play."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from p2pcards.api import Level
from p2pcards.formats.fields import (
    MAX_SEATS,
    GuestId,
    Options,
    Pace,
    Signature,
    free_name,
    typed_name,
)
from p2pcards.text import clean
from p2pcards_protocol.entry import owns_card_key
from p2pcards_protocol.wire import Count, Fields, Hash, Key, Line

#: `busy` is still looking at the last game. `unfit` lacks the table's rules, and `checking` has yet
#: to say whether it has them.
Readiness = Literal["ready", "busy", "checking", "unfit", "watching"]
MAX_ATTENDEES = 32
MAX_ONLOOKERS = 32
_MAX_WINNERS = 64
_MAX_SEATING = 64
#: Who has won a table's games and how often, from the most down.
Wins = Annotated[tuple[tuple[Line, Count], ...], Meta(max_length=_MAX_WINNERS)]
_LINK = re.compile(r"http://[0-9]{1,3}(\.[0-9]{1,3}){3}:[0-9]{1,5}")
_BOT_NAMES = ("Robo", "Chip", "Pixel", "Bolt", "Gizmo", "Sprocket", "Widget", "Dot", "Zippy")


class Guest(Fields, frozen=True):
    """Someone who plays in a browser."""

    id: GuestId
    name: Line
    is_away: bool = False


class Attendee(Fields, frozen=True):
    """A laptop in the room, named after whoever sits at it, and its guests."""

    key: Key
    card_key: Key
    proof: Signature
    name: Line
    readiness: Readiness
    plays: bool = True  #: False if it only serves guests.
    guests: Annotated[tuple[Guest, ...], Meta(max_length=MAX_SEATS)] = ()
    link: Line = ""  #: The address of its page, with no code or secret.
    #: The browsers that only watch, such as a TV.
    onlookers: Annotated[tuple[Guest, ...], Meta(max_length=MAX_ONLOOKERS)] = ()

    @property
    def can_play(self) -> bool:
        return self.readiness in ("ready", "busy")

    @property
    def names(self) -> dict[bytes, str]:
        """Of the laptop and all its browsers, by their ids."""
        browsers = (*self.guests, *self.onlookers)
        return {self.key: self.name, **{browser.id: browser.name for browser in browsers}}

    @property
    def people(self) -> list[bytes]:
        """Those who want a seat."""
        guests = [guest.id for guest in self.guests]
        return [self.key, *guests] if self.plays else guests

    def renamed(self, known: dict[bytes, str], taken: set[str]) -> "Attendee":
        """A copy in which each person has their `known` name, or else a free one.

        All these names are added to `taken`.
        """
        names = {}
        for person, wish in self.names.items():
            names[person] = known.get(person) or typed_name(wish, taken)
            taken.add(names[person])
        guests = tuple(replace(guest, name=names[guest.id]) for guest in self.guests)
        onlookers = tuple(replace(each, name=names[each.id]) for each in self.onlookers)
        return replace(self, name=names[self.key], guests=guests, onlookers=onlookers)


class Player(Fields, frozen=True):
    """Someone who would get a seat."""

    person: bytes
    laptop: bytes
    name: str


class BotSpec(Fields, frozen=True):
    """A bot that will play, if there is a seat left for it."""

    name: Line
    level: Level = Level.NORMAL


class Rules(Fields, frozen=True):
    """The game that the room is set for."""

    game: Line
    title: Line
    options: Options
    packs: Annotated[tuple[Line, ...], Meta(max_length=64)]
    fingerprint: Hash


class Room(Fields, frozen=True, dict=True, cache_hash=True):
    """A waiting room, as its keeper last described it. Attendees stay in their order of arrival."""

    name: Line
    keeper: Key
    rules: Rules
    pace: Pace = 1.0
    games: Count = 0  #: How many it has finished.
    in_game: bool = False  #: Whether the keeper is playing one.
    epoch: Count = 0  #: How often its keeper has changed.
    attendees: Annotated[tuple[Attendee, ...], Meta(max_length=MAX_ATTENDEES)] = ()
    bots: Annotated[tuple[BotSpec, ...], Meta(max_length=MAX_SEATS)] = ()
    wanted: Count = 0  #: Start as soon as this many people are seated.
    wins: Wins = ()
    #: The names of people and bots, in the order of seats that was chosen for them.
    seating: Annotated[tuple[Line, ...], Meta(max_length=_MAX_SEATING)] = ()

    @property
    def rank(self) -> tuple[int, bool, int, int, bytes]:
        """When two keepers meet, the higher one stays."""
        return self.games, self.in_game, len(self.attendees), -self.epoch, self.keeper

    @property
    def players(self) -> list[Player]:
        return [
            Player(person, attendee.key, attendee.names[person])
            for attendee in self.attendees
            for person in attendee.people
            if attendee.can_play
        ]

    def lineup(self, seats: int) -> list[Player | BotSpec]:
        """Those who would get one of so many seats, in their order, and then those who would not.

        People get seats before bots do. Whoever is not in the `seating` comes after those who are.
        """
        places = {name: place for place, name in enumerate(self.seating)}
        everyone: list[Player | BotSpec] = [*self.players, *self.bots]
        everyone.sort(key=lambda each: places.get(each.name, len(places)))
        people_first = sorted(everyone, key=lambda each: isinstance(each, BotSpec))
        left_over = people_first[seats:]
        return sorted(everyone, key=lambda each: each in left_over)

    def with_seating(self, names: Sequence[str]) -> "Room":
        return replace(self, seating=tuple(names[:_MAX_SEATING]))

    @cached_property
    def names(self) -> Mapping[bytes, str]:
        """Of all laptops and guests, by their ids."""
        return {id: name for attendee in self.attendees for id, name in attendee.names.items()}

    @property
    def links(self) -> list[str]:
        """Where a browser can sit down. Only what has the form of our own links is passed on."""
        return [a.link for a in self.attendees if a.can_play and _LINK.fullmatch(a.link)]

    def cleaned(self) -> "Room":
        """A copy with no control codes in its texts."""
        rules = self.rules
        options = tuple(
            (clean(k), clean(v, 200) if isinstance(v, str) else v) for k, v in rules.options
        )
        packs = tuple(map(clean, rules.packs))
        taken: set[str] = set()
        return replace(
            self,
            name=clean(self.name, 24),
            rules=Rules(clean(rules.game), clean(rules.title), options, packs, rules.fingerprint),
            attendees=tuple(attendee.renamed({}, taken) for attendee in self.attendees),
            bots=tuple(replace(bot, name=free_name(bot.name)) for bot in self.bots),
            wins=tuple((free_name(name), count) for name, count in self.wins),
        )

    def after_game(self, number: int, winners: Collection[str]) -> "Room":
        """Count a finished game and its winners, unless that has been done."""
        if number <= self.games:
            return self
        wins = Counter(dict(self.wins)) + Counter(winners)
        return replace(self, games=number, wins=tuple(wins.most_common(_MAX_WINNERS)))

    def with_attendees(
        self,
        present: dict[bytes, Attendee],
        seat_names: Mapping[bytes, str] = {},
        removed: Collection[bytes] = (),
    ) -> "Room":
        """Seat those who are here, under names that tell them apart.

        They keep their names, except that a name in the current game goes with its seat. Between
        games, an `Ann 2` becomes `Ann` if no Ann is left: that was her, before her laptop
        restarted.
        """
        before = {each.key: each for each in self.attendees if each.key in present}
        keys = [*before, *(key for key in present if key not in before)]
        keys = [key for key in keys if key not in removed]
        staying = [present[key] for key in keys if _may_stay(present[key], before.get(key))]
        ids = {id for attendee in staying for id in attendee.names}
        others = {id: name for id, name in self.names.items() if name not in seat_names.values()}
        known = {id: name for id, name in {**others, **seat_names}.items() if id in ids}
        if not seat_names:
            wishes = {id: wish for each in staying for id, wish in each.names.items()}
            in_use = list(known.values())
            known = {
                id: n for id, n in known.items() if not _can_drop_number(n, wishes[id], in_use)
            }
        taken = {*known.values(), *seat_names.values(), *(bot.name for bot in self.bots)}
        unwelcome = set(removed)
        attendees = []
        for attendee in staying[:MAX_ATTENDEES]:
            guests = tuple(guest for guest in attendee.guests if guest.id not in unwelcome)
            unwelcome.update(guest.id for guest in guests)  # nobody sits at two laptops
            attendees.append(replace(attendee, guests=guests).renamed(known, taken))
        return replace(self, attendees=tuple(attendees))

    def without(self, laptops: Collection[bytes]) -> "Room":
        return replace(self, attendees=tuple(a for a in self.attendees if a.key not in laptops))

    def with_bot(self, level: Level) -> "Room":
        taken = [*self.names.values(), *(bot.name for bot in self.bots)]
        wish = next((name for name in _BOT_NAMES if name not in taken), _BOT_NAMES[0])
        return replace(self, bots=(*self.bots, BotSpec(free_name(wish, taken), level)))


def _can_drop_number(name: str, wish: str, in_use: Collection[str]) -> bool:
    stem, _, number = name.rpartition(" ")
    is_numbered = name != wish and number.isdecimal() and wish.startswith(stem)
    return is_numbered and typed_name(wish, in_use) == wish


def _may_stay(attendee: Attendee, before: Attendee | None) -> bool:
    if before and (before.card_key, before.proof) == (attendee.card_key, attendee.proof):
        return True
    is_sure = attendee.readiness != "checking"
    return is_sure and owns_card_key(attendee.key, attendee.card_key, attendee.proof)
