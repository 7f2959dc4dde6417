"""A table's sockets."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from p2pcards.net.discovery.discovery import Discovery
from p2pcards.net.interfaces import Address
from p2pcards.net.listing import Listing
from p2pcards.net.transport.entrance import Entrance
from p2pcards.net.transport.mesh import Mesh
from p2pcards.table.messages import TableMessage, TablePost
from p2pcards.table.table_state import TableState
from p2pcards_protocol.wire import decode_any, encode


@dataclass(eq=False)
class TableNetwork:
    """Advertises one table, and carries its messages to and from the other laptops."""

    table: TableState
    discovery: Discovery
    typed_code: str  #: What the owner typed to get in at a private table.
    now: Callable[[], float]
    wake: Callable[[], None]
    step_by: Callable[[float], None]  #: Has the table step at a moment, or sooner.
    on_link: Callable[[], None]  #: It is called when a link to another laptop has come up.

    def __post_init__(self) -> None:
        self.entrance = Entrance(self.table, self.typed_code, self.now, self.wake)
        self._mesh = Mesh(
            self.table.identity,
            self.entrance,
            self.discovery.interfaces,
            self._listing,
            self._deliver,
            self.on_link,
        )

    @property
    def port(self) -> int:
        return self._mesh.port

    @property
    def address(self) -> str:
        """Where another laptop can join."""
        ip = self.discovery.interfaces.shown
        return f"{ip}:{self.port}" if ip else ""

    @property
    def code(self) -> str:
        admissions = self.table.door.admissions
        return admissions.laptop_code if admissions else ""

    @property
    def join_command(self) -> str:
        command = f"p2pcards join {self.address}"
        return f"{command} --code {self.code}" if self.code else command

    @property
    def neighbours(self) -> tuple[Address, ...]:
        return tuple(map(self._mesh.routes.address, self._mesh.routes.links))

    async def listen(self, port: int, others: Iterable[Address], *, insist: bool) -> None:
        """Listen, and note where the others may be. A taken port is an error only with `insist`."""
        await self._mesh.listen(port, insist=insist)
        for address in others:
            self._mesh.suggest(address)

    async def run(self) -> None:
        self.discovery.show(self._listing, self._mesh.suggest)
        await self._mesh.run()

    def send(self, posts: list[TablePost]) -> None:
        """Raises `UserError` if the table will not let this laptop in."""
        if self.entrance.refusal:
            raise self.entrance.refusal
        self._mesh.drop_removed()
        if posts:
            self._mesh.routes.send([(to, encode(message)) for to, message in posts])

    def close(self) -> None:
        self.discovery.hide()
        self._mesh.close()

    def _deliver(self, sender: bytes, payload: bytes) -> None:
        message = decode_any(payload, TableMessage)
        if replies := self.table.receive(sender, message, self.now()):
            self.send(replies)
        self.step_by(self.table.due)

    def _listing(self) -> Listing:
        table = self.table
        room = table.room
        policy = table.door.admissions.policy if table.door.admissions else None
        listing = Listing(table.id, table.identity.key, self.port, private=policy == "private")
        if room is None:
            return listing
        names = tuple(player.name for player in room.players[:32])
        return replace(
            listing,
            name=room.name,
            title=room.rules.title,
            players=names if policy == "open" else (),
            playing=table.playing,
            people=len(room.players),
            is_open=policy == "open",
        )
