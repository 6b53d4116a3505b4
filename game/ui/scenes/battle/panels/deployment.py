"""Before the first roll, people may rearrange their mechs on their spawn cells."""

from functools import partial

from dicemech.game.battle.board import Cell
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.objective import objectives_of
from dicemech.game.battle.objectives.elimination import Elimination
from dicemech.game.battle.tagged import tag_of
from dicemech.game.content.saves import HUMAN
from dicemech.game.narration import count, sentence
from dicemech.game.narration.vocabulary import OBJECTIVES
from dicemech.game.ui import palette
from dicemech.game.ui.widgets import Ui

from ..briefing import draw_briefing
from ..fitting import docked_width, draw_docked, endless, height_of
from ..hover_info import HoverInfo, site_notes, terrain_note
from ..intents import Feedback, Place, Start
from ..layout import Layout
from ..marks import Area, Badge, Marks
from ..notes import Note, stack_notes
from ..top_bar import draw_prompt
from .panel import Context, Intent, Panel


class Deployment(Panel):
    def __init__(self, context: Context, side: int, *, briefing: bool) -> None:
        super().__init__(context)
        self._briefing = briefing and self.state.setup.scenario is not None  # its card is over the board
        self._side = side  # the last to move a mech
        self._held: Mech | None = None

    def draw(self, ui: Ui, layout: Layout) -> Intent | None:
        hint = "Click a mech, then a cell, to move it. Or just start."
        if self._held:
            hint = f"Click a filled cell for {self.names.short(self._held.id)}."
        draw_prompt(ui, layout.bar, self._side, "Deploy", hint)
        if self.state.setup.scenario:
            box = draw_docked(ui, layout.dock, 76, palette.ACCENT)
            button = box.cut_bottom(44, gap=4)
            if ui.button("briefing", box, "Briefing", icon="info", selected=self._briefing, size=14):
                self._briefing = not self._briefing
        else:
            ways = partial(stack_notes, ui, self._ways_to_win())
            box = draw_docked(
                ui, layout.dock, height_of(ui, docked_width(layout.dock), ways) + 52, palette.ACCENT
            )
            button = box.cut_bottom(44)
            ways(endless(box))
        start = ui.button("start", button, "Start the battle", kind="primary", default=True, size=16)
        return Start() if start else None

    def draw_on_top(self, ui: Ui, layout: Layout) -> Intent | None:
        state = self.playback.state
        if self._briefing and draw_briefing(
            ui, layout.board, state, self.names, "Show the board", default=False
        ):
            return self.back()
        return None

    def info(self, attended: str | None, pointed: Cell | None) -> HoverInfo:
        seats, state, held = self.context.seats, self.playback.state, self._held
        sides = [held.side] if held else [side for side, seat in enumerate(seats) if seat == HUMAN]
        marks = Marks(
            [Area(frozenset(state.board.spawns[side].cells), palette.SIDE_COLOURS[side]) for side in sides]
        )
        if held:
            marks.badges.append(Badge(held.cell, "", palette.WHITE, "move"))
            if pointed in state.board.spawns[held.side].cells and pointed is not None:
                marks.ghost = held.id, pointed
        if pointed is None:
            return HoverInfo(marks)
        return HoverInfo(marks, [terrain_note(state, pointed), *site_notes(state, self.names, pointed)])

    def _ways_to_win(self) -> list[Note]:
        notes: list[Note] = []
        for objective in objectives_of(self.state.setup):
            words = OBJECTIVES[tag_of(objective)]
            goal = next(iter(objective.goals(self.state, self._side)), None)
            if goal or not words.scores:
                how = (words.briefing or words.ending).format(points=goal and count(goal.points, "point"))
                if goal and goal.cells == self.state.zone and (opens := self.state.ruleset.zone_opens) > 1:
                    how += f", from round {opens}"
                if isinstance(objective, Elimination) and self.state.ruleset.disarmed_sides_lose:
                    how += ". Wrecking all their weapons also wins"
                notes.append(Note("zone" if goal else "attack", sentence(f"{'or ' * bool(notes)}win {how}")))
        return notes

    def click(self, cell: Cell) -> Intent | None:
        held, other = self._held, self.playback.state.mech_at(cell)
        self._held, self._briefing = None, False
        if held and cell in self.state.board.spawns[held.side].cells:
            return Place(held.id, cell)
        if other and not other.loadout.is_structure and self.context.seats[other.side] == HUMAN:
            self._held, self._side = other, other.side
            return Feedback(sound="select")
        return None

    def back(self) -> Intent | None:
        busy, self._held, self._briefing = self._held or self._briefing, None, False
        return Feedback() if busy else None
