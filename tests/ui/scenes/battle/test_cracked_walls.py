"""Cracked walls show until they fall, and the art closes up around them."""

import pygame
import pytest
from msgspec import structs

from dicemech.game.battle.actions import Hold
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.systems.consequences import ChangeGround
from dicemech.game.content.autotile import SETTINGS
from dicemech.game.content.library import Library
from dicemech.game.ui.art.map_picture import map_picture
from dicemech.game.ui.art.retiling import retiled
from dicemech.game.ui.art.terrain import plain_picture
from dicemech.game.ui.scenes.battle import draw_board_picture
from tests.battle.extensions import installed
from tests.ui.battles import TROOPER, drawn_setup, save_of
from tests.ui.scenes.battle.test_consequences import about_to_hit


@pytest.fixture(autouse=True)
def extended():
    with installed():
        yield


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def cracked(setup, *cells):
    return structs.replace(setup, board=structs.replace(setup.board, cracked=cells))


def test_the_board_shows_cracks_only_while_the_wall_stands():
    def seen(battle, *cells):
        record = battle.record()
        marked = Battle.resume(structs.replace(record, setup=cracked(record.setup, *cells)))
        return pixels(draw_board_picture(save_of(marked)))

    battle = about_to_hit(ChangeGround(6, "rough"))
    assert seen(battle, 6) != seen(battle)
    battle.apply(Hold())
    assert seen(battle, 6) == seen(battle)


def test_a_preview_shows_cracks():
    loaded = Library.open("classic").map()
    marked = structs.replace(loaded, board=structs.replace(loaded.board, cracked=(0,)))
    assert pixels(map_picture(marked, (640, 440))) != pixels(map_picture(loaded, (640, 440)))


@pytest.mark.parametrize("setting", SETTINGS)
def test_changed_ground_looks_as_if_the_map_had_been_drawn_so(setting):
    def stamps(picture):
        return [[layer.tiles.get(key) for row in layer.rows for key in row] for layer in picture.layers]

    board = drawn_setup(("1.##.2", "..##,.", "......"), (TROOPER,)).board
    changes = {3: "rough", 9: "rough", 10: "open"}
    after = structs.replace(board, terrain=board.changed(tuple(changes.items())))
    assert stamps(retiled(plain_picture(board, setting), board, changes)) == stamps(
        plain_picture(after, setting)
    )


def test_other_art_is_not_retiled():
    loaded = Library.open("classic").map()
    picture = structs.replace(loaded.picture, layers=loaded.picture.layers[:3])
    assert retiled(picture, loaded.board, {0: "rough"}) is None
