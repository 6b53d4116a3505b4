"""The starter map, under the name that `docs/terrain-art.md` gives it."""

from dicemech.game.content.starter_map import starter_files

__all__ = ["starter_files"]
