"""What every panel has in common."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import pygame

from dicemech.game.battle.board import Cell
from dicemech.game.battle.controller import View
from dicemech.game.narration import Names
from dicemech.game.ui.widgets import Ui

from ..board_view import BOARD, BoardView
from ..floating import Anchor
from ..hover_info import HoverInfo, hover_info
from ..intents import Act, Feedback, Place, Proceed, Start, Undo
from ..layout import Layout
from ..top_bar import draw_prompt
from ..tray import TrayView


@dataclass(frozen=True)
class Context:
    """The battle that a panel reads, and the views that it draws with."""

    battle: View
    seats: Sequence[str]
    names: Names
    view: BoardView
    tray: TrayView
    ends_activations: bool  # by itself, once nothing useful is left


@dataclass(frozen=True)
class Open:
    """Show this panel instead."""

    panel: "Panel"


Intent = Act | Undo | Place | Start | Proceed | Feedback | Open


def number_key(place: int) -> int | None:
    return pygame.K_1 + place if place < 9 else None


class Panel:
    """It only returns intents. It lasts for one decision, so whatever it works out can be kept."""

    # It floats over the board, so the dice tray and the cards of other mechs keep away.
    modal = False
    # If not, the dock shows the active mech.
    docks = True

    def __init__(self, context: Context) -> None:
        self.context = context
        self.state = context.battle.state
        self.names = context.names
        self.playback = context.view.playback
        self._hover_infos: dict[Cell, HoverInfo] = {}

    def info(self, attended: str | None, pointed: Cell | None) -> HoverInfo:
        """The marks and notes, while the player attends to this widget and points at this cell."""
        return self.pointed_info(pointed)

    def draw(self, ui: Ui, layout: Layout) -> Intent | None:
        """Declare its widgets, over the board that has been painted."""
        raise NotImplementedError

    def draw_on_top(self, ui: Ui, layout: Layout) -> Intent | None:
        """For a card so large that it may have to lie over the columns."""
        return None

    def draw_behind(self, ui: Ui, layout: Layout, order: str) -> Intent | None:
        """What stays in use while a panel that it opened for this order has the number keys."""
        return None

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

    def anchor(self, subject: Cell, marked: Sequence[Cell] = (), crossed: Sequence[Cell] = ()) -> Anchor:
        return Anchor(
            self.context.view.camera,
            subject,
            marked,
            [*crossed, *(mech.cell for mech in self.state.fighting)],
        )

    def draw_prompt(self, ui: Ui, layout: Layout, title: str, hint: str = "") -> None:
        draw_prompt(ui, layout.bar, self.playback.state.turn.to_act, title, hint)

    def offer_next(self, ui: Ui, cells: Sequence[Cell]) -> None:
        """N carries the keyboard's cursor from one of these cells to the next."""
        if ui.pressed(pygame.K_n) and cells:
            view = self.context.view
            view.point_at(cells[(cells.index(view.cursor) + 1) % len(cells) if view.cursor in cells else 0])
            ui.keyboard = True
            ui.focus(BOARD)
