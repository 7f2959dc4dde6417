"""The app's icon: the two cards of the page's own, on green felt."""

from pathlib import Path

from PIL import Image, ImageDraw

SIZE = 1024
#: Each card's colour, its tilt in degrees, and how far it lies right of the middle.
CARDS = (("#1d6fd8", 14, -115), ("#d62828", -12, 105))


def draw_icon(file: Path) -> None:
    icon = Image.new("RGBA", (SIZE, SIZE))
    ImageDraw.Draw(icon).rounded_rectangle((70, 70, SIZE - 70, SIZE - 70), 200, "#13734f")
    middle = SIZE // 2
    for colour, tilt, offset in CARDS:
        card = Image.new("RGBA", icon.size)
        pen = ImageDraw.Draw(card)
        outline = (middle - 190, middle - 275, middle + 190, middle + 275)
        pen.rounded_rectangle(outline, 55, colour, "white", 26)
        pen.regular_polygon((middle, middle, 120), 4, 45, "white")
        icon.alpha_composite(card.rotate(tilt, Image.Resampling.BICUBIC, translate=(offset, 0)))
    icon.save(file)
