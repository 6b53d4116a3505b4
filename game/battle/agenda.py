"""The consequences of an action, as a stack of values that can be saved while a side decides."""

from typing import Any

from .actions import Action
from .context import ActionContext
from .state import State
from .tagged import AnyTask, Tagged


class Task(AnyTask, Tagged, frozen=True, gc=False):
    def mechs(self) -> tuple[int, ...]:
        """It is dropped if any of these is out when its turn comes."""
        return ()

    def run(self, context: ActionContext) -> None:
        raise NotImplementedError


class Decision(Task, frozen=True):
    """The agenda stops here until a side has answered. That need not be the side whose turn it is."""

    def side(self, state: State) -> int:
        raise NotImplementedError

    def options(self, state: State) -> list[Action]:
        """The default comes first: a bot that cannot weigh the question takes it."""
        raise NotImplementedError

    def answer(self, context: ActionContext, action: Action) -> None:
        raise NotImplementedError


def decision(state: State) -> Decision | None:
    """The one that the battle is waiting for."""
    agenda: tuple[Any, ...] = state.turn.agenda
    return agenda[-1] if agenda else None
