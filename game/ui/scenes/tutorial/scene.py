"""The battle screen with a coach above the board."""

import pygame

from dicemech.game.battle.actions import Activate, Attack, Move
from dicemech.game.battle.board import Cell
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.squad import Slot
from dicemech.game.narration import count
from dicemech.game.ui import palette, routes
from dicemech.game.ui.app import App
from dicemech.game.ui.dialogs import Confirm
from dicemech.game.ui.widgets import Box, Ui

from ..battle import BattleScene
from ..battle.chains import draw_chain
from ..battle.intents import Proceed
from ..battle.log import draw_recap, recap
from ..battle.marks import Marks
from ..battle.panels.panel import Context, Drawn, Panel
from ..battle.tray import CLOSE_UP_WIDTH
from ..effect_chips import draw_chips, part_chips
from .course import LESSONS, Lesson
from .session import TutorialSession

SPOKEN = [lesson for lesson in LESSONS if lesson.words]


class TutorialScene(BattleScene):
    session: TutorialSession

    def __init__(self, app: App) -> None:
        self._shown = LESSONS[0]
        super().__init__(app, TutorialSession())

    @property
    def lesson(self) -> Lesson:
        return self.session.lesson

    def begin(self) -> None:
        """The first roll for initiative goes unseen: there is enough to take in."""
        self.carry_on()

    def carry_on(self) -> None:
        lesson = self.lesson
        self._shown = lesson if lesson.words else self._shown
        if lesson.action is None:
            self.open(Reading(self.context(), lesson))
        else:
            super().carry_on()

    def proceed(self) -> None:
        if self.lesson is LESSONS[-1]:
            self.app.reset(routes.Title())
        else:
            self.session.turn_page()
            self.carry_on()

    def draw_above_board(self, ui: Ui, room: Box) -> None:
        lesson, box = self._shown, room.cut_top(116, gap=14)
        ui.plate(box, palette.mix(palette.PANEL, palette.ACCENT, 0.07), palette.ACCENT, width=2, cut=12)
        inside = box.inset(16, 9)
        top = inside.cut_top(26, gap=1)
        progress = f"{SPOKEN.index(lesson) + 1} of {len(SPOKEN)}"
        ui.label(top.cut_right(80), progress, palette.MUTED, size=14, align="right")
        ui.heading(top, lesson.title, palette.ACCENT, size=20)
        task = inside.cut_bottom(24)
        ui.paragraph(inside, lesson.words, size=16)
        if self.panel:
            ui.icon(task.cut_left(16, gap=6), "play", palette.ACCENT)
            ui.label(task, lesson.task, palette.ACCENT, size=16, weight="bold")

    def draw_action_bar(self, ui: Ui, box: Box) -> Marks:
        marks = super().draw_action_bar(ui, box)
        if self.panel and not self._spotlit(ui):
            marks.beacon = self._goal()
        return marks

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        if self.panel and (box := self._spotlit(ui)):
            ui.plate(box.inset(-3), None, palette.ACCENT, width=3, cut=10)

    def _spotlit(self, ui: Ui) -> Box | None:
        found = (region.rect for region in ui.regions if region.id and region.id == self.lesson.spotlight)
        return next((Box(*(length / ui.scale for length in rect)) for rect in found), None)

    def _goal(self) -> Cell | None:
        match self.lesson.action:
            case Move(cell):
                return cell
            case Activate(mech) | Attack(target=mech):
                return self.battle.state.mechs[mech].cell
        return None

    def draw_menu_button(self, ui: Ui, box: Box) -> None:
        if ui.button("leave", box, "Leave", icon="close", size=14):
            self.open_menu()

    def open_menu(self) -> None:
        words = "You can start it again from the title screen."
        self.app.push(
            Confirm(self.app, "Leave the tutorial?", words, "Leave", lambda: self.app.reset(routes.Title()))
        )


class Reading(Panel):
    def __init__(self, context: Context, lesson: Lesson) -> None:
        super().__init__(context)
        self._lesson = lesson
        self._recap = recap(context.narrator, context.steps)

    def draw(self, ui: Ui, box: Box, pointed: Cell | None) -> Drawn:
        words = "Finish" if self._lesson is LESSONS[-1] else "Continue"
        button = box.cut_right(220, gap=16).centred(h=56)
        done = ui.button("continue", button, words, kind="primary", key=pygame.K_RETURN, default=True)
        if exhibit := self._lesson.exhibit:
            self._draw_exhibit(ui, box, self.state.mechs[exhibit[0]], exhibit[1])
        else:
            ui.section(box.cut_top(24, gap=6), "Just now")
            draw_recap(ui, box, self._recap, 15)
        return Drawn(intent=Proceed() if done else None)

    def _draw_exhibit(self, ui: Ui, box: Box, mech: Mech, slot: Slot) -> None:
        self.context.tray.close_up(ui, box.cut_left(CLOSE_UP_WIDTH, gap=20), mech, slot, facing_left=True)
        title, name = box.cut_top(40), self.names.owned(mech.id, slot)
        ui.heading(title.cut_left(ui.text_width(name, 20, "heading"), gap=14), name, size=20)
        draw_chips(ui, title, part_chips(mech.loadout.parts[slot], self.state.ruleset, mech.chain(slot).top))
        draw_chain(ui, box.cut_top(84), mech, slot, 68)
        chain = mech.chain(slot)
        words = f"Skill: it rolls a d{chain.top}. Health: {count(len(chain), 'die', 'dice')} left."
        ui.label(box.cut_top(36), words, palette.STEEL_LIGHT)
