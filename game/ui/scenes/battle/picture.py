"""A battle's board as a picture, with no window."""

import pygame

from dicemech.game.content.saves import Save
from dicemech.game.ui import palette
from dicemech.game.ui.widgets import Ui

from .board_view import BoardView
from .camera import HEADROOM
from .ground import map_picture
from .marks import Marks
from .playback import Playback

CELL_SIZE = 72
LONGEST_SIDE = 4096


def draw_board_picture(save: Save) -> pygame.Surface:
    """The map, the zone and the mechs as they stand after the last step."""
    setup = save.record.setup
    board = setup.board
    size = min(CELL_SIZE, LONGEST_SIDE // max(board.width, board.height))
    # The margin holds whatever overhangs the outer cells.
    surface = pygame.Surface(((board.width + 1) * size, round((board.height + 1 + HEADROOM) * size)))
    surface.fill(palette.BACKDROP)
    view = BoardView(Playback(setup, save.record.snapshot), map_picture(save))
    view.camera.frame(surface.get_rect().inflate(-size, 1 - size), scale=0.1)
    ui = Ui(lambda _: None)
    ui.begin(surface, 1, painting=True)
    view.paint(ui, Marks())
    return surface
