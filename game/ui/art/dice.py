"""Dice: one shape and colour for each size, at rest or tumbling."""

import math
import random
from typing import Literal

import pygame

from dicemech.game.ui import palette
from dicemech.game.ui.art import svg
from dicemech.game.ui.fonts import font
from dicemech.game.ui.palette import Colour

DieState = Literal["normal", "lost", "spent", "dimmed", "critical"]

# Below this many pixels, facets would crowd out the number.
SMALL = 26
# From here on, the number can afford to stay within its facet.
LARGE = 56
# Glowing and tumbling dice need room, so their surfaces are this much larger than the die.
ROOM = 1.6
TUMBLE_FRAMES = 30

_BOX = (-50, -50, 100, 100)
_ROOMY_BOX = (-50 * ROOM, -50 * ROOM, 100 * ROOM, 100 * ROOM)


@svg.keep(megabytes=24)
def die(sides: int, size: int, face: int | None = None, state: DieState = "normal") -> pygame.Surface:
    """A die `size` pixels square, showing `face` or else its own size.

    A critical die's surface is larger, to hold the glow: place dice by their centres.
    """
    colour, number_colour = _colours(sides, state)
    small = size < SMALL
    if state == "lost":
        shapes = _silhouette(sides, palette.INK, palette.LINE, 7 if small else 4)
    elif small:
        shapes = _silhouette(sides, colour, palette.INK, 5)
    else:
        shapes = _facets(sides, colour)
    if state == "spent":
        shapes += svg.drawing("dice/crack").shapes
    if state == "critical":
        surface = svg.render(svg.drawing("dice/glow").shapes + shapes, _ROOMY_BOX, _roomy(size))
    else:
        surface = svg.render(shapes, _BOX, (size, size))
    _stamp(surface, sides, size, sides if face is None else face, number_colour)
    return surface


def tumbling_die(sides: int, size: int, face: int, progress: float, seed: int = 0) -> pygame.Surface:
    """A die that spins, flashes other faces and settles on `face`. Place it by its centre."""
    if progress >= 1:
        return die(sides, size, face)
    return _tumble_frame(sides, size, face, int(max(0, progress) * TUMBLE_FRAMES), seed)


def bounce(progress: float) -> float:
    """How high a tumbling die is above the table, in die sizes."""
    progress = min(1, max(0, progress))
    return (1 - progress) ** 2 * abs(math.cos(progress**1.3 * 3.5 * math.pi))


@svg.keep(megabytes=16)
def _tumble_frame(sides: int, size: int, face: int, frame: int, seed: int) -> pygame.Surface:
    dice = random.Random(seed)
    left = (1 - frame / TUMBLE_FRAMES) ** 2
    angle = dice.choice((-1, 1)) * dice.uniform(420, 640) * left
    # Each half turn over an edge brings up another face; the last is the real one.
    flips = 6 * left
    faces = [face] + [dice.randint(1, sides) for _ in range(6)]
    upright = die(sides, size, faces[round(flips)])
    squash = 0.7 + 0.3 * abs(math.cos(flips * math.pi))
    squashed = pygame.transform.smoothscale(upright, (size, max(1, round(size * squash))))
    return pygame.transform.rotozoom(squashed, angle, 1)


def _roomy(size: int) -> tuple[int, int]:
    # An equal margin all round keeps the die on the same pixels when it starts to glow.
    side = size + 2 * round(size * (ROOM - 1) / 2)
    return side, side


def _colours(sides: int, state: DieState) -> tuple[Colour, Colour]:
    """The colours of the body and of the number."""
    colour = palette.DIE_COLOURS[sides]
    match state:
        case "lost":
            return palette.INK, palette.mix(palette.LINE, palette.MUTED, 0.45)
        case "spent":
            return palette.mix(colour, palette.STEEL_DARK, 0.8), palette.TEXT
        case "dimmed":
            return palette.mix(colour, palette.RAISED, 0.45), palette.INK
        case "critical":
            return palette.lighten(colour, 0.25), palette.INK
        case _:
            return colour, palette.INK


def _silhouette(sides: int, fill: Colour, edge: Colour, width: float) -> str:
    """The die's outline, which is the first shape in its file."""
    outline = svg.drawing(f"dice/d{sides}").shapes.partition("/>")[0] + "/>"
    style = f'fill="{palette.to_hex(fill)}" stroke="{palette.to_hex(edge)}" stroke-width="{width}"'
    return f"<g {style}>{outline}</g>"


def _facets(sides: int, colour: Colour) -> str:
    facets = svg.paint(svg.drawing(f"dice/d{sides}").shapes, colour)
    return _silhouette(sides, palette.INK, palette.INK, 7) + facets


def _stamp(surface: pygame.Surface, sides: int, size: int, number: int, colour: Colour) -> None:
    text = str(number)
    one_digit, two_digits = (0.72, 0.62) if size < SMALL else (0.5, 0.42) if size < LARGE else (0.46, 0.34)
    em = one_digit if len(text) == 1 else two_digits
    em *= {4: 0.9, 6: 1.15}.get(sides, 1)
    digits = font(round(size * em), "bold").render(text, True, colour)
    digits = digits.subsurface(digits.get_bounding_rect())
    x, y = svg.drawing(f"dice/d{sides}").marks["number"]
    left = (surface.get_width() - digits.get_width()) / 2 + x * size / 100
    top = (surface.get_height() - digits.get_height()) / 2 + y * size / 100
    surface.blit(digits, (round(left), round(top)))
