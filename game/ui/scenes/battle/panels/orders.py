"""Commanding the active mech. Moving and attacking need only clicks on the board."""

from fractions import Fraction
from functools import cache, partial

import pygame

from dicemech.game.battle.actions import Activate, Attack, End, Move
from dicemech.game.battle.board import Cell
from dicemech.game.battle.forecast import plan_chances
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.systems import movement
from dicemech.game.battle.systems.held_shots import would_hold
from dicemech.game.narration import REFUSALS, listed, percent
from dicemech.game.ui import palette
from dicemech.game.ui.widgets import Box, Response, Ui
from dicemech.game.ui.widgets.controls import DISABLED, key_name
from dicemech.game.ui.widgets.keys import SHORTCUT_MODIFIERS

from ...effect_chips import draw_chips, part_chips
from .. import attack_preview
from ..board_view import BOARD
from ..chains import draw_chain, draw_die
from ..held_shots import watch_marks, watched_cells
from ..hover_info import HoverInfo, Note, draw_notes, jam_areas, odds_badge, survey_route, weapon_areas
from ..intents import Act, Undo, refusal
from ..log import draw_recap, recap
from ..marks import MOVE, Area, Line, Marks
from .aiming import Aiming
from .choices import Choices
from .order_list import Order, left_undone, orders_for
from .panel import Context, Drawn, Intent, Open, Panel, number_key
from .prompts import ConfirmEnd

WIDEST_CARD = 132
CORE_COLUMN = 108


class Orders(Panel):
    def __init__(self, context: Context, *, may_end: bool, why_no_undo: str, may_switch_mech: bool) -> None:
        super().__init__(context)
        assert self.state.active
        self.mech = mech = self.state.active
        self._orders = orders_for(context.battle, mech)
        self._plans = {plan.target: plan for plan in attack_preview.attacks_from(self.state, mech, mech.cell)}
        self._badges = [odds_badge(self.state, plan) for plan in self._plans.values()]
        self._undone = left_undone(self._orders)
        self._why_no_undo = why_no_undo
        self._may_end = may_end
        self._may_switch_mech = may_switch_mech
        self._recap = recap(context.narrator, context.steps, mech.side)
        self._range_of = cache(partial(weapon_areas, self.state, mech))
        self._jam_range = cache(partial(jam_areas, self.state, mech))
        self._held = would_hold(mech)
        self._watched = watched_cells(self.state, [(mech, slot) for slot in self._held])
        moves = (order for order in self._orders if order.kind in ("move", "dash_move") and order.actions)
        self._travel_by(next(moves, None))
        context.view.point_at(mech.cell)

    def _travel_by(self, order: Order | None) -> None:
        self._travel = order
        self._routes = (
            movement.routes(self.state, self.mech, order.slot, order.kind == "dash_move") if order else {}
        )
        risky = frozenset(cell for cell, route in self._routes.items() if route.hazards)
        self._areas = [Area(frozenset(self._routes) - risky, MOVE), Area(risky, palette.DANGER, "hatched")]
        watch = watch_marks(self.state, self.mech, self._routes)
        self._areas += watch.areas
        self._signs = watch.stamps
        self._hover_infos.clear()

    def draw(self, ui: Ui, box: Box, pointed: Cell | None) -> Drawn:
        self.draw_prompt(ui, box.cut_top(26, gap=4), self.names.mech(self.mech.id), self._hint(ui))
        row = box.cut_top(84, gap=5)
        finishing = row.cut_right(108, gap=8)
        cards = self._draw_orders(ui, row)
        intent, ending = self._draw_finishing(ui, finishing)
        self.offer_next(ui, [self.state.mechs[target].cell for target in self._plans])

        found = self.pointed_info(pointed)
        marks = found.marks
        if not marks.areas:
            marks.areas, marks.stamps = self._areas, self._signs
        if not marks.ghost:
            marks.badges = self._badges
        explaining = ending and bool(self._held)
        if explaining:
            found.notes, marks.stamps = self._holding_notes(), []
            marks.areas = [Area(self._watched, palette.DANGER)]
        for order, card in cards:
            if card.attended:
                found.notes = [Note(order.icon, order.explanation)]
                explaining = True
                if order.kind == "attack":
                    found.notes.append(
                        Note("info", "Filled cells are its best range. Dotted ones roll a smaller die.")
                    )
                    marks.areas, marks.stamps = self._range_of(order.slot), []
                elif order.jams:
                    found.notes.append(Note("info", "It reaches the filled cells."))
                    marks.areas, marks.stamps = self._jam_range(), []
            if card.clicked:
                intent = self._give(ui, order)
        if explaining or len(found.notes) > 1:
            draw_notes(ui, box, found.notes)
        else:
            # The mouse is nearly always on the board, and must not hide the recap by merely resting there.
            draw_notes(ui, box.cut_top(20 * len(found.notes)), found.notes)
            draw_recap(ui, box, self._recap)
        return Drawn(marks, intent)

    def _holding_notes(self) -> list[Note]:
        weapons = listed(self.names.part(self.mech.id, slot) for slot in self._held)
        words = f"Ending holds the {weapons}, to fire at the first enemy that moves through a red cell."
        return [Note("held_shot", words)] if self._held else []

    def _hint(self, ui: Ui) -> str:
        if ui.keyboard:
            return "Arrows point, Enter chooses, N finds a target, E ends."
        choices = ["a filled cell to move"] * bool(self._routes) + ["a marked enemy to attack"] * bool(
            self._plans
        )
        warning = " A red sign draws a held shot." * bool(self._signs)
        return (
            f"Click {', or '.join(choices)}.{warning}" if choices else "Use the core, or end the activation."
        )

    def _draw_orders(self, ui: Ui, row: Box) -> list[tuple[Order, Response]]:
        limbs = [order for order in self._orders if not order.key]
        core = [order for order in self._orders if order.key]
        across = len(core) // 3
        core_box = row.cut_right(across * CORE_COLUMN + 50, gap=8)
        self._draw_core_caption(ui, core_box.cut_left(50))
        # A shield that can strike has its guard under its strike, so that the two read as one part.
        guards = {
            order.slot: order
            for order in limbs
            if order.kind == "guard" and order.slot in self.mech.loadout.weapons
        }
        columns = [order for order in limbs if order not in guards.values()]
        row = row.cut_left(len(columns) * WIDEST_CARD)
        cards: list[tuple[Order, Response]] = []
        for order, at in zip(columns, row.columns(len(columns), gap=5), strict=True):
            guard = guards.get(order.slot)
            under = at.cut_bottom(28, gap=3) if guard else at
            cards.append((order, self._draw_limb(ui, at, order, number_key(len(cards)))))
            if guard:
                cards.append((guard, self._draw_small(ui, under, guard, number_key(len(cards)))))
        places = [at for column in core_box.columns(across, gap=3) for at in column.rows(3, gap=3)]
        return cards + [
            (order, self._draw_small(ui, at, order, order.key))
            for order, at in zip(core, places, strict=True)
        ]

    def _draw_core_caption(self, ui: Ui, box: Box) -> None:
        used = "core" in self.mech.status.acted
        ui.label(
            box.cut_top(26),
            "Core",
            DISABLED if used else palette.TEXT,
            size=14,
            weight="semibold",
            align="centre",
        )
        draw_die(ui, box.cut_top(30), self.mech.chain("core").top, 26, "dimmed" if used else "normal")
        ui.label(box, "used" if used else "1 action", palette.MUTED, size=12, align="centre")

    def _draw_limb(self, ui: Ui, box: Box, order: Order, key: int | None) -> Response:
        card = ui.card(
            order.id, box, key=key, why_not=order.why_not, selected=order is self._travel, colour=MOVE
        )
        colour = DISABLED if order.why_not else palette.TEXT
        accent = palette.ACCENT if order.kind == "attack" else MOVE
        inside = box.inset(7, 5)
        top = inside.cut_top(20)
        if key:
            ui.label(top.cut_right(10), key_name(key), palette.MUTED, size=12, weight="bold", align="right")
        part, die = self.mech.loadout.parts[order.slot], self.mech.chain(order.slot).top
        if order.kind == "attack" and (chips := part_chips(part, self.state.ruleset, die)):
            # In place of the icon, so that a power is never read as the key beside it.
            draw_chips(ui, top.cut_left(top.w - 6), chips)
        else:
            ui.icon(top.cut_left(18), order.icon, DISABLED if order.why_not else accent)
        ui.label(inside.cut_top(19), order.title, colour, size=15, weight="semibold", smallest=10)
        if inside.h > 16:
            used = order.slot in self.mech.status.acted or (order.kind == "move" and self.mech.status.moved)
            detail = "Used" if used else order.detail
            ui.label(inside.cut_top(16), detail, palette.MUTED, size=12, smallest=10)
            draw_chain(ui, inside, self.mech, order.slot, 16)
        if order.why_not:
            ui.fill(inside, palette.PANEL, 0.55)
        return card

    def _draw_small(self, ui: Ui, box: Box, order: Order, key: int | None) -> Response:
        card = ui.card(order.id, box, key=key, why_not=order.why_not)
        colour = DISABLED if order.why_not else palette.TEXT
        inside = box.inset(6, 0)
        ui.icon(inside.cut_left(14, gap=4), order.icon, colour)
        if key:
            ui.label(
                inside.cut_right(10), key_name(key), palette.MUTED, size=12, weight="bold", align="right"
            )
        ui.label(inside, order.title, colour, size=14, weight="medium", smallest=10)
        return card

    def _draw_finishing(self, ui: Ui, box: Box) -> tuple[Intent | None, bool]:
        """And whether the player is looking at End."""
        intent: Intent | None = None
        end = box.cut_top(52, gap=4)
        hovered = bool(ui.pointer and ui.pixels(end).collidepoint(ui.pointer))
        ending = ui.focus_id == "end" if ui.keyboard else hovered
        if self._held:
            tag = end.cut_bottom(17).centred(w=96)
            ui.icon(tag.cut_left(15, gap=4), "held_shot", palette.DANGER)
            ui.label(tag, "holds a shot", palette.STEEL_LIGHT, size=13, weight="medium", smallest=11)
        if ui.button("end", end, "End", key=pygame.K_e, kind="normal" if self._undone else "primary"):
            if self._undone and self._may_end:
                marks = Marks(self._areas, badges=self._badges, stamps=self._signs)
                intent = Open(ConfirmEnd(self.context, self, self._undone, marks, self._holding_notes()))
            else:
                intent = Act(End())
        undo = ui.button("undo", box, "Undo", icon="undo", key=pygame.K_u, why_not=self._why_no_undo, size=14)
        shortcut = ui.modifiers & SHORTCUT_MODIFIERS and ui.pressed(pygame.K_z)
        if undo or (shortcut and not self._why_no_undo):
            intent = Undo()
        return intent, ending

    def _give(self, ui: Ui, order: Order) -> Intent | None:
        if order.kind in ("move", "dash_move"):
            self._travel_by(order)
            ui.focus(BOARD)
            return None
        if order.kind == "attack":
            targets = [action.target for action in order.actions if isinstance(action, Attack)]
            pointed = self.state.mech_at(self.context.view.cursor)
            target = pointed if pointed and pointed.id in targets else self._likeliest(order, targets)
            return Open(Aiming(self.context, self, order.slot, target))
        return Open(Choices(self.context, self, order))

    def _likeliest(self, order: Order, targets: list[int]) -> Mech:
        def chance(enemy: Mech) -> Fraction:
            return plan_chances(
                self.state, attack_preview.best_plan(self.state, self.mech, order.slot, enemy)
            ).hit

        return max((self.state.mechs[target] for target in dict.fromkeys(targets)), key=chance)

    def hover_info(self, cell: Cell) -> HoverInfo:
        state, other = self.state, self.state.mech_at(cell)
        if self._travel and cell in self._routes:
            return survey_route(state, self.names, self.mech, self._travel.slot, self._routes[cell])
        if other is self.mech:
            return HoverInfo()
        found = super().hover_info(cell)
        if other and (plan := self._plans.get(other.id)):
            weapon, chance = self.mech.loadout.weapons[plan.slot].name, percent(plan_chances(state, plan).hit)
            found.notes.insert(
                0, Note("attack", f"Click to aim the {weapon}: {chance} to hit.", palette.ACCENT)
            )
            found.marks.lines.append(Line((self.mech.cell, cell), palette.ACCENT, "shot"))
        elif other and other.team != self.mech.team:
            found.notes.insert(0, Note("close", self._why_no_attack(other), palette.MUTED))
        elif not other:
            icon, words, _ = found.notes[0]
            found.notes = [Note(icon, f"{self._why_no_move()} {words}", palette.MUTED)]
        return found

    def _why_no_attack(self, enemy: Mech) -> str:
        reasons = []
        for slot, weapon in self.mech.loadout.weapons.items():
            reason = self.context.battle.why_not(Attack(slot, enemy.id, None))
            if reason and (slot != "core" or len(self.mech.loadout.weapons) == 1):
                reasons.append(f"{weapon.name}: {REFUSALS[reason]}")
        return " ".join(reasons)

    def _why_no_move(self) -> str:
        return REFUSALS["already_moved" if self.mech.status.moved and not self._travel else "unreachable"]

    def click(self, cell: Cell) -> Intent | None:
        other = self.state.mech_at(cell)
        if self._travel and cell in self._routes:
            return Act(Move(cell, self._travel.slot, self._travel.kind == "dash_move"))
        if other is None:
            return refusal()
        if plan := self._plans.get(other.id):
            return Open(Aiming(self.context, self, plan.slot, other))
        if other.team != self.mech.team:
            return refusal(self._why_no_attack(other))
        if other.side != self.mech.side:
            return refusal(REFUSALS["not_yours"])
        if other is self.mech:
            return None
        if other.status.activated:
            return refusal(REFUSALS["already_activated"])
        return (
            Undo(then=Activate(other.id)) if self._may_switch_mech else refusal(REFUSALS["still_activating"])
        )

    def cancel(self) -> Intent | None:
        return None if self._why_no_undo else Undo()
