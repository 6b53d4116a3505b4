"""A campaign's screen: whatever comes next in it, its battles so far, and its rules."""

from collections.abc import Callable
from functools import partial

import pygame

from dicemech.game.campaign import CampaignFile, Choice, Progress, standing
from dicemech.game.content.saves import Save
from dicemech.game.errors import InputError
from dicemech.game.ui import palette, routes
from dicemech.game.ui.app import App
from dicemech.game.ui.campaign_play import CampaignPlay
from dicemech.game.ui.campaign_session import CampaignSession, battle_path
from dicemech.game.ui.dialogs import Confirm, Message
from dicemech.game.ui.opening_saves import open_save
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.widgets import Box, Ui

from .battles import HistoryPage, NextBattlePage, PickPage
from .fight import CampaignBattleScene
from .pieces import GAP, draw_rules
from .refit import RefitPage

NEXT, BATTLES, RULES = "Next", "Battles", "Rules"


class CampaignScene(Scene):
    def __init__(self, app: App, file: CampaignFile) -> None:
        super().__init__(app)
        self.play = CampaignPlay(file)
        self.tab = NEXT
        self._next: PickPage | RefitPage | NextBattlePage | None = None
        self._shown: object = None

    @property
    def progress(self) -> Progress:
        return self.play.progress

    def enter(self) -> None:
        self._attempt(self.play.catch_up)

    def _attempt(self, change: Callable[[], None]) -> None:
        try:
            change()
        except InputError as error:
            self.app.toast(str(error), "danger")
        self._turn_page()

    def _turn_page(self) -> None:
        progress = self.progress
        side = progress.to_act
        if self._shown != (shown := (len(progress.results), progress.phase, side)):
            self._shown, self.ui.focus_id = shown, None
            self.tab = BATTLES if progress.phase == "over" else NEXT
        if side is not None:
            take = partial(self._take, side)
            picking = progress.phase == "pick"
            self._next = PickPage(progress, take) if picking else RefitPage(self.app, progress, side, take)
        elif progress.phase == "battle":
            begun = battle_path(self.play.file).exists()
            self._next = NextBattlePage(progress, self.play.reports, begun, self._start)
        else:
            self._next = None

    def _take(self, side: int, *choices: Choice) -> None:
        self._attempt(partial(self.play.choose, side, *choices))

    def draw(self, ui: Ui) -> None:
        progress, page = self.progress, self._next
        body, footer = ui.page("")
        self._draw_header(ui, Box(body.x, 0, body.w, 68))
        if ui.button(
            "back", footer.cut_left(140, GAP), "Leave", key=pygame.K_ESCAPE, tip="It is saved as it stands."
        ):
            self.back()
        if self.tab == RULES:
            with ui.scroll("rules", ui.panel(body, padding=24)) as content:
                ui.paragraph(content, progress.campaign.briefing, size=19, gap=20)
                draw_rules(ui, content, progress.campaign, 18)
        elif self.tab == BATTLES or page is None:
            HistoryPage(progress, self._watch, self._show_results).draw(ui, body, footer)
        else:
            if isinstance(page, RefitPage):
                why_not = "" if self.play.can_undo else "There is no choice to undo."
                if ui.button(
                    "undo", footer.cut_left(140, GAP), "Undo", icon="undo", key=pygame.K_u, why_not=why_not
                ):
                    self._attempt(self.play.undo)
            page.draw(ui, body, footer)

    def _draw_header(self, ui: Ui, box: Box) -> None:
        name = self.progress.campaign.name
        tabs = (NEXT, BATTLES, RULES) if self._next else (BATTLES, RULES)
        self.tab = ui.tabs("tab", box.cut_right(100 * len(tabs), 20).centred(h=40), tabs, self.tab)
        title = box.cut_left(min(box.w * 0.45, ui.text_width(name, 28, "heading")), gap=20)
        ui.label(title, name, size=28, weight="heading", smallest=14)
        ui.fill(Box(title.x, box.bottom - 3, title.w, 3), palette.ACCENT)
        ui.label(box.moved(0, 3), standing(self.progress), palette.STEEL_LIGHT, smallest=12)

    def _start(self) -> None:
        play = self.play
        self._attempt(play.catch_up)
        if play.progress.phase == "battle" and play.finished is None:
            self._attempt(play.muster)
        if play.file.progress.phase != "battle" or play.finished:
            return
        try:
            session = CampaignSession(play.file, partial(self.app.toast, tone="danger"))
        except InputError as error:
            words = f"{error}\n\nThe battle can begin again from its start. The file will be kept."
            self.app.push(
                Confirm(
                    self.app,
                    "The battle cannot be opened",
                    words,
                    "Begin again",
                    self._begin_again,
                    danger=True,
                )
            )
        else:
            self.app.push(CampaignBattleScene(self.app, play, session))

    def _begin_again(self) -> None:
        path = battle_path(self.play.file)
        try:
            path.replace(path.with_suffix(".unreadable"))
        except OSError as error:
            self.app.toast(f"{path} could not be moved: {error.strerror}.", "danger")
        else:
            self._start()

    def _watch(self, number: int) -> None:
        if save := self._battle(number):
            self.app.push(routes.Replay(save))

    def _show_results(self, number: int) -> None:
        if save := self._battle(number):
            self.app.push(routes.Results(save, standing(self.progress)))

    def _battle(self, number: int) -> Save | None:
        try:
            return open_save(self.play.file.replay_path(number), self.app.toast)
        except InputError as error:
            self.app.push(Message(self.app, "This battle cannot be opened", f"{error}\n\nIts result stands."))
            return None
