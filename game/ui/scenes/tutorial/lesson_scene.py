"""The battle screen for one lesson: its goal, a hint on request, and the verdict."""

import pygame
from msgspec.structs import replace

from dicemech.game.battle.events import BattleEnded
from dicemech.game.errors import InputError
from dicemech.game.ui import palette, routes
from dicemech.game.ui.app import App
from dicemech.game.ui.widgets import Box, Ui

from ..battle import BattleScene
from ..battle.fitting import draw_fitted
from ..battle.intents import Proceed
from ..battle.layout import Layout
from ..battle.log import recap
from ..battle.panels.panel import Context, Intent, Panel
from ..battle.top_bar import draw_prompt
from .coach import draw_coach, draw_task
from .lesson_session import LessonSession
from .lessons import LESSONS
from .progress import mark_solved


class LessonScene(BattleScene):
    """It lies on top of the list of lessons."""

    session: LessonSession
    heading_height = 108

    def __init__(self, app: App, id: str, hinted: bool = False) -> None:
        self.lesson = LESSONS[id]
        self._hinted = hinted
        self._place = list(LESSONS).index(id)
        self._following = list(LESSONS)[self._place + 1 :]
        super().__init__(app, LessonSession(self.lesson))

    def begin(self) -> None:
        """The player always goes first, so the roll for initiative is not shown."""
        self.carry_on()

    def carry_on(self) -> None:
        solved = self.session.solved
        if not (solved or self.battle.outcome):
            super().carry_on()
            return
        # Who won the one-round battle is beside the point.
        *earlier, last = self.battle.steps
        events = tuple(event for event in last.events if not isinstance(event, BattleEnded))
        self.recap = recap(self.narrator, [*earlier, replace(last, events=events)], 0)
        self.app.sound.play("victory" if solved else "deny")
        onward = "Next lesson" if self._following else "Finish"
        self.open(Verdict(self.context(), solved, onward if solved else "Try again"))
        if solved:
            try:
                mark_solved(self.lesson.id)
            except InputError as error:
                self.app.toast(f"{error} This lesson is not marked as solved.", tone="danger")

    def proceed(self) -> None:
        if not self.session.solved:
            self._retry()
        elif self._following:
            self.app.replace(routes.Lesson(self._following[0]))
        else:
            self.app.pop()

    def _retry(self) -> None:
        self.app.replace(routes.Lesson(self.lesson.id, self._hinted))

    def draw_panel(self, ui: Ui, layout: Layout) -> None:
        lesson, over = self.lesson, isinstance(self.panel, Verdict)
        solved = over and self.session.solved
        colour = palette.GOOD if solved else palette.ACCENT
        inside = draw_coach(ui, layout.heading, lesson.title, f"{self._place + 1} of {len(LESSONS)}", colour)
        hint, retry = inside.cut_right(112, gap=10).inset(0, 6).rows(2, gap=6)
        if not solved and ui.button("hint", hint, "Hint", key=pygame.K_h, selected=self._hinted, size=14):
            self._hinted = not self._hinted
        if ui.button("retry", retry, "Restart", key=pygame.K_t, size=14):
            self._retry()
        if solved:
            draw_task(ui, inside.cut_top(28), "Solved", "check", colour)
            draw_fitted(ui, inside, lesson.why, size=17)
        else:
            goal = f"Not this time. {lesson.goal.words}" if over else lesson.goal.words
            draw_task(ui, inside.cut_top(26), goal, "close" if over else "play")
            draw_fitted(ui, inside.cut_bottom(22), lesson.dice_words, palette.STEEL_LIGHT, size=14)
            draw_fitted(ui, inside, f"Hint: {lesson.hint}" if self._hinted else lesson.rule, size=16)
        super().draw_panel(ui, layout)

    def draw_menu_button(self, ui: Ui, box: Box) -> None:
        if ui.button("leave", box, "Lessons", icon="menu", size=14):
            self.open_menu()

    def open_menu(self) -> None:
        self.app.pop()


class Verdict(Panel):
    def __init__(self, context: Context, solved: bool, button: str) -> None:
        super().__init__(context)
        self._prompt = ("Solved", "") if solved else ("Not solved", "Try again, or take a hint.")
        self._button = button

    def draw(self, ui: Ui, layout: Layout) -> Intent | None:
        draw_prompt(ui, layout.bar, None, *self._prompt)
        box = layout.dock.cut_bottom(52, gap=4)
        done = ui.button("continue", box, self._button, kind="primary", key=pygame.K_RETURN, default=True)
        return Proceed() if done else None
