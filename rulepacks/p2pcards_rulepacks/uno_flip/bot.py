"""A bot that knows only what a person in its seat could."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from p2pcards.api import Bot, Colour, Event, Face, Level, MoveView, Plan, SeatView, View, WordList

from .cards import DARK, DRAWS, EDITIONS

_FORGETS = {Level.EASY: 0.35, Level.NORMAL: 0.12, Level.HARD: 0.0}
_NOTICES = {Level.EASY: 0.3, Level.NORMAL: 0.7, Level.HARD: 1.0}


class UnoBot(Bot):
    """Easy plays any card. Normal keeps its wilds and its longest colour. Hard also remembers."""

    def __init__(self, level: Level, random: Random, word_lists: Sequence[WordList]) -> None:
        super().__init__(level, random, word_lists)
        self._forgets = self._notices = False
        self._backs: dict[tuple[int, bool], Face] = {}  # by card, and whether the face is dark
        self._lacks: dict[str | None, Colour | None] = {}
        self._colour: Colour | None = None

    def notice(self, event: Event) -> None:
        if event.kind == "dealt":
            self._backs.clear()
        if event.kind in ("dealt", "flipped", "swapped"):
            self._lacks.clear()
        if event.kind == "drew":
            self._lacks[event.seat] = self._colour if event.args["count"] == 1 else None
        elif event.kind == "named":
            self._colour = event.args["colour"]
        elif "card" in event.args:
            self._colour = event.args["card"].colour

    def choose(self, view: View) -> Plan | None:
        moves: dict[str, list[MoveView]] = {}
        for move in view.moves:
            moves.setdefault(move.name, []).append(move)
        held = len(view.hand)
        if held > 1:
            self._forgets = self.random.random() < _FORGETS[self.level]
        if "catch" not in moves:
            self._notices = self.random.random() < _NOTICES[self.level]
        if "uno" in moves and held == 1 and not self._forgets:
            return Plan(moves["uno"][0], 0.4)
        if "catch" in moves and self._notices:  # slowly, so that people get there first
            return Plan(moves["catch"][0], self.random.uniform(1.5, 3))
        if (best := self._best(view, moves)) is None:
            return None
        silent = any(len(seat.cards) == 1 and not seat.tag for seat in view.seats)
        return Plan(best, self.random.uniform(0.9, 1.7) + 2.5 * silent)

    def _best(self, view: View, moves: dict[str, list[MoveView]]) -> MoveView | None:
        careless = self.level is Level.EASY
        if "jump" in moves:
            return None if careless else moves["jump"][0]
        if options := moves.get("play") or moves.get("stack") or moves.get("colour"):
            if careless or len(options) == 1:
                return self.random.choice(options)
            outlook = _Outlook(view, self._knowledge(view) if self.level is Level.HARD else None)
            return max(options, key=outlook.rate)
        if "swap" in moves:
            sizes = {seat.name: len(seat.cards) for seat in view.seats}
            return min(moves["swap"], key=lambda move: sizes[move.choice])
        if "challenge" in moves and not careless and self.random.random() < 0.15:
            return moves["challenge"][0]
        return next((move for move in view.moves if not move.aside and move.role), None)

    def _knowledge(self, view: View) -> "_Rival":
        """The next player, with the faces that were its backs before a flip."""
        seats = list(view.seats)
        dark = view.about["side"] == "dark"
        for card in (card for seat in seats for card in seat.cards):
            if card.back:
                self._backs[card.id, not dark] = card.back
        for card in view.hand:
            if card.face:
                self._backs[card.id, dark] = card.face
        mine = [seat.name for seat in seats].index(view.me or "")
        rival = seats[(mine + view.direction) % len(seats)]
        known = [self._backs.get((card.id, dark)) for card in rival.cards]
        return _Rival(rival, known, self._lacks.get(rival.name))


@dataclass(eq=False)
class _Rival:
    """The next player, as far as the hard bot knows their cards."""

    seat: SeatView
    _faces: list[Face | None]
    _lacks: Colour | None

    def stuck(self, colour: Colour | None, label: str) -> float:
        """The chance that nothing of theirs fits."""
        chance = 1.0
        for face in self._faces:
            if face is None:
                chance *= 0.92 if colour == self._lacks else 0.65
            elif face.colour in (None, colour) or face.label == label:
                return 0
        return chance


class _Outlook:
    """Rates cards and colours. Only the hard bot has a `rival`."""

    def __init__(self, view: View, rival: _Rival | None) -> None:
        self._colours = Counter(card.face.colour for card in view.hand if card.face)
        self._edition = EDITIONS[view.options["rules"]]
        self._duel = len(view.seats) == 2
        self._rival = rival

    def rate(self, move: MoveView) -> float:
        face = move.card.face if move.card else None
        if face and face.colour:
            return self._rate_face(face) + 0.02 * self._edition.points(face)
        return self._rate_face(Face("", move.choice)) - 100  # a wild always fits, so it goes last

    def _rate_face(self, face: Face) -> float:
        rating: float = self._colours[face.colour]
        if rival := self._rival:
            close = len(rival.seat.cards) <= 2
            rating += (8 if close else 4) * rival.stuck(face.colour, face.label)
            if face.label in DRAWS:
                rating += DRAWS[face.label] + 4 * close
            elif face.label.startswith("skip"):
                rating += 4 if self._duel and self._colours[face.colour] > 1 else 2 * close
            elif face.label == "flip":
                backs = [card.back for card in rival.seat.cards if card.back]
                rating -= sum(not back.colour or back.label in DRAWS for back in backs)
                rating += face.colour not in DARK  # the dark side's backs have been on show
        return rating
