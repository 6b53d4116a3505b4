import pygame
import pytest
from msgspec.structs import replace

from dicemech.game.ui import palette
from dicemech.game.ui.art import mechs
from dicemech.game.ui.art.mechs import Figure
from dicemech.game.ui.art.scenario_picture import scenario_picture
from dicemech.game.ui.art.terrain import plain_picture
from dicemech.rules import Chain
from tests.ui.art.pixels import count, pixels, touches_edge
from tests.ui.battles import TROOPER
from tests.ui.scenarios import COLOSSUS, PUMP, THEFT, WASP, scenario_setup


def picture(setup, room=(480, 480)):
    return scenario_picture(setup, plain_picture(setup.board), room)


@pytest.mark.parametrize(
    ("room", "size"), [((4, 4), (4, 1)), ((100, 100), (96, 36)), ((900, 150), (400, 150))]
)
def test_it_fits_any_room(room, size):
    assert picture(scenario_setup(THEFT, late=(WASP,), structures=(PUMP,)), room).get_size() == size


def test_it_shows_cargo_structures_and_where_reinforcements_come():
    setups = (
        scenario_setup(),
        scenario_setup(THEFT),
        scenario_setup(late=(WASP,)),
        scenario_setup(structures=(PUMP,)),
    )
    assert len({pixels(picture(setup)) for setup in setups}) == len(setups)


def test_each_structure_wears_in_stages_to_a_ruin_in_its_sides_colour():
    seen = set()
    for look in ("tower", "generator", "bunker"):
        design = replace(PUMP, look=look, chain=Chain("d6/d6/d6/d6/d6/d6")).design
        for dice in (6, 4, 2, 1, 0):
            drawn = mechs.mech(Figure.of_design(design, 1, {"core": Chain([6] * dice)}, out=not dice), 160)
            assert not touches_edge(drawn)
            assert not dice or count(drawn, palette.SIDE_COLOURS[1]) > 50
            seen.add(pixels(drawn))
    assert len(seen) == 15


def test_a_colossus_is_larger_and_stands_on_the_same_spot():
    cell = pygame.Rect(0, 0, 100, 100)
    usual, huge = (mechs.mech_rect(cell, Figure.of_design(design, 0).scale) for design in (TROOPER, COLOSSUS))
    assert huge.w / usual.w == pytest.approx(1.7, abs=0.01)
    assert huge.y + huge.h * mechs.FEET[1] == pytest.approx(usual.y + usual.h * mechs.FEET[1], abs=1)
