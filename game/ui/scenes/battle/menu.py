"""The pause menu: saving, settings, the rules, seats, conceding and leaving."""

from functools import partial
from typing import TYPE_CHECKING

import pygame

from dicemech.game.bots import BOTS
from dicemech.game.content.saves import HUMAN
from dicemech.game.ui import palette
from dicemech.game.ui.app import App
from dicemech.game.ui.art.icons import emblem
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.scenes.launch import go_to_title
from dicemech.game.ui.scenes.reference import ReferenceScene
from dicemech.game.ui.scenes.saves import SaveScene
from dicemech.game.ui.scenes.settings import SettingsScene
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.dialogs import Confirm, dialog_frame

from .panels.deployment import Deployment

if TYPE_CHECKING:
    from .scene import BattleScene

ROW = 42
KEYS = (
    ("Arrows, Enter", "point at a cell, and choose it"),
    ("1-9, N", "a numbered card, the next target"),
    ("E, U", "end the activation, undo"),
    ("Space", "skip an animation"),
    ("Wheel, drag", "zoom and pan (also -, = and 0)"),
    ("Right click", "step back, or undo"),
)


def seat_name(seat: str) -> str:
    return "Human" if seat == HUMAN else f"{seat.capitalize()} bot"


class PauseScene(Scene):
    overlay = True

    def __init__(self, app: App, scene: "BattleScene") -> None:
        super().__init__(app)
        self._scene = scene
        self._seats = list(dict.fromkeys([HUMAN, *BOTS, *scene.seats]))

    def draw(self, ui: Ui) -> None:
        app, scene = self.app, self._scene
        body, buttons = dialog_frame(ui, "Paused", 860, 210 + (ROW + 6) * len(scene.seats))
        column = body.cut_left(230, gap=32)
        if ui.button("save", column.cut_top(ROW, gap=8), "Save", icon="save", align="left", key=pygame.K_s):
            app.push(SaveScene(app, scene.save()))
        if ui.button("settings", column.cut_top(ROW, gap=8), "Settings", icon="gear", align="left"):
            app.push(SettingsScene(app))
        if ui.button("rules", column.cut_top(ROW, gap=8), "Rules", icon="book", align="left", key=pygame.K_r):
            app.push(ReferenceScene(app, scene.battle.state.ruleset))
        if ui.button("quit", column.cut_top(ROW, gap=8), "Quit to title", icon="close", align="left"):
            scene.quit(partial(go_to_title, app))
        saved = "The autosave is failing." if scene.unsaved else "Every action is saved as you play."
        ui.paragraph(column, saved, palette.DANGER if scene.unsaved else palette.MUTED, size=14)

        ui.section(body.cut_top(20, gap=8), "Seats")
        for side in range(len(scene.seats)):
            self._draw_seat(ui, body.cut_top(ROW - 2, gap=8), side)
        ui.section(body.cut_top(28, gap=4), "Controls")
        for keys, meaning in KEYS:
            row = body.cut_top(24)
            ui.label(row.cut_left(140), keys, size=15, weight="semibold")
            ui.label(row, meaning, palette.MUTED, size=15)
        if ui.button(
            "resume", buttons.cut_right(200), "Resume", kind="primary", key=pygame.K_ESCAPE, default=True
        ):
            app.pop()

    def _draw_seat(self, ui: Ui, row: Box, side: int) -> None:
        scene, name = self._scene, self._scene.names.sides[side]
        ui.image(row.cut_left(24, gap=8), emblem(side, ui.px(24)))
        ui.label(row.cut_left(150, gap=8), name, weight="semibold")
        seat = ui.chooser(f"seat:{side}", row.cut_left(230, gap=8), self._seats, scene.seats[side], seat_name)
        if seat != scene.seats[side]:
            scene.change_seat(side, seat)
        why_not = ""
        if scene.battle.outcome or not scene.battle.state.allies[side]:
            why_not = "This side's battle is over."
        elif isinstance(scene.panel, Deployment):
            why_not = "The battle has not started."
        if ui.button(f"concede:{side}", row, "Concede", why_not=why_not, size=15):
            words = f"Every mech of {name} leaves the fight."
            self.app.push(
                Confirm(self.app, "Concede?", words, "Concede", partial(self._concede, side), danger=True)
            )

    def _concede(self, side: int) -> None:
        self.app.pop()
        self._scene.concede(side)
