"""Holding or pushing a roll: what each would do, with the better of the two picked out."""

from functools import partial

import pygame

from dicemech.game.battle.actions import Hold, Push
from dicemech.game.battle.board import Cell
from dicemech.game.battle.impact import effects_of
from dicemech.game.narration import percent
from dicemech.game.narration.vocabulary import EFFECTS
from dicemech.game.ui import palette
from dicemech.game.ui.push_choice import PushChoice, mean_lost
from dicemech.game.ui.widgets import Box, Ui

from ...effect_chips import chips_for, effect_icon
from ..attack_preview import damage_dice
from ..captions import Caption, draw_captions
from ..consequences import Consequences
from ..fitting import TEXT, endless, height_of
from ..hover_info import HoverInfo
from ..intents import Act
from ..layout import Layout
from ..marks import Marks
from ..notes import Note
from ..tray import GROUP_HEIGHT, group_width
from .panel import Context, Intent, Panel

CARD = 168
PADDING = 8
GAP = 5
KEYS = {"hold": pygame.K_h, "push": pygame.K_p}
WHY_BETTER = (
    "Push is marked when it takes more dice off the target, on average, than the one that it costs you, "
    "or adds 25 points to the chance of a kill."
)


class PushPrompt(Panel):
    modal = True
    docks = False

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        state = self.state
        assert state.turn.pending
        self._pending = pending = state.turn.pending
        plan, roll, chain = pending.plan, pending.roll, pending.chain
        tops = {"hold": chain.top, "push": chain.without_top().top}
        choice = PushChoice.of(state)
        self._forecasts = {"hold": choice.hold, "push": choice.push}
        self.better = self._shown = "push" if choice.push_is_better else "hold"
        self._damage = {
            "hold": damage_dice(state, plan, tops["hold"], roll.critical_success, roll),
            "push": damage_dice(state, plan, tops["push"], False, roll, more_pushes=1),
        }
        self._consequences = {
            name: Consequences(state, self.names, plan, top, self._forecasts[name].chances, name == "push")
            for name, top in tops.items()
        }
        attacker, target = state.by_id[plan.attacker], state.by_id[plan.target]
        built = attacker.loadout.parts[plan.slot].chain.top
        chips = chips_for(effects_of(state, plan), built, tops["push"], chain.top)
        self._costs = [
            Caption(
                effect_icon(chip.effect),
                chip.colour,
                "After a push",
                f"{EFFECTS[chip.effect].name}: {chip.words}.",
            )
            for chip in chips
            if chip.power < chip.was
        ]
        marked = [attacker.cell, *(cell for each in self._consequences.values() for cell in each.cells)]
        self._anchor = self.anchor(target.cell, marked)
        self._heights: dict[float, tuple[float, float, float]] = {}

    def info(self, attended: str | None, pointed: Cell | None) -> HoverInfo:
        # The smaller die may carry an effect less far, so the board shows one choice at a time.
        self._shown = attended if attended in KEYS else self.better
        if not self._forecasts["hold"].chances.hit:
            self._shown = "push"
        return HoverInfo(
            self._consequences[self._shown].added_to(Marks()), [Note("check", WHY_BETTER, palette.MUTED)]
        )

    def draw(self, ui: Ui, layout: Layout) -> Intent | None:
        tray = self.playback.tray
        assert tray
        name = self.names.mech(self._pending.plan.attacker)
        self.draw_prompt(ui, layout, name, "Hold the roll, or push it. Enter takes the better.")
        dice_width = group_width(ui, tray.groups[0])
        width = dice_width + 2 * (CARD + GAP)
        title, cards, foot = self._measure(ui, width)
        box = self._anchor.box(ui, width + 2 * PADDING, title + cards + foot + 2 * PADDING + 2)
        ui.block(box)
        self._anchor.draw_plate(ui, box, palette.ACCENT)
        inside = endless(box.inset(PADDING, PADDING - 2))
        self._draw_title(ui, inside)
        row = inside.cut_top(cards, gap=4)
        self.context.tray.draw_group(ui, row.cut_left(dice_width, gap=GAP), tray.groups[0])
        self._draw_foot(ui, self._shown, inside)
        intent = None
        for name, action in (("hold", Hold()), ("push", Push())):
            at, better = row.cut_left(CARD, gap=GAP), name == self.better
            if ui.card(name, at, key=KEYS[name], default=better, selected=better).clicked:
                intent = Act(action)
            self._draw_card(ui, name, endless(at.inset(8, 5)))
        return intent

    def _measure(self, ui: Ui, width: float) -> tuple[float, float, float]:
        if ui.scale not in self._heights:
            cards = (height_of(ui, CARD - 16, partial(self._draw_card, ui, name)) + 10 for name in KEYS)
            self._heights[ui.scale] = (
                height_of(ui, width, partial(self._draw_title, ui)),
                max(GROUP_HEIGHT, *cards),
                max(height_of(ui, width, partial(self._draw_foot, ui, name)) for name in KEYS),
            )
        return self._heights[ui.scale]

    def _draw_title(self, ui: Ui, box: Box) -> None:
        assert self.playback.tray
        ui.paragraph(box, self.playback.tray.title, size=14, weight="heading", gap=3)

    def _draw_foot(self, ui: Ui, name: str, box: Box) -> None:
        assert self.playback.tray
        for note in self.playback.tray.notes:
            ui.paragraph(box, note, palette.STEEL_LIGHT, size=TEXT)
        draw_captions(ui, box, [*self._consequences[name].captions, *self._costs])

    def _draw_card(self, ui: Ui, name: str, box: Box) -> None:
        better, forecast, aim = name == self.better, self._forecasts[name], self._pending.aim
        top = box.cut_top(22)
        ui.key_cap(top.cut_right(20, gap=5), KEYS[name])
        ui.heading(top.cut_left(50), name.title(), size=17)
        if better:
            ui.icon(top.cut_left(13, gap=3), "check", palette.ACCENT)
            ui.label(top, "Better", palette.ACCENT, size=13, weight="bold")
        figure, row = f"{float(mean_lost(forecast)):.1f}", box.cut_top(26)
        colour = palette.ACCENT if better else palette.TEXT
        ui.heading(row.cut_left(ui.text_width(figure, 22, "heading"), gap=5), figure, colour, size=22)
        unit = "dice off, on average" if name == "hold" else "dice off, for 1 of yours"
        ui.label(row.moved(0, 2), unit, palette.MUTED, size=12, smallest=10)
        odds = f"{percent(forecast.chances.hit)} to hit"
        if aim and forecast.wrecks(aim):
            odds += f", {percent(forecast.wrecks(aim))} wreck"
        lines, structure = [odds], self._pending.plan.target in self.names.structures
        if aim != "core" and forecast.wrecks("core"):
            lines.append(f"{percent(forecast.wrecks('core'))} to {'destroy' if structure else 'kill'}")
        if forecast.chances.hit:
            lines.append(f"{self._damage[name] or 'No'} damage")
        for line in lines:
            ui.paragraph(box, line, size=TEXT)
        if name == "hold":
            ui.paragraph(box, self._holding_words(), palette.MUTED, size=12)
        else:
            ui.paragraph(box, self._pushing_words(), palette.lighten(palette.DANGER, 0.35), size=12)

    def _holding_words(self) -> str:
        plan, roll = self._pending.plan, self._pending.roll
        if roll.success and plan.contest:
            return f"The d{plan.contest.die} {plan.contest.kind} must beat {roll.total}."
        if not roll.success and (roll.critical_failure or plan.helper):
            return "Exposes you." + (f" The {plan.item} breaks." if plan.item else "")
        return "You keep your dice."

    def _pushing_words(self) -> str:
        plan, roll, chain = self._pending.plan, self._pending.roll, self._pending.chain
        costs = (
            (True, f"Costs your d{chain.top}, adds a d{chain.without_top().top}."),
            (plan.glances(roll), "Glancing."),
            (roll.critical_success, "Not critical."),
            (not self.state.by_id[plan.attacker].exposed, "Exposes you."),
        )
        return " ".join(words for applies, words in costs if applies)
