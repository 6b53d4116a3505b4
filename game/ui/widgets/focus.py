"""Where widgets lay in the last pass, and how the keyboard moves among them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import pygame

DIRECTIONS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
# A neighbour that is straight ahead beats a nearer one off to the side.
SIDEWAYS_PENALTY = 6


@dataclass(slots=True)
class Region:
    id: str
    rect: pygame.Rect
    shown: pygame.Rect  # What clipping leaves of it.
    focusable: bool = False
    key: int | None = None
    claims: Collection[int] = ()
    default: bool = False
    draggable: bool = False
    wheel: bool = False
    typing: bool = False
    solid: bool = True  # False lets all but the wheel through.
    scroll_area: str | None = None


def next_in_order(stops: Sequence[Region], current: Region | None, step: int) -> Region | None:
    if not stops:
        return None
    if current is None or current not in stops:
        return stops[0 if step > 0 else -1]
    return stops[(stops.index(current) + step) % len(stops)]


def neighbour(stops: Sequence[Region], current: Region, arrow: int) -> Region | None:
    """The nearest stop in an arrow's direction. A scroll area is walked to its end before it is left."""
    dx, dy = DIRECTIONS[arrow]
    here = current.rect

    def gaps(rect: pygame.Rect) -> tuple[int, int]:
        across = max(rect.left - here.right, here.left - rect.right)
        down = max(rect.top - here.bottom, here.top - rect.bottom)
        return (across, down) if dx else (down, across)

    def is_ahead(rect: pygame.Rect) -> bool:
        return (rect.centerx - here.centerx) * dx + (rect.centery - here.centery) * dy > 0 and gaps(rect)[
            0
        ] > -4

    def cost(stop: Region) -> tuple[bool, bool, int]:
        along, aside = gaps(stop.rect)
        leaves_area = current.scroll_area is not None and stop.scroll_area != current.scroll_area
        leaves_row = bool(dx) and aside >= 0
        return leaves_row, leaves_area, along + SIDEWAYS_PENALTY * max(0, aside)

    reachable = (stop for stop in stops if stop.shown or stop.scroll_area == current.scroll_area)
    return min((stop for stop in reachable if is_ahead(stop.rect)), key=cost, default=None)
