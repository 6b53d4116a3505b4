"""The choices that a screen lists, each with its words, its price and any refusal."""

from collections.abc import Iterator
from dataclasses import dataclass

from dicemech.game.battle.squad import STATS, Ability
from dicemech.game.content.squad_checks import fits_slot
from dicemech.game.narration import SLOT_NAMES, STAT_NAMES, STUNT_NAMES, describe, listed

from .choices import (
    Choice,
    Fit,
    Grow,
    Mend,
    MendAll,
    Pick,
    Ready,
    Replace,
    Sell,
    gains_offered,
    price,
    why_not,
)
from .mending import mended_sensibly
from .progress import Progress
from .words import option_words


@dataclass(frozen=True)
class Offer:
    choice: Choice
    label: str  # for a button
    detail: str  # a sentence or two
    price: int  # in funds, and below 0 for what brings some in
    refusal: str  # or "" if it can be chosen


def offers(progress: Progress, side: int) -> list[Offer]:
    """All that there is to choose in this phase, with what is refused. Group them by `type(choice)`."""
    return [offer(progress, side, choice) for choice in choices(progress, side)]


def offer(progress: Progress, side: int, choice: Choice) -> Offer:
    """The choice must name things that exist."""
    return Offer(
        choice,
        *_words(progress, side, choice),
        price(progress, side, choice),
        why_not(progress, side, choice),
    )


def choices(progress: Progress, side: int) -> Iterator[Choice]:
    force, campaign = progress.forces[side], progress.campaign
    if progress.phase == "pick":
        yield from map(Pick, range(len(progress.stage.options)))
    if progress.phase != "refit":
        return
    yield MendAll()
    for place, mech in enumerate(force.mechs):
        yield from (Mend(place, slot) for slot in mech.chains if mech.lost(slot))
    for number, salvage in enumerate(force.salvage):
        for place, mech in enumerate(force.mechs):
            slots = mech.slots(campaign.ruleset)
            yield from (Fit(number, place, slot) for slot in slots if fits_slot(salvage.part, slot))
        yield Sell(number)
    for place in range(len(force.mechs)):
        yield from (Replace(place, design) for design in range(len(campaign.market)))
    for place in range(len(force.mechs)):
        yield from (Grow(place, gain) for gain in gains_offered(progress, side, place))
    yield Ready()


def _words(progress: Progress, side: int, choice: Choice) -> tuple[str, str]:
    force, ruleset = progress.forces[side], progress.campaign.ruleset
    match choice:
        case Pick(number):
            option = progress.stage.options[number]
            return option.scenario.name, " ".join(option_words(progress, option, side))
        case MendAll():
            (now, whole), after = force.dice, mended_sensibly(force, ruleset).dice[0]
            if after == whole:
                return "Mend all", "Buys back every lost die."
            return "Mend all", f"Buys back {after - now} of {whole - now} lost dice, the most useful first."
        case Mend(place, slot):
            mech = force.mechs[place]
            name = mech.design.parts[slot].name
            if not mech.lost(slot):
                return f"Mend the {name}", "It is whole."
            return f"Mend a d{mech.lost(slot).dice[0]}", f"{name}: {mech.mended(slot).chains[slot]}."
        case Fit(number, place, slot):
            mech, salvage = force.mechs[place], force.salvage[number]
            if old := mech.design.parts.get(slot):
                fate = f"({mech.chains[slot]}) can be sold" if mech.chains[slot] else "is scrapped"
                detail = f"The {old.name} {fate}."
            else:
                detail = "Nothing has to come off."
            label = f"{mech.design.name}: {SLOT_NAMES[slot].lower()}"
            return label, f"Fits the {salvage.part.name} ({salvage.chain}). {detail}"
        case Sell(number):
            salvage = force.salvage[number]
            return f"Sell the {salvage.part.name}", f"For the price of its dice, {salvage.chain}."
        case Replace(place, number):
            old_mech, design = force.mechs[place], progress.campaign.market[number]
            parts = listed(each.name for each in design.parts.values())
            return design.name, (
                f"A new mech worth {ruleset.mech_cost(design)}: {parts}. "
                f"{old_mech.design.name} is traded in for {old_mech.trade_in(ruleset)}, "
                f"and {old_mech.design.pilot.name} leaves with it."
            )
        case Grow(_, Ability() as ability):
            return f"Learn {ability.name}", describe(ability, ruleset)
        case Grow(place, stat):
            assert not isinstance(stat, Ability)
            die = force.mechs[place].design.pilot.stats[STATS.index(stat)]
            return f"{STAT_NAMES[stat]} d{die} to d{die + 2}", f"A larger die for {STUNT_NAMES[stat]}."
    unused = ["Salvage that is left is sold."] if force.salvage else []
    if force.may_grow and any(mech.came_through for mech in force.mechs) and ruleset.pilots:
        unused.append("No pilot has grown yet.")
    return "Ready", " ".join([*unused, "Funds are kept for later."])
