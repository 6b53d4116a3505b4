"""Any damaged map ends in a picture that can be drawn, or in an InputError."""

import json
from xml.etree import ElementTree

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicemech.game.content.tiled import load_map
from dicemech.game.errors import InputError
from dicemech.game.ui.art.tiles import TilePainter
from tests.content.tiled.samples import (
    FLOWERS,
    ROWS,
    SPAWNS,
    layer,
    objects,
    properties,
    spawn,
    tag,
    tileset,
    write_json_map,
    write_map,
)

WORDS = ["", " ", "0", "-1", "1", "0.5", "1e-320", "9999999", "-9999999", "4294967295", "nan", "inf", "1e999"]
WORDS += ["x", "wall", "zone", "spawn", "class", "zstd", ".", "a" * 5000, "land.tsx", "pad.tx", "sheet.png"]
KEYS = ["width", "height", "x", "y", "rotation", "gid", "offsetx", "infinite", "source", "template", "type"]
VALUES = st.sampled_from(
    [*WORDS, None, True, 0, -1, 2.5, 10**30, [], [[]], [{}], {}, {"0": 1}, "\x00", "\ud800"]
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Two maps that between them use every kind of file and element."""
    folder = tmp_path_factory.mktemp("damage")
    animated = tag("tile", tag("animation", tag("frame", tileid=1)), id=7)
    (folder / "land.tsx").write_text(tileset(tag("tileoffset", x=1, y=2), animated, margin=0, spacing=0))
    (folder / "pad.tx").write_text(tag("template", spawn(3, tag("polygon", points="0,0 30,0 0,30"))))
    loose = tag("tile", tag("image", source="sheet.png", trans="ff00ff"), id=0, x=3, y=3, width=9, height=20)
    write_map(
        folder,
        properties(title="Field"),
        tag("imagelayer", tag("image", source="sheet.png"), repeatx=1, offsety=3),
        tag("group", layer(ROWS, form="gzip"), opacity=0.5, tintcolor="#ff8080"),
        layer([[0, 50, 0, 0]] * 3, properties(terrain="cover"), form="xml"),
        SPAWNS,
        objects(
            tag("object", template="pad.tx", x=32, y=32),
            tag("object", tag("ellipse"), type="zone", x=16, y=16, width=20, height=20),
            tag("object", gid=FLOWERS, x=9, y=30, width=20, height=9, rotation=30),
        ),
        tilesets=tag("tileset", firstgid=1, source="land.tsx") + tag("tileset", loose, firstgid=50),
    )
    write_json_map(folder)
    assert len(load_map(folder / "field.tmx").board.spawns) == 3
    return folder


def load_damaged(folder, name, content):
    original = (folder / name).read_bytes()
    (folder / name).write_bytes(content)
    path = folder / ("mix.tmj" if name.endswith("j") else "field.tmx")
    try:
        loaded = load_map(path)
    except InputError as error:
        assert str(error).startswith(str(path))
        assert len(str(error).encode()) < 1000
    else:
        board = loaded.board
        assert len(board.terrain) == board.width * board.height
        assert all(board.terrain[cell] != "wall" for spawn in board.spawns for cell in spawn.cells)
        TilePainter(loaded.picture).paint(pygame.Surface((90, 70)), (-5, 3), 21)
    finally:
        (folder / name).write_bytes(original)


@settings(max_examples=150)
@given(
    st.sampled_from(["field.tmx", "land.tsx", "pad.tx", "sheet.png", "mix.tmj", "parts/land.tsj"]), st.data()
)
def test_damaged_bytes(folder, name, data):
    content = (folder / name).read_bytes()
    start = data.draw(st.integers(0, len(content)))
    end = start + data.draw(st.sampled_from([0, 1, 8, len(content)]))
    load_damaged(folder, name, content[:start] + data.draw(st.binary(max_size=8)) + content[end:])


@settings(max_examples=300)
@given(st.sampled_from(["field.tmx", "field.tmx", "land.tsx", "pad.tx"]), st.data())
def test_damaged_xml(folder, name, data):
    root = ElementTree.parse(folder / name).getroot()
    for _ in range(data.draw(st.integers(1, 3))):
        element = data.draw(st.sampled_from(list(root.iter())))
        if len(element) and data.draw(st.booleans()):
            del element[data.draw(st.integers(0, len(element) - 1))]
        else:
            element.set(
                data.draw(st.sampled_from([*element.attrib, *KEYS])), data.draw(st.sampled_from(WORDS))
            )
    load_damaged(folder, name, ElementTree.tostring(root))


def slots(value):
    """Every container within a JSON value, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


@settings(max_examples=300)
@given(st.sampled_from(["mix.tmj", "mix.tmj", "parts/land.tsj", "parts/flag.tj"]), st.data())
def test_damaged_json(folder, name, data):
    document = json.loads((folder / name).read_bytes())
    container, key = data.draw(st.sampled_from(list(slots(document))))
    if data.draw(st.booleans()):
        container[key] = data.draw(VALUES)
    else:
        del container[key]
    load_damaged(folder, name, json.dumps(document).encode())
