"""Tiled maps in, frozen values out.

`document` checks whatever Tiled or a person saved and rewrites it in the one form that pytmx reads correctly.
pytmx reads that; `terrain`, `markers` and `scenery` copy what it found into plain values.
"""

from dicemech.game.content.tiled.loader import LoadedMap, load_map, load_picture
from dicemech.game.content.tiled.picture import MapPicture

__all__ = ["LoadedMap", "MapPicture", "load_map", "load_picture"]
