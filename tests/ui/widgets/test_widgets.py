import pygame
import pytest
from pygame import K_DOWN, K_END, K_ESCAPE, K_HOME, K_LEFT, K_RETURN, K_RIGHT, K_SPACE, K_UP

from dicemech.game.ui.dialogs import Confirm
from tests.ui.driver import RIGHT, Driver, storm
from tests.ui.widgets.gallery import Gallery


@pytest.fixture
def driver():
    with Driver(Gallery) as driver:
        yield driver


@pytest.mark.parametrize("size", [(960, 540), (1280, 720), (2560, 1080)])
def test_every_control_works_by_mouse(driver, size):
    driver.resize(*size)
    for id in ("bot", "tab:Squads", "map:previous", "round", "row:30", "end"):
        driver.click(id)
    scene = driver.scene
    assert (scene.bot, scene.tab, scene.map, scene.round, scene.row) == (True, "Squads", "Valley", 5, 30)
    assert scene.done == ["end"]


def test_every_control_works_by_keyboard(driver):
    driver.tab_to("name")
    driver.press(K_DOWN, K_SPACE, K_DOWN, K_RIGHT, K_DOWN, K_LEFT, K_DOWN, K_END, K_LEFT)
    driver.tab_to("row:0")
    driver.press(*[K_DOWN] * 20, K_RETURN)
    scene = driver.scene
    assert (scene.bot, scene.tab, scene.map, scene.round, scene.row) == (True, "Pilots", "Valley", 9, 20)
    focused = driver.region("row:20")
    assert focused.shown == focused.rect


def test_nothing_is_lost_when_much_arrives_in_one_frame(driver):
    with driver.one_frame():
        driver.click("end")
        driver.click("end")
        driver.press(pygame.K_u, pygame.K_q)
        driver.click("scrap")
        driver.press(K_RIGHT, K_RETURN, pygame.K_e)
    assert driver.scene.done == ["end", "end", "undo", "q", "scrap", "end"]


@pytest.mark.parametrize(
    "reach",
    [
        lambda driver: driver.click("fire"),
        lambda driver: driver.press(K_LEFT),
        lambda driver: driver.press(pygame.K_f),
    ],
)
def test_a_disabled_button_says_why(driver, reach):
    assert not driver.shows("No target in range.")
    reach(driver)
    assert driver.shows("No target in range.")
    assert driver.scene.done == []


def test_releasing_elsewhere_is_not_a_click(driver):
    driver.drag("end", "undo")
    assert driver.scene.done == []


def test_enter_means_the_default_until_the_keyboard_steers(driver):
    driver.click("undo")
    driver.press(K_RETURN)
    driver.tab_to("undo")
    driver.press(K_RETURN)
    assert driver.scene.done == ["undo", "end", "undo"]


def test_a_held_key_acts_once(driver):
    driver.send(*[pygame.Event(pygame.KEYDOWN, key=pygame.K_e, mod=0)] * 3)
    assert driver.scene.done == ["end"]


def test_typing_edits_the_field_and_sets_off_no_hot_keys(driver):
    driver.click("name")
    driver.type("que Жук <b>e\u0301\0x")
    driver.press(pygame.K_BACKSPACE, K_HOME, pygame.K_DELETE)
    driver.type("Q")
    assert driver.scene.name == "Que Жук <b>é"
    assert driver.scene.done == []
    driver.press(K_ESCAPE, pygame.K_e)
    assert driver.scene.done == ["end"]


def test_a_field_has_a_limit(driver):
    driver.tab_to("name")
    driver.type("W" * 70)
    assert driver.scene.name == "W" * 60


def test_a_custom_region_hears_everything_but_not_through_a_panel(driver):
    rect = driver.region("board").rect
    driver.click((rect.centerx, rect.top + 10))
    assert driver.scene.done == []
    driver.click("board")
    driver.click("board", RIGHT)
    driver.press(K_UP)
    driver.wheel("board", 1)
    driver.drag(rect.center, (rect.centerx + 30, rect.centery - 20))
    assert driver.scene.done == ["board click", "board right", "board key", "board wheel", (30, -20)]


def test_a_log_follows_its_end_until_it_is_scrolled_back(driver):
    driver.scene.log.append("Newest")
    driver.hover("end")
    assert driver.shows("Newest")
    driver.press(*[pygame.K_TAB] * 5, mod=pygame.KMOD_LSHIFT)
    assert driver.ui.focus_id == "log"
    driver.press(K_HOME)
    driver.scene.log.append("Newer still")
    driver.hover("end")
    assert driver.shows("Roll 0:")
    assert not driver.shows("Newer still")


def test_a_dialog_is_modal_and_enter_does_not_destroy(driver):
    gallery = driver.scene
    end = driver.region("end").rect.center
    driver.click("scrap")
    driver.click(end)
    driver.press(pygame.K_e, K_RETURN)
    assert (driver.scene, gallery.done) == (gallery, [])
    driver.click("scrap")
    driver.click("yes")
    assert gallery.done == ["scrap"]


@pytest.mark.parametrize("seed", range(2))
def test_storm(driver, seed):
    driver.scene.name = "\0<b>" + "Ж" * 5000
    assert storm(driver, seed, 150) <= {Gallery, Confirm}
    assert driver.off_screen() == []
