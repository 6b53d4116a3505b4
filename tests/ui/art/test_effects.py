import pygame
import pytest

from dicemech.game.ui.art import effects
from tests.ui.art.pixels import pixels

AIMED = ("muzzle_flash", "tracer", "beam", "shell", "rocket", "flame", "slash", "shield_block")
AIMED += ("harpoon", "canister", "sentry_round")
IN_PLACE = ("sparks", "explosion", "smoke", "dust", "repair", "jam_static", "reticle")
BLANK = pixels(pygame.Surface((240, 200)))


def frame(name, progress, seed=1, start=(40, 140), cell=48):
    target = pygame.Surface((240, 200))
    places = (start, (160, 140)) if name in AIMED else ((160, 140),)
    getattr(effects, name)(target, *places, cell, progress, seed)
    return pixels(target)


@pytest.mark.parametrize("name", AIMED + IN_PLACE)
def test_an_effect_moves_repeats_exactly_and_leaves_nothing(name):
    assert len({BLANK, frame(name, 0.25), frame(name, 0.6)}) == 3
    assert frame(name, 0.25) == frame(name, 0.25) != frame(name, 0.25, seed=2)
    for progress in (-1, 0, 1, 2):
        assert frame(name, progress) == BLANK, progress


@pytest.mark.parametrize("name", AIMED)
def test_an_effect_may_start_where_it_ends(name):
    assert frame(name, 0.4, start=(160, 140)) != BLANK
