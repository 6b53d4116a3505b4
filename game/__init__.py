"""The game. Only `dicemech.game.api` and `dicemech.game.env` are public; the rest is private."""

import os

from . import compiled

# pygame, which pytmx imports too, would print a banner into `--json` output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

IS_COMPILED = compiled.choose()
