"""The walls that a map marks as cracked."""

import pytest
from msgspec import structs

from dicemech.game.battle.board import Board, Spawn
from dicemech.game.battle.setup import _symmetries
from dicemech.game.content.tiled import load_map
from tests.cli.run import dicemech
from tests.content.tiled.samples import (
    FLIP_X,
    FLOWERS,
    OPEN,
    SPAWNS,
    WALL,
    layer,
    objects,
    properties,
    tag,
    tileset,
    write_map,
)

ROWS = [[OPEN] * 4, [OPEN, WALL, WALL, OPEN], [OPEN] * 4]


def marked(folder, **box):
    return write_map(folder, layer(ROWS), SPAWNS, objects(tag("object", type="Cracked", id=9, **box)))


def test_only_the_walls_under_an_object_are_cracked(tmp_path):
    loaded = load_map(marked(tmp_path, x=0, y=16, width=32, height=32))
    assert (loaded.board.cracked, loaded.board.terrain[5], loaded.warnings) == ((5,), "wall", ())


def test_an_object_over_no_wall_gets_a_warning(tmp_path):
    loaded = load_map(marked(tmp_path, x=8, y=40))
    (warning,) = loaded.warnings
    assert loaded.board.cracked == ()
    assert "object 9: it is over no wall" in warning


@pytest.mark.parametrize(("value", "cracked"), [("true", (5, 6)), (" TRUE", (5, 6)), ("false", ())])
def test_a_layer_cracks_its_walls(tmp_path, value, cracked):
    path = write_map(tmp_path, layer(ROWS, properties(cracked=value)), SPAWNS)
    assert load_map(path).board.cracked == cracked


def test_a_tile_is_cracked_where_it_makes_a_wall(tmp_path):
    tiles = tileset(tiles=[tag("tile", properties(cracked="true"), id=FLOWERS - 1)])
    walls = layer([[0] * 4, [FLOWERS | FLIP_X, WALL, FLOWERS, 0], [0] * 4], properties(terrain="wall"))
    above = layer([[0] * 4, [0, 0, WALL, 0], [0] * 4], properties(terrain="wall"))
    decoration = layer([[0] * 4, [0] * 4, [FLOWERS] * 4])
    assert load_map(write_map(tmp_path, walls, above, decoration, SPAWNS, tilesets=tiles)).board.cracked == (
        4,
    )


def test_check_reports_them(tmp_path):
    path = marked(tmp_path, x=24, y=24)
    assert dicemech("check", path, "--json").json["cracked"] == [[1, 1]]
    assert all(words in dicemech("check", path).out for words in ("#x# ", "1 cracked wall."))


def test_a_symmetry_keeps_the_cracks():
    board = Board("", 4, 1, ("open", "wall", "wall", "open"), (Spawn(1, (0,)), Spawn(2, (3,))))
    for cracked, images in (((1, 2), {0, 3}), ((1,), {0})):
        assert {image(0) for image in _symmetries(structs.replace(board, cracked=cracked))} == images
