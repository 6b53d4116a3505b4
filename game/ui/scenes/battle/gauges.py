"""The row of small gauges under a mech: one for each part, in the order of its strip."""

from functools import lru_cache

import pygame

from dicemech.game.ui import palette

# The dice that a part has left, those that it was built with, and whether its top die has shrunk.
Gauge = tuple[int, int, bool]


@lru_cache(maxsize=128)
def part_gauges(gauges: tuple[Gauge, ...], size: tuple[int, int]) -> pygame.Surface:
    """Each is filled as high as its dice. A worn part's is amber and slashed, and a wrecked one's crossed."""
    picture = pygame.Surface(size)
    picture.fill(palette.INK)
    stride = (size[0] - 1) / len(gauges)
    for place, (left, whole, worn) in enumerate(gauges):
        start, end = round(place * stride) + 1, round((place + 1) * stride)
        slot = pygame.Rect(start, 1, max(1, end - start), size[1] - 2)
        if not left:
            inner = slot.inflate(-2, -2)
            for ends in ((inner.topleft, inner.bottomright), (inner.topright, inner.bottomleft)):
                pygame.draw.line(picture, palette.DANGER, *ends, 2)
            continue
        picture.fill(palette.LINE, slot)
        filled = slot.move_to(h=max(2, round(slot.h * left / whole)), bottom=slot.bottom)
        picture.fill(palette.ACCENT if worn else palette.STEEL_LIGHT, filled)
        if worn:
            _slash(picture, slot, filled)
    return picture


@lru_cache(maxsize=32)
def chain_gauge(left: int, whole: int, size: tuple[int, int]) -> pygame.Surface:
    """A structure's: one bar, with a notch for each die if there is room."""
    picture = pygame.Surface(size)
    picture.fill(palette.INK)
    stride = (size[0] - 1) / whole
    for place in range(whole):
        start, end = round(place * stride) + 1, round((place + 1) * stride) + (stride < 3)
        picture.fill(
            palette.STEEL_LIGHT if place < left else palette.LINE, (start, 1, end - start, size[1] - 2)
        )
    return picture


def _slash(picture: pygame.Surface, slot: pygame.Rect, filled: pygame.Rect) -> None:
    """Dark over the fill and light above it, so that it shows at any level."""
    for area, colour in ((slot, palette.ACCENT), (filled, palette.INK)):
        picture.set_clip(area)
        pygame.draw.line(picture, colour, slot.bottomleft, slot.topright, max(2, slot.w // 5))
    picture.set_clip(None)
