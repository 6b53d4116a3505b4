"""The settings screen. It is an overlay, so it opens over the title or a battle alike."""

import msgspec
import pygame

from dicemech.game.ui import palette
from dicemech.game.ui.app import scale_for
from dicemech.game.ui.dialogs import dialog_frame
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.settings import PACES, UI_SCALES, Settings
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.canvas import SMALL

ROW_HEIGHT = 52
ROW_GAP = 14


class SettingsScene(Scene):
    overlay = True

    def draw(self, ui: Ui) -> None:
        now = self.app.settings
        body, buttons = dialog_frame(ui, "Settings", 800, 6 * (ROW_HEIGHT + ROW_GAP) - ROW_GAP)

        volume = _volume(ui, "volume", _row(ui, body, "Sounds", "Dice, shots and clicks."), now.volume)
        music = _volume(ui, "music", _row(ui, body, "Music", "In the menus and in battle."), now.music)

        row = _row(ui, body, "Animation speed", "Instant shows only the results.")
        speed = ui.tabs("speed", row, list(PACES), now.speed, str.title)

        row = _row(ui, body, "Reduced motion", "No shaking, flashing or tumbling.")
        reduced_motion = ui.toggle("reduced_motion", row, _on_or_off(now.reduced_motion), now.reduced_motion)

        row = _row(ui, body, "Interface size", self._size_note())
        ui_scale = ui.tabs("ui_scale", row, UI_SCALES, now.ui_scale, "{}%".format)

        row = _row(ui, body, "Full screen", "F11 switches it at any time.")
        full_screen = ui.toggle("full_screen", row, _on_or_off(now.full_screen), now.full_screen)

        chosen = Settings(
            volume=volume,
            speed=speed,
            reduced_motion=reduced_motion,
            ui_scale=ui_scale,
            full_screen=full_screen,
            music=music,
            window=now.window,
        )
        if ui.button("defaults", buttons.cut_left(180), "Restore defaults"):
            chosen = Settings(window=now.window)
        if chosen != now:
            self.app.change_settings(**msgspec.structs.asdict(chosen))
        if chosen.volume != now.volume:
            ui.play("click")
        if ui.button("back", buttons.cut_right(180), "Done", kind="primary", key=pygame.K_ESCAPE):
            self.app.pop()

    def _size_note(self) -> str:
        if scale_for(self.app.surface.size, UI_SCALES[-1], self.app.density) == self.app.scale:
            return "As large as this window allows."
        return "Text, panels and buttons."


def _row(ui: Ui, body: Box, name: str, note: str) -> Box:
    """Describe one setting, and return the room for its control."""
    row = body.cut_top(ROW_HEIGHT, gap=ROW_GAP)
    words = row.cut_left(300, gap=16)
    ui.label(words.cut_top(28), name, size=18, weight="semibold")
    ui.label(words, note, palette.MUTED, size=SMALL)
    return row.centred(h=40)


def _volume(ui: Ui, id: str, row: Box, value: int) -> int:
    ui.label(row.cut_right(52, gap=8), f"{value}%" if value else "Off", align="right")
    return ui.slider(id, row, value, 0, 100, step=5)


def _on_or_off(value: bool) -> str:
    return "On" if value else "Off"
