"""Sentences that explain the marks on the board."""

from collections.abc import Iterable
from typing import NamedTuple

from dicemech.game.ui import palette
from dicemech.game.ui.palette import Colour
from dicemech.game.ui.widgets import Box, Ui

from .fitting import led_line


class Caption(NamedTuple):
    icon: str
    colour: Colour
    lead: str  # a few words in bold, before the rest
    words: str
    warning: bool = False


def draw_captions(ui: Ui, box: Box, captions: Iterable[Caption]) -> None:
    """Cut from the top of the box."""
    for icon, colour, lead, words, warning in captions:
        led_line(
            ui, box, icon, colour, lead, words, palette.lighten(colour, 0.5) if warning else palette.TEXT
        )
