"""The strip above the board in which the tutorial and the lessons speak."""

from dicemech.game.ui import palette
from dicemech.game.ui.palette import Colour
from dicemech.game.ui.widgets import Box, Ui

from ..battle.fitting import draw_fitted


def draw_coach(ui: Ui, heading: Box, title: str, progress: str, colour: Colour = palette.ACCENT) -> Box:
    """Returns the room beside the title."""
    box = heading.cut_top(heading.h - 4)
    ui.plate(box, palette.mix(palette.PANEL, colour, 0.07), colour, width=2, cut=12)
    inside = box.inset(14, 6)
    left = inside.cut_left(140, gap=10)
    ui.label(left.cut_bottom(24), progress, palette.MUTED, size=14)
    draw_fitted(ui, left, title, colour, size=19, weight="heading")
    return inside


def draw_task(ui: Ui, row: Box, words: str, icon: str = "play", colour: Colour = palette.ACCENT) -> None:
    ui.icon(row.cut_left(16, gap=6), icon, colour)
    draw_fitted(ui, row, words, colour, size=16, weight="bold")
