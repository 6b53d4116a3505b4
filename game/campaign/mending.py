"""Spending funds on the lost dice that matter most."""

from collections.abc import Iterator

from msgspec.structs import replace

from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.squad import Part, Slot
from dicemech.rules import Chain

from .force import Force, dice_price

# In faces, which are health. A part's top die is its skill too, and a wrecked part opens the core to attack.
_TOP_DIE = {"weapon": 1.0, "shield": 3.0, "mobility": 3.0, "core": 0.5, "sensor": 1.0}
_WORKING = 12.0
_CORE_FACE = 1.5
_BLAST_DICE = 2


def usefulness(part: Part, chain: Chain) -> float:
    """A rough measure of what a part with these dice adds to a mech."""
    if not chain:
        return 0.0
    skill = _TOP_DIE[part.kind] * chain.top
    if part.kind == "weapon":
        skill *= (part.damage if part.aimed else _BLAST_DICE) * (chain.top - 3) / 3
    return _WORKING + skill + chain.faces * (_CORE_FACE if part.kind == "core" else 1)


def mended_sensibly(force: Force, ruleset: Ruleset) -> Force:
    """Buys the most useful dice for their price, until no lost die is affordable."""
    while best := max(_affordable(force, ruleset), key=lambda each: each[0], default=None):
        _, cost, place, slot, chain = best
        force = force.with_mech(place, force.mechs[place].with_chains({slot: chain}))
        force = replace(force, funds=force.funds - cost)
    return force


def _affordable(force: Force, ruleset: Ruleset) -> Iterator[tuple[float, int, int, Slot, Chain]]:
    """Each run of dice that a part could get back, since its top die comes only after the smaller ones."""
    for place, mech in enumerate(force.mechs):
        for (slot, part), now in zip(mech.design.parts.items(), mech.left, strict=True):
            chain, cost, before = now, 0, usefulness(part, now)
            for die in now.lost_from(part.chain):
                chain, cost = chain.with_die(die), cost + dice_price(Chain([die]), ruleset)
                if cost > force.funds:
                    break
                yield (usefulness(part, chain) - before) / max(cost, 0.1), cost, place, slot, chain
