"""Which shortcut a key is, on any keyboard layout."""

import sys
import unicodedata
from string import ascii_lowercase

import pygame

SHORTCUT_MODIFIERS = pygame.KMOD_CTRL | pygame.KMOD_GUI
# What a US keyboard has at each place, by scancode.
_DIGITS = {pygame.KSCAN_1 + place: ord(digit) for place, digit in enumerate("1234567890")}
_LETTERS_AND_SIGNS = {
    **{pygame.KSCAN_A + place: ord(letter) for place, letter in enumerate(ascii_lowercase)},
    pygame.KSCAN_COMMA: pygame.K_COMMA,
    pygame.KSCAN_PERIOD: pygame.K_PERIOD,
    pygame.KSCAN_MINUS: pygame.K_MINUS,
    pygame.KSCAN_EQUALS: pygame.K_EQUALS,
}
_FIRST_NON_LATIN = 0x370


def is_command(modifiers: int) -> bool:
    """Ctrl or Cmd is held. Windows reports AltGr, which types accents, as Ctrl with Alt."""
    return bool(modifiers & SHORTCUT_MODIFIERS and not modifiers & pygame.KMOD_ALT)


def shortcut_key(event: pygame.Event) -> int:
    """The key as labelled, or for one in another script, the key that a US keyboard has in its place."""
    key: int = event.key
    if not 0x80 <= key <= sys.maxunicode:  # ASCII, or a key that types nothing
        return key
    # A Latin layout has every letter somewhere, so its accented ones must not stand in for them.
    latin = key < _FIRST_NON_LATIN or unicodedata.name(chr(key), "").startswith("LATIN")
    return (_DIGITS if latin else _DIGITS | _LETTERS_AND_SIGNS).get(event.scancode, key)
