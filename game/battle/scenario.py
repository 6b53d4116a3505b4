"""What a scenario adds to a battle's setup: objectives, reinforcements and structures."""

from functools import cached_property
from typing import Annotated

from msgspec import Meta

from dicemech.game.limits import MAX_ROUNDS
from dicemech.rules import Chain

from .numbers import Cell, SideNumber
from .squad import Design, Part, Pilot, Value
from .tagged import AnyObjective

RoundNumber = Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]


class Place(Value, frozen=True, dict=True):
    """A named region of the map."""

    name: str
    cells: Annotated[tuple[Cell, ...], Meta(min_length=1)]  # ascending

    @cached_property
    def area(self) -> frozenset[Cell]:
        return frozenset(self.cells)


class Reinforcement(Value, frozen=True):
    side: SideNumber
    round: RoundNumber
    design: Design
    place: Place


class Structure(Value, frozen=True, dict=True):
    name: str
    side: SideNumber
    cell: Cell
    chain: Chain
    look: str = ""

    @cached_property
    def design(self) -> Design:
        """A core whose limbs have no dice, so that attacks and their odds need no rules of their own."""
        arm, base = Part("", "weapon", Chain()), Part("", "mobility", Chain())
        return Design(self.name, Part("Hull", "core", self.chain, look=self.look), arm, arm, base, Pilot(""))


class Scenario(Value, frozen=True):
    """It is for two teams, and its objectives take the place of the ruleset's."""

    name: str
    briefing: str = ""
    objectives: tuple[AnyObjective, ...] = ()
    reinforcements: tuple[Reinforcement, ...] = ()
    structures: tuple[Structure, ...] = ()
