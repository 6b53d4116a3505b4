"""How far a battle has got."""

from typing import Any

from .components import Agenda, Ended, Points, Round, Turn
from .events import Outcome
from .plan import PendingAttack
from .tagged import AnyTask


class Progress:
    """A view of the battle entity's components."""

    def __init__(self) -> None:
        self.round = 0
        self.order: tuple[int, ...] = ()
        self.points: tuple[int, ...] = ()  # by side
        self.side = 0  # whose turn it is
        self.to_act = 0  # the same, unless the agenda waits for another side
        self.active: int | None = None
        self.agenda: tuple[AnyTask, ...] = ()
        self.pending: PendingAttack | None = None  # the attack that waits for a push or a hold
        self.outcome: Outcome | None = None

    def see(self, kind: type, component: Any) -> None:
        if kind is Turn:
            self.side, self.active = component.side, component.active
            if not self.agenda:
                self.to_act = self.side
        elif kind is Agenda and component is not None:
            self.agenda, self.to_act = component.tasks, component.side
            self.pending = getattr(self.agenda[-1], "pushable", None)
        elif kind is Agenda:
            self.agenda, self.to_act, self.pending = (), self.side, None
        elif kind is Round:
            self.round, self.order = component.number, component.order
        elif kind is Points:
            self.points = component.by_side
        elif kind is Ended:
            self.outcome = component.outcome
