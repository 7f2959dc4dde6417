"""Whether this laptop plays by the same rules as a table."""

import re
from collections.abc import Mapping

from p2pcards.api import PackError
from p2pcards.errors import UserError
from p2pcards.packs.options import Value
from p2pcards.packs.registry import PackRegistry
from p2pcards.packs.rulebook import Rulebook

from .room import Rules


def rules_of(book: Rulebook, values: Mapping[str, Value]) -> Rules:
    return Rules(
        game=book.game.id,
        title=book.game.title,
        options=tuple(book.changed(values).items()),
        packs=tuple(book.packs(values)),
        fingerprint=book.fingerprint(values),
    )


def own_copy(rules: Rules, registry: PackRegistry) -> Rules | None:
    """The same game and options by this laptop's packs, if it has them."""
    try:
        book = registry.rulebook(rules.game)
        return rules_of(book, book.complete(dict(rules.options)))
    except PackError:
        return None


def incompatibility(rules: Rules, registry: PackRegistry) -> UserError | None:
    """Why this laptop cannot play by these rules, if it cannot."""
    mine = own_copy(rules, registry)
    if mine and mine.fingerprint == rules.fingerprint:
        return None
    installed = {pack.origin for pack in registry.packs.values()}
    lacking = [pack for pack in rules.packs if pack not in installed]
    theirs = next(iter(lacking or _own_last(rules.packs)), "")
    ours = next((pack for pack in sorted(installed) if _name(pack) == _name(theirs)), None)
    if ours and _version(ours) < _version(theirs):
        return UserError("The table has {theirs}. Update your {ours}.", theirs=theirs, ours=ours)
    if ours and _version(ours) > _version(theirs):
        return UserError(
            "The table has {theirs}, which is older than your {ours}. Its players have to update.",
            theirs=theirs,
            ours=ours,
        )
    if _name(theirs) == "p2pcards":
        return UserError("Your p2pcards differs from the table's. Update it on both laptops.")
    command = f"p2pcards pack add {_path_for(theirs)}"
    if ours or mine:
        return UserError(
            "Your copy of {pack} differs from the table's. Get theirs, and run: {command}",
            pack=theirs,
            command=command,
        )
    return UserError(
        "This table plays {game}. Get {pack} from its players, and run: {command}",
        game=rules.title,
        pack=theirs,
        command=command,
    )


def _own_last(packs: tuple[str, ...]) -> list[str]:
    """Put p2pcards itself last, since a third party's pack is more likely to differ."""
    return sorted(packs, key=lambda pack: _name(pack) == "p2pcards")


def _name(origin: str) -> str:
    return re.sub(r" [0-9]\S*$", "", origin) if _version(origin) else origin


def _version(origin: str) -> list[int]:
    """A package's version, as numbers. A pack that is a file or a folder has none."""
    found = re.fullmatch(r"\S+ ([0-9][\w.+!]*)", origin)
    is_package = found and not origin.endswith(".py")
    return [int(part) for part in re.findall("[0-9]+", found[1])] if found and is_package else []


def _path_for(origin: str) -> str:
    """Another laptop chose the name, so nothing in it may mean anything to a shell."""
    name = origin.rstrip("/")
    if _version(origin) or not re.fullmatch(r"\w[\w. ()-]*", name):
        return "PATH"
    return name if re.fullmatch(r"[\w.-]+", name) else f'"{name}"'
