"""What every way to win has in common. Each is a module in `objectives/`."""

from collections.abc import Iterable
from typing import Any, cast

from msgspec import Struct

from .board import Cell
from .components import Component
from .context import ActionContext
from .events import Outcome
from .setup import Setup
from .state import State
from .tagged import AnyObjective, Tagged


class Goal(Struct, frozen=True, gc=False):
    """Ground that a side gains points by holding. The bots make for it, and the window marks it."""

    objective: str
    cells: frozenset[Cell]
    points: int  # that win


class Objective(AnyObjective, Tagged, frozen=True):
    """Its fields are its keys in TOML, and its name in snake case is its `type` and its ending."""

    def entities(self, setup: Setup) -> Iterable[tuple[Component, ...]]:
        """What it puts on the board before the first round."""
        return ()

    def update(self, context: ActionContext) -> None:
        """At the end of each round. Tasks that it queues are done before the next begins."""

    def outcome(self, state: State) -> Outcome | None:
        """Asked after every action, and after `update`."""
        raise NotImplementedError

    def goals(self, state: State, side: int) -> Iterable[Goal]:
        return ()


def objectives_of(setup: Setup) -> tuple[Objective, ...]:
    return cast("tuple[Objective, ...]", setup.ruleset.objectives)


# These two are asked so often that they do without the calls above.


def outcome_of(state: State) -> Outcome | None:
    """By the first objective that is met."""
    objectives: Any = state.ruleset.objectives
    for objective in objectives:
        if outcome := objective.outcome(state):
            return cast(Outcome, outcome)
    return None


def goals(state: State, side: int) -> list[Goal]:
    objectives: Any = state.ruleset.objectives
    found: list[Goal] = []
    for objective in objectives:
        found += objective.goals(state, side)
    return found
