"""Before the first roll, people may rearrange their mechs on their spawn cells."""

from dicemech.game.battle.board import Cell
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.objective import objectives_of
from dicemech.game.battle.tagged import tag_of
from dicemech.game.content.saves import HUMAN
from dicemech.game.narration import count, sentence
from dicemech.game.narration.vocabulary import OBJECTIVES
from dicemech.game.ui import palette
from dicemech.game.ui.widgets import Box, Ui

from ..hover_info import Note, draw_notes
from ..intents import Feedback, Place, Start
from ..marks import Area, Badge, Marks
from .panel import Context, Drawn, Intent, Panel


class Deployment(Panel):
    def __init__(self, context: Context, side: int) -> None:
        super().__init__(context)
        self._side = side  # the last to move a mech
        self._held: Mech | None = None

    def draw(self, ui: Ui, box: Box, pointed: Cell | None) -> Drawn:
        seats, state, held = self.context.seats, self.state, self._held
        button = box.cut_right(230, gap=16).centred(h=64)
        start = ui.button(
            "start", button, "Start the battle", kind="primary", icon="play", default=True, size=19
        )
        hint = "Click a mech, then a cell, to move it. Or just start."
        if held:
            hint = f"Click a filled cell for {self.names.short(held.id)}."
        self.draw_prompt(ui, box.cut_top(26, gap=10), "Deploy", hint, self._side)
        draw_notes(ui, box.cut_top(60, gap=10), self._ways_to_win())
        draw_notes(ui, box, [] if held else self.pointed_info(pointed).notes[:1])

        sides = [held.side] if held else [side for side, seat in enumerate(seats) if seat == HUMAN]
        marks = Marks(
            [Area(frozenset(state.board.spawns[side].cells), palette.SIDE_COLOURS[side]) for side in sides]
        )
        if held:
            marks.badges.append(Badge(held.cell, "", palette.WHITE, "move"))
            if pointed in state.board.spawns[held.side].cells and pointed is not None:
                marks.ghost = held.id, pointed
        return Drawn(marks, Start() if start else None)

    def _ways_to_win(self) -> list[Note]:
        notes: list[Note] = []
        for objective in objectives_of(self.state.setup):
            words = OBJECTIVES[tag_of(objective)]
            goal = next(iter(objective.goals(self.state, self._side)), None)
            if goal or not words.scores:
                how = (words.briefing or words.ending).format(points=goal and count(goal.points, "point"))
                if goal and goal.cells == self.state.zone and (opens := self.state.ruleset.zone_opens) > 1:
                    how += f", from round {opens}"
                notes.append(Note("zone" if goal else "attack", sentence(f"{'or ' * bool(notes)}win {how}")))
        return notes

    def click(self, cell: Cell) -> Intent | None:
        held, other = self._held, self.state.mech_at(cell)
        self._held = None
        if held and cell in self.state.board.spawns[held.side].cells:
            return Place(held.id, cell)
        if other and self.context.seats[other.side] == HUMAN:
            self._held, self._side = other, other.side
            return Feedback(sound="select")
        return None

    def back(self) -> Intent | None:
        held, self._held = self._held, None
        return Feedback() if held else None
