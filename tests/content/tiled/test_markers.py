"""Which cells spawns and zones cover, and the warnings about a board."""

import pytest

from dicemech.game.content.tiled import load_map
from tests.content.tiled.samples import (
    FLIP_X,
    FLOWERS,
    OPEN,
    SPAWNS,
    WALL,
    WATER,
    drawn,
    layer,
    objects,
    properties,
    spawn,
    tag,
    tileset,
    write_json_map,
    write_map,
)

FIELD = layer([[OPEN] * 4] * 4)


def zone(*children, **attributes):
    return tag("object", *children, type="zone", id=9, **attributes)


def zone_rows(folder, marker, **options):
    """The three rows below the spawns."""
    loaded = load_map(write_map(folder, FIELD, SPAWNS, objects(marker), height=4, **options))
    return " ".join(drawn(loaded.board)[1:])


@pytest.mark.parametrize(
    ("marker", "rows"),
    [
        (zone(x=15.2, y=17, width=33, height=14), ".zz. .... ...."),
        (zone(x=8, y=24, width=32, height=16), "zz.. .... ...."),
        (zone(tag("point"), x=33, y=47.9), ".... ..z. ...."),
        (zone(x=16, y=48), ".... .... .z.."),
        (zone(x=32, y=16, width=32, height=16, rotation=90), ".z.. .z.. ...."),
        (zone(x=40, y=40, width=32, height=16, rotation=180), "zz.. .... ...."),
        (zone(x=24, y=14, width=56, height=14, rotation=45), ".z.. ..z. ...z"),
        (zone(tag("ellipse"), x=2, y=18, width=44, height=44), ".z.. zzz. .z.."),
        (zone(tag("capsule"), x=4, y=20, width=56, height=24), "zzzz zzzz ...."),
        (zone(tag("capsule"), x=6, y=22, width=52, height=20), ".zz. .zz. ...."),
        (zone(tag("polygon", points="0,0 50,0 0,50"), x=0, y=16), "zzz. zz.. z..."),
        (zone(tag("polygon", points="0,0 50,0 0,50"), x=64, y=16, rotation=90), ".zzz ..zz ...z"),
        (zone(gid=FLOWERS, x=16, y=48), ".... .z.. ...."),
        (zone(gid=FLOWERS | FLIP_X, x=0, y=64, width=48, height=48), ".... .z.. ...."),
        (zone(gid=FLOWERS, x=16, y=48, rotation=90), ".... .... .z.."),
        (zone(gid=FLOWERS, x=16, y=48, rotation=-90, visible=0), ".... z... ...."),
    ],
)
def test_the_cells_that_a_shape_covers(tmp_path, marker, rows):
    assert zone_rows(tmp_path, marker) == rows


@pytest.mark.parametrize(
    ("alignment", "rows"),
    [("topleft", ".... ..z. ...."), ("bottomright", ".z.. .... ...."), ("topright", ".... .z.. ....")],
)
def test_a_tile_object_follows_its_tilesets_alignment(tmp_path, alignment, rows):
    assert (
        zone_rows(tmp_path, zone(gid=FLOWERS, x=32, y=32), tilesets=tileset(objectalignment=alignment))
        == rows
    )


def test_cells_need_not_be_square(tmp_path):
    marker = zone(x=16, y=40, width=16, height=40)
    spawns = objects(spawn(1, x=1, y=1), spawn(2, x=49, y=1), marker)
    board = load_map(write_map(tmp_path, FIELD, spawns, height=4, tileheight=40)).board
    assert drawn(board) == ["1..2", ".z..", "....", "...."]


def test_an_object_inherits_from_its_tile(tmp_path):
    flag = tag("tile", properties(side=3), id=FLOWERS - 1, class_="Spawn")
    assert zone_rows(tmp_path, tag("object", gid=FLOWERS, y=32), tilesets=tileset(flag)) == "3... .... ...."


def test_an_object_overrides_its_template(tmp_path):
    shape = spawn(3, tag("ellipse"), width=44, height=5)
    (tmp_path / "pad.tx").write_text(tag("template", shape))
    marker = tag("object", properties(SIDE="4.0"), template="pad.tx", x=2, y=18, height=44)
    assert zone_rows(tmp_path, marker) == ".4.. 444. .4.."


def test_a_template_may_use_a_tileset_that_the_map_lacks(tmp_path):
    (tmp_path / "flags.tsx").write_text(tileset(tiles=[tag("tile", id=0, type="zone")]))
    source = tag("tileset", firstgid=5, source="flags.tsx")
    (tmp_path / "flag.tx").write_text(tag("template", source, tag("object", gid=5)))
    assert zone_rows(tmp_path, tag("object", template="flag.tx", x=48, y=64)) == ".... .... ...z"


@pytest.mark.parametrize(
    ("extra", "warning"),
    [
        (layer([[0, WALL, 0, 0]] * 4), "side 1's spawn cannot reach side 2's: walls"),
        (layer([[0, WATER, 0, 0]] * 4), "side 1's spawn cannot reach side 2's on treads"),
        (layer([[0] * 4, [WALL] * 4] * 2) + objects(zone(x=1, y=33)), "side 1's spawn cannot reach the zone"),
        (layer([[0] * 4, [WALL] * 4] * 2) + objects(spawn(2, x=1, y=33)), "part of side 2's spawn cannot"),
        (objects(zone(x=48, y=48, width=32, height=16)), "object 9: part of the zone is outside"),
        (objects(tag("object", type="spwan")), "set its class (or type) to 'spawn'"),
        (objects(tag("object", name="Zone")), "set its class (or type) to 'zone'"),
        (objects(tag("object", gid=WALL)), "a wall tile placed as an object is only decoration"),
        (tag("group", properties(terrain="wall"), name="rocks"), "'rocks': its terrain property is ignored"),
    ],
)
def test_warnings(tmp_path, extra, warning):
    first = load_map(write_map(tmp_path, FIELD, SPAWNS, extra, height=4)).warnings[0]
    assert "field.tmx" in first
    assert warning in first


@pytest.mark.parametrize(("width", "warnings"), [(32, 1), (80, 1), (64, 0), (70, 0), ("", 0), ("wide", 0)])
def test_a_changed_sheet_is_noticed_from_its_saved_width_alone(tmp_path, width, warnings):
    land = tileset().replace('source="sheet.png"', f'source="sheet.png" width="{width}"')
    as_xml = write_map(tmp_path, FIELD, SPAWNS, tilesets=land, height=4)
    sheet = {"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "sheet.png", "imagewidth": width}
    for path in (as_xml, write_json_map(tmp_path, tilesets=[sheet])):
        found = [each for each in load_map(path).warnings if "now 4 tiles wide" in each]
        assert len(found) == warnings
        assert all(f"but was {width // 16} " in each for each in found)


def test_warnings_about_a_tileset(tmp_path):
    land = tileset(tiles=[tag("tile", id=0, type="Walls")], columns=5)
    resized, misspelt, featureless = load_map(write_map(tmp_path, FIELD, SPAWNS, tilesets=land)).warnings
    assert "now 4 tiles wide, but was 5" in resized
    assert "Did you mean 'wall'?" in misspelt
    assert "every cell is open" in featureless
