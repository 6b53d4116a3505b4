"""The one place where a map is checked and rewritten in the form that pytmx reads correctly.

That form is finite and flat: CSV layers that already carry their groups' settings, one embedded tileset,
objects with nothing left to inherit, and only the properties that the game reads. A layer's `id` is its
position from the bottom, and its `x` and `y` are the board cell where its terrain starts. pytmx keeps
attributes that it does not know as text, so each object also carries its `place` and `shape`.
"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from dicemech.game.content.pack_folders import root_of
from dicemech.game.content.tiled import limits
from dicemech.game.content.tiled.cells import (
    CHUNK,
    HEXAGONAL_TURN,
    TILE_BITS,
    Grid,
    charge_cells,
    check_span,
    read_grid,
    union,
)
from dicemech.game.content.tiled.files import Files
from dicemech.game.content.tiled.nodes import Node, add_element, add_properties, fold, quote
from dicemech.game.content.tiled.objects import MARKERS, Extent, Objects
from dicemech.game.content.tiled.picture import WHITE, Colour, ImageFile, Rect
from dicemech.game.content.tiled.tilesets import Tiles, cracked_property, terrain_property
from dicemech.game.limits import MAX_MAP_SIDE

_RENDER_ORDERS = ("right-down", "right-up", "left-down", "left-up")


@dataclass
class FlatLayer:
    """A layer with the settings of the groups around it folded in."""

    node: Node
    visible: bool = True
    opacity: float = 1.0
    offset: tuple[float, float] = (0, 0)
    tint: Colour = WHITE
    grid: Grid | None = None
    image: ImageFile | None = None

    @property
    def counts(self) -> bool:
        """Whether its terrain is played on."""
        return self.visible or fold(self.node.text("name")) == "terrain"

    def inner(self, node: Node) -> "FlatLayer":
        x, y = node.number("offsetx"), node.number("offsety")
        if node.element.tag == "imagelayer":  # before Tiled 0.15 these were placed by x and y
            x, y = node.number("offsetx", node.number("x")), node.number("offsety", node.number("y"))
        tint = node.colour("tintcolor") or WHITE
        red, green, blue, alpha = (round(a * b / 255) for a, b in zip(self.tint, tint, strict=True))
        return FlatLayer(
            node,
            visible=node.flag("visible", True) and self.visible,
            opacity=node.number("opacity", 1, 0, 1) * self.opacity,
            offset=(self.offset[0] + x, self.offset[1] + y),
            tint=(red, green, blue, alpha),
        )


@dataclass
class Document:
    """The tree for pytmx, and beside it what pytmx would lose: images, tints and the exported frame."""

    tree: Element
    place: str
    layers: list[FlatLayer]  # by `id` in the tree
    tiles: Tiles
    origin: tuple[int, int]  # the board's first cell as Tiled numbers it
    frame: Rect
    background: Colour | None
    warnings: list[str]

    def cell_name(self, x: int, y: int) -> str:
        """A board cell as Tiled's status bar shows it."""
        return f"({x + self.origin[0]}, {y + self.origin[1]})"


def normalise(path: Path, markers: tuple[str, ...] = MARKERS) -> Document:
    """Markers of the other classes are left out unchecked."""
    return _Normaliser(path, markers).document()


def files_of(path: Path) -> list[Path]:
    """The map, and every file that it is drawn from."""
    normaliser = _Normaliser(path, ())
    normaliser.document()
    return list(dict.fromkeys([path, *normaliser.files.referred_to()]))


class _Normaliser:
    def __init__(self, path: Path, markers: tuple[str, ...]) -> None:
        self.files = Files(root_of(path.parent))
        self._budget = self.files.budget
        self._warnings: list[str] = []
        self._root = root = self.files.document(path, "map", str(path))
        orientation = fold(root.text("orientation")) or "orthogonal"
        if orientation != "orthogonal":
            raise root.error(
                f"the map is {quote(orientation)}, and only orthogonal maps can be played",
                "Set Map > Map Properties > Orientation to Orthogonal.",
            )
        self._infinite = root.flag("infinite", False)
        self._size = self._declared_size()
        self._cell_width = root.integer("tilewidth", None, 1, limits.MAX_CELL_PIXELS)
        self._cell_height = root.integer("tileheight", None, 1, limits.MAX_CELL_PIXELS)
        self._layers = list(self._flatten(FlatLayer(root), 0))
        self._read_grids()
        self._board = self._painted_area() if self._infinite else (0, 0, *self._size)
        self._tiles = Tiles(root, self.files, self._warnings)
        self._objects = Objects(self.files, self._tiles, self._warnings, markers)

    def document(self) -> Document:
        root = self._root
        left, top, width, height = self._board
        tree = Element("map", renderorder=root.choice("renderorder", _RENDER_ORDERS, "right-down"))
        sizes = {
            "width": width,
            "height": height,
            "tilewidth": self._cell_width,
            "tileheight": self._cell_height,
        }
        tree.attrib.update({key: str(value) for key, value in sizes.items()})
        add_properties(tree, title=root.custom("title"), description=root.custom("description"))
        for number, layer in enumerate(self._layers):
            self._write_layer(tree, number, layer)
        self._tiles.write(tree)
        return Document(
            tree,
            root.place,
            self._layers,
            self._tiles,
            origin=(left, top),
            frame=self._frame(),
            background=root.colour("backgroundcolor"),
            warnings=self._warnings,
        )

    def _declared_size(self) -> tuple[int, int]:
        if self._infinite:
            return self._root.integer("width"), self._root.integer("height")
        width, height = self._root.integer("width", None, 1), self._root.integer("height", None, 1)
        if max(width, height) > MAX_MAP_SIDE:
            raise self._root.error(
                f"the map is too large: {width} x {height} cells, "
                f"and the limit is {MAX_MAP_SIDE} x {MAX_MAP_SIDE}",
                "Shrink it with Map > Resize Map.",
            )
        return width, height

    def _flatten(self, group: FlatLayer, depth: int) -> Iterator[FlatLayer]:
        if depth > limits.MAX_GROUP_DEPTH:
            raise group.node.error(
                f"groups are nested more than {limits.MAX_GROUP_DEPTH} deep, which is the limit",
                "Ungroup some.",
            )
        for child in group.node.children("layer", "objectgroup", "imagelayer", "group"):
            node = Node(child.element, child.file, f"{self._root.place}, layer {quote(child.text('name'))}")
            self._budget.charge("layers", 1, node.place)
            self._budget.charge("objects", len(node.element.findall("object")), node.place)
            if node.element.tag != "layer" and node.custom("terrain"):
                self._warnings.append(
                    f"{node.place}: its terrain property is ignored. Set it on a tile layer instead."
                )
            if node.element.tag == "group":
                yield from self._flatten(group.inner(node), depth + 1)
            else:
                yield group.inner(node)

    def _read_grids(self) -> None:
        layers = [layer for layer in self._layers if layer.node.element.tag == "layer"]
        pieces = [charge_cells(layer.node, self._size, self._budget) for layer in layers]
        for layer, own in zip(layers, pieces, strict=True):
            layer.grid = read_grid(layer.node, own, self._infinite, self._budget)

    def _shift(self, layer: FlatLayer) -> tuple[int, int]:
        """Terrain goes where its tile is seen, so a layer offset by more than half a cell moves it."""
        x, y = layer.offset[0] / self._cell_width, layer.offset[1] / self._cell_height
        return int(math.copysign(math.ceil(abs(x) - 0.5), x)), int(math.copysign(math.ceil(abs(y) - 0.5), y))

    def _covered(self, layer: FlatLayer, grid: Grid) -> Rect:
        columns, rows = self._shift(layer)
        return grid.left + columns, grid.top + rows, grid.width, grid.height

    def _painted_area(self) -> Rect:
        rects = [self._covered(layer, layer.grid) for layer in self._layers if layer.grid and layer.counts]
        if not rects:
            raise self._root.error("the map is infinite and no visible cell is painted", "Paint the ground.")
        check_span(self._root, union(rects))
        return union(rects)

    def _frame(self) -> Rect:
        left, top, width, height = self._board
        if self._infinite:
            x, y, width, height = union([layer.grid.rect for layer in self._layers if layer.grid])
            width = math.ceil((x % CHUNK + width) / CHUNK) * CHUNK
            height = math.ceil((y % CHUNK + height) / CHUNK) * CHUNK
            left, top = x - x % CHUNK - left, y - y % CHUNK - top
        across = [0, *(layer.offset[0] for layer in self._layers)]
        down = [0, *(layer.offset[1] for layer in self._layers)]
        west, north = math.floor(min(across)), math.floor(min(down))
        return (
            left * self._cell_width + west,
            top * self._cell_height + north,
            width * self._cell_width + math.ceil(max(across)) - west,
            height * self._cell_height + math.ceil(max(down)) - north,
        )

    def _write_layer(self, tree: Element, number: int, layer: FlatLayer) -> None:
        node, tag = layer.node, layer.node.element.tag
        source = node.child("image")
        if tag == "imagelayer" and layer.visible and source and source.text("source"):
            layer.image = self.files.image(source)
        if tag != "objectgroup" and not layer.grid and not layer.image:
            return
        element = add_element(
            tree, tag, id=number, name=node.text("name"), visible=layer.visible, opacity=layer.opacity
        )
        x = layer.offset[0] - self._board[0] * self._cell_width
        y = layer.offset[1] - self._board[1] * self._cell_height
        if tag == "objectgroup":
            element.set("draworder", node.choice("draworder", ("topdown", "index"), "topdown"))
            for child in node.children("object"):
                if extent := self._objects.write(child, element, (x, y)):
                    self._charge_area(extent)
            return
        if layer.grid:
            x += layer.grid.left * self._cell_width
            y += layer.grid.top * self._cell_height
            self._write_cells(element, layer, layer.grid)
        else:
            add_element(element, "image")
        element.attrib.update(offsetx=str(math.floor(x + 0.5)), offsety=str(math.floor(y + 0.5)))

    def _charge_area(self, extent: Extent) -> None:
        columns = min(math.ceil(extent.width / self._cell_width), self._board[2])
        rows = min(math.ceil(extent.height / self._cell_height), self._board[3])
        if extent.corners:
            work = columns * rows * extent.corners
            self._budget.charge("cells to test under spawns and zones", work, extent.place)
        else:
            self._budget.charge("cells' worth of drawn tiles", columns * rows, extent.place)

    def _write_cells(self, element: Element, layer: FlatLayer, grid: Grid) -> None:
        terrain = terrain_property(layer.node)
        holds_terrain = False
        drawn_pixels = 0
        spelt = {}
        counts = Counter(grid.gids)
        self._budget.charge("different tiles, counted layer by layer", len(counts), layer.node.place)
        for gid, count in counts.items():
            spelt[gid] = str(gid & ~HEXAGONAL_TURN) if gid & TILE_BITS else "0"
            if not gid & TILE_BITS:
                continue
            tile = self._tiles.find(gid)
            if tile is None:
                raise layer.node.at(grid.locate(gid)).error(
                    f"tile id {gid & TILE_BITS} is in no tileset",
                    "Paint over the cell, or restore the tileset or image that held the tile.",
                )
            holds_terrain = holds_terrain or bool(terrain or tile.terrain)
            if layer.visible and not tile.tileset.fits_cell:
                drawn_pixels += count * tile.sprite.rect[2] * tile.sprite.rect[3]
        drawn_cells = drawn_pixels // (self._cell_width * self._cell_height)
        self._budget.charge("cells' worth of drawn tiles", drawn_cells, layer.node.place)
        if holds_terrain:
            self._warn_of_surprises(layer)
        left, top, width, height = self._covered(layer, grid)
        element.attrib.update(width=str(width), height=str(height))
        element.attrib.update(x=str(left - self._board[0]), y=str(top - self._board[1]))
        add_properties(element, terrain=terrain, cracked=cracked_property(layer.node))
        add_element(element, "data", encoding="csv").text = ",".join(map(spelt.__getitem__, grid.gids))

    def _warn_of_surprises(self, layer: FlatLayer) -> None:
        if not layer.counts:
            self._warnings.append(
                f"{layer.node.place}: it is hidden, so its terrain is ignored. "
                "Show it, or name it 'terrain', to make it count."
            )
        elif (shift := self._shift(layer)) != (0, 0):
            self._warnings.append(
                f"{layer.node.place}: its offset moves its terrain by {shift} cells, to where it is drawn."
            )
