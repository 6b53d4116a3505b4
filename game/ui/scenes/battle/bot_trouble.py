"""What to do about a bot that has failed, or is taking very long."""

from collections.abc import Callable

import pygame

from dicemech.game.bots import DEFAULT_BOT
from dicemech.game.content.saves import HUMAN
from dicemech.game.narration import Names
from dicemech.game.ui.app import App
from dicemech.game.ui.dialogs import Message
from dicemech.game.ui.session import BotTroubleError, Session
from dicemech.game.ui.widgets import Box, Ui

from .intents import ChangeSeat, MenuIntent, QuitToTitle


class BotTrouble(Message):
    """It has no default button, so that a key that was meant to skip an animation decides nothing."""

    width = 820

    def __init__(
        self, app: App, session: Session, trouble: BotTroubleError, ask: Callable[[MenuIntent], None]
    ) -> None:
        self._session, self._ask, self._slow = session, ask, trouble.slow
        self._side = session.battle.side
        name = Names(session.battle.state.setup).sides[self._side]
        super().__init__(
            app,
            "A bot is not answering" if trouble.slow else "A bot has failed",
            f"{session.seats[self._side]} plays {name}. {trouble}\n\nNothing of the battle is lost.",
        )

    def update(self, dt: float) -> None:
        if self._slow and not self._session.bot_busy:
            self.app.pop()

    def back(self) -> None:
        if self._slow:
            self.app.pop()

    def draw_buttons(self, ui: Ui, row: Box) -> None:
        again, leave, replace, take = row.columns(4, gap=10)
        words, key = ("Keep waiting", pygame.K_ESCAPE) if self._slow else ("Restart the bot", None)
        if ui.button("again", again, words, key=key, size=16):
            self.app.pop()
        for id, box, words, intent in (
            ("quit", leave, "Quit to title", QuitToTitle()),
            ("replace", replace, f"Use the {DEFAULT_BOT}", ChangeSeat(self._side, DEFAULT_BOT)),
            ("take", take, "Take the seat", ChangeSeat(self._side, HUMAN)),
        ):
            if ui.button(id, box, words, size=16):
                self.app.pop()
                self._ask(intent)
