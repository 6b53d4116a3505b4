"""Tilesets, embedded or in files of their own: what each tile means and how it is drawn."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from xml.etree.ElementTree import Element

from dicemech.game.battle.board import TERRAINS
from dicemech.game.content.tiled.cells import TILE_BITS
from dicemech.game.content.tiled.files import Files
from dicemech.game.content.tiled.limits import MAX_IMAGE_SIDE
from dicemech.game.content.tiled.nodes import Node, add_element, add_properties, fold, quote
from dicemech.game.content.tiled.picture import ImageFile, Sprite
from dicemech.game.names import misspelt

# How far across and down a tile object its position lies.
ANCHORS = {
    "unspecified": (0.0, 1.0),
    "topleft": (0.0, 0.0),
    "top": (0.5, 0.0),
    "topright": (1.0, 0.0),
    "left": (0.0, 0.5),
    "center": (0.5, 0.5),
    "right": (1.0, 0.5),
    "bottomleft": (0.0, 1.0),
    "bottom": (0.5, 1.0),
    "bottomright": (1.0, 1.0),
}


def terrain_property(node: Node) -> str:
    """The `terrain` property of a tile or a layer, or "" if it has none."""
    written = node.custom("terrain")
    terrain = fold(written)
    if terrain and terrain not in TERRAINS:
        match = misspelt(terrain, TERRAINS)
        hint = f"Did you mean '{match}'? " if match else ""
        raise node.error(f"{quote(written)} is not a terrain", f"{hint}Use one of {', '.join(TERRAINS)}.")
    return terrain


def cracked_property(node: Node) -> str:
    """The `cracked` property of a tile or a layer if it is true, and otherwise blank."""
    return "true" if fold(node.custom("cracked")) in ("true", "1") else ""


@dataclass(frozen=True)
class Tile:
    tileset: "Tileset"
    sprite: Sprite
    kind: str = ""
    terrain: str = ""
    side: str = ""  # a tile object inherits its tile's class and properties
    cracked: str = ""


class Tileset:
    def __init__(self, node: Node, files: Files, warnings: list[str]) -> None:
        self._node, self._files, self._warnings = node, files, warnings
        self.anchor = ANCHORS[node.choice("objectalignment", ANCHORS, "unspecified")]
        self.fits_cell = node.choice("tilerendersize", ("tile", "grid"), "tile") == "grid"
        self.keeps_shape = node.choice("fillmode", ("stretch", "preserve-aspect-fit"), "stretch") != "stretch"
        offset = node.child("tileoffset")
        self.offset = (offset.integer("x"), offset.integer("y")) if offset else (0, 0)
        self._described: dict[int, Node] = {}
        for tile in node.children("tile"):
            number = tile.integer("id", None, 0)
            self._described[number] = tile = tile.at(f"tile {number}")
            terrain_property(tile)

    def tile(self, number: int) -> Tile | None:
        sprite = self._sprite(number)
        if sprite is None:
            return None
        node = self._described.get(number)
        if node is None:
            return Tile(self, sprite)
        animation = node.child("animation")
        if frame := animation and animation.child("frame"):
            sprite = self._sprite(frame.integer("tileid")) or sprite
        terrain = terrain_property(node) or (node.kind if node.kind in TERRAINS else "")
        if not terrain and node.kind and (match := misspelt(node.kind, TERRAINS, 0.85)):
            self._warnings.append(
                f"{node.place}: the class {quote(node.kind)} is not a terrain, so the tile is decoration. "
                f"Did you mean '{match}'?"
            )
        return Tile(self, sprite, node.kind, terrain, node.custom("side"), cracked_property(node))

    def _sprite(self, number: int) -> Sprite | None:
        if self._sheet:
            image, columns, rows = self._sheet
            if not 0 <= number < columns * rows:
                return None
            width, height, margin, spacing = self._layout
            row, column = divmod(number, columns)
            left, top = margin + column * (width + spacing), margin + row * (height + spacing)
            return Sprite(image, (left, top, width, height))
        node = self._described.get(number)
        source = node and node.child("image")
        if node is None or source is None:
            return None
        image = self._files.image(source)
        left, top = node.integer("x", 0, 0, image.width - 1), node.integer("y", 0, 0, image.height - 1)
        width = min(node.integer("width", 0, 0) or image.width, image.width - left)
        height = min(node.integer("height", 0, 0) or image.height, image.height - top)
        return Sprite(image, (left, top, width, height))

    @cached_property
    def _layout(self) -> tuple[int, int, int, int]:
        return (
            self._node.integer("tilewidth", None, 1, MAX_IMAGE_SIDE),
            self._node.integer("tileheight", None, 1, MAX_IMAGE_SIDE),
            self._node.integer("margin", 0, 0, MAX_IMAGE_SIDE),
            self._node.integer("spacing", 0, 0, MAX_IMAGE_SIDE),
        )

    @cached_property
    def _sheet(self) -> tuple[ImageFile, int, int] | None:
        """The image, its columns and its rows. Like Tiled, this trusts the image over the saved figures."""
        source = self._node.child("image")
        if source is None:
            return None
        image = self._files.image(source)
        width, height, margin, spacing = self._layout
        columns = max(0, (image.width - margin + spacing) // (width + spacing))
        rows = max(0, (image.height - margin + spacing) // (height + spacing))
        saved_columns = self._node.integer("columns")
        # Older versions of Tiled, and other editors, save only the image's width.
        if not saved_columns and re.fullmatch("[0-9]{1,9}", saved_width := source.text("width").strip()):
            saved_columns = max(0, (int(saved_width) - margin + spacing) // (width + spacing))
        if saved_columns not in (0, columns):
            self._warnings.append(
                f"{self._node.place}: the image is now {columns} tiles wide, but was {saved_columns} "
                "when the tileset was saved, so tiles may have moved. "
                "Open the map in Tiled, let it adjust them, and save."
            )
        return image, columns, rows


class Tiles:
    """Every tile that a map uses, by its id in that map."""

    def __init__(self, root: Node, files: Files, warnings: list[str]) -> None:
        self.used: dict[int, Tile] = {}
        self._files, self._warnings = files, warnings
        self._external: dict[Path, Tileset] = {}
        self._tilesets: dict[int, Tileset] = {}
        nodes = root.children("tileset")
        files.budget.charge("tilesets", len(nodes), root.place)
        for node in nodes:
            first = node.integer("firstgid", None, 1, TILE_BITS)
            if first in self._tilesets:
                raise node.error(f"two tilesets start at tile id {first}")
            self._tilesets[first] = self._open(node)
        self._firsts = sorted(self._tilesets)
        self._borrowed: dict[tuple[Tileset, int], int] = {}

    def find(self, gid: int) -> Tile | None:
        """None if no tileset has the tile."""
        gid &= TILE_BITS
        index = bisect_right(self._firsts, gid) - 1
        if gid not in self.used and index >= 0:
            first = self._firsts[index]
            if tile := self._tilesets[first].tile(gid - first):
                self.used[gid] = tile
        return self.used.get(gid)

    def borrow(self, template: Node, gid: int) -> int:
        """A template numbers its tile in its own way, from a tileset that the map may lack. Give it an id."""
        reference = template.child("tileset")
        if reference is None:
            raise template.error("the object is a tile, but the template names no tileset")
        tileset = self._open(reference)
        number = (gid & TILE_BITS) - reference.integer("firstgid", 1, 1, TILE_BITS)
        tile = tileset.tile(number)
        if tile is None:
            raise template.error(f"its tileset has no tile {number}")
        # Counting down from the top stays clear of the map's own ids.
        own = self._borrowed.setdefault((tileset, number), TILE_BITS - len(self._borrowed))
        self.used[own] = tile
        return gid & ~TILE_BITS | own

    def write(self, root: Element) -> None:
        """One embedded tileset that holds the terrain of every tile in use, and nothing for pytmx to open."""
        tileset = add_element(root, "tileset", firstgid=1, name="all")
        for gid, tile in self.used.items():
            if tile.terrain or tile.cracked:
                element = add_element(tileset, "tile", id=gid - 1)
                add_properties(element, terrain=tile.terrain, cracked=tile.cracked)

    def _open(self, node: Node) -> Tileset:
        if not node.text("source"):
            return Tileset(node.at(f"tileset {quote(node.text('name'))}"), self._files, self._warnings)
        document = self._files.referred(node, "source", "tileset")
        if document.text("source"):
            raise document.error(
                "a tileset cannot refer to another tileset", "Point the map at the real one."
            )
        if document.file not in self._external:
            self._external[document.file] = Tileset(document, self._files, self._warnings)
        return self._external[document.file]
