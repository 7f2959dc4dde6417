"""`--json`: one object a line, each way. `docs/commands.md` is the contract."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import assert_never

from p2pcards.api import CardView, Event, PileView, SeatView
from p2pcards.errors import UserError
from p2pcards.language import jsonable
from p2pcards.session import snapshot
from p2pcards.session.commands import read_command
from p2pcards.session.snapshot import HoldUp, MoveSnapshot, ViewSnapshot, message_of

from . import json_lines as out
from .client import HoldUpNews, LineClient, Report, RoomNews


@dataclass
class JsonClient(LineClient):
    """Gives each `ask` line an id of its own, and takes a move under any id of the open ask."""

    offers_rematch = False

    _last_id: int = 0
    _open_ids: list[int] = field(default_factory=list)
    _ask: int = -1  #: The engine's number for the ask that those ids stand for.
    _moves: list[str] = field(default_factory=list)

    def report(self, news: Report) -> None:
        for line in self._lines_for(news):
            out.emit(line)

    def obey(self, line: str) -> None:
        try:
            order = json.loads(line)
        except (ValueError, RecursionError):
            order = None
        match order:
            case {"ask": id, "move": _}:
                if type(id) is not int or id not in self._open_ids:
                    raise UserError("Too late: the game has moved on.")
                self.client.do(read_command(order | {"do": "make-move", "ask": self._ask}))
            case {"do": _}:
                self.client.do(read_command(order))
            case _ if line:
                raise UserError(
                    "Send one JSON object a line, such as {example}.",
                    example='{"ask": 1, "move": "shout", "text": "Lion"}',
                )

    def _lines_for(self, news: Report) -> Iterator[out.Line]:
        say = self.translator.say
        match news:
            case Event():
                yield self._event(news)
            case ViewSnapshot():
                yield self._offer(news)
            case RoomNews(table, room, before):
                way_in = table.way_in
                if news.has_new_way_in and not table.solo:
                    yield out.Table(room.name, way_in.address, way_in.code, way_in.link)
                if room.watchers != (before.watchers if before else ()):
                    yield out.Watchers(room.watchers)
            case snapshot.GameStarted(info, names):
                self._ask = -1
                yield out.Start(names, info.id)
            case HoldUpNews(hold_up):
                if hold_up and news.has_new_cause:
                    yield self._held_up(hold_up)
            case snapshot.Advice(sentence, move, cards):
                yield out.Hint(say(sentence), move, cards)
            case snapshot.OpenKnock(name, sentence):
                yield out.Knock(say(sentence), name)
            case snapshot.OpenMotion(kind, target):
                yield out.Motion(do=kind, text=target)
            case snapshot.ChatLine(name, text):
                yield out.Chat(text, seat=name)
            case snapshot.Refusal(why):
                yield out.Error(say(why))
            case snapshot.Notice(what):
                yield out.Notice(say(what))
            case snapshot.Outcome():
                yield out.Over(news.scores, news.winners, news.digest, news.file, say(news.reason))
            case _:
                assert_never(news)

    def _event(self, event: Event) -> out.Line:
        told = (
            event.kind,
            jsonable(event.args),
            self.translator.say(message_of(event)),
            event.mood,
        )
        return out.Whisper(*told) if event.n is None else out.Log(*told, n=event.n, seat=event.seat)

    def _held_up(self, hold_up: HoldUp) -> out.Line:
        text = " ".join(self.translator.say(s) for s in (hold_up.sentence, hold_up.detail) if s)
        if hold_up.kind == "stalled":
            return out.Waiting(text, hold_up.names)
        return out.Absent(text, hold_up.names) if hold_up.kind == "absent" else out.Slow(text)

    def _offer(self, view: ViewSnapshot) -> out.Ask:
        moves = [move.id for move in view.moves]
        if view.ask != self._ask:
            self._open_ids = []
        is_repeat = view.ask == self._ask and moves == self._moves
        is_race = any(move.takes_text for move in view.moves)
        if not (is_repeat and is_race):  # a race keeps its id, even if it must be offered again
            self._last_id += 1
            self._open_ids.append(self._last_id)
        self._ask = view.ask
        self._moves = moves
        seen = out.View(
            me=view.me,
            hand=_cards(view.hand),
            seats=list(map(_seat, view.seats)),
            piles=list(map(_pile, (*view.piles, *view.aside_piles))),
            awaited=view.awaited,
            direction=view.direction,
            prompt=self.translator.say(view.prompt),
        )
        return out.Ask(self._last_id, list(map(self._move, view.moves)), seen, jsonable(view.about))

    def _move(self, move: MoveSnapshot) -> out.Move:
        targets = {"card": move.target_card, "pile": move.target_pile}
        return out.Move(
            id=move.id,
            label=self.translator.say(move.label),
            name=move.name,
            text=move.takes_text,
            aside=move.is_aside,
            role=move.role,
            card=_card(move.card) if move.card else None,
            cards=_cards(move.cards),
            count=out.Range.of(move.count),
            amount=out.Range.of(move.amount),
            fields=[each.id for each in move.fields],
            selections=[sorted(way.cards) for way in move.selections if move.is_choosy],
            target={kind: id for kind, id in targets.items() if id is not None},
        )


def _card(card: CardView) -> out.Card:
    sides = (jsonable(card.face), jsonable(card.back))
    return out.Card(card.id, *sides, jsonable(card.note), card.marked)


def _cards(cards: Iterable[CardView]) -> list[out.Card]:
    return list(map(_card, cards))


def _seat(seat: SeatView) -> out.Seat:
    return out.Seat(
        name=seat.name,
        score=seat.score,
        tag=jsonable(seat.tag),
        cards=_cards(seat.cards),
        bot=seat.bot,
        away=seat.away,
        partners=seat.partners,
        colour=jsonable(seat.colour),
        note=jsonable(seat.note),
        confided=jsonable(seat.confided),
    )


def _pile(pile: PileView) -> out.Pile:
    return out.Pile(
        label=jsonable(pile.label),
        count=pile.count,
        top=_card(pile.top) if pile.top else None,
        highlight=jsonable(pile.highlight),
        large=pile.large,
        spread=pile.spread,
        cards=_cards(pile.cards),
        played_by=pile.played_by,
        columns=pile.columns,
        owner=pile.owner,
        id=pile.id,
        gaps=list(pile.gaps),
    )
