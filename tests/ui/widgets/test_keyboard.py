"""Keyboard layouts and the clipboard."""

from unittest.mock import Mock

import pygame
import pytest

from dicemech.game.ui.widgets.keys import shortcut_key
from tests.ui.driver import Driver
from tests.ui.widgets.gallery import Gallery

CYRILLIC_ON_E, CYRILLIC_ON_A = "\N{CYRILLIC SMALL LETTER U}", "ф"


def key_down(label, place, mod=0):
    return pygame.Event(pygame.KEYDOWN, key=ord(label), scancode=getattr(pygame, f"KSCAN_{place}"), mod=mod)


def stroke(label, place, mod=0):
    """X11 sends a non-Latin letter's text even with Ctrl held."""
    text, up = pygame.Event(pygame.TEXTINPUT, text=label), pygame.Event(pygame.KEYUP, key=ord(label))
    return key_down(label, place, mod), text, up


@pytest.mark.parametrize(
    ("label", "place", "meant"),
    [
        pytest.param("я", "Z", "z", id="Russian"),
        pytest.param("ю", "PERIOD", ".", id="Russian full stop"),
        pytest.param("ж", "SEMICOLON", "ж", id="Russian, no shortcut there"),
        pytest.param("θ", "U", "u", id="Greek"),
        pytest.param("ק", "E", "e", id="Hebrew"),
        pytest.param("ث", "E", "e", id="Arabic"),
        pytest.param("\N{THAI CHARACTER SARA II}", "U", "u", id="Thai vowel mark"),
        pytest.param("a", "Q", "a", id="AZERTY"),
        pytest.param(",", "M", ",", id="AZERTY comma"),
        pytest.param("é", "2", "2", id="AZERTY digit"),
        pytest.param("e", "D", "e", id="Dvorak"),
        pytest.param(".", "E", ".", id="Dvorak full stop"),
        pytest.param("ğ", "E", "ğ", id="Turkish F"),
        pytest.param("ẹ", "W", "ẹ", id="Yoruba"),
    ],
)
def test_a_shortcut_follows_the_label_if_it_is_latin_and_else_the_place(label, place, meant):
    assert chr(shortcut_key(key_down(label, place))) == meant


def test_hot_keys_and_editing_work_in_cyrillic():
    with Driver(Gallery) as driver:
        driver.send(*stroke(CYRILLIC_ON_E, "E"))
        driver.click("name")
        driver.press(pygame.K_END)
        driver.send(*stroke(CYRILLIC_ON_A, "A", pygame.KMOD_LCTRL))
        assert (driver.scene.done, driver.scene.name) == (["end"], "Vanguard")
        driver.send(*stroke("ж", "SEMICOLON"), *stroke("ą", "A", pygame.KMOD_LCTRL | pygame.KMOD_RALT))
        assert driver.scene.name == "жą"


def test_cut_and_paste():
    with Driver(Gallery) as driver:
        driver.click("name")
        driver.press(pygame.K_x, mod=pygame.KMOD_LCTRL)
        assert driver.scene.name == ""
        driver.press(pygame.K_v, pygame.K_v, mod=pygame.KMOD_LCTRL)
        assert driver.scene.name == "VanguardVanguard"


@pytest.mark.parametrize(
    ("key", "call", "error"),
    [
        (pygame.K_c, "put_text", pygame.error("Couldn't open clipboard")),
        (pygame.K_x, "put_text", pygame.error("Couldn't open clipboard")),
        (pygame.K_v, "get_text", pygame.error("Couldn't get clipboard data")),
        (pygame.K_v, "get_text", UnicodeDecodeError("utf-8", b"\xff", 0, 1, "invalid start byte")),
    ],
)
def test_a_failing_clipboard_says_so_and_keeps_the_text(monkeypatch, key, call, error):
    with Driver(Gallery) as driver:
        pygame.scrap.put_text("other")
        monkeypatch.setattr(pygame.scrap, call, Mock(side_effect=error))
        driver.click("name")
        driver.press(key, mod=pygame.KMOD_LCTRL)
        assert driver.scene.name == "Vanguard"
        assert driver.shows("The clipboard could not be")
        driver.type("a")
        assert not driver.shows("clipboard")
