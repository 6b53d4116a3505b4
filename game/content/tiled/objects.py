"""Objects with their templates applied, and the class, side and size that they inherit from their tiles."""

from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element

from dicemech.game.content.tiled.cells import HEXAGONAL_TURN, MAX_GID, TILE_BITS
from dicemech.game.content.tiled.files import Files
from dicemech.game.content.tiled.geometry import Point, box_corners, turn
from dicemech.game.content.tiled.limits import MAX_COORDINATE
from dicemech.game.content.tiled.nodes import Node, add_element, add_properties, fold, quote
from dicemech.game.content.tiled.tilesets import Tile, Tiles
from dicemech.game.limits import MAX_SIDES
from dicemech.game.names import misspelt

MARKERS = ("spawn", "zone", "cracked")
# Read only for a scenario. To a plain battle they are decoration, as in the first release.
NAMED_MARKERS = ("region", "prop")
_SHAPES = ("point", "ellipse", "capsule", "polygon", "polyline")
_INHERITED = ("name", "width", "height", "rotation", "visible", "opacity")


@dataclass(frozen=True)
class Extent:
    """The upright box around an object, in pixels, which says how much work it will be."""

    place: str
    width: float
    height: float
    corners: int  # 0 for a tile


@dataclass(frozen=True)
class _Template:
    attributes: dict[str, str] = field(default_factory=dict)
    kind: str = ""
    side: str = ""
    shape: Node | None = None


class Objects:
    def __init__(self, files: Files, tiles: Tiles, warnings: list[str], markers: tuple[str, ...]) -> None:
        self._wanted = markers
        self._files, self._tiles, self._warnings = files, tiles, warnings
        self._templates: dict[Path, _Template] = {}
        self._near_misses: dict[str, str | None] = {}

    def write(self, source: Node, group: Element, shift: Point) -> Extent | None:
        """Add a marker or a tile object, moved by `shift`, to a group for pytmx. Skip any other."""
        name = f" {quote(source.text('name'))}" if source.text("name") else ""
        source = source.at(f"object {source.integer('id')}{name}")
        template = self._template(source)
        node = Node(Element("object", template.attributes | source.element.attrib), source.file, source.place)
        gid = node.integer("gid", 0, 0, MAX_GID) & ~HEXAGONAL_TURN
        tile = self._tile(node, gid)
        kind = source.kind or template.kind or (tile.kind if tile else "")
        is_marker = kind in MARKERS or kind in self._wanted
        if not is_marker:
            self._warn_if_mistaken(node, kind, tile)
        if not (kind in self._wanted if is_marker else tile):
            return None
        _, _, tile_width, tile_height = tile.sprite.rect if tile else (0, 0, 0, 0)
        width, height = node.number("width", low=0) or tile_width, node.number("height", low=0) or tile_height
        element = add_element(
            group,
            "object",
            place=node.place,
            type=kind if is_marker else "scenery",
            name=node.text("name")[:100] if kind in NAMED_MARKERS else "",
            gid=gid if tile else 0,
            x=node.number("x") + shift[0],
            y=node.number("y") + shift[1],
            width=width,
            height=height,
            rotation=node.number("rotation"),
            visible=node.flag("visible", True),
            opacity=node.number("opacity", 1, 0, 1),
            shape="tile" if tile else "rectangle",
        )
        if kind == "spawn":
            side = source.custom("side") or template.side or (tile.side if tile else "")
            add_properties(element, side=_side(node, side))
        corners = box_corners(width, height)
        if tile is None and (shape := next(iter(source.children(*_SHAPES)), template.shape)):
            corners = self._write_shape(node, shape, element) or corners
        rotation = node.number("rotation")
        xs, ys = zip(*(turn(corner, rotation) for corner in corners), strict=True)
        return Extent(node.place, max(xs) - min(xs), max(ys) - min(ys), 0 if tile else len(corners))

    def _tile(self, node: Node, gid: int) -> Tile | None:
        if not gid & TILE_BITS:
            return None
        tile = self._tiles.find(gid)
        if tile is None:
            raise node.error(
                f"tile id {gid & TILE_BITS} is in no tileset", "Give it another tile, or delete it."
            )
        return tile

    def _template(self, source: Node) -> _Template:
        if not source.text("template"):
            return _Template()
        document = self._files.referred(source, "template", "template")
        if document.file not in self._templates:
            node = document.child("object")
            if node is None:
                raise document.error("the template holds no object")
            if node.text("template"):
                raise document.error("a template cannot use another template", "Detach its object in Tiled.")
            attributes = {key: node.text(key)[:100] for key in _INHERITED if node.text(key)}
            if gid := node.integer("gid", 0, 0, MAX_GID):
                attributes["gid"] = str(self._tiles.borrow(document, gid))
            shape = next(iter(node.children(*_SHAPES)), None)
            self._templates[document.file] = _Template(attributes, node.kind, node.custom("side"), shape)
        return self._templates[document.file]

    def _write_shape(self, node: Node, shape: Node, element: Element) -> list[Point]:
        """Gives the corners of a polygon."""
        tag = shape.element.tag
        if tag == "polyline":
            raise node.error("a line covers no cells", "Use a rectangle, an ellipse, a polygon or a point.")
        element.set("shape", tag)
        if tag != "polygon":
            return []
        self._files.budget.charge("spawn and zone corners", shape.text("points").count(","), node.place)
        corners = _corners(node, shape)
        add_element(element, "polygon", points=" ".join(f"{x},{y}" for x, y in corners))
        return corners

    def _warn_if_mistaken(self, node: Node, kind: str, tile: Tile | None) -> None:
        if kind not in self._near_misses:
            self._near_misses[kind] = misspelt(kind, MARKERS, 0.8)
        name = fold(node.text("name"))
        if meant := self._near_misses[kind] or (name if not kind and name in MARKERS else None):
            noun = "cracked wall" if meant == "cracked" else meant
            self._warnings.append(
                f"{node.place}: it marks nothing. If it is a {noun}, set its class (or type) to '{meant}'."
            )
        elif tile and tile.terrain not in ("", "open"):
            self._warnings.append(
                f"{node.place}: a {tile.terrain} tile placed as an object is only decoration. "
                "Paint it on a tile layer to make it count."
            )


def _corners(node: Node, polygon: Node) -> list[Point]:
    try:
        pairs = (pair.split(",") for pair in polygon.text("points").split())
        corners = [(float(x), float(y)) for x, y in pairs]
    except ValueError:
        corners = []
    if len(corners) < 3 or not all(abs(value) <= MAX_COORDINATE for corner in corners for value in corner):
        raise node.error("the polygon needs three or more corners, each written x,y")
    return corners


def _side(node: Node, written: str) -> str:
    fix = f"Give it a custom property named side, from 1 to {MAX_SIDES}."
    if not written:
        raise node.error("the spawn has no side", f"{fix} Tiled does not save a class's default values.")
    try:
        side = float(written)
    except ValueError:
        side = 0
    if side not in range(1, MAX_SIDES + 1):
        raise node.error(f"the spawn's side is {quote(written)}", fix)
    return str(int(side))
