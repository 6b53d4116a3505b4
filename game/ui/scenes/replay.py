"""Watching a battle again: stepping, scrubbing, and taking a seat at any point."""

from collections.abc import Sequence

import pygame
from msgspec.structs import replace

from dicemech.game.battle.board import Cell
from dicemech.game.battle.record import Step
from dicemech.game.battle.replay import rewind
from dicemech.game.battle.snapshot import Snapshot
from dicemech.game.bots import DEFAULT_BOT
from dicemech.game.content.saves import HUMAN, Save
from dicemech.game.narration import Names
from dicemech.game.ui import palette, routes
from dicemech.game.ui.app import App
from dicemech.game.ui.art.icons import emblem
from dicemech.game.ui.dialogs import dialog_frame
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.settings import PACES
from dicemech.game.ui.widgets import Box, Ui

from .battle.fitting import draw_docked
from .battle.hover_info import HoverInfo, hover_info
from .battle.layout import Layout
from .battle.log import recap
from .battle.notes import Note
from .battle.playback import Tray
from .battle.screen import BattleScreen

SECONDS_BETWEEN_STEPS = 0.2
HINT = Note("info", "Space plays and pauses. Left and Right step, and the bar scrubs.", palette.MUTED)


class ReplayScene(BattleScreen):
    """`step` is how many steps have been played. One that opens `playing` stops after one action."""

    def __init__(self, app: App, save: Save, *, step: int = 1, playing: bool = False) -> None:
        self._save = save
        self._last = len(save.record.steps)
        self._snapshots = list(save.record.snapshots())
        self.step = max(1, min(self._last, step))
        super().__init__(app, save, self._snapshot())
        self.playing = self._one_action = playing
        self._rested = 0.0
        self.recap = recap(self.narrator, self.steps_shown())
        self._hovered: tuple[object, HoverInfo] = None, HoverInfo()

    def _snapshot(self) -> Snapshot:
        return self._snapshots[self.step - 1]

    def steps_shown(self) -> Sequence[Step]:
        return self._save.record.steps[: self.step]

    def go_to(self, step: int) -> None:
        self.step = max(1, min(self._last, step))
        self.playing = False
        self.animator.cut_to(self._snapshot())
        self.recap = recap(self.narrator, self.steps_shown())

    def step_forward(self) -> None:
        if self.playback.busy:
            self.skip()
        self.recap = recap(self.narrator, self.steps_shown())
        if self.step < self._last:
            self.step += 1
            self.playback.last_tray = self.playback.last_tray if self.playing else None
            self.animator.play(self._save.record.steps[self.step - 1])
            self._rested = 0

    def toggle_play(self) -> None:
        if self.step == self._last and not self.playing:
            self.go_to(1)
        self.playing, self._one_action = not self.playing, False

    @property
    def animating(self) -> bool:
        return self.playing or super().animating

    def update(self, dt: float) -> None:
        super().update(dt)
        if self.playback.busy:
            return
        if not self._rested:
            self.recap = recap(self.narrator, self.steps_shown())
        self._rested += dt
        if self.playing and self._rested >= SECONDS_BETWEEN_STEPS:
            self.step_forward()
            action_over = not self._snapshot().turn.agenda
            self.playing = self.step < self._last and not (self._one_action and action_over)

    @property
    def shown_tray(self) -> Tray | None:
        """A paused replay keeps the dice of its last step in view, at any speed."""
        paused = not (self.playing or self.playback.busy)
        return self.playback.shown_tray or (self.playback.last_tray if paused else None)

    def click(self, cell: Cell) -> None:
        self.skip()

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
            self.toggle_play()
            return True
        return super().handle(event)

    def draw_panel(self, ui: Ui, layout: Layout) -> None:
        if ui.focus_id is None:
            ui.focus("scrub")
        bar = layout.bar
        ui.label(bar.cut_right(80), f"{self.step} / {self._last}", palette.MUTED, size=14, align="centre")
        step = ui.slider("scrub", bar, self.step, 1, self._last)
        if step != self.step:
            self.go_to(step)
        box = draw_docked(ui, layout.dock, 106)
        first, previous, play, following, last = box.cut_top(34, gap=4).columns(5, gap=3)
        if ui.button("first", first, icon="skip_back", tip="To the start (Home)"):
            self.go_to(1)
        if ui.button("previous", previous, icon="step_back", tip="Back", key=pygame.K_COMMA):
            self.go_to(self.step - 1)
        icon = "pause" if self.playing else "play"
        if ui.button("play", play, icon=icon, kind="primary", tip="Play or pause (Space)"):
            self.toggle_play()
        if ui.button("next", following, icon="step_forward", tip="Step", key=pygame.K_PERIOD):
            self.playing = False
            self.step_forward()
        if ui.button("last", last, icon="skip_forward", tip="To the end (End)"):
            self.go_to(self._last)
        speed = ui.chooser("speed", box.cut_top(32, gap=4), list(PACES), self.app.settings.speed, str.title)
        if speed != self.app.settings.speed:
            self.app.change_settings(speed=speed)
        over = self._snapshot().turn.outcome
        why_not = "The battle is over here: step back first." if over else ""
        if ui.button("seat", box, "Take a seat", key=pygame.K_t, why_not=why_not, size=15):
            self.go_to(self.step)
            record = rewind(self._save.record, self.step).record()
            self.app.push(TakeSeat(self.app, replace(self._save, record=record)))
        if active := self.playback.state.active:
            self.cards.draw(ui, layout.dock, active)

    def info(self, attended: str | None) -> HoverInfo:
        place = None if self.playback.busy or self.playing else self.pointed
        if self._hovered[0] != (self.step, place):
            found = HoverInfo() if place is None else hover_info(self.playback.state, self.names, place)
            self._hovered = (self.step, place), found
        found = self._hovered[1]
        outcome = self.playback.state.turn.outcome
        result = [Note("trophy", self.names.outcome(outcome), palette.ACCENT)] if outcome else []
        return HoverInfo(found.marks, result + (found.notes or [HINT]))

    def draw_menu_button(self, ui: Ui, box: Box) -> None:
        if ui.button("leave", box, "Close", key=pygame.K_ESCAPE, size=14):
            self.back()

    def back(self) -> None:
        if len(self.app.scenes) > 1:
            self.app.pop()
        else:
            self.app.reset(routes.Title())


class TakeSeat(Scene):
    overlay = True

    def __init__(self, app: App, save: Save) -> None:
        super().__init__(app)
        self._save = save
        self._names = Names(save.record.setup)

    def draw(self, ui: Ui) -> None:
        save, sides = self._save, range(len(self._save.seats))
        body, buttons = dialog_frame(ui, "Take a seat", 560, 56 + 52 * (len(sides) + 1))
        words = "Play on from this point, with the dice that were to come. The replay itself is not changed."
        ui.paragraph(body.cut_top(56), words, palette.STEEL_LIGHT, size=16)
        bots = [DEFAULT_BOT if seat == HUMAN else seat for seat in save.seats]
        for side in sides:
            row, words = body.cut_top(44, gap=8), f"Play as {self._names.sides[side]}"
            ui.image(row.cut_left(30, gap=10), emblem(side, ui.px(28)))
            if ui.button(f"side:{side}", row, words, default=side == save.record.snapshot.turn.to_act):
                self._fight([HUMAN if other == side else bots[other] for other in sides])
        body.cut_left(40)
        if ui.button("everyone", body.cut_top(44), "People in every seat"):
            self._fight([HUMAN for _ in sides])
        if ui.button("cancel", buttons.cut_right(180), "Cancel", key=pygame.K_ESCAPE):
            self.app.pop()

    def _fight(self, seats: list[str]) -> None:
        self.app.reset(*routes.into_battle(replace(self._save, seats=tuple(seats))))
