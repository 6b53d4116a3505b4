import os
import shutil
import subprocess
from functools import cache
from importlib.resources import files
from itertools import permutations, product
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image
from scipy.sparse.csgraph import dijkstra

from dicemech.game.battle.board import TERRAINS
from dicemech.game.battle.ground import ground_for
from dicemech.game.content.autotile import SETTINGS
from dicemech.game.content.library import Library
from dicemech.game.content.tiled import load_map
from dicemech.maps.starter import starter_files
from dicemech.maps.tilesets import draw_sheet, tileset_text

MAPS = Path(str(files("dicemech.maps")))
NAMES = sorted(path.stem for path in MAPS.glob("*.tmx"))
every_map = pytest.mark.parametrize("name", NAMES)


@cache
def shipped(name):
    return load_map(MAPS / f"{name}.tmx")


def ground_of(name, changes=()):
    return ground_for(shipped(name).board, Library.open().ruleset, changes)


def costs_from(ground, cells, gait):
    """Movement points to every cell from the nearest of `cells`, keeping out of hazards."""
    board = ground.board
    steps = np.zeros((len(board.terrain), len(board.terrain)))
    for cell, terrain in enumerate(board.terrain):
        for beside in board.neighbours(cell):
            if terrain != "hazard":
                steps[cell, beside] = ground.router.step_cost(gait, terrain, board.terrain[beside])
    return dijkstra(steps, indices=cells, min_only=True)


def carries(board, move, sides):
    """Whether `move` keeps the terrain, zone and cracks, and takes each side in `sides` to the one named."""

    def moved(cells):
        return [board.cell(*move(*board.xy(cell))) for cell in cells]

    spawns = {spawn.side: list(spawn.cells) for spawn in board.spawns}
    return (
        tuple(board.terrain[cell] for cell in moved(range(len(board.terrain)))) == board.terrain
        and sorted(moved(board.zone)) == list(board.zone)
        and sorted(moved(board.cracked)) == list(board.cracked)
        and all(sorted(moved(spawns[side])) == spawns[other] for side, other in sides.items())
    )


def test_the_set_has_every_setting_every_terrain_and_maps_for_three_and_four():
    sheets = {next(iter(shipped(name).picture.layers[0].tiles.values())).sprite.image.path for name in NAMES}
    assert {Path(sheet).stem for sheet in sheets} == set(SETTINGS)
    assert {terrain for name in NAMES for terrain in shipped(name).board.terrain} == set(TERRAINS)
    assert {len(shipped(name).board.spawns) for name in NAMES} == {2, 3, 4}
    assert len({shipped(name).title for name in NAMES}) == len(NAMES) >= 6


@every_map
def test_a_map_is_described_and_loads_without_warnings(name):
    assert shipped(name).title != name
    assert 20 < len(shipped(name).description) < 100
    assert shipped(name).warnings == ()


@every_map
def test_a_map_is_the_same_from_every_side(name):
    board = shipped(name).board
    right, bottom = board.width - 1, board.height - 1
    mirrored = carries(board, lambda x, y: (right - x, y), {1: 2})
    turned = carries(board, lambda x, y: (right - x, bottom - y), {1: 2})
    assert mirrored or turned
    if len(board.spawns) == 4:
        assert carries(board, lambda x, y: (right - y, x), {1: 3, 3: 2, 2: 4, 4: 1})


@every_map
def test_spawns_are_roomy_open_and_out_of_each_others_fire(name):
    ground = ground_of(name, tuple((cell, "rough") for cell in shipped(name).board.cracked))
    reach = max(9, *(part.reach for part in Library.open().parts.values()))
    for spawn, enemy in permutations(ground.board.spawns, 2):
        assert len(spawn.cells) >= 6
        assert {ground.board.terrain[cell] for cell in spawn.cells} == {"open"}
        in_sight = [pair for pair in product(spawn.cells, enemy.cells) if ground.sees(*pair)]
        assert [pair for pair in in_sight if ground.board.distance(*pair) <= reach] == []


@every_map
@pytest.mark.parametrize("gait", ["legs", "treads"])
def test_the_zone_is_a_move_or_two_away_with_cover_at_hand(name, gait):
    ground = ground_of(name)
    board = ground.board
    assert 4 <= len(board.zone) <= 24
    assert any(board.terrain[beside] == "cover" for cell in board.zone for beside in board.neighbours(cell))
    assert 5 <= min(costs_from(ground, board.spawns[0].cells, gait)[list(board.zone)]) <= 8


@every_map
def test_there_are_walls_to_break_and_hazards_to_fall_into_by_the_zone(name):
    board = shipped(name).board
    footing = [cell for cell in board.zone if board.terrain[cell] != "hazard"]

    def within(steps, cells):
        return [cell for cell in cells if min(board.distance(cell, other) for other in footing) <= steps]

    assert len(within(2, board.cracked)) >= 4
    assert len(within(1, [cell for cell, terrain in enumerate(board.terrain) if terrain == "hazard"])) >= 4


@every_map
def test_no_ground_is_walled_off(name):
    ground = ground_of(name)
    costs = costs_from(ground, ground.board.spawns[0].cells, "legs")
    walkable = [
        cell for cell, terrain in enumerate(ground.board.terrain) if terrain not in ("wall", "hazard")
    ]
    assert [ground.board.xy(cell) for cell in walkable if np.isinf(costs[cell])] == []


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_tileset_is_up_to_date_with_its_drawing(setting):
    assert (MAPS / f"{setting}.tsx").read_text(encoding="utf-8") == tileset_text(setting)
    sheet = draw_sheet(setting)
    drawn = Image.frombytes("RGBA", sheet.get_size(), pygame.image.tobytes(sheet, "RGBA"))
    with Image.open(MAPS / f"{setting}.png") as image:
        stored = image.convert("RGBA")
    # Averaging blocks of pixels evens out the palette's rounding, and leaves any real change.
    drawn, stored = (np.asarray(image.convert("RGBa").reduce(8), int) for image in (drawn, stored))
    assert np.abs(drawn - stored).max() <= 12


def test_starter_maps_work_as_they_are_and_can_share_a_folder(tmp_path):
    first, second = starter_files(tmp_path / "Моя карта & co.tmx"), starter_files(tmp_path / "other.tmx")
    assert not first.keys() & second.keys()
    for file, data in first.items():
        file.write_bytes(data)
    loaded = load_map(tmp_path / "Моя карта & co.tmx")
    assert set(loaded.board.terrain) == set(TERRAINS)
    assert [len(spawn.cells) for spawn in loaded.board.spawns] == [8, 8]
    assert loaded.board.cracked
    assert loaded.warnings == ()


@pytest.mark.skipif(not shutil.which("tiled"), reason="Tiled is not installed")
@pytest.mark.parametrize("name", [*NAMES, "templates/starter"])
def test_a_map_reads_the_same_after_tiled_has_saved_it(name, tmp_path):
    saved = tmp_path / f"{Path(name).name}.tmx"
    headless = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(tmp_path)}
    subprocess.run(["tiled", "--export-map", "tmx", MAPS / f"{name}.tmx", saved], env=headless, check=True)
    before, after = shipped(name), load_map(saved)
    assert (after.board, after.title, after.description) == (before.board, before.title, before.description)
    assert [layer.rows for layer in after.picture.layers] == [layer.rows for layer in before.picture.layers]
