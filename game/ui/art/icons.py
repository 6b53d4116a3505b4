"""Flat one-colour icons, named after the files in `sprites/icons/`."""

import pygame

from dicemech.game.ui import palette
from dicemech.game.ui.art import svg
from dicemech.game.ui.palette import Colour


def icon_names() -> tuple[str, ...]:
    return svg.names("icons")


@svg.keep(megabytes=16)
def icon(name: str, size: int, colour: Colour = palette.TEXT, outline: bool = False) -> pygame.Surface:
    """A square icon. An ink `outline` keeps it readable on the board."""
    shapes = svg.drawing(f"icons/{name}").shapes
    picture = _stroked(shapes, colour, 2.4)
    if not outline:
        return svg.render(picture, (0, 0, 24, 24), (size, size))
    # Solid shapes are unstroked, but their outline must grow all the same.
    behind = _stroked(shapes.replace('stroke="none"', 'stroke-width="3.6"'), palette.INK, 6)
    return svg.render(behind + picture, (-2, -2, 28, 28), (size, size))


def slot_icon(slot: str) -> str:
    """The name of a slot's icon. The extras share one."""
    return "extra" if slot.startswith("extra") else slot


def emblem(side: int, size: int) -> pygame.Surface:
    """The outlined emblem of a side (counted from 0), in its colour."""
    return icon(palette.SIDE_EMBLEMS[side], size, palette.SIDE_COLOURS[side], outline=True)


def _stroked(shapes: str, colour: Colour, width: float) -> str:
    group = f'<g fill="none" stroke="#ffffff" stroke-width="{width}">{shapes}</g>'
    return svg.recolour(group, {"#ffffff": colour})
