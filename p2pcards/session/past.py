"""The finished games in a player's folder, and stepping through one of them."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count
from pathlib import Path

from p2pcards import limits
from p2pcards.api import Text
from p2pcards.engine.view import Replay
from p2pcards.errors import UserError
from p2pcards.formats.spec import SUFFIX, BadFileError, SavedGame
from p2pcards.formats.versions import read_saved
from p2pcards.gamelog.verify import Examination, examine
from p2pcards.language import Phrase
from p2pcards.packs.registry import PackRegistry
from p2pcards.storage.home import Home
from p2pcards.text import clean

from .describe_view import describe_view
from .games import game_info
from .snapshot import History, PastGame, ReplaySnapshot, Tally, Totals, message_of

_MOST_LISTED = 100
_MOST_NEWS = 100


class ReplayReader:
    """Gives a finished game as it was at any step.

    A game has several parts if the table had to go on with a new deal. Their steps are numbered
    straight through.
    """

    def __init__(self, examination: Examination, registry: PackRegistry) -> None:
        matches = [ledger.match for ledger in (*examination.earlier, examination.ledger)]
        self.info = game_info(registry.rulebook(matches[-1].rules.id))
        self._parts = [Replay(match) for match in matches]
        self.steps = sum(map(len, self._parts))

    def at(self, step: int) -> ReplaySnapshot:
        """With the latest news up to there. A step beyond either end gives that end."""
        step = step_in_part = max(0, min(step, self.steps - 1))
        for replay in self._parts:
            if step_in_part < len(replay):
                break
            step_in_part -= len(replay)
        replay.go_to(step_in_part)
        return self._describe(replay, step, max(0, replay.told - _MOST_NEWS))

    def all_steps(self) -> Iterator[ReplaySnapshot]:
        """From the first to the last, each with only the news since the one before."""
        steps = count()
        for replay in self._parts:
            told = 0
            for step_in_part in range(len(replay)):
                replay.go_to(step_in_part)
                yield self._describe(replay, next(steps), told)
                told = replay.told

    def _describe(self, replay: Replay, step: int, first_event: int) -> ReplaySnapshot:
        has_gone_on = first_event == 0 and replay is not self._parts[0]
        news = [Text("went-on")] if has_gone_on else []
        news += map(message_of, replay.events(first_event))
        view = describe_view(replay.view, may_move=False)
        return ReplaySnapshot(self.info, step, self.steps, view, tuple(news))


def finished_files(home: Home) -> list[Path]:
    """From the oldest on, since their names begin with the time."""
    return sorted(file for file in home.finished.glob("[!.]*") if file.suffix.lower() == SUFFIX)


def read_finished(file: Path) -> SavedGame:
    try:
        return read_saved(limits.read_limited(file, limits.SAVED_GAME))
    except OSError as error:
        raise UserError(
            "Cannot read {file}: {why}. p2pcards history lists your games.",
            file=str(file),
            why=error.strerror,
        ) from None
    except BadFileError as error:
        raise BadFileError(f"{file} fails the check. {error}") from None


def history(home: Home, registry: PackRegistry) -> History:
    """A game that cannot be read is listed by its name, and says why when it is opened."""
    games = [_listed(file, registry) for file in reversed(finished_files(home))]
    by_title: dict[str, list[PastGame]] = {}
    for game in games:
        if game.scores:
            by_title.setdefault(game.title, []).append(game)
    groups = sorted(by_title.values(), key=len, reverse=True)
    totals = [_totals(Text("{title}", title=group[0].title), group) for group in groups]
    if len(groups) > 1:
        totals.insert(0, _totals(Phrase("All games"), list(chain(*groups))))
    return History(tuple(games[:_MOST_LISTED]), tuple(totals))


def when_saved(file: Path) -> str:
    """The day and the time of day, if the file still has the name that it was given."""
    named = re.match(r"(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)", file.name)
    return "{} {}:{}".format(*named.groups()) if named else "?"


def open_replay(
    file: Path, registry: PackRegistry, on_percent: Callable[[int], object] = lambda percent: None
) -> ReplayReader:
    """This plays the game through, which takes about a second for each deal. Raises `PackError`."""
    saved = read_finished(file)
    done = count(1)

    def note_record() -> None:
        records = next(done)
        percent = 100 * records // saved.length
        if percent > 100 * (records - 1) // saved.length:
            on_percent(percent)

    examination = examine(saved, registry, note_record)
    raise_findings(file, examination)
    return ReplayReader(examination, registry)


def raise_findings(file: Path, examination: Examination) -> None:
    if examination.findings:
        raise BadFileError(f"{file} fails the check. " + " ".join(examination.findings))


def _listed(file: Path, registry: PackRegistry) -> PastGame:
    try:
        saved = read_finished(file)
    except (UserError, BadFileError):
        return PastGame(file.name, "?", clean(file.name), (), ())
    book = registry.rulebooks.get(saved.spec.game)
    title = book.game.title if book else clean(saved.spec.game)
    scores = tuple((clean(name), score) for name, score in saved.scores)
    winners = tuple(map(clean, saved.winners))
    return PastGame(file.name, when_saved(file), title, winners, scores)


def _totals(title: Text, games: Sequence[PastGame]) -> Totals:
    played = Counter(name for game in games for name, _score in game.scores)
    won = Counter(name for game in games for name in game.winners)
    ranking = sorted(played, key=lambda name: (-won[name], -played[name], name))
    tallies = tuple(Tally(name, played[name], won[name]) for name in ranking)
    return Totals(title, len(games), tallies)
