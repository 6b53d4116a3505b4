import pygame
import pytest

from dicemech.game.ui import sound
from dicemech.game.ui.art import cues, effects, icons, lingering, rig, weapon_effects
from dicemech.game.ui.scenes.battle.animations import SHOTS
from tests.ui.art.pixels import count, pixels, touches_edge

AIMED = ("knockback", "pull", "charge", "pierce")
IN_PLACE = ("splash", "smoke", "fire", "demolish", "held_shot")
BLANK = pixels(pygame.Surface((240, 200)))


def frame(name, progress, seed=1, start=(40, 140), cell=48):
    target = pygame.Surface((240, 200))
    places = (start, (160, 140)) if name in AIMED else ((160, 140),)
    getattr(weapon_effects, name)(target, *places, cell, progress, seed)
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


@pytest.mark.parametrize("name", AIMED + IN_PLACE)
@pytest.mark.parametrize("cell", [6, 160])
def test_an_effect_plays_through_at_any_zoom(name, cell):
    assert len({frame(name, step / 20, cell=cell) for step in range(21)}) > 5


def test_every_effect_has_an_icon_and_a_sound():
    assert {*AIMED, *IN_PLACE} <= set(icons.icon_names()) & set(cues.cue_names())


@pytest.mark.parametrize("look", ["harpoon", "smoke_pod", "sentry"])
def test_a_look_has_a_shot_and_a_sound_of_its_own(look):
    others = set(rig.looks()) - {look}
    assert look in rig.looks()
    assert SHOTS[look][0] not in {SHOTS[other][0] for other in others & set(SHOTS)}
    assert sound.attack_cue(look) not in map(sound.attack_cue, others)


@pytest.mark.parametrize("still", [lingering.smoke, lingering.fire])
def test_a_still_is_kept_varies_by_seed_and_is_uncropped(still):
    assert still(48, 1) is still(48, 1)
    assert pixels(still(48, 1)) != pixels(still(48, 2))
    assert still(1, 1).get_width() >= 1
    for seed in range(20):
        assert not touches_edge(still(96, seed)), seed


def test_smoke_overhangs_its_cell_and_can_be_seen_through():
    cloud = lingering.smoke(48, 1)
    assert min(cloud.get_bounding_rect(64).size) > 52
    assert 100 < pygame.surfarray.array_alpha(cloud).max() < 170


def test_fire_fits_its_cell_and_lets_the_ground_show():
    flames = lingering.fire(48, 1)
    assert flames.get_size() == (48, 48)
    assert count(flames, effects.FIRE) > 30
    assert flames.get_at((0, 0)).a == 0
