"""Each cell's terrain, and warnings about a board that would play badly."""

from itertools import combinations
from typing import TYPE_CHECKING

from dicemech.game.battle.board import Board, Cell, Terrain
from dicemech.game.content.tiled.document import Document

if TYPE_CHECKING:
    from pytmx import TiledMap


def read_terrain(tiled: "TiledMap", document: Document) -> tuple[tuple[Terrain, ...], set[Cell]]:
    """The terrain and the cracked walls. The topmost layer that gives a cell a terrain decides both."""
    described = tiled.tile_properties.items()
    own = {gid: properties["terrain"] for gid, properties in described if "terrain" in properties}
    cracked_tiles = {gid for gid, properties in described if "cracked" in properties}
    cracked: set[Cell] = set()
    terrain: list[Terrain] = ["open"] * (tiled.width * tiled.height)
    found = False
    for layer in sorted(tiled.layers, key=lambda layer: layer.id):
        flat = document.layers[layer.id]
        if not (flat.grid and flat.counts):
            continue
        fallback = layer.properties.get("terrain")
        all_cracked = "cracked" in layer.properties
        for y, row in enumerate(layer.data, int(layer.y)):
            for x, gid in enumerate(row, int(layer.x)):
                if (
                    gid
                    and (given := own.get(gid, fallback))
                    and 0 <= x < tiled.width
                    and 0 <= y < tiled.height
                ):
                    cell = y * tiled.width + x
                    terrain[cell] = given
                    if given == "wall" and (all_cracked or gid in cracked_tiles):
                        cracked.add(cell)
                    elif cracked:
                        cracked.discard(cell)
                    found = True
    if not found:
        document.warnings.append(
            f"{document.place}: no tile has a terrain, so every cell is open. "
            "Give tiles or tile layers a custom property named terrain."
        )
    return tuple(terrain), cracked


def route_warnings(board: Board) -> list[str]:
    """Spawns that cannot reach each other or the zone: on legs first, and otherwise on treads."""
    on_legs = _broken_routes(board, ("wall",))
    on_treads = _broken_routes(board, ("wall", "water")) if "water" in board.terrain else []
    return [
        *(f"{route}: walls close every way, so only wings can pass. Open a gap." for route in on_legs),
        *(
            f"{route} on treads, which cannot enter water. Add a bridge if they should."
            for route in on_treads
            if route not in on_legs
        ),
    ]


def _broken_routes(board: Board, barriers: tuple[Terrain, ...]) -> list[str]:
    regions = _regions(board, barriers)
    starts = {
        spawn.side: {regions[cell] for cell in spawn.cells if cell in regions} for spawn in board.spawns
    }
    zone = {regions[cell] for cell in board.zone if cell in regions}
    routes = []
    for first, second in combinations(starts, 2):
        if not starts[first] & starts[second]:
            routes.append(f"side {first}'s spawn cannot reach side {second}'s")
    for side, own in starts.items():
        if board.zone and not own & zone:
            routes.append(f"side {side}'s spawn cannot reach the zone")
        enemies = set().union(*(theirs for other, theirs in starts.items() if other != side))
        if own & enemies and own - enemies:
            routes.append(f"part of side {side}'s spawn cannot reach any enemy")
    return routes


def _regions(board: Board, barriers: tuple[Terrain, ...]) -> dict[Cell, Cell]:
    """For each cell that can be reached from a spawn, the first spawn cell that reaches it."""
    regions: dict[Cell, Cell] = {}
    for start in (cell for spawn in board.spawns for cell in spawn.cells):
        frontier = [start]
        while frontier:
            cell = frontier.pop()
            if cell not in regions and board.terrain[cell] not in barriers:
                regions[cell] = start
                frontier.extend(board.neighbours(cell))
    return regions
