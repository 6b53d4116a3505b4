"""A map's own art with changed cells worked into it, so that the walls and shadows beside them still fit."""

from collections.abc import Mapping, Sequence

from msgspec import structs

from dicemech.game.battle.board import Board, Cell, Terrain
from dicemech.game.content.autotile import (
    FEATURES,
    LAYERS,
    SHEET_COLUMNS,
    SHEET_SIZE,
    TILE_SIZE,
    TILES,
    autotile,
)
from dicemech.game.content.tiled.picture import ImageFile, MapPicture, Stamp, TileLayer

from .terrain import sheet_stamp


def retiled(picture: MapPicture, board: Board, changes: Mapping[Cell, Terrain]) -> MapPicture | None:
    """None unless the art is laid out as a shipped map's is: the five layers, from one of our sheets."""
    layers = [layer for layer in picture.layers if isinstance(layer, TileLayer) and _fills(layer, board)]
    stamps = [stamp for layer in layers for stamp in layer.tiles.values()]
    sheets = {stamp.sprite.image for stamp in stamps}
    if len(picture.layers) != len(LAYERS) or tuple(layer.name for layer in layers) != LAYERS:
        return None
    if len(sheets) != 1 or not all(map(_is_ours, stamps)):
        return None
    (sheet,) = sheets
    features = _features(layers, board)
    before = autotile(_rows(features, board))
    after = autotile(_rows([changes.get(cell, feature) for cell, feature in enumerate(features)], board))
    redrawn = []
    for layer in layers:
        # Only what the changes touch, which keeps the tiles that the designer chose.
        pairs = enumerate(zip(before[layer.name], after[layer.name], strict=True))
        tile_ids = {cell: new for cell, (old, new) in pairs if old != new or cell in changes}
        redrawn.append(_with_tiles(layer, tile_ids, sheet))
    return structs.replace(picture, layers=tuple(redrawn))


def _fills(layer: TileLayer, board: Board) -> bool:
    return layer.offset == (0, 0) and [len(row) for row in layer.rows] == [board.width] * board.height


def _is_ours(stamp: Stamp) -> bool:
    image, size = stamp.sprite.image, stamp.sprite.rect[2:]
    on_our_grid = (image.width, image.height) == SHEET_SIZE and size == (TILE_SIZE, TILE_SIZE)
    return on_our_grid and stamp.width == TILE_SIZE and _tile_id(stamp) < len(TILES)


def _tile_id(stamp: Stamp) -> int:
    left, top, _, _ = stamp.sprite.rect
    return top // TILE_SIZE * SHEET_COLUMNS + left // TILE_SIZE


def _features(layers: Sequence[TileLayer], board: Board) -> list[str]:
    """Each cell's terrain, or the road, bridge, screen or building that it is drawn as."""
    features: list[str] = list(board.terrain)
    for layer in layers:
        for cell, key in enumerate(key for row in layer.rows for key in row):
            if key and FEATURES.get(kind := TILES[_tile_id(layer.tiles[key])].kind) == board.terrain[cell]:
                features[cell] = kind
    return features


def _rows(features: Sequence[str], board: Board) -> list[Sequence[str]]:
    return [features[start : start + board.width] for start in range(0, len(features), board.width)]


def _with_tiles(layer: TileLayer, tile_ids: Mapping[Cell, int | None], sheet: ImageFile) -> TileLayer:
    rows, tiles = [list(row) for row in layer.rows], dict(layer.tiles)
    unused = max(tiles, default=0) + 1
    for cell, tile_id in tile_ids.items():
        y, x = divmod(cell, len(rows[0]))
        rows[y][x] = 0 if tile_id is None else unused + tile_id
        if tile_id is not None:
            tiles[unused + tile_id] = sheet_stamp(sheet, tile_id)
    return structs.replace(layer, rows=tuple(map(tuple, rows)), tiles=tiles)
