"""Battle effects. Each paints one frame, from nothing but its arguments.

All take `(target, start, end, cell, progress, seed)` or `(target, at, cell, progress, seed)`: `cell` is a
board cell's width in pixels, and `progress` runs from 0 to 1. At either end, or beyond, nothing is drawn.
"""

import math
import random
from itertools import pairwise

from pygame import Surface, Vector2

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
from dicemech.game.ui.palette import (
    ACCENT,
    DANGER,
    GOOD,
    INK,
    STEEL,
    STEEL_DARK,
    STEEL_LIGHT,
    WHITE,
    from_hex,
    mix,
)

FIRE = from_hex("#ff7a2e")
EMBER = from_hex("#d93d2e")
FLASH = from_hex("#fff3c4")
ENERGY = from_hex("#5fd4ff")
STATIC = from_hex("#e08bff")
SOOT = from_hex("#323b4b")
DUST = from_hex("#cfc3a8")


def muzzle_flash(
    target: Surface, start: Point, end: Point, cell: float, progress: float, seed: int = 0
) -> None:
    chance = random.Random(seed)
    aim, at = heading(start, end), Vector2(start)
    size = cell * swell(progress)
    petals = [
        (aim + off + chance.uniform(-6, 6), reach) for off, reach in ((0, 0.7), (-55, 0.34), (55, 0.34))
    ]
    for colour, share in ((FIRE, 1), (ACCENT, 0.78), (FLASH, 0.5)):
        for degrees, reach in petals:
            streak(target, colour, at + polar(size * reach * share, degrees), at, size * reach * share * 0.42)


def tracer(target: Surface, start: Point, end: Point, cell: float, progress: float, seed: int = 0) -> None:
    """One bullet. Seeds land it a little apart, so several make a burst."""
    if not 0 < progress < 1:
        return
    chance = random.Random(seed)
    landing = Vector2(end) + polar(cell * chance.uniform(0, 0.12), chance.uniform(0, 360))
    head = Vector2(start).lerp(landing, progress)
    tail = head.move_towards(start, cell * 1.2)
    streak(target, FIRE, tail, head, cell * 0.13)
    streak(target, FLASH, tail.lerp(head, 0.3), head, cell * 0.07)


def beam(target: Surface, start: Point, end: Point, cell: float, progress: float, seed: int = 0) -> None:
    """A railgun's line, which strikes at once and leaves sparks hanging."""
    chance = random.Random(seed)
    source, landing = Vector2(start), Vector2(end)
    width = cell * 0.22 * swell(progress, 0.12)
    for colour, share in ((mix(ENERGY, INK, 0.35), 1), (ENERGY, 0.7), (WHITE, 0.32)):
        bar(target, colour, source, landing, width * share)
        disc(target, colour, source, width * share)
        burst(target, colour, landing, width * share * 2.2, seed)
    for _ in range(14):
        drift = polar(cell * chance.uniform(-0.4, 0.4) * ease_out(progress), heading(start, end) + 90)
        twinkle(
            target, WHITE, source.lerp(landing, chance.random()) + drift, cell * 0.08 * swell(progress, 0.5)
        )


def shell(target: Surface, start: Point, end: Point, cell: float, progress: float, seed: int = 0) -> None:
    """A mortar bomb on a high arc, with its shadow on the ground."""
    if not 0 < progress < 1:
        return
    rise = cell + math.dist(start, end) * 0.25
    disc(target, INK, Vector2(start).lerp(end, progress) + Vector2(0, cell * 0.3), cell * 0.08, 0.3)
    _trail(target, start, end, rise, cell, progress, seed)
    at = _on_arc(start, end, rise, progress)
    disc(target, INK, at, cell * 0.13)
    disc(target, FIRE, at, cell * 0.1)
    disc(target, FLASH, at - Vector2(cell * 0.025), cell * 0.05)


def rocket(target: Surface, start: Point, end: Point, cell: float, progress: float, seed: int = 0) -> None:
    """A missile that gathers speed. Seeds give different arcs, so several make a salvo."""
    if not 0 < progress < 1:
        return
    rise = math.dist(start, end) * random.Random(seed).uniform(0.06, 0.28)
    flown = progress**1.5
    _trail(target, start, end, rise, cell, flown, seed)
    at = _on_arc(start, end, rise, flown)
    ahead = polar(cell, heading(at, _on_arc(start, end, rise, flown + 0.01)))
    streak(target, FIRE, at - ahead * 0.6, at - ahead * 0.15, cell * 0.15)
    streak(target, FLASH, at - ahead * 0.4, at - ahead * 0.15, cell * 0.08)
    bar(target, INK, at - ahead * 0.22, at + ahead * 0.04, cell * 0.14)
    streak(target, DANGER, at + ahead * 0.18, at - ahead * 0.02, cell * 0.12)
    bar(target, STEEL_LIGHT, at - ahead * 0.2, at, cell * 0.08)


def harpoon(target: Surface, start: Point, end: Point, cell: float, progress: float, seed: int = 0) -> None:
    """A barbed head, whose chain whips behind it and straightens as it lands."""
    if not 0 < progress < 1:
        return
    aim, head = heading(start, end), Vector2(start).lerp(end, phase(progress, 0, 0.9))
    whip = math.sin(progress * 9 + random.Random(seed).uniform(0, math.tau)) * (1 - progress)
    slack = min(cell * 0.45, head.distance_to(start) * 0.25)
    chain(target, Vector2(start), head, cell, polar(slack * whip, aim + 90))
    barb(target, head, aim, cell)


def canister(target: Surface, start: Point, end: Point, cell: float, progress: float, seed: int = 0) -> None:
    """A smoke grenade, lobbed end over end and already leaking."""
    if not 0 < progress < 1:
        return
    rise = cell * 0.6 + math.dist(start, end) * 0.15
    disc(target, INK, Vector2(start).lerp(end, progress) + Vector2(0, cell * 0.3), cell * 0.08, 0.3)
    _trail(target, start, end, rise, cell * 1.7, progress, seed)
    at, along = _on_arc(start, end, rise, progress), polar(cell, progress * 600 + seed * 47)
    bar(target, INK, at - along * 0.18, at + along * 0.18, cell * 0.21)
    for colour, back, front in ((STEEL_DARK, -0.14, 0.14), (ACCENT, -0.05, 0), (WHITE, 0.06, 0.14)):
        bar(target, colour, at + along * back, at + along * front, cell * 0.13)


def sentry_round(
    target: Surface, start: Point, end: Point, cell: float, progress: float, seed: int = 0
) -> None:
    """A sentry's red round, which runs down its sighting line."""
    if not 0 < progress < 1:
        return
    chance = random.Random(seed)
    landing = Vector2(end) + polar(cell * chance.uniform(0, 0.06), chance.uniform(0, 360))
    head = Vector2(start).lerp(landing, progress)
    tail = head.move_towards(start, cell * 0.7)
    bar(target, DANGER, head, landing, max(0.4, cell * 0.01))
    disc(target, DANGER, landing, cell * 0.06)
    streak(target, DANGER, tail, head, cell * 0.17)
    streak(target, WHITE, tail.lerp(head, 0.4), head, cell * 0.07)


def flame(target: Surface, start: Point, end: Point, cell: float, progress: float, seed: int = 0) -> None:
    chance = random.Random(seed)
    aim, reach = heading(start, end), math.dist(start, end) + cell * 0.3
    puffs = []
    for index in range(44):
        age = phase(progress, index / 75, index / 75 + 0.42)
        at = (
            Vector2(start)
            + polar(reach * age, aim)
            + polar(cell * age * chance.uniform(-0.45, 0.45), aim + 90)
        )
        puffs.append((at, cell * (0.1 + 0.4 * age) * swell(age, 0.1) ** 0.5 * chance.uniform(0.8, 1.3), age))
    for colour, share, cooling in ((EMBER, 1, 0), (FIRE, 0.85, 0.2), (ACCENT, 0.7, 0.6), (FLASH, 0.55, 1.3)):
        for at, radius, age in puffs:
            disc(target, colour, at, radius * share * (1 - cooling * age))


def slash(target: Surface, start: Point, end: Point, cell: float, progress: float, seed: int = 0) -> None:
    """A crescent swept across `end` by someone at `start`."""
    if not 0 < progress < 1:
        return
    aim = heading(start, end) + random.Random(seed).uniform(-25, 25)
    pivot = Vector2(end) - polar(cell * 0.5, aim)
    tail, head = phase(progress, 0.25, 1) ** 2, ease_out(phase(progress, 0, 0.45))
    angles = [aim - 75 + 150 * (tail + (head - tail) * step / 14) for step in range(15)]
    for colour, thickness in ((ENERGY, 0.3), (WHITE, 0.18)):
        depth = cell * thickness * swell(progress, 0.3)
        outer = [pivot + polar(cell * 0.7, angle) for angle in angles]
        inner = [
            pivot + polar(cell * 0.7 - depth * math.sin(math.pi * (step / 14) ** 1.5), angle)
            for step, angle in enumerate(angles)
        ]
        polygon(target, colour, outer + inner[::-1])


def shield_block(
    target: Surface, start: Point, end: Point, cell: float, progress: float, seed: int = 0
) -> None:
    """A honeycomb that flares at `end`, on the side that faces `start`."""
    centre = Vector2(end) + polar(cell * 0.3, heading(end, start))
    for index in range(7):
        delay = 0.12 if index else 0
        radius = cell * 0.15 * swell(phase(progress, delay, 0.88 + delay))
        offset = polar(cell * 0.28, index * 60) if index else Vector2()
        if radius < 1:
            continue
        for colour, share in ((WHITE, 1), (mix(ENERGY, WHITE, 0 if index else 0.6), 0.78)):
            corners = [offset + polar(radius * share, 30 + corner * 60) for corner in range(6)]
            polygon(target, colour, [centre + Vector2(x * 0.75, y) for x, y in corners])
    _scatter(target, centre, cell * 0.8, progress, seed, 6)


def sparks(target: Surface, at: Point, cell: float, progress: float, seed: int = 0) -> None:
    flash = swell(phase(progress, 0, 0.55))
    _scatter(target, Vector2(at), cell * 0.8, progress, seed, 12)
    burst(target, FIRE, Vector2(at), cell * 0.46 * flash, seed)
    burst(target, FLASH, Vector2(at), cell * 0.3 * flash, seed)


def explosion(target: Surface, at: Point, cell: float, progress: float, seed: int = 0) -> None:
    """About two cells across. Pass a smaller `cell` for a single part."""
    if not 0 < progress < 1:
        return
    chance, centre = random.Random(seed), Vector2(at)
    wave = phase(progress, 0, 0.45)
    ring(target, FLASH, centre, cell * 1.25 * ease_out(wave), cell * 0.12 * (1 - wave))
    _scatter(target, centre, cell * 1.5, phase(progress, 0, 0.8), seed, 12)
    balls = []
    for index in range(11):
        spread = polar(cell * chance.uniform(0.15, 0.62), index * 137 + seed) * ease_out(progress)
        balls.append(
            (centre + spread - Vector2(0, cell * 0.4 * progress**2), cell * chance.uniform(0.3, 0.48))
        )
    layers = ((SOOT, 1, 1), (STEEL_DARK, 0.8, 1), (EMBER, 0.95, 0.75), (FIRE, 0.8, 0.68), (ACCENT, 0.6, 0.55))
    for colour, share, lasts in layers:
        for place, radius in balls:
            lit = place - Vector2(radius * (1 - share) * 0.5)
            disc(target, colour, lit, radius * share * swell(phase(progress, 0, lasts), 0.25))
    burst(target, FLASH, centre, cell * 0.95 * swell(phase(progress, 0, 0.3), 0.3), seed)


def smoke(target: Surface, at: Point, cell: float, progress: float, seed: int = 0) -> None:
    """A few rising puffs. Overlap two, half a turn apart, for a wreck that smokes on."""
    chance = random.Random(seed)
    for index in range(5):
        age = phase(progress, index * 0.1, index * 0.1 + 0.6)
        drift = Vector2(chance.uniform(-0.1, 0.1) + 0.25 * age**2, -0.8 * age) * cell
        colour = chance.choice((SOOT, STEEL_DARK, STEEL))
        disc(target, colour, Vector2(at) + drift, cell * (0.07 + 0.17 * age), 0.75 * swell(age))


def dust(target: Surface, at: Point, cell: float, progress: float, seed: int = 0) -> None:
    chance = random.Random(seed)
    for index in range(8):
        x, y = polar(
            cell * chance.uniform(0.25, 0.5) * ease_out(progress), index * 45 + chance.uniform(0, 30)
        )
        place = Vector2(at) + Vector2(x, y * 0.35 - cell * 0.1 * progress)
        disc(
            target, DUST, place, cell * chance.uniform(0.07, 0.14) * swell(progress), 0.7 * (1 - progress**2)
        )


def repair(target: Surface, at: Point, cell: float, progress: float, seed: int = 0) -> None:
    chance = random.Random(seed)
    for index in range(9):
        age = phase(progress, index * 0.06, index * 0.06 + 0.5)
        place = Vector2(at) + Vector2(chance.uniform(-0.42, 0.42), chance.uniform(0, 0.35) - 0.6 * age) * cell
        radius = cell * 0.13 * swell(age, 0.3)
        if index % 2:
            twinkle(target, WHITE, place, radius)
            continue
        for colour, length, width in ((INK, 1.2, 1), (GOOD, 1, 0.6)):
            for arm in (Vector2(radius * length, 0), Vector2(0, radius * length)):
                bar(target, colour, place - arm, place + arm, radius * width)


def jam_static(target: Surface, at: Point, cell: float, progress: float, seed: int = 0) -> None:
    # Static jumps rather than flows: it takes a new shape ten times in all.
    chance = random.Random(seed * 11 + int(progress * 10))
    strength = swell(progress)
    for _ in range(8):
        left = Vector2(at) + Vector2(chance.uniform(-0.55, 0.25), chance.uniform(-0.45, 0.45)) * cell
        right = left + Vector2(cell * chance.uniform(0.12, 0.4), 0)
        bar(target, chance.choice((STATIC, ENERGY, INK)), left, right, cell * 0.05 * strength)
    for row in (-0.2, 0.2):
        bolt = [
            Vector2(at) + Vector2(i / 6 - 0.5, row + chance.uniform(-0.16, 0.16)) * cell for i in range(7)
        ]
        for colour, width in ((STATIC, 0.07), (WHITE, 0.02)):
            for begin, finish in pairwise(bolt):
                bar(target, colour, begin, finish, cell * width * strength)


def reticle(target: Surface, at: Point, cell: float, progress: float, seed: int = 0) -> None:
    """Cross-hairs that spin in and lock on."""
    centre, lock = Vector2(at), ease_out(phase(progress, 0, 0.55))
    radius = cell * (1 - 0.55 * lock)
    spin = (1 - lock) * (120 if seed % 2 else -120)
    weight = cell * 0.05 * min(phase(progress, 0, 0.1), 1 - phase(progress, 0.85, 1))
    for colour, extra in ((INK, weight * 0.5), (DANGER if progress > 0.55 else ACCENT, 0)):
        ring(target, colour, centre, radius + extra, weight + 2 * extra)
        for quarter in range(4):
            out = polar(1, spin + quarter * 90)
            inner, outer = out * (radius * 0.6 - extra), out * (radius * 1.3 + extra)
            bar(target, colour, centre + inner, centre + outer, weight + 2 * extra)
        disc(target, colour, centre, (weight + extra) * lock)


def _on_arc(start: Point, end: Point, rise: float, flown: float) -> Vector2:
    return Vector2(start) + (Vector2(end) - start) * flown - Vector2(0, rise * 4 * flown * (1 - flown))


def _trail(
    target: Surface, start: Point, end: Point, rise: float, cell: float, flown: float, seed: int
) -> None:
    chance = random.Random(seed)
    puffs = min(80, 12 + int(math.dist(start, end) / cell * 7))
    for index in range(int(flown * puffs)):
        age = phase(flown - index / puffs, 0, 0.4)
        radius = cell * chance.uniform(0.05, 0.08) * (1 + age)
        disc(target, STEEL_LIGHT, _on_arc(start, end, rise, index / puffs), radius, 0.6 * (1 - age))


def _scatter(target: Surface, centre: Vector2, reach: float, progress: float, seed: int, count: int) -> None:
    """Sparks that fly out and start to fall."""
    if not 0 < progress < 1:
        return
    chance = random.Random(seed)
    for _ in range(count):
        flight = polar(reach * chance.uniform(0.5, 1), chance.uniform(0, 360))
        head = centre + flight * ease_out(progress) + Vector2(0, reach * 0.2 * progress**2)
        tail = head - flight * 0.4 * swell(progress)
        streak(target, chance.choice((ACCENT, FLASH)), tail, head, reach * 0.06 * (1 - progress))
