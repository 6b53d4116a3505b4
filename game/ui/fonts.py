"""The two typefaces: Fira Sans for text and Russo One for headings."""

from functools import lru_cache
from pathlib import Path
from typing import Literal

import fontpkg_fira_sans
import fontpkg_russo_one
import pygame

Weight = Literal["regular", "italic", "medium", "semibold", "bold", "heading"]

_FIRA = fontpkg_fira_sans.ROOT / "files"
_FILES: dict[Weight, Path] = {
    "regular": _FIRA / "FiraSans-Regular.ttf",
    "italic": _FIRA / "FiraSans-Italic.ttf",
    "medium": _FIRA / "FiraSans-Medium.ttf",
    "semibold": _FIRA / "FiraSans-SemiBold.ttf",
    "bold": _FIRA / "FiraSans-Bold.ttf",
    "heading": fontpkg_russo_one.ROOT / "files" / "RussoOne-Regular.ttf",
}


@lru_cache(maxsize=96)
def font(size: int, weight: Weight = "regular") -> pygame.Font:
    """A shared font whose em is `size` pixels. Do not change its style or keep it past `pygame.quit`."""
    pygame.font.init()
    if font.cache_info().currsize == 0:
        # Fonts die with pygame, which forgets its quit hooks each time it runs them.
        pygame.register_quit(font.cache_clear)
    return pygame.Font(_FILES[weight], max(1, size))
