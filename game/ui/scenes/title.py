"""The title screen."""

from pathlib import Path

import pygame

from dicemech.game.bots import DEFAULT_BOT
from dicemech.game.campaign import CampaignFile
from dicemech.game.content.saves import HUMAN, read_save
from dicemech.game.errors import InputError
from dicemech.game.ui import palette, routes, saving
from dicemech.game.ui.app import App
from dicemech.game.ui.art import title
from dicemech.game.ui.campaign_play import campaign_since
from dicemech.game.ui.dialogs import Message
from dicemech.game.ui.opening_saves import open_save
from dicemech.game.ui.players import PLAYERS, STRENGTHS
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.canvas import SMALL

from . import launch
from .saves import summary

DAWN_SECONDS = 0.3
MENU_WIDTH = 380
MENU_HEIGHT = 660
LARGE, MEDIUM, GAP = 62, 44, 8
BOT_PANEL = 96


class TitleScene(Scene):
    """The scenery is slow to draw, so when the game is `opening` it fades in after the menu."""

    def __init__(self, app: App, *, opening: bool = False) -> None:
        super().__init__(app)
        self._dawn = 0.0 if opening else 1.0
        self._painted = False
        self.unfinished: Path | None = None
        self._unfinished_note = ""
        self._campaign: CampaignFile | None = None

    def enter(self) -> None:
        self.unfinished = next(iter(saving.kept("autosaves")), None)
        self._campaign = campaign_since(saving.written_at(self.unfinished) if self.unfinished else 0)
        if self._campaign:
            progress = self._campaign.progress
            self.unfinished = self._campaign.path
            self._unfinished_note = (
                f"{progress.campaign.name}, {' v '.join(each.name for each in progress.players)}"
            )
        elif self.unfinished:
            try:
                self._unfinished_note = summary(read_save(self.unfinished))
            except InputError:
                self._unfinished_note = "The last autosave cannot be opened."

    @property
    def animating(self) -> bool:
        return self._dawn < 1

    def update(self, dt: float) -> None:
        if self._painted:
            self._dawn = min(1, self._dawn + min(dt, 1 / 30) / DAWN_SECONDS)

    def draw(self, ui: Ui) -> None:
        screen = ui.screen
        self._painted |= ui.painting
        if ui.painting and self._dawn:
            ui.image(screen, title.backdrop(*ui.surface.size))
            if self.animating:
                ui.fill(screen, palette.BACKDROP, 1 - self._dawn)
        height = MENU_HEIGHT if self.unfinished else MENU_HEIGHT - LARGE - GAP
        menu = Box(screen.w * 0.045, (screen.h - height) / 2, MENU_WIDTH, height)
        logo = menu.cut_top(82, gap=4)
        if ui.painting:
            ui.image(logo, title.logo(ui.px(logo.h)))
        ui.label(
            menu.cut_top(26, gap=16),
            "Your dice are your skill, and your armour.",
            palette.STEEL_LIGHT,
            align="centre",
        )
        self._draw_ways_to_play(ui, menu)
        self._draw_other_screens(ui, menu)

    def _draw_ways_to_play(self, ui: Ui, menu: Box) -> None:
        path = self.unfinished
        if path and _large_button(
            ui, menu.cut_top(LARGE, GAP), "continue", "play", "Continue", self._unfinished_note, first=True
        ):
            self._continue(path)
        box, note = menu.cut_top(LARGE, GAP), "Two friends, random squads and map"
        if _large_button(ui, box, "quick", "human", "Quick battle", note, first=not path):
            self._quick_battle(HUMAN)
        self._draw_bots(ui, menu.cut_top(BOT_PANEL, GAP))
        ways: list[tuple[str, str, str, routes.Route]] = [
            ("Scenarios", "zone", "Other ways to win", routes.Scenarios()),
            ("Campaign", "trophy", "Harm that lasts", routes.Campaigns()),
            ("Tutorial", "book", "The basics, quickly", routes.Tutorial()),
            ("Lessons", "spot", "A puzzle for a rule", routes.Lessons()),
        ]
        for (words, icon, note, route), box in zip(
            ways, menu.cut_grid(len(ways), 2, LARGE, GAP), strict=True
        ):
            if _large_button(ui, box, words.lower(), icon, words, note):
                self.app.push(route)

    def _draw_bots(self, ui: Ui, box: Box) -> None:
        ui.plate(box, palette.PANEL, palette.LINE)
        inside = box.inset(12, 9)
        ui.icon(inside.cut_left(30, gap=10), "bot", palette.ACCENT)
        ui.heading(inside.cut_top(25, gap=5), "Battle a bot", size=20)
        for bot, cell in zip(STRENGTHS, inside.columns(len(STRENGTHS), 6), strict=True):
            player = PLAYERS[bot]
            if ui.card("quick_bot" if bot == DEFAULT_BOT else f"quick_{bot}", cell, tip=player.note).clicked:
                self._quick_battle(bot)
            words = cell.centred(h=38)
            ui.label(words.cut_top(21), player.name, weight="semibold", align="centre")
            ui.label(words, player.level, palette.MUTED, size=SMALL, weight="medium", align="centre")

    def _draw_other_screens(self, ui: Ui, menu: Box) -> None:
        screens: list[tuple[str, str, str, routes.Route]] = [
            ("setup", "Custom battle", "weapon", routes.CustomBattle()),
            ("hangar", "Hangar", "repair", routes.Hangar()),
            ("load", "Load", "folder", routes.Load()),
            ("replays", "Replays", "skip_forward", routes.Load(replays=True)),
            ("packs", "Packs", "pack", routes.Packs()),
        ]
        cells = [*menu.cut_grid(2, 2, MEDIUM, GAP), *menu.cut_grid(3, 3, MEDIUM, GAP)]
        for (id, words, icon, route), box in zip(screens, cells, strict=True):
            if ui.button(id, box, words, icon=icon, align="left"):
                self.app.push(route)
        *cells, last = menu.cut_top(MEDIUM - 4).columns(4, 4)
        small: dict[str, routes.Route] = {
            "Rules": routes.Rules(),
            "Settings": routes.Settings(),
            "Credits": routes.Credits(),
        }
        for (words, route), box in zip(small.items(), cells, strict=True):
            if ui.button(words.lower(), box, words, kind="quiet"):
                self.app.push(route)
        if ui.button("quit", last, "Quit", kind="quiet"):
            self.app.quit()
        if ui.pressed(pygame.K_F1):
            self.app.push(routes.Rules())

    def _continue(self, path: Path) -> None:
        if self._campaign:
            self.app.push(routes.Campaign(self._campaign))
            return
        try:
            self.app.reset(*routes.into_battle(open_save(path, self.app.toast)))
        except InputError as error:
            words = f"{error}\n\nThe file has been left as it is. Your other battles are under Load."
            self.app.push(Message(self.app, "The autosave cannot be opened", words))

    def _quick_battle(self, opponent: str) -> None:
        try:
            self.app.reset(*routes.into_battle(launch.quick_battle(opponent)))
        except InputError as error:  # The user's own parts can stand in the way.
            self.app.push(Message(self.app, "The battle cannot start", str(error)))


def _large_button(ui: Ui, box: Box, id: str, icon: str, words: str, note: str, first: bool = False) -> bool:
    tip = note if ui.text_width(note, SMALL, "medium") > box.w - 64 else ""
    clicked = ui.button(id, box, " ", kind="primary" if first else "normal", default=first, tip=tip)
    ink, faint = (palette.INK, palette.RAISED) if first else (palette.TEXT, palette.MUTED)
    inside = box.inset(12, 9)
    ui.icon(inside.cut_left(30, gap=10), icon, palette.INK if first else palette.ACCENT)
    ui.heading(inside.cut_top(25), words, ink, size=20)
    ui.label(inside, note, faint, size=SMALL, weight="medium", smallest=12)
    return clicked
