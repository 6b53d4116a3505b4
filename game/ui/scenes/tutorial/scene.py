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
from ..battle.fitting import draw_fitted, endless
from ..battle.hover_info import HoverInfo
from ..battle.intents import Proceed
from ..battle.layout import Layout
from ..battle.panels.panel import Context, Intent, Panel
from ..battle.playback import Tray
from ..battle.top_bar import draw_prompt
from ..effect_chips import draw_chips, part_chips
from .course import LESSONS, Lesson
from .session import TutorialSession

SPOKEN = [lesson for lesson in LESSONS if lesson.words]


class TutorialScene(BattleScene):
    session: TutorialSession
    heading_height = 92
    ends_activations = False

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

    @property
    def shown_tray(self) -> Tray | None:
        """The dice give way to the chain that a lesson shows."""
        return None if self.panel and self.lesson.exhibit else super().shown_tray

    def proceed(self) -> None:
        if self.lesson is LESSONS[-1]:
            self.app.reset(routes.Title())
        else:
            self.session.turn_page()
            self.carry_on()

    def draw_panel(self, ui: Ui, layout: Layout) -> None:
        lesson, box = self._shown, layout.heading.cut_top(self.heading_height - 4)
        ui.plate(box, palette.mix(palette.PANEL, palette.ACCENT, 0.07), palette.ACCENT, width=2, cut=12)
        inside = box.inset(14, 6)
        left = inside.cut_left(170, gap=10)
        progress = f"{SPOKEN.index(lesson) + 1} of {len(SPOKEN)}"
        ui.label(left.cut_bottom(24), progress, palette.MUTED, size=14)
        draw_fitted(ui, left, lesson.title, palette.ACCENT, size=19, weight="heading")
        task = inside.cut_bottom(24)
        draw_fitted(ui, inside, lesson.words, size=16)
        if self.panel:
            ui.icon(task.cut_left(16, gap=6), "play", palette.ACCENT)
            draw_fitted(ui, task, lesson.task, palette.ACCENT, size=16, weight="bold")
        super().draw_panel(ui, layout)

    def info(self, attended: str | None) -> HoverInfo:
        info = super().info(attended)
        info.marks.beacon = self._goal() if self.panel and not self.modal else None
        return info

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
        self._exhibit = lesson.exhibit and self.anchor(self.state.mechs[lesson.exhibit[0]].cell)

    def draw(self, ui: Ui, layout: Layout) -> Intent | None:
        words = "Finish" if self._lesson is LESSONS[-1] else "Continue"
        draw_prompt(ui, layout.bar, None, "Tutorial", f"Read on, then {words.lower()}.")
        if self._exhibit and self._lesson.exhibit:
            box = self._exhibit.box(ui, 330, 132)
            self._exhibit.draw_plate(ui, box, palette.ACCENT)
            mech, slot = self._lesson.exhibit
            self._draw_exhibit(ui, box.inset(12, 8), self.state.mechs[mech], slot)
        button = layout.dock.cut_bottom(52, gap=4)
        done = ui.button("continue", button, words, kind="primary", key=pygame.K_RETURN, default=True)
        return Proceed() if done else None

    def _draw_exhibit(self, ui: Ui, box: Box, mech: Mech, slot: Slot) -> None:
        title, name = box.cut_top(28), self.names.owned(mech.id, slot)
        ui.heading(title.cut_left(ui.text_width(name, 18, "heading"), gap=10), name, size=18)
        draw_chips(ui, title, part_chips(mech.loadout.parts[slot], self.state.ruleset, mech.chain(slot).top))
        draw_chain(ui, box.cut_top(62), mech, slot, 54)
        chain = mech.chain(slot)
        words = f"Skill: it rolls a d{chain.top}. Health: {count(len(chain), 'die', 'dice')} left."
        ui.paragraph(endless(box), words, palette.STEEL_LIGHT, size=15)
