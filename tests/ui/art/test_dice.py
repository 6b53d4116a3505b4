from typing import get_args

import pytest

from dicemech.game.ui import palette
from dicemech.game.ui.art import dice
from dicemech.game.ui.art.solids import solid
from tests.ui.art.pixels import count, pixels, silhouette, touches_edge

SIZES = tuple(palette.DIE_COLOURS)


@pytest.mark.parametrize("size", [14, 40, 160])
def test_each_die_has_its_own_shape_and_colour(size):
    assert len({silhouette(dice.die(sides, size)) for sides in SIZES}) == len(SIZES)
    for sides, colour in palette.DIE_COLOURS.items():
        assert dice.die(sides, size).get_size() == (size, size)
        assert count(dice.die(sides, size), colour) > size * size / 30


@pytest.mark.parametrize("size", [14, 64])
def test_every_face_and_state_looks_different(size):
    assert len({pixels(dice.die(20, size, face)) for face in range(1, 21)}) == 20
    states = get_args(dice.DieState)
    assert len({pixels(dice.die(8, size, state=state)) for state in states}) == len(states)


@pytest.mark.parametrize("sides, corners", [(4, 3), (6, 4), (8, 3), (10, 4), (12, 5), (20, 3)])
def test_solids_are_the_real_shapes(sides, corners):
    facets = solid(sides)
    assert [len(facet.corners) for facet in facets] == [corners] * sides
    assert facets[0].normal.z == pytest.approx(1)
    assert tuple(facets[0].up.normalize()) == pytest.approx((0, -1, 0), abs=1e-5)


@pytest.mark.parametrize("sides", SIZES)
def test_a_tumble_moves_uncropped_and_ends_on_the_rolled_face(sides):
    frames = [dice.tumbling_die(sides, 48, 3, step / 12, seed=sides) for step in range(13)]
    assert len({pixels(frame) for frame in frames}) == 13
    assert not any(touches_edge(frame) for frame in frames[:9])
    assert pixels(frames[-1]) == pixels(dice.die(sides, 48, 3))


def test_a_die_is_on_the_table_once_it_lands():
    assert dice.bounce(0) == 1
    assert dice.bounce(dice.LANDS) == dice.bounce(1) == 0


@pytest.mark.parametrize("size", [0, 1, 3])
def test_a_collapsed_layout_still_gets_a_die(size):
    for progress in (0, 0.5, 0.8, 1):
        assert dice.tumbling_die(20, size, 11, progress).get_width() >= 1
