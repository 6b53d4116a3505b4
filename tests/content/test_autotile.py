import shutil
from importlib.resources import files
from pathlib import Path
from random import Random

import pytest

from dicemech.game.battle.board import TERRAINS
from dicemech.game.content.autotile import (
    FEATURES,
    LAYERS,
    NE,
    NW,
    SE,
    SW,
    TILES,
    E,
    N,
    S,
    Tile,
    W,
    autotile,
    tile_position,
)
from dicemech.game.content.tiled import load_map
from dicemech.maps.retile import TiledFile, main
from dicemech.maps.sketch import LEGEND, format_sketch, parse_sketch
from dicemech.maps.starter import starter_files

MAPS = Path(str(files("dicemech.maps")))


def tile_at(sketch, layer, x, y):
    plan = parse_sketch(sketch.replace("/", "\n"))
    tile_id = autotile(plan)[layer][y * len(plan[0]) + x]
    return None if tile_id is None else TILES[tile_id]


@pytest.fixture
def starter(tmp_path):
    path = tmp_path / "café & co.tmx"
    for file, data in starter_files(path).items():
        file.write_bytes(data)
    return path


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def type_first_terrain_cell(path, number):
    opening = 'name="terrain" width="12" height="8">\n  <data encoding="csv">\n'
    old = path.read_text(encoding="utf-8").split(opening)[1].split(",")[0]
    edit(path, opening + old, opening + number)


def test_the_terrains_can_be_typed_as_one_to_seven():
    assert [tile.kind for tile in TILES[:7]] == ["open", "rough", "cover", "wall", "water", "high", "hazard"]


def test_a_sketch_can_show_every_feature():
    assert sorted(LEGEND.values()) == sorted(FEATURES)


@pytest.mark.parametrize(
    ("sketch", "shape"),
    [
        (".../.~./...", 0),
        ("~.~/.~./~.~", 0),
        (".~./.~~/...", N | E),
        (".~~/.~~/...", N | NE | E),
        (".../~~~/~~~", W | SW | S | SE | E),
        (".H./.~./.~.", N | S),
    ],
)
def test_a_tile_joins_its_own_kind(sketch, shape):
    assert tile_at(sketch, "terrain", 1, 1) == Tile("water", shape)


def test_terrain_carries_on_past_the_edge():
    assert tile_at("#./..", "terrain", 0, 0).form & (N | E | S | W) == N | W


def test_a_bridge_lies_across_what_it_spans_with_rails_on_its_outer_sides():
    assert tile_at(".~./=H=/.~.", "details", 1, 1) == Tile("bridge", 3)
    assert tile_at(".=./~H~/.=.", "details", 1, 1) == Tile("bridge", 7)
    wide = ".!./.H./.H./.H./.!."
    assert [tile_at(wide, "details", 1, y).form for y in (1, 2, 3)] == [1, 0, 2]
    assert tile_at(wide, "terrain", 1, 2) == Tile("hazard", N | S)


def test_an_edit_changes_only_the_cells_around_it():
    random = Random(1)
    plan = [random.choices(TERRAINS, k=9) for _ in range(9)]
    plan[4][4] = "open"
    before = autotile(plan)
    plan[4][4] = "wall"
    after = autotile(plan)
    changed = {
        divmod(cell, 9) for name in LAYERS for cell in range(81) if before[name][cell] != after[name][cell]
    }
    assert {(4, 4)} <= changed <= {(y, x) for y in (3, 4, 5) for x in (3, 4, 5)}


@pytest.mark.parametrize("seed", range(5))
def test_the_game_reads_back_any_sketch(starter, seed):
    random = Random(seed)
    plan = [random.choices(list(FEATURES), k=14) for _ in range(9)]
    for row in plan:
        row[:2] = row[10:12] = ["open", "open"]  # the spawns
        row[5:7] = ["cover", "road"]  # the zone
    sketch = starter.with_suffix(".txt")
    sketch.write_text(format_sketch(plan), encoding="utf-16" if seed % 2 else "utf-8-sig")
    assert main([str(starter), "--from", str(sketch)]) == 0
    assert TiledFile(starter).plan() == plan
    assert list(load_map(starter).board.terrain) == [FEATURES[feature] for row in plan for feature in row]


def test_retiling_joins_a_typed_cell_and_keeps_the_rest_of_the_file(starter, capsys):
    before = load_map(starter)
    comments = starter.read_text(encoding="utf-8").count("<!--")
    type_first_terrain_cell(starter, "5")
    assert load_map(starter).board.terrain[0] == "water"
    assert main([str(starter)]) == 0
    after = load_map(starter)
    assert after.board.terrain == ("water", *before.board.terrain[1:])
    terrain = after.picture.layers[LAYERS.index("terrain")]
    joined = TILES.index(Tile("water", N | NW | W))
    assert terrain.tiles[terrain.rows[0][0]].sprite.rect[:2] == tile_position(joined)
    assert (after.title, after.board.spawns) == (before.title, before.board.spawns)
    assert starter.read_text(encoding="utf-8").count("<!--") == comments > 0
    assert main([str(starter), "--sketch"]) == 0
    assert capsys.readouterr().out.startswith("~ t . .")


@pytest.mark.parametrize("path", sorted(MAPS.glob("*.tmx")), ids=lambda path: path.stem)
def test_shipped_maps_need_no_retiling(path, tmp_path):
    for tileset in MAPS.glob("*.tsx"):
        shutil.copy(tileset, tmp_path)
    copy = Path(shutil.copy(path, tmp_path))
    assert main([str(copy)]) == 0
    assert copy.read_text(encoding="utf-8") == path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda path: type_first_terrain_cell(path, "9999"), "layer 'terrain', cell (0, 0): '9999'"),
        (lambda path: type_first_terrain_cell(path, "wall"), "layer 'terrain', cell (0, 0): 'wall'"),
        (lambda path: type_first_terrain_cell(path, "4,4"), "97 cells, not 12 x 8"),
        (lambda path: edit(path, '"csv"', '"base64"'), "not plain CSV"),
        (lambda path: edit(path, 'name="roads"', 'name="paths"'), "no tile layer named 'roads'"),
        (lambda path: edit(path, "</map>", ""), "cannot be read as XML"),
        (lambda path: edit(path, "-tiles.tsx", "-gone.tsx"), "gone.tsx"),
    ],
)
def test_a_map_that_cannot_be_retiled_is_left_alone(starter, capsys, damage, complaint):
    damage(starter)
    before = starter.read_bytes()
    assert main([str(starter)]) == 2
    assert complaint in capsys.readouterr().err
    assert starter.read_bytes() == before


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("..\n.x", "line 2: 'x' means nothing"), ("..\n\n...", "line 3: this row has 3 cells"), ("\n", "empty")],
)
def test_a_bad_sketch_is_refused(starter, capsys, text, complaint):
    sketch = starter.with_suffix(".txt")
    sketch.write_text(text)
    assert main([str(starter), "--from", str(sketch)]) == 2
    assert complaint in capsys.readouterr().err
