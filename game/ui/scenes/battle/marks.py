"""What is drawn over the board to help with a decision, and the painting of its areas and lines."""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import Literal

import pygame
from pygame import Vector2

from dicemech.game.battle.board import Cell
from dicemech.game.battle.systems.consequences import Displace
from dicemech.game.ui import palette
from dicemech.game.ui.art import strokes
from dicemech.game.ui.art.icons import icon
from dicemech.game.ui.art.sites import edges, paint_tape
from dicemech.game.ui.palette import Colour

from .camera import Camera

# Each meaning has its own pattern as well as its own colour.
Pattern = Literal["solid", "hatched", "dotted", "faint", "bold", "outline", "fenced"]
MOVE = palette.from_hex("#9fdcff")
RANGE = palette.from_hex("#ffe9b8")


@dataclass(frozen=True)
class Area:
    cells: frozenset[Cell]
    colour: Colour
    pattern: Pattern = "solid"


@dataclass(frozen=True)
class Badge:
    """A few letters or an icon on a cell."""

    cell: Cell
    words: str
    colour: Colour
    icon: str = ""
    place: Literal["foot", "top", "corner"] = "foot"


@dataclass(frozen=True)
class Stamp:
    """An icon on the ground of a cell, for what would happen there."""

    cell: Cell
    icon: str
    colour: Colour


@dataclass(frozen=True)
class Line:
    cells: tuple[Cell, ...]
    colour: Colour
    kind: Literal["route", "shot", "threat"]


@dataclass
class Marks:
    areas: list[Area] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    badges: list[Badge] = field(default_factory=list)
    stamps: list[Stamp] = field(default_factory=list)
    shoves: list[Displace] = field(default_factory=list)  # where an attack would move mechs
    ghost: tuple[int, Cell] | None = None  # a mech, where it would stand
    cursor: Cell | None = None
    beacon: Cell | None = None  # where the tutorial points

    def singled_out(self) -> list[Cell]:
        """The cells that must stay in view. An area can be read with part of it hidden."""
        paths = [line.cells for line in self.lines] + [shove.path for shove in self.shoves]
        cells = [stamp.cell for stamp in self.stamps] + [badge.cell for badge in self.badges]
        return cells + [cell for path in paths for cell in path]


def paint_area(surface: pygame.Surface, camera: Camera, area: Area) -> None:
    tile, clip = _tile(camera.size, area.colour, area.pattern), surface.get_clip()
    surface.fblits([(tile, camera.rect(cell)) for cell in area.cells])
    if area.pattern == "fenced":
        paint_tape(
            surface, edges(camera.board, camera.rect, area.cells, max(1, camera.size // 18)), area.colour
        )
    elif area.pattern != "dotted":
        width = max(1, round(camera.size / {"faint": 44, "bold": 16, "outline": 14}.get(area.pattern, 24)))
        for edge in edges(camera.board, camera.rect, area.cells, width):
            surface.fill(area.colour, clip.clip(edge))


def paint_stamp(surface: pygame.Surface, camera: Camera, stamp: Stamp) -> None:
    picture = icon(stamp.icon, max(1, camera.size // 2), stamp.colour, outline=True)
    surface.blit(picture, picture.get_rect(center=camera.rect(stamp.cell).center))


def paint_zone(surface: pygame.Surface, camera: Camera, zone: frozenset[Cell]) -> None:
    """Warning tape and flags, which stay clear under any area."""
    flag = icon("zone", max(1, camera.size * 2 // 7), palette.ACCENT, outline=True)
    for cell in zone:
        surface.blit(_tile(camera.size, palette.ACCENT, "faint"), camera.rect(cell))
        surface.blit(flag, camera.rect(cell).inflate(-camera.size // 6, -camera.size // 6))
    paint_tape(surface, edges(camera.board, camera.rect, zone, max(1, camera.size // 13)), palette.ACCENT)


@lru_cache(maxsize=24)
def _tile(size: int, colour: Colour, pattern: Pattern) -> pygame.Surface:
    tile = pygame.Surface((size, size), pygame.SRCALPHA)
    if pattern == "solid":
        tile.fill((*colour, 30))
        tile.fill((*colour, 72), tile.get_rect().inflate(-size // 10, -size // 10))
    elif pattern == "bold":
        tile.fill((*colour, 95))
    elif pattern == "hatched":
        tile.fill((*colour, 34))
        for stripe in range(-1, 8):
            reach = stripe * size / 3
            ends = (reach + size, -size), (-size, reach + size)
            pygame.draw.line(tile, (*colour, 110), *ends, max(1, size // 14))
    elif pattern != "outline":
        tile.fill((*colour, 22))
    if pattern == "dotted":
        strokes.disc(tile, palette.INK, Vector2(size / 2), size / 14 + 1)
        strokes.disc(tile, colour, Vector2(size / 2), size / 14)
    return tile


def paint_line(surface: pygame.Surface, camera: Camera, line: Line) -> None:
    size = camera.size
    points = [Vector2(camera.rect(cell).center) for cell in line.cells]
    if len(set(line.cells)) < 2:
        return
    way = (points[-1] - points[-2]).normalize()
    if line.kind == "route":
        width, pieces = size * 0.11, list(pairwise(points))
    else:
        # Shots keep to their right, so that an exchange of fire shows as two lines.
        aside = way.rotate(90) * size * 0.09
        points = [points[0] + way * size * 0.3 + aside, points[-1] - way * size * 0.55 + aside]
        width = size * 0.05
        pieces = (
            [(points[0], points[1])] if line.kind == "shot" else _dashes(points[0], points[1], size * 0.3)
        )
    for colour, extra in ((palette.INK, size * 0.05), (line.colour, 0)):
        for start, end in pieces:
            strokes.bar(surface, colour, start, end, width + extra)
            if line.kind == "route":
                strokes.disc(surface, colour, end, (width + extra) / 2 + 0.5)
        if line.kind != "route":
            head = size * 0.14 + extra
            strokes.polygon(
                surface, colour, [points[-1] + way.rotate(turn) * head for turn in (0, 130, -130)]
            )


def paint_shove(surface: pygame.Surface, camera: Camera, shove: Displace) -> None:
    """An arrow to where the mech would end up, and a crash on the edge that would stop it."""
    size, way = camera.size, Vector2(shove.heading)
    points = [Vector2(camera.rect(cell).center) for cell in shove.path]
    last = points[-1]
    edge = last + way * size / 2
    if shove.obstacle:
        across = way.rotate(90) * size * 0.46
        for colour, extra in ((palette.INK, size * 0.07), (palette.DANGER, 0)):
            strokes.bar(surface, colour, edge - across, edge + across, size * 0.09 + extra)
        for colour, radius in ((palette.INK, 0.4), (palette.DANGER, 0.33), (palette.WHITE, 0.15)):
            strokes.burst(surface, colour, edge + way * size * 0.2, size * radius, seed=3)
    tip = edge - way * size * 0.05 if shove.obstacle else last + way * size * 0.05
    neck, head = tip - way * size * 0.18, size * 0.18
    # A pull or a charge may turn corners.
    bends = [*points[:-1], *[last] * bool(shove.obstacle), neck]
    if len(points) > 1:
        bends[0] = bends[0].move_towards(points[1], size * 0.25)
    for colour, extra in ((palette.INK, size * 0.06), (MOVE if shove.willing else palette.WHITE, 0)):
        for start, end in pairwise(bends):
            strokes.disc(surface, colour, start, size * 0.05 + extra / 2)
            strokes.bar(surface, colour, start, end, size * 0.1 + extra)
        strokes.polygon(
            surface, colour, [neck + way.rotate(turn) * (head + extra) for turn in (0, 120, -120)]
        )


def _dashes(start: Vector2, end: Vector2, length: float) -> list[tuple[Vector2, Vector2]]:
    count = max(1, min(40, round(start.distance_to(end) / length)))
    return [
        (start.lerp(end, index / count), start.lerp(end, (index + 0.55) / count)) for index in range(count)
    ]


def paint_brackets(surface: pygame.Surface, rect: pygame.Rect, colour: Colour) -> None:
    """The four corners of a cell."""
    arm, width = rect.w // 4, max(2, rect.w // 16)
    clip = surface.get_clip()
    for shade, grown in ((palette.INK, 2), (colour, 0)):
        for corner in ("topleft", "topright", "bottomleft", "bottomright"):
            for size in ((arm, width), (width, arm)):
                piece = pygame.Rect((0, 0), size).move_to(**{corner: getattr(rect, corner)})
                surface.fill(shade, clip.clip(piece.inflate(grown, grown)))
