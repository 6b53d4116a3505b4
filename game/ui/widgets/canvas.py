"""Shapes, pictures and text, placed in logical units and drawn at the real pixel size."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from math import floor
from typing import Literal

import pygame

from dicemech.game.ui import palette, text
from dicemech.game.ui.art.icons import icon
from dicemech.game.ui.fonts import Weight
from dicemech.game.ui.palette import Colour
from dicemech.game.ui.widgets.box import Box, Point
from dicemech.game.ui.widgets.plate import draw_plate

Align = Literal["left", "centre", "right"]

BODY = 17
SMALL = 14
TINIEST = 8
TIGHT_SPACING = 1.1  # for a label that has to wrap
LINE_SPACING = 1.35
CUT = 8


class Canvas:
    def __init__(self) -> None:
        self.surface = pygame.Surface((0, 0))
        self.scale = 1.0
        # False in passes that only lay out or take input. Skip costly drawing of your own then.
        self.painting = False
        # The words of the last pass, as they were given.
        self.texts: list[str] = []
        self._clip = self.surface.get_rect()

    def _begin_drawing(self, surface: pygame.Surface, scale: float, painting: bool) -> None:
        self.surface, self.scale, self.painting = surface, scale, painting
        self.texts = []
        self._set_clip(surface.get_rect())

    def _set_clip(self, rect: pygame.Rect) -> None:
        self._clip = rect
        self.surface.set_clip(rect if self.painting else (0, 0, 0, 0))

    @property
    def screen(self) -> Box:
        """A new box that covers the window."""
        return Box(0, 0, self.surface.width / self.scale, self.surface.height / self.scale)

    def px(self, length: float) -> int:
        """A logical length in whole pixels, at least one: the size at which to ask for a picture."""
        return max(1, round(length * self.scale))

    def pixels(self, box: Box) -> pygame.Rect:
        # Not `round`, whose halves go to the even pixel and so swallow hairlines.
        x, y, scale = box.x, box.y, self.scale
        left, top = floor(x * scale + 0.5), floor(y * scale + 0.5)
        right, bottom = floor((x + box.w) * scale + 0.5), floor((y + box.h) * scale + 0.5)
        return pygame.Rect(left, top, right - left, bottom - top)

    def visible(self, box: Box) -> bool:
        """Whether any of it is on screen and not scrolled out of view."""
        return self._clip.colliderect(self.pixels(box))

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        """Confine drawing and clicking to a box."""
        outer = self._clip
        self._set_clip(outer.clip(self.pixels(box)))
        try:
            yield
        finally:
            self._set_clip(outer)

    def fill(self, box: Box, colour: Colour, opacity: float = 1) -> None:
        if not self.painting:
            return
        rect = self.pixels(box).clip(self._clip)
        if opacity >= 1:
            self.surface.fill(colour, rect)
        else:
            tint = pygame.Surface(rect.size, pygame.SRCALPHA)
            tint.fill((*colour, round(255 * max(0, opacity))))
            self.surface.blit(tint, rect)

    def plate(
        self,
        box: Box,
        fill: Colour | None,
        border: Colour | None = None,
        *,
        width: float = 1,
        cut: float = CUT,
    ) -> None:
        """A chamfered rectangle. With no `fill` it is an outline."""
        edge = border or fill
        if self.painting and edge and self._clip.colliderect(rect := self.pixels(box)):
            draw_plate(self.surface, rect, round(cut * self.scale), fill, edge, self.px(width))

    def line(self, points: Sequence[Point], colour: Colour, width: float = 1) -> None:
        """A smooth line through the points."""
        if self.painting:
            for start, end in pairwise((x * self.scale, y * self.scale) for x, y in points):
                pygame.draw.aaline(self.surface, colour, start, end, self.px(width))

    def circle(self, centre: Point, radius: float, colour: Colour, width: float = 0) -> None:
        """A smooth disc, or a ring if it has a `width`."""
        if self.painting:
            middle = (centre[0] * self.scale, centre[1] * self.scale)
            pygame.draw.aacircle(
                self.surface, colour, middle, self.px(radius), self.px(width) if width else 0
            )

    def image(self, box: Box, picture: pygame.Surface) -> None:
        """Centre a picture in a box, unscaled. Make it at `ui.px(size)`."""
        if self.painting:
            self.surface.blit(picture, picture.get_rect(center=self.pixels(box).center))

    def icon(self, box: Box, name: str, colour: Colour = palette.TEXT, size: float | None = None) -> None:
        if self.painting and self._clip.colliderect(rect := self.pixels(box)):
            picture = icon(name, self.px(size or min(box.w, box.h)), colour)
            self.surface.blit(picture, picture.get_rect(center=rect.center))

    def text_width(self, words: str, size: float = BODY, weight: Weight = "regular") -> float:
        """The width of a box that holds the words uncut, with a pixel to spare for rounding."""
        return (text.measure(words, self.px(size), weight) + 1) / self.scale

    def text_height(self, words: str, width: float, size: float = BODY, weight: Weight = "regular") -> float:
        """How much `paragraph` would cut from a box this wide."""
        return len(text.wrap(words, self.px(width), self.px(size), weight)) * size * LINE_SPACING

    def label(
        self,
        box: Box,
        words: str,
        colour: Colour = palette.TEXT,
        *,
        size: float = BODY,
        weight: Weight = "regular",
        align: Align = "left",
        smallest: float | None = None,
    ) -> None:
        """One line, centred in the box's height. With `smallest` it shrinks and wraps before it is cut."""
        rect = self.pixels(box)
        if not words or not self._clip.colliderect(rect):
            return
        self.texts.append(words)
        while smallest and size > smallest and text.measure(words, self.px(size), weight) > rect.w:
            size -= 1
        lines = [words]
        if smallest and text.measure(words, self.px(size), weight) > rect.w:
            size, lines = self._wrapped(box, words, size, weight)
        block = box.centred(h=len(lines) * size * TIGHT_SPACING) if len(lines) > 1 else box
        for line, row in zip(lines, block.rows(len(lines)), strict=True):
            self._draw_line(self.pixels(row), line, colour, size, weight, align)

    def _wrapped(self, box: Box, words: str, size: float, weight: Weight) -> tuple[float, list[str]]:
        """The largest size at which its lines fit the box, or else the one line as it was."""
        for smaller in range(int(size), TINIEST - 1, -1):
            lines = text.wrap(words, self.pixels(box).w, self.px(smaller), weight)
            if len(lines) * smaller * TIGHT_SPACING <= box.h + 4:
                return smaller, list(lines)
        return size, [words]

    def heading(
        self, box: Box, words: str, colour: Colour = palette.TEXT, *, size: float = 24, align: Align = "left"
    ) -> None:
        self.label(box, words, colour, size=size, weight="heading", align=align)

    def paragraph(
        self,
        box: Box,
        words: str,
        colour: Colour = palette.TEXT,
        *,
        size: float = BODY,
        weight: Weight = "regular",
        align: Align = "left",
        gap: float = 0,
    ) -> None:
        """Wrapped text, cut from the top of `box` so that paragraphs stack. Overflow gets an ellipsis."""
        lines = list(text.wrap(words, self.px(box.w), self.px(size), weight))
        stride = size * LINE_SPACING
        room = max(1, int(box.h / stride + 0.1))
        if len(lines) > room:
            lines[room - 1 :] = [lines[room - 1] + text.ELLIPSIS]
        area = box.cut_top(len(lines) * stride, gap)
        if self.visible(area):
            self.texts.append(words)
            for line in lines:
                self._draw_line(self.pixels(area.cut_top(stride)), line, colour, size, weight, align)

    def _draw_line(
        self, rect: pygame.Rect, words: str, colour: Colour, size: float, weight: Weight, align: Align
    ) -> None:
        if not self.painting or not self._clip.colliderect(rect):
            return
        pixels = self.px(size)
        picture = text.render(text.fit(words, rect.w + 1, pixels, weight), pixels, weight, colour)
        spare = rect.w - picture.width
        indent = {"left": 0, "centre": spare // 2, "right": spare}[align]
        self.surface.blit(picture, (rect.x + indent, rect.centery - picture.height // 2))
