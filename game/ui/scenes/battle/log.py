"""The log of every roll, and the short recap of what has just happened."""

from collections.abc import Sequence
from dataclasses import replace

import pygame

from dicemech.game.battle.actions import Activate, Hold, Push
from dicemech.game.battle.events import Event, Harmed, Hit
from dicemech.game.battle.record import Step
from dicemech.game.narration import Line, Narrator, Weight
from dicemech.game.ui import fonts, palette
from dicemech.game.ui.app import App
from dicemech.game.ui.art.icons import emblem
from dicemech.game.ui.dialogs import dialog_frame
from dicemech.game.ui.palette import Colour
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.widgets import Box, Ui

from .fitting import endless
from .stills import Stills

TEXT = 15
RECAP_TEXT = 13
SPACE_ABOVE = {"round": 14, "turn": 8}
# A line's indent, colour and lettering.
LOOKS: dict[Weight, tuple[int, Colour, fonts.Weight]] = {
    "round": (0, palette.ACCENT, "heading"),
    "turn": (24, palette.TEXT, "bold"),
    "action": (24, palette.TEXT, "regular"),
    "detail": (44, palette.MUTED, "regular"),
    "result": (44, palette.STEEL_LIGHT, "medium"),
    "major": (44, palette.ACCENT, "semibold"),
}


def recap(narrator: Narrator, steps: Sequence[Step], side: int | None = None) -> list[Line]:
    """A line for each action and its results, since `side` last went, or else of the last activation."""
    starts = [
        (number, narrator.names.side_of(step.action.mech))
        for number, step in enumerate(steps[:-1])
        if isinstance(step.action, Activate)
    ]
    first = starts.pop()[0] if starts else 0
    while starts and side not in (None, starts[-1][1], _side_at(narrator, steps[first])):
        first = starts.pop()[0]

    lines: list[Line] = []
    for step in steps[first:]:
        # A push, or the results of holding, belong with the attack before.
        joins = isinstance(step.action, Push | Hold)
        for line in narrator.tell(filter(_newsworthy, step.events)):
            if line.weight in ("detail", "turn"):
                continue
            words = f"{line.text}." if line.weight == "round" else line.text
            if joins and lines and line.weight != "round":
                weight = "major" if line.weight == "major" else lines[-1].weight
                lines[-1] = Line(f"{lines[-1].text} {words}", lines[-1].side, weight)
            else:
                lines.append(replace(line, text=words))
            joins = True
    return lines


def _newsworthy(event: Event) -> bool:
    """Lost dice imply a hit, and a wreck implies lost dice."""
    if isinstance(event, Harmed):
        return bool(event.harm.left) and (event.harm.lost > 0 or event.cause == "aimed")
    return not isinstance(event, Hit) or event.critical or event.aim is None


def _side_at(narrator: Narrator, step: Step) -> int | None:
    return narrator.names.side_of(step.action.mech) if isinstance(step.action, Activate) else None


class RecapView:
    def __init__(self) -> None:
        self._stills = Stills()

    def draw(self, ui: Ui, room: Box, lines: Sequence[Line], *, titled: bool) -> None:
        """As many lines as fit, on the bottom of the room. Old ones go first, and major ones last."""
        if not (ui.painting and lines):
            return
        trimmings = 6 + 22 * titled
        kept = [(line, ui.text_height(line.text, room.w - 28, RECAP_TEXT) + 1) for line in lines]
        while len(kept) > 1 and trimmings + sum(height for _, height in kept) > room.h + 6:
            kept.remove(next((each for each in kept if each[0].weight != "major"), kept[0]))
        height = trimmings + sum(height for _, height in kept)
        box = Box(room.x, room.bottom - height, room.w, height)

        def draw() -> None:
            ui.plate(box, palette.PANEL, palette.RAISED, cut=6)
            inside = endless(box.inset(5, 3))
            if titled:
                ui.heading(inside.cut_top(21), "Just now", palette.MUTED, size=13)
            for line, height in kept:
                row = endless(inside.cut_top(height))
                _draw_emblem(ui, row.cut_left(18), line.side)
                colour = palette.ACCENT if line.weight == "major" else palette.STEEL_LIGHT
                ui.paragraph(row, line.text, colour, size=RECAP_TEXT)

        self._stills.paint(ui, "recap", box, kept, draw)


def _draw_emblem(ui: Ui, box: Box, side: int | None) -> None:
    if side is not None:
        ui.image(Box(box.x, box.y, 16, 20), emblem(side, ui.px(15)))


class LogScene(Scene):
    overlay = True

    def __init__(self, app: App, narrator: Narrator, steps: Sequence[Step]) -> None:
        super().__init__(app)
        self._lines = narrator.tell(event for step in steps for event in step.events)
        self._heights: dict[float, list[float]] = {}

    def draw(self, ui: Ui) -> None:
        body, buttons = dialog_frame(ui, "Battle log", 820, ui.screen.h - 220)
        with ui.scroll("lines", body, follow_end=True) as content:
            if ui.scale not in self._heights:
                self._heights[ui.scale] = [_height(ui, line, content.w) for line in self._lines]
            top, bottom = body.y, body.bottom
            for line, height in zip(self._lines, self._heights[ui.scale], strict=True):
                if top - height <= content.y <= bottom:
                    _draw_line(ui, Box(content.x, content.y, content.w, height), line)
                content.y += height
        if ui.focus_id is None:
            ui.focus("lines")
        close = ui.button("close", buttons.cut_right(180), "Close", kind="primary", key=pygame.K_ESCAPE)
        if close or ui.pressed(pygame.K_l):
            self.app.pop()


def _height(ui: Ui, line: Line, width: float) -> float:
    indent, _, lettering = LOOKS[line.weight]
    return ui.text_height(line.text, width - indent, TEXT, lettering) + SPACE_ABOVE.get(line.weight, 0)


def _draw_line(ui: Ui, box: Box, line: Line) -> None:
    indent, colour, lettering = LOOKS[line.weight]
    box.cut_top(SPACE_ABOVE.get(line.weight, 0))
    if line.weight == "round":
        ui.section(box, line.text)
        return
    _draw_emblem(ui, box.cut_left(indent), line.side if line.weight == "turn" else None)
    ui.paragraph(box, line.text, colour, size=TEXT, weight=lettering)
