"""Mistakes and limits. Each refusal names the file, the place and the cause."""

import base64
import os
import re
import struct
import tracemalloc
import zlib
from pathlib import Path

import pytest
from PIL import Image

from dicemech.game.content.tiled import limits, load_map
from dicemech.game.errors import InputError
from tests.content.tiled.samples import (
    PACKERS,
    ROWS,
    SPAWNS,
    chunked,
    data,
    layer,
    objects,
    properties,
    spawn,
    tag,
    tileset,
    write_map,
)

GROUND = layer(ROWS)


def refusal(path):
    with pytest.raises(InputError) as caught:
        load_map(path)
    assert str(caught.value).startswith(str(path))
    return str(caught.value)


def raw_layer(text, form, **attributes):
    return tag("layer", data(text, form), name="raw", **attributes)


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        (layer([[1, 1, 1, 1], [1, 1, 99, 1], [1] * 4]), "'ground', cell (2, 1): tile id 99 is in no tileset"),
        (raw_layer("1,1,1,1,1,x,1,1,1,1,1,1", "csv"), "'raw', cell (1, 1): 'x' is not a tile id"),
        (raw_layer("1,1,1", "csv"), "holds 3 cells, but 4 x 3 needs 12"),
        (raw_layer("1," * 50, "csv"), "holds more than 12 cells"),
        (raw_layer("", "csv"), "tile data is empty"),
        (raw_layer("AAAA", "zlib"), "base64 zlib data is damaged"),
        (raw_layer("AAAA", "zstd"), "base64 zstd data is damaged"),
        (raw_layer("AAAA", "lzma"), "compression is 'lzma'"),
        (layer(ROWS, properties(terrain="watter")), "'watter' is not a terrain. Did you mean 'water'?"),
        (layer(ROWS, properties(terrain="wall", Terrain="open")), "terrain is set twice"),
        (layer(ROWS, opacity="nan"), "opacity is 'nan', but must be from 0 to 1"),
        (layer(ROWS, tintcolor="red"), "tintcolor is 'red', not a colour"),
        (objects(spawn(3, x=1, y=17, id=7)), "object 7: side 3's spawn is on a wall at cell (0, 1)"),
        (objects(spawn(3, x=1, y=1)), "sides 1 and 3 both spawn on cell (0, 0)"),
        (objects(spawn(3, x=400, y=1, width=16, height=16)), "at cell (25, 0) is outside the 4 x 3 map"),
        (objects(spawn(3, x=17, y=1, width=3, height=3)), "covers the centre of no cell"),
        (objects(spawn(5)), "side is '5'"),
        (objects(spawn("blue")), "side is 'blue'"),
        (objects(spawn("", name="Red base")), "object 1 'Red base': the spawn has no side"),
        (objects(spawn(3, tag("polyline", points="0,0 9,9"))), "a line covers no cells"),
        (objects(spawn(3, tag("polygon", points="0,0 9,9 1,inf"))), "three or more corners"),
        (objects(tag("object", gid=99)), "tile id 99 is in no tileset"),
        (objects(tag("object", template="gone.tx")), "the template 'gone.tx' is missing"),
        (objects(tag("object", template="field.tmx")), "this is a map, not a template"),
        (tag("imagelayer", tag("image", source="gone.png")), "the image 'gone.png' is missing"),
        (tag("imagelayer", tag("image", source="field.tmx")), "the image is damaged or is not one of PNG"),
        (tag("tileset", firstgid=50, source="gone.tsx"), "the tileset 'gone.tsx' is missing"),
        (tag("tileset", firstgid=50, source="//host/share/a.tsx"), "a network path"),
        (tileset(), "two tilesets start at tile id 1"),
        (
            tileset(tag("tile", properties(terrain="lava"), id=7), firstgid=50),
            "tile 7: 'lava' is not a terrain",
        ),
    ],
    ids=lambda value: "" if value.startswith("<") else value,
)
def test_a_mistake_in_one_part(tmp_path, part, cause):
    assert cause in refusal(write_map(tmp_path, GROUND, SPAWNS, part))


@pytest.mark.parametrize(
    ("attributes", "cause"),
    [
        ({"orientation": "hexagonal"}, "only orthogonal maps"),
        ({"width": 257}, "257 x 3 cells, and the limit is 256 x 256"),
        ({"height": ""}, "height is missing"),
        ({"tilewidth": 0}, "tilewidth is '0', but must be from 1 to 1,024"),
        ({"tilesets": ""}, "tile id 1 is in no tileset"),
    ],
)
def test_a_mistake_in_the_map_itself(tmp_path, attributes, cause):
    assert cause in refusal(write_map(tmp_path, GROUND, SPAWNS, **attributes))


def test_a_battle_needs_two_sides(tmp_path):
    assert "the map has no spawns" in refusal(write_map(tmp_path, GROUND))
    assert "only side 2 has a spawn" in refusal(write_map(tmp_path, GROUND, objects(spawn(2))))


def test_an_infinite_maps_cells_are_named_as_tiled_shows_them(tmp_path):
    path = write_map(tmp_path, chunked({(-8, 5): ROWS}), objects(spawn(1, x=-127, y=97)), infinite=1)
    assert "on a wall at cell (-8, 6)" in refusal(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (b"\x89PNG\x81\x8d", "the file is not text"),
        (b"name = 'squad'", "neither XML nor JSON"),
        (b"<map>\n<layer", "line 2: the XML is damaged"),
        (b'{"layers":\n[', "line 2: the JSON is damaged"),
        (b'{"layers": 3}', '"layers" must be a list'),
        (b"<tileset/>", "this is a tileset, not a map"),
        (b'{"type": "tileset"}', "this is a tileset, not a map"),
        (b'<!DOCTYPE map [<!ENTITY a "aa">]><map>&a;</map>', "XML entities"),
        (b'{"a":' + b"[" * 50_000, "nested too deeply"),
        (b"<map>" + b"<a/>" * 100_000, "more than 100,000 elements"),
        (b'{"a":[' + b"0," * 1_500_000, "more than 1,500,000 values"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_map(tmp_path, content, cause):
    (tmp_path / "odd.tmx").write_bytes(content)
    assert cause in refusal(tmp_path / "odd.tmx")


def test_a_missing_file_or_a_folder(tmp_path):
    with pytest.raises(FileNotFoundError) as system:  # whose words differ
        (tmp_path / "gone.tmx").stat()
    assert system.value.strerror.lower() in refusal(tmp_path / "gone.tmx")
    assert "folder, device or pipe" in refusal(tmp_path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_never_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert "device or pipe" in refusal(tmp_path / "pipe")
    for tilesets in (tileset(image="pipe"), tag("tileset", firstgid=1, source="pipe")):
        assert "device or pipe" in refusal(write_map(tmp_path, GROUND, tilesets=tilesets))


def test_files_that_refer_to_themselves(tmp_path):
    (tmp_path / "a.tsx").write_text(tag("tileset", source="a.tsx"))
    (tmp_path / "a.tx").write_text(tag("template", tag("object", template="a.tx")))
    assert "another tileset" in refusal(write_map(tmp_path, tag("tileset", firstgid=50, source="a.tsx")))
    assert "another template" in refusal(write_map(tmp_path, objects(tag("object", template="a.tx"))))


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ("<group>" * 5000 + "</group>" * 5000, "nested more than 32 deep"),
        ("<objectgroup/>" * 257, "more than 256 layers"),
        (raw_layer("1", "csv", width=256, height=256) * 17, "more than 1,048,576 layer cells"),
        (raw_layer(tag("chunk", width=99_999, height=99_999), "csv"), "more than 1,048,576 layer cells"),
        (chunked({(0, 0): [[1]], (9_000_000, 0): [[1]]}), "from (0, 0) to (9000000, 0)"),
        (chunked({(0, 0): [[1]]}) + chunked({(0, 300): [[1]]}), "which is 1 x 301"),
        (chunked({(0, 0): [[1]], (255, 255): [[1]]}) * 17, "more than 1,048,576 layer cells"),
        (chunked({(0, 0): [[0]]}), "no visible cell is painted"),
        (objects("<object/>" * 10_001), "more than 10,000 objects"),
        (GROUND + tileset() * 256, "more than 256 tilesets"),
        (GROUND + objects(spawn(1, tag("polygon", points="1,1 " * 10_001))), "spawn and zone corners"),
        (
            chunked({(0, 0): [[1]], (255, 255): [[1]]}) + objects(spawn(1, width=4096, height=4096) * 4),
            "cells to test under spawns and zones",
        ),
    ],
    ids=lambda value: "" if value.startswith("<") else value,
)
def test_limits(tmp_path, part, cause):
    assert cause in refusal(write_map(tmp_path, part, infinite=1))


def test_the_largest_map_loads(tmp_path):
    path = write_map(tmp_path, layer([[1] * 256] * 256, form="zstd"), SPAWNS, width=256, height=256)
    assert len(load_map(path).board.terrain) == 256 * 256


def peak_memory_of_refusal(path, cause):
    tracemalloc.start()
    try:
        assert cause in refusal(path)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("form", ["zlib", "gzip", "zstd"])
def test_packed_data_is_unpacked_no_further_than_the_layer_needs(tmp_path, form):
    bomb = base64.b64encode(PACKERS[form](bytes(20_000_000))).decode()
    assert (
        peak_memory_of_refusal(write_map(tmp_path, raw_layer(bomb, form)), "more than 12 cells") < 2_000_000
    )


def test_a_huge_file_is_not_read(tmp_path):
    with (tmp_path / "huge.tmx").open("wb") as file:
        file.truncate(50_000_000)
    assert peak_memory_of_refusal(tmp_path / "huge.tmx", "more than 16,000,000 bytes") < 2_000_000


@pytest.mark.parametrize(
    ("size", "cause"),
    [((20_000, 1), "16,384 a side"), ((10_000, 10_000), "image pixels"), ((90_000, 90_000), "image pixels")],
)
def test_an_image_is_refused_by_its_header(tmp_path, size, cause):
    Image.new("L", (1, 1)).save(tmp_path / "sheet.png")
    png = bytearray((tmp_path / "sheet.png").read_bytes())
    png[16:24] = struct.pack(">II", *size)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    (tmp_path / "sheet.png").write_bytes(png)
    assert cause in refusal(write_map(tmp_path, GROUND, SPAWNS))


def test_an_image_cut_short_is_refused_with_the_map(tmp_path):
    path = write_map(tmp_path, GROUND, SPAWNS)
    (tmp_path / "sheet.png").write_bytes((tmp_path / "sheet.png").read_bytes()[:-30])
    assert "image 'sheet.png': the image is damaged" in refusal(path)


def test_the_manual_states_every_total():
    manual = (Path(__file__).parents[3] / "docs" / "maps.md").read_text(encoding="utf-8")
    for what, most in limits.TOTALS.items():
        assert re.search(rf"(?im)^\| {what}[^|]*\| {most:,}", manual), what
