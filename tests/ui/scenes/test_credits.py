import re
import tomllib
from pathlib import Path

from dicemech.game.ui.scenes.credits import CreditsScene
from tests.ui.driver import Driver


def test_every_designer_is_named_on_screen():
    with Driver(CreditsScene) as driver:
        for name in (
            "Gabriel Caetano Barbosa",
            "Dice Goblin",
            "Tocci",
            "David Black",
            "Yochai Gal",
            "Huijbregts",
        ):
            assert driver.shows(name)


def test_every_library_that_the_game_installs_is_named():
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text())["project"]
    names = [re.match(r"[\w-]+", requirement)[0] for requirement in project["dependencies"]]
    with Driver(CreditsScene) as driver:
        shown = " ".join(driver.texts).lower().replace("-", " ")
    assert [name for name in names if name.removeprefix("fontpkg-").replace("-", " ") not in shown] == []
