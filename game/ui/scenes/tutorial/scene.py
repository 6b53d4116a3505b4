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
from ..battle.log import recap
from ..battle.panels.panel import Context, Intent, Panel
from ..battle.playback import Tray
from ..battle.top_bar import draw_prompt
from ..effect_chips import draw_chips, part_chips
from .coach import draw_coach, draw_task
from .course import PAGES, Page
from .session import TutorialSession

SPOKEN = [page for page in PAGES if page.words]


class TutorialScene(BattleScene):
    session: TutorialSession
    heading_height = 92
    ends_activations = False

    def __init__(self, app: App) -> None:
        self._shown = PAGES[0]
        super().__init__(app, TutorialSession())

    @property
    def page(self) -> Page:
        return self.session.page

    def begin(self) -> None:
        """The first roll for initiative goes unseen: there is enough to take in."""
        self.carry_on()

    def carry_on(self) -> None:
        page = self.page
        self._shown = page if page.words else self._shown
        if page.action is None:
            self.recap = recap(self.narrator, self.battle.steps)
            self.open(Reading(self.context(), page))
        else:
            super().carry_on()

    @property
    def shown_tray(self) -> Tray | None:
        """The dice give way to the chain that a page shows."""
        return None if self.panel and self.page.exhibit else super().shown_tray

    def proceed(self) -> None:
        if self.page is PAGES[-1]:
            self.app.reset(routes.Title(), routes.Lessons())
        else:
            self.session.turn_page()
            self.carry_on()

    def draw_panel(self, ui: Ui, layout: Layout) -> None:
        page = self._shown
        inside = draw_coach(ui, layout.heading, page.title, f"{SPOKEN.index(page) + 1} of {len(SPOKEN)}")
        task = inside.cut_bottom(24)
        draw_fitted(ui, inside, page.words, size=16)
        if self.panel:
            draw_task(ui, task, page.task)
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
        found = (region.rect for region in ui.regions if region.id and region.id == self.page.spotlight)
        return next((Box(*(length / ui.scale for length in rect)) for rect in found), None)

    def _goal(self) -> Cell | None:
        match self.page.action:
            case Move(cell):
                return cell
            case Activate(mech) | Attack(target=mech):
                return self.battle.state.mechs[mech].cell
        return None

    def draw_menu_button(self, ui: Ui, box: Box) -> None:
        if ui.button("leave", box, "Leave", icon="close", size=14):
            self.open_menu()

    def open_menu(self) -> None:
        if self.page is PAGES[-1]:
            self.app.reset(routes.Title())
            return
        words = "You can start it again from the title screen."
        self.app.push(
            Confirm(self.app, "Leave the tutorial?", words, "Leave", lambda: self.app.reset(routes.Title()))
        )


class Reading(Panel):
    def __init__(self, context: Context, page: Page) -> None:
        super().__init__(context)
        self._page = page
        self._exhibit = page.exhibit and self.anchor(self.state.mechs[page.exhibit[0]].cell)

    def draw(self, ui: Ui, layout: Layout) -> Intent | None:
        words = "Lessons" if self._page is PAGES[-1] else "Continue"
        draw_prompt(ui, layout.bar, None, "Tutorial", f"Read on, then choose {words}.")
        if self._exhibit and self._page.exhibit:
            box = self._exhibit.box(ui, 330, 132)
            self._exhibit.draw_plate(ui, box, palette.ACCENT)
            mech, slot = self._page.exhibit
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
