"""Modal questions and messages. Push one like any other scene."""

from collections.abc import Callable

import pygame

from dicemech.game.ui import palette
from dicemech.game.ui.app import App
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.scrolling import BAR_ROOM

PADDING = 28
TALLEST_TEXT = 400


def dialog_frame(ui: Ui, title: str, width: float, body_height: float) -> tuple[Box, Box]:
    """A titled panel in the middle of the screen. Returns its body and a row for buttons."""
    box = ui.screen.centred(width, body_height + 116 + 2 * PADDING)
    inside = ui.panel(box, padding=PADDING, border=palette.STEEL_DARK)
    ui.fill(Box(inside.x, box.y, 72, 4), palette.ACCENT)
    ui.heading(inside.cut_top(34, gap=14), title)
    buttons = inside.cut_bottom(44, gap=24)
    return inside, buttons


class Message(Scene):
    """Something to read before going on. Its button has the id `ok`."""

    overlay = True
    width = 580

    def __init__(self, app: App, title: str, words: str) -> None:
        super().__init__(app)
        self.title = title
        self.words = words

    def draw(self, ui: Ui) -> None:
        text_width = self.width - 2 * PADDING - BAR_ROOM
        height = min(TALLEST_TEXT, ui.text_height(self.words, text_width))
        body, buttons = dialog_frame(ui, self.title, self.width, height)
        with ui.scroll("words", body) as content:
            ui.paragraph(content, self.words, palette.STEEL_LIGHT)
        self.draw_buttons(ui, buttons)

    def draw_buttons(self, ui: Ui, row: Box) -> None:
        if ui.button("ok", row.cut_right(160), "OK", kind="primary", default=True):
            self.app.pop()


class Confirm(Message):
    """A question, with buttons `yes` and `no`. Enter says yes, unless that would be a `danger`."""

    def __init__(
        self,
        app: App,
        title: str,
        words: str,
        yes: str,
        on_yes: Callable[[], object],
        *,
        no: str = "Cancel",
        danger: bool = False,
    ) -> None:
        super().__init__(app, title, words)
        self.yes, self.no = yes, no
        self.on_yes = on_yes
        self.danger = danger

    def draw_buttons(self, ui: Ui, row: Box) -> None:
        left, right = row.columns(2, gap=12)
        if ui.button("no", left, self.no, key=pygame.K_ESCAPE, default=self.danger):
            self.app.pop()
        if ui.button(
            "yes", right, self.yes, kind="danger" if self.danger else "primary", default=not self.danger
        ):
            self.app.pop()
            self.on_yes()
