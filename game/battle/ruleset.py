"""Every switch and number of the skirmish, and what things cost under them."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Annotated

from msgspec import Meta

from dicemech.game.limits import MAX_CHAIN_DICE, MAX_MECHS_A_SIDE
from dicemech.rules import SoakOrder

from .numbers import Die
from .squad import Design, Part, Squad, Value
from .tagged import AnyObjective

Count = Annotated[int, Meta(ge=0, le=20)]
Positive = Annotated[int, Meta(ge=1, le=20)]
Points = Annotated[int, Meta(ge=0, le=1_000_000)]
ChainLength = Annotated[int, Meta(ge=1, le=MAX_CHAIN_DICE)]
Mechs = Annotated[int, Meta(ge=1, le=MAX_MECHS_A_SIDE)]


class Costs(Value, frozen=True):
    """Movement points to enter each terrain, with 0 for never. `high` is for climbing onto it."""

    open: Count
    rough: Count
    cover: Count
    water: Count
    high: Count
    hazard: Count


class Prices(Value, frozen=True):
    """Points for each die in a chain, for a mech's further weapons, and for a squad's repeats and size."""

    d4: Points
    d6: Points
    d8: Points
    d10: Points
    d12: Points
    core_die: Points = 0  # for each die of a core, whatever its size, or 0 to go by its size
    eighth_core_die: Points = 0  # more, and for each after it
    third_weapon: Points = 0
    fourth_weapon: Points = 0  # and each after it
    repeated_weapon: Points = 0  # for each one that is the same as another in its squad, but the first
    twin_weapon: Points = 0  # more again, if that other is on the same mech
    fourth_mech: Points = 0  # and each after it


class Ruleset(Value, frozen=True):
    """A save holds every number that it was played under. A default is how the first release played."""

    name: str

    pushing: bool
    criticals: bool
    help: bool
    items: bool
    pilots: bool  # stats, stunts and abilities
    core_spot_strips_cover: bool  # a sensor's spot always does
    second_round_reversed: bool  # round 2 rolls no initiative
    soak_order: SoakOrder

    objectives: tuple[AnyObjective, ...]  # the ways to win, of which the first that is met counts
    round_limit: Annotated[int, Meta(ge=1, le=200)]
    points_to_win: Annotated[int, Meta(ge=1, le=200)]

    budget: Points
    min_mechs: Mechs
    max_mechs: Mechs
    min_part_dice: ChainLength
    max_extras: Annotated[int, Meta(ge=0, le=2)]
    abilities: Count  # for each pilot
    prices: Prices

    faces_per_move: Positive  # a mobility part moves its top die divided by this
    crawl: Count
    legs: Costs
    treads: Costs
    hazard_die: Die

    critical_dice: Count  # damage dice added
    exposed_dice: Count
    cover_dice: Count  # damage dice taken away
    glancing_dice: Count  # the most for a hit pushed up from a 1 or 2, or 0 for no limit
    ram_dice: Positive
    blast_dice: Positive  # against each part
    shield_dice: Count  # harm to a shield that stops an attack

    overdrive_setback: Count
    dash_setback: Count
    faces_per_dash: Positive
    jam_exposes_on: Count  # or 0 for never

    wear: bool = False  # whether a hit takes at most `wear_dice` from a part
    wear_dice: Positive = 2
    guard_action: bool = True  # without it, a shield guards its own mech and every neighbour
    disarmed_sides_lose: bool = False
    first_round_turns_back: bool = False  # its turns go A, B, B, A, A, B
    ram_while_armed: bool = True
    weapon_effects: bool = True  # a blast is a kind of damage, and stays
    push_adds_damage: bool = False
    shaken: bool = True
    jam_range: Count = 0  # or 0 for any distance
    zone_opens: Annotated[int, Meta(ge=1, le=200)] = 1  # the first round that scores
    max_core_dice: ChainLength = MAX_CHAIN_DICE
    max_limb_dice: ChainLength = MAX_CHAIN_DICE

    def most_dice(self, part: Part) -> int:
        return self.max_core_dice if part.kind == "core" else self.max_limb_dice

    def dice_cost(self, part: Part) -> int:
        flat = self.prices.core_die if part.kind == "core" else 0
        return sum(flat or int(getattr(self.prices, f"d{die}")) for die in part.chain)

    def long_core_cost(self, part: Part) -> int:
        return self.prices.eighth_core_die * max(0, len(part.chain) - 7) if part.kind == "core" else 0

    def part_cost(self, part: Part) -> int:
        return part.cost + self.dice_cost(part) + self.long_core_cost(part) + part.top_cost * part.sizes_up

    def further_weapons_cost(self, design: Design) -> int:
        weapons = sum(part.kind == "weapon" for part in design.parts.values())
        return self.prices.third_weapon * (weapons > 2) + self.prices.fourth_weapon * max(0, weapons - 3)

    def mech_cost(self, design: Design) -> int:
        return sum(self.part_cost(part) for part in design.parts.values()) + self.cost_beyond_parts(design)

    def cost_beyond_parts(self, design: Design) -> int:
        """Items and abilities that are switched off are free."""
        cost = self.further_weapons_cost(design)
        if self.items:
            cost += sum(item.cost for item in design.items)
        if self.pilots:
            cost += sum(ability.cost for ability in design.pilot.abilities)
        return cost

    def repeats_cost(self, designs: Iterable[Design]) -> int:
        by_mech = [
            [part.essence for part in (each.left_arm, each.right_arm, *each.extras) if part.kind == "weapon"]
            for each in designs
        ]
        copies = _copies([weapon for weapons in by_mech for weapon in weapons])
        return self.prices.repeated_weapon * copies + self.prices.twin_weapon * sum(map(_copies, by_mech))

    def further_mechs_cost(self, mechs: int) -> int:
        return self.prices.fourth_mech * max(0, mechs - 3)

    def surcharge(self, designs: Sequence[Design]) -> int:
        """What these mechs cost together, beyond what each costs alone."""
        return self.repeats_cost(designs) + self.further_mechs_cost(len(designs))

    def squad_cost(self, squad: Squad) -> int:
        return sum(self.mech_cost(design) for design in squad.mechs) + self.surcharge(squad.mechs)


def _copies(weapons: Sequence[Hashable]) -> int:
    return len(weapons) - len(set(weapons))
