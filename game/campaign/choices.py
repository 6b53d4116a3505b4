"""What a side may do between battles: each choice's price, why it may be refused, and what it changes."""

from typing import cast

from msgspec.structs import replace

from dicemech.game.battle.squad import STATS, Ability, Design, Slot, StatName, Value
from dicemech.game.content.squad_checks import fits_slot
from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_COST, MAX_PERKS, MAX_TEXT
from dicemech.game.narration.builds import why_unusable
from dicemech.rules import LADDER, Chain

from .definition import SIDES, Side
from .force import Force, Machine, Salvage, dice_price
from .mending import mended_sensibly
from .progress import Progress

ABILITIES_OFFERED = 2


class Pick(Value, frozen=True):
    """The next battle, by its place in the stage's `options`."""

    option: int


class MendAll(Value, frozen=True):
    """One click: as much as the funds allow, the most useful dice first."""


class Mend(Value, frozen=True):
    """The smallest die that one part has lost. `mech` is a place in the force's `mechs`."""

    mech: int
    slot: Slot


class Fit(Value, frozen=True):
    """`salvage` is a place in the force's `salvage`. The part that comes off takes that place."""

    salvage: int
    mech: int
    slot: Slot


class Sell(Value, frozen=True):
    salvage: int


class Replace(Value, frozen=True):
    """Trades a mech and its pilot for the one at the place `design` in the campaign's `market`."""

    mech: int
    design: int


class Grow(Value, frozen=True):
    """A stat's die grows a size, or the pilot learns an ability."""

    mech: int
    gain: StatName | Ability


class Ready(Value, frozen=True):
    """Ends the side's refit, and sells any salvage that is left."""


Choice = Pick | MendAll | Mend | Fit | Sell | Replace | Grow | Ready


def gains_offered(progress: Progress, side: int, place: int) -> list[StatName | Ability]:
    """The pilot's best stat that can still grow, and abilities drawn by lot that the mech can use."""
    campaign, design = progress.campaign, progress.forces[side].mechs[place].design
    if not campaign.ruleset.pilots:
        return []
    stats = {stat: die for stat, die in zip(STATS, design.pilot.stats, strict=True) if die < LADDER[-1]}
    known = {ability.name for ability in design.pilot.abilities}
    drawn = progress.chance(f"abilities {side} {place}").sample(campaign.abilities, len(campaign.abilities))
    usable = [
        each for each in drawn if each.name not in known and not why_unusable(each, design, campaign.ruleset)
    ]
    best: list[StatName | Ability] = [max(stats, key=stats.__getitem__)] if stats else []
    return [*usable[: ABILITIES_OFFERED if len(design.pilot.abilities) < MAX_PERKS else 0], *best]


def price(progress: Progress, side: int, choice: Choice) -> int:
    """In funds, and below 0 for what brings some in. The choice must name things that exist."""
    force, ruleset = progress.forces[side], progress.campaign.ruleset
    match choice:
        case MendAll():
            return force.funds - mended_sensibly(force, ruleset).funds
        case Mend(mech, slot):
            machine = force.mechs[mech]
            return dice_price(machine.design.parts[slot], Chain(machine.lost(slot).dice[:1]), ruleset)
        case Sell(salvage):
            return -force.salvage[salvage].price(ruleset)
        case Replace(mech, design):
            return max(
                0, ruleset.mech_cost(progress.campaign.market[design]) - force.mechs[mech].trade_in(ruleset)
            )
        case Ready():
            return -force.salvage_price(ruleset)
    return 0


def why_not(progress: Progress, side: int, choice: Choice) -> str:
    """A sentence for the player, or "" if the side may do this now."""
    if refusal := _why_not_now(progress, side, choice) or _why_impossible(progress, side, choice):
        return refusal
    funds, cost = progress.forces[side].funds, price(progress, side, choice)
    return f"It costs {cost}, and you have {funds}." if cost > funds else ""


def _why_not_now(progress: Progress, side: int, choice: Choice) -> str:
    if side not in SIDES:
        return "There is no such side."
    if progress.phase == "over":
        return "The campaign is over."
    if isinstance(choice, Pick):
        if progress.phase != "pick":
            return "The next battle is already picked."
        return "" if side == progress.picker else f"It is for {progress.players[1 - side].name} to pick."
    if progress.phase == "pick":
        return "The next battle must be picked first."
    return "This side is ready for battle." if progress.forces[side].ready else ""


def _why_impossible(progress: Progress, side: int, choice: Choice) -> str:
    force, ruleset = progress.forces[side], progress.campaign.ruleset
    if isinstance(choice, Mend | Fit | Replace | Grow) and choice.mech not in range(len(force.mechs)):
        return "There is no such mech."
    if isinstance(choice, Fit | Sell) and choice.salvage not in range(len(force.salvage)):
        return "There is no such salvage."
    match choice:
        case Pick(option) if option not in range(len(progress.stage.options)):
            return "There is no such battle."
        case MendAll() if not force.damage:
            return "Nothing needs mending."
        case MendAll() if mended_sensibly(force, ruleset) == force:
            return "You cannot afford any of the lost dice."
        case Mend(mech, slot) if slot not in force.mechs[mech].chains or not force.mechs[mech].lost(slot):
            return "This part has lost no dice."
        case Fit() if not force.may_fit:
            return "Only one part is fitted after each battle."
        case Fit(salvage, mech, slot):
            machine, found = force.mechs[mech], force.salvage[salvage]
            if slot not in machine.slots(ruleset) or not fits_slot(found.part, slot):
                return f"The {found.part.name} does not fit there."
            if machine.armed and not machine.fitted(slot, found).armed:
                return f"{machine.design.name} would have no working weapon."
        case Replace(_, design) if design not in range(len(progress.campaign.market)):
            return "There is no such mech on sale."
        case Grow(mech, gain):
            if not force.mechs[mech].came_through:
                return f"{force.mechs[mech].design.pilot.name} did not come through the last battle."
            if not force.may_grow:
                return "Only one pilot grows after each battle."
            if gain not in gains_offered(progress, side, mech):
                return "This pilot cannot learn that now."
    return ""


def choose(progress: Progress, side: int, choice: Choice) -> Progress:
    """Raises InputError, with the words of `why_not`."""
    if refusal := why_not(progress, side, choice):
        raise InputError(refusal)
    if isinstance(choice, Pick):
        return replace(progress, picked=cast(Side, choice.option))
    force = progress.forces[side]
    funds = min(MAX_COST, force.funds - price(progress, side, choice))
    return progress.with_force(side, replace(_changed(progress, force, choice), funds=funds))


def _changed(progress: Progress, force: Force, choice: Choice) -> Force:
    match choice:
        case MendAll():
            return mended_sensibly(force, progress.campaign.ruleset)
        case Mend(mech, slot):
            return force.with_mech(mech, force.mechs[mech].mended(slot))
        case Fit(place, mech, slot):
            machine = force.mechs[mech]
            old = machine.chains.get(slot)
            off = (Salvage(machine.design.parts[slot], old, machine.design.name),) if old else ()
            salvage = (*force.salvage[:place], *off, *force.salvage[place + 1 :])
            refitted = force.with_mech(mech, machine.fitted(slot, force.salvage[place]))
            return replace(refitted, salvage=salvage, may_fit=False)
        case Sell(place):
            return replace(force, salvage=(*force.salvage[:place], *force.salvage[place + 1 :]))
        case Replace(mech, design):
            others = [each.design for place, each in enumerate(force.mechs) if place != mech]
            return force.with_mech(mech, Machine.new(_named_apart(progress.campaign.market[design], others)))
        case Grow(mech, gain):
            return replace(force.with_mech(mech, _grown(force.mechs[mech], gain)), may_grow=False)
    return replace(force, salvage=(), may_fit=False, may_grow=False, ready=True)


def _grown(mech: Machine, gain: StatName | Ability) -> Machine:
    pilot = mech.design.pilot
    if isinstance(gain, Ability):
        pilot = replace(pilot, abilities=(*pilot.abilities, gain))
    else:
        first, second, third = (
            die + 2 * (stat == gain) for stat, die in zip(STATS, pilot.stats, strict=True)
        )
        pilot = replace(pilot, stats=(first, second, third))
    return replace(mech, design=replace(mech.design, pilot=pilot))


def _named_apart(design: Design, others: list[Design]) -> Design:
    def unused(name: str, taken: set[str]) -> str:
        numbered = (f"{name[: MAX_TEXT - 3]} {number}" for number in range(2, len(taken) + 3))
        return next(each for each in (name, *numbered) if each not in taken)

    pilot = replace(design.pilot, name=unused(design.pilot.name, {each.pilot.name for each in others}))
    return replace(design, name=unused(design.name, {each.name for each in others}), pilot=pilot)
