"""The QR code that brings a phone to the table."""

from dataclasses import dataclass

from p2pcards.session.snapshot import Invitation
from p2pcards.ui.graphics import qr_rows
from p2pcards.ui.translator import Translator

from .app import Page
from .canvas import Canvas
from .palette import PAPER
from .widgets import frame

#: The columns that the largest code needs, with the margin that its standard asks for.
WIDTH = 37
#: A cell holds two squares of the code. This is how to draw it, by whether the upper and the lower
#: one are dark. Some terminals leave gaps between rows of blocks, so a full block has a dark
#: ground.
_CELLS = {
    "00": (" ", PAPER),
    "10": ("▀", PAPER),
    "01": ("▄", PAPER),
    "11": ("█", "bg:ansiblack fg:#000000"),
}


def draw_invitation(area: Canvas, invitation: Invitation, _: Translator) -> None:
    """The code is black on white in any theme, and has the address under it."""
    squares = qr_rows(invitation.link)
    room = min(area.width, 2 * (area.height - 2))
    margin = min(4, (room - len(squares)) // 2)
    y = 0
    if margin >= 1:
        y = _draw_code(area, squares, margin)
    area.centre(y, _("Phones: scan this, or type") if y else _("On a phone, type"))
    area.centre(y + 1, invitation.address, "bold")


def _draw_code(area: Canvas, squares: tuple[str, ...], margin: int) -> int:
    """Returns how many rows it took."""
    size = len(squares) + 2 * margin
    blank = ["0" * size] * margin
    rows = [*blank, *(row.center(size, "0") for row in squares), *blank, "0" * size]
    left = (area.width - size) // 2
    pairs = list(zip(rows[::2], rows[1::2], strict=False))
    for y, (upper, lower) in enumerate(pairs):
        for x in range(size):
            area.text(left + x, y, *_CELLS[upper[x] + lower[x]])
    return len(pairs)


@dataclass(eq=False)
class InvitationPage(Page):
    """The code on a page of its own, for during a game."""

    invitation: Invitation

    def draw(self, canvas: Canvas) -> None:
        _ = self.app.translator
        canvas.on_click(self.close)
        inside = frame(self.app, canvas, _("Invite a phone"), "", [("escape", "Esc", _("back"))])
        draw_invitation(inside.middle(WIDTH, min(inside.height, 21)), self.invitation, _)

    def key(self, key: str) -> None:
        if key in ("escape", "enter"):
            self.close()
