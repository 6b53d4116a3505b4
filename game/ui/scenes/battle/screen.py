"""What a battle, a replay and the tutorial share: the board, and all that goes round it."""

from collections.abc import Sequence
from itertools import chain

import pygame

from dicemech.game.battle.board import Cell
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.record import Step
from dicemech.game.battle.snapshot import Snapshot
from dicemech.game.content.saves import Save
from dicemech.game.narration import Line, Narrator
from dicemech.game.ui import palette
from dicemech.game.ui.app import App
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.widgets import ARROWS, Box, Response, Ui

from .banner import draw_banner
from .board_view import BOARD, BoardView
from .briefing import BriefingScene, goal_notes
from .dossier import draw_dossier
from .event_animator import EventAnimator
from .floating import Anchor
from .ground import map_picture
from .hover_info import HoverInfo
from .layout import MARGIN, Layout, arrange
from .log import LogScene, RecapView
from .mech_card import MechCards
from .notes import Note, draw_notes
from .playback import Playback, Tray
from .roster import Roster
from .top_bar import draw_round, draw_zoom_buttons
from .tray import TrayView

LEAST_RECAP = 120
MOST_RECAP = 330


class BattleScreen(Scene):
    heading_height = 0  # of a strip above the board, which the scene fills

    def __init__(self, app: App, save: Save, frame: Snapshot) -> None:
        super().__init__(app)
        self.seats = list(save.seats)
        self.narrator = Narrator(save.record.setup)
        self.names = self.narrator.names
        self.playback = Playback(save.record.setup, frame)
        self.animator = EventAnimator(app, self.playback, self.names)
        self.view = BoardView(self.playback, map_picture(save))
        self.pointed: Cell | None = None  # on the board, or through a mech's strip
        self.tray = TrayView(self.view, self.names, lambda: app.settings.reduced_motion)
        self.cards = MechCards(self.playback, self.names)
        self.recap: list[Line] = []
        self._recap_view = RecapView()
        self._roster = Roster(self.playback, self.names)
        self._inspected: int | None = None
        self._card_anchor: tuple[Mech, Anchor] | None = None
        # A mouse that merely rests on a strip, as it does after the last screen's button, inspects nothing.
        self._mouse_in_use = False

    def steps_shown(self) -> Sequence[Step]:
        raise NotImplementedError

    def info(self, attended: str | None) -> HoverInfo:
        """What to draw over the board and write under it, while the player attends to this widget."""
        raise NotImplementedError

    def draw_panel(self, ui: Ui, layout: Layout) -> None:
        """The prompt, and whatever is docked or floats."""
        raise NotImplementedError

    def draw_on_top(self, ui: Ui, layout: Layout) -> None:
        """Whatever may lie over the columns."""

    def draw_menu_button(self, ui: Ui, box: Box) -> None:
        raise NotImplementedError

    def click(self, cell: Cell) -> None:
        """A cell was chosen, or the strip of the mech on it."""

    def cancel(self) -> None:
        """The right button was clicked on the board."""

    @property
    def modal(self) -> bool:
        """A choice floats over the board, and nothing should cover it."""
        return False

    @property
    def shown_tray(self) -> Tray | None:
        return None if self.modal else self.playback.shown_tray

    @property
    def animating(self) -> bool:
        return self.playback.moving

    def update(self, dt: float) -> None:
        pace = self.app.settings.duration(1)
        if pace:
            self.playback.advance(dt / pace)
        else:
            self.playback.skip()

    def skip(self) -> None:
        self.playback.skip()
        self.app.sound.stop()

    def handle(self, event: pygame.Event) -> bool:
        if event.type in (pygame.MOUSEMOTION, pygame.KEYDOWN):
            self._mouse_in_use = event.type == pygame.MOUSEMOTION
        if event.type == pygame.KEYDOWN and event.key in ARROWS and not self.ui.keyboard:
            # The mouse leaves the focus on whatever it last clicked.
            self.ui.focus_id = None
        return False

    def draw(self, ui: Ui) -> None:
        state = self.playback.state
        layout = arrange(ui.screen, state.board, self.heading_height, crowded=bool(state.setup.scenario))
        board = self.view.listen(ui, layout.board)
        self.pointed = self.view.pointed if self._inspected is None else state.by_id[self._inspected].cell
        info = HoverInfo()
        if ui.painting:
            info = self.info(ui.attended_id)
            self._paint_board(ui, layout.board, info)
        draw_round(ui, layout.bar, self.playback)
        buttons = layout.bar.cut_right(3 * 31 + 76 + 104, gap=8)
        self.draw_panel(ui, layout)
        strips = self._draw_columns(ui, layout)
        self.draw_on_top(ui, layout)
        self.draw_buttons(ui, buttons)
        if ui.painting:
            draw_notes(ui, layout.foot, self._header_notes() or info.notes)
            if self._inspected is not None:
                draw_dossier(ui, strips[self._inspected].box, state, self.names, state.by_id[self._inspected])
        self._take_clicks(ui, board, strips)
        headers = self._roster.headers.values()
        if headers and (any(header.clicked for header in headers) or ui.pressed(pygame.K_b)):
            self.app.push(BriefingScene(self.app, state, self.names))

    def _header_notes(self) -> list[Note]:
        state = self.playback.state
        for side, header in self._roster.headers.items():
            if header.hovered and self._mouse_in_use:
                return goal_notes(state, state.setup.teams[side])
        return []

    def _paint_board(self, ui: Ui, room: Box, info: HoverInfo) -> None:
        self._claim_ground(ui, room)
        info.marks.cursor = self.pointed
        # Mechs on the outer cells overhang the board.
        with ui.clipped(room.inset(-MARGIN)):
            self.view.paint(ui, info.marks)
            if self.playback.banner and not self.modal:
                draw_banner(
                    ui, room, self.playback.banner, self.playback.clock, self.app.settings.reduced_motion
                )
        if tray := self.shown_tray:
            self.tray.draw(ui, tray)

    def _claim_ground(self, ui: Ui, room: Box) -> None:
        """The ground is opaque, and clearing under it would cost a tenth of each frame."""
        ground = self.view.camera.board_rect().clip(ui.pixels(room))
        if ground != self.covered:
            ui.surface.fill(palette.BACKDROP, self.covered)
            self.covered = ground

    def _draw_columns(self, ui: Ui, layout: Layout) -> dict[int, Response]:
        """Teams take the columns in turn. The recap is under the second, or else beside the notes."""
        state, columns = self.playback.state, layout.columns
        lit = None if self.pointed is None else state.mech_at(self.pointed)
        teams = [state.setup.team_of(team) for team in sorted(set(state.setup.teams))]
        sides = [list(chain(*teams[first :: len(columns)])) for first in range(len(columns))]
        if state.setup.scenario and self._roster.height(ui, columns[0].w, sides[0], True) > columns[0].h:
            # A huge mech's card may take the whole of the first column.
            everyone = list(chain(*teams))
            if self._roster.height(ui, columns[1].w, everyone, True) <= columns[1].h - LEAST_RECAP:
                sides = [[], everyone]
        carded = None if self.modal or self._inspected or not lit or lit.id == state.turn.active else lit
        if len(columns) == 1:
            recap = layout.foot.cut_right(layout.foot.w * 0.45, gap=8)
        else:
            spare = columns[1].h - self._roster.height(ui, columns[1].w, sides[1])
            room = columns[1].cut_bottom(max(LEAST_RECAP, spare))
            if carded and (height := self.cards.height(ui, room, carded)) <= room.h - LEAST_RECAP:
                self.cards.draw(ui, room.cut_top(height, gap=4), carded)
                carded = None
            recap = room.cut_bottom(MOST_RECAP)
        if carded:
            self._float_card(ui, carded)
        self._recap_view.draw(ui, recap, self.recap, titled=len(columns) > 1)

        strips: dict[int, Response] = {}
        for column, its_sides in zip(columns, sides, strict=True):
            if its_sides:
                strips |= self._roster.draw(ui, column, its_sides, self.seats, lit, not self.modal)
        attended = (
            mech for mech, strip in strips.items() if strip.focused or (strip.hovered and self._mouse_in_use)
        )
        inspected = next(attended, None)
        ui.unsettled |= inspected != self._inspected
        self._inspected = inspected
        return strips

    def _float_card(self, ui: Ui, mech: Mech) -> None:
        if not self._card_anchor or self._card_anchor[0] is not mech:
            others = [other.cell for other in self.playback.state.fighting]
            self._card_anchor = mech, Anchor(self.view.camera, mech.cell, others)
        column = Box(0, 0, 190, 0)
        self.cards.draw(ui, self._card_anchor[1].box(ui, column.w, self.cards.height(ui, column, mech)), mech)

    def draw_buttons(self, ui: Ui, box: Box) -> None:
        draw_zoom_buttons(ui, box, self.view)
        if ui.button("log", box.cut_left(73, gap=3), "Log", key=pygame.K_l, size=13):
            self.skip()
            self.app.push(LogScene(self.app, self.narrator, self.steps_shown()))
        self.draw_menu_button(ui, box)

    def _take_clicks(self, ui: Ui, board: Response, strips: dict[int, Response]) -> None:
        if board.right_clicked:
            self.cancel()
        elif board.clicked and self.pointed is not None:
            self.click(self.pointed)
        elif board.clicked and not board.hovered:
            ui.keyboard = True
            ui.focus(BOARD)
        for number, strip in strips.items():
            mech = self.playback.state.by_id[number]
            if strip.clicked and not mech.status.out:
                self.view.point_at(mech.cell)
                self.click(mech.cell)
