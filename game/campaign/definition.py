"""A campaign as its file describes it. A campaign's save holds all of this, so it needs no other file."""

from typing import Annotated, Literal

from msgspec import Meta

from dicemech.game.battle.numbers import Amount
from dicemech.game.battle.ruleset import Points, Ruleset
from dicemech.game.battle.scenario import Scenario
from dicemech.game.battle.setup import Setup
from dicemech.game.battle.squad import Ability, Design, Slot, Squad, Value
from dicemech.game.limits import MAX_MARKET, MAX_MECHS_A_SIDE, MAX_STAGES, MAX_STARS

SIDES = (0, 1)
Side = Literal[0, 1]
Role = Literal["picker", "rival"]
Handicap = tuple[tuple[Slot, Amount], ...]


class Option(Value, frozen=True):
    """A scenario that a stage may be fought in."""

    setup: Setup  # of two sides, whose squads and damage the campaign replaces
    map: str  # a built-in name or a path, for its art alone
    first_team: Side | Role = 0  # who takes the scenario's first team
    # By the scenario's side: the dice that each mech's part goes without, for this battle alone.
    handicaps: tuple[Handicap, Handicap] = ((), ())
    map_art: str = ""  # as in a save

    @property
    def scenario(self) -> Scenario:
        assert self.setup.scenario is not None
        return self.setup.scenario

    def order(self, picker: int) -> tuple[int, int]:
        """The campaign's sides, in the order of the scenario's."""
        first = self.first_team
        side = picker if first == "picker" else 1 - picker if first == "rival" else first
        return side, 1 - side


class Stage(Value, frozen=True):
    name: str
    stars: Annotated[int, Meta(ge=1, le=MAX_STARS)]  # for its winner
    options: Annotated[tuple[Option, ...], Meta(min_length=1, max_length=2)]


class Campaign(Value, frozen=True):
    name: str
    briefing: str
    ruleset: Ruleset
    sides: tuple[str, str]
    squads: tuple[Squad, Squad]  # unless the players bring their own
    stages: Annotated[tuple[Stage, ...], Meta(min_length=1, max_length=MAX_STAGES)]
    pay: Points  # to each side after a battle
    aid: Annotated[int, Meta(ge=0, le=100)]  # to the weaker side, as a percentage of the gap
    market: Annotated[tuple[Design, ...], Meta(max_length=MAX_MARKET)]  # the mechs on sale
    abilities: tuple[Ability, ...]  # that pilots may learn

    @property
    def most_mechs(self) -> int:
        """The largest squad that every battle has room for."""
        return min(room(option.setup) for stage in self.stages for option in stage.options)


def room(setup: Setup) -> int:
    """How many mechs each side of a scenario could bring."""
    late = [each.side for each in setup.scenario.reinforcements] if setup.scenario else []
    spawns = setup.board.spawns
    return min(min(len(spawns[side].cells), MAX_MECHS_A_SIDE - late.count(side)) for side in SIDES)
