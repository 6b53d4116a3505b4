"""The board itself: the map's art, the grid, zones and sites, painted again only when the view changes."""

import pygame

from dicemech.game.battle.board import Cell, Terrain
from dicemech.game.battle.components import Position, TerrainChange, Wreck
from dicemech.game.battle.objective import goals
from dicemech.game.battle.state import State
from dicemech.game.content.saves import Save
from dicemech.game.content.tiled import MapPicture
from dicemech.game.narration.sites import Site, sites
from dicemech.game.ui import palette
from dicemech.game.ui.art.cracks import cracks
from dicemech.game.ui.art.retiling import retiled
from dicemech.game.ui.art.sites import paint_sites
from dicemech.game.ui.art.terrain import changes_picture, stored_picture
from dicemech.game.ui.art.tiles import TilePainter

from .camera import Camera
from .marks import Area, paint_area, paint_zone

SMALLEST_GRID = 12


def map_picture(save: Save) -> MapPicture:
    return stored_picture(save.record.setup.board, save.map, save.map_art)


def _goal_cells(state: State) -> frozenset[Cell]:
    """A scenario has sites instead."""
    sides = () if state.setup.scenario else range(len(state.setup.sides))
    return frozenset(cell for side in sides for goal in goals(state, side) for cell in goal.cells)


def _changed_cells(state: State) -> dict[Cell, Terrain]:
    """Less the cover of wrecks, which are drawn as mechs."""
    world = state.world
    changes = world.query(Position, TerrainChange)
    newest = {at.cell: change.terrain for entity, at, change in changes if not world.get(entity, Wreck)}
    return {cell: terrain for cell, terrain in newest.items() if terrain != state.board.terrain[cell]}


class Ground:
    def __init__(self, picture: MapPicture) -> None:
        self._picture = picture
        self._tiles = TilePainter(picture)
        self._changed_tiles = TilePainter(picture)
        self._state: State | None = None
        self._zone: frozenset[Cell] = frozenset()
        self.sites: list[Site] = []
        self._changes: dict[Cell, Terrain] = {}
        self._patched: list[Cell] = []  # changed cells that are painted over the map's art
        self._cracked: list[Cell] = []
        self._bare = self._marked = pygame.Surface((0, 0))
        self._view: object = None
        self._areas: list[Area] | None = None

    def paint(self, surface: pygame.Surface, camera: Camera, state: State, areas: list[Area]) -> None:
        if state is not self._state:
            self._follow(state)
        seen = camera.board_rect().clip(surface.get_clip())
        view = (seen, camera.origin, camera.size, self._zone, self.sites, self._changes, self._cracked)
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
        paint_sites(surface, camera.board, camera.rect, self.sites)
        self._areas = areas
        self._marked.blit(surface, (0, 0), seen)

    def _follow(self, state: State) -> None:
        self._state, self._zone, self.sites = state, _goal_cells(state), sites(state)
        self._cracked = [cell for cell in state.board.cracked if state.terrain(cell) == "wall"]
        if (changes := _changed_cells(state)) != self._changes:
            self._changes = changes
            whole = retiled(self._picture, state.board, changes)
            self._tiles.picture = whole or self._picture
            self._patched = [] if whole else list(changes)
            if self._patched:
                self._changed_tiles.picture = changes_picture(state.board, changes, self._picture)

    def _paint_bare(self, surface: pygame.Surface, camera: Camera) -> None:
        size, whole = camera.size, camera.board_rect()
        surface.fill(palette.BACKDROP, whole.clip(surface.get_clip()))
        self._tiles.paint(surface, camera.origin, size)
        clip = surface.get_clip()
        for cell in self._patched:
            surface.set_clip(clip.clip(camera.rect(cell)))
            self._changed_tiles.paint(surface, camera.origin, size)
        surface.set_clip(clip)
        for cell in self._cracked:
            surface.blit(cracks(size), camera.rect(cell))
        if size >= SMALLEST_GRID:
            seen, shade = whole.clip(surface.get_clip()), (222, 224, 228)
            lines = [(x, seen.y, 1, seen.h) for x in range(whole.x + size, whole.right, size)]
            lines += [(seen.x, y, seen.w, 1) for y in range(whole.y + size, whole.bottom, size)]
            for line in lines:
                surface.fill(shade, seen.clip(line), pygame.BLEND_RGB_MULT)
