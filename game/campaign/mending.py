"""Spending funds on the lost dice that matter most."""

from functools import lru_cache
from math import fsum
from typing import NamedTuple

from msgspec.structs import replace

from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.squad import Part
from dicemech.rules import Chain

from .force import Force, dice_price

# In faces, which are health. A part's top die is its skill too, and a wrecked part opens the core to attack.
_TOP_DIE = {"weapon": 0.6, "shield": 3.0, "mobility": 3.0, "core": 0.5, "sensor": 1.0}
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


class _Run(NamedTuple):
    """Some lost dice of one part, bought together, since its top die comes only after the smaller ones."""

    bargain: float  # usefulness for each point of its cost
    cost: int
    chain: Chain  # the part's, afterwards


@lru_cache(maxsize=4096)
def _runs(part: Part, now: Chain, ruleset: Ruleset) -> list[_Run]:
    """The best bargain first."""
    runs, chain, cost = [], now, 0
    for die in now.lost_from(part.chain):
        chain, cost = chain.with_die(die), cost + dice_price(part, Chain([die]), ruleset)
        runs.append(_Run((usefulness(part, chain) - usefulness(part, now)) / max(cost, 0.1), cost, chain))
    return sorted(runs, key=lambda run: -run.bargain)


def mended_sensibly(force: Force, ruleset: Ruleset) -> Force:
    """Buys the most useful dice for their price, until no lost die is affordable."""
    parts = {
        (place, slot): part
        for place, mech in enumerate(force.mechs)
        for slot, part in mech.design.parts.items()
    }
    chains = dict(zip(parts, (chain for mech in force.mechs for chain in mech.left), strict=True))
    funds = force.funds
    while affordable := [
        (run, key)
        for key, part in parts.items()
        for run in _runs(part, chains[key], ruleset)
        if run.cost <= funds
    ]:
        run, key = max(affordable, key=lambda each: each[0].bargain)
        chains[key], funds = run.chain, funds - run.cost
    mechs = (
        mech.with_chains({slot: chains[place, slot] for slot in mech.chains})
        for place, mech in enumerate(force.mechs)
    )
    return replace(force, mechs=tuple(mechs), funds=funds)


def usefulness_once_mended(force: Force, funds: int, ruleset: Ruleset) -> tuple[float, int]:
    """A quick estimate for the whole force, with the funds that would be left."""
    values, runs = [], []
    for mech in force.mechs:
        for part, chain in zip(mech.design.parts.values(), mech.left, strict=True):
            values.append(usefulness(part, chain))
            while further := _runs(part, chain, ruleset):
                runs.append(further[0][:2])
                chain = further[0].chain
    for bargain, cost in sorted(runs, reverse=True):
        values.append(bargain * min(cost, funds))
        funds -= min(cost, funds)
    return fsum(values), funds
