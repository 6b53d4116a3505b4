"""What a system works with while one action is played out."""

from dicemech.rules import Roller

from .events import Event
from .state import State


class ActionContext:
    """The state, the dice, and the faces and events so far. It is itself the roller that systems use."""

    __slots__ = ("_roller", "events", "faces", "state")

    def __init__(self, state: State, roller: Roller) -> None:
        self.state = state
        self.events: list[Event] = []
        self.faces: list[int] = []
        self._roller = roller

    def roll(self, die: int) -> int:
        face = self._roller.roll(die)
        self.faces.append(face)
        return face
