"""The ribbon that announces a round, a score, a turn or the winner."""

from dicemech.game.ui import palette
from dicemech.game.ui.art.icons import emblem
from dicemech.game.ui.art.strokes import ease_out, phase
from dicemech.game.ui.widgets import Box, Ui

from .fitting import endless
from .playback import Banner

TITLE, NOTE = 26, 15


def draw_banner(ui: Ui, room: Box, banner: Banner, clock: float, calm: bool) -> None:
    """It unrolls near the top of the board."""
    title, note, side = banner.title, banner.note, banner.side
    progress = banner.span.progress(clock)
    opening = min(ease_out(phase(progress, 0, 0.15)), 1 - phase(progress, 0.9, 1))
    colour = palette.ACCENT if side is None else palette.SIDE_COLOURS[side]
    width = min(room.w - 160, max(ui.text_width(title, TITLE, "heading"), ui.text_width(note, NOTE)) + 2)
    height = ui.text_height(title, width, TITLE, "heading") + ui.text_height(note, width, NOTE)
    box = room.centred(width + (70 if side is None else 112)).moved(0, 10).cut_top(height + 14)
    unrolled = box if calm else box.centred(max(24, box.w * opening))
    ui.plate(unrolled, palette.mix(palette.INK, colour, 0.18), colour, width=3, cut=14)
    with ui.clipped(unrolled.inset(4)):
        inside = box.inset(35, 6)
        if side is not None:
            ui.image(inside.cut_left(32, gap=10), emblem(side, ui.px(32)))
        lines = endless(inside)
        ui.paragraph(lines, title, size=TITLE, weight="heading", align="centre")
        ui.paragraph(lines, note, palette.STEEL_LIGHT, size=NOTE, align="centre")
