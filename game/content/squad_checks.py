"""What is wrong with a mech or a squad.

A *defect* makes a thing unplayable under any rules. The other problems break a ruleset's limits on
building, which an experiment may do on purpose.
"""

from collections.abc import Iterable, Iterator

from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.squad import (
    ALL_SLOTS,
    ATTACK_TAGS,
    Ability,
    Design,
    Item,
    Part,
    PartKind,
    Pilot,
    Slot,
    Squad,
    Tag,
)
from dicemech.game.battle.tagged import tag_of
from dicemech.game.battle.traits import AnyEffect
from dicemech.game.limits import (
    MAX_CHAIN_DICE,
    MAX_COST,
    MAX_DAMAGE_DICE,
    MAX_MECHS_A_SIDE,
    MAX_PERKS,
    MAX_RANGE,
    MAX_TEXT,
)
from dicemech.game.names import folded, shortened
from dicemech.rules import LADDER, STAT_BUILDS, USAGE_LADDER, is_starting_build, item_limit

from .fields import plain_text
from .pictures import picture_defects

_ARM: tuple[PartKind, ...] = ("weapon", "shield", "sensor")
_SLOT_KINDS: dict[Slot, tuple[PartKind, ...]] = {
    "core": ("core",),
    "left_arm": _ARM,
    "right_arm": _ARM,
    "mobility": ("mobility",),
    **dict.fromkeys(ALL_SLOTS[4:], _ARM),
}
MAX_EXTRAS = len(ALL_SLOTS[4:])

# The fields that only some kinds of part have.
OWN_FIELDS: dict[str, tuple[PartKind, ...]] = {
    "usage": ("weapon", "core"),
    "gait": ("mobility",),
    **dict.fromkeys(("band", "reach", "melee", "indirect"), ("weapon",)),
    **dict.fromkeys(("damage", "effects"), ("weapon", "shield")),
}

_ITEM_TAGS = (*ATTACK_TAGS, "repair", "hazard")
_NEVER_TOGETHER: tuple[tuple[Tag, Tag], ...] = (
    ("melee", "shot"),
    ("ram", "shot"),
    ("ram", "blast"),
    ("ram", "close"),
    ("ram", "far"),
    ("close", "far"),
    ("moved", "still"),
)


def problems(built: Design | Squad, ruleset: Ruleset) -> list[str]:
    """Every reason that this could not be fielded under the ruleset."""
    if isinstance(built, Design):
        return [*defects(built), *build_problems(built, ruleset)]
    found = [*defects(built), *size_problems(len(built.mechs), ruleset), *budget_problems(built, ruleset)]
    for design in built.mechs:
        found += _within(design.name, build_problems(design, ruleset))
    return found


def defects(built: Design | Squad) -> list[str]:
    """Only what no battle could be played with. A save may hold an over-budget squad, but none of these."""
    found = list(_text_defects(built.name, built.flavour))
    if isinstance(built, Squad):
        if not 1 <= len(built.mechs) <= MAX_MECHS_A_SIDE:
            return [*found, f"a squad has from 1 to {MAX_MECHS_A_SIDE} mechs, not {len(built.mechs)}"]
        for design in built.mechs:
            found += _within(design.name, defects(design))
        return found
    found += layout_defects(built)
    for part in built.parts.values():
        found += _within(part.name, part_defects(part))
    found += _within("pilot", _pilot_defects(built.pilot))
    perks: tuple[Item | Ability, ...] = (*built.items[:MAX_PERKS], *built.pilot.abilities[:MAX_PERKS])
    for perk in perks:
        found += _within(perk.name, perk_defects(perk))
    return found


def fits_slot(part: Part, slot: Slot) -> bool:
    if slot.startswith("extra") and part.kind == "mobility":
        return part.gait == "wings"
    return part.kind in _SLOT_KINDS[slot]


def layout_defects(design: Design) -> Iterator[str]:
    for slot, part in design.parts.items():
        if not fits_slot(part, slot):
            kinds = [*_SLOT_KINDS[slot], *(["wings"] if slot.startswith("extra") else [])]
            yield f"{shortened(part.name)} is a {part.kind} part, and {slot} takes only: {', '.join(kinds)}"
    if len(design.extras) > MAX_EXTRAS:
        yield f"{len(design.extras)} extras, and a mech has room for {MAX_EXTRAS}"
    if max(len(design.items), len(design.pilot.abilities)) > MAX_PERKS:
        yield f"more than the limit of {MAX_PERKS} items or abilities"


def part_defects(part: Part) -> Iterator[str]:
    yield from _text_defects(part.name, part.flavour)
    yield from _cost_defects(part.cost)
    yield from _cost_defects(part.top_cost)
    if len(part.look) > MAX_TEXT:
        yield f"its look is longer than the limit of {MAX_TEXT} characters"
    yield from picture_defects(part.picture)
    if not 1 <= len(part.chain) <= MAX_CHAIN_DICE:
        yield f"a chain has from 1 to {MAX_CHAIN_DICE} dice, not {len(part.chain)}"
    if part.usage and part.usage not in USAGE_LADDER:
        yield f"there is no usage die d{part.usage}"
    if not 1 <= part.damage <= MAX_DAMAGE_DICE:
        yield f"damage is from 1 to {MAX_DAMAGE_DICE} dice, not {part.damage}"
    nearest, farthest = part.band
    if not 1 <= part.reach <= MAX_RANGE:
        yield f"reach is from 1 to {MAX_RANGE} cells, not {part.reach}"
    elif not 1 <= nearest <= farthest:
        yield f"the band {nearest}-{farthest} must start at 1 or more, with the nearer distance first"
    elif farthest > part.reach:
        yield f"the band {nearest}-{farthest} goes past its reach of {part.reach}; change one of them"
    for name in idle_fields(part):
        for each in map(tag_of, part.effects) if name == "effects" else [name]:
            yield f"{each} does nothing on a {part.kind} part"
    yield from _effect_defects(part.effects)
    if part.kind == "shield" and not part.aimed:
        yield "a shield cannot be a blast weapon"
    if part.kind == "shield" and part.damage > 1 and not part.effects:
        yield "damage does nothing on a shield part, unless it has an effect to strike with"
    if part.melee and part.indirect:
        yield "a melee weapon cannot be indirect"


def _effect_defects(effects: tuple[AnyEffect, ...]) -> Iterator[str]:
    if len(set(map(type, effects))) < len(effects):
        yield "it has one effect twice"
    elif len(movers := [tag_of(each) for each in effects if each.moves_target]) > 1:
        yield f"{' and '.join(movers)} both move the target; keep one of them"


def added_effect_defects(effects: tuple[AnyEffect, ...]) -> Iterator[str]:
    """For those that an item or an ability adds to an attack."""
    yield from _effect_defects(effects)
    for effect in effects:
        if effect.adds_reach or effect.holds or not effect.aimed:
            yield f"{tag_of(effect)} changes how a weapon attacks, so only a part can have it"


def idle_fields(part: Part) -> dict[str, object]:
    """The fields that are set though this kind of part ignores them, each with its unset value."""
    plain = Part(part.name, part.kind, part.chain)
    return {
        name: getattr(plain, name)
        for name, kinds in OWN_FIELDS.items()
        if part.kind not in kinds and getattr(part, name) != getattr(plain, name)
    }


def perk_defects(perk: Item | Ability) -> Iterator[str]:
    yield from _text_defects(perk.name, perk.flavour)
    yield from _cost_defects(perk.cost)
    tags = set(perk.fits)
    if not tags:
        yield 'it fits no roll; give it a tag, as in fits = ["shot"]'
    if isinstance(perk, Item) and (barred := sorted(tags.difference(_ITEM_TAGS))):
        yield f"an item is for an attack, a repair or a hazard, and cannot fit {barred[0]}"
    elif len(tags) > 1 and (alone := sorted(tags.difference(ATTACK_TAGS))):
        yield f"a roll must have all the tags, and {alone[0]} never comes with another"
    yield from added_effect_defects(perk.effects)
    if perk.effects and not tags <= set(ATTACK_TAGS):
        yield "its effects are added to attacks, and it fits none"
    for one, other in _NEVER_TOGETHER:
        if {one, other} <= tags:
            yield f"a roll must have all the tags, and none is both {one} and {other}"


def build_problems(design: Design, ruleset: Ruleset) -> Iterator[str]:
    # An empty chain is a defect, and is reported as that.
    for part in design.parts.values():
        if 0 < len(part.chain) < ruleset.min_part_dice:
            yield (
                f"{shortened(part.name)} has only {part.chain}, "
                f"and a part needs at least {ruleset.min_part_dice} dice"
            )
        if ruleset.most_dice(part) < len(part.chain) <= MAX_CHAIN_DICE:
            yield (
                f"{shortened(part.name)} has {len(part.chain)} dice, and a "
                f"{'core' if part.kind == 'core' else 'limb'} holds at most {ruleset.most_dice(part)}"
            )
    if ruleset.max_extras < len(design.extras) <= MAX_EXTRAS:
        yield f"too many extras: {len(design.extras)}, and these rules allow {ruleset.max_extras}"
    room = item_limit(design.core.chain)
    if ruleset.items and 0 < room < len(design.items):
        yield f"too many items: {len(design.items)}, and its core carries {room}, one for each die"
    if ruleset.pilots:
        yield from _within("pilot", _pilot_problems(design.pilot, ruleset))


def size_problems(mechs: int, ruleset: Ruleset) -> Iterator[str]:
    if 0 < mechs < ruleset.min_mechs:
        yield f"too few mechs: {mechs}, and these rules need at least {ruleset.min_mechs} (min_mechs)"
    if mechs > ruleset.max_mechs:
        yield f"too many mechs: {mechs}, and these rules allow at most {ruleset.max_mechs} (max_mechs)"


def budget_problems(squad: Squad, ruleset: Ruleset) -> Iterator[str]:
    cost = ruleset.squad_cost(squad)
    if cost > ruleset.budget:
        yield f"over budget by {cost - ruleset.budget}: it costs {cost} points of {ruleset.budget}"


def _pilot_defects(pilot: Pilot) -> Iterator[str]:
    yield from _text_defects(pilot.name, "")
    for die in pilot.stats:
        if die not in LADDER:
            yield f"a stat cannot be d{die}"


def _pilot_problems(pilot: Pilot, ruleset: Ruleset) -> Iterator[str]:
    if set(pilot.stats) <= set(LADDER) and not is_starting_build(pilot.stats):
        builds = " or ".join(_dice(build) for build in STAT_BUILDS)
        yield f"{_dice(pilot.stats)} is not a legal build of STR, DEX and WIL; use {builds}, in any order"
    if len(pilot.abilities) != ruleset.abilities:
        yield f"needs {ruleset.abilities} abilities, and has {len(pilot.abilities)}"
    names = [folded(ability.name) for ability in pilot.abilities[:MAX_PERKS]]
    for index, name in enumerate(names):
        if names[:index].count(name) == 1:
            yield f"has the ability {shortened(pilot.abilities[index].name)} twice"


def _text_defects(name: str, flavour: str) -> Iterator[str]:
    if not name.strip():
        yield "it needs a name"
    if max(len(name), len(flavour)) > MAX_TEXT:
        yield f"a name or flavour is longer than the limit of {MAX_TEXT} characters"
    elif plain_text(name + flavour) != name + flavour:
        yield "a name or flavour holds a control character"


def _cost_defects(cost: int) -> Iterator[str]:
    if not 0 <= cost <= MAX_COST:
        yield f"a cost is from 0 to {MAX_COST} points, not {cost}"


def _dice(sizes: Iterable[int]) -> str:
    return "/".join(f"d{size}" for size in sizes)


def _within(name: str, causes: Iterable[str]) -> list[str]:
    return [f"{shortened(name)}: {cause}" for cause in causes]
