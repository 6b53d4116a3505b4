import errno

import pygame
import pytest
from msgspec.structs import replace

from dicemech.game.ui import stored
from dicemech.game.ui.app import App
from dicemech.game.ui.scenes.router import scene_for
from dicemech.game.ui.scenes.settings import SettingsScene
from dicemech.game.ui.settings import SETTINGS, Settings, load_settings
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
        (b'{"version": 99, "novelty": 1}', "newer"),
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


def test_the_music_has_a_volume_of_its_own():
    with Driver(SettingsScene) as driver:
        driver.tab_to("music")
        driver.press(pygame.K_HOME)
        assert (driver.app.sound.music_volume, driver.app.sound.volume) == (0, Settings().volume / 100)
    assert load_settings() == Settings(music=0)


def test_a_game_silenced_before_there_was_music_stays_silent(data_folder):
    (data_folder / "settings.json").write_text('{"version": 1, "volume": 0, "speed": "fast"}')
    assert load_settings() == Settings(volume=0, music=0, speed="fast")


@pytest.mark.parametrize(("desktop", "size"), [((1920, 1080), (1400, 800)), ((1366, 768), (1366, 768))])
def test_the_window_opens_as_it_was_left_if_that_fits(monkeypatch, desktop, size):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [desktop])
    with Driver(SettingsScene) as driver:
        driver.resize(1400, 800)
        driver.click("defaults")
        driver.press(pygame.K_F11)
        driver.resize(*desktop)
    SETTINGS.write(replace(load_settings(), full_screen=False))
    app = App(scene_for)
    assert app.window.size == size
    app.close()


def test_a_failed_write_is_reported(monkeypatch):
    def full_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(stored, "write_atomically", full_disk)
    with Driver(SettingsScene) as driver:
        driver.click("speed:Fast")
        assert driver.shows("No space left")
        assert driver.app.settings.speed == "fast"


def test_storm():
    with Driver(SettingsScene) as driver:
        storm(driver, 1, 200, restart=SettingsScene)
        assert driver.off_screen() == []
