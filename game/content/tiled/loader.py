"""Loading a map: check it, let pytmx read it, and keep only plain values."""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from dicemech.game.battle.board import Board, Cell
from dicemech.game.content.tiled.document import Document, normalise
from dicemech.game.content.tiled.limits import MAX_DESCRIPTION, MAX_TITLE
from dicemech.game.content.tiled.markers import read_markers, read_named
from dicemech.game.content.tiled.objects import MARKERS, NAMED_MARKERS
from dicemech.game.content.tiled.picture import MapPicture
from dicemech.game.content.tiled.scenery import read_picture
from dicemech.game.content.tiled.terrain import read_terrain, route_warnings

if TYPE_CHECKING:
    from pytmx import TiledMap

_MOST_WARNINGS = 20


class LoadedMap(Struct, frozen=True):
    board: Board
    title: str
    description: str
    picture: MapPicture
    warnings: tuple[str, ...]  # each names the file
    named: dict[tuple[str, str], tuple[Cell, ...]] = {}  # regions and props, by class and name


def load_map(path: Path, *, for_scenario: bool = False) -> LoadedMap:
    """A playable map. Raises InputError."""
    document = normalise(path, MARKERS + NAMED_MARKERS * for_scenario)
    tiled = _read(document)
    terrain, cracked_tiles = read_terrain(tiled, document)
    spawns, zone, marked = read_markers(tiled, document, terrain)
    named = read_named(tiled, document)
    cracked = tuple(sorted(cracked_tiles | marked))
    board = Board(path.stem, tiled.width, tiled.height, terrain, spawns, zone, cracked)
    warnings = [f"{document.place}: {warning}" for warning in route_warnings(board)]
    warnings += dict.fromkeys(document.warnings)
    if len(warnings) > _MOST_WARNINGS:
        warnings[_MOST_WARNINGS:] = [f"{document.place}: and {len(warnings) - _MOST_WARNINGS} more."]
    return LoadedMap(
        board,
        title=" ".join(_shown(tiled, "title", MAX_TITLE).split()) or path.stem,
        description=_shown(tiled, "description", MAX_DESCRIPTION),
        picture=read_picture(tiled, document),
        warnings=tuple(warnings),
        named=named,
    )


def load_picture(path: Path) -> MapPicture:
    """The look of any orthogonal map, playable or not. Raises InputError."""
    document = normalise(path, markers=())
    return read_picture(_read(document), document)


def _shown(tiled: "TiledMap", name: str, length: int) -> str:
    """A property as text for the screen. Control characters could command a terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", tiled.properties.get(name, "")[:length])


def _read(document: Document) -> "TiledMap":
    # pytmx imports pygame, which is slow to load.
    from pytmx import TiledMap

    # Without invert_y a tile object stays where Tiled put it; pytmx's own correction ignores rotation.
    tiled = TiledMap(allow_duplicate_names=True, invert_y=False)
    # It asks this for every cell, and the answer for a tile never changes.
    tiled.register_gid_check_flags = cache(tiled.register_gid_check_flags)
    tiled.parse_xml(document.tree)
    return tiled
