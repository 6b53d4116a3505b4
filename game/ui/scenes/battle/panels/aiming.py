"""Choosing the part to aim at, with the exact odds for each side by side."""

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
from ..consequences import Consequences, unaimed_damage
from ..hover_info import odds_badge, weapon_areas
from ..intents import Act, Feedback
from ..marks import Marks
from ..roster import part_icon
from .aim_card import AimCard, part_name
from .panel import Context, Drawn, Intent, Open, Panel, number_key

ROOMY_CARD = 176
CLOSE_UP = 124
LOCKED_CARD = 84
BUTTONS = {"back": 92, "target": 98, "weapon": 112, "aid": 150}  # widths, from the right
STEP_COLOURS = {"advantage": palette.GOOD, "impairment": palette.DANGER}


class Aiming(Panel):
    modal = True

    def __init__(self, context: Context, parent: Panel, slot: Slot, target: Mech) -> None:
        super().__init__(context)
        assert self.state.active
        self._mech = self.state.active
        self._parent = parent
        self._choices = targeting.targets(self.state, self._mech)
        self._take_aim(slot, target)

    def _take_aim(self, slot: Slot, target: Mech) -> None:
        self._slot, self._target = slot, target
        self._areas = weapon_areas(self.state, self._mech, slot, "faint")
        self._aids = targeting.aids_for(self.state, self._mech, slot, target)
        best = attack_preview.best_plan(self.state, self._mech, slot, target)
        self._take_aid("item" if best.item else "help" if best.helper else None)
        self.context.view.camera.reveal(self._mech.cell, *self._consequences.cells, target.cell)

    def _take_aid(self, aid: Aid | None) -> None:
        self.aid = aid
        self.plan = targeting.plan_attack(self.state, self._mech, self._slot, self._target, aid)
        chances = plan_chances(self.state, self.plan)
        self._hit = chances.hit
        self._terms = attack_preview.attack_terms(self.state, self.plan, self.names)
        self._consequences = Consequences(self.state, self.names, self.plan, self.plan.chain.top, chances)
        self._best, self._forecasts = attack_preview.best_aim(self.state, self.plan)
        self._cards = {
            slot: AimCard(self.state, self.names, self.plan, slot, forecast)
            for slot, forecast in self._forecasts.items()
        }
        self._tallest_bar = max(max(card.lost) for card in self._cards.values())
        others = (enemy for slot, enemy in self._choices if slot == self._slot and enemy is not self._target)
        plans = (attack_preview.best_plan(self.state, self._mech, self._slot, enemy) for enemy in others)
        self._badges = [odds_badge(self.state, plan) for plan in (*plans, self.plan)]

    def draw(self, ui: Ui, box: Box, pointed: Cell | None) -> Drawn:
        header = box.cut_top(28, gap=2)
        self._draw_terms(ui, box)
        attack = self._draw_parts(ui, box, header.y - 4)
        leaving = self._draw_header(ui, header)
        return Drawn(self._consequences.added_to(Marks(self._areas, badges=self._badges)), attack or leaving)

    def _weapons(self) -> list[Slot]:
        return [slot for slot, enemy in self._choices if enemy is self._target]

    def _targets(self) -> list[Mech]:
        return [enemy for slot, enemy in self._choices if slot == self._slot]

    def _buttons(self) -> dict[str, int]:
        """The widths of those that the header needs."""
        choices = {"target": len(self._targets()), "weapon": len(self._weapons()), "aid": len(self._aids)}
        return {name: width for name, width in BUTTONS.items() if name == "back" or choices[name] > 1}

    @property
    def _title(self) -> str:
        return f"{self._mech.loadout.weapons[self._slot].name} at {self.names.short(self._target.id)}"

    def _draw_header(self, ui: Ui, row: Box) -> Intent | None:
        intent = None
        weapons, targets = self._weapons(), self._targets()
        at = {name: row.cut_right(width, gap=5) for name, width in self._buttons().items()}
        if ui.button("back", at["back"], "Back", key=pygame.K_ESCAPE, size=14):
            intent = self.back()
        if "target" in at and ui.button("target", at["target"], "Target", key=pygame.K_n, size=14):
            self._take_aim(self._slot, targets[(targets.index(self._target) + 1) % len(targets)])
            ui.focus_id = None
        elif "weapon" in at and ui.button("weapon", at["weapon"], "Weapon", key=pygame.K_w, size=14):
            self._take_aim(weapons[(weapons.index(self._slot) + 1) % len(weapons)], self._target)
            ui.focus_id = None
        elif "aid" in at:
            following = self._aids[(self._aids.index(self.aid) + 1) % len(self._aids)]
            plan = targeting.plan_attack(self.state, self._mech, self._slot, self._target, following)
            tip = f"{self._aid_name(following)}: {percent(plan_chances(self.state, plan).hit)} to hit. "
            tip += "".join(
                f"Adds {effect_name(each)}. " for each in plan.effects if each not in self.plan.effects
            )
            if self.state.ruleset.criticals:
                tip += "A 1 spoils a pair, and two 1s break an item. "
            tip += "A failed helped roll exposes both mechs."
            words = self._aid_name(self.aid)
            if ui.button("aid", at["aid"], words, key=pygame.K_a, size=14, tip=tip, selected=bool(self.aid)):
                self._take_aid(following)
        self.draw_prompt(ui, row, self._title, self._hint() if row.w > 440 else "")
        return intent

    def _hint(self) -> str:
        if self.plan.aimed:
            return "Choose a part."
        all_hit = isinstance(unaimed_damage(self.state, self.plan, self.plan.chain.top, "hit"), HarmEveryPart)
        return "Click any part: all are hit." if all_hit else "Click any part: it aims at none."

    def _aid_name(self, aid: Aid | None) -> str:
        plan = targeting.plan_attack(self.state, self._mech, self._slot, self._target, aid)
        return plan.item or (f"{self.names.short(plan.helper.mech)}'s help" if plan.helper else "No aid")

    def _draw_terms(self, ui: Ui, box: Box) -> None:
        """Cut from the top of the box. Each cause goes beside its dice, or under them if the line is full."""
        words = f"{percent(self._hit)} to hit"
        lead = ui.text_width(words, 16, "heading")
        widths = [
            (19 + ui.text_width(term.dice, 14, "semibold"), ui.text_width(term.why, 14))
            for term in self._terms
        ]
        stacked = lead + sum(dice + why + 16 for dice, why in widths) > box.w
        row = box.cut_top(33 if stacked else 20, gap=3)
        ui.heading(row.cut_left(lead, gap=12), words, palette.ACCENT, size=16)
        needs = [(max(dice, why) if stacked else dice + 4 + why) + 12 for dice, why in widths]
        squeeze = min(1, row.w / sum(needs))
        for term, (dice_width, _), need in zip(self._terms, widths, needs, strict=True):
            colour = STEP_COLOURS.get(term.icon, palette.STEEL_LIGHT)
            at = row.cut_left(need * squeeze)
            dice = at.cut_top(18) if stacked else at.cut_left(dice_width, gap=4)
            ui.icon(dice.cut_left(15, gap=4), term.icon, colour)
            ui.label(dice, term.dice, size=14, weight="semibold")
            ui.label(at, term.why, colour, size=13 if stacked else 14, smallest=11)

    def _draw_parts(self, ui: Ui, row: Box, bar_top: float) -> Intent | None:
        intent = None
        target, slots = self._target, list(self._target.parts)
        locked = len(slots) - len(self._forecasts)
        spare = row.w - locked * LOCKED_CARD - len(self._forecasts) * ROOMY_CARD
        close_up = row.cut_right(CLOSE_UP, gap=5) if spare >= CLOSE_UP else None
        locked_width = LOCKED_CARD if spare >= 0 else 34
        width = (row.w + 5 - locked * locked_width) / len(self._forecasts)
        attended = self._best
        for place, slot in enumerate(slots):
            forecast = self._forecasts.get(slot)
            box = row.cut_left((width if forecast else locked_width) - 5, gap=5)
            why_not = "" if forecast else REFUSALS["not_breached" if target.chain(slot) else "aim_wrecked"]
            key = number_key(place)
            card = ui.card(f"aim:{slot}", box, key=key, why_not=why_not, default=slot == self._best)
            if card.clicked:
                intent = Act(Attack(self._slot, target.id, slot if self.plan.aimed else None, self.aid))
            if forecast is None:
                self._draw_locked(ui, box.inset(4, 8), slot)
                continue
            if card.attended:
                attended = slot
                ui.plate(box, None, palette.ACCENT, width=2)
                small_print = self._cards[slot].small_print(
                    cramped=width < ROOMY_CARD, harmed_by_effects=self._consequences.harms_target
                )
                if small_print:
                    ui.tooltip(Box(box.x, bar_top, box.w, 0), small_print)
            if ui.painting:
                self._cards[slot].draw(ui, box.inset(7, 4), key, self._tallest_bar)
        if close_up:
            self.context.tray.close_up(
                ui, close_up, target, attended if self.plan.aimed else None, facing_left=True
            )
        return intent

    def _draw_locked(self, ui: Ui, box: Box, slot: Slot) -> None:
        shut = bool(self._target.chain(slot))
        name, picture = box.cut_top(18), box.cut_top(min(44, box.h - 34))
        ui.icon(picture, "guarded" if shut else "close", DISABLED, size=20)
        if box.w > 40:
            words = part_name(self.names, self._target.id, slot)
            ui.label(name, words, DISABLED, size=14, weight="semibold", align="centre")
            ui.paragraph(box, "Needs a breach" if shut else "Wrecked", DISABLED, size=12, align="centre")
        else:
            ui.icon(name, part_icon(self._target.loadout.parts[slot]), DISABLED, size=15)

    def click(self, cell: Cell) -> Intent | None:
        enemy = self.state.mech_at(cell)
        if enemy is self._target:
            return Feedback("Click one of its parts, under the board.")
        if enemy and (self._slot, enemy) in self._choices:
            self._take_aim(self._slot, enemy)
            return Open(self)
        if enemy and enemy.team != self._mech.team:
            return self._parent.click(cell)
        return self.back()

    def back(self) -> Intent | None:
        return Open(self._parent)
