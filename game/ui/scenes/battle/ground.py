"""The board itself: the map's art, the grid and the zone, painted again only when the view changes."""

import pygame

from dicemech.game.battle.board import Board
from dicemech.game.content.saves import Save
from dicemech.game.content.search_path import MAPS
from dicemech.game.content.tiled import MapPicture, load_map
from dicemech.game.errors import InputError
from dicemech.game.ui import palette
from dicemech.game.ui.art.terrain import plain_picture
from dicemech.game.ui.art.tiles import TilePainter

from .camera import Camera
from .marks import Area, paint_area, paint_zone

SMALLEST_GRID = 12


def map_picture(save: Save) -> MapPicture:
    """The art of the save's map, unless that is gone or is no longer the board that was played on."""
    board = save.record.setup.board
    try:
        loaded = load_map(MAPS.find(save.map)) if save.map else None
    except (InputError, OSError, ValueError):
        loaded = None
    if loaded and (loaded.board.width, loaded.board.terrain) == (board.width, board.terrain):
        return loaded.picture
    return plain_picture(board)


class Ground:
    def __init__(self, board: Board, picture: MapPicture) -> None:
        self._zone = frozenset(board.zone)
        self._tiles = TilePainter(picture)
        self._bare = self._marked = pygame.Surface((0, 0))
        self._view: object = None
        self._areas: list[Area] | None = None

    def paint(self, surface: pygame.Surface, camera: Camera, areas: list[Area]) -> None:
        seen = camera.board_rect().clip(surface.get_clip())
        view = (seen, camera.origin, camera.size)
        if view != self._view:
            self._view, self._areas = view, None
            self._paint_bare(surface, camera)
            self._bare = surface.subsurface(seen).copy()
            self._marked = self._bare.copy()
        whole = camera.board_rect()
        for grown, colour in ((max(6, camera.size // 6), palette.INK), (2, palette.LINE)):
            pygame.draw.rect(surface, colour, whole.inflate(grown, grown), grown // 2)
        if areas == self._areas:
            surface.blit(self._marked, seen)
            return
        surface.blit(self._bare, seen)
        for area in areas:
            paint_area(surface, camera, area)
        paint_zone(surface, camera, self._zone)
        self._areas = areas
        self._marked.blit(surface, (0, 0), seen)

    def _paint_bare(self, surface: pygame.Surface, camera: Camera) -> None:
        size, whole = camera.size, camera.board_rect()
        surface.fill(palette.BACKDROP, whole.clip(surface.get_clip()))
        self._tiles.paint(surface, camera.origin, size)
        if size >= SMALLEST_GRID:
            seen, shade = whole.clip(surface.get_clip()), (222, 224, 228)
            lines = [(x, seen.y, 1, seen.h) for x in range(whole.x + size, whole.right, size)]
            lines += [(seen.x, y, seen.w, 1) for y in range(whole.y + size, whole.bottom, size)]
            for line in lines:
                surface.fill(shade, seen.clip(line), pygame.BLEND_RGB_MULT)
