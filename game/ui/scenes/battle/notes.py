"""The line or two under the board that explain whatever is pointed at."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from dicemech.game.ui import palette
from dicemech.game.ui.palette import Colour
from dicemech.game.ui.widgets import Box, Ui

from .fitting import TEXT, endless, height_of, icon_line

GAP = 14


class Note(NamedTuple):
    icon: str
    words: str
    colour: Colour = palette.STEEL_LIGHT


def draw_notes(ui: Ui, box: Box, notes: Sequence[Note]) -> None:
    """One under another or side by side, whichever is lower. If need be they rise over the board."""
    if not notes:
        return
    width = box.w - 12
    heights = {way: height_of(ui, width, partial(way, ui, notes)) for way in (stack_notes, _spread)}
    way = stack_notes if heights[stack_notes] <= box.h else min(heights, key=heights.__getitem__)
    height = max(box.h, heights[way] + 2)
    box = Box(box.x, box.bottom - height, box.w, height)
    ui.fill(box, palette.BACKDROP)
    way(ui, notes, endless(box.centred(width, heights[way])))


def stack_notes(ui: Ui, notes: Sequence[Note], box: Box) -> None:
    for note in notes:
        icon_line(ui, box, note.icon, note.words, note.colour)


def _spread(ui: Ui, notes: Sequence[Note], box: Box) -> None:
    # The constant allows for the icon, and for the word that wrapping leaves over.
    lengths = [ui.text_width(note.words, TEXT) + 90 for note in notes]
    row, room, lowest = box.copy(), box.w - GAP * (len(notes) - 1), box.y
    for note, length in zip(notes, lengths, strict=True):
        column = row.cut_left(room * length / sum(lengths), gap=GAP)
        icon_line(ui, column, note.icon, note.words, note.colour)
        lowest = max(lowest, column.y)
    box.cut_top(lowest - box.y)
