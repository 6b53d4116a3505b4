"""A bot's choices between battles."""

from collections.abc import Collection, Iterator
from math import fsum
from typing import Literal

from msgspec.structs import replace

from dicemech.game.battle.squad import Ability
from dicemech.game.content.saves import HUMAN

from .choices import Choice, Fit, Grow, MendAll, Pick, Ready, Replace, Sell, choose, price, why_not
from .force import Force
from .mending import usefulness_once_mended
from .offers import choices
from .progress import Progress

# What a manager can be told to leave alone, so as to measure its worth.
Habit = Literal["mend", "salvage", "fit", "replace", "grow"]

# In `usefulness`: a point left unspent, and an ability that a pilot has.
_FUNDS = 0.5
_ABILITY = 8.0
_EXTRA = -15.0  # one more part to keep mended, and one more way to be breached
_WORTH_THE_TROUBLE = 2.0
_GUN_REACH = 5  # the least that is worth adding as an extra


def bots_managed(progress: Progress) -> Progress:
    """After every choice that a bot can make now."""
    for side in (progress.picker, 1 - progress.picker):
        if progress.players[side].seat != HUMAN:
            progress = managed(progress, side)
    return progress


def managed(progress: Progress, side: int) -> Progress:
    """After a side has picked, if it is to, and has refitted, if it can yet."""
    for _, after in management(progress, side):
        progress = after
    return progress


def management(
    progress: Progress, side: int, without: Collection[Habit] = ()
) -> Iterator[tuple[Choice, Progress]]:
    """Each choice in turn, with where it leads."""
    if "salvage" in without:
        progress = progress.with_force(side, replace(progress.forces[side], salvage=()))
    while choice := _next_choice(progress, side, without):
        progress = choose(progress, side, choice)
        yield choice, progress


def _next_choice(progress: Progress, side: int, without: Collection[Habit]) -> Choice | None:
    if progress.phase == "pick" and side == progress.picker:
        return Pick(progress.chance("pick").randrange(len(progress.stage.options)))
    if progress.phase != "refit" or progress.forces[side].ready:
        return None
    force = progress.forces[side]
    if force.salvage:
        unsold = force.may_fit and force.salvage == progress.results[-1].gains[side].salvage
        return (_best(progress, side, Fit) if unsold and "fit" not in without else None) or Sell(0)
    if "replace" not in without and (new := _best(progress, side, Replace)):
        return new
    if "mend" not in without and not why_not(progress, side, MendAll()):
        return MendAll()
    if "grow" not in without and (growth := _legal(progress, side, Grow)):
        learnt = [each for each in growth if isinstance(each, Grow) and isinstance(each.gain, Ability)]
        return progress.chance(f"grow {side}").choice(learnt or growth)
    return Ready()


def _legal(progress: Progress, side: int, kind: type) -> list[Choice]:
    return [
        each for each in choices(progress, side) if type(each) is kind and not why_not(progress, side, each)
    ]


def _best(progress: Progress, side: int, kind: type) -> Choice | None:
    """The one that leaves the strongest force once the rest is sold and spent, if it beats doing nothing."""
    best, most = None, _promise(progress, side) + _WORTH_THE_TROUBLE
    for choice in _legal(progress, side, kind):
        if isinstance(choice, Fit) and _loses_reach(progress.forces[side], choice):
            continue
        if (promise := _promise(choose(progress, side, choice), side)) > most:
            best, most = choice, promise
    return best


def _loses_reach(force: Force, fit: Fit) -> bool:
    """`usefulness` knows nothing of range or of a part's role, so it would trade each gun for a blade."""
    old, new = force.mechs[fit.mech].design.parts.get(fit.slot), force.salvage[fit.salvage].part
    if old is None:
        return new.reach < _GUN_REACH
    return new.kind != old.kind or new.reach < old.reach


def _promise(progress: Progress, side: int) -> float:
    force = progress.forces[side]
    funds = force.funds - price(progress, side, Ready())
    parts, unspent = usefulness_once_mended(force, funds, progress.campaign.ruleset)
    abilities = sum(len(mech.design.pilot.abilities) for mech in force.mechs)
    extras = sum(len(mech.design.extras) for mech in force.mechs)
    return fsum([parts, _FUNDS * unspent, _EXTRA * extras, _ABILITY * abilities])
