"""`--json`: one object a line, each way. `docs/commands.md` is the contract."""

import json
from collections.abc import Sequence

from p2pcards.api import Event, MoveView
from p2pcards.engine.view import View
from p2pcards.session.laptop import Laptop
from p2pcards.session.session import Session
from p2pcards.table.bodies import Motion
from p2pcards.table.member import Member
from p2pcards.table.room import Room
from p2pcards.table.roster import Roster
from p2pcards.trouble import Trouble

from .json_events import emit
from .lines import LineClient


class JsonClient(LineClient):
    rematches = False

    def __init__(self, laptop: Laptop, session: Session) -> None:
        super().__init__(laptop, session)
        self._id = 0
        self._ids: list[int] = []  # those given to the engine's current ask
        self._ask = -1
        self._moves: list[str] = []

    def on_room(self, room: Room, before: Room | None) -> None:
        if before is None and not self.sitting.solo:
            code = {"code": self.session.code} if self.session.code else {}
            emit("table", name=room.name, address=self.session.address, **code)

    def on_start(self, member: Member) -> None:
        emit("start", seats=member.ledger.charter.names, game=member.ledger.charter.game)

    def on_event(self, event: Event) -> None:
        told = {"kind": event.kind, "args": event.args, "text": self.voice.event(event)}
        if event.n is None:
            emit("whisper", **told)
        else:
            emit("log", n=event.n, **told, **({"seat": event.seat} if event.seat else {}))

    def on_ask(self, view: View) -> None:
        moves = [move.id for move in view.moves]
        if view.ask != self._ask:
            self._ids = []
        if (view.ask, moves) != (self._ask, self._moves) or not any(m.text for m in view.moves):
            self._id += 1  # a race keeps its id, even if it must be offered again
            self._ids.append(self._id)
        self._ask, self._moves = view.ask, moves
        seen = {name: getattr(view, name) for name in ("me", "hand", "seats", "piles", "awaited")}
        seen |= {"direction": view.direction, "prompt": self.voice.game(view.prompt)}
        emit(
            "ask", id=self._id, moves=list(map(self._move, view.moves)), view=seen, about=view.about
        )

    def _move(self, move: MoveView) -> dict[str, object]:
        extras = {"text": move.text, "aside": move.aside, "role": move.role, "card": move.card}
        extras = {name: value for name, value in extras.items() if value}
        return {"id": move.id, "label": self.voice.game(move.label), "name": move.name, **extras}

    def on_waiting(self, names: Sequence[str]) -> None:
        if names:
            emit("waiting", **{"for": names})

    def on_motion(self, motion: Motion, roster: Roster) -> None:
        emit("motion", do=motion.kind, text=roster.names.get(motion.target, ""))

    def on_chat(self, name: str, text: str) -> None:
        emit("chat", seat=name, text=text)

    def on_error(self, text: str) -> None:
        emit("error", text=text)

    def on_over(self, member: Member) -> None:
        match, digest = member.ledger.match, member.ledger.digest.hex()
        file = str(self.session.file)
        emit("over", scores=match.scores, winners=match.winners, digest=digest, file=file)

    def on_line(self, line: str) -> None:
        if not line:
            return
        try:
            order = json.loads(line)
        except (ValueError, RecursionError):
            order = None
        match order:
            case {"ask": ask, "move": str(move)} if isinstance(order.get("text") or "", str):
                member = self.sitting.member
                current = member and member.ledger.match.table.timeline.ask == self._ask
                if type(ask) is not int or ask not in self._ids or not current:
                    raise Trouble("Too late, or too early: that ask is not open.")
                self.controls.move(move, order.get("text") or "")
            case {"do": str(name)} if isinstance(order.get("text", ""), str):
                self.command(name, order.get("text", ""))
            case _:
                raise Trouble(
                    "Send one JSON object a line, such as {example}.",
                    example='{"ask": 1, "move": "shout", "text": "Lion"}',
                )
