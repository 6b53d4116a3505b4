"""Still pictures of what stays on the board. Centre one on its cell; seeds give different shapes."""

import random

import pygame
from pygame import Surface, Vector2

from dicemech.game.ui.art import svg
from dicemech.game.ui.art.effects import EMBER, FIRE, FLASH
from dicemech.game.ui.art.strokes import polar
from dicemech.game.ui.palette import ACCENT, INK, STEEL, STEEL_LIGHT, TEXT, Colour, mix, to_hex

# A puff's colours from shadow to light, each with its share of the radius.
PUFF_TONES = ((mix(STEEL, STEEL_LIGHT, 0.45), 1), (STEEL_LIGHT, 0.88), (TEXT, 0.66))
_FLAME_TONES = ((EMBER, 1), (FIRE, 0.8), (ACCENT, 0.55), (FLASH, 0.28))
_SMOKE_SPAN = 1.5
_SMOKE_ALPHA = 135


@svg.keep(megabytes=16)
def smoke(cell_size: int, seed: int) -> Surface:
    """A translucent cloud to draw over mechs. It is wider than a cell, so that neighbours merge."""
    shapes = "".join(
        _circle(colour, at - Vector2(radius * (1 - share) * 0.6), radius * share)
        for at, radius in puffs(seed)
        for colour, share in PUFF_TONES
    )
    size = max(1, round(cell_size * _SMOKE_SPAN))
    # Blurring mixes in the colour of clear pixels, so they must be pale too.
    cloud = Surface((size, size), pygame.SRCALPHA)
    cloud.fill((*PUFF_TONES[0][0], 0))
    cloud.blit(_render(shapes, _SMOKE_SPAN, size), special_flags=pygame.BLEND_RGBA_MAX)
    cloud = pygame.transform.box_blur(cloud, round(cell_size * 0.025))
    cloud.fill((255, 255, 255, _SMOKE_ALPHA), special_flags=pygame.BLEND_RGBA_MULT)
    return cloud


@svg.keep(megabytes=8)
def fire(cell_size: int, seed: int) -> Surface:
    """Flames on scorched ground, one cell wide, to draw under mechs."""
    chance = random.Random(seed)
    shapes = []
    for reach in (0.49, 0.44, 0.36):
        edge = [polar(reach * chance.uniform(0.86, 1), corner * 18) for corner in range(20)]
        shapes.append(_polygon(INK, edge, 'fill-opacity="0.34"'))
    for _ in range(12):
        at = polar(chance.uniform(0.15, 0.42), chance.uniform(0, 360))
        shapes.append(_circle(chance.choice((EMBER, FIRE, ACCENT)), at, chance.uniform(0.012, 0.026)))
    rim = f'stroke="{to_hex(mix(EMBER, INK, 0.7))}" stroke-width="2.4"'
    for foot, height, lean in flames(seed):
        for colour, outline in tongue(foot, height, lean):
            shapes.append(_polygon(colour, outline, rim if colour == EMBER else ""))
    return _render("".join(shapes), 1, cell_size)


def puffs(seed: int) -> list[tuple[Vector2, float]]:
    """Each puff's centre and radius, in cells from the middle of the cell, back to front."""
    chance = random.Random(seed)
    round_edge = [
        (polar(0.43 if index % 2 else 0.36, index * 45 + chance.uniform(-10, 10)), chance.uniform(0.2, 0.28))
        for index in range(8)
    ]
    return sorted([*round_edge, (Vector2(), 0.34)], key=lambda puff: puff[0].y)


def flames(seed: int) -> list[tuple[Vector2, float, float]]:
    """Each flame's foot, height and lean, in cells from the middle of the cell, back to front."""
    chance = random.Random(seed)
    # Most stand near the edge, where a mech in the cell will not hide them.
    places = (
        (-0.25, -0.04, 0.38),
        (0.25, -0.02, 0.4),
        (0, 0.2, 0.62),
        (-0.29, 0.38, 0.42),
        (0.28, 0.41, 0.42),
    )
    return [
        (
            Vector2(x + chance.uniform(-0.04, 0.04), y + chance.uniform(-0.03, 0.03)),
            height * chance.uniform(0.78, 1),
            chance.choice((-1, 1)) * chance.uniform(0.5, 1),
        )
        for x, y, height in places
    ]


def tongue(foot: Vector2, height: float, lean: float) -> list[tuple[Colour, list[Vector2]]]:
    """One flame's outlines, from its red edge to its pale heart. `lean` runs from -1 to 1."""
    bowl = [polar(0.3, degrees) + Vector2(0, -0.3) for degrees in range(0, 181, 20)]
    tips = ((-0.29, -0.45), (-0.22, -0.68), (-0.13, -0.55), (-0.11, -0.72), (-0.02, -0.88), (0.12, -1))
    back = ((0.1, -0.84), (0.14, -0.7), (0.23, -0.56), (0.29, -0.42))
    side = 1 if lean >= 0 else -1
    outline = [Vector2(x * side + (lean - side * 0.75) * 0.25 * y * y, y) for x, y in (*bowl, *tips, *back)]
    return [
        (colour, [foot + (point * share - Vector2(0, 0.07 * (1 - share))) * height for point in outline])
        for colour, share in _FLAME_TONES
    ]


# Shapes are written at 100 units to a cell, as SDL's reader is coarse with tiny ones.
def _render(shapes: str, cells: float, size: int) -> Surface:
    return svg.render(shapes, (-50 * cells, -50 * cells, 100 * cells, 100 * cells), (size, size))


def _circle(colour: Colour, centre: Vector2, radius: float) -> str:
    x, y = centre * 100
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius * 100:.1f}" fill="{to_hex(colour)}"/>'


def _polygon(colour: Colour, corners: list[Vector2], style: str) -> str:
    points = " ".join(f"{x * 100:.1f},{y * 100:.1f}" for x, y in corners)
    return f'<polygon points="{points}" fill="{to_hex(colour)}" {style}/>'
