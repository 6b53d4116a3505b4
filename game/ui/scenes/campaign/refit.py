"""A side's one screen between battles: its mechs and their lost dice, its salvage, and its funds."""

from collections.abc import Callable
from functools import partial

import pygame

from dicemech.game.battle.squad import STATS, Slot
from dicemech.game.campaign import (
    Fit,
    Grow,
    Machine,
    Mend,
    MendAll,
    Offer,
    Progress,
    Ready,
    Replace,
    Sell,
    offers,
    option_words,
    result_words,
)
from dicemech.game.campaign.mending import mended_sensibly
from dicemech.game.narration import STAT_NAMES, count, describe, listed
from dicemech.game.ui import palette
from dicemech.game.ui.app import App
from dicemech.game.ui.dialogs import Confirm
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.canvas import SMALL
from dicemech.game.ui.widgets.scrolling import BAR_ROOM

from ..portraits import draw_emblem, draw_mech
from .offer_list import OfferList
from .pieces import GAP, colour_of, draw_worn_chain, machine_figure

ACROSS = 3
LEAST_ROW, TALLEST_ROW = 112, 200


class RefitPage:
    """It is made afresh after each choice. Buttons have ids such as `mend:0:core`, `fit:1` and `grow:2`."""

    def __init__(self, app: App, progress: Progress, side: int, take: Callable[..., None]) -> None:
        self._app, self._progress, self._side, self._take = app, progress, side, take
        self._force, self._ruleset = progress.forces[side], progress.campaign.ruleset
        self._colour = colour_of(progress, side)
        self._offers = {each.choice: each for each in offers(progress, side)}
        self._mended = mended_sensibly(self._force, self._ruleset)
        self._previewing = False

    def draw(self, ui: Ui, body: Box, footer: Box) -> None:
        self._draw_heading(ui, body.cut_top(64, GAP))
        right = body.cut_right(max(272, body.w * 0.22), 2)
        mechs = self._force.mechs
        height = max(LEAST_ROW, min(TALLEST_ROW, body.h // len(mechs) - 6))
        with ui.scroll("mechs", body) as content:
            for place, mech in enumerate(mechs):
                self._draw_mech(ui, content.cut_top(height + 46 * (len(mech.left) > 6), gap=6), place, mech)
        self._draw_next(ui, right)
        self._draw_salvage(ui, ui.panel(right, "Salvage", padding=12))
        self._draw_buttons(ui, footer)

    def _draw_heading(self, ui: Ui, box: Box) -> None:
        progress, colour = self._progress, palette.SIDE_COLOURS[self._colour]
        ui.plate(box, palette.mix(palette.PANEL, colour, 0.2), colour, width=2, cut=14)
        inside = box.inset(16, 4)
        draw_emblem(ui, inside.cut_left(32, gap=10), self._colour, 32)
        name = f"{progress.players[self._side].name}, refit"
        width = min(320, ui.text_width(name, 24, "heading"))
        ui.label(inside.cut_left(width, gap=20), name, size=24, weight="heading", smallest=12)
        funds = f"Funds {self._force.funds}"
        ui.heading(inside.cut_right(170, gap=8), funds, palette.ACCENT, size=26, align="right")
        words = " ".join(result_words(progress, len(progress.results) - 1, self._side))
        size = next((each for each in (15, 13) if ui.text_height(words, inside.w, each) <= inside.h), 10)
        ui.paragraph(inside.centred(h=min(inside.h, ui.text_height(words, inside.w, size))), words, size=size)

    def _draw_mech(self, ui: Ui, box: Box, place: int, mech: Machine) -> None:
        inside, design = ui.panel(box, padding=8), mech.design
        draw_mech(ui, inside.cut_left(min(inside.h * 0.8, 130), gap=14), machine_figure(mech, self._colour))
        words = inside.cut_left(176, gap=8).centred(h=min(inside.h, 116))
        replace, grow = words.cut_bottom(30, gap=2).columns(2, 4)
        ui.label(words.cut_top(24), design.name, size=18, weight="heading", smallest=11)
        whole = sum(len(part.chain) for part in design.parts.values())
        dice = f"{sum(map(len, mech.left))} of {whole} dice"
        ui.label(words.cut_top(19), dice, palette.STEEL_LIGHT, size=SMALL, weight="medium")
        ui.label(words.cut_top(19), f"Pilot: {design.pilot.name}", palette.MUTED, size=SMALL, smallest=10)
        trade = f"{design.name} trades in for {mech.trade_in(self._ruleset)}, and its pilot leaves with it."
        on_sale = self._of(Replace, mech=place)
        why_not = "" if on_sale else "No mechs are on sale in this campaign."
        if ui.button(f"replace:{place}", replace, "Replace", size=SMALL, tip=trade, why_not=why_not):
            self._list(f"Replace {design.name}", trade, on_sale)
        gains = self._of(Grow, mech=place)
        why_not = gains[0].refusal if gains else "This pilot has nothing to learn."
        if ui.button(
            f"grow:{place}",
            grow,
            "Grow",
            size=SMALL,
            tip=_pilot_words(mech),
            why_not=why_not,
            selected=not why_not,
        ):
            self._list(
                f"Let {design.pilot.name} grow",
                f"One pilot grows after each battle. {_pilot_words(mech)}",
                gains,
            )
        rows = max(2, -(-len(mech.left) // ACROSS))
        for slot, cell in zip(
            mech.chains, inside.cut_grid(len(mech.left), ACROSS, inside.h / rows - 2, 4), strict=True
        ):
            self._draw_part(ui, cell, place, slot)

    def _draw_part(self, ui: Ui, box: Box, place: int, slot: Slot) -> None:
        mech = self._force.mechs[place]
        part, left, offer = mech.design.parts[slot], mech.chains[slot], self._offers.get(Mend(place, slot))
        about = f"{part.name}, {part.chain}. {describe(part, self._ruleset)}"
        coming = len(self._mended.mechs[place].chains[slot]) - len(left) if self._previewing else 0
        if offer is None:
            ui.region(f"part:{place}:{slot}", box, tip=about, focusable=False)
            ui.plate(box, palette.BACKDROP, cut=6)
        elif ui.card(
            f"mend:{place}:{slot}",
            box,
            selected=coming > 0,
            colour=palette.GOOD,
            tip=f"{offer.label} for {offer.price}.\n{about}",
            why_not=offer.refusal,
        ).clicked:
            self._take(offer.choice)
        inside = box.inset(8, 2).centred(h=min(box.h - 4, 54))
        row = inside.cut_top(inside.h * 0.46)
        if offer:
            words = (
                f"+{count(coming, 'die', 'dice')}"
                if coming
                else f"+d{mech.lost(slot).dice[0]} for {offer.price}"
            )
            ink = palette.GOOD if coming else palette.MUTED if offer.refusal else palette.ACCENT
            ui.label(
                row.cut_right(ui.text_width(words, 13, "semibold"), gap=4),
                words,
                ink,
                size=13,
                weight="semibold",
            )
        if not left:
            ui.icon(row.cut_left(14, gap=4), "warning", palette.DANGER)
        ui.label(row, part.name, size=SMALL, weight="medium", smallest=10)
        draw_worn_chain(ui, inside, part.chain, left, min(26, inside.h - 2))

    def _draw_next(self, ui: Ui, box: Box) -> None:
        """Cut from the top of the box."""
        option = self._progress.option
        assert option is not None
        words = " ".join(option_words(self._progress, option, self._side))
        height = min(box.h * 0.45, 56 + ui.text_height(words, box.w - 24 - BAR_ROOM, SMALL))
        inside = ui.panel(box.cut_top(height, GAP), padding=12)
        title = f"Next: {option.scenario.name}"
        ui.label(inside.cut_top(24, gap=6), title, palette.ACCENT, size=16, weight="heading", smallest=10)
        with ui.scroll("next", inside) as content:
            ui.paragraph(content, words, palette.STEEL_LIGHT, size=SMALL)

    def _draw_salvage(self, ui: Ui, box: Box) -> None:
        if not self._force.salvage:
            words = "None. Put an enemy mech out, and you take the arms and extras that you have spared."
            ui.paragraph(box, words, palette.MUTED, size=SMALL)
            return
        words, tip = (
            f"Sell all: {self._force.salvage_price(self._ruleset)}",
            "Fit the part that you want first.",
        )
        if ui.button("sell_all", box.cut_bottom(32, gap=8), words, size=15, key=pygame.K_s, tip=tip):
            self._take(*[Sell(0)] * len(self._force.salvage))
        box.w += BAR_ROOM - 6
        with ui.scroll("salvage", box) as content:
            for number, found in enumerate(self._force.salvage):
                part, row = found.part, content.cut_top(58, gap=6)
                about = f"From {found.source}. {describe(part, self._ruleset, found.chain.top)}"
                ui.region(f"salvage:{number}", row, tip=about, focusable=False)
                ui.plate(row, palette.BACKDROP, cut=6)
                inside = row.inset(8, 3)
                fit, sell = inside.cut_right(80, gap=6).moved(4, 0).rows(2, 2)
                ui.label(inside.cut_top(24), part.name, size=15, weight="semibold", smallest=10)
                draw_worn_chain(ui, inside, part.chain, found.chain)
                places, sale = self._of(Fit, salvage=number), self._offers[Sell(number)]
                refusals = [each.refusal for each in places] or ["None of your mechs has a place for it."]
                why_not = refusals[0] if all(refusals) else ""
                if ui.button(f"fit:{number}", fit, "Fit", size=SMALL, tip=about, why_not=why_not):
                    self._list(f"Fit the {part.name}", about, places)
                if ui.button(f"sell:{number}", sell, f"Sell: {-sale.price}", size=SMALL, tip=sale.detail):
                    self._take(sale.choice)

    def _draw_buttons(self, ui: Ui, footer: Box) -> None:
        mend, ready = self._offers[MendAll()], self._offers[Ready()]
        last, first = footer.cut_right(180, GAP), footer.cut_right(250, 16)
        words = mend.label if mend.refusal else f"{mend.label} for {mend.price}"
        if ui.button(
            "mend_all", first, words, kind="primary", icon="repair", key=pygame.K_m, why_not=mend.refusal
        ):
            self._take(mend.choice)
        pointed = ui.focus_id == "mend_all" if ui.keyboard else bool(ui.mouse and first.contains(ui.mouse))
        ui.unsettled |= pointed != self._previewing
        self._previewing = pointed
        if ui.button(
            "ready",
            last,
            "Ready",
            kind="primary" if mend.refusal else "normal",
            icon="check",
            key=pygame.K_r,
            tip=ready.detail,
        ):
            self._ask_if_ready()
        words = mend.refusal or mend.detail
        if self._mended.damage and self._force.salvage:
            words += " Sell salvage to mend more."
        ui.paragraph(
            footer.centred(h=min(44, ui.text_height(words, footer.w, 15))),
            words,
            palette.STEEL_LIGHT,
            size=15,
            align="right",
        )

    def _ask_if_ready(self) -> None:
        undone = ["You can still afford to mend lost dice."] * (not self._offers[MendAll()].refusal)
        undone += ["None of your pilots has grown."] * any(not each.refusal for each in self._of(Grow))
        if self._force.salvage:
            sold = self._force.salvage_price(self._ruleset)
            undone.append(f"Your salvage will be sold for {sold}, too late to spend before this battle.")
        ready = partial(self._take, Ready())
        if undone:
            words = "\n".join([*undone, "Once you are ready, nothing can be undone."])
            self._app.push(Confirm(self._app, "Ready for battle?", words, "Ready", ready, no="Go back"))
        else:
            ready()

    def _of(self, kind: type, **fields: int) -> list[Offer]:
        return [
            offer
            for choice, offer in self._offers.items()
            if isinstance(choice, kind) and all(getattr(choice, key) == each for key, each in fields.items())
        ]

    def _list(self, title: str, note: str, listing: list[Offer]) -> None:
        self._app.push(OfferList(self._app, title, note, self._progress, self._side, listing, self._take))


def _pilot_words(mech: Machine) -> str:
    pilot = mech.design.pilot
    stats = [f"{STAT_NAMES[stat]} d{die}" for stat, die in zip(STATS, pilot.stats, strict=True)]
    return f"{pilot.name} has {listed([*stats, *(each.name for each in pilot.abilities)])}."
