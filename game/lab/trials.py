"""The experiments behind prices: a squad with a piece, against the same squad without it."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.squad import Ability, Design, Item, Part, Slot, Squad, Tag
from dicemech.game.limits import MAX_CHAIN_DICE
from dicemech.rules import Chain, item_limit

# A single die moves the score too little to measure, so a squad gets several, worth about this many faces.
_DOSE_FACES = 40


class Trial(Struct, frozen=True):
    given: Squad
    control: Squad
    copies: int  # how many more of the piece the first has


def die_trial(squad: Squad, die: int, turn: int, ruleset: Ruleset) -> Trial:
    """Dice are dealt round the squad's parts. `turn` moves the start on, so that every part has its turn."""
    places = [
        (number, slot)
        for slot in dict.fromkeys(slot for design in squad.mechs for slot in design.parts)
        for number, design in enumerate(squad.mechs)
        if slot in design.parts
        and len(design.parts[slot].chain) < MAX_CHAIN_DICE
        and not (slot == "core" and ruleset.prices.core_die)
    ]
    copies = min(_DOSE_FACES // die, len(places))
    mechs = list(squad.mechs)
    for dealt in range(copies):
        number, slot = places[(turn * copies + dealt) % len(places)]
        part = mechs[number].parts[slot]
        mechs[number] = _refitted(mechs[number], slot, replace(part, chain=part.chain.with_die(die)))
    return Trial(replace(squad, mechs=tuple(mechs)), squad, copies)


def family(part: Part) -> str:
    """Parts of a family can stand in for each other."""
    return part.kind if part.kind in ("core", "mobility") else "arm"


def _fielded(squads: Iterable[Squad], stock: Iterable[object]) -> list[Part]:
    """Commonest first. One that differs from a part in `stock` only by its dice counts as that part."""
    usual = {replace(each, chain=Chain()): each for each in stock if isinstance(each, Part)}
    parts = (part for squad in squads for design in squad.mechs for part in design.parts.values())
    counts = Counter(usual.get(replace(part, chain=Chain()), part) for part in parts)
    return [part for part, _ in counts.most_common()]


def reference_parts(
    squads: Iterable[Squad], avoid: Container[object] = (), stock: Iterable[object] = ()
) -> dict[str, Part]:
    """The commonest part of each family, which the others are measured against. `avoid` come last."""
    fielded = _fielded(squads, (each for each in stock if each not in avoid))
    ranked = sorted(fielded, key=lambda part: part in avoid)
    return {family(part): part for part in reversed(ranked)}


def rivals_of(part: Part, squads: Iterable[Squad], stock: Sequence[Part]) -> list[Part]:
    """The other parts of its family that the squads have, commonest first, or failing any, those in stock."""

    def others(parts: Iterable[Part]) -> list[Part]:
        return [each for each in parts if family(each) == family(part) and each != part]

    return others(_fielded(squads, stock)) or others(stock)


def part_trial(squad: Squad, part: Part, reference: Part, ruleset: Ruleset) -> Trial:
    """Every mech gets the part. An arm takes the place of the one that is not its best weapon."""

    def slot_for(design: Design) -> Slot:
        if part.kind in ("core", "mobility"):
            return "core" if part.kind == "core" else "mobility"
        left, right = (
            (arm.kind == "weapon", ruleset.part_cost(arm)) for arm in (design.left_arm, design.right_arm)
        )
        return "left_arm" if left <= right else "right_arm"

    changes = [
        (_refitted(design, slot_for(design), part), _refitted(design, slot_for(design), reference))
        for design in squad.mechs
    ]
    return _trial(squad, changes)


def item_trial(squad: Squad, item: Item) -> Trial:
    """Each mech that could use it gets one, and both sides drop any item that it would crowd out."""
    changes = []
    for design in squad.mechs:
        others = tuple(each for each in design.items if each.name != item.name)
        without = replace(design, items=others[: item_limit(design.core.chain) - 1])
        given = replace(without, items=(item, *without.items))
        changes.append((given, without) if _could_use(design, item.fits) else (design, design))
    return _trial(squad, changes)


def ability_trial(squad: Squad, ability: Ability) -> Trial:
    # Only the best core rolls for initiative.
    leader = max(range(len(squad.mechs)), key=lambda number: squad.mechs[number].core.chain.top)
    changes = []
    for number, design in enumerate(squad.mechs):
        others = tuple(each for each in design.pilot.abilities if each.name != ability.name)
        without = replace(design, pilot=replace(design.pilot, abilities=others))
        given = replace(design, pilot=replace(design.pilot, abilities=(*others, ability)))
        useful = number == leader if "initiative" in ability.fits else _could_use(design, ability.fits)
        changes.append((given if useful else without, without))
    return _trial(squad, changes)


def _trial(squad: Squad, changes: Sequence[tuple[Design, Design]]) -> Trial:
    given, control = zip(*changes, strict=True)
    copies = sum(one != other for one, other in changes)
    return Trial(replace(squad, mechs=given), replace(squad, mechs=control), copies)


def _refitted(design: Design, slot: Slot, part: Part) -> Design:
    core, left_arm, right_arm, mobility, *extras = (design.parts | {slot: part}).values()
    return replace(
        design, core=core, left_arm=left_arm, right_arm=right_arm, mobility=mobility, extras=tuple(extras)
    )


def _could_use(design: Design, tags: Sequence[Tag]) -> bool:
    """Nobody buys a scope for a mech with two swords."""
    parts = design.parts.values()
    if "block" in tags:
        return any(part.kind == "shield" for part in parts)
    if "repair" in tags:
        return bool(design.core.usage)

    def suits(weapon: Part) -> bool:
        has = {
            "melee": weapon.melee,
            "shot": not weapon.melee,
            "blast": weapon.blast,
            "close": weapon.band[0] > 1,
            "far": weapon.reach > weapon.band[1],
        }
        return all(has.get(tag, True) for tag in tags)

    return "ram" in tags or any(suits(part) for part in parts if part.kind == "weapon")
