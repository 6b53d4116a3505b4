"""What a battle, a replay and the tutorial share: the board, the rosters, the top bar and the action bar."""

from collections.abc import Sequence

import pygame

from dicemech.game.battle.board import Cell
from dicemech.game.battle.record import Step
from dicemech.game.battle.snapshot import Snapshot
from dicemech.game.content.saves import Save
from dicemech.game.narration import Narrator
from dicemech.game.ui import palette
from dicemech.game.ui.app import App
from dicemech.game.ui.art.icons import emblem
from dicemech.game.ui.art.strokes import ease_out, phase
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.widgets import ARROWS, Box, Response, Ui

from .board_view import BOARD, BoardView
from .dossier import draw_dossier
from .event_animator import EventAnimator
from .ground import map_picture
from .log import LogScene
from .marks import Marks
from .playback import Banner, Playback
from .roster import Roster
from .tray import TrayView

MARGIN = 6
BAR = 32
ACTION_BAR = 192
ROSTER = 212
WIDEST_ROSTER = 264
WIDEST_ACTION_BAR = 1080
ZOOM_KEYS = {"out": (pygame.K_KP_MINUS,), "in": (pygame.K_PLUS, pygame.K_KP_PLUS)}


class BattleScreen(Scene):
    def __init__(self, app: App, save: Save, frame: Snapshot) -> None:
        super().__init__(app)
        self.seats = list(save.seats)
        self.narrator = Narrator(save.record.setup)
        self.names = self.narrator.names
        self.playback = Playback(save.record.setup, frame)
        self.animator = EventAnimator(app, self.playback, self.names)
        self.view = BoardView(self.playback, map_picture(save))
        self.pointed: Cell | None = None  # on the board, or through a mech's card
        self.tray = TrayView(self.playback, self.names, lambda: app.settings.reduced_motion)
        self._roster = Roster(self.playback, self.names)
        self._inspected: int | None = None
        # A mouse that merely rests on a card, as it does after the last screen's button, inspects nothing.
        self._mouse_in_use = False

    def steps_shown(self) -> Sequence[Step]:
        raise NotImplementedError

    def draw_action_bar(self, ui: Ui, box: Box) -> Marks:
        """Fill the panel under the board, and say what to draw over the board."""
        raise NotImplementedError

    def click(self, cell: Cell) -> None:
        """A cell was chosen, or the card of the mech on it."""

    def cancel(self) -> None:
        """The right button was clicked on the board."""

    def draw_above_board(self, ui: Ui, room: Box) -> None:
        """A scene may cut a strip of its own from the board's room."""

    @property
    def modal(self) -> bool:
        """The action bar holds a choice that nothing should cover."""
        return False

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
        room = ui.screen.inset(MARGIN)
        width = min(WIDEST_ROSTER, ROSTER + (ui.screen.w - 1280) / 6)
        columns = room.cut_left(width, gap=MARGIN), room.cut_right(width, gap=MARGIN)
        action_bar = room.cut_bottom(ACTION_BAR, gap=4).centred(min(room.w, WIDEST_ACTION_BAR))
        bar = room.cut_top(BAR)
        self.draw_above_board(ui, room)

        board = self.view.listen(ui, room)
        if ui.painting:
            self._claim_ground(ui, room)
            self.tray.prepare(ui)
        mechs = self.playback.state.mechs
        self.pointed = self.view.pointed if self._inspected is None else mechs[self._inspected].cell
        marks = self.draw_action_bar(ui, self._draw_action_bar_frame(ui, action_bar))
        if ui.painting:
            marks.cursor = self.pointed
            overhang = BAR if self.view.camera.shows_all and room.y == bar.bottom else 0
            with ui.clipped(Box(room.x, room.y - overhang, room.w, room.h + overhang)):
                self.view.paint(ui, marks)
                if self.playback.banner and not marks.captions:
                    self._draw_banner(ui, room, self.playback.banner)
        cards = self._draw_rosters(ui, columns)
        self._draw_bar(ui, bar)
        if self._inspected is not None and ui.painting:
            beside = cards[self._inspected].box
            draw_dossier(ui, beside, action_bar, self.playback.state, self.names, mechs[self._inspected])

        if board.right_clicked:
            self.cancel()
        elif self.playback.busy and (board.clicked or any(card.clicked for card in cards.values())):
            self.skip()
        elif board.clicked and self.pointed is not None:
            self.click(self.pointed)
        elif board.clicked and not board.hovered:
            ui.keyboard = True
            ui.focus(BOARD)
        for mech, card in cards.items():
            if card.clicked and not mechs[mech].status.out:
                self.view.point_at(mechs[mech].cell)
                self.click(mechs[mech].cell)

    def _claim_ground(self, ui: Ui, room: Box) -> None:
        """The ground is opaque, and clearing under it would cost a tenth of each frame."""
        ground = self.view.camera.board_rect().clip(ui.pixels(room))
        if ground != self.covered:
            ui.surface.fill(palette.BACKDROP, self.covered)
            self.covered = ground

    def _draw_action_bar_frame(self, ui: Ui, box: Box) -> Box:
        side = self.playback.to_act
        colour = palette.LINE if side is None else palette.SIDE_COLOURS[side]
        ui.plate(box, palette.PANEL, colour, width=2, cut=12)
        return box.inset(9, 8)

    def _draw_rosters(self, ui: Ui, columns: tuple[Box, Box]) -> dict[int, Response]:
        lit = None if self.pointed is None else self.playback.state.mech_at(self.pointed)
        cards = self._roster.draw(ui, columns, self.seats, lit, focusable=not self.modal)
        attended = (
            mech for mech, card in cards.items() if card.focused or (card.hovered and self._mouse_in_use)
        )
        inspected = next(attended, None)
        ui.unsettled |= inspected != self._inspected
        self._inspected = inspected
        return cards

    def _draw_bar(self, ui: Ui, box: Box) -> None:
        state, camera = self.playback.state, self.view.camera
        box = box.cut_top(BAR - 4)
        title = f"Round {state.turn.round or 1}"  # Deployment comes before the first round begins.
        ui.heading(box.cut_left(ui.text_width(title, 20, "heading"), gap=5), title, size=20)
        limit = f"of {state.ruleset.round_limit}"
        ui.label(box.cut_left(ui.text_width(limit, 14), gap=18).moved(0, 2), limit, palette.MUTED, size=14)
        if self.playback.order:
            ui.label(box.cut_left(42).moved(0, 2), "Order", palette.MUTED, size=14)
        for place, side in enumerate(self.playback.order):
            if place:
                ui.icon(box.cut_left(12), "chevron_right", palette.MUTED)
            ui.image(box.cut_left(24), emblem(side, ui.px(22)))

        buttons = box.cut_right(3 * 34 + 92 + 118)
        zooms = (("out", "minus", pygame.K_MINUS, -1), ("in", "plus", pygame.K_EQUALS, 1))
        for way, icon, key, steps in zooms:
            clicked = ui.button(
                f"zoom_{way}", buttons.cut_left(30, gap=4), icon=icon, key=key, tip=f"Zoom {way}"
            )
            if clicked or ui.pressed(*ZOOM_KEYS[way]):
                camera.zoom(steps, camera.rect(self.view.cursor).center if ui.keyboard else None)
        if ui.button("zoom_fit", buttons.cut_left(30, gap=4), icon="fit", key=pygame.K_0, tip="Usual view"):
            camera.reset()
        if ui.button("log", buttons.cut_left(88, gap=4), "Log", key=pygame.K_l, size=14):
            self.skip()
            self.app.push(LogScene(self.app, self.narrator, self.steps_shown()))
        self.draw_menu_button(ui, buttons)

    def draw_menu_button(self, ui: Ui, box: Box) -> None:
        raise NotImplementedError

    def _draw_banner(self, ui: Ui, room: Box, banner: Banner) -> None:
        """A ribbon that unrolls near the top of the board."""
        title, note, side = banner.title, banner.note, banner.side
        progress = banner.span.progress(self.playback.clock)
        opening = min(ease_out(phase(progress, 0, 0.15)), 1 - phase(progress, 0.9, 1))
        colour = palette.ACCENT if side is None else palette.SIDE_COLOURS[side]
        words_width = max(ui.text_width(title, 28, "heading"), ui.text_width(note, 15))
        width = min(room.w - 40, words_width + (80 if side is None else 124))
        box = room.centred(width).moved(0, 14).cut_top(72 if note else 54)
        unrolled = box if self.app.settings.reduced_motion else box.centred(max(24, box.w * opening))
        ui.plate(unrolled, palette.mix(palette.INK, colour, 0.18), colour, width=3, cut=14)
        with ui.clipped(unrolled.inset(4)):
            inside = box.inset(39, 8)
            if side is not None:
                ui.image(inside.cut_left(34, gap=10), emblem(side, ui.px(34)))
            ui.heading(inside.cut_top(38), title, size=28, align="centre")
            ui.label(inside, note, palette.STEEL_LIGHT, size=15, align="centre")
