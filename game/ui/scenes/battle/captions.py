"""A card of captions that explains the marks on the board, and keeps out of their way."""

from typing import NamedTuple

from dicemech.game.ui import palette
from dicemech.game.ui.palette import Colour
from dicemech.game.ui.widgets import Box, Ui

WIDEST = 430
TEXT = 14
LINE = 19
INDENT = 24
PADDING = 9, 5
# The action bar's tooltips rise this far over the board, and must not hide a warning as the player commits.
TOOLTIP_ROOM = 140


class Caption(NamedTuple):
    icon: str
    colour: Colour
    lead: str  # a few words in bold, before the rest
    words: str
    warning: bool = False


def draw_captions(ui: Ui, room: Box, captions: list[Caption], keep_clear: list[Box]) -> None:
    """In whichever of a few places covers least of `keep_clear`."""
    lead = max(ui.text_width(caption.lead, TEXT, "bold") for caption in captions) + 8
    trimmings = INDENT + lead + 2 * PADDING[0]
    longest = max(ui.text_width(caption.words, TEXT) for caption in captions) + 2
    text_width = min(longest, WIDEST, room.w - trimmings)
    heights = [max(LINE, ui.text_height(caption.words, text_width, TEXT)) + 2 for caption in captions]
    w, h = text_width + trimmings, sum(heights) + 2 * PADDING[1]
    top = room.y + 4
    lowest = max(top, room.bottom - TOOLTIP_ROOM - h)
    places = [
        Box(room.x + (room.w - w) * across, top + (lowest - top) * down, w, h)
        for down in (0, 1, 0.5)
        for across in (0.5, 0, 1)
    ]
    box = min(places, key=lambda place: sum(_overlap(place, other) for other in keep_clear))
    warned = any(caption.warning for caption in captions)
    ui.plate(box, palette.INK, palette.DANGER if warned else palette.LINE, width=1 + warned)
    inside = box.inset(*PADDING)
    for caption, height in zip(captions, heights, strict=True):
        row = inside.cut_top(height).moved(0, 1)
        ui.icon(row.cut_left(INDENT).cut_top(LINE).cut_left(17), caption.icon, caption.colour)
        colour = palette.DANGER if caption.warning else palette.ACCENT
        ui.label(row.cut_left(lead).cut_top(LINE), caption.lead, colour, size=TEXT, weight="bold")
        ui.paragraph(row, caption.words, size=TEXT)


def _overlap(a: Box, b: Box) -> float:
    return max(0, min(a.right, b.right) - max(a.x, b.x)) * max(0, min(a.bottom, b.bottom) - max(a.y, b.y))
