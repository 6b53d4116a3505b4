"""Small Tiled files, written from their parts."""

import base64
import gzip
import json
import struct
import zlib
from xml.sax.saxutils import quoteattr

import zstandard
from PIL import Image

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
OPEN, ROUGH, COVER, WALL, WATER, HIGH, HAZARD, FLOWERS = range(1, 9)
SYMBOLS = {"open": ".", "rough": ",", "cover": "c", "wall": "#", "water": "~", "high": "^", "hazard": "!"}
PACKERS = {"base64": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}

ROWS = [[OPEN, ROUGH, COVER, OPEN], [WALL, WATER, HIGH, HAZARD], [0, FLOWERS, 0, 0]]
BOARD = ["1,c2", "#~^!", "...."]


def tag(kind, /, *children, **attributes):
    written = "".join(f" {key.rstrip('_')}={quoteattr(str(value))}" for key, value in attributes.items())
    return f"<{kind}{written}>{''.join(children)}</{kind}>"


def properties(**values):
    return tag("properties", *(tag("property", name=name, value=value) for name, value in values.items()))


def spawn(side, *children, **attributes):
    return tag("object", properties(side=side), *children, **{"type": "spawn", "id": 1} | attributes)


def objects(*children, **attributes):
    return tag("objectgroup", *children, **{"name": "setup"} | attributes)


SPAWNS = objects(spawn(1, x=0, y=0, width=16, height=16), spawn(2, x=48, y=0, width=16, height=16))


def cells(rows, form):
    gids = [gid for row in rows for gid in row]
    if form == "csv":
        return ",".join(map(str, gids))
    if form == "xml":
        return "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in gids)
    return base64.b64encode(PACKERS[form](struct.pack(f"<{len(gids)}I", *gids))).decode()


def data(text, form):
    if form == "xml":
        return tag("data", text)
    if form in ("csv", "base64"):
        return tag("data", text, encoding=form)
    return tag("data", text, encoding="base64", compression=form)


def layer(rows, *children, form="csv", **attributes):
    defaults = {"name": "ground", "width": len(rows[0]), "height": len(rows)}
    return tag("layer", *children, data(cells(rows, form), form), **defaults | attributes)


def chunked(chunks, form="csv", **attributes):
    pieces = [
        tag("chunk", cells(rows, form), x=x, y=y, width=len(rows[0]), height=len(rows))
        for (x, y), rows in chunks.items()
    ]
    return tag(
        "layer", data("".join(pieces), form), **{"name": "ground", "width": 4, "height": 3} | attributes
    )


def colour(gid):
    """The flat colour of a tile in the sample sheet."""
    return 30 * gid, 250 - 30 * gid, 100, 255


def write_sheet(path, size=16, margin=0, spacing=0):
    step = size + spacing
    sheet = Image.new("RGBA", (2 * margin + 4 * step - spacing, 2 * margin + 2 * step - spacing))
    for number in range(8):
        x, y = margin + number % 4 * step, margin + number // 4 * step
        sheet.paste(colour(number + 1), (x, y, x + size, y + size))
    path.parent.mkdir(parents=True, exist_ok=True)
    sheet.save(path)


def tileset(*children, image="sheet.png", tiles=None, **attributes):
    if tiles is None:
        tiles = [tag("tile", id=number, type=terrain) for number, terrain in enumerate(SYMBOLS)]
    defaults = {"firstgid": 1, "name": "land", "tilewidth": 16, "tileheight": 16}
    return tag("tileset", tag("image", source=image), *tiles, *children, **defaults | attributes)


def write_map(folder, *children, name="field.tmx", tilesets=None, **attributes):
    """A 4 x 3 map of 16-pixel cells, unless told otherwise, with the sample sheet beside it."""
    if not (folder / "sheet.png").exists():
        write_sheet(folder / "sheet.png")
    defaults = {"orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 16, "tileheight": 16}
    text = tag("map", tileset() if tilesets is None else tilesets, *children, **defaults | attributes)
    (folder / name).write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n{text}', encoding="utf-8")
    return folder / name


def drawn(board):
    """The board as text: digits for spawns, z for the zone, and otherwise the terrain's symbol."""
    marks = dict.fromkeys(board.zone, "z")
    marks |= {cell: str(spawn.side) for spawn in board.spawns for cell in spawn.cells}
    text = "".join(marks.get(cell, SYMBOLS[terrain]) for cell, terrain in enumerate(board.terrain))
    return [text[start : start + board.width] for start in range(0, len(text), board.width)]


def write_json_map(folder, **fields):
    """`BOARD` in a mix of the less usual forms: infinite, zstd, offset groups, and JSON files throughout."""
    write_sheet(folder / "parts" / "sheet.png")
    tiles = [{"id": number, "type": terrain} for number, terrain in enumerate(SYMBOLS)]
    land = {"type": "tileset", "image": "sheet.png", "tilewidth": 16, "tileheight": 16, "tiles": tiles}
    side = [{"name": "side", "type": "int", "value": 1}]
    flag = {
        "type": "template",
        "tileset": {"firstgid": 1, "source": "land.tsj"},
        "object": {"type": "spawn", "gid": FLOWERS, "width": 16, "height": 16, "properties": side},
    }
    chunk = {"x": -16, "y": 32, "width": 4, "height": 3, "data": cells(ROWS, "zstd")}
    ground = {"type": "tilelayer", "encoding": "base64", "compression": "zstd", "chunks": [chunk]}
    shown = {"visible": True, "opacity": 1}
    spawns = [
        {"id": 1, "template": "parts/flag.tj", "x": 0, "y": 16},
        {
            "id": 2,
            "template": "parts\\flag.tj",
            "x": 48,
            "y": 16,
            "properties": [{"name": "Side", "value": "2"}],
        },
    ]
    setup = {"type": "objectgroup", "offsetx": -256, "offsety": 512, "visible": False, "objects": spawns}
    document = {
        "type": "map",
        "orientation": "orthogonal",
        "infinite": True,
        "tilewidth": 16,
        "tileheight": 16,
        "tilesets": [{"firstgid": 1, "source": "parts/land.tsj"}],
        "layers": [
            {
                "type": "group",
                "offsetx": 32.5,
                "offsety": -16,
                "layers": [ground | shown | {"name": "ground"}, setup],
                **shown,
            }
        ],
    }
    for name, content in {
        "parts/land.tsj": land,
        "parts/flag.tj": flag,
        "mix.tmj": document | fields,
    }.items():
        (folder / name).write_text(json.dumps(content, indent=1))
    return folder / "mix.tmj"
