"""What is drawn over the board to help with a decision, and the painting of its areas and lines."""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import Literal

import pygame
from pygame import Vector2

from dicemech.game.battle.board import Cell
from dicemech.game.ui import palette
from dicemech.game.ui.art import strokes
from dicemech.game.ui.palette import Colour

from .camera import Camera

# Each meaning has its own pattern as well as its own colour.
Pattern = Literal["solid", "hatched", "dotted", "faint"]
MOVE = palette.from_hex("#bfe6ff")


@dataclass(frozen=True)
class Area:
    cells: frozenset[Cell]
    colour: Colour
    pattern: Pattern = "solid"


@dataclass(frozen=True)
class Badge:
    """A few letters or an icon above a cell."""

    cell: Cell
    words: str
    colour: Colour
    icon: str = ""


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
    ghost: tuple[int, Cell] | None = None  # a mech, where it would stand
    cursor: Cell | None = None
    beacon: Cell | None = None  # where the tutorial points


def paint_area(surface: pygame.Surface, camera: Camera, area: Area) -> None:
    tile = _tile(camera.size, area.colour, area.pattern)
    board, clip = camera.board, surface.get_clip()
    width = max(1, round(camera.size / 22))
    for cell in area.cells:
        rect = camera.rect(cell)
        if not rect.colliderect(clip):
            continue
        surface.blit(tile, rect)
        column = cell % board.width
        for inside, edge in (
            (cell - board.width in area.cells, (rect.x, rect.y, rect.w, width)),
            (cell + board.width in area.cells, (rect.x, rect.bottom - width, rect.w, width)),
            (column > 0 and cell - 1 in area.cells, (rect.x, rect.y, width, rect.h)),
            (
                column < board.width - 1 and cell + 1 in area.cells,
                (rect.right - width, rect.y, width, rect.h),
            ),
        ):
            if not inside:
                surface.fill(area.colour, clip.clip(edge))


@lru_cache(maxsize=24)
def _tile(size: int, colour: Colour, pattern: Pattern) -> pygame.Surface:
    tile = pygame.Surface((size, size), pygame.SRCALPHA)
    if pattern == "solid":
        tile.fill((*colour, 30))
        tile.fill((*colour, 72), tile.get_rect().inflate(-size // 10, -size // 10))
    elif pattern == "hatched":
        tile.fill((*colour, 34))
        for stripe in range(-1, 8):
            reach = stripe * size / 3
            ends = (reach + size, -size), (-size, reach + size)
            pygame.draw.line(tile, (*colour, 110), *ends, max(1, size // 14))
    else:
        tile.fill((*colour, 24))
    if pattern == "dotted":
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
