"""`--json`: one object a line, each way. `docs/commands.md` is the contract."""

import json

import msgspec

from p2pcards.api import Event
from p2pcards.session import Details, UserError
from p2pcards.session.events import ChatLine, GameStarted
from p2pcards.session.laptop import Laptop
from p2pcards.session.session import Session
from p2pcards.session.snapshot import (
    Advice,
    HoldUp,
    MoveSnapshot,
    OpenKnock,
    OpenMotion,
    Outcome,
    RoomSnapshot,
    Snapshot,
    ViewSnapshot,
)

from .client import LineClient
from .json_events import emit


class JsonClient(LineClient):
    """Gives each `ask` line an id, and takes a move for any id of the ask that is still open."""

    rematches = False

    def __init__(self, laptop: Laptop, session: Session) -> None:
        super().__init__(laptop, session)
        self._last_id = 0
        self._open_ids: list[int] = []
        self._ask = -1  # the engine's number for it
        self._moves: list[str] = []

    def on_room(
        self, table: Snapshot, room: RoomSnapshot, before: RoomSnapshot | None, *, moved: bool
    ) -> None:
        if (before is None or moved) and not table.solo:
            code = {"code": table.code} if table.code else {}
            link = {"link": table.link} if table.link else {}
            emit("table", name=room.name, address=table.address, **code, **link)

    def on_knock(self, knock: OpenKnock) -> None:
        emit("knock", name=knock.name, text=self.translator.say(knock.sentence))

    def on_watchers(self, room: RoomSnapshot) -> None:
        emit("watchers", names=room.watchers)

    def on_start(self, started: GameStarted) -> None:
        self._ask = -1
        emit("start", seats=started.names, game=started.info.id)

    def on_event(self, event: Event) -> None:
        text = self.translator.event(event)
        told: dict[str, object] = {"kind": event.kind, "args": event.args, "text": text}
        if event.mood:
            told["mood"] = event.mood
        if event.n is None:
            emit("whisper", **told)
        else:
            emit("log", n=event.n, **told, **({"seat": event.seat} if event.seat else {}))

    def on_ask(self, view: ViewSnapshot) -> None:
        moves = [move.id for move in view.moves]
        if view.ask != self._ask:
            self._open_ids = []
        is_repeat = view.ask == self._ask and moves == self._moves
        is_race = any(move.text for move in view.moves)
        if not (is_repeat and is_race):  # a race keeps its id, even if it must be offered again
            self._last_id += 1
            self._open_ids.append(self._last_id)
        self._ask = view.ask
        self._moves = moves
        seen = {
            "me": view.me,
            "hand": view.hand,
            "seats": view.seats,
            "piles": view.piles,
            "awaited": view.awaited,
            "direction": view.direction,
            "prompt": self.translator.game(view.prompt),
        }
        offered = [self._move(move) for move in view.moves]
        emit("ask", id=self._last_id, moves=offered, view=seen, about=view.about)

    def _move(self, move: MoveSnapshot) -> dict[str, object]:
        label = self.translator.game(move.label)
        extras: dict[str, object] = {"text": move.text, "aside": move.aside, "role": move.role}
        extras["card"] = move.card
        extras |= {"cards": move.cards, "count": _range(move.count), "amount": _range(move.amount)}
        extras |= {"fields": move.fields, "selections": list(map(sorted, move.selections or ()))}
        extras = {name: value for name, value in extras.items() if value}
        return {"id": move.id, "label": label, "name": move.name, **extras}

    def on_hold_up(self, hold_up: HoldUp | None, before: HoldUp | None) -> None:
        if hold_up is None or (before and before.sentence == hold_up.sentence):
            return
        said = filter(None, (hold_up.sentence, hold_up.detail))
        text = " ".join(map(self.translator.say, said))
        if hold_up.kind == "stalled":
            emit("waiting", **{"for": hold_up.names}, text=text)
        elif hold_up.kind == "absent":
            emit("absent", **{"for": hold_up.names}, text=text)
        else:
            emit("slow", text=text)

    def on_advice(self, advice: Advice) -> None:
        emit(
            "hint", text=self.translator.say(advice.sentence), move=advice.move, cards=advice.cards
        )

    def on_motion(self, motion: OpenMotion) -> None:
        emit("motion", do=motion.kind, text=motion.target)

    def on_chat(self, line: ChatLine) -> None:
        emit("chat", seat=line.name, text=line.text)

    def on_error(self, text: str) -> None:
        emit("error", text=text)

    def on_notice(self, text: str) -> None:
        emit("notice", text=text)

    def on_over(self, outcome: Outcome) -> None:
        emit(
            "over",
            scores=outcome.scores,
            winners=outcome.winners,
            digest=outcome.digest,
            file=outcome.file,
        )

    def on_line(self, line: str) -> None:
        if not line:
            return
        try:
            order = json.loads(line)
        except (ValueError, RecursionError):
            order = None
        match order:
            case {"ask": ask, "move": str(move)} if isinstance(order.get("text") or "", str):
                if type(ask) is not int or ask not in self._open_ids:
                    raise UserError("Too late: the game has moved on.")
                self.commands.move(move, _details(order), self._ask)
            case {"do": str(name)} if isinstance(order.get("text", ""), str):
                self.command(name, order.get("text", ""))
            case _:
                raise UserError(
                    "Send one JSON object a line, such as {example}.",
                    example='{"ask": 1, "move": "shout", "text": "Lion"}',
                )


def _range(numbers: range | None) -> dict[str, int] | None:
    return {"min": numbers[0], "max": numbers[-1], "step": numbers.step} if numbers else None


def _details(order: dict[str, object]) -> Details:
    given = {name: value for name, value in order.items() if value is not None}
    try:
        return msgspec.convert(given | {"text": order.get("text") or ""}, Details)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise UserError("That move is malformed: {why}.", why=str(error)) from None
