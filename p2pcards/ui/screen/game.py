"""A game in progress: the board, the prompt and the player's moves."""

from collections.abc import Sequence

import trio

from p2pcards.api import MoveView, Role
from p2pcards.session.controls import Controls
from p2pcards.storage.settings import Settings
from p2pcards.table.chores import LIGHT
from p2pcards.table.member import Member
from p2pcards.ui import choices
from p2pcards.ui.voice import Voice
from p2pcards_protocol.sealed.orders import MakeKey, MixPile, OpenFaces

from .app import App
from .board import draw_board, has_hands
from .canvas import Canvas, fit, width
from .faces import DARK_TABLE, LIGHT_TABLE
from .menu import droppable
from .moves import Moves
from .widgets import Hint

_MAX_NEWS = 100


class Game:
    def __init__(self, app: App, member: Member, controls: Controls, settings: Settings) -> None:
        self.member = member
        self.voice = Voice(
            app.voice.language, member.shelf.rulebook(member.ledger.charter.game).texts
        )
        self.moves = Moves(self.voice, controls.move)
        self.news: list[str] = []
        self.view = member.view(trio.current_time())
        self._app, self._controls, self._settings = app, controls, settings
        self._on_offer: Sequence[MoveView] = ()
        self._heard = 0
        self._last, self._repeats = "", 0
        self._rung = -1
        self._pointed_out: set[str] = set()

    def refresh(self) -> None:
        member, chronicle = self.member, self.member.ledger.match.table.chronicle
        view = self.view = member.view(trio.current_time())
        start = max(self._heard, len(chronicle.entries) - _MAX_NEWS)
        for event in chronicle.heard_by(member.seat, start):
            self.report(self.voice.event(event))
        self._heard = len(chronicle.entries)
        while member.refusals:
            refusal = member.refusals.pop(0)
            self._app.notify(self.voice(refusal.id, **refusal.args))
        for name in set(droppable(member).values()) - self._pointed_out:
            self._pointed_out.add(name)
            self.report(self.voice("Esc offers to go on without {name}.", name=name))
        try:
            self._on_offer = view.moves if member.may_move and not member.habits.auto else ()
        except Exception as error:
            self._on_offer = ()
            member.fail(error)
        self.moves.update(view, self._on_offer, sort=self._settings.sort)
        if self._my_turn and not self._racing and view.ask != self._rung:
            follows_my_move, self._rung = view.ask == self._rung + 1, view.ask
            if self._settings.bell and not follows_my_move:
                self._app.bell()

    def report(self, line: str) -> None:
        self._repeats = self._repeats + 1 if line == self._last else 1
        if self._repeats > 1:
            self.news.pop()
        self._last = line
        self.news = [
            *self.news[-_MAX_NEWS:],
            f"{line} ({self._repeats}×)" if self._repeats > 1 else line,
        ]

    def key(self, key: str) -> bool:
        """Returns whether the key was used."""
        if self.moves.key(key):
            return True
        if key == " " and self._has_key(Role.SHOUT):
            self._controls.shout()
        elif key in ("x", "X") and self._has_key(Role.CATCH):
            self._controls.catch()
        elif key in ("s", "S") and self.view.hand:
            self._settings.sort = not self._settings.sort
        else:
            return False
        return True

    def hints(self) -> list[Hint]:
        _, hints = self.voice, self.moves.hints()
        if self.member.seat is None or self.moves.typing:
            return hints
        for role, key, name in ((Role.SHOUT, " ", _("Space")), (Role.CATCH, "x", "X")):
            if label := self._has_key(role):
                locked = role is Role.CATCH and self._controls.catch_is_locked
                hints.append((key, name, _("locked") if locked else label))
        return [*hints, ("s", "S", _("sort"))] if self.view.hand else hints

    def suggestion(self) -> str:
        """A motion that this player has yet to agree to."""
        roster, me = self.member.ledger.roster, self.member.identity.key
        motion = next((m for m, votes in roster.motions.items() if me not in votes), None)
        if motion is None or self.member.seat is None:
            return ""
        return f"{choices.motion(motion, roster, self.voice)} {self.voice('Esc to agree.')}"

    def draw(self, canvas: Canvas) -> None:
        """`canvas` is the whole screen, framed already. The last row inside is left for keys."""
        view = self.view
        canvas.sheet.base = DARK_TABLE if view.dark else LIGHT_TABLE
        rows = 4 if not has_hands(view) else 6 if canvas.height < 30 else 7
        rule = canvas.height - 3 - rows
        columns = min(canvas.width - 4, 104)
        page = canvas.middle(columns, canvas.height)
        draw_board(page.area(0, 1, rows=rule - 1), view, self.news, self.voice)
        self._draw_rule(canvas.area(0, rule, rows=1))
        self.moves.draw(page.area(0, rule + 1, rows=rows))
        if view.next_opening is not None:
            canvas.again_in(0.1)

    @property
    def _my_turn(self) -> bool:
        return any(not move.aside for move in self._on_offer)

    @property
    def _racing(self) -> bool:
        shouting = any(move.role is Role.SHOUT and not move.aside for move in self._on_offer)
        return shouting or self.moves.voting or len(self.view.awaited) > 1

    def _has_key(self, role: Role) -> str:
        """What a role's key is called, if it is to be shown."""
        offered = next((m.label for m in self._on_offer if m.role is role and not m.text), None)
        return self.voice.game(self.member.ledger.match.rules.keys.get(role.value) or offered)

    def _draw_rule(self, line: Canvas) -> None:
        _, view = self.voice, self.view
        mine = self._my_turn and not self.member.waiting_for(trio.current_time())
        ends, dash = ("╞╡", "═") if mine else ("├┤", "─")
        line.text(0, 0, ends[0] + dash * (line.width - 2) + ends[1], "bold" if mine else "")
        inner = line.area(2, 0, line.width - 4)
        status, progress = self._status()
        me = next((seat for seat in view.seats if seat.name == view.me), None)
        note = ""
        if progress is not None:
            note = _bar(progress)
        elif view.time and not view.count_in and view.time[1] >= 2 and not status:
            note = f"{_bar(view.time[0] / view.time[1])} {view.time[0]:2.0f} s"
            line.again_in(0.5)
        elif me and has_hands(view):
            note = ", ".join(filter(None, [me.name, _.game(me.tag), _("{n} pts", n=me.score)]))
        x = 0
        if mine:
            call = _("GO!") if self._racing else _("YOUR TURN")
            call = _("YOUR VOTE") if self.moves.voting else call
            x = inner.text(0, 0, f" {call} ", "reverse bold") + 1
        text = _.game(view.prompt) if mine else status or self._waiting()
        if note and x + width(text) + width(note) + 5 > inner.width:
            note = note[-4:] if view.time else ""
        end = inner.right(0, f" {note} ") if note else inner.width
        if text:
            inner.text(x, 0, f" {fit(text, end - x - 2)} ", "bold" if mine or status else "")

    def _status(self) -> tuple[str, float | None]:
        """What keeps the game from going on, and how far along that is."""
        _, member, ledger = self.voice, self.member, self.member.ledger
        order, goal = ledger.dealer.order, member.raft.leader_settled
        if missing := member.waiting_for(trio.current_time()):
            return _("Reconnecting: no game without {names}. Esc for choices.", names=missing), None
        if goal - len(ledger) > 20:
            return _("Catching up…"), len(ledger) / goal
        if ledger.referee.paused_by:
            return _("Paused by {name}. Esc to go on.", name=ledger.referee.paused_by), None
        if member.identity.key in ledger.roster.lent:
            return _("A bot plays for you. Esc to take your seat back."), None
        if isinstance(order, MixPile):
            return _("Shuffling…"), (1 + len(order.shufflers)) / (1 + order.deal.needed)
        if isinstance(order, OpenFaces) and len(order.wanted) > LIGHT:
            return _("Dealing…"), (1 + len(order.parts)) / (1 + order.deal.needed)
        return (_("Shuffling…"), 0.05) if isinstance(order, MakeKey) else ("", None)

    def _waiting(self) -> str:
        _, view, member = self.voice, self.view, self.member
        role = ""
        if member.seat is None:
            role = (
                _("You sit down at the next deal.") if member.has_part else _("You are watching.")
            )
        if underway := member.underway(member.seat):
            face = underway[0].face
            card = member.ledger.match.table.box.faces[face] if face is not None else None
            return _("Sending… {what}", what=underway[0].text or card)
        if view.count_in:
            return _("Get ready!")
        if view.me in view.awaited and view.next_opening is not None:
            return _("In a moment: {prompt}", prompt=_.game(view.prompt))
        others = [name for name in view.awaited if name != view.me or member.habits.auto]
        return f"{role} {_('Waiting for {names}', names=others) if others else ''}".strip()


def _bar(share: float) -> str:
    full = round(12 * max(0, min(1, share)))
    return "█" * full + "░" * (12 - full)
