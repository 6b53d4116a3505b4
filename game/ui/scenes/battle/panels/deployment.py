"""Before the first roll, people may rearrange their mechs on their spawn cells."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from dicemech.game.battle.board import Cell
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.mech import Mech
from dicemech.game.content.saves import HUMAN
from dicemech.game.narration import count
from dicemech.game.ui import palette
from dicemech.game.ui.widgets import Box, Ui

from ..hover_info import Note, draw_notes
from ..marks import Area, Badge, Marks
from .panel import Panel

if TYPE_CHECKING:
    from ..scene import BattleScene


class Deployment(Panel):
    def __init__(self, scene: "BattleScene") -> None:
        super().__init__(scene)
        # The mechs are moved about in the playback, and the battle is made again from it.
        self.state = scene.playback.state
        self.state.turn.order = ()
        self.state.turn.side = scene.seats.index(HUMAN)
        self._held: Mech | None = None

    def draw(self, ui: Ui, box: Box) -> Marks:
        scene, state, held = self.scene, self.state, self._held
        button = box.cut_right(230, gap=16).centred(h=64)
        if ui.button("start", button, "Start the battle", kind="primary", icon="play", default=True, size=19):
            scene.later(partial(scene.begin, self._battle()))
        hint = "Click a mech, then a cell, to move it. Or just start."
        if held:
            hint = f"Click a filled cell for {self.names.short(held.id)}."
        self.draw_prompt(ui, box.cut_top(26, gap=10), "Deploy", hint)
        goals = [Note("attack", "Win by putting every enemy mech out: wreck a limb, then the core.")]
        if state.board.zone:
            points = count(state.ruleset.points_to_win, "point")
            goals.append(
                Note("zone", f"Or win {points}: one each round for having most mechs in the amber zone.")
            )
        draw_notes(ui, box.cut_top(60, gap=10), goals)
        draw_notes(ui, box, [] if held else self.pointed_info().notes[:1])

        sides = [held.side] if held else [side for side, seat in enumerate(scene.seats) if seat == HUMAN]
        marks = Marks(
            [Area(frozenset(state.board.spawns[side].cells), palette.SIDE_COLOURS[side]) for side in sides]
        )
        if held:
            marks.badges.append(Badge(held.cell, "", palette.WHITE, "move"))
            if scene.pointed in state.board.spawns[held.side].cells and scene.pointed is not None:
                marks.ghost = held.id, scene.pointed
        return marks

    def click(self, cell: Cell) -> None:
        held, other = self._held, self.state.mech_at(cell)
        self._held = None
        if held and cell in self.state.board.spawns[held.side].cells:
            if other:
                other.position.cell = held.cell
            held.position.cell = cell
            self._hover_infos.clear()
            self.scene.app.sound.play("step")
        elif other and self.scene.seats[other.side] == HUMAN:
            self._held = other
            self.state.turn.side = other.side
            self.scene.app.sound.play("select")

    def back(self) -> bool:
        held, self._held = self._held, None
        return held is not None

    def _battle(self) -> Battle:
        setup = self.state.setup
        sides = tuple(
            replace(side, cells=tuple(mech.cell for mech in mechs))
            for side, mechs in zip(setup.sides, self.state.allies, strict=True)
        )
        return Battle(replace(setup, sides=sides), self.scene.battle.seed)
