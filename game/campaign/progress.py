"""How far a campaign has got: the results, the forces, and whose turn it is."""

import random
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from dicemech.game.battle.numbers import Amount
from dicemech.game.battle.squad import Squad, Value
from dicemech.game.errors import InputError

from .definition import SIDES, Campaign, Option, Side, Stage
from .force import Force, Salvage

Phase = Literal["pick", "refit", "battle", "over"]


class Player(Value, frozen=True):
    name: str
    seat: str  # HUMAN, or a bot's spec


class Gains(Value, frozen=True):
    """What one side took from a battle, and what it cost."""

    pay: Amount
    aid: Amount
    salvage: tuple[Salvage, ...]
    dice_lost: Amount
    wrecks: tuple[str, ...]  # the names of its own mechs that were put out
    dead: tuple[str, ...]  # and of its pilots who died


class Result(Value, frozen=True):
    option: Side  # which of its stage's scenarios was fought
    order: tuple[Side, Side]  # the campaign's sides, in the order of the battle's
    winner: Side | None  # a side of the campaign, or None for a draw
    ending: str
    gains: tuple[Gains, Gains]


class Progress(Value, frozen=True):
    """Sides are the campaign's, 0 and 1, whichever team of a scenario they take."""

    campaign: Campaign
    players: tuple[Player, Player]
    seed: int
    forces: tuple[Force, Force]
    results: tuple[Result, ...] = ()
    picked: Side | None = 0  # the option of the stage that is next

    @property
    def phase(self) -> Phase:
        if self._decided:
            return "over"
        if self.picked is None:
            return "pick"
        return "battle" if all(force.ready for force in self.forces) else "refit"

    @property
    def to_act(self) -> int | None:
        """The side that has choices to make. The picker refits first, but the other need not wait."""
        if self.phase not in ("pick", "refit"):
            return None
        return 1 - self.picker if self.forces[self.picker].ready else self.picker

    @property
    def stage(self) -> Stage:
        """The one that is next, or the last that was fought once it is over."""
        return self.campaign.stages[len(self.results) - self._decided]

    @property
    def option(self) -> Option | None:
        """The next battle's scenario, once it is picked."""
        return None if self.picked is None or self._decided else self.stage.options[self.picked]

    @property
    def picker(self) -> int:
        """The loser of the last battle. After a draw it is the side that is behind, or else by lot."""
        if self.results and (winner := self.results[-1].winner) is not None:
            return 1 - winner
        if (leader := self._leader) is not None:
            return 1 - leader
        return self.chance("picker").choice(SIDES)

    @property
    def stars(self) -> tuple[int, int]:
        won = [0, 0]
        for stage, result in zip(self.campaign.stages, self.results, strict=False):
            if result.winner is not None:
                won[result.winner] += stage.stars
        return won[0], won[1]

    @property
    def stars_left(self) -> int:
        return sum(stage.stars for stage in self.campaign.stages[len(self.results) :])

    @property
    def winner(self) -> int | None:
        """None until it is over, and if every battle was drawn."""
        return self._leader if self._decided else None

    @property
    def _leader(self) -> int | None:
        """The side with more stars, or else the one that won last."""
        first, second = self.stars
        if first != second:
            return int(second > first)
        return next((each.winner for each in reversed(self.results) if each.winner is not None), None)

    @property
    def _decided(self) -> bool:
        first, second = self.stars
        return not self.stars_left or abs(first - second) > self.stars_left

    def chance(self, purpose: str) -> random.Random:
        """The same for a purpose until the next result, so that reloading changes nothing."""
        return random.Random(f"{self.seed} {len(self.results)} {purpose}")

    def with_force(self, side: int, force: Force) -> "Progress":
        return replace(self, forces=(self.forces[0], force) if side else (force, self.forces[1]))


def begin(
    campaign: Campaign, players: Sequence[Player], seed: int, squads: Sequence[Squad | None] = (None, None)
) -> Progress:
    """Ready for its first battle. A blank name or no squad means the campaign's own. Raises InputError."""
    if len(players) != 2 or len(squads) != 2:
        raise InputError("a campaign has two sides")
    named = [
        replace(players[side], name=players[side].name.strip() or campaign.sides[side]) for side in SIDES
    ]
    if named[0].name == named[1].name:
        named[1] = replace(named[1], name=f"{named[1].name} 2")
    ruleset, forces = campaign.ruleset, []
    for own, usual in zip(squads, campaign.squads, strict=True):
        squad = own or usual
        if squad != usual and (cost := ruleset.squad_cost(squad)) > ruleset.budget:
            raise InputError(
                f"{squad.name} costs {cost} points, and the budget of {campaign.name} is {ruleset.budget}"
            )
        if len(squad.mechs) > campaign.most_mechs:
            raise InputError(
                f"{squad.name} has {len(squad.mechs)} mechs, and a map of {campaign.name} "
                f"has room for only {campaign.most_mechs}"
            )
        forces.append(Force.new(squad))
    return Progress(campaign, (named[0], named[1]), seed, (forces[0], forces[1]))
