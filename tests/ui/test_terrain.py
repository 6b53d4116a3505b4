from itertools import combinations

import numpy as np
import pygame
import pytest

from dicemech.game.battle.board import TERRAINS, Board
from dicemech.game.content.autotile import SETTINGS
from dicemech.game.content.tiled import load_map
from dicemech.game.ui.art.terrain import plain_picture
from dicemech.game.ui.art.tiles import render_tiles
from dicemech.maps.starter import starter_files


def test_a_board_alone_looks_like_its_map(tmp_path):
    # The starter map has no roads or buildings, but its trees come back as sandbags.
    path = tmp_path / "map.tmx"
    for file, data in starter_files(path).items():
        file.write_bytes(data)
    loaded = load_map(path)
    plain, original = (
        pygame.surfarray.array3d(render_tiles(picture))
        for picture in (plain_picture(loaded.board), loaded.picture)
    )
    xs, ys = np.nonzero((plain != original).any(axis=2))
    differing = np.unique(ys // 128 * loaded.board.width + xs // 128)
    assert {loaded.board.terrain[cell] for cell in differing} == {"cover"}


@pytest.mark.parametrize("setting", SETTINGS)
def test_terrains_differ_at_play_size_without_colour(setting):
    greys = {}
    for terrain in TERRAINS:
        board = Board("one", 3, 3, ("open",) * 4 + (terrain,) + ("open",) * 4, ())
        surface = render_tiles(plain_picture(board, setting))
        assert pygame.surfarray.array_alpha(surface).min() == 255
        cell = pygame.transform.smoothscale(surface.subsurface(128, 128, 128, 128), (45, 45))
        greys[terrain] = pygame.surfarray.array_red(pygame.transform.grayscale(cell)).astype(int)
    for first, second in combinations(TERRAINS, 2):
        assert (np.abs(greys[first] - greys[second]) > 16).mean() > 0.25, (first, second)
