"""From a game's spec to what the engine starts with."""

from p2pcards.api import Game, PackError
from p2pcards.engine.inputs import Setup
from p2pcards.engine.revisions import REVISION, REVISIONS
from p2pcards.formats.fields import GUEST_ID, is_name
from p2pcards.formats.spec import GameSpec, MemberSpec
from p2pcards.packs.registry import PackRegistry
from p2pcards.text import clean
from p2pcards_protocol.entry import owns_card_key
from p2pcards_protocol.sealed.group import is_point
from p2pcards_protocol.wire import WireError


def set_up(spec: GameSpec, registry: PackRegistry) -> tuple[type[Game], Setup]:
    """Raises `PackError` if this laptop cannot play the game, and `WireError` if nobody could."""
    if spec.game not in registry.rulebooks:
        raise PackError(f"Install the pack that has the game {clean(spec.game)!r}.")
    book = registry.rulebooks[spec.game]
    if spec.revision > REVISION:
        raise PackError("This game needs a newer p2pcards. Update p2pcards.")
    if spec.version not in (book.game.version, *book.game.older_versions):
        raise PackError(
            f"This game was played by version {spec.version} of the rules of {spec.game},"
            f" and the pack here has version {book.game.version}. Install the other one."
        )
    _check_company(spec, book.game)
    options = book.complete(dict(spec.options))
    setup = Setup(
        names=spec.names,
        seed=spec.id,
        options=options,
        bots=frozenset(number for number, seat in enumerate(spec.seats) if not seat.person),
        pace=spec.pace,
        scores=tuple(seat.score for seat in spec.seats),
        revision=spec.revision,
        version=spec.version,
        carried=dict(spec.carried),
        winners=spec.winners,
        away=spec.away,
        cheats=spec.cheats,
    )
    return book.compose(options), setup


def _check_company(spec: GameSpec, game: type[Game]) -> None:
    names = spec.names
    if spec.revision != spec.format:
        raise WireError("a game whose revision is not its format's")
    if len(set(names)) < len(names) or not all(map(is_name, names)):
        raise WireError("a game with unusable names")
    if spec.winners is None and len(names) not in game.players:
        raise WireError("a game with the wrong number of seats")
    if not set(spec.winners or ()) <= set(names):
        raise WireError("a game whose winners did not play")
    keys = {member.key for member in spec.members if _has_true_card_key(spec, member)}
    if len(keys) < len(spec.members) or not all(is_name(member.name) for member in spec.members):
        raise WireError("a game with unusable keys")
    people = [seat for seat in spec.seats if seat.person]
    served = {s.person for s in people if s.person == s.member or len(s.person) == GUEST_ID}
    guests = {seat.name for seat in people if len(seat.person) == GUEST_ID}
    if len(served) < len(people) or not guests.issuperset(spec.away):
        raise WireError("a game with unusable seats")


def _has_true_card_key(spec: GameSpec, member: MemberSpec) -> bool:
    if not REVISIONS[spec.revision].proves_cards:
        return is_point(member.card_key)
    return owns_card_key(member.key, member.card_key, member.proof)
