"""A scenario that is ready to play, with its own squads or with the players'."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from dicemech.game.battle.scenario import Scenario
from dicemech.game.battle.setup import Setup, StartingDamage
from dicemech.game.battle.squad import Slot, Squad
from dicemech.game.errors import InputError
from dicemech.rules import after_losing

from ..library import Library

if TYPE_CHECKING:
    from ..tiled import LoadedMap


class Loss(NamedTuple):
    """Starting damage as it is written."""

    mech: int | None  # its place in the squad, or None for each
    slot: Slot
    dice: int  # from the top


class Seat(NamedTuple):
    budget: int  # for a squad of the player's choice, or 0 for a fixed force
    bot: bool  # it is meant for a bot
    losses: tuple[Loss, ...] = ()

    def damage(self, squad: Squad) -> tuple[StartingDamage, ...]:
        """A core keeps its last die."""
        lost: dict[tuple[int, Slot], int] = {}
        for loss in self.losses:
            for place, design in enumerate(squad.mechs):
                if loss.mech in (None, place) and loss.slot in design.parts:
                    lost[place, loss.slot] = lost.get((place, loss.slot), 0) + loss.dice
        damage = []
        for (place, slot), dice in lost.items():
            whole = squad.mechs[place].parts[slot].chain
            left = after_losing(whole, min(dice, len(whole) - (slot == "core")), soak_order="highest")
            damage.append(StartingDamage(place, slot, left))
        return tuple(damage)


@dataclass(frozen=True)
class LoadedScenario:
    path: Path
    setup: Setup  # with the squads that the file names
    seats: tuple[Seat, ...]  # by side
    map: "LoadedMap"
    map_path: Path
    warnings: tuple[str, ...]

    @property
    def scenario(self) -> Scenario:
        assert self.setup.scenario is not None
        return self.setup.scenario

    @property
    def competitive(self) -> bool:
        """Whether it is meant for people on both teams, and so to be even."""
        return not any(seat.bot for seat in self.seats)

    def read_squad(self, library: Library, side: int, name_or_path: str | Path) -> Squad:
        """Held to the side's budget in place of the ruleset's."""
        if side not in range(len(self.seats)):
            raise InputError(
                f"{self.scenario.name} has sides 0 to {len(self.seats) - 1}, and no side {side!r}"
            )
        return library.with_budget(self.seats[side].budget or library.ruleset.budget).squad(name_or_path)

    def with_squads(self, squads: Mapping[int, Squad]) -> Setup:
        """By side. Raises InputError for a fixed force, or a squad that is over budget or has no room."""
        sides = list(self.setup.sides)
        for number, squad in squads.items():
            side, seat = sides[number], self.seats[number]
            if squad == side.squad:
                continue
            if not seat.budget:
                raise InputError(
                    f"in {self.scenario.name}, {side.name} has a fixed force, so it takes no squad"
                )
            if (cost := self.setup.ruleset.squad_cost(squad)) > seat.budget:
                raise InputError(
                    f"{squad.name} costs {cost} points, and in {self.scenario.name} "
                    f"the budget of {side.name} is {seat.budget}"
                )
            sides[number] = replace(side, squad=squad, damage=seat.damage(squad))
        setup = replace(self.setup, sides=tuple(sides))
        setup.starting_cells()
        return setup
