import re
from typing import get_args

import pygame
import pytest

from dicemech.game.battle.squad import PartKind
from dicemech.game.ui import fonts, palette
from dicemech.game.ui.art import icons, rig, svg, title
from tests.ui.art.pixels import count, silhouette


def test_no_drawing_uses_what_sdl_would_drop():
    files = [
        path for folder in ("dice", "icons", "mech", "title") for path in (svg.FOLDER / folder).rglob("*.svg")
    ]
    assert len(files) > 100
    assert [path.name for path in files if re.search("<(text|use|clipPath|mask)", path.read_text())] == []


def test_icons_are_distinct_and_take_a_tint():
    pictures = [icons.icon(name, 32, palette.GOOD) for name in icons.icon_names()]
    assert len({silhouette(picture) for picture in pictures}) == len(pictures)
    for picture in pictures:
        assert count(picture, palette.GOOD) > 20
        assert count(picture, palette.WHITE) == 0


def test_every_slot_and_part_kind_has_an_icon():
    assert {*map(icons.slot_icon, rig.SLOTS), *get_args(PartKind)} <= set(icons.icon_names())


def test_emblems_differ_in_shape_and_are_outlined():
    emblems = [icons.emblem(side, 32) for side in range(4)]
    assert len({silhouette(emblem) for emblem in emblems}) == 4
    assert all(count(emblem, palette.INK) > 30 for emblem in emblems)


def test_the_cache_keeps_to_its_budget():
    @svg.keep(megabytes=1)
    def sheet(number, size=300):
        return pygame.Surface((size, size), pygame.SRCALPHA)

    first = sheet(0)
    assert sheet(0) is first
    for number in (1, 2, 3):
        sheet(number)
    assert sheet(0) is not first
    assert sheet(0, 900).get_size() == (900, 900)


@pytest.mark.parametrize("size", [(1280, 720), (1680, 720), (900, 900), (300, 120)])
def test_the_backdrop_fills_the_window_and_is_dark_behind_the_menu(size):
    picture = title.backdrop(*size)
    assert picture.get_size() == size
    brightness = pygame.surfarray.array3d(picture).mean(axis=2)
    assert brightness[: size[0] // 4].max() < 110
    assert brightness.max() > 200


def test_the_logo_is_the_height_asked_for():
    assert title.logo(80).get_height() == 80
    assert count(title.logo(80), palette.ACCENT) > 500


def test_fonts_outlive_a_restart_of_pygame():
    width = fonts.font(20, "heading").size("Ёж")
    pygame.quit()
    assert fonts.font(20, "heading").size("Ёж") == width
