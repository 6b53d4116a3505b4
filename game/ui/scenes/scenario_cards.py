"""A scenario as the menus show it: its picture, its briefing and what each team needs."""

import pygame
from cachetools import LRUCache

from dicemech.game.battle.objective import team_objectives
from dicemech.game.battle.setup import Setup
from dicemech.game.content.tiled import MapPicture
from dicemech.game.narration import listed
from dicemech.game.narration.objectives import how, needs
from dicemech.game.ui import palette
from dicemech.game.ui.art.scenario_picture import scenario_picture
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.canvas import SMALL
from dicemech.game.ui.widgets.scrolling import BAR_ROOM

from .portraits import draw_problem


class ScenarioPictures:
    """They are slow to draw, so they are kept."""

    def __init__(self) -> None:
        # The setup is held beside its picture, so that no other can take its id.
        self._kept: LRUCache[tuple[int, tuple[int, int]], tuple[Setup, pygame.Surface]] = LRUCache(48)

    def draw(self, ui: Ui, box: Box, setup: Setup, art: MapPicture) -> None:
        if ui.painting and ui.visible(box):
            room = ui.px(box.w), ui.px(box.h)
            key = id(setup), room
            if key not in self._kept:
                self._kept[key] = setup, scenario_picture(setup, art, room)
            ui.image(box, self._kept[key][1])


def draw_briefing(ui: Ui, box: Box, words: str) -> None:
    """Cut from the top of the box. A long one scrolls."""
    height = min(box.h * 0.4, ui.text_height(words, box.w - BAR_ROOM, 16) + 1)
    with ui.scroll("briefing", box.cut_top(height, gap=10)) as content:
        ui.paragraph(content, words, palette.STEEL_LIGHT, size=16)


def draw_unusable(ui: Ui, box: Box, heading: str, problem: str) -> None:
    ui.heading(box.cut_top(40, gap=8), heading, size=22)
    with ui.scroll("problem", box) as content:
        draw_problem(ui, content.cut_top(ui.text_height(problem, content.w - 28, SMALL)), problem)


def draw_needs(ui: Ui, box: Box, setup: Setup, team: int, *, explain: bool = True) -> None:
    """Cut from the top of the box."""
    for number, words in enumerate(needs(setup, team)):
        ui.paragraph(box, f"{'Or: ' * bool(number)}{words}.", size=16, weight="semibold", gap=2)
    if explain:
        rules = dict.fromkeys(how(each) for each in team_objectives(setup, team))
        for words in rules:
            ui.paragraph(box, words, palette.MUTED, size=SMALL, gap=2)


def reinforcement_words(setup: Setup, side: int) -> list[str]:
    late = [each for each in setup.scenario.reinforcements if each.side == side] if setup.scenario else []
    return [
        f"In round {number}: {listed(each.design.name for each in late if each.round == number)}."
        for number in sorted({each.round for each in late})
    ]
