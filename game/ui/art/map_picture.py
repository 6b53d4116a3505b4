"""A whole map in one picture, with its spawns, zone and cracked walls marked. It needs no display."""

from collections.abc import Collection, Iterator

import pygame

from dicemech.game.battle.board import Board, Cell
from dicemech.game.content.tiled import LoadedMap, MapPicture
from dicemech.game.ui import palette
from dicemech.game.ui.art.cracks import cracks
from dicemech.game.ui.art.icons import icon
from dicemech.game.ui.art.tiles import TilePainter
from dicemech.game.ui.palette import Colour

_TINT = 70


def map_picture(loaded: LoadedMap, room: tuple[int, int]) -> pygame.Surface:
    """As large as fits in `room` with whole pixels to a cell."""
    board = loaded.board
    fit = min(room[0] / board.width, room[1] / board.height)
    picture = ground_picture(board, loaded.picture, max(1, int(fit)))
    spawns = zip(
        (spawn.cells for spawn in board.spawns), palette.SIDE_COLOURS, palette.SIDE_EMBLEMS, strict=False
    )
    for cells, colour, sign in ((board.zone, palette.ACCENT, "zone"), *spawns):
        for patch in _patches(board, cells):
            _mark(picture, board, patch, colour, sign)
    return picture if fit >= 1 else pygame.transform.smoothscale_by(picture, fit)


def ground_picture(board: Board, art: MapPicture, cell_size: int) -> pygame.Surface:
    picture = pygame.Surface((board.width * cell_size, board.height * cell_size))
    TilePainter(art).paint(picture, (0, 0), cell_size)
    for x, y in map(board.xy, board.cracked):
        picture.blit(cracks(cell_size), (x * cell_size, y * cell_size))
    return picture


def _patches(board: Board, cells: Collection[Cell]) -> Iterator[list[Cell]]:
    """The groups of cells that touch."""
    left = set(cells)
    while left:
        patch = [left.pop()]
        for cell in patch:
            touching = left.intersection(board.neighbours(cell))
            left -= touching
            patch.extend(touching)
        yield patch


def _mark(picture: pygame.Surface, board: Board, area: Collection[Cell], colour: Colour, sign: str) -> None:
    """Tint the cells, outline them as one, and put a sign near their middle."""
    size = picture.width // board.width
    line = max(1, size // 16)
    places = {board.xy(cell) for cell in area}
    tint = pygame.Surface((size, size), pygame.SRCALPHA)
    tint.fill((*colour, _TINT))
    for x, y in places:
        square = picture.blit(tint, (x * size, y * size))
        edges = {
            (x - 1, y): (square.left, square.top, line, size),
            (x + 1, y): (square.right - line, square.top, line, size),
            (x, y - 1): (square.left, square.top, size, line),
            (x, y + 1): (square.left, square.bottom - line, size, line),
        }
        for beyond, edge in edges.items():
            if beyond not in places:
                picture.fill(colour, edge)
    middle = sum((pygame.Vector2(place) for place in places), pygame.Vector2()) / len(places)
    if (round(middle.x), round(middle.y)) not in places:
        middle = pygame.Vector2(min(sorted(places), key=middle.distance_to))
    badge = icon(sign, max(8, round(size * 0.9)), colour, outline=True)
    picture.blit(badge, badge.get_rect(center=(middle + pygame.Vector2(0.5)) * size))
