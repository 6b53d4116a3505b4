import errno

import pygame
import pytest

from dicemech.game.ui import settings
from dicemech.game.ui.scenes.settings import SettingsScene
from dicemech.game.ui.settings import Settings
from tests.ui.driver import Driver, storm


def test_settings_are_remembered():
    with Driver(SettingsScene) as driver:
        for id in ("volume", "speed:Instant", "reduced_motion", "ui_scale:80%"):
            driver.click(id)
        driver.press(pygame.K_F11)
    with Driver(SettingsScene) as driver:
        chosen = Settings(volume=50, speed="instant", reduced_motion=True, ui_scale=80, full_screen=True)
        assert driver.app.settings == chosen
        assert driver.app.settings.duration(2) == 0


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b'{"vol', "damaged"),
        (b"\xff\xfe", "damaged"),
        (b'{"volume": 900}', "volume"),
        (b'{"version": 2, "novelty": 1}', "newer"),
    ],
)
def test_a_bad_file_is_reported_and_left_alone(data_folder, content, complaint):
    path = data_folder / "settings.json"
    path.write_bytes(content)
    with Driver(SettingsScene) as driver:
        assert driver.shows("settings.json") and driver.shows(complaint)
        driver.click("speed:Fast")
        assert driver.app.settings.speed == "fast"
    assert path.read_bytes() == content


def test_a_failed_write_is_reported(monkeypatch):
    def full_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(settings, "write_atomically", full_disk)
    with Driver(SettingsScene) as driver:
        driver.click("speed:Fast")
        assert driver.shows("No space left")
        assert driver.app.settings.speed == "fast"


def test_storm():
    with Driver(SettingsScene) as driver:
        storm(driver, 1, 200, restart=SettingsScene)
        assert driver.off_screen() == []
