"""The lobby: the tables in the room, and all else that can be done away from one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

import trio

from p2pcards.api import Level, Text
from p2pcards.language import Phrase
from p2pcards.net.discovery.discovery import FoundTable
from p2pcards.net.listing import Listing
from p2pcards.room.admissions import Policy
from p2pcards.text import clean

from .commands import ForgetWord
from .files import UnfinishedGame, give_up
from .finding import not_an_address, parse_address
from .games import default_bots, pack_problems
from .laptop import Laptop, TablePlan
from .past import ReplayReader, history, open_replay
from .shelf import Shelf, no_longer_listed
from .snapshot import History, LobbySnapshot, NearbyTable, OwnWord, ReplaySnapshot, UnfinishedRow

#: After so many seconds with no table, the lobby says what to try.
_PATIENCE = 4
_MOST_WORDS = 500


@dataclass
class Lobby:
    """One stay in the lobby. A method that takes a row's id raises `UserError` if it has gone."""

    laptop: Laptop
    #: This laptop's key at the table that it has just left. Its own listing takes a while to fade.
    last_key: bytes = b""
    _history: History | None = None
    _words: tuple[OwnWord, ...] | None = None
    _reader: ReplayReader | None = None
    _replay: ReplaySnapshot | None = None

    def __post_init__(self) -> None:
        self.laptop.registry.refresh()
        self.shelf = Shelf(self.laptop)
        self._since = trio.current_time()
        self._unfinished = self.laptop.unfinished()

    def close(self) -> None:
        self.shelf.drop_offer()

    def describe(self) -> LobbySnapshot:
        laptop = self.laptop
        listings = (table.listing for table in laptop.discovery.tables)
        return LobbySnapshot(
            tables=tuple(self._nearby(each) for each in listings if each.key != self.last_key),
            why_no_table=self._why_no_table(),
            unfinished=tuple(UnfinishedRow(game.id, game.label) for game in self._unfinished),
            games=self.shelf.tiles(),
            last_game=laptop.settings.game,
            pack_problems=pack_problems(laptop.registry),
            pack_question=self.shelf.question,
            history=self._history,
            replay=self._replay,
            words=self._words,
        )

    # Tables

    def table(self, id: str) -> FoundTable:
        for table in self.laptop.discovery.tables:
            if table.listing.table.hex() == id:
                return table
        raise no_longer_listed()

    def address(self, typed: str) -> str:
        """A table's waiting room shows its address after `p2pcards join`, so that may come too."""
        address = typed.removeprefix("p2pcards join ")
        if parse_address(address) is None:
            raise not_an_address(typed)
        return address

    def table_plan(self, game: str, *, plays: bool | None, policy: Policy | None) -> TablePlan:
        return TablePlan(game, self.laptop.remembered(game), plays=plays, policy=policy)

    def solo_plan(self, game: str, level: Level, *, at_once: bool) -> TablePlan:
        """Remembered options are used only where the player sees them first."""
        laptop = self.laptop
        book = laptop.registry.rulebook(game)
        usual = book.choose({}, laptop.registry.languages, laptop.language)
        values = usual if at_once else laptop.remembered(game)
        bots = default_bots(book.game)
        return TablePlan(game, values, bots=bots, level=level, solo=True, players=int(at_once))

    def practice_plan(self, game: str) -> TablePlan:
        """A short game against easy bots, which starts at once."""
        registry = self.laptop.registry
        book = registry.rulebook(game)
        typed = {name: str(value) for name, value in book.game.practice_options.items()}
        values = book.choose(typed, registry.languages, self.laptop.language)
        bots = 1 if 2 in book.game.players else default_bots(book.game)
        return TablePlan(
            game, values, bots=bots, level=Level.EASY, solo=True, players=1, practice=True
        )

    def _nearby(self, listing: Listing) -> NearbyTable:
        verb = Phrase("Watch") if listing.playing else Phrase("Sit down")
        if any(game.table == listing.table for game in self._unfinished):
            verb = Phrase("Go back")
        elif not (listing.is_open or listing.private):
            verb = Phrase("Ask to join")
        return NearbyTable(
            id=listing.table.hex(),
            name=listing.name,
            title=listing.title,
            players=listed_players(listing),
            state=Phrase("playing") if listing.playing else Phrase("waiting"),
            verb=verb,
        )

    def _why_no_table(self) -> tuple[Phrase, ...]:
        discovery = self.laptop.discovery
        if discovery.other_versions:
            return (discovery.other_versions[0].text,)
        if trio.current_time() - self._since < _PATIENCE:
            return (Phrase("Looking for tables…"),)
        advice = Phrase("No table yet: open one! If a friend has, check that you share a Wi-Fi.")
        no_mdns = Phrase("mDNS could not start; broadcast is used.")
        return (advice, no_mdns) if discovery.mdns_failure else (advice,)

    # Unfinished games

    def unfinished_game(self, id: str) -> UnfinishedGame:
        for game in self._unfinished:
            if game.id == id:
                return game
        raise no_longer_listed()

    def give_up(self, id: str) -> None:
        give_up(self.laptop.home, self.unfinished_game(id))
        self._unfinished = self.laptop.unfinished()

    # Finished games

    async def read_history(self) -> tuple[()]:
        read = partial(history, self.laptop.home, self.laptop.registry)
        self._history = await trio.to_thread.run_sync(read, abandon_on_cancel=True)
        return ()

    def past_file(self, id: str) -> Path:
        """Only a file that was listed can be named, so no id leads out of the folder."""
        if not (self._history and any(game.id == id for game in self._history.latest)):
            raise no_longer_listed()
        return self.laptop.home.finished / id

    async def open_replay(self, file: Path, on_percent: Callable[[int], object]) -> tuple[()]:
        def tell(percent: int) -> None:
            trio.from_thread.check_cancelled()
            trio.from_thread.run_sync(on_percent, percent)

        read = partial(open_replay, file, self.laptop.registry, tell)
        self._reader = await trio.to_thread.run_sync(read, abandon_on_cancel=True)
        self.show_step(0)
        return ()

    def show_step(self, step: int) -> None:
        self._replay = self._reader.at(step) if self._reader else None

    def close_replay(self) -> None:
        self._reader = self._replay = None

    # The player's own words

    def read_words(self) -> None:
        self.laptop.registry.reload()
        self._words = tuple(islice(self._own_words(), _MOST_WORDS))

    def _own_words(self) -> Iterator[OwnWord]:
        registry = self.laptop.registry
        for each in registry.own_word_lists():
            texts = (book.texts.get(each.language, {}) for book in registry.rulebooks.values())
            names = (known[each.category] for known in texts if each.category in known)
            category = next(names, each.category)
            name = Text("{category} ({language})", category=category, language=each.language)
            for word in each.words() if callable(each.words) else each.words:
                forget = ForgetWord(each.language, each.category, word)
                yield OwnWord(clean(word), name, forget)


def listed_players(listing: Listing) -> Text:
    """Who is at a table, as far as the table tells strangers."""
    if listing.private:
        return Phrase("private")
    if listing.players:
        return Text("{names}", names=listing.players)
    return Phrase("{n} {n:person|people}", n=listing.people)
