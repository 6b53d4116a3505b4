"""Art for ground that no map file draws: a board from a save or from code, and cells that have changed."""

from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from functools import partial
from importlib.resources import files
from pathlib import Path

from dicemech.game.battle.board import Board, Cell, Terrain
from dicemech.game.content.autotile import SETTINGS, SHEET_SIZE, TILE_SIZE, autotile, tile_position
from dicemech.game.content.saves.map_art import unpacked_map
from dicemech.game.content.search_path import EDITIONS, map_here
from dicemech.game.content.tiled import load_map
from dicemech.game.content.tiled.picture import WHITE, ImageFile, MapPicture, Sprite, Stamp, TileLayer
from dicemech.game.errors import InputError


def stored_picture(board: Board, reference: str, carried: str = "") -> MapPicture:
    """The art of a stored battle's map, unless that is gone or is no longer the board that was played on."""
    sources = [partial(unpacked_map, carried)] if carried else []
    sources += [partial(edition.maps.find, map_here(reference)) for edition in EDITIONS if reference]
    for source in sources:
        with suppress(InputError, OSError, ValueError):
            loaded = load_map(source())
            if (loaded.board.width, loaded.board.terrain) == (board.width, board.terrain):
                return loaded.picture
    return plain_picture(board)


def plain_picture(board: Board, setting: str = "valley") -> MapPicture:
    """The board's terrain in one of the shipped settings, with no roads or buildings."""
    return _picture(board, board.terrain, setting)


def changes_picture(board: Board, changes: Mapping[Cell, Terrain], beneath: MapPicture) -> MapPicture:
    """Those cells alone, in the setting of the map's own art if that is a shipped one."""
    sheets = {Path(path).stem for path in beneath.image_paths()}
    setting = next((each for each in SETTINGS if each in sheets), SETTINGS[0])
    # The map's own tiles stay as they are, so the new ones join only each other.
    return _picture(
        board, [changes.get(cell, "open") for cell in range(len(board.terrain))], setting, changes
    )


def _picture(
    board: Board, terrain: Sequence[Terrain], setting: str, only: Container[Cell] | None = None
) -> MapPicture:
    starts = range(0, len(board.terrain), board.width)
    sheet = ImageFile(str(files("dicemech.maps") / f"{setting}.png"), *SHEET_SIZE)
    layers = []
    for name, tile_ids in autotile([terrain[start : start + board.width] for start in starts], only).items():
        gids = tuple(0 if tile_id is None else tile_id + 1 for tile_id in tile_ids)
        layers.append(
            TileLayer(
                name,
                opacity=1.0,
                tint=WHITE,
                offset=(0, 0),
                rows=tuple(gids[start : start + board.width] for start in starts),
                tiles={gid: sheet_stamp(sheet, gid - 1) for gid in set(gids) if gid},
            )
        )
    return MapPicture(
        board.width,
        board.height,
        cell_width=TILE_SIZE,
        cell_height=TILE_SIZE,
        background=None,
        render_order="right-down",
        layers=tuple(layers),
        frame=(0, 0, board.width * TILE_SIZE, board.height * TILE_SIZE),
    )


def sheet_stamp(sheet: ImageFile, tile_id: int) -> Stamp:
    return Stamp(Sprite(sheet, (*tile_position(tile_id), TILE_SIZE, TILE_SIZE)), 0, 0, TILE_SIZE, TILE_SIZE)
