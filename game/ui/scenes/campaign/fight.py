"""The battle screen in a campaign, and its list of what could be salvaged."""

import pygame

from dicemech.game.battle.mech import Mech
from dicemech.game.battle.state import State
from dicemech.game.campaign import rules_words, standing
from dicemech.game.campaign.force import dice_price
from dicemech.game.errors import InputError
from dicemech.game.narration import Names
from dicemech.game.ui import palette, routes
from dicemech.game.ui.app import App
from dicemech.game.ui.campaign_play import CampaignPlay
from dicemech.game.ui.campaign_session import CampaignSession
from dicemech.game.ui.dialogs import PADDING, dialog_frame
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.canvas import SMALL

from ..battle import BattleScene
from ..battle.layout import Layout
from ..portraits import draw_emblem, draw_mech, figure_of
from .pieces import draw_worn_chain

WIDTH = 1120
PART_ROW = 24


class CampaignBattleScene(BattleScene):
    """It lies on top of its campaign's screen."""

    session: CampaignSession

    def __init__(self, app: App, play: CampaignPlay, session: CampaignSession) -> None:
        self._campaign = play
        super().__init__(app, session)

    def draw_panel(self, ui: Ui, layout: Layout) -> None:
        tip = "What each mech would leave to its enemy, if it were put out now"
        if ui.button("salvage", layout.bar.cut_right(84, gap=4), "Salvage", size=14, key=pygame.K_v, tip=tip):
            progress = self._campaign.progress
            rule = dict(rules_words(progress.campaign))["Salvage"]
            if len(progress.results) + 1 == len(progress.campaign.stages):
                rule = "This is the campaign's last battle, so there is no use for salvage."
            self.app.push(SalvageList(self.app, self.playback.state, rule))
        super().draw_panel(ui, layout)

    def proceed(self) -> None:
        play, save = self._campaign, self.session.save()
        self.session.close()
        if self.session.overtaken:
            self.app.pop()
            return
        play.finished = save
        try:
            play.catch_up()
        except InputError as error:
            self.app.toast(str(error), "danger")
        self.app.replace(routes.Results(save, standing(play.progress)))


class SalvageList(Scene):
    overlay = True

    def __init__(self, app: App, state: State, rule: str) -> None:
        super().__init__(app)
        self._state, self._rule, self._names = state, rule, Names(state.setup)
        # A scenario's own mechs come after the squads, and belong to no force.
        in_squads = sum(len(side.squad.mechs) for side in state.setup.sides)
        self._mechs = [
            [mech for mech in state.by_id.values() if mech.side == side and mech.id <= in_squads]
            for side in (0, 1)
        ]

    def draw(self, ui: Ui) -> None:
        rule = ui.text_height(self._rule, WIDTH - 2 * PADDING, 16) + 10
        needed = max(sum(_height(mech) + 6 for mech in mechs) for mechs in self._mechs)
        body, buttons = dialog_frame(ui, "Salvage", WIDTH, min(ui.screen.h - 212, rule + 36 + needed))
        ui.paragraph(body, self._rule, palette.STEEL_LIGHT, size=16, gap=10)
        for side, column in enumerate(body.columns(2, 12)):
            row = column.cut_top(28, gap=6)
            draw_emblem(ui, row.cut_left(22, gap=8), side, 22)
            ui.label(row, f"{self._names.sides[side]} could take", size=18, weight="heading", smallest=11)
            with ui.scroll(f"side:{side}", column) as content:
                for mech in self._mechs[1 - side]:
                    self._draw_mech(ui, content.cut_top(_height(mech), gap=6), mech)
        if ui.button("ok", buttons.cut_right(160), "Close", kind="primary", default=True, key=pygame.K_v):
            self.app.pop()

    def _draw_mech(self, ui: Ui, box: Box, mech: Mech) -> None:
        ui.plate(box, palette.BACKDROP, cut=6)
        inside = box.inset(8, 5)
        draw_mech(ui, inside.cut_left(64, gap=14), figure_of(mech.design, mech.side, mech))
        fate = " (put out)" if mech.status.wrecked else " (has left the board)" if mech.status.escaped else ""
        ui.label(inside.cut_top(PART_ROW), mech.design.name + fate, size=16, weight="semibold", smallest=10)
        for slot, part in mech.design.parts.items():
            if slot not in ("core", "mobility"):
                row, left = inside.cut_top(PART_ROW), mech.chain(slot)
                worth = f"Sells for {dice_price(part, left, self._state.ruleset)}" if left else "Wrecked"
                ink = palette.ACCENT if left else palette.MUTED
                ui.label(row.cut_right(92), worth, ink, size=SMALL, align="right")
                ui.label(row.cut_left(130, gap=6), part.name, palette.STEEL_LIGHT, size=SMALL, smallest=10)
                draw_worn_chain(ui, row, part.chain, left)


def _height(mech: Mech) -> float:
    return 10 + PART_ROW * (3 + len(mech.design.extras))
