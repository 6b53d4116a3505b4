"""The pause menu: saving, settings, the rules, seats, conceding and leaving."""

from collections.abc import Callable
from functools import partial

import pygame

from dicemech.game.bot_spec import BotSpec
from dicemech.game.bots import BOTS
from dicemech.game.content.saves import HUMAN
from dicemech.game.narration import Names
from dicemech.game.ui import palette, routes
from dicemech.game.ui.app import App
from dicemech.game.ui.art.icons import emblem
from dicemech.game.ui.dialogs import Confirm, dialog_frame
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.session import Session
from dicemech.game.ui.widgets import Box, Ui

from ..reference import ReferenceScene
from .briefing import BriefingScene
from .intents import ChangeSeat, Concede, MenuIntent, QuitToTitle

ROW = 42
KEYS = (
    ("Arrows, Enter", "point at a cell, and choose it"),
    ("1-9, N", "a numbered card, the next target"),
    ("E, U", "end the activation, undo"),
    ("Space", "skip an animation, as any input does"),
    ("Wheel, drag", "zoom and pan (also -, = and 0)"),
    ("Right click", "step back, or undo"),
)


def seat_name(seat: str) -> str:
    if (spec := BotSpec.parse(seat)).runs_code:
        return spec.name
    return "Human" if seat == HUMAN else f"{seat.capitalize()} bot"


class PauseScene(Scene):
    """It only reads the session, and gives `ask` whatever should change."""

    overlay = True

    def __init__(self, app: App, session: Session, ask: Callable[[MenuIntent], None]) -> None:
        super().__init__(app)
        self._session = session
        self._ask = ask
        self._names = Names(session.battle.state.setup)
        self._state = session.lineup() if session.deploying else session.battle.state
        self._seats = list(dict.fromkeys([HUMAN, *BOTS, *session.seats]))

    def draw(self, ui: Ui) -> None:
        app, session = self.app, self._session
        body, buttons = dialog_frame(ui, "Paused", 860, 210 + (ROW + 6) * len(session.seats))
        column, state = body.cut_left(230, gap=32), self._state
        if state.setup.scenario and ui.button(
            "briefing", column.cut_top(ROW, gap=8), "Briefing", icon="info", align="left", key=pygame.K_b
        ):
            app.push(BriefingScene(app, state, self._names))
        box, why_not = column.cut_top(ROW, gap=8), session.why_no_copy
        if ui.button("save", box, "Save", icon="save", align="left", key=pygame.K_s, why_not=why_not):
            app.push(routes.SaveAs(session.save()))
        if ui.button("settings", column.cut_top(ROW, gap=8), "Settings", icon="gear", align="left"):
            app.push(routes.Settings())
        if ui.button("rules", column.cut_top(ROW, gap=8), "Rules", icon="book", align="left", key=pygame.K_r):
            app.push(ReferenceScene(app, state.ruleset, state))
        if ui.button("quit", column.cut_top(ROW, gap=8), "Quit to title", icon="close", align="left"):
            self._ask(QuitToTitle())
        saved = "The autosave is failing." if session.unsaved else "Every action is saved as you play."
        ui.paragraph(column, saved, palette.DANGER if session.unsaved else palette.MUTED, size=14)

        ui.section(body.cut_top(20, gap=8), "Seats")
        for side in range(len(session.seats)):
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
        session, name = self._session, self._names.sides[side]
        ui.image(row.cut_left(24, gap=8), emblem(side, ui.px(24)))
        ui.label(row.cut_left(150, gap=8), name, weight="semibold")
        seat = ui.chooser(
            f"seat:{side}", row.cut_left(230, gap=8), self._seats, session.seats[side], seat_name
        )
        if seat != session.seats[side]:
            self._ask(ChangeSeat(side, seat))
        if ui.button(f"concede:{side}", row, "Concede", why_not=session.why_no_concession(side), size=15):
            words = f"Every mech of {name} leaves the fight."
            self.app.push(
                Confirm(self.app, "Concede?", words, "Concede", partial(self._concede, side), danger=True)
            )

    def _concede(self, side: int) -> None:
        self.app.pop()
        self._ask(Concede(side))
