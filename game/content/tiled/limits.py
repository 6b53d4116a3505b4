"""How large a map may be. docs/maps.md lists these."""

from dicemech.game.errors import InputError

MAX_CELL_PIXELS = 1024
MAX_GROUP_DEPTH = 32
MAX_IMAGE_SIDE = 16_384
MAX_COORDINATE = 10_000_000
MAX_TITLE = 200
MAX_DESCRIPTION = 2000
MAX_RENDER_PIXELS = 8192 * 8192

# Totals over a map and every file that it refers to, so that no mix of legal files adds up to a huge one.
TOTALS = {
    "files": 2000,
    "bytes of map, tileset and template text": 16_000_000,
    "elements": 100_000,
    "values": 1_500_000,
    "tilesets": 256,
    "layers": 256,
    "layer cells": 16 * 256 * 256,
    "different tiles, counted layer by layer": 40_000,
    "chunks": 8192,
    "objects": 10_000,
    "spawn and zone corners": 10_000,
    "cells to test under spawns and zones": 1_000_000,
    "cells' worth of drawn tiles": 8_000_000,
    "image pixels": 8192 * 8192,
    "image bytes": 128_000_000,
}


class Budget:
    """What one map has used of each total. Charge before doing the work."""

    def __init__(self) -> None:
        self._used = dict.fromkeys(TOTALS, 0)

    def charge(self, what: str, amount: int, place: str) -> None:
        self._used[what] += amount
        if self._used[what] > TOTALS[what]:
            raise InputError(
                f"{place}: the map has more than {TOTALS[what]:,} {what}, which is the limit. "
                "Make it smaller or remove what it does not need."
            )
