"""Art for a board that has no map file: one from a save, or one built in code."""

from importlib.resources import files

from dicemech.game.battle.board import Board
from dicemech.game.content.autotile import SHEET_SIZE, TILE_SIZE, autotile, tile_position
from dicemech.game.content.tiled.picture import WHITE, ImageFile, MapPicture, Sprite, Stamp, TileLayer


def plain_picture(board: Board, setting: str = "valley") -> MapPicture:
    """The board's terrain in one of the shipped settings, with no roads or buildings."""
    starts = range(0, len(board.terrain), board.width)
    sheet = ImageFile(str(files("dicemech.maps") / f"{setting}.png"), *SHEET_SIZE)
    layers = []
    for name, tile_ids in autotile([board.terrain[start : start + board.width] for start in starts]).items():
        gids = tuple(0 if tile_id is None else tile_id + 1 for tile_id in tile_ids)
        layers.append(
            TileLayer(
                name,
                opacity=1.0,
                tint=WHITE,
                offset=(0, 0),
                rows=tuple(gids[start : start + board.width] for start in starts),
                tiles={gid: _stamp(sheet, gid - 1) for gid in set(gids) if gid},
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


def _stamp(sheet: ImageFile, tile_id: int) -> Stamp:
    return Stamp(Sprite(sheet, (*tile_position(tile_id), TILE_SIZE, TILE_SIZE)), 0, 0, TILE_SIZE, TILE_SIZE)
