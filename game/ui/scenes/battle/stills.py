"""Most of the screen is the same from one frame to the next, so pieces of it are kept as pictures."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

import pygame

from dicemech.game.ui.widgets import Box, Ui


class _Still(NamedTuple):
    looks: object
    picture: pygame.Surface
    texts: list[str]


class Stills:
    def __init__(self) -> None:
        self._stills: dict[Hashable, _Still] = {}

    def paint(self, ui: Ui, name: Hashable, box: Box, looks: object, draw: Callable[[], object]) -> None:
        """Call `draw` only when `looks` has changed. It must keep to the box, and declare no widgets."""
        rect = ui.pixels(box).clip(ui.surface.get_clip())
        if not ui.painting or not rect:
            return
        looks = (looks, rect, box.copy())
        still = self._stills.get(name)
        if still and still.looks == looks:
            ui.surface.blit(still.picture, rect)
            ui.texts += still.texts
            return
        first_text = len(ui.texts)
        draw()
        self._stills[name] = _Still(looks, ui.surface.subsurface(rect).copy(), ui.texts[first_text:])
