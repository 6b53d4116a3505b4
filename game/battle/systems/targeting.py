"""Who can be attacked, and on what terms: range bands, sight, cover, shields and help."""

from functools import lru_cache
from typing import Final, Literal

from dicemech.rules import stepped

from .. import roll_terms
from ..actions import Aid, Attack, Refusal
from ..board import Cell
from ..loadout import Loadout
from ..mech import Mech
from ..plan import AttackPlan, Contest, Helper
from ..roll_terms import RollTerms
from ..ruleset import Ruleset
from ..sight import Sight
from ..squad import Slot
from ..state import State
from ..weapon import Weapon
from .condition import why_idle, why_not_enemy

# A contest, after its rank: by its top die, and then by its die as rolled.
_Rival = tuple[int, Contest | None]
_NO_RIVAL: Final[_Rival] = 0, None


def why_unarmed(mech: Mech, slot: Slot) -> Refusal | None:
    """Why a part could not attack even in a fresh activation."""
    if slot in mech.parts_left.armed:
        return None
    if slot not in mech.loadout.weapons:
        return "wrong_part" if slot in mech.parts else "no_such_part"
    if not mech.parts_left.tops[slot]:
        return "part_wrecked"
    return "still_armed" if slot == "core" else "no_ammunition"


def why_out_of_reach(weapon: Weapon, sightline: int, spotted: bool) -> Refusal | None:
    """`sightline` is the distance, negated if the view is blocked."""
    if abs(sightline) > weapon.reach:
        return "out_of_range"
    return "out_of_sight" if sightline < 0 and not (weapon.indirect and spotted) else None


def sight_of(state: State, weapon: Weapon) -> Sight:
    """What a weapon can fire through."""
    return state.ground.sight_through_cracks if weapon.breaks_walls else state.ground.sight


def charge_path(state: State, mech: Mech, weapon: Weapon, origin: Cell, at: Cell) -> tuple[Cell, ...]:
    """From `origin` to where the weapon reaches `at`, each step nearer. It is empty if there is no way."""
    grid, ground = state.grid, state.ground
    steps = grid.distance(origin, at) - weapon.standing_reach
    if steps <= 0:
        return (origin,)
    if mech.parts_left.crippled or steps > weapon.charge:
        return ()
    gait, terrain = mech.parts_left.gait, ground.terrain
    came_from = {origin: origin}
    cells = [origin]
    for _ in range(steps):
        nearer = []
        for cell in cells:
            for beside in grid.neighbours(cell):
                if (
                    grid.distance(beside, at) < grid.distance(cell, at)
                    and terrain[beside] not in ("wall", "hazard")
                    and ground.router.step_cost(gait, terrain[cell], terrain[beside])
                    and (state.occupant(beside) or mech) is mech
                ):
                    if beside not in came_from:
                        nearer.append(beside)
                    came_from[beside] = cell
        cells = nearer
    for cell in cells:
        if ground.sees(at, cell):
            path = [cell]
            while path[0] != origin:
                path.insert(0, came_from[path[0]])
            return tuple(path)
    return ()


def why_cannot_reach(
    state: State, mech: Mech, weapon: Weapon, origin: Cell, target: Mech, at: Cell
) -> Refusal | None:
    sightline = sight_of(state, weapon).lines(at)[origin]
    refusal = why_out_of_reach(weapon, sightline, bool(target.status.spotted_by))
    if not refusal and abs(sightline) > weapon.standing_reach:
        return None if charge_path(state, mech, weapon, origin, at) else "no_charge"
    return refusal


def can_strike(
    state: State, mech: Mech, slot: Slot, origin: Cell, target: Mech, at: Cell | None = None
) -> bool:
    """Whether a weapon at `origin` could attack the target, were that at `at`. Turns are ignored."""
    if why_unarmed(mech, slot):
        return False
    return not why_cannot_reach(
        state, mech, mech.weapon(slot), origin, target, target.cell if at is None else at
    )


def facts_of(state: State, mech: Mech, target: Mech) -> int:
    """Those of an attack that hold wherever it is made from."""
    status, terrain = mech.status, state.ground.terrain[target.cell]
    return (
        mech.item_facts
        | (roll_terms.MOVED if status.moved or status.dashed else 0)
        | (roll_terms.BREACHED if status.breached else 0)
        | (roll_terms.JAMMED if status.attack_jammed or status.activation_jammed else 0)
        | (roll_terms.DAZED if mech.dazed else 0)
        | (roll_terms.TARGET_COVERED if terrain == "cover" else 0)
        | (roll_terms.TARGET_HIGH if terrain == "high" else 0)
        | (roll_terms.TARGET_BREACHED if target.status.breached else 0)
    )


def facts_at(state: State, mech: Mech, origin: Cell) -> int:
    """Those that come of attacking from this cell."""
    return (
        (roll_terms.MOVED if origin != mech.cell else 0)
        | (roll_terms.IN_ZONE if origin in state.zone else 0)
        | (roll_terms.ON_HIGH if state.ground.terrain[origin] == "high" else 0)
    )


def range_facts(weapon: Weapon, distance: int) -> int:
    return (
        roll_terms.CLOSE if distance < weapon.nearest else roll_terms.FAR if distance > weapon.farthest else 0
    )


def terms_from(state: State, mech: Mech, weapon: Weapon, target: Mech, origin: Cell) -> RollTerms:
    facts = facts_of(state, mech, target) | facts_at(state, mech, origin)
    return weapon.terms(facts | range_facts(weapon, state.grid.distance(origin, target.cell)))


def strips_cover(state: State, spotter: Slot) -> bool:
    return spotter != "core" or state.ruleset.core_spot_strips_cover


def in_cover(state: State, mech: Mech) -> bool:
    """Whether the mech stands in cover that no spot has stripped."""
    if state.ground.terrain[mech.cell] != "cover":
        return False
    spots = mech.status.spotted_by
    return not any(strips_cover(state, slot) for _, slot in spots)


def guarded_by(state: State, mech: Mech, slot: Slot) -> Mech:
    """Whom a shield guards: its ally while that one stands beside it, otherwise its own mech."""
    for shield, guarded in mech.status.guarding:
        ally = state.by_id[guarded]
        if shield == slot and not ally.status.out and state.distance(mech, ally) == 1:
            return ally
    return mech


def contest_for(state: State, target: Mech, can_dodge: bool) -> Contest | None:
    """The shield or mobility with the largest top die. On a tie, the better roll, then the dodge."""
    best_rank, best = _NO_RIVAL
    if can_dodge:
        left = target.parts_left
        best_rank, best = _rival(
            left.loadout, target.id, left.mobility, left.tops[left.mobility], target.dazed
        )
    reach = 0 if state.ruleset.guard_action else 1
    for mech, slot in state.shields[target.side]:
        guarded = guarded_by(state, mech, slot) if mech.status.guarding else mech
        if guarded is target or (reach and state.distance(mech, target) <= reach):
            rank, contest = _rival(mech.loadout, mech.id, slot, mech.parts_left.tops[slot], mech.dazed)
            if rank > best_rank:
                best_rank, best = rank, contest
    return best


def own_block(mech: Mech) -> Contest | None:
    """Its best shield, whomever that is turned to."""
    best_rank, best = _NO_RIVAL
    for slot in mech.loadout.shields:
        rank, contest = _rival(mech.loadout, mech.id, slot, mech.parts_left.tops[slot], mech.dazed)
        if rank > best_rank:
            best_rank, best = rank, contest
    return best


@lru_cache(maxsize=4096)
def _rival(loadout: Loadout, mech: int, slot: Slot, top: int, dazed: bool) -> _Rival:
    if not top:
        return _NO_RIVAL
    kind: Literal["block", "dodge"] = "block" if slot in loadout.shields else "dodge"
    abilities = () if dazed else loadout.abilities_for((kind,))
    die = stepped(top, advantage=bool(abilities))
    return 100 * top + die, Contest(kind, mech, slot, die, abilities[0] if abilities else "")


def helper_for(state: State, mech: Mech, target: Mech) -> Helper | None:
    """The best ally that is spotting the target."""
    best = None
    if state.ruleset.help:
        for spotter_id, slot in target.status.spotted_by:
            spotter = state.by_id[spotter_id]
            chain = spotter.parts[slot].chain
            if (
                spotter.team == mech.team
                and spotter is not mech
                and (best is None or chain.top > best.chain.top)
            ):
                best = Helper(spotter_id, slot, chain)
    return best


def aids_for(state: State, mech: Mech, slot: Slot, target: Mech) -> list[Aid | None]:
    aids: list[Aid | None] = [None]
    if mech.cockpit.items and terms_from(state, mech, mech.weapon(slot), target, mech.cell).item:
        aids.append("item")
    if target.status.spotted_by and helper_for(state, mech, target):
        aids.append("help")
    return aids


def damage_terms(ruleset: Ruleset, weapon: Weapon, exposed: bool, covered: bool) -> tuple[int, int, int]:
    """The weapon's damage dice, those that exposure adds, and those that cover takes away."""
    # An attack with no aim is the same few dice against each part, whatever else is true.
    if not weapon.aimed:
        return ruleset.blast_dice, 0, 0
    return weapon.damage, ruleset.exposed_dice * exposed, ruleset.cover_dice * (covered and not weapon.melee)


def plan_attack(
    state: State, mech: Mech, slot: Slot, target: Mech, aid: Aid | None = None, origin: Cell | None = None
) -> AttackPlan:
    """The terms of an attack from where the mech stands, or as if it had moved to `origin`."""
    if origin is None:
        origin = mech.cell
    ruleset = state.ruleset
    weapon = mech.weapon(slot)
    terms = terms_from(state, mech, weapon, target, origin)
    covered = in_cover(state, target)
    dice, added, taken = damage_terms(ruleset, weapon, target.exposed, covered)
    aimed = weapon.aimed
    return AttackPlan(
        mech.id,
        slot,
        target.id,
        mech.parts[slot].chain,
        terms.die,
        terms.advantages,
        terms.impairments,
        item=terms.item if aid == "item" else None,
        helper=helper_for(state, mech, target) if aid == "help" else None,
        contest=contest_for(state, target, weapon.melee or covered),
        melee=weapon.melee,
        aimed=aimed,
        weapon_dice=dice,
        exposed_dice=added,
        cover_dice=taken,
        critical_dice=ruleset.critical_dice * aimed,
        glancing_dice=ruleset.glancing_dice * aimed,
        bonus=mech.status.overdrive * aimed,
        effects=terms.effects + terms.item_effects if aid == "item" else terms.effects,
        push_adds_damage=ruleset.push_adds_damage and aimed and slot != "core" and not taken,
    )


def ready_weapons(mech: Mech) -> list[Weapon]:
    """The weapons, and the ram, that can still attack in this activation."""
    acted = mech.status.acted
    return [weapon for weapon in mech.parts_left.weapons if weapon.slot not in acted]


def targets(state: State, mech: Mech) -> list[tuple[Slot, Mech]]:
    """Each ready weapon with each enemy that it can attack from here."""
    return [
        (weapon.slot, enemy)
        for weapon in ready_weapons(mech)
        for enemy in state.enemies_of[mech.side]
        if state.distance(mech, enemy) <= weapon.reach
        and not why_cannot_reach(state, mech, weapon, mech.cell, enemy, enemy.cell)
    ]


def offer(state: State, mech: Mech) -> list[Attack]:
    attacks = []
    for slot, target in targets(state, mech):
        aims: list[Slot | None] = [*target.aims()] if mech.weapon(slot).aimed else [None]
        for aid in aids_for(state, mech, slot, target):
            for aim in aims:
                attacks.append(Attack(slot, target.id, aim, aid))
    return attacks


def why_not(state: State, mech: Mech, attack: Attack) -> Refusal | None:
    slot = attack.slot
    refusal = why_unarmed(mech, slot) or why_idle(mech, slot) or why_not_enemy(state, mech, attack.target)
    if refusal:
        return refusal
    weapon, target = mech.weapon(slot), state.by_id[attack.target]
    refusal = why_cannot_reach(state, mech, weapon, mech.cell, target, target.cell) or _why_not_aim(
        weapon, target, attack.aim
    )
    if not refusal and attack.aid is not None and attack.aid not in aids_for(state, mech, slot, target):
        return "no_item" if attack.aid == "item" else "no_help"
    return refusal


def _why_not_aim(weapon: Weapon, target: Mech, aim: Slot | None) -> Refusal | None:
    if not weapon.aimed:
        return None if aim is None else "blast_has_no_aim"
    if aim is None:
        return "needs_aim"
    if aim not in target.parts:
        return "no_such_part"
    if not target.parts[aim].chain.top:
        return "aim_wrecked"
    return "not_breached" if aim == "core" and not target.status.breached else None
