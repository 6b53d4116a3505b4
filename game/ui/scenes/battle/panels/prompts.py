"""The smaller panels: a rule's question, ending early, watching a bot, and the end of the battle."""

from collections.abc import Sequence

import pygame

from dicemech.game.battle.actions import End
from dicemech.game.battle.agenda import decision
from dicemech.game.battle.board import Cell
from dicemech.game.battle.record import Step
from dicemech.game.bot_spec import BotSpec
from dicemech.game.content.saves import HUMAN
from dicemech.game.narration import ENDINGS
from dicemech.game.narration.previews import option_words, question_words
from dicemech.game.ui import palette
from dicemech.game.ui.widgets import Box, Ui

from ..hover_info import Note, draw_notes
from ..intents import Act, Proceed
from ..log import draw_recap, recap
from ..marks import Badge, Marks
from .panel import Context, Drawn, Intent, Open, Panel, number_key


class Question(Panel):
    """Any decision but a push."""

    modal = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        asked = decision(self.state)
        assert asked
        self._question = question_words(asked, self.names)
        self._options = context.battle.legal_actions()
        self._cells = [self.state.by_id[mech].cell for mech in asked.mechs()]
        self._recap = recap(context.narrator, context.steps)
        context.view.camera.reveal(*self._cells)

    def draw(self, ui: Ui, box: Box, pointed: Cell | None) -> Drawn:
        intent = None
        self.draw_prompt(
            ui, box.cut_top(26, gap=8), self.names.sides[self.context.battle.side], self._question
        )
        with ui.scroll("options", box.cut_left(min(300, box.w * 0.4), gap=16)) as column:
            for place, action in enumerate(self._options):
                at, words = column.cut_top(40, gap=5), option_words(action)
                if ui.button(f"option:{place}", at, words, key=number_key(place), default=not place):
                    intent = Act(action)
        ui.section(box.cut_top(18, gap=4), "Just now")
        draw_recap(ui, box, self._recap)
        return Drawn(Marks(badges=[Badge(cell, "?", palette.WHITE) for cell in self._cells]), intent)


class ConfirmEnd(Panel):
    def __init__(
        self, context: Context, parent: Panel, undone: list[str], marks: Marks, notes: list[Note]
    ) -> None:
        super().__init__(context)
        self._parent = parent
        self._undone = undone
        self._marks = marks
        self._notes = [Note("info", "It will not act again until the next round.", palette.MUTED), *notes]

    def draw(self, ui: Ui, box: Box, pointed: Cell | None) -> Drawn:
        assert self.state.active
        self.draw_prompt(ui, box.cut_top(26, gap=4), "End the activation?")
        row = box.cut_top(84)
        intent: Intent | None = None
        # It lies where End did, so that a second click confirms.
        if ui.button(
            "end",
            row.cut_right(180, gap=8).cut_top(52),
            "End anyway",
            kind="primary",
            key=pygame.K_e,
            default=True,
        ):
            intent = Act(End())
        if ui.button("back", row.cut_right(160, gap=20).cut_top(52), "Carry on", key=pygame.K_ESCAPE):
            intent = self.back()
        ui.icon(row.cut_left(30, gap=10).cut_top(40), "warning", palette.ACCENT)
        ui.paragraph(
            row.moved(0, 8),
            f"{self.names.mech(self.state.active.id)} could still {', or '.join(self._undone)}.",
        )
        draw_notes(ui, box, self._notes)
        return Drawn(self._marks, intent)

    def click(self, cell: Cell) -> Intent | None:
        return self.back()

    def back(self) -> Intent | None:
        return Open(self._parent)


class Watching(Panel):
    """A bot is thinking, or something that rolls no dice is being shown."""

    def __init__(self, context: Context, steps: Sequence[Step]) -> None:
        super().__init__(context)
        self._recap = recap(context.narrator, steps)

    def draw(self, ui: Ui, box: Box, pointed: Cell | None) -> Drawn:
        if self.playback.tray:
            self.context.tray.draw(ui, box)
            return Drawn()
        side = self.playback.state.turn.to_act
        seat = self.context.seats[side]
        hint = "" if seat == HUMAN else f"Played by the {BotSpec.parse(seat).name} bot."
        self.draw_prompt(ui, box.cut_top(26, gap=8), self.names.sides[side], hint)
        draw_recap(ui, box, self._recap, 15)
        return Drawn()


class Finale(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        assert self.state.turn.outcome
        self._outcome = self.state.turn.outcome
        self._recap = recap(context.narrator, context.steps)

    def draw(self, ui: Ui, box: Box, pointed: Cell | None) -> Drawn:
        button = box.cut_right(220, gap=16).centred(h=56)
        done = ui.button("results", button, "See the results", kind="primary", icon="trophy", default=True)
        self.draw_prompt(ui, box.cut_top(26, gap=8), "The battle is over", side=self._outcome.winner)
        draw_recap(ui, box, self._recap, 15)
        return Drawn(intent=Proceed() if done else None)

    def draw_over_board(self, ui: Ui) -> None:
        winner = self._outcome.winner
        room = Box(*(length / ui.scale for length in self.context.view.camera.view))
        title, note, colour = "Draw", self.names.outcome(self._outcome), palette.STEEL
        if winner is not None:
            title, note = f"{self.names.team(winner)} wins", ENDINGS[self._outcome.ending]
            colour = palette.SIDE_COLOURS[winner]
        ribbon = room.centred(h=150)
        ui.fill(ribbon, palette.mix(palette.INK, colour, 0.2), 0.9)
        ui.fill(ribbon.cut_top(4, gap=12), colour)
        ui.fill(ribbon.cut_bottom(4, gap=12), colour)
        ui.label(ribbon.cut_bottom(32), note, palette.STEEL_LIGHT, size=20, align="centre")
        row = ribbon.centred(min(ribbon.w - 40, ui.text_width(title, 60, "heading") + 160))
        for end in (row.cut_left(60, gap=20), row.cut_right(60, gap=20)):
            ui.icon(end, "swap" if winner is None else "trophy", palette.ACCENT)
        ui.label(row, title, size=60, weight="heading", align="centre", smallest=20)
