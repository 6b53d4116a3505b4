"""The map's picture, copied out of pytmx."""

from itertools import chain
from typing import TYPE_CHECKING

from dicemech.game.content.tiled.document import Document
from dicemech.game.content.tiled.geometry import Point, turn
from dicemech.game.content.tiled.picture import ImageLayer, MapPicture, ObjectLayer, Sprite, Stamp, TileLayer
from dicemech.game.content.tiled.tilesets import Tile

if TYPE_CHECKING:
    from pytmx import TiledMap, TiledObject, TiledObjectGroup


def object_centre(item: "TiledObject", tiled: "TiledMap", document: Document) -> Point:
    """Where the middle of a tile object is seen."""
    tile = document.tiles.used[tiled.tiledgidmap[item.gid]]
    across, down = tile.tileset.anchor
    _, _, width, height = tile.sprite.rect
    x = item.width * (0.5 - across + tile.tileset.offset[0] / width)
    y = item.height * (0.5 - down + tile.tileset.offset[1] / height)
    x, y = turn((x, y), item.rotation)
    return item.x + x, item.y + y


def read_picture(tiled: "TiledMap", document: Document) -> MapPicture:
    scenery = _Scenery(tiled, document)
    layers: list[TileLayer | ObjectLayer | ImageLayer] = []
    for layer in sorted(tiled.layers, key=lambda layer: layer.id):
        flat = document.layers[layer.id]
        if not flat.visible:
            continue
        style = layer.name, float(layer.opacity), flat.tint
        if flat.grid:
            tiles = {gid: scenery.in_cell(gid) for gid in set(chain.from_iterable(layer.data)) if gid}
            layers.append(
                TileLayer(*style, (layer.offsetx, layer.offsety), tuple(map(tuple, layer.data)), tiles)
            )
        elif image := flat.image:
            sprite = Sprite(image, (0, 0, image.width, image.height))
            stamp = Stamp(sprite, layer.offsetx, layer.offsety, image.width, image.height)
            repeats = flat.node.flag("repeatx", False), flat.node.flag("repeaty", False)
            layers.append(ImageLayer(*style, stamp, *repeats))
        elif stamps := scenery.objects(layer):
            layers.append(ObjectLayer(*style, stamps))
    return MapPicture(
        width=tiled.width,
        height=tiled.height,
        cell_width=tiled.tilewidth,
        cell_height=tiled.tileheight,
        background=document.background,
        render_order=tiled.renderorder,
        layers=tuple(layers),
        frame=document.frame,
    )


class _Scenery:
    def __init__(self, tiled: "TiledMap", document: Document) -> None:
        self._tiled, self._document = tiled, document
        # pytmx gives each flip of each tile a number of its own.
        self._flips = {gid: flips for uses in tiled.gidmap.values() for gid, flips in uses}

    def in_cell(self, gid: int) -> Stamp:
        """A tile stands on the bottom left corner of its cell, and may reach past the top and the right."""
        tile, sprite = self._look(gid)
        _, _, own_width, own_height = sprite.rect
        box = (self._tiled.tilewidth, self._tiled.tileheight) if tile.tileset.fits_cell else sprite.rect[2:]
        width, height = _fit(tile, *box)
        x, y = tile.tileset.offset[0] * width / own_width, tile.tileset.offset[1] * height / own_height
        if sprite.flip_diagonal:
            box, width, height = (box[1], box[0]), height, width
        left = x + (box[0] - width) / 2
        top = y + self._tiled.tileheight - (box[1] + height) / 2
        return Stamp(sprite, left, top, width, height)

    def objects(self, layer: "TiledObjectGroup") -> tuple[Stamp, ...]:
        """Tile objects. Spawns and zones are left out, because the game draws its own."""
        items = [item for item in layer if item.type == "scenery" and item.visible]
        if layer.draworder == "topdown":
            items.sort(key=lambda item: item.y)
        stamps = []
        for item in items:
            tile, sprite = self._look(item.gid)
            x, y = object_centre(item, self._tiled, self._document)
            width, height = _fit(tile, item.width, item.height)
            stamps.append(
                Stamp(sprite, x - width / 2, y - height / 2, width, height, item.rotation, item.opacity)
            )
        return tuple(stamps)

    def _look(self, gid: int) -> tuple[Tile, Sprite]:
        tile = self._document.tiles.used[self._tiled.tiledgidmap[gid]]
        return tile, Sprite(tile.sprite.image, tile.sprite.rect, *map(bool, self._flips[gid]))


def _fit(tile: Tile, width: float, height: float) -> tuple[float, float]:
    if not tile.tileset.keeps_shape:
        return width, height
    _, _, own_width, own_height = tile.sprite.rect
    scale = min(width / own_width, height / own_height)
    return own_width * scale, own_height * scale
