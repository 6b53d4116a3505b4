"""The list of lessons, with a tick on each that is solved."""

import pygame

from dicemech.game.errors import InputError
from dicemech.game.ui import palette, routes
from dicemech.game.ui.app import App
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.widgets import Box, Ui

from ..portraits import draw_problem
from .lesson import Lesson
from .lessons import GROUPS, LESSONS
from .progress import PROGRESS

ACROSS = 4
CARD, GAP = 60, 8


class LessonListScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._solved: set[str] = set()
        self._problem = ""

    def enter(self) -> None:
        try:
            self._solved, self._problem = set(PROGRESS.read().solved) & set(LESSONS), ""
        except InputError as error:
            self._solved, self._problem = set(), f"{error} Solved lessons are not marked until then."

    def draw(self, ui: Ui) -> None:
        subtitle = f"One small puzzle each, in any order. {len(self._solved)} of {len(LESSONS)} solved."
        body, footer = ui.page("Lessons", subtitle, width=1100)
        for title, lessons in GROUPS.items():
            ui.section(body.cut_top(28, gap=6), title)
            for lesson, box in zip(lessons, body.cut_grid(len(lessons), ACROSS, CARD, GAP), strict=True):
                self._draw_card(ui, box, lesson)
            body.cut_top(GAP)
        following = next((lesson for lesson in LESSONS.values() if lesson.id not in self._solved), None)
        if ui.button(
            "back", footer.cut_left(160, gap=16), "Back", key=pygame.K_ESCAPE, default=not following
        ):
            self.app.pop()
        if following and ui.button(
            "next", footer.cut_right(260, gap=16), f"Play: {following.title}", kind="primary", default=True
        ):
            self.app.push(routes.Lesson(following.id))
        if self._problem:
            draw_problem(ui, footer.inset(0, -12), self._problem, middle=True)

    def _draw_card(self, ui: Ui, box: Box, lesson: Lesson) -> None:
        if ui.card(f"lesson:{lesson.id}", box).clicked:
            self.app.push(routes.Lesson(lesson.id))
        inside, solved = box.inset(14, 0), lesson.id in self._solved
        ui.icon(inside.cut_left(26, gap=12), lesson.icon, palette.GOOD if solved else palette.ACCENT)
        if solved:
            ui.label(inside.cut_right(46), "Solved", palette.GOOD, size=13, weight="semibold")
            ui.icon(inside.cut_right(18, gap=4), "check", palette.GOOD, size=14)
        ui.heading(inside, lesson.title, size=18)
