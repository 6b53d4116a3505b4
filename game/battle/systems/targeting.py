"""Who can be attacked, and on what terms: range bands, sight, cover, shields and help."""

from functools import cache

from dicemech.rules import stepped

from ..actions import Aid, Attack, Refusal
from ..board import Cell
from ..mech import Mech
from ..plan import AttackPlan, Cause, Contest, Helper
from ..ruleset import Ruleset
from ..squad import Part, Slot, Tag
from ..state import State
from .condition import why_idle, why_not_enemy

_HIGH_GROUND, _JAMMED = Cause("high_ground"), Cause("jammed")
_TOO_CLOSE, _TOO_FAR = Cause("too_close"), Cause("too_far")


def why_unarmed(mech: Mech, slot: Slot) -> Refusal | None:
    """Why a part could not attack even in a fresh activation."""
    weapon = mech.loadout.weapons.get(slot)
    if weapon is None:
        return "wrong_part" if slot in mech.parts else "no_such_part"
    part = mech.parts[slot]
    if not part.chain.top:
        return "part_wrecked"
    return "no_ammunition" if weapon.usage and not part.usage else None


def why_out_of_reach(weapon: Part, sightline: int, spotted: bool) -> Refusal | None:
    """`sightline` is the distance, negated if a wall is in the way."""
    if abs(sightline) > weapon.reach:
        return "out_of_range"
    return "out_of_sight" if sightline < 0 and not (weapon.indirect and spotted) else None


def can_strike(
    state: State, mech: Mech, slot: Slot, origin: Cell, target: Mech, at: Cell | None = None
) -> bool:
    """Whether a weapon at `origin` could attack the target, were that at `at`. Turns are ignored."""
    if why_unarmed(mech, slot):
        return False
    sightline = state.grid.sightlines(target.cell if at is None else at)[origin]
    return not why_out_of_reach(mech.loadout.weapons[slot], sightline, bool(target.status.spotted_by))


@cache
def attack_tags(
    melee: bool,
    ram: bool,
    blast: bool,
    close: bool,
    far: bool,
    moved: bool,
    in_zone: bool,
    breached: bool,
    target_covered: bool,
    target_breached: bool,
) -> tuple[Tag, ...]:
    facts: dict[Tag, bool] = {
        "attack": True,
        "melee": melee,
        "ram": ram,
        "shot": not melee,
        "blast": blast,
        "close": close,
        "far": far,
        "moved": moved,
        "still": not moved,
        "in_zone": in_zone,
        "breached": breached,
        "target_covered": target_covered,
        "target_breached": target_breached,
    }
    return tuple(tag for tag, holds in facts.items() if holds)


def _tags(state: State, mech: Mech, slot: Slot, target: Mech, origin: Cell) -> tuple[Tag, ...]:
    weapon = mech.loadout.weapons[slot]
    status = mech.status
    at = target.position.cell
    distance = abs(state.grid.sightlines(at)[origin])
    return attack_tags(
        weapon.melee,
        slot == "core",
        weapon.blast,
        distance < weapon.band[0],
        distance > weapon.band[1],
        status.moved or status.dashed or origin != mech.position.cell,
        origin in state.grid.zone,
        status.breached,
        state.terrain(at) == "cover",
        target.status.breached,
    )


def strips_cover(state: State, spotter: Slot) -> bool:
    return spotter != "core" or state.ruleset.core_spot_strips_cover


def in_cover(state: State, mech: Mech) -> bool:
    """Whether the mech stands in cover that no spot has stripped."""
    if state.terrain(mech.position.cell) != "cover":
        return False
    return not any(strips_cover(state, slot) for _, slot in mech.status.spotted_by)


def guarded_by(state: State, mech: Mech, slot: Slot) -> Mech:
    """Whom a shield guards: its ally while that one stands beside it, otherwise its own mech."""
    guarding = mech.parts[slot].guarding
    if guarding is not None:
        ally = state.mechs[guarding]
        if not ally.status.out and state.distance(mech, ally) == 1:
            return ally
    return mech


def contest_for(state: State, target: Mech, can_dodge: bool) -> Contest | None:
    """The shield or mobility with the largest top die. On a tie, the better roll, then the dodge."""
    best: Contest | None = None
    best_rank = (0, 0)
    rivals = [(target, target.best_mobility())] if can_dodge else []
    for ally in state.allies[target.side]:
        for slot in ally.loadout.shields:
            if guarded_by(state, ally, slot) is target:
                rivals.append((ally, slot))
    for mech, slot in rivals:
        top = mech.parts[slot].chain.top
        if top:
            shield = slot in mech.loadout.shields
            abilities = mech.abilities_for(("block",) if shield else ("dodge",))
            die = stepped(top, advantage=True) if abilities else top
            if (top, die) > best_rank:
                best_rank = top, die
                best = Contest(
                    "block" if shield else "dodge", mech.id, slot, die, abilities[0] if abilities else ""
                )
    return best


def helper_for(state: State, mech: Mech, target: Mech) -> Helper | None:
    """The best ally that is spotting the target."""
    best = None
    if state.ruleset.help:
        for spotter_id, slot in target.status.spotted_by:
            spotter = state.mechs[spotter_id]
            chain = spotter.parts[slot].chain
            if (
                spotter.side == mech.side
                and spotter is not mech
                and (best is None or chain.top > best.chain.top)
            ):
                best = Helper(spotter_id, slot, chain)
    return best


def aids_for(state: State, mech: Mech, slot: Slot, target: Mech) -> list[Aid | None]:
    aids: list[Aid | None] = [None]
    if mech.cockpit.items and mech.item_for(_tags(state, mech, slot, target, mech.position.cell)):
        aids.append("item")
    if target.status.spotted_by and helper_for(state, mech, target):
        aids.append("help")
    return aids


def damage_terms(ruleset: Ruleset, weapon: Part, exposed: bool, covered: bool) -> tuple[int, int, int]:
    """The weapon's damage dice, those that exposure adds, and those that cover takes away."""
    # A blast is the same few dice against each part, whatever else is true.
    if weapon.blast:
        return ruleset.blast_dice, 0, 0
    return weapon.damage, ruleset.exposed_dice * exposed, ruleset.cover_dice * (covered and not weapon.melee)


def plan_attack(
    state: State, mech: Mech, slot: Slot, target: Mech, aid: Aid | None = None, origin: Cell | None = None
) -> AttackPlan:
    """The terms of an attack from where the mech stands, or as if it had moved to `origin`."""
    if origin is None:
        origin = mech.position.cell
    ruleset = state.ruleset
    weapon = mech.loadout.weapons[slot]
    chain = mech.parts[slot].chain
    status = mech.status
    tags = _tags(state, mech, slot, target, origin)

    advantages = [Cause("ability", name) for name in mech.abilities_for(tags)]
    if not weapon.melee and state.terrain(origin) == "high" and state.terrain(target.position.cell) != "high":
        advantages.append(_HIGH_GROUND)
    impairments = [_TOO_CLOSE] if "close" in tags else [_TOO_FAR] if "far" in tags else []
    if status.attack_jammed or status.activation_jammed:
        impairments.append(_JAMMED)

    item = mech.item_for(tags) if aid == "item" else None
    covered = in_cover(state, target)
    return AttackPlan(
        mech.id,
        slot,
        target.id,
        chain,
        stepped(chain.top, advantage=bool(advantages), impaired=bool(impairments)),
        tuple(advantages),
        tuple(impairments),
        item.name if item else None,
        helper_for(state, mech, target) if aid == "help" else None,
        contest_for(state, target, weapon.melee or covered),
        weapon.melee,
        weapon.blast,
        *damage_terms(ruleset, weapon, target.exposed, covered),
        0 if weapon.blast else ruleset.critical_dice,
        0 if weapon.blast else status.overdrive,
    )


def ready_weapons(mech: Mech) -> list[Slot]:
    """The weapons, and the ram, that can still attack in this activation."""
    return [
        slot
        for slot, weapon in mech.loadout.weapons.items()
        if not (part := mech.parts[slot]).acted and part.chain.top and (part.usage or not weapon.usage)
    ]


def targets(state: State, mech: Mech) -> list[tuple[Slot, Mech]]:
    """Each ready weapon with each enemy that it can attack from here."""
    sightlines = state.grid.sightlines(mech.position.cell)
    longest = mech.loadout.longest_reach
    near = [
        (enemy, sightline)
        for enemy in state.enemies[mech.side]
        if -longest <= (sightline := sightlines[enemy.position.cell]) <= longest
        and (sightline > 0 or enemy.status.spotted_by)
    ]
    if not near:
        return []
    weapons = mech.loadout.weapons
    return [
        (slot, enemy)
        for slot in ready_weapons(mech)
        for enemy, sightline in near
        if not why_out_of_reach(weapons[slot], sightline, bool(enemy.status.spotted_by))
    ]


def offer(state: State, mech: Mech) -> list[Attack]:
    attacks = []
    for slot, target in targets(state, mech):
        aims = [None] if mech.loadout.weapons[slot].blast else target.aims()
        attacks += [
            Attack(slot, target.id, aim, aid) for aid in aids_for(state, mech, slot, target) for aim in aims
        ]
    return attacks


def why_not(state: State, mech: Mech, attack: Attack) -> Refusal | None:
    slot = attack.slot
    refusal = why_unarmed(mech, slot) or why_idle(mech, slot) or why_not_enemy(state, mech, attack.target)
    if refusal:
        return refusal
    weapon, target = mech.loadout.weapons[slot], state.mechs[attack.target]
    sightline = state.grid.sightlines(mech.position.cell)[target.position.cell]
    refusal = why_out_of_reach(weapon, sightline, bool(target.status.spotted_by)) or _why_not_aim(
        weapon, target, attack.aim
    )
    if not refusal and attack.aid is not None and attack.aid not in aids_for(state, mech, slot, target):
        return "no_item" if attack.aid == "item" else "no_help"
    return refusal


def _why_not_aim(weapon: Part, target: Mech, aim: Slot | None) -> Refusal | None:
    if weapon.blast:
        return None if aim is None else "blast_has_no_aim"
    if aim is None:
        return "needs_aim"
    if aim not in target.parts:
        return "no_such_part"
    if not target.parts[aim].chain.top:
        return "aim_wrecked"
    return "not_breached" if aim == "core" and not target.status.breached else None
