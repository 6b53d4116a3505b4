"""The mark of a wall that weapons can break, drawn over any tileset."""

from functools import lru_cache

import pygame

from dicemech.game.ui import palette

_DRAWN_SIZE = 400  # and scaled from there, which smooths the edges
_RIM = (255, 240, 200)  # pale around dark, so that one of them shows on any wall
_RIM_WIDTH = 3.2
# A split from top to bottom, and its branches. Each bend is x, y and half the width, in hundredths of a cell.
_CRACKS = (
    ((56, 5, 2), (40, 27, 5.5), (60, 45, 6), (40, 68, 5), (53, 95, 1)),
    ((60, 45, 3.5), (76, 42, 3), (79, 28, 2), (93, 21, 0.6)),
    ((40, 68, 3.5), (27, 59, 3), (19, 69, 2), (6, 63, 0.6)),
    ((40, 27, 3), (27, 29, 2.2), (15, 15, 0.6)),
    ((47, 62, 3), (68, 70, 2.4), (72, 81, 1.8), (87, 85, 0.6)),
)


@lru_cache(maxsize=8)
def cracks(size: int) -> pygame.Surface:
    """For a cell of `size` pixels. The surface is shared: never draw on it."""
    surface = pygame.Surface((_DRAWN_SIZE, _DRAWN_SIZE), pygame.SRCALPHA)
    surface.fill((*_RIM, 0))
    for colour, extra in ((_RIM, _RIM_WIDTH), (palette.INK, 0.0)):
        for crack in _CRACKS:
            bends = [pygame.Vector2(x, y) * _DRAWN_SIZE / 100 for x, y, _ in crack]
            _taper(surface, colour, bends, [(half + extra) * _DRAWN_SIZE / 100 for _, _, half in crack])
    return pygame.transform.smoothscale(surface, (size, size))


def _taper(
    surface: pygame.Surface, colour: palette.Colour, bends: list[pygame.Vector2], radii: list[float]
) -> None:
    for start, end, wide, narrow in zip(bends, bends[1:], radii, radii[1:], strict=False):
        across = (end - start).normalize().rotate(90)
        corners = (start + across * wide, end + across * narrow, end - across * narrow, start - across * wide)
        pygame.draw.polygon(surface, colour, corners)
        pygame.draw.circle(surface, colour, end, narrow)
