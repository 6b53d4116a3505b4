"""Choosing which mech goes next."""

from dicemech.game.battle.actions import Activate
from dicemech.game.battle.board import Cell
from dicemech.game.battle.systems.activations import waiting
from dicemech.game.narration.briefing import STRUCTURE
from dicemech.game.ui import palette
from dicemech.game.ui.widgets import Ui

from ..attack_preview import destinations
from ..fitting import docked_width, draw_docked
from ..hover_info import HoverInfo
from ..intents import Act, refusal
from ..layout import Layout
from ..marks import MOVE, Area, Badge, Marks
from .option_list import draw_options, list_height
from .panel import Context, Intent, Panel, number_key


class ChooseMech(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._side = self.state.turn.side
        self._waiting = waiting(self.state, self._side)
        self._ids = [f"activate:{mech.id}" for mech in self._waiting]
        context.view.point_at(self._waiting[0].cell)

    def info(self, attended: str | None, pointed: Cell | None) -> HoverInfo:
        if attended in self._ids:
            pointed = self._waiting[self._ids.index(attended)].cell
        found = self.pointed_info(pointed)
        found.marks.badges = [
            Badge(mech.cell, str(place + 1), palette.WHITE, place="corner")
            if number_key(place)
            else Badge(mech.cell, "", palette.WHITE, "play", place="corner")
            for place, mech in enumerate(self._waiting)
        ]
        return found

    def draw(self, ui: Ui, layout: Layout) -> Intent | None:
        self.draw_prompt(ui, layout, self.names.sides[self._side], "Click a numbered mech to activate it.")
        options = [self.names.short(mech.id) for mech in self._waiting]
        height = list_height(ui, docked_width(layout.dock), options)
        box = draw_docked(ui, layout.dock, height + 22, palette.SIDE_COLOURS[self._side])
        ui.heading(box.cut_top(20, gap=2), "Yet to go", size=14)
        chosen = draw_options(ui, box, self._ids, options, default=False)
        self.offer_next(ui, [mech.cell for mech in self._waiting])
        return None if chosen is None else Act(Activate(self._waiting[chosen].id))

    def hover_info(self, cell: Cell) -> HoverInfo:
        mech = self.state.mech_at(cell)
        if mech not in self._waiting or mech is None:
            return super().hover_info(cell)
        return HoverInfo(Marks([Area(frozenset(destinations(self.state, mech)), MOVE)]))

    def click(self, cell: Cell) -> Intent | None:
        mech = self.state.mech_at(cell)
        if mech and mech.loadout.is_structure:
            return refusal(STRUCTURE)
        return Act(Activate(mech.id)) if mech else None
