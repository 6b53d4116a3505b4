"""A dialog that lists some of a side's choices, each with what it would do and cost."""

from collections.abc import Callable, Sequence

import pygame

from dicemech.game.campaign import Choice, Fit, Machine, Offer, Progress, Replace
from dicemech.game.narration import describe
from dicemech.game.ui import palette
from dicemech.game.ui.app import App
from dicemech.game.ui.dialogs import PADDING, dialog_frame
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.canvas import SMALL
from dicemech.game.ui.widgets.scrolling import BAR_ROOM

from ..portraits import draw_chain, draw_mech
from ..squad_cards import armament
from .pieces import colour_of, machine_figure

WIDTH = 820
PICTURE = 68
PRICE = 96
ARMS = 44
TEXT_WIDTH = WIDTH - 2 * PADDING - BAR_ROOM - PICTURE - PRICE - 44


class OfferList(Scene):
    """Its rows have the ids `offer:0` and so on."""

    overlay = True

    def __init__(
        self,
        app: App,
        title: str,
        note: str,
        progress: Progress,
        side: int,
        offers: Sequence[Offer],
        take: Callable[[Choice], None],
    ) -> None:
        super().__init__(app)
        self.offers = offers
        self._title, self._note, self._take = title, note, take
        self._funds, self._colour = progress.forces[side].funds, colour_of(progress, side)
        self._mechs = [_mech_after(progress, side, each.choice) for each in offers]
        self._ruleset = progress.campaign.ruleset
        self._arms = [
            armament(mech.design) if mech and isinstance(each.choice, Replace) else []
            for each, mech in zip(offers, self._mechs, strict=True)
        ]
        self.ui.focus("offer:0")

    def draw(self, ui: Ui) -> None:
        heights = [
            max(
                PICTURE,
                38
                + ui.text_height(each.detail, TEXT_WIDTH, SMALL)
                + 20 * bool(each.refusal)
                + ARMS * bool(arms),
            )
            for each, arms in zip(self.offers, self._arms, strict=True)
        ]
        note = ui.text_height(self._note, WIDTH - 2 * PADDING, 15) + 10
        height = min(ui.screen.h - 212, note + sum(heights) + 6 * len(heights))
        body, buttons = dialog_frame(ui, self._title, WIDTH, height)
        ui.paragraph(body, self._note, palette.STEEL_LIGHT, size=15, gap=10)
        with ui.scroll("offers", body) as content:
            for number, row_height in enumerate(heights):
                self._draw_offer(ui, content.cut_top(row_height, gap=6), number)
        if ui.button("cancel", buttons.cut_left(160), "Cancel", key=pygame.K_ESCAPE):
            self.app.pop()
        ui.label(buttons, f"Your funds: {self._funds}", palette.ACCENT, weight="semibold", align="right")

    def _draw_offer(self, ui: Ui, box: Box, number: int) -> None:
        offer, mech = self.offers[number], self._mechs[number]
        arms = self._arms[number]
        tip = "\n".join(f"{part.name}: {describe(part, self._ruleset)}" for part in arms)
        if ui.card(f"offer:{number}", box, tip=tip, why_not=offer.refusal).clicked:
            self.app.pop()
            self._take(offer.choice)
        inside = box.inset(10, 6)
        picture = inside.cut_left(PICTURE, gap=14).centred(h=min(inside.h, PICTURE))
        if mech:
            draw_mech(ui, picture, machine_figure(mech, self._colour))
        else:
            ui.icon(picture, "advantage", palette.ACCENT, size=32)
        cost = f"Costs {offer.price}" if offer.price else "Free"
        ui.label(inside.cut_right(PRICE, gap=10), cost, palette.ACCENT, weight="semibold", align="right")
        ui.label(inside.cut_top(25), offer.label, weight="semibold", smallest=11)
        cells = inside.cut_top(ARMS * bool(arms)).columns(max(4, len(arms)), 8)
        for part, cell in zip(arms, cells, strict=False):
            ui.label(cell.cut_top(18), part.name, size=SMALL, weight="medium", smallest=10)
            draw_chain(ui, cell.cut_top(22), part.chain, 20)
        ui.paragraph(inside, offer.detail, palette.STEEL_LIGHT, size=SMALL)
        ui.label(inside, offer.refusal, palette.lighten(palette.DANGER, 0.4), size=SMALL, smallest=10)


def _mech_after(progress: Progress, side: int, choice: Choice) -> Machine | None:
    force = progress.forces[side]
    match choice:
        case Fit(salvage, mech, slot):
            return force.mechs[mech].fitted(slot, force.salvage[salvage])
        case Replace(_, design):
            return Machine.new(progress.campaign.market[design])
    return None
