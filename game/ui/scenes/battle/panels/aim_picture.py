"""A large picture of the target, on which each part that can be aimed at is a button."""

from collections.abc import Collection

from pygame import Vector2

from dicemech.game.battle.mech import Mech
from dicemech.game.battle.squad import Slot
from dicemech.game.ui import palette
from dicemech.game.ui.art import mechs
from dicemech.game.ui.widgets import Box, Ui

from ..playback import Playback

PICTURE = 144
FIGURE = 172  # Its picture has empty margins.
SPOT = 26
NUMBER = 17


def draw_number(ui: Ui, box: Box, place: int, lit: bool) -> None:
    at = box.centred(NUMBER, NUMBER)
    ui.plate(at, palette.ACCENT if lit else palette.INK, palette.INK if lit else palette.STEEL_LIGHT, cut=4)
    ui.label(at, str(place + 1), palette.INK if lit else palette.TEXT, size=12, weight="bold", align="centre")


def draw_picture(
    ui: Ui, box: Box, playback: Playback, mech: Mech, aims: Collection[Slot], lit: Slot | None
) -> Slot | None:
    """Returns the part that was clicked."""
    colour, figure, size = palette.SIDE_COLOURS[mech.side], playback.figure(mech), ui.px(FIGURE)
    frame = ui.pixels(box)
    rect = frame.move_to(size=(size, size), centerx=frame.centerx, bottom=frame.bottom + ui.px(8))
    ui.plate(box, palette.mix(palette.INK, colour, 0.16), palette.mix(palette.INK, colour, 0.45))
    if ui.painting:
        with ui.clipped(box.inset(1)):
            ui.surface.blit(mechs.mech(figure, size, lit), rect)
    chosen, taken = None, list[Vector2]()
    for place, slot in enumerate(mech.parts):
        if slot not in aims:
            continue
        point = _clear_of(Vector2(mechs.anchor(figure, slot, rect)) / ui.scale, taken)
        taken.append(point)
        spot = Box.around((point.x, point.y), SPOT, SPOT).kept_in(box)
        if ui.region(f"part:{slot}", spot, focusable=False).clicked:
            chosen = slot
        draw_number(ui, spot, place, slot == lit)
    return chosen


def _clear_of(point: Vector2, taken: list[Vector2]) -> Vector2:
    """The nearest place at which its button overlaps no other."""
    tries = (
        point + Vector2(0, -reach).rotate(turn)
        for reach in range(0, 3 * SPOT, 6)
        for turn in range(0, 360, 45)
    )
    free = (each for each in tries if all(max(map(abs, each - other)) >= SPOT - 4 for other in taken))
    return next(free, point)
