"""The smaller panels: a rule's question, ending early, watching a bot, and the end of the battle."""

from collections.abc import Sequence

import pygame

from dicemech.game.battle.actions import End
from dicemech.game.battle.agenda import decision
from dicemech.game.battle.board import Cell
from dicemech.game.battle.record import Step
from dicemech.game.bot_spec import BotSpec
from dicemech.game.content.saves import HUMAN
from dicemech.game.narration.previews import option_words, question_words
from dicemech.game.ui import palette
from dicemech.game.ui.disarming import ending_words
from dicemech.game.ui.widgets import Ui

from ..fitting import docked_width, draw_docked, endless
from ..hover_info import HoverInfo
from ..intents import Act, Proceed
from ..layout import Layout
from ..marks import Badge, Marks
from ..top_bar import draw_prompt
from .option_list import draw_options, list_height
from .order_card import FINISH
from .panel import Context, Intent, Open, Panel

QUESTION_WIDTH = 300


class Question(Panel):
    """Any decision but a push."""

    modal = True
    docks = False

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        asked = decision(self.state)
        assert asked
        self._question = question_words(asked, self.names)
        self._actions = context.battle.legal_actions()
        self._cells = [self.state.by_id[mech].cell for mech in asked.mechs()]
        self._anchor = self.anchor(self._cells[0] if self._cells else context.view.cursor, self._cells)
        context.view.camera.reveal(*self._cells)

    def info(self, attended: str | None, pointed: Cell | None) -> HoverInfo:
        return HoverInfo(Marks(badges=[Badge(cell, "?", palette.WHITE) for cell in self._cells]))

    def draw(self, ui: Ui, layout: Layout) -> Intent | None:
        self.draw_prompt(ui, layout, self.names.sides[self.context.battle.side], "You have a choice.")
        options = [option_words(action) for action in self._actions]
        height = list_height(ui, QUESTION_WIDTH, options)
        asking = ui.text_height(self._question, QUESTION_WIDTH, 15, "semibold") + 6
        box = self._anchor.box(ui, QUESTION_WIDTH + 20, asking + height + 20)
        ui.block(box)
        self._anchor.draw_plate(ui, box, palette.ACCENT)
        inside = box.inset(10)
        ui.paragraph(endless(inside.cut_top(asking)), self._question, size=15, weight="semibold")
        chosen = draw_options(ui, inside, [f"option:{place}" for place in range(len(options))], options)
        return None if chosen is None else Act(self._actions[chosen])


class ConfirmEnd(Panel):
    def __init__(self, context: Context, parent: Panel, undone: list[str], info: HoverInfo) -> None:
        super().__init__(context)
        assert self.state.active
        self._parent = parent
        self._words = f"{self.names.mech(self.state.active.id)} could still {', or '.join(undone)}."
        self._info = info

    def info(self, attended: str | None, pointed: Cell | None) -> HoverInfo:
        return self._info

    def draw(self, ui: Ui, layout: Layout) -> Intent | None:
        self.draw_prompt(ui, layout, "End the activation?", "It will not act again until the next round.")
        height = ui.text_height(self._words, docked_width(layout.dock), 14)
        box = draw_docked(ui, layout.dock, height + 2 * FINISH + 10, palette.ACCENT)
        intent: Intent | None = None
        # It lies where End did, so that a second click confirms.
        at = box.cut_bottom(FINISH, gap=4)
        if ui.button("end", at, "End anyway", kind="primary", key=pygame.K_e, default=True, size=15):
            intent = Act(End())
        if ui.button("back", box.cut_bottom(FINISH), "Carry on", key=pygame.K_ESCAPE, size=15):
            intent = self.back()
        ui.paragraph(endless(box), self._words, size=14)
        return intent

    def click(self, cell: Cell) -> Intent | None:
        return self.back()

    def back(self) -> Intent | None:
        return Open(self._parent)


class Watching(Panel):
    """A bot is thinking, or an action is being shown."""

    docks = False

    def info(self, attended: str | None, pointed: Cell | None) -> HoverInfo:
        return HoverInfo()

    def draw(self, ui: Ui, layout: Layout) -> Intent | None:
        side = self.playback.to_act
        if side is None:
            draw_prompt(ui, layout.bar, None, "", "A click or Space skips.")
            return None
        seat = self.context.seats[side]
        hint = "" if seat == HUMAN else f"Played by the {BotSpec.parse(seat).name} bot. "
        self.draw_prompt(ui, layout, self.names.sides[side], f"{hint}A click or Space skips.")
        return None


class Finale(Panel):
    """It leaves the last position in view."""

    def __init__(self, context: Context, steps: Sequence[Step]) -> None:
        super().__init__(context)
        outcome = self.state.turn.outcome
        assert outcome
        self.winner = outcome.winner
        self.title, self.note = "Draw", self.names.outcome(outcome)
        if self.winner is not None:
            self.title, self.note = f"{self.names.team(self.winner)} wins", ending_words(outcome, steps)

    def draw(self, ui: Ui, layout: Layout) -> Intent | None:
        draw_prompt(ui, layout.bar, self.winner, self.title, self.note)
        button = layout.dock.cut_bottom(52, gap=4)
        done = ui.button(
            "results", button, "See the results", kind="primary", icon="trophy", default=True, size=15
        )
        return Proceed() if done else None
