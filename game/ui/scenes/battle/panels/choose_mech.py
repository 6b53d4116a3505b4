"""Choosing which mech goes next, beside a recap of what the others just did."""

from dicemech.game.battle.actions import Activate
from dicemech.game.battle.board import Cell
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.systems.rounds import waiting
from dicemech.game.ui import palette
from dicemech.game.ui.art import mechs
from dicemech.game.ui.widgets import Box, Response, Ui

from ..attack_preview import destinations
from ..hover_info import HoverInfo, draw_notes
from ..intents import Act
from ..log import draw_recap, recap
from ..marks import MOVE, Area, Badge, Marks
from .panel import Context, Drawn, Intent, Panel, number_key

CARD = 104
MOST_CARDS = 4


class ChooseMech(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._side = self.state.turn.side
        self._waiting = waiting(self.state, self._side)
        self._recap = recap(context.narrator, context.steps, self._side)
        context.view.point_at(self._waiting[0].cell)

    def draw(self, ui: Ui, box: Box, pointed: Cell | None) -> Drawn:
        intent = None
        self.draw_prompt(
            ui, box.cut_top(26, gap=6), self.names.sides[self._side], "Choose a mech to activate."
        )
        shown = self._waiting[:MOST_CARDS]
        for place, mech in enumerate(shown):
            card = self._draw_card(ui, box.cut_left(CARD, gap=6), mech, place)
            if card.attended:
                pointed = mech.cell
            if card.clicked:
                intent = Act(Activate(mech.id))
        self.offer_next(ui, [mech.cell for mech in self._waiting])

        box.cut_left(8)
        found = self.pointed_info(pointed)
        ui.section(box.cut_top(18, gap=4), "Just now")
        if found.notes:
            draw_notes(ui, box.cut_bottom(38, gap=2), found.notes[:1])
        draw_recap(ui, box, self._recap)
        found.marks.badges = [
            Badge(
                mech.cell,
                str(place + 1) if mech in shown else "",
                palette.WHITE,
                "" if mech in shown else "play",
            )
            for place, mech in enumerate(self._waiting)
        ]
        return Drawn(found.marks, intent, pointed)

    def hover_info(self, cell: Cell) -> HoverInfo:
        mech = self.state.mech_at(cell)
        if mech not in self._waiting or mech is None:
            return super().hover_info(cell)
        moves = frozenset(destinations(self.state, mech))
        return HoverInfo(Marks([Area(moves, MOVE)]))

    def click(self, cell: Cell) -> Intent | None:
        mech = self.state.mech_at(cell)
        return Act(Activate(mech.id)) if mech else None

    def _draw_card(self, ui: Ui, box: Box, mech: Mech, place: int) -> Response:
        key = number_key(place)
        card = ui.card(f"activate:{mech.id}", box, key=key)
        if ui.painting:
            picture = mechs.mech(self.playback.figure(mech, facing_left=False), ui.px(124))
            with ui.clipped(box.inset(2)):
                ui.image(box.moved(0, -14), picture)
        inside = box.inset(5)
        ui.label(inside.cut_bottom(20), self.names.short(mech.id), size=15, weight="semibold", align="centre")
        if key:
            ui.key_cap(inside.cut_top(20).cut_left(20), key)
        return card
