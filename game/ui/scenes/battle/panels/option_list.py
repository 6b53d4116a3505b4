"""A numbered list of choices, each as tall as its words need."""

from collections.abc import Sequence
from contextlib import nullcontext

from dicemech.game.ui import palette
from dicemech.game.ui.palette import Colour
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.scrolling import BAR_ROOM

from ..fitting import endless
from .panel import number_key

TEXT = 14
GAP = 3
TALLEST = 260
TRIMMINGS = 42  # the key and the margins


def _heights(ui: Ui, width: float, options: Sequence[str]) -> list[float]:
    return [ui.text_height(words, width - TRIMMINGS, TEXT, "semibold") + 11 for words in options]


def list_height(ui: Ui, width: float, options: Sequence[str]) -> float:
    return min(TALLEST, sum(_heights(ui, width, options)) + GAP * (len(options) - 1))


def draw_options(
    ui: Ui,
    box: Box,
    ids: Sequence[str],
    options: Sequence[str],
    *,
    default: bool = True,
    colour: Colour = palette.TEXT,
) -> int | None:
    """Returns the place of the one that was chosen. With `default`, Enter takes the first."""
    chosen, scrolls = None, list_height(ui, box.w, options) >= TALLEST
    heights = _heights(ui, box.w - scrolls * BAR_ROOM, options)
    with ui.scroll("options", box) if scrolls else nullcontext(endless(box)) as column:
        for place, (id, words, height) in enumerate(zip(ids, options, heights, strict=True)):
            key, at = number_key(place), column.cut_top(height, gap=GAP)
            if ui.card(id, at, key=key, default=default and not place).clicked:
                chosen = place
            inside = at.inset(7, 5)
            cap = inside.cut_left(20, gap=7)
            if key:
                ui.key_cap(cap, key)
            ui.paragraph(endless(inside), words, colour, size=TEXT, weight="semibold")
    return chosen
