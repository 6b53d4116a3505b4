"""Choosing the part to aim at, with the exact odds for each side by side."""

from fractions import Fraction

import pygame

from dicemech.game.battle.actions import Aid, Attack
from dicemech.game.battle.board import Cell
from dicemech.game.battle.forecast import plan_chances
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.squad import Slot
from dicemech.game.battle.systems import targeting
from dicemech.game.narration import REFUSALS, percent
from dicemech.game.ui import palette
from dicemech.game.ui.palette import Colour
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.controls import DISABLED, key_name

from .. import attack_preview
from ..chains import draw_chain
from ..consequences import Consequences
from ..hover_info import odds_badge, weapon_areas
from ..intents import Act, Feedback
from ..marks import Line, Marks
from ..roster import part_icon
from .panel import Context, Drawn, Intent, Open, Panel, number_key

ROOMY_CARD = 176
CLOSE_UP = 124
NOTABLE = Fraction(1, 100)
LOCKED_CARD = 84
MOST_BARS = 7
REMARK = 14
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
        self._hit = plan_chances(self.state, self.plan).hit
        self._terms = attack_preview.attack_terms(self.state, self.plan, self.names)
        self._consequences = Consequences(self.state, self.names, self.plan, self.plan.chain.top)
        self._best, self._forecasts = attack_preview.best_aim(self.state, self.plan)
        self._tallest_bar = max(max(self._lost(slot)) for slot in self._forecasts)
        others = (enemy for slot, enemy in self._choices if slot == self._slot and enemy is not self._target)
        plans = (attack_preview.best_plan(self.state, self._mech, self._slot, enemy) for enemy in others)
        self._badges = [odds_badge(self.state, plan) for plan in (*plans, self.plan)]

    def _lost(self, slot: Slot) -> tuple[Fraction, ...]:
        untouched = (Fraction(1), *[Fraction(0)] * len(self._target.chain(slot)))
        return self._forecasts[slot].lost.get(slot, untouched)

    def draw(self, ui: Ui, box: Box, pointed: Cell | None) -> Drawn:
        header = box.cut_top(28, gap=2)
        self._draw_terms(ui, box)
        # The cards need their height, so what a hit leads to goes beside the title if it can.
        remark = self._consequences.words()
        taken = sum(width + 5 for width in self._buttons().values()) + ui.text_width(
            self._title, 18, "heading"
        )
        beside_title = taken + 40 + ui.text_width(remark, REMARK, "medium") <= header.w
        if remark and not beside_title:
            ui.label(box.cut_top(15, gap=3), remark, size=REMARK, weight="medium", smallest=11)
        attack = self._draw_parts(ui, box, header.y - 4)
        leaving = self._draw_header(ui, header, remark if beside_title else "")
        shot = Line((self._mech.cell, self._target.cell), palette.ACCENT, "shot")
        return Drawn(self._consequences.added_to(Marks(self._areas, [shot], self._badges)), attack or leaving)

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

    def _draw_header(self, ui: Ui, row: Box, remark: str) -> Intent | None:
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
            if self.state.ruleset.criticals:
                tip += "A 1 spoils a pair, and two 1s break an item. "
            tip += "A failed helped roll exposes both mechs."
            words = self._aid_name(self.aid)
            if ui.button("aid", at["aid"], words, key=pygame.K_a, size=14, tip=tip, selected=bool(self.aid)):
                self._take_aid(following)
        if remark:
            title = row.cut_left(28 + ui.text_width(self._title, 18, "heading"), gap=12)
            self.draw_prompt(ui, title, self._title)
            ui.label(row, remark, size=REMARK, weight="medium")
        else:
            self.draw_prompt(ui, row, self._title, self._hint() if row.w > 440 else "")
        return intent

    def _hint(self) -> str:
        if self.plan.aimed:
            return "Choose a part."
        all_hit = all(slot in odds.lost for slot, odds in self._forecasts.items())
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
                if small_print := self._small_print(slot, cramped=width < ROOMY_CARD):
                    ui.tooltip(Box(box.x, bar_top, box.w, 0), small_print)
            if ui.painting:
                self._draw_odds(ui, box.inset(7, 4), slot, key)
        if close_up:
            self.context.tray.close_up(
                ui, close_up, target, attended if self.plan.aimed else None, facing_left=True
            )
        return intent

    def _name(self, slot: Slot) -> str:
        return "Core" if slot == "core" else self.names.part(self._target.id, slot)

    def _meanings(self, slot: Slot) -> list[tuple[Fraction, str, Colour]]:
        lost = self._lost(slot)
        chance, wear = attack_preview.wear_meaning(self.state, self._target, slot, lost)
        wreck = (
            lost[-1],
            f"wreck: {attack_preview.wreck_meaning(self._target, slot)}",
            palette.lighten(palette.DANGER, 0.25),
        )
        return [(chance, f"to ≤{wear}", palette.ACCENT), wreck] if wear else [wreck]

    def _small_print(self, slot: Slot, cramped: bool) -> str:
        """What the part's card has no room to say, if anything."""
        lines = [f"{percent(chance)} {words}" for chance, words, _ in self._meanings(slot)] if cramped else []
        lost = self._lost(slot)
        if len(lost) > MOST_BARS:
            shared = range(MOST_BARS - 2, len(lost) - 1)
            lines.append(", ".join(f"{percent(lost[dice])} to lose {dice}" for dice in shared))
        lines += self._other_harm(slot)
        return "\n".join([self._name(slot), *lines]) if lines else ""

    def _other_harm(self, aim: Slot) -> list[str]:
        """To the parts that the cards do not speak for."""
        forecast, lines = self._forecasts[aim], []
        indirect = self._consequences.harms_target
        if aim != "core" and self.plan.aimed and (kill := forecast.wrecks("core")) >= NOTABLE:
            fate = "the core is wrecked" if indirect else "the overflow wrecks the core too"
            lines.append(f"{percent(kill)} that {fate}")
        parts = {(mech, slot): lost for mech, own in forecast.others.items() for slot, lost in own.items()}
        if indirect and self.plan.aimed:
            parts |= {(self._target.id, slot): lost for slot, lost in forecast.lost.items() if slot != aim}
        return lines + [
            f"{percent(1 - lost[0])} to harm {self.names.owned(mech, slot)}"
            for (mech, slot), lost in parts.items()
            if 1 - lost[0] >= NOTABLE
        ]

    def _draw_locked(self, ui: Ui, box: Box, slot: Slot) -> None:
        shut = bool(self._target.chain(slot))
        name, picture = box.cut_top(18), box.cut_top(min(44, box.h - 34))
        ui.icon(picture, "guarded" if shut else "close", DISABLED, size=20)
        if box.w > 40:
            ui.label(name, self._name(slot), DISABLED, size=14, weight="semibold", align="centre")
            ui.paragraph(box, "Needs a breach" if shut else "Wrecked", DISABLED, size=12, align="centre")
        else:
            ui.icon(name, part_icon(self._target.loadout.parts[slot]), DISABLED, size=15)

    def _draw_odds(self, ui: Ui, box: Box, slot: Slot, key: int | None) -> None:
        target, top = self._target, box.cut_top(20)
        if key:
            ui.label(top.cut_left(9, gap=3), key_name(key), palette.MUTED, size=12, weight="bold")
        beside_name = max(top.w * 0.36, top.w - 2 - ui.text_width(self._name(slot), 13, "semibold"))
        chain_width = min(beside_name, 18 * len(target.loadout.parts[slot].chain))
        draw_chain(ui, top.cut_right(chain_width, gap=2), target, slot, 17 if box.w > 150 else 15)
        ui.label(top, self._name(slot), size=14, weight="semibold", smallest=11)
        captions = box.cut_bottom(32)
        for chance, words, colour in reversed(self._meanings(slot)):
            line = captions.cut_bottom(16)
            ui.label(
                line.cut_left(ui.text_width(percent(chance), 13, "bold"), gap=3),
                percent(chance),
                colour,
                size=13,
                weight="bold",
            )
            ui.label(line, words, palette.STEEL_LIGHT, size=12 if box.w < 180 else 13, smallest=10)
        _draw_bars(ui, box.inset(0, 1), self._lost(slot), self._tallest_bar)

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


def _draw_bars(ui: Ui, box: Box, lost: tuple[Fraction, ...], tallest: Fraction) -> None:
    """The chance of losing each number of dice. A long chain's larger losses share a bar."""
    bars = [(f"-{dice}" if dice else "0", chance) for dice, chance in enumerate(lost)]
    if len(bars) > MOST_BARS:
        shared = MOST_BARS - 2
        bars[shared:-1] = [(f"{shared}-{len(lost) - 2}", sum(lost[shared:-1], Fraction(0)))]
    if box.w > 28 * (len(bars) + 1):
        ui.label(box.cut_left(26).cut_bottom(14), "dice", palette.MUTED, size=11)
    for place, ((name, chance), at) in enumerate(zip(bars, box.columns(len(bars), gap=2), strict=True)):
        colour = palette.DANGER if place == len(bars) - 1 else palette.ACCENT if place else palette.STEEL_DARK
        ui.label(
            at.cut_bottom(14).inset(-3, 0), name, palette.MUTED, size=11, weight="semibold", align="centre"
        )
        ui.fill(at.cut_bottom(1 + (at.h - 15) * min(1.0, float(chance / tallest))), colour)
        words = percent(chance) if at.w >= 25 else percent(chance).removesuffix("%")
        ui.label(at.cut_bottom(14).inset(-3, 0), words, size=11, weight="medium", align="centre")
