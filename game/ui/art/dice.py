"""Dice: one shape and colour for each size, at rest or tumbling."""

import math
import random
from typing import Literal

import pygame
from pygame import Vector3

from dicemech.game.ui import palette
from dicemech.game.ui.art import svg
from dicemech.game.ui.art.solids import Facet, solid
from dicemech.game.ui.fonts import font
from dicemech.game.ui.palette import Colour

DieState = Literal["normal", "lost", "spent", "dimmed", "critical"]

# Below this many pixels, facets would crowd out the number.
SMALL = 31
# From here on, the number can afford to stay within its facet.
LARGE = 56
# Glowing and tumbling dice need room, so their surfaces are this much larger than the die.
ROOM = 1.6
TUMBLE_FRAMES = 48
# The progress at which a tumbling die comes to rest on its face, and its landing should be heard.
LANDS = 0.75

_LIGHT = Vector3(-0.5, -0.6, 0.7).normalize()
# The sharper solids must be larger to look the same size as their drawings.
_RADIUS = {4: 54, 6: 62, 8: 52}
_FATTENING = {4: 11, 8: 11, 10: 9}
_FACET_EM = {4: 0.42, 6: 0.54, 8: 0.38, 10: 0.3, 12: 0.3, 20: 0.24}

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
        # The pointed shapes are fattened, or their numbers would cut them in two.
        shapes = _silhouette(sides, colour, colour, _FATTENING.get(sides, 3))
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
    """A die that rolls through the air and settles on `face`. Place it by its centre."""
    if progress >= 1:
        return die(sides, size, face)
    return _tumble_frame(sides, size, face, int(max(0, progress) * TUMBLE_FRAMES), seed)


def bounce(progress: float) -> float:
    """How high a tumbling die is above the table, in die sizes."""
    flown = min(1, max(0, progress / LANDS))
    return math.pow(1 - flown, 1.5) * abs(math.cos(flown**1.2 * 2.5 * math.pi))


@svg.keep(megabytes=16)
def _tumble_frame(sides: int, size: int, face: int, frame: int, seed: int) -> pygame.Surface:
    chance = random.Random(seed)
    progress = frame / TUMBLE_FRAMES
    way = chance.choice((-1, 1))
    if progress >= LANDS:
        settled = (progress - LANDS) / (1 - LANDS)
        rock = way * 14 * math.sin(settled * math.tau) * (1 - settled)
        return pygame.transform.rotozoom(die(sides, size, face), rock, 1 + 0.1 * (1 - settled) ** 2)
    to_go = (1 - progress / LANDS) ** 1.5
    axis = Vector3(1, 0, 0).rotate_z(chance.uniform(0, 360))
    roll, spin = chance.uniform(400, 520) * to_go, way * 150 * to_go
    facets = [facet.turned(roll, axis).turned(spin, Vector3(0, 0, 1)) for facet in solid(sides)]
    others = [number for number in range(1, sides + 1) if number != face]
    chance.shuffle(others)
    return _in_the_air(sides, size, list(zip(facets, [face, *others], strict=False)))


def _in_the_air(sides: int, size: int, numbered: list[tuple[Facet, int]]) -> pygame.Surface:
    radius = _RADIUS.get(sides, 48)
    visible = [(facet, number) for facet, number in numbered if facet.normal.z > 0]
    colour = palette.DIE_COLOURS[sides]
    outline = faces = ""
    for facet, _ in visible:
        points = " ".join(f"{corner.x * radius:.1f},{corner.y * radius:.1f}" for corner in facet.corners)
        light = facet.normal.dot(_LIGHT) - _LIGHT.z
        tone = palette.lighten(colour, light * 1.2) if light > 0 else palette.darken(colour, -light * 0.45)
        outline += f'<polygon points="{points}"/>'
        faces += f'<polygon points="{points}" fill="{palette.to_hex(tone)}"/>'
    ink, edge = palette.to_hex(palette.INK), palette.to_hex(palette.lighten(colour, 0.45))
    shapes = (
        f'<g stroke="{ink}" stroke-width="8">{outline}</g><g stroke="{edge}" stroke-width="1.2">{faces}</g>'
    )
    surface = svg.render(shapes, _ROOMY_BOX, _roomy(size))
    for facet, number in visible:
        if facet.normal.z > 0.45:
            digits = _foreshortened(_digits(number, round(size * _FACET_EM[sides]), palette.INK), facet)
            centre = facet.centre.xy * radius * size / 100 + surface.get_rect().center
            surface.blit(digits, digits.get_rect(center=centre))
    return surface


def _foreshortened(digits: pygame.Surface, facet: Facet) -> pygame.Surface:
    """Lays a number on a facet: upright towards its top, and squeezed along the way that it leans."""
    upright = facet.up.xy.as_polar()[1] + 90
    lean = facet.normal.xy.as_polar()[1]
    flat = pygame.transform.rotozoom(digits, lean - upright, 1)
    squeezed = pygame.transform.smoothscale(flat, (max(1, round(flat.width * facet.normal.z)), flat.height))
    return pygame.transform.rotozoom(squeezed, -lean, 1)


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


@svg.keep(megabytes=2)
def _digits(number: int, em: int, colour: Colour) -> pygame.Surface:
    """Cropped to the ink, so that a number sits at its true centre."""
    digits = font(max(4, em), "bold").render(str(number), True, colour)
    return digits.subsurface(digits.get_bounding_rect()).copy()


def _stamp(surface: pygame.Surface, sides: int, size: int, number: int, colour: Colour) -> None:
    one_digit, two_digits = (0.66, 0.54) if size < SMALL else (0.5, 0.42) if size < LARGE else (0.46, 0.34)
    em = one_digit if number < 10 else two_digits
    em *= {4: 0.9, 6: 1.1}.get(sides, 1)
    digits = _digits(number, round(size * em), colour)
    x, y = svg.drawing(f"dice/d{sides}").marks["number"]
    left = (surface.get_width() - digits.get_width()) / 2 + x * size / 100
    top = (surface.get_height() - digits.get_height()) / 2 + y * size / 100
    surface.blit(digits, (round(left), round(top)))
