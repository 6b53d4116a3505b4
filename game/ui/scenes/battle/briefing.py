"""A scenario's briefing: what each team needs, how, and how far it has got."""

from functools import partial

import pygame

from dicemech.game.battle.state import State
from dicemech.game.narration import Names, sentence
from dicemech.game.narration.briefing import WAY_ICONS, arrivals, other_endings, team_title
from dicemech.game.narration.objectives import ways_to_win
from dicemech.game.ui import palette
from dicemech.game.ui.app import App
from dicemech.game.ui.art.icons import emblem
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.scrolling import BAR_ROOM

from .fitting import endless, height_of, icon_line
from .notes import Note

WIDTH = 720
PADDING = 18
BUTTON = 36


def goal_notes(state: State, team: int) -> list[Note]:
    ways = ways_to_win(state, team)
    return [Note(WAY_ICONS[way.kind], f"{sentence(way.need)} {way.how}", palette.TEXT) for way in ways]


def draw_briefing(ui: Ui, room: Box, state: State, names: Names, closing: str, *, default: bool) -> bool:
    """A card in the middle of the room. Returns whether it was closed."""
    width, trimmings = min(WIDTH, room.w - 8), 2 * PADDING + BUTTON + 10
    draw = partial(_draw_inside, ui, state, names)
    height = min(room.h - 8 - trimmings, height_of(ui, width - 2 * PADDING - BAR_ROOM, draw) + 1)
    inside = ui.panel(room.centred(width, height + trimmings), padding=PADDING, border=palette.ACCENT)
    button = inside.cut_bottom(BUTTON, gap=10).cut_right(210)
    with ui.scroll("briefing:words", inside) as content:
        draw(content)
    return ui.button("briefing:close", button, closing, key=pygame.K_b, default=default, size=15)


def _draw_inside(ui: Ui, state: State, names: Names, box: Box) -> None:
    scenario = state.setup.scenario
    assert scenario
    ui.paragraph(box, scenario.name, palette.ACCENT, size=24, weight="heading", gap=2)
    ui.paragraph(box, scenario.briefing, size=16, gap=12)
    teams = sorted(set(state.setup.teams))
    columns = endless(box).columns(len(teams), gap=22)
    for team, column in zip(teams, columns, strict=True):
        _draw_team(ui, column, state, names, team)
    box.cut_top(max(column.y for column in columns) - box.y + 4)
    ui.paragraph(box, other_endings(state), palette.MUTED, size=14)


def _draw_team(ui: Ui, box: Box, state: State, names: Names, team: int) -> None:
    colour, title = palette.SIDE_COLOURS[team], endless(box)
    for side in state.setup.team_of(team):
        ui.image(title.cut_left(20, gap=4).cut_top(22), emblem(side, ui.px(20)))
    ui.paragraph(
        title, team_title(state, names, team), palette.lighten(colour, 0.35), size=16, weight="heading"
    )
    box.cut_top(title.y - box.y + 2)
    ui.fill(box.cut_top(2, gap=6), colour)
    for place, way in enumerate(ways_to_win(state, team)):
        lines = endless(box)
        ui.icon(lines.cut_left(18, gap=6).cut_top(21), WAY_ICONS[way.kind], palette.ACCENT)
        ui.paragraph(lines, "Or: " * bool(place) + sentence(way.need), size=16, weight="semibold")
        ui.paragraph(lines, way.how, palette.STEEL_LIGHT, size=14)
        if state.turn.round:
            ui.paragraph(lines, f"Now: {sentence(way.progress)}", palette.ACCENT, size=14, weight="medium")
        box.cut_top(lines.y - box.y + 6)
    for wave in arrivals(state, names, team):
        icon_line(ui, box, "arrival", wave, size=14)
    box.cut_top(4)


class BriefingScene(Scene):
    overlay = True

    def __init__(self, app: App, state: State, names: Names) -> None:
        super().__init__(app)
        self._state = state
        self._names = names

    def draw(self, ui: Ui) -> None:
        if draw_briefing(ui, ui.screen.inset(20), self._state, self._names, "Close", default=True):
            self.app.pop()
