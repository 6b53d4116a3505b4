"""Shares out the window: the board takes all that it can, and the rest goes round it."""

from dataclasses import dataclass

from dicemech.game.battle.board import Board
from dicemech.game.ui.widgets import Box

from .camera import HEADROOM, SMALLEST_FIT

MARGIN = 4
BAR = 28
FOOT = 38
SHARED_FOOT = 56  # three lines, since the recap takes part of its width
TALLEST_FOOT = 92
COLUMN = 174
WIDEST_COLUMN = 264
# A second column is kept only while the board still has this much of the window's height.
BOARD_SHARE = 0.85


@dataclass
class Layout:
    """Made afresh for each pass, since whatever is drawn cuts its room from these."""

    bar: Box  # what is left of it holds the prompt
    board: Box
    columns: list[Box]
    foot: Box  # for notes on whatever is pointed at
    heading: Box  # above the board, for a scene that asks for it

    @property
    def dock(self) -> Box:
        """A panel cuts its card from the bottom of this, and the roster has the rest."""
        return self.columns[0]


def arrange(screen: Box, board: Board, heading_height: float = 0, *, crowded: bool = False) -> Layout:
    """A `crowded` battle has too much to list for one column."""
    room = screen.inset(MARGIN)
    bar = room.cut_top(BAR, gap=MARGIN)
    rows = board.height + HEADROOM
    tallest = (room.h - FOOT - MARGIN - heading_height) // rows
    between_two = (room.w - 2 * (COLUMN + MARGIN)) // board.width
    pans = min(tallest, between_two) < SMALLEST_FIT
    two = crowded or pans or between_two >= tallest or between_two * board.height >= BOARD_SHARE * screen.h
    spare = (room.w - tallest * board.width) / (1 + two) - MARGIN
    width = COLUMN if pans else max(COLUMN, min(WIDEST_COLUMN, spare // 1))
    columns = [room.cut_left(width, gap=MARGIN)]
    heading = room.cut_top(heading_height)
    if two:
        foot = room.cut_bottom(FOOT, gap=MARGIN)
        columns.append(room.cut_right(width, gap=MARGIN))
    else:
        unused = room.h - MARGIN - (room.w + MARGIN) / board.width * rows
        foot = room.cut_bottom(max(SHARED_FOOT, min(TALLEST_FOOT, unused // 1)), gap=MARGIN)
        room.w += MARGIN
    return Layout(bar, room, columns, foot, heading)
