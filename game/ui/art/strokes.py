"""The few smooth-edged shapes from which effects are built."""

import random
from collections.abc import Sequence

import pygame
from pygame import Surface, Vector2

from dicemech.game.ui.art import svg
from dicemech.game.ui.palette import INK, STEEL, STEEL_LIGHT, TEXT, Colour

_SMALLEST_KEPT_RADIUS = 8
_OPACITY_STEPS = 12


def ease_out(progress: float) -> float:
    return 1 - (1 - phase(progress, 0, 1)) ** 3


def phase(progress: float, start: float, end: float) -> float:
    """Progress through the stretch from `start` to `end`, held at 0 before it and 1 after."""
    return min(1, max(0, (progress - start) / (end - start)))


def swell(progress: float, peak: float = 0.2) -> float:
    """Rises quickly from 0 to 1 at `peak`, then sinks back to 0."""
    return ease_out(phase(progress, 0, peak)) * (1 - phase(progress, peak, 1) ** 2)


def polar(length: float, degrees: float) -> Vector2:
    return Vector2(length, 0).rotate(degrees)


def heading(start: svg.Point | Vector2, end: svg.Point | Vector2) -> float:
    return (Vector2(end) - start).as_polar()[1]


def polygon(target: Surface, colour: Colour, points: Sequence[Vector2]) -> None:
    pygame.draw.polygon(target, colour, points)
    pygame.draw.aalines(target, colour, True, points)


def disc(target: Surface, colour: Colour, centre: Vector2, radius: float, opacity: float = 1) -> None:
    steps = round(opacity * _OPACITY_STEPS)
    if radius < 0.7 or steps <= 0:
        return
    # A smooth circle is ten times slower to draw than to copy, so all but the smallest are kept.
    if steps >= _OPACITY_STEPS and radius < _SMALLEST_KEPT_RADIUS:
        pygame.draw.aacircle(target, colour, centre, max(1, radius))
        return
    veil = _veil(colour, round(radius), min(steps, _OPACITY_STEPS))
    target.blit(veil, veil.get_rect(center=centre))


def ring(target: Surface, colour: Colour, centre: Vector2, radius: float, width: float) -> None:
    if radius >= 1 and width >= 0.5:
        pygame.draw.aacircle(target, colour, centre, radius, max(1, round(width)))


def bar(target: Surface, colour: Colour, start: Vector2, end: Vector2, width: float) -> None:
    if width >= 0.4:
        side = polar(width / 2, heading(start, end) + 90)
        polygon(target, colour, [start + side, end + side, end - side, start - side])


def streak(target: Surface, colour: Colour, tail: Vector2, head: Vector2, width: float) -> None:
    """A sliver, pointed at both ends and widest near its head."""
    if width >= 0.4:
        side = polar(width / 2, heading(tail, head) + 90)
        waist = tail.lerp(head, 0.8)
        polygon(target, colour, [tail, waist + side, head, waist - side])


def burst(target: Surface, colour: Colour, centre: Vector2, radius: float, seed: int) -> None:
    """A jagged star, whose shape depends only on the seed."""
    if radius < 1:
        return
    chance = random.Random(seed)
    turn = chance.uniform(0, 360)
    reaches = [0.4 if corner % 2 else chance.uniform(0.65, 1) for corner in range(16)]
    polygon(target, colour, [centre + polar(radius * r, turn + i * 22.5) for i, r in enumerate(reaches)])


def twinkle(target: Surface, colour: Colour, centre: Vector2, radius: float) -> None:
    if radius >= 1:
        polygon(target, colour, [centre + polar(radius * (0.3 if i % 2 else 1), i * 45) for i in range(8)])


def chain(
    target: Surface, start: Vector2, end: Vector2, cell: float, sag: Vector2, reeled: float = 0
) -> None:
    """Links that hang from `end`, bowed by `sag` in the middle. `reeled` runs them towards `start`."""
    length, link = start.distance_to(end), max(3, cell * 0.2)
    if length < 1:
        return

    def joint(links: float) -> Vector2:
        along = phase(length - links * link, 0, length)
        return start.lerp(end, along) + sag * 4 * along * (1 - along)

    offset = reeled % 2 - 2
    # Links lie flat and on edge by turns, and those on edge cross over the others.
    for on_edge in (False, True):
        for index in range(on_edge, int(length / link) + 4, 2):
            near, far = joint(index + offset - 0.15), joint(index + offset + 1.15)
            if near == far:
                continue
            if on_edge:
                bar(target, INK, near, far, cell * 0.06)
                bar(target, STEEL, near, far, cell * 0.015)
                continue
            ahead, side = (far - near) / 2, polar(cell * 0.07, heading(near, far) + 90)
            oval = [ahead * x + side * y for x, y in ((1, 0.4), (0.6, 1), (-0.6, 1), (-1, 0.4))]
            for colour, share in ((INK, 1.3), (STEEL_LIGHT, 0.9), (INK, 0.25)):
                polygon(target, colour, [near + ahead + p * share * way for way in (1, -1) for p in oval])


def barb(target: Surface, at: Vector2, degrees: float, cell: float) -> None:
    """A harpoon's head."""
    half = [Vector2(0.24, 0), Vector2(-0.2, 0.19), Vector2(-0.08, 0)]
    whole = [*half, Vector2(-0.2, -0.19)]
    for colour, corners, share in ((INK, whole, 1.3), (TEXT, whole, 0.95), (STEEL, half, 0.95)):
        polygon(target, colour, [at + corner.rotate(degrees) * cell * share for corner in corners])


@svg.keep(megabytes=12)
def _veil(colour: Colour, radius: int, steps: int) -> Surface:
    veil = Surface((2 * radius + 3, 2 * radius + 3), pygame.SRCALPHA)
    veil.fill((*colour, 0))
    pygame.draw.aacircle(veil, colour, (radius + 1, radius + 1), radius)
    veil.fill((255, 255, 255, 255 * steps // _OPACITY_STEPS), special_flags=pygame.BLEND_RGBA_MULT)
    return veil
