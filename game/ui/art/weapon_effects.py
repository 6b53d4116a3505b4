"""A painter for each weapon effect as it happens, with the same arguments and rules as `effects.py`."""

import math
import random

from pygame import Surface, Vector2

from dicemech.game.ui.art import effects, lingering
from dicemech.game.ui.art.effects import DUST, EMBER, ENERGY, FIRE, FLASH, SOOT
from dicemech.game.ui.art.strokes import (
    bar,
    barb,
    burst,
    chain,
    disc,
    ease_out,
    heading,
    phase,
    polar,
    polygon,
    ring,
    streak,
    swell,
    twinkle,
)
from dicemech.game.ui.art.svg import Point
from dicemech.game.ui.palette import ACCENT, DANGER, INK, STEEL, STEEL_DARK, STEEL_LIGHT, WHITE, Colour, mix


def knockback(target: Surface, start: Point, end: Point, cell: float, progress: float, seed: int = 0) -> None:
    """Shock waves that roll from `start` on through `end`."""
    if not 0 < progress < 1:
        return
    aim, reach = heading(start, end), math.dist(start, end) + cell * 0.6
    for index in (2, 1, 0):
        age = phase(progress, index * 0.12, 0.76 + index * 0.12)
        front = Vector2(start) + polar(reach * (1 - (1 - age) ** 2), aim)
        radius = cell * (0.35 + 0.45 * age) * (1 - 0.18 * index)
        depth = cell * (0.26 - 0.06 * index) * swell(age)
        for colour, share in ((FIRE, 1), (ACCENT, 0.75), (WHITE, 0.42)):
            _crescent(target, colour, front, aim, radius, depth * share)
    burst(target, FLASH, Vector2(start), cell * 0.4 * swell(phase(progress, 0, 0.35)), seed)
    effects.dust(target, (end[0], end[1] + cell * 0.3), cell, phase(progress, 0.15, 1), seed)


def pull(target: Surface, start: Point, end: Point, cell: float, progress: float, seed: int = 0) -> None:
    """A taut chain from the winch at `start`. Its hook stays at `end`, so move that with the target."""
    if not 0 < progress < 1:
        return
    chance = random.Random(seed)
    winch, hook, aim = Vector2(start), Vector2(end), heading(start, end)
    # It twangs as it takes the strain, and lets go at the last.
    twang = cell * 0.22 * math.cos(progress * 22) * (1 - phase(progress, 0, 0.45))
    hook = hook.lerp(winch, phase(progress, 0.85, 1) ** 2)
    chain(target, winch, hook, cell, polar(twang, aim + 90), progress * 6)
    barb(target, hook, aim, cell)
    for index in range(6):
        along = 1 - (chance.random() + progress * 1.5) % 1
        head = winch.lerp(hook, along) + polar(cell * chance.uniform(0.2, 0.34), aim + 90 + 180 * index)
        width = cell * 0.06 * swell(progress) * math.sin(math.pi * along)
        streak(target, FLASH, head + polar(cell * 0.5, aim), head, width)
    effects.sparks(target, start, cell * 0.5, progress, seed)


def charge(target: Surface, start: Point, end: Point, cell: float, progress: float, seed: int = 0) -> None:
    """Speed lines behind someone who rushes from `start` to `end`."""
    if not 0 < progress < 1:
        return
    chance = random.Random(seed)
    aim = heading(start, end)
    effects.dust(target, (start[0], start[1] + cell * 0.3), cell * 1.3, progress, seed)
    for lane in range(-2, 3):
        aside = polar(cell * (lane * 0.19 + chance.uniform(-0.02, 0.02)), aim + 90)
        lag = polar(cell * (0.1 * abs(lane) + chance.uniform(0, 0.25)), aim)
        head = Vector2(start).lerp(end, phase(progress, 0, 0.65))
        tail = Vector2(start).lerp(head, phase(progress, chance.uniform(0.1, 0.55), 1))
        tail -= polar(cell * 0.3, aim)
        width = cell * (0.06 if lane % 2 else 0.09) * swell(progress, 0.3)
        for colour, share in ((ENERGY, 1), (WHITE, 0.45)):
            streak(target, colour, tail + aside - lag, head + aside - lag, width * share)


def pierce(target: Surface, start: Point, end: Point, cell: float, progress: float, seed: int = 0) -> None:
    """A lance of light, which throws off a ring at each cell that it passes through."""
    if not 0 < progress < 1:
        return
    chance = random.Random(seed)
    source, aim, length = Vector2(start), heading(start, end), math.dist(start, end)
    head = source + polar((length + cell * 0.55) * phase(progress, 0, 0.35), aim)
    tail = source.lerp(head, phase(progress, 0.4, 1) ** 2)
    width = cell * 0.28 * swell(progress, 0.15)
    cells = round(length / cell)
    for index in range(cells + 1):
        along = index / max(1, cells)
        age = phase(progress, along * 0.3, along * 0.3 + 0.65)
        at, radius = source.lerp(end, along), cell * 0.42 * ease_out(age)
        for colour, share in ((ENERGY, 0.12), (WHITE, 0.06)):
            _crescent(target, colour, at + polar(radius * 0.3, aim), aim, radius, cell * share * swell(age))
        for _ in range(3):
            spray = polar(cell * chance.uniform(0.4, 0.8) * ease_out(age), aim + chance.uniform(-55, 55))
            twinkle(target, WHITE, at + spray, cell * 0.09 * swell(age))
    for colour, share in ((mix(ENERGY, INK, 0.35), 1), (ENERGY, 0.72), (WHITE, 0.36)):
        streak(target, colour, tail, head, width * share)
    twinkle(target, WHITE, head, width * 1.1)


def splash(target: Surface, at: Point, cell: float, progress: float, seed: int = 0) -> None:
    """A ring of flame that keeps to its own cell, so that the cells hit can be counted."""
    if not 0 < progress < 1:
        return
    chance, centre = random.Random(seed), Vector2(at)
    radius = cell * 0.5 * ease_out(progress)
    disc(target, FIRE, centre, radius, 0.6 * (1 - progress))
    balls = [
        (
            centre + polar(radius * chance.uniform(0.7, 0.9), index * 36 + chance.uniform(0, 20)),
            cell * chance.uniform(0.1, 0.23),
        )
        for index in range(10)
    ]
    for place, size in balls:
        disc(target, SOOT, place, size * ease_out(progress * 3), 0.8 * (1 - progress**2))
    for colour, share, lasts in ((EMBER, 1, 0.85), (FIRE, 0.8, 0.78), (ACCENT, 0.55, 0.66)):
        for place, size in balls:
            lit = place - Vector2(size * (1 - share) * 0.5)
            disc(target, colour, lit, size * share * swell(phase(progress, 0, lasts), 0.3))
    flash = swell(phase(progress, 0, 0.55))
    burst(target, FIRE, centre, cell * 0.36 * flash, seed)
    burst(target, FLASH, centre, cell * 0.23 * flash, seed)


def smoke(target: Surface, at: Point, cell: float, progress: float, seed: int = 0) -> None:
    """Puffs that billow out to the shape of `lingering.smoke` with the same seed, and thin away."""
    if not 0 < progress < 1:
        return
    opacity = 1 - phase(progress, 0.45, 1)
    for index, (place, full) in enumerate(lingering.puffs(seed)):
        grown = ease_out(phase(progress, index * 4 % 9 * 0.025, 0.85))
        centre, radius = Vector2(at) + place.rotate(50 * (1 - grown)) * cell * grown, full * cell * grown
        for colour, share in lingering.PUFF_TONES:
            disc(target, colour, centre - Vector2(radius * (1 - share) * 0.6), radius * share, opacity**2)


def fire(target: Surface, at: Point, cell: float, progress: float, seed: int = 0) -> None:
    """Flames that leap up where those of `lingering.fire` with the same seed stand."""
    if not 0 < progress < 1:
        return
    chance, centre = random.Random(seed), Vector2(at)
    disc(target, FIRE, centre, cell * 0.55 * ease_out(progress * 2), 0.45 * swell(progress))
    for foot, height, lean in lingering.flames(seed):
        leap = 1.6 * swell(phase(progress, chance.uniform(0, 0.2), 1), 0.35)
        flicker = 1 + 0.1 * math.sin(progress * 30 + chance.uniform(0, math.tau))
        tall = cell * height * leap * flicker
        if tall >= 2:
            for colour, outline in lingering.tongue(centre + foot * cell, tall, lean * flicker):
                polygon(target, colour, outline)
    for index in range(7):
        age = phase(progress, index * 0.06, index * 0.06 + 0.6)
        place = centre + Vector2(chance.uniform(-0.45, 0.45), -0.1 - 0.8 * age) * cell
        twinkle(target, chance.choice((ACCENT, FLASH)), place, cell * 0.08 * swell(age))


def demolish(target: Surface, at: Point, cell: float, progress: float, seed: int = 0) -> None:
    """Chunks of masonry, thrown up out of a cloud of dust."""
    if not 0 < progress < 1:
        return
    chance, centre = random.Random(seed), Vector2(at)
    for index in range(9):
        place = centre + polar(cell * chance.uniform(0.2, 0.5), index * 40) * ease_out(progress)
        radius = cell * chance.uniform(0.18, 0.28) * ease_out(progress * 3)
        disc(target, mix(DUST, STEEL_DARK, index % 3 * 0.15), place, radius, 0.9 * (1 - progress))
    burst(target, FLASH, centre, cell * 0.6 * swell(phase(progress, 0, 0.3)), seed)
    flown = phase(progress, 0, 0.8)
    for index in range(9):
        home = Vector2(index % 3 - 1, index // 3 - 1) * 0.2
        throw = Vector2(home.x * 2 + chance.uniform(-0.25, 0.25), chance.uniform(0.05, 0.25))
        hop = Vector2(0, chance.uniform(0.25, 0.7) * 4 * flown * (1 - flown))
        size = cell * chance.uniform(0.09, 0.17) * (1 - phase(progress, 0.8, 1))
        spin = chance.uniform(-300, 300) * flown
        _chunk(target, centre + (home + throw * flown - hop) * cell, size, spin, chance)


def held_shot(target: Surface, at: Point, cell: float, progress: float, seed: int = 0) -> None:
    """A red eye that opens, and a scan that sweeps once round it."""
    if not 0 < progress < 1:
        return
    centre = Vector2(at)
    shown = min(ease_out(phase(progress, 0, 0.2)), ease_out(1 - phase(progress, 0.75, 1)))
    radius, way = cell * 0.62 * ease_out(progress * 4), 1 if seed % 2 else -1
    sweep = -90 + way * 360 * progress
    disc(target, DANGER, centre, radius, 0.2 * shown)
    ring(target, DANGER, centre, radius, cell * 0.04 * shown)
    for lag in range(5):
        edge = centre + polar(radius, sweep - way * lag * 11)
        bar(target, DANGER if lag else FLASH, centre, edge, cell * (0.05 - lag * 0.009) * shown)
    for colour, wide, tall in ((INK, 0.43, 0.25), (WHITE, 0.35, 0.2)):
        lid = [Vector2(step / 6 * wide, (1 - (step / 6) ** 2) * tall * shown) for step in range(-6, 7)]
        polygon(target, colour, [centre + point * cell * side for side in (1, -1) for point in lid])
    iris = centre + Vector2(polar(cell * 0.1, sweep).x, 0)
    disc(target, DANGER, iris, cell * 0.16 * shown)
    disc(target, INK, iris, cell * 0.07 * shown)


def _crescent(
    target: Surface, colour: Colour, front: Vector2, aim: float, radius: float, depth: float
) -> None:
    """A wave front that bulges towards `aim`."""
    if depth >= 0.5:
        outer = [front - polar(radius, aim) + polar(radius, aim + step * 10) for step in range(-7, 8)]
        inner = [point - polar(depth * math.sin(math.pi * i / 14), aim) for i, point in enumerate(outer)]
        polygon(target, colour, outer + inner[::-1])


def _chunk(target: Surface, centre: Vector2, size: float, spin: float, chance: random.Random) -> None:
    corners = [polar(chance.uniform(0.8, 1.1), spin + degrees) for degrees in (35, 145, 215, 290, 330)]
    if size >= 1:
        polygon(target, INK, [centre + corner * (size * 1.12 + 1) for corner in corners])
        polygon(target, STEEL, [centre + corner * size for corner in corners])
        polygon(target, STEEL_LIGHT, [centre + (corner * 0.6 - Vector2(0.14)) * size for corner in corners])
