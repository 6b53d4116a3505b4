"""What a part or a squad costs, and why."""

from collections.abc import Sequence
from typing import NamedTuple

from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.squad import Design, Part

from .grammar import count, listed


class Surcharge(NamedTuple):
    name: str
    points: int
    rule: str


def price_words(part: Part, ruleset: Ruleset) -> str:
    shares = {
        "the part": part.cost,
        "its dice": ruleset.dice_cost(part),
        "having more than seven dice": ruleset.long_core_cost(part),
        "the size of its top die": part.top_cost * part.sizes_up,
    }
    paid = [f"{points} for {what}" for what, points in shares.items() if points]
    return f"{listed(paid)}." if paid else "It is free."


def surcharges(designs: Sequence[Design], ruleset: Ruleset) -> list[Surcharge]:
    """Those that a squad pays, which add up to `Ruleset.surcharge`."""
    prices = ruleset.prices
    copy = count(prices.repeated_weapon, "point")
    twin = f", or {prices.repeated_weapon + prices.twin_weapon} on the same mech" * bool(prices.twin_weapon)
    possible = (
        Surcharge(
            "repeated weapons",
            ruleset.repeats_cost(designs),
            f"Each copy of a weapon after the squad's first costs {copy} more{twin}.",
        ),
        Surcharge(
            "more than three mechs",
            ruleset.further_mechs_cost(len(designs)),
            f"Each mech after the third costs {count(prices.fourth_mech, 'point')} more.",
        ),
    )
    return [each for each in possible if each.points]
