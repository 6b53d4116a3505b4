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
