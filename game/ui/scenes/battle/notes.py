"""The line or two under the board that explain whatever is pointed at."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from dicemech.game.ui import palette
from dicemech.game.ui.palette import Colour
from dicemech.game.ui.widgets import Box, Ui

from .fitting import TEXT, endless, height_of, icon_line

GAP = 14
SIZES = TEXT, 12, 11


class Note(NamedTuple):
    icon: str
    words: str
    colour: Colour = palette.STEEL_LIGHT


def draw_notes(ui: Ui, box: Box, notes: Sequence[Note]) -> None:
    """One under another or side by side, in the largest lettering that fits. Only then do they rise."""
    if not notes:
        return
    width, tried = box.w - 12, []
    for size, way in product(SIZES, (stack_notes, _spread)):
        draw = partial(way, ui, notes, size=size)
        tried.append((height_of(ui, width, draw), draw))
        if tried[-1][0] <= box.h:
            break
    needed, draw = min(tried, key=lambda each: each[0])
    height = max(box.h, needed)
    box = Box(box.x, box.bottom - height, box.w, height)
    ui.fill(box, palette.BACKDROP)
    draw(endless(box.centred(width, needed)))


def stack_notes(ui: Ui, notes: Sequence[Note], box: Box, size: int = TEXT) -> None:
    for note in notes:
        icon_line(ui, box, note.icon, note.words, note.colour, size)


def _spread(ui: Ui, notes: Sequence[Note], box: Box, size: int) -> None:
    # The constant allows for the icon, and for the word that wrapping leaves over.
    lengths = [ui.text_width(note.words, size) + 90 for note in notes]
    row, room, lowest = box.copy(), box.w - GAP * (len(notes) - 1), box.y
    for note, length in zip(notes, lengths, strict=True):
        column = row.cut_left(room * length / sum(lengths), gap=GAP)
        icon_line(ui, column, note.icon, note.words, note.colour, size)
        lowest = max(lowest, column.y)
    box.cut_top(lowest - box.y)
