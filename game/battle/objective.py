"""What every way to win has in common. Each is a module in `objectives/`."""

from collections.abc import Iterable
from typing import Any, ClassVar, Literal, cast

from msgspec import Struct

from .board import Cell
from .components import Component
from .context import ActionContext
from .events import Outcome
from .mech import Mech
from .numbers import SideNumber
from .scenario import Place
from .setup import Setup
from .state import State
from .tagged import AnyObjective, Tagged, tag_of


class Goal(Struct, frozen=True, gc=False):
    """Ground that bots make for: to outnumber the enemy in, to end an activation in, or to be near."""

    objective: str
    cells: frozenset[Cell]
    points: int = 0  # that win, for one to hold
    kind: Literal["hold", "reach", "near"] = "hold"
    mechs: tuple[int, ...] = ()  # the only ones that it is for, if any are named
    opens: int = 1  # the first round in which one to hold scores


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

    @classmethod
    def endings(cls) -> tuple[str, ...]:
        return (tag_of(cls),)


class TeamObjective(Objective, frozen=True):
    """A scenario's. It is met by `team`, or with None by either team."""

    needs_weapons: ClassVar[bool] = True  # if not, a disarmed team fights on
    can_fail: ClassVar[bool] = False

    team: SideNumber | None

    def met_by(self, state: State, team: int) -> bool:
        return False

    def failed(self, state: State) -> bool:
        """Whether it can no longer be met. A team loses when all of its own have failed."""
        return False

    def deadline(self) -> int:
        """The round at whose end it is met, if it has not failed by then."""
        return 0

    def activation_ends(self, context: ActionContext, mech: Mech) -> None:
        """For a mech of a team that it is for."""

    def progress(self, state: State, team: int) -> tuple[int, int]:
        """How much is done, and of how much."""
        raise NotImplementedError

    def places(self) -> tuple[Place, ...]:
        return ()

    def vital(self, state: State) -> Iterable[Mech]:
        """The mechs and structures whose loss may decide it."""
        return ()

    def runners(self, state: State) -> Iterable[Mech]:
        """The mechs whose pace may decide it."""
        return ()

    def is_for(self, team: int) -> bool:
        return self.team in (None, team)

    def outcome(self, state: State) -> Outcome | None:
        for team in sorted(set(state.setup.teams)):
            if self.is_for(team) and self.met_by(state, team):
                return Outcome(team, tag_of(self))
        return None

    def near(self, mechs: Iterable[Mech], only: Iterable[Mech] = ()) -> list[Goal]:
        ids = tuple(mech.id for mech in only)
        return [
            Goal(tag_of(self), frozenset((mech.cell,)), kind="near", mechs=ids)
            for mech in mechs
            if not mech.status.out
        ]

    @classmethod
    def endings(cls) -> tuple[str, ...]:
        return (tag_of(cls), f"{tag_of(cls)}_failed") if cls.can_fail else (tag_of(cls),)


def objectives_of(setup: Setup) -> tuple[Objective, ...]:
    return cast("tuple[Objective, ...]", setup.objectives)


def team_objectives(setup: Setup, team: int | None = None) -> list[TeamObjective]:
    """A scenario's: all of them, or those that one team can meet."""
    own = [each for each in setup.objectives if isinstance(each, TeamObjective)]
    return own if team is None else [each for each in own if each.is_for(team)]


def endings_of(setup: Setup) -> list[str]:
    """Those that its objectives can bring."""
    return list(dict.fromkeys(ending for each in objectives_of(setup) for ending in each.endings()))


def other_team(setup: Setup, team: int) -> int:
    return next(other for other in setup.teams if other != team)


def goals(state: State, side: int) -> list[Goal]:
    objectives: Any = state.objectives
    found: list[Goal] = []
    for objective in objectives:
        found += objective.goals(state, side)
    return found
