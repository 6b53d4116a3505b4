"""The chamfered plate that panels and controls are made of."""

from functools import lru_cache

import pygame

from dicemech.game.ui.palette import Colour

OVERSAMPLING = 4
# How far a border's inner corner slides along the edge, per unit of thickness: tan(22.5 degrees).
MITRE = 0.414
# Up to this many pixels, one blit of a kept picture is quicker than drawing a plate's nine pieces.
LARGEST_KEPT = 20_000


@lru_cache(maxsize=256)
def _corners(
    cut: int, fill: Colour | None, border: Colour, thickness: int
) -> tuple[pygame.Surface, pygame.Surface]:
    """The smooth top-left and bottom-right corners. All else is straight, and needs no picture."""
    size = cut + thickness
    side, outer, inset = size * OVERSAMPLING, cut * OVERSAMPLING, thickness * OVERSAMPLING
    inner = outer + inset * MITRE
    large = pygame.Surface((side, side), pygame.SRCALPHA)
    large.fill((*border, 0))
    pygame.draw.polygon(large, border, [(0, outer), (outer, 0), (side, 0), (side, side), (0, side)])
    inside = [(inset, inner), (inner, inset), (side, inset), (side, side), (inset, side)]
    pygame.draw.polygon(large, fill or (*border, 0), inside)
    corner = pygame.transform.smoothscale(large, (size, size))
    return corner, pygame.transform.flip(corner, True, True)


def draw_plate(
    surface: pygame.Surface, rect: pygame.Rect, cut: int, fill: Colour | None, border: Colour, thickness: int
) -> None:
    """All in pixels. With no `fill` it is an outline."""
    if rect.w > 0 and 0 < rect.w * rect.h <= LARGEST_KEPT:
        surface.blit(_picture(rect.size, cut, fill, border, thickness), rect)
    else:
        _draw_pieces(surface, rect, cut, fill, border, thickness)


@lru_cache(maxsize=128)
def _picture(
    size: tuple[int, int], cut: int, fill: Colour | None, border: Colour, thickness: int
) -> pygame.Surface:
    picture = pygame.Surface(size, pygame.SRCALPHA)
    _draw_pieces(picture, picture.get_rect(), cut, fill, border, thickness)
    return picture


def _draw_pieces(
    surface: pygame.Surface, rect: pygame.Rect, cut: int, fill: Colour | None, border: Colour, thickness: int
) -> None:
    x, y, w, h = rect
    cut = max(0, min(cut, min(w, h) // 2 - thickness))
    corner = cut + thickness
    clip = surface.get_clip()
    if fill:
        top, bottom = (x + corner, y, w - corner, corner), (x, y + h - corner, w - corner, corner)
        for part in (top, (x, y + corner, w, h - 2 * corner), bottom):
            surface.fill(fill, clip.clip(part))
    for edge in (
        (x + corner, y, w - corner, thickness),
        (x + w - thickness, y, thickness, h - corner),
        (x, y + h - thickness, w - corner, thickness),
        (x, y + corner, thickness, h - corner),
    ):
        surface.fill(border, clip.clip(edge))
    top_left, bottom_right = _corners(cut, fill, border, thickness)
    surface.blit(top_left, (x, y))
    surface.blit(bottom_right, (x + w - corner, y + h - corner))
