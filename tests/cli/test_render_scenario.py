import pygame

from dicemech.game.content.library import Library
from dicemech.game.content.scenarios import load_scenario
from dicemech.game.ui.art.scenario_picture import scenario_picture
from tests.cli.run import dicemech


def test_a_scenario_is_drawn_as_it_opens(tmp_path):
    out = tmp_path / "heist.png"
    assert dicemech("render", "heist", "--out", str(out)).status == 0
    drawn, loaded = pygame.image.load(out), load_scenario(Library.open(), "heist")
    expected = scenario_picture(loaded.setup, loaded.map.picture, drawn.get_size())
    assert pygame.image.tobytes(drawn, "RGB") == pygame.image.tobytes(expected, "RGB")
