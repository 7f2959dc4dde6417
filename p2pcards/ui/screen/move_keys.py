"""What each key does to the moves on offer, and the line that says so."""

from p2pcards.api import Role
from p2pcards.errors import UserError
from p2pcards.session.snapshot import MoveSnapshot

from .entries import FormEdit
from .moves import Moves
from .widgets import Hint


def press(moves: Moves, key: str) -> bool:
    """Returns whether the key was used."""
    calm = moves.is_calm
    vote = moves.votes.get(Role.YES if key == "up" else Role.NO)
    if moves.form:
        return _form_key(moves, moves.form, key, calm)
    if _amount_key(moves, key):
        return True
    if moves.buzzer:
        return _buzzer_key(moves, moves.buzzer, key, calm)
    if key == " " and moves.marks.moves and isinstance(moves.picked, int):
        moves.marks.toggle(moves.picked)
    elif key == "enter" and moves.typing and moves.edit.text.strip():
        moves.make(moves.typing, moves.edit.take())
    elif key == "enter" and moves.view.will_type:
        raise UserError("Not yet: someone has a head start.")
    elif key == "enter":
        if calm and moves.picked is not None:
            moves.activate(moves.picked)
    elif key in ("up", "down") and moves.votes:
        if calm and vote:
            moves.make(vote)
    elif moves.box and key not in ("up", "down", "escape", "tab"):
        if key == "?" and not moves.edit.text:
            return False
        moves.edit.key(key)
    elif key in ("left", "right"):
        moves.step(1 if key == "right" else -1)
    elif key in ("up", "down"):
        moves.step_down(1 if key == "down" else -1)
    elif key in "123456789" and len(key) == 1 and int(key) <= len(numbered := moves.numbered()):
        moves.make(numbered[int(key) - 1])
    elif key == "escape" and moves.held is not None:
        moves.picked = moves.held
        moves.held = None
    else:
        return False
    return True


def key_hints(moves: Moves) -> list[Hint]:
    _ = moves.translator
    picked = moves.picked_move()
    if moves.buzzer:
        passing = [("down", _("Down"), _.say(picked.label))] if picked else []
        return [(" ", _("Space or Enter"), _.say(moves.buzzer.label)), *passing]
    if moves.view.will_type:
        return [("", _("Type"), _("a word, and shout it when the time is up"))]
    if moves.typing:
        passing = [("", _("Enter with no word:"), _.say(picked.label))] if picked else []
        return [
            ("", _("Type"), _("a word")),
            ("enter", "Enter", _.say(moves.typing.label)),
            *passing,
        ]
    if moves.form:
        does = _("next") if moves.form.edit else _.say(moves.form.move.label)
        return [("", _("Up Down"), _("pick")), ("enter", "Enter", does)]
    if picked and (amount := moves.amounts.get(picked.id)):
        ends = f"{amount.range[0]}-{amount.range[-1]}"
        others = [("", _("Left Right"), _("pick"))] if len(moves.targets()) > 1 else []
        enter = ("enter", "Enter", _("go"))
        return [
            *others,
            ("up", _("Up Down or type"), ends),
            ("end", "End", _.say(picked.most_label)),
            enter,
        ]
    hints: list[Hint] = [("", _("Arrows"), _("pick"))] if len(moves.targets()) > 1 else []
    if moves.marks.moves and isinstance(moves.picked, int):
        ready = moves.marks.ready
        hints.append((" ", _("Space"), _("mark")))
        hints += [("enter", "Enter", _.say(ready.label))] if ready else []
    elif picked and picked.card and moves.held is None:
        hints.append(("enter", "Enter", _("play")))
    elif picked:
        does = _.say(picked.label) if picked.choice is None else _("choose")
        hints.append(("enter", "Enter", does))
    if moves.held is not None:
        hints.append(("escape", "Esc", _("put it back")))
    names = {Role.YES: ("up", _("Up")), Role.NO: ("down", _("Down"))}
    return hints + [(*names[role], _.say(m.label)) for role, m in moves.votes.items() if role]


def _form_key(moves: Moves, form: FormEdit, key: str, calm: bool) -> bool:
    if key in ("escape", "tab") or (key == "?" and not (form.edit and form.edit.text)):
        return False
    if form.edit is None and key in ("left", "right"):
        moves.step(1 if key == "right" else -1)
    elif form.edit is None and key == "enter":
        if calm and moves.picked is not None:
            moves.activate(moves.picked)
    else:
        form.key(key)
    return True


def _buzzer_key(moves: Moves, buzzer: MoveSnapshot, key: str, calm: bool) -> bool:
    if key in (" ", "enter"):
        moves.make(buzzer)
    elif key == "down" and calm and moves.picked is not None:
        moves.activate(moves.picked)
    return key in (" ", "enter", "down")


def _amount_key(moves: Moves, key: str) -> bool:
    """A digit goes to the amount on offer, whatever is picked. The buttons then have no numbers."""
    offered = [move.id for move in moves.offered() if move.amount]
    is_picked = moves.picked in offered
    if not offered or not (is_picked or key.isdecimal()):
        return False
    moves.picked = moves.picked if is_picked else offered[0]
    return moves.amounts[str(moves.picked)].key(key)
