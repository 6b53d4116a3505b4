"""Measuring, shortening, wrapping and rendering text. Sizes are pixels, and nothing is ever markup."""

import unicodedata
from bisect import bisect_right
from functools import lru_cache

import pygame

from dicemech.game.ui.fonts import Weight, font
from dicemech.game.ui.palette import Colour

ELLIPSIS = "…"
# More than the widest screen can show, so a huge name costs no more than a long one.
LONGEST_LINE = 600
LONGEST_PARAGRAPH = 20_000


def clean(text: str) -> str:
    """One line that a font can draw: accents composed, spaces plain, control characters dropped."""
    spaced = (" " if character.isspace() else character for character in text)
    return unicodedata.normalize("NFC", "".join(filter(str.isprintable, spaced)))


def width_of(line: str, size: int, weight: Weight = "regular") -> int:
    """The width of a line that is already clean."""
    return font(size, weight).size(line)[0]


def _count_fitting(line: str, width: int, size: int, weight: Weight, ending: str = "") -> int:
    if len(line) <= LONGEST_LINE and width_of(line + ending, size, weight) <= width:
        return len(line)
    lengths = range(1, min(len(line), LONGEST_LINE) + 1)
    return bisect_right(lengths, width, key=lambda length: width_of(line[:length] + ending, size, weight))


@lru_cache(maxsize=4096)
def measure(text: str, size: int, weight: Weight = "regular") -> int:
    """The width of any text, set on one line."""
    return width_of(clean(text[:LONGEST_LINE]), size, weight)


@lru_cache(maxsize=4096)
def fit(text: str, width: int, size: int, weight: Weight = "regular") -> str:
    """One clean line, ending in an ellipsis if it had to be cut."""
    line = clean(text[:LONGEST_LINE])
    if width_of(line, size, weight) <= width:
        return line
    return line[: _count_fitting(line, width, size, weight, ELLIPSIS)].rstrip() + ELLIPSIS


@lru_cache(maxsize=2048)
def wrap(text: str, width: int, size: int, weight: Weight = "regular") -> tuple[str, ...]:
    """Clean lines, broken at newlines and spaces, and inside a word only if it is wider than a line."""
    lines = []
    for paragraph in text[:LONGEST_PARAGRAPH].splitlines():
        rest = clean(paragraph)
        while True:
            count = max(1, _count_fitting(rest, width, size, weight))
            if count >= len(rest):
                break
            space = rest.rfind(" ", 0, count + 1)
            end = space if space > 0 else count
            lines.append(rest[:end])
            rest = rest[end:].lstrip()
        lines.append(rest)
    return tuple(lines)


@lru_cache(maxsize=640)
def render(line: str, size: int, weight: Weight, colour: Colour) -> pygame.Surface:
    """A shared picture of a clean line."""
    if width_of(line, size, weight) == 0:  # SDL refuses to render these.
        return pygame.Surface((0, 0))
    return font(size, weight).render(line, True, colour)
