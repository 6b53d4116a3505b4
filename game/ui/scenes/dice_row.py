"""A row of dice that stays readable however little room it has."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from dicemech.game.ui import palette
from dicemech.game.ui.art import dice
from dicemech.game.ui.widgets import Box, Ui

SMALLEST_DIE = 14
# The least share of its own width that a die may keep clear of the next.
TIGHTEST = 0.9
COUNT_TEXT = 12


class Place(NamedTuple):
    die: int
    lost: bool = False
    copies: int = 1


def draw_dice_row(ui: Ui, box: Box, places: Sequence[Place], size: float) -> list[tuple[Place, Box]]:
    """Short of room, the dice shrink, then the lost ones go, and then equal ones are counted."""
    if not ui.painting or not places or not ui.visible(box):
        return []
    most = box.w / (min(size, SMALLEST_DIE) * TIGHTEST)
    if len(places) > most:
        places = [place for place in places if not place.lost] or places[-1:]
    if len(places) > most:
        places = [place._replace(copies=len(list(run))) for place, run in groupby(places)]
    counts = [f"×{place.copies}" if place.copies > 1 else "" for place in places]
    count_widths = [ui.text_width(count, COUNT_TEXT, "bold") + 1 if count else 0 for count in counts]
    room = box.w - sum(count_widths)
    size = min(size, max(SMALLEST_DIE, room // len(places)))
    stride = min(size + 1, (room - size) / max(1, len(places) - 1))
    x, y = box.x, box.centre[1] - size / 2
    drawn = []
    for place, count, width in zip(places, counts, count_widths, strict=True):
        at = Box(x, y, size, size)
        ui.image(at, dice.die(place.die, ui.px(size), state="lost" if place.lost else "normal"))
        ui.label(Box(at.right, y, width, size), count, palette.TEXT, size=COUNT_TEXT, weight="bold")
        drawn.append((place, at))
        x += stride + width
    return drawn
