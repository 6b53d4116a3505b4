"""Tiled's JSON formats rewritten as its XML, so that one set of checks serves both.

A value of the wrong shape raises ValueError. `Element.extend` is given lists, because it hides an error
that a generator raises.
"""

from typing import Any
from xml.etree.ElementTree import Element, SubElement

Json = dict[str, Any]

_LAYER_TAGS = {
    "tilelayer": "layer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}


def json_to_xml(document: Json, expected: str) -> Element:
    """Old versions of Tiled do not say what kind of file they wrote; those are taken to be as expected."""
    kind = document.get("type")
    if kind not in ("map", "tileset", "template"):
        kind = expected
    if kind == "tileset":
        return _tileset(document)
    root = _element(kind, document)
    if kind == "template":
        root.extend([_tileset(item) for item in _optional(document, "tileset")])
        root.extend([_object(item) for item in _optional(document, "object")])
    else:
        root.extend([_tileset(item) for item in _objects(document, "tilesets")])
        root.extend([_layer(item) for item in _objects(document, "layers")])
    return root


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    # JSON can spell half a surrogate pair, which nothing could print.
    return str(value).encode(errors="replace").decode()


def _objects(parent: Json, key: str) -> list[Json]:
    items = parent.get(key, [])
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise ValueError(f'"{key}" must be a list of objects')
    return items


def _optional(parent: Json, key: str) -> list[Json]:
    if key in parent and not isinstance(parent[key], dict):
        raise ValueError(f'"{key}" must be an object')
    return [parent[key]] if key in parent else []


def _element(tag: str, source: Json) -> Element:
    scalars = {key: _text(value) for key, value in source.items() if isinstance(value, str | int | float)}
    element = Element(tag, scalars)
    if isinstance(source.get("properties"), dict):  # before Tiled 1.2
        wanted = ("terrain", "cracked", "side", "title", "description")
        named = source["properties"].items()
        properties = [
            {"name": name, "value": value} for name, value in named if name.strip().lower() in wanted
        ]
    else:
        properties = _objects(source, "properties")
    if properties:
        SubElement(element, "properties").extend([_element("property", item) for item in properties])
    return element


def _add_image(element: Element, source: Json) -> None:
    if source.get("image"):
        keys = {"source": "image", "trans": "transparentcolor", "width": "imagewidth"}
        SubElement(
            element, "image", {name: _text(source[key]) for name, key in keys.items() if key in source}
        )


def _tileset(source: Json) -> Element:
    element = _element("tileset", source)
    _add_image(element, source)
    element.extend([_element("tileoffset", offset) for offset in _optional(source, "tileoffset")])
    for tile in _tiles(source):
        child = _element("tile", tile)
        _add_image(child, tile)
        if frames := _objects(tile, "animation"):
            SubElement(child, "animation").append(_element("frame", frames[0]))
        element.append(child)
    return element


def _tiles(tileset: Json) -> list[Json]:
    if isinstance(tileset.get("tiles"), list):
        return _objects(tileset, "tiles")
    # Before Tiled 1.2, tiles and their properties were two tables keyed by id.
    tiles: dict[str, Json] = {}
    for table in _optional(tileset, "tiles"):
        for number in table:
            tiles[number] = {**_optional(table, number)[0], "id": number}
    for table in _optional(tileset, "tileproperties"):
        for number in table:
            tiles.setdefault(number, {"id": number})["properties"] = _optional(table, number)[0]
    return list(tiles.values())


def _layer(source: Json) -> Element:
    tag = _LAYER_TAGS.get(_text(source.get("type")))
    if tag is None:
        raise ValueError(f'a layer\'s "type" must be one of {", ".join(_LAYER_TAGS)}')
    element = _element(tag, source)
    _add_image(element, source)
    element.extend([_layer(item) for item in _objects(source, "layers")])
    element.extend([_object(item) for item in _objects(source, "objects")])
    if "data" in source or "chunks" in source:
        data = SubElement(element, "data", encoding=element.get("encoding") or "csv")
        data.set("compression", element.get("compression", ""))
        data.text = _cells(source)
        for chunk in _objects(source, "chunks"):
            child = _element("chunk", chunk)
            child.text = _cells(chunk)
            data.append(child)
    return element


def _cells(source: Json) -> str:
    data = source.get("data", "")
    return repr(data)[1:-1] if isinstance(data, list) else _text(data)


def _object(source: Json) -> Element:
    element = _element("object", source)
    for shape in ("ellipse", "capsule", "point", "text"):
        if source.get(shape):
            SubElement(element, shape)
    for shape in ("polygon", "polyline"):
        if shape in source:
            points = " ".join(f"{point.get('x')},{point.get('y')}" for point in _objects(source, shape))
            SubElement(element, shape, points=points)
    return element
