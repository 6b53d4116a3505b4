"""Redraw a map's art after its terrain was edited, so that the edges join up again.

Run it as `python -m dicemech.maps.retile MAP.tmx`.
"""

import argparse
import sys
from pathlib import Path
from xml.dom.minidom import Document, Element, parse
from xml.parsers.expat import ExpatError

from dicemech.game.content.autotile import FEATURES, LAYERS, SETTINGS, TILES, Plan, autotile
from dicemech.game.errors import InputError
from dicemech.game.storage import write_atomically
from dicemech.maps.sketch import LEGEND_TEXT, format_sketch, parse_sketch

_WITHOUT_FLIPS = 0x0FFFFFFF
_CHOSEN_BY_HAND = ("cover", "screen", "building")  # which house stands where is the designer's choice


class TiledFile:
    """A map drawn with a shipped tileset. All but its five art layers is kept as it was."""

    def __init__(self, path: Path) -> None:
        """Raises InputError."""
        self.path = path
        self._document = _parse(path)
        self._map = self._only_map()
        self._first_gid = self._find_tileset()
        self._layers = {name: self._find_layer(name) for name in LAYERS}
        self._width, self._height = self._number(self._map, "width"), self._number(self._map, "height")

    def plan(self) -> Plan:
        features = ["open"] * (self._width * self._height)
        for name in LAYERS:
            for cell, tile_id in enumerate(self._tile_ids(name)):
                if tile_id is None or TILES[tile_id].kind not in FEATURES:
                    continue
                kind = TILES[tile_id].kind
                # A road is only paint, so it never hides the terrain beneath it.
                if kind != "road" or features[cell] == "open":
                    features[cell] = kind
        return [features[start : start + self._width] for start in range(0, len(features), self._width)]

    def redraw(self, plan: Plan) -> None:
        layers = autotile(plan)
        if (len(plan[0]), len(plan)) == (self._width, self._height):
            self._keep_chosen_variants(layers["terrain"])
        else:
            self._resize(len(plan[0]), len(plan))
        for name, tile_ids in layers.items():
            gids = [str(0 if tile_id is None else self._first_gid + tile_id) for tile_id in tile_ids]
            rows = (",".join(gids[start : start + self._width]) for start in range(0, len(gids), self._width))
            data = self._data(name)
            data.childNodes[:] = []
            data.appendChild(self._document.createTextNode("\n" + ",\n".join(rows) + "\n"))

    def save(self) -> None:
        """Raises OSError."""
        lines = [
            '<?xml version="1.0" encoding="UTF-8"?>',
            *(node.toxml() for node in self._document.childNodes),
        ]
        write_atomically(self.path, ("\n".join(lines) + "\n").encode())

    def _keep_chosen_variants(self, drawn: list[int | None]) -> None:
        for cell, (old, new) in enumerate(zip(self._tile_ids("terrain"), drawn, strict=True)):
            if old is not None and new is not None and TILES[old].kind == TILES[new].kind in _CHOSEN_BY_HAND:
                drawn[cell] = old

    def _resize(self, width: int, height: int) -> None:
        if len(self._map.getElementsByTagName("layer")) > len(LAYERS):
            raise self._error(
                "it has tile layers of its own, so its size cannot change here. Resize it in Tiled."
            )
        self._width, self._height = width, height
        for element in (self._map, *self._layers.values()):
            element.setAttribute("width", str(width))
            element.setAttribute("height", str(height))

    def _tile_ids(self, layer: str) -> list[int | None]:
        text = "".join(
            node.toxml() for node in self._data(layer).childNodes if node.nodeType == node.TEXT_NODE
        )
        numbers = text.replace(",", " ").split()
        if len(numbers) != self._width * self._height:
            raise self._error(
                f"layer '{layer}' has {len(numbers)} cells, not {self._width} x {self._height}."
            )
        return [self._tile_id(number, layer, cell) for cell, number in enumerate(numbers)]

    def _tile_id(self, number: str, layer: str, cell: int) -> int | None:
        if number == "0":
            return None
        tile_id = (int(number) & _WITHOUT_FLIPS) - self._first_gid if number.isdecimal() else -1
        if not 0 <= tile_id < len(TILES):
            y, x = divmod(cell, self._width)
            raise self._error(
                f"layer '{layer}', cell ({x}, {y}): {number!r} is not a tile of the shipped tileset. "
                "Put other art on a layer of its own."
            )
        return tile_id

    def _data(self, layer: str) -> Element:
        for data in self._layers[layer].getElementsByTagName("data"):
            if data.getAttribute("encoding") == "csv" and not data.getElementsByTagName("chunk"):
                return data
        raise self._error(
            f"layer '{layer}' is not plain CSV. In Map Properties, choose CSV and clear Infinite."
        )

    def _only_map(self) -> Element:
        root = self._document.documentElement
        if root is None or root.tagName != "map":
            raise self._error("this is not a Tiled map.")
        return root

    def _find_layer(self, name: str) -> Element:
        for layer in self._map.getElementsByTagName("layer"):
            if layer.getAttribute("name").strip().lower() == name:
                return layer
        raise self._error(f"there is no tile layer named '{name}'. It needs all of: {', '.join(LAYERS)}.")

    def _find_tileset(self) -> int:
        for reference in self._map.getElementsByTagName("tileset"):
            source = reference.getAttribute("source")
            tileset = _parse(self.path.parent / source).documentElement if source else reference
            if tileset is not None and tileset.getAttribute("name") in SETTINGS:
                return self._number(reference, "firstgid")
        raise self._error(f"it uses none of the shipped tilesets ({', '.join(SETTINGS)}).")

    def _number(self, element: Element, name: str) -> int:
        value = element.getAttribute(name)
        if not value.isdecimal() or int(value) < 1:
            raise self._error(f"the {element.tagName}'s {name} is {value!r}, not a whole number above 0.")
        return int(value)

    def _error(self, cause: str) -> InputError:
        return InputError(f"{self.path}: {cause}")


def _parse(path: Path) -> Document:
    try:
        return parse(str(path))
    except (OSError, ExpatError, ValueError) as error:
        raise InputError(f"{path}: cannot be read as XML: {error}") from None


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m dicemech.maps.retile",
        description="Redraw a map's art so that it matches the terrain and its edges join up.",
        epilog=f"In a sketch: {LEGEND_TEXT}",
    )
    parser.add_argument("map", type=Path, help="a .tmx map that uses a shipped tileset")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--sketch", action="store_true", help="print the terrain as text and change nothing")
    choice.add_argument(
        "--from", dest="source", type=Path, metavar="FILE", help="take the terrain from a sketch"
    )
    options = parser.parse_args(arguments)
    try:
        file = TiledFile(options.map)
        if options.sketch:
            print(format_sketch(file.plan()))
            return 0
        file.redraw(_read_sketch(options.source) if options.source else file.plan())
        file.save()
    except (InputError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    return 0


def _read_sketch(path: Path) -> Plan:
    data = path.read_bytes()
    # Windows PowerShell redirects output as UTF-16.
    encoding = "utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    return parse_sketch(data.decode(encoding, errors="replace"), str(path))


if __name__ == "__main__":
    sys.exit(main())
