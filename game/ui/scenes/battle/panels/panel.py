"""What every panel has in common."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import pygame

from dicemech.game.battle.board import Cell
from dicemech.game.battle.controller import View
from dicemech.game.battle.record import Step
from dicemech.game.narration import Narrator
from dicemech.game.ui import palette
from dicemech.game.ui.art.icons import emblem
from dicemech.game.ui.widgets import Box, Ui

from ..board_view import BOARD, BoardView
from ..hover_info import HoverInfo, hover_info
from ..intents import Act, Feedback, Place, Proceed, Start, Undo
from ..marks import Marks
from ..tray import TrayView


@dataclass(frozen=True)
class Context:
    """The battle that a panel reads, and the views that it draws with."""

    battle: View
    steps: Sequence[Step]
    seats: Sequence[str]
    narrator: Narrator
    view: BoardView
    tray: TrayView


@dataclass(frozen=True)
class Open:
    """Show this panel instead."""

    panel: "Panel"


Intent = Act | Undo | Place | Start | Proceed | Feedback | Open


@dataclass(frozen=True)
class Drawn:
    """What comes of one pass over a panel."""

    marks: Marks = field(default_factory=Marks)  # to draw over the board
    intent: Intent | None = None
    pointed: Cell | None = None  # that of a mech whose card the player points at


def number_key(place: int) -> int | None:
    return pygame.K_1 + place if place < 9 else None


class Panel:
    """It only returns intents. It lasts for one decision, so whatever it works out can be kept."""

    # The keyboard stays away from the rosters, whose dossiers would cover the choice.
    modal = False

    def __init__(self, context: Context) -> None:
        self.context = context
        self.state = context.battle.state
        self.names = context.narrator.names
        self.playback = context.view.playback
        self._hover_infos: dict[Cell, HoverInfo] = {}

    def draw(self, ui: Ui, box: Box, pointed: Cell | None) -> Drawn:
        """Declare the action bar's widgets. `pointed` is the cell that the player points at."""
        raise NotImplementedError

    def draw_over_board(self, ui: Ui) -> None:
        """For what must lie on top of the board."""

    def click(self, cell: Cell) -> Intent | None:
        """A cell was chosen."""
        return None

    def back(self) -> Intent | None:
        """Step out of this panel, if there is anywhere to step."""
        return None

    def cancel(self) -> Intent | None:
        """The right button was clicked on the board."""
        return self.back()

    def hover_info(self, cell: Cell) -> HoverInfo:
        return hover_info(self.state, self.names, cell)

    def pointed_info(self, cell: Cell | None) -> HoverInfo:
        """What is at the cell that the player points at. Its marks may be replaced, but not changed."""
        if cell is None:
            return HoverInfo()
        if cell not in self._hover_infos:
            self._hover_infos[cell] = self.hover_info(cell)
        found = self._hover_infos[cell]
        return HoverInfo(replace(found.marks), found.notes)

    def draw_prompt(self, ui: Ui, box: Box, title: str, hint: str = "", side: int | None = None) -> None:
        """Who is to act, and what they should do."""
        side = self.playback.state.turn.to_act if side is None else side
        ui.image(box.cut_left(22, gap=6), emblem(side, ui.px(22)))
        width = min(box.w * 0.5 if hint else box.w, ui.text_width(title, 18, "heading"))
        ui.heading(
            box.cut_left(width, gap=12), title, palette.lighten(palette.SIDE_COLOURS[side], 0.3), size=18
        )
        ui.label(box, hint, size=15, weight="medium")

    def offer_next(self, ui: Ui, cells: Sequence[Cell]) -> None:
        """N carries the keyboard's cursor from one of these cells to the next."""
        if ui.pressed(pygame.K_n) and cells:
            view = self.context.view
            view.point_at(cells[(cells.index(view.cursor) + 1) % len(cells) if view.cursor in cells else 0])
            ui.keyboard = True
            ui.focus(BOARD)
