"""The packs on this laptop. One that is broken is reported by name, and harms no other."""

import difflib
import importlib
import re
import sys
import sysconfig
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

import pluggy

from p2pcards.api import API_VERSION, Command, Game, HouseRule, PackError, WordList
from p2pcards.errors import PACK_ERRORS

from . import hookspecs
from .folder import import_path, origin_of, packs_in, state_of
from .options import UsageError, listing
from .rulebook import Rulebook, hash_source

_HOOKS = [name for name in vars(hookspecs) if name.startswith("p2pcards_")]


@dataclass
class Pack:
    """One plugin that loaded, and what it brought."""

    name: str
    origin: str  #: What to install to get it.
    games: list[str] = field(default_factory=list)
    house_rules: list[tuple[str, str]] = field(default_factory=list)  #: Game and option.
    word_lists: list[WordList] = field(default_factory=list)
    is_stock: bool = False
    path: Path | None = None  #: Where it is, if that is in the player's folder.


class PackRegistry:
    """Every pack on this laptop, and the games, word lists and commands that they offer."""

    def __init__(self, home: Path | None = None, extra: Path | None = None) -> None:
        """Load the installed packs, `extra` (a file or a package), and those in `home`."""
        self._home = home
        self.extra = extra
        self.problems: list[tuple[str, str]]  #: Each broken pack's name, and what is wrong.
        self.state = self._state()  #: It changes whenever the packs are loaded anew.
        self._load_packs()

    def refresh(self) -> bool:
        """Load the packs anew if they have changed, or the player's word files have.

        Returns whether it did.
        """
        has_changed = self._state() != self.state
        if has_changed:
            self.reload()
        return has_changed

    def reload(self) -> None:
        self.state = self._state()
        importlib.invalidate_caches()
        hash_source.cache_clear()
        for cached in ("word_lists", "languages", "commands"):
            vars(self).pop(cached, None)
        self._load_packs()
        self.load_all()  # now, because redirecting a hook's output is not safe in a thread

    def rulebook(self, game: str) -> Rulebook:
        if game not in self.rulebooks:
            broken = "".join(f" The pack {name} is broken: {why}" for name, why in self.problems)
            raise UsageError(
                "There is no game {game}. The games are: {all}.{broken}",
                game=repr(game),
                all=listing(self.rulebooks),
                broken=broken,
            )
        return self.rulebooks[game]

    def load_all(self) -> None:
        """Call the hooks that wait until they are needed, so that `problems` is complete."""
        _ = self.word_lists, self.commands

    @cached_property
    def word_lists(self) -> tuple[WordList, ...]:
        def keep(pack: Pack, item: object) -> None:
            pack.word_lists.append(_only(WordList, item))

        self._gather("p2pcards_word_lists", keep, folder=self._home and self._home / "words")
        return tuple(each for pack in self.packs.values() for each in pack.word_lists)

    def own_word_lists(self) -> list[WordList]:
        """Those that the packs offer only when they are told where the player keeps their own."""
        anyones: list[WordList] = []
        known_problems = list(self.problems)
        self._gather("p2pcards_word_lists", lambda _pack, it: anyones.append(it), folder=None)
        self.problems = known_problems
        return [each for each in self.word_lists if each not in anyones]

    @cached_property
    def languages(self) -> list[str]:
        return list(dict.fromkeys(each.language for each in self.word_lists))

    @cached_property
    def commands(self) -> dict[str, Command]:
        found: list[Command] = []
        self._gather("p2pcards_commands", lambda _, it: found.append(_only(Command, it)))
        return {command.name: command for command in reversed(found)}

    def _state(self) -> object:
        installed = _changed_at(Path(sysconfig.get_path("purelib")))
        if self._home is None:
            return installed
        return installed, state_of(self._home / "packs"), _changed_at(self._home / "words")

    def _load_packs(self) -> None:
        """If two games have one id, the first to load keeps it.

        The order is: the two main games, `extra`, other installed packs, the player's folder, and
        last the stock games, so that a player's own Hearts can replace ours.
        """
        self.packs: dict[str, Pack] = {}
        self.rulebooks: dict[str, Rulebook] = {}
        self.problems = []
        self._plugins = pluggy.PluginManager("p2pcards")
        self._plugins.add_hookspecs(hookspecs)
        found = entry_points()
        points = sorted(found.select(group="p2pcards"), key=lambda point: point.name)
        ours = [point for point in points if point.dist and point.dist.name == "p2pcards"]
        self._install(ours)
        if extra := self.extra:
            self._load(str(extra), origin_of(extra), partial(import_path, extra))
        self._install([point for point in points if point not in ours])
        for path in packs_in(self._home / "packs") if self._home else ():
            self._load(path.name, origin_of(path), partial(import_path, path), path)
        stock = list(found.select(group="p2pcards_stock"))
        self._install(stock)
        for point in (point for point in stock if point.name in self.packs):
            self.packs[point.name].is_stock = True
        self._gather("p2pcards_games", self._add_game)
        self._gather("p2pcards_house_rules", self._add_house_rule)

    def _install(self, points: list[EntryPoint]) -> None:
        for point in points:
            origin = f"{point.dist.name} {point.dist.version}" if point.dist else point.name
            self._load(point.name, origin, point.load)

    def _load(
        self, name: str, origin: str, load: Callable[[], object], path: Path | None = None
    ) -> None:
        try:
            if name in self.packs:
                raise PackError(f"{origin} takes the name of {self.packs[name].origin}")
            with redirect_stdout(sys.stderr):
                module = load()
            if getattr(module, "requires_api", 1) > API_VERSION:
                raise PackError("it needs a newer p2pcards; update p2pcards")
            self._check_hooks(module)
            self._plugins.register(module, name)
        except PACK_ERRORS as error:
            if name not in self.packs and self._plugins.has_plugin(name):
                self._plugins.unregister(name=name)
            self._report(name, error)
        else:
            self.packs[name] = Pack(name, origin, path=path)

    def _check_hooks(self, module: object) -> None:
        marked = [n for n in dir(module) if self._plugins.parse_hookimpl_opts(module, n)]
        for name in marked:
            if name not in _HOOKS:
                nearest = difflib.get_close_matches(name, _HOOKS, n=1, cutoff=0)[0]
                raise PackError(f"there is no hook {name}; did you mean {nearest}?")
        for name in _HOOKS:
            if hasattr(module, name) and name not in marked:
                raise PackError(f"{name} needs @hookimpl above it")
        if not marked:
            raise PackError(f"it implements none of the hooks ({listing(_HOOKS)})")

    def _gather(self, hook: str, keep: Callable[[Pack, Any], None], **args: object) -> None:
        """Call a hook one pack at a time, so that each answers for its own faults."""
        for implementation in getattr(self._plugins.hook, hook).get_hookimpls():
            pack = self.packs[implementation.plugin_name]
            try:
                with redirect_stdout(sys.stderr):
                    given = (args[name] for name in implementation.argnames)
                    for item in implementation.function(*given):
                        try:
                            keep(pack, item)
                        except PackError as error:
                            self._report(pack.name, error)
            except PACK_ERRORS as error:
                self._report(pack.name, error)

    def _add_game(self, pack: Pack, game: type[Game]) -> None:
        if not (isinstance(game, type) and issubclass(game, Game)):
            raise PackError(f"{game!r} is not a subclass of Game")
        if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,39}", str(getattr(game, "id", ""))):
            raise PackError(f"{game.__name__} needs an `id` of small letters, digits and dashes")
        if not isinstance(getattr(game, "title", None), str):
            raise PackError(f"{game.__name__} needs a `title`")
        if not (isinstance(game.players, range) and game.players and game.players[0] > 0):
            raise PackError(f"{game.__name__}.players must be a range, such as range(2, 7)")
        if pack.is_stock and game.id in self.rulebooks:
            return
        if taken := self.rulebooks.get(game.id):
            raise PackError(f"the id {game.id!r} belongs to {taken.origins[taken.game]}")
        self.rulebooks[game.id] = Rulebook(game, {game: pack.origin}, is_stock=pack.is_stock)
        pack.games.append(game.id)

    def _add_house_rule(self, pack: Pack, rule: type[HouseRule]) -> None:
        if not (isinstance(rule, type) and issubclass(rule, HouseRule)):
            raise PackError(f"{rule!r} is not a subclass of HouseRule")
        books = [book for book in self.rulebooks.values() if book.game in rule.__bases__]
        if not books:
            raise PackError(f"{rule.__name__} must also derive from an installed game")
        books[0].add(rule, pack.origin)
        pack.house_rules.append((books[0].game.id, rule.option.name))

    def _report(self, name: str, error: BaseException) -> None:
        why = str(error) if isinstance(error, PackError) else f"{type(error).__name__}: {error}"
        self.problems.append((name, why))


def _changed_at(folder: Path) -> int:
    """When a file last came into a folder, or went."""
    with suppress(OSError):
        return folder.stat().st_mtime_ns
    return 0


def _only(kind: type, item: Any) -> Any:
    if not isinstance(item, kind):
        raise PackError(f"{item!r} is not a {kind.__name__}")
    return item
