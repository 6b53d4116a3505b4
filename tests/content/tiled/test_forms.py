"""One board, saved in every way that Tiled and text editors save it."""

import json
import pickle
import unicodedata
from pathlib import Path

import pytest

from dicemech import maps
from dicemech.game.content.tiled import load_map, load_picture
from tests.content.tiled.samples import (
    BOARD,
    FLIP_DIAGONAL,
    FLIP_X,
    FLIP_Y,
    FLOWERS,
    ROWS,
    SPAWNS,
    SYMBOLS,
    WALL,
    chunked,
    drawn,
    layer,
    objects,
    properties,
    spawn,
    tag,
    tileset,
    write_json_map,
    write_map,
    write_sheet,
)

FORMS = ["csv", "xml", "base64", "zlib", "gzip", "zstd"]


def board_of(path):
    return drawn(load_map(path).board)


def test_a_map_is_a_plain_value(tmp_path):
    about = properties(Title=" Старый <b>порт</b> ", description="Two lines.\nÉté.")
    loaded = load_map(write_map(tmp_path, about, layer(ROWS), SPAWNS))
    assert (loaded.board.name, loaded.title) == ("field", "Старый <b>порт</b>")
    assert loaded.description == "Two lines.\nÉté."
    assert drawn(loaded.board) == BOARD
    assert loaded.warnings == ()
    assert pickle.loads(pickle.dumps(loaded)) == loaded


def test_the_title_falls_back_to_the_file_name(tmp_path):
    assert load_map(write_map(tmp_path, layer(ROWS), SPAWNS, name="My map.tmx")).title == "My map"


def test_a_title_cannot_command_the_terminal(tmp_path):
    path = write_json_map(tmp_path, properties=[{"name": "title", "value": "a\x1b[2J\x00b\ud800"}])
    assert load_map(path).title == "a [2J b?"


def test_a_picture_needs_no_playable_spawns(tmp_path):
    picture = load_picture(write_map(tmp_path, layer(ROWS), objects(spawn("nobody"))))
    assert (picture.width, picture.height, picture.cell_width, len(picture.layers)) == (4, 3, 16, 1)


@pytest.mark.parametrize("form", FORMS)
def test_every_encoding_with_flipped_tiles(tmp_path, form):
    flips = [FLIP_X, FLIP_Y | FLIP_DIAGONAL, 1 << 28, 0]
    rows = [[gid | flip for gid, flip in zip(row, flips, strict=True)] for row in ROWS]
    assert board_of(write_map(tmp_path, layer(rows, form=form), SPAWNS)) == BOARD


@pytest.mark.parametrize("form", FORMS)
def test_an_infinite_map_is_cropped_to_its_painted_cells(tmp_path, form):
    chunks = {(-3, -20): [[0, *row[:2]] for row in ROWS], (0, -20): [[*row[2:], 0, 0] for row in ROWS]}
    draft = chunked({(40, 40): [[WALL]]}, name="draft", visible=0)
    setup = tag("group", SPAWNS, offsetx=-32, offsety=-320)
    empty = tag("layer", tag("data", encoding="csv"), name="empty", width=4, height=3)
    path = write_map(tmp_path, chunked(chunks, form), empty, draft, setup, infinite=1)
    assert board_of(path) == BOARD


def test_infinite_json_with_zstd_offset_groups_and_json_templates(tmp_path):
    assert board_of(write_json_map(tmp_path)) == BOARD


@pytest.mark.parametrize("spell", [int, float, str])
def test_json_from_before_tiled_1_2_or_from_a_script(tmp_path, spell):
    write_sheet(tmp_path / "sheet.png")
    terrains = {str(number): {"terrain": terrain} for number, terrain in enumerate(SYMBOLS)}
    land = {
        "firstgid": 1,
        "image": "sheet.png",
        "tilewidth": 16,
        "tileheight": 16,
        "tileproperties": terrains,
    }
    spawns = [
        {"type": "spawn", "x": x, "y": 1, "properties": {"side": side}} for side, x in ((1, 1), (2, 50))
    ]
    layers = [
        {"type": "tilelayer", "data": [spell(gid) for row in ROWS for gid in row]},
        {"type": "objectgroup", "objects": spawns},
    ]
    size = {"width": 4, "height": 3, "tilewidth": 16, "tileheight": 16}
    (tmp_path / "old.json").write_text(json.dumps({**size, "tilesets": [land], "layers": layers}))
    assert board_of(tmp_path / "old.json") == BOARD


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_every_text_encoding(tmp_path, encoding):
    as_xml = write_map(tmp_path, properties(title="Été"), layer(ROWS), SPAWNS)
    as_json = write_json_map(tmp_path, properties=[{"name": "title", "value": "Été"}])
    for path in (as_xml, as_json):
        text = path.read_text(encoding="utf-8").replace("\\u00c9t\\u00e9", "Été")
        path.write_bytes(("\n" + text).replace("\n", "\r\n").encode(encoding))
        assert (load_map(path).title, board_of(path)) == ("Été", BOARD)


def test_a_declared_encoding_and_an_old_doctype(tmp_path):
    path = write_map(tmp_path, properties(title="Порт"), layer(ROWS), SPAWNS)
    text = path.read_text(encoding="utf-8").replace("UTF-8", "windows-1251")
    path.write_bytes(text.replace("<map", '<!DOCTYPE map SYSTEM "map.dtd"><map').encode("cp1251"))
    assert load_map(path).title == "Порт"


@pytest.mark.parametrize(
    "reference",
    ["my art/été.tsx", "my art\\été.tsx", "MY ART\\Été.TSX", unicodedata.normalize("NFD", "my art/été.tsx")],
)
def test_paths_as_any_system_writes_them(tmp_path, reference):
    (tmp_path / "my art").mkdir()
    (tmp_path / "my art" / "été.tsx").write_text(tileset(image="..\\Sheet.PNG"))
    path = write_map(tmp_path, layer(ROWS), SPAWNS, tilesets=tag("tileset", firstgid=1, source=reference))
    assert board_of(path) == BOARD


@pytest.mark.parametrize(
    "describe",
    [
        lambda number, terrain: tag("tile", id=number, class_=f" {terrain.upper()} "),
        lambda number, terrain: tag(
            "tile", properties(**{" Terrain": terrain.title()}), id=number, type="wall"
        ),
        lambda number, terrain: tag(
            "tile", properties(type="x", source="y", width="z"), id=number, type=terrain
        ),
        lambda number, terrain: tag(
            "tile", objects(spawn(3, x=20)), id=number, type=terrain, terrain="0,0,,1"
        ),
    ],
    ids=["class", "property over class", "built-in names", "collision shapes"],
)
def test_ways_to_give_a_tile_its_terrain(tmp_path, describe):
    tiles = [describe(number, terrain) for number, terrain in enumerate(SYMBOLS)]
    assert board_of(write_map(tmp_path, layer(ROWS), SPAWNS, tilesets=tileset(tiles=tiles))) == BOARD


def test_properties_that_the_game_does_not_read_can_be_anything(tmp_path):
    odd = tag(
        "properties",
        tag("property", properties(terrain="lava"), name="loot", type="class", propertytype="Loot"),
        tag("property", tag("item", value=1), name="width", type="list"),
        tag("property", name="layers", type="int", value="many"),
    )
    assert board_of(write_map(tmp_path, odd, layer(ROWS, odd), SPAWNS)) == BOARD


def test_a_layer_gives_its_terrain_to_tiles_that_have_none(tmp_path):
    painted = layer([[0] * 4, [0] * 4, [FLOWERS, WALL, 0, 0]], properties(terrain="Water"))
    assert board_of(write_map(tmp_path, layer(ROWS), painted, SPAWNS))[2] == "~#.."


def test_the_topmost_terrain_wins_and_decoration_hides_none(tmp_path):
    above = tag("group", layer([[0] * 4, [1, FLOWERS, 0, 0], [0] * 4]))
    assert board_of(write_map(tmp_path, layer(ROWS), above, SPAWNS))[1] == ".~^!"


def test_hidden_terrain_is_ignored_with_a_warning_unless_named_terrain(tmp_path):
    hidden = tag("group", layer(ROWS, name=" Terrain "), layer([[WALL] * 4] * 3, name="draft"), visible=0)
    loaded = load_map(write_map(tmp_path, hidden, layer([[FLOWERS] * 4] * 3, visible=0), SPAWNS))
    assert drawn(loaded.board) == BOARD
    assert loaded.picture.layers == ()
    (warning,) = loaded.warnings
    assert "layer 'draft': it is hidden" in warning


@pytest.mark.parametrize(
    ("offset", "row"), [(3.5, ".#.."), (8, ".#.."), (-8, ".#.."), (9, "..#."), (-16, "#..."), (64, "....")]
)
def test_terrain_lies_where_its_tile_is_seen(tmp_path, offset, row):
    wall = tag("group", layer([[0] * 4, [0] * 4, [0, WALL, 0, 0]], offsetx=offset - 2), offsetx=2)
    loaded = load_map(write_map(tmp_path, layer(ROWS), wall, SPAWNS))
    assert drawn(loaded.board)[2] == row
    assert bool(loaded.warnings) == (row != ".#..")


def test_several_tilesets_in_any_order(tmp_path):
    tilesets = tileset(firstgid=101) + tileset(tiles=[])
    rows = [[gid and gid + 100 for gid in row] for row in ROWS]
    assert (
        board_of(write_map(tmp_path, layer(rows), layer([[WALL] * 4] * 3), SPAWNS, tilesets=tilesets))
        == BOARD
    )


@pytest.mark.parametrize("path", sorted(Path(maps.__file__).parent.glob("*.tmx")), ids=lambda path: path.stem)
def test_shipped_maps_load_without_warnings(path):
    assert load_map(path).warnings == ()
