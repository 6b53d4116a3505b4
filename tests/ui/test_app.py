import os

import pygame
import pytest

from dicemech.game.errors import InputError
from dicemech.game.ui.app import App, scale_for
from dicemech.game.ui.routes import Fight
from dicemech.game.ui.scenes.router import scene_for
from dicemech.game.ui.settings import UI_SCALES
from tests.ui.battles import blue_first, save_of
from tests.ui.driver import WINDOW_SIZES, Driver
from tests.ui.widgets.gallery import Gallery


@pytest.mark.parametrize("size", [*WINDOW_SIZES, (3840, 2160)])
def test_no_ui_scale_leaves_less_than_the_least_room(size):
    for ui_scale in UI_SCALES:
        scale = scale_for(size, ui_scale, 1)
        assert round(size[0] / scale) >= 1280
        assert round(size[1] / scale) >= 720


@pytest.mark.parametrize("density", [1.25, 1.5, 2])
@pytest.mark.parametrize("points", [*WINDOW_SIZES, (1440, 900)])
def test_a_dense_screen_shows_the_interface_at_the_same_size(points, density):
    pixels = (points[0] * density, points[1] * density)
    for ui_scale in UI_SCALES:
        assert scale_for(pixels, ui_scale, density) == pytest.approx(density * scale_for(points, ui_scale, 1))


def test_a_retina_window_is_drawn_at_twice_the_scale_and_clicked_in_points(monkeypatch):
    with Driver(Gallery) as driver:
        monkeypatch.setattr(App, "surface", pygame.Surface((2560, 1440)))
        driver.send()
        assert driver.app.scale == 2
        x, y = driver.region("end").rect.center
        driver.click((x / 4, y / 4))  # The driver multiplies by the scale, which leaves points.
        assert driver.scene.done == ["end"]


def test_windows_is_asked_for_real_pixels_before_the_display_starts(monkeypatch):
    monkeypatch.delenv("SDL_WINDOWS_DPI_SCALING", raising=False)
    seen, start = [], pygame.display.init
    monkeypatch.setattr(
        pygame.display, "init", lambda: (seen.append(os.environ.get("SDL_WINDOWS_DPI_SCALING")), start())
    )
    App(scene_for, (1280, 720)).close()
    assert seen[0] == "1"


@pytest.mark.parametrize(("system", "desktop"), [("windows", (2880, 1800)), ("cocoa", (1440, 900))])
def test_the_first_window_fits_a_dense_desktop(monkeypatch, system, desktop):
    monkeypatch.setattr(pygame.display, "get_driver", lambda: system)
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [desktop])

    class DenseWindow(pygame.Window):
        def get_surface(self):
            return pygame.Surface((2 * self.size[0], 2 * self.size[1]))

    monkeypatch.setattr(pygame, "Window", DenseWindow)
    app = App(scene_for)
    assert app.window.size == (1280, 720)
    app.close()


def test_a_key_that_opens_a_text_field_is_not_typed_there():
    with Driver(lambda app: Fight(save_of(blue_first()))) as driver:
        driver.press(pygame.K_ESCAPE)
        driver.type("s")
        assert driver.shows("Save the battle")
        assert driver.scene.name != "s"
        driver.type("siege")
        assert driver.scene.name == "siege"


def test_closing_the_window_over_a_menu_still_asks_about_unsaved_work(data_folder):
    (data_folder / "autosaves").write_text("in the way")
    with Driver(lambda app: Fight(save_of(blue_first()))) as driver:
        driver.run_until_idle()
        driver.press(pygame.K_1)
        driver.run_until(lambda: driver.scene.session.unsaved)
        driver.click("menu")
        driver.send(pygame.Event(pygame.QUIT))
        assert driver.shows("will be lost")
        driver.click("yes")
        assert not driver.app.running


def test_an_unchosen_offscreen_driver_is_no_display(monkeypatch):
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "offscreen")
    with pytest.raises(InputError, match="dicemech sim"):
        App(scene_for)


def test_an_idle_screen_is_painted_again_only_when_a_toast_goes():
    with Driver(Gallery) as driver:
        driver.click("help")
        assert driver.shows("disk is full")
        assert sum(driver.app.step([], 0.2) for _ in range(100)) == 1
        assert not driver.shows("disk is full")


def test_run_ends_when_the_window_is_closed():
    left = []
    app = App(scene_for, (1280, 720))
    scene = Gallery(app)
    scene.leave = lambda: left.append(scene)
    app.push(scene)
    pygame.event.post(pygame.Event(pygame.QUIT))
    app.run()
    assert left == [scene]
