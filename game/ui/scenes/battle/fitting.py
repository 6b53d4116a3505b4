"""Text that wraps and cards that grow, so that nothing is cut short."""

from collections.abc import Callable

from dicemech.game.ui import palette
from dicemech.game.ui.fonts import Weight
from dicemech.game.ui.palette import Colour
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.canvas import LINE_SPACING
from dicemech.game.ui.widgets.scrolling import ENDLESS

TEXT = 13
SMALLEST = 10


def endless(box: Box) -> Box:
    """With no bottom, for contents whose height has been measured."""
    return Box(box.x, box.y, box.w, ENDLESS)


def height_of(ui: Ui, width: float, draw: Callable[[Box], object]) -> float:
    """How much `draw` cuts from the top of a box this wide. It must declare no widgets."""
    box, painting = Box(0, 0, width, ENDLESS), ui.painting
    with ui.clipped(Box(0, 0, 0, 0)):
        ui.painting = False
        draw(box)
        ui.painting = painting
    return box.y


def icon_line(
    ui: Ui, box: Box, icon: str, words: str, colour: Colour = palette.STEEL_LIGHT, size: float = TEXT
) -> None:
    """Cut from the top of the box."""
    ui.icon(Box(box.x, box.y, size + 1, size * LINE_SPACING), icon, colour)
    lines = Box(box.x + size + 6, box.y, box.w - size - 6, ENDLESS)
    ui.paragraph(lines, words, colour, size=size)
    box.cut_top(lines.y - box.y)


def led_line(ui: Ui, box: Box, icon: str, tint: Colour, lead: str, words: str, colour: Colour) -> None:
    """An icon, a few words in bold, and the rest beside them. Cut from the top of the box."""
    row = Box(box.x, box.y, box.w, TEXT * LINE_SPACING)
    if icon:
        ui.icon(row.cut_left(TEXT + 1, gap=5), icon, tint)
    ui.label(row.cut_left(ui.text_width(lead, TEXT, "bold"), gap=5), lead, tint, size=TEXT, weight="bold")
    lines = endless(row)
    ui.paragraph(lines, words, colour, size=TEXT)
    box.cut_top(max(row.h, lines.y - box.y))


def draw_fitted(
    ui: Ui, box: Box, words: str, colour: Colour = palette.TEXT, *, size: int = 15, weight: Weight = "regular"
) -> None:
    """In a box of a fixed size: it shrinks, and wraps once two lines fit."""
    while size > SMALLEST and ui.text_height(words, box.w, size, weight) > box.h + 2:
        size -= 1
    height = ui.text_height(words, box.w, size, weight)
    ui.paragraph(endless(box.centred(h=height)), words, colour, size=size, weight=weight)


def draw_docked(ui: Ui, dock: Box, height: float, border: Colour = palette.LINE) -> Box:
    """Cut a card from the bottom of a column. Returns the room inside, which is `height` tall."""
    box = dock.cut_bottom(height + 12, gap=4)
    ui.plate(box, palette.PANEL, border, width=1 if border == palette.LINE else 2)
    return box.inset(6)


def docked_width(dock: Box) -> float:
    return dock.w - 12
