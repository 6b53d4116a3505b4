"""Choosing the part to aim at, on a picture of the target that floats beside it."""

from contextlib import nullcontext
from functools import partial
from typing import NamedTuple

import pygame

from dicemech.game.battle.actions import Aid, Attack
from dicemech.game.battle.board import Cell
from dicemech.game.battle.forecast import plan_chances
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.squad import Slot
from dicemech.game.battle.systems import targeting
from dicemech.game.battle.systems.consequences import HarmEveryPart
from dicemech.game.narration import REFUSALS, percent
from dicemech.game.narration.vocabulary import effect_name
from dicemech.game.ui import palette
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.controls import DISABLED

from .. import attack_preview
from ..captions import draw_captions
from ..consequences import Consequences, unaimed_damage
from ..fitting import draw_fitted, endless, height_of, led_line
from ..hover_info import HoverInfo, odds_badge, weapon_areas
from ..intents import Act, Feedback
from ..layout import Layout
from ..marks import Marks
from ..mech_card import part_name, shown_slots
from ..notes import Note
from ..stakes import dash_matters
from .aim_card import AimCard
from .aim_picture import PICTURE, draw_number, draw_picture
from .panel import Context, Intent, Open, Panel, number_key

WIDTH = 440
PADDING = 9
GAP = 3
BUTTON = 26
NUMBER = 24
STEP_COLOURS = {"advantage": palette.GOOD, "impairment": palette.DANGER, "warning": palette.DANGER}
LAST_ATTACK = "With nothing else left to do, the activation will then end. Use the core first, if at all."


class Heights(NamedTuple):
    header: float
    left: float  # the picture, with the bars under it
    rows: list[float]


class Aiming(Panel):
    modal = True

    def __init__(self, context: Context, parent: Panel, slot: Slot, target: Mech) -> None:
        super().__init__(context)
        assert self.state.active
        self._mech = self.state.active
        self._parent = parent
        self._choices = targeting.targets(self.state, self._mech)
        self._ends_activation = context.ends_activations and not dash_matters(context.battle)
        self._take_aim(slot, target)

    def _take_aim(self, slot: Slot, target: Mech) -> None:
        self._slot, self._target = slot, target
        self._areas = weapon_areas(self.state, self._mech, slot, "faint")[-1:]
        self._aids = targeting.aids_for(self.state, self._mech, slot, target)
        best = attack_preview.best_plan(self.state, self._mech, slot, target)
        self._take_aid("item" if best.item else "help" if best.helper else None)
        marked = [self._mech.cell, *self.consequences.cells, target.cell]
        self.context.view.camera.reveal(*marked)
        way = attack_preview.cells_between(self.state.board, self._mech.cell, target.cell)
        self._anchor = self.anchor(target.cell, marked, [*way, *(badge.cell for badge in self._badges)])

    def _take_aid(self, aid: Aid | None) -> None:
        self.aid = aid
        self.plan = targeting.plan_attack(self.state, self._mech, self._slot, self._target, aid)
        chances = plan_chances(self.state, self.plan)
        self._hit = chances.hit
        self._terms = attack_preview.attack_terms(self.state, self.plan, self.names)
        self.consequences = Consequences(self.state, self.names, self.plan, self.plan.chain.top, chances)
        self._best, forecasts = attack_preview.best_aim(self.state, self.plan)
        self._attended = self._best
        self._cards = {
            slot: AimCard(self.playback, self.names, self.plan, slot, forecast)
            for slot, forecast in forecasts.items()
        }
        others = (enemy for slot, enemy in self._choices if slot == self._slot and enemy is not self._target)
        plans = (attack_preview.best_plan(self.state, self._mech, self._slot, enemy) for enemy in others)
        self._badges = [odds_badge(self.state, plan) for plan in (*plans, self.plan)]
        self._heights: dict[float, Heights] = {}

    def _attend(self, attended: str | None) -> None:
        ids = {f"{kind}:{slot}": slot for slot in self._cards for kind in ("aim", "part")}
        self._attended = ids.get(attended or "", self._attended)

    def info(self, attended: str | None, pointed: Cell | None) -> HoverInfo:
        self._attend(attended)
        small_print = self._cards[self._attended].small_print(self.consequences.harms_target)
        notes = [Note("info", small_print)] * bool(small_print)
        status = self._mech.status
        if (
            status.moved
            and "core" not in status.acted
            and {slot for slot, _ in self._choices} == {self._slot}
        ):
            notes += [Note("end_turn", LAST_ATTACK, palette.MUTED)] * (
                self._slot != "core" and self._ends_activation
            )
        return HoverInfo(self.consequences.added_to(Marks(self._areas, badges=self._badges)), notes)

    def draw(self, ui: Ui, layout: Layout) -> Intent | None:
        self.draw_prompt(ui, layout, self.names.mech(self._mech.id), self._hint())
        return self._parent.draw_behind(ui, layout, f"order:attack:{self._slot}")

    def draw_on_top(self, ui: Ui, layout: Layout) -> Intent | None:
        heights = self._measure(ui)
        rest = heights.header + BUTTON + 2 * PADDING + 8
        rows = sum(heights.rows) + GAP * (len(heights.rows) - 1)
        body_height = max(heights.left, min(rows, layout.board.h - rest))
        box = self._anchor.box(ui, WIDTH, rest + body_height, on_top=True)
        ui.block(box)
        self._anchor.draw_plate(ui, box, palette.ACCENT)
        inside = box.inset(PADDING)
        self._draw_header(ui, endless(inside.cut_top(heights.header, gap=3)))
        body = inside.cut_top(body_height, gap=5)
        left = endless(body.cut_left(PICTURE, gap=8))
        lit = self._attended if self.plan.aimed else None
        chosen = draw_picture(ui, left.cut_top(PICTURE, gap=2), self.playback, self._target, self._cards, lit)
        self._cards[self._attended].draw_losses(ui, left)
        with ui.scroll("parts", body) if rows > body_height else nullcontext(endless(body)) as column:
            chosen = self._draw_rows(ui, column, heights.rows) or chosen
        other = self._draw_buttons(ui, inside)
        if chosen:
            return Act(Attack(self._slot, self._target.id, chosen if self.plan.aimed else None, self.aid))
        return other

    def _measure(self, ui: Ui) -> Heights:
        if ui.scale not in self._heights:
            width = WIDTH - 2 * PADDING
            row_width = width - PICTURE - 8 - NUMBER - 10
            losses = (height_of(ui, PICTURE, partial(card.draw_losses, ui)) for card in self._cards.values())
            self._heights[ui.scale] = Heights(
                height_of(ui, width, partial(self._draw_header, ui)),
                PICTURE + 2 + max(losses),
                [
                    height_of(ui, row_width, partial(self._draw_row, ui, slot)) + 8
                    for slot in shown_slots(self._target)
                ],
            )
        return self._heights[ui.scale]

    def _hint(self) -> str:
        if self._target.loadout.is_structure:
            return "Click its hull to attack."
        if self.plan.aimed:
            return "Choose a part."
        all_hit = isinstance(unaimed_damage(self.state, self.plan, self.plan.chain.top, "hit"), HarmEveryPart)
        return "Click any part: all are hit." if all_hit else "Click any part: it aims at none."

    def _draw_header(self, ui: Ui, box: Box) -> None:
        chance, title = f"{percent(self._hit)} to hit", box.copy()
        at = title.cut_right(ui.text_width(chance, 19, "heading"), gap=8).cut_top(23)
        ui.heading(at, chance, palette.ACCENT, size=19)
        words = f"{self._mech.loadout.weapons[self._slot].name} at {self.names.short(self._target.id)}"
        ui.paragraph(title, words, size=17, weight="heading")
        box.cut_top(title.y - box.y + 2)
        for term in self._terms:
            tint = STEP_COLOURS.get(term.icon, palette.TEXT)
            led_line(ui, box, term.icon, tint, term.dice, term.why, palette.STEEL_LIGHT)
        draw_captions(ui, box, self.consequences.captions)

    def _draw_rows(self, ui: Ui, column: Box, heights: list[float]) -> Slot | None:
        chosen = None
        for place, (slot, height) in enumerate(zip(shown_slots(self._target), heights, strict=True)):
            box, open_ = column.cut_top(height, gap=GAP), slot in self._cards
            why_not = "" if open_ else REFUSALS["not_breached" if self._target.chain(slot) else "aim_wrecked"]
            card = ui.card(
                f"aim:{slot}", box, key=number_key(place), why_not=why_not, default=slot == self._attended
            )
            if card.clicked:
                chosen = slot
            if ui.painting:
                if slot == self._attended:
                    ui.plate(box, None, palette.ACCENT, width=2)
                inside = endless(box.inset(5, 4))
                number = inside.cut_left(NUMBER).cut_top(18).cut_left(18)
                if open_:
                    draw_number(ui, number, place, slot == self._attended)
                else:
                    ui.icon(number, "guarded" if self._target.chain(slot) else "close", DISABLED, size=14)
                self._draw_row(ui, slot, inside)
        return chosen

    def _draw_row(self, ui: Ui, slot: Slot, box: Box) -> None:
        if slot in self._cards:
            self._cards[slot].draw(ui, box)
        else:
            state = "needs a breach" if self._target.chain(slot) else "wrecked"
            ui.paragraph(box, f"{part_name(self.names, self._target.id, slot)}: {state}", DISABLED, size=13)

    def _draw_buttons(self, ui: Ui, row: Box) -> Intent | None:
        weapons = [slot for slot, enemy in self._choices if enemy is self._target]
        targets = [enemy for slot, enemy in self._choices if slot == self._slot]
        if ui.button("back", row.cut_right(84, gap=GAP), "Back", key=pygame.K_ESCAPE, size=13):
            return self.back()
        if len(targets) > 1 and ui.button(
            "target", row.cut_right(88, gap=GAP), "Target", key=pygame.K_n, size=13
        ):
            self._take_aim(self._slot, targets[(targets.index(self._target) + 1) % len(targets)])
            return Open(self)
        if len(weapons) > 1 and ui.button(
            "weapon", row.cut_right(100, gap=GAP), "Weapon", key=pygame.K_w, size=13
        ):
            self._take_aim(weapons[(weapons.index(self._slot) + 1) % len(weapons)], self._target)
            return Open(self)
        if len(self._aids) > 1:
            self._draw_aid(ui, row.cut_left(190))
        return None

    def _draw_aid(self, ui: Ui, box: Box) -> None:
        following = self._aids[(self._aids.index(self.aid) + 1) % len(self._aids)]
        plan = targeting.plan_attack(self.state, self._mech, self._slot, self._target, following)
        tip = f"{self._aid_name(following)}: {percent(plan_chances(self.state, plan).hit)} to hit. "
        tip += "".join(
            f"Adds {effect_name(each)}. " for each in plan.effects if each not in self.plan.effects
        )
        if self.state.ruleset.criticals:
            tip += "A 1 spoils a pair, and two 1s break an item. "
        tip += "A failed helped roll exposes both mechs."
        card = ui.card("aid", box, key=pygame.K_a, tip=tip)
        inside = box.inset(7, 0)
        ui.key_cap(inside.cut_right(20, gap=3), pygame.K_a)
        ui.icon(inside.cut_left(13, gap=4), "check" if self.aid else "close", palette.STEEL_LIGHT)
        draw_fitted(ui, inside, self._aid_name(self.aid), size=13, weight="semibold")
        if card.clicked:
            self._take_aid(following)

    def _aid_name(self, aid: Aid | None) -> str:
        plan = targeting.plan_attack(self.state, self._mech, self._slot, self._target, aid)
        return plan.item or (f"{self.names.short(plan.helper.mech)}'s help" if plan.helper else "No aid")

    def click(self, cell: Cell) -> Intent | None:
        enemy = self.state.mech_at(cell)
        if enemy is self._target:
            return Feedback("Click one of its parts, on the card beside it.")
        if enemy and (self._slot, enemy) in self._choices:
            self._take_aim(self._slot, enemy)
            return Open(self)
        if enemy and enemy.team != self._mech.team:
            return self._parent.click(cell)
        return self.back()

    def back(self) -> Intent | None:
        return Open(self._parent)
