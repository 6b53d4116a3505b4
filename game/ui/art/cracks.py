"""The mark of a wall that weapons can break, drawn over any tileset."""

from functools import lru_cache

import pygame

from dicemech.game.ui import palette

_DRAWN_SIZE = 400  # and scaled from there, which smooths the edges
_RIM = (255, 240, 200)  # pale around dark, so that one of them shows on any wall
_RIM_WIDTH = 3.2
_HEART = (49, 47)
# Each crack runs out from the heart. Lengths are hundredths of a cell.
_CRACKS = (
    ((39, 36), (44, 24), (31, 6)),
    ((63, 41), (68, 27), (90, 17)),
    ((61, 59), (75, 60), (88, 84)),
    ((43, 63), (51, 75), (40, 94)),
    ((34, 54), (23, 46), (6, 58)),
)
_HALF_WIDTHS = (7.0, 4.8, 3.2, 0.6)  # at the heart, and at each bend from there


@lru_cache(maxsize=8)
def cracks(size: int) -> pygame.Surface:
    """For a cell of `size` pixels. The surface is shared: never draw on it."""
    surface = pygame.Surface((_DRAWN_SIZE, _DRAWN_SIZE), pygame.SRCALPHA)
    surface.fill((*_RIM, 0))
    for colour, extra in ((_RIM, _RIM_WIDTH), (palette.INK, 0.0)):
        for crack in _CRACKS:
            bends = [pygame.Vector2(point) * _DRAWN_SIZE / 100 for point in (_HEART, *crack)]
            _taper(surface, colour, bends, [(half + extra) * _DRAWN_SIZE / 100 for half in _HALF_WIDTHS])
    return pygame.transform.smoothscale(surface, (size, size))


def _taper(
    surface: pygame.Surface, colour: palette.Colour, bends: list[pygame.Vector2], radii: list[float]
) -> None:
    for start, end, wide, narrow in zip(bends, bends[1:], radii, radii[1:], strict=False):
        across = (end - start).normalize().rotate(90)
        corners = (start + across * wide, end + across * narrow, end - across * narrow, start - across * wide)
        pygame.draw.polygon(surface, colour, corners)
        pygame.draw.circle(surface, colour, end, narrow)
