"""The lobby's games, and adding, checking and removing their packs."""

import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import trio

from p2pcards.errors import UserError
from p2pcards.language import Phrase
from p2pcards.packs import adding
from p2pcards.packs.folder import origin_of
from p2pcards.packs.pictures import pictures_on

from .commands import TrustPack
from .games import game_info, glimpse, installed_games
from .laptop import Laptop
from .snapshot import Action, GameTile, PackQuestion

_SECONDS_TO_CHECK = 5
_MOST_LINES_REPORTED = 12
_question_numbers = count(1)


@dataclass
class _Offer:
    """A pack that has been copied aside, and waits for the owner's yes."""

    scratch: Path
    source: Path
    question: PackQuestion
    is_trusted: bool = False  #: They have said yes once, and are asked whether to replace a pack.


@dataclass
class Shelf:
    """The installed games. Adding a pack asks the same questions as `pack add` does."""

    laptop: Laptop
    _offer: _Offer | None = None

    @property
    def question(self) -> PackQuestion | None:
        return self._offer.question if self._offer else None

    def tiles(self) -> tuple[GameTile, ...]:
        """Finding a game's faces runs its code, which is spared where they are not drawn."""
        return tuple(
            GameTile(
                game_info(book),
                faces := glimpse(book).faces if self.laptop.is_on_page else (),
                pictures_on(faces, book.game).addresses,
                is_own=self._own_pack(book.game.id) is not None,
            )
            for book in installed_games(self.laptop.registry)
        )

    def offer(self, given: Path) -> None:
        self.drop_offer()
        scratch = Path(tempfile.mkdtemp())
        try:
            with adding.explained(given):
                source = adding.set_aside(given, scratch)
            if source is None:
                raise adding.needs_installing(given)
            sentence = Phrase("Do you trust {name}?", name=origin_of(source))
            question = _question(sentence, adding.WARNING, Phrase("I trust it: add it"))
            self._offer = _Offer(scratch, source, question)
        finally:
            if self._offer is None:
                shutil.rmtree(scratch, ignore_errors=True)

    def agree(self, number: int) -> tuple[Phrase, ...]:
        """Add the pack, unless there is one more question. Returns what to report."""
        offer = self._offer
        if offer is None or offer.question.agree.command != TrustPack(number):
            raise no_longer_listed()
        home = self.laptop.home.path
        asked = offer.question
        try:
            with adding.explained(offer.source):
                earlier = adding.earlier_copy(offer.source, home)
                if earlier and earlier.name != offer.source.name and not offer.is_trusted:
                    self._ask_to_replace(offer, earlier)
                    return ()
                _pack, news = adding.copy_in(offer.source, earlier, home)
                return tuple(news)
        except UserError as error:
            return (error.text,)
        finally:
            if offer.question is asked:
                self.drop_offer()
            self.laptop.registry.reload()  # trying the pack has imported the others from elsewhere

    def drop_offer(self) -> None:
        if self._offer:
            shutil.rmtree(self._offer.scratch, ignore_errors=True)
            self._offer = None

    def remove(self, game: str) -> tuple[Phrase, ...]:
        path = self._own_pack(game)
        if path is None:
            raise no_longer_listed()
        news = adding.take_out(path, self.laptop.home.path)
        self.laptop.registry.reload()
        return (news,)

    async def check(self, game: str) -> tuple[Phrase, ...]:
        """It runs as a process of its own, since a faulty game may never stop."""
        target = self._own_pack(game) or self.laptop.registry.rulebook(game).game.id
        arguments = ["pack", "check", str(target), "--seconds", str(_SECONDS_TO_CHECK)]
        done = await trio.run_process(
            [sys.executable, "-m", "p2pcards", *arguments],
            capture_stdout=True,
            stderr=subprocess.STDOUT,
            check=False,
        )
        lines = done.stdout.decode(errors="replace").splitlines()[-_MOST_LINES_REPORTED:]
        return tuple(Phrase("{why}", why=line) for line in lines)

    def _ask_to_replace(self, offer: _Offer, earlier: Path) -> None:
        sentence = Phrase("That is another copy of {name}. Replace it?", name=origin_of(earlier))
        offer.question = _question(sentence, None, Phrase("Replace it"))
        offer.is_trusted = True

    def _own_pack(self, game: str) -> Path | None:
        """The pack in the player's folder that brings a game."""
        packs = self.laptop.registry.packs.values()
        return next((pack.path for pack in packs if game in pack.games), None)


def no_longer_listed() -> UserError:
    return UserError("That is no longer on the list.")


def _question(sentence: Phrase, warning: Phrase | None, yes: Phrase) -> PackQuestion:
    return PackQuestion(sentence, warning, Action(yes, TrustPack(next(_question_numbers))))
