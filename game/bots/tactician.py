"""The default bot."""

from typing import ClassVar

from dicemech.game.battle.actions import Action
from dicemech.game.battle.controller import View
from dicemech.game.battle.state import State

from .bot import Bot
from .tactics import Tactics
from .weights import WEIGHTS


class Tactician(Bot):
    """Weighs range, cover, the zone, the part to aim at and each push by the exact odds."""

    options: ClassVar = {
        "aim": ("random", "core", "finish"),
        "push": ("never", "always", "near"),
        "cover": ("ignore",),
        "effects": ("ignore",),
        "goals": ("ignore",),
    }
    weights = WEIGHTS

    def __init__(self, seed: int = 0, **habits: str) -> None:
        super().__init__(seed)
        self._habits = habits
        self._tactics: Tactics | None = None

    def choose(self, view: View) -> Action:
        tactics = self._tactics
        return (tactics if tactics and tactics.state is view.state else self.tactics_for(view.state)).choose()

    def tactics_for(self, state: State) -> Tactics:
        tactics = self._tactics
        if tactics is None or tactics.state is not state:
            tactics = self._tactics = Tactics(state, self.weights, self.random, self._habits)
        return tactics
