"""Commanding the active mech. Moving and attacking need only clicks on the board."""

from fractions import Fraction
from functools import cache, partial

import pygame

from dicemech.game.battle.actions import Activate, Attack, End, Move
from dicemech.game.battle.board import Cell
from dicemech.game.battle.forecast import plan_chances
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.routes import Route
from dicemech.game.battle.systems import movement
from dicemech.game.battle.systems.held_shots import would_hold
from dicemech.game.narration import REFUSALS, listed, percent
from dicemech.game.narration.briefing import STRUCTURE
from dicemech.game.ui import palette
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.keys import SHORTCUT_MODIFIERS

from .. import attack_preview
from ..held_shots import watch_marks, watched_cells
from ..hover_info import HoverInfo, jam_areas, odds_badge, survey_route, weapon_areas
from ..intents import Act, Undo, refusal
from ..layout import Layout
from ..marks import MOVE, Area, Line, Marks
from ..notes import Note
from ..stakes import ending_at, ending_stamps
from .aiming import Aiming
from .choices import Choices
from .order_card import OrderCard, finishing_places
from .order_list import Order, left_undone, orders_for
from .panel import Context, Intent, Open, Panel
from .prompts import ConfirmEnd


class Orders(Panel):
    def __init__(self, context: Context, *, may_end: bool, why_no_undo: str, may_switch_mech: bool) -> None:
        super().__init__(context)
        assert self.state.active
        self.mech = mech = self.state.active
        self._orders = orders_for(context.battle, mech)
        self._plans = {plan.target: plan for plan in attack_preview.attacks_from(self.state, mech, mech.cell)}
        self._badges = [odds_badge(self.state, plan) for plan in self._plans.values()]
        self._undone = left_undone(self._orders, mech)
        self._why_no_undo = why_no_undo
        self._may_end = may_end
        self._may_switch_mech = may_switch_mech
        self._range_of = cache(partial(weapon_areas, self.state, mech))
        self._jam_range = cache(partial(jam_areas, self.state, mech))
        self._held = would_hold(mech)
        self._watched = watched_cells(self.state, [(mech, slot) for slot in self._held])
        self.card = OrderCard(self.playback, self.names, mech, self._orders, bool(self._held))
        self._ending = ending_at(self.state, mech, mech.cell)
        self._travel_by(None)
        context.view.point_at(mech.cell)

    def _travel_by(self, chosen: Order | None) -> None:
        """With none chosen, every cell that any part reaches is offered, by the safest way."""
        self._travel = chosen
        ways = [order for order in self._orders if order.kind in ("move", "dash_move") and order.actions]
        self._ways: dict[Cell, Order] = {}
        self._routes: dict[Cell, Route] = {}
        for order in [chosen] if chosen else [way for way in ways if way.kind == "move"] or ways:
            for cell, route in movement.routes(
                self.state, self.mech, order.slot, order.kind == "dash_move"
            ).items():
                if cell not in self._routes or route.hazards < self._routes[cell].hazards:
                    self._ways[cell], self._routes[cell] = order, route
        risky = frozenset(cell for cell, route in self._routes.items() if route.hazards)
        self._areas = [Area(frozenset(self._routes) - risky, MOVE), Area(risky, palette.DANGER, "hatched")]
        watch = watch_marks(self.state, self.mech, self._routes)
        self._areas += watch.areas
        self._watched_ways = bool(watch.stamps)
        unwatched = self._routes.keys() - {stamp.cell for stamp in watch.stamps}
        self._signs = watch.stamps + ending_stamps(self.state, self.mech, sorted(unwatched))
        self._hover_infos.clear()

    def info(self, attended: str | None, pointed: Cell | None) -> HoverInfo:
        usual = Marks(self._areas, badges=self._badges, stamps=self._signs)
        if attended == "end" and self._ending:
            return HoverInfo(usual, self._ending_notes())
        if attended == "end" and self._held:
            return HoverInfo(Marks([Area(self._watched, palette.DANGER)]), self._holding_notes())
        if order := next((order for order in self._orders if order.id == attended), None):
            notes = [Note(order.icon, order.explanation)]
            if order.kind == "attack":
                notes.append(Note("info", "Filled cells are its best range. Dotted ones roll a smaller die."))
                usual.areas, usual.stamps = self._range_of(order.slot), []
            elif order.jams:
                notes.append(Note("info", "It reaches the filled cells."))
                usual.areas, usual.stamps = self._jam_range(), []
            return HoverInfo(usual, notes)
        found = self.pointed_info(pointed)
        # The cells that a click moves to stay in view, as the prompt speaks of them.
        found.marks.areas, found.marks.stamps = [*self._areas, *found.marks.areas], self._signs
        if not found.marks.ghost:
            found.marks.badges = self._badges
        return found

    def draw(self, ui: Ui, layout: Layout) -> Intent | None:
        self.draw_prompt(ui, layout, self.names.mech(self.mech.id), self._hint(ui))
        self.offer_next(ui, [self.state.mechs[target].cell for target in self._plans])
        return self._draw_card(ui, layout, self._travel, numbered=True)

    def draw_behind(self, ui: Ui, layout: Layout, order: str) -> Intent | None:
        selected = next((each for each in self._orders if each.id == order), None)
        return self._draw_card(ui, layout, selected, numbered=False)

    def _draw_card(self, ui: Ui, layout: Layout, selected: Order | None, *, numbered: bool) -> Intent | None:
        given, row = self.card.draw(ui, layout.dock, live=True, numbered=numbered, selected=selected)
        finishing = self._draw_finishing(ui, row)
        return self._give(given) if given else finishing

    def _ending_notes(self) -> list[Note]:
        ending = self._ending
        return [ending._replace(words=f"End the activation to {ending.words}.")] if ending else []

    def _holding_notes(self) -> list[Note]:
        weapons = listed(self.names.part(self.mech.id, slot) for slot in self._held)
        words = f"Ending holds the {weapons}, to fire at the first enemy that moves through a red cell."
        return [Note("held_shot", words)] if self._held else []

    def _hint(self, ui: Ui) -> str:
        if self._ending:
            return self._ending_notes()[0].words
        if ui.keyboard:
            return "Arrows point, Enter chooses, N finds a target, E ends."
        choices = ["a filled cell to move"] * bool(self._routes) + ["a marked enemy to attack"] * bool(
            self._plans
        )
        warning = " A red sign draws a held shot." * self._watched_ways
        return (
            f"Click {', or '.join(choices)}.{warning}" if choices else "Use the core, or end the activation."
        )

    def _draw_finishing(self, ui: Ui, row: Box) -> Intent | None:
        intent: Intent | None = None
        end, undo = finishing_places(row)
        # Nothing that is left undone matters beside winning.
        undone = [] if self._ending and self._ending.icon == "trophy" else self._undone
        if ui.button("end", end, "End", key=pygame.K_e, kind="normal" if undone else "primary", size=15):
            if undone and self._may_end:
                marks = Marks(self._areas, badges=self._badges, stamps=self._signs)
                info = HoverInfo(marks, self._ending_notes() or self._holding_notes())
                intent = Open(ConfirmEnd(self.context, self, self._undone, info))
            else:
                intent = Act(End())
        clicked = ui.button("undo", undo, "Undo", key=pygame.K_u, why_not=self._why_no_undo, size=14)
        shortcut = ui.modifiers & SHORTCUT_MODIFIERS and ui.pressed(pygame.K_z)
        return Undo() if clicked or (shortcut and not self._why_no_undo) else intent

    def _give(self, order: Order) -> Intent | None:
        if order.kind in ("move", "dash_move"):
            self._travel_by(None if order is self._travel else order)
            return Open(self)
        if order.kind == "attack":
            targets = [action.target for action in order.actions if isinstance(action, Attack)]
            pointed = self.state.mech_at(self.context.view.cursor)
            target = pointed if pointed and pointed.id in targets else self._likeliest(order, targets)
            return Open(Aiming(self.context, self, order.slot, target))
        if order.kind == "spot" and len(order.actions) == 1:
            return Act(order.actions[0])  # It can be undone, so nothing need be asked.
        return Open(Choices(self.context, self, order))

    def _likeliest(self, order: Order, targets: list[int]) -> Mech:
        def chance(enemy: Mech) -> Fraction:
            return plan_chances(
                self.state, attack_preview.best_plan(self.state, self.mech, order.slot, enemy)
            ).hit

        return max((self.state.mechs[target] for target in dict.fromkeys(targets)), key=chance)

    def hover_info(self, cell: Cell) -> HoverInfo:
        state, other = self.state, self.state.mech_at(cell)
        if way := self._ways.get(cell):
            return survey_route(state, self.names, self.mech, way.slot, self._routes[cell])
        if other is self.mech:
            return HoverInfo(notes=self._ending_notes())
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
            found.notes[0] = Note(icon, f"{self._why_no_move()} {words}", palette.MUTED)
        return found

    def _why_no_attack(self, enemy: Mech) -> str:
        reasons = []
        for slot, weapon in self.mech.loadout.weapons.items():
            reason = self.context.battle.why_not(Attack(slot, enemy.id, None))
            if reason and (slot != "core" or len(self.mech.loadout.weapons) == 1):
                reasons.append(f"{weapon.name}: {REFUSALS[reason]}")
        return " ".join(reasons)

    def _why_no_move(self) -> str:
        return REFUSALS["already_moved" if self.mech.status.moved and not self._ways else "unreachable"]

    def click(self, cell: Cell) -> Intent | None:
        other = self.state.mech_at(cell)
        if way := self._ways.get(cell):
            return Act(Move(cell, way.slot, way.kind == "dash_move"))
        if other is None:
            return refusal()
        if plan := self._plans.get(other.id):
            return Open(Aiming(self.context, self, plan.slot, other))
        if other.team != self.mech.team:
            return refusal(self._why_no_attack(other))
        if other.loadout.is_structure:
            return refusal(STRUCTURE)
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
