"""The lobby: the tables in the room, and all else that can be done away from one."""

from dataclasses import dataclass
from pathlib import Path

import trio

from p2pcards.api import Level, Text
from p2pcards.errors import UserError
from p2pcards.language import Phrase
from p2pcards.net.discovery.discovery import FoundTable
from p2pcards.net.listing import Listing

from .files import UnfinishedGame, give_up
from .finding import not_an_address, parse_address
from .games import default_bots, game_info, installed_games
from .laptop import Laptop, TablePlan
from .past import ReplayReader, past_games
from .snapshot import LobbySnapshot, NearbyTable, PastGame, ReplaySnapshot, UnfinishedRow

#: After so many seconds with no table, the lobby says what to try.
_PATIENCE = 4


@dataclass
class Lobby:
    """One stay in the lobby. A method that takes a row's id raises `UserError` if it has gone."""

    laptop: Laptop
    _past_games: tuple[PastGame, ...] = ()
    _reader: ReplayReader | None = None
    _replay: ReplaySnapshot | None = None

    def __post_init__(self) -> None:
        self._since = trio.current_time()
        self._unfinished = self.laptop.unfinished()

    def describe(self) -> LobbySnapshot:
        laptop = self.laptop
        return LobbySnapshot(
            tables=tuple(self._nearby(table.listing) for table in laptop.discovery.tables),
            why_no_table=self._why_no_table(),
            unfinished=tuple(UnfinishedRow(game.id, game.label) for game in self._unfinished),
            games=tuple(map(game_info, installed_games(laptop.registry))),
            last_game=laptop.settings.game,
            past_games=self._past_games,
            replay=self._replay,
        )

    # Tables

    def table(self, id: str) -> FoundTable:
        for table in self.laptop.discovery.tables:
            if table.listing.table.hex() == id:
                return table
        raise _gone()

    def address(self, typed: str) -> str:
        """A table's waiting room shows its address after `p2pcards join`, so that may come too."""
        address = typed.removeprefix("p2pcards join ")
        if parse_address(address) is None:
            raise not_an_address(typed)
        return address

    def usual_plan(self, game: str, *, solo: bool) -> TablePlan:
        bots = default_bots(self.laptop.registry.rulebook(game).game) if solo else 0
        return TablePlan(game, self.laptop.remembered(game), solo=solo, bots=bots)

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
        advice = Phrase(
            "No table yet: open one! If a friend has, check that you share a Wi-Fi, type its"
            " address below, or run: p2pcards doctor"
        )
        no_mdns = Phrase("mDNS could not start; broadcast is used.")
        return (advice, no_mdns) if discovery.mdns_failure else (advice,)

    # Unfinished games

    def unfinished_game(self, id: str) -> UnfinishedGame:
        for game in self._unfinished:
            if game.id == id:
                return game
        raise _gone()

    def give_up(self, id: str) -> None:
        give_up(self.laptop.home, self.unfinished_game(id))
        self._unfinished = self.laptop.unfinished()

    # Finished games

    def list_past_games(self) -> None:
        self._past_games = past_games(self.laptop.home, self.laptop.registry)

    def past_file(self, id: str) -> Path:
        """Only a file that was listed can be named, so no id leads out of the folder."""
        if not any(game.id == id for game in self._past_games):
            raise _gone()
        return self.laptop.home.finished / id

    def open_replay(self, reader: ReplayReader) -> None:
        self._reader = reader
        self.show_step(0)

    def show_step(self, step: int) -> None:
        self._replay = self._reader.at(step) if self._reader else None

    def close_replay(self) -> None:
        self._reader = self._replay = None


def listed_players(listing: Listing) -> Text:
    """Who is at a table, as far as the table tells strangers."""
    if listing.private:
        return Phrase("private")
    if listing.players:
        return Text("{names}", names=listing.players)
    return Phrase("{n} {n:person|people}", n=listing.people)


def _gone() -> UserError:
    return UserError("That is no longer on the list.")
